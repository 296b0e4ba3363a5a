//! The sound of a stretch of a run, for a file.

use super::mixer::{BLOCK, Mixer};
use super::{Frame, Listener, RATE, Strike, Timbre};
use crate::scene::Instrument;

/// The samples over which the end fades out, since a note that is cut off would click.
const FADE: u64 = 240;
/// The pitches of a countdown's seconds, and of the start that it ends with.
const COUNTING: [f32; 2] = [440.0, 880.0];
const COUNTING_LEVEL: f32 = 0.4;

/// Which part of a run a film has, and when.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The seconds of the run at which it starts.
    pub start: f64,
    /// The run's seconds in one of the film's. Pitches do not change with it.
    pub speed: f64,
    /// The film's seconds before the run starts, which are counted down.
    pub lead_in: f64,
    /// All of the film's seconds.
    pub seconds: f64,
}

pub struct Track {
    strikes: Vec<Strike>,
    span: Span,
}

impl Track {
    /// `listener` has heard all of the `span`.
    pub fn new(listener: Listener, span: Span) -> Self {
        Self { strikes: listener.strikes, span }
    }

    /// The number of its frames.
    pub fn length(&self) -> u64 {
        sample_at(self.span.seconds)
    }

    /// They are mixed as they are asked for.
    pub fn frames(self) -> impl Iterator<Item = Frame> {
        let (length, Span { start, speed, lead_in, .. }) = (self.length(), self.span);
        let strikes = self.strikes.into_iter().filter(move |it| it.time >= start);
        let strikes =
            strikes.map(move |it| Strike { time: lead_in + (it.time - start) / speed, ..it });
        let mut strikes = countdown(lead_in).chain(strikes).peekable();
        let mut mixer = Mixer::default();
        let blocks = std::iter::repeat_with(move || {
            let end = mixer.horizon() + BLOCK as u64;
            while let Some(strike) = strikes.next_if(|it| sample_at(it.time) < end) {
                mixer.add(sample_at(strike.time), strike);
            }
            mixer.next_block()
        });
        (1..=length).rev().zip(blocks.skip(1).flatten()).map(|(left, frame)| match left {
            FADE.. => frame,
            _ => frame.map(|it| (f32::from(it) * left as f32 / FADE as f32) as i16),
        })
    }

    /// The same as bytes, with the low one of each sample first, and a tenth of a second at a time.
    pub fn pieces(self) -> impl Iterator<Item = Vec<u8>> {
        let mut frames = self.frames();
        std::iter::from_fn(move || {
            let samples = frames.by_ref().take(RATE as usize / 10).flatten();
            Some(samples.flat_map(i16::to_le_bytes).collect::<Vec<_>>()).filter(|it| !it.is_empty())
        })
    }
}

/// A note for each whole second that is left, and a higher one at the end.
fn countdown(seconds: f64) -> impl Iterator<Item = Strike> {
    (0..=seconds as u32).rev().filter(move |_| seconds >= 1.0).map(move |left| Strike {
        time: seconds - f64::from(left),
        timbre: Timbre::Note(Instrument::Marimba),
        hertz: COUNTING[usize::from(left == 0)],
        level: COUNTING_LEVEL,
        pan: 0.0,
    })
}

fn sample_at(seconds: f64) -> u64 {
    (seconds * f64::from(RATE)).round() as u64
}
