//! The small values of the scene format.

use std::any::Any;
use std::fmt;

use ron::extensions::Extensions;
use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::math::{Rect, Vec2};
use crate::model::{Color, Pitch};

/// The reader, set up so that no value needs `Some(..)` around it.
pub fn ron() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// The value of a field, whatever its type.
pub trait Value: Any {
    /// Replaces it with what `text` says.
    fn read(&mut self, text: &str) -> ron::error::SpannedResult<()>;

    /// The number that it is, or the `axis` (0 or 1) of the vector that it is.
    fn number(&mut self, axis: Option<usize>) -> Option<&mut f64>;

    /// The same, with a switch as 0 or 1.
    fn get(&mut self, axis: Option<usize>) -> Option<f64>;

    /// Makes it that number, if it can be one. That includes a switch, and a number left out.
    fn put(&mut self, axis: Option<usize>, number: f64) -> Option<()>;
}

impl<T: DeserializeOwned + Any> Value for T {
    fn read(&mut self, text: &str) -> ron::error::SpannedResult<()> {
        ron().from_str(text).map(|value| *self = value)
    }

    fn number(&mut self, axis: Option<usize>) -> Option<&mut f64> {
        match axis {
            None => present(self),
            Some(axis) => present::<Vector>(self).map(|vector| &mut vector.0[axis]),
        }
    }

    fn get(&mut self, axis: Option<usize>) -> Option<f64> {
        let switch = present::<bool>(self).filter(|_| axis.is_none()).map(|it| f64::from(*it));
        switch.or(self.number(axis).copied())
    }

    fn put(&mut self, axis: Option<usize>, number: f64) -> Option<()> {
        let value: &mut dyn Any = self;
        if let Some(switch) = value.downcast_mut::<bool>().filter(|_| axis.is_none()) {
            *switch = number != 0.0;
        } else if let Some(optional) = value.downcast_mut().filter(|_| axis.is_none()) {
            *optional = Some(number);
        } else {
            *self.number(axis)? = number;
        }
        Some(())
    }
}

/// A `T`, or an optional one that is there.
fn present<T: Any>(value: &mut dyn Any) -> Option<&mut T> {
    if value.is::<T>() { value.downcast_mut() } else { value.downcast_mut::<Option<T>>()?.as_mut() }
}

/// A vector, written `(1, 2)`, `[1, 2]` or `(x: 1, y: 2)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector(pub Vec2);

impl<'de> Deserialize<'de> for Vector {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(VectorVisitor)
    }
}

struct VectorVisitor;

impl<'de> Visitor<'de> for VectorVisitor {
    type Value = Vector;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("two numbers in brackets, as in (1, 2)")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vector, A::Error> {
        let too_few = || de::Error::custom("a vector needs two numbers, as in (1, 2)");
        let x = items.next_element()?.ok_or_else(too_few)?;
        let y = items.next_element()?.ok_or_else(too_few)?;
        if items.next_element::<de::IgnoredAny>()?.is_some() {
            let cause = "a vector has only two numbers (decimals take a point, as in 1.5)";
            return Err(de::Error::custom(cause));
        }
        Ok(Vector(Vec2::new(x, y)))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Vector, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Named {
            x: f64,
            y: f64,
        }
        let Named { x, y } = Named::deserialize(de::value::MapAccessDeserializer::new(fields))?;
        Ok(Vector(Vec2::new(x, y)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub min: Vector,
    pub max: Vector,
}

impl Area {
    pub fn rect(self) -> Rect {
        Rect { min: self.min.0, max: self.max.0 }
    }
}

impl From<Rect> for Area {
    fn from(Rect { min, max }: Rect) -> Self {
        Self { min: Vector(min), max: Vector(max) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Segment {
    pub from: Vector,
    pub to: Vector,
}

impl Segment {
    pub fn ends(self) -> [Vec2; 2] {
        [self.from.0, self.to.0]
    }
}

impl From<[Vec2; 2]> for Segment {
    fn from([from, to]: [Vec2; 2]) -> Self {
        Self { from: Vector(from), to: Vector(to) }
    }
}

/// A colour, written `"#rrggbb"` or by its CSS name.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct HexColor(pub Color);

impl TryFrom<String> for HexColor {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_rgb = text.len() == 7 && text.starts_with('#');
        let is_name = !text.chars().all(|letter| letter.is_ascii_hexdigit())
            && text.chars().all(char::is_alphabetic);
        match csscolorparser::parse(&text).map(|color| color.to_rgba8()) {
            Ok([red, green, blue, u8::MAX]) if is_rgb || is_name => Ok(Self([red, green, blue])),
            _ => Err(format!("a color is written like \"#e07a5f\" or \"red\", not {text:?}")),
        }
    }
}

/// A note, written like `"A4"`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct NoteName(pub Pitch);

impl TryFrom<String> for NoteName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map(Self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shake {
    pub amplitude: Vector,
    pub frequency: f64,
    #[serde(default)]
    pub phase: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "End")]
pub enum EndEntry {
    Ball(String),
    Point(f64, f64),
    /// On a body or a ball, at the point that starts there.
    On(String, Vector),
}

impl EndEntry {
    /// That of what it is on.
    pub fn name(&self) -> Option<&String> {
        match self {
            Self::Ball(name) | Self::On(name, _) => Some(name),
            Self::Point(..) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename = "Motor", deny_unknown_fields)]
pub struct MotorEntry {
    pub speed: f64,
    pub most: f64,
}
