//! Turns a freehand stroke into a smooth path through few points. Lengths here are in points.

use glam::DVec2;

use super::Models;
use crate::editor::geometry::placeless;
use crate::rounding::Decimals;
use crate::scene::{PartEntry, PathEntry, SceneFile, Vector};

/// How far apart the stroke is sampled. Any closer, and a path follows the hand's trembling.
const SAMPLE_SPACING: f64 = 9.0;
/// How far the path may be from the stroke.
const FAITHFULNESS: f64 = 3.0;
/// Each pass evens out a sample with its two neighbours, since no hand is steady.
const SMOOTHING_PASSES: usize = 4;
/// Bounds the work for one leap of the pointer.
const MOST_SAMPLES_A_MOVE: usize = 500;

#[derive(Debug)]
pub struct Stroke {
    samples: Vec<DVec2>,
    /// The metres in one point when it began.
    point: f64,
}

impl Stroke {
    pub fn new(start: DVec2, point: f64) -> Self {
        Self { samples: vec![start], point }
    }

    pub fn extend(&mut self, to: DVec2) {
        let spacing = SAMPLE_SPACING * self.point;
        for _ in 0..MOST_SAMPLES_A_MOVE {
            // Stopping short keeps the last piece, up to the pointer, from being a stub.
            match self.samples.last() {
                Some(last) if last.distance(to) >= 1.5 * spacing => {
                    self.samples.push(last.move_towards(to, spacing));
                }
                _ => break,
            }
        }
    }

    /// Adds the curve that ends at `tip`: one line if it is straight, and else a smooth path.
    pub fn add_to(&self, tip: DVec2, file: &mut SceneFile, models: &Models) {
        let curve = self.curve(tip);
        match curve.points[..] {
            [from, to] => add_corners(&[from.0, to.0], file, models),
            [_, _, _, ..] => add_path(curve, file, models),
            _ => {}
        }
    }

    fn curve(&self, tip: DVec2) -> PathEntry {
        let mut samples = [&self.samples[..], &[tip]].concat();
        for _ in 0..SMOOTHING_PASSES {
            let even = |three: &[DVec2]| three[1].midpoint(three[0].midpoint(three[2]));
            let inner: Vec<_> = samples.windows(3).map(even).collect();
            samples[1..=inner.len()].copy_from_slice(&inner);
        }
        let (decimals, last) = (Decimals::resolving(self.point), samples.len() - 1);
        samples[1..last].iter_mut().for_each(|it| *it = decimals.round_both(*it));

        curve_through(&samples, FAITHFULNESS * self.point)
    }
}

/// A smooth path through as few of the samples as keep it within `tolerance` of all of them.
pub fn curve_through(samples: &[DVec2], tolerance: f64) -> PathEntry {
    let last = samples.len() - 1;
    let closed = samples[0] == samples[last];
    let mut kept = if closed { vec![0, last / 3, 2 * last / 3, last] } else { vec![0, last] };
    kept.dedup();
    if closed && kept.len() < 4 {
        return PathEntry::default();
    }
    loop {
        let points = kept[..kept.len() - usize::from(closed)].iter();
        let points = points.map(|&place| Vector(samples[place])).collect();
        let curve = PathEntry { points, closed, smooth: true, ..PathEntry::default() };
        let pieces = PartEntry::Path(curve.clone()).pieces();
        let mut pieces = pieces.iter();
        // Halving keeps the points evenly spaced, without which a curve through them wobbles.
        let halfway = |span: &[usize]| {
            let count = pieces.clone().position(|it| it.ends[1] == samples[span[1]])? + 1;
            let arcs: Vec<_> = pieces.by_ref().take(count).collect();
            let strays =
                |&at: &DVec2| arcs.iter().all(|arc| arc.nearest(at).distance(at) > tolerance);
            samples[span[0] + 1..span[1]].iter().any(strays).then(|| span[0].midpoint(span[1]))
        };
        let more: Vec<_> = kept.windows(2).filter_map(halfway).collect();
        if more.is_empty() {
            return curve;
        }
        kept.extend(more);
        kept.sort_unstable();
    }
}

/// Adds a line from each corner to the next. With a mass they are one path, or they would fall apart.
pub fn add_corners(corners: &[DVec2], file: &mut SceneFile, models: &Models) {
    let mut corners = corners.to_vec();
    corners.dedup();
    if corners.len() > 2 && models.line([DVec2::ZERO, DVec2::X]).mass.is_some() {
        let closed = corners.len() > 3 && corners.first() == corners.last();
        corners.truncate(corners.len() - usize::from(closed));
        let points = corners.into_iter().map(Vector).collect();
        return add_path(PathEntry { points, closed, ..PathEntry::default() }, file, models);
    }
    file.lines.extend(corners.windows(2).map(|two| models.line([two[0], two[1]])));
}

fn add_path(path: PathEntry, file: &mut SceneFile, models: &Models) {
    let line = placeless(&models.line([DVec2::ZERO, DVec2::X]));
    let filled = path.closed && line.mass.is_some();
    file.parts.push(PartEntry::Path(PathEntry { line, filled, ..path }));
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    fn curve(path: impl Fn(f64) -> DVec2) -> PathEntry {
        let mut stroke = Stroke::new(path(0.0), 1.0);
        (0..=100).for_each(|step| stroke.extend(path(f64::from(step) / 100.0)));
        stroke.curve(path(1.0))
    }

    #[test]
    fn a_straight_stroke_has_two_points_and_a_round_one_few() {
        assert_eq!(curve(|share| DVec2::new(400.0, 100.0) * share).points.len(), 2);

        for turn in [-3.0, TAU] {
            let round = curve(|share| (DVec2::from_angle(turn * share) * 150.0).round());
            assert!(round.points.len() <= 12, "{:?}", round.points);
            assert_eq!(round.closed, turn == TAU);
            let arcs = PartEntry::Path(round).pieces();
            assert!(arcs.iter().all(|arc| (arc.middle().length() - 150.0).abs() < 5.0));
        }
    }
}
