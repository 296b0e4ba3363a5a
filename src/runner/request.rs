//! What can be asked of a run.

use std::sync::Arc;

use super::exposure::Exposure;
use super::instruments::Wishes;
use super::snapshot::Snapshot;
use super::steering::Steering;
use crate::editor::BallOf;
use crate::scene::{Change, Scene};
use crate::timeline::Timeline;
use crate::world::{Command, Obstacle, Recording};

/// Stores a take: a run that was played by hand. It is called in the simulation's job.
pub type Keeper = Arc<dyn Fn(&Recording) + Send + Sync>;

pub enum Request {
    /// The first command of a deed of the hand, with its number.
    Deed(u64, Command),
    Apply(Command),
    /// Goes back to just before a deed, and gives up the rest of the run.
    TakeBack(u64),
    /// A command that comes from merely moving the mouse. It must not end a replay.
    Sway(Command),
    /// Edits, and the scene that they lead to.
    Edit(Vec<Change>, Arc<Scene>),
    /// The scene after edits of nothing but its looks.
    Restyle(Arc<Scene>),
    KeepTakes(Keeper),
    Steer(Steering),
    Record(Box<Wishes>),
    /// Stops the picture at the next impact, of one ball or body or of any.
    Catch(Option<Obstacle>),
    /// Goes to the instant of an impact that has been seen before.
    Revisit {
        tick: u64,
        number: u64,
    },
    /// Undoes either of those two.
    Thaw,
    /// Asks for an outlook on this ball with each snapshot of a paused world.
    Watch(Option<BallOf>),
    /// Plays on for this many simulated seconds.
    Advance(f64),
    /// Shows the last tick itself rather than a moment just before it.
    Align,
    /// Runs exactly one tick.
    Step,
    StepBack,
    Seek(u64),
    /// Gives up the future of a rewound run.
    Branch,
    Read(Box<dyn FnOnce(&Timeline) + Send>),
}

pub struct Reply {
    pub snapshot: Snapshot<Exposure>,
    /// How many requests this answers.
    pub requests: usize,
    pub remark: Option<String>,
}
