//! Tells who is near a place in a gas, between two ticks.
//!
//! A gas keeps no proxies. Filing them all would cost half as much as its tick, whereas this only
//! chains together the balls whose centres are in the same cell.

use prefetch_index::prefetch_index;

use crate::engine::collide::{Found, place_in_ring};
use crate::engine::handle::{BallHandle, Handle, PerBall};
use crate::engine::objects::{Ball, FETCH_AHEAD};
use crate::engine::parallel::{self, PIECE};
use crate::math::{Rect, Vec2};

/// The side of a cell, in radii of the ball that first asks.
const CELL: f64 = 4.0;
/// It is of no use for a search that reaches over more cells than this, each way.
const FARTHEST_REACH: f64 = 1.5;
const NOBODY: u32 = u32::MAX;

#[derive(Debug, Default)]
pub struct Locator {
    per_cell: f64,
    largest_radius: f64,
    /// No ball is farther than this from where it was located.
    moved: f64,
    /// The place in `chain` of the last ball of each cell. If it is empty, nothing has been located.
    lasts: Vec<u32>,
    /// Each ball, and the place of the one before it in its cell.
    chain: Vec<(BallHandle, u32)>,
}

impl Locator {
    pub fn forget(&mut self) {
        self.lasts.clear();
    }

    /// Gets ready for one of the balls in `slots` to have this `radius`. Returns whether searches round
    /// it will be quick.
    pub fn prepare(&mut self, balls: &PerBall<Ball>, slots: &[BallHandle], radius: f64) -> bool {
        if self.lasts.is_empty() {
            (self.per_cell, self.moved) = ((CELL * radius).recip(), 0.0);
            self.locate(balls, slots);
        }
        self.largest_radius = self.largest_radius.max(radius);
        (2.0 * self.largest_radius + self.moved) * self.per_cell <= FARTHEST_REACH
    }

    /// For a ball that has been moved by this `distance`.
    pub fn allow_for(&mut self, distance: f64) {
        self.moved += distance;
    }

    fn locate(&mut self, balls: &PerBall<Ball>, slots: &[BallHandle]) {
        self.lasts.resize(slots.len().next_power_of_two(), NOBODY);
        let mut chain = std::mem::take(&mut self.chain);
        chain.resize(slots.len(), Default::default());
        let pieces = slots.chunks(PIECE).zip(chain.chunks_mut(PIECE));
        let radii = parallel::share(pieces, |(slots, links)| {
            let mut largest = 0.0;
            for (&slot, link) in slots.iter().zip(links) {
                prefetch_index(balls.as_slice(), slot.index() + FETCH_AHEAD);
                let Ball { pos, radius, .. } = balls[slot];
                *link = (slot, self.cell_at(self.column_and_row(pos)) as u32);
                largest = if radius > largest { radius } else { largest };
            }
            largest
        });
        for (place, (_, link)) in (0..).zip(&mut chain) {
            *link = std::mem::replace(&mut self.lasts[*link as usize], place);
        }
        (self.chain, self.largest_radius) = (chain, radii.into_iter().fold(0.0, f64::max));
    }

    /// Adds the balls that may reach into `area`, and some others. One may come twice.
    pub fn query(&self, area: Rect, found: &mut Found<BallHandle>) {
        let Rect { min, max } = area.grown(self.largest_radius + self.moved);
        let ([left, bottom], [right, top]) = (self.column_and_row(min), self.column_and_row(max));
        for row in bottom..=top {
            for column in left..=right {
                let mut next = self.lasts[self.cell_at([column, row])];
                while let Some(&(slot, before)) = self.chain.get(next as usize) {
                    found.push(slot);
                    next = before;
                }
            }
        }
    }

    /// The cells at an axis are twice as wide, which does no harm.
    #[inline(always)]
    fn column_and_row(&self, pos: Vec2) -> [i32; 2] {
        (pos * self.per_cell).as_ivec2().to_array()
    }

    #[inline(always)]
    fn cell_at(&self, [column, row]: [i32; 2]) -> usize {
        place_in_ring([column as u32, row as u32], self.lasts.len() as u32 - 1)
    }
}
