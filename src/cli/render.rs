//! `carom render`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::{UVec2, uvec2};
use heck::ToKebabCase;

use super::play::{self, seconds};
use super::progress::Progress;
use super::{Failure, output, report};
use crate::export::{self, Format, Plan, SIDES, TOP_FPS};
use crate::host::files::Draft;
use crate::host::jobs::at_once;
use crate::picture::palette;
use crate::scene::{Overlay, Scene, Shading, Style, ViewEntry};
use crate::sound;
use crate::source::Opened;
use crate::timeline::Replay;

#[derive(clap::Args)]
#[group(id = "render")]
pub struct Options {
    #[command(flatten)]
    play: play::Options,
    /// A .png or .svg of the last moment, a .gif or .mp4 of the run, or a .wav of its sound
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// In pixels [default: that of the scene's film, or 1280x720; a GIF is smaller]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<UVec2>,
    /// Frames a second [default: 60, and 25 for a GIF]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(TOP_FPS)))]
    fps: Option<u32>,
    /// Leave out what comes before this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0")]
    start: f64,
    /// Run at this many times real time, so 0.25 is slow motion [default: the scene's, or 1]
    #[arg(long, value_name = "X", value_parser = within(ViewEntry::SPEEDS), allow_negative_numbers = true)]
    speed: Option<f64>,
    /// Count down for so long before the start [default: the scene's]
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0..=ViewEntry::LONGEST_COUNTDOWN))]
    countdown: Option<f64>,
    /// Draw this much of each ball's path behind it [default: the scene's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    trails: Option<f64>,
    /// Draw these over the picture, as in velocity,names [default: the scene's]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = one_of(Overlay::ALL, Overlay::WORDS))]
    overlay: Vec<Option<Overlay>>,
    /// Colour the balls by this [default: the scene's]
    #[arg(long, value_name = "WHAT", value_parser = one_of(Shading::ALL, Shading::WORDS))]
    color_by: Option<std::option::Option<Shading>>,
    /// Draw in this look [default: the scene's]
    #[arg(long, value_name = "LOOK", value_parser = one_of(Style::ALL, Style::WORDS))]
    look: Option<std::option::Option<Style>>,
    /// Give an MP4 sound even if the scene has no notes or music
    #[arg(long)]
    sound: bool,
    /// Give an MP4 no sound
    #[arg(long, conflicts_with = "sound")]
    silent: bool,
    /// Draw dark on white
    #[arg(long)]
    light: bool,
}

/// Reads the word that a scene has for a choice, but spelt as in `center-of-mass`; or else `none`.
fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    words: &[&str],
) -> impl TypedValueParser<Value = Option<T>> {
    let words: Vec<_> =
        words.iter().map(|word| word.to_kebab_case()).chain(["none".to_owned()]).collect();
    PossibleValuesParser::new(words.clone())
        .map(move |typed| all.get(words.iter().position(|word| *word == typed)?).copied())
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or(format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(x, y)| Some(uvec2(side(x)?, side(y)?)));
    let (least, most) = SIDES.into_inner();
    sides.ok_or(format!("expected a size like 1080x1920, with sides from {least} to {most}"))
}

pub fn render(options: Options) -> Result<(), Failure> {
    let Opened { scene, recording, .. } = options.play.open()?;
    output::check_spares_scenes(&options.play.scene, &options.output)?;
    let mut replay = Replay::new(scene, recording);
    let ticks = options.play.last_tick(&replay);
    let end = ticks as f64 / f64::from(replay.world().settings().rate);
    let plan = options.plan(replay.run().scene(), end).map_err(Failure::Usage)?;

    let mut progress = Progress::towards(ticks);
    at_once(export::render(&mut replay, &plan, Draft::new(&options.output)?, |tick| {
        progress.reach(tick);
        true
    }))?;
    drop(progress);
    if let count @ 1.. = replay.world().fallbacks() {
        let (scene, count) = (play::called(&options.play.scene), report::count(count, "fallback"));
        output::remark(format_args!("{scene}: note: the run had {count}, so it is not all exact"));
    }
    play::verdict(&options.play.scene, &replay)
}

impl Options {
    fn plan(&self, scene: &Scene, end: f64) -> Result<Plan, String> {
        let endings = "the output's name must end in .png, .svg, .gif, .mp4 or .wav";
        let format = Format::of(&self.output).ok_or(endings)?;
        if self.sound && !matches!(format, Format::Mp4 | Format::Wav) {
            return Err("--sound needs an .mp4 or a .wav".into());
        }
        let mut view = scene.file().view.clone();
        view.look = self.look.map_or(view.look, |look| look.unwrap_or(Style::Diagram));
        if !self.overlay.is_empty() {
            view.show = self.overlay.iter().flatten().copied().collect();
        }
        view.color_by = self.color_by.unwrap_or(view.color_by);
        view.trails = self.trails.unwrap_or(view.trails);
        let palette = if self.light { &palette::LIGHT } else { &palette::DARK };
        view.speed = self.speed.unwrap_or(view.speed);
        view.countdown = self.countdown.unwrap_or(view.countdown);
        let usual = Plan::new(format, view);
        let (size, fps) = (self.size.unwrap_or(usual.size), self.fps.unwrap_or(usual.fps));
        let sound = self.sound || (!self.silent && sound::is_musical(scene));
        // A picture is of a tick, and a film lasts just as long as it is asked to.
        let end = self.play.time.filter(|_| format.lasts()).unwrap_or(end);
        let plan = Plan { size, fps, start: self.start, end, palette, sound, ..usual };
        plan.check().map(|()| plan)
    }
}
