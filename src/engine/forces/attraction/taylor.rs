//! Follows a few attracting points to rounding error, by the Taylor series of their paths.
//!
//! The law of motion gives each term of the series from the ones before. Terms are added until
//! they vanish in rounding; where that takes too many, as in a close pass, the step is cut.

use super::Sky;
use crate::math::Vec2;

const MOST_TERMS: usize = 20;
/// A term that is this share of the first ones, or less, ends the series.
const VANISHED: f64 = 1e-17;
/// Steps in one call. A pass that needs more, or a step below `SHORTEST_STEP` of the whole, is
/// a collision of two centres.
const MOST_STEPS: usize = 1_000;
const SHORTEST_STEP: f64 = 1e-14;

/// How far a point moved, and how much its velocity changed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub pos: Vec2,
    pub vel: Vec2,
}

/// Coefficients of powers of (time / step).
type Series<T> = [T; MOST_TERMS];

/// The series of two points' offset, of its square, and of that to the power -3/2.
#[derive(Clone, Copy, Default)]
struct PairSeries {
    offset: Series<Vec2>,
    square: Series<f64>,
    inverse_cube: Series<f64>,
}

/// What `span` seconds do to each point, under the attraction and its entry in `other_forces`.
pub fn follow(sky: &Sky, other_forces: &[Vec2], span: f64) -> Option<Vec<Change>> {
    let count = sky.points.len();
    // Kept apart from the positions, so that a close pair's offset keeps its digits.
    let mut changes = vec![Change::default(); count];
    let mut paths = vec![Series::<Vec2>::default(); count];
    let mut pairs = vec![PairSeries::default(); count * count.saturating_sub(1) / 2];
    let (mut left, mut step) = (span, span);
    for _ in 0..MOST_STEPS {
        step = step.min(left);
        let (terms, excess) = expand(sky, other_forces, &changes, step, &mut paths, &mut pairs);
        // The last term goes with the step to the power of its order.
        let share = libm::pow(excess.max(1.0), -1.0 / (terms - 2) as f64);
        if share.is_nan() || step * share < SHORTEST_STEP * span {
            if step < SHORTEST_STEP * span {
                return None;
            }
            // The series overflowed, which says nothing of the step that would do.
            step *= 1e-3;
            continue;
        }
        for (change, path) in changes.iter_mut().zip(&paths) {
            let terms = || (1..terms).rev();
            change.pos += terms().fold(Vec2::ZERO, |sum, k| (sum + path[k]) * share);
            let slope = terms().take_while(|&k| k > 1);
            change.vel +=
                slope.fold(Vec2::ZERO, |sum, k| (sum + path[k] * k as f64) * share) / step;
        }
        left -= step * share;
        if left <= SHORTEST_STEP * span {
            return Some(changes);
        }
        step *= 2.0 * share;
    }
    None
}

/// Fills in the series for one `step`. Returns the number of terms, and how many times too large
/// the last ones still are.
fn expand(
    sky: &Sky,
    other_forces: &[Vec2],
    changes: &[Change],
    step: f64,
    paths: &mut [Series<Vec2>],
    pairs: &mut [PairSeries],
) -> (usize, f64) {
    let points = &sky.points;
    for ((path, point), change) in paths.iter_mut().zip(points).zip(changes) {
        (path[0], path[1]) = (change.pos, (point.vel + change.vel) * step);
    }
    let mut accs = other_forces.to_vec();
    let (mut excess, mut last_excess) = (f64::INFINITY, f64::INFINITY);
    for k in 0..MOST_TERMS - 2 {
        let indices = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        for ((a, b), pair) in indices.zip(pairs.iter_mut()) {
            let start = if k == 0 { points[b].pos - points[a].pos } else { Vec2::ZERO };
            let pull = pair.extend(k, start + (paths[b][k] - paths[a][k]), sky.softening);
            accs[a] += pull * points[b].strength;
            accs[b] -= pull * points[a].strength;
        }
        (last_excess, excess) = (excess, 0.0);
        for ((path, acc), point) in paths.iter_mut().zip(&mut accs).zip(points) {
            let acc = std::mem::take(acc) * f64::from(u8::from(!point.fixed));
            path[k + 2] = acc * (step * step / ((k + 1) * (k + 2)) as f64);
            let size = |term: Vec2| term.abs().element_sum();
            if !path[k + 2].is_finite() {
                return (k + 3, f64::INFINITY);
            }
            excess = excess.max(size(path[k + 2]) / (VANISHED * (size(path[1]) + size(path[2]))));
        }
        // By symmetry every other term may be zero, so it takes two.
        if excess.max(last_excess) <= 1.0 {
            return (k + 3, 1.0);
        }
    }
    (MOST_TERMS, excess.max(last_excess))
}

impl PairSeries {
    /// Takes term `k` of the offset, and returns that of offset / distance³.
    fn extend(&mut self, k: usize, offset: Vec2, softening: f64) -> Vec2 {
        self.offset[k] = offset;
        self.square[k] = (0..=k).map(|i| self.offset[i].dot(self.offset[k - i])).sum();
        if k == 0 {
            self.square[0] += softening * softening;
        }
        let square = self.square[0];
        if square == 0.0 {
            return Vec2::ZERO;
        }
        self.inverse_cube[k] = if k == 0 {
            1.0 / (square * square.sqrt())
        } else {
            // p = s^(-3/2) satisfies s p' = -3/2 s' p, term by term.
            let term =
                |i: usize| (k as f64 + 0.5 * i as f64) * self.square[i] * self.inverse_cube[k - i];
            -(1..=k).map(term).sum::<f64>() / (k as f64 * square)
        };
        (0..=k).map(|i| self.offset[i] * self.inverse_cube[k - i]).sum()
    }
}
