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
const MOST_STEPS: usize = 2_000;
const SHORTEST_STEP: f64 = 1e-14;
/// The depth of a pass that takes under this share of the whole is skipped.
const INSTANT: f64 = 1e-8;
/// Radians off course, at that depth, which rounding can account for.
const DEAD_ON: f64 = 1e-10;

/// How far a point moved, and how much its velocity changed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub pos: Vec2,
    pub vel: Vec2,
}

#[derive(Default)]
pub struct Followed {
    pub changes: Vec<Change>,
    /// Whether two points went right through each other.
    pub centres_met: bool,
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
pub fn follow(sky: &Sky, other_forces: &[Vec2], span: f64) -> Option<Followed> {
    let count = sky.points.len();
    let mut changes = vec![Change::default(); count];
    let mut paths = vec![Series::<Vec2>::default(); count];
    // Each pair has its own offset, which keeps its digits however small it gets.
    let pair = |(a, b): (usize, usize)| PairSeries {
        offset: [sky.points[b].pos - sky.points[a].pos; MOST_TERMS],
        ..PairSeries::default()
    };
    let mut pairs: Vec<_> = pairs_among(count).map(pair).collect();
    let (mut left, mut step, mut centres_met) = (span, span, false);
    for _ in 0..MOST_STEPS {
        if left <= SHORTEST_STEP * span {
            return Some(Followed { changes, centres_met });
        }
        if step < INSTANT * span && sky.softening == 0.0 {
            centres_met |= skip_depths(sky, &mut changes, &mut pairs, INSTANT * span);
        }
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
        for ((a, b), pair) in pairs_among(count).zip(&mut pairs) {
            pair.offset[0] += (1..terms)
                .rev()
                .fold(Vec2::ZERO, |sum, k| (sum + (paths[b][k] - paths[a][k])) * share);
        }
        left -= step * share;
        step *= 2.0 * share;
    }
    None
}

/// Takes each pair that is within an `instant` of its nearest to the mirror image of where it is, on the way
/// out. Returns whether a pair that attracts was dead on course. That goes straight on, as it would with any
/// softening.
fn skip_depths(sky: &Sky, changes: &mut [Change], pairs: &mut [PairSeries], instant: f64) -> bool {
    let (points, mut centres_met) = (&sky.points, false);
    for (index, (a, b)) in pairs_among(points.len()).enumerate() {
        let (offset, vel) = (
            pairs[index].offset[0],
            (points[b].vel + changes[b].vel) - (points[a].vel + changes[a].vel),
        );
        if offset.length_squared() >= -offset.dot(vel) * instant {
            continue;
        }
        let pulls = [(a, b), (b, a)]
            .map(|(on, by)| if points[on].fixed { 0.0 } else { points[on].pull_by(&points[by]) });
        let (strength, swirl) = (pulls[0] + pulls[1], offset.perp_dot(vel));
        if strength == 0.0 {
            continue;
        }
        let axis = (vel.perp() * swirl + offset.normalize() * strength).normalize();
        let is_dead_on = strength > 0.0 && swirl.abs() <= DEAD_ON * offset.length() * vel.length();
        let (jump, kick) = match is_dead_on {
            true => (-2.0 * offset, Vec2::ZERO),
            false => (
                -2.0 * offset.reject_from_normalized(axis),
                -2.0 * vel.project_onto_normalized(axis),
            ),
        };
        centres_met |= is_dead_on;
        let share = |point: usize| {
            (f64::from(point == b) * pulls[1] - f64::from(point == a) * pulls[0]) / strength
        };
        for point in [a, b] {
            changes[point].pos += jump * share(point);
            changes[point].vel += kick * share(point);
        }
        pairs_among(points.len())
            .zip(&mut *pairs)
            .for_each(|((a, b), pair)| pair.offset[0] += jump * (share(b) - share(a)));
    }
    centres_met
}

fn pairs_among(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|a| (0..a).map(move |b| (a, b)))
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
        path[1] = (point.vel + change.vel) * step;
    }
    let mut accs = other_forces.to_vec();
    let (mut excess, mut last_excess) = (f64::INFINITY, f64::INFINITY);
    for k in 0..MOST_TERMS - 2 {
        for ((a, b), pair) in pairs_among(points.len()).zip(pairs.iter_mut()) {
            let offset = if k == 0 { pair.offset[0] } else { paths[b][k] - paths[a][k] };
            let pull = pair.extend(k, offset, sky.softening);
            accs[a] += pull * points[a].pull_by(&points[b]);
            accs[b] -= pull * points[b].pull_by(&points[a]);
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
