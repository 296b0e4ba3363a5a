//! The cells for proxies of about one size.
//!
//! The plane is endless, so its rows are laid into one ring of cells, each starting 0.618 of a turn
//! after the row below. That spreads any number of rows evenly. Cells that are side by side stay
//! so, and neither the shape of a scene nor a ball far away matters.

use std::ops::Range;

use glam::{Vec4, Vec4Swizzles};

use super::roll::Census;
use crate::engine::collide::proxy::{Proxy, whole_cells};

/// 2³² over the golden ratio.
const GOLDEN_TURN: u32 = 0x9E37_79B9;
/// Cells for each proxy, at least, so that few rows have to share theirs.
const CELLS_PER_PROXY: f32 = 2.0;
/// How far a changed proxy may reach from where it was filed, in sizes of the mean proxy, if no
/// other does. Every query pays for the one that reaches farthest.
const FARTHEST_REACH: f32 = 1.0;
/// Added to a reach, as a share of it, so that rounding cannot leave it short.
const REACH_ROUNDING: f32 = 1e-6;

#[derive(Clone, Debug)]
pub struct Grid {
    /// Turns a proxy into its first column and row, and its last.
    per_cell: Vec4,
    /// No proxy reaches farther to the left, down, right or up from where it was filed.
    reach: Vec4,
    farthest_reach: Vec4,
    /// A proxy around all of its own.
    pub bounds: Proxy,
    pub first_entry: usize,
    first_cell: usize,
    /// The cells in the ring, less one.
    ring_mask: u32,
}

impl Grid {
    pub fn new(census: &Census, before: Option<&Self>, first_entry: usize) -> Self {
        let mean = census.total_size / census.proxies as f32;
        let least = (0.25 * mean.max_element()).max(f32::MIN_POSITIVE.sqrt());
        // Each row is a separate look-up, so they are tall enough for most queries to need two.
        let height = (mean.y + census.largest.y).max(least);
        let width = mean.x.max(least);
        let cells = (census.proxies as f32 * CELLS_PER_PROXY) as u32;

        let reach = 0.5 * census.largest;
        Self {
            per_cell: Vec4::new(width, height, -width, -height).recip(),
            reach: reach * (1.0 + REACH_ROUNDING),
            farthest_reach: reach.max(Vec4::splat(FARTHEST_REACH * mean.max_element())),
            bounds: census.bounds,
            first_entry,
            first_cell: before.map_or(0, |grid| grid.cells().end),
            ring_mask: cells.next_power_of_two() - 1,
        }
    }

    pub fn cells(&self) -> Range<usize> {
        self.first_cell..self.first_cell + self.ring_mask as usize + 1
    }

    pub fn cell_of(&self, point: Proxy) -> usize {
        let [column, row, ..] = self.columns_and_rows(point);
        self.first_cell + self.place_in_ring(column, row)
    }

    /// Lets a proxy that was filed under `anchor` become `proxy`, unless that reaches too far.
    pub fn stretch_to(&mut self, proxy: Proxy, [x, y]: [f32; 2]) -> bool {
        let reach = Vec4::new(x, y, -x, -y) - proxy.0;
        let allowed = reach.cmple(self.farthest_reach).all();
        if allowed {
            self.bounds = self.bounds.including(proxy);
            self.reach = self.reach.max(reach * (1.0 + REACH_ROUNDING));
        }
        allowed
    }

    /// Visits runs of cells that hold every proxy which overlaps `area`, each cell at most once.
    #[inline(always)]
    pub fn runs_near(&self, area: Proxy, mut visit: impl FnMut(Range<usize>)) {
        let [left, bottom, right, top] = self.columns_and_rows(Proxy(area.0 - self.reach.zwxy()));
        let ring = self.ring_mask as usize + 1;
        let (mut rows, mut columns) =
            (top.wrapping_sub(bottom).wrapping_add(1), right.wrapping_sub(left) as usize + 1);
        // No two of n rows start closer than a third of the ring over n.
        if u64::from(rows).saturating_mul(3 * (columns as u64 + 1)) > ring as u64 {
            (rows, columns) = (1, ring);
        }
        let (mut row, mut end) = (bottom, 0);
        loop {
            let start;
            // A run that passes the end of the ring goes on at its start.
            if end > ring {
                (start, end) = (0, end - ring);
            } else if row != bottom + rows {
                start = self.place_in_ring(left, row);
                (end, row) = (start + columns, row + 1);
            } else {
                return;
            }
            visit(self.first_cell + start..self.first_cell + end.min(ring));
        }
    }

    #[inline(always)]
    fn columns_and_rows(&self, proxy: Proxy) -> [u32; 4] {
        whole_cells(proxy.0 * self.per_cell)
    }

    #[inline(always)]
    fn place_in_ring(&self, column: u32, row: u32) -> usize {
        place_in_ring([column, row], self.ring_mask)
    }
}

/// That of a cell, in a ring of a power of two of them. The `mask` is one less than that.
#[inline(always)]
pub fn place_in_ring([column, row]: [u32; 2], mask: u32) -> usize {
    let turn = u64::from(row.wrapping_mul(GOLDEN_TURN));
    let row_start = (turn * (u64::from(mask) + 1)) >> u32::BITS;
    ((row_start as u32).wrapping_add(column) & mask) as usize
}
