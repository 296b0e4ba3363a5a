//! The centre line of a line: straight, or an arc of a circle.

use crate::math::{Frame, Rect, Vec2, direction};

/// An arc that bulges less is straight. Its centre would be too far off to reckon from.
const LEAST_BULGE: f64 = 1e-9;
/// Where Gauss's rule of three points looks, and the weight of each.
const GAUSS: [(f64, f64); 3] = [
    (0.112_701_665_379_258_3, 5.0 / 18.0),
    (0.5, 8.0 / 18.0),
    (0.887_298_334_620_741_7, 5.0 / 18.0),
];
/// Radians of an arc in one use of that rule. Moments then come out to 1e-13.
const GAUSS_TURN: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    pub ends: [Vec2; 2],
    /// How far its middle is to the right of its chord, in half chords. That is the tangent of a
    /// quarter of its turn to the left.
    pub bulge: f64,
}

impl Course {
    pub fn straight(ends: [Vec2; 2]) -> Self {
        Self { ends, bulge: 0.0 }
    }

    pub fn turning(ends: [Vec2; 2], radians: f64) -> Self {
        Self::bulging(ends, libm::tan(0.25 * radians))
    }

    fn bulging(ends: [Vec2; 2], bulge: f64) -> Self {
        Self { ends, bulge: if bulge.abs() < LEAST_BULGE { 0.0 } else { bulge } }
    }

    /// The one that leaves its first end along `heading`.
    fn leaving(ends: [Vec2; 2], heading: Vec2) -> Self {
        let half_turn = Frame { x_axis: heading }.turn_in(ends[1] - ends[0]);
        Self::turning(ends, 2.0 * libm::atan2(half_turn.y, half_turn.x))
    }

    /// Two arcs that join smoothly, and have these `headings` at these `ends`: a *biarc*.
    pub fn pair_between(ends @ [from, to]: [Vec2; 2], headings: [Vec2; 2]) -> [Self; 2] {
        // Tangents of one length from the two ends have to leave twice that length between them.
        let (chord, slack) = (to - from, 2.0 * (1.0 - headings[0].dot(headings[1])));
        let along = chord.dot(headings[0] + headings[1]);
        let reach = chord.length_squared()
            / (along + (along * along + slack * chord.length_squared()).max(0.0).sqrt());
        if !(0.0..=2.0 * chord.length()).contains(&reach) {
            return Self::straight(ends).halves();
        }
        let joint = (from + headings[0] * reach).midpoint(to - headings[1] * reach);
        [
            Self::leaving([from, joint], headings[0]),
            Self::leaving([to, joint], -headings[1]).reversed(),
        ]
    }

    pub fn reversed(self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], bulge: 0.0 - self.bulge }
    }

    /// Radians to the left.
    pub fn turn(self) -> f64 {
        4.0 * libm::atan(self.bulge)
    }

    pub fn middle(self) -> Vec2 {
        let [from, to] = self.ends;
        from.midpoint(to) - (to - from).perp() * (0.5 * self.bulge)
    }

    pub fn halves(self) -> [Self; 2] {
        let bulge = self.bulge / (1.0 + (1.0 + self.bulge * self.bulge).sqrt());
        [[self.ends[0], self.middle()], [self.middle(), self.ends[1]]]
            .map(|it| Self::bulging(it, bulge))
    }

    /// A ball can lie in an arc by its two ends, but has one contact with a piece. So an arc is two.
    pub fn pieces(self) -> Vec<Self> {
        if self.bulge == 0.0 { vec![self] } else { self.halves().to_vec() }
    }

    /// The place at a `share` of its length, and the way that it would go from there in all of its
    /// length.
    pub fn at(self, share: f64) -> (Vec2, Vec2) {
        let [from, to] = self.ends;
        if self.bulge == 0.0 {
            return (from.lerp(to, share), to - from);
        }
        let (half, chord) = (0.5 * self.turn(), to - from);
        let (whole, part) = (libm::sin(half), libm::sin(half * share));
        let pos = from + direction(half * (share - 1.0)).rotate(chord) * (part / whole);
        (pos, direction(half * (2.0 * share - 1.0)).rotate(chord) * (half / whole))
    }

    pub fn length(self) -> f64 {
        self.at(0.0).1.length()
    }

    /// Points from end to end, whose chords stray from it by no more than `tolerance`.
    pub fn points(self, tolerance: f64, most: usize) -> impl Iterator<Item = Vec2> + Clone {
        let count = (self.length() * self.turn().abs() / (8.0 * tolerance)).sqrt().ceil();
        let count = (count as usize).clamp(1, most);
        let inner = (1..count).map(move |it| self.at(it as f64 / count as f64).0);
        [self.ends[0]].into_iter().chain(inner).chain([self.ends[1]])
    }

    /// Places along it, each with the short way that it stands for, to integrate with.
    pub fn samples(self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
        let count = (self.turn().abs() / GAUSS_TURN).ceil().max(1.0);
        (0..count as u32).flat_map(move |part| {
            GAUSS.map(|(share, weight)| {
                let (pos, way) = self.at((f64::from(part) + share) / count);
                (pos, way * (weight / count))
            })
        })
    }

    /// Its farthest point along a unit vector.
    pub fn extreme(self, way: Vec2) -> Vec2 {
        let [from, to] = self.ends;
        let (half, squared) = (0.5 * (to - from), self.bulge * self.bulge);
        let outward = -half.perp().normalize_or_zero() * self.bulge.signum();
        if self.bulge != 0.0 && way.dot(outward) > (1.0 - squared) / (1.0 + squared) {
            let radius = half.length() * (1.0 + squared) / (2.0 * self.bulge.abs());
            return self.middle() + (way - outward) * radius;
        }
        if way.dot(half) > 0.0 { to } else { from }
    }

    pub fn bounds(self) -> Rect {
        let chord = Rect::spanning(self.ends[0], self.ends[1]);
        if self.bulge == 0.0 {
            return chord;
        }
        [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
            .into_iter()
            .fold(chord, |all, it| all.including(self.extreme(it)))
    }

    pub fn nearest(self, point: Vec2) -> Vec2 {
        let [from, to] = self.ends;
        let chord = to - from;
        if self.bulge == 0.0 {
            let share = (point - from).dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
            return from.lerp(to, share.clamp(0.0, 1.0));
        }
        let centre = self.middle() + chord.perp() * (0.25 * (self.bulge + self.bulge.recip()));
        self.extreme((point - centre).normalize_or(Vec2::NEG_Y))
    }

    /// Radians that it covers as seen from `point`, counter-clockwise. Round a closed shape they
    /// add up to a whole turn from inside, and to nothing from outside.
    pub fn angle_from(self, point: Vec2) -> f64 {
        let [from, to] = self.ends.map(|end| end - point);
        let of_chord = libm::atan2(from.perp_dot(to), from.dot(to));
        // Between an arc and its chord, the chord looks wider than it does from the arc.
        let is_between = of_chord * self.bulge < 0.0
            && of_chord.abs() > std::f64::consts::PI - 0.5 * self.turn().abs();
        of_chord + if is_between { std::f64::consts::TAU.copysign(self.bulge) } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    #[test]
    fn half_a_turn_to_the_left_is_a_bowl() {
        let bowl = Course::turning([-Vec2::X, Vec2::X], PI);
        assert!(bowl.middle().distance(-Vec2::Y) < 1e-15 && (bowl.length() - PI).abs() < 1e-15);
        assert!(bowl.at(0.25).0.distance(direction(-0.75 * PI)) < 1e-15);
        assert!(bowl.nearest(Vec2::new(0.3, -0.4)).distance(Vec2::new(0.6, -0.8)) < 1e-15);
        assert_eq!(bowl.nearest(Vec2::new(0.3, 0.4)), Vec2::X);
        let lid = Course::straight([Vec2::X, -Vec2::X]);
        for (y, turns) in [(-0.5, 1.0), (0.5, 0.0), (-1.5, 0.0)] {
            let seen = bowl.angle_from(Vec2::Y * y) + lid.angle_from(Vec2::Y * y);
            assert!((seen - 2.0 * PI * turns).abs() < 1e-12);
        }
    }

    #[test]
    fn a_pair_of_arcs_has_no_kink() {
        for [first, last] in [[0.0, 0.0], [0.5, -0.5], [0.5, 0.5], [1.2, -0.1], [-2.0, 1.0]] {
            let headings = [direction(first), direction(last)];
            let [a, b] = Course::pair_between([Vec2::ZERO, Vec2::X], headings);
            let heading = |it: Course, share| it.at(share).1.normalize();
            assert!(heading(a, 0.0).distance(headings[0]) < 1e-12);
            assert!(heading(a, 1.0).distance(heading(b, 0.0)) < 1e-12);
            assert!(heading(b, 1.0).distance(headings[1]) < 1e-12);
        }
    }
}
