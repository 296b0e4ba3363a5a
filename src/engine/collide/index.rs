//! A spatial index of proxies of any size, anywhere.
//!
//! Proxies of about one size share a [`Grid`], and are sorted by the cell that their centre is in.
//! Sorting takes only a few nanoseconds a proxy, so the index is simply built again when much has
//! moved. Meanwhile a proxy may change in its place, as long as it stays near its cell. One that
//! does not is a *stray*, and is tested by every query.

mod block;
mod grid;
mod roll;
mod search;

use std::cmp::Reverse;
use std::marker::PhantomData;
use std::ops::Range;

use super::proxy::Proxy;
use crate::engine::handle::Handle;
use crate::engine::parallel;
use block::{Block, LANES, NOBODY};
use grid::Grid;
pub use grid::place_in_ring;
pub use roll::Roll;
use roll::{CLASSES, Census, Item, typical_size};
pub use search::{Found, bits};

/// So few proxies are quicker to test than to look up.
const FEW: usize = 16;
/// Vacant blocks at the end, so that a search need not mind where they stop.
const SPARE_BLOCKS: usize = search::PAIR_STRIDE;
const NO_GRID: u32 = u32::MAX;

/// Where an id was filed last. It holds only if that entry still has the id.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    entry: u32,
    grid: u32,
    /// The centre that its proxy had then.
    anchor: [f32; 2],
}

#[derive(Clone, Debug)]
pub struct Index<H> {
    /// The one with the most proxies comes last.
    grids: Vec<Grid>,
    /// The first entry of each cell of each grid, and then the first stray.
    starts: Vec<u32>,
    /// The entries: the sorted proxies, the strays, and spare blocks.
    blocks: Vec<Block>,
    strays: Range<usize>,
    /// With more entries than this, testing the strays would cost more than sorting again.
    last_stray: usize,
    places: Vec<Place>,
    bounds: Proxy,
    typical_size: f32,
    handles: PhantomData<H>,
}

impl<H> Default for Index<H> {
    fn default() -> Self {
        Self {
            grids: Vec::new(),
            starts: Vec::new(),
            blocks: vec![Block::VACANT; SPARE_BLOCKS],
            strays: 0..0,
            last_stray: FEW,
            places: Vec::new(),
            bounds: Proxy::NONE,
            typical_size: 2.0,
            handles: PhantomData,
        }
    }
}

impl<H: Handle> Index<H> {
    pub fn of(proxies: &[(H, Proxy)]) -> Self {
        let mut index = Self::default();
        index.typical_size =
            typical_size(proxies.iter().map(|proxy| proxy.1)).unwrap_or(index.typical_size);
        let mut roll = index.roll();
        proxies.iter().for_each(|&(id, proxy)| roll.add(id, proxy));
        index.rebuild(&mut [roll]);
        index
    }

    /// An empty list of proxies for the next rebuilding.
    pub fn roll(&self) -> Roll {
        Roll::new(self.typical_size)
    }

    /// Replaces all of the proxies, by a counting sort.
    pub fn rebuild(&mut self, rolls: &mut [Roll]) {
        let grid_of_class = self.lay_out_grids(rolls);
        let stray_cell = self.grids.last().map_or(0, |grid| grid.cells().end);
        self.starts.clear();
        self.starts.resize(stray_cell + 1, 0);
        // Each step has a loop of its own. A store to a place that takes long to work out would
        // hold up the loads of the next proxies.
        let last_ids = parallel::share(rolls.iter_mut(), |roll| {
            let mut last_id = 0;
            for item in &mut roll.items {
                item.grid = grid_of_class[item.grid as usize];
                let grid = self.grids.get(item.grid as usize);
                item.place =
                    grid.map_or(stray_cell, |grid| grid.cell_of(item.proxy.centre())) as u32;
                last_id = last_id.max(item.id);
            }
            last_id
        });
        let (starts, last_id) =
            (self.starts.as_mut_slice(), last_ids.into_iter().max().unwrap_or(0));
        for roll in rolls.iter() {
            roll.items.iter().for_each(|item| starts[item.place as usize] += 1);
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }

        let total = total as usize;
        self.blocks.resize(total / LANES + SPARE_BLOCKS, Block::VACANT);
        self.blocks[total / LANES..].fill(Block::VACANT);
        self.places.resize(self.places.len().max(last_id as usize + 1), Place::default());
        let (blocks, places) = (self.blocks.as_mut_slice(), self.places.as_mut_slice());
        for roll in rolls.iter_mut().rev() {
            for item in roll.items.iter_mut().rev() {
                let start = &mut starts[item.place as usize];
                *start -= 1;
                item.place = *start;
            }
            for &Item { proxy, id, grid, place: entry } in &roll.items {
                blocks[entry as usize / LANES].put(entry as usize % LANES, id, proxy);
                places[id as usize] =
                    Place { entry, grid, anchor: [proxy.centre().0.x, proxy.centre().0.y] };
            }
        }
        self.strays = starts[stray_cell] as usize..total;
        self.last_stray = total + FEW.max((LANES * total).isqrt());
        let strays = self.blocks[self.strays.start / LANES..].iter().map(Block::bounds);
        self.bounds = self
            .grids
            .iter()
            .map(|grid| grid.bounds)
            .chain(strays)
            .fold(Proxy::NONE, Proxy::including);
        if total > FEW {
            let proxies = (0..total).map(|entry| self.blocks[entry / LANES].proxy(entry % LANES));
            self.typical_size = typical_size(proxies).unwrap_or(self.typical_size);
        }
    }

    /// Returns the grid of each class.
    fn lay_out_grids(&mut self, rolls: &[Roll]) -> [u32; CLASSES + 1] {
        let mut grid_of_class = [NO_GRID; CLASSES + 1];
        self.grids.clear();
        if rolls.iter().map(|roll| roll.items.len()).sum::<usize>() <= FEW {
            return grid_of_class;
        }
        let census = |class: usize| {
            let mut census = Census::default();
            rolls.iter().for_each(|roll| census.join(&roll.censuses[class]));
            (class, census)
        };
        let mut classes: Vec<_> = (0..CLASSES).map(census).filter(|c| c.1.proxies > FEW).collect();
        classes.sort_by_key(|(class, census)| (census.proxies, Reverse(*class)));
        let mut first_entry = 0;
        for (class, census) in classes {
            grid_of_class[class] = self.grids.len() as u32;
            self.grids.push(Grid::new(&census, self.grids.last(), first_entry));
            first_entry += census.proxies;
        }
        grid_of_class
    }

    #[inline(always)]
    fn place_of(&self, id: H) -> Option<Place> {
        let id = id.place();
        let place = *self.places.get(id as usize)?;
        let block = self.blocks.get(place.entry as usize / LANES)?;
        (block.ids[place.entry as usize % LANES] == id).then_some(place)
    }

    #[inline]
    pub fn proxy_of(&self, id: H) -> Option<Proxy> {
        let entry = self.place_of(id)?.entry as usize;
        Some(self.blocks[entry / LANES].proxy(entry % LANES))
    }

    pub fn holds(&self, id: H) -> bool {
        self.place_of(id).is_some()
    }

    #[inline(always)]
    fn put(&mut self, entry: usize, id: u32, proxy: Proxy) {
        self.blocks[entry / LANES].put(entry % LANES, id, proxy);
        self.bounds = self.bounds.including(proxy);
    }

    /// Changes the proxy of `id`, and says whether there was one. Call [`Index::tidy`] after one or
    /// many changes and additions.
    #[inline]
    pub fn change(&mut self, id: H, proxy: Proxy) -> bool {
        let Some(Place { entry, grid, anchor }) = self.place_of(id) else { return false };
        if self.grids.get_mut(grid as usize).is_none_or(|grid| grid.stretch_to(proxy, anchor)) {
            self.put(entry as usize, id.place(), proxy);
        } else {
            self.remove(id);
            self.add(id, proxy);
        }
        true
    }

    /// Adds the proxy of an id that has none.
    pub fn add(&mut self, id: H, proxy: Proxy) {
        let (id, entry) = (id.place(), self.strays.end);
        self.strays.end += 1;
        self.blocks.resize(self.strays.end / LANES + SPARE_BLOCKS, Block::VACANT);
        self.put(entry, id, proxy);
        self.places.resize(self.places.len().max(id as usize + 1), Place::default());
        self.places[id as usize] = Place { entry: entry as u32, grid: NO_GRID, anchor: [0.0; 2] };
    }

    pub fn remove(&mut self, id: H) {
        if let Some(place) = self.place_of(id) {
            self.put(place.entry as usize, NOBODY, Proxy::NONE);
        }
    }

    #[inline]
    pub fn is_untidy(&self) -> bool {
        self.strays.end > self.last_stray
    }

    /// Sorts the proxies again if there are too many strays.
    #[inline]
    pub fn tidy(&mut self) {
        if self.is_untidy() {
            self.sort_again();
        }
    }

    #[cold]
    fn sort_again(&mut self) {
        *self = Self::of(&self.entries().collect::<Vec<_>>());
    }

    /// The number of entries, of which some may be vacant.
    #[inline]
    pub fn len(&self) -> usize {
        self.strays.end
    }

    fn entries(&self) -> impl Iterator<Item = (H, Proxy)> {
        let all = self
            .blocks
            .iter()
            .flat_map(|block| (0..LANES).map(|lane| (block.ids[lane], block.proxy(lane))));
        all.filter(|entry| entry.0 != NOBODY).map(|(id, proxy)| (H::new(id), proxy))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::engine::collide::proxy::Chart;
    use crate::engine::handle::BallHandle;
    use crate::math::{Rect, Vec2};

    /// Mostly of one size and near the origin, but some are tiny, huge, endless or far away.
    fn proxy() -> impl Strategy<Value = Proxy> {
        let size = prop_oneof![8 => -0.5..0.3, 4 => -5.0..3.0, 1 => 3.0..45.0];
        let shift = prop_oneof![12 => Just(0.0), 1 => Just(3e6), 1 => Just(-1e12)];
        (-20.0..20.0, -20.0..20.0, size, 0.0..2.0, shift).prop_map(|(x, y, size, aspect, shift)| {
            let min = Vec2::new(x + shift, y);
            let max = min + Vec2::new(1.0, aspect) * 10f64.powf(size);
            Chart { origin: Vec2::ZERO, per_metre: 1.0 }.proxy(Rect { min, max })
        })
    }

    fn check(mut proxies: Vec<Proxy>, moves: Vec<(Proxy, f32)>) {
        let ids = || (0..).map(BallHandle::new);
        let mut index = Index::of(&ids().zip(proxies.clone()).collect::<Vec<_>>());
        for ((id, proxy), (elsewhere, shift)) in ids().zip(&mut proxies).zip(moves) {
            *proxy = match id.place() % 3 {
                0 => Proxy::NONE,
                1 => elsewhere,
                _ => Proxy(proxy.0 + glam::Vec4::new(shift, shift, -shift, -shift)),
            };
            if id.place() % 3 == 0 {
                index.remove(id)
            } else {
                assert!(index.change(id, *proxy))
            }
            index.tidy();
        }
        let mut pairs = 0;
        for &area in &proxies {
            let mut found = Found::default();
            index.query(area, &mut found);
            found.sort_unstable();
            let overlapping = ids().zip(&proxies).filter(|(_, proxy)| proxy.overlaps(area));
            assert_eq!(found, overlapping.map(|(id, _)| id).collect::<Found<_>>());
            pairs += found.len().saturating_sub(1);
        }
        let (mut within, mut across, level) = (Vec::new(), Vec::new(), fearless_simd::Level::new());
        for share in index.shares(64) {
            index.pairs_within(level, share.clone(), &mut within);
            index.pairs_with(level, share, &index, &mut across);
        }
        across.retain(|(a, b)| a < b);
        within.iter_mut().for_each(|pair| *pair = (pair.0.min(pair.1), pair.0.max(pair.1)));
        within.sort_unstable();
        across.sort_unstable();
        assert_eq!(2 * within.len(), pairs);
        assert_eq!(within, across);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), cases: 40, ..Default::default()
        })]

        #[test]
        fn finds_exactly_what_overlaps(
            proxies in prop::collection::vec(proxy(), 0..700),
            moves in prop::collection::vec((proxy(), -1.0..1.0f32), 100),
        ) {
            check(proxies, moves);
        }
    }
}
