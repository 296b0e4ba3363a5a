//! Finds the pairs of points that move far, beside their distance, in one slice.

use super::{Point, Sky, WORTH_SHARING};
use crate::math::{Rect, Vec2, nearest_on_way};

/// A pass is close if its way is over this share of its distance.
pub const CLOSE: f64 = 0.3;
const LEAF_POINTS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub points: [usize; 2],
    /// The least distance along their ways, softened.
    pub distance: f64,
    /// How far they move past each other, or would on a circular orbit if that is more.
    pub way: f64,
    /// That way on an orbit.
    pub orbit: f64,
}

impl Pass {
    pub fn of(sky: &Sky, ways: &[Vec2], span: f64, points @ [a, b]: [usize; 2]) -> Self {
        let (offset, way) = (sky.points[b].pos - sky.points[a].pos, ways[b] - ways[a]);
        let distance =
            (nearest_on_way(offset, way).length_squared() + sky.softening * sky.softening).sqrt();
        let strength =
            sky.points[a].pull_by(&sky.points[b]) + sky.points[b].pull_by(&sky.points[a]);
        let orbit = span * (strength.abs() / distance).sqrt();
        Self { points, distance, way: way.length().max(orbit), orbit }
    }
}

/// Some points that are near each other.
struct Node<'a> {
    middles: Rect,
    ways: Rect,
    /// The distance within which an orbit of its heaviest point with as heavy a one is close.
    reach: f64,
    count: usize,
    points: &'a [(Vec2, usize)],
    halves: Option<Box<[Node<'a>; 2]>>,
}

struct Search<'a> {
    sky: &'a Sky,
    ways: &'a [Vec2],
    span: f64,
    /// The largest of any point, without its sign.
    response: f64,
    found: Vec<Pass>,
}

/// The close passes among some `points`, as they go their `ways` in `span` seconds.
pub fn close_passes(sky: &Sky, ways: &[Vec2], span: f64, points: &[usize]) -> Vec<Pass> {
    let response = points.iter().map(|&it| sky.points[it].response.abs()).fold(0.0, f64::max);
    let mut search = Search { sky, ways, span, response, found: Vec::new() };
    let mut middles: Vec<_> =
        points.iter().map(|&it| (sky.points[it].pos + ways[it] * 0.5, it)).collect();
    let all = search.leaf(&middles);
    if points.len() > 1 && search.may_be_close(&all, &all) {
        let root = search.node(&mut middles);
        search.within(&root);
    }
    search.found
}

fn bounds(places: impl Iterator<Item = Vec2>) -> Rect {
    let nothing = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    places.fold(nothing, |rect, place| Rect { min: rect.min.min(place), max: rect.max.max(place) })
}

impl Search<'_> {
    fn leaf<'a>(&self, points: &'a [(Vec2, usize)]) -> Node<'a> {
        let strength = |point: &Point| point.strength + self.response * point.charge.abs();
        let strongest =
            points.iter().map(|it| strength(&self.sky.points[it.1])).fold(0.0, f64::max);
        Node {
            middles: bounds(points.iter().map(|it| it.0)),
            ways: bounds(points.iter().map(|it| self.ways[it.1])),
            reach: libm::cbrt(2.0 * strongest * (self.span / CLOSE).powi(2)),
            count: points.len(),
            points,
            halves: None,
        }
    }

    fn node<'a>(&self, points: &'a mut [(Vec2, usize)]) -> Node<'a> {
        if points.len() <= LEAF_POINTS {
            return self.leaf(points);
        }
        let (middles, count) = (bounds(points.iter().map(|it| it.0)), points.len());
        let axis = (middles.max - middles.min).max_position();
        points.select_nth_unstable_by(count / 2, |a, b| a.0[axis].total_cmp(&b.0[axis]));
        let (first, second) = points.split_at_mut(count / 2);
        let halves: [_; 2] = match count < WORTH_SHARING {
            true => [self.node(first), self.node(second)],
            false => rayon::join(|| self.node(first), || self.node(second)).into(),
        };
        let ways = bounds(halves.iter().flat_map(|half| [half.ways.min, half.ways.max]));
        let reach = halves[0].reach.max(halves[1].reach);
        Node { middles, ways, reach, count, points: &[], halves: Some(Box::new(halves)) }
    }

    fn may_be_close(&self, a: &Node, b: &Node) -> bool {
        let gap =
            (a.middles.min - b.middles.max).max(b.middles.min - a.middles.max).max(Vec2::ZERO);
        let way = (a.ways.max - b.ways.min).max(b.ways.max - a.ways.min).length();
        let least = (gap.length() - 0.5 * way).max(0.0);
        least * least + self.sky.softening.powi(2) < (way / CLOSE).max(a.reach).max(b.reach).powi(2)
    }

    fn within(&mut self, node: &Node) {
        match node.halves.as_deref() {
            _ if !self.may_be_close(node, node) => {}
            Some([a, b]) if node.count >= WORTH_SHARING => {
                let mut other = Search { found: Vec::new(), ..*self };
                rayon::join(|| self.within(a), || other.within(b));
                self.found.append(&mut other.found);
                self.between(a, b);
            }
            Some([a, b]) => {
                self.within(a);
                self.within(b);
                self.between(a, b);
            }
            None => (0..node.points.len())
                .for_each(|a| self.try_pairs(node.points[a].1, &node.points[..a])),
        }
    }

    fn between(&mut self, a: &Node, b: &Node) {
        match (a.halves.as_deref(), b.halves.as_deref()) {
            _ if !self.may_be_close(a, b) => {}
            (Some(halves), _) => halves.iter().for_each(|half| self.between(b, half)),
            (None, Some(_)) => self.between(b, a),
            (None, None) => a.points.iter().for_each(|it| self.try_pairs(it.1, b.points)),
        }
    }

    fn try_pairs(&mut self, point: usize, others: &[(Vec2, usize)]) {
        let passes =
            others.iter().map(|other| Pass::of(self.sky, self.ways, self.span, [point, other.1]));
        self.found.extend(passes.filter(|pass| pass.way > CLOSE * pass.distance));
    }
}
