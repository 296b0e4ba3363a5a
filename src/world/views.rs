//! What a [`World`](crate::World) shows of itself.

use crate::ids::{BallId, LineId};
use crate::scene::Bounds;

/// A ball as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ball<'a> {
    /// For use in commands.
    pub id: BallId,
    /// Its name in the scene.
    pub name: Option<&'a str>,
    /// Its centre.
    pub pos: [f64; 2],
    /// Its velocity.
    pub vel: [f64; 2],
    /// Degrees that it has turned since the start, whole turns included.
    pub angle: f64,
    /// Degrees per second.
    pub spin: f64,
    /// Metres.
    pub radius: f64,
    /// Kilograms.
    pub mass: f64,
    /// Coulombs.
    pub charge: f64,
    /// Whether it never moves.
    pub fixed: bool,
    /// Whether it meets balls and lines. Walls stop it either way.
    pub solid: bool,
    /// Whether it is at rest and not being computed.
    pub asleep: bool,
    /// Red, green and blue, if the scene gave it a colour.
    pub color: Option<[u8; 3]>,
    pub(crate) jumps: u8,
    pub(crate) trim: &'a crate::model::Trim,
}

/// A line as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<'a> {
    /// For use in commands.
    pub id: LineId,
    /// Its name in the scene.
    pub name: Option<&'a str>,
    /// Its first end.
    pub from: [f64; 2],
    /// Its second end.
    pub to: [f64; 2],
    /// Degrees that it turns to the left on its way from the one to the other.
    pub arc: f64,
    /// The first line of the [`Body`] that it is a piece of.
    pub body: Option<LineId>,
    /// Whether the shape that it is a piece of is solid.
    pub filled: bool,
    /// The point that it turns about. For a body that is its centre of mass.
    pub pivot: [f64; 2],
    /// Degrees by which commands have tilted it from its own angle.
    pub turn: f64,
    /// Its full width.
    pub thickness: f64,
    /// Whether it stops only the balls on its left, looking from `from` to `to`.
    pub one_way: bool,
    /// The speed at which its surface runs round it, clockwise.
    pub conveyor: f64,
    /// Degrees for each point of pointer travel, if it is meant to follow the pointer.
    pub tilt_gain: Option<f64>,
    /// Whether a pinned ball held it up in the last tick.
    pub stalled: bool,
    /// Red, green and blue, if the scene gave it a colour.
    pub color: Option<[u8; 3]>,
    pub(crate) fellows: [u32; 2],
    /// Whether a rule has taken it out of the world.
    pub(crate) gone: bool,
}

/// A line or a shape that has a mass, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body<'a> {
    /// Its first line, for use in commands.
    pub line: LineId,
    /// Its name in the scene.
    pub name: Option<&'a str>,
    /// Its centre of mass.
    pub pos: [f64; 2],
    /// The velocity of that.
    pub vel: [f64; 2],
    /// Degrees that it has turned since the start, whole turns included.
    pub angle: f64,
    /// Degrees per second.
    pub spin: f64,
    /// Kilograms.
    pub mass: f64,
    /// Its moment of inertia about its centre of mass.
    pub inertia: f64,
    /// Whether it is at rest and not being computed.
    pub asleep: bool,
    pub(crate) reach: f64,
    pub(crate) guide: Option<crate::model::Guide>,
    /// Where its centre meets the limits of its rail.
    pub(crate) stops: Option<[crate::math::Vec2; 2]>,
}

/// A rod, a rope, a spring or a hinge as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link<'a> {
    /// Its name in the scene.
    pub name: Option<&'a str>,
    /// What it is.
    pub kind: LinkKind,
    /// Its first end.
    pub a: [f64; 2],
    /// Its second end.
    pub b: [f64; 2],
    /// The ball at each end, unless that is a fixed point or on a body.
    pub balls: [Option<BallId>; 2],
    /// The first line of the body at each end.
    pub bodies: [Option<LineId>; 2],
    /// Its length at rest, over any pulleys.
    pub length: f64,
    pub(crate) over: &'a [crate::math::Vec2],
    /// Among the scene's links.
    pub(crate) place: usize,
}

/// What a [`Link`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkKind {
    /// It keeps its length.
    Rod,
    /// It is never longer, and may go slack.
    Rope,
    /// It pulls and pushes in proportion to its stretch.
    Spring,
    /// Its two ends are one point.
    Hinge,
}

/// The player as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// Its centre.
    pub pos: [f64; 2],
    /// Its velocity.
    pub vel: [f64; 2],
    /// Half of its width and half of its height.
    pub half_axes: [f64; 2],
    /// Whether it stands on something.
    pub on_ground: bool,
    /// Whether its jetpack is on.
    pub jetting: bool,
    /// The share of its full climb speed that the jetpack has: 1 at first, 0 in a hover.
    pub jet_power: f64,
    /// The share of its fuel that is left, if the scene limits it.
    pub fuel: Option<f64>,
}

/// One bounce. Those that share a ball at one instant are solved together, and their velocities
/// are from before and after all of them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// Seconds since the start.
    pub time: f64,
    /// The ball that bounced.
    pub ball: BallId,
    /// What it bounced off.
    pub other: Obstacle,
    /// The ball's velocity just before, and that of the other ball or surface.
    pub before: [[f64; 2]; 2],
    /// The same just after.
    pub after: [[f64; 2]; 2],
}

/// What a ball bounced off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// Another ball, which may be fixed.
    Ball(BallId),
    /// A line. For a body it is its first, and the velocities are those of its centre of mass.
    Line(LineId),
    /// One of the four walls.
    Wall,
    /// The player.
    Player,
}

/// The values that hold for a whole world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The acceleration of a free ball.
    pub gravity: [f64; 2],
    /// Parting speed over meeting speed, where neither object has its own value.
    pub bounce: f64,
    /// The Coulomb coefficient, where neither object has its own value.
    pub friction: f64,
    /// The torque against rolling, over radius times normal force.
    pub rolling: f64,
    /// Per second: without other forces a velocity shrinks as exp(-`drag` t).
    pub drag: f64,
    /// The G of the pull G m₁ m₂ / r² between balls.
    pub attraction: f64,
    /// The Plummer length within which that pull fades.
    pub softening: f64,
    /// The coefficient up to which surfaces that do not slide hold. It is never below `friction`.
    pub static_friction: f64,
    /// Density times drag coefficient.
    pub air: f64,
    /// The k of the push k q₁ q₂ / r² between charges.
    pub coulomb: f64,
    /// The uniform electric field.
    pub electric: [f64; 2],
    /// The uniform magnetic field, out of the screen.
    pub magnetic: f64,
    /// Ticks per simulated second.
    pub rate: u32,
    /// The box that the balls stay in.
    pub walls: Option<Bounds>,
}

/// Joules.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Energy {
    /// Of motion and spin.
    pub kinetic: f64,
    /// Of height (measured from the origin), of springs, of the attraction and of charges.
    pub potential: f64,
    /// The work that moving lines, motors, conveyors and the player have done since the start.
    pub from_lines: f64,
    /// The change of the total since the start that no recorded work or loss explains. It is the
    /// engine's own error.
    pub unexplained: f64,
}

impl Energy {
    /// What the balls have now: kinetic and potential together.
    pub fn total(&self) -> f64 {
        self.kinetic + self.potential
    }
}
