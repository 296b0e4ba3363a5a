//! Which picture a ball wears, in a form that is as cheap to copy as a colour.

use std::sync::Arc;

use super::flags::FLAGS;
use crate::scene::{FLAG_PREFIX, PictureEntry, Square};

/// A place among the flags, which are followed by the pictures that a scene has stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Emblem(u16);

impl Emblem {
    pub fn named(name: &str, stored: &[PictureEntry]) -> Option<Self> {
        let place = match name.strip_prefix(FLAG_PREFIX) {
            Some(code) => FLAGS.iter().position(|flag| flag.code == code)?,
            None => FLAGS.len() + stored.iter().position(|picture| picture.name == name)?,
        };
        place.try_into().ok().map(Self)
    }

    pub fn square(self, stored: &[PictureEntry]) -> Option<&Arc<Square>> {
        match usize::from(self.0).checked_sub(FLAGS.len()) {
            Some(place) => stored.get(place)?.data.square(),
            None => Some(FLAGS[usize::from(self.0)].square()),
        }
    }
}
