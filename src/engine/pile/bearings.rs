//! The contacts of piled bodies with grains and with what keeps still. They are nearly all that a
//! heap of bodies has, and are solved in batches. The rest is left to the `levers`.

use super::Pile;
use super::body_batch::BodyTouch;
use super::cling::coefficient;
use super::firmness::Strain;
use super::grain::{GROUND, STIFFNESS, Traits};
use super::lease::Lease;
use super::palette::Place;
use super::partition::{Partition, Seat};
use super::seam::Seam;
use super::surroundings::{Spot, Surroundings};
use super::units::Units;
use crate::engine::collide::{Margin, View};
use crate::engine::handle::BallHandle;
use crate::engine::motion::Material;
use crate::engine::objects::{Between, Grip, Holder, Objects, Restraint, Role, Stance};
use crate::engine::parallel::{self, BODY_PIECE};
use crate::engine::tolerance::{GRAIN_MARGIN, PILE_REST_HEIGHT};
use crate::math::Vec2;

/// One such contact. Its normal points at its first end.
#[derive(Clone, Debug)]
struct Bearing {
    /// Those of its ends that are grains.
    ends: [Option<(BallHandle, Seat)>; 2],
    touch: BodyTouch,
    between: Between,
    number: u32,
    normal: Vec2,
    point: Vec2,
    /// How deep a unit push sinks it, in its size.
    sag: f32,
    in_touch: bool,
    /// The partition that solves it, unless the seam does.
    partition: Option<u32>,
    place: Place,
}

/// What some of the bodies touch.
#[derive(Clone, Debug, Default)]
struct Piece {
    bearings: Vec<Bearing>,
    /// The contacts with moving lines and conveyors, whose work has to be booked.
    driven: Vec<Restraint>,
    damps_elastic: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Bearings(Vec<Piece>);

/// One end of a contact.
struct Party {
    grain: Option<(BallHandle, Seat)>,
    stance: Stance,
    traits: Traits,
}

/// All that it takes to find bearings.
#[derive(Clone, Copy)]
struct Survey<'a> {
    pile: &'a Pile,
    view: View<'a>,
    partitions: &'a [Partition],
    units: Units,
}

/// Whether the pile's solver moves it in this slice.
pub fn is_soft(objects: &Objects, slot: BallHandle) -> bool {
    objects.balls[slot].role == Role::Grain && !objects.balls[slot].asleep
}

impl Pile {
    pub fn find_bearings(
        &mut self,
        view: View,
        Bearings(pieces): &mut Bearings,
        partitions: &[Partition],
        units: Units,
    ) {
        let (bodies, mut known) = (&view.objects.bodies, std::mem::take(&mut self.surroundings));
        known.resize_with(bodies.len(), Surroundings::default);
        pieces.resize_with(bodies.len().div_ceil(BODY_PIECE), Piece::default);
        let survey = Survey { pile: self, view, partitions, units };
        let work =
            pieces.iter_mut().zip(bodies.chunks(BODY_PIECE).zip(known.chunks_mut(BODY_PIECE)));
        let is_much = bodies.len().min(self.grains.len()) > parallel::PIECE;
        parallel::share_if(is_much, work, |(piece, (bodies, known))| {
            piece.bearings.clear();
            piece.damps_elastic = false;
            for (&slot, known) in bodies.iter().zip(known).filter(|it| is_soft(view.objects, *it.0))
            {
                survey.look_around(slot, known, piece);
            }
        });
        self.surroundings = known;
    }
}

impl Survey<'_> {
    fn look_around(self, slot: BallHandle, known: &mut Surroundings, piece: &mut Piece) {
        let (view, objects) = (self.view, self.view.objects);
        let margin = Margin { sizes: GRAIN_MARGIN, seconds: objects.clock.span };
        let is_in_pile = |them: BallHandle| objects.balls[them].role != Role::Exact;
        // What is between two bodies is listed by the one with the lower slot.
        let is_ours =
            |them: BallHandle| is_in_pile(them) && !(them < slot && is_soft(objects, them));
        let ours = self.party(Holder::Slot(slot));
        for hull in view.hulls_of(slot) {
            let area = view.area_of(hull, 0.0, margin);
            for other in view.hulls_near(slot, hull, area, is_ours) {
                let (pair, line) = ([hull.min(other), hull.max(other)], &objects.lines[other]);
                let is_moved = line.body().is_none() && line.driven;
                if is_moved
                    || line.model.conveyor != 0.0
                    || objects.lines[hull].model.conveyor != 0.0
                {
                    let hulls = pair.map(|it| objects.hull(it, 0.0));
                    view.features_within(pair, hulls.each_ref(), 0.0, margin, |feature, size| {
                        piece.driven.push(objects.restraint_at(pair, feature, size))
                    });
                    continue;
                }
                let theirs = self.party(objects.holder_of(other));
                let [a, b] = if hull < other { [&ours, &theirs] } else { [&theirs, &ours] };
                let pairing = known.pairing(view, pair, [&a.stance, &b.stance]);
                for spot in &pairing.spots {
                    let parties = if spot.is_flipped { [b, a] } else { [a, b] };
                    let kind = (Between::Lines(pair), pairing.size, pairing.material);
                    self.add(parties, spot, kind, piece);
                }
            }
            view.balls_on_hull(hull, area, 0.0, margin, is_in_pile, |restraint| {
                let Some(touch) = restraint.touch().filter(|it| it.belt == 0.0) else {
                    return piece.driven.push(restraint);
                };
                let Restraint { holders, gauge, between, number, size, .. } = restraint;
                let spot = Spot { gauge, radius: touch.radius, is_flipped: false, number };
                let parties = [&self.party(holders[0]), &ours];
                self.add(parties, &spot, (between, size, touch.material), piece);
            });
        }
        known.tidy();
    }

    #[inline(always)]
    fn party(self, holder: Holder) -> Party {
        let objects = self.view.objects;
        let grain =
            holder.slot().filter(|&it| is_soft(objects, it)).map(|it| (it, self.pile.seats[it]));
        let traits = match grain {
            Some((_, seat)) => self.partitions[seat.partition as usize].traits.get(seat.grain),
            None => Traits { inv_mass: 0.0, ease: f32::INFINITY, ..Traits::IDLE },
        };
        Party { grain, stance: objects.stance(holder, 0.0), traits }
    }

    fn add(
        self,
        parties @ [a, b]: [&Party; 2],
        spot: &Spot,
        (between, size, material): (Between, f64, Material),
        piece: &mut Piece,
    ) {
        let (objects, units) = (self.view.objects, self.units);
        let reading = spot.gauge.read_with([&a.stance, &b.stance]);
        let normal = reading.normal();
        let point = reading.points[0] - normal * spot.radius;
        let grip = |party: &Party| {
            let near = Some((point - party.stance.pos, size));
            objects.grip_near(party.grain?.0, (between, spot.number), near)
        };
        let force = grip(a).or_else(|| grip(b)).map_or([0.0; 3], |grip| grip.force);
        let friction = match a.grain.or(b.grain).filter(|_| material.clings()) {
            Some((grain, _)) => {
                let vel = a.stance.vel_of(point) - b.stance.vel_of(point);
                coefficient(objects, material, grain, normal.perp_dot(vel))
            }
            None => material.friction as f32,
        };
        let arm = |party: &Party, torque: f64| match party.grain {
            Some(_) => units.length(torque) / party.traits.radius,
            None => 0.0,
        };
        let touch = BodyTouch {
            normal: normal.as_vec2().to_array(),
            gap: units.length(reading.gap),
            ease: a.traits.ease.min(b.traits.ease),
            friction,
            inv_mass: [a.traits.inv_mass, b.traits.inv_mass],
            rim_gives: [a.traits.inv_mass * a.traits.rim, b.traits.inv_mass * b.traits.rim],
            arms: [
                [arm(a, reading.arms[0].z), arm(b, reading.arms[1].z)],
                [
                    arm(a, normal.dot(point - a.stance.pos)),
                    arm(b, normal.dot(b.stance.pos - point)),
                ],
            ],
            impulse: [units.per_substep(force[0]), units.per_substep(force[1])],
        };
        if !touch.give(0).is_normal() {
            return;
        }
        let partition = match parties.map(|it| it.grain.map(|(_, seat)| seat.partition)) {
            [Some(ours), Some(theirs)] => (ours == theirs).then_some(ours),
            [ours, theirs] => ours.or(theirs),
        };
        let has_two_grains = a.grain.is_some() && b.grain.is_some();
        piece.damps_elastic |= material.is_elastic() && force[0] > 0.0 && has_two_grains;
        piece.bearings.push(Bearing {
            ends: [a.grain, b.grain],
            touch,
            between,
            number: spot.number,
            normal,
            point,
            sag: touch.give(0) / (STIFFNESS * units.length(size)),
            in_touch: has_two_grains && reading.gap < PILE_REST_HEIGHT * size,
            partition,
            place: Place::default(),
        });
    }
}

impl Bearing {
    /// Of its ends, in the solver of its partition.
    #[inline(always)]
    fn numbers(&self) -> [u32; 2] {
        let number = |end: usize| self.ends[end].map_or(GROUND, |(_, seat)| seat.grain);
        [number(0), number(1)]
    }

    fn add_to(&self, seam: &mut Seam, touch: &BodyTouch) -> Place {
        let ends = self.ends.map(|end| end.map_or(GROUND, |it| seam.stand_in(it.0, it.1)));
        seam.solver.add_body_touch(ends, touch)
    }
}

impl Bearings {
    fn all(&self) -> impl Iterator<Item = &Bearing> {
        self.0.iter().flat_map(|piece| &piece.bearings)
    }

    /// The pairs of grains that they are between.
    pub fn pairs(&self) -> impl Iterator<Item = [BallHandle; 2]> {
        self.all().filter_map(|it| Some([it.ends[0]?.0, it.ends[1]?.0]))
    }

    /// Hands over the contacts that are no bearings.
    pub fn take_driven(&mut self) -> impl Iterator<Item = Restraint> {
        self.0.iter_mut().flat_map(|piece| piece.driven.drain(..))
    }

    pub fn has_driven(&self) -> bool {
        self.0.iter().any(|piece| !piece.driven.is_empty())
    }

    pub fn load(&mut self, partitions: &mut [Partition], seam: &mut Seam) {
        partitions[0].damps_elastic |= self.0.iter().any(|piece| piece.damps_elastic);
        for bearing in self.0.iter_mut().flat_map(|piece| &mut piece.bearings) {
            bearing.place = match bearing.partition {
                Some(number) => {
                    let solver = &mut partitions[number as usize].solver;
                    solver.add_body_touch(bearing.numbers(), &bearing.touch)
                }
                None => bearing.add_to(seam, &bearing.touch),
            };
        }
    }

    /// For those of the last slice. Their gaps follow from how the grains have shifted.
    pub fn reload(
        &mut self,
        objects: &Objects,
        lease: &Lease,
        (partitions, seam): (&mut [Partition], &mut Seam),
        units: Units,
    ) {
        partitions[0].damps_elastic |= self.0.iter().any(|piece| piece.damps_elastic);
        for bearing in self.0.iter_mut().flat_map(|piece| &mut piece.bearings) {
            let widening = |end: usize, normal: Vec2| {
                let Some((slot, _)) = bearing.ends[end] else { return 0.0 };
                let arm = f64::from(bearing.touch.arms[0][end]);
                normal.extend(arm).dot(lease.shift_of(slot, &objects.balls[slot]))
            };
            let widened = units.length(widening(0, bearing.normal) + widening(1, -bearing.normal));
            let touch = BodyTouch { gap: bearing.touch.gap + widened, ..bearing.touch };
            match bearing.partition {
                Some(number) => {
                    let solver = &mut partitions[number as usize].solver;
                    solver.renew_body_touch(bearing.place, bearing.numbers(), &touch);
                }
                None => bearing.place = bearing.add_to(seam, &touch),
            }
        }
    }

    /// Keeps their forces for the next slice, as grips of their ends.
    pub fn unload(
        &mut self,
        objects: &mut Objects,
        (partitions, seam): (&mut [Partition], &Seam),
        units: Units,
        strain: &mut Strain,
    ) {
        for bearing in self.0.iter_mut().flat_map(|piece| &mut piece.bearings) {
            let Bearing { ends, between, number, normal, point, .. } = *bearing;
            let solver =
                bearing.partition.map_or(&seam.solver, |it| &partitions[it as usize].solver);
            let [push, rub] = solver.body_impulse(bearing.place);
            bearing.touch.impulse = [push, rub];
            let force = [units.newtons(push), units.newtons(rub), 0.0];
            strain.add(bearing.sag * push);
            for (end, normal) in [(0, normal), (1, -normal)] {
                let Some((slot, seat)) = ends[end] else { continue };
                let findings =
                    &mut partitions[seat.partition as usize].findings[seat.grain as usize];
                findings.loaded |= ends[1 - end].is_some() & (push > 0.0);
                findings.in_touch |= bearing.in_touch;
                let ball = &mut objects.balls[slot];
                let arm = point - ball.pos;
                match ball.bonds.as_mut().and_then(|bonds| bonds.gear.as_mut()) {
                    Some(gear) if gear.is_machinery() => {
                        let (couple, is_held) = (0.0, true);
                        gear.grips.push(Grip {
                            between,
                            number,
                            normal,
                            arm,
                            force,
                            couple,
                            is_held,
                        });
                    }
                    // A plain ball may still have those from when it rode on a body.
                    Some(gear) => gear.grips.clear(),
                    None => {}
                }
            }
        }
    }
}
