//! Turns runs into files for other programs: tables, pictures and films.
//!
//! The `camera` makes a `drawing` of each moment, from the shapes that the window draws too.
//! `svg` writes a drawing as it is, and `raster` turns it into pixels for the other formats.

mod camera;
mod drawing;
mod gif;
pub mod graph;
mod lettering;
mod mp4;
mod raster;
mod svg;
pub mod tables;

use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use glam::{UVec2, uvec2};

use crate::host::files::{Draft, SaveError};
use crate::picture::{Follow, Palette, Picture, Region, Sheet};
use crate::scene::ViewEntry;
use crate::timeline::Replay;
use camera::Camera;

/// Pixels on a side. The largest is that of 8K film, and takes 256 MiB a frame.
pub const SIDES: RangeInclusive<u32> = 16..=8192;
/// Beyond any screen.
pub const TOP_FPS: u32 = 1000;
/// Viewers slow down a GIF whose frames are shorter than two hundredths of a second.
const TOP_GIF_FPS: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
    Gif,
    Mp4,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Png, Self::Svg, Self::Gif, Self::Mp4];

    /// The one that a file's name ends in.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Self::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.ending()))
    }

    pub fn ending(self) -> &'static str {
        ["png", "svg", "gif", "mp4"][self as usize]
    }

    /// The size and the frame rate. A GIF packs badly, so it is smaller and has fewer frames.
    pub fn usual(self) -> (UVec2, u32) {
        if self == Self::Gif { (uvec2(800, 450), 25) } else { (uvec2(1280, 720), 60) }
    }
}

/// What to render.
pub struct Plan {
    pub format: Format,
    /// In pixels.
    pub size: UVec2,
    /// Frames a second.
    pub fps: u32,
    /// The seconds at which a film starts.
    pub start: f64,
    /// The seconds at which a film ends, or that a picture shows.
    pub end: f64,
    /// The overlays and their settings, the zoom and the pan.
    pub view: ViewEntry,
    pub palette: &'static Palette,
    /// What to have in the frame and what to follow, if not what the scene says.
    pub framing: Option<(Region, Option<Follow>)>,
}

impl Plan {
    /// The first moment of a run, as is usual for the format and the view.
    pub fn new(format: Format, view: ViewEntry) -> Self {
        let ((size, fps), palette) = (format.usual(), &crate::picture::palette::DARK);
        Self { format, size, fps, start: 0.0, end: 0.0, view, palette, framing: None }
    }

    /// Says why it cannot be carried out.
    pub fn check(&self) -> Result<(), String> {
        if self.format == Format::Gif && self.fps > TOP_GIF_FPS {
            Err(format!("a GIF can have at most {TOP_GIF_FPS} frames a second"))
        } else if self.format == Format::Mp4 && self.size % 2 != UVec2::ZERO {
            Err("an MP4 needs an even width and height".into())
        } else if self.start > self.end {
            Err(format!("the start is after the end, which is at {} s", self.end))
        } else {
            Ok(())
        }
    }

    /// A film stops a frame short of its end, so that a motion that repeats loops smoothly.
    fn frame_times(&self) -> impl Iterator<Item = f64> {
        let fps = f64::from(self.fps);
        let frames = ((self.end - self.start) * fps).round().max(1.0) as u64;
        (0..frames).map(move |frame| self.start + frame as f64 / fps)
    }
}

/// Plays `replay` from its start into `out`, a frame at a time. `go_on` hears which tick it has
/// reached, and may call it off.
pub fn render(
    replay: &mut Replay,
    plan: &Plan,
    mut out: Draft,
    go_on: impl FnMut(u64) -> bool,
) -> Result<(), SaveError> {
    let reached = RefCell::new((0, go_on));
    let check_wanted = |tick: Option<u64>| {
        let (last, go_on) = &mut *reached.borrow_mut();
        *last = tick.unwrap_or(*last);
        if go_on(*last) { Ok(()) } else { Err(io::Error::other("it was called off")) }
    };
    let mut camera = Camera::new(replay, plan, |tick| check_wanted(Some(tick)));
    let mut write = || -> io::Result<()> {
        let mut pixels_at = |time| camera.draw(time).map(|drawing| raster::paint(&drawing));
        match plan.format {
            Format::Svg => svg::write(&mut out, &camera.draw(plan.end)?),
            Format::Png => out.write_all(&pixels_at(plan.end)?.encode_png()?),
            Format::Gif => gif::write(&mut out, plan, plan.frame_times().map(pixels_at)),
            Format::Mp4 => {
                mp4::write(&out, plan, plan.frame_times().map(pixels_at), || check_wanted(None))
            }
        }
    };
    write().and_then(|()| check_wanted(None)).map_err(SaveError::at(out.path()))?;
    out.finish()
}

/// A PNG of just the `area` of a picture, at so many `pixels_per_point`.
pub fn screenshot(picture: &Picture, sheet: Sheet, pixels_per_point: f64) -> io::Result<Vec<u8>> {
    let size = (sheet.area.size() / sheet.point * pixels_per_point).round().as_uvec2();
    let size = size.clamp(UVec2::splat(*SIDES.start()), UVec2::splat(*SIDES.end()));
    Ok(raster::paint(&drawing::Drawing::on(picture, sheet, size)).encode_png()?)
}

/// The pixels of a plan's last moment, as red, green, blue and alpha. It has no words, which would
/// be too small to read.
pub fn thumbnail(replay: &mut Replay, plan: &Plan) -> io::Result<Vec<u8>> {
    let mut drawing = Camera::new(replay, plan, |_| Ok(())).draw(plan.end)?;
    drawing.marks.retain(|mark| !matches!(mark.form, drawing::Form::Text { .. }));
    Ok(raster::paint(&drawing).take())
}
