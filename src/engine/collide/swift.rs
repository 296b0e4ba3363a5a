//! The *swift* balls: those that cross many radii in a slice, and keep their courses.
//!
//! A proxy around such a path would make neighbours of all the balls that fly along with it, and
//! a shorter one would have to be renewed again and again. So these have tracks instead, which
//! move with them. Only a difference in velocity then makes work, however many streams there are.

#[cfg(test)]
mod tests;
mod track;
mod tree;

use super::index::Found;
use super::reach::{PROXY_MARGIN, SHORTEST_LOOK, is_fast, may_come_close};
use crate::engine::handle::{BallHandle, Handle, PerBall};
use crate::engine::objects::{Ball, Objects};
use crate::engine::tolerance::ROUNDING;
use crate::math::{Rect, Vec2};
use track::Track;
use tree::{Tree, arrange};

/// A ball keeps its course if its velocity changes by less than this share of itself.
const STEADY: f64 = 0.25;
/// With less haste than this in all, proxies do as well.
const LEAST_HASTE: f64 = 16.0;
/// The haste that makes up for each other ball's having to search the tree too.
const HASTE_PER_OTHER: f64 = 0.5;
/// Costs, in comparisons of two tracks: of arranging a leaf, and of a unit of haste that has to
/// make do with proxies for a slice.
const ARRANGING_COST: f64 = 50.0;
const WAITING_COST: f64 = 50.0;
/// Balls that need more comparisons than this each are a hot gas, in which short looks do better.
const MOST_COMPARISONS: usize = 512;
/// The height of the branches whose leaves look for anything else all at once.
const BRANCH_HEIGHT: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    /// It holds only if that leaf still has the ball.
    leaf: u32,
    /// At the start of the last slice in which it was fast.
    vel: Vec2,
}

/// The slice that tracks last for. They are drawn as seen by someone who falls freely from its
/// start, to whom most paths are straight.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    span: f64,
    gravity: Vec2,
    /// How far the slice got, once it is over. The balls stay there until the next one.
    reached: Option<f64>,
}

impl Frame {
    fn fall(&self, time: f64) -> Vec2 {
        self.gravity * (0.5 * time * time)
    }

    /// A rectangle around all of a track, as seen from the ground.
    fn sweep(&self, track: &Track) -> Rect {
        let (Rect { min, max }, fall) =
            (track.sweep(), Rect::spanning(Vec2::ZERO, self.fall(self.span)));
        Rect { min: min + fall.min, max: max + fall.max }
    }

    /// The track of a `shape` that is at two `places` at two `times`, on a parabola.
    #[inline(always)]
    fn track(&self, shape: Rect, places: [Vec2; 2], acc: Vec2, times: [f64; 2]) -> Track {
        // A parabola is farthest from its chord halfway.
        let bulge = (self.gravity - acc) * (0.125 * (times[1] - times[0]).powi(2));
        let (min, max) = (shape.min + bulge.min(Vec2::ZERO), shape.max + bulge.max(Vec2::ZERO));
        let at = |end: usize| Rect { min, max }.moved_by(places[end] - self.fall(times[end]));
        Track { start: at(0), end: at(1) }
    }

    #[inline(always)]
    fn track_of(&self, ball: &Ball, times: [f64; 2]) -> Track {
        let places = times.map(|time| ball.pos_at(time));
        let rounding = 4.0 * ROUNDING * (places[0].abs() + places[1].abs()).max_element();
        let shape = Rect::default().grown((1.0 + PROXY_MARGIN) * ball.radius + rounding);
        self.track(shape, places, ball.acc, times)
    }

    #[inline(always)]
    fn whole_track_of(&self, ball: &Ball) -> Track {
        self.track_of(ball, [0.0, self.span])
    }
}

#[derive(Clone, Debug, Default)]
pub struct Swift {
    frame: Frame,
    tree: Tree,
    /// The ball in each leaf.
    leaves: Vec<Option<BallHandle>>,
    records: PerBall<Record>,
    /// The pairs that could come close as the slice began, and what finding them cost.
    pairs: Vec<(BallHandle, BallHandle)>,
    pub comparisons: usize,
    /// What the comparisons were when the leaves were arranged, and what it has cost since then
    /// not to do that again.
    fresh_comparisons: usize,
    waste: f64,
}

/// How much a ball gains by a track: the area that its proxy would have, in short looks squared.
fn haste(ball: &Ball, span: f64) -> f64 {
    ball.vel.length_squared() * (span / (SHORTEST_LOOK * ball.radius)).powi(2)
}

fn is_steady(ball: &Ball, former_vel: Vec2) -> bool {
    ball.vel.distance_squared(former_vel) < STEADY * STEADY * former_vel.length_squared()
}

impl Swift {
    /// Starts a slice with those of the `candidates` that are swift.
    pub fn launch(
        &mut self,
        objects: &Objects,
        candidates: impl Iterator<Item = BallHandle>,
        awake: usize,
    ) {
        let (span, balls) = (objects.clock.span, &objects.balls);
        self.frame = Frame { span, gravity: objects.laws.gravity, reached: None };
        let (mut leaves, mut waiting) = (vec![None; self.leaves.len()], Vec::new());
        let (mut members, mut all_haste) = (0, 0.0);
        self.tree.clear(leaves.len());
        for slot in candidates {
            let ball = &balls[slot];
            if !(ball.solid && is_fast(ball, span) && self.has_kept_course(slot, ball)) {
                continue;
            }
            if let Some(leaf) = self.leaf_of(slot) {
                (leaves[leaf], members) = (Some(slot), members + 1);
                *self.tree.leaf_mut(leaf) = self.frame.whole_track_of(ball);
            } else {
                waiting.push(slot);
                self.waste += WAITING_COST * haste(ball, span);
            }
            all_haste += haste(ball, span);
        }
        self.waste += (leaves.len() - members) as f64;
        self.leaves = leaves;

        let count = members + waiting.len();
        let pays =
            all_haste > LEAST_HASTE.max(HASTE_PER_OTHER * awake.saturating_sub(count) as f64);
        let is_stale = members == 0 || self.waste > ARRANGING_COST * count as f64;
        if pays && !is_stale && self.find_pairs(balls) {
            self.waste += self.comparisons.saturating_sub(self.fresh_comparisons) as f64;
        } else if pays && self.start_afresh(balls, waiting) {
            (self.fresh_comparisons, self.waste) = (self.comparisons, 0.0);
            self.comparisons += ARRANGING_COST as usize * count;
        } else {
            *self = Self { records: std::mem::take(&mut self.records), ..Self::default() };
        }
    }

    /// Notes a fast ball's velocity. One that has never met anything gets the benefit of the doubt.
    fn has_kept_course(&mut self, slot: BallHandle, ball: &Ball) -> bool {
        if self.records.len() <= slot.index() {
            self.records.resize_with(slot.index() + 1, Record::default);
        }
        let former_vel = std::mem::replace(&mut self.records[slot].vel, ball.vel);
        ball.path_version == 0 || is_steady(ball, former_vel)
    }

    /// Arranges the leaves anew, with those that are `waiting`, and finds their pairs.
    fn start_afresh(&mut self, balls: &PerBall<Ball>, waiting: Vec<BallHandle>) -> bool {
        let (frame, all) = (self.frame, self.leaves.drain(..).flatten().chain(waiting));
        let mut all: Vec<_> =
            all.map(|slot| (frame.whole_track_of(&balls[slot]).course(), slot)).collect();
        arrange(&mut all);
        self.tree.clear(all.len());
        for (leaf, (_, slot)) in all.into_iter().enumerate() {
            self.leaves.push(Some(slot));
            self.records[slot].leaf = leaf as u32;
            *self.tree.leaf_mut(leaf) = frame.whole_track_of(&balls[slot]);
        }
        self.find_pairs(balls)
    }

    /// Returns whether that was within bounds.
    fn find_pairs(&mut self, balls: &PerBall<Ball>) -> bool {
        self.tree.fit();
        self.pairs.clear();
        let comparisons = self.tree.pairs(MOST_COMPARISONS * self.leaves.len(), |pair| {
            if let [Some(a), Some(b)] = pair.map(|leaf| self.leaves[leaf as usize])
                && may_come_close(&balls[a], &balls[b], self.frame.span)
            {
                self.pairs.push((a.min(b), a.max(b)));
            }
        });
        comparisons.inspect(|&comparisons| self.comparisons = comparisons).is_some()
    }

    pub fn end_slice(&mut self, reached: f64) {
        self.frame.reached = Some(reached);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.leaves.is_empty()
    }

    #[inline(always)]
    pub fn holds(&self, slot: BallHandle) -> bool {
        !self.is_empty() && self.leaf_of(slot).is_some()
    }

    #[inline(always)]
    fn leaf_of(&self, slot: BallHandle) -> Option<usize> {
        let leaf = self.records.get(slot.index())?.leaf as usize;
        (self.leaves.get(leaf) == Some(&Some(slot))).then_some(leaf)
    }

    /// Gives one of its balls the track of a new path. It refuses if that is on another course.
    pub fn follow(&mut self, slot: BallHandle, ball: &Ball) -> bool {
        let leaf = self.leaf_of(slot).filter(|_| is_steady(ball, self.records[slot].vel));
        leaf.inspect(|&leaf| self.tree.replace(leaf, self.frame.whole_track_of(ball))).is_some()
    }

    #[inline]
    pub fn remove(&mut self, slot: BallHandle) {
        if let Some(leaf) = self.leaf_of(slot) {
            self.leaves[leaf] = None;
            self.tree.replace(leaf, Track::NONE);
        }
    }

    /// Those of the pairs at the start of the slice that are both still swift.
    pub fn pairs(&self) -> impl Iterator<Item = (BallHandle, BallHandle)> {
        self.pairs.iter().copied().filter(|&(a, b)| self.holds(a) && self.holds(b))
    }

    /// All of its balls, a few neighbours at a time, with a rectangle around their paths.
    pub fn branches(&self) -> impl Iterator<Item = (Rect, impl Iterator<Item = BallHandle>)> {
        self.tree.branches(BRANCH_HEIGHT).map(move |(track, leaves)| {
            (self.frame.sweep(track), leaves.filter_map(|leaf| *self.leaves.get(leaf)?))
        })
    }

    /// A rectangle around the path of one of its balls.
    pub fn sweep_of(&self, slot: BallHandle) -> Option<Rect> {
        Some(self.frame.sweep(self.tree.leaf(self.leaf_of(slot)?)))
    }

    /// Adds the balls that may be in `area` at a `time`, or else at any in the slice.
    #[inline(always)]
    pub fn query(&self, area: Rect, time: Option<f64>, found: &mut Found<BallHandle>) {
        if !self.is_empty() {
            let times = self.frame.reached.or(time).map_or([0.0, self.frame.span], |it| [it; 2]);
            self.search(self.frame.track(area, [Vec2::ZERO; 2], Vec2::ZERO, times), times, found);
        }
    }

    /// Adds the balls that any `ball` may meet between two `times`.
    #[inline(always)]
    pub fn query_along(&self, ball: &Ball, times: [f64; 2], found: &mut Found<BallHandle>) {
        if !self.is_empty() {
            self.search(self.frame.track_of(ball, times), times, found);
        }
    }

    #[inline(never)]
    fn search(&self, track: Track, times: [f64; 2], found: &mut Found<BallHandle>) {
        let shares = times.map(|time| time / self.frame.span);
        self.tree
            .query(&track, shares, |leaf| found.extend(self.leaves.get(leaf).copied().flatten()));
    }
}
