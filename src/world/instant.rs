//! A world in the middle of a tick, at the instant of an impact.

use super::{Cast, Impact, Obstacle, World, impact_of};
use crate::engine::{
    Measure, Observer, Partner, Report, Witness, frame_of_centres, frame_of_line, measure,
    measure_jolted,
};
use crate::ids::BallId;
use crate::math::Vec2;

/// What an observer of a tick may look at.
pub struct Instant<'a> {
    witness: &'a Witness<'a>,
    cast: &'a Cast,
    opening_energy: f64,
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
    /// The ball that bounced.
    pub ball: BallId,
    /// What it bounced off.
    pub other: Obstacle,
    /// Those two.
    pub parties: [Party; 2],
    /// The unit vector that points at the ball from the other.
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

/// A ball in an impact, or the point of a line that is hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Party {
    /// Its centre.
    pub pos: Vec2,
    /// Zero for a line.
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
        matches!(self.other, Obstacle::Ball(_))
    }

    /// Whether a ball is one of the two.
    pub fn involves(&self, ball: BallId) -> bool {
        self.ball == ball || self.other == Obstacle::Ball(ball)
    }

    /// Where they touch.
    pub fn point(&self) -> Vec2 {
        self.parties[0].pos - self.normal * self.parties[0].radius
    }

    /// The x axis of the frame that it was solved in.
    pub fn x_axis(&self) -> Vec2 {
        self.frame().x_axis
    }

    /// A party's velocity before and after, as that frame sees it. A line's frame moves with its
    /// surface.
    pub fn turned(&self, party: usize) -> [Vec2; 2] {
        let carried = if self.is_between_balls() { Vec2::ZERO } else { self.parties[1].vel[0] };
        self.parties[party].vel.map(|vel| self.frame().turn_in(vel - carried))
    }

    /// Half a turn more or less makes no difference to a bounce, so this is the frame in which
    /// what was on the left stays there.
    fn frame(&self) -> crate::math::Frame {
        let frame_of = if self.is_between_balls() { frame_of_centres } else { frame_of_line };
        let frame = frame_of(self.normal);
        if frame.x_axis.x < 0.0 { frame_of(-self.normal) } else { frame }
    }
}

impl Instant<'_> {
    /// The impact of this instant.
    pub fn collision(&self) -> Collision {
        let Report { number, slice_time, normal, blow, .. } = *self.witness.report;
        let Impact { time, ball, other, .. } =
            impact_of(self.witness.objects(), self.witness.report);
        let ours = &self.witness.objects().balls[self.witness.report.ball];
        let theirs = match self.witness.report.partner {
            Partner::Ball(them) => Some(&self.witness.objects().balls[them]),
            _ => None,
        };
        let point = ours.pos_at(slice_time) - normal * ours.radius;
        let parties = [(0, Some(ours)), (1, theirs)].map(|(side, ball)| Party {
            pos: ball.map_or(point, |ball| ball.pos_at(slice_time)),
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
            ball,
            other,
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

    /// A ball, or else all balls, just before and just after.
    pub fn measure(&self, ball: Option<BallId>) -> Option<[Measure; 2]> {
        let slot = match ball {
            Some(ball) => Some(self.cast.slot_of(ball)?),
            None => None,
        };
        Some([self.witness.jolted(), &[]].map(|earlier| {
            measure(self.witness.objects(), slot, self.witness.report.slice_time, earlier)
        }))
    }

    /// A copy of the world just after the impact. It is fit to be looked at, but not to be stepped.
    pub fn frozen(&self) -> World {
        let mut world = World {
            watchdog: Default::default(),
            engine: self.witness.frozen(),
            cast: self.cast.clone(),
            opening_energy: self.opening_energy,
        };
        world.take_passages();
        world
    }
}

impl World {
    pub(super) fn step_witnessing(&mut self, mut witness: impl FnMut(&Instant) + Send) {
        let opening_energy = self.opening_energy;
        self.tick(|engine, cast| {
            let observer: Observer =
                &mut |it: &Witness| witness(&Instant { witness: it, cast, opening_energy });
            engine.step(Some(observer));
        });
    }
}
