//! The points as columns of numbers, which is how vectors load them.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask64x8};

use super::lanes::LANES;
use super::{Point, Sky};
use crate::math::Vec2;

/// The columns of numbers have a vector to spare at the end, so that one can be loaded anywhere.
pub struct Bodies {
    x: Vec<f64>,
    y: Vec<f64>,
    strength: Vec<f64>,
    /// Which of the sky's points each body is.
    pub point: Vec<u32>,
    pub softening: f64,
}

/// Up to eight bodies, as seen from some origin. The other lanes are at it, and have no strength.
pub struct Batch<S: Simd> {
    pub x: f64x8<S>,
    pub y: f64x8<S>,
    pub strength: f64x8<S>,
    pub is_body: mask64x8<S>,
}

impl Bodies {
    pub fn new(sky: &Sky) -> Self {
        fn column(sky: &Sky, number: impl Fn(&Point) -> f64) -> Vec<f64> {
            sky.points.iter().map(number).chain([0.0; LANES]).collect()
        }
        Self {
            x: column(sky, |point| point.pos.x),
            y: column(sky, |point| point.pos.y),
            strength: column(sky, |point| point.strength),
            point: (0..sky.points.len() as u32).collect(),
            softening: sky.softening,
        }
    }

    pub fn len(&self) -> usize {
        self.point.len()
    }

    pub fn pos(&self, body: usize) -> Vec2 {
        Vec2::new(self.x[body], self.y[body])
    }

    /// The bodies from `first` on that are `within` a range.
    #[inline(always)]
    pub fn batch<S: Simd>(
        &self,
        simd: S,
        first: usize,
        within: &Range<usize>,
        origin: Vec2,
    ) -> Batch<S> {
        let lanes = f64x8::simd_from(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        let is_body = lanes.simd_lt(f64::from((within.end - first) as u32));
        let (places, zero) = (first..first + LANES, f64x8::splat(simd, 0.0));
        Batch {
            x: is_body.select(f64x8::from_slice(simd, &self.x[places.clone()]) - origin.x, zero),
            y: is_body.select(f64x8::from_slice(simd, &self.y[places.clone()]) - origin.y, zero),
            strength: is_body.select(f64x8::from_slice(simd, &self.strength[places]), zero),
            is_body,
        }
    }

    pub fn all(&mut self) -> Stretch<'_> {
        let count = self.len();
        let Self { x, y, strength, point, .. } = self;
        let [x, y, strength] = [x, y, strength].map(|column| &mut column[..count]);
        Stretch { start: 0, x, y, strength, point }
    }
}

/// Bodies that follow each other, and that may be put in another order.
pub struct Stretch<'a> {
    start: usize,
    pub x: &'a mut [f64],
    pub y: &'a mut [f64],
    strength: &'a mut [f64],
    point: &'a mut [u32],
}

impl Stretch<'_> {
    pub fn len(&self) -> usize {
        self.point.len()
    }

    /// Where its bodies are among all.
    pub fn places(&self) -> Range<usize> {
        self.start..self.start + self.len()
    }

    #[inline(always)]
    pub fn swap(&mut self, a: usize, b: usize) {
        self.x.swap(a, b);
        self.y.swap(a, b);
        self.strength.swap(a, b);
        self.point.swap(a, b);
    }

    /// Keeps the first `count` bodies, and returns the others.
    pub fn split_off(&mut self, count: usize) -> Self {
        Self {
            start: self.start + count,
            x: self.x.split_off_mut(count..).unwrap_or_default(),
            y: self.y.split_off_mut(count..).unwrap_or_default(),
            strength: self.strength.split_off_mut(count..).unwrap_or_default(),
            point: self.point.split_off_mut(count..).unwrap_or_default(),
        }
    }
}
