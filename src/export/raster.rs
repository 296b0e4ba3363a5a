//! A drawing as pixels, without a graphics card.

use glam::DVec2;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::drawing::{Drawing, Form, Mark};
use super::lettering::lettering;
use crate::picture::Color;

/// Every pixel is opaque.
pub fn paint(drawing: &Drawing) -> Pixmap {
    let mut page = Pixmap::new(drawing.size.x, drawing.size.y).expect("the size has been checked");
    page.fill(ink(drawing.background, 1.0));
    for Mark { form, color, opacity } in &drawing.marks {
        // A form whose numbers are beyond an f32 has no path, and is nowhere near the page.
        let Some(path) = path_of(form) else { continue };
        let mut paint = Paint::default();
        paint.set_color(ink(*color, *opacity));
        if !matches!(form, Form::Ring { .. } | Form::Stroke { .. }) {
            page.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
        let width = match *form {
            Form::Ring { width, .. } | Form::Stroke { width, .. } => width as f32,
            Form::Polygon { radius, .. } if radius > 0.0 => 2.0 * radius as f32,
            _ => continue,
        };
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        page.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    }
    page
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
    }
}

fn through(points: &[DVec2]) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(points[0].x as f32, points[0].y as f32);
    points[1..].iter().for_each(|point| path.line_to(point.x as f32, point.y as f32));
    path
}
