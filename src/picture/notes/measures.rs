//! The grid, the ruler and the centre of mass. Sizes are in points.

use glam::{DVec2, dvec2};

use super::{Anchor, Notepad, SMALL_TEXT};
use crate::format::{measurement, setting};
use crate::picture::{Region, Shape};
use crate::rounding::{Decimals, round_step};
use crate::scene::{Overlay, Segment, ViewEntry};

const NARROWEST_SQUARE: f64 = 44.0;
const NARROWEST_RULER_STEP: f64 = 8.0;
/// More than any sheet has room for. Far from the origin rounding could ask for any number.
const MOST_DIVISIONS: f64 = 400.0;
const RULER_DIGITS: usize = 4;
const SCALE_BAR: DVec2 = dvec2(56.0, -48.0);

/// Where a view has its ruler, or else across the middle of `frame`.
pub fn ruler_ends(view: &ViewEntry, frame: Region) -> [DVec2; 2] {
    let reach = DVec2::X * round_step(frame.size().x / 8.0);
    view.ruler.map_or([frame.center() - reach, frame.center() + reach], Segment::ends)
}

impl Notepad<'_> {
    pub(super) fn grid(&mut self) {
        let (sheet, palette) = (self.sheet, self.sheet.look.palette);
        if !sheet.look.shows(Overlay::Grid) {
            return;
        }
        let (area, step) = (sheet.area, round_step(NARROWEST_SQUARE * sheet.point));
        for axis in [0, 1] {
            let first = (area.min[axis] / step).ceil();
            for number in 0..=(area.size()[axis] / step).min(MOST_DIVISIONS) as u32 {
                let value = Decimals::resolving(step).round((first + f64::from(number)) * step);
                let (mut from, mut to) = (area.min, area.max);
                (from[axis], to[axis]) = (value, value);
                let color = if value == 0.0 { palette.wall } else { palette.grid };
                self.notes.under.push(Shape::stroke(from, to, sheet.point, color));
                // The corner is left free, where the two rows of numbers would meet.
                if (value - area.min[axis]) / sheet.point > 0.6 * NARROWEST_SQUARE {
                    let (inset, anchor) =
                        [(dvec2(0.0, 10.0), Anchor::Middle), (dvec2(5.0, 0.0), Anchor::Start)]
                            [axis];
                    self.write(
                        &setting(value),
                        from + inset * sheet.point,
                        SMALL_TEXT - 2.0,
                        anchor,
                        palette.muted,
                    );
                }
            }
        }
        let start = sheet.pinned((0.0, 1.0), SCALE_BAR);
        let (end, tick) = (start + DVec2::X * step, DVec2::Y * 4.0 * sheet.point);
        for [from, to] in [[start, end], [start - tick, start + tick], [end - tick, end + tick]] {
            self.line(from, to, 2.0, palette.line);
        }
        self.write_beside(&format!("{} m", setting(step)), end, DVec2::X, palette.line);
    }

    pub(super) fn ruler(&mut self) {
        let (look, point) = (self.sheet.look, self.sheet.point);
        if !look.shows(Overlay::Ruler) {
            return;
        }
        let ([from, to], color) =
            (ruler_ends(&look.view, look.proportions.frame), look.palette.tilting_line);
        let (length, along) = (from.distance(to), (to - from).normalize_or(DVec2::X));
        let up = if along.x < 0.0 { -along.perp() } else { along.perp() };
        self.line(from, to, 2.0, color);
        self.taken.strokes.push([from, to]);
        let step = round_step(NARROWEST_RULER_STEP * point);
        for number in 0..=(length / step).min(MOST_DIVISIONS) as u32 {
            let (at, height) =
                (from + along * step * f64::from(number), if number % 5 == 0 { 9.0 } else { 5.0 });
            self.line(at, at - up * height * point, 1.0, color);
        }
        for end in [from, to] {
            self.dot(end, 5.5, color);
            self.dot(end, 3.0, look.palette.background);
        }
        let degrees = Decimals::resolving(0.1).round(along.to_angle().to_degrees());
        let reading = format!("{} m at {degrees:.1}°", measurement(length, RULER_DIGITS));
        self.write_beside(&reading, from.midpoint(to) + up * 3.0 * point, up, color);
    }

    pub(super) fn center_of_mass(&mut self) {
        let look = self.sheet.look;
        let center = look.shows(Overlay::CenterOfMass).then(|| self.picture.center_of_mass());
        let Some(center) = center.flatten() else { return };
        self.dot(center, 8.0, look.palette.line);
        self.dot(center, 6.5, look.palette.background);
        for arm in [DVec2::X, DVec2::Y].map(|axis| axis * 11.0 * self.sheet.point) {
            self.line(center - arm, center + arm, 1.5, look.palette.line);
        }
    }
}
