//! The other engines. Each keeps its defaults, except where its module says otherwise.

mod box2d;
pub mod particular;
mod rapier;

use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use crate::cases::Case;
use crate::outcome::Outcome;
use crate::setup::Setup;

/// An engine of rigid bodies.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Peer {
    Box2d,
    Rapier,
}

impl Peer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Box2d => "Box2D",
            Self::Rapier => "Rapier",
        }
    }

    /// Has another copy of this program call `simulate`, so that each run starts afresh.
    pub fn run(self, case: &Case, threads: usize) -> Result<Outcome> {
        let (peer, threads) = (self.name().to_lowercase(), threads.to_string());
        Outcome::of(
            Command::new(std::env::current_exe()?).args(["peer", &peer, case.name, &threads]),
        )
    }

    pub fn simulate(self, setup: &Setup, threads: usize) -> Result<Outcome> {
        match self {
            Self::Box2d => Ok(box2d::simulate(setup, threads)),
            Self::Rapier => rapier::simulate(setup, threads),
        }
    }
}

/// A peer's time leaves out the building of its world. Carom's does not.
fn seconds_for(ticks: u32, mut step: impl FnMut()) -> f64 {
    let started = Instant::now();
    (0..ticks).for_each(|_| step());
    started.elapsed().as_secs_f64()
}
