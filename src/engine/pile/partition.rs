//! Cuts the piles into *partitions* of grains that lie together.
//!
//! Each partition has a solver of its own, so they can be stepped on different threads. The few
//! contacts between partitions are the *seam*, which is solved after them in each sub-step. The cuts
//! depend only on where the grains are.

use super::Pile;
use super::firmness::Strain;
use super::grain::TraitLists;
use super::palette::Place;
use super::solver::Solver;
use super::warm_starts::WarmStarts;
use crate::engine::handle::BallHandle;
use crate::engine::objects::{Objects, Partner};
use crate::engine::parallel;
use crate::engine::scratch::Scratch;
use crate::math::{Rect, Vec2};

/// Grains in a partition, at most. Smaller ones have longer seams.
const PARTITION_GRAINS: usize = 3000;
/// The first cut is made sooner, since it is the one that lets a second thread help at all.
const LONE_PARTITION_GRAINS: usize = 800;

/// The cuts are chosen from one grain in so many. A prime, so as not to pick a lattice's column.
const SAMPLED: usize = 23;

/// Where a grain is being solved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seat {
    pub partition: u32,
    /// In the partition's solver, and so one more than its place among the members.
    pub grain: u32,
}

/// What this slice has shown of a grain.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// Whether another grain all but touched it.
    pub in_touch: bool,
    /// Whether it bore on another grain.
    pub loaded: bool,
    /// Whether it is near anything that keeps still, which it must not be pushed into.
    pub exposed: bool,
    /// Whether its contacts take more than its traits to work out: it has a finish or gear of its
    /// own, clings, or is held.
    pub unusual: bool,
}

/// A contact of this slice, as the grain that remembers its force sees it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub slot: BallHandle,
    pub partner: Partner,
    pub place: Place,
    /// How deep a unit push sinks it, in its smaller radius.
    pub sag: f32,
}

/// Two grains, by the numbers of their solver.
pub type Numbers = [u32; 2];

/// The pairs of a partition that may touch.
#[derive(Clone, Debug, Default)]
pub struct Near {
    /// All about these follows from the traits of their grains.
    pub plain: Scratch<Vec<Numbers>>,
    pub odd: Vec<Numbers>,
    pub has_plain_in_touch: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Partition {
    pub members: Vec<BallHandle>,
    pub near: Near,
    /// These three are by the solver's numbers.
    pub traits: TraitLists,
    pub findings: Vec<Findings>,
    pub warm_starts: Scratch<Vec<WarmStarts>>,
    pub solver: Solver,
    /// Its contacts with what keeps still.
    pub obstacles: Vec<Entry>,
    /// The contacts that it leaves to the seam.
    pub passed_on: Vec<(BallHandle, Partner)>,
    pub tangled: Vec<BallHandle>,
    /// Whether grains that ought to lose no energy touched.
    pub damps_elastic: bool,
    /// Of all its grains, in newtons.
    pub weight: f64,
    pub strain: Strain,
}

impl Partition {
    #[inline(always)]
    pub fn slot_of(&self, grain: u32) -> BallHandle {
        self.members[grain as usize - 1]
    }
}

/// A cut across the x or the y axis.
#[derive(Clone, Copy, Default)]
struct Cut {
    axis: usize,
    at: f64,
}

impl Pile {
    /// Seats every grain in a partition.
    pub fn draw_partitions(&mut self, objects: &Objects, partitions: &mut Vec<Partition>) {
        let grains = &self.grains;
        let count = grains.len().div_ceil(PARTITION_GRAINS).next_power_of_two();
        let count = count.max(1 + usize::from(grains.len() > LONE_PARTITION_GRAINS));
        partitions.resize_with(count, Partition::default);
        partitions.iter_mut().for_each(|partition| partition.members.clear());

        // A tree in a list: the two halves of cut n are cut by 2n and 2n + 1.
        let mut cuts = vec![Cut::default(); count];
        let sample = grains.iter().step_by(SAMPLED).map(|&slot| objects.balls[slot].pos);
        halve(&mut sample.collect::<Vec<_>>(), &mut cuts, 1);
        parallel::share(self.seats.pieces(grains), |(slots, mut seats)| {
            for &slot in slots {
                let (pos, mut node) = (objects.balls[slot].pos.to_array(), 1);
                while let Some(cut) = cuts.get(node) {
                    node = 2 * node + usize::from(pos[cut.axis % 2] >= cut.at);
                }
                seats[slot].partition = (node - count) as u32;
            }
        });
        for &slot in grains {
            let members = &mut partitions[self.seats[slot].partition as usize].members;
            members.push(slot);
            self.seats[slot].grain = members.len() as u32;
        }
    }
}

fn halve(places: &mut [Vec2], cuts: &mut [Cut], node: usize) {
    if node >= cuts.len() || places.is_empty() {
        return;
    }
    let first = Rect::spanning(places[0], places[0]);
    let axis = places.iter().fold(first, |all, &pos| all.including(pos)).size().max_position();
    let middle = places.len() / 2;
    // The second key makes the halves the same however the library finds them.
    let order =
        |a: &Vec2, b: &Vec2| a[axis].total_cmp(&b[axis]).then(a[1 - axis].total_cmp(&b[1 - axis]));
    cuts[node] = Cut { axis, at: places.select_nth_unstable_by(middle, order).1[axis] };
    let (low, high) = places.split_at_mut(middle);
    halve(low, cuts, 2 * node);
    halve(high, cuts, 2 * node + 1);
}
