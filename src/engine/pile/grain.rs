//! A grain as the solver knows it, and the law of its soft contacts. All is in the solver's units.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec4;

use super::lanes::{at_least, within};

/// A contact is a heavily damped spring. This is its natural frequency squared, in radians per
/// sub-step: a load F sinks it by F / (m `STIFFNESS`). From 1 up, tall piles would tremble.
pub const STIFFNESS: f32 = 0.5;
/// The share of its impulse that a contact sheds in a sub-step, which evens out the load.
pub const SHEDDING: f32 = 0.05;
/// The share of its overlap that it tries to undo in a sub-step.
pub const RECOVERY: f32 = STIFFNESS * SHEDDING / (1.0 - SHEDDING);

/// The grain that stands for everything that keeps still.
pub const GROUND: u32 = 0;

/// The x and y of a velocity, then the speed of the rim due to spin.
pub type Rates = Vec4;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Grain {
    pub motion: Rates,
    pub shift: Rates,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Trend {
    /// What gravity and the contacts added to the motion in the last sub-step. It is the first
    /// guess for the next, which saves a pass over the contacts.
    pub gain: Rates,
    pub guess: Rates,
}

/// A grain as the contacts of this slice need it.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Traits {
    /// The leading digits of x and y, and then the rest of each. So an offset keeps all of its own.
    pub place: Vec4,
    pub radius: f32,
    pub inv_mass: f32,
    /// How many times as easily as its centre its spin gives way at its rim: 2, for a disc.
    pub rim: f32,
    /// The fastest that it parts to undo an overlap which its load does not account for.
    pub ease: f32,
}

impl Traits {
    /// For lanes that have no contact. Any that divide without harm will do.
    pub const IDLE: Self =
        Self { place: Vec4::ZERO, radius: 1.0, inv_mass: 1.0, rim: 0.0, ease: 0.0 };

    #[inline(always)]
    pub fn make(&self) -> Vec4 {
        Vec4::new(self.radius, self.inv_mass, self.rim, self.ease)
    }

    /// How deep a unit push sinks a contact with another, in their smaller radius.
    #[inline(always)]
    pub fn sag_with(&self, other: &Self) -> f32 {
        (self.inv_mass + other.inv_mass) / (self.radius.min(other.radius) * STIFFNESS)
    }
}

/// Eight contacts, along their normals.
pub struct Pressing<S: Simd> {
    pub gap: f32x8<S>,
    pub parting: f32x8<S>,
    pub ease: f32x8<S>,
    /// The speed that a unit of impulse brings about, and one over that.
    pub give: f32x8<S>,
    pub mass: f32x8<S>,
    /// 0, or for a rod as good as infinite: it is open above this gap, and pulls up to this hard.
    pub pull: f32x8<S>,
}

impl<S: Simd> Pressing<S> {
    /// An open contact may close its gap and no more. A closed one is a damped spring.
    #[inline(always)]
    pub fn push_after(self, old_push: f32x8<S>) -> f32x8<S> {
        let Self { gap, parting, ease, give, mass, pull } = self;
        let (open, one) = (gap.simd_gt(pull), f32x8::splat(gap.simd, 1.0));
        // Beyond making up for what it sheds, it only eases out, or a stiff one would fling balls.
        let most = old_push.abs() * give * (RECOVERY / STIFFNESS) + ease;
        let allowance = open.select(gap, within(gap * RECOVERY, most));
        let kept = open.select(one, one - SHEDDING);
        at_least((old_push - mass * (parting + allowance)) * kept, -pull)
    }
}
