//! A grain as the solver knows it, and the law of its soft contacts. All is in the solver's units.

use fearless_simd::prelude::*;
use glam::{Mat4, Vec4};

use super::lanes::{LANES, Wide, at_least, within};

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
pub struct Grain {
    pub motion: Rates,
    pub shift: Rates,
}

/// The grains of one solver. Each part has a list of its own, which vectors can run along.
#[derive(Clone, Debug, Default)]
pub struct Grains {
    pub motions: Vec<Rates>,
    pub shifts: Vec<Rates>,
    /// What gravity and the contacts added to the motion in the last sub-step. It is the first
    /// guess for the next, which saves a pass over the contacts.
    pub gains: Vec<Rates>,
    guesses: Vec<Rates>,
}

impl Grains {
    /// Makes so many that keep still.
    pub fn reset(&mut self, count: usize) {
        for list in [&mut self.motions, &mut self.shifts, &mut self.gains] {
            list.clear();
            list.resize(count, Rates::ZERO);
        }
    }

    /// A moving line is a grain too: one that its only contact cannot move.
    pub fn add(&mut self, motion: Rates) -> u32 {
        self.motions.push(motion);
        self.shifts.push(Rates::ZERO);
        self.gains.push(Rates::ZERO);
        self.motions.len() as u32 - 1
    }

    #[inline(always)]
    pub fn get(&self, grain: u32) -> Grain {
        Grain { motion: self.motions[grain as usize], shift: self.shifts[grain as usize] }
    }

    /// Moves them through the sub-step that has been solved, if any, and guesses their motion in
    /// the next.
    #[inline(always)]
    pub fn move_on<S: Simd>(&mut self, simd: S, is_first: bool) {
        if is_first {
            let whole = self.motions.len().next_multiple_of(ROWS);
            for list in [&mut self.motions, &mut self.shifts, &mut self.gains] {
                list.resize(whole, Rates::ZERO);
            }
            self.motions.iter_mut().zip(&self.gains).for_each(|(motion, gain)| *motion += gain);
            return self.guesses.clone_from(&self.motions);
        }
        let [motions, shifts, gains, guesses] =
            [&mut self.motions, &mut self.shifts, &mut self.gains, &mut self.guesses]
                .map(|list| list.as_chunks_mut::<ROWS>().0);
        for ((motion, shift), (gain, guess)) in
            motions.iter_mut().zip(shifts).zip(gains.iter_mut().zip(guesses))
        {
            let solved = wide(simd, motion);
            let gained = wide(simd, gain) + (solved - wide(simd, guess));
            (*shift, *gain) = (rows(wide(simd, shift) + solved), rows(gained));
            (*motion, *guess) = (rows(solved + gained), rows(solved + gained));
        }
    }
}

/// The rates that fit in a vector.
const ROWS: usize = LANES / 4;

#[inline(always)]
fn wide<S: Simd>(simd: S, rows: &[Rates; ROWS]) -> Wide<S> {
    Wide::simd_from(simd, Mat4::from_cols(rows[0], rows[1], rows[2], rows[3]).to_cols_array())
}

#[inline(always)]
fn rows<S: Simd>(wide: Wide<S>) -> [Rates; ROWS] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols_array(&wide.into());
    [x_axis, y_axis, z_axis, w_axis]
}

/// A grain as the contacts of this slice need it.
#[derive(Clone, Copy, Debug)]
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

    /// How deep a unit push sinks a contact with another, in their smaller radius.
    #[inline(always)]
    pub fn sag_with(&self, other: &Self) -> f32 {
        (self.inv_mass + other.inv_mass) / (self.radius.min(other.radius) * STIFFNESS)
    }
}

/// Those of a solver's grains, in two lists that can be gathered from.
#[derive(Clone, Debug, Default)]
pub struct TraitLists {
    pub places: Vec<Vec4>,
    /// The rest, in the same order.
    pub makes: Vec<Vec4>,
}

impl TraitLists {
    pub fn reset(&mut self, count: usize) {
        self.places.resize(count, Vec4::ZERO);
        self.makes.resize(count, Vec4::ZERO);
        self.set(GROUND, Traits::IDLE);
    }

    #[inline(always)]
    pub fn set(&mut self, grain: u32, Traits { place, radius, inv_mass, rim, ease }: Traits) {
        self.places[grain as usize] = place;
        self.makes[grain as usize] = Vec4::new(radius, inv_mass, rim, ease);
    }

    #[inline(always)]
    pub fn get(&self, grain: u32) -> Traits {
        let [radius, inv_mass, rim, ease] = self.makes[grain as usize].to_array();
        Traits { place: self.places[grain as usize], radius, inv_mass, rim, ease }
    }
}

/// A batch of contacts, along their normals.
pub struct Pressing<S: Simd> {
    pub gap: Wide<S>,
    pub parting: Wide<S>,
    pub ease: Wide<S>,
    /// The speed that a unit of impulse brings about, and one over that.
    pub give: Wide<S>,
    pub mass: Wide<S>,
    /// 0, or for a rod as good as infinite: it is open above this gap, and pulls up to this hard.
    pub pull: Wide<S>,
}

impl<S: Simd> Pressing<S> {
    /// An open contact may close its gap and no more. A closed one is a damped spring.
    #[inline(always)]
    pub fn push_after(self, old_push: Wide<S>) -> Wide<S> {
        let Self { gap, parting, ease, give, mass, pull } = self;
        let (open, one) = (gap.simd_gt(pull), Wide::splat(gap.simd, 1.0));
        // Beyond making up for what it sheds, it only eases out, or a stiff one would fling balls.
        let most = old_push.abs() * give * (RECOVERY / STIFFNESS) + ease;
        let allowance = open.select(gap, within(gap * RECOVERY, most));
        let kept = open.select(one, one - SHEDDING);
        at_least((old_push - mass * (parting + allowance)) * kept, -pull)
    }
}
