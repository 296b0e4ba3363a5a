//! What is kept for the user, be it on a disk or in a browser.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::clock::SystemTime;

/// A scene that has not been saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The file that it belongs in, if it has one.
    pub path: Option<PathBuf>,
    pub text: String,
}

/// The recording of a run that was played by hand.
pub struct Take {
    pub path: PathBuf,
    pub kept_at: SystemTime,
}
