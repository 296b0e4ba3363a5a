//! Writes what the rules and readings have done into a saved moment.

use rustc_hash::FxHashSet;

use crate::scene::script::answers_to;
use crate::scene::{HexColor, ProgressEntry, SceneFile, StartEntry};
use crate::world::World;
use crate::world::wording::vector;

impl World {
    /// `file` has the objects as they are now.
    pub(in crate::world) fn write_progress(&self, file: &mut SceneFile) {
        let (director, script, story) = (&self.director, &self.director.script, self.story());
        for (entry, tally) in file.scores.iter_mut().zip(&story.scores) {
            entry.value = tally.value;
        }
        if director.is_idle() {
            return;
        }
        file.rules
            .iter_mut()
            .zip(&director.rules)
            .for_each(|(it, memory)| it.spent = memory.is_spent);
        file.readings
            .iter_mut()
            .zip(&director.readings)
            .for_each(|(it, memory)| it.taken = memory.value);
        let names: FxHashSet<_> = file.names().collect();
        let is_there = |thing: &str| {
            names.contains(thing)
                || (thing.ends_with('*') && names.iter().any(|name| answers_to(name, thing)))
                || (thing == "wall" && file.world.walls.is_some())
        };
        let things = script.things.iter().zip(director.bound.iter());
        let starts = things.clone().filter(|_| script.minds_starts).filter_map(|(name, bound)| {
            Some(StartEntry { name: name.to_string(), pos: vector(bound.start?) })
        });
        let winner = story.ending.as_ref().and_then(|ending| ending.winner.as_ref());
        file.progress = ProgressEntry {
            elapsed: director.elapsed + self.time(),
            gone: things.filter(|it| !is_there(it.0)).map(|it| it.0.to_string()).collect(),
            starts: starts.collect(),
            notes: director.notes_played as f64,
            draws: director.draws as f64,
            text: story.message.as_ref().map(|it| it.text.to_string()).unwrap_or_default(),
            text_age: story.message.as_ref().map_or(0.0, |it| self.time() - it.time),
            ended: story.ending.is_some(),
            winner: winner.map(|it| it.name.to_string()).unwrap_or_default(),
            winner_color: winner.and_then(|it| it.color).map(HexColor),
        };
    }
}
