//! A world in the middle of a tick, at the instant of an impact.

use super::numbering::numbered;
use super::{Cast, Director, Impact, Obstacle, World, mover_of, obstacle_of};
use crate::engine::{
    Engine, Measure, Report, Witness, frame_of_centres, frame_of_line, measure, measure_jolted,
};
use crate::math::Vec2;

/// What an observer of a tick may look at.
pub struct Instant<'a> {
    pub(super) witness: &'a Witness<'a>,
    pub(super) cast: &'a Cast,
    pub(super) director: &'a Director,
    pub(super) opening_energy: f64,
}

/// All of the numbers of one impact, as the engine had them. Spins are in radians per second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    /// Counts the world's impacts from 1.
    pub number: u64,
    /// The tick that it happened in, from 1.
    pub tick: u64,
    /// Seconds since the start.
    pub time: f64,
    /// The ball that bounced, or the first line of the body that did.
    pub first: Obstacle,
    /// What it bounced off.
    pub other: Obstacle,
    /// Those two.
    pub parties: [Party; 2],
    /// Where they touch.
    pub point: Vec2,
    /// The unit vector that points at the first from the other.
    pub normal: Vec2,
    /// The restitution.
    pub bounce: f64,
    /// The impulse on the ball along the normal.
    pub push: f64,
    /// That along the normal turned a quarter counter-clockwise.
    pub friction: f64,
    /// Whether it was solved together with other contacts, which have a share in the result.
    pub shared: bool,
    /// Before and after, of all the balls that it moved: the two, and those that links or other
    /// contacts passed it on to.
    pub momentum: [Vec2; 2],
    /// Their kinetic energy, with spin.
    pub energy: [f64; 2],
}

/// A ball or a body in an impact, or the point of a line that is hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Party {
    /// Its centre.
    pub pos: Vec2,
    /// The moment of inertia of a body. A ball has none here, since a push through its centre does
    /// not turn it.
    pub inertia: Option<f64>,
    /// Zero for a line or a body.
    pub radius: f64,
    /// None if no impact can move it.
    pub mass: Option<f64>,
    /// Before and after.
    pub vel: [Vec2; 2],
    /// Before and after.
    pub spin: [f64; 2],
}

impl Collision {
    /// Whether the other thing is a ball, fixed or not.
    pub fn is_between_balls(&self) -> bool {
        matches!((self.first, self.other), (Obstacle::Ball(_), Obstacle::Ball(_)))
    }

    pub fn has_body(&self) -> bool {
        self.parties.iter().any(|party| party.inertia.is_some())
    }

    /// The arm of the push about a party's centre, r × n.
    pub fn lever(&self, party: usize) -> f64 {
        (self.point - self.parties[party].pos).perp_dot(self.normal)
    }

    /// The mass that a party's point of contact answers a push with.
    pub fn effective_mass(&self, party: usize) -> Option<f64> {
        let Party { mass, inertia, .. } = self.parties[party];
        Some(1.0 / (1.0 / mass? + inertia.map_or(0.0, |it| self.lever(party).powi(2) / it)))
    }

    /// The speed of that point along the normal, before and after.
    pub fn point_speed(&self, party: usize) -> [f64; 2] {
        let Party { vel, spin, inertia, .. } = self.parties[party];
        [0, 1].map(|when| {
            self.normal.dot(vel[when]) + inertia.map_or(0.0, |_| spin[when] * self.lever(party))
        })
    }

    /// Whether something is one of the two.
    pub fn involves(&self, thing: Obstacle) -> bool {
        self.first == thing || self.other == thing
    }

    /// The x axis of the frame that it was solved in.
    pub fn x_axis(&self) -> Vec2 {
        self.frame().x_axis
    }

    /// A party's velocity before and after, as that frame sees it. A line's frame moves with its
    /// surface.
    pub fn turned(&self, party: usize) -> [Vec2; 2] {
        let carried = if self.is_between_balls() || self.has_body() {
            Vec2::ZERO
        } else {
            self.parties[1].vel[0]
        };
        self.parties[party].vel.map(|vel| self.frame().turn_in(vel - carried))
    }

    /// Half a turn more or less makes no difference to a bounce, so this is the frame in which
    /// what was on the left stays there.
    fn frame(&self) -> crate::math::Frame {
        let frame_of = if self.is_between_balls() || self.has_body() {
            frame_of_centres
        } else {
            frame_of_line
        };
        let frame = frame_of(self.normal);
        if frame.x_axis.x < 0.0 { frame_of(-self.normal) } else { frame }
    }
}

impl Instant<'_> {
    /// The impact of this instant.
    pub fn collision(&self) -> Collision {
        let (objects, &Report { number, slice_time, time, ball, partner, point, normal, blow }) =
            (self.witness.objects(), self.witness.report);
        let theirs = objects.slot_of_partner(partner);
        let balls = [Some(ball), theirs].map(|slot| slot.map(|slot| &objects.balls[slot]));
        let parties = [(0, balls[0]), (1, balls[1])].map(|(side, ball)| Party {
            pos: ball.map_or(point, |ball| ball.pos_at(slice_time)),
            inertia: ball
                .and_then(|ball| ball.body())
                .map(|_| blow.before[side].inv_inertia.recip()),
            radius: blow.before[side].radius,
            mass: ball.map(|ball| ball.mass).filter(|_| blow.before[side].inv_mass > 0.0),
            vel: [blow.before[side].vel, blow.after[side].vel],
            spin: [blow.before[side].spin, blow.after[side].spin],
        });
        let (push, friction) = (blow.impulse.push, blow.impulse.friction);
        let (tick, bounce, shared) = (self.witness.objects().clock.ticks, blow.bounce, blow.shared);
        let totals = measure_jolted(self.witness.objects(), self.witness.jolted(), slice_time);
        Collision {
            number,
            tick,
            time,
            first: mover_of(objects, ball),
            other: obstacle_of(objects, partner),
            point,
            parties,
            normal,
            bounce,
            push,
            friction,
            shared,
            momentum: totals.map(|it| it.momentum),
            energy: totals.map(|it| it.kinetic + it.rotational),
        }
    }

    /// The name that the scene gives a ball or a line.
    pub fn name_of(&self, thing: Obstacle) -> Option<&str> {
        match thing {
            Obstacle::Ball(ball) => self.cast.member(ball)?.label.name.as_deref(),
            Obstacle::Line(line) => self.cast.line_labels.get(line.0 as usize)?.name.as_deref(),
            Obstacle::Wall | Obstacle::Player => None,
        }
    }

    /// What a ball or a line plays when it is hit.
    pub fn note_of(&self, thing: Obstacle) -> Option<crate::model::Pitch> {
        match thing {
            Obstacle::Ball(ball) => self.cast.member(ball)?.label.trim.note,
            Obstacle::Line(line) => self.cast.line_labels.get(line.0 as usize)?.trim.note,
            Obstacle::Wall | Obstacle::Player => None,
        }
    }

    /// What something is called if it has no name.
    pub fn numbered(&self, thing: Obstacle) -> String {
        numbered(self.witness.objects(), thing)
    }

    /// A ball or a body, or else all of them, just before and just after.
    pub fn measure(&self, mover: Option<Obstacle>) -> Option<[Measure; 2]> {
        let slot = match mover {
            Some(mover) => Some(self.cast.slot_of_mover(self.witness.objects(), mover)?),
            None => None,
        };
        Some([self.witness.jolted(), &[]].map(|earlier| {
            measure(self.witness.objects(), slot, self.witness.report.slice_time, earlier)
        }))
    }

    /// A copy of the world just after the impact. It is fit to be looked at, but not to be stepped.
    pub fn frozen(&self) -> World {
        self.world_of(self.witness.frozen())
    }

    pub(super) fn world_of(&self, engine: Engine) -> World {
        let mut world = World {
            watchdog: Default::default(),
            engine,
            cast: self.cast.clone(),
            director: self.director.clone(),
            opening_energy: self.opening_energy,
        };
        world.take_passages(&mut |_| {});
        world
    }

    /// Unless it is that of a body.
    pub(super) fn impact(&self) -> Option<Impact> {
        let (objects, &Report { time, ball, partner, blow, .. }) =
            (self.witness.objects(), self.witness.report);
        let Obstacle::Ball(ball) = mover_of(objects, ball) else { return None };
        let [before, after] =
            [blow.before, blow.after].map(|bodies| bodies.map(|it| it.vel.into()));
        Some(Impact { time, ball, other: obstacle_of(objects, partner), before, after })
    }
}
