//! Saves a scene without losing the comments of the file that it came from.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use carom::internal::{Rewritten, SceneFile, read_text};

use super::{SaveError, save};

pub struct Saved {
    /// What the file now holds.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "a command saves only once"))]
    pub text: String,
    /// Where the file's earlier text was kept, if some of its comments could not be.
    pub copy: Option<PathBuf>,
}

/// `original` is the text that the scene was read from, whose comments and layout are kept.
pub fn save_scene(
    path: &Path,
    scene: &SceneFile,
    original: Option<&str>,
) -> Result<Saved, SaveError> {
    let Rewritten { text, loses_comments } = match original {
        Some(original) => scene.rewrite(original),
        None => Rewritten { text: scene.to_text(), loses_comments: false },
    };
    // Saving under another name leaves the comments where they are.
    let replaces_original = || path.is_file() && read_text(path).ok().as_deref() == original;
    let copy = (loses_comments && replaces_original()).then(|| keep_copy(path)).transpose()?;
    save(path, text.as_bytes())?;
    Ok(Saved { text, copy })
}

/// Copies `a.ron` to `a.ron.1.bak`, or to the first such name that is free.
fn keep_copy(path: &Path) -> Result<PathBuf, SaveError> {
    let mut number = 0;
    loop {
        number += 1;
        let copy = path.with_added_extension(format!("{number}.bak"));
        let mut file = match File::create_new(&copy) {
            Err(taken) if taken.kind() == ErrorKind::AlreadyExists => continue,
            made => made.map_err(SaveError::at(&copy))?,
        };
        let copied = File::open(path).and_then(|mut old| io::copy(&mut old, &mut file));
        if let Err(cause) = copied.and_then(|_| file.sync_all()) {
            fs::remove_file(&copy).ok();
            return Err(SaveError { path: copy, cause });
        }
        return Ok(copy);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_copied_before_it_loses_a_comment() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("a.ron");
        let original = "(player: (pos: (0, 0) /* on the left */))";
        let save_over = |scene: &str| {
            fs::write(&path, original).unwrap();
            save_scene(&path, &SceneFile::parse(scene).unwrap(), Some(original)).unwrap().copy
        };
        assert_eq!(save_over("(player: (pos: (1, 0)))"), None);
        for name in ["a.ron.1.bak", "a.ron.2.bak"] {
            assert_eq!(save_over("()"), Some(folder.path().join(name)));
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), original);
        }
    }
}
