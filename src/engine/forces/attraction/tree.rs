//! Sorts the bodies into cells within cells. A cell has up to eight children, one for each lane.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rayon::prelude::*;

use super::bodies::{Bodies, Stretch};
use super::lanes::LANES;
use super::outline::Outline;
use super::{WORTH_SHARING, cut};

/// Cutting aims at leaves of up to this many bodies, which balances the pairs against the series.
const USUAL_LEAF: usize = 50;
/// A cell of up to this many would have too few children to be worth its own series.
const LARGEST_LEAF: usize = 80;
/// Only bodies that are spaced like powers of two get this deep. From here on they are halved as
/// they come, which is slower to sum but spares the stack.
const DEEPEST: usize = 40;

pub struct Cell {
    pub bodies: Range<usize>,
    pub children: Vec<Cell>,
    pub outline: Outline,
}

impl Cell {
    /// Leaves the bodies of each cell next to each other.
    pub fn root<S: Simd>(simd: S, bodies: &mut Bodies) -> Self {
        let mut root = Self::new(simd, bodies.all(), 0);
        root.find_outlines(simd, bodies);
        root
    }

    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    fn new<S: Simd>(simd: S, bodies: Stretch, depth: usize) -> Self {
        let places = bodies.places();
        let child = |part| Self::new(simd, part, depth + 1);
        let children = match bodies.len() {
            ..=LARGEST_LEAF => Vec::new(),
            count if count < WORTH_SHARING => {
                parts(simd, bodies, depth).into_iter().map(child).collect()
            }
            _ => parts(simd, bodies, depth).into_par_iter().map(child).collect(),
        };
        Self { bodies: places, children, outline: Outline::BLANK }
    }

    #[simd]
    fn find_outlines<S: Simd>(&mut self, simd: S, bodies: &Bodies) {
        self.outline = Outline::rough(simd, bodies, &self.bodies);
        // Nothing is outside the root, to feel its moments.
        if self.bodies.len() < bodies.len() {
            self.outline.add_moments(simd, bodies, &self.bodies);
        }
        let descend = |child: &mut Self| child.find_outlines(simd, bodies);
        if self.bodies.len() < WORTH_SHARING {
            self.children.iter_mut().for_each(descend);
        } else {
            self.children.par_iter_mut().for_each(descend);
        }
    }
}

/// Cuts the largest part again and again, until each lane has one or all are small enough.
fn parts<S: Simd>(simd: S, bodies: Stretch, depth: usize) -> Vec<Stretch> {
    // Empty lanes cost as much as full ones, so they are best left near the root, where cells are
    // few.
    let mut small = USUAL_LEAF;
    while small * LANES < bodies.len() {
        small *= LANES;
    }
    let mut parts = Vec::with_capacity(LANES);
    parts.push(bodies);
    while parts.len() < LANES
        && let Some(largest) = (0..parts.len()).max_by_key(|&index| parts[index].len())
        && parts[largest].len() > small
    {
        let part = &mut parts[largest];
        let count = if depth < DEEPEST { cut::in_two(simd, part) } else { part.len() / 2 };
        let rest = part.split_off(count);
        parts.insert(largest + 1, rest);
    }
    parts
}
