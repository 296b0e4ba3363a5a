//! What macroquad leaves undone: changing the title, waking an idle window from another thread,
//! receiving dropped files and reading any keyboard layout. X11 gets all four; elsewhere the title
//! stays as it is, and an idle window polls.

#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(not(target_os = "linux"))]
pub use portable::Desktop;
#[cfg(target_os = "linux")]
pub use x11::Desktop;
