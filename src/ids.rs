//! The names by which a program refers to the things in a world.

/// Names one ball of one world. It is never used for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BallId(pub(crate) u64);

/// Names one line of one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineId(pub(crate) u32);

impl BallId {
    /// The balls of a scene count from 0, and later ones go on from there.
    pub(crate) fn serial(self) -> u64 {
        self.0
    }

    /// What people count it as, from 1.
    pub(crate) fn number(self) -> u64 {
        self.0 + 1
    }

    /// What it is called if it has no name.
    pub(crate) fn label(self) -> String {
        format!("ball {}", self.number())
    }
}

impl LineId {
    /// Its place among the lines of its world.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}
