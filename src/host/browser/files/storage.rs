//! What the page remembers from one visit to the next. Each text is stored under a path, by which
//! it can be read like a file.

use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{SaveError, save};
use crate::host::browser::clock::SystemTime;
use crate::host::browser::{ask, exchange, tell};
pub use crate::host::kept::{Take, Work};

const SETTINGS: &str = "settings.ron";
const SHELF: &str = "shelf/";
const RECENT: Collection = Collection { folder: "recent/", most: 10 };
const TAKES: Collection = Collection { folder: "takes/", most: 50 };
/// The characters that each of those two may have. A site gets about five million in all, and
/// unsaved work needs them more.
const ROOM: usize = 700_000;

/// Keeps its latest texts, and forgets the others.
struct Collection {
    folder: &'static str,
    most: usize,
}

#[derive(Deserialize)]
struct Stored {
    path: PathBuf,
    kept_at: SystemTime,
    length: usize,
}

/// The latest first.
fn list(folder: &str) -> Vec<Stored> {
    ask(("list", folder)).unwrap_or_default()
}

fn read(path: &Path) -> io::Result<String> {
    String::from_utf8(exchange(("read", path), &[])?).map_err(io::Error::other)
}

fn store(path: &Path, text: &str) -> Result<(), SaveError> {
    ask(("store", path, text)).map_err(SaveError::at(path))
}

/// A folder within this one that no other text has.
fn fresh(folder: &str) -> PathBuf {
    Path::new(folder).join(ask::<String>(["freshName"]).unwrap_or_default())
}

impl Collection {
    fn add(&self, path: &Path, text: &str) -> Result<(), SaveError> {
        if text.len() > ROOM {
            return Err(SaveError { cause: io::Error::other("it is too large for the browser") });
        }
        let mut length = text.len();
        for (count, old) in (2..).zip(list(self.folder).iter().filter(|old| old.path != path)) {
            length += old.length;
            if count > self.most || length > ROOM {
                tell(("forget", &old.path));
            }
        }
        store(path, text)
    }
}

#[derive(Clone, Debug)]
pub struct Folders;

impl Folders {
    /// Even where storage is forbidden, so that the user hears of what is not kept.
    pub fn of_user() -> Option<Self> {
        Some(Self)
    }

    /// The defaults, if none were stored or they cannot be read.
    pub fn settings<T: Default + DeserializeOwned>(&self) -> T {
        read(SETTINGS.as_ref()).ok().and_then(|text| ron::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn store_settings(&self, settings: &impl Serialize) -> Result<(), SaveError> {
        let text = ron::to_string(settings).map_err(|it| SaveError { cause: io::Error::other(it) });
        store(SETTINGS.as_ref(), &text?)
    }

    pub fn recent_files(&self) -> Vec<PathBuf> {
        list(RECENT.folder).into_iter().map(|it| it.path).collect()
    }

    /// Keeps a copy, since the page cannot find the file again, nor tell if a download has arrived.
    pub fn note_recent(&self, path: &Path) -> Result<(), SaveError> {
        let copy = Path::new(RECENT.folder).join(path.file_name().unwrap_or_default());
        RECENT.add(&copy, &read(path).map_err(SaveError::at(path))?)
    }

    pub fn keep_take(&self, name: &str, text: &str) -> Result<(), SaveError> {
        TAKES.add(&fresh(TAKES.folder).join(format!("{name}.ron")), text)
    }

    pub fn takes(&self) -> Vec<Take> {
        let take = |Stored { path, kept_at, .. }| Take { path, kept_at };
        list(TAKES.folder).into_iter().map(take).collect()
    }

    pub fn is_take(&self, path: &Path) -> bool {
        path.starts_with(TAKES.folder)
    }

    pub fn pieces(&self) -> Vec<PathBuf> {
        list(SHELF).into_iter().rev().map(|it| it.path).collect()
    }

    pub fn keep_piece(&self, _name: &str, text: &str) -> Result<(), SaveError> {
        store(&fresh(SHELF).join("piece.ron"), text)
    }

    /// It is downloaded first, so that it can be had back.
    pub fn remove_piece(&self, path: &Path) -> io::Result<PathBuf> {
        save(path, read(path)?.as_bytes()).map_err(|error| error.cause)?;
        ask(("forget", path)).map(|()| "your downloads".into())
    }
}

/// This tab's store of unsaved work. No other tab writes to it, and nor does the next visit.
pub struct Recovery;

/// Work whose tab has been closed or reloaded.
pub struct Abandoned {
    pub work: Work,
    pub kept_at: SystemTime,
    path: PathBuf,
}

impl Recovery {
    pub fn start(_folders: &Folders) -> Result<Self, SaveError> {
        Ok(Self)
    }

    /// Replaces the work that was kept before.
    pub fn keep(&self, work: &Work) -> Result<(), SaveError> {
        let text = ron::to_string(work).map_err(io::Error::other);
        text.and_then(|text| ask(("keepWork", text))).map_err(|cause| SaveError { cause })
    }

    pub fn clear(&self) {
        tell(["clearWork"]);
    }

    /// The latest first.
    pub fn abandoned(_folders: &Folders) -> Vec<Abandoned> {
        let claim = |Stored { path, kept_at, .. }| {
            Some(Abandoned { work: ron::from_str(&read(&path).ok()?).ok()?, kept_at, path })
        };
        let all: Vec<Stored> = ask(["abandonedWork"]).unwrap_or_default();
        all.into_iter().filter_map(claim).collect()
    }
}

impl Abandoned {
    /// Deletes it. Merely dropped, it is offered again at the next visit.
    pub fn discard(self) {
        tell(("forget", self.path));
    }
}
