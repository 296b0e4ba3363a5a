//! The outlines of a line of text, from the same fonts and the same shaper as the window's.

use std::cell::RefCell;
use std::sync::LazyLock;

use epaint_default_fonts::{EGUI_ICONS, EMOJI_ICON, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};
use glam::{DVec2, Vec2, vec2};
use harfrust::{Buffer, ShapeOptions, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};
use unicode_segmentation::UnicodeSegmentation;

use crate::picture::Anchor;

/// Each letter comes from the first that has it. The numbers are those that egui scales them by.
const FONTS: [(&[u8], f32); 5] = [
    (include_bytes!("../../assets/fonts/Inter-SemiBold.otf"), 1.0),
    (UBUNTU_LIGHT, 1.0),
    (EGUI_ICONS, 0.9),
    (NOTO_EMOJI_REGULAR, 0.81),
    (EMOJI_ICON, 0.9),
];

/// Lines are shaped at this size, and scaled. It is large, since outlines are rounded to 1/64.
const SHAPED_SIZE: f32 = 1024.0;
/// The lines that a thread remembers. A clock makes a new one in every frame.
const MOST_KEPT: usize = 1000;

static FACES: LazyLock<[Face; FONTS.len()]> = LazyLock::new(|| {
    FONTS.map(|(file, scale)| Face {
        font: FontRef::new(file).expect("it is a font"),
        shaping: harfrust::Font::new(file, 0).expect("it is a font"),
        scale,
    })
});

struct Face {
    font: FontRef<'static>,
    shaping: harfrust::Font,
    scale: f32,
}

/// `at` is on the baseline. A letter that no font has shows as a box.
pub fn lettering(text: &str, at: DVec2, size: f32, anchor: Anchor) -> Option<Path> {
    thread_local! {
        /// Most lines of a film are the same from frame to frame.
        static SHAPED: RefCell<FxHashMap<String, Option<(Path, f32)>>> = RefCell::default();
    }
    let (path, width) = SHAPED.with_borrow_mut(|shaped| {
        if shaped.len() >= MOST_KEPT {
            shaped.clear();
        }
        shaped.entry(text.to_owned()).or_insert_with(|| shape(text)).clone()
    })?;
    let before_anchor = match anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => width / 2.0,
        Anchor::End => width,
    };
    // In a font, y points up.
    let scale = size / SHAPED_SIZE;
    let left = at.x as f32 - before_anchor * scale;
    path.transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, at.y as f32))
}

/// The outlines of a line, and its width.
fn shape(text: &str) -> Option<(Path, f32)> {
    // An accent stays in the font of its letter.
    let face_for = |letter: &str| {
        let first = letter.chars().next()?;
        FACES.iter().position(|face| face.font.charmap().map(first).is_some())
    };
    let letters: Vec<_> = text.graphemes(true).map(|it| (face_for(it).unwrap_or(0), it)).collect();
    let (mut path, mut width) = (PathBuilder::new(), 0.0);
    for run in letters.chunk_by(|a, b| a.0 == b.0) {
        let text: String = run.iter().map(|letter| letter.1).collect();
        width = FACES[run[0].0].draw(&text, SHAPED_SIZE, width, &mut path);
    }
    Some((path.finish()?, width))
}

impl Face {
    /// Adds `text` to `path` from `x` on, and returns where it ends.
    fn draw(&self, text: &str, size: f32, mut x: f32, path: &mut PathBuilder) -> f32 {
        let mut glyphs = Buffer::new();
        glyphs.push_str(text);
        glyphs.guess_segment_properties();
        let shaper = ShaperFont::new(&self.shaping);
        if harfrust::shape(&shaper, &mut glyphs, ShapeOptions::new()).is_err() {
            return x;
        }
        let size = size * self.scale;
        let units_per_em = self.font.metrics(Size::unscaled(), LocationRef::default()).units_per_em;
        let (unit, outlines) = (size / f32::from(units_per_em), self.font.outline_glyphs());
        let mut last_letter = None;
        for (glyph, place) in glyphs.glyph_infos().iter().zip(glyphs.glyph_positions()) {
            let (id, letter) = (GlyphId::new(glyph.glyph_id), Some(glyph.cluster));
            // An accent that the font lacks gets no box of its own.
            if std::mem::replace(&mut last_letter, letter) == letter && id == GlyphId::NOTDEF {
                continue;
            }
            let origin = vec2(x, 0.0) + vec2(place.x_offset as f32, place.y_offset as f32) * unit;
            if let Some(outline) = outlines.get(id) {
                outline.draw(Size::new(size), &mut Pen { path, origin }).ok();
            }
            x += place.x_advance as f32 * unit;
        }
        x
    }
}

struct Pen<'a> {
    path: &'a mut PathBuilder,
    origin: Vec2,
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.origin.x + x, self.origin.y + y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.origin.x + x, self.origin.y + y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let Vec2 { x: dx, y: dy } = self.origin;
        self.path.quad_to(dx + x1, dy + y1, dx + x, dy + y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let Vec2 { x: dx, y: dy } = self.origin;
        self.path.cubic_to(dx + x1, dy + y1, dx + x2, dy + y2, dx + x, dy + y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
