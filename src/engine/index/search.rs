//! Finds the pens that overlap an area, or each other.

use std::ops::Range;

use glam::Vec4;
use smallvec::SmallVec;

use super::Index;
use super::block::{Block, LANES, NOBODY, Probe};
use crate::engine::pen::Pen;

/// The pens of a block share one search if they fit in a box of so many typical sizes.
const COMPACT: Vec4 = Vec4::new(24.0, 5.0, 24.0, 5.0);

/// The ids that a query found. There is room in it for more than a ball usually has neighbours.
pub type Found = SmallVec<[u32; 16]>;
/// The ids of two pens that overlap.
pub type Pair = [u32; 2];

impl Index {
    /// Adds the ids of all pens that overlap `area` to `found`.
    #[inline(always)]
    pub fn query(&self, area: Pen, found: &mut Found) {
        if self.bounds.overlaps(area) {
            self.query_inside(area, found);
        }
    }

    fn query_inside(&self, area: Pen, found: &mut Found) {
        self.search(area, 0, self.strays.start, |block, lane, _| found.push(block.ids[lane]));
    }

    /// Cuts the blocks into shares of about so many `entries`, which mostly lie close together.
    pub fn shares(&self, entries: usize) -> impl ExactSizeIterator<Item = Range<usize>> + use<> {
        let (all, step) = (self.len().div_ceil(LANES), entries / LANES);
        (0..all).step_by(step).map(move |first| first..all.min(first + step))
    }

    /// Adds one share of the pairs of this index's pens. All shares together have each pair once.
    pub fn pairs_within(&self, share: Range<usize>, pairs: &mut Vec<Pair>) {
        for number in share {
            let (ours, first) = (&self.blocks[number], number * LANES);
            // A pair is found from its earlier entry, but one with a stray from that stray.
            if first + LANES <= self.strays.start {
                self.for_areas_of(ours, self, |area, lanes| {
                    self.search(area, first + 1, self.strays.end, |block, lane, entry| {
                        let earlier = (1 << (entry - first).min(LANES)) - 1;
                        pair_up(ours, lanes & earlier, block, lane, pairs);
                    });
                });
                continue;
            }
            for lane in (0..LANES).filter(|&lane| ours.ids[lane] != NOBODY) {
                let after = first + lane + 1;
                let (sorted, stray) =
                    if after <= self.strays.start { (after, self.strays.end) } else { (0, after) };
                self.search(ours.pen(lane), sorted, stray, |block, theirs, _| {
                    pairs.push([ours.ids[lane], block.ids[theirs]]);
                });
            }
        }
    }

    /// Adds the pairs of one share of this index's pens with those of an `other`, in that order.
    pub fn pairs_with(&self, share: Range<usize>, other: &Self, pairs: &mut Vec<Pair>) {
        if !self.bounds.overlaps(other.bounds) {
            return;
        }
        for ours in &self.blocks[share] {
            self.for_areas_of(ours, other, |area, lanes| {
                other.search(area, 0, other.strays.start, |block, lane, _| {
                    pair_up(ours, lanes, block, lane, pairs)
                });
            });
        }
    }

    /// Visits the areas to search `other` in for a block's pens, each with a bit for its lanes.
    #[inline(always)]
    fn for_areas_of(&self, block: &Block, other: &Self, mut visit: impl FnMut(Pen, u32)) {
        let all = block.bounds();
        if !all.overlaps(other.bounds) {
            return;
        }
        let together =
            other.grids.is_empty() || all.size().cmple(COMPACT * self.typical_size).all();
        for lane in 0..if together { 1 } else { LANES } {
            let (area, lanes) = if together { (all, !0) } else { (block.pen(lane), 1 << lane) };
            if together || block.ids[lane] != NOBODY {
                visit(area, lanes);
            }
        }
    }

    /// Visits the block, lane and entry of each pen that overlaps `area`, among the sorted ones
    /// from `first_sorted` on and the strays from `first_stray` on.
    #[inline(always)]
    fn search(
        &self,
        area: Pen,
        first_sorted: usize,
        first_stray: usize,
        mut visit: impl FnMut(&Block, usize, usize),
    ) {
        let (probe, starts, blocks) =
            (Probe::new(area), self.starts.as_slice(), self.blocks.as_slice());
        for grid in self.grids.iter().rev() {
            if grid.bounds.overlaps(area) {
                grid.runs_near(
                    area,
                    #[inline(always)]
                    |cells| {
                        let start = (starts[cells.start] as usize).max(first_sorted);
                        scan(blocks, start..starts[cells.end] as usize, &probe, &mut visit);
                    },
                );
            }
            if grid.first_entry <= first_sorted {
                break;
            }
        }

        scan(blocks, first_stray..self.strays.end, &probe, &mut visit);
    }
}

#[inline(always)]
fn scan(
    blocks: &[Block],
    entries: Range<usize>,
    probe: &Probe,
    visit: &mut impl FnMut(&Block, usize, usize),
) {
    let Range { mut start, end } = entries;
    while start < end {
        let (block, base) = (&blocks[start / LANES], start / LANES * LANES);
        let mut hits = block.overlaps(probe);
        while hits != 0 {
            let lane = hits.trailing_zeros() as usize % LANES;
            if (start..end).contains(&(base + lane)) {
                visit(block, lane, base + lane);
            }
            hits &= hits - 1;
        }
        start = base + LANES;
    }
}

/// Pairs the pen in a `lane` of `theirs` with those in some `lanes` of `ours` that it overlaps.
#[inline(always)]
fn pair_up(ours: &Block, lanes: u32, theirs: &Block, lane: usize, pairs: &mut Vec<Pair>) {
    let mut hits = ours.overlaps(&theirs.probe(lane)) & lanes;
    while hits != 0 {
        pairs.push([ours.ids[hits.trailing_zeros() as usize % LANES], theirs.ids[lane]]);
        hits &= hits - 1;
    }
}
