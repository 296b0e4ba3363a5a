//! The latest runs that were played by hand, as recordings. Each has a numbered folder, in which
//! its file is called after its scene.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Folders, SaveError, save};
use crate::host::kept::Take;

const TAKES: &str = "takes";
/// An evening of trying again and again.
const MOST_TAKES: usize = 50;

impl Folders {
    /// Adds one, and forgets the oldest if there are too many.
    pub fn keep_take(&self, name: &str, text: &str) -> Result<(), SaveError> {
        let (all, earlier) = (self.state.join(TAKES), self.take_folders());
        let first = earlier.first().map_or(1, |latest| u64::from(latest.0) + 1);
        let folder = new_folder(&all, first).map_err(SaveError::at(&all))?;
        save(&folder.join(format!("{name}.ron")), text.as_bytes())?;
        // One that stays costs only room.
        earlier.iter().skip(MOST_TAKES - 1).for_each(|(_, old)| _ = fs::remove_dir_all(old));
        Ok(())
    }

    /// The latest first.
    pub fn takes(&self) -> Vec<Take> {
        let take = |(_, folder): (u32, PathBuf)| {
            let mut files = fs::read_dir(folder).ok()?.flatten();
            let file = files.find(|file| file.path().extension().is_some_and(|it| it == "ron"))?;
            Some(Take { path: file.path(), kept_at: file.metadata().ok()?.modified().ok()? })
        };
        self.take_folders().into_iter().filter_map(take).collect()
    }

    pub fn is_take(&self, path: &Path) -> bool {
        path.starts_with(self.state.join(TAKES))
    }

    fn take_folders(&self) -> Vec<(u32, PathBuf)> {
        let entries = fs::read_dir(self.state.join(TAKES)).into_iter().flatten().flatten();
        let numbered =
            |entry: fs::DirEntry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path()));
        let mut folders: Vec<_> = entries.filter_map(numbered).collect();
        folders.sort_by_key(|folder| Reverse(folder.0));
        folders
    }
}

/// Another window may be taking a number at the same time.
fn new_folder(all: &Path, mut number: u64) -> io::Result<PathBuf> {
    fs::create_dir_all(all)?;
    loop {
        let folder = all.join(number.to_string());
        match fs::create_dir(&folder) {
            Err(taken) if taken.kind() == ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| folder),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_takes_are_kept_and_come_first() {
        let home = tempfile::TempDir::new().unwrap();
        let folders = Folders::inside(home.path());
        (0..MOST_TAKES + 2).for_each(|take| folders.keep_take("race", &take.to_string()).unwrap());
        let texts = folders.takes().into_iter().map(|take| fs::read_to_string(take.path).unwrap());
        assert!(texts.eq((2..MOST_TAKES + 2).rev().map(|take| take.to_string())));
    }
}
