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

/// How the grains of a batch's contacts move.
#[derive(Clone, Copy)]
pub struct Approach<S: Simd> {
    /// The speed at which their gap grows.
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
    /// Finds its gaps from where the grains are.
    fn gauge<S: Simd>(&mut self, simd: S, shifts: &[Rates]);
    fn read<S: Simd>(&self, simd: S, motions: &[Rates]) -> Approach<S>;
    /// Brings its impulses up to date, and its gaps to the end of the sub-step.
    fn answer<S: Simd>(&mut self, simd: S, approach: &Approach<S>) -> Changes<S>;
}

/// Without the grains' `shifts`, each contact goes by the gap that it has reckoned with.
#[inline(always)]
pub fn sweep<'a, S: Simd, Batch: Contacts + 'a>(
    simd: S,
    colours: impl Iterator<Item = &'a mut [Batch]>,
    motions: &mut [Rates],
    shifts: Option<&[Rates]>,
) {
    let zero = Wide::splat(simd, 0.0);
    let mut tray = None;
    for colour in colours {
        let (approaches, changes) = tray.get_or_insert_with(|| {
            let approach = Approach { parting: zero, passing: zero, rims: [zero; 2] };
            ([approach; TRAY], [[Rows::default(); 2]; TRAY])
        });
        for batches in colour.chunks_mut(TRAY) {
            if let Some(shifts) = shifts {
                for batch in &mut *batches {
                    batch.gauge(simd, shifts);
                }
            }
            for (batch, approach) in batches.iter().zip(&mut *approaches) {
                *approach = batch.read(simd, motions);
            }
            for ((batch, approach), rows) in batches.iter_mut().zip(&*approaches).zip(&mut *changes)
            {
                // The next tray then arrives while the processor is busy with arithmetic.
                batch.ends()[0].prefetch_past(TRAY * size_of::<Batch>(), size_of::<Batch>());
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
