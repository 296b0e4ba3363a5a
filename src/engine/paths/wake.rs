//! Starts computing sleepers again.

use super::{Newcomer, Step};
use crate::engine::handle::BallHandle;
use crate::engine::objects::Role;

impl Step<'_> {
    /// Wakes a ball and all that lean on it or that it leans on.
    pub fn wake(&mut self, slot: BallHandle) {
        if !self.objects.balls[slot].asleep {
            return;
        }
        let mut next = self.paths.awake.len();
        self.rouse(slot);
        while let Some(&slot) = self.paths.awake.get(next) {
            next += 1;
            let ball = &self.objects.balls[slot];
            let linked: Vec<BallHandle> = if ball.role == Role::Grain {
                self.view().sleepers_beside(slot).collect()
            } else {
                ball.supports()
                    .iter()
                    .filter_map(|support| self.objects.movable(support.partner))
                    .collect()
            };
            linked.into_iter().for_each(|them| self.rouse(them));
        }
    }

    pub fn wake_all(&mut self) {
        self.objects.balls.handles().for_each(|slot| self.rouse(slot));
    }

    fn rouse(&mut self, slot: BallHandle) {
        if std::mem::take(&mut self.objects.balls[slot].asleep) {
            if self.objects.balls[slot].role == Role::Grain {
                self.paths.newcomers.push(Newcomer { ball: slot, has_woken: true });
            }
            self.broad.roused.push(slot);
            self.paths.awake.push(slot);
        }
    }
}
