//! What is asked of the rigid solver: demands on the motion of some masses. Nothing here knows of balls.

use crate::engine::sparse::{Lever, Order, Rates};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// The demand is met, by an impulse within the limits.
    Firm,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug)]
pub enum Law {
    /// The impulse is anything from this up, which is zero or minus infinity.
    From(f64),
    /// It is within so much, either way.
    Within(f64),
    /// It is within this share of the impulse of an earlier demand.
    Rubs(f64, usize),
    /// It is a real spring of this stiffness, whose impulse is from the second up.
    Yields(f64, f64),
}

/// That a lever should move at a certain rate.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub lever: Lever,
    pub law: Law,
    /// By how much it is too fast.
    pub excess: f64,
    /// A guess at first, and the answer at last.
    pub impulse: f64,
    pub hold: Hold,
}

pub struct Problem<'a> {
    pub order: &'a Order,
    pub masses: Vec<Rates>,
    /// How far each node's motion is from what it would be with no impulses: a guess, and then the
    /// answer.
    pub changes: Vec<Rates>,
    pub demands: Vec<Demand>,
    /// A speed that is as good as none.
    pub tolerance: f64,
    pub top_speed: f64,
    /// Whether a close answer will do.
    pub is_hurried: bool,
    /// Whether the guess is that nothing moves.
    pub was_at_rest: bool,
}

impl Problem<'_> {
    pub fn lightest(&self) -> f64 {
        self.masses.iter().map(|mass| mass.x).fold(f64::INFINITY, f64::min)
    }
}
