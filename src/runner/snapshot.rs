//! What the window is shown of a running world.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::account::Remainders;
use super::exposure::Exposure;
use super::pacing::Average;
use crate::editor::{BallOf, Item};
use crate::picture::Picture;
use crate::scene::{Origin, Scene, SceneFile};
use crate::timeline::records::{Series, Subject};
use crate::timeline::{Divergence, NamedImpact};
use crate::world::{Account, BallId, Fallbacks, Obstacle, Reading, Run, Story, World, body_name};

/// The world at the moment on show.
pub struct Snapshot<P = Picture> {
    pub picture: P,
    pub roster: Arc<Roster>,
    pub readings: Readings,
    /// The readings that the scene asks for, in its order.
    pub taken: Vec<Taken>,
    pub story: Story,
    pub history: History,
    pub series: Vec<Series>,
    /// Oldest first. After a rewind some lie ahead.
    pub impacts: Vec<NamedImpact>,
    /// The impact at whose instant the picture stands.
    pub caught: Option<NamedImpact>,
    pub costs: Costs,
    /// While it is paused, a copy of the world to run ahead, and the ball to watch in it.
    pub outlook: Option<(World, BallId)>,
}

impl Snapshot<Exposure> {
    pub fn develop(self) -> Snapshot {
        let Self { roster, readings, taken, story, history, series, impacts, caught, .. } = self;
        let (picture, costs, outlook) = (self.picture.develop(), self.costs, self.outlook);
        Snapshot {
            picture,
            roster,
            readings,
            taken,
            story,
            history,
            series,
            impacts,
            caught,
            costs,
            outlook,
        }
    }
}

impl Snapshot {
    /// The balls, bodies and links that have a name.
    pub fn named_subjects(&self) -> impl Iterator<Item = (Subject, &str)> {
        let Self { roster, picture, .. } = self;
        let balls = roster.names.iter().map(|(ball, name)| (Obstacle::Ball(*ball), name.as_str()));
        let bodies = picture.bodies.iter();
        let bodies = bodies.filter_map(|it| Some((Obstacle::Line(it.line), it.name.as_deref()?)));
        let links = roster.scene.file().links.iter().enumerate();
        let links = links.filter_map(|(at, it)| Some((Subject::Link(at), it.name().as_deref()?)));
        balls.chain(bodies).map(|(mover, name)| (Subject::Mover(mover), name)).chain(links)
    }

    /// Its name, or else its number.
    pub fn name_of(&self, subject: Subject) -> String {
        match subject {
            Subject::All if self.picture.bodies.is_empty() => "all balls".to_owned(),
            Subject::All => "everything".to_owned(),
            Subject::Mover(Obstacle::Ball(ball)) => self.picture.name_of(ball),
            Subject::Mover(mover) => {
                let body = self.picture.bodies.iter().find(|it| Obstacle::Line(it.line) == mover);
                body.map_or("body".into(), |it| body_name(it.name.as_deref(), it.place).into())
            }
            Subject::Link(place) => {
                let link = self.roster.scene.file().links.get(place);
                link.and_then(|it| it.name().clone()).unwrap_or(format!("link {}", place + 1))
            }
        }
    }

    /// Where the run's scene has a ball. One of its `balls` is found even after it has gone.
    pub fn origin_of(&self, ball: BallId) -> Option<BallOf> {
        let listed = self.roster.entry_of(ball).map(|at| BallOf { item: Item::Ball(at), nth: 0 });
        listed.or_else(|| {
            self.roster.origins[self.picture.balls.iter().position(|it| it.id == ball)?]
        })
    }
}

#[derive(Clone, Copy)]
pub struct Readings {
    pub time: f64,
    pub impacts: u64,
    pub fallbacks: Fallbacks,
    /// With the potential energy measured from the view's zero.
    pub account: Account,
    pub remainders: Remainders,
    pub momentum: [f64; 2],
    /// Only while it is paused.
    pub hash: Option<u64>,
}

/// One of the scene's own readings.
#[derive(Clone, Debug, PartialEq)]
pub struct Taken {
    pub name: String,
    pub unit: String,
    /// None until its event has come, or if its formula has no value.
    pub value: Option<f64>,
}

impl From<Reading<'_>> for Taken {
    fn from(Reading { name, unit, value }: Reading) -> Self {
        Self { name: name.to_owned(), unit: unit.to_owned(), value }
    }
}

/// Where the run is on its timeline.
#[derive(Clone)]
pub struct History {
    pub tick: u64,
    pub span: RangeInclusive<u64>,
    /// Ticks in a second.
    pub rate: f64,
    /// The tick that a long seek is still on its way to.
    pub seeking: Option<u64>,
    /// Whether the scene was edited at a later tick, so that this moment lacks those edits.
    pub has_edits_ahead: bool,
    /// Whether this is the last tick of a recording that has just been played, or of a run that has
    /// ended.
    pub at_end_of_recording: bool,
    /// How a replay differs from its recording.
    pub divergence: Option<Divergence>,
    pub bytes: usize,
    pub deeds: Standing,
    /// Whether the trails and the strobe images of the past are still being worked out.
    pub is_recapping: bool,
}

impl History {
    /// Whether the simulation has more to do even while it is paused.
    pub fn has_work_left(&self) -> bool {
        self.seeking.is_some() || self.is_recapping
    }

    pub fn is_rewound(&self) -> bool {
        self.tick < *self.span.end()
    }
}

/// What the run has of the hand's deeds, by their numbers. A new future leaves some behind.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub last_heard: u64,
    pub last_kept: u64,
}

/// The real time that the simulation's thread has taken.
#[derive(Clone, Default)]
pub struct Costs {
    pub tick: Average,
    pub phases: Vec<(&'static str, Average)>,
    pub snapshot: Average,
}

/// Who the balls of a picture are. It is renewed only when they or the scene change.
pub struct Roster {
    pub scene: Arc<Scene>,
    last_ball: Option<BallId>,
    origins: Vec<Option<BallOf>>,
    /// The id of each of the scene's `balls`.
    listed: Vec<BallId>,
    /// The balls that the scene gives a name.
    pub names: Vec<(BallId, String)>,
}

impl Roster {
    pub fn of(run: &Run, picture: &Picture) -> Self {
        let ids = || picture.balls.iter().map(|ball| ball.id);
        Self {
            scene: Arc::clone(run.scene()),
            last_ball: ids().next_back(),
            origins: BallOf::of_each(run, ids()),
            listed: (run.origins().all())
                .take_while(|(origin, _)| matches!(origin, Origin::Ball(_)))
                .flat_map(|(_, balls)| balls.iter().copied())
                .collect(),
            names: picture.names.iter().map(|(id, name)| (*id, name.to_string())).collect(),
        }
    }

    /// New balls come last, so any coming and going shows in their number or in the last of them.
    pub fn fits(&self, run: &Run, picture: &Picture) -> bool {
        Arc::ptr_eq(&self.scene, run.scene())
            && self.origins.len() == picture.balls.len()
            && self.last_ball == picture.balls.last().map(|ball| ball.id)
    }

    /// Where `file` has each ball, unless objects have come or gone between it and the world's
    /// scene.
    pub fn origins_in(&self, file: &SceneFile) -> Option<&[Option<BallOf>]> {
        let counts = |it: &SceneFile| {
            let player = usize::from(it.player.is_some());
            [
                it.balls.len(),
                it.grids.len(),
                it.rings.len(),
                it.lines.len(),
                it.links.len(),
                it.parts.len(),
                player,
            ]
        };
        (counts(self.scene.file()) == counts(file)).then_some(&self.origins)
    }

    pub fn name_of(&self, ball: BallId) -> Option<&str> {
        self.scene.file().balls[self.entry_of(ball)?].name.as_deref()
    }

    fn entry_of(&self, ball: BallId) -> Option<usize> {
        self.listed.iter().position(|id| *id == ball)
    }

    pub fn place_of(&self, ball: BallOf) -> Option<usize> {
        self.origins.iter().position(|origin| *origin == Some(ball))
    }
}
