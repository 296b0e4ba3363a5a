//! How the grains at one end of a batch's contacts get into vectors, and out again.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{
    __m256, __m512, _mm256_unpackhi_ps, _mm256_unpacklo_ps, _mm512_unpackhi_ps, _mm512_unpacklo_ps,
};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};
use glam::Vec4;
use prefetch_index::prefetch_index;

use super::lanes::{LANES, Lanes, Wide};

const ROW_BYTES: usize = size_of::<Vec4>();

/// A grain for each lane. At first that is number 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ends {
    /// Into a list of `Vec4`, in bytes.
    offsets: [u32; LANES],
    /// No offset is larger. One look at this stands for a check of each, and those would be a
    /// fifth of the work of solving.
    farthest: u32,
}

impl Ends {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, grain: u32) {
        self.offsets[lane] = grain * ROW_BYTES as u32;
        self.farthest = self.farthest.max(self.offsets[lane]);
    }

    #[inline(always)]
    pub fn grain(&self, lane: usize) -> u32 {
        self.offsets[lane] / ROW_BYTES as u32
    }

    /// Asks the memory early for so many `bytes` that lie some way `ahead` of it.
    #[inline(always)]
    pub fn prefetch_past(&self, ahead: usize, bytes: usize) {
        for byte in (ahead..ahead + bytes).step_by(size_of::<Lanes>()) {
            prefetch_index(self.offsets, byte / size_of::<u32>());
        }
    }

    /// The row of each grain, with a vector for each of its four parts.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, rows: &[Vec4]) -> [Wide<S>; 4] {
        transpose([
            self.every_fourth(simd, rows, 0),
            self.every_fourth(simd, rows, 1),
            self.every_fourth(simd, rows, 2),
            self.every_fourth(simd, rows, 3),
        ])
    }

    /// Adds to the row of each grain.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn add(&self, Rows(changes): &Rows, rows: &mut [Vec4]) {
        self.check(rows);
        for (place, change) in changes.as_flattened().as_chunks().0.iter().enumerate() {
            let offset = self.offsets[place % 4 * 4 + place / 4] as usize;
            // SAFETY: it is a whole number of rows, and `check` has found it to be within.
            unsafe { *rows.as_mut_ptr().byte_add(offset) += Vec4::from_array(*change) };
        }
    }

    #[inline(always)]
    fn check(&self, rows: &[Vec4]) {
        assert!((self.farthest as usize) < size_of_val(rows));
    }

    #[inline(always)]
    fn every_fourth<S: Simd>(&self, simd: S, rows: &[Vec4], first: usize) -> Wide<S> {
        let low = self.row(simd, rows, first).combine(self.row(simd, rows, first + 4));
        low.combine(self.row(simd, rows, first + 8).combine(self.row(simd, rows, first + 12)))
    }

    /// All the checks of one gathering compile to one.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn row<S: Simd>(&self, simd: S, rows: &[Vec4], lane: usize) -> f32x4<S> {
        self.check(rows);
        // SAFETY: it is a whole number of rows, and `check` has found it to be within.
        let row = unsafe { rows.as_ptr().byte_add(self.offsets[lane] as usize).read() };
        f32x4::simd_from(simd, row.to_array())
    }
}

/// A row for each lane: those of lanes 0, 4, 8 and 12, then those of 1, 5, 9 and 13, and so on.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Rows([Lanes; 4]);

impl Rows {
    /// Their last parts are zero.
    #[inline(always)]
    pub fn of<S: Simd>([x, y, z]: [Wide<S>; 3]) -> Self {
        let [a, b, c, d] = transpose([x, y, z, Wide::splat(x.simd, 0.0)]);
        Self([a.into(), b.into(), c.into(), d.into()])
    }
}

/// Swaps the rows and columns of four 4 by 4 blocks that lie side by side.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [Wide<S>; 4]) -> [Wide<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip(a, c), zip(b, d));
    let ((first, second), (third, fourth)) = (zip(ac_low, bd_low), zip(ac_high, bd_high));
    [first, second, third, fourth]
}

/// Interleaves the first halves of each four lanes, and the second halves.
#[inline(always)]
fn zip<S: Simd>(a: Wide<S>, b: Wide<S>) -> (Wide<S>, Wide<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.simd.level().as_avx512() {
        let [low, high] = zip_with_avx512(avx512, a.into(), b.into());
        return (low.simd_into(a.simd), high.simd_into(a.simd));
    }
    let ((a_left, a_right), (b_left, b_right)) = (a.split(), b.split());
    let (left, right) = (zip_half(a_left, b_left), zip_half(a_right, b_right));
    (left.0.combine(right.0), left.1.combine(right.1))
}

#[inline(always)]
fn zip_half<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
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

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn zip_with_avx512(avx512: Avx512, a: __m512, b: __m512) -> [__m512; 2] {
        [_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b)]
    }
);
