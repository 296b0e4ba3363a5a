//! The parts of a marble run, as they are written.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{EnumAccess, MapAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{BallEntry, LineEntry, Object, object, part};
use crate::scene::values::{HexColor, Segment, Value, Vector};

object!(EmitterEntry as "Emitter" {
    name: Option<String>,
    rate: f64 = 2.0,
    limit: Option<f64>,
    start: f64,
    spread: f64,
    width: f64,
    max_radius: Option<f64>,
    colors: Vec<HexColor>,
    seed: f64 = 1.0,
    emitted: f64,
    tries: f64,
    ball: BallEntry,
});

object!(GateEntry as "Gate" {
    name: Option<String>,
    from: Option<Vector>,
    to: Option<Vector>,
    color: Option<HexColor>,
    group: f64,
    count: f64,
    elapsed: f64,
    arrivals: Vec<ArrivalEntry>,
    also_finished: Vec<f64>,
});

part!(ArrivalEntry as "Arrival" {
    name: Option<String>,
    number: f64,
    time: f64,
    color: Option<HexColor>,
});

object!(PortalEntry as "Portal" {
    name: Option<String>,
    entry: Option<Segment>,
    exit: Option<Segment>,
    two_way: bool,
    color: Option<HexColor>,
    group: f64,
});

object!(LabelEntry as "Label" {
    name: Option<String>,
    text: String,
    pos: Option<Vector>,
    size: f64 = 0.4,
    color: Option<HexColor>,
    group: f64,
});

object!(PathEntry as "Path" {
    name: Option<String>,
    points: Vec<Vector>,
    closed: bool,
    smooth: bool,
    filled: bool,
    line: LineEntry,
});

object!(BoxEntry as "Box" {
    name: Option<String>,
    center: Option<Vector>,
    size: Option<Vector>,
    angle: f64,
    filled: bool,
    line: LineEntry,
});

object!(PolygonEntry as "Polygon" {
    name: Option<String>,
    center: Option<Vector>,
    radius: f64 = 1.0,
    sides: f64 = 6.0,
    angle: f64,
    filled: bool,
    line: LineEntry,
});

object!(HoopEntry as "Hoop" {
    name: Option<String>,
    center: Option<Vector>,
    radius: f64 = 1.0,
    gaps: f64 = 1.0,
    gap: f64 = 40.0,
    angle: f64,
    filled: bool,
    line: LineEntry,
});

/// Declares the kinds of part. Each is written as its word with its entry's fields, as in
/// `Drain(from: …)`, where a derived reader would want a second pair of brackets.
macro_rules! kinds {
    ($($word:ident($entry:ty),)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum PartEntry {
            $($word($entry),)*
        }

        #[derive(Deserialize)]
        #[serde(variant_identifier)]
        enum Kind {
            $($word,)*
        }

        pub const PART_WORDS: &[&str] = &[$(stringify!($word),)*];

        impl PartEntry {
            fn read<'de, A: VariantAccess<'de>>(kind: Kind, fields: A) -> Result<Self, A::Error> {
                match kind {
                    $(Kind::$word => fields.struct_variant(&[], Fields(PhantomData)).map(Self::$word),)*
                }
            }

            pub fn name(&self) -> &Option<String> {
                match self {
                    $(Self::$word(entry) => &entry.name,)*
                }
            }

            pub fn name_mut(&mut self) -> &mut Option<String> {
                match self {
                    $(Self::$word(entry) => &mut entry.name,)*
                }
            }

            /// What a file calls its kind.
            pub fn word(&self) -> &'static str {
                match self {
                    $(Self::$word(_) => stringify!($word),)*
                }
            }
        }

        impl Object for PartEntry {
            fn fields(&mut self) -> Vec<(&'static str, &mut dyn Value)> {
                match self {
                    $(Self::$word(entry) => entry.fields(),)*
                }
            }
        }

        impl crate::scene::write::Written for PartEntry {
            fn inline(&self) -> String {
                match self {
                    $(Self::$word(entry) => [self.word(), &entry.inline()].concat(),)*
                }
            }
        }
    };
}

kinds! {
    Emitter(EmitterEntry),
    Drain(GateEntry),
    Portal(PortalEntry),
    Counter(GateEntry),
    Finish(GateEntry),
    Label(LabelEntry),
    Path(PathEntry),
    Box(BoxEntry),
    Polygon(PolygonEntry),
    Hoop(HoopEntry),
}

/// The pattern of all parts that are not made of lines.
macro_rules! no_shape {
    () => {
        PartEntry::Emitter(_)
            | PartEntry::Drain(_)
            | PartEntry::Portal(_)
            | PartEntry::Counter(_)
            | PartEntry::Finish(_)
            | PartEntry::Label(_)
    };
}
pub(crate) use no_shape;

impl PartEntry {
    /// What each piece of a shape is like. No other part has one.
    pub fn line(&self) -> Option<&LineEntry> {
        match self {
            Self::Path(PathEntry { line, .. })
            | Self::Box(BoxEntry { line, .. })
            | Self::Polygon(PolygonEntry { line, .. })
            | Self::Hoop(HoopEntry { line, .. }) => Some(line),
            no_shape!() => None,
        }
    }

    pub fn line_mut(&mut self) -> Option<&mut LineEntry> {
        match self {
            Self::Path(PathEntry { line, .. })
            | Self::Box(BoxEntry { line, .. })
            | Self::Polygon(PolygonEntry { line, .. })
            | Self::Hoop(HoopEntry { line, .. }) => Some(line),
            no_shape!() => None,
        }
    }

    /// The points that say where it is, but for a shape's pivot.
    pub fn places_mut(&mut self) -> Vec<&mut Vector> {
        match self {
            Self::Emitter(EmitterEntry { ball: BallEntry { pos: place, .. }, .. })
            | Self::Label(LabelEntry { pos: place, .. })
            | Self::Box(BoxEntry { center: place, .. })
            | Self::Polygon(PolygonEntry { center: place, .. })
            | Self::Hoop(HoopEntry { center: place, .. }) => place.iter_mut().collect(),
            Self::Drain(gate) | Self::Counter(gate) | Self::Finish(gate) => {
                gate.from.iter_mut().chain(&mut gate.to).collect()
            }
            Self::Portal(PortalEntry { entry, exit, .. }) => {
                entry.iter_mut().chain(exit).flat_map(|Segment { from, to }| [from, to]).collect()
            }
            Self::Path(path) => path.points.iter_mut().collect(),
        }
    }

    /// That of an emitter is for its balls.
    pub fn color_mut(&mut self) -> &mut Option<HexColor> {
        match self {
            Self::Emitter(EmitterEntry { ball: BallEntry { color, .. }, .. })
            | Self::Drain(GateEntry { color, .. })
            | Self::Counter(GateEntry { color, .. })
            | Self::Finish(GateEntry { color, .. })
            | Self::Portal(PortalEntry { color, .. })
            | Self::Label(LabelEntry { color, .. })
            | Self::Path(PathEntry { line: LineEntry { color, .. }, .. })
            | Self::Box(BoxEntry { line: LineEntry { color, .. }, .. })
            | Self::Polygon(PolygonEntry { line: LineEntry { color, .. }, .. })
            | Self::Hoop(HoopEntry { line: LineEntry { color, .. }, .. }) => color,
        }
    }

    /// Takes the colours and words of a `model` of its own kind.
    pub fn take_looks(&mut self, model: &Self) {
        match (self, model) {
            (Self::Emitter(part), Self::Emitter(model)) => {
                (part.colors, part.ball.color) = (model.colors.clone(), model.ball.color);
            }
            (Self::Drain(part), Self::Drain(model))
            | (Self::Counter(part), Self::Counter(model))
            | (Self::Finish(part), Self::Finish(model)) => part.color = model.color,
            (Self::Portal(part), Self::Portal(model)) => part.color = model.color,
            (Self::Label(part), Self::Label(model)) => part.clone_from(model),
            (Self::Emitter(_) | Self::Drain(_) | Self::Counter(_), _)
            | (Self::Finish(_) | Self::Portal(_) | Self::Label(_), _) => {}
            (part @ (Self::Path(_) | Self::Box(_) | Self::Polygon(_) | Self::Hoop(_)), _) => {
                if let Some((line, model)) = part.line_mut().zip(model.line()) {
                    line.color = model.color;
                }
            }
        }
    }

    pub fn angle_mut(&mut self) -> Option<&mut f64> {
        match self {
            Self::Box(BoxEntry { angle, .. })
            | Self::Polygon(PolygonEntry { angle, .. })
            | Self::Hoop(HoopEntry { angle, .. }) => Some(angle),
            Self::Path(_) | no_shape!() => None,
        }
    }
}

impl<'de> Deserialize<'de> for PartEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Part", PART_WORDS, AnyPart)
    }
}

struct AnyPart;

impl<'de> Visitor<'de> for AnyPart {
    type Value = PartEntry;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a part, as in Drain(from: (0, 0), to: (1, 0))")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, part: A) -> Result<PartEntry, A::Error> {
        part.variant().and_then(|(kind, fields)| PartEntry::read(kind, fields))
    }
}

struct Fields<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("fields in brackets")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields))
    }
}
