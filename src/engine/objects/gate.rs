//! Gates: the lines of drains, portals and counters, which act on a ball as its centre crosses.
//!
//! A crossing is an event like an impact, found on the ball's parabola, so no speed can skip it.
//!
//! A counter notes which side a ball comes from, just before its centre gets there, and counts it
//! if it leaves on the other. So the count is right however the ball trembles, bounces or rests.

use super::Objects;
use super::opening::{Approach, Opening};
use crate::engine::handle::{BallHandle, GateHandle};
use crate::engine::tolerance::{ROUNDING, SAME_INSTANT};
use crate::math::Vec2;
use crate::model::{Effect, GateModel};

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub model: GateModel,
    pub opening: Opening,
}

impl Gate {
    pub fn new(&model: &GateModel) -> Self {
        Self { model, opening: Opening::between(model.ends) }
    }
}

impl Objects {
    pub fn approach(&self, slot: BallHandle, gate: GateHandle, time: f64) -> Approach {
        let ball = &self.balls[slot];
        self.gates[gate].opening.approach(ball.pos_at(time), ball.vel_at(time), ball.acc)
    }

    /// A centre this near a gate is on it. Rounding cannot carry one from outside this band to
    /// beyond it.
    pub fn band(&self, slot: BallHandle, place: Vec2) -> f64 {
        let ball = &self.balls[slot];
        let magnitude =
            place.abs().element_sum() + ball.vel.abs().element_sum() * self.clock.tick_seconds;
        SAME_INSTANT * ball.radius + 4.0 * ROUNDING * magnitude
    }

    /// When the ball's centre will next reach the gate, if its path lasts.
    pub fn time_of_crossing(&self, slot: BallHandle, gate: GateHandle, now: f64) -> Option<f64> {
        let (ball, Gate { model, opening }) = (&self.balls[slot], self.gates[gate]);
        let approach @ Approach { pos, vel, acc } = self.approach(slot, gate, now);
        if (vel.y, acc.y) == (0.0, 0.0) || ball.crossing().iter().any(|it| it.0 == gate) {
            return None;
        }
        let band = self.band(slot, ball.pos);
        if model.effect == Effect::Count {
            return Some(now + approach.time_to_come_within(2.0 * band));
        }
        let first = if pos.y.abs() <= band { 0.0 } else { approach.time_to_come_within(0.0) };
        // A parabola that passes beside the gate may come back through it.
        let second = -2.0 * vel.y / acc.y - first;
        let is_within = |t: f64| approach.after(t).pos.x.abs() <= opening.half_length;
        [first, second].into_iter().find(|&t| t >= first && is_within(t)).map(|wait| now + wait)
    }

    /// When a ball that is on a counter will have left it.
    pub fn time_beyond(&self, slot: BallHandle, gate: GateHandle, now: f64) -> f64 {
        let band = self.band(slot, self.balls[slot].pos);
        now + self.approach(slot, gate, now).time_to_get_beyond(3.0 * band)
    }
}
