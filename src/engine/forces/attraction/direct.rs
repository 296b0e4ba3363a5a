//! Newton's law, body by body, in double precision.

use std::ops::Range;

use fearless_simd::f64x8;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Effect;
use super::bodies::{Batch, Bodies};
use super::lanes::LANES;

/// What the bodies in `sources`, other than itself, do to the body `target`.
#[simd]
pub fn effect<S: Simd, const PARTS: usize>(
    simd: S,
    bodies: &Bodies,
    target: usize,
    sources: &Range<usize>,
) -> Effect<f64, PARTS> {
    let zero = f64x8::splat(simd, 0.0);
    let (mut pull_x, mut pull_y, mut depth) = (zero, zero, zero);
    for first in sources.clone().step_by(LANES) {
        let Batch { x, y, mut strength, .. } =
            bodies.batch(simd, first, sources, bodies.pos(target));
        if (first..first + LANES).contains(&target) {
            strength[target - first] = 0.0;
        }
        let squared = x * x + y * y + bodies.softening * bodies.softening;
        // Two points on the very same spot pull each other nowhere.
        let inverse = squared.simd_gt(zero).select(1.0 / squared.sqrt(), zero);
        let pull = strength * inverse * inverse;
        pull_x += pull * (x * inverse);
        pull_y += pull * (y * inverse);
        depth += strength * inverse;
    }
    let parts = [pull_x.reduce_sum(), pull_y.reduce_sum(), depth.reduce_sum()];
    std::array::from_fn(|part| parts[part])
}
