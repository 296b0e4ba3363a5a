//! A run with its history, which can be rewound and played again to the same bits.
//!
//! Time never runs backwards. To reach an earlier tick, the timeline goes back to a keyframe
//! before it, and plays forwards with the events that it has logged.

mod keyframes;
mod log;
mod revising;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::replay::{self, Divergence};
use crate::scene::{Change, Scene};
use crate::world::{Event, EventError, Instant, Recording, Run, World};
use keyframes::Keyframes;
use log::Log;
pub use revising::Mark;

/// Bytes for keyframes. With fewer of them, seeking only takes longer.
const KEYFRAME_MEMORY: usize = crate::host::mebibytes(256);
/// Bytes for events, which is hours of moving the mouse. Beyond it the oldest history goes.
const LOG_MEMORY: usize = crate::host::mebibytes(64);

pub struct Timeline {
    /// It has had the events of its own tick.
    run: Run,
    /// The scene of tick 0, for as long as the history reaches back to there.
    opening: Option<Arc<Scene>>,
    log: Log,
    keyframes: Keyframes,
    last_tick: u64,
    /// The world's hash at the very end, while the run is rewound from there.
    last_hash: u64,
    /// The run before the last event, if that was an edit at the present tick.
    before_edit: Option<Run>,
    /// What a recording says that the world should be on the way.
    checkpoints: Vec<(u64, u64)>,
    /// The engine that those and the last hash come from.
    engine: u32,
    divergence: Option<Divergence>,
}

#[derive(Debug, thiserror::Error)]
#[error("the start of this run is no longer kept, so it cannot be saved as a recording")]
pub struct StartForgotten;

impl Timeline {
    pub fn new(scene: impl Into<Arc<Scene>>) -> Self {
        Self::with_memory(scene.into(), KEYFRAME_MEMORY, LOG_MEMORY)
    }

    fn with_memory(scene: Arc<Scene>, for_keyframes: usize, for_log: usize) -> Self {
        Self {
            run: Run::new(scene.clone()),
            opening: Some(scene),
            log: Log::holding(for_log),
            keyframes: Keyframes::holding(for_keyframes),
            last_tick: 0,
            last_hash: 0,
            before_edit: None,
            checkpoints: Vec::new(),
            engine: Recording::ENGINE,
            divergence: None,
        }
    }

    /// Starts at tick 0, with the whole recording as its future.
    pub fn replaying(recording: Recording) -> Self {
        let Recording { engine, scene, events, checkpoints, ticks, hash } = recording;
        let mut timeline =
            Self { last_tick: ticks, last_hash: hash, checkpoints, engine, ..Self::new(scene) };
        events.into_iter().for_each(|(tick, event)| timeline.log.push(tick, event));
        timeline.replay_present_tick();
        timeline
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn world(&self) -> &World {
        self.run.world()
    }

    /// The ticks that can be sought.
    pub fn span(&self) -> RangeInclusive<u64> {
        let first = if self.opening.is_some() { 0 } else { self.keyframes.first_tick() };
        first..=self.last_tick
    }

    pub fn is_rewound(&self) -> bool {
        self.tick() < self.last_tick
    }

    /// Whether the scene is edited later on, so that the run's scene is not yet the latest.
    pub fn has_edits_ahead(&self) -> bool {
        self.log.after(self.tick()).iter().any(|(_, event)| matches!(event, Event::Edit(_)))
    }

    /// The first sign that a replay does not go as the recording did.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    /// Roughly, in bytes.
    pub fn memory_used(&self) -> usize {
        self.keyframes.bytes() + self.log.bytes()
    }

    fn tick(&self) -> u64 {
        self.world().ticks()
    }

    /// Lets an event happen now. After a rewind, that starts a new future.
    pub fn apply(&mut self, event: Event) -> Result<(), EventError> {
        self.branch();
        // A drag makes an edit each frame. While no tick runs, only the latest has to be kept.
        let redoes = self.before_edit.as_ref().filter(|_| self.log.is_redone_by(&event));
        if let Some(before) = redoes {
            let mut run = before.clone();
            run.apply(&event)?;
            self.run = run;
            self.log.pop();
        } else {
            let before = matches!(event, Event::Edit(_)).then(|| self.run.clone());
            self.run.apply(&event)?;
            self.before_edit = before;
        }
        self.log.push(self.tick(), event);
        Ok(())
    }

    /// Gives up the future, but not what was built in it: its edits happen now instead. The hand
    /// and the keys of this moment let go, as the events that would have done so are gone.
    pub fn branch(&mut self) {
        if !self.is_rewound() {
            return;
        }
        let now = self.tick();
        let future = self.log.split_off(self.log.count_before(now + 1));
        self.end_at(now);
        self.settle(future.into_iter().flat_map(log::changes_of).collect());
    }

    fn end_at(&mut self, tick: u64) {
        self.last_tick = tick;
        self.keyframes.forget_after(tick);
        self.checkpoints.clear();
        self.engine = Recording::ENGINE;
    }

    /// Lets go of what is held, and makes the edits of a future that has been given up.
    fn settle(&mut self, edits: Vec<Change>) {
        let releases = self.log.releases().map(Event::Command);
        let events: Vec<_> =
            releases.chain((!edits.is_empty()).then_some(Event::Edit(edits))).collect();
        for event in events {
            // The ball may be gone, or the player, and then there is nothing to let go of.
            self.apply(event).ok();
        }
    }

    /// Runs one tick, and after a rewind whatever happened next.
    pub fn step(&mut self) {
        self.step_by(Run::step);
    }

    pub fn step_witnessing(&mut self, witness: impl FnMut(&Instant) + Send) {
        self.step_by(|run| run.step_witnessing(witness));
    }

    /// Makes the ticks from now on time their phases, or stop doing so.
    pub fn time_phases(&mut self, wanted: bool) {
        self.run.time_phases(wanted);
    }

    fn step_by(&mut self, step: impl FnOnce(&mut Run)) {
        self.before_edit = None;
        step(&mut self.run);
        self.keyframes.offer(&self.run);
        if self.tick() <= self.last_tick {
            self.replay_present_tick();
            return;
        }
        self.last_tick = self.tick();
        if let Some(tick) = self.log.overflow() {
            let start = self.keyframes.start_from(tick, &self.run);
            self.log.forget_before(start);
            self.opening = None;
        }
    }

    fn replay_present_tick(&mut self) {
        let now = self.tick();
        let last_hash = (now == self.last_tick).then_some(self.last_hash);
        let (events, checkpoints) = (self.log.events(), &self.checkpoints);
        let replayed = replay::tick(&mut self.run, events, checkpoints, last_hash, self.engine);
        self.divergence = self.divergence.take().or(replayed.err());
    }

    /// Goes towards a tick for as long as `keep_going` says so, and at least a step of the way.
    /// Returns whether it has arrived. Another call goes on from where this one stopped.
    pub fn seek(&mut self, tick: u64, mut keep_going: impl FnMut() -> bool) -> bool {
        let target = tick.clamp(*self.span().start(), self.last_tick);
        let (now, keyframe) = (self.tick(), self.keyframes.at_or_before(target));
        if target < now || keyframe.is_some_and(|run| run.world().ticks() > now) {
            self.last_hash = self.hash_at_end();
            self.return_to_keyframe(target);
        }
        while self.tick() < target {
            self.step();
            if !keep_going() {
                break;
            }
        }
        self.tick() == target
    }

    fn return_to_keyframe(&mut self, tick: u64) {
        (self.run, self.before_edit) = (self.run_before(tick), None);
        self.replay_present_tick();
    }

    fn hash_at_end(&self) -> u64 {
        if self.is_rewound() { self.last_hash } else { self.world().hash() }
    }

    /// The whole run, its future included.
    pub fn recording(&self) -> Result<Recording, StartForgotten> {
        Ok(Recording {
            engine: if self.is_rewound() { self.engine } else { Recording::ENGINE },
            scene: self.opening.clone().ok_or(StartForgotten)?,
            events: self.log.events().to_vec(),
            checkpoints: self.keyframes.hashes(),
            ticks: self.last_tick,
            hash: self.hash_at_end(),
        })
    }
}
