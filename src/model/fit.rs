//! Moves linked balls to where their rods and ropes let them be.

use std::collections::{BTreeMap, VecDeque};

use super::{BallModel, End, LinkKind, LinkModel};
use crate::math::Vec2;

/// A length that is off by less than this share is as good as typed, and is left to the engine.
const AS_TYPED: f64 = 1e-6;
/// A chain is right after one round. Links that close a loop take more, and some never fit.
const MOST_ROUNDS: usize = 200;

/// Returns the new place of each ball that has to move. `ball` gives the one at an end.
///
/// The links keep their directions. What hangs from nothing keeps its centre of mass.
pub fn fit_to_links<Ball: Copy + Ord>(
    links: &[LinkModel<Ball>],
    ball: impl Fn(Ball) -> BallModel,
) -> Vec<(Ball, Vec2)> {
    let is_rigid = |link: &&LinkModel<Ball>| {
        // The links of a pile stretch under their load, as its contacts sag.
        let piled = link.ends.into_iter().filter_map(End::ball).any(|it| ball(it).piled);
        !piled && !matches!(link.kind, LinkKind::Spring { .. })
    };
    let (mut frame, mut of_ball) = (Frame::default(), BTreeMap::new());
    links.iter().filter(is_rigid).for_each(|link| frame.add(link, &mut of_ball, &ball));
    let mut settled = vec![false; frame.joints.len()];
    for seed in 0..settled.len() {
        if !settled[seed] && frame.joints[seed].inv_mass > 0.0 {
            frame.fit_assembly(seed, &mut settled);
        }
    }
    let places = of_ball.iter().map(|(&index, &joint)| (index, frame.joints[joint].pos));
    places.filter(|&(index, pos)| pos != ball(index).pos).collect()
}

#[derive(Default)]
struct Frame {
    joints: Vec<Joint>,
    bars: Vec<Bar>,
}

/// A ball, or with no inverse mass an anchor. An anchor is a joint of its own for each link.
struct Joint {
    pos: Vec2,
    inv_mass: f64,
    bars: Vec<usize>,
}

struct Bar {
    joints: [usize; 2],
    kind: LinkKind,
    length: f64,
    /// From its first joint to its second, as given.
    way: Vec2,
}

impl Bar {
    /// The nearest that it may be to `way`.
    fn fitted(&self, way: Vec2) -> Vec2 {
        let excess = way.length() / self.length - 1.0;
        let fits = excess <= AS_TYPED && (excess >= -AS_TYPED || self.kind == LinkKind::Rope);
        if fits { way } else { way.normalize_or(Vec2::NEG_Y) * self.length }
    }

    fn far_from(&self, joint: usize) -> usize {
        self.joints[usize::from(self.joints[0] == joint)]
    }
}

impl Frame {
    fn add<Ball: Copy + Ord>(
        &mut self,
        link: &LinkModel<Ball>,
        joint_of: &mut BTreeMap<Ball, usize>,
        ball: impl Fn(Ball) -> BallModel,
    ) {
        let joints = link.ends.map(|end| {
            let next = self.joints.len();
            let (joint, pos, inv_mass) = match end {
                End::Point(pos) => (next, pos, 0.0),
                End::Ball(index) => match ball(index) {
                    ball if ball.fixed => (next, ball.pos, 0.0),
                    ball => (*joint_of.entry(index).or_insert(next), ball.pos, 1.0 / ball.mass),
                },
            };
            if joint == next {
                self.joints.push(Joint { pos, inv_mass, bars: Vec::new() });
            }
            self.joints[joint].bars.push(self.bars.len());
            joint
        });
        self.bars.push(Bar {
            joints,
            kind: link.kind,
            length: link.length,
            way: self.way_between(joints),
        });
    }

    fn way_between(&self, [first, second]: [usize; 2]) -> Vec2 {
        self.joints[second].pos - self.joints[first].pos
    }

    /// The joints that `root` leads to, nearest first, each with the bar that it is reached by.
    fn reach(&self, root: usize) -> Vec<(usize, Option<usize>)> {
        let (mut order, mut queue) = (Vec::new(), VecDeque::from([(root, None)]));
        let mut seen = rustc_hash::FxHashSet::from_iter([root]);
        while let Some((joint, by)) = queue.pop_front() {
            order.push((joint, by));
            for &bar in &self.joints[joint].bars {
                let far = self.bars[bar].far_from(joint);
                queue.extend(seen.insert(far).then_some((far, Some(bar))));
            }
        }
        order
    }

    fn fit_assembly(&mut self, seed: usize, settled: &mut [bool]) {
        let joints: Vec<_> = self.reach(seed).into_iter().map(|(joint, _)| joint).collect();
        joints.iter().for_each(|&joint| settled[joint] = true);
        let mut bars: Vec<_> = joints.iter().flat_map(|&it| self.joints[it].bars.clone()).collect();
        bars.sort_unstable();
        bars.dedup();
        if bars.iter().map(|&bar| &self.bars[bar]).all(|bar| bar.fitted(bar.way) == bar.way) {
            return;
        }
        let anchor = joints.iter().copied().find(|&joint| self.joints[joint].inv_mass == 0.0);
        let centre = anchor.is_none().then(|| self.centre_of(&joints));
        self.lay_out_from(anchor.unwrap_or(seed));
        for _ in 0..MOST_ROUNDS {
            if bars.iter().filter(|&&bar| self.relax(bar)).count() == 0 {
                break;
            }
        }
        if let Some(centre) = centre {
            let shift = centre - self.centre_of(&joints);
            joints.iter().for_each(|&joint| self.joints[joint].pos += shift);
        }
    }

    fn lay_out_from(&mut self, root: usize) {
        for (joint, by) in self.reach(root) {
            if let Some(bar) = by.map(|bar| &self.bars[bar])
                && self.joints[joint].inv_mass > 0.0
            {
                let sign = if bar.joints[1] == joint { 1.0 } else { -1.0 };
                let from = self.joints[bar.far_from(joint)].pos;
                self.joints[joint].pos = from + bar.fitted(bar.way) * sign;
            }
        }
    }

    /// Makes one bar fit, and returns whether it had to.
    fn relax(&mut self, bar: usize) -> bool {
        let bar = &self.bars[bar];
        let way = self.way_between(bar.joints);
        let error = bar.fitted(way) - way;
        let [first, second] = bar.joints.map(|joint| f64::from(self.joints[joint].inv_mass > 0.0));
        self.joints[bar.joints[0]].pos -= error * (first / (first + second));
        self.joints[bar.joints[1]].pos += error * (second / (first + second));
        error != Vec2::ZERO
    }

    fn centre_of(&self, joints: &[usize]) -> Vec2 {
        let joints = || joints.iter().map(|&joint| &self.joints[joint]);
        let mass: f64 = joints().map(|joint| 1.0 / joint.inv_mass).sum();
        joints().map(|joint| joint.pos / joint.inv_mass).sum::<Vec2>() / mass
    }
}
