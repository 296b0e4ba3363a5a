//! Reads a whole file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// `None` if it has more than `most` bytes.
pub fn read_at_most(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    // A pipe does not know its length.
    let fits = file.metadata()?.len() <= most
        && file.take(most + 1).read_to_end(&mut bytes)? as u64 <= most;
    Ok(fits.then_some(bytes))
}
