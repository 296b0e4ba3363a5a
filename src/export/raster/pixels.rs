//! The forms that are painted as the window's shader does it: each pixel by where it lies in the
//! form. That costs only the pixels that a form covers, where a blur would cost the whole page.

use glam::{DVec2, Vec2, Vec4, dvec2};
use tiny_skia::Pixmap;

use crate::export::drawing::profiles::{
    STREAK_END, at_least, bell, dusk, onset, opacity_of, within_unit,
};
use crate::export::drawing::{FLIP_Y, Form, Mark};
use crate::picture::{Color, LIT_SPOT};
use crate::scene::Square;

/// In pixels. A larger disc or a wider line is mostly inside, which a path fills more quickly.
const LARGEST_SOLID: f64 = 64.0;

/// A rectangle on the page that holds a form.
#[derive(Clone, Copy)]
struct Patch {
    center: DVec2,
    axis: DVec2,
    half_size: DVec2,
}

/// Returns false for a form that is left to be drawn as a path.
pub fn paint(mark: &Mark, page: &mut Pixmap) -> bool {
    let (color, opacity) = (mark.color, mark.opacity as f32);
    match mark.form {
        Form::Disc { center, radius } if radius < LARGEST_SOLID => {
            rounded(Patch::along([center; 2], DVec2::ZERO), radius, mark, page);
        }
        Form::Stroke { ref points, width } if points.len() == 2 && width < LARGEST_SOLID => {
            rounded(Patch::along([points[0], points[1]], DVec2::ZERO), width / 2.0, mark, page);
        }
        // As a path with a stroke around it, a see-through card would be darker where they overlap.
        Form::Polygon { ref corners, radius } if radius > 0.0 => {
            let &[a, b, c, d] = &corners[..] else { return false };
            let core = Patch::along([a.midpoint(d), b.midpoint(c)], DVec2::Y * a.distance(d) / 2.0);
            rounded(core, radius, mark, page);
        }
        Form::Halo { center, radius } => {
            let scale = radius.powi(-2) as f32;
            let patch = Patch::along([center; 2], DVec2::splat(radius));
            patch.tint(page, color, |x, y| opacity * bell((x * x + y * y) * scale));
        }
        Form::Streak { ends, reach } => {
            let (half, scale) = (ends[0].distance(ends[1]) as f32 / 2.0, reach.recip() as f32);
            let patch = Patch::along(ends, dvec2(STREAK_END.into(), 1.0) * reach);
            patch.tint(page, color, |x, y| {
                let along = onset((x + half) * scale) - onset((x - half) * scale);
                opacity_of(opacity * along * bell(y * y * scale * scale))
            });
        }
        Form::Shade { center, radius } => {
            let lit = (LIT_SPOT * FLIP_Y * radius).as_vec2();
            let (patch, radius) =
                (Patch::along([center; 2], DVec2::splat(radius + 0.5)), radius as f32);
            let scale = (radius + lit.length()).recip();
            patch.tint(page, color, |x, y| {
                let covered = coverage(length(x, y) - radius);
                opacity * covered * dusk(length(x - lit.x, y - lit.y) * scale)
            });
        }
        Form::Picture { center, radius, axis, ref square } => {
            let patch = Patch { center, axis, half_size: DVec2::splat(radius + 0.5) };
            picture(patch, radius as f32, square, opacity, page);
        }
        _ => return false,
    }
    true
}

/// How much of a pixel is covered when its centre lies this far outside an edge.
#[inline(always)]
fn coverage(outside: f32) -> f32 {
    within_unit(0.5 - outside)
}

#[inline(always)]
fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// A rectangle that is grown by a radius.
fn rounded(core: Patch, radius: f64, mark: &Mark, page: &mut Pixmap) {
    let patch = Patch { half_size: core.half_size + radius + 0.5, ..core };
    let (half, radius) = (core.half_size.as_vec2(), radius as f32);
    // One that is thinner than a pixel covers no more of it than that.
    let opacity = mark.opacity as f32 * within_unit(2.0 * (radius + half.min_element()));
    patch.tint(page, mark.color, |x, y| {
        let beyond = length(at_least(0.0, x.abs() - half.x), at_least(0.0, y.abs() - half.y));
        opacity * coverage(beyond - radius)
    });
}

fn picture(patch: Patch, radius: f32, square: &Square, opacity: f32, page: &mut Pixmap) {
    let image = square.of_at_least((1.5 * radius) as u32);
    let side = image.width() as f32;
    let texel = |at: Vec2| {
        let at = at.clamp(Vec2::ZERO, Vec2::splat(side - 1.0));
        Vec4::from(image.get_pixel(at.x as u32, at.y as u32).0.map(f32::from))
    };
    patch.for_each_row(page, |row, start, step| {
        for (index, pixel) in row.iter_mut().enumerate() {
            let at = start + step * index as f32;
            let covered = opacity * coverage(at.length() - radius);
            if covered == 0.0 {
                continue;
            }
            let at = (at / radius + 1.0) * (side / 2.0) - 0.5;
            let (corner, share) = (at.floor(), at - at.floor());
            let along = |at: Vec2| texel(at).lerp(texel(at + Vec2::X), share.x);
            let over = along(corner).lerp(along(corner + Vec2::Y), share.y) * covered;
            let blend = over + Vec4::from(pixel.map(f32::from)) * (1.0 - over.w / 255.0);
            *pixel = blend.to_array().map(|channel| (channel + 0.5) as u8);
        }
    });
}

impl Patch {
    /// Around a line, with so much `room` beyond its ends and its sides.
    fn along([from, to]: [DVec2; 2], room: DVec2) -> Self {
        let half_size = room + DVec2::X * (from.distance(to) / 2.0);
        Self { center: from.midpoint(to), axis: (to - from).normalize_or(DVec2::X), half_size }
    }

    /// Calls `each` with the pixels of a row that are in it, the place of the first in its own
    /// axes, and the step from one to the next.
    #[inline(always)]
    fn for_each_row(self, page: &mut Pixmap, mut each: impl FnMut(&mut [[u8; 4]], Vec2, Vec2)) {
        let (width, height) = (page.width() as usize, page.height() as usize);
        let pixels = page.data_mut().as_chunks_mut::<4>().0;
        let step = self.axis * FLIP_Y;
        let reach = self.half_size.dot(dvec2(self.axis.y, self.axis.x).abs());
        // The pixels whose centres lie between two places.
        let between = |from: f64, to: f64, count: usize| {
            (from + 0.5) as usize..((to + 0.5) as usize).min(count)
        };
        for y in between(self.center.y - reach, self.center.y + reach, height) {
            let edge = step.rotate(dvec2(0.0, y as f64 + 0.5) - self.center);
            // Where the row crosses each pair of sides. Those that it runs along are infinitely far.
            let [one, other] = [-1.0, 1.0].map(|side| (side * self.half_size - edge) / step);
            let span = between(one.min(other).max_element(), one.max(other).min_element(), width);
            if !span.is_empty() {
                let start = edge + step * (span.start as f64 + 0.5);
                each(&mut pixels[y * width..][span], start.as_vec2(), step.as_vec2());
            }
        }
    }

    /// Lays a colour over it, as thickly as `opacity_at` says. Nothing in the loop branches, so the
    /// compiler does several pixels at once.
    #[inline(always)]
    fn tint(self, page: &mut Pixmap, color: Color, opacity_at: impl Fn(f32, f32) -> f32) {
        /// Adding this to an `f32` leaves the nearest whole number in its lowest bits.
        const ROUNDER: f32 = (1 << 23) as f32;
        let color = color.map(f32::from);
        self.for_each_row(page, |row, start, step| {
            for (index, pixel) in (0i32..).zip(row) {
                let (along, old) = (index as f32, u32::from_le_bytes(*pixel));
                let opacity = opacity_at(start.x + step.x * along, start.y + step.y * along);
                let channel = |place: usize| {
                    let old = (old >> (8 * place) & 0xff) as i32 as f32;
                    ((old + (color[place] - old) * opacity + ROUNDER).to_bits() & 0xff)
                        << (8 * place)
                };
                *pixel = (channel(0) | channel(1) | channel(2) | 0xff << 24).to_le_bytes();
            }
        });
    }
}
