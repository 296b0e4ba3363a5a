//! Stops computing balls that are at rest, and starts again when anything affects them.

use super::Engine;
use super::ball::{Ball, Role};
use super::slots::Slot;
use super::tolerance::{LARGEST_GROUP, LARGEST_LOSSLESS_GROUP, STILL_SPEED};

impl Engine {
    /// Wakes a ball and all that lean on it or that it leans on.
    pub(super) fn wake(&mut self, slot: Slot) {
        if !self.balls[slot].asleep {
            return;
        }
        let mut next = self.awake.len();
        self.rouse(slot);
        while let Some(&slot) = self.awake.get(next) {
            next += 1;
            let ball = &self.balls[slot];
            let linked: Vec<Slot> = if ball.role == Role::Grain {
                self.sleepers_beside(slot).collect()
            } else {
                ball.supports().iter().filter_map(|support| self.movable(support.other)).collect()
            };
            linked.into_iter().for_each(|them| self.rouse(them));
        }
    }

    pub(super) fn wake_all(&mut self) {
        (0..self.balls.0.len() as Slot).for_each(|slot| self.rouse(slot));
    }

    fn rouse(&mut self, slot: Slot) {
        if std::mem::take(&mut self.balls[slot].asleep) {
            self.pile.disturb(slot, self.balls[slot].role);
            self.neighbours.roused.push(slot);
            self.awake.push(slot);
        }
    }

    /// Breaks up the piles that have dwindled, and puts to sleep what has come to rest.
    pub(super) fn tidy_up(&mut self) {
        for island in self.islands() {
            let loose = island.iter().filter(|&&slot| self.balls[slot].ties().is_empty()).count();
            let small = loose <= LARGEST_GROUP / 2 && island.len() <= LARGEST_LOSSLESS_GROUP;
            if small && !self.is_crowded(island[0], 0.0) {
                island.into_iter().for_each(|slot| self.leave_pile(slot));
            } else if island.iter().all(|&slot| self.is_calm(slot)) {
                self.put_to_sleep(&island);
            }
        }
        for index in 0..self.awake.len() {
            let ball = &self.balls[self.awake[index]];
            if ball.role == Role::Exact && !ball.asleep && self.is_still(ball) {
                let group = self.supported_group(self.awake[index], 0.0).balls;
                if group.iter().all(|&slot| self.is_still(&self.balls[slot])) {
                    self.put_to_sleep(&group);
                }
            }
        }
        self.awake.retain(|&slot| !self.balls[slot].asleep);
        self.neighbours.roused.retain(|&slot| !self.balls[slot].asleep);
        self.neighbours.tidy();
    }

    fn is_still(&self, ball: &Ball) -> bool {
        let tick = self.tick_seconds;
        let motion = ball.vel.abs().max_element().max(ball.spin.abs() * ball.radius)
            + ball.acc.abs().max_element() * tick;
        if ball.supports().is_empty() {
            // Nothing slows a free ball, so any speed at all is real.
            motion == 0.0 && self.laws.gravity.length_squared() == 0.0
        } else {
            motion * tick <= STILL_SPEED * ball.radius
        }
    }

    fn put_to_sleep(&mut self, balls: &[Slot]) {
        // Attraction and springs act from afar, where nothing would tell a sleeper of a change.
        let restless = |&slot: &Slot| self.is_held(slot) || self.balls[slot].sprung;
        if !self.laws.sleep || self.laws.attraction > 0.0 || balls.iter().any(restless) {
            return;
        }
        for &slot in balls {
            let ball = &mut self.balls[slot];
            ball.stop();
            ball.asleep = true;
            self.pen_where_it_is(slot);
        }
    }
}
