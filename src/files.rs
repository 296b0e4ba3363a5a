//! Writing to disk, in ways that lose nothing.

mod draft;
#[cfg(feature = "window")]
mod folders;
#[cfg(feature = "window")]
mod recovery;
mod scene;
#[cfg(feature = "window")]
mod takes;

pub use draft::{Draft, SaveError, save};
#[cfg(feature = "window")]
pub use folders::Folders;
#[cfg(feature = "window")]
pub use recovery::{Abandoned, Recovery, Work};
#[cfg(feature = "window")]
pub use scene::Saved;
pub use scene::save_scene;
#[cfg(feature = "window")]
pub use takes::Take;
