//! The contents of a folder, as far as they matter when looking for a scene.

// Only Linux has a dialog of ours that shows all of this.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

use std::fs;
use std::path::{Path, PathBuf};

use super::place::true_name;

pub struct Folder {
    pub path: PathBuf,
    /// Folders and then the files with certain endings, each in alphabetical order, without the hidden
    /// ones.
    pub entries: Vec<Entry>,
    /// Why the folder could not be read.
    pub problem: Option<String>,
}

pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

impl Folder {
    /// An empty `path` is the current folder.
    pub fn read(path: &Path, endings: &[&str]) -> Self {
        let path = Path::new(".").join(path);
        let path = true_name(&path).unwrap_or(path);
        match fs::read_dir(&path) {
            Ok(listing) => {
                let mut entries: Vec<_> =
                    listing.flatten().filter_map(|it| Entry::listed(it, endings)).collect();
                entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
                Self { path, entries, problem: None }
            }
            Err(error) => {
                let problem = Some(format!("This folder cannot be read: {error}"));
                Self { path, entries: Vec::new(), problem }
            }
        }
    }
}

impl Entry {
    fn listed(entry: fs::DirEntry, wanted: &[&str]) -> Option<Self> {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let is_folder = path.is_dir();
        let is_wanted = path
            .extension()
            .is_some_and(|ending| wanted.iter().any(|it| ending.eq_ignore_ascii_case(it)));
        ((is_folder || is_wanted) && !name.starts_with('.')).then_some(Self {
            name,
            path,
            is_folder,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_come_first_and_only_scenes_follow() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("zoo")).unwrap();
        for name in ["B.RON", "a.ron", "notes.txt", ".hidden.ron"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let names: Vec<_> =
            Folder::read(folder.path(), &["ron"]).entries.into_iter().map(|e| e.name).collect();
        assert_eq!(names, ["zoo", "a.ron", "B.RON"]);
    }

    #[test]
    fn a_missing_folder_says_so() {
        let folder = tempfile::tempdir().unwrap();
        assert!(Folder::read(&folder.path().join("gone"), &["ron"]).problem.is_some());
    }
}
