//! All that Carom asks of the computer it runs on, but for a window. A port replaces this module.

mod bytes;
pub mod clock;

#[cfg(feature = "cli")]
pub mod audio;
#[cfg(feature = "window")]
pub mod clipboard;
#[cfg(feature = "cli")]
pub mod files;
#[cfg(feature = "cli")]
pub mod jobs;

pub use bytes::read_at_most;
