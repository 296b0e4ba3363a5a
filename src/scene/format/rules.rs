//! Rules and scores, as they are written.

use serde::Deserialize;

use super::{BallEntry, part};
use crate::scene::values::{HexColor, NoteName, Vector};
use crate::scene::write::{Written, tuple};

part!(RuleEntry as "Rule" {
    when: Option<Trigger>,
    only_if: String,
    once: bool,
    then: Vec<Action>,
    spent: bool,
});

part!(ScoreEntry as "Score" {
    name: String,
    label: String,
    value: f64,
    hidden: bool,
});

// What the rules of a saved moment had done.
part!(ProgressEntry as "Progress" {
    elapsed: f64,
    gone: Vec<String>,
    starts: Vec<StartEntry>,
    notes: f64,
    draws: f64,
    text: String,
    text_age: f64,
    ended: bool,
    winner: String,
    winner_color: Option<HexColor>,
});

part!(StartEntry as "Start" {
    name: String,
    pos: Vector,
});

/// What a rule or a reading waits for.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Trigger {
    /// An impact between two things. A name that ends in `*` is all that start like it.
    Hit(String, String),
    /// A ball's centre crosses this counter, finish line, drain or portal.
    Cross(String),
    At(f64),
    Every(f64),
    Key(String),
    KeyUp(String),
    /// This becomes true.
    Formula(String),
}

/// What a rule does. A thing is a name, or `it`, `other` or `new`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Action {
    /// A target or a score, and a formula.
    Set(String, String),
    Remove(String),
    Paint(String, HexColor),
    /// A thing, and a formula for its place on the colour wheel in degrees.
    Hue(String, String),
    /// Without a `pos`, it comes where the event was.
    Add(Box<BallEntry>),
    /// A score, and a formula for what is added to it.
    Score(String, String),
    /// Formulas in braces are filled in.
    Show(String),
    Note(NoteName),
    /// Plays the next note of the scene's music.
    Melody,
    /// The winner: a thing, `survivor` for the last ball that is left, or no name for none.
    End(String),
}

impl Written for Trigger {
    fn inline(&self) -> String {
        match self {
            Self::Hit(first, second) => tuple("Hit", &[first, second]),
            Self::Cross(gate) => tuple("Cross", &[gate]),
            Self::At(time) => tuple("At", &[time]),
            Self::Every(period) => tuple("Every", &[period]),
            Self::Key(key) => tuple("Key", &[key]),
            Self::KeyUp(key) => tuple("KeyUp", &[key]),
            Self::Formula(formula) => tuple("Formula", &[formula]),
        }
    }
}

impl Written for Action {
    fn inline(&self) -> String {
        match self {
            Self::Set(target, formula) => tuple("Set", &[target, formula]),
            Self::Remove(thing) => tuple("Remove", &[thing]),
            Self::Paint(thing, color) => tuple("Paint", &[thing, color]),
            Self::Hue(thing, formula) => tuple("Hue", &[thing, formula]),
            Self::Add(ball) => tuple("Add", &[&**ball]),
            Self::Score(score, formula) => tuple("Score", &[score, formula]),
            Self::Show(text) => tuple("Show", &[text]),
            Self::Note(note) => tuple("Note", &[note]),
            Self::Melody => "Melody".to_owned(),
            Self::End(winner) => tuple("End", &[winner]),
        }
    }
}
