//! The inner loop of piles: eight soft contacts of balls at a time, in `f32`.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::grain::{GROUND, Grain, Pressing, Traits, Trend};
use super::lanes::{LANES, Lanes, at_least, at_most, gather, scatter, within};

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
#[repr(C, align(32))]
pub struct Batch {
    pub a: [u32; LANES],
    pub b: [u32; LANES],
    /// Push and friction.
    pub impulse: [Lanes; 2],
    normal: [Lanes; 2],
    gap: Lanes,
    ease: Lanes,
    inv_mass: [Lanes; 2],
    friction: Lanes,
}

/// What a batch needs beside that for rods, rolling resistance and balls that are no discs.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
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
            a: [GROUND; LANES],
            b: [GROUND; LANES],
            impulse: [zero; 2],
            normal: [zero; 2],
            gap: zero,
            ease: zero,
            inv_mass: [[1.0; LANES]; 2],
            friction: zero,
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
        (self.a[lane], self.b[lane]) = (a, b);
        (self.impulse[0][lane], self.impulse[1][lane]) = (impulse[0], impulse[1]);
        if let Some(rare) = rare {
            rare.torque[lane] = impulse[2];
        }
    }

    /// Says all else about it.
    pub fn describe(&mut self, rare: Option<&mut Rare>, lane: usize, touch: &Touch) {
        (self.gap[lane], self.ease[lane]) = (touch.gap, touch.ease);
        (self.normal[0][lane], self.normal[1][lane]) = touch.normal.into();
        (self.inv_mass[0][lane], self.inv_mass[1][lane]) = touch.inv_mass.into();
        self.friction[lane] = touch.friction;
        if let Some(rare) = rare {
            rare.pull[lane] = if touch.two_way { f32::MAX } else { 0.0 };
            (rare.inv_radius[0][lane], rare.inv_radius[1][lane]) = touch.inv_radius.into();
            (rare.rim[0][lane], rare.rim[1][lane]) = touch.rim.into();
            rare.rolling_arm[lane] = touch.rolling_arm;
        }
    }

    /// Works that out for all lanes from the grains' traits, and adds the guesses to their trends.
    #[inline(always)]
    pub fn measure<S: Simd>(
        &mut self,
        simd: S,
        rare: Option<&mut Rare>,
        (traits, trends): (&[Traits], &mut [Trend]),
        usual: Usual,
    ) {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let [ax, ay, ax_rest, ay_rest] = gather(simd, traits, self.a, |it| it.place);
        let [bx, by, bx_rest, by_rest] = gather(simd, traits, self.b, |it| it.place);
        let [a_radius, inv_a, a_rim, a_ease] = gather(simd, traits, self.a, Traits::make);
        let [b_radius, inv_b, b_rim, b_ease] = gather(simd, traits, self.b, Traits::make);
        let (dx, dy) = ((ax - bx) + (ax_rest - bx_rest), (ay - by) + (ay_rest - by_rest));
        let distance = at_least(dx * dx + dy * dy, one * f32::MIN_POSITIVE).sqrt();
        let (nx, ny) = (dx / distance, dy / distance);
        self.normal = [nx.into(), ny.into()];
        self.gap = (distance - (a_radius + b_radius)).into();
        self.ease = at_most(a_ease, b_ease).into();
        self.inv_mass = [inv_a.into(), inv_b.into()];
        self.friction = [usual.friction; LANES];

        let push = f32x8::simd_from(simd, self.impulse[0]);
        let rub = f32x8::simd_from(simd, self.impulse[1]);
        let (mut on_a_rim, mut on_b_rim) = (-rub, -rub);
        if let Some(rare) = rare {
            let (a_turn, b_turn) = (one / a_radius, one / b_radius);
            rare.inv_radius = [a_turn.into(), b_turn.into()];
            rare.rim = [a_rim.into(), b_rim.into()];
            rare.rolling_arm = (at_most(a_radius, b_radius) * usual.rolling).into();
            let torque = f32x8::simd_from(simd, rare.torque);
            (on_a_rim, on_b_rim) = (on_a_rim + torque * a_turn, on_b_rim - torque * b_turn);
        }
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        for (at, inv_mass, [x, y, rim]) in
            [(self.a, inv_a, [x, y, on_a_rim * a_rim]), (self.b, inv_b, [-x, -y, on_b_rim * b_rim])]
        {
            let [old_x, old_y, old_rim, _] = gather(simd, trends, at, |it| it.gain);
            let gain = [old_x + x * inv_mass, old_y + y * inv_mass, old_rim + rim * inv_mass, zero];
            scatter(trends, at, |it| &mut it.gain, gain);
        }
    }

    #[inline(always)]
    pub fn solve<S: Simd>(&mut self, simd: S, rare: Option<&mut Rare>, grains: &mut [Grain]) {
        let wide = |lanes: Lanes| f32x8::simd_from(simd, lanes);
        let (zero, one) = (wide([0.0; LANES]), wide([1.0; LANES]));
        let (at_a, at_b) = (self.a, self.b);
        let [mut ax, mut ay, mut a_rim, _] = gather(simd, grains, at_a, |it| it.motion);
        let [a_dx, a_dy, ..] = gather(simd, grains, at_a, |it| it.shift);
        let [mut bx, mut by, mut b_rim, _] = gather(simd, grains, at_b, |it| it.motion);
        let [b_dx, b_dy, ..] = gather(simd, grains, at_b, |it| it.shift);
        let (nx, ny) = (wide(self.normal[0]), wide(self.normal[1]));
        let (inv_a, inv_b) = (wide(self.inv_mass[0]), wide(self.inv_mass[1]));
        let (old_push, old_rub) = (wide(self.impulse[0]), wide(self.impulse[1]));

        let mass = one / (inv_a + inv_b);
        let push = Pressing {
            gap: wide(self.gap) + nx * (a_dx - b_dx) + ny * (a_dy - b_dy),
            parting: nx * (ax - bx) + ny * (ay - by),
            ease: wide(self.ease),
            give: inv_a + inv_b,
            mass,
            pull: if let Some(rare) = &rare { wide(rare.pull) } else { zero },
        }
        .push_after(old_push);

        let (mut a_rim_gives, mut b_rim_gives) = (inv_a + inv_a, inv_b + inv_b);
        let mut sliding_mass = mass * (1.0 / 3.0);
        if let Some(rare) = rare {
            (a_rim_gives, b_rim_gives) = (inv_a * wide(rare.rim[0]), inv_b * wide(rare.rim[1]));
            sliding_mass = one / (inv_a + inv_b + a_rim_gives + b_rim_gives);
            let (a_turn, b_turn) = (wide(rare.inv_radius[0]), wide(rare.inv_radius[1]));
            let (a_gives, b_gives) = (a_turn * a_rim_gives, b_turn * b_rim_gives);
            let gives = a_gives * a_turn + b_gives * b_turn + f32::MIN_POSITIVE;
            let (old_torque, stop) = (wide(rare.torque), (b_rim * b_turn - a_rim * a_turn) / gives);
            let torque = within(old_torque + stop, push * wide(rare.rolling_arm));
            a_rim += (torque - old_torque) * a_gives;
            b_rim -= (torque - old_torque) * b_gives;
            rare.torque = torque.into();
        }

        let slip = nx * (ay - by) - ny * (ax - bx) - a_rim - b_rim;
        let rub = within(old_rub - slip * sliding_mass, push.abs() * wide(self.friction));
        self.impulse = [push.into(), rub.into()];

        let (push, rub) = (push - old_push, rub - old_rub);
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        (ax, ay, a_rim) = (ax + x * inv_a, ay + y * inv_a, a_rim - rub * a_rim_gives);
        (bx, by, b_rim) = (bx - x * inv_b, by - y * inv_b, b_rim - rub * b_rim_gives);
        scatter(grains, at_a, |it| &mut it.motion, [ax, ay, a_rim, zero]);
        scatter(grains, at_b, |it| &mut it.motion, [bx, by, b_rim, zero]);
    }
}
