//! The command line.

mod report;
mod run;
mod source;

use std::io::{self, Write};
use std::path::PathBuf;

use carom::{Scene, SceneError, World};
use clap::{Parser, Subcommand};

pub use source::Source;

/// A 2D physics sandbox of balls and lines. Without a command it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// The scene to open: a file, or a name from `carom list`
    pub scene: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in scenes
    List,
    /// Check scenes for faults
    Check {
        /// Files, or names from `carom list`
        #[arg(required = true, value_name = "SCENE")]
        scenes: Vec<PathBuf>,
    },
    /// Simulate a scene without a window, and print a summary
    Run(run::Options),
}

/// Why a command ends with exit status 1.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error("cannot write the output: {0}")]
    Write(#[from] io::Error),
    #[error("{0}")]
    Other(String),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::List => list(),
            Self::Check { scenes } => check(scenes),
            Self::Run(options) => run::run(options),
        }
    }
}

fn list() -> Result<(), Failure> {
    let width = Scene::built_in_names().map(str::len).max().unwrap_or_default();
    for name in Scene::built_in_names() {
        let scene = Source::BuiltIn(name).load()?;
        writeln!(io::stdout(), "{name:width$}  {}", scene.about())?;
    }
    Ok(())
}

/// Goes through all of the scenes, so that one run shows every bad one.
fn check(scenes: Vec<PathBuf>) -> Result<(), Failure> {
    let mut faults = Vec::new();
    for name in scenes {
        match Source::named(name.clone()).load() {
            Ok(scene) => {
                let contents = report::contents(&World::new(&scene));
                writeln!(io::stdout(), "{}: ok, {contents}", name.display())?;
            }
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Failure::Other(faults.join("\n"))) }
}
