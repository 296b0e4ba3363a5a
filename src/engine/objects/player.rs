//! The player: an upright ellipse that goes where it is steered.

use super::gait::Gait;
use super::opening::Approach;
use crate::engine::handle::{GateHandle, LineHandle};
use crate::math::Vec2;
use crate::model::PlayerModel;

#[derive(Clone, Debug)]
pub struct Player {
    pub gait: Gait,
    /// The line that stands for it.
    pub line: LineHandle,
    /// Its mean velocity in the last slice.
    pub vel: Vec2,
    /// The gates that it goes through in this slice, in order.
    pub crossings: Vec<Crossing>,
    /// Where its last step ended. Its line is there too, but for rounding, which could put that
    /// on the other side of a gate.
    pub reached: Vec2,
}

impl Player {
    pub fn new(model: PlayerModel, line: LineHandle) -> Self {
        let (vel, reached) = (model.vel, model.pos);
        Self { gait: Gait::new(model), line, vel, crossings: Vec::new(), reached }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub gate: GateHandle,
    pub time: f64,
    pub downwards: bool,
    pub approach: Approach,
}
