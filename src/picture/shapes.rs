//! Breaks a picture down into the one shape that a renderer has to know.
//!
//! The sizes named here are in points, so they look the same at any zoom.

use glam::DVec2;

use super::{BallFigure, Color, LineFigure, Picture, Region, palette};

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

    fn rectangle(region: Region, color: Color) -> Self {
        Self { half_size: region.size() / 2.0, ..Self::disc(region.center(), 0.0, color) }
    }

    /// The same shape with the parts that are far outside `view` cut off; `None` if all are.
    ///
    /// This keeps the numbers small enough for a renderer's f32, however long a line is.
    pub fn cropped_to(self, view: Region) -> Option<Self> {
        if self.half_size == DVec2::ZERO || self.finish == Finish::Oval {
            let reach = self.radius + self.half_size.max_element();
            return view.grown(reach).contains(self.center).then_some(self);
        }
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
    /// Hands each shape to `paint`, from back to front. `point` is the metres in one point.
    pub fn draw(&self, point: f64, mut paint: impl FnMut(Shape)) {
        if let Some(walls) = self.walls {
            draw_walls(walls, point, &mut paint);
        }
        let ground = if self.walls.is_some() { palette::INSIDE_WALLS } else { palette::BACKGROUND };
        self.trails.draw(self, ground, point, &mut paint);
        for line in &self.lines {
            line.draw(point, &mut paint);
        }
        for link in &self.links {
            link.draw(self.gravity, point, &mut paint);
        }
        let smallest =
            if self.balls.len() <= FEW_BALLS { SMALLEST_LONE_BALL } else { SMALLEST_BALL };
        for ball in &self.balls {
            paint(ball.shape(smallest, point));
        }
        if let Some(player) = &self.player {
            player.draw(self.time, &mut paint);
        }
    }
}

fn draw_walls(walls: Region, point: f64, paint: &mut impl FnMut(Shape)) {
    paint(Shape::rectangle(walls, palette::INSIDE_WALLS));
    // The outline lies outside the box, so that a ball at rest just touches it.
    let width = WALL_WIDTH * point;
    for [from, to] in walls.grown(width / 2.0).sides() {
        paint(Shape::stroke(from, to, width, palette::WALL));
    }
}

impl BallFigure {
    fn shape(&self, smallest: f64, point: f64) -> Shape {
        let disc = Shape::disc(self.center, self.radius.max(smallest * point), self.color);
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
    fn draw(&self, point: f64, paint: &mut impl FnMut(Shape)) {
        let color = match self.color {
            _ if self.stalled => palette::STALLED_LINE,
            Some(own) => own,
            None if self.tilt_gain.is_some() => palette::TILTING_LINE,
            None => palette::LINE,
        };
        let width = self.thickness.max(THINNEST_LINE * point);
        paint(Shape::stroke(self.ends[0], self.ends[1], width, color));
        if self.one_way {
            self.draw_chevrons(width, color, point, paint);
        }
        if self.tilt_gain.is_some() {
            paint(Shape::disc(self.pivot, width / 2.0 + PIVOT_RIM * point, palette::TILTING_LINE));
            paint(Shape::disc(self.pivot, PIVOT_HOLE_RADIUS * point, palette::BACKGROUND));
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
    use carom::{Scene, World};

    use super::*;

    #[test]
    fn cropping_shortens_a_long_line_and_drops_what_is_out_of_view() {
        let view = Region::around(DVec2::new(5.0, 0.0), 1.0);
        let stroke = |y| Shape::stroke(DVec2::new(-1e9, y), DVec2::new(1e9, y), 0.1, palette::LINE);

        let cropped = stroke(0.5).cropped_to(view).unwrap();
        assert!(cropped.center.abs_diff_eq(DVec2::new(5.0, 0.5), 1e-9));
        assert!((1.0..2.0).contains(&cropped.half_size.x));
        assert_eq!(stroke(3.0).cropped_to(view), None);
        assert_eq!(Shape::disc(DVec2::ZERO, 3.0, palette::LINE).cropped_to(view), None);
        assert!(Shape::disc(DVec2::ZERO, 4.5, palette::LINE).cropped_to(view).is_some());
    }

    #[test]
    fn chevrons_lie_on_the_side_that_balls_pass_from() {
        let scene = Scene::parse("(lines: [(from: (0, 0), to: (4, 0), one_way: true)])").unwrap();
        let mut shapes = Vec::new();
        Picture::of(&World::new(&scene)).draw(0.01, |shape| shapes.push(shape));

        let chevrons = &shapes[1..];
        assert!(!chevrons.is_empty() && chevrons.iter().all(|shape| shape.center.y < 0.0));
    }
}
