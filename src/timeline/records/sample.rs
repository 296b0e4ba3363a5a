//! What is measured of one subject at one moment.

use glam::DVec2;

use super::loads::{Loads, Subject, end_of, movers};
use crate::scene::Variable;
use crate::world::{Link, LinkKind, Measure, Obstacle, World};

/// What a subject lacks is `None`. So are the forces and the angle at the instant of an impact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    pub time: f64,
    pub is_at_impact: bool,
    measure: Option<Measure>,
    /// In newtons: what the potential energy falls by for each metre that its zero is raised.
    weight: f64,
    force: Option<DVec2>,
    acceleration: Option<DVec2>,
    tension: Option<f64>,
    /// In degrees, whole turns included.
    angle: Option<f64>,
}

impl Sample {
    /// One that belongs to no series.
    pub fn of(
        world: &World,
        subject: Subject,
        last: Option<&Self>,
        with_forces: bool,
    ) -> Option<Self> {
        let subjects = Vec::from_iter(with_forces.then_some(subject));
        Self::after(last, world, subject, &Loads::on(world, subjects))
    }

    /// Its angle goes on from that of the `last`.
    pub(super) fn after(
        last: Option<&Self>,
        world: &World,
        subject: Subject,
        loads: &Loads,
    ) -> Option<Self> {
        let mut sample = Self { time: world.time(), ..Self::default() };
        let (mass, only) = match subject {
            Subject::Link(place) => {
                let link = world.links().find(|link| link.place == place)?;
                sample.tension = loads.tension(place);
                sample.angle = swing(world, link.a.into(), link.b.into(), last);
                return Some(sample);
            }
            Subject::Mover(mover) => {
                sample.measure = Some(world.measure(mover)?);
                (mass_of(world, mover)?, Some(mover))
            }
            Subject::All => {
                sample.measure = Some(world.measure_all());
                let only = movers(world).next().filter(|_| movers(world).nth(1).is_none());
                (movers(world).map(|it| it.1).sum(), only.map(|it| it.0))
            }
        };
        sample.weight = mass * DVec2::from(world.settings().gravity).length();
        sample.force = loads.net_force(subject).filter(|_| mass > 0.0);
        sample.acceleration = sample.force.map(|force| force / mass);
        sample.tension = only.and_then(|mover| loads.tension_on(world, mover));
        sample.angle = only.and_then(|mover| angle_of(world, mover, last));
        Some(sample)
    }

    /// One side of an impact.
    pub fn at_impact(time: f64, measure: Measure, last: Option<&Self>) -> Self {
        let weight = last.map_or(0.0, |last| last.weight);
        Self { time, is_at_impact: true, measure: Some(measure), weight, ..Self::default() }
    }

    /// In the units of a scene file. The potential energy is 0 at the height `zero`.
    pub fn value(&self, variable: Variable, zero: f64) -> Option<f64> {
        let it = self.measure.as_ref();
        Some(match variable {
            Variable::Time => self.time,
            Variable::X => it?.pos.x,
            Variable::Y => it?.pos.y,
            Variable::Distance => it?.pos.length(),
            Variable::VelocityX => it?.vel.x,
            Variable::VelocityY => it?.vel.y,
            Variable::Speed => it?.vel.length(),
            Variable::Spin => it?.spin.to_degrees(),
            Variable::MomentumX => it?.momentum.x,
            Variable::MomentumY => it?.momentum.y,
            Variable::AngularMomentum => it?.angular_momentum,
            Variable::KineticEnergy => it?.kinetic + it?.rotational,
            Variable::TranslationalEnergy => it?.kinetic,
            Variable::RotationalEnergy => it?.rotational,
            Variable::PotentialEnergy => it?.potential() - self.weight * zero,
            Variable::TotalEnergy => it?.energy() - self.weight * zero,
            Variable::AccelerationX => self.acceleration?.x,
            Variable::AccelerationY => self.acceleration?.y,
            Variable::Acceleration => self.acceleration?.length(),
            Variable::ForceX => self.force?.x,
            Variable::ForceY => self.force?.y,
            Variable::Force => self.force?.length(),
            Variable::Tension => self.tension?,
            Variable::Angle => self.angle?,
        })
    }
}

/// A fixed ball has none that counts.
fn mass_of(world: &World, mover: Obstacle) -> Option<f64> {
    match mover {
        Obstacle::Ball(ball) => world.ball(ball).map(|it| if it.fixed { 0.0 } else { it.mass }),
        _ => world.bodies().find(|body| Obstacle::Line(body.line) == mover).map(|body| body.mass),
    }
}

/// One end of a link, and the pulley or the other end that it leads to from there.
fn way_from(link: &Link, end: usize) -> [DVec2; 2] {
    let (near, pulley, far) = match end {
        0 => (link.a, link.over.first(), link.b),
        _ => (link.b, link.over.last(), link.a),
    };
    [near.into(), pulley.copied().unwrap_or(far.into())]
}

/// The swing of a ball on its first rod or rope. Anything else has its turn.
fn angle_of(world: &World, mover: Obstacle, last: Option<&Sample>) -> Option<f64> {
    let Obstacle::Ball(ball) = mover else {
        return world.bodies().find(|body| Obstacle::Line(body.line) == mover).map(|it| it.angle);
    };
    let mut links = world.links().filter(|link| end_of(link, mover).is_some());
    match links.find(|link| matches!(link.kind, LinkKind::Rod | LinkKind::Rope)) {
        Some(link) => {
            let [bob, pivot] = way_from(&link, end_of(&link, mover)?);
            swing(world, pivot, bob, last)
        }
        None => Some(world.ball(ball)?.angle),
    }
}

/// Degrees from straight down. One that goes over the top counts on.
fn swing(world: &World, pivot: DVec2, bob: DVec2, last: Option<&Sample>) -> Option<f64> {
    let down = DVec2::from(world.settings().gravity).normalize_or(DVec2::NEG_Y);
    let way = (bob - pivot).try_normalize()?;
    let angle = libm::atan2(down.perp_dot(way), down.dot(way)).to_degrees();
    let turns = last.and_then(|last| last.angle).map_or(0.0, |last| (last - angle) / 360.0);
    Some(angle + 360.0 * turns.round())
}

/// A variable's name and its unit.
pub fn words(variable: Variable) -> (&'static str, &'static str) {
    match variable {
        Variable::Time => ("time", "s"),
        Variable::X => ("x", "m"),
        Variable::Y => ("y", "m"),
        Variable::Distance => ("distance from the origin", "m"),
        Variable::VelocityX => ("velocity x", "m/s"),
        Variable::VelocityY => ("velocity y", "m/s"),
        Variable::Speed => ("speed", "m/s"),
        Variable::Spin => ("spin", "deg/s"),
        Variable::MomentumX => ("momentum x", "kg m/s"),
        Variable::MomentumY => ("momentum y", "kg m/s"),
        Variable::AngularMomentum => ("angular momentum", "kg m²/s"),
        Variable::KineticEnergy => ("kinetic energy", "J"),
        Variable::TranslationalEnergy => ("translational energy", "J"),
        Variable::RotationalEnergy => ("rotational energy", "J"),
        Variable::PotentialEnergy => ("potential energy", "J"),
        Variable::TotalEnergy => ("total energy", "J"),
        Variable::AccelerationX => ("acceleration x", "m/s²"),
        Variable::AccelerationY => ("acceleration y", "m/s²"),
        Variable::Acceleration => ("acceleration", "m/s²"),
        Variable::ForceX => ("net force x", "N"),
        Variable::ForceY => ("net force y", "N"),
        Variable::Force => ("net force", "N"),
        Variable::Tension => ("tension", "N"),
        Variable::Angle => ("angle", "deg"),
    }
}
