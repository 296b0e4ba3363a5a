//! The geometry of a ball and one other thing, at one moment.

use super::Objects;
use super::ball::{Ball, Role};
use super::partner::Partner;
use crate::engine::handle::{BallHandle, Handle, LineHandle, LinkHandle};
use crate::engine::motion::{Material, Motion};
use crate::engine::tolerance::{NOISE_SPEED, ROUNDING, SKIN};
use crate::math::{Vec2, direction};
use crate::model::Surface;

/// The rolling resistance of a conveyor. On a smooth belt a ball would just roll in its place.
const BELT_ROLLING: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub ball: BallHandle,
    pub partner: Partner,
    /// Points from the other thing to the ball.
    pub normal: Vec2,
    /// Between the surfaces; below zero they overlap.
    pub gap: f64,
    /// The ball's velocity and acceleration as the other thing sees them, in world axes.
    pub vel: Vec2,
    pub acc: Vec2,
    /// The curvature of a path around the other thing: 0 beside a flat surface.
    pub curvature: f64,
    /// The smaller radius, which the tolerances are scaled by.
    pub size: f64,
}

impl Contact {
    /// Of two balls, as the first sees it.
    #[inline(always)]
    pub fn between(
        [slot, their_slot]: [BallHandle; 2],
        [ball, them]: [&Ball; 2],
        time: f64,
    ) -> Self {
        let offset = ball.pos_at(time) - them.pos_at(time);
        let distance = offset.length();
        let apart = distance > 0.0;
        Self {
            ball: slot,
            partner: Partner::Ball(their_slot),
            normal: if apart { offset / distance } else { any_normal(slot, their_slot) },
            gap: distance - (ball.radius + them.radius),
            vel: ball.vel_at(time) - them.vel_at(time),
            acc: ball.acc - them.acc,
            curvature: if apart { 1.0 / distance } else { 0.0 },
            size: ball.radius.min(them.radius),
        }
    }

    /// The point of the other thing's surface that is nearest to its `ball`.
    pub fn point_by(&self, ball: &Ball, time: f64) -> Vec2 {
        ball.pos_at(time) - self.normal * (ball.radius + self.gap)
    }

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
        -self.normal.dot(self.acc) - self.sliding_speed().powi(2) * self.curvature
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

impl Noise {
    /// Against what is no ball, give the same one twice.
    #[inline(always)]
    pub fn between(ball: &Ball, them: &Ball, tick_seconds: f64) -> Self {
        let (magnitude, size) = (|v: Vec2| v.abs().element_sum(), ball.radius.min(them.radius));
        Self {
            length: SKIN * size + ROUNDING * (magnitude(ball.pos) + magnitude(them.pos)),
            speed: NOISE_SPEED * size / tick_seconds
                + ROUNDING * (magnitude(ball.vel) + magnitude(them.vel)),
        }
    }
}

impl Objects {
    #[inline]
    pub fn contact(&self, slot: BallHandle, partner: Partner, time: f64) -> Contact {
        self.contact_of(slot, &self.balls[slot], partner, time)
    }

    /// The same for the path of `ball`, which may be a copy of one that has no links.
    #[inline(always)]
    pub fn contact_of(
        &self,
        slot: BallHandle,
        ball: &Ball,
        partner: Partner,
        time: f64,
    ) -> Contact {
        match partner {
            Partner::Ball(them) => Contact::between([slot, them], [ball, &self.balls[them]], time),
            Partner::Line(index) => {
                let line = &self.lines[index];
                let (pose, pos) = (line.pose(time), ball.pos_at(time));
                let nearest = line.nearest(&pose, pos);
                let vel = ball.vel_at(time) - pose.vel_of(pos);
                let coriolis = vel.perp() * (2.0 * pose.spin);
                Contact {
                    ball: slot,
                    partner,
                    normal: nearest.normal,
                    gap: nearest.distance - ball.radius,
                    vel,
                    acc: ball.acc - pose.acc_of(pos) - coriolis,
                    curvature: nearest.curvature,
                    size: ball.radius,
                }
            }
            Partner::Link(index, far) => self.link_contact(slot, index, far, time),
        }
    }

    fn link_contact(&self, slot: BallHandle, index: LinkHandle, far: u8, time: f64) -> Contact {
        let (ball, (end, length)) = (&self.balls[slot], self.far_end(index, far));
        let (their_pos, them, their_acc) = self.end_at(end, time);
        let offset = their_pos - ball.pos_at(time);
        let distance = offset.length();
        let their_radius = end.ball().map_or(ball.radius, |them| self.balls[them].radius);
        let any_normal = if far == 0 { Vec2::Y } else { Vec2::NEG_Y };
        Contact {
            ball: slot,
            partner: Partner::Link(index, far),
            normal: if distance > 0.0 { offset / distance } else { any_normal },
            gap: length - distance,
            vel: ball.vel_at(time) - them.vel,
            acc: ball.acc - their_acc,
            curvature: if distance > 0.0 { -1.0 / distance } else { 0.0 },
            size: ball.radius.min(their_radius).min(length),
        }
    }

    /// A ball that is not solid meets only walls. The slot of a body meets nothing.
    #[inline]
    pub fn can_meet_line(&self, slot: BallHandle, line: LineHandle) -> bool {
        let ball = &self.balls[slot];
        (ball.solid || (self.lines[line].is_wall() && ball.body().is_none()))
            && !self.passes_through(slot, Partner::Line(line))
    }

    /// The ball that `other` is or leads to.
    #[inline]
    pub fn ball_of(&self, partner: Partner) -> Option<BallHandle> {
        match partner {
            Partner::Ball(them) => Some(them),
            Partner::Line(_) => None,
            Partner::Link(index, far) => self.far_end(index, far).0.ball(),
        }
    }

    /// The same, if that ball can move.
    #[inline]
    pub fn movable(&self, partner: Partner) -> Option<BallHandle> {
        self.ball_of(partner).filter(|&them| self.balls[them].role != Role::Fixed)
    }

    /// The one or two movable balls of a contact.
    pub fn balls_of(&self, contact: &Contact) -> impl Iterator<Item = BallHandle> + use<> {
        std::iter::once(contact.ball).chain(self.movable(contact.partner))
    }

    /// The movable ball at the other side of a contact, and the contact as that ball sees it.
    pub fn mirror(&self, slot: BallHandle, partner: Partner) -> Option<(BallHandle, Partner)> {
        let them = self.movable(partner)?;
        match partner {
            Partner::Link(index, far) => Some((them, Partner::Link(index, 1 - far))),
            _ => Some((them, Partner::Ball(slot))),
        }
    }

    /// Everything blocks a ball, but for a one-way line that it meets from below and a player
    /// that ignores it.
    pub fn blocks(&self, contact: &Contact, time: f64) -> bool {
        let Partner::Line(index) = contact.partner else { return true };
        let line = &self.lines[index];
        if line.is_player() {
            return !self.balls[contact.ball].ignored_by_player;
        }
        !line.model.one_way
            || (line.faces(contact.normal, time) && !self.balls[contact.ball].is_passing(index))
    }

    pub fn material(&self, contact: &Contact) -> Material {
        let ours = self.surface_of(contact.ball);
        let against = |theirs| Material::between(ours, theirs, &self.laws, contact.size);
        let mut material = match contact.partner {
            Partner::Ball(them) => against(self.surface_of(them)),
            Partner::Line(index) => {
                let mut material = against(self.lines[index].surface());
                if self.lines[index].model.belt {
                    material.rolling_arm = material.rolling_arm.max(BELT_ROLLING * contact.size);
                }
                material
            }
            // A link pulls at the centre, so it has no grip on the spin.
            Partner::Link(..) => Material { bounce: self.laws.bounce, ..Material::default() },
        };
        // A held ball is steered afresh each tick, and would chatter against what it meets.
        if self.touches_hand(contact) {
            material.bounce = 0.0;
        }
        material
    }

    pub fn surface_of(&self, slot: BallHandle) -> Surface {
        if self.balls[slot].has_surface { self.surfaces[slot] } else { Surface::default() }
    }

    #[inline]
    pub fn touches_hand(&self, contact: &Contact) -> bool {
        self.is_held(contact.ball)
            || self.ball_of(contact.partner).is_some_and(|them| self.is_held(them))
    }

    /// The other ball, or the point of the line that is touched.
    pub fn partner_motion(&self, contact: &Contact, time: f64) -> Motion {
        match contact.partner {
            Partner::Ball(them) => self.balls[them].motion_at(time),
            Partner::Link(index, far) => self.end_at(self.far_end(index, far).0, time).1,
            Partner::Line(index) => {
                let line = &self.lines[index];
                let surface = line.pose(time).surface_at(self.surface_point(contact, time));
                Motion { vel: surface.vel + line.belt_vel(contact.normal), ..surface }
            }
        }
    }

    /// The point of the other thing's surface that is nearest to the ball.
    pub fn surface_point(&self, contact: &Contact, time: f64) -> Vec2 {
        contact.point_by(&self.balls[contact.ball], time)
    }

    #[inline]
    pub fn noise(&self, slot: BallHandle, partner: Partner) -> Noise {
        self.noise_of(&self.balls[slot], partner)
    }

    #[inline]
    pub fn noise_of(&self, ball: &Ball, partner: Partner) -> Noise {
        let them = self.ball_of(partner).map_or(ball, |them| &self.balls[them]);
        Noise::between(ball, them, self.clock.tick_seconds)
    }

    /// Whether a contact's speed would lift a ball less than `height` radii against gravity.
    pub fn is_too_slow_to_rise(&self, contact: &Contact, height: f64) -> bool {
        contact.parting_speed().powi(2) < 2.0 * self.laws.gravity.length() * height * contact.size
    }

    /// Whether a contact is moving in a way that it has to stop. For a rod, that is either way.
    pub fn is_closing(&self, contact: &Contact) -> bool {
        let (speed, noise) =
            (contact.parting_speed(), self.noise(contact.ball, contact.partner).speed);
        speed < -noise || (speed > noise && self.is_rod(contact.partner))
    }
}

/// A normal for two balls on the very same spot. Steps of the golden angle send every pair of
/// a knot a different way.
fn any_normal(a: BallHandle, b: BallHandle) -> Vec2 {
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    let normal = direction(GOLDEN_ANGLE * (f64::from(a.place()) + f64::from(b.place()) - 1.0));
    if a < b { -normal } else { normal }
}
