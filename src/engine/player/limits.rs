//! What hems the player in, and how it slides along that.

use super::gait::Gait;
use crate::engine::Engine;
use crate::engine::ball::{Ball, Role};
use crate::engine::ellipse::Ellipse;
use crate::engine::line::{Line, Pose};
use crate::engine::tolerance::{JOINT_STEP, SAME_INSTANT};
use crate::math::{Rect, Vec2};

/// It is on top of a one-way line unless it is deeper in than this share of its size.
const THROUGH: f64 = 0.01;

/// The tangent of one obstacle. All of the obstacle lies behind it, so a player that stays in
/// front cannot pass through, however long its step.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// Points at the player.
    pub normal: Vec2,
    pub room: f64,
    /// The velocity of the surface.
    pub vel: Vec2,
    pub moving_line: Option<u32>,
}

impl Limit {
    pub fn of_ball(ellipse: Ellipse, pos: Vec2, ball: &Ball) -> Self {
        let nearest = ellipse.nearest(ball.pos - pos);
        Self {
            normal: -nearest.normal,
            room: nearest.distance - ball.radius,
            vel: Vec2::ZERO,
            moving_line: None,
        }
    }

    /// The same tangent, after the player has moved by `shift`.
    pub fn after(self, shift: Vec2) -> Self {
        Self { room: self.room + self.normal.dot(shift), ..self }
    }
}

/// The move nearest to `wish` that keeps within all `limits`, if there is one.
pub fn slide(wish: Vec2, limits: &[Limit], size: f64) -> Option<Vec2> {
    let slack = SAME_INSTANT * (size + wish.length());
    let allowed = |shift: &Vec2| limits.iter().all(|l| l.normal.dot(*shift) + l.room >= -slack);
    let along = |l: &Limit| wish - l.normal * (l.normal.dot(wish) + l.room).min(0.0);
    // Parallel tangents meet at no finite point, which `allowed` or the distance rules out.
    let corner = |a: &Limit, b: &Limit| {
        (b.normal * a.room - a.normal * b.room).perp() / a.normal.perp_dot(b.normal)
    };
    let corners =
        limits.iter().enumerate().flat_map(|(i, a)| limits[..i].iter().map(move |b| corner(a, b)));
    let deepest = limits.iter().map(|limit| -limit.room).fold(0.0, f64::max);
    // A narrow wedge would squirt the player far away. That counts as being crushed.
    let within_reach = |shift: &Vec2| shift.distance(wish) <= wish.length() + 4.0 * deepest + slack;
    let mut simple =
        std::iter::once(wish).chain(limits.iter().map(along).filter(|&shift| shift != wish));
    simple.find(allowed).or_else(|| {
        let candidates = corners.filter(within_reach).filter(allowed);
        candidates.min_by(|a, b| a.distance_squared(wish).total_cmp(&b.distance_squared(wish)))
    })
}

impl Engine {
    /// The limits within `look` of a player at `pos`, for a step between two `times`.
    pub(super) fn limits_on_player(
        &self,
        gait: &Gait,
        pos: Vec2,
        look: f64,
        times: [f64; 2],
    ) -> Vec<Limit> {
        let ellipse = Ellipse { half_axes: gait.model.half_axes };
        let area = Rect::spanning(pos - ellipse.half_axes, pos + ellipse.half_axes).grown(look);
        let mut lines = Vec::new();
        for index in self.neighbours.lines_in(area) {
            let line = &self.lines[index];
            if line.is_player() || line.model.ignored_by_player {
                continue;
            }
            let pose = line.pose(times[1]);
            let (normal, room, flat) = gap_to_line(ellipse, pos, line, &pose);
            let passes = line.model.one_way
                && (pose.axis.perp_dot(normal) <= 0.0
                    || gap_to_line(ellipse, pos, line, &line.pose(times[0])).1
                        < -THROUGH * gait.size());
            if room <= look && !passes {
                let vel = pose.vel_of(pos + ellipse.extreme(-normal)) + line.belt_vel(normal);
                let moving_line = line.is_moving(0.0).then_some(index);
                lines.push((Limit { normal, room, vel, moving_line }, flat, line, pose));
            }
        }

        // The end of a line that is level with the floor would catch its foot at the joint.
        let is_hidden = |line: &Line, pose: &Pose| {
            lines.iter().filter(|floor| floor.1).any(|(floor, ..)| {
                let level = floor.normal.dot(pos + ellipse.extreme(-floor.normal)) - floor.room;
                line.lies_behind(pose, floor.normal, level + JOINT_STEP * gait.size())
            })
        };
        let shown = lines.iter().filter(|(_, flat, line, pose)| *flat || !is_hidden(line, pose));
        let mut limits: Vec<_> = shown.map(|entry| entry.0).collect();

        let pegs = self.neighbours.still_balls_in(area).into_iter().map(|slot| &self.balls[slot]);
        let pegs = pegs.filter(|ball| ball.role == Role::Fixed && !ball.ignored_by_player);
        limits.extend(pegs.map(|peg| Limit::of_ball(ellipse, pos, peg)));
        limits
    }
}

/// The normal and the gap between an ellipse at `pos` and a line, and whether the nearest part
/// of the line is its flat side.
fn gap_to_line(ellipse: Ellipse, pos: Vec2, line: &Line, pose: &Pose) -> (Vec2, f64, bool) {
    let up = pose.axis.perp();
    let normal = if line.is_wall() || up.dot(pos - pose.centre) >= 0.0 { up } else { -up };
    let foot = pos + ellipse.extreme(-normal) - pose.centre;
    if pose.axis.dot(foot).abs() <= line.model.half_length {
        return (normal, normal.dot(foot) - line.model.half_thickness, true);
    }
    let [first, second] = line.ends(pose).map(|end| ellipse.nearest(end - pos));
    let nearest = if first.distance < second.distance { first } else { second };
    (-nearest.normal, nearest.distance - line.model.half_thickness, false)
}
