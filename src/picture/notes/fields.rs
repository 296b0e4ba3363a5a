//! The signs of charges, and faint marks of uniform electric and magnetic fields. Sizes are in
//! points.

use glam::{DVec2, dvec2};

use super::Notepad;
use super::arrows::field_colors;
use crate::picture::palette::{BLACK, WHITE, mix};
use crate::picture::{Finish, Shape};
use crate::rounding::round_step;

/// The least distance between two marks of a field.
const SPACING: f64 = 70.0;
/// More than any sheet has room for. Far from the origin rounding could ask for any number.
const MOST_IN_A_ROW: f64 = 100.0;
/// How much of its colour a mark has.
const STRENGTH: f64 = 0.35;
const MARK_WIDTH: f64 = 1.25;
const ARROW_REACH: f64 = 15.0;
const BARB: DVec2 = dvec2(-6.0, 3.0);
const RING_RADIUS: f64 = 6.5;
/// The radius of the smallest ball on which a sign can be read.
const SMALLEST_SIGNED: f64 = 3.0;
/// Half of a sign's stroke and its width, in the radius of its ball; and the largest such radius.
const SIGN: DVec2 = dvec2(0.42, 0.2);
const LARGEST_SIGNED: f64 = 22.0;

impl Notepad<'_> {
    /// An arrow for the electric field. For the magnetic one, the tip of an arrow that comes out of
    /// the sheet, or the tail of one that goes in.
    pub(super) fn fields(&mut self) {
        let (electrics, palette, point) =
            (&self.picture.traces.electrics, self.sheet.look.palette, self.sheet.point);
        let colors =
            field_colors(palette).map(|it| mix(self.picture.ground(palette), it, STRENGTH));
        let stroke = |from, to, color| Shape::stroke(from, to, MARK_WIDTH * point, color);
        if let Some(along) = electrics.electric.try_normalize() {
            let color = colors[0];
            for at in self.lattice(0.5) {
                let [tail, tip] = [-1.0, 1.0].map(|end| at + along * end * ARROW_REACH * point);
                let barbs =
                    [BARB, BARB * dvec2(1.0, -1.0)].map(|it| tip + along.rotate(it) * point);
                self.notes
                    .under
                    .extend([tail, barbs[0], barbs[1]].map(|it| stroke(it, tip, color)));
            }
        }
        if electrics.magnetic != 0.0 {
            let color = colors[1];
            for at in self.lattice(0.0) {
                let ring = Shape::disc(at, RING_RADIUS * point, color);
                self.notes.under.push(Shape { finish: Finish::Hollow, ..ring });
                if electrics.magnetic > 0.0 {
                    self.notes.under.push(Shape::disc(at, 1.5 * MARK_WIDTH * point, color));
                } else {
                    let arms = [1.0, -1.0].map(|y| dvec2(1.0, y) * (0.45 * RING_RADIUS * point));
                    self.notes.under.extend(arms.map(|arm| stroke(at - arm, at + arm, color)));
                }
            }
        }
    }

    /// Evenly spaced places that keep still in the world, a `share` of a step off the round ones.
    fn lattice(&self, share: f64) -> Vec<DVec2> {
        let (area, step) = (self.sheet.area, round_step(SPACING * self.sheet.point));
        let first = (area.min / step).floor() + share;
        let counts = (area.size() / step + 1.0).min(DVec2::splat(MOST_IN_A_ROW)).as_uvec2();
        let cells =
            (0..=counts.x).flat_map(|x| (0..=counts.y).map(move |y| dvec2(x.into(), y.into())));
        let room = self.picture.walls.map(|it| it.grown(-ARROW_REACH * self.sheet.point));
        cells
            .map(|it| (first + it) * step)
            .filter(|&at| room.is_none_or(|it| it.contains(at)))
            .collect()
    }

    /// Dark on a light rim, which can be read on a ball of any colour.
    pub(super) fn charges(&mut self) {
        let (picture, point) = (self.picture, self.sheet.point);
        for &(ball, is_positive) in &picture.traces.electrics.signs {
            let Some(ball) = picture.ball(ball) else { continue };
            let radius = (ball.radius / point).min(LARGEST_SIGNED);
            if radius < SMALLEST_SIGNED || !self.sheet.area.grown(ball.radius).contains(ball.center)
            {
                continue;
            }
            let (reach, width) = (SIGN * radius).into();
            for (width, color) in [(1.8 * width, WHITE), (width, BLACK)] {
                for axis in DVec2::AXES.into_iter().take(1 + usize::from(is_positive)) {
                    let arm = axis * reach * point;
                    self.line(ball.center - arm, ball.center + arm, width, color);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::{Look, Notes, Picture, Region, Sheet};
    use crate::scene::Scene;
    use crate::world::World;

    fn notes(scene: &str) -> Notes {
        let world = World::new(&Scene::parse(scene).unwrap());
        let (mut picture, look) = (Picture::of(&world), Look::plain(&world));
        picture.traces = picture.traces.for_picture(&world, None);
        Notes::of(
            &picture,
            Sheet { look: &look, area: Region::around(DVec2::ZERO, 4.0), point: 0.01 },
        )
    }

    #[test]
    fn a_charge_has_its_sign() {
        let strokes = |charge: f64| {
            let all = notes(&format!("(balls: [(pos: (0, 0), charge: {charge:e})])")).over;
            all.iter().filter(|it| it.color == BLACK).map(|it| it.axis).collect::<Vec<_>>()
        };
        assert_eq!([1e-6, -1e-6, 0.0].map(strokes), [&DVec2::AXES[..], &[DVec2::X], &[]]);
    }

    #[test]
    fn a_field_s_marks_show_its_direction() {
        assert_eq!(notes("(world: (electric: (0, -5)))").under[0].axis, DVec2::NEG_Y);
        let has_crosses = |field: f64| {
            let marks = notes(&format!("(world: (magnetic: {field}))")).under;
            marks.iter().any(|it| it.half_size.x > 0.0)
        };
        assert_eq!([2.0, -2.0].map(has_crosses), [false, true]);
    }
}
