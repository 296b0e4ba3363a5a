//! What makes a film of a run: its frame, its race, and a camera that goes after the leader.

use super::Region;

/// What the captions of one picture have to know of the film that it is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The part of the world that the film shows, if the view has a film.
    pub frame: Option<Region>,
    /// The place among the parts of the finish line whose leader is followed.
    pub finish: Option<usize>,
    /// The seconds that the start has been counted down for, while it waits.
    pub counted: Option<f64>,
    /// Simulated seconds in one of the viewer's.
    pub speed: f64,
}

impl Default for Shot {
    fn default() -> Self {
        Self { frame: None, finish: None, counted: None, speed: 1.0 }
    }
}
