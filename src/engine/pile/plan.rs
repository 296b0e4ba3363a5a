//! One slice of the piles: runs the solver, and turns its result into paths.

use super::Grip;
use super::firmness::Strain;
use super::load::{Driven, FARTHEST_LOOK};
use super::solver::STIFFNESS;
use super::units::Units;
use crate::engine::Engine;
use crate::engine::ball::{Other, Role, Slot};
use crate::engine::tolerance::*;

impl Engine {
    /// The longest slice that the piles can be solved in.
    pub(in crate::engine) fn longest_pile_slice(&self) -> f64 {
        let grains = self.awake.iter().filter(|&&slot| self.balls[slot].role == Role::Grain);
        let hurry =
            |&slot: &Slot| self.free_fall(slot).length_squared() / self.balls[slot].radius.powi(2);
        let Some(hurry) = grains.map(hurry).reduce(f64::max) else { return f64::INFINITY };
        let for_links = self.pile.firmness.longest_slice() * self.tick_seconds;
        (2.0 * SLICE_FALL / hurry.sqrt())
            .sqrt()
            .min(for_links)
            .max(self.tick_seconds / MOST_PILE_SLICES)
    }

    /// Gives every grain its path through the slice.
    pub(in crate::engine) fn plan_grain_paths(&mut self) {
        self.list_grains();
        self.pile.entries.clear();
        let Some(&first) = self.pile.grains.first() else { return };
        let first = &self.balls[first];
        let (length, mass) = *self.pile.first_grain.get_or_insert((first.radius, first.mass));
        let slice = self.span / self.tick_seconds;
        let substeps = self.pile.firmness.substeps_in(slice);
        let units = Units { length, mass, time: self.span / substeps };
        self.pile.grip_scale = (slice / substeps).powi(2) as f32;

        let driven = self.load_solver(units);
        for _ in 0..substeps as u32 {
            self.pile.solver.substep(self.laws.rolling > 0.0);
            for Driven { place, normal, surface } in &driven {
                let impulse = units.impulse(self.pile.solver.impulse(*place));
                self.line_work += impulse.work(*normal, *surface);
            }
        }
        self.fallbacks += u64::from(self.pile.damps_elastic);
        let strain = self.keep_grips(units);
        self.pile.firmness.adapt(&strain, slice, self.pile.entries.len());
        self.set_grain_paths(units);
    }

    /// Remembers the contacts' forces, and sums up how hard they are pressed.
    fn keep_grips(&mut self, units: Units) -> Strain {
        let (mut strain, mut weight) = (Strain::default(), 0.0);
        for &slot in &self.pile.grains {
            self.pile.records[slot].grips.clear();
            weight += self.balls[slot].mass * self.free_fall(slot).length();
        }
        weight *= units.time.powi(2) / (units.mass * units.length);
        let per_impulse = 1.0 / self.pile.grip_scale;
        for entry in &self.pile.entries {
            let impulse = self.pile.solver.impulse(entry.place);
            let (load, sag) = (f64::from(impulse[0].abs()), f64::from(entry.sag));
            if load == 0.0 {
                continue;
            }
            let forces = impulse.map(|part| part * per_impulse);
            self.pile.records[entry.ball].grips.push(Grip { other: entry.other, forces });
            if let Some(them) = entry.partner {
                self.pile.records[entry.ball].unloaded = 0;
                self.pile.records[them].unloaded = 0;
            }
            if let Other::Link(index, far) = entry.other {
                let acc =
                    sag * f64::from(STIFFNESS * per_impulse) * load * self.balls[entry.ball].radius;
                strain.twang = strain.twang.max((acc / self.far_end(index, far).1).sqrt());
                strain.add(LINK_FIRMNESS * sag * load);
            } else {
                // A line that crushes a pile would ask for ever more stiffness.
                strain.add(sag * load.min(weight));
            }
        }
        strain
    }

    /// Gives each grain the parabola that ends where the solver left it, at its final velocity.
    fn set_grain_paths(&mut self, units: Units) {
        let (span, gravity) = (self.span, self.laws.gravity.length());
        let (per_span, per_substep) = (1.0 / span, 1.0 / units.time);
        for &slot in &self.pile.grains {
            let (ball, record) = (&mut self.balls[slot], &mut self.pile.records[slot]);
            let grain = &self.pile.solver.grains[record.traits.grain as usize];
            let (shift, rim_shift) = units.distances(grain.shift);
            let (step, rim_step) = units.distances(grain.motion);
            if !(shift + step + rim_shift + rim_step).is_finite() {
                // Sizes or speeds too far apart for `f32`.
                ball.stop();
                record.grips.clear();
                self.fallbacks += 1;
                continue;
            }
            let (vel, rim_speed) = (step * per_substep, rim_step * per_substep);
            let expected = (ball.vel * span).clamp_length_max(FARTHEST_LOOK * ball.radius);
            let departure =
                shift.distance_squared(expected).max(0.25 * shift.distance_squared(vel * span));
            record.surprised = departure > (GRAIN_MARGIN * ball.radius).powi(2);

            let (spin, mean_spin) = (rim_speed / ball.radius, rim_shift * per_span / ball.radius);
            (ball.vel, ball.spin) = (2.0 * shift * per_span - vel, 2.0 * mean_spin - spin);
            ball.accelerate((vel - ball.vel) * per_span, (spin - ball.spin) * per_span);

            let motion_squared = vel.length_squared().max(rim_speed * rim_speed);
            let calm = motion_squared <= CALM_SPEED * CALM_SPEED * gravity * ball.radius;
            record.calm = if calm { record.calm + span as f32 } else { 0.0 };
        }
    }
}
