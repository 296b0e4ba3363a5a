//! The things in a world that formulas and rules can name.

use crate::engine::{LineHandle, LinkHandle};
use crate::ids::BallId;

/// Something that can have a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Object {
    World,
    Player,
    Ball(BallId),
    /// By its first piece.
    Line(LineHandle),
    Link(LinkHandle),
    Part(usize),
}
