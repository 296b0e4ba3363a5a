//! Sixteen soft contacts of bodies at a time. Unlike those of balls, their pushes have lever arms.

use fearless_simd::prelude::*;

use super::ends::Ends;
use super::grain::{Pressing, Rates};
use super::lanes::{LANES, Lanes, Wide, within};
use super::sweep::{Approach, Changes, Contacts};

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
#[repr(C, align(64))]
pub struct BodyBatch {
    pub impulse: [Lanes; 2],
    normal: [Lanes; 2],
    /// At the start of the slice, and now.
    pub first_gap: Lanes,
    gap: Lanes,
    ease: Lanes,
    friction: Lanes,
    inv_mass: [Lanes; 2],
    rim_gives: [Lanes; 2],
    arms: [[Lanes; 2]; 2],
    give: Lanes,
    /// For the push and for the friction.
    masses: [Lanes; 2],
    ends: [Ends; 2],
}

impl BodyBatch {
    #[inline(always)]
    pub fn fill(&mut self, lane: usize, ends: [u32; 2], touch: &BodyTouch) {
        (self.first_gap[lane], self.ease[lane]) = (touch.gap, touch.ease);
        (self.friction[lane], self.give[lane]) = (touch.friction, touch.give(0));
        for (which, end) in ends.into_iter().enumerate() {
            self.ends[which].set(lane, end);
            self.impulse[which][lane] = touch.impulse[which];
            self.normal[which][lane] = touch.normal[which];
            self.inv_mass[which][lane] = touch.inv_mass[which];
            self.rim_gives[which][lane] = touch.rim_gives[which];
            (self.arms[which][0][lane], self.arms[which][1][lane]) = touch.arms[which].into();
            self.masses[which][lane] = touch.give(which).recip();
        }
    }
}

impl Contacts for BodyBatch {
    #[inline(always)]
    fn ends(&self) -> [&Ends; 2] {
        self.ends.each_ref()
    }

    #[inline(always)]
    fn gauge<S: Simd>(&mut self, simd: S, shifts: &[Rates]) {
        // Shifts widen a gap as motions part it.
        self.gap = (self.read(simd, shifts).parting + Wide::simd_from(simd, self.first_gap)).into();
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, motions: &[Rates]) -> Approach<S> {
        let wide = |lanes: Lanes| Wide::simd_from(simd, lanes);
        let [ax, ay, a_rim, _] = self.ends[0].gather(simd, motions);
        let [bx, by, b_rim, _] = self.ends[1].gather(simd, motions);
        let (nx, ny) = (wide(self.normal[0]), wide(self.normal[1]));
        let (a_arm, b_arm) = (wide(self.arms[0][0]), wide(self.arms[0][1]));
        Approach {
            parting: nx * (ax - bx) + ny * (ay - by) + (a_arm * a_rim + b_arm * b_rim),
            passing: nx * (ay - by) - ny * (ax - bx),
            rims: [a_rim, b_rim],
        }
    }

    #[inline(always)]
    fn answer<S: Simd>(&mut self, simd: S, approach: &Approach<S>) -> Changes<S> {
        let wide = |lanes: Lanes| Wide::simd_from(simd, lanes);
        let &Approach { parting, passing, rims: [a_rim, b_rim] } = approach;
        let (a_gives, b_gives) = (wide(self.rim_gives[0]), wide(self.rim_gives[1]));
        let (old_push, old_rub) = (wide(self.impulse[0]), wide(self.impulse[1]));

        let gap = wide(self.gap);
        let (ease, give, mass) = (wide(self.ease), wide(self.give), wide(self.masses[0]));
        let push = Pressing { gap, parting, ease, give, mass, pull: wide([0.0; LANES]) }
            .push_after(old_push);
        let on_a = (push - old_push) * (wide(self.arms[0][0]) * a_gives);
        let on_b = (push - old_push) * (wide(self.arms[0][1]) * b_gives);

        let (a_arm, b_arm) = (wide(self.arms[1][0]), wide(self.arms[1][1]));
        let slip = passing + (a_arm * (a_rim + on_a) + b_arm * (b_rim + on_b));
        let rub = within(old_rub - slip * wide(self.masses[1]), push * wide(self.friction));
        self.impulse = [push.into(), rub.into()];

        let (push, rub) = (push - old_push, rub - old_rub);
        self.gap = (gap + parting + push * give).into();
        let (nx, ny) = (wide(self.normal[0]), wide(self.normal[1]));
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        let (inv_a, inv_b) = (wide(self.inv_mass[0]), -wide(self.inv_mass[1]));
        [
            [x * inv_a, y * inv_a, on_a + rub * (a_arm * a_gives)],
            [x * inv_b, y * inv_b, on_b + rub * (b_arm * b_gives)],
        ]
    }
}
