//! Holds balls to their top speeds, at the two ends of a slice.

use super::Step;
use crate::engine::handle::BallHandle;
use crate::engine::objects::Role;
use crate::engine::tolerance::ROUNDING;
use crate::math::Vec2;

impl Step<'_> {
    /// At the start. A ball that flies is slowed by as much as keeps its mean speed in the slice to
    /// the limit, or it would get farther than that allows.
    pub(super) fn govern_start(&mut self) {
        self.govern(|step, slot| {
            let ball = &step.objects.balls[slot];
            let flies =
                ball.role == Role::Exact && ball.bonds.is_none() && !step.objects.is_held(slot);
            step.objects.steady_fall(slot) * if flies { 0.5 * step.objects.clock.span } else { 0.0 }
        });
    }

    pub(super) fn govern_end(&mut self) {
        self.govern(|_, _| Vec2::ZERO);
    }

    /// Limits each velocity as it will be with some `gain`.
    fn govern(&mut self, gain: impl Fn(&Self, BallHandle) -> Vec2) {
        if !self.objects.has_extras() {
            return;
        }
        for place in 0..self.paths.awake.len() {
            let slot = self.paths.awake[place];
            let Some(top_speed) = self.objects.extras_of(slot).top_speed else { continue };
            let gain = gain(self, slot).clamp_length_max(top_speed);
            let ball = &mut self.objects.balls[slot];
            if (ball.vel + gain).length() > top_speed {
                self.books.ledger.rules -= ball.kinetic_energy();
                ball.vel = slowed_to(ball.vel + gain, top_speed) - gain;
                self.books.ledger.rules += ball.kinetic_energy();
            }
        }
    }
}

/// Not even rounding leaves it faster than that `speed`.
pub fn slowed_to(vel: Vec2, speed: f64) -> Vec2 {
    vel * (speed / vel.length() * (1.0 - ROUNDING))
}
