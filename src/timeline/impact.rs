//! An impact that can be looked at after its balls have gone.

use crate::world::{Collision, Instant};

#[derive(Clone, Debug, PartialEq)]
pub struct NamedImpact {
    pub collision: Collision,
    /// Of the ball or body and of what it hit. Those without one are numbered.
    pub names: [String; 2],
}

impl NamedImpact {
    pub fn at(instant: &Instant) -> Self {
        let collision = instant.collision();
        let name =
            |thing| instant.name_of(thing).map_or_else(|| instant.numbered(thing), Into::into);
        Self { names: [collision.first, collision.other].map(name), collision }
    }
}
