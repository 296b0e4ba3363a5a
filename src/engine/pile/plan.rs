//! One slice of the piles, in outline.

use super::Pile;
use super::firmness::Strain;
use super::partition::Partition;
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
        let Some(&first) = self.grains.first() else { return };
        let first = &step.objects.balls[first];
        let (length, mass) = *self.first_grain.get_or_insert((first.radius, first.mass));
        let slice = step.objects.clock.span / step.objects.clock.tick_seconds;
        if !step.objects.has_machines {
            self.firmness.suit(step.objects.movable_count);
        }
        let substeps = self.firmness.substeps_in(slice);
        let units = Units::new(length, mass, step.objects.clock.span / substeps);
        self.warm_scale = (slice / substeps).powi(2) as f32;

        let (mut partitions, mut seam) = std::mem::take(&mut *self.solvers);
        self.draw_partitions(step.objects, &mut partitions);
        let meetings = self.find_meetings(step.view(), partitions.len());
        parallel::share(partitions.iter_mut().enumerate(), |(number, partition)| {
            self.load_partition(step, number, partition, &meetings, units);
        });
        self.load_seam(step.objects, &mut seam, &mut partitions, &meetings, units);
        let (mut bearings, mut levers) =
            (std::mem::take(&mut *self.bearings), std::mem::take(&mut *self.levers));
        self.find_bearings(step.view(), &mut bearings, &partitions, units);
        bearings.load(&mut partitions, &mut seam);
        seam.close(&mut partitions);
        self.load_levers(step, &mut levers, bearings.take_driven(), &mut partitions, units);

        let contacts = partitions.iter().map(|partition| partition.solver.len()).sum::<usize>();
        let is_much = partitions.len() > 1 && contacts > WORTH_SHARING;
        for substep in 0..substeps as u32 {
            parallel::share_if(is_much, partitions.iter_mut(), |Partition { solver, .. }| {
                solver.move_on(substep == 0);
                solver.sweep(step.broad.simd);
            });
            // The grains' own books have all work that is done on them, that of lines too.
            let line_work = seam.sweep(&mut partitions, step.broad.simd, units);
            step.books.ledger.lines += line_work;
            step.books.ledger.piles -= line_work;
            levers.sweep(&mut partitions, substep);
        }

        let mut strain = Strain::default();
        let machinery = self.machinery(step.objects);
        machinery.iter().for_each(|&slot| step.objects.balls[slot].gear_mut().grips.clear());
        levers.unload(step, &mut partitions, units, &mut strain);
        bearings.unload(step.objects, (&mut partitions, &seam), units, &mut strain);
        strain.join(&self.unload(step, &mut partitions, &seam, units));
        machinery.iter().for_each(|&slot| step.carry_lines(slot));
        self.firmness.adapt(&strain, slice, contacts + seam.solver.len() + levers.len());
        if partitions.iter().any(|partition| partition.damps_elastic) {
            step.books.fallbacks.count(Fallback::ElasticPile);
        }
        partitions
            .iter_mut()
            .for_each(|partition| step.paths.tangled.append(&mut partition.tangled));
        (*self.solvers, *self.bearings, *self.levers) = ((partitions, seam), bearings, levers);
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

        self.grains.clone_from(&step.paths.launch.grains);
        self.grains.sort();
        step.paths.newcomers.clear();
        self.lookouts.clear();
        self.idle.clear();
        self.smallest_radius = f64::INFINITY;
    }
}
