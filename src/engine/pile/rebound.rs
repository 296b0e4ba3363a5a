//! Keeps a heap of bodies from giving back a blow.
//!
//! A slice can end while a contact is still taking one. Its force is then the next slice's first guess,
//! and would throw the two apart as a spring does.

use super::Pile;
use super::partition::Partition;
use super::units::Units;
use crate::engine::objects::Between;
use crate::engine::paths::Step;

/// The radii by which contacts may lift all grains in a slice. Easing out of overlaps takes a quarter
/// of that.
const LIFT: f64 = 0.02;
/// And the share that they may add to the energy of their motion.
const QUICKENING: f64 = 1e-4;

impl Pile {
    /// Whether the solvers have given the grains more energy than the `work` that has come from outside.
    pub fn rebounds(&self, step: &Step, partitions: &[Partition], work: f64, units: Units) -> bool {
        let (mut gain, mut allowed) = (-work, 0.0);
        for &slot in &self.grains {
            let (ball, seat, fall) =
                (&step.objects.balls[slot], self.seats[slot], step.free_fall(slot));
            let grain = partitions[seat.partition as usize].solver.grains.get(seat.grain);
            let ((way, _), (vel, rim)) =
                (units.distances(grain.shift + grain.motion), units.distances(grain.motion));
            let speed_squared =
                (vel.length_squared() + ball.inertia() * rim * rim) / units.time.powi(2);
            gain += ball.mass * (0.5 * speed_squared - fall.dot(way)) - ball.kinetic_energy();
            allowed +=
                LIFT * ball.mass * fall.length() * ball.radius + QUICKENING * ball.kinetic_energy();
        }
        gain > allowed
    }

    /// Cuts the forces that the grains' contacts start from down to the `weight` of the piles, which is
    /// all that can last.
    pub fn forget_blows(&mut self, step: &mut Step, weight: f64, units: Units) {
        self.layout.lease.end();
        let most = units.per_substep(weight) / self.warm_scale;
        for &slot in &self.grains {
            self.records[slot].warm_starts.limit_to(most);
            let ball = &mut step.objects.balls[slot];
            let grips =
                ball.bonds.iter_mut().flat_map(|it| &mut it.gear).flat_map(|it| &mut it.grips);
            for grip in grips.filter(|it| !matches!(it.between, Between::Joint(_))) {
                grip.weaken(weight / grip.force[0].abs());
            }
        }
    }
}
