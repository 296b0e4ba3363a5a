//! Lasting contact in small groups: which supports a ball has, as they come and go.
//!
//! A supported ball still flies on a parabola, with the supports' forces in its acceleration,
//! so its impacts stay exact.

use smallvec::SmallVec;

use super::Engine;
use super::ball::{Other, Role, Support};
use super::body::Impulse;
use super::contact::Contact;
use super::group::{FEW, Group, Row, Solve};
use super::slots::Slot;
use super::tolerance::*;

type Slots = SmallVec<[Slot; 2 * FEW]>;

impl Engine {
    /// Gives every supported ball its acceleration for the start of a slice.
    pub(super) fn plan_supported_paths(&mut self) {
        let mut supported = self.launch.special.clone();
        supported.retain(|&slot| !self.balls[slot].supports().is_empty());
        // A group is reviewed once, from its first ball, which clears this mark on the others.
        supported.iter().for_each(|&slot| self.balls[slot].bonds_mut().review_at = 0.0);
        for slot in supported {
            let ball = &mut self.balls[slot];
            if ball.role == Role::Exact && ball.bonds_mut().review_at == 0.0 {
                self.review(slot, 0.0);
                self.changed.clear();
            }
        }
    }

    /// Turns a contact into a support, or its balls into grains if they are in a crowd.
    pub(super) fn come_to_rest(&mut self, contact: Contact, time: f64) {
        let elastic = self.material(&contact).is_elastic();
        let theirs = self.mirror(contact.ball, contact.other);
        let crowded = matches!(theirs, Some((_, Other::Ball(_))))
            && !elastic
            && self.is_crowded(contact.ball, time);
        if crowded || self.touches_grain(&contact) {
            return self.join_pile(contact, time);
        }
        for (slot, other) in [(contact.ball, contact.other)].into_iter().chain(theirs) {
            self.balls[slot]
                .bonds_mut()
                .supports
                .push(Support { other, force: Impulse::default() });
        }
        self.carry_each(&[contact.ball], time);
    }

    /// Reverses a slow elastic contact without disturbing the supports around it.
    pub(super) fn hop(&mut self, contact: Contact, time: f64) {
        let with_hop = |slot| {
            let hop = (slot == contact.ball).then_some(contact);
            self.support_contacts(slot, time).chain(hop)
        };
        let mut group = self.gather(contact.ball, usize::MAX, time, with_hop);
        group.rows.iter_mut().for_each(|row| row.material.bounce = 1.0);
        self.budget.spend(group.bounce(false));
        self.scatter(&group, time);
        self.carry_each(&group.balls, time);
    }

    /// After an impact on `balls`: lets go of the supports that it set moving, which then
    /// bounce or come to rest anew, and finds the forces of the rest.
    pub(super) fn after_jolt(&mut self, balls: impl IntoIterator<Item = Slot>, time: f64) {
        let mut affected = Slots::new();
        for slot in balls {
            if self.balls[slot].supports().is_empty() {
                continue;
            }
            affected.push(slot);
            let jolted = |contact: &Contact| {
                let noise = self.noise(slot, contact.other).speed;
                // A rope's share of a blow is solved with it, and is only as exact as that solve.
                let slack = JOLT_SPEED * contact.size / self.tick_seconds;
                contact.parting_speed().abs() > if self.is_taut(contact) { slack } else { noise }
            };
            for other in self
                .support_contacts(slot, time)
                .filter(jolted)
                .map(|contact| contact.other)
                .collect::<SmallVec<[_; FEW]>>()
            {
                self.let_go(slot, other);
                affected.extend(self.movable(other));
            }
        }
        if !affected.is_empty() {
            self.carry_each(&affected, time);
        }
    }

    /// Drops the supports in the ball's group that have done their job, and renews the others.
    pub(super) fn review(&mut self, slot: Slot, time: f64) {
        let group = self.supported_group(slot, time);
        let mut split = false;
        for row in &group.rows {
            let contact = &row.contact;
            let ended = self.force_of(contact).push == 0.0
                || contact.gap > 2.0 * REST_HEIGHT * contact.size
                || contact.parting_speed().abs() * self.tick_seconds > JOLT_SPEED * contact.size
                || !self.blocks(contact, time);
            if ended && !self.is_rod(contact.other) {
                self.let_go(contact.ball, contact.other);
                split = true;
            }
        }
        if split { self.carry_each(&group.balls, time) } else { self.carry_group(group, time) }
    }

    /// Solves a group again whose forces were not enough.
    pub(super) fn shore_up(&mut self, slot: Slot, time: f64) {
        self.tally_mut(slot).sinkings += 1;
        let group = self.supported_group(slot, time);
        if self.tally(slot).sinkings <= MOST_SINKINGS {
            return self.carry_group(group, time);
        }
        let driven = |row: &&Row| self.moving_line(row.contact.other, time).is_some();
        if let Some(row) = group.rows.iter().find(driven) {
            self.tally_mut(slot).sinkings = 0;
            self.free_pinned(&group, &row.contact, time);
        } else {
            self.fallbacks += 1;
            self.make_grains(slot, time);
        }
    }

    /// For a group that no forces can carry: stalls the line of `drive`, and lets the balls come to
    /// rest anew.
    pub(super) fn free_pinned(&mut self, group: &Group, drive: &Contact, time: f64) {
        self.stall(drive, time);
        group.balls.iter().for_each(|&slot| self.let_go_of_all(slot));
        self.carry_each(&group.balls, time);
    }

    /// Ends a support, unless it is a rod.
    pub(super) fn let_go(&mut self, slot: Slot, other: Other) {
        if !self.is_rod(other) {
            for (slot, other) in [(slot, other)].into_iter().chain(self.mirror(slot, other)) {
                if let Some(bonds) = &mut self.balls[slot].bonds {
                    bonds.supports.retain(|support| support.other != other);
                }
            }
        }
    }

    pub(super) fn let_go_of_all(&mut self, slot: Slot) {
        for support in self.balls[slot].supports().to_vec() {
            self.let_go(slot, support.other);
        }
    }

    pub(super) fn supported_group(&self, slot: Slot, time: f64) -> Group {
        self.gather(slot, usize::MAX, time, |slot| self.support_contacts(slot, time))
    }

    fn support_contacts(&self, slot: Slot, time: f64) -> impl Iterator<Item = Contact> {
        self.balls[slot]
            .supports()
            .iter()
            .map(move |support| self.contact(slot, support.other, time))
    }

    /// Whether more loose balls than a group can hold are close together around this one.
    pub(super) fn is_crowded(&self, slot: Slot, time: f64) -> bool {
        let is_loose =
            |them: Slot| self.balls[them].role != Role::Fixed && self.balls[them].ties().is_empty();
        if self.movable_count > SMALL_WORLD {
            let near = self.neighbours.balls_in(self.balls[slot].outline(time, CROWD_REACH));
            return near.len() > LARGEST_GROUP
                && near.into_iter().filter(|&them| is_loose(them)).count() > LARGEST_GROUP;
        }
        let close = |slot| {
            let contacts = self.contacts_within(slot, CROWD_GAP, time);
            contacts.filter(move |contact| self.movable(contact.other).is_some_and(is_loose))
        };
        self.gather(slot, LARGEST_GROUP, time, close).balls.len() > LARGEST_GROUP
    }

    /// Carries each group that one of `balls` is in, once.
    pub(super) fn carry_each(&mut self, balls: &[Slot], time: f64) {
        let mut done = Slots::new();
        for &slot in balls {
            let ball = &self.balls[slot];
            if done.contains(&slot) || ball.role != Role::Exact {
                continue;
            }
            if ball.supports().is_empty() {
                done.push(slot);
                self.let_fall(slot, time);
            } else {
                let group = self.supported_group(slot, time);
                done.extend_from_slice(&group.balls);
                self.carry_group(group, time);
            }
        }
    }

    fn let_fall(&mut self, slot: Slot, time: f64) {
        self.wake(slot);
        self.redirect(slot, self.balls[slot].body_at(time), time);
        let free_fall = self.free_fall(slot);
        self.balls[slot].accelerate(free_fall, 0.0);
    }

    /// Stops a group's supports from closing, and plans the forces that keep it so.
    fn carry_group(&mut self, mut group: Group, time: f64) {
        if group.rows.is_empty() {
            return self.let_fall(group.balls[0], time);
        }
        let elastic = group.rows.iter().all(|row| row.material.is_elastic());
        let loose = group.balls.iter().filter(|&&slot| self.balls[slot].ties().is_empty()).count();
        if group.balls.len() > LARGEST_LOSSLESS_GROUP || (loose > LARGEST_GROUP && !elastic) {
            return self.make_grains(group.balls[0], time);
        }
        if group.rows.iter().any(|row| self.stall_if_pinning(&row.contact, time)) {
            return self.carry_each(&group.balls, time);
        }
        group.hurried = time > 0.0 && !elastic;
        if group.rows.iter().any(|row| self.is_closing(&row.contact)) {
            self.budget.spend(group.solve(Solve::Everything));
            if let Some(drive) = self.jamming_drive(&mut group, time) {
                return self.free_pinned(&group, &drive, time);
            }
        }
        self.scatter(&group, time);
        self.plan_forces(group, time);
    }
}
