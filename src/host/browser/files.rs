//! Files in the page. One that was picked or dropped is known by its name, and one that is written
//! is a download.

mod storage;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{ask, exchange};
pub use storage::{Abandoned, Folders, Recovery, Take, Work};

/// `None` if it has more than `most` bytes.
pub fn read_at_most(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    exchange(("read", path), &[]).map(|bytes| Some(bytes).filter(|it| it.len() as u64 <= most))
}

/// Why a file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct SaveError {
    pub cause: io::Error,
}

impl SaveError {
    /// For `map_err`.
    pub fn at(_path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self { cause }
    }
}

pub fn save(path: &Path, contents: &[u8]) -> Result<(), SaveError> {
    exchange(("download", path), contents).map(drop).map_err(SaveError::at(path))
}

/// Downloads `a.ron` as `a.ron.bak`.
pub fn keep_copy(path: &Path) -> Result<PathBuf, SaveError> {
    let copy = path.with_added_extension("bak");
    save(&copy, &exchange(("read", path), &[]).map_err(SaveError::at(path))?).map(|()| copy)
}

/// A file that is downloaded once it is finished.
pub struct Draft {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self, SaveError> {
        Ok(Self { path: path.to_owned(), bytes: Vec::new() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn finish(self) -> Result<(), SaveError> {
        save(&self.path, &self.bytes)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let too_large = |_| io::Error::other("it is too large for this browser's memory");
        self.bytes.try_reserve(bytes.len()).map_err(too_large)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A page has a copy of a file, and never hears of changes to the original.
pub struct Watcher;

impl Watcher {
    pub fn new(_path: &Path, _wake: impl Fn()) -> Self {
        Self
    }

    pub fn take_change(&self) -> bool {
        false
    }
}

/// The browser finds a name that is free.
pub fn place_for_screenshot(stem: &str) -> PathBuf {
    format!("{stem}.png").into()
}

/// The page's own text.
pub fn read_page() -> io::Result<String> {
    ask(["ownText"])
}
