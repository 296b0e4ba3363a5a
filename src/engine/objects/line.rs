//! A line, and how its motor and the mouse move it through a slice.

use super::ellipse::{Ellipse, Nearest};
use crate::engine::handle::BallHandle;
use crate::engine::motion::Motion;
use crate::math::{Frame, Rect, Vec2, direction};
use crate::model::{LineModel, PlayerModel, Surface};

/// Per second: how eagerly a tilted line or a held ball follows the pointer. It covers most of
/// the way in a fifth of a second, and is smooth enough for a ball to ride on.
const FOLLOW_RATE: f64 = 25.0;
/// Radians, and radians per tick, within which a tilt has arrived.
const ARRIVED: f64 = 1e-9;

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
enum Shape {
    Capsule,
    /// It has no ends, and everything behind it is solid.
    Wall,
    /// To the balls, the player is a moving surface like any other.
    Player(Ellipse),
}

#[derive(Clone, Debug)]
pub struct Line {
    pub model: LineModel,
    shape: Shape,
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
        let mut line = Self { model, ..self.clone() };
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
        let surface = Surface { bounce: None, friction: Some(0.0) };
        let model = LineModel {
            centre: player.pos,
            pivot: player.pos,
            axis: Vec2::X,
            surface,
            ..Default::default()
        };
        Self { shape: Shape::Player(Ellipse { half_axes: player.half_axes }), ..Self::new(model) }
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

    pub fn ends(&self, pose: &Pose) -> [Vec2; 2] {
        let half = pose.axis * self.model.half_length;
        [pose.centre - half, pose.centre + half]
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
        let reach = self.model.centre.distance(self.model.pivot) + self.model.half_length;
        let shake = (self.shake_top_speed() * span).min(2.0 * self.model.shake_amplitude.length());
        reach * (self.top_spin(span) * span).min(2.0) + shake + self.glide.length() * span
    }

    /// A rectangle that holds it all through a slice of `span` seconds.
    pub fn sweep(&self, span: f64) -> Rect {
        let [from, to] = match self.shape {
            Shape::Player(Ellipse { half_axes }) => {
                [-half_axes, half_axes].map(|corner| self.start.centre + corner)
            }
            Shape::Wall => return self.outside(),
            Shape::Capsule => self.ends(&self.start),
        };
        Rect::spanning(from, to).grown(self.model.half_thickness + self.travel(span))
    }

    /// All that is behind a wall.
    fn outside(&self) -> Rect {
        let (inwards, face) = (self.model.axis.perp(), self.model.centre);
        Rect {
            min: Vec2::select(inwards.cmplt(Vec2::ZERO), face, Vec2::NEG_INFINITY),
            max: Vec2::select(inwards.cmpgt(Vec2::ZERO), face, Vec2::INFINITY),
        }
    }

    /// Whether none of it reaches farther along `normal` than `level`.
    pub fn lies_behind(&self, pose: &Pose, normal: Vec2, level: f64) -> bool {
        let is_behind = |end: &Vec2| normal.dot(*end) + self.model.half_thickness <= level;
        self.shape == Shape::Capsule && self.ends(pose).iter().all(is_behind)
    }

    /// Where `point` is in relation to the surface.
    #[inline]
    pub fn nearest(&self, pose: &Pose, point: Vec2) -> Nearest {
        if let Shape::Player(ellipse) = self.shape {
            return ellipse.nearest(point - pose.centre);
        }
        let local = pose.frame().turn_in(point - pose.centre);
        let half_length = self.model.half_length;
        let past_end = local.x - local.x.clamp(-half_length, half_length);
        let (local_normal, distance) = if past_end != 0.0 {
            let offset = Vec2::new(past_end, local.y);
            (offset / offset.length(), offset.length())
        } else if local.y >= 0.0 || self.is_wall() {
            (Vec2::Y, local.y)
        } else {
            (-Vec2::Y, -local.y)
        };
        Nearest {
            normal: pose.frame().turn_back(local_normal),
            distance: distance - self.model.half_thickness,
            curvature: if past_end == 0.0 { 0.0 } else { 1.0 / distance },
        }
    }
}
