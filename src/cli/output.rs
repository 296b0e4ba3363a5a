//! The files that a command writes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::Failure;
use crate::files::Draft;

/// The exit status by which a shell knows that Ctrl+C ended a program.
const INTERRUPTED: i32 = 130;

/// What to delete if the process is told to end. Nothing is dropped then.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Starts a file that leaves no trace if the command fails or is interrupted.
pub fn draft(path: &Path) -> Result<Draft, Failure> {
    let unfinished = || UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
    // This fails if it was done before, or if signals are to be ignored, as under `nohup`.
    ctrlc::try_set_handler(move || {
        let paths = unfinished();
        paths.iter().for_each(|path| _ = fs::remove_file(path));
        std::process::exit(INTERRUPTED);
    })
    .ok();
    let mut paths = unfinished();
    let draft = Draft::new(path)?;
    paths.extend(draft.temporary_path().map(Path::to_owned));
    Ok(draft)
}

/// Whether writing to one path would replace the file at the other.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let is_device = a.exists() && !a.is_file();
    let full = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    !is_device && full(a).is_some_and(|a| Some(a) == full(b))
}

/// Refuses to write over the scene, or to write two things to one file.
pub fn check_distinct(scene: &Path, outputs: &[&Path]) -> Result<(), Failure> {
    for (place, path) in outputs.iter().enumerate() {
        let cause = if scene.is_file() && is_same_file(path, scene) {
            "is the file that is being played"
        } else if outputs[..place].iter().any(|other| is_same_file(path, other)) {
            "is named for two outputs"
        } else {
            continue;
        };
        return Err(Failure::Usage(format!("{} {cause}", path.display())));
    }
    Ok(())
}
