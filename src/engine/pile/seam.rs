//! The contacts that no one district can solve: those between districts, links, and moving lines.
//!
//! The seam's solver has a stand-in for each grain that takes part. In each sub-step the stand-ins
//! take over their grains' motion, and hand it back changed.

use rustc_hash::FxHashMap;

use super::batch::Motion;
use super::district::{District, Entry, Seat, Traits};
use super::pairs::Meetings;
use super::solver::{Place, Solver};
use super::units::Units;
use crate::engine::Engine;
use crate::engine::ball::Other;
use crate::engine::body::Body;
use crate::engine::contact::Contact;
use crate::engine::slots::Slot;
use crate::engine::tolerance::PILE_REST_HEIGHT;
use crate::math::Vec2;

/// A contact with a moving line, whose work has to be booked.
#[derive(Debug)]
struct Driven {
    place: Place,
    normal: Vec2,
    surface: Body,
    grain: u32,
}

#[derive(Debug, Default)]
pub struct Seam {
    pub solver: Solver,
    pub entries: Vec<(Slot, Other, Entry)>,
    stand_ins: Vec<(u32, Seat)>,
    stand_in_of: FxHashMap<Slot, u32>,
    driven: Vec<Driven>,
}

impl Seam {
    /// Solves one sub-step, after the districts have. Returns the work that lines did in it.
    pub fn sweep(&mut self, districts: &mut [District], engine: &Engine, units: Units) -> f64 {
        let grains = &mut self.solver.grains;
        for &(stand_in, Seat { district, grain }) in &self.stand_ins {
            grains[stand_in as usize] = districts[district as usize].solver.grains[grain as usize];
        }
        self.solver.sweep(engine.simd);
        let grains = &mut self.solver.grains;
        for &(stand_in, Seat { district, grain }) in &self.stand_ins {
            districts[district as usize].solver.grains[grain as usize] = grains[stand_in as usize];
        }
        let mut work = 0.0;
        for &Driven { place, normal, surface, grain } in &self.driven {
            let line = &mut self.solver.grains[grain as usize];
            line.shift += line.motion;
            work += units.impulse(self.solver.impulse(place)).work(normal, surface);
        }
        work
    }

    fn stand_in(&mut self, slot: Slot, seat: Seat) -> u32 {
        *self.stand_in_of.entry(slot).or_insert_with(|| {
            let stand_in = self.solver.add_grain(Motion::ZERO, Motion::ZERO);
            self.stand_ins.push((stand_in, seat));
            stand_in
        })
    }
}

impl Engine {
    pub(super) fn load_seam(
        &self,
        seam: &mut Seam,
        districts: &mut [District],
        meetings: &[Meetings],
        units: Units,
    ) {
        seam.solver.clear(self.laws.rolling > 0.0 || !self.links.0.is_empty());
        seam.entries.clear();
        seam.stand_ins.clear();
        seam.stand_in_of.clear();
        seam.driven.clear();
        let passed_on: Vec<_> =
            districts.iter_mut().flat_map(|district| district.passed_on.drain(..)).collect();
        let across = meetings
            .iter()
            .flat_map(|meetings| &meetings.across)
            .map(|&[slot, them]| (slot, Other::Ball(them)));
        for contact in
            across.chain(passed_on).filter_map(|(slot, other)| self.seam_contact(slot, other))
        {
            self.load_seam_contact(&contact, seam, districts, units);
        }

        seam.solver.close();
        for &(stand_in, Seat { district, grain }) in &seam.stand_ins {
            *districts[district as usize].solver.gain(grain) += *seam.solver.gain(stand_in);
        }
    }

    fn seam_contact(&self, slot: Slot, other: Other) -> Option<Contact> {
        let contact = self.contact(slot, other, 0.0);
        if !matches!(other, Other::Link(..)) {
            return self.may_close(&contact).then_some(contact);
        }
        // Pulling along where it was at the start, a link would feed its own swinging.
        let midway = contact.normal + contact.vel * (0.5 * self.span * contact.bend);
        (self.is_in_pile(&contact) && self.movable(other).is_none_or(|them| them > slot))
            .then(|| Contact { normal: midway.normalize_or(contact.normal), ..contact })
    }

    fn load_seam_contact(
        &self,
        contact: &Contact,
        seam: &mut Seam,
        districts: &mut [District],
        units: Units,
    ) {
        let (slot, material) = (contact.ball, self.material(contact));
        let partner = self.movable(contact.other);
        let in_touch = partner.is_some() && contact.gap < PILE_REST_HEIGHT * contact.size;
        districts[0].damps_elastic |= in_touch && material.is_elastic();
        districts[0].tangled.extend(self.is_tangled(contact).then_some(slot));
        let mut side = |slot: Slot| {
            let seat = self.pile.seats[slot];
            let district = &mut districts[seat.district as usize];
            district.findings[seat.grain as usize].in_touch |= in_touch;
            (seam.stand_in(slot, seat), district.traits[seat.grain as usize])
        };
        let ((a, ours), partner) = (side(slot), partner.map(side));
        let mut surface = None;
        let (b, theirs) = partner.unwrap_or_else(|| {
            // A turning line has to spin without its rim adding to the slip.
            let body = *surface.insert(self.other_body(contact, 0.5 * self.span));
            let rim = body.spin * ours.radius;
            let motion = units.motion(body.vel - contact.normal.perp() * rim, rim);
            (seam.solver.add_grain(motion, Motion::ZERO), Traits { inv_mass: 0.0, ..ours })
        });
        let sides = [(a, &ours), (b, &theirs)];
        let entry = self.load_contact(contact, material, sides, &mut seam.solver, units);
        seam.entries.push((slot, contact.other, entry));
        if let Some(surface) = surface {
            let (place, normal) = (entry.place, contact.normal);
            seam.driven.push(Driven { place, normal, surface, grain: b });
        }
    }
}
