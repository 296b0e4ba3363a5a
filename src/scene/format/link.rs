//! Rods, ropes, springs and hinges, as they are written.

use serde::Deserialize;

use super::Object;
use crate::scene::values::{EndEntry, MotorEntry, Value, Vector};
use crate::scene::write::{Fields, Written, differs, record};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Link", deny_unknown_fields)]
pub enum LinkEntry {
    Rod {
        name: Option<String>,
        a: EndEntry,
        b: EndEntry,
        length: Option<f64>,
        breaks: Option<f64>,
    },
    Rope {
        name: Option<String>,
        a: EndEntry,
        b: EndEntry,
        length: Option<f64>,
        #[serde(default)]
        over: Vec<Vector>,
        breaks: Option<f64>,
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
        breaks: Option<f64>,
    },
    Hinge {
        name: Option<String>,
        a: String,
        b: String,
        at: Vector,
        limits: Option<Vector>,
        motor: Option<MotorEntry>,
        breaks: Option<f64>,
    },
}

fn default_stiffness() -> f64 {
    100.0
}

/// The pattern of the kinds that have two ends and a length.
macro_rules! spanning {
    ($($field:ident),*) => {
        LinkEntry::Rod { $($field,)* .. } | LinkEntry::Rope { $($field,)* .. } | LinkEntry::Spring { $($field,)* .. }
    };
}

impl LinkEntry {
    pub fn name(&self) -> &Option<String> {
        let (spanning!(name) | Self::Hinge { name, .. }) = self;
        name
    }

    pub fn name_mut(&mut self) -> &mut Option<String> {
        let (spanning!(name) | Self::Hinge { name, .. }) = self;
        name
    }

    pub fn breaks_mut(&mut self) -> &mut Option<f64> {
        let (spanning!(breaks) | Self::Hinge { breaks, .. }) = self;
        breaks
    }

    /// A hinge has none.
    pub fn length_mut(&mut self) -> Option<&mut Option<f64>> {
        if let spanning!(length) = self { Some(length) } else { None }
    }

    /// Those of a hinge are both at its point.
    pub fn ends(&self) -> [EndEntry; 2] {
        match self {
            spanning!(a, b) => [a.clone(), b.clone()],
            Self::Hinge { a, b, at, .. } => [a, b].map(|name| EndEntry::On(name.clone(), *at)),
        }
    }

    /// Changes each end, as [`Self::ends`] has them. A hinge goes where its first end is put.
    pub fn change_ends(&mut self, mut change: impl FnMut(usize, &mut EndEntry)) {
        let mut ends = self.ends();
        ends.iter_mut().enumerate().for_each(|(index, end)| change(index, end));
        match (self, ends) {
            (spanning!(a, b), [first, second]) => (*a, *b) = (first, second),
            (
                Self::Hinge { a, b, at, .. },
                [EndEntry::On(first, place), EndEntry::On(second, _)],
            ) => {
                (*a, *b, *at) = (first, second, place);
            }
            (Self::Hinge { .. }, _) => {}
        }
    }

    pub fn pulleys(&self) -> &[Vector] {
        if let Self::Rope { over, .. } = self { over } else { &[] }
    }

    pub fn pulleys_mut(&mut self) -> Option<&mut Vec<Vector>> {
        if let Self::Rope { over, .. } = self { Some(over) } else { None }
    }
}

impl Object for LinkEntry {
    fn fields(&mut self) -> Vec<(&'static str, &mut dyn Value)> {
        macro_rules! named {
            ($($field:ident),*) => { vec![$((stringify!($field), $field as &mut dyn Value)),*] };
        }
        match self {
            Self::Rod { name: _, a, b, length, breaks } => named!(a, b, length, breaks),
            Self::Rope { name: _, a, b, length, over, breaks } => {
                named!(a, b, length, over, breaks)
            }
            Self::Spring { name: _, a, b, length, stiffness, damping, breaks } => {
                named!(a, b, length, stiffness, damping, breaks)
            }
            Self::Hinge { name: _, a, b, at, limits, motor, breaks } => {
                named!(a, b, at, limits, motor, breaks)
            }
        }
    }
}

impl Written for LinkEntry {
    fn inline(&self) -> String {
        let mut fields = Fields::new();
        macro_rules! add {
            ($($field:ident $(unless $usual:expr)?),*) => {$(
                if true $(&& differs($field, &$usual))? {
                    fields.push((stringify!($field), $field));
                }
            )*};
        }
        let word = match self {
            Self::Rod { name, a, b, length, breaks } => {
                add!(name unless None, a, b, length unless None, breaks unless None);
                "Rod"
            }
            Self::Rope { name, a, b, length, over, breaks } => {
                add!(name unless None, a, b, length unless None, over unless vec![], breaks unless None);
                "Rope"
            }
            Self::Spring { name, a, b, length, stiffness, damping, breaks } => {
                add!(name unless None, a, b, length unless None, stiffness unless default_stiffness());
                add!(damping unless 0.0, breaks unless None);
                "Spring"
            }
            Self::Hinge { name, a, b, at, limits, motor, breaks } => {
                add!(name unless None, a, b, at, limits unless None, motor unless None, breaks unless None);
                "Hinge"
            }
        };
        record(word, &fields)
    }
}
