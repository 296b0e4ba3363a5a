//! The parts of a marble run.

use std::ops::Range;

use super::{BallModel, Color, Label};
use crate::ids::BallId;
use crate::math::Vec2;

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a scene has few parts")]
pub enum PartModel {
    Emitter(EmitterModel),
    Drain([Vec2; 2]),
    Counter([Vec2; 2]),
    Finish([Vec2; 2]),
    Portal {
        entry: [Vec2; 2],
        exit: [Vec2; 2],
        two_way: bool,
    },
    Label {
        text: Box<str>,
        pos: Vec2,
        size: f64,
    },
    /// Its pieces, among the lines.
    Shape(Range<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct EmitterModel {
    /// The smallest ball, in the middle of the nozzle and of the spread.
    pub ball: BallModel,
    pub max_radius: f64,
    /// Balls in a second.
    pub rate: f64,
    /// Radians, from one edge of the fan to the other.
    pub spread: f64,
    pub width: f64,
    /// Handed out in turn.
    pub colors: Vec<Color>,
    pub limit: Option<u64>,
    /// The time of the next ball.
    pub start: f64,
    pub seed: u32,
    /// The balls that it has made before the start. They count towards the limit.
    pub emitted: u64,
    /// The places that it has tried for those, and so how far it is through its random numbers.
    pub tries: u64,
}

/// What a part has counted before the start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub count: i64,
    /// Seconds for which a finish line's clock has run.
    pub elapsed: f64,
    pub arrivals: Vec<Arrival>,
    /// The balls that have finished too late to be among the arrivals. `None` is the player.
    pub also_finished: Vec<Option<BallId>>,
}

/// The first crossing of a finish line by a ball or the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    /// `None` for the player. It may have left the world since.
    pub ball: Option<BallId>,
    /// Its name and colour.
    pub label: Label,
    /// Seconds on the finish line's clock.
    pub time: f64,
}

impl EmitterModel {
    /// The unit vector along which the balls leave.
    pub fn heading(&self) -> Vec2 {
        self.ball.vel.normalize_or(Vec2::NEG_Y)
    }
}

/// A line that stops nothing, but acts on a ball whose centre crosses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GateModel {
    pub ends: [Vec2; 2],
    pub effect: Effect,
    /// The place of the part that it belongs to.
    pub part: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Count,
    Drain,
    /// The ball comes out between these two ends.
    Send([Vec2; 2]),
}

impl PartModel {
    /// The points that say where it is. A shape is where its pieces are.
    pub fn places(&self) -> Vec<Vec2> {
        match *self {
            Self::Emitter(ref emitter) => vec![emitter.ball.pos],
            Self::Drain(ends) | Self::Counter(ends) | Self::Finish(ends) => ends.to_vec(),
            Self::Portal { entry, exit, .. } => [entry, exit].concat(),
            Self::Label { pos, .. } => vec![pos],
            Self::Shape(_) => Vec::new(),
        }
    }

    /// What a report calls it, if it counts balls.
    pub fn counts_as(&self) -> Option<&'static str> {
        match self {
            Self::Emitter(_) => Some("emitter"),
            Self::Drain(_) => Some("drain"),
            Self::Counter(_) => Some("counter"),
            Self::Finish(_) => Some("finish"),
            Self::Portal { .. } | Self::Label { .. } | Self::Shape(_) => None,
        }
    }

    pub fn gates(&self, part: u32) -> Vec<GateModel> {
        let gate = |ends, effect| GateModel { ends, effect, part };
        match *self {
            Self::Drain(ends) => vec![gate(ends, Effect::Drain)],
            Self::Counter(ends) | Self::Finish(ends) => vec![gate(ends, Effect::Count)],
            Self::Portal { entry, exit, two_way } => {
                let back = two_way.then(|| gate(exit, Effect::Send(entry)));
                [gate(entry, Effect::Send(exit))].into_iter().chain(back).collect()
            }
            Self::Emitter(_) | Self::Label { .. } | Self::Shape(_) => Vec::new(),
        }
    }
}
