//! Hands a district's grains and their contacts to its solver.

use smallvec::SmallVec;

use super::batch::{STIFFNESS, Touch};
use super::district::{District, Entry, Findings, Traits};
use super::pairs::Meetings;
use super::solver::{GROUND, Solver};
use super::units::Units;
use super::{Grip, grain_pen};
use crate::engine::Engine;
use crate::engine::ball::{Other, Role};
use crate::engine::body::Material;
use crate::engine::contact::Contact;
use crate::engine::index::Pair;
use crate::engine::slots::Slot;
use crate::engine::tolerance::*;
use crate::math::Vec2;
use crate::model::Finish;

/// One side of a contact: its number in the solver, and what it is like.
pub type Side<'a> = (u32, &'a Traits);

impl Engine {
    pub(super) fn load_district(
        &self,
        number: usize,
        district: &mut District,
        meetings: &[Meetings],
        units: Units,
    ) {
        self.load_grains(district, units);
        let usual = Material::between(Finish::default(), Finish::default(), &self.laws, 1.0);
        for meetings in meetings {
            for &pair in &meetings.within[number] {
                self.load_pair(pair, usual, district, units);
            }
            for seat in meetings.exposed.iter().filter(|seat| seat.district as usize == number) {
                district.findings[seat.grain as usize].exposed = true;
            }
        }
        let mut contacts = Vec::new();
        for grain in 1..district.findings.len() {
            if district.findings[grain].exposed {
                let slot = district.traits[grain].slot;
                self.find_obstacles(slot, &mut contacts);
                contacts
                    .iter()
                    .for_each(|contact| self.load_obstacle(contact, grain as u32, district, units));
                district.passed_on.extend(self.balls[slot].ties().iter().map(|&tie| (slot, tie)));
            }
        }
        district.solver.close();
    }

    fn load_grains(&self, district: &mut District, units: Units) {
        district.solver.clear(self.laws.rolling > 0.0);
        district.entries.clear();

        district.findings.clear();
        district.findings.push(Findings::default());
        district.traits.clear();
        district.traits.push(Traits::default());
        (district.damps_elastic, district.weight) = (false, 0.0);
        let least_ease = WEIGHTLESS_EASE / self.tick_seconds;
        for &slot in &district.members {
            let (ball, free_fall) = (&self.balls[slot], self.free_fall(slot));
            let motion = units.motion(ball.vel, ball.spin * ball.radius);
            district.solver.add_grain(motion, units.motion(free_fall * units.time, 0.0));
            let gravity = free_fall.length();
            let ease = (EASE_SPEED * (gravity * ball.radius).sqrt()).max(least_ease * ball.radius);
            district.weight += ball.mass * gravity;
            let exposed = ball.bonds.is_some() || !ball.solid;
            district.findings.push(Findings { exposed, ..Findings::default() });
            district.traits.push(Traits {
                slot,
                pos: ball.pos,
                vel: ball.vel,
                radius: ball.radius,
                inv_mass: (units.mass / ball.mass) as f32,
                inv_radius: 1.0 / units.length(ball.radius),
                ease: units.length(ease * units.time),
                unusual: ball.has_finish || self.is_held(slot),
            });
        }
    }

    /// Whether two balls may come to touch in this slice.
    pub(super) fn may_close(&self, contact: &Contact) -> bool {
        let Other::Ball(them) = contact.other else { return true };
        let reach = self.balls[contact.ball].radius + self.balls[them].radius;
        contact.gap <= self.closable_gap(reach, contact.vel)
    }

    fn closable_gap(&self, reach: f64, vel: Vec2) -> f64 {
        GRAIN_MARGIN * reach + vel.abs().element_sum() * self.span
    }

    /// The common case, two grains of one district, is worked out from their traits alone.
    #[inline(always)]
    fn load_pair(&self, [a, b]: Pair, usual: Material, district: &mut District, units: Units) {
        let (ours, theirs) = (&district.traits[a as usize], &district.traits[b as usize]);
        let (offset, reach) = (ours.pos - theirs.pos, ours.radius + theirs.radius);
        let (distance, vel) = (offset.length(), ours.vel - theirs.vel);
        if distance - reach > self.closable_gap(reach, vel) {
            return;
        }
        let (slot, other, size) =
            (ours.slot, Other::Ball(theirs.slot), ours.radius.min(theirs.radius));
        let (normal, gap) = (offset * distance.recip(), distance - reach);
        let mut contact =
            Contact { ball: slot, other, normal, gap, vel, acc: Vec2::ZERO, bend: 0.0, size };
        let mut material = Material { rolling_arm: usual.rolling_arm * size, ..usual };
        if ours.unusual | theirs.unusual | (-gap > GRAIN_TANGLE_DEPTH * size) {
            contact = self.contact(slot, other, 0.0);
            material = self.material(&contact);
            district.tangled.extend(self.is_tangled(&contact).then_some(slot));
        }
        let in_touch = gap < PILE_REST_HEIGHT * size;
        district.damps_elastic |= in_touch & material.is_elastic();
        district.findings[a as usize].in_touch |= in_touch;
        district.findings[b as usize].in_touch |= in_touch;
        let sides = [(a, ours), (b, theirs)];
        let entry = self.load_contact(&contact, material, sides, &mut district.solver, units);
        district.list(entry);
    }

    fn load_obstacle(&self, contact: &Contact, grain: u32, district: &mut District, units: Units) {
        if matches!(contact.other, Other::Line(at) if self.lines[at].has_moving_surface(0.0)) {
            return district.passed_on.push((contact.ball, contact.other));
        }
        district.tangled.extend(self.is_tangled(contact).then_some(contact.ball));
        let ours = &district.traits[grain as usize];
        let sides = [(grain, ours), (GROUND, &Traits { inv_mass: 0.0, ..*ours })];
        let entry =
            self.load_contact(contact, self.material(contact), sides, &mut district.solver, units);
        district.list(entry);
    }

    pub(super) fn is_tangled(&self, contact: &Contact) -> bool {
        self.excess(contact) > GRAIN_TANGLE_DEPTH * contact.size
    }

    /// The grain's contacts with lines and fixed balls that may close in this slice.
    fn find_obstacles(&self, slot: Slot, contacts: &mut Vec<Contact>) {
        contacts.clear();
        let area = grain_pen(&self.balls[slot], self.span);
        for line in self
            .neighbours
            .lines_in(area)
            .into_iter()
            .filter(|&line| self.can_meet_line(slot, line))
        {
            let contact = self.contact(slot, Other::Line(line), 0.0);
            let reach = GRAIN_MARGIN * contact.size + contact.vel.length() * self.span;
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
        let pegs = self.neighbours.still_balls_in(area).into_iter();
        let pegs =
            pegs.filter(|&peg| self.balls[slot].solid && self.balls[peg].role == Role::Fixed);
        let pegs = pegs.map(|peg| self.contact(slot, Other::Ball(peg), 0.0));
        contacts.extend(pegs.filter(|contact| self.may_close(contact)));
    }

    #[inline(always)] // So that the common case, two grains, loses every test for the others.
    pub(super) fn load_contact(
        &self,
        contact: &Contact,
        material: Material,
        [(a, ours), (b, theirs)]: [Side; 2],
        solver: &mut Solver,
        units: Units,
    ) -> Entry {
        let other = contact.other;
        let forces = self.pile.records[contact.ball].forces_on(other.into());
        let is_link = matches!(other, Other::Link(..));
        let place = solver.add_touch(&Touch {
            a,
            b,
            normal: contact.normal.as_vec2().to_array(),
            gap: units.length(contact.gap),
            ease: ours.ease.min(theirs.ease) * if is_link { LINK_EASE } else { 1.0 },
            inv_mass: [ours.inv_mass, theirs.inv_mass],
            inv_radius: [ours.inv_radius, theirs.inv_radius],
            two_way: self.is_rod(other),
            friction: material.friction as f32,
            rolling_arm: units.length(material.rolling_arm),
            impulse: forces.map(|force| force * self.pile.grip_scale),
        });
        let sag =
            (ours.inv_mass + theirs.inv_mass) * ours.inv_radius.max(theirs.inv_radius) / STIFFNESS;
        Entry { grip: Grip { other: other.into(), forces }, grains: [a, b], place, sag, earlier: 0 }
    }
}
