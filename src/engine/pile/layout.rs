//! Which grains are near each other, and which solver has them.
//!
//! Finding that is a third of the work of a pile of balls, and most of that of a heap of bodies. But
//! in one that has settled it stays the same, so the solvers keep their contacts from slice to slice.

use super::bearings::Bearings;
use super::lease::Lease;
use super::partition::Partition;
use super::seam::Seam;
use crate::engine::handle::BallHandle;

#[derive(Debug, Default)]
pub struct Layout {
    pub partitions: Vec<Partition>,
    pub seam: Seam,
    pub bearings: Bearings,
    /// The pairs that are near each other, but in different partitions.
    pub across: Vec<[BallHandle; 2]>,
    pub lease: Lease,
}

/// A snapshot needs no more of it than the next slice will read.
impl Clone for Layout {
    fn clone(&self) -> Self {
        let lease = self.lease.clone();
        if !lease.is_running() {
            return Self { lease, ..Self::default() };
        }
        let (partitions, bearings) = (self.partitions.clone(), self.bearings.clone());
        Self { partitions, bearings, across: self.across.clone(), seam: Seam::default(), lease }
    }
}
