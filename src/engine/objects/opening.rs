//! The geometry of a gate, and of a path through it.

use crate::math::{Frame, Vec2, time_to_close};

#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub centre: Vec2,
    /// Its x runs along the gate.
    pub frame: Frame,
    pub half_length: f64,
}

/// A parabola in a gate's frame, from some moment on.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    pub pos: Vec2,
    pub vel: Vec2,
    pub acc: Vec2,
}

impl Opening {
    pub fn between([from, to]: [Vec2; 2]) -> Self {
        let frame = Frame { x_axis: (to - from).normalize() };
        Self { centre: from.midpoint(to), frame, half_length: 0.5 * from.distance(to) }
    }

    pub fn approach(&self, pos: Vec2, vel: Vec2, acc: Vec2) -> Approach {
        let [pos, vel, acc] = [pos - self.centre, vel, acc].map(|it| self.frame.turn_in(it));
        Approach { pos, vel, acc }
    }

    /// Whether a step from one place to another goes through, and then whether it does so
    /// downwards, from the upper side.
    pub fn crossed_by(&self, from: Vec2, to: Vec2) -> Option<bool> {
        let [from, to] = [from, to].map(|place| self.frame.turn_in(place - self.centre));
        let along = from.x + (to.x - from.x) * from.y / (from.y - to.y);
        ((from.y > 0.0) != (to.y > 0.0) && along.abs() <= self.half_length).then_some(from.y > 0.0)
    }

    /// Where something comes out of `exit` that goes in `along` this opening from its middle. It
    /// starts a `clearance` beyond the exit, which may be a way back.
    pub fn place_beyond(&self, exit: &Self, along: f64, clearance: f64, downwards: bool) -> Vec2 {
        let along = along / self.half_length * exit.half_length;
        let beyond = if downwards { -clearance } else { clearance };
        exit.centre + exit.frame.turn_back(Vec2::new(along, beyond))
    }
}

impl Approach {
    pub fn heads_down(&self) -> bool {
        if self.vel.y == 0.0 { self.acc.y < 0.0 } else { self.vel.y < 0.0 }
    }

    /// How long it takes to come within `band` of the gate's line.
    pub fn time_to_come_within(&self, band: f64) -> f64 {
        let (side, room) = (self.pos.y.signum(), self.pos.y.abs() - band);
        if room > 0.0 { time_to_close(room, self.vel.y * side, self.acc.y * side) } else { 0.0 }
    }

    /// How long it takes to get `band` away from the gate's line, on either side.
    pub fn time_to_get_beyond(&self, band: f64) -> f64 {
        let towards = |side: f64| match band - self.pos.y * side {
            room if room > 0.0 => time_to_close(room, -self.vel.y * side, -self.acc.y * side),
            _ => 0.0,
        };
        towards(1.0).min(towards(-1.0))
    }

    pub fn after(self, time: f64) -> Self {
        let pos = self.pos + (self.vel + self.acc * (0.5 * time)) * time;
        Self { pos, vel: self.vel + self.acc * time, acc: self.acc }
    }
}
