//! The inner loop of piles: eight soft contacts at a time, in `f32`.
//!
//! Every lane does the same plain arithmetic whatever the processor's vectors are, so all of them
//! give the same bits.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};
use glam::Vec4;

pub const LANES: usize = 8;

/// A contact is a heavily damped spring. This is its natural frequency squared, in radians per
/// sub-step: a load F sinks it by F / (m `STIFFNESS`). From 1 up, tall piles would tremble.
pub const STIFFNESS: f32 = 0.5;
/// The share of its impulse that a contact sheds in a sub-step, which evens out the load.
pub const SHEDDING: f32 = 0.05;
/// The share of its overlap that it tries to undo in a sub-step.
pub const RECOVERY: f32 = STIFFNESS * SHEDDING / (1.0 - SHEDDING);

/// The x and y of a velocity, then the speed of the rim due to spin.
pub type Rates = Vec4;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Grain {
    pub motion: Rates,
    pub shift: Rates,
}

/// One contact as the caller describes it. `normal` points from `b` to `a`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    pub a: u32,
    pub b: u32,
    pub normal: [f32; 2],
    pub gap: f32,
    /// The fastest that it parts to undo an overlap which its load does not account for.
    pub ease: f32,
    /// A rod, which pulls as well as it pushes.
    pub two_way: bool,
    pub inv_mass: [f32; 2],
    pub inv_radius: [f32; 2],
    /// How many times as easily as its centre each one's spin gives way at its rim: 2, for a disc.
    pub rim: [f32; 2],
    pub friction: f32,
    pub rolling_arm: f32,
    /// Push, friction and torque per sub-step.
    pub impulse: [f32; 3],
}

type Lanes = [f32; LANES];

/// `LANES` contacts of one colour.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub struct Batch {
    a: [u32; LANES],
    b: [u32; LANES],
    normal: [Lanes; 2],
    gap: Lanes,
    ease: Lanes,
    inv_mass: [Lanes; 2],
    mass: Lanes,
    friction: Lanes,
    impulse: [Lanes; 3],
    /// 0, or for a rod as good as infinite: it is open above this gap, and pulls up to this hard.
    pull: Lanes,
    inv_radius: [Lanes; 2],
    rim: [Lanes; 2],
    rolling_arm: Lanes,
}

impl Batch {
    /// `RARE` says whether there may be rods, rolling resistance or balls that are no discs.
    /// Without them a third of the memory is never touched.
    #[inline(always)]
    pub fn fill<const RARE: bool>(&mut self, lane: usize, touch: &Touch) {
        (self.a[lane], self.b[lane]) = (touch.a, touch.b);
        (self.gap[lane], self.ease[lane]) = (touch.gap, touch.ease);
        self.mass[lane] = 1.0 / (touch.inv_mass[0] + touch.inv_mass[1]);
        self.friction[lane] = touch.friction;
        for side in 0..2 {
            self.normal[side][lane] = touch.normal[side];
            self.inv_mass[side][lane] = touch.inv_mass[side];
            self.impulse[side][lane] = touch.impulse[side];
        }
        if RARE {
            self.pull[lane] = if touch.two_way { f32::MAX } else { 0.0 };
            (self.inv_radius[0][lane], self.inv_radius[1][lane]) = touch.inv_radius.into();
            (self.rim[0][lane], self.rim[1][lane]) = touch.rim.into();
            (self.rolling_arm[lane], self.impulse[2][lane]) = (touch.rolling_arm, touch.impulse[2]);
        }
    }

    pub fn impulse<const RARE: bool>(&self, lane: usize) -> [f32; 3] {
        let [push, friction, torque] = &self.impulse;
        [push[lane], friction[lane], if RARE { torque[lane] } else { 0.0 }]
    }

    #[inline(always)]
    pub fn solve<S: Simd, const RARE: bool>(&mut self, simd: S, grains: &mut [Grain]) {
        let wide = |lanes: Lanes| f32x8::simd_from(simd, lanes);
        let (zero, one) = (wide([0.0; LANES]), wide([1.0; LANES]));
        let (at_a, at_b) = (self.a, self.b);
        let ([mut ax, mut ay, mut a_rim], [a_dx, a_dy]) = gather(simd, grains, at_a);
        let ([mut bx, mut by, mut b_rim], [b_dx, b_dy]) = gather(simd, grains, at_b);
        let (nx, ny, mass) = (wide(self.normal[0]), wide(self.normal[1]), wide(self.mass));
        let (inv_a, inv_b) = (wide(self.inv_mass[0]), wide(self.inv_mass[1]));
        let (old_push, old_rub) = (wide(self.impulse[0]), wide(self.impulse[1]));
        let pull = if RARE { wide(self.pull) } else { zero };

        // An open contact may close its gap and no more. A closed one is a damped spring.
        let gap = wide(self.gap) + nx * (a_dx - b_dx) + ny * (a_dy - b_dy);
        let open = gap.simd_gt(pull);
        // Beyond making up for what it sheds, it only eases out, or a stiff one would fling balls.
        let most = old_push.abs() * (inv_a + inv_b) * (RECOVERY / STIFFNESS) + wide(self.ease);
        let allowance = open.select(gap, within(gap * RECOVERY, most));
        let parting = nx * (ax - bx) + ny * (ay - by);
        let kept = open.select(one, one - SHEDDING);
        let push = at_least((old_push - mass * (parting + allowance)) * kept, -pull);

        let [a_rim_gives, b_rim_gives] = if RARE { self.rim.map(wide) } else { [one + one; 2] };
        if RARE {
            let (a_turn, b_turn) = (wide(self.inv_radius[0]), wide(self.inv_radius[1]));
            let (a_gives, b_gives) = (inv_a * a_turn * a_rim_gives, inv_b * b_turn * b_rim_gives);
            let gives = a_gives * a_turn + b_gives * b_turn + f32::MIN_POSITIVE;
            let (old_torque, stop) =
                (wide(self.impulse[2]), (b_rim * b_turn - a_rim * a_turn) / gives);
            let torque = within(old_torque + stop, push * wide(self.rolling_arm));
            a_rim += (torque - old_torque) * a_gives;
            b_rim -= (torque - old_torque) * b_gives;
            self.impulse[2] = torque.into();
        }

        let slip = nx * (ay - by) - ny * (ax - bx) - a_rim - b_rim;
        let stop = match RARE {
            true => {
                let beyond_discs = (a_rim_gives - 2.0) * inv_a + (b_rim_gives - 2.0) * inv_b;
                slip * mass * (one / (beyond_discs * mass + 3.0))
            }
            false => slip * mass * (1.0 / 3.0),
        };
        let rub = within(old_rub - stop, push.abs() * wide(self.friction));
        (self.impulse[0], self.impulse[1]) = (push.into(), rub.into());

        let (push, rub) = (push - old_push, rub - old_rub);
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        (ax, ay, a_rim) = (ax + x * inv_a, ay + y * inv_a, a_rim - rub * a_rim_gives * inv_a);
        (bx, by, b_rim) = (bx - x * inv_b, by - y * inv_b, b_rim - rub * b_rim_gives * inv_b);
        scatter(grains, at_a, [ax, ay, a_rim, zero]);
        scatter(grains, at_b, [bx, by, b_rim, zero]);
    }
}

/// Unlike `max`, this is the same on every processor for zeros of either sign.
#[inline(always)]
fn at_least<S: Simd>(value: f32x8<S>, least: f32x8<S>) -> f32x8<S> {
    value.simd_gt(least).select(value, least)
}

#[inline(always)]
fn within<S: Simd>(value: f32x8<S>, limit: f32x8<S>) -> f32x8<S> {
    at_least(value.simd_lt(limit).select(value, limit), -limit)
}

/// The motions and shifts of eight grains, with a vector for each of their parts.
#[inline(always)]
fn gather<S: Simd>(simd: S, grains: &[Grain], at: [u32; LANES]) -> ([f32x8<S>; 3], [f32x8<S>; 2]) {
    let (mut motions, mut shifts) = ([f32x8::splat(simd, 0.0); 4], [f32x8::splat(simd, 0.0); 4]);
    let quad = |part: Rates| f32x4::simd_from(simd, part.to_array());
    for lane in 0..4 {
        let (low, high) = (&grains[at[lane] as usize], &grains[at[lane + 4] as usize]);
        motions[lane] = quad(low.motion).combine(quad(high.motion));
        shifts[lane] = quad(low.shift).combine(quad(high.shift));
    }
    let ([x, y, rim, _], [dx, dy, ..]) = (transpose(motions), transpose(shifts));
    ([x, y, rim], [dx, dy])
}

#[inline(always)]
fn scatter<S: Simd>(grains: &mut [Grain], at: [u32; LANES], parts: [f32x8<S>; 4]) {
    for (lane, motions) in transpose(parts).into_iter().enumerate() {
        let (low, high) = motions.split();
        grains[at[lane] as usize].motion = Rates::from_array(low.into());
        grains[at[lane + 4] as usize].motion = Rates::from_array(high.into());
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
