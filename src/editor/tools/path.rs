//! Turns a freehand stroke into a smooth path of few lines. Lengths here are in points.

use glam::DVec2;

use crate::editor::outline::Outline;
use crate::rounding::Decimals;

/// How far apart the stroke is sampled. Any closer, and a path follows the hand's trembling.
const SAMPLE_SPACING: f64 = 9.0;
/// A corner that lies nearer than this to the straight line past it is left out.
const STRAIGHTNESS: f64 = 0.4;
/// Each pass evens out a sample with its two neighbours, since every kink makes a marble hop.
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

    /// The corners of the path after its start, if it ends at `tip`.
    pub fn corners(&self, tip: DVec2) -> Vec<DVec2> {
        let mut samples = [&self.samples[..], &[tip]].concat();
        for _ in 0..SMOOTHING_PASSES {
            let even = |three: &[DVec2]| three[1].midpoint(three[0].midpoint(three[2]));
            let inner: Vec<_> = samples.windows(3).map(even).collect();
            samples[1..=inner.len()].copy_from_slice(&inner);
        }

        let decimals = Decimals::resolving(STRAIGHTNESS * self.point);
        let (mut corners, mut kept) = (Vec::new(), 0);
        for next in 2..samples.len() {
            let shortcut = Outline::stroke([samples[kept], samples[next]], 0.0);
            let strays = |&sample: &DVec2| shortcut.gap_to(sample) > STRAIGHTNESS * self.point;
            if samples[kept + 1..next].iter().any(strays) {
                kept = next - 1;
                corners.push(decimals.round_both(samples[kept]));
            }
        }
        corners.push(tip);
        corners
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corners(path: impl Fn(f64) -> DVec2) -> Vec<DVec2> {
        let mut stroke = Stroke::new(path(0.0), 1.0);
        (0..=100).for_each(|step| stroke.extend(path(f64::from(step) / 100.0)));
        [vec![path(0.0)], stroke.corners(path(1.0))].concat()
    }

    #[test]
    fn a_straight_stroke_is_one_line_and_a_curve_has_only_slight_kinks() {
        assert_eq!(corners(|share| DVec2::new(400.0, 100.0) * share).len(), 2);

        let bowl = corners(|share| (DVec2::from_angle(-3.0 * share) * 150.0).round());
        assert!(bowl.iter().all(|corner| (corner.length() - 150.0).abs() < 2.0));
        let kink = |three: &[DVec2]| (three[1] - three[0]).angle_to(three[2] - three[1]).abs();
        assert!(bowl.windows(3).all(|three| kink(three).to_degrees() < 10.0));
    }
}
