//! The things that happen inside a slice, in time order.

use std::cmp::Ordering;

use super::ball::{Other, Slot};

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    /// The ball meets something, and bounces or comes to rest.
    Impact(Other),
    /// The ball is at the top of a tiny elastic hop.
    Rest(Other),
    /// A grain presses too far into something, and has to pass its motion on.
    Knock(Other),
    /// The ball has come clear of a one-way line that it was passing through.
    Clear(u32),
    /// The forces of the ball's supports have run out.
    Review,
    /// The ball is sinking into a support.
    Sinking,
    /// The forecast reached no farther.
    LookAgain,
}

impl Happening {
    pub fn other(self) -> Option<Other> {
        match self {
            Self::Impact(other) | Self::Rest(other) | Self::Knock(other) => Some(other),
            _ => None,
        }
    }
}

/// Each ball has at most one event that counts. Stale ones stay queued, and are known by their
/// `ticket` or by `their_version` of the other ball's path.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub time: f64,
    pub ball: Slot,
    pub ticket: u32,
    pub their_version: u32,
    pub what: Happening,
}

/// The earliest event is the greatest, since that is what a `BinaryHeap` gives first.
impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        other.time.total_cmp(&self.time).then(other.ball.cmp(&self.ball))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Event {}
