//! A looping GIF. Each frame holds only the pixels that have changed, which keeps it small.

use std::cmp::Reverse;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::Plan;
use crate::host::jobs::pause;
use crate::picture::Color;

/// The place in each frame's palette that stands for a pixel that stays as it was.
const UNCHANGED: u8 = 0;
/// The rest of a palette.
const MOST_COLORS: usize = 255;
/// So many of the commonest colours are kept exactly.
const EXACT_COLORS: usize = 64;
/// A rarer colour gets a place only if it is this far from all that have one, or the many shades
/// of one edge would crowd out a small ball. Each pass asks for less.
const SPACINGS: [u32; 3] = [32, 12, 1];
/// GIF counts time in hundredths of a second.
const CLOCK_RATE: u64 = 100;

pub async fn write(
    out: impl Write,
    plan: &Plan,
    pages: impl Iterator<Item = io::Result<Pixmap>>,
) -> io::Result<()> {
    let encode = async {
        let mut encoder = Encoder::new(out, plan.size.x as u16, plan.size.y as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        // Rounding the times rather than the delays keeps a long film from drifting.
        let time_of = |frame: u64| frame * CLOCK_RATE / u64::from(plan.fps);
        let mut last = None;
        for (number, page) in (0..).zip(pages) {
            let page = page?;
            let delay = (time_of(number + 1) - time_of(number)) as u16;
            encoder.write_frame(&Frame { delay, ..difference(last.as_ref(), &page) })?;
            last = Some(page);
            pause().await;
        }
        encoder.into_inner().map(drop)
    };
    encode.await.map_err(|error| match error {
        EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    })
}

/// The frame that turns the `last` page into this one.
fn difference(last: Option<&Pixmap>, page: &Pixmap) -> Frame<'static> {
    let width = page.width() as usize;
    let change_at = |place: usize| {
        let pixel = page.pixels()[place];
        let changed = last.is_none_or(|last| last.pixels()[place] != pixel);
        changed.then(|| [pixel.red(), pixel.green(), pixel.blue()])
    };
    let mut counts = FxHashMap::default();
    let (mut left, mut top, mut right, mut bottom) = (usize::MAX, usize::MAX, 0, 0);
    for place in 0..page.pixels().len() {
        let Some(color) = change_at(place) else { continue };
        *counts.entry(color).or_default() += 1;
        let (x, y) = (place % width, place / width);
        (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), y);
    }
    // If nothing has changed, this leaves one clear pixel.
    let (left, top) = (left.min(right), top.min(bottom));

    let palette = palette_for(&counts);
    let nearest = |color| (1..=u8::MAX).zip(&palette).min_by_key(|entry| distance(color, *entry.1));
    let codes: FxHashMap<_, _> =
        counts.keys().filter_map(|&color| Some((color, nearest(color)?.0))).collect();
    let places = (top..=bottom).flat_map(|y| (left..=right).map(move |x| y * width + x));
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        buffer: places.map(|place| change_at(place).map_or(UNCHANGED, |it| codes[&it])).collect(),
        palette: Some([&Color::default(), palette.as_flattened()].concat()),
        transparent: Some(UNCHANGED),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}

/// The usual quantisers average colours. Then the ground that a ball uncovers would come back in
/// a slightly other shade, and every ball would leave a smear.
fn palette_for(counts: &FxHashMap<Color, u32>) -> Vec<Color> {
    let mut colors: Vec<_> = counts.keys().copied().collect();
    colors.sort_unstable_by_key(|color| (Reverse(counts[color]), *color));
    let rarer = colors.split_off(EXACT_COLORS.min(colors.len()));
    for spacing in SPACINGS {
        for &color in &rarer {
            let is_apart = |chosen: &Color| distance(color, *chosen) >= spacing;
            if colors.len() < MOST_COLORS && colors.iter().all(is_apart) {
                colors.push(color);
            }
        }
    }
    colors
}

fn distance(a: Color, b: Color) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}
