//! Solves the batches of a colour once.
//!
//! No two of them share a grain, so a few can be read, then answered, and then written back. In three
//! short loops the processor works on several batches at once, as it would not in one long one.

use fearless_simd::prelude::*;

use super::ends::{Ends, Rows};
use super::grain::Rates;
use super::lanes::Wide;

/// The batches that go through those loops together.
const TRAY: usize = 4;

/// How the grains of a batch's contacts lie and move.
#[derive(Clone, Copy)]
pub struct Approach<S: Simd> {
    pub gap: Wide<S>,
    /// The speed at which that grows.
    pub parting: Wide<S>,
    /// That of the first centre past the second.
    pub passing: Wide<S>,
    /// Of each one's rim, due to its spin.
    pub rims: [Wide<S>; 2],
}

/// What a batch's contacts add to the x, the y and the rim's speed at each of their ends.
pub type Changes<S> = [[Wide<S>; 3]; 2];

pub trait Contacts {
    fn ends(&self) -> [&Ends; 2];
    fn read<S: Simd>(&self, simd: S, motions: &[Rates], shifts: &[Rates]) -> Approach<S>;
    /// Brings its impulses up to date.
    fn answer<S: Simd>(&mut self, simd: S, approach: &Approach<S>) -> Changes<S>;
}

#[inline(always)]
pub fn sweep<'a, S: Simd, Batch: Contacts + 'a>(
    simd: S,
    colours: impl Iterator<Item = &'a mut [Batch]>,
    motions: &mut [Rates],
    shifts: &[Rates],
) {
    let zero = Wide::splat(simd, 0.0);
    let mut tray = None;
    for colour in colours {
        let (approaches, changes) = tray.get_or_insert_with(|| {
            let approach = Approach { gap: zero, parting: zero, passing: zero, rims: [zero; 2] };
            ([approach; TRAY], [[Rows::default(); 2]; TRAY])
        });
        for batches in colour.chunks_mut(TRAY) {
            for (batch, approach) in batches.iter().zip(&mut *approaches) {
                *approach = batch.read(simd, motions, shifts);
            }
            for ((batch, approach), rows) in batches.iter_mut().zip(&*approaches).zip(&mut *changes)
            {
                let [a, b] = batch.answer(simd, approach);
                *rows = [Rows::of(a), Rows::of(b)];
            }
            for (batch, [on_a, on_b]) in batches.iter().zip(&*changes) {
                let [a, b] = batch.ends();
                a.add(on_a, motions);
                b.add(on_b, motions);
            }
        }
    }
}
