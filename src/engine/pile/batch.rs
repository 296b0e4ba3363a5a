//! The inner loop of piles: sixteen soft contacts of balls at a time, in `f32`.

use fearless_simd::prelude::*;

use super::ends::{Ends, Rows};
use super::grain::{Grains, Pressing, Rates, STIFFNESS, TraitLists};
use super::lanes::{LANES, Lanes, Wide, at_least, at_most, within};
use super::sweep::{Approach, Changes, Contacts};

/// One contact as the caller describes it. `normal` points from `b` to `a`.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub a: u32,
    pub b: u32,
    pub normal: [f32; 2],
    pub gap: f32,
    pub ease: f32,
    /// A rod, which pulls as well as it pushes.
    pub two_way: bool,
    pub inv_mass: [f32; 2],
    pub inv_radius: [f32; 2],
    pub rim: [f32; 2],
    pub friction: f32,
    pub rolling_arm: f32,
    pub sag: f32,
    /// Push, friction and torque per sub-step.
    pub impulse: [f32; 3],
}

/// The coefficients of friction and of rolling between two grains that have none of their own.
#[derive(Clone, Copy)]
pub struct Usual {
    pub friction: f32,
    pub rolling: f32,
}

/// `LANES` contacts of one colour. A large pile is as quick as these come from memory.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Batch {
    /// Push and friction.
    pub impulse: [Lanes; 2],
    normal: [Lanes; 2],
    /// At the start of the slice, and now.
    first_gap: Lanes,
    gap: Lanes,
    ease: Lanes,
    inv_mass: [Lanes; 2],
    friction: Lanes,
    /// How deep a unit push sinks each, in its smaller radius.
    pub sag: Lanes,
    pub a: Ends,
    pub b: Ends,
}

/// What a batch needs beside that for rods, rolling resistance and balls that are no discs.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub struct Rare {
    pub torque: Lanes,
    pull: Lanes,
    inv_radius: [Lanes; 2],
    rim: [Lanes; 2],
    rolling_arm: Lanes,
}

/// Contacts that do nothing.
impl Default for Batch {
    #[inline(always)]
    fn default() -> Self {
        let zero = [0.0; LANES];
        Self {
            impulse: [zero; 2],
            normal: [zero; 2],
            first_gap: zero,
            gap: zero,
            ease: zero,
            inv_mass: [[1.0; LANES]; 2],
            friction: zero,
            sag: zero,
            a: Ends::default(),
            b: Ends::default(),
        }
    }
}

impl Batch {
    /// Says which grains a contact is between, and what its impulses are guessed to be.
    #[inline(always)]
    pub fn seat(
        &mut self,
        rare: Option<&mut Rare>,
        lane: usize,
        [a, b]: [u32; 2],
        impulse: [f32; 3],
    ) {
        self.a.set(lane, a);
        self.b.set(lane, b);
        (self.impulse[0][lane], self.impulse[1][lane]) = (impulse[0], impulse[1]);
        if let Some(rare) = rare {
            rare.torque[lane] = impulse[2];
        }
    }

    /// Says all else about it.
    pub fn describe(&mut self, rare: Option<&mut Rare>, lane: usize, touch: &Touch) {
        (self.first_gap[lane], self.ease[lane]) = (touch.gap, touch.ease);
        (self.normal[0][lane], self.normal[1][lane]) = touch.normal.into();
        (self.inv_mass[0][lane], self.inv_mass[1][lane]) = touch.inv_mass.into();
        (self.friction[lane], self.sag[lane]) = (touch.friction, touch.sag);
        if let Some(rare) = rare {
            rare.pull[lane] = if touch.two_way { f32::MAX } else { 0.0 };
            (rare.inv_radius[0][lane], rare.inv_radius[1][lane]) = touch.inv_radius.into();
            (rare.rim[0][lane], rare.rim[1][lane]) = touch.rim.into();
            rare.rolling_arm[lane] = touch.rolling_arm;
        }
    }

    /// Works that out for all lanes from the grains' traits, and adds the guesses to their gains.
    #[inline(always)]
    pub fn measure<S: Simd>(
        &mut self,
        simd: S,
        rare: Option<&mut Rare>,
        (traits, grains): (&TraitLists, &mut Grains),
        usual: Usual,
    ) {
        let one = Wide::splat(simd, 1.0);
        let [ax, ay, ax_rest, ay_rest] = self.a.gather(simd, &traits.places);
        let [bx, by, bx_rest, by_rest] = self.b.gather(simd, &traits.places);
        let [a_radius, inv_a, a_rim, a_ease] = self.a.gather(simd, &traits.makes);
        let [b_radius, inv_b, b_rim, b_ease] = self.b.gather(simd, &traits.makes);
        let (dx, dy) = ((ax - bx) + (ax_rest - bx_rest), (ay - by) + (ay_rest - by_rest));
        let distance = at_least(dx * dx + dy * dy, one * f32::MIN_POSITIVE).sqrt();
        let (nx, ny) = (dx / distance, dy / distance);
        self.normal = [nx.into(), ny.into()];
        self.first_gap = (distance - (a_radius + b_radius)).into();
        self.ease = at_most(a_ease, b_ease).into();
        self.inv_mass = [inv_a.into(), inv_b.into()];
        self.friction = [usual.friction; LANES];
        self.sag = ((inv_a + inv_b) / (at_most(a_radius, b_radius) * STIFFNESS)).into();

        let push = Wide::simd_from(simd, self.impulse[0]);
        let rub = Wide::simd_from(simd, self.impulse[1]);
        let (mut on_a_rim, mut on_b_rim) = (-rub, -rub);
        if let Some(rare) = rare {
            let (a_turn, b_turn) = (one / a_radius, one / b_radius);
            rare.inv_radius = [a_turn.into(), b_turn.into()];
            rare.rim = [a_rim.into(), b_rim.into()];
            rare.rolling_arm = (at_most(a_radius, b_radius) * usual.rolling).into();
            let torque = Wide::simd_from(simd, rare.torque);
            (on_a_rim, on_b_rim) = (on_a_rim + torque * a_turn, on_b_rim - torque * b_turn);
        }
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        for (at, inv_mass, [x, y, rim]) in [
            (&self.a, inv_a, [x, y, on_a_rim * a_rim]),
            (&self.b, inv_b, [-x, -y, on_b_rim * b_rim]),
        ] {
            at.add(&Rows::of([x * inv_mass, y * inv_mass, rim * inv_mass]), &mut grains.gains);
        }
    }

    #[inline(always)]
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        rare: Option<&mut Rare>,
        &Approach { parting, passing, rims: [a_rim, b_rim] }: &Approach<S>,
    ) -> Changes<S> {
        let wide = |lanes: Lanes| Wide::simd_from(simd, lanes);
        let (zero, one) = (wide([0.0; LANES]), wide([1.0; LANES]));
        let (nx, ny) = (wide(self.normal[0]), wide(self.normal[1]));
        let (inv_a, inv_b) = (wide(self.inv_mass[0]), wide(self.inv_mass[1]));
        let (old_push, old_rub) = (wide(self.impulse[0]), wide(self.impulse[1]));

        let (gap, mass) = (wide(self.gap), one / (inv_a + inv_b));
        let push = Pressing {
            gap,
            parting,
            ease: wide(self.ease),
            give: inv_a + inv_b,
            mass,
            pull: if let Some(rare) = &rare { wide(rare.pull) } else { zero },
        }
        .push_after(old_push);

        let (mut a_rim_gives, mut b_rim_gives) = (inv_a + inv_a, inv_b + inv_b);
        let (mut sliding_mass, mut slip) = (mass * (1.0 / 3.0), passing - a_rim - b_rim);
        let mut braked = None;
        if let Some(rare) = rare {
            (a_rim_gives, b_rim_gives) = (inv_a * wide(rare.rim[0]), inv_b * wide(rare.rim[1]));
            sliding_mass = one / (inv_a + inv_b + a_rim_gives + b_rim_gives);
            let (a_turn, b_turn) = (wide(rare.inv_radius[0]), wide(rare.inv_radius[1]));
            let (a_gives, b_gives) = (a_turn * a_rim_gives, b_turn * b_rim_gives);
            let gives = a_gives * a_turn + b_gives * b_turn + f32::MIN_POSITIVE;
            let (old_torque, stop) = (wide(rare.torque), (b_rim * b_turn - a_rim * a_turn) / gives);
            let torque = within(old_torque + stop, push * wide(rare.rolling_arm));
            let [on_a, on_b] =
                *braked.insert([(torque - old_torque) * a_gives, (old_torque - torque) * b_gives]);
            slip -= on_a + on_b;
            rare.torque = torque.into();
        }

        let rub = within(old_rub - slip * sliding_mass, push.abs() * wide(self.friction));
        self.impulse = [push.into(), rub.into()];

        let (push, rub) = (push - old_push, rub - old_rub);
        self.gap = (gap + parting + push * (inv_a + inv_b)).into();
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        let (mut on_a, mut on_b) = (-rub * a_rim_gives, -rub * b_rim_gives);
        if let Some(braked) = braked {
            (on_a, on_b) = (on_a + braked[0], on_b + braked[1]);
        }
        [[x * inv_a, y * inv_a, on_a], [x * -inv_b, y * -inv_b, on_b]]
    }
}

impl Contacts for Batch {
    #[inline(always)]
    fn ends(&self) -> [&Ends; 2] {
        [&self.a, &self.b]
    }

    #[inline(always)]
    fn gauge<S: Simd>(&mut self, simd: S, shifts: &[Rates]) {
        self.gap = (self.read(simd, shifts).parting + Wide::simd_from(simd, self.first_gap)).into();
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, motions: &[Rates]) -> Approach<S> {
        let wide = |lanes: Lanes| Wide::simd_from(simd, lanes);
        let [ax, ay, a_rim, _] = self.a.gather(simd, motions);
        let [bx, by, b_rim, _] = self.b.gather(simd, motions);
        let (nx, ny) = (wide(self.normal[0]), wide(self.normal[1]));
        Approach {
            parting: nx * (ax - bx) + ny * (ay - by),
            passing: nx * (ay - by) - ny * (ax - bx),
            rims: [a_rim, b_rim],
        }
    }

    #[inline(always)]
    fn answer<S: Simd>(&mut self, simd: S, approach: &Approach<S>) -> Changes<S> {
        self.solve(simd, None, approach)
    }
}

impl Contacts for (Batch, Rare) {
    #[inline(always)]
    fn ends(&self) -> [&Ends; 2] {
        self.0.ends()
    }

    #[inline(always)]
    fn gauge<S: Simd>(&mut self, simd: S, shifts: &[Rates]) {
        self.0.gauge(simd, shifts);
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, motions: &[Rates]) -> Approach<S> {
        self.0.read(simd, motions)
    }

    #[inline(always)]
    fn answer<S: Simd>(&mut self, simd: S, approach: &Approach<S>) -> Changes<S> {
        self.0.solve(simd, Some(&mut self.1), approach)
    }
}
