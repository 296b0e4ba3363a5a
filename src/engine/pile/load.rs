//! Hands the grains and their contacts to the solver.

use smallvec::SmallVec;

use super::solver::{Grain, Motion, Place, STIFFNESS, Touch};
use super::units::Units;
use super::{Entry, Traits};
use crate::engine::Engine;
use crate::engine::ball::{Ball, Other, Role, Slot};
use crate::engine::body::Body;
use crate::engine::contact::Contact;
use crate::engine::tolerance::*;
use crate::math::{Rect, Vec2};

/// Radii of room in a grain's pen, beyond what this slice needs.
const PEN_MARGIN: f64 = 0.15;
/// A pen that is this many times larger than needed, as one from a fall is, is redrawn.
const ROOMY: f64 = 1.3;
/// Radii of a slice's travel that its pen allows for. A faster grain is left to its knocks.
pub const FARTHEST_LOOK: f64 = 4.0;

/// A contact with a moving line, whose work has to be booked.
pub struct Driven {
    pub place: Place,
    pub normal: Vec2,
    pub surface: Body,
}

impl Engine {
    /// Lists the grains, with pens that reach all they might touch, and wakes those they do.
    pub(super) fn list_grains(&mut self) {
        self.pile.grains.clear();
        let any_asleep = self.awake.len() < self.movable_count;
        let mut next = 0;
        while let Some(&slot) = self.awake.get(next) {
            next += 1;
            let ball = &self.balls[slot];
            if ball.role != Role::Grain {
                continue;
            }
            let travel = (ball.vel * self.span).clamp_length_max(FARTHEST_LOOK * ball.radius);
            let needed = Rect::spanning(ball.pos, ball.pos + travel)
                .grown(ball.radius * (1.0 + GRAIN_MARGIN));
            if !self.neighbours.pen_suits(slot, needed, ROOMY) {
                let later = ball.pos + 3.0 * travel.clamp_length_max(0.5 * ball.radius);
                let pen = needed.including(later).grown(PEN_MARGIN * ball.radius);
                self.neighbours.pen_ball(slot, pen, ball.solid, &self.lines);
            }
            if any_asleep {
                for sleeper in self.sleepers_beside(slot).collect::<Vec<_>>() {
                    self.wake(sleeper);
                }
            }
            self.pile.grains.push(slot);
        }
    }

    pub(super) fn load_solver(&mut self, units: Units) -> Vec<Driven> {
        self.pile.solver.clear();
        self.pile.damps_elastic = false;
        for index in 0..self.pile.grains.len() {
            self.load_grain(self.pile.grains[index], units);
        }
        let (mut driven, mut obstacles) = (Vec::new(), Vec::new());
        for index in 0..self.pile.grains.len() {
            let slot = self.pile.grains[index];
            self.find_lines_and_links(slot, &mut obstacles);
            for contact in &obstacles {
                self.load_contact(contact, units, &mut driven);
            }
            let mut exposed =
                !self.neighbours.lines(slot).is_empty() || !self.balls[slot].ties.is_empty();
            for index in 0..self.neighbours.balls(slot).len() {
                let them = self.neighbours.balls(slot)[index];
                let Ball { role, asleep, .. } = self.balls[them];
                exposed |= role == Role::Fixed || asleep;
                // Of two grains, the first lists their contact.
                let listed = role == Role::Fixed || (role == Role::Grain && !asleep && them > slot);
                if listed && self.may_close(slot, them) {
                    self.load_contact(
                        &self.contact(slot, Other::Ball(them), 0.0),
                        units,
                        &mut driven,
                    );
                }
            }
            self.pile.records[slot].exposed = exposed;
        }
        driven
    }

    fn load_grain(&mut self, slot: Slot, units: Units) {
        let (ball, free_fall) = (&self.balls[slot], self.free_fall(slot));
        let motion = units.motion(ball.vel, ball.spin * ball.radius);
        let gravity = units.motion(free_fall * units.time, 0.0);
        let falling = (free_fall.length() * ball.radius).sqrt();
        let ease = (EASE_SPEED * falling).max(WEIGHTLESS_EASE * ball.radius / self.tick_seconds);
        let record = &mut self.pile.records[slot];
        record.traits = Traits {
            grain: self.pile.solver.add_grain(Grain::new(motion, gravity)),
            inv_mass: (units.mass / ball.mass) as f32,
            inv_radius: 1.0 / units.length(ball.radius),
            ease: units.length(ease * units.time),
        };
        (record.in_touch, record.surprised) = (false, false);
        record.unloaded += 1;
    }

    fn may_close(&self, slot: Slot, them: Slot) -> bool {
        let (ball, other) = (&self.balls[slot], &self.balls[them]);
        let travel = (ball.vel - other.vel).abs().element_sum() * self.span;
        let reach = (ball.radius + other.radius) * (1.0 + GRAIN_MARGIN) + travel;
        ball.pos.distance_squared(other.pos) <= reach * reach
    }

    /// The grain's links, and its contacts with lines that may close in this slice.
    fn find_lines_and_links(&self, slot: Slot, contacts: &mut Vec<Contact>) {
        contacts.clear();
        let ball = &self.balls[slot];
        for &line in self.neighbours.lines(slot) {
            let contact = self.contact(slot, Other::Line(line), 0.0);
            let reach = GRAIN_MARGIN * ball.radius + contact.vel.length() * self.span;
            if contact.gap < reach && self.blocks(&contact, 0.0) {
                contacts.push(contact);
            }
        }
        if contacts.len() > 1 {
            // The round end of a line that is level with the floor would be a bump at the joint.
            let floors: SmallVec<[Contact; 4]> = contacts.as_slice().into();
            contacts.retain(|contact| match contact.other {
                Other::Line(line) if contact.bend != 0.0 => {
                    !floors.iter().any(|floor| self.is_hidden_by(line, floor, 0.0))
                }
                _ => true,
            });
        }
        for &tie in &ball.ties {
            let contact = self.contact(slot, tie, 0.0);
            if self.is_in_pile(&contact) && self.movable(tie).is_none_or(|them| them > slot) {
                // Pulling along where it was at the start, a link would feed its own swinging.
                let midway = contact.normal + contact.vel * (0.5 * self.span * contact.bend);
                contacts.push(Contact { normal: midway.normalize_or(contact.normal), ..contact });
            }
        }
    }

    #[inline(always)] // So that the common case, two grains, loses every test for the others.
    fn load_contact(&mut self, contact: &Contact, units: Units, driven: &mut Vec<Driven>) {
        let (slot, other, material) = (contact.ball, contact.other, self.material(contact));
        if self.excess(contact) > GRAIN_TANGLE_DEPTH * contact.size {
            self.tangled.push(slot);
        }
        let (ours, partner) = (self.pile.records[slot].traits, self.movable(other));
        let mut surface = None;
        let theirs = if let Some(them) = partner {
            if contact.gap < PILE_REST_HEIGHT * contact.size {
                self.pile.damps_elastic |= material.is_elastic();
                self.pile.records[slot].in_touch = true;
                self.pile.records[them].in_touch = true;
            }
            self.pile.records[them].traits
        } else {
            // A turning line has to spin without its rim adding to the slip.
            let body = *surface.insert(self.other_body(contact, 0.5 * self.span));
            let rim = body.spin * self.balls[slot].radius;
            let motion = units.motion(body.vel - contact.normal.perp() * rim, rim);
            let grain = self.pile.solver.add_grain(Grain::new(motion, Motion::ZERO));
            Traits { grain, inv_mass: 0.0, ..ours }
        };

        let grip = self.pile.records[slot].grips.iter().find(|grip| grip.other == other);
        let is_link = matches!(other, Other::Link(..));
        let place = self.pile.solver.add_touch(&Touch {
            a: ours.grain,
            b: theirs.grain,
            normal: contact.normal.as_vec2().to_array(),
            gap: units.length(contact.gap),
            ease: ours.ease.min(theirs.ease) * if is_link { LINK_EASE } else { 1.0 },
            inv_mass: [ours.inv_mass, theirs.inv_mass],
            inv_radius: [ours.inv_radius, theirs.inv_radius],
            two_way: self.is_rod(other),
            friction: material.friction as f32,
            rolling_arm: units.length(material.rolling_arm),
            impulse: grip
                .map_or([0.0; 3], |grip| grip.forces.map(|force| force * self.pile.grip_scale)),
        });
        let sag =
            (ours.inv_mass + theirs.inv_mass) * ours.inv_radius.max(theirs.inv_radius) / STIFFNESS;
        self.pile.entries.push(Entry { ball: slot, other, partner, place, sag });
        if let Some(surface) = surface
            && self.moving_line(other, 0.0).is_some()
        {
            driven.push(Driven { place, normal: contact.normal, surface });
        }
    }
}
