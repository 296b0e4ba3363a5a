//! What is in the player's way.

use crate::engine::collide::View;
use crate::engine::objects::{Ellipse, Gait, Limit, Line, Pose, Role, STANDS};
use crate::engine::tolerance::JOINT_STEP;
use crate::math::{Rect, Vec2};

/// It is on top of a one-way line unless it is deeper in than this share of its size.
const THROUGH: f64 = 0.01;

/// Rounds of the search for where it is nearest to an arc.
const ARC_ROUNDS: usize = 6;

/// The normal and the gap between an ellipse at `pos` and a line, and whether the nearest part
/// of the line is its flat side.
fn gap_to_line(ellipse: Ellipse, pos: Vec2, line: &Line, pose: &Pose) -> (Vec2, f64, bool) {
    if line.is_arc() {
        // The nearest point of each is found from that of the other.
        let closer = |(_, foot): (_, Vec2), _| {
            let nearest = ellipse.nearest(line.course(pose).nearest(foot) - pos);
            (nearest.distance, pos + ellipse.extreme(nearest.normal))
        };
        let (distance, foot) = (0..ARC_ROUNDS).fold((0.0, pos), closer);
        let is_fellows = line.hands_on(pose, foot) && line.hands_on(pose, pos);
        let room = if is_fellows { f64::INFINITY } else { distance - line.model.half_thickness };
        return (-ellipse.nearest(foot - pos).normal, room, false);
    }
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

/// The limits within `look` of a player at `pos`, for a step between two `times`.
pub fn limits_on_player(
    view: View,
    gait: &Gait,
    pos: Vec2,
    look: f64,
    times: [f64; 2],
) -> Vec<Limit> {
    let ellipse = Ellipse { half_axes: gait.model.half_axes };
    let area = Rect::spanning(pos - ellipse.half_axes, pos + ellipse.half_axes).grown(look);
    let mut lines = Vec::new();
    for index in view.broad.lines_in(area) {
        let line = &view.objects.lines[index];
        if line.is_player() || line.model.ignored_by_player {
            continue;
        }
        let pose = line.pose(times[1]);
        let (normal, room, flat) = gap_to_line(ellipse, pos, line, &pose);
        let passes = line.model.one_way
            && (pose.axis.perp_dot(normal) <= 0.0
                || gap_to_line(ellipse, pos, line, &line.pose(times[0])).1
                    < -THROUGH * gait.size());
        // It pushes a body aside, unless it stands on that or has failed to.
        let is_pushed = line
            .body()
            .is_some_and(|it| normal.y < STANDS && !view.objects.in_players_way.contains(&it));
        if room <= look && !passes && !is_pushed {
            let vel = pose.vel_of(pos + ellipse.extreme(-normal)) + line.belt_vel(normal);
            let moving_line = (line.is_moving(0.0) && line.body().is_none()).then_some(index);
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

    let pegs = view.broad.still_balls_in(area).into_iter().map(|slot| &view.objects.balls[slot]);
    let pegs = pegs.filter(|ball| ball.role == Role::Fixed && !ball.ignored_by_player);
    limits.extend(pegs.map(|peg| Limit::of_ball(ellipse, pos, peg)));
    limits
}
