//! Hands the forces of a stretch over to the balls, with the work that they will do.

use super::group::{Group, Row};
use crate::engine::handle::LineHandle;
use crate::engine::motion::{Impulse, Motion, Pair};
use crate::engine::objects::{Contact, Objects, Partner, Works};
use crate::engine::tolerance::{SAME_INSTANT, SKIM_DEPTH};
use crate::math::{Vec2, time_to_close};

/// A link whose length is off by this many radii does work as it recovers.
const NOTICEABLE_ERROR: f64 = 1e-5;

/// Stores the forces in the supports, and notes when they run out: `horizon` seconds from `time`,
/// at the latest.
pub fn keep_forces(objects: &mut Objects, group: &Group, time: f64, horizon: f64) {
    let mut lasts = horizon;
    let is_recovering = |row: &Row| {
        row.is_link()
            && row.contact.gap.abs() > NOTICEABLE_ERROR * row.contact.size
            && row.impulse.push != 0.0
    };
    let is_yielding =
        group.hurried || group.rows.iter().any(|row| row.give > 0.0 || is_recovering(row));
    for row @ Row { contact, impulse, normal, .. } in &group.rows {
        let force = impulse.times(1.0 / horizon);
        objects.set_forces(contact.ball, contact.partner, force);
        if let Partner::Line(index) = contact.partner {
            lasts = lasts.min(time_to_end_of_line(objects, contact, index, time));
        }
        let sideways = row.sway * (row.sways_at - group.sliding_speed(row)) / horizon;
        let yielding = is_yielding.then(|| normal * force.push + normal.perp() * sideways);
        note_power(objects, contact, *normal, force, [time, time + horizon], yielding);
    }
    // A review that only rounding keeps from the end of the slice is left to the next one.
    let due = time + lasts;
    if due < objects.clock.span * (1.0 - SAME_INSTANT) {
        for &slot in &group.balls {
            objects.balls[slot].bonds_mut().review_at = due;
        }
    }
}

/// Notes the rate at which a support's `force` works over a `stretch` of time. Its push does no
/// work, unless it is `yielding`.
fn note_power(
    objects: &mut Objects,
    contact: &Contact,
    normal: Vec2,
    force: Impulse,
    stretch: [f64; 2],
    yielding: Option<Vec2>,
) {
    let middle = stretch[0].midpoint(stretch[1]);
    let surface = match contact.partner {
        Partner::Line(index) if objects.lines[index].has_moving_surface(stretch[0]) => {
            objects.partner_motion(&objects.contact(contact.ball, contact.partner, middle), middle)
        }
        _ if force.friction == 0.0 && force.torque == 0.0 && yielding.is_none() => return,
        _ => Motion::default(),
    };
    let [first, last] = stretch.map(|time| {
        let mut ours = objects.balls[contact.ball].motion_at(time);
        let mut theirs = objects
            .movable(contact.partner)
            .map_or(surface, |them| objects.balls[them].motion_at(time));
        let impacts = yielding.map_or(0.0, |push| push.dot(ours.vel - theirs.vel));
        Works {
            impacts,
            lines: force.work(normal, surface),
            drag: 0.0,
            hand: 0.0,
            friction: Pair { a: &mut ours, b: &mut theirs, normal }.rubbing_power(force),
        }
    });
    let power = &mut objects.balls[contact.ball].bonds_mut().power;
    power.works = power.works.plus(first, 1.0);
    power.trend = power.trend.plus(last.plus(first, -1.0), 1.0 / (stretch[1] - stretch[0]));
}

/// When a ball on the side of a line will have just passed one of its ends.
pub fn time_to_end_of_line(
    objects: &Objects,
    start: &Contact,
    index: LineHandle,
    time: f64,
) -> f64 {
    let line = &objects.lines[index];
    if (start.curvature != 0.0 && !line.is_arc()) || line.is_wall() {
        return f64::INFINITY;
    }
    let (pose, contact) = (line.pose(time), objects.contact(start.ball, start.partner, time));
    if line.is_arc() {
        let (tips, pos) = (line.tips(&pose), objects.balls[start.ball].pos_at(time));
        let times = tips.map(|tip| {
            let [speed, acc] = [contact.vel, contact.acc].map(|it| -tip.heading.dot(it));
            time_to_close(SKIM_DEPTH * contact.size - tip.lead_of(pos).min(0.0), speed, acc)
        });
        return if tips.iter().all(|tip| tip.lead_of(pos) <= 0.0) {
            times[0].min(times[1])
        } else {
            f64::INFINITY
        };
    }
    let along = pose.axis.dot(objects.balls[start.ball].pos - pose.centre);
    let (speed, acc) = (pose.axis.dot(contact.vel), pose.axis.dot(contact.acc));
    let end = line.model.half_length + SKIM_DEPTH * contact.size;
    time_to_close(end - along, -speed, -acc).min(time_to_close(end + along, speed, acc))
}
