//! `carom render`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::{UVec2, uvec2};
use heck::ToKebabCase;

use super::play::{self, seconds};
use super::progress::Progress;
use super::{Failure, output, report};
use crate::export::{self, Format, Plan, SIDES, TOP_FPS};
use crate::host::files::Draft;
use crate::picture::palette;
use crate::scene::{Overlay, Shading, ViewEntry};
use crate::source::Opened;
use crate::timeline::Replay;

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
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(TOP_FPS)))]
    fps: Option<u32>,
    /// Leave out what comes before this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0")]
    start: f64,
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
    let plan =
        options.plan(replay.run().scene().file().view.clone(), end).map_err(Failure::Usage)?;

    let mut progress = Progress::towards(ticks);
    export::render(&mut replay, &plan, Draft::new(&options.output)?, |tick| {
        progress.reach(tick);
        true
    })?;
    drop(progress);
    if let count @ 1.. = replay.world().fallbacks() {
        let (scene, count) = (options.play.scene.display(), report::count(count, "fallback"));
        output::remark(format_args!("{scene}: note: the run had {count}, so it is not all exact"));
    }
    play::verdict(&options.play.scene, &replay)
}

impl Options {
    fn plan(&self, mut view: ViewEntry, end: f64) -> Result<Plan, String> {
        let endings = "the output's name must end in .png, .svg, .gif or .mp4";
        let format = Format::of(&self.output).ok_or(endings)?;
        let (size, fps) =
            (self.size.unwrap_or(format.usual().0), self.fps.unwrap_or(format.usual().1));
        if !self.overlay.is_empty() {
            view.show = self.overlay.iter().flatten().copied().collect();
        }
        view.color_by = self.color_by.unwrap_or(view.color_by);
        view.trails = self.trails.unwrap_or(view.trails);
        let palette = if self.light { &palette::LIGHT } else { &palette::DARK };
        let plan = Plan { format, size, fps, start: self.start, end, view, palette, framing: None };
        plan.check().map(|()| plan)
    }
}
