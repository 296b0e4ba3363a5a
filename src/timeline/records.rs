//! What is written down while a run plays, for plots and for the list of impacts.
//!
//! Records outlast a rewind, since playing on gives the same again. Only a new future drops them.

use std::collections::VecDeque;

use super::NamedImpact;
use crate::scene::Variable;
use crate::world::{Instant, LineId, Measure, Obstacle, World};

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

/// A ball or a body, or else the whole world.
pub type Subject = Option<Obstacle>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub time: f64,
    pub measure: Measure,
}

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
    series: Vec<Series>,
    impacts: VecDeque<NamedImpact>,
    /// The first line of each body, which is what its series knows it by.
    bodies: Vec<LineId>,
    is_small: bool,
    jumps_left: usize,
}

impl Sample {
    /// In the units of a scene file.
    pub fn value(&self, variable: Variable) -> f64 {
        let it = &self.measure;
        match variable {
            Variable::Time => self.time,
            Variable::X => it.pos.x,
            Variable::Y => it.pos.y,
            Variable::Distance => it.pos.length(),
            Variable::VelocityX => it.vel.x,
            Variable::VelocityY => it.vel.y,
            Variable::Speed => it.vel.length(),
            Variable::Spin => it.spin.to_degrees(),
            Variable::MomentumX => it.momentum.x,
            Variable::MomentumY => it.momentum.y,
            Variable::AngularMomentum => it.angular_momentum,
            Variable::KineticEnergy => it.kinetic + it.rotational,
            Variable::TranslationalEnergy => it.kinetic,
            Variable::RotationalEnergy => it.rotational,
            Variable::PotentialEnergy => it.gravitational + it.elastic,
            Variable::TotalEnergy => it.energy(),
        }
    }
}

/// A variable's name and its unit.
pub fn words(variable: Variable) -> (&'static str, &'static str) {
    match variable {
        Variable::Time => ("time", "s"),
        Variable::X => ("x", "m"),
        Variable::Y => ("y", "m"),
        Variable::Distance => ("distance from the origin", "m"),
        Variable::VelocityX => ("velocity x", "m/s"),
        Variable::VelocityY => ("velocity y", "m/s"),
        Variable::Speed => ("speed", "m/s"),
        Variable::Spin => ("spin", "deg/s"),
        Variable::MomentumX => ("momentum x", "kg m/s"),
        Variable::MomentumY => ("momentum y", "kg m/s"),
        Variable::AngularMomentum => ("angular momentum", "kg m²/s"),
        Variable::KineticEnergy => ("kinetic energy", "J"),
        Variable::TranslationalEnergy => ("translational energy", "J"),
        Variable::RotationalEnergy => ("rotational energy", "J"),
        Variable::PotentialEnergy => ("potential energy", "J"),
        Variable::TotalEnergy => ("total energy", "J"),
    }
}

impl Series {
    fn is_new(&self, time: f64) -> bool {
        self.samples.back().is_none_or(|last| last.time < time)
    }

    fn push(&mut self, time: f64, measure: Measure) {
        if self.samples.len() == MOST_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample { time, measure });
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
        self.is_small || self.wants_impacts || self.wanted.iter().any(Option::is_some)
    }

    /// To be called after every tick, and whenever the world or the wishes have changed.
    pub fn record(&mut self, world: &World) {
        let (now, bodies) = (world.time(), || world.bodies().map(|body| body.line));
        let movable = || {
            let balls = world.balls().filter(|ball| !ball.fixed);
            balls.map(|ball| Obstacle::Ball(ball.id)).chain(bodies().map(Obstacle::Line))
        };
        // After an edit, a line may be another body's.
        if !bodies().eq(self.bodies.iter().copied()) {
            self.bodies = bodies().collect();
            self.series.retain(|series| !matches!(series.subject, Some(Obstacle::Line(_))));
        }
        self.is_small = movable().nth(SMALL_WORLD).is_none();
        self.jumps_left = MOST_JUMPS;
        let mut subjects = self.wanted.clone();
        subjects.extend(self.is_small.then_some(None));
        if movable().nth(FEW_BALLS).is_none() {
            subjects.extend(movable().map(Some));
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
        for series in self
            .series
            .iter_mut()
            .filter(|it| it.is_new(now) && world.ticks().is_multiple_of(stride))
        {
            let measured =
                series.subject.map_or_else(|| Some(world.measure_all()), |it| world.measure(it));
            measured.into_iter().for_each(|measure| series.push(now, measure));
        }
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
            if series.subject.map_or(self.is_small, |it| collision.involves(it)) {
                let sides = instant.measure(series.subject).into_iter().flatten();
                sides.for_each(|measure| series.push(collision.time, measure));
                jumped = true;
            }
        }
        self.jumps_left -= usize::from(jumped);
    }

    /// Changes each name that `new_name` gives another for.
    pub fn rename(&mut self, new_name: impl Fn(&str) -> Option<String>) {
        for name in self.impacts.iter_mut().flat_map(|impact| &mut impact.names) {
            new_name(name).into_iter().for_each(|new| *name = new);
        }
    }

    /// Drops what would have come after `time`.
    pub fn forget_after(&mut self, time: f64) {
        for Series { samples, .. } in &mut self.series {
            samples.truncate(samples.partition_point(|sample| sample.time <= time));
        }
        self.impacts.truncate(self.impacts.partition_point(|it| it.collision.time <= time));
    }
}
