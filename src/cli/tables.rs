//! `--csv` and `--impacts`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::chosen::Chosen;
use super::play::seconds;
use super::{Failure, output};
use crate::export::tables::{ImpactTable, StateTable};
use crate::host::clock::Instant;
use crate::host::files::{Draft, SaveError};
use crate::timeline::{NamedImpact, Replay};
use crate::world::{World, body_name};

#[derive(clap::Args)]
#[group(id = "tables")]
pub struct Options {
    /// Write the states of the balls and bodies over time to a CSV file; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// The time between those states [default: one tick]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "csv")]
    csv_interval: Option<f64>,
    /// Write only this ball or body, by its name or a ball's number from 1; may be repeated
    #[arg(long, value_name = "BALL", requires = "csv")]
    csv_ball: Vec<String>,
    /// Write every impact to a CSV file; - is standard output
    #[arg(long, value_name = "FILE")]
    impacts: Option<PathBuf>,
}

impl Options {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.csv.iter().chain(&self.impacts).map(PathBuf::as_path)
    }
}

/// The tables that were asked for, each with its path.
pub struct Tables<'a> {
    states: Option<(StateTable<Draft>, &'a Path)>,
    impacts: Option<(ImpactTable<Draft>, &'a Path)>,
    ticks_between_states: u64,
    chosen: Chosen<'a>,
    /// The wall time that they have taken.
    pub writing_time: Duration,
}

impl<'a> Tables<'a> {
    pub fn start(options: &'a Options, replay: &Replay) -> Result<Self, Failure> {
        let (world, started) = (replay.world(), Instant::now());
        let mut tables = Self {
            states: None,
            impacts: None,
            ticks_between_states: replay.ticks_in(options.csv_interval.unwrap_or(0.0)).max(1),
            chosen: Chosen::among(&options.csv_ball, replay)?,
            writing_time: Duration::ZERO,
        };
        if let Some(path) = &options.csv {
            let table = StateTable::new(output::draft(path)?).map_err(SaveError::at(path))?;
            tables.states = Some((table, path));
        }
        if let Some(path) = &options.impacts {
            let table = ImpactTable::new(output::draft(path)?).map_err(SaveError::at(path))?;
            tables.impacts = Some((table, path));
        }
        tables.writing_time = started.elapsed();
        tables.write_states(world)?;
        Ok(tables)
    }

    /// Runs a tick, and writes its rows.
    pub fn step(&mut self, replay: &mut Replay) -> Result<(), SaveError> {
        let Some((table, path)) = &mut self.impacts else {
            replay.step();
            return self.write_states(replay.world());
        };
        let mut outcome = Ok(());
        replay.step_witnessing(|instant| {
            if outcome.is_ok() {
                let started = Instant::now();
                outcome = table.write(&NamedImpact::at(instant));
                self.writing_time += started.elapsed();
            }
        });
        outcome.map_err(SaveError::at(path))?;
        self.write_states(replay.world())
    }

    fn write_states(&mut self, world: &World) -> Result<(), SaveError> {
        self.chosen.look_for(world);
        let is_due = world.ticks().is_multiple_of(self.ticks_between_states);
        let Some((table, path)) = self.states.as_mut().filter(|_| is_due) else { return Ok(()) };
        let started = Instant::now();
        for ball in world.balls().filter(|ball| self.chosen.includes(ball)) {
            table.write(world.time(), &ball).map_err(SaveError::at(path))?;
        }
        for (place, body) in world.bodies().enumerate() {
            let name = body_name(body.name, place);
            if self.chosen.includes_body(&name) {
                table.write_body(world.time(), &name, &body).map_err(SaveError::at(path))?;
            }
        }
        self.writing_time += started.elapsed();
        Ok(())
    }

    /// Their files, which have yet to be put in place.
    pub fn finish(self) -> Result<Vec<Draft>, Failure> {
        self.chosen.check_all_found()?;
        let states = self.states.map(|(table, path)| (table.finish(), path));
        let impacts = self.impacts.map(|(table, path)| (table.finish(), path));
        let drafts = states.into_iter().chain(impacts);
        drafts.map(|(draft, path)| Ok(draft.map_err(SaveError::at(path))?)).collect()
    }
}
