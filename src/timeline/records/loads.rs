//! What plots are of, and the forces on those things at one moment.

use glam::DVec2;

use crate::world::{Force, Link, LinkKind, Obstacle, World};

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

/// Finding them may take a copy of the world, so it is done once for all subjects.
#[derive(Default)]
pub struct Loads {
    subjects: Vec<Subject>,
    forces: Vec<(Obstacle, Force)>,
    /// Each with the place of its link.
    tensions: Vec<(usize, Option<f64>)>,
}

impl Loads {
    pub fn on(world: &World, subjects: Vec<Subject>) -> Self {
        if subjects.is_empty() {
            return Self::default();
        }
        let has_all = subjects.contains(&Subject::All);
        let is_wanted = |mover: &Obstacle| has_all || subjects.contains(&Subject::Mover(*mover));
        let wanted: Vec<_> = movers(world).map(|it| it.0).filter(is_wanted).collect();
        // All together have a tension only if they are one.
        let is_held = |link: &Link| match wanted[..] {
            [only] => end_of(link, only).is_some(),
            _ => subjects
                .iter()
                .any(|it| matches!(*it, Subject::Mover(it) if end_of(link, it).is_some())),
        };
        let links =
            world.links().filter(|it| subjects.contains(&Subject::Link(it.place)) || is_held(it));
        let links: Vec<_> = links.map(|link| link.place).collect();
        let (forces, tensions) = world.loads(&wanted, &links);
        Self { subjects, forces, tensions: links.into_iter().zip(tensions).collect() }
    }

    /// `None` unless it is among the subjects.
    pub fn net_force(&self, subject: Subject) -> Option<DVec2> {
        let own =
            self.forces.iter().filter(|it| [Subject::All, Subject::Mover(it.0)].contains(&subject));
        let sizes: f64 = own.clone().map(|(_, force)| force.vector.length()).sum();
        let sum: DVec2 = own.map(|(_, force)| force.vector).sum();
        let sum = sum.map(|part| if part.abs() < BALANCED * sizes { 0.0 } else { part });
        self.subjects.contains(&subject).then_some(sum)
    }

    pub fn tension(&self, link: usize) -> Option<f64> {
        self.tensions.iter().find(|it| it.0 == link)?.1
    }

    /// The strongest among the rods, ropes and springs of a ball or a body.
    pub fn tension_on(&self, world: &World, mover: Obstacle) -> Option<f64> {
        let links =
            world.links().filter(|it| it.kind != LinkKind::Hinge && end_of(it, mover).is_some());
        links.filter_map(|link| self.tension(link.place)).max_by(|a, b| a.abs().total_cmp(&b.abs()))
    }
}

/// The balls that can move and the bodies, each with its mass.
pub fn movers(world: &World) -> impl Iterator<Item = (Obstacle, f64)> {
    let balls = world.balls().filter(|ball| !ball.fixed);
    let bodies = world.bodies().map(|body| (Obstacle::Line(body.line), body.mass));
    balls.map(|ball| (Obstacle::Ball(ball.id), ball.mass)).chain(bodies)
}

/// Which end of a link is on a ball or a body.
pub fn end_of(link: &Link, mover: Obstacle) -> Option<usize> {
    (0..2).find(|&end| {
        link.balls[end].map(Obstacle::Ball).or(link.bodies[end].map(Obstacle::Line)) == Some(mover)
    })
}
