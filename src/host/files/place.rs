//! What a path stands for, however it is spelt.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

/// A longer chain of symbolic links is a loop. Linux gives up at the same length.
const MOST_LINKS: usize = 40;
/// The folder in which Unix shows the files that a process has open, by their numbers.
const OPEN_FILES: &str = "/dev/fd";

#[derive(Debug, PartialEq)]
pub enum Place {
    /// One that the shell has opened, such as `/dev/stdout`. It is added to, and never replaced.
    Open(u32),
    /// A full path without links. There need not be a file there yet.
    Named(PathBuf),
}

impl Place {
    pub const STANDARD_OUTPUT: Self = Self::Open(1);
    pub const STANDARD_ERROR: Self = Self::Open(2);

    pub fn of(path: &Path) -> io::Result<Self> {
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let open_files = true_name(Path::new(OPEN_FILES)).ok();
        let mut path = std::path::absolute(path)?;
        if is_windows_device(&path) {
            return Ok(Self::Named(path));
        }
        for _ in 0..MOST_LINKS {
            let (folder, name) =
                path.parent().zip(path.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
            // Some disks cannot give a folder's true name. One that is missing shows later.
            let folder = true_name(folder).unwrap_or_else(|_| folder.to_owned());
            if open_files.as_ref() == Some(&folder)
                && let Ok(number) = name.to_string_lossy().parse()
            {
                return Ok(Self::Open(number));
            }
            let Ok(next) = fs::read_link(&path) else { return Ok(Self::Named(folder.join(name))) };
            path = folder.join(next);
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }

    /// Whether what is written to one would spoil the other. A device takes any amount.
    pub fn clashes_with(&self, other: &Self) -> bool {
        match (self.metadata(), other.metadata()) {
            #[cfg(unix)]
            (Ok(a), Ok(b)) => {
                use std::os::unix::fs::{FileTypeExt, MetadataExt};
                (a.dev(), a.ino()) == (b.dev(), b.ino()) && !a.file_type().is_char_device()
            }
            _ => match (self, other) {
                (Self::Named(a), Self::Named(b)) => is_same_name(a, b) && !is_windows_device(a),
                _ => self == other,
            },
        }
    }

    fn metadata(&self) -> io::Result<fs::Metadata> {
        match self {
            Self::Open(number) => fs::metadata(format!("{OPEN_FILES}/{number}")),
            Self::Named(path) => fs::metadata(path),
        }
    }
}

/// A full path without links. On Windows the standard library would put `\\?\` before it, which
/// people do not expect, and not every program takes.
pub fn true_name(path: &Path) -> io::Result<PathBuf> {
    cfg_select! {
        windows => dunce::canonicalize(path),
        _ => fs::canonicalize(path),
    }
}

/// Whether a full path is that of `NUL`, a pipe or the like.
pub fn is_windows_device(path: &Path) -> bool {
    matches!(
        path.components().next(),
        Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::DeviceNS(_))
    )
}

/// The usual disks of Windows and macOS do not tell capitals from small letters.
fn is_same_name(a: &Path, b: &Path) -> bool {
    let folded = |path: &Path| path.to_string_lossy().to_lowercase();
    a == b || (cfg!(any(windows, target_os = "macos")) && folded(a) == folded(b))
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_plain_and_clashes_with_itself_in_capitals_unless_it_is_a_devices() {
        let folder = tempfile::TempDir::new().unwrap();
        let place = |name| Place::of(&folder.path().join(name)).unwrap();
        assert!(matches!(place("a.csv"), Place::Named(it) if !it.to_string_lossy().contains('?')));
        assert!(place("a.csv").clashes_with(&place("A.CSV")));
        assert!(!place("a.csv").clashes_with(&place("b.csv")));
        let nothing = Place::of(Path::new("NUL")).unwrap();
        assert!(!nothing.clashes_with(&nothing));
    }
}
