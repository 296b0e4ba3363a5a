//! `--save`.
//!
//! A file that a person has worked on is copied before it is replaced. One that `--save` wrote
//! need not be, or a script would leave a copy at each turn, so those end in a checksum.

use std::hash::Hasher;
use std::io::Write;
use std::path::Path;

use super::{Failure, output};
use crate::host::files::{Draft, SaveError, keep_copy};
use crate::scene::read_text;
use crate::world::Run;

const SEAL: &str = "// Written by carom run --save; checksum ";

/// Writes the present state into `draft`. The comments of an `original` text are kept.
pub fn write(draft: &mut Draft, run: &Run, original: Option<&str>) -> Result<(), Failure> {
    let path = draft.path().to_owned();
    let present = run.present().map_err(|cause| {
        Failure::Other(format!("cannot save the last state to {}: {cause}", path.display()))
    })?;
    let mut text = match original {
        Some(original) => present.file().rewrite(without_seal(original)).text,
        None => present.file().to_text(),
    };
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(write!(draft, "{text}{}", seal_for(&text)).map_err(SaveError::at(&path))?)
}

/// Copies the file that `draft` is about to replace, unless nothing would be lost with it.
pub fn keep_old_file(draft: &Draft) -> Result<(), SaveError> {
    let path = draft.path();
    if draft.temporary_path().is_some() && path.is_file() && !is_replaceable(path) {
        let copy = keep_copy(path)?;
        output::remark(format_args!(
            "note: the old {} is kept as {}",
            path.display(),
            copy.display()
        ));
    }
    Ok(())
}

fn is_replaceable(path: &Path) -> bool {
    read_text(path).is_ok_and(|text| {
        let (body, seal) = text.split_at(without_seal(&text).len());
        text.is_empty() || seal == seal_for(body)
    })
}

fn seal_for(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{SEAL}{:016x}\n", hasher.finish())
}

/// A text without its last line, if that is a seal.
fn without_seal(text: &str) -> &str {
    let last_line = text.trim_end().rfind('\n').map_or(0, |at| at + 1);
    if text[last_line..].starts_with(SEAL) { &text[..last_line] } else { text }
}
