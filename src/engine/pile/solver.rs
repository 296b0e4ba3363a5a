//! Steps a set of grains and their contacts.
//!
//! It knows nothing of balls or lines. Time is counted in sub-steps, and the caller picks units
//! of length and mass that keep the numbers near 1. It works on displacements from the start of
//! the slice, so `f32` is enough wherever the pile lies.
//!
//! Contacts are sorted into *colours*, within which no two share a grain, so that a colour's
//! contacts can be solved side by side in SIMD lanes.

use fearless_simd::{Level, Simd, dispatch};

use super::batch::{Batch, Grain, LANES, Rates, Touch};

/// One bit each in a grain's mask. A grain with more contacts has the rest solved one by one.
const COLOURS: usize = 32;
/// The grain that stands for everything that keeps still.
pub const GROUND: u32 = 0;

#[derive(Clone, Copy, Debug, Default)]
struct Trend {
    /// What gravity and the contacts added to the motion in the last sub-step. It is the first
    /// guess for the next, which saves a pass over the contacts.
    gain: Rates,
    guess: Rates,
}

/// Where a contact was filed.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    colour: u32,
    index: u32,
}

#[derive(Debug, Default)]
struct Colour {
    /// Those beyond the lanes that are taken are left over from earlier slices.
    batches: Vec<Batch>,
    taken: u32,
}

#[derive(Debug, Default)]
pub struct Solver {
    pub grains: Vec<Grain>,
    trends: Vec<Trend>,
    used_colours: Vec<u32>,
    /// The last is for the contacts that fit no other.
    colours: Vec<Colour>,
    /// Whether there may be rods, rolling resistance or balls that are no discs.
    rare: bool,
}

impl Solver {
    pub fn clear(&mut self, rare: bool) {
        self.rare = rare;
        self.grains.clear();
        self.trends.clear();
        self.used_colours.clear();
        self.colours.resize_with(COLOURS + 1, Default::default);
        self.colours.iter_mut().for_each(|colour| colour.taken = 0);
        self.add_grain(Rates::ZERO, Rates::ZERO);
    }

    /// A moving line is a grain too: one that its only contact cannot move.
    #[inline]
    pub fn add_grain(&mut self, motion: Rates, gravity: Rates) -> u32 {
        self.grains.push(Grain { motion, shift: Rates::ZERO });
        self.trends.push(Trend { gain: gravity, guess: motion });
        self.used_colours.push(0);
        self.grains.len() as u32 - 1
    }

    #[inline(always)]
    pub fn add_touch(&mut self, touch: &Touch) -> Place {
        let (a, b) = (touch.a as usize, touch.b as usize);
        let number = (self.used_colours[a] | self.used_colours[b]).trailing_ones();
        let bit = 1u32.checked_shl(number).unwrap_or(0);
        self.used_colours[a] |= bit;
        self.used_colours[b] |= bit;
        self.used_colours[GROUND as usize] = 0;

        let colour = &mut self.colours[number as usize];
        let place = Place { colour: number, index: colour.taken };
        colour.add(touch, self.rare);
        if bit == 0 {
            colour.pad(self.rare);
        }

        // Last slice's impulses are the first guess.
        let ([nx, ny], [push, rub, torque]) = (touch.normal, touch.impulse);
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        let rim = |side: usize, sign: f32| {
            touch.rim[side] * (sign * torque * touch.inv_radius[side] - rub)
        };
        *self.gain(touch.a) += Rates::new(x, y, rim(0, 1.0), 0.0) * touch.inv_mass[0];
        *self.gain(touch.b) += Rates::new(-x, -y, rim(1, -1.0), 0.0) * touch.inv_mass[1];
        place
    }

    /// Ends the adding of contacts.
    pub fn close(&mut self) {
        self.colours.iter_mut().for_each(|colour| colour.pad(self.rare));
    }

    pub fn gain(&mut self, grain: u32) -> &mut Rates {
        &mut self.trends[grain as usize].gain
    }

    #[inline]
    pub fn impulse(&self, place: Place) -> [f32; 3] {
        let batch = &self.colours[place.colour as usize].batches[place.index as usize / LANES];
        let lane = place.index as usize % LANES;
        if self.rare { batch.impulse::<true>(lane) } else { batch.impulse::<false>(lane) }
    }

    /// Moves the grains through the sub-step that has been solved, if any, and guesses their
    /// motion in the next.
    pub fn move_on(&mut self, first: bool) {
        let moved = if first { 0.0 } else { 1.0 };
        for (grain, trend) in self.grains.iter_mut().zip(&mut self.trends) {
            grain.shift += grain.motion * moved;
            trend.gain += grain.motion - trend.guess;
            grain.motion += trend.gain;
            trend.guess = grain.motion;
        }
    }

    /// Solves each contact once.
    pub fn sweep(&mut self, level: Level) {
        match self.rare {
            true => dispatch!(level, simd => self.sweep_with::<_, true>(simd)),
            false => dispatch!(level, simd => self.sweep_with::<_, false>(simd)),
        }
    }

    #[inline(always)]
    fn sweep_with<S: Simd, const RARE: bool>(&mut self, simd: S) {
        let grains = self.grains.as_mut_slice();
        for Colour { batches, taken } in &mut self.colours {
            for batch in &mut batches[..*taken as usize / LANES] {
                batch.solve::<S, RARE>(simd, grains);
            }
        }
    }
}

impl Colour {
    #[inline(always)]
    fn add(&mut self, touch: &Touch, rare: bool) {
        let (number, lane) = (self.taken as usize / LANES, self.taken as usize % LANES);
        if number == self.batches.len() {
            self.batches.push(Batch::default());
        }
        let batch = &mut self.batches[number];
        if rare {
            batch.fill::<true>(lane, touch)
        } else {
            batch.fill::<false>(lane, touch)
        }
        self.taken += 1;
    }

    /// Fills the last batch with contacts that do nothing.
    fn pad(&mut self, rare: bool) {
        let idle = Touch { a: GROUND, b: GROUND, inv_mass: [1.0; 2], ..Touch::default() };
        while !(self.taken as usize).is_multiple_of(LANES) {
            self.add(&idle, rare);
        }
    }
}
