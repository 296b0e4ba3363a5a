//! What each name of a scene stands for.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::model::Label;
use crate::scene::check::{Checked, fault};
use crate::scene::error::suggestion;
use crate::scene::values::HexColor;

#[derive(Clone)]
pub enum Named {
    Ball(usize),
    /// The pieces of a line or a shape.
    Lines(Range<usize>),
    Other,
}

#[derive(Default)]
pub struct Names<'a>(BTreeMap<&'a str, Named>);

impl<'a> Names<'a> {
    pub fn label(
        &mut self,
        name: &'a Option<String>,
        color: Option<HexColor>,
        what: Named,
    ) -> Checked<Label> {
        if let Some(name) = name
            && self.0.insert(name, what).is_some()
        {
            return Err(fault("name", format!("must be unique, but {name:?} is used twice")));
        }
        Ok(Label {
            name: name.as_deref().map(Box::from),
            color: color.map(|color| color.0),
            ..Label::default()
        })
    }

    pub fn find(&self, field: &'static str, name: &str) -> Checked<Named> {
        self.0.get(name).cloned().ok_or_else(|| {
            let known: Vec<_> = self.0.keys().copied().collect();
            fault(
                field,
                format!("names {name:?}, but nothing is called that; {}", suggestion(name, &known)),
            )
        })
    }

    pub fn ball(&self, field: &'static str, name: &str) -> Checked<usize> {
        match self.find(field, name)? {
            Named::Ball(index) => Ok(index),
            _ => Err(fault(field, format!("names {name:?}, which is not a ball"))),
        }
    }
}
