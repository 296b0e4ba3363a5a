//! What a reading can be of, without a formula being typed.

use super::naming::{self, is_single};
use crate::editor::geometry::{ends_of_link, is_body};
use crate::editor::{Item, names};
use crate::formula::quoted;
use crate::scene::{LinkEntry, PartEntry, ReadingEntry, SceneFile, Trigger};

/// In seconds. A force is read this soon, before its object has run into anything.
const SOON: f64 = 0.1;

pub struct Quantity {
    /// A field of a thing, or a whole formula.
    pub formula: &'static str,
    pub words: &'static str,
    /// What a reading of it is called.
    pub name: &'static str,
    pub unit: &'static str,
    pub of: Of,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Of {
    Mover,
    Link,
    Gate,
    Nothing,
}

macro_rules! quantities {
    ($($of:ident: $($formula:literal $words:literal as $name:literal in $unit:literal),*;)*) => {
        &[$($(Quantity { formula: $formula, words: $words, name: $name, unit: $unit, of: Of::$of },)*)*]
    };
}

pub const ALL: &[Quantity] = quantities! {
    Mover: "moved.x" "the distance along x" as "distance" in "m",
        "moved.y" "the rise" as "rise" in "m",
        "pos.x" "the x" as "x" in "m",
        "pos.y" "the y" as "y" in "m",
        "speed" "the speed" as "speed" in "m/s",
        "vel.x" "the velocity along x" as "vx" in "m/s",
        "vel.y" "the velocity along y" as "vy" in "m/s",
        "acc.x" "the acceleration along x" as "acceleration" in "m/s²",
        "acc.y" "the acceleration along y" as "ay" in "m/s²",
        "spin" "the spin" as "spin" in "°/s",
        "kinetic" "the kinetic energy" as "kinetic" in "J",
        "energy" "the energy" as "energy" in "J";
    Link: "tension" "the tension" as "tension" in "N";
    Gate: "count" "the count" as "count" in "";
    Nothing: "time" "the time" as "duration" in "s",
        "period" "the time since the last" as "period" in "s",
        "impulse" "the impulse" as "impulse" in "N s",
        "world.kinetic" "all kinetic energy" as "total_kinetic" in "J",
        "world.energy" "all energy" as "total_energy" in "J",
        "world.impacts" "the number of impacts" as "impacts" in "",
        "world.balls" "the number of balls" as "balls" in "";
};

impl Of {
    pub fn suits(self, file: &SceneFile, item: Item) -> bool {
        use PartEntry::{Counter, Drain, Finish};
        match (self, item) {
            (Self::Mover, Item::Ball(_)) => true,
            (Self::Mover, _) => is_body(file, item),
            (Self::Link, Item::Link(place)) => {
                !matches!(file.links[place], LinkEntry::Hinge { .. })
            }
            (Self::Gate, Item::Part(at)) => {
                matches!(file.parts[at], Counter(_) | Drain(_) | Finish(_))
            }
            _ => false,
        }
    }

    /// The name of the `wanted` thing if it suits, and else that of the first that does.
    pub fn name_one(self, file: &mut SceneFile, wanted: Option<Item>) -> Result<String, String> {
        let is_fixed = |item: &Item| matches!(item, Item::Ball(place) if file.balls[*place].fixed);
        let others = Item::all(file).filter(|item| !is_fixed(item));
        let found = wanted.into_iter().chain(others).find(|&item| self.suits(file, item));
        let lack = match self {
            Self::Link => "the scene has no rod, rope or spring",
            Self::Gate => {
                "the scene has no counter, finish line or drain; the Part tool makes them"
            }
            _ => "the scene has no ball or body",
        };
        naming::ensure(file, found.ok_or(lack)?)
    }
}

/// The name and the field in a formula that is just `NAME.FIELD`.
pub fn thing_and_field(formula: &str) -> Option<(String, &str)> {
    match formula.strip_prefix('\'') {
        _ if !is_single(formula) => None,
        Some(rest) => rest.rsplit_once("'.").map(|(name, field)| (name.replace("''", "'"), field)),
        None => formula.split_once('.').map(|(name, field)| (name.to_owned(), field)),
    }
}

/// What a formula is of, with the name of its thing, unless it is none of [`ALL`].
pub fn recognise(formula: &str) -> Option<(&'static Quantity, Option<String>)> {
    if let Some(own) = ALL.iter().find(|it| it.of == Of::Nothing && it.formula == formula) {
        return Some((own, None));
    }
    let (name, field) = thing_and_field(formula)?;
    Some((ALL.iter().find(|it| it.of != Of::Nothing && it.formula == field)?, Some(name)))
}

impl Quantity {
    pub fn with(formula: &str) -> Option<&'static Self> {
        ALL.iter().find(|it| it.formula == formula)
    }

    /// Makes a reading one of this, of the `wanted` thing if that suits. It gets an event if it
    /// needs one.
    pub fn apply(
        &self,
        file: &mut SceneFile,
        reading: &mut ReadingEntry,
        wanted: Option<Item>,
    ) -> Result<(), String> {
        reading.unit = self.unit.to_owned();
        reading.formula = match self.of {
            Of::Nothing => self.formula.to_owned(),
            of => format!("{}.{}", quoted(&of.name_one(file, wanted)?), self.formula),
        };
        match (self.formula, &reading.when) {
            ("acc.x" | "acc.y" | "tension", None) => reading.when = Some(Trigger::At(SOON)),
            ("period", None | Some(Trigger::At(_))) => {
                let name = Of::Mover.name_one(file, wanted)?;
                let turn = if bobs(file, &name) { HIGHEST } else { LEFTMOST };
                reading.when = Some(Trigger::Formula(format!("{}{turn}", quoted(&name))));
            }
            ("impulse", when) if !matches!(when, Some(Trigger::Hit(..))) => {
                let name = Of::Mover.name_one(file, wanted)?;
                reading.when = Some(Trigger::Hit(name, "*".to_owned()));
            }
            _ => {}
        }
        Ok(())
    }
}

// After a thing's name, these become true as it turns back.
pub const HIGHEST: &str = ".vel.y < 0";
pub const LEFTMOST: &str = ".vel.x > 0";

/// Whether a thing moves more up and down than sideways: it is on an upright spring, or on nothing.
fn bobs(file: &SceneFile, name: &str) -> bool {
    let is_upright = |link: &LinkEntry| {
        let [from, to] = ends_of_link(file, link);
        matches!(link, LinkEntry::Spring { .. }) && (to - from).y.abs() > (to - from).x.abs()
    };
    let is_ball = matches!(names::find(file, name), Some(Item::Ball(_)));
    let mut own = file.links.iter().filter(|link| names::linked(link).any(|it| it == name));
    own.next().map_or(is_ball, is_upright)
}
