//! The count of operations that keeps the work in a tick bounded.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::tolerance::{HALVINGS_AFTER_GIVING_UP, PATIENCE, PATIENCE_PER_BALL};

#[derive(Debug, Default)]
pub struct Budget {
    /// Atomic so that code which only reads the world can spend, and a world stays `Sync`.
    spent: AtomicU64,
    patience: u64,
    /// How often the usual patience is halved. A hopeless world would take seconds for every tick.
    halvings: u32,
}

impl Budget {
    pub fn for_next_tick(&self, balls: usize) -> Self {
        let halvings = match (self.is_exhausted(), self.is_strained()) {
            (true, _) => HALVINGS_AFTER_GIVING_UP,
            (_, true) => self.halvings,
            _ => self.halvings.saturating_sub(1),
        };
        let patience = (PATIENCE >> halvings) + PATIENCE_PER_BALL * balls as u64;
        Self { spent: AtomicU64::new(0), patience, halvings }
    }

    /// One operation is about the cost of working out one contact. Threads may spend in any order,
    /// since nothing looks at the sum until they are done.
    pub fn spend(&self, operations: usize) {
        self.spent.fetch_add(operations as u64, Relaxed);
    }

    /// The same, but quicker.
    pub fn spend_alone(&mut self, operations: usize) {
        *self.spent.get_mut() += operations as u64;
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Until it is strained.
    pub fn left(&self) -> u64 {
        self.patience.saturating_sub(self.spent.load(Relaxed))
    }

    /// Time to make the busiest balls stop bouncing.
    pub fn is_strained(&self) -> bool {
        self.spent.load(Relaxed) > self.patience
    }

    /// Even that has not helped: time to hold everything where it is.
    pub fn is_exhausted(&self) -> bool {
        self.spent.load(Relaxed) > self.patience + self.patience / 4
    }
}

impl Clone for Budget {
    fn clone(&self) -> Self {
        Self { spent: AtomicU64::new(self.spent.load(Relaxed)), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patience_is_short_after_giving_up_and_then_comes_back() {
        let mut budget = Budget::default().for_next_tick(0);
        assert_eq!(budget.patience, PATIENCE);
        budget.spend_alone(2 * PATIENCE as usize);
        for halvings in (0..=HALVINGS_AFTER_GIVING_UP).rev().chain([0]) {
            budget = budget.for_next_tick(0);
            assert_eq!(budget.patience, PATIENCE >> halvings);
        }
    }
}
