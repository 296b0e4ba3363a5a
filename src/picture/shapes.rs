//! Breaks a picture down into the one shape that a renderer has to know.
//!
//! The sizes named here are in points, so they look the same at any zoom.

use glam::DVec2;

use super::{BallFigure, Color, LineFigure, Palette, Picture, Region, Sheet};

/// A line of no thickness still has to be seen.
const THINNEST_LINE: f64 = 2.5;
const WALL_WIDTH: f64 = 2.0;
/// The radius below which a ball would flicker between pixels.
const SMALLEST_BALL: f64 = 0.75;
/// The same where there are few balls, so that none is lost from sight in a wide view.
const SMALLEST_LONE_BALL: f64 = 2.5;
const FEW_BALLS: usize = 40;
/// The radius below which a spin mark is only noise.
const SMALLEST_MARKED_BALL: f64 = 3.5;
/// How far the ring around a pivot stands out from its line.
const PIVOT_RIM: f64 = 3.5;
const PIVOT_HOLE_RADIUS: f64 = 2.75;
const CHEVRON_SIZE: f64 = 4.0;
const CHEVRON_WIDTH: f64 = 1.25;
const CHEVRON_SPACING: f64 = 26.0;
/// Keeps the work for a one-way line bounded however far the view is zoomed in.
const MOST_CHEVRONS: f64 = 64.0;

/// A rectangle grown by a radius: a disc when the rectangle is a point, and a line with round
/// ends when it has no height. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub center: DVec2,
    /// The unit vector along the rectangle's length.
    pub axis: DVec2,
    /// Half the rectangle's length and half its height.
    pub half_size: DVec2,
    pub radius: f64,
    pub color: Color,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Plain,
    /// With a darker dot towards the rim along the axis, which shows a ball's spin.
    Marked,
    /// An outline around a see-through inside, for a ball that passes through things.
    Hollow,
    /// Only the ellipse that fits into the rectangle.
    Oval,
}

impl Shape {
    pub(super) fn disc(center: DVec2, radius: f64, color: Color) -> Self {
        Self {
            center,
            axis: DVec2::X,
            half_size: DVec2::ZERO,
            radius,
            color,
            finish: Finish::Plain,
        }
    }

    pub(super) fn stroke(from: DVec2, to: DVec2, width: f64, color: Color) -> Self {
        Self {
            axis: (to - from).normalize_or(DVec2::X),
            half_size: DVec2::new(from.distance(to) / 2.0, 0.0),
            ..Self::disc(from.midpoint(to), width / 2.0, color)
        }
    }

    pub(super) fn oval(center: DVec2, half_size: DVec2, color: Color) -> Self {
        Self { half_size, finish: Finish::Oval, ..Self::disc(center, 0.0, color) }
    }

    pub(super) fn rectangle(region: Region, color: Color) -> Self {
        Self { half_size: region.size() / 2.0, ..Self::disc(region.center(), 0.0, color) }
    }

    /// The same shape with the parts that are far outside `view` cut off; `None` if all are.
    ///
    /// This keeps the numbers small enough for a renderer's f32, however long a line is.
    #[inline(always)] // Balls are by far the most shapes.
    pub fn cropped_to(self, view: Region) -> Option<Self> {
        if self.half_size == DVec2::ZERO || self.finish == Finish::Oval {
            let reach = self.radius + self.half_size.max_element();
            return view.grown(reach).contains(self.center).then_some(self);
        }
        self.rectangle_cropped_to(view)
    }

    fn rectangle_cropped_to(self, view: Region) -> Option<Self> {
        let offset = view.center() - self.center;
        let local_center = DVec2::new(self.axis.dot(offset), self.axis.perp_dot(offset));
        let kept = Region::around(local_center, view.size().length() / 2.0 + self.radius);
        let core = Region { min: kept.min.max(-self.half_size), max: kept.max.min(self.half_size) };
        core.min.cmple(core.max).all().then(|| Self {
            center: self.center + self.axis.rotate(core.center()),
            half_size: core.size() / 2.0,
            ..self
        })
    }
}

impl Picture {
    /// Hands each shape to `paint`, from back to front. Those that go `under` it lie on its ground.
    pub(super) fn draw_over(&self, under: &[Shape], sheet: Sheet, mut paint: impl FnMut(Shape)) {
        let Sheet { look, point, .. } = sheet;
        if let Some(walls) = self.walls {
            draw_walls(walls, look.palette, point, &mut paint);
        }
        under.iter().copied().for_each(&mut paint);
        self.traces.draw(self, sheet, &mut paint);
        self.lines.iter().for_each(|line| line.draw(look.palette, point, &mut paint));
        self.lines
            .iter()
            .for_each(|line| line.draw_signs(self.time, look.palette, point, &mut paint));
        for link in &self.links {
            link.draw(self.gravity, look.palette, point, &mut paint);
        }
        let smallest =
            if self.balls.len() <= FEW_BALLS { SMALLEST_LONE_BALL } else { SMALLEST_BALL };
        let scale = look.scale().map(|scale| (scale, look.palette.shades()));
        for ball in &self.balls {
            let color = match &scale {
                Some((scale, shades)) if !ball.fixed => shades.at(scale.share_of(ball)),
                _ => look.color_of(ball),
            };
            paint(ball.shape(color, smallest, point));
        }
        if let Some(player) = &self.player {
            player.draw(self.time, look.palette, &mut paint);
        }
    }
}

fn draw_walls(walls: Region, palette: &Palette, point: f64, paint: &mut impl FnMut(Shape)) {
    paint(Shape::rectangle(walls, palette.inside_walls));
    // The outline lies outside the box, so that a ball at rest just touches it.
    let width = WALL_WIDTH * point;
    for [from, to] in walls.grown(width / 2.0).sides() {
        paint(Shape::stroke(from, to, width, palette.wall));
    }
}

impl BallFigure {
    #[inline(always)]
    fn shape(&self, color: Color, smallest: f64, point: f64) -> Shape {
        let disc = Shape::disc(self.center, self.radius.max(smallest * point), color);
        if !self.solid {
            Shape { finish: Finish::Hollow, ..disc }
        } else if self.fixed || self.radius < SMALLEST_MARKED_BALL * point {
            disc
        } else {
            let axis = DVec2::from_angle(self.angle.to_radians());
            Shape { axis, finish: Finish::Marked, ..disc }
        }
    }
}

impl LineFigure {
    fn color(&self, palette: &Palette) -> Color {
        match self.color {
            _ if self.stalled => palette.stalled_line,
            Some(own) => palette.legible(own),
            None if self.tilt_gain.is_some() => palette.tilting_line,
            None if self.conveyor != 0.0 => palette.belt,
            None => palette.line,
        }
    }

    fn width(&self, point: f64) -> f64 {
        self.thickness.max(THINNEST_LINE * point)
    }

    fn draw(&self, palette: &Palette, point: f64, paint: &mut impl FnMut(Shape)) {
        paint(Shape::stroke(self.ends[0], self.ends[1], self.width(point), self.color(palette)));
    }

    /// These come after all lines, so that the next piece of a shape does not cover them.
    fn draw_signs(&self, time: f64, palette: &Palette, point: f64, paint: &mut impl FnMut(Shape)) {
        let width = self.width(point);
        if self.one_way {
            self.draw_chevrons(width, self.color(palette), point, paint);
        }
        if self.conveyor != 0.0 {
            self.draw_belt(time, palette.stalled_line, point, paint);
        }
        if self.tilt_gain.is_some() {
            paint(Shape::disc(self.pivot, width / 2.0 + PIVOT_RIM * point, palette.tilting_line));
            paint(Shape::disc(self.pivot, PIVOT_HOLE_RADIUS * point, palette.background));
        }
    }

    /// Arrowheads that travel as a conveyor's upper side does.
    fn draw_belt(&self, time: f64, color: Color, point: f64, paint: &mut impl FnMut(Shape)) {
        let [from, to] =
            if self.ends[0].x <= self.ends[1].x { self.ends } else { [self.ends[1], self.ends[0]] };
        let (length, size) = (from.distance(to), (0.3 * self.thickness).max(CHEVRON_SIZE * point));
        let count =
            (length / (CHEVRON_SPACING * point).max(5.0 * size)).round().clamp(1.0, MOST_CHEVRONS);
        let ahead = (to - from) * (size * self.conveyor.signum() / length);
        for index in 0..count as usize {
            let middle = from
                .lerp(to, (index as f64 / count + self.conveyor * time / length).rem_euclid(1.0));
            for side in [ahead.perp(), -ahead.perp()] {
                paint(Shape::stroke(
                    middle + ahead / 2.0,
                    middle - ahead / 2.0 + side,
                    2.0 * point,
                    color,
                ));
            }
        }
    }

    /// A row of arrowheads on the open side, pointing the way that balls may pass.
    fn draw_chevrons(&self, width: f64, color: Color, point: f64, paint: &mut impl FnMut(Shape)) {
        let [from, to] = self.ends;
        let size = CHEVRON_SIZE * point;
        let (along, through) = (self.direction(), self.direction().perp());
        let count = (from.distance(to) / (CHEVRON_SPACING * point)).round().min(MOST_CHEVRONS);
        for index in 0..count as usize {
            let on_line = from.lerp(to, (index as f64 + 0.5) / count);
            let tip = on_line - through * (width / 2.0 + size);
            for side in [along, -along] {
                let tail = tip + (side - through) * size;
                paint(Shape::stroke(tip, tail, CHEVRON_WIDTH * point, color));
            }
        }
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::picture::Look;
    use crate::scene::Scene;
    use crate::world::World;

    #[test]
    fn cropping_shortens_a_long_line_and_drops_what_is_out_of_view() {
        let view = Region::around(DVec2::new(5.0, 0.0), 1.0);
        let stroke =
            |y| Shape::stroke(DVec2::new(-1e9, y), DVec2::new(1e9, y), 0.1, Color::default());

        let cropped = stroke(0.5).cropped_to(view).unwrap();
        assert!(cropped.center.abs_diff_eq(DVec2::new(5.0, 0.5), 1e-9));
        assert!((1.0..2.0).contains(&cropped.half_size.x));
        assert_eq!(stroke(3.0).cropped_to(view), None);
        assert_eq!(Shape::disc(DVec2::ZERO, 3.0, Color::default()).cropped_to(view), None);
        assert!(Shape::disc(DVec2::ZERO, 4.5, Color::default()).cropped_to(view).is_some());
    }

    #[test]
    fn chevrons_lie_on_the_side_that_balls_pass_from() {
        let scene = Scene::parse("(lines: [(from: (0, 0), to: (4, 0), one_way: true)])").unwrap();
        let mut shapes = Vec::new();
        let world = World::new(&scene);
        let sheet = Sheet {
            look: &Look::plain(&world),
            area: Region::around(DVec2::ZERO, 9.0),
            point: 0.01,
        };
        Picture::of(&world).draw_over(&[], sheet, |shape| shapes.push(shape));

        let chevrons = &shapes[1..];
        assert!(!chevrons.is_empty() && chevrons.iter().all(|shape| shape.center.y < 0.0));
    }
}
