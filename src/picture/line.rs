//! Lines, arcs and the shapes that are made of them. The sizes named here are in points.

use glam::DVec2;

use super::canvas::crop_polygon;
use super::{Canvas, Color, Palette, Region, Shape, Sheet};
use crate::model::Course;
use crate::scene::Style;
use crate::world::{Line, LineId};

/// A line of no thickness still has to be seen.
pub(super) const THINNEST_LINE: f64 = 2.5;
/// A solid shape is seen by its inside, so a finer rim can show more nearly where it ends.
const THINNEST_RIM: f64 = 1.5;
/// The least widths of a toy's track and of a line of neon or chalk, in [`Sheet::gauge`]. Half of
/// that lies behind a ball that rolls on it, which still looks like a marble in a groove.
const TOY_WIDTH: f64 = 0.72;
pub(super) const FINE_WIDTH: f64 = 0.36;
/// How far the chords that an arc is drawn as may stray from it.
const STRAY: f64 = 0.05;
/// The same as a share of its width, which bounds the work when the view is deep inside a thick arc.
const LEAST_STRAY: f64 = 1e-6;
/// How far the ring around a pivot stands out from its line.
const PIVOT_RIM: f64 = 3.5;
const PIVOT_HOLE_RADIUS: f64 = 2.75;
const CHEVRON_SIZE: f64 = 4.0;
const CHEVRON_WIDTH: f64 = 1.25;
const CHEVRON_SPACING: f64 = 26.0;
/// Keeps the work for a one-way line bounded however far the view is zoomed in.
const MOST_CHEVRONS: f64 = 64.0;

/// One piece, which is straight or an arc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineFigure {
    pub id: LineId,
    pub ends: [DVec2; 2],
    /// As a [`Course`] has it.
    pub bulge: f64,
    /// The first line of the body that it is a piece of.
    pub body: Option<LineId>,
    pub filled: bool,
    /// How many of the lines just before it, and just after it, are pieces of the same thing.
    pub fellows: [u32; 2],
    pub pivot: DVec2,
    pub thickness: f64,
    /// Degrees that the user has tilted it from its own angle.
    pub turn: f64,
    /// Degrees of tilt for each point of mouse travel, if it follows the mouse.
    pub tilt_gain: Option<f64>,
    pub color: Option<Color>,
    pub one_way: bool,
    pub conveyor: f64,
    pub stalled: bool,
    /// Whether a rule has taken it away.
    pub gone: bool,
}

impl LineFigure {
    pub(super) fn of(line: Line) -> Self {
        let ends = [line.from.into(), line.to.into()];
        Self {
            id: line.id,
            ends,
            bulge: Course::turning(ends, line.arc.to_radians()).bulge,
            body: line.body,
            filled: line.filled,
            fellows: line.fellows,
            pivot: line.pivot.into(),
            thickness: line.thickness,
            turn: line.turn,
            tilt_gain: line.tilt_gain,
            color: line.color,
            one_way: line.one_way,
            conveyor: line.conveyor,
            stalled: line.stalled,
            gone: line.gone,
        }
    }

    pub fn course(&self) -> Course {
        Course { ends: self.ends, bulge: self.bulge }
    }

    /// The unit vector from the first end to the second.
    pub fn direction(&self) -> DVec2 {
        (self.ends[1] - self.ends[0]).normalize_or(DVec2::X)
    }

    pub fn bounds(&self) -> Region {
        bounds_of(self.course()).grown(self.thickness / 2.0)
    }

    /// Turns about the pivot: moving each end straight back would shorten a spinning line.
    pub(super) fn blend_towards(&mut self, was: &Self, fraction: f64) {
        let rotation = DVec2::from_angle(self.direction().angle_to(was.direction()) * fraction);
        let pivot = self.pivot + (was.pivot - self.pivot) * fraction;
        self.ends = self.ends.map(|end| pivot + rotation.rotate(end - self.pivot));
        self.pivot = pivot;
    }

    pub(super) fn color(&self, palette: &Palette) -> Color {
        self.color_or(palette.tracks[0], palette)
    }

    /// `dealt` is for one that has no colour of its own, and nothing to tell by its colour.
    pub(super) fn color_or(&self, dealt: Color, palette: &Palette) -> Color {
        match self.color {
            _ if self.stalled => palette.stalled_line,
            Some(own) => palette.solid(own),
            None if self.tilt_gain.is_some() => palette.tilting_line,
            None if self.conveyor != 0.0 => palette.belt,
            None => dealt,
        }
    }

    pub(super) fn width(&self, point: f64) -> f64 {
        self.thickness.max(point * if self.filled { THINNEST_RIM } else { THINNEST_LINE })
    }

    /// The same in the sheet's look.
    pub(super) fn width_on(&self, sheet: Sheet) -> f64 {
        let least = match sheet.look.palette.style {
            Style::Diagram => 0.0,
            Style::Toy => TOY_WIDTH,
            Style::Neon | Style::Chalk => FINE_WIDTH,
        };
        // Bodies lie against each other, and would seem to overlap.
        let least = if self.body.is_some() { least / 2.0 } else { least };
        self.width(sheet.point).max(least * sheet.gauge())
    }

    /// Adds the points that follow its first end.
    fn trace(&self, sheet: Sheet, points: &mut Vec<DVec2>) {
        let width = self.width(sheet.point);
        let stray = (STRAY * sheet.point).max(LEAST_STRAY * width);
        flatten(self.course(), stray, sheet.area.grown(width), points);
    }

    pub(super) fn draw_signs(&self, time: f64, sheet: Sheet, canvas: &mut impl Canvas) {
        let (palette, point, width) = (sheet.look.palette, sheet.point, self.width_on(sheet));
        if self.one_way {
            self.draw_chevrons(width, self.sign_color(palette), point, canvas);
        }
        if self.conveyor != 0.0 {
            self.draw_belt(time, palette.stalled_line, point, canvas);
        }
        if self.tilt_gain.is_some() {
            let rim = width / 2.0 + PIVOT_RIM * point;
            canvas.shape(Shape::disc(self.pivot, rim, palette.tilting_line));
            canvas.shape(Shape::disc(self.pivot, PIVOT_HOLE_RADIUS * point, palette.background));
        }
    }

    fn sign_color(&self, palette: &Palette) -> Color {
        palette.legible(self.color_or(palette.line, palette))
    }

    /// Arrowheads that travel as a conveyor's upper side does.
    fn draw_belt(&self, time: f64, color: Color, point: f64, canvas: &mut impl Canvas) {
        let rightwards = self.ends[0].x <= self.ends[1].x;
        let course = if rightwards { self.course() } else { self.course().reversed() };
        let (length, size) = (course.length(), (0.3 * self.thickness).max(CHEVRON_SIZE * point));
        let count =
            (length / (CHEVRON_SPACING * point).max(5.0 * size)).round().clamp(1.0, MOST_CHEVRONS);
        for index in 0..count as usize {
            let share = index as f64 / count + self.conveyor * time / length;
            let (middle, way) = course.at(share.rem_euclid(1.0));
            let ahead = way * (size * self.conveyor.signum() / length);
            for side in [ahead.perp(), -ahead.perp()] {
                let (tip, tail) = (middle + ahead / 2.0, middle - ahead / 2.0 + side);
                canvas.shape(Shape::stroke(tip, tail, 2.0 * point, color));
            }
        }
    }

    /// A row of arrowheads on the open side, pointing the way that balls may pass.
    fn draw_chevrons(&self, width: f64, color: Color, point: f64, canvas: &mut impl Canvas) {
        let (course, size) = (self.course(), CHEVRON_SIZE * point);
        let count = (course.length() / (CHEVRON_SPACING * point)).round().min(MOST_CHEVRONS);
        for index in 0..count as usize {
            let (on_line, way) = course.at((index as f64 + 0.5) / count);
            let (along, through) = (way.normalize(), way.normalize().perp());
            let tip = on_line - through * (width / 2.0 + size);
            for side in [along, -along] {
                let tail = tip + (side - through) * size;
                canvas.shape(Shape::stroke(tip, tail, CHEVRON_WIDTH * point, color));
            }
        }
    }
}

fn bounds_of(course: Course) -> Region {
    let bounds = course.bounds();
    Region { min: bounds.min, max: bounds.max }
}

/// Adds the ends of chords that `stray` no farther from a course. Only what is in `view` is
/// halved, so an arc is smooth at any zoom for about the same work.
fn flatten(course: Course, stray: f64, view: Region, points: &mut Vec<DVec2>) {
    let [from, to] = course.ends;
    if 0.5 * course.bulge.abs() * from.distance(to) > stray && bounds_of(course).overlaps(view) {
        course.halves().into_iter().for_each(|half| flatten(half, stray, view, points));
    } else {
        points.push(to);
    }
}

/// The inside of some pieces, if they are solid. `points` is only lent for its room.
pub(super) fn fill(
    pieces: &[LineFigure],
    color: Color,
    sheet: Sheet,
    points: &mut Vec<DVec2>,
    canvas: &mut impl Canvas,
) {
    if !pieces[0].filled {
        return;
    }
    points.clear();
    pieces.iter().for_each(|piece| piece.trace(sheet, points));
    crop_polygon(points, sheet.area.grown(THINNEST_LINE * sheet.point));
    if points.len() >= 3 {
        canvas.fill(points, color);
    }
}

/// Pieces that join and are of one colour make one path.
pub(super) fn outline(
    pieces: &[LineFigure],
    color_of: impl Fn(&LineFigure) -> Color,
    sheet: Sheet,
    points: &mut Vec<DVec2>,
    canvas: &mut impl Canvas,
) {
    strands(pieces, &color_of, sheet, points, |points, first| {
        canvas.path(points, first.width(sheet.point), color_of(first));
    });
}

/// Calls `each` with the points of every such path, and with its first piece.
pub(super) fn strands(
    pieces: &[LineFigure],
    color_of: impl Fn(&LineFigure) -> Color,
    sheet: Sheet,
    points: &mut Vec<DVec2>,
    mut each: impl FnMut(&[DVec2], &LineFigure),
) {
    let joins = |a: &LineFigure, b: &LineFigure| {
        a.ends[1].distance(b.ends[0]) < STRAY * sheet.point && color_of(a) == color_of(b)
    };
    for strand in pieces.chunk_by(joins) {
        points.clear();
        points.push(strand[0].ends[0]);
        strand.iter().for_each(|piece| piece.trace(sheet, points));
        each(points, &strand[0]);
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use glam::dvec2;

    use super::*;
    use crate::picture::canvas::Sketch;

    fn area_of(corners: &[DVec2]) -> f64 {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.map(|(from, to)| from.perp_dot(*to) / 2.0).sum()
    }

    #[test]
    fn an_arc_is_smooth_at_any_zoom_with_few_points() {
        for reach in [2.0, 1e-2, 1e-5] {
            let view = Region::around(DVec2::from_angle(-1.0), reach);
            let sketch = Sketch::of("(lines: [(from: (-1, 0), to: (1, 0), arc: 180)])", view);
            let [(path, _)] = &sketch.paths[..] else { panic!("an arc is one path") };
            let chords = path.windows(2).map(|it| Region::between(it[0], it[1]));
            let seen: Vec<_> = chords.filter(|it| it.overlaps(view)).collect();
            assert!(!seen.is_empty() && path.len() < 200, "{}", path.len());
            assert!(seen.iter().all(|it| 1.0 - it.center().length() <= STRAY * reach / 500.0));
        }
    }

    #[test]
    fn a_solid_shape_is_filled_as_far_as_it_is_in_view() {
        let disc = "(parts: [Hoop(center: (0, 0), radius: 1, gaps: 0, filled: true)])";
        let filled = |view| area_of(&Sketch::of(disc, view).fills[0].0);
        assert!((filled(Region::around(DVec2::ZERO, 2.0)) - PI).abs() < 2e-3);
        assert!((filled(Region::between(DVec2::ZERO, dvec2(2.0, 2.0))) - PI / 4.0).abs() < 0.02);
        assert!((filled(Region::around(DVec2::ZERO, 0.1)) - 0.04).abs() < 1e-3);
        assert!(Sketch::of(disc, Region::around(dvec2(9.0, 0.0), 1.0)).fills.is_empty());
    }

    #[test]
    fn the_gaps_of_a_hoop_stay_open() {
        let hoop = "(parts: [Hoop(center: (0, 0), radius: 1, gaps: 3, gap: 20)])";
        let sketch = Sketch::of(hoop, Region::around(DVec2::ZERO, 2.0));
        assert_eq!((sketch.paths.len(), sketch.fills.len()), (3, 0));
    }

    #[test]
    fn chevrons_lie_on_the_side_that_balls_pass_from() {
        let view = Region::around(DVec2::ZERO, 5.0);
        let flat = Sketch::of("(lines: [(from: (0, 0), to: (4, 0), one_way: true)])", view).shapes;
        assert!(!flat.is_empty() && flat.iter().all(|shape| shape.center.y < 0.0));
        let bowl = "(lines: [(from: (-2, 0), to: (2, 0), arc: 180, one_way: true)])";
        let bent = Sketch::of(bowl, view).shapes;
        assert!(!bent.is_empty() && bent.iter().all(|it| (2.0..2.2).contains(&it.center.length())));
    }
}
