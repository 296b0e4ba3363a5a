//! The hidden file that holds a draft, and how it takes the old file's place.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::unfinished::unfinished;

/// How long to wait for a file that is in use, in milliseconds from one try to the next. A virus
/// scanner is done with it within the second that they add up to.
const PAUSES: [u64; 7] = [10, 20, 40, 80, 150, 300, 400];

/// It lies in the same folder as its target. Dropping it deletes it.
pub struct Temporary {
    pub path: PathBuf,
    target: PathBuf,
}

impl Temporary {
    pub fn beside(target: PathBuf) -> io::Result<(Self, File)> {
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let mut unfinished = unfinished();
        let mut maker = tempfile::Builder::new();
        let maker = maker.prefix(".carom-").disable_cleanup(true);
        let (file, path) = maker.make_in(folder, |at| create_like(at, &target))?.into_parts();
        unfinished.files.push(path.to_path_buf());
        Ok((Self { path: path.to_path_buf(), target }, file))
    }

    /// Renaming is atomic, so it is used wherever the new file can be all that the old one was.
    pub fn replace_target(&self) -> io::Result<()> {
        let _no_signals = unfinished();
        let new = fs::metadata(&self.path)?;
        let old = fs::metadata(&self.target).ok();
        if let Some(old) = old.as_ref().filter(|old| !can_stand_for(&new, old)) {
            return self.pour_into_target(&new, old);
        }
        match (patiently(may_be_in_use, || fs::rename(&self.path, &self.target)), old) {
            // A program that keeps a file from being replaced may still let it be written to.
            (Err(cause), Some(old)) if may_be_in_use(&cause) => self.pour_into_target(&new, &old),
            (outcome, _) => outcome,
        }
    }

    /// What lies beyond the old end goes first, so that a full disk shows before anything is lost.
    fn pour_into_target(&self, new: &Metadata, old: &Metadata) -> io::Result<()> {
        let (source, target) =
            (File::open(&self.path)?, File::options().write(true).open(&self.target)?);
        let pour = |start: u64, length: u64| {
            (&source).seek(SeekFrom::Start(start))?;
            (&target).seek(SeekFrom::Start(start))?;
            io::copy(&mut (&source).take(length), &mut &target)?;
            target.sync_all()
        };
        pour(old.len(), new.len().saturating_sub(old.len()))
            .inspect_err(|_| _ = target.set_len(old.len()))?;
        let poured = pour(0, old.len()).and_then(|()| target.set_len(new.len()));
        poured.and_then(|()| target.sync_all()).map_err(|cause| {
            let rescued = self.target.with_added_extension("new");
            match !rescued.exists() && fs::rename(&self.path, &rescued).is_ok() {
                true => io::Error::other(format!("{cause}; it is whole in {}", rescued.display())),
                false => cause,
            }
        })
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut unfinished = unfinished();
        patiently(is_in_use, || fs::remove_file(&self.path)).ok();
        unfinished.files.retain(|path| *path != self.path);
    }
}

/// Tries again for a while, as long as the failure is one that `may_pass`.
pub fn patiently<T>(
    may_pass: fn(&io::Error) -> bool,
    attempt: impl Fn() -> io::Result<T>,
) -> io::Result<T> {
    for pause in PAUSES {
        match attempt() {
            Err(cause) if may_pass(&cause) => thread::sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    attempt()
}

/// Windows keeps others from a file that a program has open.
pub fn is_in_use(cause: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(cause.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION))
}

/// When it is a renaming that is kept from the file, Windows says only that access is denied.
fn may_be_in_use(cause: &io::Error) -> bool {
    is_in_use(cause) || (cfg!(windows) && cause.kind() == io::ErrorKind::PermissionDenied)
}

/// Makes a file with the owner, group and permissions of the one at `model`, if there is one, as
/// far as the user and the disk allow.
pub fn create_like(path: &Path, model: &Path) -> io::Result<File> {
    let Ok(model) = fs::metadata(model) else { return File::create_new(path) };
    let mut options = File::options();
    // Nobody else may open it before it has its permissions.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create_new(true).open(path)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(&file, None, Some(model.gid())).ok();
        fchown(&file, Some(model.uid()), None).ok();
    }
    file.set_permissions(model.permissions()).ok();
    Ok(file)
}

/// Whether renaming `new` over `old` would keep its owner, its group and its hard links.
#[cfg(unix)]
fn can_stand_for(new: &Metadata, old: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    old.nlink() <= 1 && (new.uid(), new.gid()) == (old.uid(), old.gid())
}

#[cfg(not(unix))]
fn can_stand_for(_: &Metadata, _: &Metadata) -> bool {
    true
}
