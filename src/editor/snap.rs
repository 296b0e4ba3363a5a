//! Pulls the pointer to the ends of lines, to the grid and to round angles.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::rounding::{self, Decimals};

pub const ANGLE_STEP_DEGREES: f64 = 15.0;
/// The end of a line pulls the pointer from this many points away.
const END_PULL: f64 = 10.0;
/// The grid's lines are at least this many points apart.
const FINEST_GRID: f64 = 20.0;

/// What the pointer snaps to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapping {
    pub grid: bool,
    pub ends: bool,
    pub angles: bool,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { ends: true, ..Self::NONE }
    }
}

impl Snapping {
    pub const NONE: Self = Self { grid: false, ends: false, angles: false };
}

/// Snapping at one magnification.
#[derive(Clone, Copy, Debug)]
pub struct Snapper {
    pub to: Snapping,
    /// The metres in one point.
    pub point: f64,
}

/// The distance between the grid's lines, which depends on the magnification.
pub fn grid_step(point: f64) -> f64 {
    rounding::round_step(FINEST_GRID * point)
}

impl Snapper {
    /// Enough to place something on any point of the screen.
    pub fn decimals(self) -> Decimals {
        Decimals::resolving(self.point)
    }

    /// Where something that is put `at` the pointer goes. `from` is the other end of what is being
    /// drawn, if it has a direction.
    pub fn place(self, at: DVec2, from: Option<DVec2>, ends: impl Iterator<Item = DVec2>) -> DVec2 {
        if let Some(end) = self.end_near(at, ends) {
            return self.decimals().for_sums().round_both(end);
        }
        match from.filter(|&from| self.to.angles && from != at) {
            Some(from) => {
                let degrees = self.angle((at - from).to_angle().to_degrees());
                let along = DVec2::from_angle(degrees.to_radians());
                let reached = from + along * self.length((at - from).dot(along));
                let is_square = degrees % 90.0 == 0.0;
                let decimals = self.decimals();
                if is_square { decimals.for_sums() } else { decimals.for_turned() }
                    .round_both(reached)
            }
            None => at.map(|part| self.length(part)),
        }
    }

    pub fn end_near(self, at: DVec2, ends: impl Iterator<Item = DVec2>) -> Option<DVec2> {
        let near = ends.filter(|end| self.to.ends && end.distance(at) <= END_PULL * self.point);
        near.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
    }

    /// In degrees.
    pub fn angle(self, degrees: f64) -> f64 {
        let step = if self.to.angles { ANGLE_STEP_DEGREES } else { 0.5 };
        (degrees / step).round() * step + 0.0
    }

    fn length(self, length: f64) -> f64 {
        let step = grid_step(self.point);
        self.decimals().round(if self.to.grid { (length / step).round() * step } else { length })
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    const ALL: Snapping = Snapping { grid: true, ends: true, angles: true };

    fn place(to: Snapping, at: DVec2, from: Option<DVec2>) -> DVec2 {
        Snapper { to, point: 0.02 }.place(at, from, [dvec2(3.123, 1.1)].into_iter())
    }

    #[test]
    fn an_end_wins_over_the_grid_and_the_grid_over_a_free_hand() {
        assert_eq!(place(ALL, dvec2(3.01, 1.02), Some(DVec2::ZERO)), dvec2(3.123, 1.1));
        assert_eq!(place(ALL, dvec2(2.6, 1.02), None), dvec2(2.5, 1.0));
        assert_eq!(place(Snapping::NONE, dvec2(3.0149, 1.02), None), dvec2(3.01, 1.02));
    }

    #[test]
    fn directions_come_in_steps_of_fifteen_degrees() {
        let from = dvec2(1.0, 5.0);
        let slope = place(ALL, from + dvec2(4.0, -2.1), Some(from)) - from;
        assert!((slope.to_angle().to_degrees() + 30.0).abs() < 1e-4);
        assert!((slope.length() - 4.5).abs() < 1e-5);
        assert_eq!(place(ALL, from + dvec2(0.1, 2.1), Some(from)), dvec2(1.0, 7.0));
    }
}
