//! Where a command writes.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Failure;
use crate::host::files::{Draft, Place, SaveError};

static READER_HAS_LEFT: AtomicBool = AtomicBool::new(false);

/// A standard stream. Its reader may leave when it has seen enough, as `head` does, and that is
/// no reason for a command to fail or to drop its other work.
pub struct Stream<W>(pub W);

impl<W: Write> Write for Stream<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_left(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_left(self.0.flush(), ())
    }
}

fn unless_left<T>(outcome: io::Result<T>, instead: T) -> io::Result<T> {
    match outcome {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {
            READER_HAS_LEFT.store(true, Relaxed);
            Ok(instead)
        }
        other => other,
    }
}

pub fn reader_has_left() -> bool {
    READER_HAS_LEFT.load(Relaxed)
}

/// Tells the user something. If it cannot be shown, that is no reason to stop.
pub fn remark(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn place_of(path: &Path) -> io::Result<Place> {
    if path.as_os_str() == "-" { Ok(Place::STANDARD_OUTPUT) } else { Place::of(path) }
}

/// Whether it is `-`, `/dev/stdout` or the like, or the file that the shell has sent that to.
pub fn is_standard_output(path: &Path) -> bool {
    place_of(path).is_ok_and(|place| {
        place == Place::STANDARD_OUTPUT || place.clashes_with(&Place::STANDARD_OUTPUT)
    })
}

/// Starts a file that leaves no trace if the command fails or is interrupted.
pub fn draft(path: &Path) -> Result<Draft, SaveError> {
    if is_standard_output(path) {
        Ok(Draft::streaming(Path::new("standard output"), Stream(io::stdout())))
    } else {
        Draft::new(path)
    }
}

/// Whether what is written to one would spoil the other.
pub fn clash(a: &Path, b: &Path) -> bool {
    let Ok((a, b)) = place_of(a).and_then(|a| Ok((a, place_of(b)?))) else { return false };
    a.clashes_with(&b) || (a == Place::STANDARD_OUTPUT && b == a)
}

/// Refuses to write two things to one file.
pub fn check_distinct(outputs: &[&Path]) -> Result<(), Failure> {
    for (place, path) in outputs.iter().enumerate() {
        if outputs[..place].iter().any(|other| clash(path, other)) {
            return Err(Failure::Usage(format!("{} is named for two outputs", path.display())));
        }
    }
    Ok(())
}

/// Refuses to write a table or a picture over the scene that is played, or over any other.
pub fn check_spares_scenes(played: &Path, output: &Path) -> Result<(), Failure> {
    let is_ron = output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    let cause = if played.is_file() && clash(output, played) {
        "is the file that is being played"
    } else if is_ron && output.is_file() {
        "is a scene or a recording, which this would replace"
    } else {
        return Ok(());
    };
    Err(Failure::Usage(format!("{} {cause}", output.display())))
}
