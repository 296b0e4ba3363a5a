//! The places at which two hulls touch, if either is an arc.

use super::{Finder, NEAR_END, Sides, TIE};
use crate::engine::objects::hull::{Bow, Face, Hull};
use crate::engine::tolerance::{JOINT_STEP, OVERHANG};
use crate::math::Vec2;

/// What crosses an arc nearer than so many sizes to its end may only lie on that end.
const WELL_WITHIN: f64 = 0.1;

impl Finder<'_> {
    pub(super) fn look_at_arcs(&mut self, sides @ Sides(first, second, _): Sides) {
        for (number, sides @ Sides(ours, theirs, _)) in
            [(1 << 16, sides), (2 << 16, sides.swapped())]
        {
            let Some(bow) = &theirs.bow else { continue };
            (number..)
                .zip(&ours.corners)
                .for_each(|(number, &at)| self.corner_on_bow(sides, at, bow, number));
            for (number, face) in (number + (1 << 8)..).zip(&ours.faces) {
                self.bow_on_face(sides.swapped(), bow, face, number);
            }
            for (end, &at) in (1..).zip(&theirs.corners) {
                let (tip, number) = (theirs.corner(at), number + (end << 20));
                match ours.bow {
                    None => {
                        let side = self.side_of_poke(ours, bow, at).map(|it| sides.oriented(-it));
                        self.convex(Sides(ours, &tip, sides.2), number, side);
                    }
                    Some(_) if sides.2 => {}
                    Some(_) => (0..).zip(&ours.corners).for_each(|(other, &at)| {
                        self.convex(
                            Sides(&ours.corner(at), &tip, false),
                            number + (other << 24),
                            None,
                        );
                    }),
                }
            }
        }
        if let Some(bows) = first.bow.as_ref().zip(second.bow.as_ref()) {
            self.bow_on_bow(sides, bows.into());
        }
    }

    /// The normal of the side of a straight `line` that most of an arc is on, if its `tip` pokes a
    /// little through. By itself, the tip would seem to belong on the other.
    fn side_of_poke(&self, line: &Hull, bow: &Bow, tip: Vec2) -> Option<Vec2> {
        let size = self.leaning.size;
        let face = line.faces.iter().take(2).find(|face| face.height_of(tip) < 0.0)?;
        let (depth, other) = (-face.height_of(tip), bow.tips[usize::from(bow.tips[0].pos == tip)]);
        // Nearer to an end than that, the arc more likely leans on the end.
        let within = depth.min(WELL_WITHIN * size);
        let is_on_both = |at: Vec2| bow.lead_of(at) < 0.0 && face.lead_of(at) < -within;
        let pokes = line.corners.len() == 2
            && depth < NEAR_END * size
            && face.height_of(other.pos) > if other.is_smooth { 0.0 } else { depth }
            && bow.crossings(face)?.into_iter().any(is_on_both);
        pokes.then_some(face.normal)
    }

    fn corner_on_bow(&mut self, sides: Sides, at: Vec2, bow: &Bow, number: u32) {
        let (size, (outward, distance)) =
            (self.leaning.size, (at - bow.centre).normalize_and_length());
        let height = sides.earlier(at, self.leaning.rewind).distance(bow.centre) - bow.radius;
        let side = match self.leaning.normal_of(|it| it == number) {
            _ if (distance - bow.radius).abs() > NEAR_END * size => height,
            Some(normal) => sides.oriented(normal).dot(outward),
            None if !self.leaning.may_poke && height.abs() > JOINT_STEP * size => height,
            // What pokes through by a little has come from the side that the rest of it is on.
            None => {
                let (behind, length) = sides.0.behind(at).normalize_and_length();
                let (slope, way) =
                    (behind.dot(outward), length.min(bow.radius * behind.dot(outward).abs()));
                let own_bend =
                    sides.0.bow.map_or(0.0, |it| (it.centre - at).dot(outward) / it.radius.powi(2));
                let rest = height + way * slope + 0.5 * way * way * (bow.radius.recip() + own_bend);
                let crossing = at - behind * (height / slope);
                let has_crossed = bow
                    .tips
                    .iter()
                    .all(|it| it.is_smooth || it.lead_of(crossing) < -WELL_WITHIN * size);
                height
                    + if has_crossed || height.abs() < TIE * size { rest } else { 0.0 }
                    + TIE * size * sides.oriented(self.leaning.guess).dot(outward)
            }
        }
        .signum();
        let lead = bow.lead_of(at);
        if lead < NEAR_END * size {
            self.disc_on_circle(
                sides,
                [(at, 0.0), (bow.centre, bow.radius)],
                side,
                Some(bow),
                number,
                lead <= OVERHANG * size,
            );
        }
    }

    /// Whether two things that overlap by so much have touched there, and do not just lie inside
    /// each other.
    fn has_sunk(&self, sides: Sides, gap: f64, number: u32) -> bool {
        let is_known = self.leaning.normal_of(|it| it == number).or(self.leaning.beside).is_some();
        let most = if is_known { NEAR_END } else { JOINT_STEP };
        gap > -most * self.leaning.size - sides.rounding()
    }

    fn bow_on_face(&mut self, sides: Sides, bow: &Bow, face: &Face, number: u32) {
        let (size, lowest) = (self.leaning.size, bow.centre - face.normal * bow.radius);
        let (lead, gap) = (bow.lead_of(lowest), face.height_of(lowest) - sides.rounding());
        // A side that goes on well beyond the arc both ways cannot lie inside it.
        let dips_in = || {
            let room =
                |[a, b]: [Vec2; 2]| -face.lead_of(a).max(face.lead_of(b)) - 0.5 * a.distance(b);
            gap > -NEAR_END * size && bow.crossings(face).is_some_and(|it| room(it) > 0.0)
        };
        let is_in_front = sides.1.corners.is_empty()
            || (self.leaning.beside.map_or_else(
                || bow.tips.iter().any(|tip| face.height_of(tip.pos) > 0.0),
                |normal| sides.oriented(normal).dot(face.normal) > 0.0,
            ) && (self.has_sunk(sides, gap, number) || dips_in()));
        if face.has_length() && is_in_front && lead.max(face.lead_of(lowest)) < NEAR_END * size {
            let before = self.found.len();
            self.disc_on_face(sides, (bow.centre, bow.radius), face, number);
            if lead > OVERHANG * size {
                self.found[before..].iter_mut().for_each(|it| it.is_real = false);
                self.found.truncate(if self.with_guards { usize::MAX } else { before });
            }
        }
    }

    fn bow_on_bow(&mut self, sides: Sides, [first, second]: [&Bow; 2]) {
        let (sides, small, large) = if first.radius <= second.radius {
            (sides, first, second)
        } else {
            (sides.swapped(), second, first)
        };
        let (outward, distance) = (small.centre - large.centre).normalize_and_length();
        for (number, side) in [(3 << 16, 1.0), (4 << 16, -1.0)] {
            let lead = small
                .lead_of(small.centre - outward * (side * small.radius))
                .max(large.lead_of(large.centre + outward * large.radius));
            let gap = side * (distance - large.radius) - small.radius - sides.rounding();
            if lead < NEAR_END * self.leaning.size && self.has_sunk(sides, gap, number) {
                let circles = [small, large].map(|it| (it.centre, it.radius));
                self.disc_on_circle(
                    sides,
                    circles,
                    side,
                    Some(large),
                    number,
                    lead <= OVERHANG * self.leaning.size,
                );
            }
        }
    }
}
