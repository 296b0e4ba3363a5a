//! Turns what the solvers found into paths, and keeps their forces for the next slice.

use super::firmness::Strain;
use super::grain::{Grain, STIFFNESS};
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
            partition.read_forces(&self.seats, per_impulse, most_load)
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
                record.warm_starts = partition.warm_starts[seat.grain as usize].clone();
                notes.work -= ball.kinetic_energy();
                match set_path(ball, &partition.solver.grains[seat.grain as usize], span, units) {
                    Path::Expected if findings.exposed => {
                        notes.lookouts.push((slot, Scope::Obstacles))
                    }
                    Path::Expected => {}
                    Path::Surprising => notes.lookouts.push((slot, Scope::All)),
                    Path::Lost => {
                        record.warm_starts = WarmStarts::default();
                        notes.lost += 1;
                    }
                }
                notes.work += ball.kinetic_energy();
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
    fn read_forces(&mut self, seats: &PerBall<Seat>, per_impulse: f32, most_load: f32) {
        let Self { members, traits, findings, warm_starts, solver, obstacles, .. } = self;
        let mut strain = Strain::default();
        warm_starts.clear();
        warm_starts.resize_with(traits.len(), WarmStarts::default);
        solver.for_loaded_pairs(|pair, impulse| {
            let [a, b] = pair.map(|grain| grain as usize);
            let partner = Partner::Ball(members[b - 1]);
            warm_starts[a].add(partner.into(), impulse.map(|part| part * per_impulse));
            (findings[a].loaded, findings[b].loaded) = (true, true);
            strain.add(traits[a].sag_with(&traits[b]) * impulse[0].min(most_load));
        });
        for &mut Entry { slot, partner, place, sag } in obstacles {
            let impulse = solver.impulse(place);
            if impulse[0] > 0.0 {
                let forces = impulse.map(|part| part * per_impulse);
                warm_starts[seats[slot].grain as usize].add(partner.into(), forces);
                strain.add(sag * impulse[0].min(most_load));
            }
        }
        self.strain = strain;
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
fn set_path(ball: &mut Ball, grain: &Grain, span: f64, units: Units) -> Path {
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
