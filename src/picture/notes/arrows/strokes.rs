//! Draws a straight arrow so that it stays on the sheet. Sizes are in points.

use glam::{DVec2, dvec2};

use crate::picture::Color;
use crate::picture::notes::{LETTER_WIDTH, LINE_SPACING, Notepad, SMALL_TEXT};

pub const HEAD: f64 = 9.0;
/// A shorter arrow has no direction to speak of.
const SHORTEST: f64 = 1.5;
/// Between the tip of a shortened arrow and the edge of the sheet.
const MARGIN: f64 = 8.0;
/// An arrow needs this length for a head and a break, even where that takes it off the sheet.
const SHORTEST_BROKEN: f64 = 26.0;
/// From the tip to the middle of the break, where the arrow is long enough.
const BREAK_FROM_TIP: f64 = 30.0;
/// Half of the gap at a break, and half of each slash beside it: along the arrow, and across.
const BREAK_GAP: f64 = 2.5;
const SLASH: DVec2 = dvec2(2.5, 6.0);
const SLASH_WIDTH: f64 = 1.5;
/// From the start of one dash to that of the next.
const DASH_STEP: f64 = 7.0;
/// More than would cross any sheet.
const MOST_DASHES: f64 = 600.0;
/// What a number's plate needs around its letters, on both sides together.
const PLATE_MARGIN: f64 = 16.0;

#[derive(Clone, Copy)]
pub struct Arrow {
    pub from: DVec2,
    pub tip: DVec2,
    /// Whether it is shorter than its scale says, which a break in it shows.
    pub is_broken: bool,
}

impl Notepad<'_> {
    /// The arrow that goes `reach` from a place, or as far that way as the sheet does.
    pub(super) fn fitted(&self, from: DVec2, reach: DVec2) -> Arrow {
        let (room, point) = (self.sheet.area.grown(-MARGIN * self.sheet.point), self.sheet.point);
        let edges = DVec2::select(reach.cmpgt(DVec2::ZERO), room.max, room.min);
        let shares = DVec2::select(reach.cmpeq(DVec2::ZERO), DVec2::ONE, (edges - from) / reach);
        let share = shares.min_element().max(SHORTEST_BROKEN * point / reach.length());
        let is_broken = share < 1.0 && self.sheet.area.contains(from);
        Arrow { from, tip: from + if is_broken { reach * share } else { reach }, is_broken }
    }

    /// Returns whether it is long enough to be drawn.
    pub(super) fn arrow(&mut self, arrow: Arrow, width: f64, color: Color) -> bool {
        let Arrow { from, tip, is_broken } = arrow;
        let length = from.distance(tip) / self.sheet.point;
        if !(SHORTEST..f64::INFINITY).contains(&length) {
            return false;
        }
        let one_point = (tip - from) / length;
        let [left, right] = barbs(tip, -one_point * (HEAD + width).min(0.6 * length));
        if !is_broken || length < SHORTEST_BROKEN / 2.0 {
            self.rimmed(&[[from, tip], left, right], width, color);
            return true;
        }
        let middle = tip - one_point * BREAK_FROM_TIP.min(0.7 * length);
        let gap = one_point * (BREAK_GAP + width / 2.0);
        self.rimmed(&[[from, middle - gap], [middle + gap, tip], left, right], width, color);
        let slash = one_point.rotate(SLASH);
        let sides = [-BREAK_GAP, BREAK_GAP].map(|side| middle + one_point * side);
        self.rimmed(&sides.map(|at| [at - slash, at + slash]), SLASH_WIDTH, color);
        true
    }

    /// A rim in the ground's colour sets strokes off from a ball of a like colour.
    pub(super) fn rimmed(&mut self, strokes: &[[DVec2; 2]], width: f64, color: Color) {
        for (width, color) in [(width + 2.0, self.sheet.look.palette.background), (width, color)] {
            strokes.iter().for_each(|&[from, to]| self.line(from, to, width, color));
        }
    }

    /// A fine dashed line.
    pub(super) fn guide(&mut self, [from, to]: [DVec2; 2], color: Color) {
        let count = (from.distance(to) / (DASH_STEP * self.sheet.point)).ceil().min(MOST_DASHES);
        for dash in 0..count as u32 {
            let [start, end] = [0.3, 0.7].map(|it| from.lerp(to, (f64::from(dash) + it) / count));
            self.line(start, end, 1.0, color);
        }
    }

    /// The place and the side for a number that would like to be just beyond `at`, going `away`.
    /// Where the sheet ends there, it goes beside the arrow instead.
    pub(super) fn kept_on_sheet(&self, text: &str, at: DVec2, away: DVec2) -> (DVec2, DVec2) {
        let (area, point) = (self.sheet.area, self.sheet.point);
        let letters = dvec2(LETTER_WIDTH * text.chars().count() as f64, LINE_SPACING);
        let plate = (letters * SMALL_TEXT + PLATE_MARGIN) * point;
        let fits = |way: DVec2| {
            let middle = at + (way * 3.0).clamp(DVec2::NEG_ONE, DVec2::ONE) * plate / 2.0;
            area.contains(middle - plate / 2.0) && area.contains(middle + plate / 2.0)
        };
        if fits(away) {
            return (at, away);
        }
        let inwards = (area.center() - at).signum().normalize();
        (at + inwards * HEAD * point, inwards)
    }
}

/// The two strokes of an arrowhead that reaches `back` from its `tip`.
pub fn barbs(tip: DVec2, back: DVec2) -> [[DVec2; 2]; 2] {
    [0.45, -0.45].map(|spread| [tip + back + back.perp() * spread, tip])
}
