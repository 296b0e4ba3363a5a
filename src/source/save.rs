//! Saves a scene without losing the comments of the file that it came from.

use std::path::{Path, PathBuf};

use super::Rewritten;
use crate::host::files::{SaveError, keep_copy, save};
use crate::scene::{SceneFile, read_text};

pub struct Saved {
    /// What the file now holds.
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

#[cfg(test)]
mod tests {
    use std::fs;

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
