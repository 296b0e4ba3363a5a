//! Runs in time: their past, their replay and their future. Nothing here draws.

#[cfg(feature = "window")]
mod history;
#[cfg(feature = "window")]
mod preview;
mod replay;

#[cfg(feature = "window")]
pub use history::Timeline;
#[cfg(feature = "window")]
pub use preview::{Path, Preview};
pub use replay::Replay;
