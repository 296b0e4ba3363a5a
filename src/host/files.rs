//! Files: finding them, watching them, and writing them in ways that lose nothing.

mod backup;
mod draft;
mod folders;
mod installed;
mod listing;
mod place;
mod recovery;
mod shelf;
mod takes;
mod temporary;
mod unfinished;
mod watcher;

pub use backup::keep_copy;
pub use draft::{Draft, SaveError, save};
pub use folders::Folders;
pub use installed::{place_for_screenshot, read_page};
#[cfg(target_os = "linux")]
pub use listing::Entry;
pub use listing::Folder;
pub use place::Place;
pub use recovery::{Abandoned, Recovery};
pub use unfinished::{Writer, clean_up_on_signals};
pub use watcher::Watcher;

pub use super::kept::{Take, Work};
