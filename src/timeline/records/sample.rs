//! What is measured of one subject at one moment.

use glam::DVec2;

use crate::scene::Variable;
use crate::world::{Link, LinkKind, Measure, Obstacle, World};

/// Forces that leave less than this share of their sizes cancel. Contacts are solved no better.
const BALANCED: f64 = 1e-9;

/// What a curve is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// All balls and bodies together.
    All,
    /// A ball or a body.
    Mover(Obstacle),
    /// By its place among the scene's links.
    Link(usize),
}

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
    /// `last` is the one before, whose angle this goes on from. The forces on all balls together
    /// take long to add up, so that is done only `with_forces`.
    pub fn of(
        world: &World,
        subject: Subject,
        last: Option<&Self>,
        with_forces: bool,
    ) -> Option<Self> {
        let mut sample = Self { time: world.time(), ..Self::default() };
        let movers: Vec<_> = match subject {
            Subject::Link(place) => {
                let link = world.links().find(|link| link.place == place)?;
                sample.tension = world.tension(place);
                sample.angle = swing(world, link.a.into(), link.b.into(), last);
                return Some(sample);
            }
            Subject::Mover(mover) => {
                sample.measure = Some(world.measure(mover)?);
                vec![(mover, mass_of(world, mover)?)]
            }
            Subject::All => {
                sample.measure = Some(world.measure_all());
                self::movers(world).collect()
            }
        };
        let (movers, masses): (Vec<_>, Vec<_>) = movers.into_iter().unzip();
        let mass: f64 = masses.iter().sum();
        sample.weight = mass * DVec2::from(world.settings().gravity).length();
        if let [mover] = movers[..] {
            let links = || world.links().filter(move |link| end_of(link, mover).is_some());
            let tensions = links()
                .filter(|link| link.kind != LinkKind::Hinge)
                .filter_map(|link| world.tension(link.place));
            sample.tension = tensions.max_by(|a, b| a.abs().total_cmp(&b.abs()));
            sample.angle = angle_of(world, mover, links(), last);
        }
        if mass > 0.0 && (with_forces || movers.len() == 1) {
            sample.force = Some(net_force(world, &movers));
            sample.acceleration = sample.force.map(|force| force / mass);
        }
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

/// The balls that can move and the bodies, each with its mass.
pub fn movers(world: &World) -> impl Iterator<Item = (Obstacle, f64)> {
    let balls = world.balls().filter(|ball| !ball.fixed);
    let bodies = world.bodies().map(|body| (Obstacle::Line(body.line), body.mass));
    balls.map(|ball| (Obstacle::Ball(ball.id), ball.mass)).chain(bodies)
}

/// A fixed ball has none that counts.
fn mass_of(world: &World, mover: Obstacle) -> Option<f64> {
    match mover {
        Obstacle::Ball(ball) => world.ball(ball).map(|it| if it.fixed { 0.0 } else { it.mass }),
        _ => world.bodies().find(|body| Obstacle::Line(body.line) == mover).map(|body| body.mass),
    }
}

fn net_force(world: &World, movers: &[Obstacle]) -> DVec2 {
    let forces = world.forces_on(movers);
    let sizes: f64 = forces.iter().map(|(_, force)| force.vector.length()).sum();
    let sum: DVec2 = forces.iter().map(|(_, force)| force.vector).sum();
    sum.map(|part| if part.abs() < BALANCED * sizes { 0.0 } else { part })
}

/// Which end of a link is on a ball or a body.
fn end_of(link: &Link, mover: Obstacle) -> Option<usize> {
    (0..2).find(|&end| {
        link.balls[end].map(Obstacle::Ball).or(link.bodies[end].map(Obstacle::Line)) == Some(mover)
    })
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
fn angle_of<'a>(
    world: &World,
    mover: Obstacle,
    mut links: impl Iterator<Item = Link<'a>>,
    last: Option<&Sample>,
) -> Option<f64> {
    let Obstacle::Ball(ball) = mover else {
        return world.bodies().find(|body| Obstacle::Line(body.line) == mover).map(|it| it.angle);
    };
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
