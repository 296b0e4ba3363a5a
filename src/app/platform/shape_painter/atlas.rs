//! The pictures that balls wear, side by side in one texture.

use std::sync::Arc;

use macroquad::miniquad::{FilterMode, MipmapFilterMode, TextureId, TextureParams};

use crate::app::platform::gpu::Gpu;
use crate::scene::Square;

/// Pixels on a side that any graphics card can take. The more pictures, the fewer each gets.
const LARGEST: u32 = 2048;

#[derive(Default)]
pub struct Atlas {
    /// Row by row.
    squares: Vec<Arc<Square>>,
    /// Whether each has been asked for in this frame.
    asked: Vec<bool>,
    /// With the number of squares that are on it.
    texture: Option<(TextureId, usize)>,
}

impl Atlas {
    /// Starts afresh once most of it is out of use, as after another scene was opened.
    pub fn begin_frame(&mut self) {
        let unused = self.asked.iter().filter(|asked| !**asked).count();
        if unused > (LARGEST / Square::SIDE).pow(2) as usize / 2 && 2 * unused > self.asked.len() {
            self.squares.clear();
            self.texture.iter_mut().for_each(|texture| texture.1 = 0);
        }
        self.asked = vec![false; self.squares.len()];
    }

    pub fn place_of(&mut self, square: &Arc<Square>) -> usize {
        let known = self.squares.iter().position(|it| Arc::ptr_eq(it, square));
        let place = known.unwrap_or_else(|| {
            self.squares.push(Arc::clone(square));
            self.asked.push(true);
            self.squares.len() - 1
        });
        self.asked[place] = true;
        place
    }

    /// It has as many rows.
    pub fn columns(&self) -> u32 {
        ((self.squares.len() as f64).sqrt().ceil() as u32).next_power_of_two()
    }

    /// With every picture that has a place.
    pub fn texture(&mut self, gpu: &mut Gpu) -> TextureId {
        match self.texture {
            Some((texture, count)) if count == self.squares.len() => return texture,
            Some((outdated, _)) => gpu.delete_texture(outdated),
            None => {}
        }
        let (columns, cell) = (self.columns(), Square::SIDE.min(LARGEST / self.columns()));
        let mut pixels = image::RgbaImage::new(columns * cell, columns * cell);
        for (place, square) in (0..).zip(&self.squares) {
            let [x, y] = [place % columns, place / columns].map(|it| i64::from(it * cell));
            image::imageops::replace(&mut pixels, square.of_at_least(cell), x, y);
        }
        let params = TextureParams {
            width: pixels.width(),
            height: pixels.height(),
            min_filter: FilterMode::Linear,
            mipmap_filter: MipmapFilterMode::Linear,
            allocate_mipmaps: true,
            ..TextureParams::default()
        };
        let texture = gpu.new_texture_from_data_and_format(&pixels, params);
        gpu.texture_generate_mipmaps(texture);
        gpu.texture_set_min_filter(texture, FilterMode::Linear, MipmapFilterMode::Linear);
        self.texture = Some((texture, self.squares.len()));
        texture
    }
}
