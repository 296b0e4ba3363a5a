//! Writing to disk, in ways that lose nothing.

mod backup;
mod draft;
#[cfg(feature = "window")]
mod folders;
mod place;
#[cfg(feature = "window")]
mod recovery;
#[cfg(feature = "window")]
mod scene;
#[cfg(feature = "window")]
mod takes;
mod temporary;
mod unfinished;

pub use backup::keep_copy;
#[cfg(feature = "window")]
pub use draft::save;
pub use draft::{Draft, SaveError};
#[cfg(feature = "window")]
pub use folders::Folders;
pub use place::Place;
#[cfg(feature = "window")]
pub use recovery::{Abandoned, Recovery, Work};
#[cfg(feature = "window")]
pub use scene::{Saved, save_scene};
#[cfg(feature = "window")]
pub use takes::Take;
pub use unfinished::{Writer, clean_up_on_signals};
