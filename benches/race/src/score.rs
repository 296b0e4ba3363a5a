//! How right an engine's result is, judged from where things ended.

use glam::{DVec2, dvec2};

use crate::figures::quantile;
use crate::outcome::{Motion, Outcome, Pose};
use crate::setup::{Attraction, Ball, Body, Form, Setup};

/// The state in which a crowd ended.
pub struct CrowdScore {
    /// Over the pairs that overlap, as a share of the smaller radius.
    pub mean_overlap: f64,
    pub worst_overlap: f64,
    pub escaped: usize,
    /// The share of the energy that was gained, where none should be gained or lost.
    pub energy_drift: Option<f64>,
}

impl CrowdScore {
    pub fn new(setup: &Setup, end: &Outcome) -> Self {
        let moved = |(ball, &Motion { pos, vel }): (&Ball, _)| Ball { pos, vel, ..*ball };
        let balls: Vec<_> = setup.balls.iter().zip(&end.balls).map(moved).collect();
        let hulls: Vec<_> = setup.bodies.iter().zip(&end.bodies).map(Hull::new).collect();
        let places = balls.iter().map(|ball| ball.pos).chain(hulls.iter().map(|hull| hull.pos));
        let energy = |balls: &[Ball]| -> f64 {
            let per_kg =
                |ball: &Ball| 0.5 * ball.vel.length_squared() - setup.gravity.dot(ball.pos);
            balls.iter().map(|ball| ball.mass * per_kg(ball)).sum()
        };
        let is_inside = |pos: DVec2| (pos.cmpge(DVec2::ZERO) & pos.cmple(setup.corner)).all();
        let overlaps = [overlaps(balls.clone()), overlaps_of_hulls(&hulls)].concat();
        Self {
            mean_overlap: overlaps.iter().fold(0.0, |sum, o| sum + o / overlaps.len() as f64),
            worst_overlap: overlaps.iter().copied().fold(0.0, f64::max),
            escaped: places.filter(|&pos| !is_inside(pos)).count(),
            energy_drift: (setup.bounce == 1.0 && setup.friction == 0.0)
                .then(|| energy(&balls) / energy(&setup.balls) - 1.0),
        }
    }
}

/// Sweeps from left to right, and so compares only balls that are above one another.
fn overlaps(mut balls: Vec<Ball>) -> Vec<f64> {
    let left = |ball: &Ball| ball.pos.x - ball.radius;
    balls.sort_by(|a, b| left(a).total_cmp(&left(b)));
    let depths = balls.iter().enumerate().flat_map(|(place, a)| {
        let near = balls[place + 1..].iter().take_while(move |b| left(b) < a.pos.x + a.radius);
        near.map(move |b| (a.radius + b.radius - a.pos.distance(b.pos)) / a.radius.min(b.radius))
    });
    depths.filter(|&depth| depth > 0.0).collect()
}

/// The points within `radius` of a rectangle.
struct Hull {
    pos: DVec2,
    along: DVec2,
    half_size: DVec2,
    radius: f64,
}

impl Hull {
    fn new((body, end): (&Body, &Pose)) -> Self {
        let (half_size, radius) = match body.form {
            Form::Square { side } => (DVec2::splat(0.5 * side), 0.0),
            Form::Stick { length, thickness } => (dvec2(0.5 * length, 0.0), 0.5 * thickness),
        };
        let along = DVec2::from_angle((body.angle + end.angle).to_radians());
        Self { pos: end.pos, along, half_size, radius }
    }

    fn corners(&self) -> [DVec2; 4] {
        [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(x, y)| self.pos + self.along.rotate(dvec2(x, y) * self.half_size))
    }

    fn reach(&self, way: DVec2) -> f64 {
        dvec2(way.dot(self.along), way.perp_dot(self.along)).abs().dot(self.half_size) + self.radius
    }

    /// The shortest way apart is square to a side, or from corner to corner.
    fn depth_in(&self, other: &Self) -> f64 {
        let sides = [self, other].into_iter().flat_map(|hull| [hull.along, hull.along.perp()]);
        let corners = self.corners().into_iter().flat_map(|own| other.corners().map(|it| it - own));
        let ways = sides.chain(corners.filter_map(DVec2::try_normalize));
        ways.map(|way| self.reach(way) + other.reach(way) - way.dot(self.pos - other.pos).abs())
            .fold(f64::INFINITY, f64::min)
    }
}

fn overlaps_of_hulls(hulls: &[Hull]) -> Vec<f64> {
    let depths = hulls.iter().enumerate().flat_map(|(place, a)| {
        hulls[place + 1..].iter().map(move |b| a.depth_in(b) / (a.half_size.y + a.radius))
    });
    depths.filter(|&depth| depth > 0.0).collect()
}

/// The acceleration of `target`, summed over all of the balls in double precision.
pub fn exact_pull(target: &Ball, balls: &[Ball], attraction: Attraction) -> DVec2 {
    let pull = |source: &Ball| {
        let offset = source.pos - target.pos;
        let squared = offset.length_squared() + attraction.softening.powi(2);
        offset * source.mass / (squared * squared.sqrt())
    };
    attraction.constant * balls.iter().map(pull).sum::<DVec2>()
}

/// Each body's error is a share of its own exact acceleration.
#[derive(Clone, Copy)]
pub struct ForceError {
    pub median: f64,
    pub percentile_99: f64,
}

impl ForceError {
    pub fn new(pulls: &[DVec2], exact: &[DVec2]) -> Self {
        let errors = || pulls.iter().zip(exact).map(|(pull, &to)| pull.distance(to) / to.length());
        Self { median: quantile(errors(), 0.5), percentile_99: quantile(errors(), 0.99) }
    }

    pub fn is_within(self, other: Self) -> bool {
        self.median <= other.median && self.percentile_99 <= other.percentile_99
    }
}
