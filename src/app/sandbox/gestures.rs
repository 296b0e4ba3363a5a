//! Turns what the hand does on the stage into commands for the world and moves of the camera.

use std::collections::VecDeque;
use std::f64::consts::PI;

use glam::DVec2;

use super::camera::Camera;
use crate::picture::{BallFigure, BodyFigure, LineFigure, Picture, Proportions};
use crate::world::{BallId, Command, LineId};

/// How many points the pointer may miss a line's end by.
const END_REACH: f64 = 10.0;
/// The same for a ball or a body, beyond its rim.
const BALL_REACH: f64 = 4.0;
/// A press that travels fewer points than this is a click: no hand is perfectly still.
const CLICK_SLACK: f64 = 4.0;
/// A throw takes the pointer's mean velocity over this time, which evens out the mouse's jitter.
const THROW_SECONDS: f64 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Primary,
    Secondary,
    Middle,
}

/// What the pointer did, at a screen position.
#[derive(Clone, Copy, Debug)]
pub enum PointerEvent {
    Press(Button, DVec2),
    /// Sent on every frame of a press, whether the pointer has moved or not.
    Drag(DVec2),
    Release,
}

/// Something that can be grabbed.
#[derive(Clone, Copy, Debug)]
pub enum Target<'a> {
    Ball(&'a BallFigure),
    Body(&'a BodyFigure),
    /// A line, and the index of one of its ends.
    End(&'a LineFigure, usize),
}

/// All that a gesture acts on.
pub struct Surroundings<'a> {
    /// Whether the tool is the hand. With any other, the pointer only pans.
    pub grabs: bool,
    pub picture: &'a Picture,
    pub camera: &'a mut Camera,
    pub proportions: &'a Proportions,
    /// Simulated seconds per real second; `None` while paused.
    pub speed: Option<f64>,
    /// Whether the lines marked `tilt` are busy following the pointer.
    pub tilting: bool,
    /// The real time, in seconds.
    pub now: f64,
}

#[derive(Debug, Default)]
pub enum Gesture {
    #[default]
    Idle,
    /// A press that pans if it travels, and otherwise is a click that does `action`.
    Click {
        start: DVec2,
        action: Option<Command>,
    },
    Pan {
        last: DVec2,
    },
    Carry(Carry),
    Turn(Turn),
}

/// A ball or a body in the hand.
#[derive(Debug)]
pub struct Carry {
    load: Load,
    /// From the pointer to the point that is pulled, so that a ball does not jump when grabbed.
    offset: DVec2,
    /// Where that point was wanted at recent times, oldest first.
    trail: VecDeque<(f64, DVec2)>,
    /// Whether the world is steering the load, and so has to be told to let go.
    held: bool,
}

#[derive(Clone, Copy, Debug)]
enum Load {
    Ball(BallId),
    /// It hangs from its `grip`, which is measured from its centre as if it had not turned.
    Body {
        line: LineId,
        grip: DVec2,
    },
}

/// A line being turned by one end.
#[derive(Debug)]
pub struct Turn {
    line: LineId,
    end: usize,
    pivot: DVec2,
    /// From the pivot to where the pointer last was.
    arm: DVec2,
    degrees: f64,
}

impl Gesture {
    /// Moves the gesture on by one event, and returns what the world should do about it.
    pub fn handle(&mut self, event: PointerEvent, around: &mut Surroundings) -> Option<Command> {
        match event {
            PointerEvent::Press(button, at) => {
                if matches!(self, Self::Idle) {
                    *self = Self::begin(button, at, around);
                }
                None
            }
            PointerEvent::Drag(at) => self.drag(at, around),
            PointerEvent::Release => match std::mem::take(self) {
                Self::Click { action, .. } => action,
                Self::Carry(carry) => carry.release(around.speed),
                Self::Idle | Self::Pan { .. } | Self::Turn(_) => None,
            },
        }
    }

    /// What is in the hand.
    pub fn grabbed<'a>(&self, picture: &'a Picture) -> Option<Target<'a>> {
        match self {
            Self::Carry(carry) => match carry.load {
                Load::Ball(ball) => picture.ball(ball).map(Target::Ball),
                Load::Body { line, .. } => picture.body(line).map(Target::Body),
            },
            Self::Turn(turn) => {
                let line = picture.present_lines().find(|line| line.id == turn.line)?;
                Some(Target::End(line, turn.end))
            }
            Self::Idle | Self::Click { .. } | Self::Pan { .. } => None,
        }
    }

    /// The point of a body that the hand pulls, and where to.
    pub fn pull(&self, picture: &Picture) -> Option<[DVec2; 2]> {
        let Self::Carry(carry) = self else { return None };
        Some([carry.grip(picture)?, carry.trail.back()?.1])
    }

    fn begin(button: Button, at: DVec2, around: &Surroundings) -> Self {
        let pointer = around.camera.world_position(at);
        let click = |action| Self::Click { start: at, action };
        let carry = |load, by: DVec2| {
            let trail = VecDeque::from([(around.now, by)]);
            Self::Carry(Carry { load, offset: by - pointer, trail, held: false })
        };
        let mut shapes = around.picture.present_shapes();
        match (button, Target::at(at, around.picture, around.camera, around.tilting)) {
            _ if !around.grabs => click(None),
            (Button::Primary, Some(Target::Ball(ball))) => carry(Load::Ball(ball.id), ball.center),
            (Button::Primary, Some(Target::Body(body))) => {
                let grip =
                    DVec2::from_angle(-body.angle.to_radians()).rotate(pointer - body.center);
                carry(Load::Body { line: body.line, grip }, pointer)
            }
            (Button::Primary, Some(Target::End(line, end))) => Self::Turn(Turn {
                line: line.id,
                end,
                pivot: line.pivot,
                arm: pointer - line.pivot,
                degrees: line.turn,
            }),
            (Button::Primary, None) if shapes.any(|it| is_inside(it, pointer)) => click(None),
            (Button::Primary, None) => click(Some(Command::AddBall {
                pos: pointer.into(),
                vel: [0.0; 2],
                radius: around.proportions.ball_radius,
                mass: around.proportions.ball_mass,
            })),
            (Button::Secondary, Some(Target::Ball(ball))) => {
                click(Some(Command::RemoveBall(ball.id)))
            }
            (Button::Secondary | Button::Middle, _) => click(None),
        }
    }

    fn drag(&mut self, at: DVec2, around: &mut Surroundings) -> Option<Command> {
        let pointer = around.camera.world_position(at);
        match self {
            Self::Idle => None,
            Self::Click { start, .. } if start.distance(at) < CLICK_SLACK => None,
            Self::Click { start: last, .. } | Self::Pan { last } => {
                around.camera.pan(at - *last);
                *self = Self::Pan { last: at };
                None
            }
            Self::Carry(carry) => carry.move_to(pointer, around),
            Self::Turn(turn) => turn.point_at(pointer, around.speed.is_some()),
        }
    }
}

impl Carry {
    fn move_to(&mut self, pointer: DVec2, around: &Surroundings) -> Option<Command> {
        let wanted = pointer + self.offset;
        let moved = self.trail.back().is_some_and(|&(_, last)| last != wanted);
        self.trail.push_back((around.now, wanted));
        while self.trail.get(1).is_some_and(|&(time, _)| time <= around.now - THROW_SECONDS) {
            self.trail.pop_front();
        }
        let (at, is_playing) = (wanted.into(), around.speed.is_some());
        self.held |= is_playing;
        match self.load {
            Load::Ball(ball) if is_playing => Some(Command::Hold { ball, at }),
            Load::Ball(ball) => moved.then_some(Command::PlaceBall { ball, pos: at }),
            // Only forces move a body, and they take time.
            Load::Body { line, .. } => {
                let by = self.grip(around.picture).filter(|_| is_playing)?;
                Some(Command::HoldBody { line, by: by.into(), at })
            }
        }
    }

    /// Where the point is now that a body was taken by.
    fn grip(&self, picture: &Picture) -> Option<DVec2> {
        let Load::Body { line, grip } = self.load else { return None };
        let body = picture.body(line)?;
        Some(body.center + DVec2::from_angle(body.angle.to_radians()).rotate(grip))
    }

    fn release(self, speed: Option<f64>) -> Option<Command> {
        let ((start, from), (end, to)) = (*self.trail.front()?, *self.trail.back()?);
        // On screen it should leave as fast as the pointer moved, at any playback speed.
        let vel = speed.map(|speed| (to - from) / ((end - start) * speed));
        let vel = vel.filter(|vel| vel.is_finite()).map(Into::into);
        self.held.then_some(match self.load {
            Load::Ball(ball) => Command::Release { ball, vel },
            Load::Body { line, .. } => Command::ReleaseBody { line, vel },
        })
    }
}

impl Turn {
    fn point_at(&mut self, pointer: DVec2, playing: bool) -> Option<Command> {
        let arm = pointer - self.pivot;
        if arm == self.arm || arm == DVec2::ZERO {
            return None;
        }
        // Summing small turns lets the line be wound past half a turn without flipping back.
        self.degrees += self.arm.perp_dot(arm).atan2(self.arm.dot(arm)).to_degrees();
        self.arm = arm;
        let (line, degrees) = (self.line, self.degrees);
        Some(if playing {
            Command::Tilt { line, degrees }
        } else {
            Command::SetTilt { line, degrees }
        })
    }
}

impl<'a> Target<'a> {
    /// What a press at the screen position `at` would grab. Ends come before balls, or a passing
    /// ball would snatch the press.
    pub fn at(at: DVec2, picture: &'a Picture, camera: &Camera, tilting: bool) -> Option<Self> {
        let (pointer, point) = (camera.world_position(at), camera.points_per_metre().recip());
        let ends = picture
            .present_lines()
            .filter(|line| line.body.is_none() && !(tilting && line.tilt_gain.is_some()))
            .flat_map(|line| [(line, 0), (line, 1)])
            // An end at the pivot gives no leverage.
            .filter(|(line, end)| line.ends[*end].distance(line.pivot) > END_REACH * point)
            .map(|(line, end)| {
                (line.ends[end].distance(pointer) - line.thickness / 2.0, Self::End(line, end))
            });
        let balls = picture
            .balls
            .iter()
            .filter(|ball| !ball.fixed)
            .map(|ball| (ball.center.distance(pointer) - ball.radius, Self::Ball(ball)));
        let bodies = (picture.bodies.iter())
            .filter(|body| body.center.distance(pointer) <= body.reach + BALL_REACH * point)
            .map(|body| (gap_to(picture.pieces_of(body), pointer), Self::Body(body)));
        nearest(ends, END_REACH * point)
            .or_else(|| nearest(balls.chain(bodies), BALL_REACH * point))
    }
}

/// How far a point is from a line or a shape.
fn gap_to(pieces: &[LineFigure], point: DVec2) -> f64 {
    let gap = |it: &LineFigure| it.course().nearest(point).distance(point) - it.thickness / 2.0;
    let to_rim = pieces.iter().map(gap).fold(f64::INFINITY, f64::min);
    if is_inside(pieces, point) { to_rim.min(0.0) } else { to_rim }
}

/// Only a filled shape has an inside. From there its rim covers a whole turn.
fn is_inside(pieces: &[LineFigure], point: DVec2) -> bool {
    let rim = pieces.iter().filter(|it| it.filled);
    rim.map(|it| it.course().angle_from(point)).sum::<f64>().abs() > PI
}

/// The candidate with the smallest gap, if that is within `reach`.
fn nearest<T>(candidates: impl Iterator<Item = (f64, T)>, reach: f64) -> Option<T> {
    let within_reach = candidates.filter(|(gap, _)| *gap <= reach);
    within_reach.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests;
