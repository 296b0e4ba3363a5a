//! Piles: crowds of touching balls, too many to solve rigidly.
//!
//! Their balls are *grains*. At the start of a slice the solver moves all grains together and
//! leaves each with a parabola to its new place. Other balls hit those paths exactly.

mod batch;
mod cling;
mod firmness;
mod islands;
mod levers;
mod load;
mod pairs;
mod partition;
mod plan;
mod seam;
mod solver;
mod units;
mod unload;

use smallvec::SmallVec;

use super::collide::Scope;
use super::handle::{BallHandle, Handle, PerBall};
use super::objects::{Objects, Partner};
use super::paths::{Newcomer, Step};
use super::scratch::Scratch;
use super::tolerance::CALM_TIME;
use firmness::Firmness;
use levers::Levers;
use partition::{Partition, Seat};
use seam::Seam;

/// A contact's push, friction and torque, in the solver's units but with the tick for its time.
/// The next slice starts from them.
#[derive(Clone, Copy, Debug)]
pub struct WarmStart {
    partner: Key,
    forces: [f32; 3],
}

/// An [`Partner`] in one number, which is quicker to look for.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Key(u32);

impl From<Partner> for Key {
    fn from(partner: Partner) -> Self {
        match partner {
            Partner::Ball(slot) => Self(slot.place() << 2),
            Partner::Line(index) => Self(index.place() << 2 | 1),
            Partner::Link(index, far) => Self(index.place() << 2 | 2 | u32::from(far)),
        }
    }
}

/// What the pile remembers of a ball.
#[derive(Clone, Debug, Default)]
pub struct Record {
    warm_starts: SmallVec<[WarmStart; 4]>,
    /// Seconds for which it has hardly moved.
    calm: f32,
    /// Slices since it last bore on another grain.
    unloaded: u32,
}

impl Record {
    #[inline(always)]
    fn forces_on(&self, partner: Key) -> [f32; 3] {
        self.warm_starts
            .iter()
            .find(|warm_start| warm_start.partner == partner)
            .map_or([0.0; 3], |warm_start| warm_start.forces)
    }
}

#[derive(Clone, Debug)]
pub struct Pile {
    records: PerBall<Record>,
    firmness: Firmness,
    /// The radius and mass of the first grain ever, which are the solver's units.
    first_grain: Option<(f64, f64)>,
    /// The grains of the last slice, in order.
    grains: Vec<BallHandle>,

    smallest_radius: f64,

    // These last only for a slice.
    /// The solver's impulse for each unit of a [`WarmStart`].
    warm_scale: f32,
    seats: PerBall<Seat>,
    solvers: Scratch<(Vec<Partition>, Seam)>,
    levers: Scratch<Levers>,
    lookouts: Vec<(BallHandle, Scope)>,
    /// The grains that bear on no other.
    idle: Vec<BallHandle>,
}

impl Default for Pile {
    fn default() -> Self {
        Self {
            records: PerBall::default(),
            firmness: Firmness::default(),
            first_grain: None,
            grains: Vec::new(),

            smallest_radius: f64::INFINITY,
            warm_scale: 1.0,
            seats: PerBall::default(),
            solvers: Scratch::default(),
            levers: Scratch::default(),
            lookouts: Vec::new(),
            idle: Vec::new(),
        }
    }
}

impl Pile {
    /// The grains that have to look out at the start of a slice. Deep in a pile, none does.
    pub fn lookouts(&self) -> &[(BallHandle, Scope)] {
        &self.lookouts
    }

    /// Forgets what no longer holds of the grains that have woken or joined.
    pub fn take_in(&mut self, step: &Step) {
        self.records.resize_with(step.objects.balls.len(), Record::default);
        self.seats.resize_with(step.objects.balls.len(), Seat::default);
        for &Newcomer { ball, has_woken } in &step.paths.newcomers {
            if has_woken {
                self.records[ball].calm = 0.0;
            } else {
                self.records[ball] = Record::default();
            }
        }
    }

    /// Hands the grains that bear on no other back to exact flight. Those on rods or joints can only
    /// leave all together.
    pub fn release_lone_grains(&mut self, step: &mut Step) {
        self.take_in(step);
        for &slot in &self.idle {
            if !step.objects.has_rod(slot) && step.objects.balls[slot].joints().is_empty() {
                step.objects.leave_pile(slot);
            }
        }
    }

    pub fn forget_friction(&mut self) {
        let all = self.records.iter_mut().flat_map(|record| &mut record.warm_starts);
        all.for_each(|warm_start| warm_start.forces[1..].fill(0.0));
    }

    /// The push and the friction in the last slice, in newtons, if `slot` is the grain that keeps
    /// them.
    pub fn force_on(&self, slot: BallHandle, partner: Partner, tick_seconds: f64) -> [f64; 2] {
        let (length, mass) = self.first_grain.unwrap_or_default();
        let [push, friction, _] = self.records[slot].forces_on(partner.into());
        [push, friction].map(|part| f64::from(part) * mass * length / tick_seconds.powi(2))
    }

    pub fn is_calm(&self, objects: &Objects, slot: BallHandle) -> bool {
        let calm = f64::from(self.records[slot].calm);
        calm * calm * objects.laws.gravity.length()
            > CALM_TIME * CALM_TIME * objects.balls[slot].radius
    }
}
