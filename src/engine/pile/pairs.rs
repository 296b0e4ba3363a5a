//! Finds the grains that are near each other or near an obstacle, and sorts them by partition.

use super::Pile;
use super::partition::Seat;
use crate::engine::collide::{BroadPhase, View};
use crate::engine::handle::BallHandle;
use crate::engine::parallel;
use crate::engine::parallel::PIECE;

/// Two grains, by the numbers of their solver.
pub type Numbers = [u32; 2];

/// What one piece of the search found. In each pair the grain with the lower slot comes first,
/// and is the one that remembers their force.
pub struct Meetings {
    /// For each partition, by the numbers of its solver.
    pub within: Vec<Vec<Numbers>>,
    /// By slot.
    pub across: Vec<[BallHandle; 2]>,
    pub exposed: Vec<Seat>,
}

impl Pile {
    pub fn find_meetings(&self, view: View, partitions: usize) -> Vec<Meetings> {
        let BroadPhase { grains, still, lines, .. } = &view.broad;
        let seats = &self.seats;
        parallel::share(grains.shares(PIECE), |share| {
            let (mut at_lines, mut pairs) = (Vec::new(), Vec::with_capacity(4 * PIECE));
            grains.pairs_with(view.broad.simd, share.clone(), lines, &mut at_lines);
            grains.pairs_with(view.broad.simd, share.clone(), still, &mut pairs);
            let exposed = at_lines.iter().map(|it| it.0).chain(pairs.drain(..).map(|it| it.0));
            let exposed = exposed.map(|slot| seats[slot]).collect();

            grains.pairs_within(view.broad.simd, share, &mut pairs);
            let room = || Vec::with_capacity(2 * pairs.len() / partitions);
            let (mut within, mut across): (Vec<_>, _) =
                ((0..partitions).map(|_| room()).collect(), Vec::new());
            for &(a, b) in &pairs {
                let pair = [a.min(b), a.max(b)];
                let (first, second) = (seats[pair[0]], seats[pair[1]]);
                if first.partition == second.partition {
                    within[first.partition as usize].push([first.grain, second.grain]);
                } else {
                    across.push(pair);
                }
            }
            Meetings { within, across, exposed }
        })
    }
}
