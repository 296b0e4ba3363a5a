//! Every field of a scene as a labelled row, for the inspector to show and change.
//!
//! Each part of a scene is described once, by a function that hands its fields to a [`Form`] in
//! turn. The form either notes their values or sets one of them. Entries are taken apart in full,
//! so that a new field cannot be forgotten.

mod bodies;
mod lesson;
mod links;
mod objects;
mod parts;
mod plot;
mod settings;
mod sliders;
mod sound;
mod view;

use serde::de::DeserializeOwned;

use super::geometry::{Motion, fitted_places, share_pivots, stance_of};
use super::names;
use super::selection::{Item, Items};
use crate::picture::Color;
use crate::rounding::Decimals;
use crate::scene::{HexColor, SceneFile, Vector, Written, read_value};
pub use sliders::{add_drive, add_slider, remove_drive, rename_reading};

/// In metres: what the end of a link is rounded to, when a typed place moves it.
const FINEST_PLACE: f64 = 1e-8;

/// What a set of rows is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Object(Item),
    /// What a tool makes copies of: an object without its name and place.
    Model(Item),
    Title,
    /// The settings that have sliders of their own in the window.
    Laws,
    /// The other settings of the world.
    World,
    View,
    Sound,
    Slider(usize),
    Drive {
        slider: usize,
        drive: usize,
    },
    Reading(usize),
    Score(usize),
    Lesson,
    Step(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub name: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    /// What stands in for a value that may be left out, if it may.
    pub blank: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Option<f64>),
    Flag(bool),
    Text(String),
    Color(Option<Color>),
    /// The place of the chosen word among all.
    Choice(usize, &'static [&'static str]),
    /// Several values, written as in a file but without the brackets around them.
    List(String, Check),
}

/// Says what is wrong with the text of a list.
#[derive(Clone, Copy, Debug)]
pub struct Check(pub fn(&str) -> Result<(), String>);

impl PartialEq for Check {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: Label,
    /// One, or two for a vector.
    pub cells: Vec<Cell>,
    /// Whether it stays out of sight until more rows are asked for.
    pub folded: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// That of the first subject.
    pub value: Value,
    /// Whether another subject has another value.
    pub mixed: bool,
}

/// A new value for one cell.
#[derive(Clone, Debug)]
pub struct Entry {
    pub row: &'static str,
    pub cell: usize,
    pub value: Value,
}

/// The rows that all of `subjects` have.
pub fn read(file: &SceneFile, subjects: &[Subject]) -> Vec<Row> {
    // The descriptions take the scene as changeable, since they also serve for writing.
    let mut file = file.clone();
    let mut all = subjects.iter().map(|&subject| {
        let mut rows = Vec::new();
        describe(&mut file, subject, &mut Form::Read(&mut rows));
        rows
    });
    let mut shared = all.next().unwrap_or_default();
    for rows in all {
        shared.retain_mut(|row| {
            let same = rows.iter().find(|it| it.label.name == row.label.name);
            let Some(same) = same.filter(|it| it.label.unit == row.label.unit) else {
                return false;
            };
            for (cell, other) in row.cells.iter_mut().zip(&same.cells) {
                cell.mixed |= cell.value != other.value;
            }
            row.folded &= same.folded;
            // No two objects may have the same name.
            row.label != objects::NAME
        });
    }
    shared
}

/// Gives all of `subjects` a value. Whether that is allowed shows when the scene is checked.
pub fn write(file: &mut SceneFile, subjects: &[Subject], entry: &Entry) {
    const MOVING_ROWS: [&str; 3] = ["Position", "Centre", "Angle"];
    let moves_balls = [links::REST_LENGTH.name, links::KIND.name].contains(&entry.row);
    let misfits = moves_balls.then(|| fitted_places(file));
    for &subject in subjects {
        let stance = |file: &SceneFile| match subject {
            Subject::Object(item) if MOVING_ROWS.contains(&entry.row) => {
                Some((item, stance_of(file, item)?))
            }
            _ => None,
        };
        let before = stance(file);
        describe(file, subject, &mut Form::Write(entry));
        if let Some(((item, from), (_, to))) = before.zip(stance(file)).filter(|it| it.0 != it.1) {
            let motion = Motion::between(from, to, Decimals::resolving(FINEST_PLACE));
            motion.carry_links(file, &Items::from([item]));
        }
    }
    // Left at their old places, the balls would be outlined there, and get a warning when opened.
    if let Some(before) = misfits {
        for (ball, at) in fitted_places(file).into_iter().filter(|it| !before.contains(it)) {
            file.balls[ball as usize].pos = Some(Vector(at));
        }
    }
    if [objects::SPIN.name, objects::TILTS.name].contains(&entry.row) {
        let lines = subjects.iter().filter_map(|subject| match subject {
            Subject::Object(Item::Line(line)) => Some(*line),
            _ => None,
        });
        share_pivots(file, lines.collect());
    }
}

/// Sets one cell, and has nothing else follow it.
pub fn write_alone(file: &mut SceneFile, subject: Subject, entry: &Entry) {
    describe(file, subject, &mut Form::Write(entry));
}

fn describe(file: &mut SceneFile, subject: Subject, form: &mut Form) {
    match subject {
        Subject::Object(item) => object(file, item, form),
        Subject::Model(Item::Ball(place)) => {
            objects::ball_rows(&mut file.balls[place], false, form)
        }
        Subject::Model(Item::Line(place)) => {
            bodies::mass(&mut file.lines[place], form);
            objects::material(&mut file.lines[place], form);
        }
        Subject::Model(_) => {}
        Subject::Title => settings::title(file, form),
        Subject::Laws => settings::laws(&mut file.world, form),
        Subject::World => settings::world(file, form),
        Subject::Sound => sound::sound(&mut file.sound, form),
        Subject::View => view::view(file, form),
        Subject::Slider(slider) => sliders::slider(file, slider, form),
        Subject::Drive { slider, drive } => {
            sliders::drive(&mut file.sliders[slider].drives[drive], form);
        }
        Subject::Reading(place) => sliders::reading(file, place, form),
        Subject::Score(place) => sliders::score(file, place, form),
        Subject::Lesson => lesson::lesson(&mut file.lesson, form),
        Subject::Step(place) => lesson::step(&mut file.lesson.steps[place], form),
    }
}

fn object(file: &mut SceneFile, item: Item, form: &mut Form) {
    if matches!(item, Item::Ball(_) | Item::Line(_) | Item::Link(_) | Item::Part(_)) {
        let name = names::name_of(file, item).unwrap_or_default().to_owned();
        if let Some(name) = form.derived(objects::NAME, name) {
            names::rename(file, item, Some(name).filter(|name| !name.is_empty()));
        }
    }
    match item {
        Item::Ball(place) => objects::ball(&mut file.balls[place], form),
        Item::Grid(place) => objects::grid(&mut file.grids[place], form),
        Item::Ring(place) => objects::ring(&mut file.rings[place], form),
        Item::Line(place) => objects::line(&mut file.lines[place], form),
        Item::Link(place) => links::link(file, place, form),
        Item::Part(place) => parts::part(&mut file.parts[place], form),
        Item::Player => file.player.iter_mut().for_each(|it| objects::player(it, form)),
    }
}

const fn label(name: &'static str, unit: &'static str, help: &'static str) -> Label {
    Label { name, unit, help, blank: None }
}

impl Label {
    const fn or(self, blank: &'static str) -> Self {
        Self { blank: Some(blank), ..self }
    }
}

enum Form<'a> {
    Read(&'a mut Vec<Row>),
    Write(&'a Entry),
}

impl Form<'_> {
    fn row<T: Field>(&mut self, label: Label, field: &mut T) {
        match self {
            Self::Read(rows) => {
                let cells = field.values().into_iter().map(|value| Cell { value, mixed: false });
                rows.push(Row { label, cells: cells.collect(), folded: false });
            }
            Self::Write(entry) if entry.row == label.name => field.set(entry.cell, &entry.value),
            Self::Write(_) => {}
        }
    }

    /// A row for a value that is not stored as it is shown. Returns it if it has been changed.
    fn derived<T: Field + Clone + PartialEq>(&mut self, label: Label, shown: T) -> Option<T> {
        let mut value = shown.clone();
        self.row(label, &mut value);
        (value != shown).then_some(value)
    }

    /// A row for what only a saved moment has as a rule. It stays out of the way until it is set.
    fn if_given<T: Field + Default + PartialEq>(&mut self, label: Label, field: &mut T) {
        if *field != T::default() || matches!(self, Self::Write(_)) {
            self.row(label, field);
        }
    }

    /// Rows that few scenes need. They are folded away while they are `unused`.
    fn seldom(&mut self, unused: bool, rows: impl FnOnce(&mut Self)) {
        let first = if let Self::Read(rows) = self { rows.len() } else { 0 };
        rows(self);
        if let Self::Read(rows) = self {
            rows[first..].iter_mut().for_each(|row| row.folded = unused);
        }
    }

    /// A row for a value that a valid scene always has.
    fn required<T: Field + Default>(&mut self, label: Label, field: &mut Option<T>) {
        self.row(label, field.get_or_insert_default());
    }

    /// A switch for a part that may be left out, which starts as `usual`. Returns the part.
    fn optional<'p, T>(
        &mut self,
        label: Label,
        part: &'p mut Option<T>,
        usual: impl FnOnce() -> T,
    ) -> Option<&'p mut T> {
        if let Some(on) = self.derived(label, part.is_some()) {
            *part = on.then(usual);
        }
        part.as_mut()
    }

    fn choice(
        &mut self,
        label: Label,
        chosen: usize,
        all: &'static [&'static str],
    ) -> Option<usize> {
        self.derived(label, Choice(chosen, all)).map(|choice| choice.0)
    }
}

/// A type that a row can show. It ignores a value of another kind.
trait Field {
    fn values(&self) -> Vec<Value>;
    fn set(&mut self, cell: usize, value: &Value);
}

#[derive(Clone, PartialEq)]
struct Choice(usize, &'static [&'static str]);

/// Implements [`Field`] for a type of one cell, from how it is shown and how it is set.
macro_rules! field {
    ($type:ty, |$it:ident| $shown:expr, $value:pat => $new:expr) => {
        impl Field for $type {
            fn values(&self) -> Vec<Value> {
                let $it = self;
                vec![$shown]
            }

            fn set(&mut self, _: usize, value: &Value) {
                if let $value = value.clone() {
                    *self = $new;
                }
            }
        }
    };
}

field!(f64, |it| Value::Number(Some(*it)), Value::Number(Some(new)) => new);
field!(Option<f64>, |it| Value::Number(*it), Value::Number(new) => new);
field!(bool, |it| Value::Flag(*it), Value::Flag(new) => new);
field!(String, |it| Value::Text(it.clone()), Value::Text(new) => new);
field!(Option<HexColor>, |it| Value::Color(it.map(|it| it.0)), Value::Color(new) => new.map(HexColor));
field!(Choice, |it| Value::Choice(it.0, it.1), Value::Choice(new, all) => Choice(new, all));

impl<T: Written + DeserializeOwned> Field for Vec<T> {
    fn values(&self) -> Vec<Value> {
        let text = self.iter().map(Written::inline).collect::<Vec<_>>().join(", ");
        vec![Value::List(text, Check(|text| read_list::<T>(text).map(drop)))]
    }

    fn set(&mut self, _: usize, value: &Value) {
        if let Value::List(text, _) = value
            && let Ok(list) = read_list(text)
        {
            *self = list;
        }
    }
}

fn read_list<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, String> {
    read_value(&format!("[{text}]"))
}

impl Field for Vector {
    fn values(&self) -> Vec<Value> {
        self.0.to_array().map(|part| Value::Number(Some(part))).to_vec()
    }

    fn set(&mut self, cell: usize, value: &Value) {
        self.0[cell].set(0, value);
    }
}

#[cfg(test)]
mod tests;
