//! A file that appears whole or not at all.
//!
//! It is written under another name in the same folder, and takes its place when it is finished.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::place::{Place, is_windows_device};
use super::temporary::{Temporary, is_in_use, patiently};

/// Why a file could not be written. Whatever was at its path is as it was.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {}", path.display(), plainly(cause))]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl SaveError {
    /// For `map_err`.
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause }
    }
}

fn plainly(cause: &io::Error) -> String {
    match cause.kind() {
        _ if is_in_use(cause) => "another program has it open".to_owned(),
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".to_owned(),
        ErrorKind::PermissionDenied => "the file or its folder is read-only".to_owned(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".to_owned(),
        ErrorKind::FileTooLarge => "it would be larger than a file may be here".to_owned(),
        ErrorKind::BrokenPipe => "the program that was reading it has stopped".to_owned(),
        ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => cause.to_string(),
    }
}

/// Replaces the contents of a file, or makes it.
pub fn save(path: &Path, contents: &[u8]) -> Result<(), SaveError> {
    let mut draft = Draft::new(path)?;
    draft.write_all(contents).map_err(SaveError::at(path))?;
    draft.finish()
}

/// A file on its way to a path. If it is dropped unfinished, it leaves nothing behind.
pub struct Draft {
    path: PathBuf,
    out: BufWriter<Box<dyn Write + Send>>,
    /// A pipe or a device has none, and is written to directly.
    temporary: Option<(File, Temporary)>,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self, SaveError> {
        Self::open(path).map_err(SaveError::at(path))
    }

    /// One that goes straight to `out`. Messages call that `path`.
    pub fn streaming(path: &Path, out: impl Write + Send + 'static) -> Self {
        Self { path: path.to_owned(), out: BufWriter::new(Box::new(out)), temporary: None }
    }

    fn open(path: &Path) -> io::Result<Self> {
        let target = match Place::of(path)? {
            Place::Named(device) if is_windows_device(&device) => {
                return Ok(Self::streaming(path, File::options().write(true).open(device)?));
            }
            Place::Named(target) => target,
            place if place == Place::STANDARD_OUTPUT => {
                return Ok(Self::streaming(path, io::stdout()));
            }
            place if place == Place::STANDARD_ERROR => {
                return Ok(Self::streaming(path, io::stderr()));
            }
            Place::Open(_) => {
                return Ok(Self::streaming(path, File::options().append(true).open(path)?));
            }
        };
        if let Ok(old) = fs::metadata(path) {
            if old.is_dir() {
                return Err(ErrorKind::IsADirectory.into());
            }
            // Renaming would replace even a file that may not be written to.
            let file = patiently(is_in_use, || File::options().write(true).open(path))?;
            if !old.is_file() {
                return Ok(Self::streaming(path, file));
            } else if old.permissions().readonly() {
                return Err(ErrorKind::PermissionDenied.into());
            }
        }
        let (temporary, file) = Temporary::beside(target)?;
        let mut draft = Self::streaming(path, file.try_clone()?);
        draft.temporary = Some((file, temporary));
        Ok(draft)
    }

    /// The path that it is meant for.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where it is until it is finished.
    pub fn temporary_path(&self) -> Option<&Path> {
        self.temporary.as_ref().map(|(_, temporary)| &*temporary.path)
    }

    /// Gets all of it onto the disk, after which little can still go wrong.
    pub fn secure(&mut self) -> Result<(), SaveError> {
        // Without the second step, a power cut could leave the new name with no contents.
        let sync = |()| self.temporary.as_ref().map_or(Ok(()), |(file, _)| file.sync_all());
        self.out.flush().and_then(sync).map_err(SaveError::at(&self.path))
    }

    /// Puts it in the place of whatever was at its path.
    pub fn finish(mut self) -> Result<(), SaveError> {
        self.secure()?;
        let Self { path, out, temporary } = self;
        let Some((file, temporary)) = temporary else { return Ok(()) };
        drop((out, file));
        temporary.replace_target().map_err(SaveError::at(&path))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[test]
    fn an_unfinished_draft_leaves_the_old_file_and_nothing_else() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("a.ron");
        save(&path, b"old").unwrap();
        let mut draft = Draft::new(&path).unwrap();
        draft.write_all(&[b'x'; 100_000]).unwrap();
        drop(draft);

        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn saving_goes_through_a_link_and_keeps_the_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = TempDir::new().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        save(&link, b"old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        save(&link, b"new").unwrap();

        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    #[cfg(unix)]
    fn saving_keeps_the_owner_the_group_and_the_hard_links() {
        use std::os::unix::fs::{MetadataExt, chown};

        let folder = TempDir::new().unwrap();
        let [file, twin] = ["file", "twin"].map(|name| folder.path().join(name));
        let owners = || fs::metadata(&file).map(|it| (it.uid(), it.gid())).unwrap();
        save(&file, b"old").unwrap();
        // Only root may give a file away.
        chown(&file, Some(1234), Some(5678)).ok();
        let before = owners();
        save(&file, b"new").unwrap();
        assert_eq!(owners(), before);

        fs::hard_link(&file, &twin).unwrap();
        for contents in ["longer than before", "shorter", ""] {
            save(&file, contents.as_bytes()).unwrap();
            assert_eq!((fs::read_to_string(&twin).unwrap(), owners()), (contents.into(), before));
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    /// As a virus scanner or an editor has it open on Windows: others may do only what is `shared`.
    #[cfg(windows)]
    fn held(path: &Path, shared: u32) -> File {
        use std::os::windows::fs::OpenOptionsExt;
        File::options().read(true).share_mode(shared).open(path).unwrap()
    }

    #[test]
    #[cfg(windows)]
    fn saving_waits_for_another_program_or_writes_past_it_or_names_it() {
        const READING: u32 = 1;
        const WRITING: u32 = 2;
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("a.ron");
        let contents = || fs::read_to_string(&path).unwrap();
        save(&path, b"first").unwrap();

        let scanner = held(&path, READING);
        let refusal = save(&path, b"second").unwrap_err().to_string();
        assert!(refusal.ends_with("another program has it open"), "{refusal}");
        assert_eq!(contents(), "first");

        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(100));
            drop(scanner);
        });
        save(&path, b"third").unwrap();
        assert_eq!(contents(), "third");

        let _editor = held(&path, READING | WRITING);
        save(&path, b"4th").unwrap();
        assert_eq!(contents(), "4th");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let folder = TempDir::new().unwrap();
        let cause = |path: &Path| save(path, b"new").unwrap_err().to_string();
        assert!(cause(&folder.path().join("no/a.ron")).ends_with("its folder does not exist"));
        assert!(cause(folder.path()).ends_with("it is a folder"));

        let path = folder.path().join("locked.ron");
        save(&path, b"old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(cause(&path).ends_with("is read-only"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
}
