//! What the names in a scene's formulas and rules stand for.

use rustc_hash::FxHashMap;

use super::{Formula, Side, Thing, Variable, Who, answers_to};
use crate::formula::{self, Mention, Mistake};
use crate::scene::assign::{Fields, Place, name_in, numbers_of};
use crate::scene::error::suggestion;
use crate::scene::format::{BallEntry, LineEntry, PartEntry, SceneFile};

/// No slider, score or reading may have one of these.
pub const BUILT_IN_NAMES: [&str; 4] = ["time", "impulse", "period", "random"];

/// A number of an object.
#[derive(Clone, Debug)]
pub struct Property {
    /// As in `vel.x`.
    pub field: Box<str>,
    pub reach: Reach,
}

/// The numbers that are measured and not set, and those of a ball that have a short cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// Through the object's entry, as a file would have it.
    Entry,
    Pos(usize),
    Vel(usize),
    /// From where it started.
    Moved(usize),
    Radius,
    Mass,
    Spin,
    Speed,
    Acc(usize),
    Kinetic,
    Energy,
    Tension,
    Balls,
    Impacts,
}

const OF_MOVERS: [&str; 9] =
    ["pos.x", "pos.y", "moved.x", "moved.y", "speed", "acc.x", "acc.y", "kinetic", "energy"];
const OF_LINKS: [&str; 1] = ["tension"];
const OF_WORLD: [&str; 4] = ["kinetic", "energy", "balls", "impacts"];

impl Property {
    pub fn named(field: &str) -> Self {
        let reach = match field {
            "pos.x" | "pos.y" => Reach::Pos(field.ends_with('y').into()),
            "vel.x" | "vel.y" => Reach::Vel(field.ends_with('y').into()),
            "acc.x" | "acc.y" => Reach::Acc(field.ends_with('y').into()),
            "moved.x" | "moved.y" => Reach::Moved(field.ends_with('y').into()),
            "radius" => Reach::Radius,
            "mass" => Reach::Mass,
            "spin" => Reach::Spin,
            "speed" => Reach::Speed,
            "kinetic" => Reach::Kinetic,
            "energy" => Reach::Energy,
            "tension" => Reach::Tension,
            "balls" => Reach::Balls,
            "impacts" => Reach::Impacts,
            _ => Reach::Entry,
        };
        Self { field: field.into(), reach }
    }
}

/// What can be spoken of in one rule or reading, besides the scene's names.
#[derive(Clone, Default)]
pub struct Context {
    /// The names or patterns of `it` and `other`, as far as there are such.
    pub parties: Vec<String>,
    pub has_event: bool,
    pub has_new: bool,
    /// The readings before this one. A rule knows them all.
    pub readings: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Read,
    Set,
}

pub struct Vocabulary<'a> {
    fields: Fields<'a>,
    pub things: Vec<Box<str>>,
    places_of_things: FxHashMap<Box<str>, usize>,
    pub minds_periods: bool,
    pub minds_starts: bool,
}

impl<'a> Vocabulary<'a> {
    pub fn of(file: &'a mut SceneFile) -> Self {
        let (things, places_of_things, minds_periods, minds_starts) = Default::default();
        Self { fields: Fields::of(file), things, places_of_things, minds_periods, minds_starts }
    }

    pub fn file(&self) -> &SceneFile {
        self.fields.file()
    }

    /// Fails with words that follow the name of its field.
    pub fn formula(&mut self, text: &str, context: &Context) -> Result<Formula, String> {
        let mut find = |Mention { path, span }: &Mention| {
            let variable = self.variable(path, span.start, context);
            variable.map_err(|cause| Mistake { offset: span.start, cause })
        };
        let bound = formula::Formula::parse(text).and_then(|formula| formula.bind(&mut find));
        bound.map_err(|mistake| mistake.in_text(text))
    }

    fn variable(&mut self, path: &str, at: usize, context: &Context) -> Result<Variable, String> {
        if path.contains('.') {
            let (who, property) = self.number(path, Purpose::Read, context)?;
            self.minds_starts |= matches!(property.reach, Reach::Moved(_));
            return Ok(Variable::Of(who, property));
        }
        self.minds_periods |= path == "period";
        let file = self.file();
        let sliders =
            file.sliders.iter().enumerate().map(|(at, it)| (&it.name, Variable::Slider(at)));
        let scores = file.scores.iter().enumerate().map(|(at, it)| (&it.name, Variable::Score(at)));
        let readings = file.readings.iter().take(context.readings).enumerate();
        let own =
            sliders.chain(scores).chain(readings.map(|(at, it)| (&it.name, Variable::Reading(at))));
        let mut known = vec![("time", Variable::Time)];
        if context.has_event {
            known.extend([("period", Variable::Period), ("random", Variable::Random(at))]);
        }
        known.extend((context.parties.len() == 2).then_some(("impulse", Variable::Impulse)));
        known.extend(own.map(|(name, it)| (name.as_str(), it)).filter(|it| !it.0.is_empty()));
        if let Some(place) = known.iter().position(|it| it.0 == path) {
            return Ok(known.swap_remove(place).1);
        }
        let is_start_of =
            |name: &&str| name.strip_prefix(path).is_some_and(|it| it.starts_with([' ', '-']));
        Err(if BUILT_IN_NAMES.contains(&path) {
            format!(
                "`{path}` needs an event{}",
                if path == "impulse" { " that is a hit" } else { "" }
            )
        } else if file.readings.iter().any(|it| it.name == path) {
            format!("`{path}` is a reading that is not listed before this")
        } else if self.fields.has_object(path) {
            format!("`{path}` needs a field, as in {}.mass", formula::quoted(path))
        } else if let Some(name) = self.fields.names().find(is_start_of) {
            format!("a name like {} needs its single quotes", formula::quoted(name))
        } else {
            let names: Vec<_> = known.iter().map(|it| it.0).collect();
            format!("no slider or score is named `{path}`; {}", suggestion(path, &names))
        })
    }

    /// What `NAME.FIELD` stands for.
    pub fn number(
        &mut self,
        path: &str,
        purpose: Purpose,
        context: &Context,
    ) -> Result<(Who, Property), String> {
        let name = name_in(path)?;
        let field = &path[name.len() + 1..];
        if name == "world" && self.known_of(Place::World, purpose).iter().any(|it| it == field) {
            return Ok((Who::World, Property::named(field)));
        }
        let who = self.who(name, context)?;
        let known = match who {
            Who::Named(_) if self.places_of(name).is_empty() => vec![field.to_owned()],
            Who::Named(_) if purpose == Purpose::Read && !self.fields.has_object(name) => {
                return Err(format!("`{name}` may be several things, so it has no one value"));
            }
            Who::Named(_) => self.known_of_all(name, purpose),
            Who::It => self.known_of_party(&context.parties[0], purpose),
            Who::Other => self.known_of_party(&context.parties[1], purpose),
            Who::World | Who::New | Who::Survivor => self.known_of_party("", purpose),
        };
        if known.iter().any(|it| it == field) {
            return Ok((who, Property::named(field)));
        }
        let known: Vec<_> = known.iter().map(String::as_str).collect();
        Err(match purpose {
            Purpose::Set if field == "color" => "a colour is set by `Paint` or `Hue`".to_owned(),
            Purpose::Set if self.number(path, Purpose::Read, context).is_ok() => {
                format!("`{path}` is measured, and cannot be set")
            }
            _ => format!("`{name}` has no number `{field}`; {}", suggestion(field, &known)),
        })
    }

    /// A scene's own names come before the pronouns.
    pub fn who(&mut self, name: &str, context: &Context) -> Result<Who, String> {
        let (pronoun, is_there, needs) = match name {
            _ if self.is_known(name) => return self.thing(name).map(Who::Named),
            "it" => (Who::It, !context.parties.is_empty(), "a hit or a crossing"),
            "other" => (Who::Other, context.parties.len() == 2, "a hit"),
            "new" => (Who::New, context.has_new, "an `Add` before it"),
            "survivor" => return Ok(Who::Survivor),
            _ => return self.thing(name).map(Who::Named),
        };
        if is_there { Ok(pronoun) } else { Err(format!("`{name}` needs {needs}")) }
    }

    pub fn side(&mut self, name: &str) -> Result<Side, String> {
        let is_hit = |file: &SceneFile, place: &Place| match *place {
            Place::Player | Place::Ball(_) | Place::Line(_) => true,
            Place::Part(at) => file.parts[at].line().is_some(),
            Place::World | Place::Link(_) => false,
        };
        match name {
            "*" => Ok(Side::Anything),
            "wall" if self.file().world.walls.is_some() => Ok(Side::Named(self.note(name))),
            _ => self.thing_that(name, is_hit, "a ball, a line or a shape").map(Side::Named),
        }
    }

    pub fn gate(&mut self, name: &str) -> Result<Thing, String> {
        let is_gate = |file: &SceneFile, place: &Place| {
            use PartEntry::{Counter, Drain, Finish, Portal};
            matches!(*place, Place::Part(at)
                if matches!(file.parts[at], Counter(_) | Drain(_) | Finish(_) | Portal(_)))
        };
        self.thing_that(name, is_gate, "a counter, a finish line, a drain or a portal")
    }

    fn thing_that(
        &mut self,
        name: &str,
        suits: fn(&SceneFile, &Place) -> bool,
        kind: &str,
    ) -> Result<Thing, String> {
        let (thing, places) = (self.thing(name)?, self.places_of(name));
        let is_right = places.is_empty() || places.iter().any(|place| suits(self.file(), place));
        if is_right { Ok(thing) } else { Err(format!("`{name}` is not {kind}")) }
    }

    fn thing(&mut self, name: &str) -> Result<Thing, String> {
        if self.is_known(name) {
            return Ok(self.note(name));
        }
        let names: Vec<_> = self.fields.names().collect();
        Err(format!("nothing is named `{name}`; {}", suggestion(name, &names)))
    }

    /// A saved moment still knows what has left it.
    fn is_known(&self, name: &str) -> bool {
        !self.places_of(name).is_empty() || self.file().progress.gone.iter().any(|it| it == name)
    }

    fn note(&mut self, name: &str) -> Thing {
        Thing(*self.places_of_things.entry(name.into()).or_insert_with(|| {
            self.things.push(name.into());
            self.things.len() - 1
        }))
    }

    fn places_of(&self, pattern: &str) -> Vec<Place> {
        if !pattern.ends_with('*') {
            return self.fields.places_of(pattern).to_vec();
        }
        let names = self.fields.names().filter(|name| answers_to(name, pattern));
        names.flat_map(|name| self.fields.places_of(name)).copied().collect()
    }

    fn known_of(&mut self, place: Place, purpose: Purpose) -> Vec<String> {
        let measured: &[&str] = match place {
            _ if purpose == Purpose::Set => &[],
            Place::World => &OF_WORLD,
            Place::Link(_) => &OF_LINKS,
            Place::Part(at) if self.file().parts[at].line().is_none() => &[],
            Place::Ball(_) | Place::Line(_) | Place::Part(_) => &OF_MOVERS,
            Place::Player => &[],
        };
        let mut known = self.fields.numbers_at(place);
        known.extend(measured.iter().map(|&it| it.to_owned()));
        known
    }

    fn known_of_all(&mut self, pattern: &str, purpose: Purpose) -> Vec<String> {
        let places = self.places_of(pattern).into_iter();
        let mut known: Vec<_> = places.flat_map(|place| self.known_of(place, purpose)).collect();
        known.sort_unstable();
        known.dedup();
        known
    }

    /// Of what has no name, only that it is a ball or a line is known.
    fn known_of_party(&mut self, pattern: &str, purpose: Purpose) -> Vec<String> {
        let mut known =
            if pattern == "*" { Vec::new() } else { self.known_of_all(pattern, purpose) };
        if known.is_empty() {
            known = [numbers_of(&mut BallEntry::default()), numbers_of(&mut LineEntry::default())]
                .concat();
            known.extend(
                OF_MOVERS.iter().filter(|_| purpose == Purpose::Read).map(|&it| it.to_owned()),
            );
        }
        known
    }
}
