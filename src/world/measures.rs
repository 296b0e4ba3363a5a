//! What can be measured of a world: its energy account, its balls and the forces on them.

use std::time::Duration;

use super::{Obstacle, World};
use crate::engine::{Force, Ledger, Measure, measure};

/// The energy that there is, and how it came to be so.
#[derive(Clone, Copy, Debug)]
pub struct Account {
    /// What there was at the start.
    pub opening: f64,
    /// What there is now.
    pub now: Measure,
    /// The work and the losses between.
    pub ledger: Ledger,
}

impl Account {
    /// What no recorded work or loss explains, which is the engine's error.
    pub fn unexplained(&self) -> f64 {
        self.now.energy() - self.opening - self.ledger.net()
    }
}

impl World {
    /// With many attracting balls it takes as long to work out as a tick does.
    pub(crate) fn account(&self) -> Account {
        Account { opening: self.opening_energy, now: self.measure_all(), ledger: self.ledger() }
    }

    /// Where the energy has gone to and come from.
    pub(crate) fn ledger(&self) -> Ledger {
        self.engine.books().ledger
    }

    /// Measures all balls that can move.
    pub(crate) fn measure_all(&self) -> Measure {
        measure(self.engine.objects(), None, 0.0, &[])
    }

    /// Measures one ball or body, if it is there.
    pub(crate) fn measure(&self, mover: Obstacle) -> Option<Measure> {
        let objects = self.engine.objects();
        Some(measure(objects, Some(self.cast.slot_of_mover(objects, mover)?), 0.0, &[]))
    }

    /// The lasting forces on some balls and bodies, in their order.
    pub(crate) fn forces_on(&self, balls: &[Obstacle]) -> Vec<(Obstacle, Force)> {
        if balls.is_empty() {
            return Vec::new();
        }
        let diagrams = self.engine.free_bodies();
        let forces = |&ball: &Obstacle| {
            let slot = self.cast.slot_of_mover(self.engine.objects(), ball).into_iter();
            slot.flat_map(|slot| diagrams.forces_on(slot)).map(move |force| (ball, force))
        };
        balls.iter().flat_map(forces).collect()
    }

    /// The name and the time of each phase of the last tick that was timed.
    pub(crate) fn phase_times(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.engine.stopwatch.phases()
    }
}
