//! What can be told of a group of bodies from afar.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8};

use super::bodies::{Batch, Bodies};
use super::lanes::{Extent, LANES, per, single};
use super::series::{self, Series, TERMS};
use crate::math::Vec2;

pub struct Outline {
    /// A circle that holds all of the bodies. The field in them is a series about its middle.
    pub middle: Vec2,
    pub radius: f64,
    /// The moments are about the centre of mass. For that, and for the three strengths below, each
    /// body counts without its sign.
    pub centre: Vec2,
    /// No body is further from the centre.
    pub reach: f64,
    /// How far its mass is from the centre, on the average that counts for the highest moments.
    pub spread: f64,
    pub strength: f64,
    pub weakest: f64,
    pub strongest: f64,
    /// Whether any strength is below zero.
    pub is_signed: bool,
    /// Offsets are in reaches, and strengths are shares of the whole.
    pub moments: Series<f32>,
}

impl Outline {
    pub const BLANK: Self = Self {
        middle: Vec2::ZERO,
        radius: 0.0,
        centre: Vec2::ZERO,
        reach: 0.0,
        spread: 0.0,
        strength: 0.0,
        weakest: 0.0,
        strongest: 0.0,
        is_signed: false,
        moments: [0.0; TERMS],
    };

    /// All but the moments and the spread.
    #[inline(always)]
    pub fn rough<S: Simd>(simd: S, bodies: &Bodies, group: &Range<usize>) -> Self {
        // Offsets from one of the bodies keep their digits, however far out the group is.
        let origin = bodies.pos(group.start);
        let (zero, endless) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, f64::INFINITY));
        let (mut along_x, mut along_y) = (Extent::new(zero), Extent::new(zero));
        let (mut sum_x, mut sum_y, mut sum) = (zero, zero, zero);
        let (mut weakest, mut strongest) = (endless, zero);
        let mut lowest = zero;
        for first in group.clone().step_by(LANES) {
            let Batch { x, y, strength, is_body } = bodies.batch(simd, first, group, origin);
            lowest = lowest.min(strength);
            let strength = strength.abs();
            along_x.include(x);
            along_y.include(y);
            sum_x += x * strength;
            sum_y += y * strength;
            sum += strength;
            weakest = weakest.min(is_body.select(strength, endless));
            strongest = strongest.max(strength);
        }
        let strength = sum.reduce_sum();
        let centre = origin + Vec2::new(sum_x.reduce_sum(), sum_y.reduce_sum()) * per(strength);
        let ([left, right], [bottom, top]) = (along_x.ends(), along_y.ends());
        let middle = origin + 0.5 * Vec2::new(left + right, bottom + top);

        let (mut from_middle, mut from_centre) = (zero, zero);
        for first in group.clone().step_by(LANES) {
            let Batch { x, y, .. } = bodies.batch(simd, first, group, middle);
            from_middle = from_middle.max(x * x + y * y);
            let Batch { x, y, .. } = bodies.batch(simd, first, group, centre);
            from_centre = from_centre.max(x * x + y * y);
        }
        Self {
            middle,
            radius: from_middle.reduce_max().sqrt(),
            centre,
            reach: from_centre.reduce_max().sqrt(),
            strength,
            weakest: weakest.reduce_min(),
            strongest: strongest.reduce_max(),
            is_signed: lowest.reduce_min() < 0.0,
            ..Self::BLANK
        }
    }

    #[inline(always)]
    pub fn add_moments<S: Simd>(&mut self, simd: S, bodies: &Bodies, group: &Range<usize>) {
        let (per_reach, per_strength) = (per(self.reach), per(self.strength));
        let mut sums = [f32x8::splat(simd, 0.0); TERMS];
        for first in group.clone().step_by(LANES) {
            let Batch { x, y, strength, .. } = bodies.batch(simd, first, group, self.centre);
            let offset = [single(x * per_reach), single(y * per_reach)];
            series::add_moments(&mut sums, offset, single(strength * per_strength));
        }
        self.moments = series::total_moments(&sums);
        if self.is_signed {
            self.add_signed_parts(simd, bodies, group);
        } else {
            self.spread = self.reach * f64::from(series::spread(&self.moments));
        }
    }

    /// With two signs, the lowest moments are no longer known in advance, and the highest no longer
    /// tell the spread.
    #[inline(always)]
    fn add_signed_parts<S: Simd>(&mut self, simd: S, bodies: &Bodies, group: &Range<usize>) {
        let (per_reach, per_strength) = (per(self.reach), per(self.strength));
        let (mut lowest, mut highest) = ([f64x8::splat(simd, 0.0); 3], f64x8::splat(simd, 0.0));
        for first in group.clone().step_by(LANES) {
            let Batch { x, y, strength, .. } = bodies.batch(simd, first, group, self.centre);
            let (x, y, share) = (x * per_reach, y * per_reach, strength * per_strength);
            lowest = [lowest[0] + share, lowest[1] + share * x, lowest[2] + share * y];
            let fourth = (x * x + y * y) * (x * x + y * y);
            highest += share.abs() * fourth * fourth;
        }
        for (moment, sum) in self.moments.iter_mut().zip(lowest) {
            *moment = sum.reduce_sum() as f32;
        }
        self.spread = self.reach * highest.reduce_sum().sqrt().sqrt().sqrt();
    }
}
