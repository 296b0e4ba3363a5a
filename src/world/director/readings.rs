//! Takes a scene's readings, each at the very instant of its event.
//!
//! One of a hit is taken while the engine is there. For any other, a copy of the world from before
//! the tick is run up to the instant.

use super::notebook::Notebook;
use super::occasion::Occasion;
use super::scope::Scope;
use crate::formula::NoValue;
use crate::scene::Keep;
use crate::scene::script::{Formula, Variable, When};
use crate::world::script::Director;
use crate::world::story::Reading;
use crate::world::{Obstacle, World};

/// Halvings of a tick in the search for the instant at which a formula comes true. They leave less
/// than a millionth of a microsecond at the usual rate.
const HALVINGS: usize = 36;
/// The share of a tick by which a ball is first stopped short of the drain or the portal that would
/// take it away.
const JUST_SHORT: f64 = 1e-12;

impl Notebook {
    /// `value_at` works out a formula at the instant of the event.
    pub(super) fn take(
        &mut self,
        director: &Director,
        place: usize,
        occasion: Occasion,
        value_at: impl FnOnce(&Formula, &Occasion) -> Result<f64, NoValue>,
    ) {
        let (reading, memory) = (&director.script.readings[place], &mut self.readings[place]);
        if !reading.is_open(memory.value) {
            return;
        }
        let occasion = occasion.timed(memory, director.script.minds_periods);
        match value_at(&reading.formula, &occasion) {
            Ok(new) => {
                let kept = memory.value.map_or(new, |old| match reading.keep {
                    Keep::First | Keep::Last => new,
                    Keep::Sum => old + new,
                    Keep::Least => old.min(new),
                    Keep::Most => old.max(new),
                });
                memory.value = Some(kept).filter(|it| it.is_finite()).or(memory.value);
            }
            Err(NoValue::Absent) => {}
            Err(cause) => {
                self.failures.push((place, occasion.time, format!("its formula {cause}")))
            }
        }
    }
}

impl World {
    /// The scene's readings, in its order. Those that wait for no event have their present value.
    pub fn readings(&self) -> impl Iterator<Item = Reading<'_>> {
        let now = Occasion::at(self.story().ending.as_ref().map_or(self.time(), |it| it.time));
        let (scope, readings) = (Scope::new(self, now.time, &now), &self.director.script.readings);
        let values: Vec<_> = (0..readings.len()).map(|place| scope.reading(place)).collect();
        let entries = readings.iter().map(|reading| &reading.entry);
        entries.zip(values).map(|(it, value)| Reading { name: &it.name, unit: &it.unit, value })
    }

    /// Whether running on could still change a reading.
    pub(crate) fn awaits_readings(&self) -> bool {
        let is_steady = |it: &&Variable| matches!(it, Variable::Slider(_) | Variable::Reading(_));
        let mut of_the_end = self.director.script.readings.iter().filter(|it| it.when.is_none());
        self.story().ending.is_none()
            && (self.director.open_readings().next().is_some()
                || of_the_end.any(|it| !it.formula.variables().iter().all(is_steady)))
    }

    pub(in crate::world) fn open_notebook(&self) -> Notebook {
        let may_go_back = self.director.open_readings().any(|(_, when)| match when {
            When::Cross(_) | When::Formula(_) => true,
            When::At(_) | When::Every(_) => self.times_in(self.ticks() + 1, when).next().is_some(),
            When::Hit(_) | When::Tick | When::Key { .. } => false,
        });
        let (before, readings) =
            (may_go_back.then(|| self.clone()), self.director.readings.clone());
        Notebook { before, readings, ..Notebook::default() }
    }

    /// Takes those whose event is now, between two ticks.
    pub(super) fn take_readings_now(&mut self, has_come: &impl Fn(&When) -> bool) {
        let mut notebook = Notebook { readings: self.director.readings.clone(), ..<_>::default() };
        for (place, _) in self.director.open_readings().filter(|it| has_come(it.1)) {
            notebook.take(&self.director, place, Occasion::at(self.time()), |formula, it| {
                Scope::new(self, it.time, it).value(formula)
            });
        }
        self.keep_readings(&mut notebook);
    }

    /// Takes those of the tick that has just run.
    pub(super) fn take_readings(&mut self, notebook: &mut Notebook) {
        let before = notebook.before.take();
        for (place, when) in self.director.open_readings() {
            let mut occasions = self.occasions(when, &notebook.crossings);
            if let (When::Formula(formula), Some(before)) = (when, &before) {
                let holds = self.holds(formula, self.time());
                let held = std::mem::replace(&mut notebook.readings[place].holds, holds);
                occasions
                    .extend((holds && !held).then(|| Occasion::at(before.first_time_of(formula))));
            }
            for occasion in occasions {
                notebook.take(&self.director, place, occasion, |formula, it| {
                    let is_inside = it.time < self.time() || it.label.is_some();
                    let copy =
                        before.as_ref().filter(|_| is_inside).map(|before| before.arriving_at(it));
                    Scope::new(copy.as_ref().unwrap_or(self), it.time, it).value(formula)
                });
            }
        }
        self.keep_readings(notebook);
    }

    fn keep_readings(&mut self, notebook: &mut Notebook) {
        self.director.readings = std::mem::take(&mut notebook.readings);
        for (place, time, cause) in notebook.failures.drain(..) {
            let subject = format!("reading `{}`", self.director.script.readings[place].entry.name);
            self.director.complain(&subject, time, cause);
        }
    }

    /// One that has no value is false.
    pub(super) fn holds(&self, formula: &Formula, time: f64) -> bool {
        Scope::new(self, time, &Occasion::at(time)).value(formula).is_ok_and(|value| value != 0.0)
    }

    /// When a formula comes true that will be so by the end of the next tick.
    fn first_time_of(&self, formula: &Formula) -> f64 {
        let (mut early, mut late) = (0.0, self.engine.objects().clock.tick_seconds);
        for _ in 0..HALVINGS {
            let middle = 0.5 * (early + late);
            let holds = self.partly(middle).holds(formula, self.time() + middle);
            *(if holds { &mut late } else { &mut early }) = middle;
        }
        self.time() + late
    }

    /// The world at an event of the next tick, with a ball that crosses still on its way.
    fn arriving_at(&self, occasion: &Occasion) -> Self {
        let seconds = occasion.time - self.time();
        let Some(Obstacle::Ball(id)) = occasion.parties[0] else { return self.partly(seconds) };
        let jumps = self.ball(id).map_or(0, |ball| ball.jumps);
        let mut margin = JUST_SHORT * self.engine.objects().clock.tick_seconds;
        loop {
            let world = self.partly(seconds - margin);
            if margin >= seconds || world.ball(id).is_some_and(|ball| ball.jumps == jumps) {
                return world;
            }
            margin *= 10.0;
        }
    }
}
