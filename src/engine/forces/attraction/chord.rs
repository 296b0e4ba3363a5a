//! The constant pulls whose work, from the start of each point's way to its end, is just what the
//! potential energy falls by. They are known as a discrete gradient.
//!
//! For a pair whose offset goes from r₀ to r₁, at the distances s₀ and s₁, that is the strength times
//! (r₀ + r₁) / (s₀ s₁ (s₀ + s₁)). Where the ways are short beside the distance, it is the ordinary pull
//! at their middles, and the multipole method can find it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use fearless_simd_macros::simd;

use super::hundreds::{self, Traveller};
use super::lanes::LANES;
use super::passes::{Pass, close_passes};
use super::{Point, Sky, pulls};
use crate::math::Vec2;

/// Up to this many points, every pair is summed.
pub const SUMMED_IN_PAIRS: usize = 1_000;
/// Up to this many, that is in double precision. The energy that more may be off by is far above the
/// rounding of `f32`.
pub const SUMMED_EXACTLY: usize = 300;
/// Among more, so is every pair with one that has this share of all the strength.
const HEAVY: f64 = 0.02;
/// Two middles that are closer than this share of their pass's way are taken for one. Their pull would
/// be too large to take out again without loss.
const SAME_MIDDLE: f64 = 0.1;

/// The pull on each point as they all go their `ways` in `span` seconds, but for that between the members
/// of each of the `groups`.
pub fn chord_pulls(sky: &Sky, ways: &[Vec2], span: f64, groups: &[Vec<usize>]) -> Vec<Vec2> {
    let count = sky.points.len();
    let mut labels: Vec<usize> = (0..count).collect();
    groups.iter().for_each(|group| group.iter().for_each(|&point| labels[point] = group[0]));
    let by = |strength: fn(&Point) -> f64, points: &[usize]| {
        let strengths: Vec<_> = sky.points.iter().map(strength).collect();
        Chords { sky, strengths: &strengths, ways, labels: &labels }.pulls(points, span, groups)
    };
    let mut sums = match sky.points.iter().any(|point| point.strength > 0.0) {
        true => by(|point| point.strength, &(0..count).collect::<Vec<_>>()),
        false => vec![Vec2::ZERO; count],
    };
    let charged: Vec<_> = (0..count).filter(|&point| sky.points[point].charge != 0.0).collect();
    if !charged.is_empty() {
        // A positive charge pushes another as a negative mass would.
        let field = by(|point| -point.charge, &charged);
        charged.into_iter().for_each(|it| sums[it] += field[it] * sky.points[it].response);
    }
    sums
}

/// The sum for one of the two laws.
struct Chords<'a> {
    sky: &'a Sky,
    /// Those of the points, under this law.
    strengths: &'a [f64],
    ways: &'a [Vec2],
    /// The same for the points of one group.
    labels: &'a [usize],
}

impl Chords<'_> {
    /// The pulls among some `points`, which are in order.
    fn pulls(&self, points: &[usize], span: f64, groups: &[Vec<usize>]) -> Vec<Vec2> {
        let &Self { sky, strengths, ways, labels } = self;
        let mut sums = vec![Vec2::ZERO; strengths.len()];
        if let Some(pulls) = self.among_hundreds(points) {
            points.iter().zip(pulls).for_each(|(&point, pull)| sums[point] = pull);
            return sums;
        }
        let total: f64 = points.iter().map(|&point| strengths[point].abs()).sum();
        let is_heavy = |&point: &usize| {
            points.len() <= SUMMED_IN_PAIRS || strengths[point].abs() > HEAVY * total
        };
        let (heavy, light): (Vec<_>, Vec<_>) = points.iter().copied().partition(is_heavy);
        if !heavy.is_empty() {
            let order = [&heavy[..], &light].concat();
            dispatch!(Level::new(), simd => add_pairs(simd, self, &order, heavy.len(), &mut sums));
        }
        if !light.is_empty() {
            let pairs_of = |group: &'_ Vec<usize>| {
                let light: Vec<_> =
                    group.iter().copied().filter(|it| light.binary_search(it).is_ok()).collect();
                let pairs = (0..light.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
                pairs
                    .map(|pair| Pass::of(sky, ways, span, pair.map(|it| light[it])))
                    .collect::<Vec<_>>()
            };
            let mut passes = close_passes(sky, ways, span, &light);
            passes.retain(|pass| labels[pass.points[0]] != labels[pass.points[1]]);
            passes.extend(groups.iter().flat_map(pairs_of));
            self.add_crowd(&light, &passes, &mut sums);
        }
        sums
    }

    fn among_hundreds(&self, points: &[usize]) -> Option<Vec<Vec2>> {
        (SUMMED_EXACTLY + 1..=SUMMED_IN_PAIRS).contains(&points.len()).then_some(())?;
        let traveller = |&it: &usize| {
            let pos = self.sky.points[it].pos;
            let ends = [pos, pos + self.ways[it]];
            Traveller { ends, strength: self.strengths[it], label: self.labels[it] }
        };
        let travellers: Vec<_> = points.iter().map(traveller).collect();
        hundreds::pulls(&travellers, self.sky.softening, Level::new())
    }

    /// Adds the pulls among some `points`: at the middles of their ways, and then put right for close `passes`.
    fn add_crowd(&self, points: &[usize], passes: &[Pass], sums: &mut [Vec2]) {
        let Sky { points: all, softening } = self.sky;
        let mut middles: Vec<_> =
            all.iter().zip(self.ways).map(|(point, way)| point.pos + way * 0.5).collect();
        for &Pass { points: [a, b], way, .. } in passes {
            if middles[a].distance(middles[b]).max(*softening) < SAME_MIDDLE * way {
                middles[b] = middles[a];
            }
        }
        let at_middle = |&point: &usize| Point::source(middles[point], self.strengths[point]);
        let crowd = Sky { points: points.iter().map(at_middle).collect(), softening: *softening };
        points.iter().zip(pulls(&crowd)).for_each(|(&point, pull)| sums[point] += pull);

        let along = |first: Vec2, last: Vec2| {
            let [s0, s1] =
                [first, last].map(|it| (it.length_squared() + softening * softening).sqrt());
            if s0 * s1 > 0.0 { (first + last) / (s0 * s1 * (s0 + s1)) } else { Vec2::ZERO }
        };
        for &Pass { points: [a, b], .. } in passes {
            let (first, middle) = (all[b].pos - all[a].pos, middles[b] - middles[a]);
            let mut change = -along(middle, middle);
            if self.labels[a] != self.labels[b] {
                change += along(first, first + (self.ways[b] - self.ways[a]));
            }
            sums[a] += change * self.strengths[b];
            sums[b] -= change * self.strengths[a];
        }
    }
}

/// Eight points.
struct Batch<S: Simd> {
    pos: [f64x8<S>; 2],
    way: [f64x8<S>; 2],
    strength: f64x8<S>,
    label: f64x8<S>,
    place: f64x8<S>,
    sum: [f64x8<S>; 2],
}

/// Adds the pulls within each pair of which one is among the first so many `sources` in this `order`.
#[simd]
fn add_pairs<S: Simd>(
    simd: S,
    chords: &Chords,
    order: &[usize],
    sources: usize,
    sums: &mut [Vec2],
) {
    let (Chords { sky, strengths, ways, labels }, zero) = (chords, f64x8::splat(simd, 0.0));
    let mut batches = Vec::with_capacity(order.len().div_ceil(LANES));
    for (index, points) in order.chunks(LANES).enumerate() {
        let mut batch = Batch {
            pos: [zero; 2],
            way: [zero; 2],
            strength: zero,
            label: zero,
            place: zero,
            sum: [zero; 2],
        };
        for (lane, &point) in points.iter().enumerate() {
            for axis in 0..2 {
                (batch.pos[axis][lane], batch.way[axis][lane]) =
                    (sky.points[point].pos[axis], ways[point][axis]);
            }
            (batch.strength[lane], batch.label[lane]) = (strengths[point], labels[point] as f64);
            batch.place[lane] = (index * LANES + lane) as f64;
        }
        batches.push(batch);
    }
    let softening = sky.softening * sky.softening;
    for (place, &source) in order[..sources].iter().enumerate() {
        let (point, way, mut sum) = (sky.points[source], ways[source], [zero; 2]);
        for batch in &mut batches[place / LANES..] {
            let (x0, y0) = (batch.pos[0] - point.pos.x, batch.pos[1] - point.pos.y);
            let (x1, y1) = (x0 + (batch.way[0] - way.x), y0 + (batch.way[1] - way.y));
            let (s0, s1) =
                ((x0 * x0 + y0 * y0 + softening).sqrt(), (x1 * x1 + y1 * y1 + softening).sqrt());
            let cube = s0 * s1 * (s0 + s1);
            let counts = cube.simd_gt(zero)
                & batch.place.simd_gt(place as f64)
                & !batch.label.simd_eq(labels[source] as f64);
            let inverse = counts.select(1.0 / cube, zero);
            for (axis, pull) in [(x0 + x1) * inverse, (y0 + y1) * inverse].into_iter().enumerate() {
                sum[axis] += pull * batch.strength;
                batch.sum[axis] -= pull * strengths[source];
            }
        }
        sums[source] += Vec2::new(sum[0].reduce_sum(), sum[1].reduce_sum());
    }
    for (place, &point) in order.iter().enumerate() {
        let [x, y] = &batches[place / LANES].sum;
        sums[point] += Vec2::new(x[place % LANES], y[place % LANES]);
    }
}
