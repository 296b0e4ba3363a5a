//! Finds the number of a scene that a cell of the inspector stands for.
//!
//! No row says so itself. Instead an odd value is typed into a copy of the object, and the field
//! that then has this value is the one. So a new row can have a slider without any code here.

use std::ops::RangeInclusive;

use super::naming;
use crate::editor::fields::{self, Entry, Row, Subject, Value};
use crate::editor::geometry::{ends_of_link, route_of};
use crate::editor::{Item, names};
use crate::rounding::{Decimals, round_step, significant};
use crate::scene::assign::Fields;
use crate::scene::{SceneFile, WorldEntry};

/// No field has this by chance.
const PROBE: f64 = 12.345_678_901_234;
/// The rows that show a vector by its size and its angle.
const POLAR_ROWS: [(&str, &str, Aspect); 4] = [
    ("Speed", "vel", Aspect::Size),
    ("Direction", "vel", Aspect::Angle),
    ("Force size", "force", Aspect::Size),
    ("Force direction", "force", Aspect::Angle),
];
/// Numbers that only tell things apart.
const MERE_TAGS: [&str; 3] = ["machine", "group", "number"];
/// The digits kept of a value that was dragged rather than typed.
pub const DRAGGED_DIGITS: i32 = 3;
/// For a blank field, such as "never", that has no other value to start from.
const USUAL_VALUE: f64 = 10.0;

/// A number that a slider can set.
#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    /// `None` for the world.
    pub owner: Option<Item>,
    /// As in `NAME.FIELD`, such as "mass" or "vel.x".
    pub field: String,
    pub aspect: Aspect,
    /// The row and the cell that show it.
    pub row: &'static str,
    pub cell: usize,
    pub unit: &'static str,
    /// `None` for a field that is left blank.
    pub value: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Number,
    /// Of a vector.
    Size,
    Angle,
}

impl Knob {
    /// One for each cell of a row, where it has one.
    pub fn all_in(file: &SceneFile, subject: Subject, row: &Row) -> Vec<Option<Self>> {
        let owner = match subject {
            Subject::Object(item) => Some(item),
            Subject::Laws => None,
            _ => return vec![None; row.cells.len()],
        };
        let knob = |(cell, shown): (usize, &fields::Cell)| {
            let Value::Number(value) = shown.value else { return None };
            let (field, aspect) = probe(file, owner, row.label.name, cell)?;
            Some(Self {
                owner,
                field,
                aspect,
                row: row.label.name,
                cell,
                unit: row.label.unit,
                value,
            })
        };
        row.cells.iter().enumerate().map(knob).collect()
    }

    /// Its `NAME.FIELD`, if its owner has a name yet.
    pub fn target(&self, file: &SceneFile) -> Option<String> {
        let name = self.owner.map_or(Some("world"), |item| naming::known(file, item))?;
        Some(format!("{name}.{}", self.field))
    }

    /// The same, once the owner has a name and the file states the number.
    pub(super) fn prepare(&self, file: &mut SceneFile) -> Result<String, String> {
        let name = self.owner.map_or(Ok("world".to_owned()), |item| naming::ensure(file, item))?;
        let target = format!("{name}.{}", self.field);
        if self.aspect == Aspect::Number && Fields::of(file).number(&target).is_err() {
            let value = self.value_in(file);
            type_probe(file, self.owner, self.row, self.cell);
            *Fields::of(file).number(&target)? = value;
        }
        Ok(target)
    }

    /// Such as "Mass" or "Position x".
    pub fn label(&self) -> String {
        match (self.row, self.field.as_str(), self.field.rsplit_once('.')) {
            (_, "vel", _) if self.aspect == Aspect::Angle => "Angle".to_owned(),
            (_, "gravity", _) if self.aspect == Aspect::Size => "Gravity".to_owned(),
            ("Force size", ..) => "Force".to_owned(),
            ("Rest length", ..) => "Length".to_owned(),
            (row, _, Some((_, axis))) => format!("{row} {axis}"),
            (row, ..) => row.to_owned(),
        }
    }

    /// Its value, or what stands in for a blank one.
    pub(super) fn value_in(&self, file: &SceneFile) -> f64 {
        self.value.unwrap_or_else(|| match (self.field.as_str(), self.owner) {
            ("length", Some(Item::Link(place))) => {
                let route = route_of(&file.links[place], ends_of_link(file, &file.links[place]));
                significant(route.windows(2).map(|it| it[0].distance(it[1])).sum(), DRAGGED_DIGITS)
            }
            ("bounce", _) => file.world.bounce,
            ("friction", _) => file.world.friction,
            ("static_friction", _) => file.world.static_friction.unwrap_or(file.world.friction),
            _ => USUAL_VALUE,
        })
    }

    /// Ends with round numbers for a slider that stands at `value`.
    pub(super) fn range(&self, file: &SceneFile, value: f64) -> RangeInclusive<f64> {
        let top = if value == 0.0 { USUAL_VALUE } else { round_step(2.0 * value.abs()) };
        let stem = self.field.split('.').next().unwrap_or_default();
        let (least, most) = match stem {
            // A level or an upright shot has no range to speak of.
            "vel" if self.aspect == Aspect::Angle && (5.0..=85.0).contains(&value) => (5.0, 85.0),
            _ if self.unit == "°" && (0.0..=90.0).contains(&value) => (0.0, 90.0),
            _ if self.unit == "°" => (-180.0, 180.0),
            "pos" | "center" | "from" | "to" | "pivot" | "at" => {
                let span = file.world.walls.map(|it| it.rect().size().min_element());
                let reach = round_step(span.unwrap_or(USUAL_VALUE) / 5.0);
                let middle = Decimals::resolving(reach).round(value);
                (middle - reach, middle + reach)
            }
            // Much longer, and it would reach the floor.
            "length" if value > 0.0 => (significant(value / 4.0, 1), significant(1.25 * value, 2)),
            "mass" | "radius" | "size" | "half_axes" | "stiffness" | "breaks" | "top_speed"
            | "rate" | "coulomb" => (significant(top / 10.0, 1), top),
            "bounce" | "friction" | "static_friction" | "inertia" => (0.0, 1.0),
            "sides" => (3.0, top),
            _ if value != 0.0 => (if value < 0.0 { -top } else { 0.0 }, top),
            "rolling" | "drag" | "air" | "attraction" | "thickness" | "damping" => (0.0, 1.0),
            "spin" => (-360.0, 360.0),
            // Two such charges a metre apart push with about 4 N.
            "charge" if file.world.coulomb == WorldEntry::default().coulomb => (-2e-5, 2e-5),
            "charge" | "magnetic" | "conveyor" => (-top, top),
            _ => (0.0, top),
        };
        least.min(value)..=most.max(value)
    }
}

fn probe(
    file: &SceneFile,
    owner: Option<Item>,
    row: &'static str,
    cell: usize,
) -> Option<(String, Aspect)> {
    // The player's speed is a number of its own.
    let polar = POLAR_ROWS.iter().find(|it| it.0 == row && owner != Some(Item::Player));
    let (mut copy, owner, name) = alone(file, owner)?;
    if let Some(&(_, field, aspect)) = polar {
        return Some((field.to_owned(), aspect));
    }
    type_probe(&mut copy, owner, row, cell);
    let (field, _) = copy.numbers_of(name).into_iter().find(|(_, number)| *number == PROBE)?;
    (!MERE_TAGS.contains(&field.as_str())).then_some((field, Aspect::Number))
}

fn type_probe(file: &mut SceneFile, owner: Option<Item>, row: &'static str, cell: usize) {
    let entry = Entry { row, cell, value: Value::Number(Some(PROBE)) };
    fields::write_alone(file, owner.map_or(Subject::Laws, Subject::Object), &entry);
}

/// A file with nothing but the owner, where it is in there, and its name there.
fn alone(file: &SceneFile, owner: Option<Item>) -> Option<(SceneFile, Option<Item>, &'static str)> {
    const NAME: &str = "probed";
    let mut copy = SceneFile { world: file.world.clone(), ..SceneFile::default() };
    let item = match owner {
        None => return Some((copy, None, "world")),
        Some(Item::Grid(_) | Item::Ring(_)) => return None,
        Some(Item::Player) => {
            return Some((SceneFile { player: file.player.clone(), ..copy }, owner, "player"));
        }
        Some(Item::Ball(place)) => put(&mut copy.balls, &file.balls[place], Item::Ball),
        Some(Item::Line(place)) => put(&mut copy.lines, &file.lines[place], Item::Line),
        Some(Item::Link(place)) => put(&mut copy.links, &file.links[place], Item::Link),
        Some(Item::Part(place)) => put(&mut copy.parts, &file.parts[place], Item::Part),
    };
    *names::name_mut(&mut copy, item)? = Some(NAME.to_owned());
    Some((copy, Some(item), NAME))
}

fn put<T: Clone>(list: &mut Vec<T>, entry: &T, kind: fn(usize) -> Item) -> Item {
    list.push(entry.clone());
    kind(list.len() - 1)
}
