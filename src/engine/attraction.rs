//! Mutual gravity between point masses. It knows nothing of balls or contacts.

mod taylor;
mod tree;

use crate::math::Vec2;
pub use taylor::follow;
use tree::Tree;

/// Up to this many points are followed to rounding error. That costs ten times a plain step.
pub const FEW: usize = 40;
/// Up to this many, summing every pair is about as fast as the tree, and has no error.
const SUMMED_DIRECTLY: usize = 500;

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub pos: Vec2,
    pub vel: Vec2,
    /// Its mass times the constant of attraction.
    pub strength: f64,
    pub fixed: bool,
}

#[derive(Clone, Debug)]
pub struct Sky {
    pub points: Vec<Point>,
    pub softening: f64,
}

/// The acceleration of each point.
pub fn pulls(sky: &Sky) -> Vec<Vec2> {
    sum_over_sources(sky, |offset, strength, inverse| {
        offset * (strength * inverse * inverse * inverse)
    })
}

/// The potential at each point, from all of the others.
pub fn potentials(sky: &Sky) -> Vec<f64> {
    sum_over_sources(sky, |_, strength, inverse| -strength * inverse)
}

/// Sums `term(offset, strength, 1 / distance)` over what attracts each point.
fn sum_over_sources<T: Copy + Default + std::ops::AddAssign>(
    sky: &Sky,
    term: impl Fn(Vec2, f64, f64) -> T,
) -> Vec<T> {
    let leaf_size =
        if sky.points.len() <= SUMMED_DIRECTLY { SUMMED_DIRECTLY } else { tree::LEAF_SIZE };
    let mut sums = vec![T::default(); sky.points.len()];
    Tree::new(&sky.points, leaf_size).for_each_leaf(|own, far| {
        for (place, target) in own.iter().enumerate() {
            let mut sum = T::default();
            for source in far.iter().chain(&own[..place]).chain(&own[place + 1..]) {
                let offset = source.pos - target.pos;
                let squared = offset.length_squared() + sky.softening * sky.softening;
                // Two points on the very same spot pull each other nowhere.
                if squared > 0.0 {
                    sum += term(offset, source.strength, 1.0 / squared.sqrt());
                }
            }
            sums[target.index] = sum;
        }
    });
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::direction;

    /// The figures in `docs/physics.md` come from here.
    #[test]
    fn the_tree_is_close_to_the_direct_sum() {
        let mut random = oorandom::Rand64::new(1);
        let mut point = |_| {
            let pos = direction(7.0 * random.rand_float()) * random.rand_float().sqrt();
            Point { pos, vel: Vec2::ZERO, strength: 1.0, fixed: false }
        };
        let sky = Sky { points: (0..4000).map(&mut point).collect(), softening: 0.01 };
        let exact = |at: &Point| -> Vec2 {
            let offsets = sky.points.iter().map(|other| other.pos - at.pos);
            offsets.map(|offset| offset * (offset.length_squared() + 1e-4).powf(-1.5)).sum()
        };
        let pairs = sky.points.iter().map(exact).zip(pulls(&sky));
        let mut errors: Vec<_> =
            pairs.map(|(exact, pull)| exact.distance(pull) / exact.length()).collect();
        errors.sort_by(f64::total_cmp);
        let (median, worst_percent) = (errors[2000], errors[3960]);
        println!("median {median}, 99th percentile {worst_percent}");
        assert!(median < 0.01 && worst_percent < 0.1);
    }

    #[test]
    fn many_points_on_one_spot_end_the_tree() {
        let point = Point { pos: Vec2::ONE, vel: Vec2::ZERO, strength: 1.0, fixed: false };
        let sky = Sky { points: vec![point; 600], softening: 0.0 };
        assert!(pulls(&sky).iter().all(|&pull| pull == Vec2::ZERO));
    }
}
