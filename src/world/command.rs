//! Everything that can be done to a running world.

use super::World;
use super::object::Object;
use crate::engine::{BallHandle, Controls, Engine, Handle, LineHandle, energy_of};
use crate::ids::{BallId, LineId};
use crate::math::Vec2;
use crate::model::{BallModel, Label, Range};

/// The most that a line can be tilted: a thousand turns.
const TILT: Range = Range::Between(-360_000.0, 360_000.0);

/// An outside influence on a [`World`]. It takes effect before the next tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Changes the acceleration of free balls.
    SetGravity([f64; 2]),
    /// Changes the world's restitution, from 0 to 2.
    SetBounce(f64),
    /// Changes the world's coefficient of friction.
    SetFriction(f64),
    /// Changes the rolling resistance.
    SetRolling(f64),
    /// Changes the drag.
    SetDrag(f64),
    /// Changes the constant of the attraction between balls.
    SetAttraction(f64),
    /// Sets the player's controls, until the next such command. It does nothing once a drain has
    /// taken the player.
    Steer {
        /// From -1, full left, to 1, full right.
        direction: f64,
        /// A third of the running speed.
        walk: bool,
        /// Whether the jetpack is on.
        jet: bool,
    },
    /// Swings a line about its pivot, smoothly and within about a fifth of a second. It bats
    /// the balls in its way, and stalls on one that it pins. A piece of a shape takes all of it
    /// along.
    Tilt {
        /// Any line without a mass.
        line: LineId,
        /// From the line's own angle.
        degrees: f64,
    },
    /// Turns a line at once, without moving it through the space between.
    SetTilt {
        /// Any line without a mass.
        line: LineId,
        /// From the line's own angle.
        degrees: f64,
    },
    /// Adds a ball, which comes last in [`World::balls`].
    AddBall {
        /// Its centre.
        pos: [f64; 2],
        /// Its velocity.
        vel: [f64; 2],
        /// Above 0.
        radius: f64,
        /// Above 0.
        mass: f64,
    },
    /// Takes a ball out of the world, and its links with it.
    RemoveBall(BallId),
    /// Steers a ball towards a point until it is released or another is held. It is weightless
    /// meanwhile, and still meets everything in its way. A fixed ball does not follow.
    Hold {
        /// The ball.
        ball: BallId,
        /// Where its centre is wanted.
        at: [f64; 2],
    },
    /// Lets go of a ball.
    Release {
        /// The ball.
        ball: BallId,
        /// The velocity to throw it with, if not its own.
        vel: Option<[f64; 2]>,
    },
    /// Pulls a body towards a point, until it is released or another is held. It hangs from where it
    /// was first taken hold of.
    HoldBody {
        /// Any of its lines.
        line: LineId,
        /// Where it is taken hold of, unless it is held already.
        by: [f64; 2],
        /// Where that point of it is wanted.
        at: [f64; 2],
    },
    /// Lets go of a body.
    ReleaseBody {
        /// Any of its lines.
        line: LineId,
        /// The velocity to throw it with, if not its own. One on a hinge or a rail keeps its own.
        vel: Option<[f64; 2]>,
    },
    /// Puts a ball somewhere at once, without moving it through the space between, as far as its
    /// rods and ropes reach.
    PlaceBall {
        /// The ball.
        ball: BallId,
        /// Its new centre.
        pos: [f64; 2],
    },
    /// Presses or releases a key, for the scene's rules.
    Key {
        /// As a rule names it: a capital, a digit, `Left`, `Right`, `Up`, `Down`, `Space` or `Enter`.
        key: String,
        /// Whether it goes down.
        down: bool,
    },
}

/// Why a [`Command`] or a [`Target`](super::Target) was refused. The world is as it was.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct CommandError(String);

impl CommandError {
    pub(super) fn new(cause: String) -> Self {
        Self(cause)
    }
}

impl World {
    /// Carries out a command.
    pub fn apply(&mut self, command: Command) -> Result<(), CommandError> {
        match command {
            Command::SetGravity(gravity) => {
                let gravity = vector("gravity", gravity)?;
                self.engine.change_laws(|laws| laws.gravity = gravity);
            }
            Command::SetBounce(bounce) => {
                number("bounce", bounce, Range::BOUNCE)?;
                self.engine.change_laws(|laws| laws.bounce = bounce);
            }
            Command::SetFriction(friction) => {
                number("friction", friction, Range::NotNegative)?;
                self.engine.change_laws(|laws| laws.friction = friction);
            }
            Command::SetRolling(rolling) => {
                number("rolling", rolling, Range::NotNegative)?;
                self.engine.change_laws(|laws| laws.rolling = rolling);
            }
            Command::SetDrag(drag) => {
                number("drag", drag, Range::NotNegative)?;
                self.engine.change_laws(|laws| laws.drag = drag);
            }
            Command::SetAttraction(attraction) => {
                number("attraction", attraction, Range::NotNegative)?;
                self.engine.change_laws(|laws| laws.attraction = attraction);
            }
            Command::Steer { direction, walk, jet } => {
                number("direction", direction, Range::Between(-1.0, 1.0))?;
                if !self.engine.steer(Controls { direction, walk, jet }) {
                    return Err(CommandError("this world has no player".to_owned()));
                }
            }
            Command::Tilt { line, degrees } => {
                self.engine.aim_tilt(self.index_of(line)?, tilt(degrees)?);
            }
            Command::SetTilt { line, degrees } => {
                self.engine.set_tilt(self.index_of(line)?, tilt(degrees)?);
            }
            Command::AddBall { pos, vel, radius, mass } => self.add_ball(pos, vel, radius, mass)?,
            Command::RemoveBall(ball) => {
                self.engine.books_mut().ledger.hand -= self.dismiss(self.place_of(ball)?);
            }
            Command::Hold { ball, at } => self.engine.hold(self.slot_of(ball)?, vector("at", at)?),
            Command::Release { ball, vel } => {
                let vel = vel.map(|vel| vector("vel", vel)).transpose()?;
                self.handle(ball, |engine, slot| engine.release(slot, vel))?;
            }
            Command::HoldBody { line, by, at } => {
                self.engine.grasp(self.body_at(line)?, vector("by", by)?, vector("at", at)?);
            }
            Command::ReleaseBody { line, vel } => {
                self.engine
                    .ungrasp(self.body_at(line)?, vel.map(|vel| vector("vel", vel)).transpose()?);
            }
            Command::Key { key, down } => self.press(&key, down),
            Command::PlaceBall { ball, pos } => {
                let pos = vector("pos", pos)?;
                self.handle(ball, |engine, slot| engine.place_ball(slot, pos))?;
            }
        }
        Ok(())
    }

    fn add_ball(&mut self, pos: [f64; 2], vel: [f64; 2], radius: f64, mass: f64) -> Checked<()> {
        let (pos, vel) = (vector("pos", pos)?, vector("vel", vel)?);
        number("radius", radius, Range::Positive)?;
        number("mass", mass, Range::Positive)?;
        self.engine
            .objects()
            .laws
            .check_room_for(radius)
            .map_err(|rule| refusal("radius", rule))?;
        let ball = BallModel { vel, ..BallModel::plain(pos, radius, mass) };
        self.engine.books_mut().ledger.hand += self.admit(Label::default(), &ball).1;
        Ok(())
    }

    /// Does something to a ball, and books what that does to its energy.
    fn handle(
        &mut self,
        ball: BallId,
        action: impl FnOnce(&mut Engine, BallHandle),
    ) -> Checked<()> {
        let slot = self.slot_of(ball)?;
        let before = energy_of(self.engine.objects(), slot);
        action(&mut self.engine, slot);
        self.engine.books_mut().ledger.hand += energy_of(self.engine.objects(), slot) - before;
        Ok(())
    }

    pub(super) fn place_of(&self, ball: BallId) -> Checked<usize> {
        self.cast.place_of(ball).ok_or_else(no_such_ball)
    }

    fn slot_of(&self, ball: BallId) -> Checked<BallHandle> {
        self.cast.slot_of(ball).ok_or_else(no_such_ball)
    }

    fn body_at(&self, line: LineId) -> Checked<BallHandle> {
        self.body_slot(line)
            .ok_or_else(|| CommandError("that line is no piece of a body".to_owned()))
    }

    fn index_of(&self, line: LineId) -> Checked<LineHandle> {
        if self.body_slot(line).is_some() {
            return Err(CommandError(
                "that line has a mass, so only forces can turn it".to_owned(),
            ));
        }
        let known = self.has(Object::Line(LineHandle::new(line.0)));
        known
            .then_some(LineHandle::new(line.0))
            .ok_or_else(|| CommandError("that line is not in this world".to_owned()))
    }
}

type Checked<T> = Result<T, CommandError>;

fn no_such_ball() -> CommandError {
    CommandError("that ball is not in this world".to_owned())
}

fn refusal(name: &str, rule: String) -> CommandError {
    CommandError(format!("{name} {rule}"))
}

fn number(name: &str, value: f64, range: Range) -> Checked<f64> {
    range.check(value).map(|()| value).map_err(|rule| refusal(name, rule))
}

fn vector(name: &str, [x, y]: [f64; 2]) -> Checked<Vec2> {
    Ok(Vec2::new(number(name, x, Range::Any)?, number(name, y, Range::Any)?))
}

fn tilt(degrees: f64) -> Checked<f64> {
    Ok(number("a tilt", degrees, TILT)?.to_radians())
}
