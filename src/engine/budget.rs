//! The count of operations that keeps the work in a tick bounded.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::tolerance::{PATIENCE, PATIENCE_PER_BALL};

#[derive(Debug, Default)]
pub struct Budget {
    /// Atomic so that code which only reads the world can spend, and a world stays `Sync`.
    spent: AtomicU64,
    patience: u64,
}

impl Budget {
    pub fn for_tick(balls: usize) -> Self {
        Self { spent: AtomicU64::new(0), patience: PATIENCE + PATIENCE_PER_BALL * balls as u64 }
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
        Self { spent: AtomicU64::new(self.spent.load(Relaxed)), patience: self.patience }
    }
}
