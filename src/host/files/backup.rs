//! A copy of a file that is about to be replaced.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::SaveError;
use super::temporary::create_like;

/// Copies `a.ron` to `a.ron.1.bak`, or to the first such name that is free.
pub fn keep_copy(path: &Path) -> Result<PathBuf, SaveError> {
    let mut number = 0;
    loop {
        number += 1;
        let copy = path.with_added_extension(format!("{number}.bak"));
        let mut file = match create_like(&copy, path) {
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
