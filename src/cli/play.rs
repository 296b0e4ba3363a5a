//! What the commands that play a scene have in common.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Failure;
use super::output::remark;
use crate::source::{Opened, Source};
use crate::timeline::Replay;

/// Thirty years. A longer run is a slip of the finger.
const LONGEST_TIME: f64 = 1e9;

#[derive(clap::Args)]
#[group(id = "play")]
pub struct Options {
    /// A scene file, a recording, a link, or a name from `carom list`
    pub scene: PathBuf,
    /// How long to simulate; required unless SCENE is a recording, whose length is the default
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time: Option<f64>,
    /// Change a slider or a value first, as in world.bounce=0.9 or 'red.vel=(1,0)'; may be repeated
    #[arg(long, value_name = "NAME.FIELD=VALUE", value_parser = assignment)]
    set: Vec<String>,
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let time = text.parse().ok().filter(|time| (0.0..=LONGEST_TIME).contains(time));
    time.ok_or(format!("expected a number of seconds from 0 to {LONGEST_TIME:e}"))
}

pub fn assignment(text: &str) -> Result<String, &'static str> {
    match text.split_once('=') {
        Some((target, _)) if !target.trim().is_empty() => Ok(text.to_owned()),
        _ => Err("expected NAME.FIELD=VALUE or SLIDER=VALUE, as in world.bounce=0.9"),
    }
}

impl Options {
    pub fn open(&self) -> Result<Opened, Failure> {
        let source = Source::named(self.scene.clone());
        let mut opened = source.read()?;
        let is_recording = opened.recording.is_some();
        if !is_recording && self.time.is_none() {
            return Err(Failure::Usage("say how long to simulate, with --time SECONDS".into()));
        }
        if !self.set.is_empty() {
            if is_recording {
                return Err(Failure::Usage("--set cannot change a recording".into()));
            }
            Arc::make_mut(&mut opened.scene).set(&self.set)?;
        }
        warn(&source, &opened);
        Ok(opened)
    }

    /// The tick to stop at.
    pub fn last_tick(&self, replay: &Replay) -> u64 {
        let asked = self.time.map(|time| replay.ticks_in(time));
        asked.or(replay.recorded_ticks()).unwrap_or_default()
    }
}

pub fn warn(source: &Source, opened: &Opened) {
    source.warnings(opened).into_iter().for_each(remark);
}

/// A `SCENE` argument, as messages have it.
pub fn called(name: &Path) -> String {
    match Source::named(name.to_owned()) {
        link @ Source::Link(_) => link.label(),
        _ => name.display().to_string(),
    }
}

/// Passes on what a run has to complain of.
pub fn complain(name: &Path, complaint: &str) {
    remark(format_args!("{}: warning: {}", called(name), printable(complaint)));
}

/// With what would steer a terminal spelt out.
pub fn printable(text: &str) -> String {
    let spelt =
        |it: char| if it.is_control() { it.escape_default().collect() } else { it.to_string() };
    text.chars().map(spelt).collect()
}

/// Fails if what has been played is not what was recorded, unless an earlier engine did that.
pub fn verdict(name: &Path, replay: &Replay) -> Result<(), Failure> {
    match replay.divergence() {
        None => {}
        Some(it) if it.is_expected() => remark(format_args!("{}: note: {it}", called(name))),
        Some(it) => return Err(Failure::Other(format!("{}: {it}", called(name)))),
    }
    Ok(())
}
