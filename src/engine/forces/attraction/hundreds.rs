//! The pulls of `chord` among hundreds of points: every pair, in single precision.
//!
//! A place is held as two `f32`, of which the second is what the first leaves out. The offset of two
//! points is then right to seven digits of itself, and not just of the size of the sky.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use fearless_simd_macros::simd;

use crate::engine::parallel;
use crate::math::{Rect, Vec2};

const LANES: usize = 16;
/// The work is cut into so many pieces, however many threads there are.
const PIECES: usize = 8;
/// The unit of length is the size of the sky. A smaller offset than this would lose digits.
const CLOSEST: f32 = 1e-8;
/// In the units of strength. The pull of the strongest at the closest distance does not overflow,
/// and that of the weakest at the greatest keeps its digits.
const STRONGEST: f64 = 1e10;
const WEAKEST: f64 = 1e-25;
/// Where the lanes that have no point are put, out of everyone's way.
const PARKED: f32 = 2.0;

type Lanes = [f32; LANES];
/// By axis: the leading digits, and the rest.
type Place<T> = [[T; 2]; 2];

/// A point on its way through a slice.
pub struct Traveller {
    /// Where it is at the start and at the end.
    pub ends: [Vec2; 2],
    pub strength: f64,
    /// Points with the same label do not pull each other.
    pub label: usize,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block {
    ends: [Place<Lanes>; 2],
    strength: Lanes,
    label: Lanes,
}

/// The pulls on the points of a block, by axis.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Sums([Lanes; 2]);

/// The pull on each point, unless single precision has too few digits or too small a range for them.
pub fn pulls(points: &[Traveller], softening: f64, level: Level) -> Option<Vec<Vec2>> {
    let [first, last] = points.first()?.ends;
    let with = |all: Rect, it: &Traveller| all.union(Rect::spanning(it.ends[0], it.ends[1]));
    let bounds = points.iter().fold(Rect::spanning(first, last), with);
    let length = bounds.size().max_element().max(softening);
    let strength = points.iter().map(|it| it.strength.abs()).fold(0.0, f64::max) / STRONGEST;
    let unit = strength / length / length;
    let is_in_range = |it: &Traveller| it.strength.abs() >= WEAKEST * strength;
    if !(strength.is_normal() && unit.is_normal() && points.iter().all(is_in_range)) {
        return None;
    }

    let blocks = load(points, bounds.min.midpoint(bounds.max), length.recip(), strength.recip());
    let softening = (softening / length) as f32;
    let pieces = parallel::share_if(
        points.len() > parallel::PIECE,
        0..PIECES,
        |piece| dispatch!(level, simd => sum_piece(simd, &blocks, piece, softening)),
    );
    let mut pulls = vec![Vec2::ZERO; points.len()];
    for sums in pieces {
        for (pulls, Sums([x, y])) in pulls.chunks_mut(LANES).zip(&sums?) {
            for (pull, (&x, &y)) in pulls.iter_mut().zip(x.iter().zip(y)) {
                *pull += Vec2::new(x.into(), y.into()) * unit;
            }
        }
    }
    Some(pulls)
}

fn load(points: &[Traveller], origin: Vec2, per_length: f64, per_strength: f64) -> Vec<Block> {
    let parked = [[[[PARKED; LANES], [0.0; LANES]]; 2]; 2];
    let empty = Block { ends: parked, strength: [0.0; LANES], label: [-1.0; LANES] };
    let mut blocks = vec![empty; points.len().div_ceil(LANES)];
    for (block, points) in blocks.iter_mut().zip(points.chunks(LANES)) {
        for (lane, point) in points.iter().enumerate() {
            for (place, pos) in block.ends.iter_mut().zip(point.ends) {
                let pos = (pos - origin) * per_length;
                for ([leading, rest], exact) in place.iter_mut().zip(pos.to_array()) {
                    leading[lane] = exact as f32;
                    rest[lane] = (exact - f64::from(leading[lane])) as f32;
                }
            }
            block.strength[lane] = (point.strength * per_strength) as f32;
            block.label[lane] = point.label as f32;
        }
    }
    blocks
}

/// Pairs each of one `piece` of the blocks with itself and with all that come after it.
#[simd]
fn sum_piece<S: Simd>(
    simd: S,
    blocks: &[Block],
    piece: usize,
    softening: f32,
) -> Option<Vec<Sums>> {
    let wide = |lanes: Lanes| f32x16::simd_from(simd, lanes);
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    let (mut sums, mut closest) = (vec![Sums::default(); blocks.len()], one);
    // Early blocks have more to do. Dealing them out to and fro evens that out.
    let is_ours = |it: &usize| [piece, 2 * PIECES - 1 - piece].contains(&(it % (2 * PIECES)));
    for own in (0..blocks.len()).filter(is_ours) {
        let (ours, mut on_ours) = (&blocks[own], [[zero; 2]; LANES]);
        for (theirs, Sums(on_theirs)) in blocks[own..].iter().zip(&mut sums[own..]) {
            let mut back = [zero; 2];
            for (lane, on_point) in on_ours.iter_mut().enumerate() {
                let (x0, y0) = offsets(simd, &theirs.ends[0], &ours.ends[0], lane);
                let (x1, y1) = offsets(simd, &theirs.ends[1], &ours.ends[1], lane);
                let s0 = (x0 * x0 + y0 * y0 + softening * softening).sqrt();
                let s1 = (x1 * x1 + y1 * y1 + softening * softening).sqrt();
                let counts = wide(theirs.label).simd_ne(ours.label[lane]);
                closest = counts.select(closest.min(s0.min(s1)), closest);
                let inverse = counts.select(one / (s0 * s1 * (s0 + s1)), zero);
                let pull = [(x0 + x1) * inverse, (y0 + y1) * inverse];
                for axis in 0..2 {
                    on_point[axis] += pull[axis] * wide(theirs.strength);
                    back[axis] -= pull[axis] * ours.strength[lane];
                }
            }
            // Within a block, each pair has been met from both of its sides.
            if !std::ptr::eq(ours, theirs) {
                (0..2)
                    .for_each(|axis| on_theirs[axis] = (back[axis] + wide(on_theirs[axis])).into());
            }
        }
        for (lane, [x, y]) in on_ours.into_iter().enumerate() {
            sums[own].0[0][lane] += x.reduce_sum();
            sums[own].0[1][lane] += y.reduce_sum();
        }
    }
    closest.simd_ge(CLOSEST).all_true().then_some(sums)
}

/// From one `lane` of our places to all of theirs.
#[inline(always)]
fn offsets<S: Simd>(
    simd: S,
    [x, y]: &Place<Lanes>,
    [our_x, our_y]: &Place<Lanes>,
    lane: usize,
) -> (f32x16<S>, f32x16<S>) {
    let (leading_x, rest_x) = (f32x16::simd_from(simd, x[0]), f32x16::simd_from(simd, x[1]));
    let (leading_y, rest_y) = (f32x16::simd_from(simd, y[0]), f32x16::simd_from(simd, y[1]));
    (
        (leading_x - our_x[0][lane]) + (rest_x - our_x[1][lane]),
        (leading_y - our_y[0][lane]) + (rest_y - our_y[1][lane]),
    )
}
