//! Gates: the lines of drains, portals and counters, which act on a ball as its centre crosses.
//!
//! A crossing is an event like an impact, found on the ball's parabola, so no speed can skip it.

use super::Engine;
use super::ball::Role;
use super::index::Index;
use super::slots::{BySlot, Slot};
use super::tolerance::{ROUNDING, SAME_INSTANT, SKIM_DEPTH};
use crate::math::{Frame, Rect, Vec2, time_to_close};
use crate::model::{Effect, GateModel};

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    model: GateModel,
    opening: Opening,
}

#[derive(Clone, Copy, Debug)]
struct Opening {
    centre: Vec2,
    /// Its x runs along the gate.
    frame: Frame,
    half_length: f64,
}

impl Opening {
    fn between([from, to]: [Vec2; 2]) -> Self {
        let frame = Frame { x_axis: (to - from).normalize() };
        Self { centre: from.midpoint(to), frame, half_length: 0.5 * from.distance(to) }
    }
}

/// A ball's path in a gate's frame, from some moment on.
struct Approach {
    pos: Vec2,
    vel: Vec2,
    acc: Vec2,
}

impl Approach {
    fn heads_down(&self) -> bool {
        if self.vel.y == 0.0 { self.acc.y < 0.0 } else { self.vel.y < 0.0 }
    }
}

/// A ball that has gone through a drain or a counter.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub part: u32,
    pub serial: u64,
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
        let (ball, Opening { centre, frame, .. }) = (&self.balls[slot], self.gates[gate].opening);
        let [pos, vel, acc] =
            [ball.pos_at(time) - centre, ball.vel_at(time), ball.acc].map(|it| frame.turn_in(it));
        Approach { pos, vel, acc }
    }

    /// A centre this near a gate is on it. Rounding cannot carry one from outside this band to
    /// beyond it.
    fn band(&self, slot: Slot, place: Vec2) -> f64 {
        let ball = &self.balls[slot];
        let magnitude =
            place.abs().element_sum() + ball.vel.abs().element_sum() * self.tick_seconds;
        SAME_INSTANT * ball.radius + 4.0 * ROUNDING * magnitude
    }

    /// When the ball's centre will next cross the gate, if its path lasts.
    pub(super) fn time_of_crossing(&self, slot: Slot, gate: u32, now: f64) -> Option<f64> {
        let (ball, Gate { model, opening }) = (&self.balls[slot], self.gates[gate]);
        let is_tied_down =
            model.effect != Effect::Count && (ball.is_linked() || self.is_held(slot));
        let Approach { pos, vel, acc } = self.approach(slot, gate, now);
        if is_tied_down
            || (vel.y, acc.y) == (0.0, 0.0)
            || ball.crossing().iter().any(|it| it.0 == gate)
        {
            return None;
        }
        let side = pos.y.signum();
        let is_on_it = pos.y.abs() <= self.band(slot, ball.pos);
        let first =
            if is_on_it { 0.0 } else { time_to_close(pos.y.abs(), vel.y * side, acc.y * side) };
        // A parabola that passes beside the gate may come back through it.
        let second = -2.0 * vel.y / acc.y - first;
        let is_within =
            |t: f64| (pos.x + (vel.x + 0.5 * acc.x * t) * t).abs() <= opening.half_length;
        [first, second].into_iter().find(|&t| t >= first && is_within(t)).map(|wait| now + wait)
    }

    /// When a ball that is on a counter will be a radius away. Until then it cannot be counted
    /// again, however it trembles.
    pub(super) fn time_beyond(&self, slot: Slot, gate: u32, now: f64) -> f64 {
        let Approach { pos, vel, acc } = self.approach(slot, gate, now);
        let until_clear = |side: f64| match self.balls[slot].radius - pos.y * side {
            room if room > 0.0 => time_to_close(room, -vel.y * side, -acc.y * side),
            _ => 0.0,
        };
        now + until_clear(1.0).min(until_clear(-1.0))
    }

    pub(super) fn cross(&mut self, slot: Slot, gate: u32, time: f64) {
        let approach = self.approach(slot, gate, time);
        let downwards = approach.heads_down();
        match self.gates[gate].model.effect {
            Effect::Count => self.balls[slot].bonds_mut().crossing.push((gate, downwards)),
            Effect::Drain => self.drain(slot, time),
            Effect::Send(exit) => {
                let share = approach.pos.x / self.gates[gate].opening.half_length;
                return self.send(slot, share, &approach, Opening::between(exit), time);
            }
        }
        self.note_passage(slot, gate, time, downwards);
    }

    /// A ball that leaves a counter on the side that it came from has crossed back.
    pub(super) fn get_beyond(&mut self, slot: Slot, gate: u32, time: f64) {
        let is_above = self.approach(slot, gate, time).pos.y > 0.0;
        if self.balls[slot].crossing().contains(&(gate, is_above)) {
            self.note_passage(slot, gate, time, !is_above);
        }
        self.balls[slot].bonds_mut().crossing.retain(|it| it.0 != gate);
    }

    fn note_passage(&mut self, slot: Slot, gate: u32, time: f64, downwards: bool) {
        let (part, serial) = (self.gates[gate].model.part, self.serials[slot]);
        self.passages.push(Passage { part, serial, time: self.slice_start + time, downwards });
    }

    /// Sends a ball out of `exit`, at a `share` of the way from its middle to its end.
    fn send(&mut self, slot: Slot, share: f64, approach: &Approach, exit: Opening, time: f64) {
        self.take_away(slot, time);
        // It starts clear of the exit, which may be a way back.
        let clearance = SKIM_DEPTH * self.balls[slot].radius + 4.0 * self.band(slot, exit.centre);
        let beyond = if approach.heads_down() { -clearance } else { clearance };
        let (free_fall, ball) = (self.free_fall(slot), &mut self.balls[slot]);
        ball.pos = exit.centre + exit.frame.turn_back(Vec2::new(share * exit.half_length, beyond));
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

    /// Frees a ball from all that it touches, and takes its energy off the books.
    fn take_away(&mut self, slot: Slot, time: f64) {
        self.redirect(slot, self.balls[slot].body_at(time), time);
        let partners: Vec<_> =
            self.balls[slot].supports().iter().filter_map(|it| self.movable(it.other)).collect();
        self.let_go_of_all(slot);
        self.leave_pile(slot);
        self.balls[slot].bonds = None;
        self.carry_each(&partners, time);
        self.ledger.parts -= self.energy_of(slot);
    }
}
