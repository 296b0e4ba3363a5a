//! A rule or a reading as a sentence with blanks: "When [red] [hits] [ring], [play] [C4]".
//!
//! Each kind of clause is described once, by a function that says its words and blanks in turn to
//! a [`Speaker`]. That either notes them, or hands one blank its new answer.

mod actions;
mod readings;
mod speaker;
mod triggers;

use super::naming;
use crate::editor::Item;
use crate::editor::fields::rename_reading;
use crate::scene::SceneFile;
pub use actions::{CONDITION, NOTHING, VERBS, add_score, numbers_for};
use speaker::Speaker;
pub use speaker::{Among, Blank, Kind, Piece, spoken};
pub use triggers::{AT_THE_END, EVENTS, TURNS};

/// By its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sentence {
    Rule(usize),
    Reading(usize),
}

/// What a blank is filled with.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Word(String),
    /// An object, which gets a name if it has none.
    Item(Item),
}

impl Sentence {
    /// Its clauses, each of which gets a line.
    pub fn read(self, file: &SceneFile) -> Vec<Vec<Piece>> {
        let mut speaker = Speaker::reading();
        // Only an answer can be refused.
        match self {
            Self::Rule(place) => actions::rule(&mut file.rules[place].clone(), &mut speaker).ok(),
            Self::Reading(place) => {
                readings::reading(&mut file.readings[place].clone(), &mut speaker).ok()
            }
        };
        speaker.into_lines()
    }

    /// Fills its `nth` blank, and has the rest of it agree.
    pub fn fill(self, file: &mut SceneFile, nth: usize, answer: Answer) -> Result<(), String> {
        let word = match answer {
            Answer::Word(word) => word,
            Answer::Item(item) => naming::ensure(file, item)?,
        };
        let gone = || "it is no longer there".to_owned();
        match self {
            Self::Rule(place) => {
                let mut rule = file.rules.get(place).ok_or_else(gone)?.clone();
                actions::rule(&mut rule, &mut Speaker::answering(nth, word, file))?;
                file.rules[place] = rule;
            }
            Self::Reading(place) => {
                let mut reading = file.readings.get(place).ok_or_else(gone)?.clone();
                readings::reading(&mut reading, &mut Speaker::answering(nth, word, file))?;
                let name = std::mem::replace(&mut reading.name, file.readings[place].name.clone());
                file.readings[place] = reading;
                rename_reading(file, place, name);
            }
        }
        Ok(())
    }

    pub fn remove(self, file: &mut SceneFile) {
        match self {
            Self::Rule(place) => drop(file.rules.remove(place)),
            Self::Reading(place) => {
                let name = file.readings.remove(place).name;
                if file.sweep.reading == name {
                    file.sweep.reading.clear();
                }
                file.forget_in_formulas(&|it| it == name);
            }
        }
    }
}
