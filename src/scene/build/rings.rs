//! Rings of balls in orbit.

use std::f64::consts::TAU;

use super::balls::{COUNT, number_from, pattern, seeded};
use crate::math::{Vec2, direction};
use crate::model::{BallModel, Label, Laws, Model, Range};
use crate::scene::check::{Checked, fault, inside, number, required, whole};
use crate::scene::format::RingEntry;
use crate::scene::locate::Step;

/// Scatters balls evenly over a ring, each on a circular orbit about the mass that is inside it.
pub fn add_ring(entry: &RingEntry, masses: &mut Masses, model: &mut Model) -> Checked<()> {
    let RingEntry { ref ball, count, inner, outer, seed } = *entry;
    let count = whole("count", count, COUNT)?;
    let (label, centre) = pattern(ball, model)?;
    let inner = number("inner", inner, Range::NotNegative)?;
    let outer = number("outer", required("outer", outer)?, Range::Positive)?;
    if outer < inner {
        return Err(fault("outer", "must be at least `inner`"));
    }
    let mut random = seeded(seed)?;
    let mut distances: Vec<f64> = (0..count)
        .map(|_| (inner * inner + (outer * outer - inner * inner) * random.rand_float()).sqrt())
        .collect();
    distances.sort_by(f64::total_cmp);

    let (start, Laws { attraction, softening, .. }) = (model.balls.len(), model.laws);
    let mut between = vec![0.0; distances.len()];
    if attraction > 0.0 {
        masses.take_in(&model.balls, centre.pos);
        masses.shells.iter().for_each(|it| it.share_out(centre.pos, &distances, &mut between));
    }
    let mut mass_inside = 0.0;
    for (distance, passed) in distances.into_iter().zip(between) {
        mass_inside += passed;
        let softened = libm::hypot(distance, softening).max(f64::MIN_POSITIVE);
        let speed = (attraction * mass_inside / softened).sqrt() * distance / softened;
        let outward = direction(TAU * random.rand_float());
        let (pos, vel) = (centre.pos + outward * distance, centre.vel + outward.perp() * speed);
        model.balls.push((label.clone(), BallModel { pos, vel, ..centre }));
        mass_inside += centre.mass;
    }
    masses.last_centre = Some(centre.pos);
    inside(&[Step::Field("ball")], number_from(start, ball, model))
}

/// The balls so far, kept so that a ring need not look at each of them.
#[derive(Default)]
pub struct Masses {
    shells: Vec<Shell>,
    balls_seen: usize,
    last_centre: Option<Vec2>,
}

impl Masses {
    /// Adds the balls that have come since the last call. The first are sorted about `centre`.
    fn take_in(&mut self, balls: &[(Label, BallModel)], centre: Vec2) {
        let centre = self.last_centre.unwrap_or(centre);
        let new = balls[std::mem::replace(&mut self.balls_seen, balls.len())..].iter();
        let mut points: Vec<_> = new
            .map(|(_, it)| Point { distance: it.pos.distance(centre), pos: it.pos, mass: it.mass })
            .collect();
        // Joining shells of like size leaves few about any centre, and moves each ball rarely.
        while let Some(shell) =
            self.shells.pop_if(|it| it.centre == centre && it.points.len() <= 2 * points.len())
        {
            points.extend(shell.points);
        }
        points.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let sums = points.iter().scan(0.0, |sum, point| {
            *sum += point.mass;
            Some(*sum)
        });
        self.shells.push(Shell { centre, nearer: [0.0].into_iter().chain(sums).collect(), points });
    }
}

struct Point {
    distance: f64,
    pos: Vec2,
    mass: f64,
}

/// Balls in the order of their distances from a centre.
struct Shell {
    centre: Vec2,
    points: Vec<Point>,
    /// The mass of the first so many.
    nearer: Vec<f64>,
}

impl Shell {
    /// Adds to `between` its mass that lies between each of `distances` from `centre` and the one
    /// before.
    fn share_out(&self, centre: Vec2, distances: &[f64], between: &mut [f64]) {
        let nearer_than = |limit: f64| self.points.partition_point(|it| it.distance < limit);
        if centre == self.centre {
            let mut counted = 0.0;
            for (&distance, between) in distances.iter().zip(between) {
                let mass = self.nearer[nearer_than(distance)];
                *between += mass - std::mem::replace(&mut counted, mass);
            }
            return;
        }
        // Only those that the triangle inequality leaves in doubt are measured.
        let (apart, outer) = (centre.distance(self.centre), distances[distances.len() - 1]);
        let surely_inside = nearer_than(distances[0] - apart);
        between[0] += self.nearer[surely_inside];
        let doubtful = surely_inside.max(nearer_than(apart - outer))..nearer_than(apart + outer);
        for point in &self.points[doubtful] {
            let distance = point.pos.distance(centre);
            if let Some(between) = between.get_mut(distances.partition_point(|&it| it <= distance))
            {
                *between += point.mass;
            }
        }
    }
}
