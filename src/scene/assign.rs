//! Reaches the fields of a scene by name, as `NAME.FIELD`.

use std::any::Any;

use rustc_hash::FxHashMap;

use super::error::suggestion;
use super::explain;
use super::format::{BallEntry, LineEntry, Object, SceneFile};
use super::values::{MotorEntry, Value};

/// A file, with its objects listed by name so that each is found at once.
pub struct Fields<'a> {
    file: &'a mut SceneFile,
    /// A planet may be called "world" too. It gets the fields that the world does not have.
    places: FxHashMap<String, Vec<Place>>,
}

/// Where in a file an object is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    World,
    Player,
    Ball(usize),
    Line(usize),
    Link(usize),
    Part(usize),
}

impl<'a> Fields<'a> {
    pub fn of(file: &'a mut SceneFile) -> Self {
        let all = [Place::World, Place::Player]
            .into_iter()
            .chain((0..file.balls.len()).map(Place::Ball))
            .chain((0..file.lines.len()).map(Place::Line))
            .chain((0..file.links.len()).map(Place::Link))
            .chain((0..file.parts.len()).map(Place::Part));
        let mut fields = Self { file, places: FxHashMap::default() };
        all.for_each(|place| fields.list(place));
        fields
    }

    /// Carries out `NAME.FIELD=VALUE`, where the field may be one half of a vector.
    pub fn assign(&mut self, assignment: &str) -> Result<(), String> {
        let shape = "write it as NAME.FIELD=VALUE, like world.bounce=0.9";
        let (target, text) = assignment.split_once('=').ok_or(shape)?;
        let target = target.trim();
        let value = match split_axis(target) {
            (_, Some(_)) => self.number(target)?,
            (_, None) => self.field(target)?,
        };
        value.read(text).map_err(|error| explain::cause(&error, text))?;
        if let Some(old_name) = target.strip_suffix(".name") {
            self.places.remove(old_name).into_iter().flatten().for_each(|place| self.list(place));
        }
        Ok(())
    }

    /// The number that `NAME.FIELD`, `NAME.FIELD.x` or `NAME.FIELD.y` stands for.
    pub fn number(&mut self, target: &str) -> Result<&mut f64, String> {
        let (target, axis) = split_axis(target);
        let advice = "it must be a number that the scene has, or a vector's `.x` or `.y`";
        self.field(target)?.number(axis).ok_or_else(|| advice.to_owned())
    }

    /// Whether anything has the name that `target` starts with.
    pub fn has_object_of(&self, target: &str) -> bool {
        name_in(target).is_ok_and(|name| self.places.contains_key(name))
    }

    fn field(&mut self, target: &str) -> Result<&mut dyn Value, String> {
        let (name, field) = split_field(target)?;
        let Some(places) = self.places.get(name) else {
            let mut names: Vec<_> = self.places.keys().map(String::as_str).collect();
            names.sort_unstable_by_key(|name| self.places[*name][0]);
            return Err(format!("nothing is named `{name}`; {}", suggestion(name, &names)));
        };
        let mut known = Vec::new();
        for &place in places {
            let own: Vec<_> = place.fields(self.file).into_iter().map(|it| it.0).collect();
            if let Some(index) = own.iter().position(|own| *own == field) {
                return Ok(place.fields(self.file).swap_remove(index).1);
            }
            known.extend(own);
        }
        Err(format!("unknown field `{field}`; {}", suggestion(field, &known)))
    }

    fn list(&mut self, place: Place) {
        if let Some(name) = place.name(self.file) {
            let places = self.places.entry(name.to_owned()).or_default();
            places.insert(places.partition_point(|other| *other < place), place);
        }
    }
}

impl Place {
    fn name(self, file: &SceneFile) -> Option<&str> {
        match self {
            Self::World => Some("world"),
            Self::Player => file.player.as_ref().map(|_| "player"),
            Self::Ball(at) => file.balls[at].name.as_deref(),
            Self::Line(at) => file.lines[at].name.as_deref(),
            Self::Link(at) => file.links[at].name().as_deref(),
            Self::Part(at) => file.parts[at].name().as_deref(),
        }
    }

    fn fields(self, file: &mut SceneFile) -> Vec<(&'static str, &mut dyn Value)> {
        let fields = match self {
            Self::World => file.world.fields(),
            Self::Player => file.player.as_mut().map(Object::fields).unwrap_or_default(),
            Self::Ball(at) => file.balls[at].fields(),
            Self::Line(at) => file.lines[at].fields(),
            Self::Link(at) => file.links[at].fields(),
            Self::Part(at) => file.parts[at].fields(),
        };
        fields.into_iter().flat_map(opened).collect()
    }
}

/// The name that a target starts with.
pub fn name_in(target: &str) -> Result<&str, String> {
    Ok(split_field(split_axis(target).0)?.0)
}

fn split_field(target: &str) -> Result<(&str, &str), String> {
    target.rsplit_once('.').ok_or_else(|| "write it as NAME.FIELD, like red.mass".to_owned())
}

/// Takes a last `.x` or `.y` off, as the index that it stands for.
fn split_axis(target: &str) -> (&str, Option<usize>) {
    match target.rsplit_once('.') {
        Some((vector, "x")) if vector.contains('.') => (vector, Some(0)),
        Some((vector, "y")) if vector.contains('.') => (vector, Some(1)),
        _ => (target, None),
    }
}

/// The fields of a shape's `line`, of an emitter's `ball` and of a `motor` count as their owner's.
fn opened<'a>(
    (name, value): (&'static str, &'a mut dyn Value),
) -> Vec<(&'static str, &'a mut dyn Value)> {
    let has_motor = (&*value as &dyn Any).downcast_ref().is_some_and(Option::<MotorEntry>::is_some);
    if !matches!(name, "ball" | "line") && !has_motor {
        return vec![(name, value)];
    }
    let value: &mut dyn Any = value;
    let fields = match name {
        "ball" => value.downcast_mut().map(BallEntry::fields),
        "line" => value.downcast_mut().map(LineEntry::fields),
        _ => value.downcast_mut().and_then(Option::as_mut).map(|MotorEntry { speed, most }| {
            vec![("speed", speed as &mut dyn Value), ("most", most)]
        }),
    };
    fields.into_iter().flatten().flat_map(opened).collect()
}
