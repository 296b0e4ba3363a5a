//! Changes that come from outside, between ticks. Each wakes whatever it affects.

use smallvec::SmallVec;

use super::ball::{Ball, Other, Role};
use super::line::{Tilt, follow_rate};
use super::neighbours::Shelf;
use super::slots::Slot;
use super::tolerance::{GRAIN_MARGIN, TANGLE_DEPTH};
use super::{Engine, Hand};
use crate::math::Vec2;
use crate::model::{BallModel, Laws, Model, fit_to_links};

impl Engine {
    pub fn change_laws(&mut self, change: impl FnOnce(&mut Laws)) {
        let before = self.laws;
        change(&mut self.laws);
        let field = |laws: &Laws| (laws.gravity, laws.attraction, laws.softening);
        if field(&before) != field(&self.laws) {
            self.ledger.sliders += self.gravitational_energy(&self.laws, 0.0)
                - self.gravitational_energy(&before, 0.0);
        }
        self.wake_all();
        // The old forces may hold friction that the new laws no longer allow.
        for slot in 0..self.balls.0.len() as Slot {
            self.pile.forget_friction(slot);
            for support in self.balls[slot].bonds.iter_mut().flat_map(|bonds| &mut bonds.supports) {
                (support.force.friction, support.force.torque) = (0.0, 0.0);
            }
        }
    }

    pub fn add_ball(&mut self, model: &BallModel) -> Slot {
        let slot = self.store_ball(model);
        self.settle_in(slot, model.passing);
        slot
    }

    /// Adds the balls of a scene, which are indexed in one go.
    pub(super) fn add_first_balls(&mut self, model: &Model) {
        model.balls.iter().for_each(|(_, ball)| _ = self.store_ball(ball));
        (self.serials.0, self.balls_added) = model.numbering.serials(model.balls.len());
        let links: Vec<_> = model.links.iter().map(|link| link.1).collect();
        for (slot, pos) in fit_to_links(&links, |slot| model.balls[slot as usize].1) {
            self.balls[slot].pos = pos;
        }
        (0..self.balls.0.len() as Slot).for_each(|slot| self.pen_where_it_is(slot));
        self.neighbours.tidy();
        for (slot, (_, ball)) in (0..).zip(&model.balls) {
            self.note_overlaps_at(slot, 0.0, ball.passing);
        }
    }

    pub(super) fn store_ball(&mut self, model: &BallModel) -> Slot {
        let slot = self.free_slots.pop().unwrap_or(self.balls.0.len() as Slot);
        self.balls.put(slot, Ball::new(model));
        self.finishes.put(slot, model.finish);
        self.serials.put(slot, self.balls_added);
        self.balls_added += 1;
        self.pile.add_ball(slot);
        self.pile.disturb(slot, self.balls[slot].role);
        if !model.fixed {
            self.awake.push(slot);
            self.movable_count += 1;
        }
        slot
    }

    pub fn remove_ball(&mut self, slot: Slot) {
        if self.balls[slot].is_linked() {
            self.cut_links(slot);
        }
        self.lift_out(slot);
        self.neighbours.remove_ball(slot);
        self.neighbours.roused.retain(|&other| other != slot);
        // Those that woke last are not yet in order.
        match self.awake.binary_search(&slot) {
            Ok(place) => drop(self.awake.remove(place)),
            Err(_) => self.awake.retain(|&other| other != slot),
        }
        self.tangled.retain(|&other| other != slot);
        self.hand = self.hand.filter(|hand| hand.ball != slot);
        self.movable_count -= usize::from(self.balls[slot].role != Role::Fixed);
        (self.balls[slot].role, self.balls[slot].mass) = (Role::Fixed, 0.0);
        self.free_slots.push(slot);
    }

    pub fn place_ball(&mut self, slot: Slot, pos: Vec2) {
        self.lift_out(slot);
        self.balls[slot].pos = self.within_reach(slot, pos, 1.0);
        if let Some(bonds) = &mut self.balls[slot].bonds {
            bonds.crossing.clear();
            bonds.passing.clear();
        }
        self.settle_in(slot, false);
    }

    pub fn hold(&mut self, slot: Slot, target: Vec2) {
        if self.balls[slot].role != Role::Fixed {
            self.wake(slot);
            self.hand = Some(Hand { ball: slot, target, from: self.balls[slot].pos });
        }
    }

    pub fn release(&mut self, slot: Slot, vel: Option<Vec2>) {
        self.hand = self.hand.filter(|hand| hand.ball != slot);
        if let Some(vel) = vel
            && self.balls[slot].role != Role::Fixed
        {
            self.lift_out(slot);
            self.balls[slot].vel = vel;
        }
    }

    /// Sends the held ball towards the pointer. It goes there by its velocity, like any other
    /// ball, so it pushes what is in its way and cannot be dragged through a line.
    pub(super) fn steer_held_ball(&mut self) {
        let Some(hand @ Hand { ball: slot, target, .. }) = self.hand else { return };
        // Reaching far beyond what a link allows would whirl the ball about its anchor.
        let target = self.within_reach(slot, target, 2.0);
        self.let_go_of_all(slot);
        let ball = &mut self.balls[slot];
        self.ledger.hand -= ball.kinetic_energy();
        ball.vel = (target - ball.pos) * follow_rate(self.tick_seconds);
        ball.spin = 0.0;
        self.ledger.hand += ball.kinetic_energy();
        self.hand = Some(Hand { from: ball.pos, ..hand });
    }

    /// Books the work that keeps the held ball weightless through a slice.
    pub(super) fn book_lifting(&mut self) {
        let Some(hand) = &mut self.hand else { return };
        let ball = &self.balls[hand.ball];
        let weight = self.field.free_fall(hand.ball, self.laws.gravity, None) * ball.mass;
        self.ledger.hand -= weight.dot(ball.pos - std::mem::replace(&mut hand.from, ball.pos));
    }

    pub fn aim_tilt(&mut self, index: u32, radians: f64) {
        for piece in self.pieces_of(index) {
            self.lines[piece].tilt.target = radians;
            if let Err(place) = self.lively_lines.binary_search(&piece) {
                self.lively_lines.insert(place, piece);
            }
        }
    }

    pub fn set_tilt(&mut self, index: u32, radians: f64) {
        self.pieces_of(index).for_each(|piece| self.set_tilt_of_piece(piece, radians));
    }

    fn set_tilt_of_piece(&mut self, index: u32, radians: f64) {
        let before = self.neighbours.balls_in(self.lines[index].sweep(0.0));
        let line = &mut self.lines[index];
        (line.tilt, line.stall) = (Tilt::resting_at(radians), None);
        line.come_to_rest();
        let after = self.neighbours.pen_line(index, line.sweep(0.0));
        for slot in before.into_iter().chain(after) {
            self.wake(slot);
            self.let_go(slot, Other::Line(index));
            self.note_overlaps(slot);
        }
    }

    /// Frees a ball from all that it touches, and wakes those.
    fn lift_out(&mut self, slot: Slot) {
        self.wake(slot);
        for them in self.balls_beside(slot, GRAIN_MARGIN, 0.0) {
            self.wake(them);
            self.let_go(them, Other::Ball(slot));
        }
        self.let_go_of_all(slot);
        if !self.has_rod(slot) {
            self.leave_pile(slot);
        }
        for tie in self.balls[slot].ties().to_vec() {
            self.movable(tie).inspect(|&them| self.wake(them));
        }
    }

    /// Gives a ball a pen for between two slices, or for as long as it keeps still.
    pub(super) fn pen_where_it_is(&mut self, slot: Slot) {
        let ball = &self.balls[slot];
        let shelf = match ball.role {
            Role::Exact if !ball.asleep => Shelf::Exact,
            Role::Grain if !ball.asleep => Shelf::Grains,
            _ => Shelf::Still,
        };
        if ball.solid {
            let pen = self.neighbours.chart.pen(ball.outline(0.0, GRAIN_MARGIN));
            self.neighbours.shelve(slot, pen, shelf);
        }
    }

    /// Finds the neighbours of a ball that has appeared somewhere.
    fn settle_in(&mut self, slot: Slot, passing: bool) {
        self.pen_where_it_is(slot);
        self.neighbours.tidy();
        if self.balls[slot].role == Role::Fixed {
            for them in self.balls_beside(slot, GRAIN_MARGIN, 0.0) {
                self.wake(them);
                self.note_overlaps(them);
            }
        }
        self.note_overlaps_at(slot, 0.0, passing);
    }

    pub(super) fn note_overlaps(&mut self, slot: Slot) {
        self.note_overlaps_at(slot, 0.0, false);
    }

    /// A ball inside a one-way line is passing through it if it was so already, is said to be
    /// `passing`, or has its centre below. Any other overlap is a tangle.
    pub(super) fn note_overlaps_at(&mut self, slot: Slot, time: f64, passing: bool) {
        if self.balls[slot].role == Role::Fixed {
            return;
        }
        let (mut tangled, mut passed) = (false, SmallVec::new());
        for other in self.surroundings(slot, 0.0, time) {
            let contact = self.contact(slot, other, time);
            match other {
                Other::Line(index)
                    if !self.blocks(&contact, time)
                        || (passing && self.lines[index].model.one_way) =>
                {
                    passed.extend((contact.gap < 0.0).then_some(index));
                }
                _ => tangled |= self.excess(&contact) > TANGLE_DEPTH * contact.size,
            }
        }
        if !passed.is_empty() || self.balls[slot].is_passing_any() {
            self.balls[slot].bonds_mut().passing = passed;
        }
        if tangled {
            self.tangled.push(slot);
        }
    }

    /// Wakes the balls by those of these lines that exist, frees them from it, and returns them.
    pub(super) fn free_from(&mut self, indices: &[usize]) -> Vec<Slot> {
        let mut freed = Vec::new();
        for &index in indices {
            let Some(line) = self.lines.0.get(index) else { break };
            let surface = Other::Line(index as u32);
            let mut near: Vec<_> = if line.is_wall() {
                (0..self.balls.0.len() as Slot).collect()
            } else {
                self.neighbours.balls_in(line.sweep(0.0)).into_iter().collect()
            };
            near.retain(|&slot| {
                let ball = &self.balls[slot];
                ball.role != Role::Fixed && self.contact(slot, surface, 0.0).gap < ball.radius
            });
            for &slot in &near {
                self.wake(slot);
                self.let_go(slot, surface);
            }
            freed.extend(near);
        }
        freed
    }
}
