//! Where a gas is cut into strips. No result depends on it, so it may go by the number of threads.

use std::ops::Range;

use glam::{BVec4A, Vec2 as Point, Vec4};

use super::sketch::{Scale, Sketch};
use crate::engine::collide::Proxy;

/// A strip with more balls and impacts outgrows the cache of its core. With fewer balls than the
/// second, its halos and the handing over would take all that another core gains.
const LARGEST_STRIP: usize = 11_000;
const SMALLEST_STRIP: usize = 1_000;
/// The width of a halo at first and at least, in typical reaches.
const FIRST_HALO: f32 = 8.0;
const LEAST_HALO: f32 = 4.0;
/// A halo grows this much when it has been too narrow, and keeps this share in any slice. So a few
/// slices in a thousand have to be run again.
const WIDENING: f32 = 1.6;
const KEPT: f32 = 0.998;
/// Balls are mostly listed row by row. A cut along the rows lets each thread keep to the same ones
/// all through a tick, so it is chosen unless the gas is this much wider than high.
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
    /// For a `sample` of so many `balls`, which will have about so many `impacts`.
    pub fn draw(&mut self, sample: &[Sketch], scale: Scale, balls: usize, impacts: usize) {
        let strips = (balls + impacts.min(balls)).div_ceil(LARGEST_STRIP);
        let strips = strips.next_multiple_of(rayon::current_num_threads());
        let strips = strips.min(balls / SMALLEST_STRIP).max(1);
        self.halos.resize(strips - 1, FIRST_HALO);
        self.halos.iter_mut().for_each(|halo| *halo = LEAST_HALO.max(KEPT * *halo));
        self.borders.clear();
        if strips == 1 {
            return;
        }
        let sorted = [0, 1].map(|axis| {
            let mut places: Vec<_> = sample.iter().map(|it| it.start[axis]).collect();
            places.sort_unstable_by(f32::total_cmp);
            places
        });
        let [width, height] = sorted.each_ref().map(|it| it[it.len() * 7 / 8] - it[it.len() / 8]);
        self.axis = usize::from(width < WIDE * height);
        for (number, halo) in self.halos.iter().enumerate() {
            let at = sorted[self.axis][(number + 1) * sample.len() / strips];
            self.borders.push(Border { number, at, halo: halo * scale.reach });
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
        let at = |border: usize, beyond| self.borders.get(border).map_or(beyond, |it| it.at);
        let ends = [at(strip.wrapping_sub(1), f32::NEG_INFINITY), at(strip, f32::INFINITY)];
        Band { axis: self.axis, ends }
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
    pub fn strips_with(&self, sketch: &Sketch) -> Range<usize> {
        let (place, reach) = (along(self.axis, sketch.middle()), sketch.reach());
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

/// The ground of one strip, without its halos.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    axis: usize,
    ends: [f32; 2],
}

impl Band {
    /// Whether its strip has the last word on a ball that was filed under `anchor`.
    #[inline(always)]
    pub fn owns(&self, anchor: Point) -> bool {
        (self.ends[0]..self.ends[1]).contains(&along(self.axis, anchor))
    }

    /// The lower, and the upper.
    #[inline(always)]
    pub fn borders_touched_by(&self, Proxy(sides): Proxy) -> [bool; 2] {
        let (low, high) = if self.axis == 0 { (sides.x, -sides.z) } else { (sides.y, -sides.w) };
        let touches = |at| (low <= at) & (at <= high);
        [touches(self.ends[0]), touches(self.ends[1])]
    }
}

#[inline(always)]
fn along(axis: usize, point: Point) -> f32 {
    if axis == 0 { point.x } else { point.y }
}
