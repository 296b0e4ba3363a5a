//! Carries out a scene's rules, and takes its readings.

use super::World;
use super::story::{Cue, Reading, Story};

impl World {
    /// The scene's readings, in its order. Those that wait for no event have their present value.
    pub fn readings(&self) -> impl Iterator<Item = Reading<'_>> {
        std::iter::empty()
    }

    /// Whether running on could still change a reading.
    pub(crate) fn awaits_readings(&self) -> bool {
        true
    }

    pub(crate) fn story(&self) -> &Story {
        static NONE: Story =
            Story { scores: Vec::new(), message: None, ending: None, complaints: Vec::new() };
        &NONE
    }

    /// The notes that the last tick has played, in the order of their times.
    pub(crate) fn cues(&self) -> &[Cue] {
        &[]
    }
}
