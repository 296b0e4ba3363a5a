//! Reaches the fields of a scene by name, as `NAME.FIELD`.

use std::any::Any;

use rustc_hash::FxHashMap;

use super::error::suggestion;
use super::explain;
use super::format::{BallEntry, LineEntry, Object, SceneFile};
use super::values::{MotorEntry, Value, Vector};

/// A file, with its objects listed by name so that each is found at once.
pub struct Fields<'a> {
    file: &'a mut SceneFile,
    /// A planet may be called "world" too. It gets the fields that the world does not have.
    places: FxHashMap<String, Vec<Place>>,
}

/// Where in a file an object is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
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
        self.field(target)?.number(axis).ok_or_else(no_number)
    }

    /// The same, with a switch as 0 or 1.
    pub fn get(&mut self, target: &str) -> Result<f64, String> {
        let (target, axis) = split_axis(target);
        self.field(target)?.get(axis).ok_or_else(no_number)
    }

    /// Sets a number, even if it has been left out, or a switch.
    pub fn put(&mut self, target: &str, number: f64) -> Result<(), String> {
        let (target, axis) = split_axis(target);
        self.field(target)?.put(axis, number).ok_or_else(no_number)
    }

    pub fn file(&self) -> &SceneFile {
        self.file
    }

    /// In the order of the file.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut names: Vec<_> = self.places.keys().map(String::as_str).collect();
        names.sort_unstable_by_key(|name| self.places[*name][0]);
        names.into_iter()
    }

    pub fn places_of(&self, name: &str) -> &[Place] {
        self.places.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn has_object(&self, name: &str) -> bool {
        self.places.contains_key(name)
    }

    /// The fields of an object that can be given a number.
    pub fn numbers_at(&mut self, place: Place) -> Vec<String> {
        place.object(self.file).map(numbers_of).unwrap_or_default()
    }

    /// Whether anything has the name that `target` starts with.
    pub fn has_object_of(&self, target: &str) -> bool {
        name_in(target).is_ok_and(|name| self.has_object(name))
    }

    fn field(&mut self, target: &str) -> Result<&mut dyn Value, String> {
        let (name, field) = split_field(target)?;
        let Some(places) = self.places.get(name) else {
            let names: Vec<_> = self.names().collect();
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

    pub fn object(self, file: &mut SceneFile) -> Option<&mut dyn Object> {
        Some(match self {
            Self::World => &mut file.world,
            Self::Player => file.player.as_mut()?,
            Self::Ball(at) => &mut file.balls[at],
            Self::Line(at) => &mut file.lines[at],
            Self::Link(at) => &mut file.links[at],
            Self::Part(at) => &mut file.parts[at],
        })
    }

    fn fields(self, file: &mut SceneFile) -> Vec<(&'static str, &mut dyn Value)> {
        self.object(file).map(all_fields).unwrap_or_default()
    }
}

impl SceneFile {
    /// The numbers that the object of this name has, each by its field, as in `vel.x`.
    pub fn numbers_of(&self, name: &str) -> Vec<(String, f64)> {
        let mut file = self.clone();
        let mut fields = Fields::of(&mut file);
        let places = fields.places_of(name).to_vec();
        let all: Vec<_> = places.into_iter().flat_map(|it| fields.numbers_at(it)).collect();
        let with_value = |field: String| {
            let value = *fields.number(&format!("{name}.{field}")).ok()?;
            Some((field, value))
        };
        all.into_iter().filter_map(with_value).collect()
    }
}

fn all_fields(object: &mut dyn Object) -> Vec<(&'static str, &mut dyn Value)> {
    object.fields().into_iter().flat_map(opened).collect()
}

/// The fields that can be given a number, as in `mass` and `vel.x`.
pub fn numbers_of(object: &mut dyn Object) -> Vec<String> {
    let mut numbers = Vec::new();
    for (name, value) in all_fields(object) {
        let value: &dyn Any = value;
        let spellings: &[&str] = if value.is::<Vector>() || value.is::<Option<Vector>>() {
            &[".x", ".y"]
        } else if value.is::<f64>() || value.is::<Option<f64>>() || value.is::<bool>() {
            &[""]
        } else {
            &[]
        };
        for spelt in spellings.iter().map(|axis| [name, axis].concat()) {
            // A shape's own `angle` hides that of its `line`.
            if !numbers.contains(&spelt) {
                numbers.push(spelt);
            }
        }
    }
    numbers
}

/// The value that holds `field`, which may end in `.x` or `.y`, and that axis.
pub fn value_in<'a>(
    object: &'a mut dyn Object,
    field: &str,
) -> Result<(&'a mut dyn Value, Option<usize>), String> {
    let (field, axis) = match field.split_once('.') {
        Some((vector, axis @ ("x" | "y"))) => (vector, Some(usize::from(axis == "y"))),
        _ => (field, None),
    };
    let mut all = all_fields(object);
    match all.iter().position(|it| it.0 == field) {
        Some(place) => Ok((all.swap_remove(place).1, axis)),
        None => {
            let known: Vec<_> = all.iter().map(|it| it.0).collect();
            Err(format!("unknown field `{field}`; {}", suggestion(field, &known)))
        }
    }
}

pub fn no_number() -> String {
    "it must be a number that the scene has, or a vector's `.x` or `.y`".to_owned()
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
