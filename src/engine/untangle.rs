//! Moves overlapping balls apart, without giving them any speed.

use rustc_hash::FxHashSet;

use super::Engine;
use super::ball::{Other, Role};
use super::contact::Contact;
use super::slots::Slot;
use super::tolerance::{
    GRAIN_TANGLE_DEPTH, LONGEST_NUDGE, SKIN, TANGLE_DEPTH, UNTANGLE_ROUNDS, UNTANGLE_WORK,
};
use crate::math::Vec2;
use crate::model::Effect;

/// How far along the list of tangled balls the work starts, from one tick to the next. A prime,
/// so that it comes to every place in a list of almost any length.
const TURN_STRIDE: usize = 7919;

/// A ball, a gate that it has been nudged through, and whether that was downwards.
type Crossed = (Slot, u32, bool);

impl Engine {
    /// The overlap that is left alone, in metres.
    pub(super) fn allowed_overlap(&self, contact: &Contact) -> f64 {
        contact.size * if self.is_in_pile(contact) { GRAIN_TANGLE_DEPTH } else { TANGLE_DEPTH }
    }

    /// How far a contact is from where it may be: an overlap, or the error in a link's length.
    pub(super) fn excess(&self, contact: &Contact) -> f64 {
        if self.is_rod(contact.other) { contact.gap.abs() } else { -contact.gap }
    }

    pub(super) fn untangle(&mut self) {
        let mut crossed = Vec::new();
        self.nudge_tangled(&mut crossed);
        let mut gone = FxHashSet::default();
        for (slot, gate, downwards) in crossed {
            if !gone.contains(&slot) {
                self.pass_through(slot, gate, 0.0, downwards);
                gone.extend((self.gates[gate].model.effect != Effect::Count).then_some(slot));
            }
        }
        if !gone.is_empty() {
            self.changed.clear();
            self.remove_drained();
        }
    }

    /// Adds to `crossed` the gates that the nudges take balls through.
    fn nudge_tangled(&mut self, crossed: &mut Vec<Crossed>) {
        let mut work = 0;
        for _ in 0..UNTANGLE_ROUNDS {
            let mut tangled = std::mem::take(&mut self.tangled);
            tangled.sort_unstable();
            tangled.dedup();
            // What is left over is found again by the forecasts. Starting elsewhere each tick gives
            // every ball its turn.
            let first = (self.ticks as usize).wrapping_mul(TURN_STRIDE).checked_rem(tangled.len());
            tangled.rotate_left(first.unwrap_or(0));
            for slot in tangled {
                if work > UNTANGLE_WORK + self.awake.len() {
                    return;
                }
                let surroundings: Vec<_> = self.surroundings(slot, 0.0, 0.0).collect();
                for other in surroundings.iter().copied() {
                    let before = self.balls[slot].pos;
                    self.part(self.contact(slot, other, 0.0), crossed);
                    // A nudge may mean listing all of the neighbours anew.
                    let nudged = self.balls[slot].pos != before;
                    work += 1 + usize::from(nudged) * surroundings.len() / 8;
                }
            }
        }
    }

    /// Takes one step towards ending an overlap. Two balls keep their centre of mass.
    fn part(&mut self, mut contact: Contact, crossed: &mut Vec<Crossed>) {
        let (excess, allowed) = (self.excess(&contact), self.allowed_overlap(&contact));
        // A rod that is too short pushes its ball away.
        contact.normal *= -contact.gap.signum();
        if excess <= allowed || !self.blocks(&contact, 0.0) {
            return;
        }
        let kept = if self.is_in_pile(&contact) { allowed * (1.0 - TANGLE_DEPTH) } else { 0.0 };
        let mut step = excess - kept;
        // A ball that starts outside the walls is put inside at once, however far off it is.
        if !matches!(contact.other, Other::Line(index) if self.lines[index].is_wall()) {
            step = step.min(LONGEST_NUDGE * contact.size);
        }
        let mut share = 1.0;
        if let Some(them) = self.movable(contact.other) {
            let (ours, theirs) = (self.balls[contact.ball].mass, self.balls[them].mass);
            share = theirs / (ours + theirs);
            // What one ball cannot move, because it is against a line, the other has to.
            let moved = -contact.normal.dot(self.nudge(
                them,
                contact.normal * (step * (share - 1.0)),
                crossed,
            ));
            share = 1.0 - moved.max(0.0) / step;
        }
        self.nudge(contact.ball, contact.normal * (step * share), crossed);
    }

    /// Moves a ball by as much of `shift` as takes it no deeper into a line or a fixed ball, and
    /// returns what that was.
    fn nudge(&mut self, slot: Slot, mut shift: Vec2, crossed: &mut Vec<Crossed>) -> Vec2 {
        self.wake(slot);
        if shift.length() <= self.balls[slot].radius {
            shift = self.slide_past_obstacles(slot, shift);
        }
        let gates = self.gates_on_way(slot, shift).into_iter();
        crossed.extend(gates.map(|(gate, downwards)| (slot, gate, downwards)));
        self.balls[slot].pos += shift;
        self.pen_where_it_is(slot);
        self.neighbours.tidy();

        self.tangled.push(slot);
        shift
    }

    fn slide_past_obstacles(&self, slot: Slot, mut shift: Vec2) -> Vec2 {
        let is_obstacle = |&other: &Other| match other {
            Other::Ball(them) => self.balls[them].role == Role::Fixed,
            Other::Line(_) => true,
            Other::Link(..) => false,
        };
        let reach = shift.length() / self.balls[slot].radius;
        let others = self.surroundings(slot, reach, 0.0).filter(is_obstacle);
        let contacts = others.map(|other| self.contact(slot, other, 0.0));
        let obstacles: Vec<_> = contacts.filter(|contact| self.blocks(contact, 0.0)).collect();
        let excess = |shift: Vec2, c: &Contact| -shift.dot(c.normal) - c.gap.max(0.0);
        for obstacle in &obstacles {
            shift += obstacle.normal * excess(shift, obstacle).max(0.0);
        }
        let clear = obstacles.iter().all(|c| excess(shift, c) <= SKIN * c.size);
        if clear { shift } else { Vec2::ZERO }
    }
}
