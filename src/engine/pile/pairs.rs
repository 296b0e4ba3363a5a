//! Finds the grains that are near each other or near an obstacle, and sorts them by district.

use super::district::Seat;
use crate::engine::Engine;
use crate::engine::crew::{self, PIECE};
use crate::engine::index::Pair;
use crate::engine::neighbours::Neighbours;

/// What one piece of the search found. In each pair the grain with the lower slot comes first,
/// and is the one that remembers their force.
pub struct Meetings {
    /// For each district, by the numbers of its solver.
    pub within: Vec<Vec<Pair>>,
    /// By slot.
    pub across: Vec<Pair>,
    pub exposed: Vec<Seat>,
}

impl Engine {
    pub(super) fn find_meetings(&self, districts: usize) -> Vec<Meetings> {
        let Neighbours { grains, still, lines, .. } = &self.neighbours;
        let seats = &self.pile.seats;
        crew::share(grains.shares(PIECE), |share| {
            let mut pairs = Vec::with_capacity(4 * PIECE);
            grains.pairs_with(self.simd, share.clone(), lines, &mut pairs);
            grains.pairs_with(self.simd, share.clone(), still, &mut pairs);
            let exposed = pairs.drain(..).map(|[slot, _]| seats[slot]).collect();

            grains.pairs_within(self.simd, share, &mut pairs);
            let room = || Vec::with_capacity(2 * pairs.len() / districts);
            let (mut within, mut across): (Vec<_>, _) =
                ((0..districts).map(|_| room()).collect(), Vec::new());
            for &[a, b] in &pairs {
                let pair = [a.min(b), a.max(b)];
                let (first, second) = (seats[pair[0]], seats[pair[1]]);
                if first.district == second.district {
                    within[first.district as usize].push([first.grain, second.grain]);
                } else {
                    across.push(pair);
                }
            }
            Meetings { within, across, exposed }
        })
    }
}
