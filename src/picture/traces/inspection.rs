//! The live values of one ball, body or link. They are the plots' own numbers.

use crate::timeline::records::{Sample, Subject, movers};
use crate::world::{LinkKind, Obstacle, World, body_name};

#[derive(Clone, Debug, PartialEq)]
pub struct Inspection {
    pub subject: Subject,
    pub name: String,
    pub sample: Sample,
}

impl Inspection {
    /// `None` if the subject is not there.
    pub fn of(world: &World, subject: Subject) -> Option<Self> {
        let name = match subject {
            Subject::Mover(Obstacle::Ball(id)) => {
                world.ball(id)?.name.map_or_else(|| id.label(), str::to_owned)
            }
            Subject::Mover(mover) => {
                let mut bodies = world.bodies().enumerate();
                let (place, body) = bodies.find(|it| Obstacle::Line(it.1.line) == mover)?;
                body_name(body.name, place).into()
            }
            Subject::Link(place) => {
                let link = world.links().find(|link| link.place == place)?;
                let noun = match link.kind {
                    LinkKind::Rod => "rod",
                    LinkKind::Rope => "rope",
                    LinkKind::Spring => "spring",
                    LinkKind::Hinge => return None,
                };
                link.name.unwrap_or(noun).to_owned()
            }
            Subject::All => return None,
        };
        Some(Self { subject, name, sample: Sample::of(world, subject, None, true)? })
    }

    /// With nothing selected, as in an export: the first of the things that have one of these
    /// `names`, or else the first that can move.
    pub fn of_first(world: &World, names: &[String]) -> Option<Self> {
        let balls = || world.balls().map(|it| (it.name, Subject::Mover(Obstacle::Ball(it.id))));
        let bodies = || world.bodies().map(|it| (it.name, Subject::Mover(Obstacle::Line(it.line))));
        let links = || world.links().map(|it| (it.name, Subject::Link(it.place)));
        let named = names.iter().find_map(|name| {
            balls().chain(bodies()).chain(links()).find(|it| it.0 == Some(name)).map(|it| it.1)
        });
        Self::of(world, named.or_else(|| Some(Subject::Mover(movers(world).next()?.0)))?)
    }
}
