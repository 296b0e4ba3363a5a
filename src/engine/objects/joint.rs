//! Hinges, rails, welds, and links that end on bodies or run over pulleys: each as a few restraints.

use smallvec::SmallVec;

use super::Objects;
use super::gauge::{Fence, Gauge, Reading};
use super::gear::Between;
use super::line::follow_rate;
use super::partner::Partner;
use super::stance::{Holder, Stance};
use crate::engine::handle::{BallHandle, JointHandle, LineHandle};
use crate::engine::motion::Material;
use crate::math::Vec2;
use crate::model::{Drive, JointKind, LinkKind, length_over};

/// The end of a rope on a body stops short of its pulley by this share of the body's size.
const KNOT: f64 = 0.25;
/// What the hand holds stops swinging at this share of the rate at which it follows.
const STEADYING: f64 = 0.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    pub coupling: Coupling,
    /// Each with its own point.
    pub ends: [(Holder, Vec2); 2],
    pub breaks: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Coupling {
    Given(JointKind),
    /// The second end slides along this unit vector.
    Rail(Vec2, Drive),
    /// The first end stays turned by this much beyond the second.
    Weld(f64),
    /// The first end is the pointer.
    Hand,
}

/// One length that a contact or a joint has a say in.
#[derive(Clone, Copy, Debug)]
pub struct Restraint {
    pub holders: [Holder; 2],
    pub gauge: Gauge,
    pub duty: Duty,
    pub between: Between,
    pub number: u32,
    /// What tolerances are scaled by.
    pub size: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Duty {
    Touch(Touch),
    /// The gap does not close, and bounces by so much.
    Stop(f64),
    /// It stays as it is.
    Hold,
    Spring {
        stiffness: f64,
        damping: f64,
        is_hand: bool,
    },
    /// It grows at this speed, if that takes no more than this force.
    Motor {
        speed: f64,
        most: f64,
    },
}

/// A disc on the first holder, against a surface of the second. A corner is a disc too, if only of
/// no radius.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub parties: [Partner; 2],
    pub radius: f64,
    pub material: Material,
    /// The slip that conveyors add.
    pub belt: f64,
    /// The surface ends where the disc's centre gets to one of these.
    pub fences: [Fence; 2],
}

impl Touch {
    pub fn point(&self, reading: &Reading) -> Vec2 {
        reading.points[0] - reading.normal() * self.radius
    }
}

impl Restraint {
    /// Whether it can only push.
    pub fn is_one_way(&self) -> bool {
        matches!(self.duty, Duty::Touch(_) | Duty::Stop(_))
    }

    pub fn touch(&self) -> Option<&Touch> {
        if let Duty::Touch(touch) = &self.duty { Some(touch) } else { None }
    }
}

impl Joint {
    /// Whether its two sides pass through each other.
    fn is_pin(&self) -> bool {
        matches!(self.coupling, Coupling::Given(JointKind::Hinge(_)) | Coupling::Weld(_))
    }

    pub fn slots(&self) -> impl Iterator<Item = BallHandle> + use<> {
        self.ends.map(|end| end.0.slot()).into_iter().flatten()
    }
}

impl Objects {
    pub fn stances(&self, holders: [Holder; 2], time: f64) -> [Stance; 2] {
        holders.map(|holder| self.stance(holder, time))
    }

    pub fn joint_ends(&self, joint: &Joint, time: f64) -> [Vec2; 2] {
        joint.ends.map(|(holder, point)| self.stance(holder, time).place(point))
    }

    /// Whether a ball or a body passes through something, as the parts of one machine do.
    #[inline(always)]
    pub fn passes_through(&self, slot: BallHandle, partner: Partner) -> bool {
        self.balls[slot].gear().is_some() && self.is_one_with(slot, partner)
    }

    #[inline(never)]
    fn is_one_with(&self, slot: BallHandle, partner: Partner) -> bool {
        let (holder, machine) = match partner {
            Partner::Ball(them) => {
                (Holder::Slot(them), self.balls[them].gear().map_or(0, |it| it.machine))
            }
            Partner::Line(index) => (self.holder_of(index), self.lines[index].model.machine),
            Partner::Link(..) => return false,
        };
        let is_pinned =
            |joint: &Joint| joint.is_pin() && joint.ends.iter().any(|end| end.0 == holder);
        holder == Holder::Slot(slot)
            || (machine != 0 && self.balls[slot].gear().is_some_and(|it| it.machine == machine))
            || self.balls[slot].joints().iter().flat_map(|&it| &self.joints[it]).any(is_pinned)
    }

    pub fn restraints_of_joint(&self, index: JointHandle) -> SmallVec<[Restraint; 5]> {
        let mut all = SmallVec::new();
        let Some(joint) = &self.joints[index] else { return all };
        let (holders, points) = (joint.ends.map(|end| end.0), joint.ends.map(|end| end.1));
        let size = joint.slots().map(|slot| self.balls[slot].radius).fold(f64::INFINITY, f64::min);
        let reach = joint
            .slots()
            .filter_map(|it| self.balls[it].body())
            .map(|it| it.spread.reach)
            .fold(size, f64::max);
        let mut add = |holders, gauge, duty| {
            let (between, number) = (Between::Joint(index), all.len() as u32);
            all.push(Restraint { holders, gauge, duty, between, number, size });
        };
        let [x, y] = [Vec2::X, Vec2::Y].map(|way| Gauge::Along { points, way, level: 0.0 });
        let turn = |from| Gauge::Turn { length: size, from };
        let bounce = self.laws.bounce.min(1.0);
        let mut fix = |gauges: &[Gauge]| gauges.iter().for_each(|&it| add(holders, it, Duty::Hold));
        // A drive goes by a gauge that is `scale` times as far as the second end is beyond a place.
        let (drive, scale, beyond): (Drive, f64, &dyn Fn(f64, f64) -> Gauge) = match joint.coupling
        {
            Coupling::Given(JointKind::Hinge(drive)) => {
                fix(&[x, y]);
                (drive, reach, &move |side, at| Gauge::Turn { length: -side * reach, from: -at })
            }
            Coupling::Rail(way, drive) => {
                fix(&[Gauge::Along { points, way: way.perp(), level: 0.0 }, turn(0.0)]);
                (drive, 1.0, &move |side, at| Gauge::Along {
                    points,
                    way: way * -side,
                    level: side * at,
                })
            }
            Coupling::Weld(angle) => {
                fix(&[x, y, turn(angle)]);
                return all;
            }
            Coupling::Hand => {
                let (rate, slots) = (follow_rate(self.clock.tick_seconds), joint.slots());
                for ball in slots.map(|slot| &self.balls[slot]) {
                    let spring =
                        |stiffness, damping| Duty::Spring { stiffness, damping, is_hand: true };
                    let pull = spring(ball.mass * rate * rate, 2.0 * ball.mass * rate);
                    [x, y].into_iter().for_each(|gauge| add(holders, gauge, pull));
                    add(
                        holders,
                        turn(0.0),
                        spring(0.0, STEADYING * rate * ball.mass * ball.inertia()),
                    );
                }
                return all;
            }
            Coupling::Given(JointKind::Link { kind, length, ref over }) => {
                let duty = match kind {
                    LinkKind::Rod => Duty::Hold,
                    LinkKind::Rope => Duty::Stop(bounce),
                    LinkKind::Spring { stiffness, damping } => {
                        Duty::Spring { stiffness, damping, is_hand: false }
                    }
                };
                let Some((&first, &last)) = over.first().zip(over.last()) else {
                    add(holders, Gauge::Round { points, reach: length, side: -1.0 }, duty);
                    return all;
                };
                let (pulleys, length) = ([first, last], length - length_over([first, last], over));
                add(holders, Gauge::Tackle { points, pulleys, length }, duty);
                for ((holder, point), pulley) in joint.ends.into_iter().zip(pulleys) {
                    let Some(ball) = holder.slot().map(|slot| &self.balls[slot]) else { continue };
                    let reach = ball.radius
                        * if ball.body().is_none() && point == Vec2::ZERO { 1.0 } else { KNOT };
                    let knot = Gauge::Round { points: [point, pulley], reach, side: 1.0 };
                    add([holder, Holder::World], knot, Duty::Stop(0.0));
                }
                return all;
            }
        };
        if let Some(motor) = drive.motor {
            add(
                holders,
                beyond(1.0, 0.0),
                Duty::Motor { speed: motor.speed * scale, most: motor.most / scale },
            );
        }
        match drive.limits {
            Some([least, most]) if least == most => add(holders, beyond(1.0, least), Duty::Hold),
            Some([least, most]) => {
                add(holders, beyond(1.0, least), Duty::Stop(bounce));
                add(holders, beyond(-1.0, most), Duty::Stop(bounce));
            }
            None => {}
        }
        all
    }

    /// The energy that a joint holds, if it is a spring.
    pub fn stored_in_joint(&self, joint: &Joint, time: f64) -> f64 {
        let Coupling::Given(JointKind::Link {
            kind: LinkKind::Spring { stiffness, .. },
            length,
            ..
        }) = joint.coupling
        else {
            return 0.0;
        };
        let [a, b] = self.joint_ends(joint, time);
        0.5 * stiffness * (a.distance(b) - length).powi(2)
    }

    /// Puts a joint in a place that is free, or the next new one.
    pub fn join(&mut self, index: JointHandle, joint: Joint) {
        joint.slots().for_each(|slot| self.balls[slot].gear_mut().joints.push(index));
        self.joints.put(index, Some(joint));
        self.has_machines = true;
    }

    pub fn unjoin(&mut self, index: JointHandle) -> Option<Joint> {
        let joint = self.joints[index].take()?;
        for slot in joint.slots() {
            let gear = self.balls[slot].gear_mut();
            gear.joints.retain(|&it| it != index);
            // It stays with the machine until that has been solved without it.
            gear.rides = gear.body.is_none();
        }
        Some(joint)
    }

    /// The body that a partner is a piece of.
    #[inline]
    pub fn body_of(&self, partner: Partner) -> Option<BallHandle> {
        let Partner::Line(index) = partner else { return None };
        self.lines[index].body()
    }

    /// The body or the ball that a partner is, or is a part of.
    pub fn slot_of_partner(&self, partner: Partner) -> Option<BallHandle> {
        self.body_of(partner).or(self.ball_of(partner))
    }

    pub fn pieces_of_body(
        &self,
        slot: BallHandle,
    ) -> impl Iterator<Item = LineHandle> + Clone + use<> {
        use crate::engine::handle::Handle;
        self.balls[slot].body().map_or(0..0, |body| body.pieces.clone()).map(LineHandle::at)
    }

    /// Whether the solver of machines is in charge of either side of a contact.
    #[inline]
    pub fn concerns_machine(&self, slot: BallHandle, partner: Option<Partner>) -> bool {
        let is_theirs = |it| {
            self.body_of(it).is_some()
                || self.ball_of(it).is_some_and(|them| self.balls[them].is_geared())
        };
        self.has_machines && (self.balls[slot].is_geared() || partner.is_some_and(is_theirs))
    }
}
