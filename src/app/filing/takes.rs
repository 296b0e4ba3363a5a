//! Stores the takes that runs hand in as they end, and waits for the last of them.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::host::files::{Folders, SaveError};
use crate::runner::Keeper;

/// How long quitting waits for a run that is in the middle of a slow tick.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Takes {
    folders: Folders,
    /// Every keeper holds one, so the channel closes when the last is done.
    failure: Sender<SaveError>,
    failures: Receiver<SaveError>,
}

impl Takes {
    pub fn in_folders(folders: Folders) -> Self {
        let (failure, failures) = mpsc::channel();
        Self { folders, failure, failures }
    }

    /// For the takes of the scene of this name.
    pub fn keeper(&self, name: String) -> Keeper {
        let (folders, failure) = (self.folders.clone(), self.failure.clone());
        Arc::new(move |take| {
            if let Err(error) = folders.keep_take(&name, &take.to_text()) {
                failure.send(error).ok();
            }
        })
    }

    pub fn take_failure(&self) -> Option<SaveError> {
        self.failures.try_recv().ok()
    }

    /// Waits until all runs that have been ended are done with their keepers.
    pub fn close(self) {
        drop(self.failure);
        while let Ok(error) = self.failures.recv_timeout(PATIENCE) {
            eprintln!("the last take could not be kept: {error}");
        }
    }
}
