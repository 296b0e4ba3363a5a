//! From a file to its text, and from text to values that are not yet checked.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::de::DeserializeOwned;

use super::check::Checked;
use super::tokens::significant;
use super::values::ron;
use super::{SceneError, explain};

/// A scene of a million balls, each with every field written out, is well under this.
const LARGEST_FILE: u64 = 512 << 20;

/// The text of a file.
pub fn read(path: &Path) -> Result<String, SceneError> {
    let failed = |error| SceneError::new(format!("cannot read it: {error}"));
    let (file, mut bytes) = (File::open(path).map_err(failed)?, Vec::new());
    // A pipe does not know its length.
    let mut length = file.metadata().map_err(failed)?.len();
    if length <= LARGEST_FILE {
        length = file.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(failed)? as u64;
    }
    if length > LARGEST_FILE {
        return Err(SceneError::new(format!("it is larger than {} MiB", LARGEST_FILE >> 20)));
    }
    decode(&bytes)
}

/// Unicode in whatever form its first bytes show, or else the usual encoding of Windows.
fn decode(bytes: &[u8]) -> Result<String, SceneError> {
    // A scene starts with an ASCII character, of which UTF-16 has one byte zero.
    let likely = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, encoding, is_damaged) = likely.decode(bytes);
    if is_damaged || text.contains('\0') {
        let cause = format!("this is not text, or it is damaged {}", encoding.name());
        return Err(SceneError::new(cause));
    }
    Ok(text.into_owned())
}

/// What `text` says. `check_version` knows the versions of its format.
pub fn parse<T: DeserializeOwned>(
    text: &str,
    check_version: fn(f64) -> Checked<()>,
) -> Result<T, SceneError> {
    let text = &cleaned(text);
    ron().from_str(text).map_err(|error| {
        // A newer file is bound to hold unknown things, which are not the real trouble.
        match version_of(text).map(check_version) {
            Some(Err(fault)) => fault.found_in(text),
            _ => explain::error(&error, text),
        }
    })
}

/// The text as the reader wants it, without the byte-order mark that some editors put first.
pub fn cleaned(text: &str) -> Cow<'_, str> {
    with_plain_line_ends(text.strip_prefix('\u{feff}').unwrap_or(text))
}

pub fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The version that a file states, even if the rest of it makes no sense to this one.
fn version_of(text: &str) -> Option<f64> {
    let mut depth = 0;
    let mut outermost = significant(text).filter(|token| {
        depth += i64::from(*token == "(") - i64::from(*token == ")");
        depth == 1
    });
    outermost.find(|token| *token == "version")?;
    outermost.nth(1)?.parse().ok()
}
