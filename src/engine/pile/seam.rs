//! The contacts that no one partition can solve: those between partitions, links, and moving lines.
//!
//! The seam's solver has a stand-in for each grain that takes part. In each sub-step the stand-ins
//! take over their grains' motion, and hand it back changed.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::Pile;
use super::grain::{Grain, Rates, Traits};
use super::load::may_close;
use super::palette::Place;
use super::partition::{Entry, Partition, Seat};
use super::solver::Solver;
use super::units::Units;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Motion;
use crate::engine::objects::{Contact, Objects, Partner};
use crate::engine::tolerance::PILE_REST_HEIGHT;
use crate::math::Vec2;

/// A contact with a moving line, whose work has to be booked.
#[derive(Debug)]
struct Driven {
    place: Place,
    normal: Vec2,
    surface: Motion,
    grain: u32,
}

#[derive(Debug, Default)]
pub struct Seam {
    pub solver: Solver,
    pub entries: Vec<Entry>,
    stand_ins: Vec<(u32, Seat)>,
    stand_in_of: FxHashMap<BallHandle, u32>,
    driven: Vec<Driven>,
}

impl Seam {
    /// Solves one sub-step, after the partitions have. Returns the work that lines did in it.
    pub fn sweep(&mut self, partitions: &mut [Partition], simd: Level, units: Units) -> f64 {
        let grains = &mut self.solver.grains;
        for &(stand_in, Seat { partition, grain }) in &self.stand_ins {
            let Grain { motion, shift } = partitions[partition as usize].solver.grains.get(grain);
            (grains.motions[stand_in as usize], grains.shifts[stand_in as usize]) = (motion, shift);
        }
        self.solver.sweep(simd, true);
        for &(stand_in, Seat { partition, grain }) in &self.stand_ins {
            partitions[partition as usize].solver.grains.motions[grain as usize] =
                self.solver.grains.motions[stand_in as usize];
        }
        let mut work = 0.0;
        for &Driven { place, normal, surface, grain } in &self.driven {
            self.solver.grains.shifts[grain as usize] += self.solver.grains.motions[grain as usize];
            work += units.impulse(self.solver.impulse(place)).work(normal, surface);
        }
        work
    }

    /// Ends the adding of contacts, and passes their first guesses on to the grains.
    pub fn close(&mut self, partitions: &mut [Partition]) {
        for &(stand_in, Seat { partition, grain }) in &self.stand_ins {
            *partitions[partition as usize].solver.gain(grain) += *self.solver.gain(stand_in);
        }
    }

    pub fn stand_in(&mut self, slot: BallHandle, seat: Seat) -> u32 {
        *self.stand_in_of.entry(slot).or_insert_with(|| {
            let stand_in = self.solver.grains.add(Rates::ZERO);
            self.stand_ins.push((stand_in, seat));
            stand_in
        })
    }
}

impl Pile {
    pub fn load_seam(
        &self,
        objects: &Objects,
        seam: &mut Seam,
        partitions: &mut [Partition],
        units: Units,
    ) {
        seam.solver.grains.reset(1);
        seam.solver.forget_contacts(
            objects.laws.rolling > 0.0 || objects.has_odd_inertia || !objects.links.is_empty(),
        );
        seam.entries.clear();
        seam.stand_ins.clear();
        seam.stand_in_of.clear();
        seam.driven.clear();
        let passed_on: Vec<_> =
            partitions.iter_mut().flat_map(|partition| partition.passed_on.drain(..)).collect();
        let across = self.layout.across.iter().map(|&[slot, them]| (slot, Partner::Ball(them)));
        for contact in across
            .chain(passed_on)
            .filter_map(|(slot, partner)| seam_contact(objects, slot, partner))
        {
            self.load_seam_contact(objects, &contact, seam, partitions, units);
        }
    }

    fn load_seam_contact(
        &self,
        objects: &Objects,
        contact: &Contact,
        seam: &mut Seam,
        partitions: &mut [Partition],
        units: Units,
    ) {
        let (slot, material) = (contact.ball, objects.material(contact));
        let partner = objects.movable(contact.partner);
        let in_touch = partner.is_some() && contact.gap < PILE_REST_HEIGHT * contact.size;
        partitions[0].damps_elastic |= in_touch && material.is_elastic();
        partitions[0].tangled.extend(objects.is_tangled(contact).then_some(slot));
        let mut side = |slot: BallHandle| {
            let seat = self.seats[slot];
            let partition = &mut partitions[seat.partition as usize];
            partition.findings[seat.grain as usize].in_touch |= in_touch;
            (seam.stand_in(slot, seat), partition.traits.get(seat.grain))
        };
        let ((a, ours), partner) = (side(slot), partner.map(side));
        let mut surface = None;
        let (b, theirs) = partner.unwrap_or_else(|| {
            // A turning line has to spin without its rim adding to the slip.
            let body = *surface.insert(objects.partner_motion(contact, 0.5 * objects.clock.span));
            let rim = body.spin * objects.balls[slot].radius;
            let motion = units.motion(body.vel - contact.normal.perp() * rim, rim);
            (seam.solver.grains.add(motion), Traits { inv_mass: 0.0, ..ours })
        });
        let sides = [(a, ours), (b, theirs)];
        let entry = self.load_contact(objects, contact, material, sides, &mut seam.solver, units);
        seam.entries.push(entry);
        if let Some(surface) = surface {
            let (place, normal) = (entry.place, contact.normal);
            seam.driven.push(Driven { place, normal, surface, grain: b });
        }
    }
}

fn seam_contact(objects: &Objects, slot: BallHandle, partner: Partner) -> Option<Contact> {
    let contact = objects.contact(slot, partner, 0.0);
    if !matches!(partner, Partner::Link(..)) {
        return may_close(objects, &contact).then_some(contact);
    }
    // Pulling along where it was at the start, a link would feed its own swinging.
    let midway = contact.normal + contact.vel * (0.5 * objects.clock.span * contact.curvature);
    (objects.is_in_pile(&contact) && objects.movable(partner).is_none_or(|them| them > slot))
        .then(|| Contact { normal: midway.normalize_or(contact.normal), ..contact })
}
