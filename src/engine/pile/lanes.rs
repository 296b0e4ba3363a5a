//! Sixteen contacts side by side.
//!
//! Every lane does the same plain arithmetic whatever the processor's vectors are, so all of them
//! give the same bits. Each step of a contact waits for the one before, so even a processor with
//! narrower vectors gains by having that many at hand.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

pub const LANES: usize = 16;

pub type Lanes = [f32; LANES];
pub type Wide<S> = f32x16<S>;

/// Unlike `max`, this is the same on every processor for zeros of either sign. It is what that does
/// on x86.
#[inline(always)]
pub fn at_least<S: Simd>(value: Wide<S>, least: Wide<S>) -> Wide<S> {
    cfg_select! {
        target_arch = "x86_64" => value.max(least),
        _ => value.simd_gt(least).select(value, least),
    }
}

#[inline(always)]
pub fn at_most<S: Simd>(value: Wide<S>, most: Wide<S>) -> Wide<S> {
    cfg_select! {
        target_arch = "x86_64" => value.min(most),
        _ => value.simd_lt(most).select(value, most),
    }
}

#[inline(always)]
pub fn within<S: Simd>(value: Wide<S>, limit: Wide<S>) -> Wide<S> {
    at_least(at_most(value, limit), -limit)
}
