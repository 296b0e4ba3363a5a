//! A binary tree of tracks, in which each node holds the two below it.

use std::ops::Range;

use glam::DVec4;

use super::track::Track;

/// Pairs of nodes that are opened in one go.
const BATCH: usize = 32;

/// Two places on one level.
type Pair = [u32; 2];

/// The leaves come first. Node `n` has `2 n` and `2 n + 1` of the level before for its children,
/// so every level is padded to an even length. The last has two nodes.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    levels: Vec<Vec<Track>>,
}

/// Puts `items` in an order for the leaves, in which those that start and end close together
/// share their nodes.
pub fn arrange<T>(items: &mut [([f64; 4], T)]) {
    if items.len() <= 2 {
        return;
    }
    let courses = items.iter().map(|item| DVec4::from(item.0));
    let bounds = (DVec4::INFINITY, DVec4::NEG_INFINITY);
    let (least, most) = courses.fold(bounds, |(least, most), it| (least.min(it), most.max(it)));
    let (axis, half) = ((most - least).max_position(), items.len().next_power_of_two() / 2);
    items.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (first, second) = items.split_at_mut(half);
    arrange(first);
    arrange(second);
}

impl Tree {
    /// Makes it a tree of so many vacant `leaves`. Fill them, and then call [`Tree::fit`].
    pub fn clear(&mut self, leaves: usize) {
        let depth = if leaves == 0 { 0 } else { (leaves - 1).max(1).ilog2() + 1 };
        self.levels.resize_with(depth as usize, Vec::new);
        for (height, level) in self.levels.iter_mut().enumerate() {
            level.clear();
            level.resize(leaves.div_ceil(1 << height).next_multiple_of(2), Track::NONE);
        }
    }

    pub fn leaf(&self, leaf: usize) -> &Track {
        &self.levels[0][leaf]
    }

    pub fn leaf_mut(&mut self, leaf: usize) -> &mut Track {
        &mut self.levels[0][leaf]
    }

    /// Makes each node hold its children.
    pub fn fit(&mut self) {
        for height in 1..self.levels.len() {
            let (below, above) = self.levels.split_at_mut(height);
            for (node, [a, b]) in above[0].iter_mut().zip(below[height - 1].as_chunks().0) {
                *node = a.including(b);
            }
        }
    }

    /// Changes one leaf of a tree that is fitted, and leaves it so.
    pub fn replace(&mut self, mut place: usize, mut track: Track) {
        for level in &mut self.levels {
            level[place] = track;
            (track, place) = (track.including(&level[place ^ 1]), place / 2);
        }
    }

    /// The nodes at a `height` above the leaves, or at the top, each with its leaves.
    pub fn branches(&self, height: usize) -> impl Iterator<Item = (&Track, Range<usize>)> {
        let height = height.min(self.levels.len().saturating_sub(1));
        let nodes = self.levels.get(height).into_iter().flatten().enumerate();
        nodes.map(move |(place, node)| (node, place << height..(place + 1) << height))
    }

    /// Visits the leaves that may meet `track`, which lasts between two `shares` of their time.
    pub fn query(&self, track: &Track, shares: [f64; 2], mut visit: impl FnMut(usize)) {
        if let Some(top) = self.levels.len().checked_sub(1) {
            self.query_children(top, 0, &|node| node.part(shares).may_meet(track), &mut visit);
        }
    }

    fn query_children(
        &self,
        height: usize,
        parent: usize,
        is_near: &impl Fn(&Track) -> bool,
        visit: &mut impl FnMut(usize),
    ) {
        for place in [2 * parent, 2 * parent + 1] {
            match self.levels[height].get(place) {
                Some(node) if !is_near(node) => {}
                Some(_) if height == 0 => visit(place),
                Some(_) => self.query_children(height - 1, place, is_near, visit),
                None => {}
            }
        }
    }

    /// Visits each pair of leaves that may meet, and returns how many comparisons that took. It
    /// gives up if they are more than `most`.
    pub fn pairs(&self, most: usize, mut visit: impl FnMut(Pair)) -> Option<usize> {
        let (mut left, mut siblings) = (most, Vec::new());
        for (height, level) in self.levels.iter().enumerate() {
            left = left.checked_sub(level.len() / 2)?;
            let meeting = (0..).zip(level.as_chunks().0).filter(|(_, [a, b])| a.may_meet(b));
            siblings.clear();
            siblings.extend(meeting.map(|(parent, _)| [2 * parent, 2 * parent + 1]));
            self.pairs_below(height, &siblings, &mut left, &mut visit)?;
        }
        Some(most - left)
    }

    fn pairs_below(
        &self,
        height: usize,
        pairs: &[Pair],
        left: &mut usize,
        visit: &mut impl FnMut(Pair),
    ) -> Option<()> {
        if height == 0 {
            pairs.iter().copied().for_each(visit);
            return Some(());
        }
        let level = &self.levels[height - 1];
        for batch in pairs.chunks(BATCH) {
            *left = left.checked_sub(4 * batch.len())?;
            // Each pair is written, and kept by counting it: a branch would be hard to foresee.
            let (mut meeting, mut count) = ([[0; 2]; 4 * BATCH], 0);
            for &[ours, theirs] in batch {
                for [a, b] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                    let [a, b] = [2 * ours + a, 2 * theirs + b];
                    meeting[count] = [a, b];
                    count += usize::from(level[a as usize].may_meet(&level[b as usize]));
                }
            }
            self.pairs_below(height - 1, &meeting[..count], left, visit)?;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::math::{Rect, Vec2};

    fn track() -> impl Strategy<Value = Track> {
        let way = prop_oneof![Just(0.0), Just(1e3), -30.0..30.0];
        (-20.0..20.0, -20.0..20.0, 0.1..2.0, way, -1.0..1.0).prop_map(|(x, y, size, dx, dy)| {
            let start = Rect::default().grown(size).moved_by(Vec2::new(x, y));
            Track { start, end: start.moved_by(Vec2::new(dx, dy)) }
        })
    }

    fn check(tracks: Vec<Track>, changes: Vec<Track>) {
        let mut items: Vec<_> = tracks.into_iter().map(|it| (it.course(), it)).collect();
        arrange(&mut items);
        let mut tracks: Vec<_> = items.into_iter().map(|it| it.1).collect();
        let mut tree = Tree::default();
        tree.clear(tracks.len());
        tracks.iter().enumerate().for_each(|(leaf, track)| *tree.leaf_mut(leaf) = *track);
        tree.fit();
        for ((leaf, track), change) in tracks.iter_mut().enumerate().step_by(3).zip(changes) {
            *track = if leaf % 2 == 0 { change } else { Track::NONE };
            tree.replace(leaf, *track);
        }

        let (mut pairs, mut expected) = (Vec::new(), Vec::new());
        let tests = tree.pairs(usize::MAX, |pair| pairs.push(pair.map(|it| it as usize))).unwrap();
        assert!(tests == 0 || tree.pairs(tests - 1, |_| {}).is_none());
        pairs.sort_unstable();
        for (a, ours) in tracks.iter().enumerate() {
            expected.extend(
                (a + 1..tracks.len()).filter(|&b| ours.may_meet(&tracks[b])).map(|b| [a, b]),
            );
            let (shares, mut found) = ([0.25, 0.5], Vec::new());
            let part = ours.part(shares);
            tree.query(&part, shares, |leaf| found.push(leaf));
            let near = (0..tracks.len()).filter(|&b| tracks[b].part(shares).may_meet(&part));
            assert_eq!(found, near.collect::<Vec<_>>());
        }
        assert_eq!(pairs, expected);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), cases: 60, ..Default::default()
        })]

        #[test]
        fn finds_exactly_what_may_meet(
            tracks in prop_oneof![
                prop::collection::vec(track(), 0..6),
                prop::collection::vec(track(), 0..300),
            ],
            changes in prop::collection::vec(track(), 20),
        ) {
            check(tracks, changes);
        }
    }
}
