//! Rods, ropes and springs, each drawn as what it is. The sizes named here are in points.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::{Palette, Shape};
use crate::world::{BallId, LinkKind, World};

const ROD_WIDTH: f64 = 2.5;
const ROPE_WIDTH: f64 = 2.0;
const WIRE_WIDTH: f64 = 1.5;
const ANCHOR_RADIUS: f64 = 5.0;
const ANCHOR_HOLE_RADIUS: f64 = 2.0;

/// The straight pieces in a slack rope.
const ROPE_PIECES: u32 = 24;
/// Halving the guess this often finds a rope's sag to a millionth of its length.
const SAG_HALVINGS: u32 = 20;
/// A rope that is short of its length by less than this share is drawn straight, or it would
/// quiver.
const TAUT: f64 = 1e-4;

/// How far a coil stands out from the axis, as a share of the smallest ball on the spring.
const COIL_REACH: f64 = 0.6;
/// The same as a share of the spring's rest length, if that is less.
const WIDEST_COIL: f64 = 0.12;
const FEWEST_BENDS: f64 = 6.0;
const MOST_BENDS: f64 = 40.0;
/// The share of a spring that is straight wire, at each end.
const SPRING_LEAD: f64 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkFigure {
    pub kind: LinkKind,
    pub ends: [DVec2; 2],
    /// The ball at each end and its radius. An end without one is anchored.
    pub balls: [Option<(BallId, f64)>; 2],
    /// The rest length.
    pub length: f64,
}

impl LinkFigure {
    pub fn all_in(world: &World) -> Vec<Self> {
        let mut links = world.links().peekable();
        if links.peek().is_none() {
            return Vec::new();
        }
        let radii: FxHashMap<_, _> = world.balls().map(|ball| (ball.id, ball.radius)).collect();
        let figures = links.map(|link| Self {
            kind: link.kind,
            ends: [link.a.into(), link.b.into()],
            balls: link.balls.map(|ball| ball.and_then(|id| Some((id, *radii.get(&id)?)))),
            length: link.length,
        });
        figures.collect()
    }

    /// `gravity` is the way that a slack rope hangs.
    pub(super) fn draw(
        &self,
        gravity: DVec2,
        palette: &Palette,
        point: f64,
        paint: &mut impl FnMut(Shape),
    ) {
        let (path, width, color) = match self.kind {
            LinkKind::Rope => (self.rope(gravity), ROPE_WIDTH, palette.rope),
            LinkKind::Spring => (self.coils(), WIRE_WIDTH, palette.line),
            _ => (self.ends.to_vec(), ROD_WIDTH, palette.muted),
        };
        for piece in path.windows(2) {
            paint(Shape::stroke(piece[0], piece[1], width * point, color));
        }
        for (end, _) in self.ends.into_iter().zip(self.balls).filter(|(_, ball)| ball.is_none()) {
            paint(Shape::disc(end, ANCHOR_RADIUS * point, palette.line));
            paint(Shape::disc(end, ANCHOR_HOLE_RADIUS * point, palette.background));
        }
    }

    /// A parabola between the ends that is as long as the rope.
    fn rope(&self, gravity: DVec2) -> Vec<DVec2> {
        let [from, to] = self.ends;
        if from.distance(to) >= self.length * (1.0 - TAUT) {
            return self.ends.to_vec();
        }
        let down = gravity.normalize_or((from - to).perp().normalize_or(DVec2::NEG_Y));
        let curve = |sag: f64| {
            let shares = (0..=ROPE_PIECES).map(|index| f64::from(index) / f64::from(ROPE_PIECES));
            shares.map(move |t| from.lerp(to, t) + down * (4.0 * sag * t * (1.0 - t)))
        };
        let (mut least, mut most) = (0.0_f64, self.length);
        for _ in 0..SAG_HALVINGS {
            let sag = least.midpoint(most);
            let length: f64 = curve(sag).zip(curve(sag).skip(1)).map(|(a, b)| a.distance(b)).sum();
            *(if length < self.length { &mut least } else { &mut most }) = sag;
        }
        curve(least).collect()
    }

    /// A zigzag from rim to rim. It keeps its number of bends, so they spread as it stretches.
    fn coils(&self) -> Vec<DVec2> {
        let [from, to] = self.ends;
        let along = (to - from).normalize_or(DVec2::X);
        let radii = self.balls.map(|ball| ball.map_or(0.0, |(_, radius)| radius));
        let rims = [from + along * radii[0], to - along * radii[1]];
        let [first, last] = [SPRING_LEAD, 1.0 - SPRING_LEAD].map(|t| rims[0].lerp(rims[1], t));

        let smallest = self.balls.iter().flatten().map(|ball| ball.1).fold(f64::MAX, f64::min);
        let reach = (COIL_REACH * smallest).min(WIDEST_COIL * self.length.max(smallest));
        let bare = self.length - radii[0] - radii[1];
        let bends = (bare / reach * 1.5).round().clamp(FEWEST_BENDS, MOST_BENDS);
        let zigzag = (0..bends as u32).map(|bend| {
            let side = if bend % 2 == 0 { reach } else { -reach };
            first.lerp(last, (f64::from(bend) + 0.5) / bends) + along.perp() * side
        });
        [from, first].into_iter().chain(zigzag).chain([last, to]).collect()
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn a_slack_rope_hangs_down_and_keeps_its_length() {
        for end in [dvec2(2.0, 0.0), dvec2(0.0, -1.0), DVec2::ZERO, dvec2(-2.0, 2.0)] {
            let ends = [DVec2::ZERO, end];
            let rope = LinkFigure { kind: LinkKind::Rope, ends, balls: [None; 2], length: 3.0 };
            let path = rope.rope(dvec2(0.0, -9.81));
            let length: f64 = path.windows(2).map(|piece| piece[0].distance(piece[1])).sum();
            assert!((length - 3.0).abs() < 1e-4, "{length} to {end}");
            assert!(path[path.len() / 2].y < end.y / 2.0);
        }
    }
}
