//! A picture as the simulation hands it over. Blending it is left to the window, so that the next
//! tick need not wait for that.

use std::sync::Arc;

use crate::picture::{Picture, Traces};

pub struct Exposure {
    /// The runner keeps it too, as the `earlier` of the next.
    pub latest: Arc<Picture>,
    /// A tick before, and the share of the way back to there at which the moment lies.
    pub earlier: Option<(Arc<Picture>, f64)>,
    pub time: f64,
    pub traces: Traces,
}

impl Exposure {
    pub fn develop(self) -> Picture {
        let mut picture = Arc::unwrap_or_clone(self.latest);
        self.earlier.inspect(|(earlier, share)| picture.blend_towards(earlier, *share));
        Picture { time: self.time, traces: self.traces, ..picture }
    }
}
