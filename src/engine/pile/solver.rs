//! Steps a set of grains and their contacts.
//!
//! It knows nothing of balls or lines. Time is counted in sub-steps, and the caller picks units
//! of length and mass that keep the numbers near 1. It works on displacements from the start of
//! the slice, so `f32` is enough wherever the pile lies.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::batch::{Batch, Rare, Touch, Usual};
use super::body_batch::{BodyBatch, BodyTouch};
use super::firmness::Strain;
use super::grain::{GROUND, Grains, Rates, TraitLists};
use super::lanes::{LANES, Wide, at_least, at_most};
use super::palette::{Palette, Place};
use super::sweep::sweep;

/// Gaps are found from the grains' places in one of so many sub-steps. In between, each contact goes by
/// the speed that it has left its grains with. It takes ten times as long to answer a gap.
const GAUGED: u32 = 4;

#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub grains: Grains,
    /// Whether there may be rods, rolling resistance or balls that are no discs. That says which
    /// of the next two has the contacts of the balls.
    is_rare: bool,
    plain: Palette<Batch>,
    rare: Palette<(Batch, Rare)>,
    of_bodies: Palette<BodyBatch>,
}

impl Solver {
    pub fn forget_contacts(&mut self, is_rare: bool) {
        self.is_rare = is_rare;
        self.plain.clear();
        self.rare.clear();
        self.of_bodies.clear();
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

    /// Says that the last pair has been added.
    pub fn close_pairs(&mut self) {
        self.plain.mark();
        self.rare.mark();
    }

    /// Leaves it the pairs and the contacts of bodies, with their last impulses for a first guess.
    pub fn forget_touches(&mut self) {
        self.plain.rewind(|batch, lane| batch.seat(None, lane, [GROUND; 2], [0.0; 3]));
        self.rare.rewind(|(batch, rare), lane| batch.seat(Some(rare), lane, [GROUND; 2], [0.0; 3]));
    }

    pub fn measure_pairs(&mut self, level: Level, traits: &TraitLists, usual: Usual) {
        dispatch!(level, simd => self.measure_with(simd, traits, usual));
    }

    #[inline(always)]
    fn measure_with<S: Simd>(&mut self, simd: S, traits: &TraitLists, usual: Usual) {
        let grains = &mut self.grains;
        for colour in self.plain.colours_mut() {
            for batch in colour {
                batch.measure(simd, None, (traits, grains), usual);
            }
        }
        for colour in self.rare.colours_mut() {
            for (batch, rare) in colour {
                batch.measure(simd, Some(rare), (traits, grains), usual);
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
        self.guess_body_touch(ends, touch);
        place
    }

    /// For one that it has from the last slice, and of which only the gap is new.
    #[inline(always)]
    pub fn renew_body_touch(&mut self, place: Place, ends: [u32; 2], touch: &BodyTouch) {
        let (batch, lane) = self.of_bodies.at_mut(place);
        batch.first_gap[lane] = touch.gap;
        self.guess_body_touch(ends, touch);
    }

    #[inline(always)]
    fn guess_body_touch(&mut self, ends: [u32; 2], touch: &BodyTouch) {
        let ([nx, ny], [push, rub]) = (touch.normal, touch.impulse);
        let (x, y) = (nx * push - ny * rub, ny * push + nx * rub);
        for (end, sign) in [(0, 1.0), (1, -1.0)] {
            let rim = (touch.arms[0][end] * push + touch.arms[1][end] * rub) * touch.rim_gives[end];
            let share = sign * touch.inv_mass[end];
            *self.gain(ends[end]) += Rates::new(x * share, y * share, rim, 0.0);
        }
    }

    #[inline]
    pub fn gain(&mut self, grain: u32) -> &mut Rates {
        &mut self.grains.gains[grain as usize]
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
    pub fn for_pairs(&self, mut visit: impl FnMut([u32; 2])) {
        self.batches().for_each(|(Batch { a, b, .. }, _)| {
            let pairs = (0..LANES).map(|lane| [a.grain(lane), b.grain(lane)]);
            pairs.filter(|&[_, b]| b != GROUND).for_each(&mut visit);
        });
    }

    /// Visits the contacts of balls that bear a load, with their impulses. Returns how hard they are
    /// pressed, if by no more than `most_load`.
    #[inline(always)]
    pub fn for_loaded<S: Simd>(
        &self,
        simd: S,
        most_load: f32,
        mut visit: impl FnMut([u32; 2], [f32; 3]),
    ) -> Strain {
        let zero = Wide::splat(simd, 0.0);
        let (mut worst, mut total, mut count) = (zero, zero, 0);
        for (Batch { a, b, impulse: [push, rub], sag, .. }, torque) in self.batches() {
            let load = Wide::simd_from(simd, *push);
            let sag = Wide::simd_from(simd, *sag) * at_most(load, Wide::splat(simd, most_load));
            (worst, total) = (at_least(sag, worst), total + sag);
            count += sag.simd_gt(zero).to_bitmask().count_ones();
            // One mask for the batch spares the processor a guess for each lane.
            let mut loaded = load.simd_gt(zero).to_bitmask();
            while loaded != 0 {
                let lane = loaded.trailing_zeros() as usize % LANES;
                visit([a.grain(lane), b.grain(lane)], [push[lane], rub[lane], torque[lane]]);
                loaded &= loaded - 1;
            }
        }
        Strain::of(worst.reduce_max(), total.reduce_sum(), count)
    }

    /// Moves the grains through the sub-step that has been solved, if any, and solves the next.
    pub fn advance(&mut self, level: Level, substep: u32) {
        dispatch!(level, simd => self.grains.move_on(simd, substep == 0));
        self.sweep(level, substep.is_multiple_of(GAUGED));
    }

    /// Solves each contact once.
    pub fn sweep(&mut self, level: Level, gauges: bool) {
        dispatch!(level, simd => self.sweep_with(simd, gauges));
    }

    #[inline(always)]
    fn sweep_with<S: Simd>(&mut self, simd: S, gauges: bool) {
        let motions = self.grains.motions.as_mut_slice();
        let shifts = gauges.then_some(self.grains.shifts.as_slice());
        sweep(simd, self.plain.colours_mut(), motions, shifts);
        sweep(simd, self.rare.colours_mut(), motions, shifts);
        sweep(simd, self.of_bodies.colours_mut(), motions, shifts);
    }
}
