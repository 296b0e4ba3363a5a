//! All that Carom asks of the computer it runs on, but for a window. In the page, `browser` stands
//! in for the system.

#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub mod audio;
#[cfg(all(feature = "cli", target_family = "wasm"))]
pub mod browser;
#[cfg(not(all(feature = "cli", target_family = "wasm")))]
mod bytes;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub mod clipboard;
#[cfg(not(all(feature = "cli", target_family = "wasm")))]
pub mod clock;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub mod files;
#[cfg(feature = "cli")]
pub mod jobs;
#[cfg(feature = "cli")]
mod kept;

#[cfg(all(feature = "cli", target_family = "wasm"))]
pub use browser::{audio, clock, files, files::read_at_most};
#[cfg(not(all(feature = "cli", target_family = "wasm")))]
pub use bytes::read_at_most;

/// Whether this is the page, which has one thread, no programs to run, and no end but its tab's.
pub const IS_PAGE: bool = cfg!(target_family = "wasm");

/// A budget of memory. The page may be on a phone, which ends a tab that takes a gigabyte.
pub const fn mebibytes(on_a_desktop: usize) -> usize {
    on_a_desktop << if IS_PAGE { 18 } else { 20 }
}
