//! The energy account.

use super::World;
use crate::engine::{Ledger, Measure, measure};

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
        let now = measure(self.engine.objects(), None, 0.0, &[]);
        Account { opening: self.opening_energy, now, ledger: self.engine.books().ledger }
    }
}
