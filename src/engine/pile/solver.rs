//! The inner loop of piles: many soft contacts, several at a time, in `f32`.
//!
//! It knows nothing of balls or lines. Time is counted in sub-steps, and the caller picks units
//! of length and mass that keep the numbers near 1. It works on displacements from the start of
//! the slice, so `f32` is enough wherever the pile lies.
//!
//! Contacts are sorted into *colours*, within which no two share a grain. A colour's contacts
//! can be solved side by side, in SIMD lanes or on threads, with the same result in any order.

use wide::f32x4;

const LANES: usize = 4;
/// One bit each in a body's mask. A grain with more contacts has the rest solved one by one.
const COLOURS: usize = 32;

/// A contact is a heavily damped spring. This is its natural frequency squared, in radians per
/// sub-step: a load F sinks it by F / (m `STIFFNESS`). From 1 up, tall piles would tremble.
pub const STIFFNESS: f32 = 0.5;
/// The share of its impulse that a contact sheds in a sub-step, which evens out the load.
const SHEDDING: f32 = 0.05;
/// The share of its overlap that it tries to undo in a sub-step.
const RECOVERY: f32 = STIFFNESS * SHEDDING / (1.0 - SHEDDING);

/// The x and y of a velocity, then the speed of the rim due to spin.
pub type Motion = f32x4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Grain {
    pub motion: Motion,
    pub shift: Motion,
    /// What gravity and the contacts added to the motion in the last sub-step. It is the first
    /// guess for the next, which saves a pass over the contacts.
    gain: Motion,
    guess: Motion,
}

impl Grain {
    pub fn new(motion: Motion, gravity: Motion) -> Self {
        Self { motion, gain: gravity, ..Self::default() }
    }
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
    pub friction: f32,
    pub rolling_arm: f32,
    /// Push, friction and torque per sub-step.
    pub impulse: [f32; 3],
}

type Lanes = [f32; LANES];

/// `LANES` contacts of one colour. Unused lanes join body 0 to itself, without mass.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
struct Batch {
    a: [u32; LANES],
    b: [u32; LANES],
    normal: [Lanes; 2],
    gap: Lanes,
    ease: Lanes,
    /// 0, or for a rod as good as infinite: it is open above this gap, and pulls up to this hard.
    pull: Lanes,
    inv_mass: [Lanes; 2],
    mass: Lanes,
    friction: Lanes,
    impulse: [Lanes; 3],
    inv_radius: [Lanes; 2],
    rolling_arm: Lanes,
}

/// Where a contact was filed.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    colour: u32,
    index: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub grains: Vec<Grain>,
    used_colours: Vec<u32>,
    /// The batches of each colour, then those that fit none, with the lanes that are taken.
    colours: Vec<(Vec<Batch>, u32)>,
}

impl Solver {
    pub fn clear(&mut self) {
        self.grains.clear();
        self.used_colours.clear();
        self.colours.resize_with(COLOURS + 1, Default::default);
        for (batches, taken) in &mut self.colours {
            batches.clear();
            *taken = 0;
        }
        self.add_grain(Grain::default());
    }

    /// A line or a fixed ball is a grain too: one that its only contact cannot move.
    pub fn add_grain(&mut self, grain: Grain) -> u32 {
        self.grains.push(grain);
        self.used_colours.push(0);
        self.grains.len() as u32 - 1
    }

    pub fn add_touch(&mut self, touch: &Touch) -> Place {
        let (a, b) = (touch.a as usize, touch.b as usize);
        let colour = (self.used_colours[a] | self.used_colours[b]).trailing_ones();
        let bit = 1u32.checked_shl(colour).unwrap_or(0);
        self.used_colours[a] |= bit;
        self.used_colours[b] |= bit;

        let (batches, taken) = &mut self.colours[colour as usize];
        let place = Place { colour, index: *taken };
        *taken += if bit == 0 { LANES as u32 } else { 1 };
        let (number, lane) = (place.index as usize / LANES, place.index as usize % LANES);
        if lane == 0 {
            batches.push(Batch::default());
        }
        let batch = &mut batches[number];
        (batch.a[lane], batch.b[lane]) = (touch.a, touch.b);
        (batch.gap[lane], batch.ease[lane]) = (touch.gap, touch.ease);
        (batch.friction[lane], batch.rolling_arm[lane]) = (touch.friction, touch.rolling_arm);
        batch.pull[lane] = if touch.two_way { f32::MAX } else { 0.0 };
        batch.mass[lane] = 1.0 / (touch.inv_mass[0] + touch.inv_mass[1]);
        for side in 0..2 {
            batch.normal[side][lane] = touch.normal[side];
            batch.inv_mass[side][lane] = touch.inv_mass[side];
            batch.inv_radius[side][lane] = touch.inv_radius[side];
        }
        for part in 0..3 {
            batch.impulse[part][lane] = touch.impulse[part];
        }

        // Last slice's impulses are the first guess.
        let ([nx, ny], [push, rub, torque]) = (touch.normal, touch.impulse);
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        let rim = |side: usize, sign: f32| 2.0 * (sign * torque * touch.inv_radius[side] - rub);
        self.grains[a].gain += f32x4::from_array([x, y, rim(0, 1.0), 0.0]) * touch.inv_mass[0];
        self.grains[b].gain += f32x4::from_array([-x, -y, rim(1, -1.0), 0.0]) * touch.inv_mass[1];
        place
    }

    pub fn impulse(&self, place: Place) -> [f32; 3] {
        let batch = &self.colours[place.colour as usize].0[place.index as usize / LANES];
        batch.impulse.map(|part| part[place.index as usize % LANES])
    }

    #[inline(never)]
    pub fn substep(&mut self, rolling: bool) {
        for grain in &mut self.grains {
            grain.motion += grain.gain;
            grain.guess = grain.motion;
        }
        for batch in self.colours.iter_mut().flat_map(|colour| &mut colour.0) {
            batch.solve(&mut self.grains, rolling);
        }
        for grain in &mut self.grains {
            grain.gain += grain.motion - grain.guess;
            grain.shift += grain.motion;
        }
    }
}

impl Batch {
    #[inline(always)]
    fn solve(&mut self, grains: &mut [Grain], rolling: bool) {
        let wide = f32x4::from_array;
        let load = |at: [u32; LANES], part: fn(&Grain) -> Motion| {
            f32x4::transpose(at.map(|index| part(&grains[index as usize])))
        };
        let [mut ax, mut ay, mut a_rim, unused] = load(self.a, |grain| grain.motion);
        let [mut bx, mut by, mut b_rim, _] = load(self.b, |grain| grain.motion);
        let [a_dx, a_dy, ..] = load(self.a, |grain| grain.shift);
        let [b_dx, b_dy, ..] = load(self.b, |grain| grain.shift);
        let ([nx, ny], [inv_a, inv_b]) = (self.normal.map(wide), self.inv_mass.map(wide));
        let ([old_push, old_rub, old_torque], mass) = (self.impulse.map(wide), wide(self.mass));

        // An open contact may close its gap and no more. A closed one is a damped spring.
        let gap = wide(self.gap) + nx * (a_dx - b_dx) + ny * (a_dy - b_dy);
        let open = gap.simd_gt(wide(self.pull));
        // Beyond making up for what it sheds, it only eases out, or a stiff one would fling balls.
        let most = old_push.abs() * (inv_a + inv_b) * (RECOVERY / STIFFNESS) + wide(self.ease);
        let allowance = open.select(gap, (gap * RECOVERY).fast_max(-most).fast_min(most));
        let parting = nx * (ax - bx) + ny * (ay - by);
        let kept = open.select(f32x4::ONE, f32x4::splat(1.0 - SHEDDING));
        let push = ((old_push - mass * (parting + allowance)) * kept).fast_max(-wide(self.pull));

        if rolling {
            let [a_turn, b_turn] = self.inv_radius.map(wide);
            let (a_gives, b_gives) = (inv_a * a_turn * 2.0, inv_b * b_turn * 2.0);
            let gives =
                (a_gives * a_turn + b_gives * b_turn).fast_max(f32x4::splat(f32::MIN_POSITIVE));
            let limit = push * wide(self.rolling_arm);
            let stop = (b_rim * b_turn - a_rim * a_turn) / gives;
            let torque = (old_torque + stop).fast_min(limit).fast_max(-limit);
            a_rim += (torque - old_torque) * a_gives;
            b_rim -= (torque - old_torque) * b_gives;
            self.impulse[2] = torque.to_array();
        }

        let slip = nx * (ay - by) - ny * (ax - bx) - a_rim - b_rim;
        let limit = push.abs() * wide(self.friction);
        let rub = (old_rub - slip * mass * (1.0 / 3.0)).fast_min(limit).fast_max(-limit);
        (self.impulse[0], self.impulse[1]) = (push.to_array(), rub.to_array());

        let (push, rub) = (push - old_push, rub - old_rub);
        let (x, y, rim) = (nx * push - ny * rub, ny * push + nx * rub, rub + rub);
        (ax, ay, a_rim) = (ax + x * inv_a, ay + y * inv_a, a_rim - rim * inv_a);
        (bx, by, b_rim) = (bx - x * inv_b, by - y * inv_b, b_rim - rim * inv_b);
        for (at, motions) in [(self.a, [ax, ay, a_rim, unused]), (self.b, [bx, by, b_rim, unused])]
        {
            for (index, motion) in at.into_iter().zip(f32x4::transpose(motions)) {
                grains[index as usize].motion = motion;
            }
        }
    }
}
