//! One slice of the piles, in outline.

use std::mem::take;

use fearless_simd::Level;

use super::Pile;
use super::bearings::Bearings;
use super::firmness::Strain;
use super::levers::Levers;
use super::partition::Partition;
use super::seam::Seam;
use super::units::Units;
use crate::engine::books::Fallback;
use crate::engine::handle::BallHandle;
use crate::engine::objects::{Objects, Role};
use crate::engine::parallel;
use crate::engine::paths::Step;
use crate::engine::tolerance::{MOST_PILE_SLICES, SLICE_FALL};

/// A sub-step of fewer contacts than this is over before another thread could take its part.
const WORTH_SHARING: usize = 3_000;

impl Pile {
    /// The longest slice that the piles can be solved in.
    pub fn longest_slice(&self, step: &Step) -> f64 {
        let newcomers = step.paths.newcomers.iter().map(|it| it.ball);
        if self.grains.is_empty() && newcomers.len() == 0 {
            return f64::INFINITY;
        }
        let radii = newcomers.clone().map(|slot| step.objects.balls[slot].radius);
        let fall = SLICE_FALL * radii.fold(self.smallest_radius, f64::min);
        let for_links = self.firmness.longest_slice() * step.objects.clock.tick_seconds;
        let grains = self.grains.iter().copied().chain(newcomers);
        (2.0 * fall / step.field.strongest_fall(grains, step.objects.laws.gravity))
            .sqrt()
            .min(for_links)
            .max(step.objects.clock.tick_seconds / MOST_PILE_SLICES)
    }

    /// Gives every grain its path through the slice.
    pub fn plan_grain_paths(&mut self, step: &mut Step) {
        self.list_grains(step);
        let Some(&first) = self.grains.first() else { return self.layout.lease.end() };
        let first = &step.objects.balls[first];
        let (length, mass) = *self.first_grain.get_or_insert((first.radius, first.mass));
        let slice = step.objects.clock.span / step.objects.clock.tick_seconds;
        self.firmness.suit(step.objects.movable_count);
        let substeps = self.firmness.substeps_in(slice);
        let units = Units::new(length, mass, step.objects.clock.span / substeps);
        self.warm_scale = (slice / substeps).powi(2) as f32;

        let (mut partitions, mut seam) =
            (take(&mut self.layout.partitions), take(&mut self.layout.seam));
        let (mut bearings, mut levers) = (take(&mut self.layout.bearings), take(&mut *self.levers));
        // A heap that has settled has no blow to give back.
        let mut may_rebound = !step.objects.bodies.is_empty() && !self.layout.lease.is_running();
        let line_work = loop {
            self.load(step, (&mut partitions, &mut seam), (&mut bearings, &mut levers), units);
            let work =
                solve(step.broad.simd, (&mut partitions, &mut seam), &mut levers, substeps, units);
            if let Some((line, body)) = levers.crushing_line(step, &self.grains, units) {
                step.stall_on_machine(line, body, 0.0);
                // All will get a forecast anyway.
                step.paths.changed.clear();
            } else if take(&mut may_rebound)
                && self.rebounds(step, &partitions, work + levers.work(units), units)
            {
                self.forget_blows(step, partitions.iter().map(|it| it.weight).sum(), units);
            } else {
                break work;
            }
        };
        // The grains' own books have all work that is done on them, that of lines too.
        step.books.ledger.lines += line_work;
        step.books.ledger.piles -= line_work;

        let mut strain = Strain::default();
        let machinery = self.machinery(step.objects);
        machinery.iter().for_each(|&slot| step.objects.balls[slot].gear_mut().grips.clear());
        levers.unload(step, &mut partitions, units, &mut strain);
        bearings.unload(step.objects, (&mut partitions, &seam), units, &mut strain);
        strain.join(&self.unload(step, &mut partitions, &seam, units));
        machinery.iter().for_each(|&slot| step.carry_lines(slot));
        self.firmness.adapt(
            &strain,
            slice,
            contacts_in(&partitions) + seam.solver.len() + levers.len(),
        );
        if partitions.iter().any(|partition| partition.damps_elastic) {
            step.books.fallbacks.count(Fallback::ElasticPile);
        }
        partitions
            .iter_mut()
            .for_each(|partition| step.paths.tangled.append(&mut partition.tangled));
        (self.layout.partitions, self.layout.seam) = (partitions, seam);
        (self.layout.bearings, *self.levers) = (bearings, levers);
    }

    /// Hands the grains and all of their contacts to the solvers.
    fn load(
        &mut self,
        step: &Step,
        (partitions, seam): (&mut Vec<Partition>, &mut Seam),
        (bearings, levers): (&mut Bearings, &mut Levers),
        units: Units,
    ) {
        let is_kept = self.layout.lease.renew(step.objects, &self.grains, units.time as f32);
        if !is_kept {
            self.draw_partitions(step.objects, partitions);
        }
        let meetings = self.find_meetings(step.view(), (!is_kept).then_some(partitions.len()));
        if !is_kept {
            self.layout.across = meetings.iter().flat_map(|it| &it.across).copied().collect();
        }
        parallel::share(partitions.iter_mut().enumerate(), |(number, partition)| {
            self.load_partition(step, number, partition, &meetings, is_kept, units);
        });
        self.load_seam(step.objects, seam, partitions, units);
        if is_kept {
            bearings.reload(step.objects, &self.layout.lease, (partitions, seam), units);
        } else {
            self.find_bearings(step.view(), bearings, partitions, units);
            bearings.load(partitions, seam);
        }
        if bearings.has_driven() {
            self.layout.lease.end();
        }
        seam.close(partitions);
        self.load_levers(step, levers, bearings.take_driven(), partitions, units);
    }

    /// The grains that are bodies, are sticky or have joints.
    pub(super) fn machinery(&self, objects: &Objects) -> Vec<BallHandle> {
        let grains = if objects.has_machines { &self.grains[..] } else { &[] };
        grains.iter().copied().filter(|&slot| objects.balls[slot].is_machinery()).collect()
    }

    /// Lists the grains of this slice, in order, after waking the sleepers that they touch.
    fn list_grains(&mut self, step: &mut Step) {
        step.launch_late_risers();
        let is_grain = |&slot: &BallHandle| step.objects.balls[slot].role == Role::Grain;
        let promoted: Vec<_> = step.paths.launch.special.iter().copied().filter(is_grain).collect();
        promoted.into_iter().for_each(|slot| step.launch_grain(slot));
        if step.paths.awake.len() < step.objects.movable_count {
            let pieces = step.paths.launch.grains.chunks(parallel::PIECE);
            let sleepers = parallel::share(pieces, |grains| {
                grains
                    .iter()
                    .flat_map(|&slot| step.view().sleepers_beside(slot))
                    .collect::<Vec<_>>()
            });
            sleepers.into_iter().flatten().for_each(|sleeper| step.wake(sleeper));
        }
        step.launch_late_risers();

        self.take_in(step);
        if !step.paths.newcomers.is_empty() {
            self.layout.lease.end();
        }
        self.grains.clone_from(&step.paths.launch.grains);
        self.grains.sort();
        step.paths.newcomers.clear();
        self.lookouts.clear();
        self.idle.clear();
        self.smallest_radius = f64::INFINITY;
    }
}

/// Runs the sub-steps of a slice. Returns the work that lines do on the balls in it.
fn solve(
    simd: Level,
    (partitions, seam): (&mut [Partition], &mut Seam),
    levers: &mut Levers,
    substeps: f64,
    units: Units,
) -> f64 {
    let is_much = partitions.len() > 1 && contacts_in(partitions) > WORTH_SHARING;
    let mut line_work = 0.0;
    for substep in 0..substeps as u32 {
        parallel::share_if(is_much, partitions.iter_mut(), |Partition { solver, .. }| {
            solver.advance(simd, substep);
        });
        line_work += seam.sweep(partitions, simd, units);
        levers.sweep(partitions, substep);
    }
    line_work
}

fn contacts_in(partitions: &[Partition]) -> usize {
    partitions.iter().map(|partition| partition.solver.len()).sum()
}
