//! Finds the grains that are near each other or near an obstacle, and sorts them by partition.

use super::Pile;
use super::partition::{Numbers, Seat};
use crate::engine::collide::{BroadPhase, View};
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::objects::{Objects, expected_travel};
use crate::engine::parallel;
use crate::engine::parallel::PIECE;
use crate::engine::tolerance::GRAIN_MARGIN;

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
    /// The grains are only paired with each other if there is a number of `partitions` to sort them by.
    pub fn find_meetings(&self, view: View, partitions: Option<usize>) -> Vec<Meetings> {
        let BroadPhase { grains, still, lines, .. } = &view.broad;
        let seats = &self.seats;
        parallel::share(grains.shares(PIECE), |share| {
            let (mut at_lines, mut pairs) = (Vec::new(), Vec::new());
            grains.pairs_with(view.broad.simd, share.clone(), lines, &mut at_lines);
            grains.pairs_with(view.broad.simd, share.clone(), still, &mut pairs);
            at_lines.retain(|&(slot, line)| may_reach(view.objects, slot, line));
            let exposed = at_lines.iter().map(|it| it.0).chain(pairs.drain(..).map(|it| it.0));
            let exposed = exposed.map(|slot| seats[slot]).collect();

            let Some(partitions) = partitions else {
                return Meetings { within: Vec::new(), across: Vec::new(), exposed };
            };
            pairs.reserve(4 * PIECE);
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

/// Whether a grain may get to a line in this slice. The proxy of one that slants takes in much that is
/// far from it.
fn may_reach(objects: &Objects, slot: BallHandle, line: LineHandle) -> bool {
    let grain = &objects.balls[slot];
    objects.lines[line].plank().is_none_or(|plank| {
        let (normal, distance) = plank.side_of(grain.pos);
        let closing = -normal.dot(expected_travel(grain, objects.clock.span));
        distance <= (1.0 + 2.0 * GRAIN_MARGIN) * grain.radius + closing.max(0.0)
    })
}
