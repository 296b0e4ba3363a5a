//! The field that distant cells make in eight cells at once, and which cells count as distant.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8, mask32x8, mask64x8};
use fearless_simd_macros::simd;

use super::lanes::{double, gather, per, single};
use super::outline::Outline;
use super::series::{self, Bearing, DEGREE, Series, TERMS};
use super::tree::Cell;
use super::{Effect, PULL_AND_DEPTH};

/// The error that one source may be expected to make, as a share of the target's typical pull.
const TOLERANCE: f32 = 3e-5;
/// The most that the two cells may take of their distance. At 1 the series would not converge.
const WIDEST: f32 = 0.85;
/// A target's outermost body bears all of an error, but those of a source's bodies partly cancel.
/// Its spread counts by this share.
const UNCANCELLED: f64 = 0.85;
/// A pull of more typical ones than this would not leave single precision enough room.
const STRONGEST: f32 = 1e20;

/// One bit for each lane.
pub type Lanes = u8;

/// The field in one cell, as a series about its middle.
pub struct Field {
    radius: f64,
    /// About what its bodies feel: the strongest `inner_pull` of any cell that they are in.
    typical_pull: f64,
    /// At the middle. It stays out of the series, for it does not shrink with the cell.
    depth: f64,
    /// Of the depth, in units of the radius and of the typical pull.
    derivatives: Series<f32>,
}

/// The fields in the children of one cell, one in each lane.
pub struct Fields<S: Simd> {
    x: f64x8<S>,
    y: f64x8<S>,
    radius: f64x8<S>,
    typical_pull: f64x8<S>,
    per_typical_pull: f64x8<S>,
    softening: f64,
    depth: f64x8<S>,
    derivatives: Series<f32x8<S>>,
}

/// A source cell as eight targets see it.
pub struct Sighting<'a, S: Simd> {
    source: &'a Outline,
    bearing: Bearing<S>,
    /// Its strength over its distance.
    depth: f64x8<S>,
    /// The targets for which its series is good enough.
    pub distant: Lanes,
    /// Those that are on the very same spot as all of it, and so feel nothing.
    pub coincident: Lanes,
}

/// About how hard a group's bodies pull on each other. The strongest is left out, because it does
/// not feel itself, and has to be moved as well as the others.
fn inner_pull(group: &Outline, softening: f64) -> f64 {
    let inverse = per((group.radius * group.radius + softening * softening).sqrt());
    (group.strength - group.strongest) * inverse * inverse * (group.radius * inverse)
}

impl Field {
    /// That of the root, which has nothing outside it.
    pub fn none(root: &Outline, softening: f64) -> Self {
        // Bodies that are all on one spot have no pull to be accurate about.
        let pull = if root.radius > 0.0 { inner_pull(root, softening) } else { f64::MAX };
        let typical_pull = pull.max(f64::MIN_POSITIVE);
        Self { radius: root.radius, typical_pull, depth: 0.0, derivatives: [0.0; TERMS] }
    }

    /// Its effect at eight offsets from the middle.
    #[simd]
    pub fn effect<S: Simd>(&self, x: f64x8<S>, y: f64x8<S>) -> Effect<f64x8<S>, PULL_AND_DEPTH> {
        let (depth, [_, slope_x, slope_y, ..]) = self.at(x, y);
        [double(slope_x) * self.typical_pull, double(slope_y) * self.typical_pull, depth]
    }

    /// The same field, about the middles of the cell's children.
    #[inline(always)]
    pub fn handed_down<S: Simd>(&self, simd: S, cell: &Cell, softening: f64) -> Fields<S> {
        let children = &cell.children;
        let x = gather(simd, children, |child| child.outline.middle.x);
        let y = gather(simd, children, |child| child.outline.middle.y);
        let radius = gather(simd, children, |child| child.outline.radius);
        let typical_pull = gather(simd, children, |child| {
            inner_pull(&child.outline, softening).max(self.typical_pull)
        });
        let per_typical_pull = 1.0 / typical_pull;

        let (depth, mut derivatives) =
            self.at(x - cell.outline.middle.x, y - cell.outline.middle.y);
        let pull = single(per_typical_pull * self.typical_pull);
        series::rescale(&mut derivatives, pull, single(radius * per(self.radius)));
        Fields { x, y, radius, typical_pull, per_typical_pull, softening, depth, derivatives }
    }

    /// The depth at eight offsets from the middle, and its derivatives there.
    #[inline(always)]
    fn at<S: Simd>(&self, x: f64x8<S>, y: f64x8<S>) -> (f64x8<S>, Series<f32x8<S>>) {
        let offset = [single(x * per(self.radius)), single(y * per(self.radius))];
        let mut derivatives = series::moved(&self.derivatives, offset);
        let gain = std::mem::replace(&mut derivatives[0], f32x8::splat(x.simd, 0.0));
        (double(gain) * (self.radius * self.typical_pull) + self.depth, derivatives)
    }
}

impl<S: Simd> Fields<S> {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Field {
        Field {
            radius: self.radius[lane],
            typical_pull: self.typical_pull[lane],
            depth: self.depth[lane],
            derivatives: std::array::from_fn(|term| self.derivatives[term][lane]),
        }
    }

    #[inline(always)]
    pub fn smaller_than(&self, radius: f64) -> Lanes {
        self.radius.simd_lt(radius).to_bitmask() as Lanes
    }

    #[inline(always)]
    pub fn sight<'a>(&self, source: &'a Outline) -> Sighting<'a, S> {
        let (x, y) = (source.centre.x - self.x, source.centre.y - self.y);
        let squared = x * x + y * y + self.softening * self.softening;
        let inverse = 1.0 / squared.sqrt();
        let depth = inverse * source.strength;
        let bearing = Bearing {
            direction: [single(x * inverse), single(y * inverse)],
            source_size: single(inverse * source.reach),
            target_size: single(inverse * self.radius),
            pull: single(depth * inverse * self.per_typical_pull),
        };
        // The error is about the first term that is left out.
        let width = bearing.target_size + single(inverse * (UNCANCELLED * source.spread));
        let error = series::geometric(bearing.pull, width)[DEGREE];
        let distant = error.simd_lt(TOLERANCE)
            & (bearing.source_size + bearing.target_size).simd_lt(WIDEST)
            & bearing.pull.simd_lt(STRONGEST);
        let apart = (squared + self.radius + source.reach).simd_gt(0.0);
        let (distant, coincident) = (distant.to_bitmask() as Lanes, !apart.to_bitmask() as Lanes);
        Sighting { source, bearing, depth, distant, coincident }
    }

    #[simd]
    pub fn add(&mut self, _: S, sightings: &[Sighting<S>]) {
        for Sighting { source, bearing, depth, .. } in sightings {
            let share = series::add_source(
                &mut self.derivatives,
                &source.moments,
                source.is_signed,
                bearing,
            );
            self.depth += *depth * double(share);
        }
    }
}

impl<S: Simd> Sighting<'_, S> {
    /// As if the other targets could not see the source.
    #[inline(always)]
    pub fn only_from(mut self, targets: Lanes) -> Self {
        let simd = self.depth.simd;
        let sees = mask32x8::from_bitmask(simd, targets.into());
        let Bearing { direction: [x, y], source_size, target_size, pull } = &mut self.bearing;
        for values in [x, y, source_size, target_size, pull] {
            *values = sees.select(*values, f32x8::splat(simd, 0.0));
        }
        let sees = mask64x8::from_bitmask(simd, targets.into());
        self.depth = sees.select(self.depth, f64x8::splat(simd, 0.0));
        self
    }
}
