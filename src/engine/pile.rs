//! Piles: crowds of touching balls, too many to solve rigidly.
//!
//! Their balls are *grains*. At the start of a slice the solver moves all grains together and
//! leaves each with a parabola to its new place. Other balls hit those paths exactly.

mod batch;
mod district;
mod firmness;
mod islands;
mod knock;
mod load;
mod membership;
mod pairs;
mod plan;
mod seam;
mod solver;
mod units;
mod unload;

use smallvec::SmallVec;

use super::ball::{Ball, Other, Role};
use super::forecast::Scope;
use super::scratch::Scratch;
use super::slots::{BySlot, Slot};
use super::tolerance::GRAIN_MARGIN;
use crate::math::{Rect, Vec2};
use district::{District, Seat};
use firmness::Firmness;
pub use knock::drop_violent_plan;
use seam::Seam;

/// Radii of a slice's travel that a grain's pen allows for. A faster one is left to its knocks.
const FARTHEST_LOOK: f64 = 4.0;

fn expected_travel(grain: &Ball, span: f64) -> Vec2 {
    (grain.vel * span).clamp_length_max(FARTHEST_LOOK * grain.radius)
}

/// A rectangle that reaches all that a grain might touch in a slice of `span` seconds.
#[inline]
pub fn grain_pen(grain: &Ball, span: f64) -> Rect {
    Rect::spanning(grain.pos, grain.pos + expected_travel(grain, span))
        .grown(grain.radius * (1.0 + GRAIN_MARGIN))
}

/// A contact's push, friction and torque, in the solver's units but with the tick for its time.
/// The next slice starts from them.
#[derive(Clone, Copy, Debug)]
struct Grip {
    other: Key,
    forces: [f32; 3],
}

/// An [`Other`] in one number, which is quicker to look for.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Key(u32);

impl From<Other> for Key {
    fn from(other: Other) -> Self {
        match other {
            Other::Ball(slot) => Self(slot << 2),
            Other::Line(index) => Self(index << 2 | 1),
            Other::Link(index, far) => Self(index << 2 | 2 | u32::from(far)),
        }
    }
}

/// What the pile remembers of a ball.
#[derive(Clone, Debug, Default)]
struct Record {
    grips: SmallVec<[Grip; 4]>,
    /// Seconds for which it has hardly moved.
    calm: f32,
    /// Slices since it last bore on another grain.
    unloaded: u32,
}

impl Record {
    #[inline(always)]
    fn forces_on(&self, other: Key) -> [f32; 3] {
        self.grips.iter().find(|grip| grip.other == other).map_or([0.0; 3], |grip| grip.forces)
    }
}

#[derive(Clone, Debug)]
pub struct Pile {
    records: BySlot<Record>,
    firmness: Firmness,
    /// The radius and mass of the first grain ever, which are the solver's units.
    first_grain: Option<(f64, f64)>,
    /// The grains of the last slice, in order, and the balls that have become grains since.
    grains: Vec<Slot>,
    newcomers: Vec<Slot>,
    smallest_radius: f64,

    // These last only for a slice.
    /// The solver's impulse for each unit of a [`Grip`].
    grip_scale: f32,
    seats: BySlot<Seat>,
    solvers: Scratch<(Vec<District>, Seam)>,
    lookouts: Vec<(Slot, Scope)>,
    /// The grains that bear on no other.
    idle: Vec<Slot>,
}

impl Default for Pile {
    fn default() -> Self {
        Self {
            records: BySlot::default(),
            firmness: Firmness::default(),
            first_grain: None,
            grains: Vec::new(),
            newcomers: Vec::new(),
            smallest_radius: f64::INFINITY,
            grip_scale: 1.0,
            seats: BySlot::default(),
            solvers: Scratch::default(),
            lookouts: Vec::new(),
            idle: Vec::new(),
        }
    }
}

impl Pile {
    pub fn add_ball(&mut self, slot: Slot) {
        self.records.put(slot, Record::default());
        self.seats.put(slot, Seat::default());
    }

    /// The grains that have to look out at the start of a slice. Deep in a pile, none does.
    pub fn lookouts(&self) -> impl Iterator<Item = (Slot, Scope)> {
        self.lookouts.iter().copied()
    }

    /// Notes that a ball has woken.
    pub fn disturb(&mut self, slot: Slot, role: Role) {
        self.records[slot].calm = 0.0;
        if role == Role::Grain {
            self.newcomers.push(slot);
        }
    }

    /// The push and the friction in the last slice, in newtons, if `slot` is the grain that keeps
    /// them.
    #[cfg(feature = "cli")]
    pub fn force_on(&self, slot: Slot, other: Other, tick_seconds: f64) -> [f64; 2] {
        let (length, mass) = self.first_grain.unwrap_or_default();
        let [push, friction, _] = self.records[slot].forces_on(other.into());
        [push, friction].map(|part| f64::from(part) * mass * length / tick_seconds.powi(2))
    }

    pub fn forget_friction(&mut self, slot: Slot) {
        self.records[slot].grips.iter_mut().for_each(|grip| grip.forces[1..].fill(0.0));
    }
}
