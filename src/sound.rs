//! What a run sounds like, worked out without any sound device.
//!
//! A [`Listener`] turns each tick's impacts and cues into strikes. The mixer gives each strike a
//! voice, and adds the voices up. A [`Track`] does that for a file and a [`Speaker`] for the
//! window, so both get the same samples.

mod hearing;
mod listener;
mod mixer;
mod scale;
mod speaker;
mod timbre;
mod track;
mod voice;

use crate::scene::{Action, Scene};
pub use hearing::{Hearing, Playback};
pub use listener::Listener;
pub use speaker::Speaker;
use timbre::Timbre;
pub use track::{Span, Track};

/// Samples in a second, on each side.
pub const RATE: u32 = 48_000;

/// One sample for the left ear and one for the right.
pub type Frame = [i16; 2];

/// The start of one click or note.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Strike {
    /// In seconds.
    time: f64,
    timbre: Timbre,
    hertz: f32,
    /// The amplitude that it would reach at most, where 1 is full scale.
    level: f32,
    /// From -1 on the left to 1 on the right.
    pan: f32,
}

/// Whether a scene has notes or music, so that a film of it has sound unasked.
pub fn is_musical(scene: &Scene) -> bool {
    let (file, model) = (scene.file(), scene.model());
    let balls = model.balls.iter().map(|it| &it.0);
    let lines = model.lines.iter().map(|it| &it.0);
    let mut labels = balls.chain(lines).chain(model.parts.iter().map(|it| &it.0));
    let plays = |action: &Action| match action {
        Action::Note(_) => true,
        Action::Add(ball) => ball.note.is_some(),
        _ => false,
    };
    file.sound.has_music()
        || labels.any(|label| label.trim.note.is_some())
        || file.rules.iter().flat_map(|rule| &rule.then).any(plays)
}

#[cfg(test)]
mod tests;
