//! `carom run`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::output::Stream;
use super::progress::Progress;
use super::tables::Tables;
use super::{Failure, moment, output, play, report, tables};
use crate::host::clock::Instant;
use crate::host::files::Draft;
use crate::source::Opened;
use crate::timeline::Replay;

#[derive(clap::Args)]
#[group(id = "run")]
pub struct Options {
    #[command(flatten)]
    play: play::Options,
    /// Print the summary and every ball and body as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the last state as a scene; - is standard output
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
    let (played, save) = (&options.play.scene, options.save.as_deref());
    // A scene may be saved over itself, and keeps its comments then. A recording would be lost.
    let saves_over_played =
        save.is_some_and(|path| played.is_file() && output::clash(path, played));
    let spoils_recording = save.filter(|_| saves_over_played && recording.is_some());
    for path in options.tables.paths().chain(spoils_recording) {
        output::check_spares_scenes(played, path)?;
    }
    let original = saves_over_played.then_some(text);
    let outputs: Vec<_> = options.tables.paths().chain(save).collect();
    output::check_distinct(&outputs)?;
    let fills_standard_output = outputs.iter().any(|path| output::is_standard_output(path));
    // Better to hear of a wrong path before a long run than after it.
    let mut saved = save.map(output::draft).transpose()?;

    let started = Instant::now();
    let mut replay = Replay::new(scene, recording);
    let mut tables = Tables::start(&options.tables, &replay)?;
    let ticks = options.play.last_tick(&replay);
    let mut progress = Progress::towards(ticks);
    for tick in 1..=ticks {
        // A recording is played to its end, where it is checked.
        if replay.world().story().ending.is_some() && replay.recorded_ticks().is_none() {
            break;
        }
        tables.step(&mut replay)?;
        progress.reach(tick);
        if outputs.len() == 1 && output::reader_has_left() {
            return play::verdict(played, &replay);
        }
    }
    let step_time = started.elapsed().saturating_sub(tables.writing_time);
    drop(progress);

    // No file is replaced until all of them are whole.
    let mut drafts = tables.finish()?;
    if let Some(draft) = &mut saved {
        moment::write(draft, replay.run(), original.as_deref())?;
    }
    drafts.iter_mut().chain(&mut saved).try_for_each(Draft::secure)?;
    saved.iter().try_for_each(moment::keep_old_file)?;
    drafts.into_iter().chain(saved).try_for_each(Draft::finish)?;

    let mut out = BufWriter::new(match fills_standard_output {
        true => Box::new(Stream(io::stderr())) as Box<dyn Write>,
        false => Box::new(Stream(io::stdout())),
    });
    if options.json {
        report::json(&mut out, replay.world(), step_time)?;
    } else {
        report::summary(&mut out, replay.world(), step_time)?;
    }
    out.flush()?;
    replay.world().story().complaints.iter().for_each(|it| play::complain(played, it));
    play::verdict(played, &replay)
}
