//! The command line.

mod chosen;
mod moment;
mod output;
mod play;
mod progress;
mod render;
mod report;
mod run;
mod share;
mod sweep;
mod tables;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::host::files::{self, SaveError};
use crate::scene::{Scene, SceneError};
use crate::source::Source;
use crate::timeline::{Divergence, Replay};
use output::Stream;
use progress::Progress;

/// A 2D physics sandbox of balls and lines. Without a command it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// The scene to open: a file, a link, or a name from `carom list`
    pub scene: Option<PathBuf>,
    /// Open it in presentation mode
    #[arg(long)]
    pub present: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in scenes
    List,
    /// Check scenes for faults, and that recordings replay as they were recorded
    Check {
        /// Files, links, or names from `carom list`
        #[arg(required = true, value_name = "SCENE")]
        scenes: Vec<PathBuf>,
    },
    /// Simulate a scene without a window, and print a summary
    Run(run::Options),
    /// Run a scene for many values of its sliders, and print its readings as CSV
    Sweep(sweep::Options),
    /// Make a picture or a film of a scene, without a window
    Render(render::Options),
    /// Print a link that holds a scene, and opens it in the page
    Link {
        #[command(flatten)]
        options: share::Options,
        /// The page's address [default: none, so that only the #… part is printed]
        #[arg(long, value_name = "URL")]
        base: Option<String>,
    },
    /// Make one HTML file that is the whole app, and opens on a scene
    Page {
        #[command(flatten)]
        options: share::Options,
        /// The .html file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

/// Why a command did not do what it was asked.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("cannot write the output: {0}")]
    Write(#[from] io::Error),
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Other(String),
}

impl Failure {
    /// Tells the user, and returns the exit status.
    pub fn report(&self) -> ExitCode {
        output::remark(self);
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        files::clean_up_on_signals();
        match self {
            Self::List => list(),
            Self::Check { scenes } => check(scenes),
            Self::Run(options) => run::run(options),
            Self::Sweep(options) => sweep::sweep(options),
            Self::Render(options) => render::render(options),
            Self::Link { options, base } => options.print_link(&base.unwrap_or_default()),
            Self::Page { options, output } => options.write_page(&output),
        }
    }
}

fn list() -> Result<(), Failure> {
    let width = Scene::built_in_names().map(str::len).max().unwrap_or_default();
    for name in Scene::built_in_names() {
        let scene = Source::BuiltIn(name).read()?.scene;
        writeln!(Stream(io::stdout()), "{name:width$}  {}", scene.about())?;
    }
    Ok(())
}

/// Goes through all of the scenes, so that one run shows every bad one.
fn check(scenes: Vec<PathBuf>) -> Result<(), Failure> {
    let mut faults = Vec::new();
    for name in scenes {
        match contents_of(&name) {
            Ok(contents) => {
                writeln!(Stream(io::stdout()), "{}: ok, {contents}", play::called(&name))?
            }
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Failure::Other(faults.join("\n"))) }
}

fn contents_of(name: &Path) -> Result<String, Failure> {
    let source = Source::named(name.to_owned());
    let opened = source.read()?;
    play::warn(&source, &opened);
    let mut replay = Replay::new(opened.scene, opened.recording);
    let contents = report::contents(replay.world());
    let Some(ticks) = replay.recorded_ticks() else { return Ok(contents) };
    let mut progress = Progress::towards(ticks);
    while replay.world().ticks() < ticks && replay.divergence().is_none_or(Divergence::is_expected)
    {
        replay.step();
        progress.reach(replay.world().ticks());
    }
    play::verdict(name, &replay)?;
    Ok(format!("a recording of {} that starts with {contents}", report::duration(replay.world())))
}
