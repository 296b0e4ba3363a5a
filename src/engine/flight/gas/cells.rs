//! The cells of a sieve. Their rows are laid end to end round a ring, so any place has one.

use std::ops::Range;

use glam::Vec4;

use super::sketch::Scale;
use crate::engine::collide::{Proxy, whole_cell, whole_cells};

/// In typical radii. A search in the densest gas then finds about as many in a row as it can try at
/// once.
const WIDTH: f32 = 2.0;
const LEAST_HEIGHT: f32 = 7.0;
/// With more cells than this for each ball, rows share theirs.
const MOST_FOR_EACH: usize = 2;
/// The share of the ring from one of those rows to the next. It spreads any number of them evenly.
const GOLDEN_TURN: f64 = 0.618_033_988_749_895;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cells {
    /// Turns a proxy into its first column and row, and its last.
    per_cell: Vec4,
    /// From a cell to the one above it.
    stride: u32,
    /// The cells in the ring, less one.
    ring_mask: u32,
}

impl Cells {
    /// For so many `balls`, which `reach` so far from middles that are within `bounds`.
    pub fn new(bounds: Proxy, balls: usize, scale: Scale, reach: f32) -> Self {
        let (width, height) =
            (WIDTH * scale.radius, (LEAST_HEIGHT * scale.radius).max(2.0 * reach));
        let per_cell = Vec4::new(width, height, -width, -height).recip();
        let [left, bottom, right, top] = whole_cells(bounds.0 * per_cell);
        let (columns, rows) = (right.saturating_sub(left) + 1, top.saturating_sub(bottom) + 1);
        let (wanted, most) = (u64::from(columns) * u64::from(rows), (MOST_FOR_EACH * balls) as u64);
        let ring = wanted.min(most).next_power_of_two();
        let stride = if wanted <= ring { columns } else { (GOLDEN_TURN * ring as f64) as u32 };
        Self { per_cell, stride, ring_mask: ring as u32 - 1 }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.ring_mask as usize + 1
    }

    #[inline(always)]
    pub fn columns_and_rows(&self, area: Proxy) -> [u32; 4] {
        whole_cells(area.0 * self.per_cell)
    }

    #[inline(always)]
    pub fn columns_of<const N: usize>(&self, xs: [f32; N]) -> [u32; N] {
        numbers_of(xs, self.per_cell.x)
    }

    #[inline(always)]
    pub fn rows_of<const N: usize>(&self, ys: [f32; N]) -> [u32; N] {
        numbers_of(ys, self.per_cell.y)
    }

    #[inline(always)]
    pub fn cell_of(&self, point: Proxy) -> usize {
        let [column, row, ..] = self.columns_and_rows(point);
        self.run(row, column, column).start
    }

    /// The cells of a row from one column to another. What is past the ring's end is at its start.
    #[inline(always)]
    pub fn run(&self, row: u32, left: u32, right: u32) -> Range<usize> {
        let start = (row.wrapping_mul(self.stride).wrapping_add(left) & self.ring_mask) as usize;
        start..start + (right - left) as usize + 1
    }
}

#[inline(always)]
fn numbers_of<const N: usize>(places: [f32; N], per_cell: f32) -> [u32; N] {
    let mut numbers = [0; N];
    for lane in 0..N {
        numbers[lane] = whole_cell(places[lane] * per_cell);
    }
    numbers
}
