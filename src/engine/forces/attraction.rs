//! Mutual gravity between point masses, and the same law between charges. It knows nothing of balls
//! or contacts.
//!
//! | for | method | module |
//! |---|---|---|
//! | a few points, and close passes | Taylor series in time | `passes`, `groups`, then `taylor` |
//! | the rest of a slice | a constant pull that does the right work | `chord`, then `hundreds` |
//! | the pulls of hundreds at an instant | every pair | `direct` |
//! | those of more | the fast multipole method | `tree`, then `walk`, then `share` |
//!
//! The bits do not depend on the processor or on the threads: each vector has a fixed width,
//! no operation is fused or estimated by the hardware, and each sum has one order.

mod bodies;
mod chord;
mod cut;
mod direct;
mod far;
mod groups;
mod hundreds;
mod lanes;
mod leaf;
mod near;
mod outline;
mod passes;
mod series;
mod share;
mod taylor;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

use fearless_simd::{Level, Simd};

use crate::math::Vec2;
use bodies::Bodies;
pub use chord::{SUMMED_EXACTLY, SUMMED_IN_PAIRS, chord_pulls};
pub use groups::{close_groups, follow_group, is_tight};
pub use taylor::{Change, Followed};
use tree::Cell;

/// Up to this many points are followed to rounding error. That costs ten times a plain step.
pub const FEW: usize = 40;
/// Up to this many, summing every pair is cheap enough, and has no error.
const SUMMED_DIRECTLY: usize = 500;
/// Work on fewer bodies than this is over before another thread has woken up.
const WORTH_SHARING: usize = 2_000;

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub pos: Vec2,
    pub vel: Vec2,
    /// Its mass times the constant of attraction.
    pub strength: f64,
    /// Its charge times Coulomb's constant.
    pub charge: f64,
    /// Its charge over its mass, or zero if it is fixed.
    pub response: f64,
    pub fixed: bool,
}

impl Point {
    /// One that only pulls, or pushes if its `strength` is below zero.
    pub fn source(pos: Vec2, strength: f64) -> Self {
        Self { pos, vel: Vec2::ZERO, strength, charge: 0.0, response: 0.0, fixed: false }
    }

    /// Its acceleration towards a `source` at a distance of 1.
    #[inline(always)]
    pub fn pull_by(&self, source: &Self) -> f64 {
        source.strength - self.response * source.charge
    }
}

#[derive(Clone, Debug)]
pub struct Sky {
    pub points: Vec<Point>,
    pub softening: f64,
}

/// What bodies do to another has three parts: the pull along x, that along y, and the *depth*,
/// which is the potential without its minus sign. A sum finds the first `PARTS` of them.
type Effect<T, const PARTS: usize> = [T; PARTS];
const PULL: usize = 2;
const PULL_AND_DEPTH: usize = 3;

/// The acceleration of each point by the strengths of the others.
pub fn pulls(sky: &Sky) -> Vec<Vec2> {
    effects::<PULL>(sky, Level::new()).into_iter().map(Vec2::from).collect()
}

/// The potential at each point, from the strengths of all the others.
pub fn potentials(sky: &Sky) -> Vec<f64> {
    effects::<PULL_AND_DEPTH>(sky, Level::new()).into_iter().map(|[_, _, depth]| -depth).collect()
}

fn effects<const PARTS: usize>(sky: &Sky, level: Level) -> Vec<Effect<f64, PARTS>> {
    cfg_select! {
        // The other sets of x86 would gain little at eight lanes, and each is slow to compile.
        target_arch = "x86_64" => match level.as_avx2() {
            Some(avx2) => sum(avx2, sky),
            None => sum(level.as_sse2().expect("x86-64 includes SSE2"), sky),
        },
        _ => fearless_simd::dispatch!(level, simd => sum(simd, sky)),
    }
}

fn sum<S: Simd, const PARTS: usize>(simd: S, sky: &Sky) -> Vec<Effect<f64, PARTS>> {
    let mut bodies = Bodies::new(sky);
    let all = 0..bodies.len();
    if all.len() <= SUMMED_DIRECTLY {
        return all.clone().map(|body| direct::effect(simd, &bodies, body, &all)).collect();
    }
    let root = Cell::root(simd, &mut bodies);
    let leaves = walk::leaves(simd, &root, sky.softening);
    share::totals(simd, &bodies, &leaves)
}
