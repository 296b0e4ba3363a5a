//! `carom render`.

use std::path::PathBuf;

use carom::View;
use glam::{UVec2, uvec2};

use super::play::{self, seconds};
use super::progress::Progress;
use super::{Failure, Opened, output};
use crate::export::{self, Format, Overlay, Plan};
use crate::timeline::Replay;

const USUAL_SIZE: UVec2 = uvec2(1280, 720);
const USUAL_FPS: u32 = 60;
/// A GIF packs badly, so it is smaller and has fewer frames.
const USUAL_GIF_SIZE: UVec2 = uvec2(800, 450);
const USUAL_GIF_FPS: u32 = 25;
/// Viewers slow down a GIF whose frames are shorter than two hundredths of a second.
const TOP_GIF_FPS: u32 = 50;
/// Beyond any screen.
const TOP_FPS: i64 = 1000;
/// Pixels on a side. The largest is that of 8K film, and takes 256 MiB a frame.
const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(clap::Args)]
#[group(id = "render")]
pub struct Options {
    #[command(flatten)]
    play: play::Options,
    /// A .png or .svg of the last moment, or a .gif or .mp4 of the run
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// In pixels [default: 1280x720, and 800x450 for a GIF]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<UVec2>,
    /// Frames a second [default: 60, and 25 for a GIF]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=TOP_FPS))]
    fps: Option<u32>,
    /// Leave out what comes before this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0")]
    start: f64,
    /// Draw this much of each ball's path behind it [default: the scene's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    trails: Option<f64>,
    /// Write these over the picture, as in title,time [default: impacts, if the scene asks]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    overlay: Vec<Overlay>,
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(x, y)| Some(uvec2(side(x)?, side(y)?)));
    let (least, most) = SIDES.into_inner();
    sides.ok_or(format!("expected a size like 1080x1920, with sides from {least} to {most}"))
}

pub fn render(options: Options) -> Result<(), Failure> {
    let Opened { scene, recording, .. } = options.play.open()?;
    output::check_distinct(&options.play.scene, &[&options.output])?;
    let mut replay = Replay::new(scene, recording);
    let ticks = options.play.last_tick(&replay);
    let end = ticks as f64 / f64::from(replay.world().settings().rate);
    let plan = options.plan(replay.run().scene().view(), end).map_err(Failure::Usage)?;

    let mut progress = Progress::towards(ticks);
    export::render(&mut replay, &plan, output::draft(&options.output)?, |tick| {
        progress.reach(tick)
    })?;
    play::verdict(&options.play.scene, &replay)
}

impl Options {
    fn plan(&self, view: View, end: f64) -> Result<Plan, String> {
        let endings = "the output's name must end in .png, .svg, .gif or .mp4";
        let format = Format::of(&self.output).ok_or(endings)?;
        let usual = match format {
            Format::Gif => (USUAL_GIF_SIZE, USUAL_GIF_FPS),
            _ => (USUAL_SIZE, USUAL_FPS),
        };
        let (size, fps) = (self.size.unwrap_or(usual.0), self.fps.unwrap_or(usual.1));
        if format == Format::Gif && fps > TOP_GIF_FPS {
            return Err(format!("a GIF can have at most {TOP_GIF_FPS} frames a second"));
        } else if format == Format::Mp4 && size % 2 != UVec2::ZERO {
            return Err("an MP4 needs an even width and height".into());
        } else if self.start > end {
            return Err(format!("--start is after the end, which --time puts at {end} s"));
        }
        let mut overlays = self.overlay.clone();
        if overlays.is_empty() && view.impact_count {
            overlays.push(Overlay::Impacts);
        }
        let trails = self.trails.unwrap_or(view.trails);
        Ok(Plan { format, size, fps, start: self.start, end, trails, overlays })
    }
}
