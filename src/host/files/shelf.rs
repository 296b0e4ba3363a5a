//! The pieces that the user has put on the shelf: a scene file each, in a folder beside the settings.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{Folder, Folders, SaveError, save};

const SHELF: &str = "shelf";
/// In letters. A piece has its whole name inside.
const LONGEST_STEM: usize = 40;

impl Folders {
    /// In alphabetical order.
    pub fn pieces(&self) -> Vec<PathBuf> {
        let entries = Folder::read(&self.config.join(SHELF), &["ron"]).entries.into_iter();
        entries.map(|entry| entry.path).filter(|path| path.is_file()).collect()
    }

    /// It never takes the place of another.
    pub fn keep_piece(&self, name: &str, text: &str) -> Result<(), SaveError> {
        let folder = self.config.join(SHELF);
        fs::create_dir_all(&folder).map_err(SaveError::at(&folder))?;
        let plain = name.chars().map(|it| if it.is_alphanumeric() { it } else { '-' });
        let stem: String = plain.take(LONGEST_STEM).collect();
        let mut paths = (1u64..).map(|number| folder.join(format!("{stem}-{number}.ron")));
        save(&paths.find(|path| !path.exists()).unwrap_or_default(), text.as_bytes())
    }

    /// Its file goes into a folder within the shelf's, from where it can be had back.
    pub fn remove_piece(&self, path: &Path) -> io::Result<PathBuf> {
        let folder = self.config.join(SHELF).join("removed");
        fs::create_dir_all(&folder)?;
        fs::rename(path, folder.join(path.file_name().unwrap_or_default())).map(|()| folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_any_name_stay_on_the_shelf_side_by_side_until_one_is_removed() {
        let home = tempfile::TempDir::new().unwrap();
        let folders = Folders::inside(home.path());
        let texts = || folders.pieces().into_iter().map(|it| fs::read_to_string(it).unwrap());
        ["first", "second"].iter().for_each(|text| folders.keep_piece("../up/down", text).unwrap());
        assert!(texts().eq(["first", "second"]));
        folders.remove_piece(&folders.pieces()[0]).unwrap();
        assert!(texts().eq(["second"]));
    }
}
