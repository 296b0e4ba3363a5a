//! All that is drawn besides the balls, lines and links: parts, overlays, and their words.

mod arrows;
mod board;
mod captions;
mod fields;
mod measures;
mod parts;
mod resultants;
mod tags;
mod values;

use glam::DVec2;

use super::{Canvas, Color, Picture, Region, Shape, Sheet, film};
pub use captions::headroom;
pub use measures::ruler_ends;
use tags::{Tag, Taken};

// In points.
const SMALL_TEXT: f64 = 13.0;
const USUAL_TEXT: f64 = 16.0;
/// Letters are of no use outside these sizes.
const LEGIBLE: std::ops::RangeInclusive<f64> = 3.0..=400.0;
/// The height of a line of text, in its size.
const LINE_SPACING: f64 = 1.25;

/// That of an average letter, in its size.
const LETTER_WIDTH: f64 = 0.56;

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
    /// From 0 to 1, of the letters and their outline together.
    pub opacity: f64,
    /// The colour of a rim around the letters, which sets them off from any ground.
    pub outline: Option<Color>,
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
    under: Vec<Shape>,
    over: Vec<Shape>,
    /// In front of all shapes.
    pub texts: Vec<Text>,
}

/// Notes that are being made.
struct Notepad<'a> {
    picture: &'a Picture,
    sheet: Sheet<'a>,
    notes: Notes,
    tags: Vec<Tag>,
    taken: Taken,
}

impl Text {
    /// How far an outline reaches beyond the letters, in their size.
    pub const RIM: f64 = 0.1;

    /// About what it covers, where a point is so many metres.
    fn room(&self, point: f64) -> Region {
        let letters = DVec2::new(LETTER_WIDTH * self.text.chars().count() as f64, LINE_SPACING);
        let half = letters * (self.size * point / 2.0);
        let shift = match self.anchor {
            Anchor::Start => half.x,
            Anchor::Middle => 0.0,
            Anchor::End => -half.x,
        };
        Region::between(-half, half).centered_on(self.at + DVec2::X * shift)
    }
}

impl Notes {
    pub fn of(picture: &Picture, sheet: Sheet) -> Self {
        Self::clear_of(Vec::new(), picture, sheet)
    }

    /// With tags that keep off some `strokes` that will be drawn over them.
    pub fn clear_of(strokes: Vec<[DVec2; 2]>, picture: &Picture, sheet: Sheet) -> Self {
        let (notes, tags, taken) =
            (Self::default(), Vec::new(), Taken { strokes, ..<_>::default() });
        // With a film, all is sized as on its page. What says something stays within its frame.
        let frame = sheet.look.shot.frame.filter(|&frame| frame != sheet.area);
        let point = frame.map_or(sheet.point, |it| it.size().min_element() / film::POINTS_ACROSS);
        let mut pad = Notepad { picture, sheet: Sheet { point, ..sheet }, notes, tags, taken };
        pad.grid();
        pad.fields();
        pad.parts();
        pad.contacts();
        pad.center_of_mass();
        pad.ruler();
        pad.sheet.area = frame.unwrap_or(sheet.area);
        pad.names();
        pad.arrows();
        pad.charges();
        pad.captions();
        pad.values();
        pad.taken.words.extend(pad.notes.texts.iter().map(|text| text.room(point)));
        pad.place_tags();
        if frame.is_some() {
            pad.notes.texts.retain_mut(|text| {
                text.size *= point / sheet.point;
                LEGIBLE.contains(&text.size)
            });
        }
        pad.notes
    }
}

impl Picture {
    /// Draws all but the texts of `notes`, which go on top.
    pub fn draw(&self, sheet: Sheet, notes: &Notes, canvas: &mut impl Canvas) {
        self.draw_over(&notes.under, sheet, canvas);
        notes.over.iter().for_each(|&shape| canvas.shape(shape));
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
            self.notes.texts.push(Text {
                text,
                at,
                size,
                anchor,
                color,
                opacity: 1.0,
                outline: None,
            });
        }
    }
}
