//! Turns what the solvers found into paths, and keeps their forces for the next slice.

use fearless_simd::{Simd, dispatch};

use super::firmness::Strain;
use super::grain::{GROUND, Grain, STIFFNESS};
use super::partition::{Entry, Partition, Seat};
use super::seam::Seam;
use super::units::Units;
use super::warm_starts::WarmStarts;
use super::{Pile, Record};
use crate::engine::books::Fallback;
use crate::engine::collide::Scope;
use crate::engine::handle::{BallHandle, PerBall};
use crate::engine::objects::{Ball, Objects, Partner, expected_travel};
use crate::engine::parallel;
use crate::engine::paths::Step;
use crate::engine::tolerance::{CALM_SPEED, GRAIN_MARGIN, IDLE_SLICES, LINK_FIRMNESS};

/// What came to light as some grains were given their paths.
#[derive(Default)]
struct Notes {
    lookouts: Vec<(BallHandle, Scope)>,
    idle: Vec<BallHandle>,
    smallest_radius: Option<f64>,
    /// The work of the impulses that start the paths.
    work: f64,
    lost: u64,
    /// The most radii that one has been moved.
    unrest: f64,
}

impl Pile {
    /// Returns how hard the contacts were pressed.
    pub fn unload(
        &mut self,
        step: &mut Step,
        partitions: &mut [Partition],
        seam: &Seam,
        units: Units,
    ) -> Strain {
        let weight: f64 = partitions.iter().map(|partition| partition.weight).sum();
        // A line that crushes a pile would ask for ever more stiffness.
        let most_load = (weight * units.time.powi(2) / (units.mass * units.length)) as f32;
        let per_impulse = 1.0 / self.warm_scale;
        parallel::share(partitions.iter_mut(), |partition| {
            let seats = &self.seats;
            dispatch!(step.broad.simd, simd => partition.read_forces(simd, seats, per_impulse, most_load))
        });
        let mut strain = self.read_seam_forces(step.objects, seam, partitions, most_load);
        partitions.iter().for_each(|partition| strain.join(&partition.strain));

        self.set_grain_paths(step, partitions, units);
        for &Entry { slot, partner, place, .. } in &seam.entries {
            let forces = seam.solver.impulse(place).map(|part| part * per_impulse);
            if forces[0].abs() > 0.0 {
                self.records[slot].warm_starts.add(partner.into(), forces);
            }
        }
        strain
    }

    fn read_seam_forces(
        &self,
        objects: &Objects,
        seam: &Seam,
        partitions: &mut [Partition],
        most_load: f32,
    ) -> Strain {
        let (mut strain, per_impulse) = (Strain::default(), 1.0 / self.warm_scale);
        for &Entry { slot, partner, place, sag } in &seam.entries {
            let load = seam.solver.impulse(place)[0].abs();
            if let Some(them) = objects.movable(partner) {
                for Seat { partition, grain } in [self.seats[slot], self.seats[them]] {
                    partitions[partition as usize].findings[grain as usize].loaded |= load > 0.0;
                }
            }
            if let Partner::Link(index, far) = partner {
                let acc =
                    f64::from(sag * STIFFNESS * per_impulse * load) * objects.balls[slot].radius;
                strain.twang = strain.twang.max((acc / objects.far_end(index, far).1).sqrt());
                strain.add(LINK_FIRMNESS * sag * load);
            } else {
                strain.add(sag * load.min(most_load));
            }
        }
        strain
    }

    fn set_grain_paths(&mut self, step: &mut Step, partitions: &[Partition], units: Units) {
        let (span, gravity) = (step.objects.clock.span, step.objects.laws.gravity.length());
        let pieces = step.objects.balls.pieces(&self.grains).zip(self.records.pieces(&self.grains));
        let all_notes = parallel::share(pieces, |((slots, mut balls), (_, mut records))| {
            let (mut notes, mut smallest) = (Notes::default(), f64::INFINITY);
            for &slot in slots {
                let (ball, record, seat) = (&mut balls[slot], &mut records[slot], self.seats[slot]);
                let partition = &partitions[seat.partition as usize];
                let findings = &partition.findings[seat.grain as usize];
                record.warm_starts.copy(&partition.warm_starts[seat.grain as usize]);
                notes.work -= ball.kinetic_energy();
                match set_path(ball, partition.solver.grains.get(seat.grain), span, units) {
                    Path::Expected if findings.exposed => {
                        notes.lookouts.push((slot, Scope::Obstacles))
                    }
                    Path::Expected => {}
                    Path::Surprising => notes.lookouts.push((slot, Scope::All)),
                    Path::Lost => {
                        record.warm_starts = WarmStarts::default();
                        (notes.lost, notes.unrest) = (notes.lost + 1, f64::INFINITY);
                    }
                }
                notes.work += ball.kinetic_energy();
                let moved = (ball.pos_at(span) - ball.pos).abs().element_sum();
                if moved > notes.unrest * ball.radius {
                    notes.unrest = moved / ball.radius;
                }
                record.note_calm(ball, span, gravity);
                record.unloaded =
                    if findings.loaded { 0 } else { record.unloaded.saturating_add(1) };
                if record.unloaded > if findings.in_touch { IDLE_SLICES } else { 0 } {
                    notes.idle.push(slot);
                }
                smallest = smallest.min(ball.radius);
            }
            Notes { smallest_radius: Some(smallest), ..notes }
        });
        self.layout.lease.unrest = all_notes.iter().map(|notes| notes.unrest).fold(0.0, f64::max);
        for notes in all_notes {
            self.lookouts.extend(notes.lookouts);
            self.idle.extend(notes.idle);
            self.smallest_radius =
                notes.smallest_radius.into_iter().fold(self.smallest_radius, f64::min);
            step.books.fallbacks.count_many(Fallback::AbsurdSpeed, notes.lost);
            step.books.ledger.piles += notes.work;
        }
    }
}

impl Partition {
    #[inline(always)]
    fn read_forces<S: Simd>(
        &mut self,
        simd: S,
        seats: &PerBall<Seat>,
        per_impulse: f32,
        most_load: f32,
    ) {
        let Self { members, findings, warm_starts, solver, obstacles, .. } = self;
        warm_starts.resize_with(findings.len(), WarmStarts::default);
        warm_starts.iter_mut().for_each(WarmStarts::clear);
        let (members, findings) = (members.as_slice(), findings.as_mut_slice());
        let warm_starts = warm_starts.as_mut_slice();
        self.strain = solver.for_loaded(simd, most_load, |[a, b], impulse| {
            if b != GROUND {
                let partner = Partner::Ball(members[b as usize - 1]);
                warm_starts[a as usize].add(partner.into(), impulse.map(|part| part * per_impulse));
                (findings[a as usize].loaded, findings[b as usize].loaded) = (true, true);
            }
        });
        for &mut Entry { slot, partner, place, .. } in obstacles {
            let impulse = solver.impulse(place);
            if impulse[0] > 0.0 {
                let forces = impulse.map(|part| part * per_impulse);
                warm_starts[seats[slot].grain as usize].add(partner.into(), forces);
            }
        }
    }
}

enum Path {
    Expected,
    /// The solver moved the grain beyond what its contacts were chosen for.
    Surprising,
    /// Sizes or speeds were too far apart for `f32`.
    Lost,
}

/// Gives a grain the parabola that ends where the solver left it, at its final velocity.
#[inline(always)]
fn set_path(ball: &mut Ball, grain: Grain, span: f64, units: Units) -> Path {
    let shift = grain.shift + grain.motion;
    if !shift.is_finite() {
        ball.stop();
        return Path::Lost;
    }
    let (per_span, per_substep, per_radius) = (1.0 / span, 1.0 / units.time, 1.0 / ball.radius);
    let ((shift, rim_shift), (step, rim_step)) =
        (units.distances(shift), units.distances(grain.motion));
    let (vel, spin) = (step * per_substep, rim_step * per_substep * per_radius);
    let departure = shift.distance_squared(expected_travel(ball, span));
    let bulge = 0.25 * shift.distance_squared(vel * span);

    let mean_spin = rim_shift * per_span * per_radius;
    (ball.vel, ball.spin) = (2.0 * shift * per_span - vel, 2.0 * mean_spin - spin);
    ball.accelerate((vel - ball.vel) * per_span, (spin - ball.spin) * per_span);
    if departure.max(bulge) > (GRAIN_MARGIN * ball.radius).powi(2) {
        Path::Surprising
    } else {
        Path::Expected
    }
}

impl Record {
    fn note_calm(&mut self, ball: &Ball, span: f64, gravity: f64) {
        let end = ball.motion_at(span);
        let speed_squared = end.vel.length_squared().max((end.spin * ball.radius).powi(2));
        let calm = speed_squared <= CALM_SPEED * CALM_SPEED * gravity * ball.radius;
        self.calm = if calm { self.calm + span as f32 } else { 0.0 };
    }
}
