//! `carom sweep`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::output::{Stream, remark};
use super::progress::Progress;
use super::{Failure, output, play};
use crate::export::graph::Graph;
use crate::export::graph::swept::Findings;
use crate::export::{Format, tables};
use crate::host::files::{Draft, SaveError};
use crate::host::jobs;
use crate::picture::palette;
use crate::scene::{Fit, SweepEntry, VaryEntry};
use crate::source::Source;
use crate::sweep::Sweep;

#[derive(clap::Args)]
#[group(id = "sweep")]
pub struct Options {
    /// A scene file, or a name from `carom list`
    scene: PathBuf,
    /// How long each run may take; the default is that of the scene's own sweep
    #[arg(long, value_name = "SECONDS", value_parser = play::seconds, allow_negative_numbers = true)]
    time: Option<f64>,
    /// Run with COUNT evenly spaced values of a slider or of NAME.FIELD; may be repeated
    #[arg(long, value_name = "NAME=FROM:TO:COUNT", value_parser = variation)]
    vary: Vec<VaryEntry>,
    /// Change a slider or a value first, as in world.bounce=0.9; may be repeated
    #[arg(long, value_name = "NAME.FIELD=VALUE", value_parser = play::assignment)]
    set: Vec<String>,
    /// The reading to fit and to draw, if not the first
    #[arg(long, value_name = "NAME")]
    reading: Option<String>,
    /// Fit it against the first of what is varied, and print the equation on standard error
    #[arg(long, value_name = "LAW")]
    fit: Option<Law>,
    /// Draw it, as a .png or an .svg
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// Use at most this many threads; the result is the same for any number
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Law {
    Line,
    Parabola,
    Power,
    None,
}

fn variation(text: &str) -> Result<VaryEntry, &'static str> {
    let read = || {
        let (name, range) = text.rsplit_once('=').filter(|it| !it.0.trim().is_empty())?;
        let numbers: Option<Vec<f64>> = range.split(':').map(|it| it.trim().parse().ok()).collect();
        let [from, to, count] = numbers?.try_into().ok()?;
        Some(VaryEntry { name: name.trim().to_owned(), from, to, count })
    };
    read().ok_or("expected NAME=FROM:TO:COUNT, as in aim=10:80:15")
}

pub fn sweep(options: Options) -> Result<(), Failure> {
    let source = Source::named(options.scene.clone());
    let mut opened = source.read()?;
    if opened.recording.is_some() {
        return Err(Failure::Usage("a recording cannot be swept; name its scene".into()));
    }
    if !options.set.is_empty() {
        Arc::make_mut(&mut opened.scene).set(&options.set)?;
    }
    play::warn(&source, &opened);
    let (scene, file) = (&opened.scene, opened.scene.file());
    let entry = options.entry(&file.sweep)?;
    let sweep = Sweep::new(Arc::clone(scene), &entry).map_err(Failure::Other)?;
    let reading = match &options.reading {
        Some(name) => sweep.readings.iter().position(|it| it.name == *name),
        None => Some(entry.place_of_reading(&file.readings)),
    };
    let unknown = || format!("the scene has no reading {:?}", entry.reading);
    let reading = reading.ok_or_else(|| Failure::Other(unknown()))?;
    // Better to hear of a wrong path before a long run than after it.
    let picture = options.picture()?;

    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let threads = options.threads.map_or(cores, |threads| threads.min(cores));
    let progress = Mutex::new((0, Progress::towards(sweep.runs() as u64)));
    let on_row = || {
        if let Ok((done, bar)) = progress.lock().as_deref_mut() {
            *done += 1;
            bar.reach(*done);
        }
    };
    jobs::at_once(sweep.run(threads.get(), on_row)).map_err(Failure::Other)?;
    drop(progress);

    Stream(io::stdout()).write_all(&tables::sweep(&sweep)?)?;
    sweep.warnings().iter().for_each(|it| play::complain(&options.scene, it));
    let Some(findings) = Findings::of(&sweep, reading, entry.fit) else { return Ok(()) };
    for family in findings.families.iter().filter(|it| it.fitted.is_some()) {
        remark(play::printable(&findings.caption(family)));
    }
    if let Some((format, mut draft)) = picture {
        let graph = Graph { title: file.name.clone(), ..findings.graph(&palette::LIGHT) };
        let bytes = graph.picture(format, &palette::LIGHT)?;
        draft.write_all(&bytes).map_err(SaveError::at(draft.path()))?;
        draft.finish()?;
    }
    Ok(())
}

impl Options {
    /// The scene's `own` sweep, with what the options say instead.
    fn entry(&self, own: &SweepEntry) -> Result<SweepEntry, Failure> {
        let lacks = |what: &str| Failure::Usage(format!("say {what}"));
        let mut entry = own.clone();
        if !self.vary.is_empty() {
            // Its fit was meant for what it varies.
            (entry.vary, entry.fit) = (self.vary.clone(), None);
        } else if own.vary.is_empty() {
            return Err(lacks("what to vary, with --vary NAME=FROM:TO:COUNT"));
        }
        let time = self.time.or((!own.vary.is_empty()).then_some(own.time));
        entry.time = time.ok_or_else(|| lacks("how long to simulate, with --time SECONDS"))?;
        entry.reading = self.reading.clone().unwrap_or(entry.reading);
        entry.fit = self.fit.map_or(entry.fit, |law| Fit::ALL.get(law as usize).copied());
        Ok(entry)
    }

    fn picture(&self) -> Result<Option<(Format, Draft)>, Failure> {
        let Some(path) = &self.graph else { return Ok(None) };
        let endings = || Failure::Usage("the graph's name must end in .png or .svg".into());
        let format = Format::of(path).filter(|it| matches!(it, Format::Png | Format::Svg));
        let format = format.ok_or_else(endings)?;
        output::check_spares_scenes(&self.scene, path)?;
        output::check_distinct(&["-".as_ref(), path])?;
        Ok(Some((format, Draft::new(path)?)))
    }
}
