//! The Barnes-Hut tree: a far-off cluster pulls like one mass at its centre.

use std::ops::Range;

use super::Point;
use crate::math::{Rect, Vec2};

/// Points in a leaf. They share one walk through the tree.
pub const LEAF_SIZE: usize = 16;
/// A cluster counts as one mass when it looks narrower than this many radians.
const OPENING_ANGLE: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub pos: Vec2,
    pub strength: f64,
    /// Which point it is, if it is not a cluster.
    pub index: usize,
}

struct Node {
    bounds: Rect,
    whole: Source,
    members: Range<usize>,
    /// The next node that is not inside this one. Its children follow it directly.
    after: usize,
}

pub struct Tree {
    sources: Vec<Source>,
    nodes: Vec<Node>,
    leaf_size: usize,
}

impl Tree {
    pub fn new(points: &[Point], leaf_size: usize) -> Self {
        let source = |(index, point): (usize, &Point)| Source {
            pos: point.pos,
            strength: point.strength,
            index,
        };
        let sources = points.iter().enumerate().map(source).collect();
        let mut tree = Self { sources, nodes: Vec::new(), leaf_size };
        if !points.is_empty() {
            tree.split(0..points.len());
        }
        tree
    }

    /// Halving the count, not the space, keeps the depth down wherever the points lie.
    fn split(&mut self, members: Range<usize>) {
        let sources = &mut self.sources[members.clone()];
        let first = Rect::spanning(sources[0].pos, sources[0].pos);
        let bounds = sources.iter().fold(first, |bounds, source| bounds.including(source.pos));
        let strength: f64 = sources.iter().map(|source| source.strength).sum();
        let moment: Vec2 =
            sources.iter().map(|s| (s.pos - bounds.min) * (s.strength / strength)).sum();
        let whole = Source { pos: bounds.min + moment, strength, index: usize::MAX };

        let node = self.nodes.len();
        self.nodes.push(Node { bounds, whole, members: members.clone(), after: 0 });
        if sources.len() > self.leaf_size {
            let axis = bounds.size().max_position();
            // A stable sort, so that the order of the sums never depends on the library.
            sources.sort_by(|a, b| a.pos[axis].total_cmp(&b.pos[axis]));
            let middle = members.start + members.len() / 2;
            self.split(members.start..middle);
            self.split(middle..members.end);
        }
        self.nodes[node].after = self.nodes.len();
    }

    /// Calls `visit` with each leaf's points, and with what stands for all of the others.
    pub fn for_each_leaf(&self, mut visit: impl FnMut(&[Source], &[Source])) {
        let mut far = Vec::new();
        let is_leaf = |node: &Node| node.members.len() <= self.leaf_size;
        for leaf in self.nodes.iter().filter(|node| is_leaf(node)) {
            far.clear();
            let mut next = 0;
            while let Some(node) = self.nodes.get(next) {
                let nearest = node.whole.pos.clamp(leaf.bounds.min, leaf.bounds.max);
                let distance_squared = nearest.distance_squared(node.whole.pos);
                if node.bounds.size().max_element().powi(2)
                    < OPENING_ANGLE.powi(2) * distance_squared
                {
                    far.push(node.whole);
                } else if !is_leaf(node) {
                    next += 1;
                    continue;
                } else if node.members != leaf.members {
                    far.extend_from_slice(&self.sources[node.members.clone()]);
                }
                next = node.after;
            }
            visit(&self.sources[leaf.members.clone()], &far);
        }
    }
}
