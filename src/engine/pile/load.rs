//! Hands a partition's grains and their contacts to its solver.

use smallvec::SmallVec;

use super::batch::{STIFFNESS, Touch};
use super::cling::coefficient_at;
use super::pairs::{Meetings, Numbers};
use super::partition::{Entry, Findings, Partition, Traits};
use super::solver::{GROUND, Solver};
use super::units::Units;
use super::{Pile, WarmStart};
use crate::engine::collide::View;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Material;
use crate::engine::objects::{Contact, Objects, Partner, Role, grain_reach};
use crate::engine::paths::Step;
use crate::engine::tolerance::{
    EASE_SPEED, GRAIN_MARGIN, GRAIN_TANGLE_DEPTH, LINK_EASE, PILE_REST_HEIGHT, WEIGHTLESS_EASE,
};
use crate::math::Vec2;
use crate::model::Surface;

/// One side of a contact: its number in the solver, and what it is like.
pub type Side<'a> = (u32, &'a Traits);

impl Pile {
    pub fn load_partition(
        &self,
        step: &Step,
        number: usize,
        partition: &mut Partition,
        meetings: &[Meetings],
        units: Units,
    ) {
        load_grains(step, partition, units);
        let usual =
            Material::between(Surface::default(), Surface::default(), &step.objects.laws, 1.0);
        for meetings in meetings {
            for &pair in &meetings.within[number] {
                self.load_pair(step.objects, pair, usual, partition, units);
            }
            for seat in meetings.exposed.iter().filter(|seat| seat.partition as usize == number) {
                partition.findings[seat.grain as usize].exposed = true;
            }
        }
        let mut contacts = Vec::new();
        for grain in 1..partition.findings.len() {
            if partition.findings[grain].exposed {
                let slot = partition.traits[grain].slot;
                find_obstacles(step.view(), slot, &mut contacts);
                contacts.iter().for_each(|contact| {
                    self.load_obstacle(step.objects, contact, grain as u32, partition, units)
                });
                partition
                    .passed_on
                    .extend(step.objects.balls[slot].ties().iter().map(|&tie| (slot, tie)));
            }
        }
        partition.solver.close();
    }

    /// The common case, two grains of one partition, is worked out from their traits alone.
    #[inline(always)]
    fn load_pair(
        &self,
        objects: &Objects,
        [a, b]: Numbers,
        usual: Material,
        partition: &mut Partition,
        units: Units,
    ) {
        let (ours, theirs) = (&partition.traits[a as usize], &partition.traits[b as usize]);
        let (offset, reach) = (ours.pos - theirs.pos, ours.radius + theirs.radius);
        let (distance, vel) = (offset.length(), ours.vel - theirs.vel);
        if distance - reach > closable_gap(objects, reach, vel) {
            return;
        }
        let (slot, partner, size) =
            (ours.slot, Partner::Ball(theirs.slot), ours.radius.min(theirs.radius));
        let (normal, gap) = (offset * distance.recip(), distance - reach);
        let mut contact = Contact {
            ball: slot,
            partner,
            normal,
            gap,
            vel,
            acc: Vec2::ZERO,
            curvature: 0.0,
            size,
        };
        let mut material = Material { rolling_arm: usual.rolling_arm * size, ..usual };
        if ours.unusual | theirs.unusual | (-gap > GRAIN_TANGLE_DEPTH * size) {
            if objects.passes_through(slot, partner) {
                return;
            }
            contact = objects.contact(slot, partner, 0.0);
            material = objects.material(&contact);
            partition.tangled.extend(objects.is_tangled(&contact).then_some(slot));
        }
        let in_touch = gap < PILE_REST_HEIGHT * size;
        partition.damps_elastic |= in_touch & material.is_elastic();
        partition.findings[a as usize].in_touch |= in_touch;
        partition.findings[b as usize].in_touch |= in_touch;
        let sides = [(a, ours), (b, theirs)];
        let entry =
            self.load_contact(objects, &contact, material, sides, &mut partition.solver, units);
        partition.list(entry);
    }

    fn load_obstacle(
        &self,
        objects: &Objects,
        contact: &Contact,
        grain: u32,
        partition: &mut Partition,
        units: Units,
    ) {
        if matches!(contact.partner, Partner::Line(at) if objects.lines[at].has_moving_surface(0.0))
        {
            return partition.passed_on.push((contact.ball, contact.partner));
        }
        partition.tangled.extend(objects.is_tangled(contact).then_some(contact.ball));
        let ours = &partition.traits[grain as usize];
        let sides = [(grain, ours), (GROUND, &Traits { inv_mass: 0.0, ..*ours })];
        let entry = self.load_contact(
            objects,
            contact,
            objects.material(contact),
            sides,
            &mut partition.solver,
            units,
        );
        partition.list(entry);
    }

    #[inline(always)] // So that the common case, two grains, loses every test for the others.
    pub fn load_contact(
        &self,
        objects: &Objects,
        contact: &Contact,
        material: Material,
        [(a, ours), (b, theirs)]: [Side; 2],
        solver: &mut Solver,
        units: Units,
    ) -> Entry {
        let partner = contact.partner;
        let forces = self.records[contact.ball].forces_on(partner.into());
        let is_link = matches!(partner, Partner::Link(..));
        let place = solver.add_touch(&Touch {
            a,
            b,
            normal: contact.normal.as_vec2().to_array(),
            gap: units.length(contact.gap),
            ease: ours.ease.min(theirs.ease) * if is_link { LINK_EASE } else { 1.0 },
            inv_mass: [ours.inv_mass, theirs.inv_mass],
            inv_radius: [ours.inv_radius, theirs.inv_radius],
            rim: [ours.rim, theirs.rim],
            two_way: objects.is_rod(partner),
            friction: match material.clings() {
                true => coefficient_at(objects, material, contact),
                false => material.friction as f32,
            },
            rolling_arm: units.length(material.rolling_arm),
            impulse: forces.map(|force| force * self.warm_scale),
        });
        let sag =
            (ours.inv_mass + theirs.inv_mass) * ours.inv_radius.max(theirs.inv_radius) / STIFFNESS;
        Entry {
            warm_start: WarmStart { partner: partner.into(), forces },
            grains: [a, b],
            place,
            sag,
            earlier: 0,
        }
    }
}

fn load_grains(step: &Step, partition: &mut Partition, units: Units) {
    partition.solver.clear(step.objects.laws.rolling > 0.0 || step.objects.has_odd_inertia);
    partition.entries.clear();

    partition.findings.clear();
    partition.findings.push(Findings::default());
    partition.traits.clear();
    partition.traits.push(Traits::default());
    (partition.damps_elastic, partition.weight) = (false, 0.0);
    let least_ease = WEIGHTLESS_EASE / step.objects.clock.tick_seconds;
    for &slot in &partition.members {
        let (ball, free_fall) = (&step.objects.balls[slot], step.free_fall(slot));
        let motion = units.motion(ball.vel, ball.spin * ball.radius);
        partition.solver.add_grain(motion, units.motion(free_fall * units.time, 0.0));
        let gravity = free_fall.length();
        let ease = (EASE_SPEED * (gravity * ball.radius).sqrt()).max(least_ease * ball.radius);
        partition.weight += ball.mass * gravity;
        let exposed = ball.bonds.is_some() || !ball.solid;
        partition.findings.push(Findings { exposed, ..Findings::default() });
        partition.traits.push(Traits {
            slot,
            pos: ball.pos,
            vel: ball.vel,
            radius: ball.radius,
            inv_mass: (units.mass / ball.mass) as f32,
            inv_radius: 1.0 / units.length(ball.radius),
            rim: ball.inertia().recip() as f32,
            ease: units.length(ease * units.time),
            unusual: ball.has_surface || ball.gear().is_some() || step.objects.is_held(slot),
        });
    }
}

/// Whether two balls may come to touch in this slice.
pub fn may_close(objects: &Objects, contact: &Contact) -> bool {
    let Partner::Ball(them) = contact.partner else { return true };
    let reach = objects.balls[contact.ball].radius + objects.balls[them].radius;
    contact.gap <= closable_gap(objects, reach, contact.vel)
        && !objects.passes_through(contact.ball, contact.partner)
}

fn closable_gap(objects: &Objects, reach: f64, vel: Vec2) -> f64 {
    GRAIN_MARGIN * reach + vel.abs().element_sum() * objects.clock.span
}

/// The grain's contacts with lines and fixed balls that may close in this slice.
fn find_obstacles(view: View, slot: BallHandle, contacts: &mut Vec<Contact>) {
    contacts.clear();
    let area = grain_reach(&view.objects.balls[slot], view.objects.clock.span);
    for line in
        view.broad.lines_in(area).into_iter().filter(|&line| view.objects.can_meet_line(slot, line))
    {
        let contact = view.objects.contact(slot, Partner::Line(line), 0.0);
        let reach = GRAIN_MARGIN * contact.size + contact.vel.length() * view.objects.clock.span;
        // The contacts of bodies have lever arms, and are listed from their side.
        let is_ours =
            || view.objects.body_of(contact.partner).is_none() && !view.is_twin(&contact, 0.0);
        if contact.gap < reach && view.objects.blocks(&contact, 0.0) && is_ours() {
            contacts.push(contact);
        }
    }
    if contacts.len() > 1 {
        // The round end of a line that is level with the floor would be a bump at the joint.
        let floors: SmallVec<[Contact; 4]> = contacts.as_slice().into();
        contacts.retain(|contact| match contact.partner {
            Partner::Line(line) if contact.curvature != 0.0 => {
                !floors.iter().any(|floor| view.objects.is_hidden_by(line, floor, 0.0))
            }
            _ => true,
        });
    }
    let pegs = view.broad.still_balls_in(area).into_iter();
    let pegs = pegs.filter(|&peg| {
        view.objects.balls[slot].solid && view.objects.balls[peg].role == Role::Fixed
    });
    let pegs = pegs.map(|peg| view.objects.contact(slot, Partner::Ball(peg), 0.0));
    contacts.extend(pegs.filter(|contact| may_close(view.objects, contact)));
}
