//! The pixels of a picture that a ball wears.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgba, RgbaImage};

/// Pixels on a side of a picture in a scene, so that a full set of them opens in seconds.
const LONGEST_SIDE: u32 = 2048;
/// The same for a photo that is to be shrunk: enough for a camera of a hundred megapixels.
const LONGEST_SIDE_OF_PHOTO: u32 = 12_000;
const JPEG_QUALITY: u8 = 88;
/// In a JPEG, the marks at the start of its pixels and at its end.
const JPEG_MARKS: [[u8; 2]; 2] = [[0xff, 0xda], [0xff, 0xd9]];

/// The middle of a picture, with premultiplied alpha.
pub struct Square {
    /// Each half the size of the one before, so that a small ball does not sparkle as it turns.
    sizes: Vec<RgbaImage>,
}

impl Square {
    /// Sharp on a marble that is a quarter of a film wide.
    pub const SIDE: u32 = 256;

    /// From red, green, blue and alpha for each of its pixels.
    pub fn of_premultiplied(pixels: Vec<u8>) -> Self {
        let whole = RgbaImage::from_raw(Self::SIDE, Self::SIDE, pixels);
        let half = |it: &RgbaImage| {
            (it.width() > 1).then(|| imageops::thumbnail(it, it.width() / 2, it.width() / 2))
        };
        Self { sizes: std::iter::successors(whole, half).collect() }
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut pixels = middle_of(bytes, LONGEST_SIDE)?.into_rgba8();
        for Rgba([color @ .., alpha]) in pixels.pixels_mut() {
            *color = color.map(|it| (u16::from(it) * u16::from(*alpha) / 255) as u8);
        }
        Ok(Self::of_premultiplied(pixels.into_raw()))
    }

    /// The smallest that has so many pixels on a side, or else the largest.
    pub fn of_at_least(&self, side: u32) -> &RgbaImage {
        self.sizes.iter().rfind(|it| it.width() >= side).unwrap_or(&self.sizes[0])
    }
}

/// The file of a photo's middle: a JPEG, unless it has to be see-through.
pub(super) fn shrunk(photo: &[u8]) -> Result<Vec<u8>, String> {
    let (middle, mut file) = (middle_of(photo, LONGEST_SIDE_OF_PHOTO)?, Cursor::new(Vec::new()));
    let pixels = middle.to_rgba8();
    let written = match pixels.pixels().any(|pixel| pixel[3] < u8::MAX) {
        true => pixels.write_to(&mut file, ImageFormat::Png),
        false => JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).encode_image(&pixels),
    };
    written.map(|()| file.into_inner()).map_err(|error| format!("cannot be shrunk: {error}"))
}

/// Upright, square, and [`Square::SIDE`] pixels across.
fn middle_of(bytes: &[u8], longest_side: u32) -> Result<DynamicImage, String> {
    let damaged = |error: ImageError| format!("is damaged ({})", error.to_string().trim());
    let format = image::guess_format(bytes).map_err(damaged)?;
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > longest_side {
        return Err(format!(
            "has {width} × {height} pixels, but may have at most {longest_side} on a side"
        ));
    }
    // The decoder would fill the rest with grey.
    let last = |mark: [u8; 2]| bytes.windows(2).rposition(|pair| pair == mark);
    if format == ImageFormat::Jpeg && last(JPEG_MARKS[1]) <= last(JPEG_MARKS[0]) {
        return Err("is damaged (its end is missing)".into());
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let whole = DynamicImage::from_decoder(decoder).map_err(damaged)?;

    let side = width.min(height);
    let middle = whole.crop_imm((width - side) / 2, (height - side) / 2, side, side);
    let mut middle = match side > 2 * Square::SIDE {
        true => middle.thumbnail_exact(Square::SIDE, Square::SIDE),
        false => middle.resize_exact(Square::SIDE, Square::SIDE, FilterType::CatmullRom),
    };
    middle.apply_orientation(orientation);
    Ok(middle)
}
