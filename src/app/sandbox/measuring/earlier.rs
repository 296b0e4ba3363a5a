//! The curves of runs that have been given up, which stay on the plot for comparison.

use std::sync::Arc;

use crate::format;
use crate::runner::Snapshot;
use crate::scene::Scene;
use crate::timeline::records::Sample;

/// Any more would be a thicket.
const MOST_RUNS: usize = 8;
/// Of each curve, beside those at impacts: more than a plot has pixels across.
const MOST_SAMPLES: usize = 2000;
/// A slider that is being dragged starts a run in every frame, and none gets this far.
const FEWEST_TICKS: u64 = 15;

/// Oldest first.
#[derive(Default)]
pub struct EarlierRuns(Vec<EarlierRun>);

pub struct EarlierRun {
    scene: Arc<Scene>,
    /// Whether anything but its scene has made it go as it did.
    was_steered: bool,
    ticks: u64,
    /// By the names of their subjects.
    pub curves: Vec<(String, Vec<Sample>)>,
}

impl EarlierRuns {
    pub fn iter(&self) -> impl Iterator<Item = &EarlierRun> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Keeps what was plotted of a run. `last` is the last that was seen of it.
    pub fn keep(&mut self, last: &Snapshot) {
        let ticks = *last.history.span.end();
        if ticks < FEWEST_TICKS || last.series.is_empty() {
            return;
        }
        let curves = last.series.iter().map(|series| {
            let stride = series.samples.len().div_ceil(MOST_SAMPLES);
            let is_kept = |&(place, it): &(usize, &Sample)| it.is_at_impact || place % stride == 0;
            let samples = series.samples.iter().enumerate().filter(is_kept).map(|it| *it.1);
            (last.name_of(series.subject), samples.collect())
        });
        let run = EarlierRun {
            scene: Arc::clone(&last.roster.scene),
            was_steered: last.history.deeds.last_heard > 0 || last.picture.player.is_some(),
            ticks,
            curves: curves.collect(),
        };
        if !self.0.iter().any(|other| other.covers(&run)) {
            self.0.retain(|other| !run.covers(other));
            self.0.push(run);
            self.0.drain(..self.0.len().saturating_sub(MOST_RUNS));
        }
    }
}

impl EarlierRun {
    /// Its sliders that stand elsewhere in the `present` scene.
    pub fn label(&self, present: &Scene) -> String {
        let moved = self.scene.sliders().filter(|own| present.sliders().all(|it| it != *own));
        Vec::from_iter(moved.map(|it| format::named(it.label, it.value, it.unit))).join(", ")
    }

    /// Whether `other` is only a part of this one over again.
    fn covers(&self, other: &Self) -> bool {
        let has = |name: &String| self.curves.iter().any(|curve| curve.0 == *name);
        !(self.was_steered || other.was_steered)
            && self.ticks >= other.ticks
            && other.curves.iter().all(|curve| has(&curve.0))
            && self.scene.file() == other.scene.file()
    }
}
