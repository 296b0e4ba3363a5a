//! Finds the proxies that overlap an area, or each other.
//!
//! Most of the cost of a search is in branches that the processor cannot foresee. So a fixed number
//! of blocks is compared at a time, and only the bits that this leaves are looked at.

use std::num::NonZeroU64;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use glam::Vec4;
use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use super::Index;
use super::block::{Block, LANES, NOBODY, Probe, Probes};
use crate::engine::collide::proxy::Proxy;
use crate::engine::handle::Handle;

/// The proxies of a block share one search if they fit in a box of so many typical sizes.
const COMPACT: Vec4 = Vec4::new(24.0, 5.0, 24.0, 5.0);

/// The blocks that are compared at a time: with one proxy, and with the four of a block.
const QUERY_STRIDE: usize = 2;
pub const PAIR_STRIDE: usize = 3;
const PAIRS_OF_BLOCKS: usize = LANES * LANES;
/// Enough for most crowds.
const TRIALS_PER_BLOCK: usize = 4;
/// Turns four bits for the lanes of another block into the same four for each lane of ours.
const FOR_EACH_LANE: u64 = 0x1111;
/// The pairs within one block whose second lane comes after the first.
const LATER_LANES: u64 = 0x08ce;

/// The ids that a query found. There is room in it for more than a ball usually has broad.
pub type Found<H> = SmallVec<[H; 16]>;

/// One of our blocks, to be compared with a stride of theirs.
#[derive(Clone, Copy)]
struct Trial {
    ours: u32,
    theirs: u32,
    /// A bit for each pair of proxies that may count.
    pairs: u64,
}

impl<H: Handle> Index<H> {
    /// Adds the ids of all proxies that overlap `area` to `found`.
    #[inline(always)]
    pub fn query(&self, area: Proxy, found: &mut Found<H>) {
        if self.bounds.overlaps(area) {
            self.query_inside(area, found);
        }
    }

    fn query_inside(&self, area: Proxy, found: &mut Found<H>) {
        let probe = Probe::new(area);
        self.runs_near(
            area,
            0,
            self.strays.start,
            #[inline(always)]
            |run| {
                for (first, wanted) in strides::<QUERY_STRIDE>(run) {
                    let blocks = &self.blocks[first..first + QUERY_STRIDE];
                    let hits = (0..).zip(blocks).fold(0, |hits, (place, block)| {
                        hits | block.overlaps(&probe) << (LANES * place)
                    });
                    for bit in bits(u64::from(hits) & wanted) {
                        found.push(H::new(blocks[bit / LANES % QUERY_STRIDE].ids[bit % LANES]));
                    }
                }
            },
        );
    }

    pub fn prefetch_place(&self, id: H) {
        prefetch_index(&self.places, id.index());
    }

    /// In the grid that has most of the proxies.
    pub fn prefetch_cells(&self, area: Proxy) {
        self.grids.last().inspect(|grid| {
            grid.runs_near(area, |cells| prefetch_index(&self.starts, cells.start))
        });
    }

    pub fn prefetch_proxies(&self, area: Proxy) {
        let fetch = |cells: Range<usize>| {
            let first = self.starts[cells.start] as usize / LANES;
            (first..=first + QUERY_STRIDE).for_each(|block| prefetch_index(&self.blocks, block));
        };
        self.grids.last().inspect(|grid| grid.runs_near(area, fetch));
    }

    /// Cuts the blocks into shares of about so many `entries`, which mostly lie close together.
    pub fn shares(&self, entries: usize) -> impl ExactSizeIterator<Item = Range<usize>> + use<H> {
        let (all, step) = (self.len().div_ceil(LANES), entries / LANES);
        (0..all).step_by(step).map(move |first| first..all.min(first + step))
    }

    /// Adds one share of the pairs of this index's proxies. All shares together have each pair once.
    pub fn pairs_within(&self, level: Level, share: Range<usize>, pairs: &mut Vec<(H, H)>) {
        let mut trials = Vec::with_capacity(TRIALS_PER_BLOCK * share.len());
        for number in share {
            let (ours, first) = (&self.blocks[number], number * LANES);
            // A pair is found from its earlier entry, but one with a stray from that stray.
            if first + LANES <= self.strays.start {
                self.for_areas_of(
                    ours,
                    self,
                    #[inline(always)]
                    |area, lanes| {
                        self.runs_near(
                            area,
                            first + 1,
                            self.strays.end,
                            #[inline(always)]
                            |run| {
                                let at_first = if run.start / LANES == number {
                                    lanes & LATER_LANES
                                } else {
                                    lanes
                                };
                                plan_trials(number, [at_first, lanes], run, &mut trials);
                            },
                        );
                    },
                );
                continue;
            }
            for lane in (0..LANES).filter(|&lane| ours.ids[lane] != NOBODY) {
                let (after, lanes) = (first + lane + 1, bits_of_lane(lane));
                let (sorted, stray) =
                    if after <= self.strays.start { (after, self.strays.end) } else { (0, after) };
                self.runs_near(ours.proxy(lane), sorted, stray, |run| {
                    plan_trials(number, [lanes; 2], run, &mut trials)
                });
            }
        }
        dispatch!(level, simd => self.run_trials(simd, self, &mut trials, pairs));
    }

    /// Adds the pairs of one share of this index's proxies with those of an `other`, in that order.
    pub fn pairs_with<K: Handle>(
        &self,
        level: Level,
        share: Range<usize>,
        other: &Index<K>,
        pairs: &mut Vec<(H, K)>,
    ) {
        if !self.bounds.overlaps(other.bounds) {
            return;
        }
        // A few walls reach all over, and yet are near next to nothing.
        let lone_block = other.blocks.first().filter(|_| other.len() <= LANES);
        let mut trials = Vec::with_capacity(TRIALS_PER_BLOCK * share.len());
        for (number, ours) in share.clone().zip(&self.blocks[share]) {
            if lone_block.is_some_and(|block| block.overlaps(&Probe::new(ours.bounds())) == 0) {
                continue;
            }
            self.for_areas_of(
                ours,
                other,
                #[inline(always)]
                |area, lanes| {
                    other.runs_near(
                        area,
                        0,
                        other.strays.start,
                        #[inline(always)]
                        |run| plan_trials(number, [lanes; 2], run, &mut trials),
                    );
                },
            );
        }
        dispatch!(level, simd => self.run_trials(simd, other, &mut trials, pairs));
    }

    /// Comparing and listing each have a loop of their own, so that no branch waits for a comparison.
    #[inline(always)]
    fn run_trials<S: Simd, K: Handle>(
        &self,
        simd: S,
        other: &Index<K>,
        trials: &mut [Trial],
        pairs: &mut Vec<(H, K)>,
    ) {
        let mut with_hits = 0;
        for next in 0..trials.len() {
            let trial = trials[next];
            let probes = Probes::new(simd, &self.blocks[trial.ours as usize]);
            let mut hits = 0;
            for (place, block) in
                other.blocks[trial.theirs as usize..][..PAIR_STRIDE].iter().enumerate()
            {
                hits |= probes.overlaps(block) << (PAIRS_OF_BLOCKS * place);
            }
            trials[with_hits] = Trial { pairs: trial.pairs & hits, ..trial };
            with_hits += usize::from(trial.pairs & hits != 0);
        }
        for trial in &trials[..with_hits] {
            let (ours, theirs) =
                (&self.blocks[trial.ours as usize], &other.blocks[trial.theirs as usize..]);
            for bit in bits(trial.pairs) {
                let ours = H::new(ours.ids[bit / LANES % LANES]);
                pairs.push((ours, K::new(theirs[bit / PAIRS_OF_BLOCKS].ids[bit % LANES])));
            }
        }
    }

    /// Visits the areas to search `other` in for a block's proxies, each with the bits of its lanes.
    #[inline(always)]
    fn for_areas_of<K>(&self, block: &Block, other: &Index<K>, mut visit: impl FnMut(Proxy, u64)) {
        let all = block.bounds();
        if !all.overlaps(other.bounds) {
            return;
        }
        let together =
            other.grids.is_empty() || all.size().cmple(COMPACT * self.typical_size).all();
        for lane in 0..if together { 1 } else { LANES } {
            let (area, lanes) =
                if together { (all, !0) } else { (block.proxy(lane), bits_of_lane(lane)) };
            if together || block.ids[lane] != NOBODY {
                visit(area, lanes);
            }
        }
    }

    /// Visits runs of entries that hold every proxy which overlaps `area`, among the sorted ones from
    /// `first_sorted` on and the strays from `first_stray` on.
    #[inline(always)]
    fn runs_near(
        &self,
        area: Proxy,
        first_sorted: usize,
        first_stray: usize,
        mut visit: impl FnMut(Range<usize>),
    ) {
        let starts = self.starts.as_slice();
        for grid in self.grids.iter().rev() {
            if grid.bounds.overlaps(area) {
                grid.runs_near(
                    area,
                    #[inline(always)]
                    |cells| {
                        visit(
                            (starts[cells.start] as usize).max(first_sorted)
                                ..starts[cells.end] as usize,
                        )
                    },
                );
            }
            if grid.first_entry <= first_sorted {
                break;
            }
        }
        visit(first_stray..self.strays.end);
    }
}

/// Lists the trials of the block `ours` with a `run` of entries. `allowed` has the pairs that count:
/// with the run's first block, and with the others.
#[inline(always)]
fn plan_trials(
    ours: usize,
    [mut allowed, later]: [u64; 2],
    run: Range<usize>,
    trials: &mut Vec<Trial>,
) {
    for (theirs, wanted) in strides::<PAIR_STRIDE>(run) {
        let mut pairs = 0;
        for place in 0..PAIR_STRIDE {
            let in_run = (wanted >> (LANES * place) & 0xf) * FOR_EACH_LANE;
            pairs |= (in_run & allowed) << (PAIRS_OF_BLOCKS * place);
            allowed = later;
        }
        trials.push(Trial { ours: ours as u32, theirs: theirs as u32, pairs });
    }
}

/// Goes through some entries so many `BLOCKS` at a time. Gives the first block of each stride, and
/// a bit for each of its entries that is among them.
#[inline(always)]
fn strides<const BLOCKS: usize>(
    Range { mut start, end }: Range<usize>,
) -> impl Iterator<Item = (usize, u64)> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if start >= end {
                return None;
            }
            let (first, skipped) = (start / LANES, start % LANES);
            let count = (end - first * LANES).min(BLOCKS * LANES);
            start = (first + BLOCKS) * LANES;
            Some((first, (1 << count) - (1 << skipped)))
        },
    )
}

/// The places of the bits that are set.
#[inline(always)]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lowest = NonZeroU64::new(mask)?.trailing_zeros();
            mask &= mask - 1;
            Some(lowest as usize)
        },
    )
}

fn bits_of_lane(lane: usize) -> u64 {
    0xf << (LANES * lane)
}
