//! Piles: crowds of touching balls, too many to solve rigidly.
//!
//! Their balls are *grains*. At the start of a slice the solver moves all grains together and
//! leaves each with a parabola to its new place. Other balls hit those paths exactly.

mod batch;
mod bearings;
mod body_batch;
mod cling;
mod ends;
mod firmness;
mod grain;
mod islands;
mod lanes;
mod layout;
mod lease;
mod levers;
mod load;
mod pairs;
mod palette;
mod partition;
mod plan;
mod rebound;
mod seam;
mod solver;
mod surroundings;
mod sweep;
mod units;
mod unload;
mod warm_starts;

use super::collide::Scope;
use super::handle::{BallHandle, PerBall};
use super::objects::{Objects, Partner};
use super::paths::{Newcomer, Step};
use super::scratch::Scratch;
use super::tolerance::CALM_TIME;
use firmness::Firmness;
use layout::Layout;
use levers::Levers;
use partition::Seat;
use surroundings::Surroundings;
use warm_starts::WarmStarts;

/// What the pile remembers of a ball.
#[derive(Clone, Debug, Default)]
pub struct Record {
    warm_starts: WarmStarts,
    /// Seconds for which it has hardly moved.
    calm: f32,
    /// Slices since it last bore on another grain.
    unloaded: u32,
}

#[derive(Clone, Debug)]
pub struct Pile {
    records: PerBall<Record>,
    /// Those of the bodies, in their order.
    surroundings: Vec<Surroundings>,
    firmness: Firmness,
    /// The radius and mass of the first grain ever, which are the solver's units.
    first_grain: Option<(f64, f64)>,
    /// The grains of the last slice, in order.
    grains: Vec<BallHandle>,

    smallest_radius: f64,
    layout: Layout,
    seats: PerBall<Seat>,
    /// The solver's impulse for each unit of force in [`WarmStarts`].
    warm_scale: f32,

    // These last only for a slice.
    levers: Scratch<Levers>,
    lookouts: Vec<(BallHandle, Scope)>,
    /// The grains that bear on no other.
    idle: Vec<BallHandle>,
}

impl Default for Pile {
    fn default() -> Self {
        Self {
            records: PerBall::default(),
            surroundings: Vec::new(),
            firmness: Firmness::default(),
            first_grain: None,
            grains: Vec::new(),

            smallest_radius: f64::INFINITY,
            warm_scale: 1.0,
            seats: PerBall::default(),
            layout: Layout::default(),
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
        // A world without grains keeps no records, which each of its snapshots would have to copy.
        if step.paths.newcomers.is_empty() && step.paths.launch.grains.is_empty() {
            return;
        }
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
        self.records.iter_mut().for_each(|record| record.warm_starts.forget_friction());
    }

    /// For a change from outside, which may be one of shapes or of surfaces.
    pub fn forget_surroundings(&mut self) {
        self.surroundings.clear();
        self.layout.lease.end();
    }

    /// The push and the friction in the last slice, in newtons, if `slot` is the grain that keeps
    /// them.
    pub fn force_on(&self, slot: BallHandle, partner: Partner, tick_seconds: f64) -> [f64; 2] {
        let (length, mass) = self.first_grain.unwrap_or_default();
        let [push, friction, _] = self.records[slot].warm_starts.forces_on(partner.into());
        [push, friction].map(|part| f64::from(part) * mass * length / tick_seconds.powi(2))
    }

    pub fn is_calm(&self, objects: &Objects, slot: BallHandle) -> bool {
        let calm = f64::from(self.records[slot].calm);
        calm * calm * objects.laws.gravity.length()
            > CALM_TIME * CALM_TIME * objects.balls[slot].radius
    }
}
