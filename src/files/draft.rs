//! A file that appears whole or not at all.
//!
//! It is written under another name in the same folder, and then renamed, which is atomic.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A longer chain of symbolic links is a loop. Linux gives up at the same length.
const MOST_LINKS: usize = 40;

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
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".to_owned(),
        ErrorKind::PermissionDenied => "the file or its folder is read-only".to_owned(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".to_owned(),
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
    out: BufWriter<File>,
    /// Where it is now, and where it belongs. A pipe or a device is written to directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self, SaveError> {
        Self::open(path).map_err(SaveError::at(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let draft =
            |file, rename| Self { path: path.to_owned(), out: BufWriter::new(file), rename };
        let old = fs::metadata(path).ok();
        if let Some(old) = &old {
            // Renaming would replace even a file that may not be written to.
            let file = File::options().write(true).open(path)?;
            if !old.is_file() {
                return Ok(draft(file, None));
            } else if old.permissions().readonly() {
                return Err(ErrorKind::PermissionDenied.into());
            }
        }
        let target = behind_links(path)?;
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        // Made as any new file is, since a temporary one would be private to its owner.
        let made =
            tempfile::Builder::new().prefix(".carom-").make_in(folder, |at| File::create_new(at));
        let (file, temporary) = made?.into_parts();
        if let Some(old) = old {
            // Some disks know no permissions, which is no reason not to save there.
            file.set_permissions(old.permissions()).ok();
        }
        Ok(draft(file, Some((temporary, target))))
    }

    /// The path that it is meant for.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where it is until it is finished.
    pub fn temporary_path(&self) -> Option<&Path> {
        self.rename.as_ref().map(|(temporary, _)| &**temporary)
    }

    /// Puts it in the place of whatever was at its path.
    pub fn finish(self) -> Result<(), SaveError> {
        let Self { path, mut out, rename } = self;
        let finished = out.flush().and_then(|()| {
            let Some((temporary, target)) = rename else { return Ok(()) };
            // Or else a power cut could leave the new name with no contents.
            out.get_ref().sync_all()?;
            drop(out);
            Ok(temporary.persist(target)?)
        });
        finished.map_err(SaveError::at(&path))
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

/// The file that `path` stands for, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its symbolic links form a loop"))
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
    fn a_refusal_names_its_cause() {
        let folder = TempDir::new().unwrap();
        let cause = |path: &Path| save(path, b"new").unwrap_err().to_string();
        assert!(cause(&folder.path().join("no/a.ron")).ends_with("its folder does not exist"));

        let path = folder.path().join("locked.ron");
        save(&path, b"old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(cause(&path).ends_with("is read-only"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
}
