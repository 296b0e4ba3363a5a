//! The lengths that contacts and joints keep from changing, as functions of where two things are.

use glam::DVec3;

use super::stance::Stance;
use crate::math::{Vec2, time_to_close};

/// Radians of turning over which a bound on an acceleration stays close.
const SHORT_TURN: f64 = 0.5;

/// Points are each holder's own. So are the plane of a `Flat`, which is on the second holder.
#[derive(Clone, Copy, Debug)]
pub enum Gauge {
    /// How far a point is above a plane.
    Flat { point: Vec2, normal: Vec2, level: f64 },
    /// How much farther apart than `reach` two points are or, on `side` -1, how much nearer.
    Round { points: [Vec2; 2], reach: f64, side: f64 },
    /// How far the first point is beyond the second, along a `way` of the world.
    Along { points: [Vec2; 2], way: Vec2, level: f64 },
    /// How far the first holder is turned beyond the second, at the end of an arm of this `length`.
    Turn { length: f64, from: f64 },
    /// What is left of `length`, after the way from each point to its pulley.
    Tackle { points: [Vec2; 2], pulleys: [Vec2; 2], length: f64 },
}

/// A plane of the second holder.
#[derive(Clone, Copy, Debug)]
pub struct Fence {
    normal: Vec2,
    level: f64,
}

impl Fence {
    /// All is above it.
    pub const NONE: Self = Self { normal: Vec2::X, level: f64::NEG_INFINITY };

    /// The one that is so far `beyond` a place, in the world.
    pub fn on(holder: &Stance, normal: Vec2, from: Vec2, beyond: f64) -> Self {
        Self { normal: holder.own_way(normal), level: normal.dot(from - holder.pos) + beyond }
    }

    pub fn gauge(self, point: Vec2) -> Gauge {
        Gauge::Flat { point, normal: self.normal, level: self.level }
    }
}

/// For each holder: a force on it and the torque of that. The same numbers turn its velocity and
/// spin into the speed of the point that the force acts on.
pub type Arms = [DVec3; 2];

#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub gap: f64,
    /// Of a unit force that widens the gap.
    pub arms: Arms,
    /// Where that acts on each holder.
    pub points: [Vec2; 2],
}

impl Reading {
    /// The direction of that force on the first holder.
    pub fn normal(&self) -> Vec2 {
        self.arms[0].truncate()
    }

    /// How fast the gap grows.
    pub fn rate(&self, stances: &[Stance; 2]) -> f64 {
        self.arms[0].dot(stances[0].rates()) + self.arms[1].dot(stances[1].rates())
    }
}

/// For a force along `way` on the first holder, and its opposite on the second.
pub fn arms_at(stances: &[Stance; 2], points: [Vec2; 2], way: Vec2) -> Arms {
    [arm(&stances[0], points[0], way), arm(&stances[1], points[1], -way)]
}

fn arm(stance: &Stance, point: Vec2, way: Vec2) -> DVec3 {
    way.extend((point - stance.pos).perp_dot(way))
}

impl Gauge {
    pub fn read(&self, stances: &[Stance; 2]) -> Reading {
        self.read_with(stances.each_ref())
    }

    /// The same, for stances that do not lie side by side.
    #[inline(always)]
    pub fn read_with(&self, stances @ [a, b]: [&Stance; 2]) -> Reading {
        let placed = |points: [Vec2; 2]| [a.place(points[0]), b.place(points[1])];
        let pushing = |gap, points: [Vec2; 2], way: Vec2| Reading {
            gap,
            arms: [arm(a, points[0], way), arm(b, points[1], -way)],
            points,
        };
        match *self {
            Self::Flat { point, normal, level } => {
                let (point, normal) = (a.place(point), b.arm(normal));
                pushing(normal.dot(point - b.pos) - level, [point; 2], normal)
            }
            Self::Round { points, reach, side } => {
                let points = placed(points);
                let offset = points[0] - points[1];
                pushing(
                    side * (offset.length() - reach),
                    points,
                    offset.normalize_or(Vec2::Y) * side,
                )
            }
            Self::Along { points, way, level } => {
                let points = placed(points);
                pushing(way.dot(points[0] - points[1]) - level, points, way)
            }
            Self::Turn { length, from } => Reading {
                gap: length * (a.angle - b.angle - from),
                arms: [DVec3::Z * length, DVec3::Z * -length],
                points: [a.pos, b.pos],
            },
            Self::Tackle { points, pulleys, length } => {
                let points = placed(points);
                let ways = [pulleys[0] - points[0], pulleys[1] - points[1]];
                let arms = [0, 1]
                    .map(|end| arm(stances[end], points[end], ways[end].normalize_or(Vec2::Y)));
                Reading { gap: length - ways[0].length() - ways[1].length(), arms, points }
            }
        }
    }

    /// The first holder's point.
    pub fn point(&self) -> Vec2 {
        match *self {
            Self::Flat { point, .. } => point,
            Self::Round { points, .. }
            | Self::Along { points, .. }
            | Self::Tackle { points, .. } => points[0],
            Self::Turn { .. } => Vec2::ZERO,
        }
    }

    /// How far from its centre each holder is acted on.
    fn reaches(&self, reading: &Reading, b: &Stance) -> [f64; 2] {
        match *self {
            Self::Flat { point, .. } => [point.length(), reading.points[1].distance(b.pos)],
            Self::Round { points, .. }
            | Self::Along { points, .. }
            | Self::Tackle { points, .. } => points.map(Vec2::length),
            Self::Turn { .. } => [0.0; 2],
        }
    }

    /// Radians a second at which its force, or an arm of that which is over `least` long, turns
    /// with these motions.
    pub fn turning(
        &self,
        reading: &Reading,
        stances: &[Stance; 2],
        rates: [DVec3; 2],
        least: f64,
    ) -> f64 {
        let reaches = self.reaches(reading, &stances[1]);
        let of_arm = |end: usize| if reaches[end] > least { rates[end].z.abs() } else { 0.0 };
        let vel = |end: usize| {
            rates[end].truncate() + (reading.points[end] - stances[end].pos).perp() * rates[end].z
        };
        let swing = |way: Vec2, vel: Vec2| {
            way.perp_dot(vel).abs() / way.length_squared().max(least * least)
        };
        let of_force = match *self {
            Self::Round { .. } => swing(reading.points[0] - reading.points[1], vel(0) - vel(1)),
            Self::Tackle { pulleys, .. } => swing(pulleys[0] - reading.points[0], vel(0))
                .max(swing(pulleys[1] - reading.points[1], vel(1))),
            _ => 0.0,
        };
        of_arm(0).max(of_arm(1)).max(of_force)
    }

    /// The distance about which its force turns as the points pass each other.
    pub fn radius(&self, reading: &Reading) -> f64 {
        match *self {
            Self::Round { .. } => reading.points[0].distance(reading.points[1]),
            Self::Tackle { pulleys, .. } => {
                pulleys[0].distance(reading.points[0]).min(pulleys[1].distance(reading.points[1]))
            }
            _ => f64::INFINITY,
        }
    }

    /// Seconds, up to `left`, in which the gap is sure to lose no more than `room`, if it now grows
    /// at `rate`.
    pub fn safe_time(
        &self,
        reading: &Reading,
        stances @ [a, b]: &[Stance; 2],
        room: f64,
        rate: f64,
        left: f64,
    ) -> f64 {
        let reaches = self.reaches(reading, b);
        let spin_of = |end: usize, seconds| {
            if reaches[end] > 0.0 { stances[end].top_spin(seconds) } else { 0.0 }
        };
        let left = left.min(SHORT_TURN / spin_of(0, left).max(spin_of(1, left)));
        let spins = [spin_of(0, left), spin_of(1, left)];
        let swerve = |end: usize, reach: f64| {
            reach * (spins[end] * spins[end] + stances[end].spin_acc.abs())
        };
        let (acc, wobble) = (a.acc - b.acc, a.wobble + b.wobble);
        let apart = |of: fn(&Stance) -> Vec2| match self {
            Self::Tackle { .. } => of(a).length() + of(b).length(),
            _ => of(a).distance(of(b)),
        };
        let top_acc = apart(|it| it.acc) + wobble;
        let speed = apart(|it| it.vel) + top_acc * left + reaches[0] * spins[0];
        let of_arms = swerve(0, reaches[0]) + swerve(1, reaches[1]);
        let along = reading.normal().dot(acc) - wobble - of_arms;
        let least_acc = match *self {
            Self::Flat { .. } => {
                along - spins[1] * (top_acc * left + 2.0 * speed) - swerve(1, speed * left)
            }
            Self::Along { .. } | Self::Round { side: 0.0.., .. } => along,
            Self::Turn { length, .. } => length * (a.spin_acc - b.spin_acc),
            Self::Round { .. } | Self::Tackle { .. } => {
                // From inside a circle, the bound on its bend holds for half of the way to its centre.
                let (speed, near) = (speed + reaches[1] * spins[1], 0.5 * self.radius(reading));
                let bent = time_to_close(room, rate, -top_acc - of_arms - speed * speed / near);
                return bent.min(near / speed).max(room / speed).min(left);
            }
        };
        time_to_close(room, rate, least_acc).min(left)
    }
}
