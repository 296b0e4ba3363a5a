//! What is written down while a run plays, for plots and for the list of impacts.
//!
//! Records outlast a rewind, since playing on gives the same again. Only a new future drops them.

mod loads;
mod sample;

use std::collections::VecDeque;

use super::NamedImpact;
use crate::world::{Instant, LineId, Obstacle, World};
use loads::Loads;
pub use loads::{Subject, movers};
pub use sample::{Sample, words};

/// For each subject: nearly three minutes at 60 ticks a second, and a megabyte.
pub const MOST_SAMPLES: usize = 10_000;
pub const MOST_IMPACTS: usize = 500;
/// A faster clock is sampled only at some of its ticks.
const TOP_SAMPLE_RATE: u32 = 240;
/// So few balls and bodies are all recorded, whether or not they are plotted yet.
const FEW_BALLS: usize = 12;
/// The same for the totals and the impacts of a world. In a larger one no single impact shows in
/// the totals.
const SMALL_WORLD: usize = 200;
/// The impacts of one tick that are plotted as jumps. Any more would be one smear.
const MOST_JUMPS: usize = 32;

#[derive(Clone, Debug)]
pub struct Series {
    pub subject: Subject,
    /// In time order. An impact gives two of the same time.
    pub samples: VecDeque<Sample>,
}

#[derive(Default)]
pub struct Records {
    /// What is recorded however large the world is.
    pub wanted: Vec<Subject>,
    pub wants_impacts: bool,
    /// Whether forces are found for what is wanted, however large the world is.
    pub wants_forces: bool,
    series: Vec<Series>,
    impacts: VecDeque<NamedImpact>,
    /// The first line of each body, which is what its series knows it by.
    bodies: Vec<LineId>,
    is_small: bool,
    jumps_left: usize,
}

impl Series {
    fn is_new(&self, time: f64) -> bool {
        self.samples.back().is_none_or(|last| last.time < time)
    }

    fn push(&mut self, sample: Sample) {
        if self.samples.len() == MOST_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
    }
}

impl Records {
    pub fn series(&self, subject: Subject) -> Option<&Series> {
        self.series.iter().find(|series| series.subject == subject)
    }

    /// Oldest first.
    pub fn impacts(&self) -> &VecDeque<NamedImpact> {
        &self.impacts
    }

    /// Whether [`Records::note`] has anything to do.
    pub fn is_watching(&self) -> bool {
        self.is_small
            || self.wants_impacts
            || self.wanted.iter().any(|it| matches!(it, Subject::Mover(_)))
    }

    /// To be called after every tick, and whenever the world has changed.
    pub fn record(&mut self, world: &World) {
        let (now, bodies) = (world.time(), || world.bodies().map(|body| body.line));
        let movable = || movers(world).map(|mover| Subject::Mover(mover.0));
        // After an edit, a line may be another body's.
        if !bodies().eq(self.bodies.iter().copied()) {
            self.bodies = bodies().collect();
            self.series
                .retain(|series| !matches!(series.subject, Subject::Mover(Obstacle::Line(_))));
        }
        self.is_small = movable().nth(SMALL_WORLD).is_none();
        self.jumps_left = MOST_JUMPS;
        let mut subjects = self.wanted.clone();
        subjects.extend(self.is_small.then_some(Subject::All));
        let has_few = movable().nth(FEW_BALLS).is_none();
        if has_few {
            subjects.extend(movable());
            subjects.extend(world.links().take(FEW_BALLS).map(|link| Subject::Link(link.place)));
        }
        // After a rewind to before all that is kept, nothing new would join up with it.
        let reaches_back =
            |series: &Series| series.samples.front().is_none_or(|first| first.time <= now);
        self.series.retain(|series| subjects.contains(&series.subject) && reaches_back(series));
        if self.impacts.front().is_some_and(|first| first.collision.number > world.impacts() + 1) {
            self.impacts.clear();
        }
        for subject in subjects {
            if self.series(subject).is_none() {
                self.series.push(Series { subject, samples: VecDeque::new() });
            }
        }
        let stride = world.settings().rate.div_ceil(TOP_SAMPLE_RATE).into();
        let is_due = |series: &Series| series.is_new(now) && world.ticks().is_multiple_of(stride);
        // Forces can cost as much as a tick, so they are left out while nothing is measured.
        let has_loads = |it: &Subject| {
            if has_few {
                !self.wanted.is_empty()
            } else {
                self.wants_forces && self.wanted.contains(it)
            }
        };
        let due = self.series.iter().filter(|it| is_due(it)).map(|it| it.subject);
        let loads = Loads::on(world, due.filter(has_loads).collect());
        for series in self.series.iter_mut().filter(|it| is_due(it)) {
            let last = series.samples.iter().rfind(|it| !it.is_at_impact);
            let sample = Sample::after(last, world, series.subject, &loads);
            sample.into_iter().for_each(|sample| series.push(sample));
        }
    }

    /// Takes the samples of this moment again, since more may be wanted of them now.
    pub fn renew(&mut self, world: &World) {
        for Series { samples, .. } in &mut self.series {
            samples.pop_back_if(|last| last.time == world.time() && !last.is_at_impact);
        }
        self.record(world);
    }

    /// To be called at every impact.
    pub fn note(&mut self, instant: &Instant) {
        let collision = instant.collision();
        let is_new =
            self.impacts.back().is_none_or(|last| last.collision.number < collision.number);
        if is_new && (self.is_small || self.wants_impacts) {
            if self.impacts.len() == MOST_IMPACTS {
                self.impacts.pop_front();
            }
            self.impacts.push_back(NamedImpact::at(instant));
        }
        let mut jumped = false;
        for series in
            self.series.iter_mut().filter(|it| self.jumps_left > 0 && it.is_new(collision.time))
        {
            let mover = match series.subject {
                Subject::All if self.is_small => None,
                Subject::Mover(mover) if collision.involves(mover) => Some(mover),
                _ => continue,
            };
            for measure in instant.measure(mover).into_iter().flatten() {
                series.push(Sample::at_impact(collision.time, measure, series.samples.back()));
            }
            jumped = true;
        }
        self.jumps_left -= usize::from(jumped);
    }

    /// Changes each name that `new_name` gives another for.
    pub fn rename(&mut self, new_name: impl Fn(&str) -> Option<String>) {
        for name in self.impacts.iter_mut().flat_map(|impact| &mut impact.names) {
            new_name(name).into_iter().for_each(|new| *name = new);
        }
    }

    /// To be called when links have come or gone in the scene, so that others have their places.
    pub fn forget_links(&mut self) {
        self.series.retain(|series| !matches!(series.subject, Subject::Link(_)));
    }

    /// Drops what would have come after `time`.
    pub fn forget_after(&mut self, time: f64) {
        for Series { samples, .. } in &mut self.series {
            samples.truncate(samples.partition_point(|sample| sample.time <= time));
        }
        self.impacts.truncate(self.impacts.partition_point(|it| it.collision.time <= time));
    }
}
