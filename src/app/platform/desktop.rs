//! What macroquad leaves undone: changing the title, waking an idle window from another thread,
//! and receiving dropped files. X11 gets all three; elsewhere the title stays as it is, and an
//! idle window polls.

#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(not(target_os = "linux"))]
pub use portable::Desktop;
#[cfg(target_os = "linux")]
pub use x11::Desktop;
