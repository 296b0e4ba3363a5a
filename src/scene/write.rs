//! Writes a scene as a person would: an object a line, and no default spelled out.

use super::values::{Area, EndEntry, HexColor, MotorEntry, NoteName, Segment, Shake, Vector};
use crate::math::Vec2;

pub const INDENT: &str = "    ";

/// A value that can be written as RON, so that it reads back to the same bits.
pub trait Written {
    /// All on one line.
    fn inline(&self) -> String;

    /// As a field of the scene itself, where a list takes a line for each entry.
    fn outermost(&self) -> String {
        self.inline()
    }
}

pub type Fields<'a> = Vec<(&'static str, &'a dyn Written)>;

/// A part of the format whose fields all have defaults.
pub trait Part {
    /// The fields that depart from them.
    fn departures(&self) -> Fields<'_>;
}

/// Whether two values differ at all. To `==`, zero and minus zero are the same.
pub fn differs<T: Written + PartialEq>(a: &T, b: &T) -> bool {
    a != b || a.inline() != b.inline()
}

pub fn record(word: &str, fields: &[(&str, &dyn Written)]) -> String {
    let fields = fields.iter().map(|(name, value)| format!("{name}: {}", value.inline()));
    format!("{word}({})", fields.collect::<Vec<_>>().join(", "))
}

pub fn tuple(word: &str, values: &[&dyn Written]) -> String {
    format!("{word}({})", values.iter().map(|value| value.inline()).collect::<Vec<_>>().join(", "))
}

impl<T: Part> Written for T {
    fn inline(&self) -> String {
        record("", &self.departures())
    }
}

impl<T: Written> Written for Vec<T> {
    fn inline(&self) -> String {
        format!("[{}]", self.iter().map(T::inline).collect::<Vec<_>>().join(", "))
    }

    fn outermost(&self) -> String {
        if self.len() < 2 {
            return self.inline();
        }
        let lines = self.iter().map(|entry| format!("{INDENT}{INDENT}{},\n", entry.inline()));
        format!("[\n{}{INDENT}]", lines.collect::<String>())
    }
}

impl<T: Written> Written for Option<T> {
    fn inline(&self) -> String {
        self.as_ref().map_or_else(|| "None".to_owned(), T::inline)
    }
}

impl Written for f64 {
    /// The fewest digits that read back exactly.
    fn inline(&self) -> String {
        format!("{self:?}").trim_end_matches(".0").to_owned()
    }
}

impl Written for usize {
    fn inline(&self) -> String {
        self.to_string()
    }
}

impl Written for bool {
    fn inline(&self) -> String {
        self.to_string()
    }
}

impl Written for String {
    /// Escapes only what has to be, so that accents and apostrophes stay readable.
    fn inline(&self) -> String {
        let mut text = String::from('"');
        for letter in self.chars() {
            if letter.is_control() || matches!(letter, '"' | '\\') {
                text.extend(letter.escape_default());
            } else {
                text.push(letter);
            }
        }
        text + "\""
    }
}

impl Written for Vector {
    fn inline(&self) -> String {
        let Vec2 { x, y } = self.0;
        tuple("", &[&x, &y])
    }
}

impl Written for HexColor {
    fn inline(&self) -> String {
        let [red, green, blue] = self.0;
        format!("\"#{red:02x}{green:02x}{blue:02x}\"")
    }
}

impl Written for NoteName {
    fn inline(&self) -> String {
        self.0.to_string().inline()
    }
}

impl Written for Area {
    fn inline(&self) -> String {
        record("", &[("min", &self.min), ("max", &self.max)])
    }
}

impl Written for Segment {
    fn inline(&self) -> String {
        record("", &[("from", &self.from), ("to", &self.to)])
    }
}

impl Written for Shake {
    fn inline(&self) -> String {
        let mut fields: Fields =
            vec![("amplitude", &self.amplitude), ("frequency", &self.frequency)];
        if differs(&self.phase, &0.0) {
            fields.push(("phase", &self.phase));
        }
        record("", &fields)
    }
}

impl Written for EndEntry {
    fn inline(&self) -> String {
        match self {
            Self::Ball(name) => tuple("Ball", &[name]),
            Self::Point(x, y) => tuple("Point", &[x, y]),
            Self::On(name, at) => tuple("On", &[name, at]),
        }
    }
}

impl Written for MotorEntry {
    fn inline(&self) -> String {
        record("", &[("speed", &self.speed), ("most", &self.most)])
    }
}
