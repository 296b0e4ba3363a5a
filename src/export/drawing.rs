//! A picture laid out on a page, in pixels with y down, as forms that any file format can hold.

pub mod profiles;

use std::sync::Arc;

use glam::{DVec2, UVec2, dvec2};

use crate::picture::{
    Anchor, Backdrop, Canvas, Color, Finish, Notes, Picture, Region, Shape, Sheet, Text, palette,
    strokes,
};
use crate::scene::{PictureEntry, Square};

/// With a radius of so many diagonals of the page, a disc's edge is straight to within a pixel,
/// and an `f32` can no longer tell where it is.
const FLAT_RADIUS: f64 = 200.0;
/// From the middle of a line of text down to its baseline, in its size.
const BASELINE_DROP: f64 = 0.36;
pub const FLIP_Y: DVec2 = dvec2(1.0, -1.0);

// The finishes, with lengths in radii. A test holds these to the window's shader.
const MARK_OFFSET: f64 = 0.56;
const MARK_RADIUS: f64 = 0.22;
const MARK_DARKNESS: f64 = 0.45;
const OUTLINE_WIDTH: f64 = 0.1;
const HOLLOW_CLEARNESS: f64 = 0.8;

pub struct Drawing {
    pub size: UVec2,
    /// With its heights in pixels from the top.
    pub backdrop: Backdrop,
    /// From back to front.
    pub marks: Vec<Mark>,
    pixels_per_metre: f64,
    /// The part of the world that is on the page.
    area: Region,
    pictures: Vec<PictureEntry>,
}

pub struct Mark {
    pub form: Form,
    pub color: Color,
    pub opacity: f64,
    /// The colour of an edge around a text.
    pub rim: Option<Color>,
}

pub enum Form {
    Disc {
        center: DVec2,
        radius: f64,
    },
    /// The line of this `width` along a circle.
    Ring {
        center: DVec2,
        radius: f64,
        width: f64,
    },
    /// With round ends and corners.
    Stroke {
        points: Vec<DVec2>,
        width: f64,
    },
    /// Grown by `radius` on all sides, which only a rectangle may be.
    Polygon {
        corners: Vec<DVec2>,
        radius: f64,
    },
    Oval {
        center: DVec2,
        axis: DVec2,
        half_size: DVec2,
    },
    /// See [`Finish::Halo`].
    Halo {
        center: DVec2,
        radius: f64,
    },
    /// See [`Finish::Streak`].
    Streak {
        ends: [DVec2; 2],
        reach: f64,
    },
    /// See [`Finish::Shaded`].
    Shade {
        center: DVec2,
        radius: f64,
    },
    /// A disc that is filled with a picture, whose right is along `axis`.
    Picture {
        center: DVec2,
        radius: f64,
        axis: DVec2,
        square: Arc<Square>,
    },
    /// `at` is on its baseline.
    Text {
        text: String,
        at: DVec2,
        size: f64,
        anchor: Anchor,
    },
}

impl Drawing {
    /// A page with nothing on it yet.
    pub fn blank(size: UVec2, background: Color) -> Self {
        let area = Region::between(DVec2::ZERO, size.as_dvec2());
        let backdrop = Backdrop { colors: [background; 2], heights: [0.0, area.max.y] };
        Self { size, backdrop, marks: vec![], pixels_per_metre: 1.0, area, pictures: vec![] }
    }

    /// Spreads a sheet over a page of this size.
    pub fn on(picture: &Picture, sheet: Sheet, size: UVec2) -> Self {
        let (pixels_per_metre, area) = (f64::from(size.x) / sheet.area.size().x, sheet.area);
        let (backdrop, pictures) = (sheet.backdrop(), sheet.look.pictures.clone());
        let mut drawing = Self { size, backdrop, marks: vec![], pixels_per_metre, area, pictures };
        drawing.backdrop.heights = backdrop.heights.map(|y| drawing.place(dvec2(0.0, y)).y);
        let notes = Notes::of(picture, sheet);
        picture.draw(sheet, &notes, &mut drawing);
        for Text { text, at, size, anchor, color, opacity, outline: rim } in notes.texts {
            let size = size * sheet.point * pixels_per_metre;
            let at = drawing.place(at) + DVec2::Y * BASELINE_DROP * size;
            let form = Form::Text { text, at, size, anchor };
            drawing.marks.push(Mark { form, color, opacity, rim });
        }
        drawing
    }

    /// Where a place in the world is on the page.
    fn place(&self, world: DVec2) -> DVec2 {
        self.size.as_dvec2() / 2.0 + (world - self.area.center()) * FLIP_Y * self.pixels_per_metre
    }

    pub fn add(&mut self, form: Form, color: Color) {
        self.marks.push(Mark { form, color, opacity: 1.0, rim: None });
    }

    /// A disc, or for a planet seen from its surface, just the ground.
    fn disc(&self, center: DVec2, radius: f64) -> Form {
        let (middle, diagonal) = (self.size.as_dvec2() / 2.0, self.size.as_dvec2().length());
        if radius < FLAT_RADIUS * diagonal {
            return Form::Disc { center, radius };
        }
        let up = (middle - center).normalize_or(DVec2::Y);
        let level = (radius - middle.distance(center)).clamp(-diagonal, diagonal);
        let corners = [(level, 1.0), (level, -1.0), (-diagonal, -1.0), (-diagonal, 1.0)]
            .map(|(height, side)| middle + up.rotate(dvec2(height, side * diagonal)));
        Form::Polygon { corners: corners.to_vec(), radius: 0.0 }
    }

    fn add_shape(&mut self, shape: &Shape) {
        let (center, axis, color) = (self.place(shape.center), shape.axis * FLIP_Y, shape.color);
        let half_size = shape.half_size * self.pixels_per_metre;
        let radius = shape.radius * self.pixels_per_metre;
        let at = |x, y| center + axis.rotate(half_size * dvec2(x, y));
        let plain = || match half_size.to_array() {
            _ if shape.finish == Finish::Oval => Form::Oval { center, axis, half_size },
            [0.0, 0.0] => self.disc(center, radius),
            [_, 0.0] => {
                Form::Stroke { points: vec![at(-1.0, 0.0), at(1.0, 0.0)], width: 2.0 * radius }
            }
            _ => {
                let corners = vec![at(-1.0, -1.0), at(1.0, -1.0), at(1.0, 1.0), at(-1.0, 1.0)];
                Form::Polygon { corners, radius }
            }
        };
        let opacity = f64::from(shape.opacity) / 255.0;
        let mark = |form| Mark { form, color, opacity, rim: None };
        let (first, second) = match shape.finish {
            Finish::Plain | Finish::Oval => (mark(plain()), None),
            Finish::Marked => {
                let center = center + axis * (MARK_OFFSET * radius);
                let dot = mark(Form::Disc { center, radius: MARK_RADIUS * radius });
                let color = palette::mix(color, palette::BLACK, MARK_DARKNESS);
                (mark(plain()), Some(Mark { color, ..dot }))
            }
            Finish::Hollow => {
                let width = (OUTLINE_WIDTH * radius).max(1.0).min(radius);
                let ring = mark(Form::Ring { center, radius: radius - width / 2.0, width });
                (Mark { opacity: opacity * (1.0 - HOLLOW_CLEARNESS), ..mark(plain()) }, Some(ring))
            }
            Finish::Halo => (mark(Form::Halo { center, radius }), None),
            Finish::Streak => {
                (mark(Form::Streak { ends: [at(-1.0, 0.0), at(1.0, 0.0)], reach: radius }), None)
            }
            Finish::Shaded => (mark(Form::Shade { center, radius }), None),
            Finish::Picture(emblem) => {
                let Some(square) = emblem.square(&self.pictures).cloned() else { return };
                (mark(Form::Picture { center, radius, axis, square }), None)
            }
        };
        self.marks.push(first);
        self.marks.extend(second);
    }
}

impl Canvas for Drawing {
    fn shape(&mut self, shape: Shape) {
        shape.cropped_to(self.area).inspect(|shape| self.add_shape(shape));
    }

    fn fill(&mut self, corners: &[DVec2], color: Color) {
        let corners = corners.iter().map(|&at| self.place(at)).collect();
        self.add(Form::Polygon { corners, radius: 0.0 }, color);
    }

    fn path(&mut self, points: &[DVec2], width: f64, color: Color) {
        // One that goes far beyond the page has to be cropped, piece by piece.
        let near = self.area.grown(self.area.size().max_element());
        if points.len() > 2 && points.iter().all(|&at| near.contains(at)) {
            let points = points.iter().map(|&at| self.place(at)).collect();
            self.add(Form::Stroke { points, width: width * self.pixels_per_metre }, color);
        } else {
            strokes(points, width, color).for_each(|stroke| self.shape(stroke));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn balls_are_finished_as_in_the_window() {
        let shader = include_str!("../../assets/shaders/shape.frag");
        for (name, value) in [
            ("MARK_OFFSET", MARK_OFFSET),
            ("MARK_RADIUS", MARK_RADIUS),
            ("MARK_DARKNESS", MARK_DARKNESS),
            ("OUTLINE_WIDTH", OUTLINE_WIDTH),
            ("HOLLOW_CLEARNESS", HOLLOW_CLEARNESS),
            ("LIT_SPOT_X", crate::picture::LIT_SPOT.x),
            ("LIT_SPOT_Y", crate::picture::LIT_SPOT.y),
            ("STREAK_END", profiles::STREAK_END.into()),
        ] {
            assert!(shader.contains(&format!("{name} = {value};")), "{name}");
        }
    }
}
