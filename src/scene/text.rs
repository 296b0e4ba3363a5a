//! From a file to its text, and from text to values that are not yet checked.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use serde::de::DeserializeOwned;

use super::check::Checked;
use super::tokens::{cleaned, significant, with_plain_line_ends};
use super::values::ron;
use super::{SceneError, explain};
use crate::host::read_at_most;

/// A scene of a million balls, each with every field written out, is well under this.
const LARGEST_FILE: u64 = 512 << 20;

/// The text of a file.
pub fn read(path: &Path) -> Result<String, SceneError> {
    let bytes = read_at_most(path, LARGEST_FILE)
        .map_err(|error| format!("cannot read it: {error}"))
        .and_then(|bytes| bytes.ok_or(format!("it is larger than {} MiB", LARGEST_FILE >> 20)));
    decode(&bytes.map_err(SceneError::new)?)
}

/// UTF-8, unless a byte-order mark says UTF-16.
fn decode(bytes: &[u8]) -> Result<String, SceneError> {
    let (text, encoding, is_damaged) = UTF_8.decode(bytes);
    let damage = is_damaged.then(|| match encoding == UTF_8 {
        true => Encoding::utf8_valid_up_to(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)),
        false => text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default(),
    });
    let Some(fault) = damage.or_else(|| text.find('\0')) else { return Ok(text.into_owned()) };
    let cause = format!("this is not text in {}; save the file as UTF-8", encoding.name());
    let place = explain::place_after(&with_plain_line_ends(&text[..fault]));
    Err(SceneError::new(cause).at(&with_plain_line_ends(&text), Some(place)))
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
