//! Eight contacts side by side, and how their grains get into vectors and out again.
//!
//! Every lane does the same plain arithmetic whatever the processor's vectors are, so all of them
//! give the same bits.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};
use glam::Vec4;

pub const LANES: usize = 8;

pub type Lanes = [f32; LANES];

/// Unlike `max`, this is the same on every processor for zeros of either sign.
#[inline(always)]
pub fn at_least<S: Simd>(value: f32x8<S>, least: f32x8<S>) -> f32x8<S> {
    value.simd_gt(least).select(value, least)
}

#[inline(always)]
pub fn at_most<S: Simd>(value: f32x8<S>, most: f32x8<S>) -> f32x8<S> {
    value.simd_lt(most).select(value, most)
}

#[inline(always)]
pub fn within<S: Simd>(value: f32x8<S>, limit: f32x8<S>) -> f32x8<S> {
    at_least(at_most(value, limit), -limit)
}

/// One `field` of eight items, with a vector for each of its four parts.
#[inline(always)]
pub fn gather<S: Simd, T>(
    simd: S,
    items: &[T],
    at: [u32; LANES],
    field: impl Fn(&T) -> Vec4,
) -> [f32x8<S>; 4] {
    let mut rows = [f32x8::splat(simd, 0.0); 4];
    for (lane, row) in rows.iter_mut().enumerate() {
        let low = f32x4::simd_from(simd, field(&items[at[lane] as usize]).to_array());
        let high = f32x4::simd_from(simd, field(&items[at[lane + 4] as usize]).to_array());
        *row = low.combine(high);
    }
    transpose(rows)
}

/// The reverse.
#[inline(always)]
pub fn scatter<S: Simd, T>(
    items: &mut [T],
    at: [u32; LANES],
    field: impl Fn(&mut T) -> &mut Vec4,
    parts: [f32x8<S>; 4],
) {
    for (lane, row) in transpose(parts).into_iter().enumerate() {
        let (low, high) = row.split();
        *field(&mut items[at[lane] as usize]) = Vec4::from_array(low.into());
        *field(&mut items[at[lane + 4] as usize]) = Vec4::from_array(high.into());
    }
}

/// Swaps the rows and columns of two 4 by 4 blocks that lie side by side.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip(a, c), zip(b, d));
    let ((first, second), (third, fourth)) = (zip(ac_low, bd_low), zip(ac_high, bd_high));
    [first, second, third, fourth]
}

/// Interleaves the first halves of each four lanes, and the second halves.
#[inline(always)]
fn zip<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let [low, high] = zip_with_avx2(avx2, a.into(), b.into());
        return (low.simd_into(a.simd), high.simd_into(a.simd));
    }
    let ((a_left, a_right), (b_left, b_right)) = (a.split(), b.split());
    let (left, right) = (a_left.interleave(b_left), a_right.interleave(b_right));
    (left.0.combine(right.0), left.1.combine(right.1))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn zip_with_avx2(avx2: Avx2, a: __m256, b: __m256) -> [__m256; 2] {
        [_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)]
    }
);
