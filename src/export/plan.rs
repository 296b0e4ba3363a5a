//! What is to be rendered, and which moment of the run each frame shows.

use std::ops::RangeInclusive;
use std::path::Path;

use glam::{UVec2, uvec2};

use super::wav;
use crate::host::IS_PAGE;
use crate::picture::{Follow, Palette, Proportions, palette};
use crate::scene::{FilmShape, ViewEntry};
use crate::sound::Span;

/// Pixels on a side. The largest is that of 8K film, and takes 256 MiB a frame.
/// The page stops at 4K.
pub const SIDES: RangeInclusive<u32> = 16..=if IS_PAGE { 4096 } else { 8192 };
/// Beyond any screen.
pub const TOP_FPS: u32 = 1000;
/// Viewers slow down a GIF whose frames are shorter than two hundredths of a second.
const TOP_GIF_FPS: u32 = 50;
/// Its pixels on the shorter side.
const USUAL_GIF: u32 = 450;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
    Gif,
    Mp4,
    Wav,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Png, Self::Svg, Self::Gif, Self::Mp4, Self::Wav];

    /// The one that a file's name ends in.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Self::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.ending()))
    }

    pub fn ending(self) -> &'static str {
        ["png", "svg", "gif", "mp4", "wav"][self as usize]
    }

    /// Whether it holds a stretch of the run, and not one moment.
    pub fn lasts(self) -> bool {
        !matches!(self, Self::Png | Self::Svg)
    }

    /// The size and the frame rate. A GIF packs badly, so it is smaller and has fewer frames.
    pub fn usual(self, film: Option<FilmShape>) -> (UVec2, u32) {
        let size = film.map_or(uvec2(1280, 720), |film| film.pixels().into());
        if self == Self::Gif { (size * USUAL_GIF / size.min_element(), 25) } else { (size, 60) }
    }
}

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
    /// The overlays and their settings, the zoom and the pan, the speed and the countdown.
    pub view: ViewEntry,
    pub palette: &'static Palette,
    /// Whether an MP4 has sound.
    pub sound: bool,
    /// What to have in the frame and what to follow, if not what the scene says.
    pub framing: Option<(Proportions, Option<Follow>)>,
}

/// What one frame shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    /// On the world's clock.
    pub time: f64,
    /// How long the countdown has run, while the start waits for it.
    pub counted: Option<f64>,
}

impl Plan {
    /// The first moment of a run, as is usual for the format and the view.
    pub fn new(format: Format, view: ViewEntry) -> Self {
        let ((size, fps), palette) = (format.usual(view.film), &palette::DARK);
        Self { format, size, fps, start: 0.0, end: 0.0, view, palette, sound: false, framing: None }
    }

    /// Says why it cannot be carried out.
    pub fn check(&self) -> Result<(), String> {
        if self.format == Format::Mp4 && IS_PAGE {
            Err("an MP4 needs the desktop program, since a page cannot run ffmpeg".into())
        } else if self.format == Format::Gif && self.fps > TOP_GIF_FPS {
            Err(format!("a GIF can have at most {TOP_GIF_FPS} frames a second"))
        } else if self.format == Format::Mp4 && self.size % 2 != UVec2::ZERO {
            Err("an MP4 needs an even width and height".into())
        } else if self.start > self.end {
            Err(format!("the start is after the end, which is at {} s", self.end))
        } else if self.is_heard() && self.seconds() > wav::LONGEST {
            Err(format!("sound can last for at most {} hours", wav::LONGEST / 3600.0))
        } else {
            Ok(())
        }
    }

    /// The seconds of the film that come before the run. Only its start is counted down to.
    pub fn countdown(&self) -> f64 {
        let is_film = matches!(self.format, Format::Gif | Format::Mp4);
        if is_film && self.start == 0.0 { self.view.countdown } else { 0.0 }
    }

    /// How long the film takes to watch.
    pub fn seconds(&self) -> f64 {
        self.countdown() + (self.end - self.start) / self.view.speed
    }

    pub(super) fn is_heard(&self) -> bool {
        self.format == Format::Wav || (self.format == Format::Mp4 && self.sound)
    }

    /// The part of the run's sound that goes with the frames.
    pub(super) fn span(&self) -> Span {
        let whole_frames = self.frame_count() as f64 / f64::from(self.fps);
        let seconds = if self.format == Format::Wav { self.seconds() } else { whole_frames };
        Span { start: self.start, speed: self.view.speed, lead_in: self.countdown(), seconds }
    }

    fn frame_count(&self) -> u64 {
        (self.seconds() * f64::from(self.fps)).round().max(1.0) as u64
    }

    pub(super) fn last_moment(&self) -> Moment {
        Moment { time: self.end, counted: None }
    }

    /// A film stops a frame short of its end, so that a motion that repeats loops smoothly.
    pub(super) fn moments(&self) -> impl Iterator<Item = Moment> {
        (0..self.frame_count()).map(move |frame| {
            let watched = frame as f64 / f64::from(self.fps);
            let time = self.start + (watched - self.countdown()).max(0.0) * self.view.speed;
            Moment { time, counted: Some(watched).filter(|&it| it < self.countdown()) }
        })
    }
}
