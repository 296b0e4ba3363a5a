//! `carom run`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use carom::World;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, Source, report};

/// A run that is over sooner than this shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);
/// Thirty years. A longer run is a slip of the finger.
const LONGEST_TIME: f64 = 1e9;

#[derive(clap::Args)]
pub struct Options {
    /// A file, or a name from `carom list`
    scene: PathBuf,
    /// How long to simulate; rounded to a whole number of ticks
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: f64,
    /// Print the summary and every ball as one JSON object
    #[arg(long)]
    json: bool,
    /// Change a value first, as in world.bounce=0.9 or 'red.vel=(1,0)'; may be repeated
    #[arg(long, value_name = "NAME.FIELD=VALUE", value_parser = assignment)]
    set: Vec<String>,
    /// Use at most this many threads; the result is the same for any number
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

fn seconds(text: &str) -> Result<f64, String> {
    let time = text.parse().ok().filter(|time| (0.0..=LONGEST_TIME).contains(time));
    time.ok_or(format!("expected a number of seconds from 0 to {LONGEST_TIME:e}"))
}

fn assignment(text: &str) -> Result<String, &'static str> {
    match text.split_once('=') {
        Some((target, _)) if target.contains('.') => Ok(text.to_owned()),
        _ => Err("expected NAME.FIELD=VALUE, as in world.bounce=0.9"),
    }
}

pub fn run(options: Options) -> Result<(), Failure> {
    let mut scene = Source::named(options.scene).load()?;
    if !options.set.is_empty() {
        scene.set(&options.set)?;
    }
    let started = Instant::now();
    let mut world = World::new(&scene);
    let ticks = (options.time * f64::from(world.settings().rate)).round() as u64;
    let mut progress = None;
    for tick in 1..=ticks {
        world.step();
        if started.elapsed() > LONG_RUN {
            progress.get_or_insert_with(|| progress_bar(ticks, tick)).set_position(tick);
        }
    }
    let step_time = started.elapsed();
    progress.inspect(ProgressBar::finish_and_clear);

    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        report::json(&mut out, &world, step_time)?;
    } else {
        report::summary(&mut out, &world, step_time)?;
    }
    Ok(out.flush()?)
}

/// It draws on standard error, and only if that is a terminal.
fn progress_bar(ticks: u64, done: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(ticks).with_style(style).with_position(done);
    bar.reset_eta();
    bar
}
