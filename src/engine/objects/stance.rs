//! Where something rigid is at one moment, and how it moves.

use glam::DVec3;

use super::Objects;
use crate::engine::handle::{BallHandle, LineHandle};
use crate::math::{Frame, Vec2, direction};

/// What carries a point along.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    World,
    /// A ball or a body.
    Slot(BallHandle),
    /// A line without a mass, and its fellows.
    Line(LineHandle),
}

impl Holder {
    pub fn slot(self) -> Option<BallHandle> {
        if let Self::Slot(slot) = self { Some(slot) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// Of the centre of mass, or of a line's pivot.
    pub pos: Vec2,
    pub vel: Vec2,
    pub acc: Vec2,
    pub angle: f64,
    /// The unit vector at that angle.
    pub turn: Vec2,
    pub spin: f64,
    pub spin_acc: f64,
    /// The most by which `acc` may change, as that of a shaken line does.
    pub wobble: f64,
}

impl Stance {
    pub const STILL: Self = Self {
        pos: Vec2::ZERO,
        vel: Vec2::ZERO,
        acc: Vec2::ZERO,
        angle: 0.0,
        turn: Vec2::X,
        spin: 0.0,
        spin_acc: 0.0,
        wobble: 0.0,
    };

    /// The way from its centre to one of its own points.
    pub fn arm(&self, own: Vec2) -> Vec2 {
        self.turn.rotate(own)
    }

    pub fn place(&self, own: Vec2) -> Vec2 {
        self.pos + self.arm(own)
    }

    /// A direction of the world as one of its own.
    pub fn own_way(&self, way: Vec2) -> Vec2 {
        Frame { x_axis: self.turn }.turn_in(way)
    }

    pub fn own_point(&self, place: Vec2) -> Vec2 {
        self.own_way(place - self.pos)
    }

    pub fn vel_of(&self, place: Vec2) -> Vec2 {
        self.vel + (place - self.pos).perp() * self.spin
    }

    /// Its velocity, and then its spin.
    pub fn rates(&self) -> DVec3 {
        self.vel.extend(self.spin)
    }

    pub fn shifted(&self, by: DVec3) -> Self {
        let angle = self.angle + by.z;
        let turn = if by.z == 0.0 { self.turn } else { direction(angle) };
        Self { pos: self.pos + by.truncate(), angle, turn, ..*self }
    }

    pub fn after(&self, seconds: f64) -> Self {
        let gain = self.acc.extend(self.spin_acc) * seconds;
        let moved = self.shifted((self.rates() + 0.5 * gain) * seconds);
        Self { vel: self.vel + gain.truncate(), spin: self.spin + gain.z, ..moved }
    }

    /// The fastest that it turns in the next `seconds`.
    pub fn top_spin(&self, seconds: f64) -> f64 {
        self.spin.abs() + self.spin_acc.abs() * seconds
    }
}

impl Objects {
    pub fn stance(&self, holder: Holder, time: f64) -> Stance {
        match holder {
            Holder::World => Stance::STILL,
            Holder::Slot(slot) => self.balls[slot].stance_at(time),
            Holder::Line(index) => self.lines[index].stance(time),
        }
    }

    pub fn holder_of(&self, line: LineHandle) -> Holder {
        self.lines[line]
            .body()
            .map_or(Holder::Line(self.lines[line].first_fellow(line)), Holder::Slot)
    }
}
