//! Writing to disk, in ways that lose nothing.

mod backup;
mod draft;
mod folders;
mod place;
mod recovery;
mod scene;
mod takes;
mod temporary;
mod unfinished;

pub use backup::keep_copy;
pub use draft::{Draft, SaveError, save};
pub use folders::Folders;
pub use place::Place;
pub use recovery::{Abandoned, Recovery, Work};
pub use scene::{Saved, save_scene};
pub use takes::Take;
pub use unfinished::{Writer, clean_up_on_signals};
