//! The things that happen inside a slice.

use crate::engine::handle::{BallHandle, GateHandle, LineHandle};
use crate::engine::objects::Partner;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Happening {
    /// The ball meets something, and bounces or comes to rest.
    Impact(Partner),
    /// The ball is at the top of a tiny elastic hop.
    Rest(Partner),
    /// A grain presses too far into something, and has to pass its motion on.
    Knock(Partner),
    /// The ball has come clear of a one-way line that it was passing through.
    Clear(LineHandle),
    /// The forces of the ball's supports have run out.
    Review,
    /// The ball is sinking into a support.
    Sinking,
    /// The ball's centre reaches a gate. It is then through a drain or a portal, and on a counter.
    Cross(GateHandle),
    /// The ball has come clear of a counter that it was on.
    Beyond(GateHandle),
    /// Something in a machine meets this other slot, or what has none.
    Touch(Option<BallHandle>),
    /// The forecast reached no farther.
    LookAgain,
}

impl Happening {
    pub fn partner(self) -> Option<Partner> {
        match self {
            Self::Impact(partner) | Self::Rest(partner) | Self::Knock(partner) => Some(partner),
            Self::Touch(them) => them.map(Partner::Ball),
            _ => None,
        }
    }
}

/// A ball's first event voids its others. Stale ones stay queued, and are known by their
/// `ticket` or by `their_version` of the other ball's path.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub time: f64,
    pub ball: BallHandle,
    pub ticket: u32,
    pub their_version: u32,
    pub what: Happening,
}
