//! A line, and how its motor, the mouse or its body move it through a slice.

use std::slice::from_ref;

use prefetch_index::prefetch_index;

use super::ball::Ball;
use super::ellipse::Ellipse;
use super::gear::{Carriage, UNFILED};
use super::stance::Stance;
use crate::engine::handle::{BallHandle, Handle, LineHandle};
use crate::engine::motion::Motion;
use crate::math::{Frame, Rect, Vec2, direction};
use crate::model::{LineModel, PlayerModel, Surface};

/// Per second: how eagerly a tilted line or a held ball follows the pointer. It covers most of
/// the way in a fifth of a second, and is smooth enough for a ball to ride on.
const FOLLOW_RATE: f64 = 25.0;
/// Radians, and radians per tick, within which a tilt has arrived.
const ARRIVED: f64 = 1e-9;

/// What a conveyor grips with.
const BELT_FRICTION: f64 = 1.0;

/// How eagerly to follow the pointer when steering once every `seconds`, without overshooting.
pub fn follow_rate(seconds: f64) -> f64 {
    FOLLOW_RATE.min(0.5 / seconds)
}

/// Where a line is at one moment, and how it moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub centre: Vec2,
    pub axis: Vec2,
    pub pivot: Vec2,
    pub pivot_vel: Vec2,
    pub pivot_acc: Vec2,
    pub spin: f64,
    pub spin_acc: f64,
}

impl Pose {
    pub fn frame(&self) -> Frame {
        Frame { x_axis: self.axis }
    }

    /// The velocity of a point that is carried along by the line.
    pub fn vel_of(&self, point: Vec2) -> Vec2 {
        self.pivot_vel + (point - self.pivot).perp() * self.spin
    }

    /// The acceleration of a point that is carried along by the line.
    pub fn acc_of(&self, point: Vec2) -> Vec2 {
        let arm = point - self.pivot;
        self.pivot_acc + arm.perp() * self.spin_acc - arm * (self.spin * self.spin)
    }

    pub fn surface_at(&self, point: Vec2) -> Motion {
        Motion::surface(self.vel_of(point), self.spin)
    }
}

/// The turn that the mouse adds to a line's own, in radians.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tilt {
    pub target: f64,
    pub angle: f64,
    pub speed: f64,
    acc: f64,
}

impl Tilt {
    pub fn resting_at(angle: f64) -> Self {
        Self { target: angle, angle, speed: 0.0, acc: 0.0 }
    }

    /// Plans `span` seconds of a critically damped approach. The speed never jumps, for a jump
    /// would bat away the balls that ride on the line.
    fn steer(&mut self, span: f64) {
        let error = self.target - self.angle;
        if error.abs() < ARRIVED && (self.speed * span).abs() < ARRIVED {
            *self = Self::resting_at(self.target);
        } else {
            let rate = follow_rate(span);
            self.acc = rate * (rate * error - 2.0 * self.speed);
        }
    }

    fn after(self, t: f64) -> Self {
        let angle = self.angle + (self.speed + 0.5 * self.acc * t) * t;
        Self { angle, speed: self.speed + self.acc * t, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    Capsule,
    /// It has no ends, and everything behind it is solid.
    Wall,
    /// To the balls, the player is a moving surface like any other.
    Player(Ellipse),
}

#[derive(Clone, Debug)]
pub struct Line {
    pub model: LineModel,
    pub(super) shape: Shape,
    pub carriage: Option<Box<Carriage>>,
    /// The player's velocity in this slice.
    pub glide: Vec2,
    pub tilt: Tilt,
    /// Whether anything tries to move it in this slice.
    pub driven: bool,
    /// When in this slice it stalled, and on which ball, unless it was on the player.
    pub stall: Option<(f64, Option<BallHandle>)>,
    /// The motor's clock at the start of the slice. It falls behind the world's by `lag`.
    motor_time: f64,
    lag: f64,
    start: Pose,
}

impl Line {
    pub fn new(model: LineModel) -> Self {
        let mut line = Self {
            model,
            shape: Shape::Capsule,
            carriage: None,
            glide: Vec2::ZERO,
            tilt: Tilt::default(),
            driven: false,
            stall: None,
            motor_time: 0.0,
            lag: 0.0,
            start: Pose::default(),
        };
        line.come_to_rest();
        line
    }

    /// One that has stood still until `time`.
    pub fn starting_at(model: LineModel, time: f64, tilt: Tilt) -> Self {
        let mut line = Self { tilt, lag: time, ..Self::new(model) };
        line.come_to_rest();
        line
    }

    /// What it becomes at `time` with a new model. It keeps its tilt, and goes on with its motor if
    /// that is the same.
    pub fn succeeded_by(&self, model: LineModel, time: f64) -> Self {
        let motor = |it: &LineModel| (it.spin, it.shake_rate, it.shake_amplitude == Vec2::ZERO);
        if motor(&self.model) != motor(&model) {
            return Self::starting_at(model, time, self.tilt);
        }
        let mut line = Self { model, carriage: None, ..self.clone() };
        line.come_to_rest();
        line
    }

    pub fn untilted(&self) -> Self {
        let mut line = Self { tilt: Tilt::default(), ..self.clone() };
        line.come_to_rest();
        line
    }

    /// The radians of its swing that a shaken line has reached.
    pub fn shake_phase(&self) -> f64 {
        if self.motor_time == 0.0 {
            return self.model.shake_phase;
        }
        let phase = direction(self.model.shake_rate * self.motor_time + self.model.shake_phase);
        libm::atan2(phase.y, phase.x)
    }

    /// The four walls of `room`, each with the inside on its upper side.
    pub fn walls(room: Rect) -> [Self; 4] {
        let sides =
            [(room.min, Vec2::X), (room.max, Vec2::Y), (room.max, -Vec2::X), (room.min, -Vec2::Y)];
        sides.map(|(centre, axis)| {
            let half_length = f64::INFINITY;
            let model =
                LineModel { centre, axis, half_length, pivot: centre, ..Default::default() };
            Self { shape: Shape::Wall, ..Self::new(model) }
        })
    }

    pub fn player(player: &PlayerModel) -> Self {
        // A rough player would drag on the balls that it rolls along.
        let surface = Surface { friction: Some(0.0), ..Surface::default() };
        let model = LineModel {
            centre: player.pos,
            pivot: player.pos,
            axis: Vec2::X,
            surface,
            ..Default::default()
        };
        Self { shape: Shape::Player(Ellipse { half_axes: player.half_axes }), ..Self::new(model) }
    }

    /// Asks the memory early for what a contact reads.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch_index(from_ref(&self.start.centre), 0);
        prefetch_index(from_ref(&self.start.spin_acc), 0);
        prefetch_index(from_ref(&self.model.half_length), 0);
        prefetch_index(from_ref(&self.model.surface), 0);
        prefetch_index(from_ref(&self.driven), 0);
    }

    pub fn is_wall(&self) -> bool {
        self.shape == Shape::Wall
    }

    pub fn is_player(&self) -> bool {
        matches!(self.shape, Shape::Player(_))
    }

    pub fn has_motor(&self) -> bool {
        self.model.spin != 0.0 || self.shake_top_speed() != 0.0
    }

    /// Whether it or its surface is driven, if only slowly.
    pub fn is_running(&self) -> bool {
        self.has_motor() || self.model.conveyor != 0.0
    }

    /// Whether it has a motor, or a tilt to follow.
    pub fn is_lively(&self) -> bool {
        self.has_motor() || self.tilt.angle != self.tilt.target
    }

    pub fn is_moving(&self, time: f64) -> bool {
        self.driven && self.stall.is_none_or(|(stalled_at, _)| time < stalled_at)
    }

    pub fn has_moving_surface(&self, time: f64) -> bool {
        self.is_moving(time) || self.model.conveyor != 0.0
    }

    /// Whether `normal` points out of its upper side.
    pub fn faces(&self, normal: Vec2, time: f64) -> bool {
        self.pose(time).axis.perp_dot(normal) > 0.0
    }

    /// The velocity of a conveyor's belt over the line, where its surface faces along `normal`.
    pub fn belt_vel(&self, normal: Vec2) -> Vec2 {
        normal.perp() * -self.model.conveyor
    }

    /// Starts a slice of `span` seconds. Returns the ball that stalled it in the one before.
    pub fn begin_slice(&mut self, span: f64) -> Option<BallHandle> {
        self.tilt.steer(span);
        self.driven = self.has_motor()
            || self.tilt.speed != 0.0
            || self.tilt.acc != 0.0
            || self.glide != Vec2::ZERO;
        self.start = self.driven_pose(0.0);
        self.stall.take().and_then(|(_, ball)| ball)
    }

    /// Ends a slice, of whose `span` seconds `ran` were simulated, at `world_time`.
    pub fn end_slice(&mut self, ran: f64, span: f64, world_time: f64) {
        let ran = self.stall.map_or(ran, |(stalled_at, _)| stalled_at);
        self.tilt = self.tilt.after(ran);
        if self.stall.is_some() {
            self.tilt.speed = 0.0;
        }
        self.model.centre += self.glide * ran;
        self.model.pivot += std::mem::take(&mut self.glide) * ran;
        self.lag += span - ran;
        self.motor_time = world_time - self.lag;
        self.come_to_rest();
    }

    /// Between slices a line is just a place.
    pub fn come_to_rest(&mut self) {
        self.driven = false;
        self.start = self.resting_pose(0.0);
    }

    #[inline]
    pub fn pose(&self, time: f64) -> Pose {
        match self.stall {
            _ if !self.driven => self.start,
            Some((stalled_at, _)) if time >= stalled_at => self.resting_pose(stalled_at),
            _ if time == 0.0 => self.start,
            _ => self.driven_pose(time),
        }
    }

    fn resting_pose(&self, time: f64) -> Pose {
        let Pose { centre, axis, pivot, .. } = self.driven_pose(time);
        Pose { centre, axis, pivot, ..Pose::default() }
    }

    fn driven_pose(&self, time: f64) -> Pose {
        if let Some(carriage) = &self.carriage {
            return self.pose_in(&carriage.stance.after(time - carriage.since), carriage.centre);
        }
        let (model, tilt) = (&self.model, self.tilt.after(time));
        let motor_time = self.motor_time + time;
        let turn = direction(model.spin * motor_time + tilt.angle);
        let phase = direction(model.shake_rate * motor_time + model.shake_phase);
        let shake = model.shake_amplitude * phase.y;
        let offset = shake + self.glide * time;
        let arm = model.centre - model.pivot;
        Pose {
            centre: model.centre + (turn.rotate(arm) - arm) + offset,
            axis: turn.rotate(model.axis),
            pivot: model.pivot + offset,
            pivot_vel: model.shake_amplitude * (model.shake_rate * phase.x) + self.glide,
            pivot_acc: -shake * (model.shake_rate * model.shake_rate),
            spin: model.spin + tilt.speed,
            spin_acc: tilt.acc,
        }
    }

    /// The fastest that it turns in a slice of `span` seconds.
    pub fn top_spin(&self, span: f64) -> f64 {
        self.start.spin.abs() + self.start.spin_acc.abs() * span
    }

    pub fn shake_top_speed(&self) -> f64 {
        self.model.shake_amplitude.length() * self.model.shake_rate
    }

    /// The farthest that any part of it travels in a slice of `span` seconds.
    pub fn travel(&self, span: f64) -> f64 {
        if !self.driven {
            return 0.0;
        }
        let reach = self.reach();
        let shake = (self.shake_top_speed() * span).min(2.0 * self.model.shake_amplitude.length());
        let [vel, acc] = self.carried_by(0.0).map(Vec2::length);
        reach * (self.top_spin(span) * span).min(2.0)
            + shake
            + (self.glide.length() + vel + acc * span) * span
    }

    /// How far its centre line reaches from what it turns about.
    pub fn reach(&self) -> f64 {
        let pivot = self.carriage.as_ref().map_or(self.model.pivot, |it| it.centre);
        self.model.centre.distance(pivot) + self.model.half_length
    }

    pub(super) fn start(&self) -> &Pose {
        &self.start
    }

    pub fn first_fellow(&self, own: LineHandle) -> LineHandle {
        LineHandle::new(own.place() - self.model.fellows[0])
    }

    /// A conveyor has a grip unless it says otherwise. The world's friction may well be 0.
    pub fn surface(&self) -> Surface {
        let friction = self.model.surface.friction.or(self.model.belt.then_some(BELT_FRICTION));
        Surface { friction, ..self.model.surface }
    }

    /// The slot of the body that it is a piece of.
    #[inline]
    pub fn body(&self) -> Option<BallHandle> {
        self.carriage.as_ref().map(|carriage| carriage.slot)
    }

    pub fn mount_on(&mut self, slot: BallHandle, centre: Vec2) {
        let (stance, filed) = (Stance { pos: centre, ..Stance::STILL }, UNFILED);
        self.carriage = Some(Box::new(Carriage { slot, centre, since: 0.0, stance, filed }));
    }

    /// Follows the path that its body has been on `since` a time in the slice.
    #[inline]
    pub fn ride(&mut self, stance: &Stance, since: f64, is_moving: bool) {
        let Some(carriage) = &mut self.carriage else { return };
        (carriage.stance, carriage.since, self.driven) = (*stance, since, is_moving);
        let centre = carriage.centre;
        self.start = self.pose_in(stance, centre);
    }

    /// Whether it is on the path that its `body` has.
    pub fn is_riding(&self, body: &Ball) -> bool {
        self.carriage.as_deref().is_some_and(|Carriage { since, stance, filed, .. }| {
            (self.driven && *since == body.since && *filed != UNFILED)
                && [stance.pos, stance.vel, stance.acc] == [body.pos, body.vel, body.acc]
                && [stance.angle, stance.spin, stance.spin_acc]
                    == [body.angle, body.spin, body.spin_acc]
        })
    }

    /// The velocity and the acceleration of its body, if it has one.
    pub fn carried_by(&self, time: f64) -> [Vec2; 2] {
        let Some(Carriage { stance, since, .. }) = self.carriage.as_deref() else {
            return [Vec2::ZERO; 2];
        };
        [stance.vel + stance.acc * (time - since), stance.acc]
    }

    /// Its pose if the point `origin` of its model has this stance.
    pub fn pose_in(&self, stance: &Stance, origin: Vec2) -> Pose {
        Pose {
            centre: stance.place(self.model.centre - origin),
            axis: stance.arm(self.model.axis),
            pivot: stance.pos,
            pivot_vel: stance.vel,
            pivot_acc: stance.acc,
            spin: stance.spin,
            spin_acc: stance.spin_acc,
        }
    }

    /// That of its pivot, if it is no body's.
    pub fn stance(&self, time: f64) -> Stance {
        let Pose { axis, pivot: pos, pivot_vel: vel, pivot_acc: acc, spin, spin_acc, .. } =
            self.pose(time);
        let ran = if self.driven { self.stall.map_or(time, |it| it.0.min(time)) } else { 0.0 };
        let angle = self.model.spin * (self.motor_time + ran) + self.tilt.after(ran).angle;
        let turn = if axis == self.model.axis {
            Vec2::X
        } else {
            Frame { x_axis: self.model.axis }.turn_in(axis)
        };
        let wobble = if self.is_moving(time) {
            2.0 * self.shake_top_speed() * self.model.shake_rate
        } else {
            0.0
        };
        Stance { pos, vel, acc, angle, turn, spin, spin_acc, wobble }
    }
}
