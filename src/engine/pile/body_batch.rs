//! Eight soft contacts of bodies at a time. Unlike those of balls, their pushes have lever arms.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::grain::{Grain, Pressing};
use super::lanes::{LANES, Lanes, gather, scatter, within};

/// One contact as the caller describes it. `normal` points from the second grain to the first.
#[derive(Clone, Copy, Debug)]
pub struct BodyTouch {
    pub normal: [f32; 2],
    pub gap: f32,
    pub ease: f32,
    pub friction: f32,
    pub inv_mass: [f32; 2],
    /// The speed that each one's rim gets from a unit of impulse along it.
    pub rim_gives: [f32; 2],
    /// For the push and for the friction: its torque on each grain, over that one's radius.
    pub arms: [[f32; 2]; 2],
    /// Push and friction per sub-step.
    pub impulse: [f32; 2],
}

impl BodyTouch {
    /// The speed that a unit of push (`part` 0) or of friction brings about.
    #[inline(always)]
    pub fn give(&self, part: usize) -> f32 {
        let of =
            |end: usize| self.inv_mass[end] + self.rim_gives[end] * self.arms[part][end].powi(2);
        of(0) + of(1)
    }
}

/// `LANES` of them, of one colour. The default ones do nothing.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub struct BodyBatch {
    ends: [[u32; LANES]; 2],
    pub impulse: [Lanes; 2],
    normal: [Lanes; 2],
    gap: Lanes,
    ease: Lanes,
    friction: Lanes,
    inv_mass: [Lanes; 2],
    rim_gives: [Lanes; 2],
    arms: [[Lanes; 2]; 2],
    give: Lanes,
    /// For the push and for the friction.
    masses: [Lanes; 2],
}

impl BodyBatch {
    #[inline(always)]
    pub fn fill(&mut self, lane: usize, ends: [u32; 2], touch: &BodyTouch) {
        (self.gap[lane], self.ease[lane]) = (touch.gap, touch.ease);
        (self.friction[lane], self.give[lane]) = (touch.friction, touch.give(0));
        for (which, end) in ends.into_iter().enumerate() {
            self.ends[which][lane] = end;
            self.impulse[which][lane] = touch.impulse[which];
            self.normal[which][lane] = touch.normal[which];
            self.inv_mass[which][lane] = touch.inv_mass[which];
            self.rim_gives[which][lane] = touch.rim_gives[which];
            (self.arms[which][0][lane], self.arms[which][1][lane]) = touch.arms[which].into();
            self.masses[which][lane] = touch.give(which).recip();
        }
    }

    #[inline(always)]
    pub fn solve<S: Simd>(&mut self, simd: S, grains: &mut [Grain]) {
        let wide = |lanes: Lanes| f32x8::simd_from(simd, lanes);
        let ([at_a, at_b], zero) = (self.ends, wide([0.0; LANES]));
        let [ax, ay, mut a_rim, _] = gather(simd, grains, at_a, |it| it.motion);
        let [a_dx, a_dy, a_turned, _] = gather(simd, grains, at_a, |it| it.shift);
        let [bx, by, mut b_rim, _] = gather(simd, grains, at_b, |it| it.motion);
        let [b_dx, b_dy, b_turned, _] = gather(simd, grains, at_b, |it| it.shift);
        let (nx, ny) = (wide(self.normal[0]), wide(self.normal[1]));
        let (a_gives, b_gives) = (wide(self.rim_gives[0]), wide(self.rim_gives[1]));
        let (old_push, old_rub) = (wide(self.impulse[0]), wide(self.impulse[1]));

        let (a_arm, b_arm) = (wide(self.arms[0][0]), wide(self.arms[0][1]));
        let widened =
            nx * (a_dx - b_dx) + ny * (a_dy - b_dy) + (a_arm * a_turned + b_arm * b_turned);
        let push = Pressing {
            gap: wide(self.gap) + widened,
            parting: nx * (ax - bx) + ny * (ay - by) + (a_arm * a_rim + b_arm * b_rim),
            ease: wide(self.ease),
            give: wide(self.give),
            mass: wide(self.masses[0]),
            pull: zero,
        }
        .push_after(old_push);
        a_rim += (push - old_push) * (a_arm * a_gives);
        b_rim += (push - old_push) * (b_arm * b_gives);

        let (a_arm, b_arm) = (wide(self.arms[1][0]), wide(self.arms[1][1]));
        let slip = nx * (ay - by) - ny * (ax - bx) + (a_arm * a_rim + b_arm * b_rim);
        let rub = within(old_rub - slip * wide(self.masses[1]), push * wide(self.friction));
        self.impulse = [push.into(), rub.into()];

        let (push, rub) = (push - old_push, rub - old_rub);
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        let (inv_a, inv_b) = (wide(self.inv_mass[0]), wide(self.inv_mass[1]));
        let a = [ax + x * inv_a, ay + y * inv_a, a_rim + rub * (a_arm * a_gives), zero];
        let b = [bx - x * inv_b, by - y * inv_b, b_rim + rub * (b_arm * b_gives), zero];
        scatter(grains, at_a, |it| &mut it.motion, a);
        scatter(grains, at_b, |it| &mut it.motion, b);
    }
}
