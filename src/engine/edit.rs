//! Changes that come from outside, between ticks. Each wakes whatever it affects.

mod balls;
mod growth;
mod lines;
mod locator;
mod machines;
mod removal;

use super::Engine;
use super::handle::{BallHandle, LineHandle};
use super::measure::field_energies;
use super::objects::{Controls, Hand, Partner, Role, Support, Tilt, follow_rate};
use crate::math::Vec2;
use crate::model::{BallModel, Laws};
pub use locator::Locator;
pub use machines::Heir;

impl Engine {
    pub fn change_laws(&mut self, change: impl FnOnce(&mut Laws)) {
        let before = self.objects.laws;
        change(&mut self.objects.laws);
        let field = |laws: &Laws| {
            (laws.gravity, laws.attraction, laws.softening, laws.electric, laws.coulomb)
        };
        if field(&before) != field(&self.objects.laws) {
            let energy = |laws| field_energies(&self.objects, laws, 0.0).iter().sum::<f64>();
            self.books.ledger.sliders += energy(&self.objects.laws) - energy(&before);
        }
        self.lend().wake_all();
        // The old forces may hold friction that the new laws no longer allow.
        self.pile.forget_friction();
        let bonds = self.objects.balls.iter_mut().flat_map(|ball| &mut ball.bonds);
        for Support { force, .. } in bonds.flat_map(|bonds| &mut bonds.supports) {
            (force.friction, force.torque) = (0.0, 0.0);
        }
    }

    pub fn add_ball(&mut self, model: &BallModel) -> BallHandle {
        self.lend().add_ball(model)
    }

    pub fn remove_ball(&mut self, slot: BallHandle) {
        self.lend().remove_ball(slot);
    }

    /// Returns whether the world has, or had, a player to steer.
    pub fn steer(&mut self, controls: Controls) -> bool {
        let player = self.objects.player.as_mut();
        player.map(|player| player.gait.steer(controls)).is_some() || self.objects.player_is_gone
    }

    pub fn place_ball(&mut self, slot: BallHandle, pos: Vec2) {
        let step = &mut self.lend();
        step.lift_out(slot);
        step.leap(slot, step.objects.within_reach(slot, pos, 1.0), false);
    }

    pub fn hold(&mut self, slot: BallHandle, target: Vec2) {
        if self.objects.balls[slot].role != Role::Fixed {
            self.lend().wake(slot);
            self.objects.hand =
                Some(Hand { ball: slot, target, from: self.objects.balls[slot].pos });
        }
    }

    pub fn release(&mut self, slot: BallHandle, vel: Option<Vec2>) {
        self.objects.hand = self.objects.hand.filter(|hand| hand.ball != slot);
        if let Some(vel) = vel
            && self.objects.balls[slot].role != Role::Fixed
        {
            self.lend().lift_out(slot);
            self.objects.balls[slot].vel = vel;
        }
    }

    /// Sends the held ball towards the pointer. It goes there by its velocity, like any other
    /// ball, so it pushes what is in its way and cannot be dragged through a line.
    pub fn steer_held_ball(&mut self) {
        let Some(hand @ Hand { ball: slot, target, .. }) = self.objects.hand else { return };
        // Reaching far beyond what a link allows would whirl the ball about its anchor.
        let target = self.objects.within_reach(slot, target, 2.0);
        self.objects.let_go_of_all(slot);
        let ball = &mut self.objects.balls[slot];
        self.books.ledger.hand -= ball.kinetic_energy();
        ball.vel = (target - ball.pos) * follow_rate(self.objects.clock.tick_seconds);
        ball.spin = 0.0;
        self.books.ledger.hand += ball.kinetic_energy();
        self.objects.hand = Some(Hand { from: ball.pos, ..hand });
    }

    pub fn aim_tilt(&mut self, index: LineHandle, radians: f64) {
        for piece in self.objects.pieces_of(index) {
            self.objects.lines[piece].tilt.target = radians;
            if let Err(place) = self.objects.lively_lines.binary_search(&piece) {
                self.objects.lively_lines.insert(place, piece);
            }
        }
    }

    pub fn set_tilt(&mut self, index: LineHandle, radians: f64) {
        self.objects.pieces_of(index).for_each(|piece| self.set_tilt_of_piece(piece, radians));
    }

    fn set_tilt_of_piece(&mut self, index: LineHandle, radians: f64) {
        let area = self.objects.lines[index].sweep(0.0);
        let before = self.lend().broad.balls_in(area);
        let line = &mut self.objects.lines[index];
        (line.tilt, line.stall) = (Tilt::resting_at(radians), None);
        line.come_to_rest();
        let after = self.broad.move_line(index, line.sweep(0.0));
        let after_area = line.sweep(0.0);
        [area, after_area].into_iter().for_each(|area| self.lend().wake_bodies_in(area));
        for slot in before.into_iter().chain(after) {
            self.lend().wake(slot);
            self.objects.let_go(slot, Partner::Line(index));
            self.lend().note_overlaps(slot);
        }
    }
}
