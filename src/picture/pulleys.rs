//! The way of a rope round its pulleys. The sizes named here are in points.
//!
//! A pulley has no size in the physics. It is drawn as a block that hangs from its point, inside the
//! rope's bend, so that a rope which turns a right angle lies just where it really is.

use std::f64::consts::{SQRT_2, TAU};

use glam::DVec2;

use super::palette::mix;
use super::{Canvas, Palette, Shape};

const RADIUS: f64 = 11.0;
/// The same as a share of the shortest length between two pulleys, if that is less.
const WIDEST: f64 = 0.2;
const RIM_WIDTH: f64 = 2.5;
const STRAP_WIDTH: f64 = 3.0;
const HUB_RADIUS: f64 = 2.75;
/// Radians of a wheel for each straight piece of the rope on it.
const WRAP_STEP: f64 = 0.2;

/// A pulley, or with no radius an end of the rope.
#[derive(Clone, Copy)]
pub struct Wheel {
    hook: DVec2,
    hub: DVec2,
    /// Negative if the rope turns right on it.
    radius: f64,
}

impl Wheel {
    /// One for each end, and between them one for each pulley.
    pub fn all_along([first, last]: [DVec2; 2], over: &[DVec2], point: f64) -> Vec<Self> {
        let route: Vec<_> = [first].into_iter().chain(over.iter().copied()).chain([last]).collect();
        let gaps = over.windows(2).map(|pair| WIDEST * pair[0].distance(pair[1]));
        let radius = gaps.fold(RADIUS * point, f64::min);
        let pulleys = route.windows(3).map(|it| {
            let [back, on] = [it[0], it[2]].map(|far| (far - it[1]).normalize_or_zero());
            let side = on.perp_dot(back).signum();
            let inward = (back + on).normalize_or(on.perp() * side);
            Self { hook: it[1], hub: it[1] + inward * (SQRT_2 * radius), radius: radius * side }
        });
        let end = |at| Self { hook: at, hub: at, radius: 0.0 };
        [end(first)].into_iter().chain(pulleys).chain([end(last)]).collect()
    }

    /// Where a tight rope leaves it, and where that meets the `next`.
    pub fn span_to(self, next: Self) -> [DVec2; 2] {
        let way = next.hub - self.hub;
        let sine =
            ((self.radius - next.radius) / way.length().max(f64::MIN_POSITIVE)).clamp(-1.0, 1.0);
        let heading = DVec2::from_angle(sine.asin()).rotate(way.normalize_or(DVec2::X));
        [self, next].map(|wheel| wheel.hub - heading.perp() * wheel.radius)
    }

    /// The points of the rope between two places on its rim.
    pub fn wrap(self, from: DVec2, to: DVec2) -> impl Iterator<Item = DVec2> {
        let (arm, side) = (from - self.hub, self.radius.signum());
        let turn = (arm.perp_dot(to - self.hub) * side).atan2(arm.dot(to - self.hub));
        // A rope that is all but straight only seems to go the whole way round.
        let turn = if turn < -TAU / 4.0 { turn + TAU } else { turn };
        (1..=(turn / WRAP_STEP) as u32).map(move |step| {
            self.hub + DVec2::from_angle(f64::from(step) * WRAP_STEP * side).rotate(arm)
        })
    }

    pub fn draw(self, palette: &Palette, point: f64, canvas: &mut impl Canvas) {
        let (radius, face) = (self.radius.abs(), mix(palette.background, palette.muted, 0.3));
        canvas.shape(Shape::disc(self.hub, radius, palette.muted));
        canvas.shape(Shape::disc(self.hub, (radius - RIM_WIDTH * point).max(0.0), face));
    }

    /// What holds it, which is in front of the rope.
    pub fn draw_strap(self, palette: &Palette, point: f64, canvas: &mut impl Canvas) {
        canvas.shape(Shape::stroke(self.hook, self.hub, STRAP_WIDTH * point, palette.line));
        for at in [self.hook, self.hub] {
            canvas.shape(Shape::disc(at, HUB_RADIUS * point, palette.line));
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use crate::picture::Region;
    use crate::picture::canvas::Sketch;

    #[test]
    fn the_ropes_of_atwoods_machine_hang_straight_down_from_its_wheels() {
        let scene = r#"(balls: [(name: "a", pos: (3, 1)), (name: "b", pos: (5, 1))],
            links: [Rope(a: Ball("a"), b: Ball("b"), over: [(3, 4), (5, 4)])])"#;
        let sketch = Sketch::of(scene, Region::around(dvec2(4.0, 2.0), 5.0));
        let (rope, radius) = (&sketch.paths[0].0, super::RADIUS * 0.01);
        assert!(rope[1].abs_diff_eq(dvec2(3.0, 4.0 - radius), 1e-9), "{rope:?}");
        assert!(rope[rope.len() - 2].abs_diff_eq(dvec2(5.0, 4.0 - radius), 1e-9));
        let length: f64 = rope.windows(2).map(|it| it[0].distance(it[1])).sum();
        assert!((length - (8.0 - (4.0 - std::f64::consts::PI) * radius)).abs() < 1e-3);
    }
}
