//! Stops computing balls that are at rest, and starts again when anything affects them.

use super::Engine;
use super::ball::{Ball, Other, Role, Support};
use super::slots::Slot;
use super::tolerance::{DRIFT_SPEED, LARGEST_GROUP, LARGEST_LOSSLESS_GROUP, STILL};
use crate::math::Vec2;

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
        let carried = self.carried_grains();
        for island in self.islands() {
            let loose = island.iter().filter(|&&slot| self.balls[slot].ties().is_empty()).count();
            let small = loose <= LARGEST_GROUP / 2 && island.len() <= LARGEST_LOSSLESS_GROUP;
            if small && !self.is_crowded(island[0], 0.0) {
                island.into_iter().for_each(|slot| self.leave_pile(slot));
            } else if island
                .iter()
                .all(|slot| self.is_calm(*slot) && carried.binary_search(slot).is_err())
                && !self.is_drifting(&island)
            {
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
        let gravity = self.laws.gravity.length();
        let speed = ball.vel.abs().max_element().max(ball.spin.abs() * ball.radius);
        let acc = ball.acc.abs().max_element().max(ball.spin_acc.abs() * ball.radius);
        let is_running = |support: &Support| matches!(support.other, Other::Line(at) if self.lines[at].is_running());
        // Without gravity nothing slows a ball, so any speed at all is real.
        (gravity == 0.0 || !ball.supports().is_empty())
            && speed <= STILL * (gravity * ball.radius).sqrt()
            && acc <= STILL * gravity
            && !ball.supports().iter().any(is_running)
    }

    /// Whether calm grains slide or turn as a whole. A pile that settles only sinks and trembles,
    /// so the test is of the motion across gravity.
    fn is_drifting(&self, island: &[Slot]) -> bool {
        let (down, gravity) = self.laws.gravity.normalize_and_length();
        let grains = || island.iter().map(|&slot| &self.balls[slot]);
        let mass: f64 = grains().map(|grain| grain.mass).sum();
        let mean =
            |of: &dyn Fn(&Ball) -> f64| grains().map(|it| it.mass * of(it)).sum::<f64>() / mass;
        let (sideways, level) = (|vel: Vec2| down.perp_dot(vel), mean(&|it| down.dot(it.pos)));
        let depth = |grain: &Ball| down.dot(grain.pos) - level;
        let height = mean(&|it| depth(it).powi(2) + it.radius * it.radius).sqrt();
        let sliding = mean(&|it| sideways(it.vel));
        let turning = mean(&|it| sideways(it.vel) * depth(it)) / height;
        sliding.abs().max(turning.abs()) > DRIFT_SPEED * (gravity * mean(&|it| it.radius)).sqrt()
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
