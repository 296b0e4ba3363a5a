//! Piles: crowds of touching balls, too many to solve rigidly.
//!
//! Their balls are *grains*. At the start of a slice the solver moves all grains together and
//! leaves each with a parabola to its new place. Other balls hit those paths exactly.

mod firmness;
mod knock;
mod load;
mod membership;
mod plan;
mod solver;
mod units;

use smallvec::SmallVec;

use super::ball::{Ball, BySlot, Other, Role, Slot};
use super::forecast::Scope;
use firmness::Firmness;
use solver::{Place, Solver};

/// A contact's push, friction and torque, in the solver's units but with the tick for its time.
/// The next slice starts from them.
#[derive(Clone, Copy, Debug)]
struct Grip {
    other: Other,
    forces: [f32; 3],
}

/// A grain as the solver has it in this slice.
#[derive(Clone, Copy, Debug, Default)]
struct Traits {
    grain: u32,
    inv_mass: f32,
    inv_radius: f32,
    ease: f32,
}

/// What the pile knows of a ball.
#[derive(Clone, Debug, Default)]
struct Record {
    grips: SmallVec<[Grip; 3]>,
    traits: Traits,
    /// Seconds for which it has hardly moved.
    calm: f32,
    /// Whether another grain all but touched it in this slice.
    in_touch: bool,
    /// Slices since it last bore on another grain.
    unloaded: u32,
    /// Whether the solver moved it beyond what its contacts were chosen for.
    surprised: bool,
    /// Whether it is near anything that keeps still, which it must not be pushed into.
    exposed: bool,
}

/// A contact of this slice.
#[derive(Clone, Copy, Debug)]
struct Entry {
    ball: Slot,
    other: Other,
    /// The other grain, if it is with one.
    partner: Option<Slot>,
    place: Place,
    /// How deep a unit push sinks it, in its smaller radius.
    sag: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Pile {
    records: BySlot<Record>,
    firmness: Firmness,
    /// The radius and mass of the first grain ever, which are the solver's units.
    first_grain: Option<(f64, f64)>,
    /// The solver's impulse in this slice for each unit of a [`Grip`].
    grip_scale: f32,
    grains: Vec<Slot>,
    entries: Vec<Entry>,
    /// Whether grains that ought to lose no energy touched in this slice.
    damps_elastic: bool,
    solver: Solver,
}

impl Pile {
    pub fn add_ball(&mut self, slot: Slot) {
        self.records.put(slot, Record::default());
    }

    /// What a grain has to look out for at the start of a slice. Deep in a pile, nothing.
    pub fn lookout(&self, slot: Slot) -> Option<Scope> {
        let Record { surprised, exposed, .. } = self.records[slot];
        if surprised { Some(Scope::All) } else { exposed.then_some(Scope::Obstacles) }
    }

    pub fn disturb(&mut self, slot: Slot) {
        self.records[slot].calm = 0.0;
    }

    pub fn forget_friction(&mut self, slot: Slot) {
        self.records[slot].grips.iter_mut().for_each(|grip| grip.forces[1..].fill(0.0));
    }

    /// The grains of the last slice, sorted into the sets that their contacts connect.
    pub fn islands(&self, balls: &BySlot<Ball>) -> Vec<Vec<Slot>> {
        let mut leaders: Vec<u32> = (0..=self.grains.len() as u32).collect();
        let leader = |leaders: &mut [u32], slot: Slot| {
            let mut grain = self.records[slot].traits.grain as usize;
            while leaders[grain] as usize != grain {
                leaders[grain] = leaders[leaders[grain] as usize];
                grain = leaders[grain] as usize;
            }
            grain
        };
        for entry in &self.entries {
            if let Some(them) = entry.partner {
                let (a, b) = (leader(&mut leaders, entry.ball), leader(&mut leaders, them));
                leaders[a.max(b)] = a.min(b) as u32;
            }
        }
        let mut islands = vec![Vec::new(); leaders.len()];
        for &slot in self.grains.iter().filter(|&&slot| balls[slot].role == Role::Grain) {
            islands[leader(&mut leaders, slot)].push(slot);
        }
        islands.retain(|island| !island.is_empty());
        islands
    }
}
