//! Turns runs into files for other programs: tables, pictures and films.
//!
//! The `camera` makes a `drawing` of each moment, from the shapes that the window draws too.
//! `svg` writes a drawing as it is, and `raster` turns it into pixels for the other formats.

mod camera;
mod drawing;
mod gif;
mod mp4;
mod overlay;
mod raster;
mod svg;
pub mod tables;

use std::io::{self, Write};
use std::path::Path;

use glam::UVec2;

use crate::files::{Draft, SaveError};
use crate::timeline::Replay;
use camera::Camera;
pub use overlay::Overlay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
    Gif,
    Mp4,
}

impl Format {
    /// The one that a file's name ends in.
    pub fn of(path: &Path) -> Option<Self> {
        let all = [("png", Self::Png), ("svg", Self::Svg), ("gif", Self::Gif), ("mp4", Self::Mp4)];
        let ending = path.extension()?;
        all.into_iter().find(|known| ending.eq_ignore_ascii_case(known.0)).map(|known| known.1)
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
    /// Seconds of path behind the balls.
    pub trails: f64,
    pub overlays: Vec<Overlay>,
}

impl Plan {
    /// A film stops a frame short of its end, so that a motion that repeats loops smoothly.
    fn frame_times(&self) -> impl Iterator<Item = f64> {
        let fps = f64::from(self.fps);
        let frames = ((self.end - self.start) * fps).round().max(1.0) as u64;
        (0..frames).map(move |frame| self.start + frame as f64 / fps)
    }
}

/// Plays `replay` from its start into `out`, a frame at a time. `on_tick` hears how far it is.
pub fn render(
    replay: &mut Replay,
    plan: &Plan,
    mut out: Draft,
    on_tick: impl FnMut(u64),
) -> Result<(), SaveError> {
    let mut camera = Camera::new(replay, plan, on_tick);
    let mut write = || -> io::Result<()> {
        let mut pixels_at = |time| raster::paint(&camera.draw(time));
        match plan.format {
            Format::Svg => svg::write(&mut out, &camera.draw(plan.end)),
            Format::Png => out.write_all(&pixels_at(plan.end).encode_png()?),
            Format::Gif => gif::write(&mut out, plan, plan.frame_times().map(pixels_at)),
            Format::Mp4 => mp4::write(&out, plan, plan.frame_times().map(pixels_at)),
        }
    };
    write().map_err(SaveError::at(out.path()))?;
    out.finish()
}
