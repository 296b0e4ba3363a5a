//! The keys that a scene's rules wait for.

use super::{Request, Sandbox};
use crate::scene::Trigger;
use crate::world::Command;

impl Sandbox {
    /// Whether a rule or a reading names this key.
    pub fn awaits_key(&self, key: &str) -> bool {
        let file = self.editor.file();
        let of_rules = file.rules.iter().map(|rule| &rule.when);
        let mut all = of_rules.chain(file.readings.iter().map(|reading| &reading.when));
        all.any(|when| matches!(when, Some(Trigger::Key(it) | Trigger::KeyUp(it)) if it == key))
    }

    /// The world hears of each press and each release once.
    pub fn set_key(&mut self, key: &str, down: bool) {
        let held = &mut self.run.keys;
        if if down { held.insert(key.to_owned()) } else { held.remove(key) } {
            self.simulation.queue(Request::Apply(Command::Key { key: key.to_owned(), down }));
        }
    }

    pub fn release_keys(&mut self) {
        for key in self.run.keys.clone() {
            self.set_key(&key, false);
        }
    }
}
