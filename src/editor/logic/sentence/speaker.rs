//! Collects the words and blanks of a sentence, or answers one of the blanks.

use crate::editor::Item;
use crate::editor::geometry::line_of;
use crate::editor::logic::naming;
use crate::editor::logic::quantities::Of;
use crate::scene::{PartEntry, SceneFile};

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Words(&'static str),
    Blank(Blank),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Blank {
    /// Its place among those of the whole sentence.
    pub nth: usize,
    pub kind: Kind,
    pub shown: String,
}

/// What goes into a blank.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// One of these words.
    OneOf(&'static [&'static str]),
    Event,
    Verb,
    /// A verb for one more action.
    NextVerb,
    Thing(Among),
    /// A number of the thing with this name.
    Field(String),
    Quantity,
    Score,
    Key,
    Note,
    Color,
    Number,
    Formula,
    Text,
}

/// The things that a blank takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Among {
    Hitters,
    Gates,
    /// All that has numbers, the world and the scores included.
    Owners,
    Removable,
    Paintable,
    Winners,
    Measured(Of),
}

impl Among {
    pub fn suits(self, file: &SceneFile, item: Item) -> bool {
        use PartEntry::{Counter, Drain, Finish, Portal};
        let is_solid = matches!(item, Item::Ball(_)) || line_of(file, item).is_some();
        match (self, item) {
            (_, Item::Grid(_) | Item::Ring(_)) => false,
            (Self::Measured(of), _) => of.suits(file, item),
            (Self::Hitters, _) => is_solid || item == Item::Player,
            (Self::Gates, Item::Part(at)) => {
                matches!(file.parts[at], Counter(_) | Drain(_) | Finish(_) | Portal(_))
            }
            (Self::Gates, _) => false,
            (Self::Owners, _) => true,
            (Self::Removable, _) => item != Item::Player,
            (Self::Paintable | Self::Winners, _) => is_solid,
        }
    }

    /// Names the first thing that suits.
    pub fn name_one(self, file: &mut SceneFile) -> Result<String, String> {
        let lack = match self {
            Self::Gates => {
                "the scene has no counter, finish line or drain; the Part tool makes them"
            }
            _ => "the scene has nothing for that yet",
        };
        let found = Item::all(file).find(|&item| self.suits(file, item));
        naming::ensure(file, found.ok_or(lack)?)
    }
}

pub struct Speaker<'a> {
    lines: Vec<Vec<Piece>>,
    blanks: usize,
    /// The blank that is to be filled, with what, and the scene that this is in.
    answer: Option<(usize, String, &'a mut SceneFile)>,
}

impl<'a> Speaker<'a> {
    pub fn reading() -> Self {
        Self { lines: Vec::new(), blanks: 0, answer: None }
    }

    pub fn answering(nth: usize, word: String, file: &'a mut SceneFile) -> Self {
        Self { answer: Some((nth, word, file)), ..Self::reading() }
    }

    pub fn into_lines(self) -> Vec<Vec<Piece>> {
        self.lines
    }

    pub fn new_line(&mut self) {
        self.lines.push(Vec::new());
    }

    pub fn say(&mut self, words: &'static str) {
        self.lines.last_mut().into_iter().for_each(|line| line.push(Piece::Words(words)));
    }

    /// Returns the answer and the scene, if this is the blank to be filled.
    pub fn blank(&mut self, kind: Kind, shown: &str) -> Option<(String, &'a mut SceneFile)> {
        let (nth, shown) = (self.blanks, shown.to_owned());
        self.blanks += 1;
        self.lines.last_mut()?.push(Piece::Blank(Blank { nth, kind, shown }));
        self.answer.take_if(|answer| answer.0 == nth).map(|(_, word, file)| (word, file))
    }

    pub fn text(&mut self, kind: Kind, text: &mut String) {
        if let Some((word, _)) = self.blank(kind, text) {
            *text = word;
        }
    }

    /// Returns the scene if another has been chosen.
    pub fn thing(&mut self, among: Among, name: &mut String) -> Option<&'a mut SceneFile> {
        let (word, file) = self.blank(Kind::Thing(among), spoken(name))?;
        *name = word;
        Some(file)
    }

    pub fn number(&mut self, number: &mut f64) -> Result<(), String> {
        if let Some((word, _)) = self.blank(Kind::Number, &number.to_string()) {
            *number = word.parse().map_err(|_| "that is not a number")?;
        }
        Ok(())
    }

    /// Returns the place of the word that has been chosen.
    pub fn one_of(&mut self, all: &'static [&'static str], chosen: usize) -> Option<usize> {
        let (word, _) = self.blank(Kind::OneOf(all), all[chosen])?;
        all.iter().position(|it| *it == word)
    }
}

/// A name as it reads in a sentence.
pub fn spoken(name: &str) -> &str {
    match name {
        "" => "nobody",
        "*" => "anything",
        "wall" => "a wall",
        "world" => "the world",
        "other" => "the other",
        "new" => "the new ball",
        "survivor" => "the last ball left",
        name => name,
    }
}
