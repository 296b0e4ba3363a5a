//! What makes a film of a run: its frame, its race, and a camera that goes after the leader.

mod chase;
mod lens;
mod race;
#[cfg(test)]
mod tests;

use super::Region;
pub use chase::Chase;
pub use lens::{Crop, Lens, indoors};
pub use race::Race;

/// A film is as many points across its shorter side as a phone is. So what can be read in the
/// window can be read in the film.
pub const POINTS_ACROSS: f64 = 420.0;

/// What the captions of one picture have to know of the film that it is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The part of the world that the film shows, if the view has a film.
    pub frame: Option<Region>,
    /// The place among the parts of the finish line whose leader is followed.
    pub finish: Option<usize>,
    /// The seconds that the start has been counted down for, while it waits.
    pub counted: Option<f64>,
    /// Whether this run has started with a countdown.
    pub has_counted: bool,
    /// Simulated seconds in one of the viewer's.
    pub speed: f64,
}

impl Shot {
    /// Whether it is of a film, or is shot like one. Its words are then large and few.
    pub fn is_filmed(&self) -> bool {
        self.frame.is_some() || self.finish.is_some()
    }
}

impl Default for Shot {
    fn default() -> Self {
        Self { frame: None, finish: None, counted: None, has_counted: false, speed: 1.0 }
    }
}
