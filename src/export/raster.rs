//! A drawing as pixels, without a graphics card.

mod pixels;

use glam::DVec2;
use tiny_skia::{
    FillRule, IntSize, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use super::drawing::{Drawing, Form, Mark};
use super::lettering::lettering;
use crate::picture::{Color, Text};

/// Every pixel is opaque.
pub fn paint(drawing: &Drawing) -> Pixmap {
    let mut page = backdrop(drawing).expect("the size has been checked");
    for mark in &drawing.marks {
        if !pixels::paint(mark, &mut page) {
            paint_path(mark, &mut page);
        }
    }
    page
}

fn backdrop(drawing: &Drawing) -> Option<Pixmap> {
    let [width, height] = drawing.size.to_array();
    let mut pixels = Vec::with_capacity(4 * width as usize * height as usize);
    let mut row = Vec::new();
    for y in 0..height {
        let [red, green, blue] = drawing.backdrop.at(f64::from(y) + 0.5);
        if !row.starts_with(&[red, green, blue]) {
            row = [red, green, blue, u8::MAX].repeat(width as usize);
        }
        pixels.extend_from_slice(&row);
    }
    Pixmap::from_vec(pixels, IntSize::from_wh(width, height)?)
}

fn paint_path(&Mark { ref form, color, opacity, rim }: &Mark, page: &mut Pixmap) {
    // A form whose numbers are beyond an f32 has no path, and is nowhere near the page.
    let Some(path) = path_of(form) else { return };
    let paint_of = |color| {
        let mut paint = Paint::default();
        paint.set_color(ink(color, opacity));
        paint
    };
    let edge = match *form {
        Form::Ring { width, .. } | Form::Stroke { width, .. } => Some((width, color)),
        Form::Polygon { radius, .. } if radius > 0.0 => Some((2.0 * radius, color)),
        Form::Text { size, .. } => rim.map(|rim| (2.0 * Text::RIM * size, rim)),
        _ => None,
    };
    if let Some((width, color)) = edge {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: width as f32, line_cap, line_join, ..Stroke::default() };
        page.stroke_path(&path, &paint_of(color), &stroke, Transform::identity(), None);
    }
    if !matches!(form, Form::Ring { .. } | Form::Stroke { .. }) {
        page.fill_path(&path, &paint_of(color), FillRule::Winding, Transform::identity(), None);
    }
}

fn ink([red, green, blue]: Color, opacity: f64) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, (255.0 * opacity).round() as u8)
}

fn path_of(form: &Form) -> Option<Path> {
    match *form {
        Form::Disc { center, radius } | Form::Ring { center, radius, .. } => {
            PathBuilder::from_circle(center.x as f32, center.y as f32, radius as f32)
        }
        Form::Stroke { ref points, .. } => through(points).finish(),
        Form::Polygon { ref corners, .. } => {
            let mut path = through(corners);
            path.close();
            path.finish()
        }
        Form::Oval { center, axis, half_size } => {
            let [x, y, at] =
                [axis * half_size.x, axis.perp() * half_size.y, center].map(|it| it.as_vec2());
            let stretch = Transform::from_row(x.x, x.y, y.x, y.y, at.x, at.y);
            PathBuilder::from_circle(0.0, 0.0, 1.0)?.transform(stretch)
        }
        Form::Text { ref text, at, size, anchor } => lettering(text, at, size as f32, anchor),
        Form::Halo { .. } | Form::Streak { .. } | Form::Shade { .. } | Form::Picture { .. } => None,
    }
}

fn through(points: &[DVec2]) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(points[0].x as f32, points[0].y as f32);
    points[1..].iter().for_each(|point| path.line_to(point.x as f32, point.y as f32));
    path
}

#[cfg(test)]
mod tests;
