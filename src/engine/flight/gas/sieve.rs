//! Finds the sketches that come close to another.
//!
//! They are sorted into rows of cells by their middles, so the neighbours of a ball are side by
//! side in two or three runs. To try a whole run costs less than to choose among its members.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::{Vec2 as Point, Vec4, Vec4Swizzles};

use super::cells::Cells;
use super::lanes::{Catch, Columns, Entry, LANES, Net, Seeker};
use super::sketch::{Scale, Sketch};
use super::survey::{Member, Members};
use crate::engine::collide::Proxy;
use crate::engine::handle::BallHandle;

#[derive(Debug, Default)]
pub struct Sieve {
    cells: Cells,
    /// The first entry of each cell, and then the first of the giants.
    starts: Vec<Entry>,
    columns: Columns<Vec<f32>>,
    pub slots: Vec<BallHandle>,
    /// The entries that reach too far to go in a cell. Every search tries them.
    giants: Range<usize>,
    giant_bounds: Proxy,
    /// No other gets farther to the left, down, right or up from where it was filed.
    reach: Vec4,
    /// The cell of each member while it is filled, and then its entry.
    places: Vec<u32>,
}

impl Sieve {
    /// Replaces all sketches by those of some lists of `members`, by a counting sort.
    pub fn fill(&mut self, members: &[&Members], scale: Scale) {
        let usual: usize = members.iter().map(|it| it.usual.len()).sum();
        let bounds = members.iter().map(|it| it.bounds).fold(Proxy::NONE, Proxy::including);
        let reach = members.iter().map(|it| it.reach).fold(0.0, f32::max);
        (self.cells, self.reach) = (Cells::new(bounds, usual, scale, reach), Vec4::splat(reach));
        self.find_places(members);

        let giants: Vec<_> = members.iter().flat_map(|it| &it.giants).collect();
        let count = usual + giants.len();
        self.giants = usual..count;
        self.giant_bounds =
            giants.iter().map(|it| it.sketch.bounds_from(0.0)).fold(Proxy::NONE, Proxy::including);
        self.slots.resize(count, BallHandle::default());
        self.columns.resize(count);
        let (mut columns, slots) = (self.columns.write(), self.slots.as_mut_slice());
        let mut file = |entry: usize, member: &Member| {
            columns.put(entry, &member.sketch);
            slots[entry] = member.slot;
        };
        let mut places = self.places.as_slice();
        for Members { usual, .. } in members {
            places.iter().zip(usual).for_each(|(&entry, member)| file(entry as usize, member));
            places = &places[usual.len()..];
        }
        (usual..).zip(giants).for_each(|(entry, giant)| file(entry, giant));
    }

    /// Each step has a loop of its own, so that no load has to wait for a store.
    fn find_places(&mut self, members: &[&Members]) {
        let cells = self.cells;
        self.places.clear();
        for Members { usual, .. } in members {
            self.places
                .extend(usual.iter().map(|it| cells.cell_of(Proxy::at(it.sketch.middle())) as u32));
        }
        self.starts.clear();
        self.starts.resize(cells.count() + 1, 0);
        let (starts, mut total) = (self.starts.as_mut_slice(), 0);
        self.places.iter().for_each(|&cell| starts[cell as usize] += 1);
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for place in &mut self.places {
            let start = &mut starts[*place as usize];
            *start -= 1;
            *place = *start;
        }
    }

    #[inline(always)]
    pub fn sketch(&self, entry: Entry) -> Sketch {
        self.columns.read().sketch(entry as usize)
    }

    /// Gives an entry that was filed under `anchor` a new sketch, with these `bounds` from now on.
    #[inline(always)]
    pub fn redraw(&mut self, entry: Entry, sketch: &Sketch, bounds: Proxy, anchor: Point) {
        self.columns.write().put(entry as usize, sketch);
        if (entry as usize) < self.giants.start {
            self.reach = self.reach.max(Proxy::at(anchor).0 - bounds.0);
        } else {
            self.giant_bounds = self.giant_bounds.including(bounds);
        }
    }

    /// All entries, a few neighbours at a time, with a proxy around their sketches.
    pub fn batches(&self, level: Level) -> impl Iterator<Item = (Range<Entry>, Proxy)> {
        (0..self.slots.len()).step_by(LANES).map(move |first| {
            let entries = first as Entry..(first + LANES).min(self.slots.len()) as Entry;
            (entries, dispatch!(level, simd => self.bounds_of_batch(simd, first)))
        })
    }

    #[inline(always)]
    fn bounds_of_batch<S: Simd>(&self, simd: S, first: usize) -> Proxy {
        let [left, bottom, right, top] = self.columns.read().batch(simd, first).sides();
        Proxy(Vec4::new(
            left.reduce_min(),
            bottom.reduce_min(),
            -right.reduce_max(),
            -top.reduce_max(),
        ))
    }

    /// At the start of a slice, catches each pair that may meet in it at least once.
    pub fn sift_all(&self, level: Level, catch: &mut Catch) {
        dispatch!(level, simd => catch.haul(#[inline(always)] |net| self.try_all(simd, net)));
    }

    #[inline(always)]
    fn try_all<S: Simd>(&self, simd: S, net: &mut Net) {
        for first in (0..self.giants.start).step_by(LANES) {
            self.try_batch(simd, first..self.giants.start.min(first + LANES), net);
        }
        for giant in self.giants.start as Entry..self.giants.end as Entry {
            self.try_around(simd, [giant], &[self.sketch(giant)], 0.0, net);
        }
    }

    /// Rows are so high that a pair is in one, or in two that adjoin. Its first entry finds it.
    #[inline(always)]
    fn try_batch<S: Simd>(&self, simd: S, entries: Range<usize>, net: &mut Net) {
        let (columns, cells, reach) = (self.columns.read(), self.cells, self.reach.x);
        let batch = columns.batch(simd, entries.start);
        let [left, _, right, top] = batch.sides();
        let lefts = cells.columns_of((left - reach).to_array());
        let rights = cells.columns_of((right + reach).to_array());
        let rows = cells.rows_of((batch.y + batch.way_y * 0.5).to_array());
        let tops = cells.rows_of((top + reach).to_array());

        // A bit for each lane whose own row wraps round the ring, or that reaches into the next.
        let (mut followers, mut wrapping, mut rising) = (0, 0_u32, 0_u32);
        for (lane, entry) in (0..LANES).zip(entries.clone()) {
            match self.starts.get(cells.run(rows[lane], lefts[lane], rights[lane]).end) {
                Some(&end) => followers = followers.max((end as usize).saturating_sub(entry + 1)),
                None => wrapping |= 1 << lane,
            }
            rising |= u32::from(tops[lane] != rows[lane]) << lane;
        }
        columns.try_followers(simd, entries.clone(), followers, net);
        let mut left_over = wrapping | rising << LANES;
        while left_over != 0 {
            let bit = left_over.trailing_zeros() as usize;
            let (lane, rise) = (bit % LANES, (bit / LANES) as u32);
            let entry = entries.start + lane;
            let seeker = Seeker::new(simd, entry as Entry, &columns.sketch(entry), 0.0, []);
            self.try_row(&seeker, cells.run(rows[lane] + rise, lefts[lane], rights[lane]), net);
            left_over &= left_over - 1;
        }
    }

    /// Catches what the new `sketches` of some `entries` may meet from `now` on, but for each
    /// other.
    pub fn sift<const N: usize>(
        &self,
        level: Level,
        entries: [Entry; N],
        sketches: &[Sketch; N],
        now: f32,
        catch: &mut Catch,
    ) {
        dispatch!(level, simd => {
            catch.haul(#[inline(always)] |net| self.try_around(simd, entries, sketches, now, net))
        })
    }

    #[inline(always)]
    fn try_around<S: Simd, const N: usize>(
        &self,
        simd: S,
        entries: [Entry; N],
        sketches: &[Sketch; N],
        now: f32,
        net: &mut Net,
    ) {
        for side in 0..N {
            let seeker = Seeker::new(simd, entries[side], &sketches[side], now, entries);
            let bounds = sketches[side].bounds_from(now);
            let [left, bottom, right, top] =
                self.cells.columns_and_rows(Proxy(bounds.0 - self.reach.zwxy()));
            if u64::from(top - bottom + 1) * u64::from(right - left + 1) < self.cells.count() as u64
            {
                for row in bottom..top + 1 {
                    self.try_row(&seeker, self.cells.run(row, left, right), net);
                }
            } else {
                self.columns.read().try_run(&seeker, 0..self.giants.start, net);
            }
            if self.giant_bounds.overlaps(bounds) {
                self.columns.read().try_run(&seeker, self.giants.clone(), net);
            }
        }
    }

    #[inline(always)]
    fn try_row<S: Simd, const N: usize>(
        &self,
        seeker: &Seeker<S, N>,
        Range { start, end }: Range<usize>,
        net: &mut Net,
    ) {
        let (columns, count) = (self.columns.read(), self.cells.count());
        let entry_of = |cell: usize| self.starts[cell.min(count)] as usize;
        columns.try_run(seeker, entry_of(start)..entry_of(end), net);
        if end > count {
            columns.try_run(seeker, 0..entry_of(end - count), net);
        }
    }
}
