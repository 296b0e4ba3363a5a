//! The geometry of a ball and one other thing, at one moment.

use super::Engine;
use super::ball::{Other, Role};
use super::body::{Body, Material};
use super::index::Found;
use super::slots::Slot;
use super::tolerance::{NOISE_SPEED, ROUNDING, SKIN};
use crate::math::{Vec2, direction};
use crate::model::Finish;

/// The rolling resistance of a conveyor. On a smooth belt a ball would just roll in its place.
const BELT_ROLLING: f64 = 2.0;
/// What a conveyor grips with unless it says otherwise. The world's friction may well be 0.
const BELT_FRICTION: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub ball: Slot,
    pub other: Other,
    /// Points from the other thing to the ball.
    pub normal: Vec2,
    /// Between the surfaces; below zero they overlap.
    pub gap: f64,
    /// The ball's velocity and acceleration as the other thing sees them, in world axes.
    pub vel: Vec2,
    pub acc: Vec2,
    /// The curvature of a path around the other thing: 0 beside a flat surface.
    pub bend: f64,
    /// The smaller radius, which the tolerances are scaled by.
    pub size: f64,
}

impl Contact {
    /// How fast the gap grows.
    pub fn parting_speed(&self) -> f64 {
        self.normal.dot(self.vel)
    }

    pub fn sliding_speed(&self) -> f64 {
        self.normal.perp_dot(self.vel)
    }

    /// How hard the gap is being pressed shut, as an acceleration. A round surface that falls
    /// away beneath a passing ball lessens it.
    pub fn pressing(&self) -> f64 {
        -self.normal.dot(self.acc) - self.sliding_speed().powi(2) * self.bend
    }

    /// Whether it is pressed shut, and so slow that it would hop less than `height` radii.
    pub fn hops_less_than(&self, height: f64) -> bool {
        self.parting_speed().powi(2) < 2.0 * self.pressing() * height * self.size
    }
}

/// The least length and speed that can be told from rounding, at one contact.
#[derive(Clone, Copy)]
pub struct Noise {
    pub length: f64,
    pub speed: f64,
}

impl Engine {
    #[inline]
    pub(super) fn contact(&self, slot: Slot, other: Other, time: f64) -> Contact {
        let ball = &self.balls[slot];
        let (pos, vel) = (ball.pos_at(time), ball.vel_at(time));
        match other {
            Other::Ball(other_slot) => {
                let them = &self.balls[other_slot];
                let offset = pos - them.pos_at(time);
                let distance = offset.length();
                let apart = distance > 0.0;
                Contact {
                    ball: slot,
                    other,
                    normal: if apart { offset / distance } else { any_normal(slot, other_slot) },
                    gap: distance - (ball.radius + them.radius),
                    vel: vel - them.vel_at(time),
                    acc: ball.acc - them.acc,
                    bend: if apart { 1.0 / distance } else { 0.0 },
                    size: ball.radius.min(them.radius),
                }
            }
            Other::Line(index) => {
                let line = &self.lines[index];
                let pose = line.pose(time);
                let nearest = line.nearest(&pose, pos);
                let vel = vel - pose.vel_of(pos);
                let coriolis = vel.perp() * (2.0 * pose.spin);
                Contact {
                    ball: slot,
                    other,
                    normal: nearest.normal,
                    gap: nearest.distance - ball.radius,
                    vel,
                    acc: ball.acc - pose.acc_of(pos) - coriolis,
                    bend: nearest.bend,
                    size: ball.radius,
                }
            }
            Other::Link(index, far) => self.link_contact(slot, index, far, time),
        }
    }

    /// The ball's contacts that are within `gap` radii of touching and can stop it, and its rods.
    pub(super) fn contacts_within(
        &self,
        slot: Slot,
        gap: f64,
        time: f64,
    ) -> impl Iterator<Item = Contact> {
        let ball = &self.balls[slot];
        let pos = ball.pos_at(time);
        // Most neighbours are plainly too far, which needs no square root to see.
        let close = move |&other: &Other| match other {
            Other::Ball(them) => {
                let reach = ball.radius * (1.0 + gap) + self.balls[them].radius;
                pos.distance_squared(self.balls[them].pos_at(time)) <= reach * reach
            }
            _ => true,
        };
        let contacts = self
            .surroundings(slot, gap, time)
            .filter(close)
            .map(move |other| self.contact(slot, other, time));
        contacts.filter(move |c| {
            (c.gap <= gap * c.size && self.blocks(c, time)) || self.is_rod(c.other)
        })
    }

    /// Everything that may be within `gap` radii of the ball, and what it is tied to.
    pub(super) fn surroundings(
        &self,
        slot: Slot,
        gap: f64,
        time: f64,
    ) -> impl Iterator<Item = Other> {
        let area = self.balls[slot].outline(time, gap);
        let lines = self.neighbours.lines_in(area).into_iter();
        let lines = lines.filter(move |&line| self.can_meet_line(slot, line)).map(Other::Line);
        let balls = self.balls_beside(slot, gap, time).map(Other::Ball);
        lines.chain(balls).chain(self.balls[slot].ties().iter().copied())
    }

    /// The other balls among those.
    pub(super) fn balls_beside(
        &self,
        slot: Slot,
        gap: f64,
        time: f64,
    ) -> impl Iterator<Item = Slot> + use<> {
        let ball = &self.balls[slot];
        let near = if ball.solid {
            self.neighbours.balls_in(ball.outline(time, gap))
        } else {
            Found::default()
        };
        near.into_iter().filter(move |&them| them != slot)
    }

    /// A ball that is not solid meets only walls.
    pub(super) fn can_meet_line(&self, slot: Slot, line: u32) -> bool {
        self.balls[slot].solid || self.lines[line].is_wall()
    }

    /// The ball that `other` is or leads to.
    #[inline]
    pub(super) fn ball_of(&self, other: Other) -> Option<Slot> {
        match other {
            Other::Ball(them) => Some(them),
            Other::Line(_) => None,
            Other::Link(index, far) => self.far_end(index, far).0.ball(),
        }
    }

    /// The same, if that ball can move.
    #[inline]
    pub(super) fn movable(&self, other: Other) -> Option<Slot> {
        self.ball_of(other).filter(|&them| self.balls[them].role != Role::Fixed)
    }

    /// The movable ball at the other side of a contact, and the contact as that ball sees it.
    pub(super) fn mirror(&self, slot: Slot, other: Other) -> Option<(Slot, Other)> {
        let them = self.movable(other)?;
        match other {
            Other::Link(index, far) => Some((them, Other::Link(index, 1 - far))),
            _ => Some((them, Other::Ball(slot))),
        }
    }

    /// Everything blocks a ball, but for a one-way line that it meets from below and a player
    /// that ignores it.
    pub(super) fn blocks(&self, contact: &Contact, time: f64) -> bool {
        let Other::Line(index) = contact.other else { return true };
        let line = &self.lines[index];
        if line.is_player() {
            return !self.balls[contact.ball].ignored_by_player;
        }
        !line.model.one_way
            || (line.faces(contact.normal, time) && !self.balls[contact.ball].is_passing(index))
    }

    pub(super) fn material(&self, contact: &Contact) -> Material {
        let ours = self.finish(contact.ball);
        let against = |theirs| Material::between(ours, theirs, &self.laws, contact.size);
        let mut material = match contact.other {
            Other::Ball(them) => against(self.finish(them)),
            Other::Line(index) => {
                let line = &self.lines[index].model;
                let friction = line.finish.friction.or(line.belt.then_some(BELT_FRICTION));
                let mut material = against(Finish { friction, ..line.finish });
                if line.belt {
                    material.rolling_arm = material.rolling_arm.max(BELT_ROLLING * contact.size);
                }
                material
            }
            // A link pulls at the centre, so it has no grip on the spin.
            Other::Link(..) => Material { bounce: self.laws.bounce, ..Material::default() },
        };
        // A held ball is steered afresh each tick, and would chatter against what it meets.
        if self.touches_hand(contact) {
            material.bounce = 0.0;
        }
        material
    }

    pub(super) fn finish(&self, slot: Slot) -> Finish {
        if self.balls[slot].has_finish { self.finishes[slot] } else { Finish::default() }
    }

    #[inline]
    pub(super) fn touches_hand(&self, contact: &Contact) -> bool {
        self.is_held(contact.ball)
            || self.ball_of(contact.other).is_some_and(|them| self.is_held(them))
    }

    /// The other ball, or the point of the line that is touched.
    pub(super) fn other_body(&self, contact: &Contact, time: f64) -> Body {
        match contact.other {
            Other::Ball(them) => self.balls[them].body_at(time),
            Other::Link(index, far) => self.end_at(self.far_end(index, far).0, time).1,
            Other::Line(index) => {
                let line = &self.lines[index];
                let surface = line.pose(time).surface_at(self.surface_point(contact, time));
                Body { vel: surface.vel + line.belt_vel(contact.normal), ..surface }
            }
        }
    }

    /// The point of the other thing's surface that is nearest to the ball.
    pub(super) fn surface_point(&self, contact: &Contact, time: f64) -> Vec2 {
        let ball = &self.balls[contact.ball];
        ball.pos_at(time) - contact.normal * (ball.radius + contact.gap)
    }

    #[inline]
    pub(super) fn noise(&self, slot: Slot, other: Other) -> Noise {
        let ball = &self.balls[slot];
        let magnitude = |v: Vec2| v.abs().element_sum();
        let (size, their_place, their_vel) = match self.ball_of(other) {
            Some(them) => {
                let them = &self.balls[them];
                (ball.radius.min(them.radius), them.pos, them.vel)
            }
            None => (ball.radius, ball.pos, ball.vel),
        };
        Noise {
            length: SKIN * size + ROUNDING * (magnitude(ball.pos) + magnitude(their_place)),
            speed: NOISE_SPEED * size / self.tick_seconds
                + ROUNDING * (magnitude(ball.vel) + magnitude(their_vel)),
        }
    }

    /// Whether a contact's speed would lift a ball less than `height` radii against gravity.
    pub(super) fn is_too_slow_to_rise(&self, contact: &Contact, height: f64) -> bool {
        contact.parting_speed().powi(2) < 2.0 * self.laws.gravity.length() * height * contact.size
    }

    /// Whether a contact is moving in a way that it has to stop. For a rod, that is either way.
    pub(super) fn is_closing(&self, contact: &Contact) -> bool {
        let (speed, noise) =
            (contact.parting_speed(), self.noise(contact.ball, contact.other).speed);
        speed < -noise || (speed > noise && self.is_rod(contact.other))
    }
}

/// A normal for two balls on the very same spot. Steps of the golden angle send every pair of
/// a knot a different way.
fn any_normal(a: Slot, b: Slot) -> Vec2 {
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    let normal = direction(GOLDEN_ANGLE * (f64::from(a) + f64::from(b) - 1.0));
    if a < b { -normal } else { normal }
}
