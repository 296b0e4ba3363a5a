//! Vectors of eight numbers, however many the processor takes at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8};

pub const LANES: usize = 8;

/// One number from each of up to eight items. The first item fills the other lanes too.
#[inline(always)]
pub fn gather<S: Simd, T>(simd: S, items: &[T], number: impl Fn(&T) -> f64) -> f64x8<S> {
    let mut numbers = [number(&items[0]); LANES];
    for (lane, item) in numbers.iter_mut().zip(items) {
        *lane = number(item);
    }
    f64x8::simd_from(simd, numbers)
}

/// Each lane's own number.
#[inline(always)]
pub fn numbered<S: Simd>(simd: S) -> f32x8<S> {
    f32x8::simd_from(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
}

#[inline(always)]
pub fn single<S: Simd>(values: f64x8<S>) -> f32x8<S> {
    let (low, high) = values.split();
    low.narrow(high)
}

#[inline(always)]
pub fn double<S: Simd>(values: f32x8<S>) -> f64x8<S> {
    let (low, high) = values.widen();
    low.combine(high)
}

/// The least and the greatest number that each lane has seen.
#[derive(Clone, Copy)]
pub struct Extent<S: Simd> {
    least: f64x8<S>,
    most: f64x8<S>,
}

impl<S: Simd> Extent<S> {
    #[inline(always)]
    pub fn new(values: f64x8<S>) -> Self {
        Self { least: values, most: values }
    }

    #[inline(always)]
    pub fn include(&mut self, values: f64x8<S>) {
        (self.least, self.most) = (self.least.min(values), self.most.max(values));
    }

    #[inline(always)]
    pub fn ends(self) -> [f64; 2] {
        [self.least.reduce_min(), self.most.reduce_max()]
    }
}

/// One over a size, or zero if there is none: whatever it would measure is zero too.
pub fn per(size: f64) -> f64 {
    if size >= f64::MIN_POSITIVE { 1.0 / size } else { 0.0 }
}
