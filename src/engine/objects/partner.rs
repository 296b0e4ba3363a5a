//! The other side of a contact.

use crate::engine::handle::{BallHandle, LineHandle, LinkHandle};

/// What a ball can touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Partner {
    Ball(BallHandle),
    Line(LineHandle),
    /// A rod or a rope, and which of its two ends is the far one.
    Link(LinkHandle, u8),
}
