//! Keeps unsaved work where the next start finds it, should this process not end in order.
//!
//! Each process has a folder of its own, and holds a lock on a file in it. The system lets go of
//! the lock however the process ends, so work in a folder that can be locked has no owner.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::folders::{load, store};
use super::{Folders, SaveError};
use crate::host::clock::SystemTime;
use crate::host::kept::Work;

const RECOVERY: &str = "recovery";
const LOCK: &str = "lock";
const WORK: &str = "work.ron";

/// This process's store. Dropping it keeps the work, since a panic drops things too.
pub struct Recovery {
    folder: PathBuf,
    _lock: File,
}

/// Work whose process is gone. While this lasts, no other window is offered it.
pub struct Abandoned {
    pub work: Work,
    pub kept_at: SystemTime,
    store: Recovery,
}

impl Recovery {
    pub fn start(folders: &Folders) -> Result<Self, SaveError> {
        let all = folders.state.join(RECOVERY);
        let start = || {
            fs::create_dir_all(&all)?;
            let folder = tempfile::Builder::new().prefix("window-").tempdir_in(&all)?.keep();
            // It gets its name only once it is locked, or another start might clear it away.
            let lock = tempfile::NamedTempFile::new_in(&folder)?;
            lock.as_file().lock()?;
            io::Result::Ok(Self { _lock: lock.persist(folder.join(LOCK))?, folder })
        };
        start().map_err(SaveError::at(&all))
    }

    /// Replaces the work that was kept before.
    pub fn keep(&self, work: &Work) -> Result<(), SaveError> {
        // A path that cannot be written as text must not cost the scene.
        let path = work.path.as_deref().and_then(|path| std::path::absolute(path).ok());
        let path = path.filter(|path| path.to_str().is_some());
        store(&self.folder, WORK, &Work { path, text: work.text.clone() })
    }

    /// Forgets the work, once it is saved or given up.
    pub fn clear(&self) {
        // At worst it is offered once more.
        fs::remove_file(self.folder.join(WORK)).ok();
    }

    /// What processes that are gone have left, the latest first.
    pub fn abandoned(folders: &Folders) -> Vec<Abandoned> {
        let stores = fs::read_dir(folders.state.join(RECOVERY)).into_iter().flatten().flatten();
        let mut found: Vec<_> =
            stores.filter_map(|store| Abandoned::claim(&store.path())).collect();
        found.sort_by_key(|abandoned| Reverse(abandoned.kept_at));
        found
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        let work = fs::metadata(self.folder.join(WORK));
        if work.is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            fs::remove_dir_all(&self.folder).ok();
        }
    }
}

impl Abandoned {
    fn claim(folder: &Path) -> Option<Self> {
        let lock = File::options().write(true).open(folder.join(LOCK)).ok()?;
        lock.try_lock().ok()?;
        let store = Recovery { folder: folder.to_owned(), _lock: lock };
        let kept_at = fs::metadata(folder.join(WORK)).and_then(|file| file.modified()).ok()?;
        Some(Self { work: load(&folder.join(WORK))?, kept_at, store })
    }

    /// Deletes it. Merely dropped, it is offered again at the next start.
    pub fn discard(self) {
        self.store.clear();
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::scene::{Scene, Vector};

    #[test]
    fn work_that_the_first_release_left_unsaved_is_offered_whole() {
        let home = tempfile::TempDir::new().unwrap();
        let folders = Folders::inside(home.path());
        // To look for work is to write to its folder, so this is done on a copy.
        let stores = fs::read_dir(Folders::of_first_release().state.join(RECOVERY)).unwrap();
        for store in stores.flatten() {
            let copy = folders.state.join(RECOVERY).join(store.file_name());
            fs::create_dir_all(&copy).unwrap();
            for file in fs::read_dir(store.path()).unwrap().flatten() {
                fs::write(copy.join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
            }
        }
        let work = Recovery::abandoned(&folders).pop().unwrap().work;
        assert_eq!(work.path, Some("/tmp/marbles/größe.ron".into()));

        // It is the scene that has every field of that release, with one more line drawn in it.
        let scene = Scene::parse(&work.text).unwrap();
        assert_eq!(scene.file().to_text(), work.text);
        let drawn = scene.file().lines.last().unwrap();
        assert_eq!(drawn.from, Some(Vector(glam::dvec2(-5.0, 7.0))));
    }

    #[test]
    fn work_is_offered_only_when_its_owner_is_gone_and_to_one_window_at_a_time() {
        let home = tempfile::TempDir::new().unwrap();
        let folders = Folders::inside(home.path());
        let work = Work { path: Some(home.path().join("a.ron")), text: "(name: \"é\")".into() };
        let [crashing, saving] = [(); 2].map(|()| Recovery::start(&folders).unwrap());
        crashing.keep(&work).unwrap();
        saving.keep(&work).unwrap();
        assert!(Recovery::abandoned(&folders).is_empty());

        saving.clear();
        drop((crashing, saving));
        let offered = Recovery::abandoned(&folders);
        assert_eq!(offered.iter().map(|it| &it.work).collect::<Vec<_>>(), [&work]);
        assert!(Recovery::abandoned(&folders).is_empty());

        drop(offered);
        Recovery::abandoned(&folders).pop().unwrap().discard();
        assert_eq!(fs::read_dir(folders.state.join(RECOVERY)).unwrap().count(), 0);
    }
}
