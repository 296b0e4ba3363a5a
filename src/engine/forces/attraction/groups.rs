//! Groups of points whose pulls on each other are followed along their true paths.

use std::f64::consts::TAU;

use super::passes::{CLOSE, Pass, close_passes};
use super::taylor::{Followed, follow};
use super::{Point, Sky};
use crate::math::Vec2;

/// The cost of a group goes with the square of its size.
const LARGEST_GROUP: usize = 8;
/// A fast pass that bends the paths by fewer radians than this is left to a constant pull.
const SLIGHT_BEND: f64 = 0.01;
/// Two points that go round each other so often in a slice are a tight pair, and a group of their own.
const TIGHT_ORBITS: f64 = 2.0;

/// Those of some `points` that pass close to each other, closest first, as far as `may_pair` lets them.
pub fn close_groups(
    sky: &Sky,
    ways: &[Vec2],
    span: f64,
    points: &[usize],
    may_pair: impl Fn([usize; 2]) -> bool,
) -> Vec<Vec<usize>> {
    let mut passes = close_passes(sky, ways, span, points);
    let matters = |pass: &Pass| {
        pass.orbit > CLOSE * pass.distance || (pass.orbit / pass.way).powi(2) > SLIGHT_BEND
    };
    passes.retain(|pass| matters(pass) && may_pair(pass.points));
    passes.sort_by(|a, b| (a.distance / a.orbit).total_cmp(&(b.distance / b.orbit)));
    let (mut groups, mut group_of) = (Vec::<Vec<usize>>::new(), vec![None; sky.points.len()]);
    let (tight, loose): (Vec<&Pass>, Vec<_>) =
        passes.iter().partition(|pass| is_tight(sky, pass.points, span));
    let mut tight_pairs = 0;
    for (place, pass) in tight.iter().chain(&loose).enumerate() {
        let [a, b] = pass.points.map(|point| {
            *group_of[point].get_or_insert_with(|| {
                groups.push(vec![point]);
                groups.len() - 1
            })
        });
        let is_free = a.min(b) >= tight_pairs || place < tight.len();
        if a != b && is_free && groups[a].len() + groups[b].len() <= LARGEST_GROUP {
            let joining = std::mem::take(&mut groups[b]);
            joining.iter().for_each(|&point| group_of[point] = Some(a));
            groups[a].extend(joining);
        }
        if place < tight.len() {
            tight_pairs = groups.len();
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}

pub fn is_tight(sky: &Sky, pair: [usize; 2], span: f64) -> bool {
    sky.softening == 0.0 && TIGHT_ORBITS * period(pair.map(|point| sky.points[point])) < span
}

/// By Kepler's third law. It is infinite if they are not bound.
fn period([a, b]: [Point; 2]) -> f64 {
    let strength = pull_on(a, b) + pull_on(b, a);
    let binding = 2.0 * strength / a.pos.distance(b.pos) - a.vel.distance_squared(b.vel);
    if binding > 0.0 && binding.is_finite() {
        TAU * strength / (binding * binding.sqrt())
    } else {
        f64::INFINITY
    }
}

fn pull_on(point: Point, source: Point) -> f64 {
    if point.fixed { 0.0 } else { point.pull_by(&source) }
}

/// What `span` seconds do to all points of a `sky`, as [`follow`] finds it. A tight pair is back as it was
/// after each whole orbit, so only its last part of one is followed.
pub fn follow_group(sky: &Sky, other_forces: &[Vec2], span: f64) -> Option<Followed> {
    let &[a, b] = &sky.points[..] else { return follow(sky, other_forces, span) };
    if !is_tight(sky, [0, 1], span) {
        return follow(sky, other_forces, span);
    }
    let rest = span % period([a, b]);
    let mut followed = follow(sky, other_forces, rest)?;
    if !a.fixed && !b.fixed {
        let mean = |ours: Vec2, theirs: Vec2| {
            ours.lerp(theirs, pull_on(a, b) / (pull_on(b, a) + pull_on(a, b)))
        };
        let (acc, skipped) = (mean(other_forces[0], other_forces[1]), span - rest);
        for change in &mut followed.changes {
            change.pos += (mean(a.vel, b.vel) + acc * (rest + 0.5 * skipped)) * skipped;
            change.vel += acc * skipped;
        }
    }
    Some(followed)
}
