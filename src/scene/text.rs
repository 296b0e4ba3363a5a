//! From a file to its text, and from text to values that are not yet checked.

use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::SceneError;
use super::check::Checked;
use super::values::ron;

/// A scene of a million balls, each with every field written out, is well under this.
const LARGEST_FILE: u64 = 512 << 20;

/// The text of a file.
pub fn read(path: &Path) -> Result<String, SceneError> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| SceneError::new(format!("cannot read it: {error}")))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(SceneError::new(format!("it is larger than {} MiB", LARGEST_FILE >> 20)));
    }
    String::from_utf8(bytes).map_err(|error| {
        let good = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        let last_line = good.rsplit('\n').next().unwrap_or_default();
        let place = (good.matches('\n').count() + 1, last_line.chars().count() + 1);
        SceneError::new("this is not UTF-8 text; save the file as UTF-8".to_owned())
            .at(&String::from_utf8_lossy(error.as_bytes()), Some(place))
    })
}

/// What `text` says. `check_version` knows the versions of its format.
pub fn parse<T: DeserializeOwned>(
    text: &str,
    check_version: fn(f64) -> Checked<()>,
) -> Result<T, SceneError> {
    let text = without_mark(text);
    ron().from_str(text).map_err(|error| {
        // A newer file is bound to hold unknown fields, which are not the real trouble.
        match version_of(text).map(check_version) {
            Some(Err(fault)) => fault.found_in(text),
            _ => SceneError::from_ron(&error, text),
        }
    })
}

/// Drops the byte-order mark that some editors put first.
pub fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The version that a file states, even if the rest of it makes no sense to this one.
fn version_of(text: &str) -> Option<f64> {
    #[derive(Deserialize)]
    struct Scene {
        version: f64,
    }
    #[derive(Deserialize)]
    struct Recording {
        version: f64,
    }
    let of_scene = ron().from_str(text).map(|scene: Scene| scene.version);
    of_scene.or_else(|_| ron().from_str(text).map(|file: Recording| file.version)).ok()
}
