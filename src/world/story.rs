//! What the rules of a world have to tell.

use crate::model::{Color, Pitch};

/// The part of the rules' doings that is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    /// In the order of the scene.
    pub scores: Vec<Tally>,
    /// The latest text that a rule has shown.
    pub message: Option<Message>,
    /// Once there is one, only the clock goes on.
    pub ending: Option<Ending>,
    /// What the rules could not do, each said once.
    pub complaints: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub name: Box<str>,
    /// What is written beside it, unless it is hidden.
    pub label: Option<Box<str>>,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub text: Box<str>,
    /// When it was first shown.
    pub time: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub time: f64,
    pub winner: Option<Winner>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Winner {
    /// Its name, or else its number, as in `ball 3`.
    pub name: Box<str>,
    pub color: Option<Color>,
    pub ball: Option<crate::ids::BallId>,
}

/// A note that a rule or the scene's music plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// That of its event.
    pub time: f64,
    pub tune: Tune,
    /// Where its event was, if anywhere.
    pub x: Option<f64>,
    /// The number of the impact that it is the sound of.
    pub impact: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tune {
    Note(Pitch),
    /// The note of the scene's music that comes after so many others.
    Melody(u64),
}

/// One of the readings that a scene asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading<'a> {
    /// Its name in the scene.
    pub name: &'a str,
    /// Its unit, which may be empty.
    pub unit: &'a str,
    /// None until its event has come, or if its formula has no value.
    pub value: Option<f64>,
}
