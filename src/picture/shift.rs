//! Carries the points of a body from one of its places to another.

use glam::DVec2;

/// A move that keeps all distances.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub from: DVec2,
    pub to: DVec2,
    pub rotation: DVec2,
}

impl Shift {
    pub fn of(self, point: DVec2) -> DVec2 {
        self.to + self.rotation.rotate(point - self.from)
    }
}
