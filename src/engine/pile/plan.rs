//! One slice of the piles, in outline.

use super::district::District;
use super::firmness::Strain;
use super::units::Units;
use crate::engine::ball::Role;
use crate::engine::slots::Slot;
use crate::engine::tolerance::*;
use crate::engine::{Engine, crew};

impl Engine {
    /// The longest slice that the piles can be solved in.
    pub(in crate::engine) fn longest_pile_slice(&self) -> f64 {
        if self.pile.grains.is_empty() && self.pile.newcomers.is_empty() {
            return f64::INFINITY;
        }
        let radii = self.pile.newcomers.iter().map(|&slot| self.balls[slot].radius);
        let fall = SLICE_FALL * radii.fold(self.pile.smallest_radius, f64::min);
        let for_links = self.pile.firmness.longest_slice() * self.tick_seconds;
        let grains = self.pile.grains.iter().chain(&self.pile.newcomers).copied();
        (2.0 * fall / self.field.strongest_fall(grains, self.laws.gravity))
            .sqrt()
            .min(for_links)
            .max(self.tick_seconds / MOST_PILE_SLICES)
    }

    /// Gives every grain its path through the slice.
    pub(in crate::engine) fn plan_grain_paths(&mut self) {
        self.list_grains();
        let Some(&first) = self.pile.grains.first() else { return };
        let first = &self.balls[first];
        let (length, mass) = *self.pile.first_grain.get_or_insert((first.radius, first.mass));
        let slice = self.span / self.tick_seconds;
        let substeps = self.pile.firmness.substeps_in(slice);
        let units = Units::new(length, mass, self.span / substeps);
        self.pile.grip_scale = (slice / substeps).powi(2) as f32;

        let (mut districts, mut seam) = std::mem::take(&mut *self.pile.solvers);
        self.draw_districts(&mut districts);
        let meetings = self.find_meetings(districts.len());
        crew::share(districts.iter_mut().enumerate(), |(number, district)| {
            self.load_district(number, district, &meetings, units);
        });
        self.load_seam(&mut seam, &mut districts, &meetings, units);

        for substep in 0..substeps as u32 {
            crew::share(districts.iter_mut(), |District { solver, .. }| {
                solver.move_on(substep == 0);
                solver.sweep(self.simd);
            });
            // The grains' own books have all work that is done on them, that of lines too.
            let line_work = seam.sweep(&mut districts, self, units);
            self.ledger.lines += line_work;
            self.ledger.piles -= line_work;
        }

        let strain: Strain = self.unload(&mut districts, &mut seam, units);
        let contacts = districts.iter().map(|district| district.entries.len()).sum::<usize>();
        self.pile.firmness.adapt(&strain, slice, contacts + seam.entries.len());
        self.fallbacks += u64::from(districts.iter().any(|district| district.damps_elastic));
        districts.iter_mut().for_each(|district| self.tangled.append(&mut district.tangled));
        *self.pile.solvers = (districts, seam);
    }

    /// Lists the grains of this slice, in order, after waking the sleepers that they touch.
    fn list_grains(&mut self) {
        self.launch_late_risers();
        let is_grain = |&slot: &Slot| self.balls[slot].role == Role::Grain;
        let promoted: Vec<_> = self.launch.special.iter().copied().filter(is_grain).collect();
        promoted.into_iter().for_each(|slot| self.launch_grain(slot));
        if self.awake.len() < self.movable_count {
            let pieces = self.launch.grains.chunks(crew::PIECE);
            let sleepers = crew::share(pieces, |grains| {
                grains.iter().flat_map(|&slot| self.sleepers_beside(slot)).collect::<Vec<_>>()
            });
            sleepers.into_iter().flatten().for_each(|sleeper| self.wake(sleeper));
        }
        self.launch_late_risers();

        let pile = &mut self.pile;

        pile.grains.clone_from(&self.launch.grains);
        pile.grains.sort();
        pile.newcomers.clear();
        pile.lookouts.clear();
        pile.idle.clear();
        pile.smallest_radius = f64::INFINITY;
    }
}
