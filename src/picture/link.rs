//! Rods, ropes, springs and hinges, each drawn as what it is. The sizes named here are in points.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::pulleys::Wheel;
use super::{Canvas, Palette, Picture, Shape, Sheet};
use crate::model::length_over;
use crate::world::{BallId, LineId, LinkKind, World};

const ROD_WIDTH: f64 = 2.5;
const ROPE_WIDTH: f64 = 2.0;
const WIRE_WIDTH: f64 = 1.5;
const ANCHOR_RADIUS: f64 = 5.0;
const ANCHOR_HOLE_RADIUS: f64 = 2.0;
/// Where a link ends on a body.
const KNOT_RADIUS: f64 = 3.25;
/// The rings of the pin between two things that move, from the outside in.
const PIN_RADII: [f64; 2] = [4.0, 2.5];
/// The dark edge that sets a fixed hinge off from its body.
const HINGE_EDGE: f64 = 1.0;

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
/// The same between things that are not balls.
const BARE_COIL: f64 = 0.06;
const FEWEST_BENDS: f64 = 6.0;
const MOST_BENDS: f64 = 40.0;
/// The share of a spring that is straight wire, at each end.
const SPRING_LEAD: f64 = 0.08;

#[derive(Clone, Debug, PartialEq)]
pub struct LinkFigure {
    /// Among the scene's links.
    pub place: usize,
    pub kind: LinkKind,
    pub ends: [DVec2; 2],
    /// The ball at each end and its radius.
    pub balls: [Option<(BallId, f64)>; 2],
    /// The first line of the body at each end. An end with neither is anchored.
    pub bodies: [Option<LineId>; 2],
    /// Its pulleys.
    pub over: Vec<DVec2>,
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
            place: link.place,
            kind: link.kind,
            ends: [link.a.into(), link.b.into()],
            balls: link.balls.map(|ball| ball.and_then(|id| Some((id, *radii.get(&id)?)))),
            bodies: link.bodies,
            over: link.over.to_vec(),
            length: link.length,
        });
        figures.collect()
    }

    /// Whether the two show one link, at different times.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        (self.place, self.balls, self.bodies) == (other.place, other.balls, other.bodies)
    }

    /// `gravity` is the way that a slack rope hangs.
    pub(super) fn draw(
        &self,
        gravity: DVec2,
        palette: &Palette,
        point: f64,
        canvas: &mut impl Canvas,
    ) {
        let (width, color) = match self.kind {
            LinkKind::Hinge => return,
            LinkKind::Rope => (ROPE_WIDTH * point, palette.rope),
            LinkKind::Spring => (WIRE_WIDTH * point, palette.line),
            LinkKind::Rod => (ROD_WIDTH * point, palette.muted),
        };
        match self.kind {
            _ if !self.over.is_empty() => {
                let wheels = Wheel::all_along(self.ends, &self.over, point);
                let pulleys = &wheels[1..wheels.len() - 1];
                pulleys.iter().for_each(|it| it.draw(palette, point, canvas));
                canvas.path(&self.rope_round(&wheels, gravity), width, color);
                pulleys.iter().for_each(|it| it.draw_strap(palette, point, canvas));
            }
            LinkKind::Rope => canvas.path(&hanging(self.ends, self.length, gravity), width, color),
            LinkKind::Spring => canvas.path(&self.coils(), width, color),
            _ => canvas.path(&self.ends, width, color),
        }
        for end in [0, 1] {
            match (self.balls[end], self.bodies[end]) {
                (None, None) => draw_anchor(self.ends[end], palette, point, canvas),
                (None, _) => canvas.shape(Shape::disc(self.ends[end], KNOT_RADIUS * point, color)),
                _ => {}
            }
        }
    }

    /// Each span has its share of any slack.
    fn rope_round(&self, wheels: &[Wheel], gravity: DVec2) -> Vec<DVec2> {
        let slackness = self.length / length_over(self.ends, &self.over).max(f64::MIN_POSITIVE);
        let mut path: Vec<DVec2> = Vec::new();
        for pair in wheels.windows(2) {
            let span @ [from, to] = pair[0].span_to(pair[1]);
            if let Some(&arrival) = path.last() {
                path.extend(pair[0].wrap(arrival, from));
            }
            path.extend(hanging(span, from.distance(to) * slackness, gravity));
        }
        path
    }

    /// A zigzag from rim to rim. It keeps its number of bends, so they spread as it stretches.
    fn coils(&self) -> Vec<DVec2> {
        let [from, to] = self.ends;
        let along = (to - from).normalize_or(DVec2::X);
        let radii = self.balls.map(|ball| ball.map_or(0.0, |(_, radius)| radius));
        let rims = [from + along * radii[0], to - along * radii[1]];
        let [first, last] = [SPRING_LEAD, 1.0 - SPRING_LEAD].map(|t| rims[0].lerp(rims[1], t));

        let smallest = self.balls.iter().flatten().map(|ball| ball.1).reduce(f64::min);
        let reach = match smallest {
            Some(radius) => (COIL_REACH * radius).min(WIDEST_COIL * self.length.max(radius)),
            None if self.length > 0.0 => BARE_COIL * self.length,
            None => BARE_COIL * from.distance(to),
        };
        let bare = self.length - radii[0] - radii[1];
        let bends = (bare / reach * 1.5).round().clamp(FEWEST_BENDS, MOST_BENDS);
        let zigzag = (0..bends as u32).map(|bend| {
            let side = if bend % 2 == 0 { reach } else { -reach };
            first.lerp(last, (f64::from(bend) + 0.5) / bends) + along.perp() * side
        });
        [from, first].into_iter().chain(zigzag).chain([last, to]).collect()
    }
}

/// A parabola of this `length` between two ends.
fn hanging(ends @ [from, to]: [DVec2; 2], length: f64, gravity: DVec2) -> Vec<DVec2> {
    if from.distance(to) >= length * (1.0 - TAUT) {
        return ends.to_vec();
    }
    let down = gravity.normalize_or((from - to).perp().normalize_or(DVec2::NEG_Y));
    let curve = |sag: f64| {
        let shares = (0..=ROPE_PIECES).map(|index| f64::from(index) / f64::from(ROPE_PIECES));
        shares.map(move |t| from.lerp(to, t) + down * (4.0 * sag * t * (1.0 - t)))
    };
    let (mut least, mut most) = (0.0_f64, length);
    for _ in 0..SAG_HALVINGS {
        let sag = least.midpoint(most);
        let drawn: f64 = curve(sag).zip(curve(sag).skip(1)).map(|(a, b)| a.distance(b)).sum();
        *(if drawn < length { &mut least } else { &mut most }) = sag;
    }
    curve(least).collect()
}

/// A ring stands for a point that is fixed to the world.
fn draw_anchor(at: DVec2, palette: &Palette, point: f64, canvas: &mut impl Canvas) {
    canvas.shape(Shape::disc(at, ANCHOR_RADIUS * point, palette.line));
    canvas.shape(Shape::disc(at, ANCHOR_HOLE_RADIUS * point, palette.background));
}

impl Picture {
    /// The hinges, which are in front of the bodies and balls that they hold.
    pub(super) fn draw_pins(&self, sheet: Sheet, canvas: &mut impl Canvas) {
        let (palette, point) = (sheet.look.palette, sheet.point);
        for at in self.bodies.iter().filter_map(|body| body.hinge()) {
            canvas.shape(Shape::disc(at, (ANCHOR_RADIUS + HINGE_EDGE) * point, palette.background));
            draw_anchor(at, palette, point, canvas);
        }
        for link in self.links.iter().filter(|link| link.kind == LinkKind::Hinge) {
            for (radius, color) in PIN_RADII.into_iter().zip([palette.background, palette.line]) {
                canvas.shape(Shape::disc(link.ends[0], radius * point, color));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::picture::Region;
    use crate::picture::canvas::Sketch;

    #[test]
    fn a_spring_on_a_body_has_coils_of_its_own_size_and_a_hinge_is_a_pin() {
        let scene = r#"(lines: [(name: "a", from: (0, 0), to: (1, 0), mass: 1),
                (name: "b", from: (0, 0), to: (0, 1), mass: 1)],
            links: [Spring(a: On("a", (1, 0)), b: Point(3, 0)), Hinge(a: "a", b: "b", at: (0, 0))])"#;
        let sketch = Sketch::of(scene, Region::around(DVec2::ZERO, 5.0));
        let [_, _, (coils, _)] = &sketch.paths[..] else { panic!("a hinge has no path") };
        let widest = coils.iter().map(|at| at.y.abs()).fold(0.0, f64::max);
        assert!((widest - 2.0 * BARE_COIL).abs() < 1e-9);
        assert!(sketch.shapes.last().unwrap().center.length() < 1e-9);
    }

    #[test]
    fn a_slack_rope_hangs_down_and_keeps_its_length() {
        for end in [dvec2(2.0, 0.0), dvec2(0.0, -1.0), DVec2::ZERO, dvec2(-2.0, 2.0)] {
            let ends = [DVec2::ZERO, end];
            let path = hanging(ends, 3.0, dvec2(0.0, -9.81));
            let length: f64 = path.windows(2).map(|piece| piece[0].distance(piece[1])).sum();
            assert!((length - 3.0).abs() < 1e-4, "{length} to {end}");
            assert!(path[path.len() / 2].y < end.y / 2.0);
        }
    }
}
