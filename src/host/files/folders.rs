//! What the window remembers from one start to the next, in the platform's usual folders.

use std::fs;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{SaveError, save};

/// As many as a menu shows without scrolling.
const MOST_RECENT_FILES: usize = 10;
const SETTINGS: &str = "settings.ron";
const RECENT_FILES: &str = "recent.ron";

#[derive(Clone, Debug)]
pub struct Folders {
    /// For what the user has chosen.
    pub(super) config: PathBuf,
    /// For what has merely happened.
    pub(super) state: PathBuf,
}

impl Folders {
    /// `None` if the user has no home folder.
    pub fn of_user() -> Option<Self> {
        let folders = ProjectDirs::from("", "", "carom")?;
        let state = folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned();
        Some(Self { config: folders.config_dir().to_owned(), state })
    }

    #[cfg(test)]
    pub fn inside(folder: &Path) -> Self {
        Self { config: folder.join("config"), state: folder.join("state") }
    }

    /// What the first release has left behind. Every later version has to read it, whole.
    #[cfg(test)]
    pub fn of_first_release() -> Self {
        Self::inside(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/remembered"))
    }

    /// The defaults, if none were stored or they cannot be read.
    pub fn settings<T: Default + DeserializeOwned>(&self) -> T {
        load(&self.config.join(SETTINGS)).unwrap_or_default()
    }

    pub fn store_settings(&self, settings: &impl Serialize) -> Result<(), SaveError> {
        store(&self.config, SETTINGS, settings)
    }

    /// The latest first. One that is missing stays listed, as its disk may come back.
    pub fn recent_files(&self) -> Vec<PathBuf> {
        load(&self.state.join(RECENT_FILES)).unwrap_or_default()
    }

    /// Reads the list afresh, so that two windows do not drop each other's entries.
    pub fn note_recent(&self, path: &Path) -> Result<(), SaveError> {
        let path = std::path::absolute(path).map_err(SaveError::at(path))?;
        let mut files = self.recent_files();
        files.retain(|other| *other != path);
        // A name that is not Unicode cannot be written as text.
        files.splice(..0, path.to_str().map(PathBuf::from));
        files.truncate(MOST_RECENT_FILES);
        store(&self.state, RECENT_FILES, &files)
    }
}

pub(super) fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    ron::from_str(&fs::read_to_string(path).ok()?).ok()
}

pub(super) fn store(folder: &Path, name: &str, value: &impl Serialize) -> Result<(), SaveError> {
    let path = folder.join(name);
    let text = ron::ser::to_string_pretty(value, Default::default()).map_err(std::io::Error::other);
    let text = fs::create_dir_all(folder).and(text).map_err(SaveError::at(&path))?;
    save(&path, text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_come_back_and_broken_ones_are_the_defaults() {
        let home = tempfile::TempDir::new().unwrap();
        let folders = Folders::inside(home.path());
        folders.store_settings(&(true, 1.5)).unwrap();
        assert_eq!(folders.settings::<(bool, f64)>(), (true, 1.5));
        fs::write(folders.config.join(SETTINGS), "(tr").unwrap();
        assert_eq!(folders.settings::<(bool, f64)>(), (false, 0.0));
    }

    #[test]
    fn the_first_releases_recent_files_are_listed() {
        let files = ["/tmp/marbles/jet pack.ron", "/tmp/marbles/größe.ron"].map(PathBuf::from);
        assert_eq!(Folders::of_first_release().recent_files(), files);
    }

    #[test]
    fn recent_files_are_few_and_listed_once_with_the_latest_first() {
        let home = tempfile::TempDir::new().unwrap();
        let folders = Folders::inside(home.path());
        let file = |number: usize| home.path().join(format!("{number}.ron"));
        for number in (0..15).chain([12]) {
            folders.note_recent(&file(number)).unwrap();
        }
        assert_eq!(folders.recent_files(), [12, 14, 13, 11, 10, 9, 8, 7, 6, 5].map(file));
    }
}
