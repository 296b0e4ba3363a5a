//! Carries out a scene's rules, and takes its readings.
//!
//! During a tick a [`Notebook`] collects what happens. At its end the readings are taken, each at
//! its own instant, and then the rules fire in the order of their events.

mod deeds;
mod moment;
mod notebook;
mod occasion;
mod readings;
mod rules;
mod scope;

use super::World;
use super::story::{Cue, Story};
use crate::scene::script::When;
use notebook::Notebook;
use occasion::Occasion;

impl World {
    pub(crate) fn story(&self) -> &Story {
        &self.director.story
    }

    /// The notes that the last tick has played, in the order of their times.
    pub(crate) fn cues(&self) -> &[Cue] {
        &self.director.cues
    }

    /// Does what is due before the first tick.
    pub(super) fn begin_story(&mut self) {
        let now = self.director.elapsed;
        self.direct_between_ticks(|when| match *when {
            When::At(time) => time == now,
            When::Tick => true,
            _ => false,
        });
    }

    pub(super) fn press(&mut self, pressed: &str, is_down: bool) {
        self.direct_between_ticks(|when| {
            matches!(when, When::Key { key, down } if key.eq_ignore_ascii_case(pressed) && *down == is_down)
        });
    }

    fn direct_between_ticks(&mut self, has_come: impl Fn(&When) -> bool) {
        if self.director.is_idle() || self.story().ending.is_some() {
            return;
        }
        let (script, now) = (self.director.script.clone(), Occasion::at(self.time()));
        self.take_readings_now(&has_come);
        let due = script.rules.iter().enumerate().filter(|(_, rule)| has_come(&rule.when));
        self.fire_all(due.map(|(rule, _)| (rule, now.clone())).collect());
    }

    /// Acts on the tick that has just run.
    pub(super) fn direct(&mut self, mut notebook: Notebook) {
        if self.director.is_idle() {
            return;
        }
        self.take_readings(&mut notebook);
        let due = self.rules_due(notebook);
        self.fire_all(due);
        self.director.cues = std::mem::take(&mut self.director.coming_cues);
        self.director.cues.sort_by(|a, b| a.time.total_cmp(&b.time));
    }
}
