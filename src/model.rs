//! What a world starts from: checked values, with angles in radians. The scene reader makes
//! these and the engine consumes them.

mod ball;
mod body;
mod course;
mod fit;
mod mix;
mod numbering;
mod parts;
mod pitch;

use std::sync::Arc;

use crate::math::{Rect, Vec2};
pub use ball::{BallModel, DISC_INERTIA, Extras};
pub use body::{
    Bearer, BodyModel, Drive, Guide, JointKind, JointModel, Motor, Mount, Spread, length_over,
};
pub use course::Course;
pub use fit::fit_to_links;
pub use mix::mixed;
pub use numbering::Numbering;
pub use parts::{Arrival, Effect, EmitterModel, GateModel, PartModel, Score};
pub use pitch::Pitch;

/// Red, green and blue.
pub type Color = [u8; 3];

#[derive(Clone, Debug)]
pub struct Model {
    pub laws: Laws,
    pub balls: Vec<(Label, BallModel)>,
    pub numbering: Numbering,
    /// The pieces of the single lines, and then those of the shapes.
    pub lines: Vec<(Label, LineModel)>,
    /// In the order of their pieces.
    pub bodies: Vec<BodyModel>,
    pub links: Vec<(Label, Connection)>,
    pub parts: Vec<(Label, PartModel)>,
    /// What each part has done before the start.
    pub scores: Vec<Score>,
    pub player: Option<PlayerModel>,
}

/// As many as fit in a few gigabytes, or in what a browser gives a page.
pub const MOST_BALLS: u64 = if crate::host::IS_PAGE { 250_000 } else { 4_000_000 };

impl Model {
    /// The places of the pieces of each single line, and then of each shape.
    pub fn runs(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let firsts = self.lines.iter().enumerate().filter(|(_, (_, line))| line.fellows[0] == 0);
        firsts.map(|(first, (_, line))| first..first + 1 + line.fellows[1] as usize)
    }

    /// The place of the body whose first piece this is.
    pub fn body_of(&self, piece: usize) -> Option<usize> {
        self.bodies.binary_search_by_key(&piece, |body| body.pieces.start).ok()
    }

    pub fn gates(&self) -> Vec<GateModel> {
        (0..).zip(&self.parts).flat_map(|(place, (_, part))| part.gates(place)).collect()
    }

    /// Each emitter, with its place among the parts.
    pub fn emitters(&self) -> impl Iterator<Item = (u32, &EmitterModel)> {
        (0..).zip(&self.parts).filter_map(|(place, (_, part))| match part {
            PartModel::Emitter(emitter) => Some((place, emitter)),
            _ => None,
        })
    }
}

/// The settings that hold for the whole world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Laws {
    pub gravity: Vec2,
    pub bounce: f64,
    pub friction: f64,
    pub static_friction: Option<f64>,
    pub rolling: f64,
    pub drag: f64,
    pub air: f64,
    pub attraction: f64,
    pub softening: f64,
    pub coulomb: f64,
    pub electric: Vec2,
    pub magnetic: f64,
    pub walls: Option<Rect>,
    pub rate: u32,
    pub sleep: bool,
}

impl Laws {
    /// Says why a movable ball of this radius cannot be, in words that follow "radius".
    pub fn check_room_for(&self, radius: f64) -> Result<(), String> {
        match self.walls.map(|walls| walls.size().min_element()) {
            Some(room) if 2.0 * radius > room * (1.0 + TYPED_ROUNDING) => {
                Err(format!("of {radius} is too large to fit between walls {room} apart"))
            }
            _ => Ok(()),
        }
    }
}

/// What people know an object by. It has no part in the physics.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub name: Option<Box<str>>,
    pub color: Option<Color>,
    pub trim: Trim,
}

/// The rest of an object's looks, and its sound.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trim {
    /// The name of the picture that a ball wears.
    pub picture: Option<Arc<String>>,
    /// What it plays when it is hit.
    pub note: Option<Pitch>,
    /// Things of one group are edited as one. 0 is none.
    pub group: u32,
}

/// The values in which an object's surface departs from the world's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    pub bounce: Option<f64>,
    pub friction: Option<f64>,
    pub static_friction: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LineModel {
    /// Halfway between its ends.
    pub centre: Vec2,
    /// The unit vector from the line's first end to its second.
    pub axis: Vec2,
    /// Half of the distance between them.
    pub half_length: f64,
    /// That of its [`Course`], which turns by half a turn at most.
    pub bulge: f64,
    /// Whether each end goes on into a fellow without a kink.
    pub smooth_ends: [bool; 2],
    pub fill: Fill,
    /// Things of one machine pass through each other. 0 is none.
    pub machine: u32,
    pub half_thickness: f64,
    pub surface: Surface,
    pub one_way: bool,
    pub pivot: Vec2,
    pub spin: f64,
    pub shake_amplitude: Vec2,
    /// Radians of phase per second.
    pub shake_rate: f64,
    /// Radians of phase at the start.
    pub shake_phase: f64,
    /// Degrees per point of pointer travel, if the line follows the pointer.
    pub tilt_gain: Option<f64>,
    /// The speed at which its surface runs round it, clockwise.
    pub conveyor: f64,
    /// Whether it grips as a conveyor does, which it may also do while it stands still.
    pub belt: bool,
    /// How many of the lines just before it, and just after it, are pieces of the same shape.
    pub fellows: [u32; 2],
    pub ignored_by_player: bool,
    /// Whether it has been taken out of the world. It keeps its place in the list.
    pub gone: bool,
}

impl LineModel {
    pub fn course(&self) -> Course {
        let half = self.axis * self.half_length;
        Course { ends: [self.centre - half, self.centre + half], bulge: self.bulge }
    }

    /// The same line in another place.
    pub fn along(&self, Course { ends: [from, to], bulge }: Course) -> Self {
        let length = from.distance(to);
        Self {
            centre: from.midpoint(to),
            axis: (to - from) / length,
            half_length: 0.5 * length,
            bulge,
            ..*self
        }
    }
}

/// What is inside the shape that a line is a piece of. The pieces of one that is solid run
/// counter-clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fill {
    #[default]
    Empty,
    /// It is solid, and a convex polygon of few sides.
    Polygon,
    /// It is solid, and anything else.
    Figure,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Connection {
    Link(LinkModel),
    Joint(JointModel),
}

impl Connection {
    pub fn link(&self) -> Option<LinkModel> {
        if let Self::Link(link) = self { Some(*link) } else { None }
    }

    pub fn joint(&self) -> Option<&JointModel> {
        if let Self::Joint(joint) = self { Some(joint) } else { None }
    }
}

/// A rod, a rope or a spring from the centre of a ball, to another or to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkModel<Ball = u32> {
    pub kind: LinkKind,
    pub ends: [End<Ball>; 2],
    pub length: f64,
}

impl<Ball> LinkModel<Ball> {
    /// The same link between balls that are known in another way, unless one of them is missing.
    pub fn between<Other>(self, find: impl Fn(Ball) -> Option<Other>) -> Option<LinkModel<Other>> {
        let [a, b] = self.ends.map(|end| match end {
            End::Ball(ball) => find(ball).map(End::Ball),
            End::Point(pos) => Some(End::Point(pos)),
        });
        Some(LinkModel { kind: self.kind, ends: [a?, b?], length: self.length })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    Rod,
    Rope,
    Spring { stiffness: f64, damping: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End<Ball = u32> {
    /// In a model, a place in its list of balls.
    Ball(Ball),
    Point(Vec2),
}

impl<Ball> End<Ball> {
    pub fn ball(self) -> Option<Ball> {
        match self {
            Self::Ball(index) => Some(index),
            Self::Point(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerModel {
    pub pos: Vec2,
    pub vel: Vec2,
    pub half_axes: Vec2,
    pub speed: f64,
    pub jet_speed: f64,
    /// Seconds of jet in a full tank, if it is limited.
    pub fuel: Option<f64>,
    /// Seconds of that which are gone at the start.
    pub fuel_used: f64,
}

/// No number may be larger, and no size smaller than its inverse, so that the products of six
/// of them, which an impact forms, still fit an `f64`.
const LARGEST: f64 = 1e50;

/// The share by which two sizes that were typed to be equal may differ.
const TYPED_ROUNDING: f64 = 1e-9;

/// The range that a number must lie in. Scene files and commands are held to the same ones.
#[derive(Clone, Copy)]
pub enum Range {
    Any,
    Positive,
    NotNegative,
    Between(f64, f64),
}

impl Range {
    pub const BOUNCE: Self = Self::Between(0.0, 2.0);

    /// Says what is wrong with `value`, in words that follow the value's name.
    pub fn check(self, value: f64) -> Result<(), String> {
        let rule = match self {
            _ if !value.is_finite() => "be a finite number".to_owned(),
            Self::Between(low, high) if value < low || value > high => {
                format!("be from {low} to {high}")
            }
            Self::Positive if value <= 0.0 => "be above 0".to_owned(),
            Self::NotNegative if value < 0.0 => "be 0 or more".to_owned(),
            Self::Positive if value < 1.0 / LARGEST => format!("be at least {:.0e}", 1.0 / LARGEST),
            _ if value.abs() > LARGEST => format!("be within ±{LARGEST:e}"),
            _ => return Ok(()),
        };
        let shown = format!("{value:?}");
        Err(format!("must {rule}, but it is {}", shown.trim_end_matches(".0")))
    }
}
