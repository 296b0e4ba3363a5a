//! What macroquad leaves undone, in each system's own way: changing the title, waking an idle
//! window from another thread, receiving dropped files and reading any keyboard layout.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_os = "macos")]
pub use macos::Desktop;
#[cfg(windows)]
pub use windows::Desktop;
#[cfg(target_os = "linux")]
pub use x11::Desktop;
