//! New values for a ball or a link. All else keeps its contacts and their forces, without which a
//! pile would sag. What this does to the energy is booked as an edit.

use std::collections::BTreeSet;

use crate::engine::Engine;
use crate::engine::handle::{BallHandle, LinkHandle};
use crate::engine::measure::{energy_of, stored_in};
use crate::engine::objects::{Ball, Link, Partner, Role};
use crate::engine::paths::Newcomer;
use crate::model::{BallModel, End, fit_to_links};

impl Engine {
    /// Gives a ball another velocity, another mass, or a radius that it is known to have room for.
    /// One in free flight then concerns no other, so a rule can afford this at every hit of a gas.
    pub fn tune_ball(&mut self, slot: BallHandle, tune: impl FnOnce(&mut Ball)) {
        let ball = &mut self.objects.balls[slot];
        if !ball.is_free() || ball.asleep {
            let mut tuned = ball.clone();
            tune(&mut tuned);
            let Ball { vel, mass, radius, .. } = tuned;
            let model = BallModel { vel, mass, radius, ..self.objects.ball_now(slot) };
            return self.change_ball(slot, &model);
        }
        let (mass, radius, kinetic) = (ball.mass, ball.radius, ball.kinetic_energy());
        tune(ball);
        let (new_mass, has_grown) = (std::mem::replace(&mut ball.mass, mass), ball.radius > radius);
        self.books.ledger.edits += ball.kinetic_energy() - kinetic;
        // Of the three, only the mass has a part in the other kinds of energy.
        if new_mass != mass {
            self.books.ledger.edits -= energy_of(&self.objects, slot);
            self.objects.balls[slot].mass = new_mass;
            self.books.ledger.edits += energy_of(&self.objects, slot);
        }
        self.forces_are_known = false;
        if has_grown && !self.broad.has_forgotten {
            self.parts().0.fit_proxy_in_place(slot);
            self.broad.tidy();
        }
    }

    pub fn change_ball(&mut self, slot: BallHandle, model: &BallModel) {
        let before = energy_of(&self.objects, slot);
        let step = &mut self.lend();
        step.lift_out(slot);
        let (objects, new) = (&mut *step.objects, Ball::new(model));
        let was = objects.balls[slot].role;
        let is_refixed = (was == Role::Fixed) != model.fixed;
        // Balls that share a rod are all grains, or none is.
        let role = if objects.has_rod(slot) && !is_refixed { was } else { new.role };
        let Ball { bonds, sprung, jumps, path_version, ticket, .. } = &mut objects.balls[slot];
        let (sprung, jumps, path_version, ticket) = (*sprung, *jumps, *path_version, *ticket);
        objects.balls[slot] =
            Ball { role, bonds: bonds.take(), sprung, jumps, path_version, ticket, ..new };
        objects.balls[slot].gear_mut().take_after(model);
        objects.balls[slot].drop_empty_bonds();
        objects.note_make(model);
        objects.surfaces[slot] = model.surface;
        objects.set_extras(slot, model.extras);
        if is_refixed && model.fixed {
            step.paths.awake.retain(|&other| other != slot);
            step.broad.roused.retain(|&other| other != slot);
            objects.hand.take_if(|hand| hand.ball == slot);
            objects.movable_count -= 1;
        } else if is_refixed {
            step.paths.awake.push(slot);
            objects.movable_count += 1;
        }
        step.paths
            .newcomers
            .extend((role == Role::Grain).then_some(Newcomer { ball: slot, has_woken: true }));
        if !model.solid {
            step.broad.remove_ball(slot);
        }
        step.leap(slot, model.pos, model.passing);
        self.books.ledger.edits += energy_of(&self.objects, slot) - before;
        if is_refixed && self.objects.balls[slot].is_linked() {
            self.replace_links(self.objects.links.to_vec());
        }
    }

    /// Gives a link new values. Its kind and its balls stay.
    pub fn change_link(&mut self, index: LinkHandle, link: Link) {
        let old = self.objects.links[index].replace(link);
        self.books.ledger.edits += stored_in(&self.objects, [link]) - stored_in(&self.objects, old);
        for slot in link.ends.into_iter().filter_map(End::ball) {
            self.lend().lift_out(slot);
            self.fit_links_of(slot);
        }
    }

    pub fn replace_links(&mut self, links: Vec<Option<Link>>) {
        let old = std::mem::replace(&mut *self.objects.links, links.clone());
        let [old, new] = [old, links].map(|links| links.into_iter().flatten().collect::<Vec<_>>());
        let ends = || old.iter().chain(&new).flat_map(|link| link.ends).filter_map(End::ball);
        ends().for_each(|slot| self.objects.balls[slot].untie());
        ends().for_each(|slot| self.lend().wake(slot));
        self.books.ledger.edits +=
            stored_in(&self.objects, new.clone()) - stored_in(&self.objects, old);
        self.lend().tie_links();
        self.fit(&new);
    }

    /// Moves the balls that are tied to this one, however indirectly, to where their links fit.
    pub fn fit_links_of(&mut self, slot: BallHandle) {
        let (mut balls, mut links) = (vec![slot], BTreeSet::new());
        while let Some(ball) = balls.pop() {
            for &tie in self.objects.balls[ball].ties() {
                if let Partner::Link(index, _) = tie
                    && links.insert(index)
                {
                    balls.extend(self.objects.movable(tie));
                }
            }
        }
        self.fit(
            &links.into_iter().filter_map(|index| self.objects.links[index]).collect::<Vec<_>>(),
        );
    }

    fn fit(&mut self, links: &[Link]) {
        for (slot, pos) in fit_to_links(links, |slot| self.objects.ball_now(slot)) {
            let before = energy_of(&self.objects, slot);
            self.lend().lift_out(slot);
            self.lend().leap(slot, pos, false);
            self.books.ledger.edits += energy_of(&self.objects, slot) - before;
        }
    }
}
