//! The keys that a scene's rules wait for.

use super::{Request, Sandbox};
use crate::scene::Trigger;
use crate::world::Command;

impl Sandbox {
    /// Those that the rules and the readings name, perhaps several times.
    pub fn awaited_keys(&self) -> impl Iterator<Item = &str> {
        let file = self.editor.file();
        let of_rules = file.rules.iter().map(|rule| &rule.when);
        let all = of_rules.chain(file.readings.iter().map(|reading| &reading.when));
        all.filter_map(|when| match when {
            Some(Trigger::Key(key) | Trigger::KeyUp(key)) => Some(key.as_str()),
            _ => None,
        })
    }

    pub fn awaits_key(&self, key: &str) -> bool {
        self.awaited_keys().any(|it| it == key)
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
