//! `carom run`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use carom::internal::{Run, file_of};

use super::progress::Progress;
use super::tables::Tables;
use super::{Failure, Opened, output, play, report, tables};
use crate::files::save_scene;
use crate::timeline::Replay;

#[derive(clap::Args)]
#[group(id = "run")]
pub struct Options {
    #[command(flatten)]
    play: play::Options,
    /// Print the summary and every ball as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the last state as a scene
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    tables: tables::Options,
    /// Use at most this many threads; the result is the same for any number
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn run(options: Options) -> Result<(), Failure> {
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let threads = options.threads.map_or(cores, |threads| threads.min(cores));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
    let pool =
        pool.map_err(|cause| Failure::Other(format!("cannot start {threads} threads: {cause}")))?;
    pool.install(|| simulate(options))
}

fn simulate(options: Options) -> Result<(), Failure> {
    let Opened { text, scene, recording } = options.play.open()?;
    // A scene may be saved over itself, and keeps its comments then. A recording would be lost.
    let saves_over_scene = recording.is_none()
        && options
            .save
            .as_ref()
            .is_some_and(|path| output::is_same_file(path, &options.play.scene));
    let original = saves_over_scene.then_some(text);
    let new_scene = options.save.as_deref().filter(|_| !saves_over_scene);
    let outputs: Vec<_> = options.tables.paths().chain(new_scene).collect();
    output::check_distinct(&options.play.scene, &outputs)?;
    if let Some(path) = new_scene.filter(|path| !path.exists()) {
        // Better to hear of a wrong path before a long run than after it.
        output::draft(path)?;
    }

    let started = Instant::now();
    let mut replay = Replay::new(scene, recording);
    let mut tables = Tables::start(&options.tables, &replay)?;
    let ticks = options.play.last_tick(&replay);
    let mut progress = Progress::towards(ticks);
    for tick in 1..=ticks {
        tables.step(&mut replay)?;
        progress.reach(tick);
    }
    let step_time = started.elapsed().saturating_sub(tables.writing_time);
    drop(progress);

    tables.finish()?;
    if let Some(path) = &options.save {
        save(path, replay.run(), original.as_deref())?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        report::json(&mut out, replay.world(), step_time)?;
    } else {
        report::summary(&mut out, replay.world(), step_time)?;
    }
    out.flush()?;
    play::verdict(&options.play.scene, &replay)
}

fn save(path: &Path, run: &Run, original: Option<&str>) -> Result<(), Failure> {
    let present = run.present().map_err(|cause| {
        Failure::Other(format!("cannot save the last state to {}: {cause}", path.display()))
    })?;
    if let Some(copy) = save_scene(path, file_of(&present), original)?.copy {
        let copy = copy.display();
        writeln!(io::stderr(), "some comments could not be kept; the old file is now {copy}")?;
    }
    Ok(())
}
