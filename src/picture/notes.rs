//! All that is drawn besides the balls, lines and links: parts, overlays, and their words.

mod arrows;
mod captions;
mod measures;
mod parts;

use glam::DVec2;

use super::{Color, Picture, Region, Shape, Sheet};
pub use captions::headroom;
pub use measures::ruler_ends;

// In points.
const SMALL_TEXT: f64 = 13.0;
const USUAL_TEXT: f64 = 16.0;
/// Letters are of no use outside these sizes.
const LEGIBLE: std::ops::RangeInclusive<f64> = 3.0..=400.0;
/// The height of a line of text, in its size.
const LINE_SPACING: f64 = 1.25;

/// That of an average letter, in its size.
const LETTER_WIDTH: f64 = 0.56;
const TAG_ROUNDING: f64 = 3.0;
/// A tag that finds no room in so many rows is left out, and so are those beyond a screenful.
const MOST_SHIFTS: u32 = 6;
const MOST_TAGS: usize = 400;

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    /// In the world, halfway up its letters.
    pub at: DVec2,
    /// In points.
    pub size: f64,
    pub anchor: Anchor,
    pub color: Color,
}

/// The part of a text that is at its given place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// Behind the lines and balls.
    pub(super) under: Vec<Shape>,
    pub(super) over: Vec<Shape>,
    /// In front of all shapes.
    pub texts: Vec<Text>,
}

/// Notes that are being made.
struct Notepad<'a> {
    picture: &'a Picture,
    sheet: Sheet<'a>,
    notes: Notes,
    /// The room that each tag takes.
    tags: Vec<Region>,
}

impl Notes {
    pub fn of(picture: &Picture, sheet: Sheet) -> Self {
        let mut pad = Notepad { picture, sheet, notes: Self::default(), tags: Vec::new() };
        pad.grid();
        pad.parts();
        pad.contacts();
        pad.center_of_mass();
        pad.ruler();
        pad.names();
        pad.arrows();
        let ground = picture.ground(sheet.look.palette);
        let backing = |tag: &Region| Shape {
            radius: TAG_ROUNDING * sheet.point,
            ..Shape::rectangle(tag.grown(-TAG_ROUNDING * sheet.point), ground)
        };
        pad.notes.over.extend(pad.tags.iter().map(backing));
        pad.captions();
        pad.notes
    }
}

impl Notepad<'_> {
    /// `width` is in points.
    fn line(&mut self, from: DVec2, to: DVec2, width: f64, color: Color) {
        self.notes.over.push(Shape::stroke(from, to, width * self.sheet.point, color));
    }

    fn dot(&mut self, at: DVec2, radius: f64, color: Color) {
        self.notes.over.push(Shape::disc(at, radius * self.sheet.point, color));
    }

    /// Several lines are centred on `at` together.
    fn write(&mut self, text: &str, at: DVec2, size: f64, anchor: Anchor, color: Color) {
        let reach = size * self.sheet.point * text.len() as f64;
        if !LEGIBLE.contains(&size) || !self.sheet.area.grown(reach).contains(at) {
            return;
        }
        let middle = (text.lines().count() as f64 - 1.0) / 2.0;
        for (number, line) in text.lines().enumerate() {
            // These have no look, and XML does not allow them even when escaped.
            let text =
                line.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
            let at =
                at + DVec2::Y * (middle - number as f64) * LINE_SPACING * size * self.sheet.point;
            self.notes.texts.push(Text { text, at, size, anchor, color });
        }
    }

    /// Writes a tag just beyond `at`, going along the unit vector `away`, or as much higher or
    /// lower as it takes to keep clear of the others.
    fn write_beside(&mut self, text: &str, at: DVec2, away: DVec2, color: Color) {
        let point = self.sheet.point;
        let half = DVec2::new(LETTER_WIDTH * text.chars().count() as f64 + 0.4, LINE_SPACING)
            * (SMALL_TEXT * point / 2.0);
        let first = at + (away * 1.5).clamp(DVec2::NEG_ONE, DVec2::ONE) * (half + 3.0 * point);
        if !self.sheet.area.grown(half.x).contains(first) {
            return;
        }
        let step = DVec2::Y * (2.0 * half.y + point).copysign(away.y);
        let mut rooms = (0..MOST_SHIFTS)
            .map(|shift| first + step * f64::from(shift))
            .map(|at| Region::between(at - half, at + half));
        if let Some(room) = rooms.find(|room| {
            self.tags.len() < MOST_TAGS && !self.tags.iter().any(|tag| tag.overlaps(*room))
        }) {
            self.tags.push(room);
            self.write(&text.replace('\n', " "), room.center(), SMALL_TEXT, Anchor::Middle, color);
        }
    }
}
