//! How long a group's forces can stay constant.

use super::cost::cost_of;
use super::group::{Group, Row};
use super::keep::time_to_end_of_line;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Motion;
use crate::engine::objects::{Objects, Partner};
use crate::engine::tolerance::{
    EXPERIMENT_SWING, EXPERIMENT_TURN, FINE_SUPPORT_TURN, GROUP_ALLOWANCE, HURRIED_TURN,
    LOSSLESS_SUPPORT_TURN, MEAN_TURN, REST_HEIGHT, SHORTEST_HORIZON, SMALL_WORLD, SUPPORT_TURN,
    SWING,
};
use crate::math::time_to_close;

/// A ball that speeds up round a curve strays from it, though it is back on it at the end. An impact
/// on the way would keep the energy of that, so speeding up counts this many times.
const SPEEDING_UP: f64 = 16.0;

/// A hurried group is also solved for its impacts, so its stretches are this many times what it
/// could afford.
const HURRIED_SAVING: f64 = 6.0;

/// Links that ring are too long in the middle of a stretch. The energy of that may be about this
/// share of the group's.
const WORST_RINGING: f64 = 2e-3;

#[derive(Clone, Copy)]
pub struct Horizon {
    pub seconds: f64,
    /// Whether it is longer than close following would have it, to save work.
    pub is_thrifty: bool,
    /// Whether links ring sideways faster than that can follow.
    pub rings: bool,
    /// The shortest stretch that the group can afford.
    affordable: f64,
}

impl Horizon {
    /// For a group whose bodies move as they do at `time`.
    pub fn of(objects: &Objects, group: &Group, time: f64) -> Self {
        let (mut close, mut longest) = (f64::INFINITY, f64::INFINITY);
        // Twice the energies of turning and of swinging, times their rates squared.
        let (mut turning, mut swinging) = (0.0, 0.0);
        let (mut for_swing, mut to_seam) = (f64::INFINITY, f64::INFINITY);
        let (tick, mut fine) = (objects.clock.tick_seconds, f64::INFINITY);
        for row in &group.rows {
            let Row { contact, material, .. } = row;
            if contact.gap > 2.0 * REST_HEIGHT * contact.size && !row.two_way {
                continue;
            }
            if let Some(line) = objects.moving_line(contact.partner, time) {
                let rate = line.top_spin(objects.clock.span).max(line.model.shake_rate);
                (close, longest) = (close.min(SUPPORT_TURN / rate), longest.min(MEAN_TURN / rate));
            }
            if let Partner::Line(index) = contact.partner
                && objects.lines[index].is_arc()
            {
                to_seam = to_seam.min(time_to_end_of_line(objects, contact, index, time));
            }
            if contact.curvature == 0.0 {
                continue;
            }
            let vel = match contact.partner {
                Partner::Line(_) => {
                    contact.vel + group.bodies[row.a].vel - group.coasting[row.a].vel
                }
                _ => group.bodies[row.a].vel - group.bodies[row.b].vel,
            };
            let [speed, acc] = [vel, contact.acc].map(|it| contact.normal.perp_dot(it).abs());
            let (curvature, is_link) = (contact.curvature.abs(), contact.curvature < 0.0);
            let turn = match objects.movable_count {
                _ if is_link => SUPPORT_TURN,
                _ if material.is_elastic() => LOSSLESS_SUPPORT_TURN,
                ..=SMALL_WORLD => FINE_SUPPORT_TURN,
                _ => SUPPORT_TURN,
            };
            close =
                close.min(time_to_close(turn, -speed * curvature, -SPEEDING_UP * acc * curvature));
            longest = longest.min(HURRIED_TURN / (speed * curvature));
            fine = fine.min(EXPERIMENT_TURN / (speed * curvature));

            let mass = 1.0 / (group.bodies[row.a].inv_mass + group.bodies[row.b].inv_mass);
            turning += mass * (speed * speed * curvature).powi(2);
            let tension = if is_link { objects.force_of(contact).push.max(0.0) } else { 0.0 };
            swinging += tension * curvature * (speed * speed + (acc * tick).powi(2));
        }
        if turning + swinging > 0.0 {
            let motion = |(&slot, body): (&BallHandle, &Motion)| {
                let ball = &objects.balls[slot];
                ball.mass * (body.vel.length_squared() + (ball.acc * tick).length_squared())
            };
            let energy: f64 = group.balls.iter().zip(&group.bodies).map(motion).sum();
            for_swing = SWING * (energy / swinging).sqrt();
            longest = longest.min(MEAN_TURN * (energy / turning).sqrt());
        }
        close = close.min(for_swing);
        let affordable = tick * cost_of(group) / GROUP_ALLOWANCE;
        let sparing = match group.hurried {
            // Friction takes far more energy than a long stretch that is cut short can leave.
            true if group.rows.iter().any(|row| row.material.has_friction()) => longest,
            true => HURRIED_SAVING * affordable,
            false => affordable,
        };
        let fine = fine.min(for_swing * (EXPERIMENT_SWING / SWING)).max(objects.finest_step(1.0));
        let wanted =
            (if group.hurried { close } else { close.min(fine) }).max(sparing.min(longest));
        // Equal stretches, so that the last one of the slice is no sliver.
        let (left, shortest) = (objects.clock.span - time, SHORTEST_HORIZON * objects.clock.span);
        let seconds = left / (left / wanted.max(shortest)).ceil().max(1.0);
        // A ball is slower in the middle of a stretch round a curve, and would stay so if it were
        // cut short.
        let seconds = if group.hurried { seconds } else { seconds.min(to_seam) };
        Self {
            seconds: seconds.max(0.25 * shortest),
            is_thrifty: seconds > close,
            rings: seconds > for_swing,
            affordable,
        }
    }

    /// Whether a stretch of so many `seconds`, which took a group from its `start` to where it is,
    /// has turned out too long. The forces that it went by may have been far from the true ones.
    pub fn is_belied_by(&self, group: &Group, start: &[Motion], seconds: f64) -> bool {
        let (mut turn, mut swinging): (f64, f64) = (0.0, 0.0);
        for row in group.rows.iter().filter(|row| row.two_way || row.impulse.push != 0.0) {
            turn = turn.max(2.0 * row.normal.perp_dot(row.contact.normal).abs());
            let [first, last] =
                [start, &group.bodies].map(|it| row.normal.perp_dot(it[row.a].vel - it[row.b].vel));
            swinging += row.sway * (last - first).powi(2);
        }
        let motions = start.iter().zip(&group.bodies).take(group.balls.len());
        let energy = || {
            motions
                .map(|(a, b)| (a.vel.length_squared() + b.vel.length_squared()) / a.inv_mass)
                .sum::<f64>()
        };
        let is_cheap = !group.hurried && seconds > 2.0 * self.affordable;
        turn > if is_cheap { 4.0 * SUPPORT_TURN } else { 2.0 * HURRIED_TURN }
            || (swinging > 0.0 && swinging > WORST_RINGING * energy())
    }
}
