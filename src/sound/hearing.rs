//! Listens to the run in the window, and passes each sound on when the picture gets to it.

use super::speaker::Passage;
use super::{Listener, Speaker, Strike};
use crate::world::{Instant, Run};

/// Where a run is to be heard.
#[derive(Clone, PartialEq)]
pub struct Playback {
    pub speaker: Speaker,
    /// Simulated seconds per real second.
    pub speed: f64,
}

#[derive(Default)]
pub struct Hearing {
    playback: Option<Playback>,
    /// The world is up to a tick ahead of the picture, so some of its strikes have to wait.
    listener: Listener,
    /// The time of the last picture.
    shown: Option<f64>,
    is_listening: bool,
}

impl Hearing {
    pub fn suit(&mut self, playback: Option<Playback>) {
        self.playback = playback;
    }

    /// To be called before every tick. Returns whether it wants to be shown the impacts.
    pub fn begin_tick(&mut self) -> bool {
        self.is_listening = self.playback.as_ref().is_some_and(|it| it.speaker.has_device());
        self.is_listening
    }

    pub fn note(&mut self, instant: &Instant) {
        if self.is_listening {
            self.listener.note(instant);
        }
    }

    pub fn end_tick(&mut self, run: &Run) {
        if self.is_listening {
            self.listener.end_tick(run);
        }
    }

    /// To be called when the run has leapt to another time.
    pub fn forget(&mut self) {
        self.listener.strikes.clear();
        self.shown = None;
    }

    /// To be called with the `time` of each picture.
    pub fn play_to(&mut self, time: f64, is_playing: bool) {
        let due = self.listener.strikes.partition_point(|it| it.time <= time);
        let due: Vec<_> = self.listener.strikes.drain(..due).collect();
        let from = self.shown.replace(time).or(due.first().map(|it| it.time)).unwrap_or(time);
        let Some(playback) = self.playback.as_ref().filter(|_| is_playing || !due.is_empty())
        else {
            return;
        };
        // A single step is heard at once, however slow the playback is.
        let speed = if is_playing { playback.speed } else { playback.speed.max(1.0) };
        let real = |time: f64| (time - from).max(0.0) / speed;
        let strikes = due.into_iter().map(|it| Strike { time: real(it.time), ..it }).collect();
        playback.speaker.play(Passage { seconds: real(time), strikes });
    }
}
