//! Rods, ropes and springs, as they are written.

use serde::Deserialize;

use super::Object;
use crate::scene::values::{EndEntry, Value};
use crate::scene::write::{Fields, Written, differs, record};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Link", deny_unknown_fields)]
pub enum LinkEntry {
    Rod {
        name: Option<String>,
        a: EndEntry,
        b: EndEntry,
        length: Option<f64>,
    },
    Rope {
        name: Option<String>,
        a: EndEntry,
        b: EndEntry,
        length: Option<f64>,
    },
    Spring {
        name: Option<String>,
        a: EndEntry,
        b: EndEntry,
        length: Option<f64>,
        #[serde(default = "default_stiffness")]
        stiffness: f64,
        #[serde(default)]
        damping: f64,
    },
}

fn default_stiffness() -> f64 {
    100.0
}

impl LinkEntry {
    /// The fields that every kind has: its name, its ends and its length.
    pub fn common(&self) -> (&Option<String>, [&EndEntry; 2], Option<f64>) {
        let (Self::Rod { name, a, b, length }
        | Self::Rope { name, a, b, length }
        | Self::Spring { name, a, b, length, .. }) = self;
        (name, [a, b], *length)
    }
}

impl Object for LinkEntry {
    fn fields(&mut self) -> Vec<(&'static str, &mut dyn Value)> {
        match self {
            Self::Rod { a, b, length, .. } | Self::Rope { a, b, length, .. } => {
                vec![("a", a), ("b", b), ("length", length)]
            }
            Self::Spring { a, b, length, stiffness, damping, .. } => {
                vec![
                    ("a", a),
                    ("b", b),
                    ("length", length),
                    ("stiffness", stiffness),
                    ("damping", damping),
                ]
            }
        }
    }
}

impl Written for LinkEntry {
    fn inline(&self) -> String {
        let (name, [a, b], length) = self.common();
        let mut fields: Fields = name.iter().map(|name| ("name", name as _)).collect();
        fields.extend([("a", a as _), ("b", b as _)]);
        fields.extend(length.iter().map(|length| ("length", length as _)));
        match self {
            Self::Rod { .. } => record("Rod", &fields),
            Self::Rope { .. } => record("Rope", &fields),
            Self::Spring { stiffness, damping, .. } => {
                let own =
                    [("stiffness", stiffness, default_stiffness()), ("damping", damping, 0.0)];
                let departures = own.into_iter().filter(|(_, value, usual)| differs(*value, usual));
                fields.extend(departures.map(|(name, value, _)| (name, value as _)));
                record("Spring", &fields)
            }
        }
    }
}
