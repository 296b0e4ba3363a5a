//! Each leaf's share of the work: the far field at its bodies, and their pairs with near ones.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rayon::prelude::*;

use super::bodies::{Batch, Bodies};
use super::lanes::LANES;
use super::leaf::{Leaf, Leaves, Partners};
use super::near::Neighbourhood;
use super::{Effect, WORTH_SHARING, direct};

/// The shares that threads find at one time. They fit in the cache.
const WAVE: usize = 128;

/// The effect on each of the sky's points.
///
/// A leaf also acts back on its neighbours. So that the sums have one order, threads only find the
/// shares, and the caller's own adds them up.
pub fn totals<S: Simd, const PARTS: usize>(
    simd: S,
    bodies: &Bodies,
    leaves: &Leaves,
) -> Vec<Effect<f64, PARTS>> {
    let mut totals = [(); PARTS].map(|()| vec![0.0; bodies.len()]);
    if bodies.len() < WORTH_SHARING || rayon::current_num_threads() == 1 {
        let mut share = Share::new();
        for leaf in &leaves.all {
            share.find(simd, bodies, leaves, leaf);
            share.add_to(simd, &mut totals);
        }
    } else {
        let mut shares: Vec<_> = leaves.all.iter().take(WAVE).map(|_| Share::new()).collect();
        for wave in leaves.all.chunks(WAVE) {
            let work = shares.par_iter_mut().zip(wave);
            work.for_each(|(share, leaf)| share.find(simd, bodies, leaves, leaf));
            shares[..wave.len()].iter().for_each(|share| share.add_to(simd, &mut totals));
        }
    }

    let mut effects = vec![[0.0; PARTS]; bodies.len()];
    for (body, &point) in bodies.point.iter().enumerate() {
        for (part, totals) in effects[point as usize].iter_mut().zip(&totals) {
            *part = totals[body];
        }
    }
    effects
}

/// What one leaf adds to the effects on its own bodies and on those of its partners.
/// It serves one leaf after another, to keep its memory.
struct Share<'a, const PARTS: usize> {
    partners: Partners<'a>,
    /// For the bodies of one partner after another.
    effects: Effect<Vec<f64>, PARTS>,
    neighbourhood: Neighbourhood<PARTS>,
}

impl<'a, const PARTS: usize> Share<'a, PARTS> {
    fn new() -> Self {
        let effects = [const { Vec::new() }; PARTS];
        Self { partners: Partners::default(), effects, neighbourhood: Neighbourhood::new() }
    }

    #[simd]
    fn find<S: Simd>(&mut self, simd: S, bodies: &Bodies, leaves: &Leaves<'a>, leaf: &Leaf<'a>) {
        leaves.find_partners(leaf, &mut self.partners);
        self.effects.iter_mut().for_each(Vec::clear);
        if self.neighbourhood.sum(simd, bodies, &self.partners, &mut self.effects).is_err() {
            self.sum_in_double_precision(simd, bodies);
        }

        let own = &leaf.cell.bodies;
        for first in own.clone().step_by(LANES) {
            let Batch { x, y, .. } = bodies.batch(simd, first, own, leaf.cell.outline.middle);
            for (column, far) in self.effects.iter_mut().zip(leaf.field.effect(x, y)) {
                add(&mut column[first - own.start..own.len()], far.as_slice());
            }
        }
    }

    fn sum_in_double_precision<S: Simd>(&mut self, simd: S, bodies: &Bodies) {
        let cells = &self.partners.cells;
        for (index, cell) in self.partners.that_feel().iter().enumerate() {
            let sources = if index == 0 { cells } else { &cells[..1] };
            for body in cell.bodies.clone() {
                let mut sum = [0.0; PARTS];
                for source in sources {
                    add(&mut sum, &direct::effect::<S, PARTS>(simd, bodies, body, &source.bodies));
                }
                self.effects.iter_mut().zip(sum).for_each(|(column, part)| column.push(part));
            }
        }
    }

    #[simd]
    fn add_to<S: Simd>(&self, _: S, totals: &mut Effect<Vec<f64>, PARTS>) {
        for (totals, column) in totals.iter_mut().zip(&self.effects) {
            let mut first = 0;
            for cell in self.partners.that_feel() {
                add(&mut totals[cell.bodies.clone()], &column[first..]);
                first += cell.bodies.len();
            }
        }
    }
}

/// Adds value to sum, for as long as there are both.
#[inline(always)]
fn add(sums: &mut [f64], values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}
