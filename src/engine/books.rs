//! What has happened so far: energy, work, fallbacks, and what the world has yet to be told.

mod budget;
mod fallback;
mod ledger;

use super::handle::BallHandle;
use super::motion::{Impulse, Motion};
use super::objects::Partner;
use crate::math::Vec2;
use crate::model::BallModel;
pub use budget::Budget;
pub use fallback::{Fallback, Fallbacks};
pub use ledger::{Ledger, Pushes, Toll};

#[derive(Clone, Debug, Default)]
pub struct Books {
    pub ledger: Ledger,
    pub budget: Budget,
    pub impacts: u64,
    pub fallbacks: Fallbacks,
    /// What gates have seen, and what emitters have made, since the world last emptied these.
    pub passages: Vec<Passage>,
    pub births: Vec<Birth>,
    /// The balls that drains have taken in the latest tick, by their serials, as they arrived.
    pub drained: Vec<(u64, BallModel)>,
    /// Whether anyone watches the bounces of this tick.
    pub reporting: bool,
    /// If so: the bounces of the present event, and the motion that each ball which it redirected
    /// had before.
    pub reports: Vec<Report>,
    pub jolted: Vec<(BallHandle, Motion)>,
}

/// A ball or the player that has gone through a drain or a counter, or a body through a counter.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub part: u32,
    /// `None` for the player, and for a body.
    pub serial: Option<u64>,
    /// The place of its first line, if it is a body.
    pub body: Option<u32>,
    /// Seconds since the start of the world.
    pub time: f64,
    /// Whether it came from the upper side.
    pub downwards: bool,
}

/// A ball that an emitter has made.
#[derive(Clone, Copy, Debug)]
pub struct Birth {
    pub part: u32,
    pub slot: BallHandle,
    pub serial: u64,
}

/// What a contact did to its two bodies: the ball, then the other thing.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub before: [Motion; 2],
    pub after: [Motion; 2],
    pub impulse: Impulse,
    pub bounce: f64,
    /// Whether other contacts had a share in the change.
    pub shared: bool,
}

/// One bounce.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    /// Counts the world's impacts from 1.
    pub number: u64,
    /// Seconds into the slice, and since the start of the world.
    pub slice_time: f64,
    pub time: f64,
    /// A ball, if there is one that can move, and else a body.
    pub ball: BallHandle,
    pub partner: Partner,
    pub point: Vec2,
    pub normal: Vec2,
    pub blow: Blow,
}
