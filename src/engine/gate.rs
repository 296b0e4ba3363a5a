//! Gates: the lines of drains, portals and counters, which act on a ball as its centre crosses.
//!
//! A crossing is an event like an impact, found on the ball's parabola, so no speed can skip it.
//!
//! A counter notes which side a ball comes from, just before its centre gets there, and counts it
//! if it leaves on the other. So the count is right however the ball trembles, bounces or rests.

use super::Engine;
use super::ball::Role;
use super::index::Index;
use super::opening::{Approach, Opening};
use super::slots::{BySlot, Slot};
use super::tolerance::{ROUNDING, SAME_INSTANT, SKIM_DEPTH};
use crate::math::{Rect, Vec2};
use crate::model::{Effect, GateModel};

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub model: GateModel,
    pub opening: Opening,
}

/// A ball, or the player, that has gone through a drain or a counter.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub part: u32,
    /// `None` for the player.
    pub serial: Option<u64>,
    /// Seconds since the start of the world.
    pub time: f64,
    /// Whether it came from the upper side.
    pub downwards: bool,
}

impl Engine {
    pub fn set_gates(&mut self, models: &[GateModel]) {
        if self.gates.0.iter().map(|gate| &gate.model).eq(models) {
            return;
        }
        let gate = |&model: &GateModel| Gate { model, opening: Opening::between(model.ends) };
        self.gates = BySlot(models.iter().map(gate).collect());
        let pens = models
            .iter()
            .map(|it| self.neighbours.chart.pen(Rect::spanning(it.ends[0], it.ends[1])));
        self.neighbours.gates = Index::of(&(0..).zip(pens).collect::<Vec<_>>());
        self.balls
            .0
            .iter_mut()
            .flat_map(|ball| &mut ball.bonds)
            .for_each(|bonds| bonds.crossing.clear());
    }

    fn approach(&self, slot: Slot, gate: u32, time: f64) -> Approach {
        let ball = &self.balls[slot];
        self.gates[gate].opening.approach(ball.pos_at(time), ball.vel_at(time), ball.acc)
    }

    /// A centre this near a gate is on it. Rounding cannot carry one from outside this band to
    /// beyond it.
    fn band(&self, slot: Slot, place: Vec2) -> f64 {
        let ball = &self.balls[slot];
        let magnitude =
            place.abs().element_sum() + ball.vel.abs().element_sum() * self.tick_seconds;
        SAME_INSTANT * ball.radius + 4.0 * ROUNDING * magnitude
    }

    /// When the ball's centre will next reach the gate, if its path lasts.
    pub(super) fn time_of_crossing(&self, slot: Slot, gate: u32, now: f64) -> Option<f64> {
        let (ball, Gate { model, opening }) = (&self.balls[slot], self.gates[gate]);
        let approach @ Approach { pos, vel, acc } = self.approach(slot, gate, now);
        if (vel.y, acc.y) == (0.0, 0.0) || ball.crossing().iter().any(|it| it.0 == gate) {
            return None;
        }
        let band = self.band(slot, ball.pos);
        if model.effect == Effect::Count {
            return Some(now + approach.time_to_come_within(2.0 * band));
        }
        let first = if pos.y.abs() <= band { 0.0 } else { approach.time_to_come_within(0.0) };
        // A parabola that passes beside the gate may come back through it.
        let second = -2.0 * vel.y / acc.y - first;
        let is_within = |t: f64| approach.after(t).pos.x.abs() <= opening.half_length;
        [first, second].into_iter().find(|&t| t >= first && is_within(t)).map(|wait| now + wait)
    }

    /// When a ball that is on a counter will have left it.
    pub(super) fn time_beyond(&self, slot: Slot, gate: u32, now: f64) -> f64 {
        let band = self.band(slot, self.balls[slot].pos);
        now + self.approach(slot, gate, now).time_to_get_beyond(3.0 * band)
    }

    pub(super) fn cross(&mut self, slot: Slot, gate: u32, time: f64) {
        let approach = self.approach(slot, gate, time);
        if self.gates[gate].model.effect != Effect::Count {
            return self.pass_through(slot, gate, time, approach.heads_down());
        }
        // One that starts on the counter comes from the side that it moves away from.
        let starts_on_it = approach.pos.y.abs() < 0.5 * self.band(slot, self.balls[slot].pos);
        let from_above = if starts_on_it { approach.heads_down() } else { approach.pos.y > 0.0 };
        self.balls[slot].bonds_mut().crossing.push((gate, from_above));
    }

    pub(super) fn get_beyond(&mut self, slot: Slot, gate: u32, time: f64) {
        let is_above = self.approach(slot, gate, time).pos.y > 0.0;
        self.leave_counter(slot, gate, time, is_above);
    }

    fn leave_counter(&mut self, slot: Slot, gate: u32, time: f64, upwards: bool) {
        let Approach { pos, vel, .. } = self.approach(slot, gate, time);
        let is_within = pos.x.abs() <= self.gates[gate].opening.half_length;
        if is_within && self.balls[slot].crossing().contains(&(gate, !upwards)) {
            let crossed_at = (time - pos.y / vel.y).max(0.0).min(time);
            self.note_passage(Some(slot), gate, crossed_at, !upwards);
        }
        self.balls[slot].bonds_mut().crossing.retain(|it| it.0 != gate);
    }

    /// The gates that a ball goes through if it is moved by `shift` at once, each with whether
    /// that is downwards. A counter that it is on will notice by itself.
    pub(super) fn gates_on_way(&self, slot: Slot, shift: Vec2) -> Vec<(u32, bool)> {
        let ball = &self.balls[slot];
        let mut gates = self.gates_crossed(ball.pos, ball.pos + shift);
        gates.retain(|(gate, _)| ball.crossing().iter().all(|it| it.0 != *gate));
        gates
    }

    pub(super) fn gates_crossed(&self, from: Vec2, to: Vec2) -> Vec<(u32, bool)> {
        let near = self.neighbours.gates_in(Rect::spanning(from, to)).into_iter();
        near.filter_map(|gate| Some((gate, self.gates[gate].opening.crossed_by(from, to)?)))
            .collect()
    }

    /// Does to a ball what the gate that it has gone through does.
    pub(super) fn pass_through(&mut self, slot: Slot, gate: u32, time: f64, downwards: bool) {
        match self.gates[gate].model.effect {
            Effect::Count => {}
            Effect::Drain => self.drain(slot, time),
            Effect::Send(exit) => {
                return self.send(slot, gate, Opening::between(exit), time, downwards);
            }
        }
        self.note_passage(Some(slot), gate, time, downwards);
    }

    /// `slot` is `None` for the player.
    pub(super) fn note_passage(
        &mut self,
        slot: Option<Slot>,
        gate: u32,
        time: f64,
        downwards: bool,
    ) {
        let (part, serial) = (self.gates[gate].model.part, slot.map(|slot| self.serials[slot]));
        self.passages.push(Passage { part, serial, time: self.slice_start + time, downwards });
    }

    fn send(&mut self, slot: Slot, gate: u32, exit: Opening, time: f64, downwards: bool) {
        let (approach, entry) = (self.approach(slot, gate, time), self.gates[gate].opening);
        self.take_away(slot, time);
        let clearance = SKIM_DEPTH * self.balls[slot].radius + 4.0 * self.band(slot, exit.centre);
        let (free_fall, ball) = (self.free_fall(slot), &mut self.balls[slot]);
        ball.pos = entry.place_beyond(&exit, approach.pos.x, clearance, downwards);
        ball.vel = exit.frame.turn_back(approach.vel);
        ball.accelerate(free_fall, 0.0);
        ball.jumps = ball.jumps.wrapping_add(1);
        self.ledger.parts += self.energy_of(slot);
    }

    /// For the rest of the slice the ball is there, but meets nothing.
    fn drain(&mut self, slot: Slot, time: f64) {
        self.take_away(slot, time);
        self.changed.retain(|&other| other != slot);
        self.neighbours.remove_ball(slot);
        let ball = &mut self.balls[slot];
        ball.stop();
        (ball.role, ball.solid, ball.mass) = (Role::Fixed, false, 0.0);
        ball.ticket = ball.ticket.wrapping_add(1);
        self.movable_count -= 1;
        self.drained.push(slot);
    }

    pub(super) fn remove_drained(&mut self) {
        std::mem::take(&mut self.drained).into_iter().for_each(|slot| self.remove_ball(slot));
    }

    /// Frees a ball from all that it touches, is linked to or is held by, and takes its energy off
    /// the books.
    fn take_away(&mut self, slot: Slot, time: f64) {
        // A counter that lies on the drain or the portal sees the ball go through.
        for (gate, _) in self.balls[slot].crossing().to_vec() {
            let upwards = !self.approach(slot, gate, time).heads_down();
            self.leave_counter(slot, gate, time, upwards);
        }
        self.redirect(slot, self.balls[slot].body_at(time), time);
        if self.is_held(slot) {
            self.book_lifting();
            self.hand = None;
        }
        self.ledger.parts -= self.energy_of(slot);
        let ball = &self.balls[slot];
        let others = ball.supports().iter().map(|it| it.other).chain(ball.ties().iter().copied());
        let mut partners: Vec<_> = others.filter_map(|other| self.movable(other)).collect();
        self.let_go_of_all(slot);
        if self.balls[slot].is_linked() {
            partners.extend(self.slacken_springs(slot));
            self.cut_links(slot);
        }
        self.leave_pile(slot);
        self.balls[slot].bonds = None;
        self.carry_each(&partners, time);
        partners.into_iter().for_each(|partner| self.look_again(partner));
    }
}
