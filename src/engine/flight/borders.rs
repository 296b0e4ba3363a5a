//! Where a world is cut into strips. No result depends on it, so it may go by the number of threads.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use glam::{BVec4A, Vec2 as Point, Vec4};
use rustc_hash::FxBuildHasher;

use crate::engine::collide::Proxy;

/// The width of a halo at first and at least, in typical reaches.
const FIRST_HALO: f32 = 8.0;
const LEAST_HALO: f32 = 4.0;
/// A halo grows this much when it has been too narrow, and keeps this share in any slice. So a few
/// slices in a thousand have to be run again.
const WIDENING: f32 = 1.6;
const KEPT: f32 = 0.998;
/// Balls are mostly listed row by row. A cut along the rows lets each thread keep to the same ones
/// all through a tick, so it is chosen unless the crowd is this much wider than high.
const WIDE: f32 = 1.25;

#[derive(Clone, Copy, Debug)]
struct Border {
    /// Its place among the halos.
    number: usize,
    at: f32,
    /// The strip on each side also follows the balls that come this close on the other.
    halo: f32,
}

#[derive(Debug, Default)]
pub struct Borders {
    /// 0 if the strips are side by side, and 1 if they are stacked.
    axis: usize,
    borders: Vec<Border>,
    /// Of each border that was wanted, in typical reaches.
    halos: Vec<f32>,
}

impl Borders {
    /// Cuts a `sample` of places into up to so many `strips`. What happens there has a typical `reach`.
    pub fn draw(&mut self, sample: &[Point], reach: f32, strips: usize) {
        self.halos.resize(strips - 1, FIRST_HALO);
        self.halos.iter_mut().for_each(|halo| *halo = LEAST_HALO.max(KEPT * *halo));
        self.borders.clear();
        if strips == 1 {
            return;
        }
        let sorted = [0, 1].map(|axis| {
            let mut places: Vec<_> = sample.iter().map(|it| it[axis]).collect();
            places.sort_unstable_by(f32::total_cmp);
            places
        });
        let [width, height] = sorted.each_ref().map(|it| it[it.len() * 7 / 8] - it[it.len() / 8]);
        self.axis = usize::from(width < WIDE * height);
        for (number, halo) in self.halos.iter().enumerate() {
            let at = sorted[self.axis][(number + 1) * sample.len() / strips];
            self.borders.push(Border { number, at, halo: halo * reach });
        }
        let ends = [sorted[self.axis][0], sorted[self.axis][sample.len() - 1]];
        self.drop_crowded(ends);
    }

    /// Gives up each border whose halo would take in much of the strip beyond it.
    fn drop_crowded(&mut self, [mut last, end]: [f32; 2]) {
        self.borders.retain(|border| {
            let has_room = 2.0 * border.halo < (border.at - last).min(end - border.at);
            last = if has_room { border.at + border.halo } else { last };
            has_room
        });
    }

    /// Gives up the border above a strip for now, and has it start with a wider halo next time.
    pub fn give_up_above(&mut self, strip: usize) {
        self.halos[self.borders.remove(strip).number] *= WIDENING;
    }

    pub fn give_up_all(&mut self) {
        self.borders.clear();
    }

    pub fn strips(&self) -> usize {
        self.borders.len() + 1
    }

    pub fn band_of(&self, strip: usize) -> Band {
        let [lower, upper] = [strip.wrapping_sub(1), strip].map(|it| self.borders.get(it));
        let ends =
            [lower.map_or(f32::NEG_INFINITY, |it| it.at), upper.map_or(f32::INFINITY, |it| it.at)];
        Band { axis: self.axis, ends, halos: [lower, upper].map(|it| it.map_or(0.0, |it| it.halo)) }
    }

    /// What tells the strips that have to follow each ball.
    pub fn sorter(&self) -> Sorter {
        let mut lanes = vec![[Vec4::INFINITY; 2]; self.borders.len().div_ceil(4)];
        for (number, &Border { at, halo, .. }) in self.borders.iter().enumerate() {
            let [below, above] = &mut lanes[number / 4];
            (below[number % 4], above[number % 4]) = (at - halo, at + halo);
        }
        Sorter { axis: self.axis, halos: lanes }
    }
}

pub struct Sorter {
    axis: usize,
    /// Where the halos of the borders start and end, four at a time.
    halos: Vec<[Vec4; 2]>,
}

impl Sorter {
    #[inline(always)]
    pub fn strips_with(&self, middle: Point, reach: f32) -> Range<usize> {
        let place = along(self.axis, middle);
        let (mut first, mut end) = (0, 1);
        // They are in order, so those that a ball has passed come first.
        let count = |passed: BVec4A| passed.bitmask().trailing_ones() as usize;
        for [below, above] in &self.halos {
            first += count(above.cmplt(Vec4::splat(place - reach)));
            end += count(below.cmple(Vec4::splat(place + reach)));
        }
        first..end
    }
}

/// The ground of one strip.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    axis: usize,
    /// The lower, and the upper.
    ends: [f32; 2],
    halos: [f32; 2],
}

impl Band {
    /// Whether its strip has the last word on a ball that was filed under `anchor`.
    #[inline(always)]
    pub fn owns(&self, anchor: Point) -> bool {
        (self.ends[0]..self.ends[1]).contains(&along(self.axis, anchor))
    }

    /// Whether that is within the strip or its halos.
    #[inline(always)]
    pub fn follows(&self, anchor: Point) -> bool {
        (self.zone(0).low..self.zone(1).high).contains(&along(self.axis, anchor))
    }

    /// What both strips follow, around the lower border or the upper.
    #[inline(always)]
    pub fn zone(&self, side: usize) -> Extent {
        Extent { low: self.ends[side] - self.halos[side], high: self.ends[side] + self.halos[side] }
    }

    #[inline(always)]
    pub fn extent_of(&self, Proxy(sides): Proxy) -> Extent {
        let (low, high) = if self.axis == 0 { (sides.x, -sides.z) } else { (sides.y, -sides.w) };
        Extent { low, high }
    }

    /// The lower, and the upper.
    #[inline(always)]
    pub fn borders_touched_by(&self, proxy: Proxy) -> [bool; 2] {
        self.ends.map(|at| self.extent_of(proxy).overlaps(Extent { low: at, high: at }))
    }

    /// From its lower border to its upper.
    pub fn ground(&self) -> Extent {
        Extent { low: self.ends[0], high: self.ends[1] }
    }
}

/// From where to where something reaches across the strips.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub low: f32,
    pub high: f32,
}

impl Extent {
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        (self.low <= other.high) & (other.low <= self.high)
    }

    pub fn contains(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    #[inline(always)]
    pub fn including(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

#[inline(always)]
fn along(axis: usize, point: Point) -> f32 {
    if axis == 0 { point.x } else { point.y }
}

/// For two strips to compare. The hash alone is so nearly linear that two differences could cancel in a sum.
#[inline(always)]
pub fn fingerprint(of: impl Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(of);
    FxBuildHasher.hash_one(hash ^ hash >> 32)
}
