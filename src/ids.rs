//! The names by which a program refers to the things in a world.

/// Names one ball of one world. It is never used for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BallId(pub(crate) u64);

/// Names one line of one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineId(pub(crate) u32);
