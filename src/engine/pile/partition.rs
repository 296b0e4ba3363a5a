//! Cuts the piles into *partitions* of grains that lie together.
//!
//! Each partition has a solver of its own, so they can be stepped on different threads. The few
//! contacts between partitions are the *seam*, which is solved after them in each sub-step. The cuts
//! depend only on where the grains are.

use super::firmness::Strain;
use super::solver::{Place, Solver};
use super::{Pile, WarmStart};
use crate::engine::handle::BallHandle;
use crate::engine::objects::{Objects, Partner};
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

/// A grain as the contacts of this slice need it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub pos: Vec2,
    pub vel: Vec2,
    pub radius: f64,
    pub slot: BallHandle,
    pub inv_mass: f32,
    pub inv_radius: f32,
    pub rim: f32,
    pub ease: f32,
    /// Whether it has a finish or gear of its own, or is held.
    pub unusual: bool,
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
    /// The last of its contacts in the partition's list, counted from 1.
    pub last_entry: u32,
}

/// A contact of this slice.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub warm_start: WarmStart,
    /// Its two grains in the solver.
    pub grains: [u32; 2],
    pub place: Place,
    /// How deep a unit push sinks it, in its smaller radius.
    pub sag: f32,
    /// The contact that the same grain listed before it, counted from 1.
    pub earlier: u32,
}

#[derive(Debug, Default)]
pub struct Partition {
    pub members: Vec<BallHandle>,
    /// These two are by the solver's numbers.
    pub traits: Vec<Traits>,
    pub findings: Vec<Findings>,
    pub solver: Solver,
    pub entries: Vec<Entry>,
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
    pub fn list(&mut self, entry: Entry) {
        let last = &mut self.findings[entry.grains[0] as usize].last_entry;
        self.entries.push(Entry { earlier: *last, ..entry });
        *last = self.entries.len() as u32;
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
    pub fn draw_partitions(&mut self, objects: &mut Objects, partitions: &mut Vec<Partition>) {
        let grains = &self.grains;
        let count = grains.len().div_ceil(PARTITION_GRAINS).next_power_of_two();
        let count = count.max(1 + usize::from(grains.len() > LONE_PARTITION_GRAINS));
        partitions.resize_with(count, Partition::default);
        partitions.iter_mut().for_each(|partition| partition.members.clear());

        // A tree in a list: the two halves of cut n are cut by 2n and 2n + 1.
        let mut cuts = vec![Cut::default(); count];
        let sample = grains.iter().step_by(SAMPLED).map(|&slot| objects.balls[slot].pos);
        halve(&mut sample.collect::<Vec<_>>(), &mut cuts, 1);
        for &slot in grains {
            let (pos, mut node) = (objects.balls[slot].pos.to_array(), 1);
            while let Some(cut) = cuts.get(node) {
                node = 2 * node + usize::from(pos[cut.axis % 2] >= cut.at);
            }
            let members = &mut partitions[node - count].members;
            members.push(slot);
            self.seats[slot] =
                Seat { partition: (node - count) as u32, grain: members.len() as u32 };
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
