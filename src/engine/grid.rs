//! A spatial index of rectangles of any size, anywhere.
//!
//! Each rectangle is filed once, under its lower left corner, in the finest of a ladder of grids
//! whose cells are at least its size. Only occupied cells are stored, so neither one huge ball
//! nor one far away costs anything.

use rustc_hash::FxHashMap;

use crate::math::{Rect, Vec2};

/// Each level's cells are this many times as wide as the level's below.
const LEVEL_RATIO: f64 = 4.0;

type Cell = (i64, i64);

#[derive(Clone, Debug)]
struct Level {
    cell_size: f64,
    cells: FxHashMap<Cell, Vec<(u32, Rect)>>,
}

impl Level {
    fn cell(&self, point: Vec2) -> Cell {
        // The casts saturate, which files whatever is absurdly far away in the outermost cells.
        // They round towards zero, which only makes the cells on the axes twice as wide.
        let scaled = point / self.cell_size;
        (scaled.x as i64, scaled.y as i64)
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    usual_cell_size: f64,
    levels: Vec<Level>,
}

impl Grid {
    /// Any positive `usual_cell_size` is correct. One that most rectangles just fit is fastest.
    pub fn new(usual_cell_size: f64) -> Self {
        Self { usual_cell_size, levels: Vec::new() }
    }

    pub fn insert(&mut self, id: u32, rect: Rect) {
        let index = self.level_for(rect);
        let level = &mut self.levels[index];
        level.cells.entry(level.cell(rect.min)).or_default().push((id, rect));
    }

    /// Removes `id`, which was inserted with `rect`.
    pub fn remove(&mut self, id: u32, rect: Rect) {
        let index = self.level_for(rect);
        let level = &mut self.levels[index];
        let cell = level.cell(rect.min);
        let Some(entries) = level.cells.get_mut(&cell) else { return };
        entries.retain(|entry| entry.0 != id);
        if entries.is_empty() {
            level.cells.remove(&cell);
        }
        if level.cells.is_empty() {
            self.levels.swap_remove(index);
        }
    }

    /// Fills `found` with the ids of what overlaps `area`, in order, so that no result depends
    /// on how a hash table is laid out.
    pub fn query(&self, area: Rect, found: &mut Vec<u32>) {
        found.clear();
        let mut visit = |entries: &Vec<(u32, Rect)>| {
            found
                .extend(entries.iter().filter(|entry| entry.1.overlaps(area)).map(|entry| entry.0));
        };
        for level in &self.levels {
            let (low, high) = (level.cell(area.min - level.cell_size), level.cell(area.max));
            let count = |low: i64, high: i64| high.abs_diff(low).saturating_add(1);
            let covered = count(low.0, high.0).saturating_mul(count(low.1, high.1));
            if covered >= level.cells.len() as u64 {
                level.cells.values().for_each(&mut visit);
                continue;
            }
            for y in low.1..=high.1 {
                (low.0..=high.0).filter_map(|x| level.cells.get(&(x, y))).for_each(&mut visit);
            }
        }
        found.sort_unstable();
    }

    fn level_for(&mut self, rect: Rect) -> usize {
        let extent = rect.size().max_element();
        let mut cell_size = self.usual_cell_size;
        while cell_size < extent {
            cell_size *= LEVEL_RATIO;
        }
        while extent > 0.0 && cell_size > extent * LEVEL_RATIO {
            cell_size /= LEVEL_RATIO;
        }
        self.levels.iter().position(|level| level.cell_size == cell_size).unwrap_or_else(|| {
            self.levels.push(Level { cell_size, cells: FxHashMap::default() });
            self.levels.len() - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn rect() -> impl Strategy<Value = Rect> {
        (-20.0..20.0, -20.0..20.0, -3.0..2.0, 0.0..1.0).prop_map(|(x, y, magnitude, aspect)| {
            let min = Vec2::new(x, y);
            Rect { min, max: min + Vec2::new(1.0, aspect) * 10f64.powf(magnitude) }
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn finds_exactly_what_overlaps(rects in prop::collection::vec(rect(), 200), area in rect()) {
            let mut grid = Grid::new(0.5);
            let entries = || (0..).zip(rects.iter().copied());
            entries().for_each(|(id, rect)| grid.insert(id, rect));
            entries().step_by(3).for_each(|(id, rect)| grid.remove(id, rect));

            let mut found = Vec::new();
            grid.query(area, &mut found);
            let kept = entries().filter(|(id, rect)| id % 3 != 0 && rect.overlaps(area));
            prop_assert_eq!(found, kept.map(|(id, _)| id).collect::<Vec<_>>());
        }
    }
}
