//! How balls join a pile and leave it.

use super::Record;
use crate::engine::Engine;
use crate::engine::ball::{Other, Role};
use crate::engine::body::Material;
use crate::engine::contact::Contact;
use crate::engine::slots::Slot;
use crate::engine::tolerance::*;

impl Engine {
    #[inline]
    pub(in crate::engine) fn touches_grain(&self, contact: &Contact) -> bool {
        self.is_grain(Other::Ball(contact.ball)) || self.is_grain(contact.other)
    }

    /// Whether the pile solver is in charge of a contact.
    #[inline]
    pub(in crate::engine) fn is_in_pile(&self, contact: &Contact) -> bool {
        self.is_grain(Other::Ball(contact.ball))
            && self.movable(contact.other).is_none_or(|_| self.is_grain(contact.other))
    }

    #[inline]
    fn is_grain(&self, other: Other) -> bool {
        self.ball_of(other).is_some_and(|slot| self.balls[slot].role == Role::Grain)
    }

    /// The sleepers that a grain cannot be awake without: grains close by, and what it is tied to.
    pub(in crate::engine) fn sleepers_beside(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        let grain = &self.balls[slot];
        let is_near = |&them: &Slot| {
            let other = &self.balls[them];
            let reach = (grain.radius + other.radius) * (1.0 + GRAIN_MARGIN);
            grain.solid
                && other.role == Role::Grain
                && grain.pos.distance_squared(other.pos) <= reach * reach
        };
        let is_asleep = |&them: &Slot| self.balls[them].asleep;
        let near = self.neighbours.still_balls_in(grain.outline(0.0, GRAIN_MARGIN)).into_iter();
        let near = near.filter(is_asleep).filter(is_near);
        near.chain(grain.ties().iter().filter_map(|&tie| self.movable(tie)).filter(is_asleep))
    }

    pub(in crate::engine) fn lands_softly_on_pile(&self, contact: &Contact) -> bool {
        let closes = -contact.parting_speed() * self.tick_seconds;
        self.touches_grain(contact)
            && (self.is_too_slow_to_rise(contact, PILE_REST_HEIGHT)
                || closes < PILE_REST_HEIGHT * contact.size)
    }

    pub(in crate::engine) fn join_pile(&mut self, contact: Contact, time: f64) {
        let material = self.material(&contact);
        self.balls_of(&contact).for_each(|slot| self.make_grains(slot, time));
        if contact.parting_speed() < 0.0 {
            self.bounce_pair(&contact, Material { bounce: 0.0, ..material }, time);
        }
    }

    /// Makes grains of a ball and all that it shares supports with. They keep their paths until
    /// the solver takes over in the next slice.
    pub(in crate::engine) fn make_grains(&mut self, seed: Slot, time: f64) {
        if self.balls[seed].role != Role::Exact {
            return;
        }
        for slot in self.supported_group(seed, time).balls {
            self.wake(slot);
            self.redirect(slot, self.balls[slot].body_at(time), time);
            let ball = &mut self.balls[slot];
            ball.role = Role::Grain;
            ball.bonds_mut().supports.clear();
            ball.drop_empty_bonds();
            ball.accelerate(ball.acc, ball.spin_acc);
            self.pile.records[slot] = Record::default();
            self.pile.newcomers.push(slot);
        }
    }

    pub(in crate::engine) fn leave_pile(&mut self, slot: Slot) {
        if self.balls[slot].role == Role::Grain {
            self.balls[slot].role = Role::Exact;
            self.pile.records[slot].grips.clear();
            self.take_up_rods(slot);
        }
    }

    /// Hands the grains that bear on no other back to exact flight. Those on rods can only
    /// leave all together.
    pub(in crate::engine) fn release_lone_grains(&mut self) {
        for index in 0..self.pile.idle.len() {
            let slot = self.pile.idle[index];
            if !self.has_rod(slot) {
                self.leave_pile(slot);
            }
        }
    }

    pub(in crate::engine) fn is_calm(&self, slot: Slot) -> bool {
        let calm = f64::from(self.pile.records[slot].calm);
        calm * calm * self.laws.gravity.length() > CALM_TIME * CALM_TIME * self.balls[slot].radius
    }
}
