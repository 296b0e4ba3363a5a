//! A scene's sliders, scores, readings and rules, checked and ready to be carried out.

mod compile;
mod template;
mod vocabulary;

use super::format::{Keep, ProgressEntry, ReadingEntry, RuleEntry, ScoreEntry};
use crate::formula;
use crate::model::{BallModel, Color, Label, Pitch};
pub use compile::{KEYS, compile};
pub use template::holes;
pub use vocabulary::{BUILT_IN_NAMES, Property, Reach};

pub type Formula = formula::Formula<Variable>;

#[derive(Debug, Default)]
pub struct Script {
    /// The names and patterns that it mentions.
    pub things: Vec<Box<str>>,
    pub sliders: Vec<f64>,
    pub scores: Vec<ScoreEntry>,
    pub readings: Vec<Reading>,
    /// The scene's own, and then those that its sliders and its music come to.
    pub rules: Vec<Rule>,
    pub progress: ProgressEntry,
    /// Whether any formula asks for a `period`.
    pub minds_periods: bool,
    /// Whether any asks how far something has `moved`.
    pub minds_starts: bool,
}

#[derive(Debug)]
pub struct Reading {
    pub entry: ReadingEntry,
    pub formula: Formula,
    pub when: Option<When>,
    pub keep: Keep,
}

impl Reading {
    /// Whether an event can change it, now that it has this value.
    pub fn is_open(&self, value: Option<f64>) -> bool {
        value.is_none() || self.keep != Keep::First
    }
}

#[derive(Debug)]
pub struct Rule {
    pub entry: RuleEntry,
    /// What a complaint calls it.
    pub title: String,
    pub when: When,
    pub only_if: Option<Formula>,
    pub then: Vec<Deed>,
}

#[derive(Debug)]
pub enum When {
    Hit([Side; 2]),
    Cross(Thing),
    At(f64),
    Every(f64),
    /// At the start, and at the end of each tick.
    Tick,
    Key {
        key: Box<str>,
        down: bool,
    },
    Formula(Formula),
}

/// A place among [`Script::things`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing(pub usize);

/// One of the two in a hit.
#[derive(Clone, Copy, Debug)]
pub enum Side {
    Anything,
    Named(Thing),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    World,
    Named(Thing),
    It,
    Other,
    /// The ball that the rule has added last.
    New,
    /// The only ball left that can move.
    Survivor,
}

#[derive(Debug)]
pub enum Variable {
    Time,
    Slider(usize),
    Score(usize),
    Reading(usize),
    Of(Who, Property),
    Impulse,
    Period,
    /// With its place in its formula, so that two in one formula differ.
    Random(usize),
}

#[derive(Debug)]
pub enum Deed {
    Set(Who, Property, Formula),
    SetScore(usize, Formula),
    AddToScore(usize, Formula),
    Remove(Who),
    Paint(Who, Color),
    Hue(Who, Formula),
    Add { label: Label, ball: Box<BallModel>, has_place: bool },
    Show(Vec<Piece>),
    Note(Pitch),
    Melody,
    End(Option<Who>),
}

/// Of a text that is shown.
#[derive(Debug)]
pub enum Piece {
    Words(Box<str>),
    Number(Formula),
    Name(Who),
}

/// Whether a name is one that a name or a pattern stands for.
pub fn answers_to(name: &str, pattern: &str) -> bool {
    name == pattern || pattern.strip_suffix('*').is_some_and(|start| name.starts_with(start))
}
