//! Cuts a group of bodies in two.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::bodies::Stretch;
use super::lanes::{Extent, LANES};

/// Cuts through the middle of the longer side, which gives compact cells wherever the bodies lie.
/// Those below the cut move to the front. Returns their number, which is never none or all.
/// There have to be at least eight.
#[simd]
pub fn in_two<S: Simd>(simd: S, bodies: &mut Stretch) -> usize {
    let ([left, right], [bottom, top]) = (ends(simd, bodies.x), ends(simd, bodies.y));
    let is_wide = right - left >= top - bottom;
    let middle = if is_wide { left.midpoint(right) } else { bottom.midpoint(top) };
    let values = if is_wide { &*bodies.x } else { &*bodies.y };
    let below = values.iter().filter(|&&value| value < middle).count();
    if below == 0 || below == values.len() {
        // They are all on one spot, so any half will do.
        return values.len() / 2;
    }

    // Each body that is on the wrong side changes places with one from the other.
    let (mut front, mut back) = (Strays::new(0, false), Strays::new(below, true));
    loop {
        let values = if is_wide { &*bodies.x } else { &*bodies.y };
        match (front.next(simd, values, middle), back.next(simd, values, middle)) {
            (Some(a), Some(b)) if a < below => bodies.swap(a, b),
            _ => return below,
        }
    }
}

#[inline(always)]
fn ends<S: Simd>(simd: S, values: &[f64]) -> [f64; 2] {
    // The last eight cover the ragged end. It does no harm to see some twice.
    let mut extent = Extent::new(f64x8::from_slice(simd, &values[values.len() - LANES..]));
    for &eight in values.as_chunks().0 {
        extent.include(f64x8::simd_from(simd, eight));
    }
    extent.ends()
}

/// Finds, from some place on, the values that are below a cut, or those that are not. It looks at
/// many at once, because a branch on each would be a coin toss to the processor.
struct Strays {
    are_below: bool,
    /// A bit for each one that has been seen and not yet returned, counting from `first`.
    found: u64,
    first: usize,
    unseen: usize,
}

impl Strays {
    fn new(first: usize, are_below: bool) -> Self {
        Self { are_below, found: 0, first, unseen: first }
    }

    #[inline(always)]
    fn next<S: Simd>(&mut self, simd: S, values: &[f64], cut: f64) -> Option<usize> {
        while self.found == 0 {
            if self.unseen == values.len() {
                return None;
            }
            self.first = self.unseen;
            self.unseen = values.len().min(self.first + u64::BITS as usize);
            for place in (self.first..self.unseen).step_by(LANES) {
                // At the ragged end it takes a step back, and drops what it sees twice.
                let start = place.min(values.len() - LANES);
                let below = f64x8::from_slice(simd, &values[start..][..LANES]).simd_lt(cut);
                let strays = if self.are_below { below } else { !below };
                self.found |= strays.to_bitmask() >> (place - start) << (place - self.first);
            }
        }
        let place = self.first + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some(place)
    }
}
