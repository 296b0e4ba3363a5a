//! Runs in time: their past, their replay and their future. Nothing here draws.

mod history;
mod impact;
mod preview;
pub mod records;
mod replay;

pub use history::{Mark, Timeline};
pub use impact::NamedImpact;
pub use preview::{Path, Preview};
pub use replay::{Divergence, Replay};
