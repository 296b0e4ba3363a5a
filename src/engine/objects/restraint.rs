//! Contacts, as the restraints that the solvers of machines work with.

use super::Objects;
use super::contact::Contact;
use super::gauge::{Fence, Gauge, Reading};
use super::gear::{Between, Grip};
use super::joint::{Duty, Restraint, Touch};
use super::manifold::Feature;
use super::partner::Partner;
use super::stance::Holder;
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::motion::Material;
use crate::math::Vec2;
use crate::model::End;

/// Within so many sizes, a contact is the one that was there before, though another corner makes it.
const SAME_PLACE: f64 = 0.25;

impl Restraint {
    /// How one `end` of it, whose centre is here, is to remember it.
    pub fn grip(
        &self,
        end: usize,
        reading: &Reading,
        centre: Vec2,
        force: [f64; 3],
        is_held: bool,
    ) -> Grip {
        let (normal, side) = (reading.arms[end].truncate(), if end == 0 { 1.0 } else { -1.0 });
        let arm = self.touch().map_or(reading.points[end], |touch| touch.point(reading)) - centre;
        let couple = if normal == Vec2::ZERO {
            force[0] * reading.arms[end].z
        } else {
            side * force[2] * self.size
        };
        Grip { between: self.between, number: self.number, normal, arm, force, couple, is_held }
    }
}

impl Objects {
    pub fn restraint_at(&self, pair: [LineHandle; 2], feature: &Feature, size: f64) -> Restraint {
        let Feature { is_flipped, gauge, radius, fences, number, .. } = *feature;
        let lines = if is_flipped { [pair[1], pair[0]] } else { pair };
        let [a, b] = lines.map(|it| &self.lines[it]);
        let material = Material::between(a.surface(), b.surface(), &self.laws, 0.0);
        let (parties, belt) = (lines.map(Partner::Line), a.model.conveyor + b.model.conveyor);
        let duty = Duty::Touch(Touch { parties, radius, material, belt, fences });
        Restraint {
            holders: lines.map(|it| self.holder_of(it)),
            gauge,
            duty,
            between: Between::Lines(pair),
            number,
            size,
        }
    }

    pub fn restraint_of(&self, contact: &Contact, time: f64) -> Restraint {
        let Contact { ball, partner, normal, curvature, gap, size, .. } = *contact;
        if let Some((them, seen)) = self.mirror(ball, partner).filter(|it| it.0 < ball) {
            return self.restraint_of(&self.contact(them, seen, time), time);
        }
        let (radius, material) = (self.balls[ball].radius, self.material(contact));
        let touch = |belt, fences| {
            Duty::Touch(Touch {
                parties: [Partner::Ball(ball), partner],
                radius,
                material,
                belt,
                fences,
            })
        };
        let round = |point, reach, side| Gauge::Round { points: [Vec2::ZERO, point], reach, side };
        let (holder, gauge, duty) = match partner {
            Partner::Ball(them) => (
                Holder::Slot(them),
                round(Vec2::ZERO, radius + self.balls[them].radius, 1.0),
                touch(0.0, [Fence::NONE; 2]),
            ),
            Partner::Link(index, far) => {
                let (end, length) = self.far_end(index, far);
                let (holder, point) = match end {
                    End::Ball(them) => (Holder::Slot(them), Vec2::ZERO),
                    End::Point(at) => (Holder::World, at),
                };
                (
                    holder,
                    round(point, length, -1.0),
                    if self.is_rod(partner) { Duty::Hold } else { Duty::Stop(material.bounce) },
                )
            }
            Partner::Line(index) => {
                let (line, holder, pos) =
                    (&self.lines[index], self.holder_of(index), self.balls[ball].pos_at(time));
                let (stance, pose) = (self.stance(holder, time), line.pose(time));
                let plane = |normal, from| Fence::on(&stance, normal, from, 0.0);
                let gauge = match curvature {
                    0.0 => plane(normal, pos - normal * gap).gauge(Vec2::ZERO),
                    _ => round(
                        stance.own_point(pos - normal / curvature),
                        (curvature.recip() - gap).abs(),
                        curvature.signum(),
                    ),
                };
                let tips = (!line.is_wall() && !line.is_player()).then(|| line.tips(&pose));
                let tips = tips.filter(|tips| tips.iter().all(|it| it.lead_of(pos) <= 0.0));
                let fences = [0, 1]
                    .map(|end| tips.map_or(Fence::NONE, |it| plane(-it[end].heading, it[end].pos)));
                (holder, gauge, touch(line.model.conveyor, fences))
            }
        };
        Restraint {
            holders: [Holder::Slot(ball), holder],
            gauge,
            duty,
            between: Between::Ball(ball, partner),
            number: 0,
            size,
        }
    }

    /// The line without a mass that drives a restraint.
    pub fn driver_of(&self, restraint: &Restraint, time: f64) -> Option<LineHandle> {
        restraint.holders.into_iter().find_map(|holder| match holder {
            Holder::Line(line) if self.lines[line].is_moving(time) => Some(line),
            _ => None,
        })
    }

    /// What a slot remembers of a restraint that acts at this `arm` from its centre.
    pub fn grip_of(&self, slot: BallHandle, restraint: &Restraint, arm: Vec2) -> Option<&Grip> {
        let near = restraint.touch().map(|_| (arm, restraint.size));
        self.grip_near(slot, (restraint.between, restraint.number), near)
    }

    /// The same by its parts. For a contact, one `near` an arm by the measure of a size will do.
    #[inline]
    pub fn grip_near(
        &self,
        slot: BallHandle,
        (between, number): (Between, u32),
        near: Option<(Vec2, f64)>,
    ) -> Option<&Grip> {
        let grips = self.balls[slot].grips();
        grips.iter().find(|it| it.number == number && it.between == between).or_else(|| {
            let (arm, size) = near?;
            grips
                .iter()
                .find(|it| it.between == between && it.arm.distance(arm) < SAME_PLACE * size)
        })
    }
}
