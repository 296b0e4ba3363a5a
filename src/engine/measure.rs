//! The place, motion and energy of a ball or of all balls, at any time in a slice.

use smallvec::SmallVec;

use super::forces::Mutual;
use super::handle::BallHandle;
use super::motion::Motion;
use super::objects::{Ball, Joint, Link, Objects, Role, Spring};
use crate::math::Vec2;
use crate::model::{End, Laws, LinkKind};

/// What can be measured of some balls, in SI units and radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measure {
    /// Their centre of mass.
    pub pos: Vec2,
    /// The velocity of that.
    pub vel: Vec2,
    /// Their mean spin, weighted by mass.
    pub spin: f64,
    /// Their momentum.
    pub momentum: Vec2,
    /// About the origin, spin included.
    pub angular_momentum: f64,
    /// The energy of their motion, without spin.
    pub kinetic: f64,
    /// That of their spin.
    pub rotational: f64,
    /// That of their height above the origin, and of all attraction that they take part in.
    pub gravitational: f64,
    /// That of the springs that they are on.
    pub elastic: f64,
    /// That of their charges: in the uniform field, from the origin, and with all other charges.
    pub electric: f64,
}

impl Measure {
    /// All kinds together.
    pub fn energy(&self) -> f64 {
        self.kinetic + self.rotational + self.gravitational + self.elastic + self.electric
    }

    /// All kinds that depend on where things are.
    pub fn potential(&self) -> f64 {
        self.gravitational + self.elastic + self.electric
    }

    fn of_motion<'a>(balls: impl Iterator<Item = (&'a Ball, Motion)>, time: f64) -> Self {
        let (mut sum, mut mass) = (Self::default(), 0.0);
        for (ball, Motion { vel, spin, .. }) in balls {
            let (pos, inertia) =
                (ball.pos_at(time), ball.inertia() * ball.mass * ball.radius * ball.radius);
            mass += ball.mass;
            sum.pos += pos * ball.mass;
            sum.spin += spin * ball.mass;
            sum.momentum += vel * ball.mass;
            sum.angular_momentum += pos.perp_dot(vel) * ball.mass + inertia * spin;
            sum.kinetic += 0.5 * ball.mass * vel.length_squared();
            sum.rotational += 0.5 * inertia * spin * spin;
        }
        if mass > 0.0 {
            (sum.pos, sum.vel, sum.spin) = (sum.pos / mass, sum.momentum / mass, sum.spin / mass);
        }
        sum
    }
}

/// Measures one ball, or else all that can move. Those that are listed in `earlier` count with
/// that motion.
pub fn measure(
    objects: &Objects,
    ball: Option<BallHandle>,
    time: f64,
    earlier: &[(BallHandle, Motion)],
) -> Measure {
    let with_motion = |slot: BallHandle| {
        let jolted = earlier.iter().find(|it| it.0 == slot);
        (
            &objects.balls[slot],
            jolted.map_or_else(|| objects.balls[slot].motion_at(time), |it| it.1),
        )
    };
    let is_on_ball = |it: &Spring| ball.is_none_or(|slot| it.link.ends.contains(&End::Ball(slot)));
    let stored = |spring: Spring| elastic_energy(objects, &spring.link, time);
    let has_springs = ball.is_none_or(|slot| objects.balls[slot].sprung);
    let elastic =
        if has_springs { objects.springs().filter(is_on_ball).map(stored).sum() } else { 0.0 };
    let in_joint =
        |joint: &Option<Joint>| joint.as_ref().map_or(0.0, |it| objects.stored_in_joint(it, time));
    let elastic = elastic
        + match ball {
            Some(slot) => objects.balls[slot]
                .joints()
                .iter()
                .map(|&it| in_joint(&objects.joints[it]))
                .sum::<f64>(),
            None => objects.joints.iter().map(in_joint).sum(),
        };
    let (motion, [gravitational, electric]) = match ball {
        Some(slot) => (
            Measure::of_motion([with_motion(slot)].into_iter(), time),
            field_energies_of(objects, slot, time),
        ),
        None => (
            Measure::of_motion(objects.movable_balls().map(with_motion), time),
            field_energies(objects, &objects.laws, time),
        ),
    };
    // An empty sum is minus zero.
    Measure {
        gravitational: gravitational + 0.0,
        elastic: elastic + 0.0,
        electric: electric + 0.0,
        ..motion
    }
}

/// Measures the balls that the event which is being reported has moved, just before it and just
/// after. Those that only bear on them count if they are linked.
pub fn measure_jolted(
    objects: &Objects,
    jolted: &[(BallHandle, Motion)],
    time: f64,
) -> [Measure; 2] {
    let mut jolted = SmallVec::<[_; 4]>::from_slice(jolted);
    jolted.sort_by_key(|it| it.0);
    jolted.dedup_by_key(|it| it.0);
    let balls = jolted.iter().map(|&(slot, before)| (&objects.balls[slot], before));
    let moved = balls.filter(|(ball, before)| ball.is_linked() || before.vel != ball.vel_at(time));
    let after = moved.clone().map(|(ball, _)| (ball, ball.motion_at(time)));
    [Measure::of_motion(moved, time), Measure::of_motion(after, time)]
}

/// The energy that the world would be without, if it lacked this ball.
pub fn energy_of(objects: &Objects, slot: BallHandle) -> f64 {
    measure(objects, Some(slot), objects.balls[slot].since, &[]).energy()
}

/// The gravitational and the electric energy of all balls, as they would be under `laws`.
pub fn field_energies(objects: &Objects, laws: &Laws, time: f64) -> [f64; 2] {
    let balls = || objects.movable_balls().map(|slot| (slot, &objects.balls[slot]));
    let mut gravitational: f64 =
        balls().map(|(_, it)| -it.mass * laws.gravity.dot(it.pos_at(time))).sum();
    Mutual::attraction(laws).add_energy(objects, time, &mut gravitational);
    let mut electric = 0.0;
    if objects.has_charges() {
        electric -= balls()
            .map(|(slot, it)| objects.charge_of(slot) * laws.electric.dot(it.pos_at(time)))
            .sum::<f64>();
        Mutual::coulomb(laws).add_energy(objects, time, &mut electric);
    }
    [gravitational, electric]
}

/// The same for one ball.
fn field_energies_of(objects: &Objects, slot: BallHandle, time: f64) -> [f64; 2] {
    let (ball, laws) = (&objects.balls[slot], &objects.laws);
    [(Mutual::attraction(laws), laws.gravity), (Mutual::coulomb(laws), laws.electric)].map(
        |(mutual, uniform)| {
            let height =
                if ball.role == Role::Fixed { 0.0 } else { -uniform.dot(ball.pos_at(time)) };
            let depth: f64 = mutual.effects_on(objects, slot, time).map(|(_, depth)| depth).sum();
            mutual.amount(objects, slot) * (height - depth)
        },
    )
}

/// The energy in those of these links that are springs, between two ticks.
pub fn stored_in(objects: &Objects, links: impl IntoIterator<Item = Link>) -> f64 {
    links.into_iter().map(|link| elastic_energy(objects, &link, 0.0)).sum()
}

fn elastic_energy(objects: &Objects, link: &Link, time: f64) -> f64 {
    let LinkKind::Spring { stiffness, .. } = link.kind else { return 0.0 };
    let [a, b] = link.ends.map(|end| objects.end_at(end, time).0);
    0.5 * stiffness * (a.distance(b) - link.length).powi(2)
}
