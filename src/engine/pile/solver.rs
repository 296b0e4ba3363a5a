//! Steps a set of grains and their contacts.
//!
//! It knows nothing of balls or lines. Time is counted in sub-steps, and the caller picks units
//! of length and mass that keep the numbers near 1. It works on displacements from the start of
//! the slice, so `f32` is enough wherever the pile lies.

use fearless_simd::{Level, Simd, dispatch};

use super::batch::{Batch, Rare, Touch, Usual};
use super::body_batch::{BodyBatch, BodyTouch};
use super::grain::{GROUND, Grain, Rates, Traits, Trend};
use super::lanes::LANES;
use super::palette::{Palette, Place};

#[derive(Debug, Default)]
pub struct Solver {
    pub grains: Vec<Grain>,
    trends: Vec<Trend>,
    /// Whether there may be rods, rolling resistance or balls that are no discs. That says which
    /// of the next two has the contacts of the balls.
    is_rare: bool,
    plain: Palette<Batch>,
    rare: Palette<(Batch, Rare)>,
    of_bodies: Palette<BodyBatch>,
}

impl Solver {
    pub fn clear(&mut self, is_rare: bool) {
        self.is_rare = is_rare;
        self.grains.clear();
        self.trends.clear();
        self.plain.clear();
        self.rare.clear();
        self.of_bodies.clear();
        self.add_grain(Rates::ZERO, Rates::ZERO);
    }

    /// A moving line is a grain too: one that its only contact cannot move.
    #[inline]
    pub fn add_grain(&mut self, motion: Rates, gravity: Rates) -> u32 {
        self.grains.push(Grain { motion, shift: Rates::ZERO });
        self.trends.push(Trend { gain: gravity, guess: motion });
        self.grains.len() as u32 - 1
    }

    #[inline(always)]
    fn find_lane(&mut self, ends: [u32; 2]) -> (Place, &mut Batch, Option<&mut Rare>, usize) {
        if self.is_rare {
            let (place, (batch, rare), lane) = self.rare.add(ends);
            (place, batch, Some(rare), lane)
        } else {
            let (place, batch, lane) = self.plain.add(ends);
            (place, batch, None, lane)
        }
    }

    /// Adds a contact of which all else follows from the traits of its grains, with a first guess
    /// at its impulses. All of these come first, and then [`Solver::measure_pairs`].
    #[inline(always)]
    pub fn add_pair(&mut self, ends: [u32; 2], impulse: [f32; 3]) {
        let (_, batch, rare, lane) = self.find_lane(ends);
        batch.seat(rare, lane, ends, impulse);
    }

    pub fn measure_pairs(&mut self, level: Level, traits: &[Traits], usual: Usual) {
        dispatch!(level, simd => self.measure_with(simd, traits, usual));
    }

    #[inline(always)]
    fn measure_with<S: Simd>(&mut self, simd: S, traits: &[Traits], usual: Usual) {
        let trends = self.trends.as_mut_slice();
        for colour in self.plain.colours_mut() {
            for batch in colour {
                batch.measure(simd, None, (traits, trends), usual);
            }
        }
        for colour in self.rare.colours_mut() {
            for (batch, rare) in colour {
                batch.measure(simd, Some(rare), (traits, trends), usual);
            }
        }
    }

    /// Adds any other contact of a ball.
    pub fn add_touch(&mut self, touch: &Touch) -> Place {
        let (place, batch, mut rare, lane) = self.find_lane([touch.a, touch.b]);
        batch.seat(rare.as_deref_mut(), lane, [touch.a, touch.b], touch.impulse);
        batch.describe(rare, lane, touch);

        let ([nx, ny], [push, rub, torque]) = (touch.normal, touch.impulse);
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        let rim = |side: usize, sign: f32| {
            touch.rim[side] * (sign * torque * touch.inv_radius[side] - rub)
        };
        *self.gain(touch.a) += Rates::new(x, y, rim(0, 1.0), 0.0) * touch.inv_mass[0];
        *self.gain(touch.b) += Rates::new(-x, -y, rim(1, -1.0), 0.0) * touch.inv_mass[1];
        place
    }

    pub fn add_body_touch(&mut self, ends: [u32; 2], touch: &BodyTouch) -> Place {
        let (place, batch, lane) = self.of_bodies.add(ends);
        batch.fill(lane, ends, touch);

        let ([nx, ny], [push, rub]) = (touch.normal, touch.impulse);
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        for (end, sign) in [(0, 1.0), (1, -1.0)] {
            let rim = (touch.arms[0][end] * push + touch.arms[1][end] * rub) * touch.rim_gives[end];
            let share = sign * touch.inv_mass[end];
            *self.gain(ends[end]) += Rates::new(x * share, y * share, rim, 0.0);
        }
        place
    }

    #[inline]
    pub fn gain(&mut self, grain: u32) -> &mut Rates {
        &mut self.trends[grain as usize].gain
    }

    /// The number of its contacts.
    pub fn len(&self) -> usize {
        self.plain.len() + self.rare.len() + self.of_bodies.len()
    }

    pub fn impulse(&self, place: Place) -> [f32; 3] {
        if self.is_rare {
            let ((batch, rare), lane) = self.rare.at(place);
            [batch.impulse[0][lane], batch.impulse[1][lane], rare.torque[lane]]
        } else {
            let (batch, lane) = self.plain.at(place);
            [batch.impulse[0][lane], batch.impulse[1][lane], 0.0]
        }
    }

    #[inline]
    pub fn body_impulse(&self, place: Place) -> [f32; 2] {
        let (batch, lane) = self.of_bodies.at(place);
        [batch.impulse[0][lane], batch.impulse[1][lane]]
    }

    #[inline(always)]
    fn batches(&self) -> impl Iterator<Item = (&Batch, &[f32; LANES])> {
        let plain = self.plain.batches().map(|batch| (batch, &[0.0; LANES]));
        plain.chain(self.rare.batches().map(|(batch, rare)| (batch, &rare.torque)))
    }

    /// The contacts between two balls.
    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        let all = self.batches().flat_map(|(batch, _)| batch.a.into_iter().zip(batch.b));
        all.filter(|&(_, b)| b != GROUND).map(<[u32; 2]>::from)
    }

    /// Visits those of them that bear a load, with their impulses.
    #[inline(always)]
    pub fn for_loaded_pairs(&self, mut visit: impl FnMut([u32; 2], [f32; 3])) {
        for (Batch { a, b, impulse: [push, rub], .. }, torque) in self.batches() {
            // One mask for the batch spares the processor eight guesses.
            let bit = |lane: usize| u32::from((push[lane] > 0.0) & (b[lane] != GROUND)) << lane;
            let mut loaded = (0..LANES).fold(0, |mask, lane| mask | bit(lane));
            while loaded != 0 {
                let lane = loaded.trailing_zeros() as usize % LANES;
                visit([a[lane], b[lane]], [push[lane], rub[lane], torque[lane]]);
                loaded &= loaded - 1;
            }
        }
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
        dispatch!(level, simd => self.sweep_with(simd));
    }

    #[inline(always)]
    fn sweep_with<S: Simd>(&mut self, simd: S) {
        let grains = self.grains.as_mut_slice();
        for colour in self.plain.colours_mut() {
            for batch in colour {
                batch.solve(simd, None, grains);
            }
        }
        for colour in self.rare.colours_mut() {
            for (batch, rare) in colour {
                batch.solve(simd, Some(rare), grains);
            }
        }
        for colour in self.of_bodies.colours_mut() {
            for batch in colour {
                batch.solve(simd, grains);
            }
        }
    }
}
