//! The events of a tick that rules and readings wait for.

use crate::math::Vec2;
use crate::model::Label;
use crate::scene::script::When;
use crate::world::object::Object;
use crate::world::parts::Crossing;
use crate::world::script::{Likeness, Memory};
use crate::world::{Obstacle, World};

/// The share of a tick by which a typed time may lie beyond its end, and still be in it. Three
/// times 0.1 is not quite 0.3.
const TYPED_ROUNDING: f64 = 1e-6;

/// One event.
#[derive(Clone, Debug, Default)]
pub struct Occasion {
    /// On the world's clock.
    pub time: f64,
    /// `it` and `other`.
    pub parties: [Option<Obstacle>; 2],
    pub downwards: bool,
    /// The label of what has crossed, which a drain will have taken.
    pub label: Option<Box<Label>>,
    pub hit: Option<Hit>,
    pub period: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub number: u64,
    pub point: Vec2,
    pub impulse: f64,
}

impl Occasion {
    pub fn at(time: f64) -> Self {
        Self { time, ..Self::default() }
    }

    fn likeness(&self) -> Likeness {
        (self.parties, self.downwards)
    }

    /// Has it remembered, if any formula asks for periods.
    pub fn timed(self, memory: &mut Memory, is_wanted: bool) -> Self {
        let period = is_wanted.then(|| memory.period(self.likeness(), self.time)).flatten();
        Self { period, ..self }
    }
}

impl World {
    /// The events of the last tick that are no hits, and no formulas that have come true.
    pub(super) fn occasions(&self, when: &When, crossings: &[Crossing]) -> Vec<Occasion> {
        match *when {
            When::Cross(gate) => {
                let gates = &self.director.bound[gate.0].objects;
                let own = crossings.iter().filter(|it| gates.contains(&Object::Part(it.part)));
                let occasion = |it: &Crossing| Occasion {
                    parties: [Some(it.mover), None],
                    downwards: it.downwards,
                    label: Some(Box::new(it.label.clone())),
                    ..Occasion::at(it.time)
                };
                own.map(occasion).collect()
            }
            _ => self.times_in(self.ticks(), when).map(Occasion::at).collect(),
        }
    }

    /// Those in a tick, on the world's clock, of an event that goes by the time.
    pub(super) fn times_in(&self, tick: u64, when: &When) -> impl Iterator<Item = f64> + use<> {
        let (rate, elapsed) = (f64::from(self.settings().rate), self.director.elapsed);
        let end = tick as f64 / rate;
        let [from, to] = [tick - 1, tick].map(|it| elapsed + (it as f64 + TYPED_ROUNDING) / rate);
        let (step, turns) = match *when {
            When::At(time) => {
                let is_first = tick == 1 && elapsed == 0.0 && time > 0.0;
                (time, 1..1 + u64::from((from < time || is_first) && time <= to))
            }
            When::Every(period) => (period, (from / period) as u64 + 1..(to / period) as u64 + 1),
            When::Tick => (elapsed + end, 1..2),
            When::Hit(_) | When::Cross(_) | When::Key { .. } | When::Formula(_) => (0.0, 0..0),
        };
        turns.map(move |turn| (turn as f64 * step - elapsed).min(end))
    }
}
