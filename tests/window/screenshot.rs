//! The screen's pixels, and measurements of what they show.

use std::fs;
use std::path::Path;

use glam::{DVec2, dvec2};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

pub type Color = [u8; 3];

/// A run of fewer pixels than this is part of some text or outline.
const SHORTEST_RUN: usize = 12;

pub struct Screenshot {
    width: usize,
    pixels: Vec<Color>,
}

/// All the pixels of one colour.
#[derive(Clone, Copy)]
pub struct Blob {
    pub center: DVec2,
    pub width: f64,
    /// The direction in which it is longest, counter-clockwise, from -90 to 90.
    pub degrees: f64,
}

impl Screenshot {
    pub fn take(x: &impl Connection) -> Self {
        let screen = &x.setup().roots[0];
        let (width, height) = (screen.width_in_pixels, screen.height_in_pixels);
        let image = x.get_image(ImageFormat::Z_PIXMAP, screen.root, 0, 0, width, height, u32::MAX);
        let bytes = image.unwrap().reply().unwrap().data;
        let pixels = bytes.chunks_exact(4).map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect();
        Self { width: width.into(), pixels }
    }

    pub fn pixel(&self, at: DVec2) -> Color {
        self.pixels[at.y as usize * self.width + at.x as usize]
    }

    pub fn blob(&self, color: Color) -> Option<Blob> {
        let indices = (0..self.pixels.len()).filter(|&index| self.pixels[index] == color);
        let points: Vec<_> = indices
            .map(|index| dvec2((index % self.width) as f64, (index / self.width) as f64) + 0.5)
            .collect();
        let left = points.iter().map(|point| point.x).reduce(f64::min)?;
        let right = points.iter().map(|point| point.x).reduce(f64::max)?;
        let center = points.iter().sum::<DVec2>() / points.len() as f64;
        // Doubling each offset's angle makes opposite ends add up instead of cancelling.
        let doubled: DVec2 = points.iter().map(|&p| (p - center).rotate(p - center)).sum();
        Some(Blob { center, width: right - left, degrees: -doubled.to_angle().to_degrees() / 2.0 })
    }

    /// Whether there is a pixel of this colour within a few of a place.
    pub fn has_near(&self, at: DVec2, color: Color) -> bool {
        let mut offsets = (-3..=3).flat_map(|y| (-3..=3).map(move |x| dvec2(x.into(), y.into())));
        offsets.any(|offset| self.pixel(at + offset) == color)
    }

    /// The middle of each stretch of `color` in the column `x`, from the top down.
    pub fn runs_down(&self, x: f64, color: Color) -> Vec<DVec2> {
        let height = self.pixels.len() / self.width;
        let column: Vec<_> = (0..height).map(|y| dvec2(x, y as f64)).collect();
        let runs = column.split(|&at| self.pixel(at) != color);
        runs.filter(|run| run.len() >= SHORTEST_RUN).map(|run| run[run.len() / 2]).collect()
    }

    /// Compares a part of the screen that lies well inside the stage, away from any numbers.
    pub fn stage_differs_from(&self, other: &Self) -> bool {
        let mut points = (80..640).flat_map(|y| (60..950).map(move |x| dvec2(x.into(), y.into())));
        points.any(|at| self.pixel(at) != other.pixel(at))
    }

    pub fn save(&self, path: &Path) {
        let header = format!("P6 {} {} 255\n", self.width, self.pixels.len() / self.width);
        fs::write(path, [header.as_bytes(), self.pixels.as_flattened()].concat()).unwrap();
    }
}
