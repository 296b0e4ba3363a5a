//! Hands a partition's grains and their contacts to its solver.

use glam::Vec4Swizzles;
use smallvec::SmallVec;

use super::Pile;
use super::batch::{Touch, Usual};
use super::cling::coefficient_at;
use super::grain::{GROUND, Rates, Traits};
use super::pairs::Meetings;
use super::partition::{Entry, Findings, Near, Numbers, Partition};
use super::solver::Solver;
use super::units::Units;
use crate::engine::collide::View;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Material;
use crate::engine::objects::{Contact, FETCH_AHEAD, Objects, Partner, Role, grain_reach};
use crate::engine::paths::Step;
use crate::engine::tolerance::{
    EASE_SPEED, GRAIN_MARGIN, GRAIN_TANGLE_DEPTH, LINK_EASE, PILE_REST_HEIGHT, WEIGHTLESS_EASE,
};
use crate::math::Vec2;
use crate::model::Surface;

/// Where two radii add up to more than so many times the smaller, their gap needs `f64`.
const UNEVEN_SIZES: f32 = 16.0;

/// One side of a contact: its number in the solver, and what it is like.
pub type Side = (u32, Traits);

impl Pile {
    pub fn load_partition(
        &self,
        step: &Step,
        number: usize,
        partition: &mut Partition,
        meetings: &[Meetings],
        is_kept: bool,
        units: Units,
    ) {
        let objects = &*step.objects;
        let usual = Material::between(Surface::default(), Surface::default(), &objects.laws, 1.0);
        if !is_kept {
            partition.findings.clear();
        }
        load_grains(step, partition, usual, units);
        let exposed = meetings.iter().flat_map(|meetings| &meetings.exposed);
        for seat in exposed.filter(|seat| seat.partition as usize == number) {
            partition.findings[seat.grain as usize].exposed = true;
        }

        let mut near = std::mem::take(&mut partition.near);
        if is_kept {
            partition.solver.forget_touches();
        } else {
            near.clear();
            let substeps = (objects.clock.span / units.time) as f32;
            meetings.iter().for_each(|it| near.sift(&it.within[number], partition, substeps));
            partition.solver.forget_contacts(objects.laws.rolling > 0.0 || objects.has_odd_inertia);
            self.load_plain_pairs(&near.plain, partition);
        }
        partition.damps_elastic |= near.has_plain_in_touch && usual.is_elastic();
        let usual = Usual { friction: usual.friction as f32, rolling: usual.rolling_arm as f32 };
        partition.solver.measure_pairs(step.broad.simd, &partition.traits, usual);
        near.odd.iter().for_each(|&pair| self.load_odd_pair(objects, pair, partition, units));
        partition.near = near;

        let mut contacts = Vec::new();
        for grain in 1..partition.findings.len() as u32 {
            let slot = partition.slot_of(grain);
            if partition.findings[grain as usize].exposed && objects.balls[slot].body().is_none() {
                find_obstacles(step.view(), slot, &mut contacts);
                for contact in &contacts {
                    self.load_obstacle(objects, contact, grain, partition, units);
                }
                let ties = objects.balls[slot].ties().iter();
                partition.passed_on.extend(ties.map(|&tie| (slot, tie)));
            }
        }
    }

    fn load_plain_pairs(&self, pairs: &[Numbers], partition: &mut Partition) {
        for &[a, b] in pairs {
            let partner = Partner::Ball(partition.slot_of(b));
            let forces = self.records[partition.slot_of(a)].warm_starts.forces_on(partner.into());
            partition.solver.add_pair([a, b], forces.map(|force| force * self.warm_scale));
        }
        partition.solver.close_pairs();
    }

    fn load_odd_pair(
        &self,
        objects: &Objects,
        [a, b]: Numbers,
        partition: &mut Partition,
        units: Units,
    ) {
        let slot = partition.slot_of(a);
        let contact = objects.contact(slot, Partner::Ball(partition.slot_of(b)), 0.0);
        if !may_close(objects, &contact) {
            return;
        }
        let material = objects.material(&contact);
        partition.tangled.extend(objects.is_tangled(&contact).then_some(slot));
        let in_touch = contact.gap < PILE_REST_HEIGHT * contact.size;
        partition.damps_elastic |= in_touch && material.is_elastic();
        partition.findings[a as usize].in_touch |= in_touch;
        partition.findings[b as usize].in_touch |= in_touch;
        let sides = [a, b].map(|grain| (grain, partition.traits.get(grain)));
        self.load_contact(objects, &contact, material, sides, &mut partition.solver, units);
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
        let (ours, material) = (partition.traits.get(grain), objects.material(contact));
        let sides = [(grain, ours), (GROUND, Traits { inv_mass: 0.0, ..ours })];
        let entry =
            self.load_contact(objects, contact, material, sides, &mut partition.solver, units);
        partition.obstacles.push(entry);
    }

    pub fn load_contact(
        &self,
        objects: &Objects,
        contact: &Contact,
        material: Material,
        [(a, ours), (b, theirs)]: [Side; 2],
        solver: &mut Solver,
        units: Units,
    ) -> Entry {
        let &Contact { ball: slot, partner, .. } = contact;
        let forces = self.records[slot].warm_starts.forces_on(partner.into());
        let is_link = matches!(partner, Partner::Link(..));
        let sag = ours.sag_with(&theirs);
        let place = solver.add_touch(&Touch {
            a,
            b,
            normal: contact.normal.as_vec2().to_array(),
            gap: units.length(contact.gap),
            ease: ours.ease.min(theirs.ease) * if is_link { LINK_EASE } else { 1.0 },
            inv_mass: [ours.inv_mass, theirs.inv_mass],
            inv_radius: [ours.radius.recip(), theirs.radius.recip()],
            rim: [ours.rim, theirs.rim],
            two_way: objects.is_rod(partner),
            friction: match material.clings() {
                true => coefficient_at(objects, material, contact),
                false => material.friction as f32,
            },
            rolling_arm: units.length(material.rolling_arm),
            sag,
            impulse: forces.map(|force| force * self.warm_scale),
        });
        Entry { slot, partner, place, sag }
    }
}

impl Near {
    fn clear(&mut self) {
        self.plain.clear();
        self.odd.clear();
        self.has_plain_in_touch = false;
    }

    /// Takes in those of some `pairs` that may close their gaps in so many `substeps`.
    fn sift(&mut self, pairs: &[Numbers], partition: &mut Partition, substeps: f32) {
        let (traits, motions) = (&partition.traits, partition.solver.grains.motions.as_slice());
        let (findings, mut count) = (partition.findings.as_mut_slice(), self.plain.len());
        self.plain.resize(count + pairs.len(), [GROUND; 2]);
        for &pair in pairs {
            let [a, b] = pair.map(|grain| grain as usize);
            let (ours, theirs) = (traits.get(pair[0]), traits.get(pair[1]));
            let offset = ours.place - theirs.place;
            let offset = offset.xy() + offset.zw();
            let distance_squared = offset.length_squared();
            let reach = ours.radius + theirs.radius;
            let size = if ours.radius < theirs.radius { ours.radius } else { theirs.radius };
            let is_within = |gap: f32| distance_squared <= (reach + gap) * (reach + gap);
            let way = (motions[a] - motions[b]).abs().xy().element_sum() * substeps;
            let is_near = is_within(GRAIN_MARGIN as f32 * reach + way);
            let is_tangled = is_within(-GRAIN_TANGLE_DEPTH as f32 * size);
            if findings[a].unusual
                | findings[b].unusual
                | is_tangled
                | (reach > UNEVEN_SIZES * size)
            {
                self.odd.extend(is_near.then_some(pair));
                continue;
            }
            let in_touch = is_within(PILE_REST_HEIGHT as f32 * size);
            findings[a].in_touch |= in_touch;
            findings[b].in_touch |= in_touch;
            self.has_plain_in_touch |= in_touch;
            // Written in any case and counted if near, as the processor could not guess which are.
            self.plain[count] = pair;
            count += usize::from(is_near);
        }
        self.plain.truncate(count);
    }
}

fn load_grains(step: &Step, partition: &mut Partition, usual: Material, units: Units) {
    let (objects, Partition { members, solver, traits, findings, .. }) =
        (&*step.objects, &mut *partition);
    solver.grains.reset(members.len() + 1);
    traits.reset(members.len() + 1);
    findings.resize(members.len() + 1, Findings::default());
    let least_ease = WEIGHTLESS_EASE / objects.clock.tick_seconds;
    let origin = members.first().map(|&slot| objects.balls[slot].pos).unwrap_or_default();
    let (mut weight, mut fall) = (0.0, Fall::new(objects.laws.gravity, units));
    for (grain, &slot) in (1..).zip(members.iter()) {
        members
            .get(grain as usize + FETCH_AHEAD)
            .inspect(|&&coming| objects.balls[coming].prefetch());
        let ball = &objects.balls[slot];
        if step.free_fall(slot) != fall.acc {
            fall = Fall::new(step.free_fall(slot), units);
        }
        solver.grains.motions[grain as usize] = units.motion(ball.vel, ball.spin * ball.radius);
        solver.grains.gains[grain as usize] = fall.gain;
        weight += ball.mass * fall.strength;
        findings[grain as usize] = Findings {
            exposed: ball.bonds.is_some() || !ball.solid,
            unusual: usual.clings()
                || ball.has_surface
                || ball.gear().is_some()
                || objects.is_held(slot),
            in_touch: findings[grain as usize].in_touch,
            loaded: false,
        };
        let ease =
            (EASE_SPEED * (fall.strength * ball.radius).sqrt()).max(least_ease * ball.radius);
        traits.set(
            grain,
            Traits {
                place: units.place(ball.pos - origin),
                radius: units.length(ball.radius),
                inv_mass: (units.mass / ball.mass) as f32,
                rim: (ball.inertia() as f32).recip(),
                ease: units.length(ease * units.time),
            },
        );
    }
    partition.obstacles.clear();
    (partition.damps_elastic, partition.weight) = (false, weight);
}

/// What follows from a grain's free fall, which is mostly that of the grain before.
struct Fall {
    acc: Vec2,
    strength: f64,
    gain: Rates,
}

impl Fall {
    fn new(acc: Vec2, units: Units) -> Self {
        Self { acc, strength: acc.length(), gain: units.motion(acc * units.time, 0.0) }
    }
}

/// Whether two balls may come to touch in this slice.
pub fn may_close(objects: &Objects, contact: &Contact) -> bool {
    let Partner::Ball(them) = contact.partner else { return true };
    let reach = objects.balls[contact.ball].radius + objects.balls[them].radius;
    contact.gap <= GRAIN_MARGIN * reach + contact.vel.abs().element_sum() * objects.clock.span
        && !objects.passes_through(contact.ball, contact.partner)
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
