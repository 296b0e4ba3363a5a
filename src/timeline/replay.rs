//! Plays logged events into a run, and notices if it does not go as it did.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use crate::scene::Scene;
use crate::world::{Event, EventError, Instant, Recording, Run, World};

/// A replay that has left the path of its recording.
#[derive(Clone, Debug)]
pub struct Divergence {
    tick: u64,
    /// Why an event of that tick did not fit, if that was the first sign.
    refusal: Option<EventError>,
    /// The one that made the recording.
    engine: u32,
}

impl Divergence {
    /// Whether it is no fault, since the physics has been corrected after the recording was made.
    pub fn is_expected(&self) -> bool {
        self.engine < Recording::ENGINE
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { tick, refusal, engine } = self;
        match refusal {
            Some(cause) => {
                write!(out, "the recorded event at tick {tick} does not fit this replay: {cause}")?
            }
            None => write!(out, "by tick {tick} this replay differs from the recorded run")?,
        }
        out.write_str(match engine.cmp(&Recording::ENGINE) {
            Ordering::Less => "; it was recorded by an earlier Carom, whose physics was different",
            Ordering::Equal => "; the recording has been edited or damaged",
            Ordering::Greater => "; it was recorded by a newer Carom, and needs that to replay",
        })
    }
}

/// Lets the events of the run's present tick happen. `last_hash` is what came of them on `engine`,
/// if that is known. Both lists are in the order of their ticks.
pub fn tick(
    run: &mut Run,
    events: &[(u64, Event)],
    checkpoints: &[(u64, u64)],
    last_hash: Option<u64>,
    engine: u32,
) -> Result<(), Divergence> {
    let now = run.world().ticks();
    let diverged = |refusal| Divergence { tick: now, refusal, engine };
    let check = |run: &Run, expected: Option<u64>| match expected {
        Some(hash) if hash != run.world().hash() => Err(diverged(None)),
        _ => Ok(()),
    };
    let verdict = check(run, at(now, checkpoints).next().copied());
    let applied = run.apply_all(at(now, events)).map_err(|cause| diverged(Some(cause)));
    verdict.and(applied).and(check(run, last_hash))
}

fn at<T>(tick: u64, list: &[(u64, T)]) -> impl Iterator<Item = &T> {
    let first = list.partition_point(|entry| entry.0 < tick);
    list[first..].iter().take_while(move |entry| entry.0 == tick).map(|entry| &entry.1)
}

/// A scene or a recording that is played once, forwards, and so needs no history.
pub struct Replay {
    run: Run,
    recording: Option<Recording>,
    divergence: Option<Divergence>,
}

impl Replay {
    /// `recording` starts from `scene`.
    pub fn new(scene: Arc<Scene>, recording: Option<Recording>) -> Self {
        let mut replay = Self { run: Run::new(scene), recording, divergence: None };
        replay.catch_up();
        replay
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn world(&self) -> &World {
        self.run.world()
    }

    /// The nearest whole number of its ticks.
    pub fn ticks_in(&self, seconds: f64) -> u64 {
        (seconds * f64::from(self.world().settings().rate)).round() as u64
    }

    /// The recording's length.
    pub fn recorded_ticks(&self) -> Option<u64> {
        self.recording.as_ref().map(|recording| recording.ticks)
    }

    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    pub fn step(&mut self) {
        self.run.step();
        self.catch_up();
    }

    pub fn step_witnessing(&mut self, witness: impl FnMut(&Instant) + Send) {
        self.run.step_witnessing(witness);
        self.catch_up();
    }

    fn catch_up(&mut self) {
        let Some(Recording { engine, events, checkpoints, ticks, hash, .. }) = &self.recording
        else {
            return;
        };
        let last_hash = (self.run.world().ticks() == *ticks).then_some(*hash);
        let replayed = tick(&mut self.run, events, checkpoints, last_hash, *engine);
        self.divergence = self.divergence.take().or(replayed.err());
    }
}
