//! Tries sixteen pairs of sketches at a time, and lists those that come close.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::Vec2 as Point;

use super::sketch::Sketch;

pub const LANES: usize = 16;
/// It fills the lanes past the last sketch, and is too far off to meet any.
const NOWHERE: Sketch = Sketch { start: Point::splat(1e18), way: Point::ZERO, radius: 0.0 };

/// A sketch's place in the [`Columns`].
pub type Entry = u32;

/// The five numbers of the sketches, each in a list of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Columns<List>([List; 5]);

impl Columns<Vec<f32>> {
    /// Makes room for so many sketches, and for the lanes past the last.
    pub fn resize(&mut self, count: usize) {
        self.0.iter_mut().for_each(|column| column.resize(count + LANES, 0.0));
        (count..count + LANES).for_each(|entry| self.write().put(entry, &NOWHERE));
    }

    /// Lists that are known to be equally long need only one check of an index.
    #[inline(always)]
    pub fn read(&self) -> Columns<&[f32]> {
        let [x, y, way_x, way_y, radius] = &self.0;
        let all = ..x.len();
        Columns([&x[all], &y[all], &way_x[all], &way_y[all], &radius[all]])
    }

    #[inline(always)]
    pub fn write(&mut self) -> Columns<&mut [f32]> {
        let [x, y, way_x, way_y, radius] = &mut self.0;
        let all = ..x.len();
        Columns([&mut x[all], &mut y[all], &mut way_x[all], &mut way_y[all], &mut radius[all]])
    }
}

impl Columns<&mut [f32]> {
    #[inline(always)]
    pub fn put(&mut self, entry: usize, sketch: &Sketch) {
        let [x, y, way_x, way_y, radius] = &mut self.0;
        (x[entry], y[entry], radius[entry]) = (sketch.start.x, sketch.start.y, sketch.radius);
        (way_x[entry], way_y[entry]) = (sketch.way.x, sketch.way.y);
    }
}

impl Columns<&[f32]> {
    #[inline(always)]
    pub fn sketch(&self, entry: usize) -> Sketch {
        let [x, y, way_x, way_y, radius] = self.0;
        let (start, way) = (Point::new(x[entry], y[entry]), Point::new(way_x[entry], way_y[entry]));
        Sketch { start, way, radius: radius[entry] }
    }

    #[inline(always)]
    pub fn batch<S: Simd>(&self, simd: S, first: usize) -> Batch<S> {
        let [x, y, way_x, way_y, radius] = self.0;
        Batch {
            x: f32x16::from_slice(simd, &x[first..first + LANES]),
            y: f32x16::from_slice(simd, &y[first..first + LANES]),
            way_x: f32x16::from_slice(simd, &way_x[first..first + LANES]),
            way_y: f32x16::from_slice(simd, &way_y[first..first + LANES]),
            radius: f32x16::from_slice(simd, &radius[first..first + LANES]),
        }
    }

    /// Tries a seeker with a run of entries, and with a few past its end, which does no harm.
    #[inline(always)]
    pub fn try_run<S: Simd, const N: usize>(
        &self,
        seeker: &Seeker<S, N>,
        Range { start: mut first, end }: Range<usize>,
        net: &mut Net,
    ) {
        loop {
            let others = self.batch(seeker.sketch.x.simd, first);
            let mut lanes = seeker.sketch.comes_close(&others, seeker.now);
            for entry in seeker.spared {
                lanes &= !(1 << entry.wrapping_sub(first as Entry).min(LANES as u32));
            }
            net.add(Hits { ours: seeker.entry, step: 0, theirs: first as Entry, lanes });
            first += LANES;
            if first >= end {
                return;
            }
        }
    }

    /// Tries each of some `entries`, which fit in a batch, with so many that follow it.
    #[inline(always)]
    pub fn try_followers<S: Simd>(
        &self,
        simd: S,
        entries: Range<usize>,
        followers: usize,
        net: &mut Net,
    ) {
        let (ours, wanted) = (self.batch(simd, entries.start), (1 << entries.len()) - 1);
        for first in entries.start + 1..entries.start + 1 + followers {
            let lanes = ours.comes_close(&self.batch(simd, first), 0.0) & wanted;
            net.add(Hits { ours: entries.start as Entry, step: 1, theirs: first as Entry, lanes });
        }
    }
}

/// A sketch in each lane.
pub struct Batch<S: Simd> {
    pub x: f32x16<S>,
    pub y: f32x16<S>,
    pub way_x: f32x16<S>,
    pub way_y: f32x16<S>,
    pub radius: f32x16<S>,
}

impl<S: Simd> Batch<S> {
    /// The left, bottom, right and top of each.
    #[inline(always)]
    pub fn sides(&self) -> [f32x16<S>; 4] {
        let Self { x, y, way_x, way_y, radius } = *self;
        let (end_x, end_y) = (x + way_x, y + way_y);
        [x.min(end_x) - radius, y.min(end_y) - radius, x.max(end_x) + radius, y.max(end_y) + radius]
    }

    /// A bit for each lane in which the two touch when they are nearest, from `now` on.
    /// Processors may round this differently: the radii allow for that.
    #[inline(always)]
    fn comes_close(&self, others: &Self, now: f32) -> u32 {
        let (x, y) = (others.x - self.x, others.y - self.y);
        let (way_x, way_y) = (others.way_x - self.way_x, others.way_y - self.way_y);
        let speed_squared = way_x.mul_add(way_x, way_y.mul_add(way_y, f32::MIN_POSITIVE));
        let nearest = (-x.mul_add(way_x, y * way_y) / speed_squared).max(now).min(1.0);
        let (x, y) = (way_x.mul_add(nearest, x), way_y.mul_add(nearest, y));
        let reach = others.radius + self.radius;
        x.mul_add(x, y * y).simd_le(reach * reach).to_bitmask() as u32
    }
}

/// One sketch in all lanes, which looks for what it may meet from `now` on.
pub struct Seeker<S: Simd, const N: usize> {
    entry: Entry,
    sketch: Batch<S>,
    now: f32,
    /// The entries that it takes no notice of.
    spared: [Entry; N],
}

impl<S: Simd, const N: usize> Seeker<S, N> {
    #[inline(always)]
    pub fn new(simd: S, entry: Entry, sketch: &Sketch, now: f32, spared: [Entry; N]) -> Self {
        let sketch = Batch {
            x: f32x16::splat(simd, sketch.start.x),
            y: f32x16::splat(simd, sketch.start.y),
            way_x: f32x16::splat(simd, sketch.way.x),
            way_y: f32x16::splat(simd, sketch.way.y),
            radius: f32x16::splat(simd, sketch.radius),
        };
        Self { entry, sketch, now, spared }
    }
}

/// What one trial found: a bit for each lane, and the entries in the first.
#[derive(Clone, Copy, Debug, Default)]
struct Hits {
    lanes: u32,
    ours: Entry,
    theirs: Entry,
    /// From one lane to the next, on our side.
    step: u32,
}

/// It never grows, since a call in the midst of a search would have all vectors saved for it.
pub struct Net<'a> {
    hits: &'a mut [Hits],
    count: usize,
}

impl Net<'_> {
    /// Each trial is written, and kept by counting it: a branch would be hard to foresee.
    #[inline(always)]
    fn add(&mut self, hits: Hits) {
        if let Some(place) = self.hits.get_mut(self.count) {
            *place = hits;
        }
        self.count += usize::from(hits.lanes != 0);
    }
}

/// The pairs of entries that a search has found.
#[derive(Debug, Default)]
pub struct Catch {
    hits: Vec<Hits>,
    pub pairs: Vec<[Entry; 2]>,
}

impl Catch {
    /// Replaces the pairs by those of a `search`. That is done again if its net was too small.
    #[inline(always)]
    pub fn haul(&mut self, search: impl Fn(&mut Net)) {
        let count = loop {
            let mut net = Net { hits: &mut self.hits, count: 0 };
            search(&mut net);
            let count = net.count;
            if count <= self.hits.len() {
                break count;
            }
            self.hits.resize(2 * count, Hits::default());
        };
        self.pairs.clear();
        for &Hits { mut lanes, ours, theirs, step } in &self.hits[..count] {
            while lanes != 0 {
                let lane = lanes.trailing_zeros();
                self.pairs.push([ours + step * lane, theirs + lane]);
                lanes &= lanes - 1;
            }
        }
    }
}
