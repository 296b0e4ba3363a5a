//! Times Carom beside other engines on the same scenes, and scores how right each one is.
//!
//! The engines take turns, and each ratio is the median over the rounds. Nothing sleeps, except in
//! the check of sleeping.

mod carom;
mod cases;
mod checks;
mod crowds;
mod figures;
mod outcome;
mod peers;
mod score;
mod setup;
mod skies;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};

use carom::Carom;
use cases::{CROWDS, SKIES};
use checks::CHECKS;
use peers::Peer;
use setup::Setup;

/// Times Carom beside Box2D, Rapier and particular, and prints Markdown tables.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Run only the cases and checks whose names start like one of these
    cases: Vec<String>,
    /// The engines that crowds are raced against; give none to time Carom alone
    #[arg(long, num_args = 0.., value_delimiter = ',', default_value = "box2d,rapier")]
    peers: Vec<Peer>,
    /// The numbers of threads to race with
    #[arg(long, value_delimiter = ',', default_value = "1,2")]
    threads: Vec<NonZeroUsize>,
    /// How often each engine runs each case
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
    /// A `carom` program to time, instead of building one
    #[arg(long, value_name = "PROGRAM")]
    carom: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the cases and checks
    List,
    /// Print a case as a scene file
    Scene { case: String },
    /// Run one peer on one case, and print the outcome as JSON
    #[command(hide = true)]
    Peer { peer: Peer, case: String, threads: NonZeroUsize },
}

/// What is to be measured, and how often.
struct Race {
    carom: Carom,
    peers: Vec<Peer>,
    threads: Vec<usize>,
    rounds: usize,
    prefixes: Vec<String>,
}

impl Race {
    fn includes(&self, name: &str) -> bool {
        self.prefixes.is_empty() || self.prefixes.iter().any(|prefix| name.starts_with(prefix))
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let Some(command) = arguments.command else { return race(arguments) };
    let mut out = BufWriter::new(io::stdout());
    match command {
        Command::List => names().try_for_each(|name| writeln!(out, "{name}"))?,
        Command::Scene { case } => write!(out, "{}", setup_named(&case)?)?,
        Command::Peer { peer, case, threads } => {
            serde_json::to_writer(&mut out, &peer.simulate(&setup_named(&case)?, threads.get())?)?;
        }
    }
    Ok(out.flush()?)
}

fn race(Arguments { cases, peers, threads, rounds, carom, .. }: Arguments) -> Result<()> {
    let has_avx2 = cfg!(target_feature = "avx2") || !cfg!(target_arch = "x86_64");
    ensure!(
        has_avx2,
        "the peers were built without AVX2; unset RUSTFLAGS and use benches/race/run"
    );
    for prefix in &cases {
        ensure!(names().any(|name| name.starts_with(prefix)), "`list` has nothing like {prefix}");
    }
    let race = Race {
        carom: carom.map_or_else(Carom::build, |program| Ok(Carom { program }))?,
        peers,
        threads: threads.into_iter().map(NonZeroUsize::get).collect(),
        rounds: rounds.get(),
        prefixes: cases,
    };
    crowds::run(&race)?;
    skies::run(&race)?;
    checks::run(&race)
}

fn names() -> impl Iterator<Item = &'static str> {
    CROWDS.iter().chain(&SKIES).map(|case| case.name).chain(CHECKS.iter().map(|check| check.name))
}

fn setup_named(name: &str) -> Result<Setup> {
    let case = CROWDS.iter().chain(&SKIES).find(|case| case.name == name);
    Ok((case.with_context(|| format!("there is no case {name}"))?.setup)())
}
