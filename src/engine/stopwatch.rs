//! Where the time of a tick goes. It is only ever shown: no result depends on it.

use std::time::Duration;

use crate::host::clock::Instant;

#[derive(Clone, Copy, Debug)]
pub enum Phase {
    Lines,
    Fields,
    Neighbours,
    Supports,
    Bodies,
    Piles,
    Forecasts,
    Impacts,
    Moving,
    Sleep,
}

/// In the order of [`Phase`].
const NAMES: [&str; 10] = [
    "Lines and player",
    "Attraction and springs",
    "Neighbours",
    "Supports",
    "Bodies",
    "Piles",
    "Forecasts",
    "Impacts",
    "Moving",
    "Sleep",
];

#[derive(Clone, Debug, Default)]
pub struct Stopwatch {
    /// In a world of a few balls, reading the clock would be much of the work.
    pub wanted: bool,
    last_lap: Option<Instant>,
    spent: [Duration; NAMES.len()],
}

impl Stopwatch {
    pub fn start(&mut self) {
        self.last_lap = self.wanted.then(Instant::now);
        self.spent.fill(Duration::ZERO);
    }

    #[inline(always)]
    pub fn time<T>(&mut self, phase: Phase, work: impl FnOnce() -> T) -> T {
        let done = work();
        self.lap(phase);
        done
    }

    /// Books the time since the last lap to `phase`.
    pub fn lap(&mut self, phase: Phase) {
        if let Some(last_lap) = &mut self.last_lap {
            let now = Instant::now();
            self.spent[phase as usize] += now - std::mem::replace(last_lap, now);
        }
    }

    /// The name and the time of each phase of the last tick.
    pub fn phases(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        NAMES.into_iter().zip(self.spent)
    }
}
