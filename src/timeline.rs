//! Runs in time: their past, their replay and their future. Nothing here draws.

#[cfg(feature = "window")]
mod history;
mod impact;
#[cfg(feature = "window")]
mod preview;
#[cfg(feature = "window")]
pub mod records;
mod replay;

#[cfg(feature = "window")]
pub use history::{Mark, Timeline};
pub use impact::NamedImpact;
#[cfg(feature = "window")]
pub use impact::name_or_number;
#[cfg(feature = "window")]
pub use preview::{Path, Preview};
pub use replay::{Divergence, Replay};
