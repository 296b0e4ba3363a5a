//! Newton's law between the bodies of a leaf and those near it, in single precision.
//!
//! Offsets are taken from the leaf's middle and in its own units before they are rounded, so the
//! scale and the place of the sky do not matter. What is summed is strength times effect, which
//! for the two bodies of a pair is opposite, or for the depth the same. So each pair is done once.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::bodies::{Batch, Bodies};
use super::lanes::{LANES, numbered, per, single};
use super::leaf::Partners;
use super::tree::Cell;
use super::{Effect, PULL, PULL_AND_DEPTH};

/// Rounding would spoil the pull between bodies that are closer than this many units.
const CLOSEST: f32 = 1e-3;
/// The cube of a distance of more units would overflow.
const FURTHEST: f64 = 1e12;
/// The strongest body is this many units. Two such at the closest distance do not overflow.
const STRONGEST: f64 = 1e13;
/// Two strengths over the cube of their distance keep all of their digits down to this.
const FAINTEST: f64 = 1e-32;
/// Where the lanes that have no body are put, out of everyone's way.
const PARKED: f32 = 2.0 * FURTHEST as f32;

/// Single precision has too few digits for these bodies, or too small a range.
pub struct Unfit;

/// The bodies of one partner after another, and parked ones up to a whole vector.
pub struct Neighbourhood<const PARTS: usize> {
    x: Vec<f32>,
    y: Vec<f32>,
    strength: Vec<f32>,
    /// For each body, from its pairs with those before it.
    from_earlier: Effect<Vec<f32>, PARTS>,
    /// For each of the leaf's bodies, from its pairs with those after it.
    from_later: Effect<Vec<f32>, PARTS>,
}

impl<const PARTS: usize> Neighbourhood<PARTS> {
    pub fn new() -> Self {
        let sums = [const { Vec::new() }; PARTS];
        Self {
            x: Vec::new(),
            y: Vec::new(),
            strength: Vec::new(),
            from_earlier: sums.clone(),
            from_later: sums,
        }
    }

    /// Appends the effect on each body of the partners that feel the leaf.
    #[simd]
    pub fn sum<S: Simd>(
        &mut self,
        simd: S,
        bodies: &Bodies,
        partners: &Partners,
        effects: &mut Effect<Vec<f64>, PARTS>,
    ) -> Result<(), Unfit> {
        let units = Units::new(&partners.cells, bodies.softening)?;
        self.load(simd, bodies, &partners.cells, &units);
        let softening = (bodies.softening / units.length) as f32;
        self.sum_pairs(simd, partners.cells[0].bodies.len(), softening)?;

        let count = count_bodies(partners.that_feel());
        for (part, effects) in effects.iter_mut().enumerate() {
            let unit = units.strength / units.length / if part < PULL { units.length } else { 1.0 };
            let sums = &mut self.from_earlier[part][..count];
            sums.iter_mut().zip(&self.from_later[part]).for_each(|(sum, more)| *sum += more);
            effects.resize(count, 0.0);
            for ((effect, sum), strength) in effects.iter_mut().zip(&*sums).zip(&self.strength) {
                *effect = f64::from(sum / strength) * unit;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, bodies: &Bodies, cells: &[&Cell], units: &Units) {
        let count = count_bodies(cells);
        let mut columns = [&mut self.x, &mut self.y, &mut self.strength];
        columns.iter_mut().for_each(|column| column.resize(count + LANES, 0.0));
        let (per_length, per_strength) = (per(units.length), per(units.strength));
        let mut place = 0;
        for cell in cells {
            for first in cell.bodies.clone().step_by(LANES) {
                let Batch { x, y, strength, .. } =
                    bodies.batch(simd, first, &cell.bodies, cells[0].outline.middle);
                let scaled = [x * per_length, y * per_length, strength * per_strength];
                for (column, values) in columns.iter_mut().zip(scaled) {
                    single(values).store_slice(&mut column[place..][..LANES]);
                }
                place += LANES.min(cell.bodies.end - first);
            }
        }
        for (column, parked) in columns.into_iter().zip([PARKED, 0.0, 0.0]) {
            column[count..][..LANES].fill(parked);
            column.truncate(count.next_multiple_of(LANES));
        }
    }

    /// Pairs each of the first `own` bodies with all that come after it.
    #[simd]
    fn sum_pairs<S: Simd>(&mut self, simd: S, own: usize, softening: f32) -> Result<(), Unfit> {
        let vectors = self.x.len() / LANES;
        let columns =
            [&self.x, &self.y, &self.strength].map(|column| &column.as_chunks().0[..vectors]);
        let mut from_earlier = self.from_earlier.each_mut().map(|sums| {
            sums.clear();
            sums.resize(vectors * LANES, 0.0);
            &mut sums.as_chunks_mut().0[..vectors]
        });
        self.from_later.iter_mut().for_each(|sums| sums.resize(own, 0.0));

        let mut least_squared = f32x8::splat(simd, 1.0);
        // Two bodies at a time share the loads and stores. An odd one goes with a weightless twin.
        for a in (0..own).step_by(2) {
            let b = (a + 1).min(own - 1);
            let mut rows =
                [a, b].map(|body| Row::new(simd, &self.x, &self.y, &self.strength, body));
            if a == b {
                rows[1].strength *= 0.0;
            }
            let start = a / LANES;
            let others = Others::new(simd, columns, start, softening);
            let first = [others.after(a % LANES), others.after(b % LANES)];
            meet(&mut rows, first, &mut from_earlier, start, &mut least_squared);
            for vector in start + 1..vectors {
                let others = Others::new(simd, columns, vector, softening);
                meet(&mut rows, [others; 2], &mut from_earlier, vector, &mut least_squared);
            }
            for (part, sums) in self.from_later.iter_mut().enumerate() {
                sums[b] = rows[1].sums[part].reduce_sum();
                sums[a] = rows[0].sums[part].reduce_sum();
            }
        }
        if least_squared.simd_ge(CLOSEST * CLOSEST).all_true() { Ok(()) } else { Err(Unfit) }
    }
}

fn count_bodies(cells: &[&Cell]) -> usize {
    cells.iter().map(|cell| cell.bodies.len()).sum()
}

struct Units {
    length: f64,
    strength: f64,
}

impl Units {
    #[inline(always)]
    fn new(cells: &[&Cell], softening: f64) -> Result<Self, Unfit> {
        let leaf = &cells[0].outline;
        let length = leaf.radius.max(softening);
        let (mut weakest, mut strongest, mut furthest) = (f64::INFINITY, 0f64, 0f64);
        for Cell { outline, .. } in cells {
            weakest = weakest.min(outline.weakest);
            strongest = strongest.max(outline.strongest);
            furthest =
                furthest.max((outline.middle - leaf.middle).abs().element_sum() + outline.radius);
        }
        // The leaf's own radius and the softening can each add a unit.
        let (strength, furthest) = (strongest / STRONGEST, 2.0 + furthest / length);
        let (weakest, cube) = (weakest / strength, furthest * furthest * furthest);
        let has_units = strength.is_normal() && (strength / length / length).is_normal();
        let fits = has_units && furthest < FURTHEST && weakest * weakest > FAINTEST * cube;
        if fits { Ok(Self { length, strength }) } else { Err(Unfit) }
    }
}

/// One body, in every lane, and the sums of its pairs so far.
struct Row<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
    strength: f32x8<S>,
    sums: Effect<f32x8<S>, PULL_AND_DEPTH>,
}

/// Eight bodies that a row meets.
#[derive(Clone, Copy)]
struct Others<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
    strength: f32x8<S>,
    softening_squared: f32x8<S>,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    fn new(simd: S, x: &[f32], y: &[f32], strength: &[f32], body: usize) -> Self {
        Self {
            x: f32x8::splat(simd, x[body]),
            y: f32x8::splat(simd, y[body]),
            strength: f32x8::splat(simd, strength[body]),
            sums: [f32x8::splat(simd, 0.0); PULL_AND_DEPTH],
        }
    }

    /// The law itself. Returns the softened distances squared, and what the others do to the body.
    #[inline(always)]
    fn pair(&self, others: Others<S>) -> (f32x8<S>, Effect<f32x8<S>, PULL_AND_DEPTH>) {
        let (x, y) = (others.x - self.x, others.y - self.y);
        let squared = x * x + y * y + others.softening_squared;
        let weight = self.strength * others.strength / (squared * squared.sqrt());
        (squared, [weight * x, weight * y, weight * squared])
    }
}

impl<S: Simd> Others<S> {
    #[inline(always)]
    fn new(simd: S, [x, y, strength]: [&[[f32; LANES]]; 3], vector: usize, softening: f32) -> Self {
        Self {
            x: f32x8::simd_from(simd, x[vector]),
            y: f32x8::simd_from(simd, y[vector]),
            strength: f32x8::simd_from(simd, strength[vector]),
            softening_squared: f32x8::splat(simd, softening * softening),
        }
    }

    /// Those up to `lane` become weightless, and never seem close.
    #[inline(always)]
    fn after(self, lane: usize) -> Self {
        let simd = self.x.simd;
        let stays = numbered(simd).simd_gt(f32::from(lane as u8));
        Self {
            strength: stays.select(self.strength, f32x8::splat(simd, 0.0)),
            softening_squared: stays.select(self.softening_squared, f32x8::splat(simd, 1.0)),
            ..self
        }
    }
}

/// Adds the pairs of two rows with one `vector` of others to the sums of both sides.
#[inline(always)]
fn meet<S: Simd, const PARTS: usize>(
    [a, b]: &mut [Row<S>; 2],
    others: [Others<S>; 2],
    from_earlier: &mut Effect<&mut [[f32; LANES]], PARTS>,
    vector: usize,
    least_squared: &mut f32x8<S>,
) {
    let ((a_squared, on_a), (b_squared, on_b)) = (a.pair(others[0]), b.pair(others[1]));
    *least_squared = least_squared.min(a_squared.min(b_squared));
    for (part, sums) in from_earlier.iter_mut().enumerate() {
        a.sums[part] += on_a[part];
        b.sums[part] += on_b[part];
        let (before, both) = (f32x8::simd_from(a.x.simd, sums[vector]), on_a[part] + on_b[part]);
        sums[vector] = if part < PULL { before - both } else { before + both }.to_array();
    }
}
