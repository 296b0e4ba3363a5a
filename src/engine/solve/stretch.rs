//! The constant forces that carry a supported group through a short stretch of time.
//!
//! The forces are chosen so that every loaded contact has the same gap at the end of the stretch
//! as at its start. On a round surface each acts along the normal of the stretch's middle. The
//! ball's displacement is square to that normal, so the force does no work and energy is kept.

use super::group::{Group, Row, Solve};
use super::pinning::jamming_drive;
use crate::engine::handle::LineHandle;
use crate::engine::motion::{Impulse, Motion, Pair};
use crate::engine::objects::{Contact, Objects, Partner};
use crate::engine::paths::Step;
use crate::engine::tolerance::{
    LINK_TWANG, LOSSLESS_SUPPORT_TURN, SHORTEST_HORIZON, SKIM_DEPTH, SUPPORT_TURN, TANGLE_DEPTH,
};
use crate::math::{Vec2, time_to_close};

/// The normals at the end depend on the forces, so the solve is repeated. Each round gains
/// about three digits.
const ROUNDS: usize = 3;
/// A normal or a target that moved by less than this share needs no further round.
const SETTLED: f64 = 1e-10;

/// The share of an error in its length that a link makes good in a tick, against drift.
const LENGTH_RECOVERY: f64 = 0.1;
/// Work below this share of force times radius is the error of following a curve.
const IDLE_WORK: f64 = 1e-7;

/// Friction is chosen to oppose the slip at the end of a stretch. If the slip was the other way
/// at the start, it can add energy on the whole, and the stretch is too long.
fn rubs_energy_in(start: &mut Group, end: &mut Group, horizon: f64) -> bool {
    let (mut work, mut scale) = (0.0, 0.0);
    for index in 0..end.rows.len() {
        let Row { impulse, contact, .. } = end.rows[index];
        work += 0.5
            * (start.pair(index).rubbing_power(impulse) + end.pair(index).rubbing_power(impulse));
        scale += impulse.push.abs() / horizon * contact.size;
    }
    work > IDLE_WORK * scale
}

/// Sets the accelerations of a group whose balls have all been brought up to `time`. If a line
/// jams it, returns the contact of that instead.
pub fn plan_forces(step: &mut Step, mut start: Group, time: f64) -> Option<Contact> {
    let mut horizon = horizon(step.objects, &start, time);
    loop {
        let mut end = solve_stretch(step, start.clone(), time, horizon);
        if let Some(drive) = jamming_drive(step, &mut end, time) {
            return Some(drive);
        }
        let shorter = 0.25 * horizon;
        if shorter < SHORTEST_HORIZON * step.objects.clock.span
            || !rubs_energy_in(&mut start, &mut end, horizon)
        {
            keep_forces(step.objects, &end, time, horizon);
            return None;
        }
        horizon = shorter;
    }
}

/// The group as it will be after `horizon` seconds, with the impulses that get it there.
fn solve_stretch(step: &mut Step, mut group: Group, time: f64, horizon: f64) -> Group {
    for (body, &slot) in group.bodies.iter_mut().zip(&group.balls) {
        body.vel += step.free_fall(slot) * horizon;
    }
    let coasting = group.bodies.clone();
    for row in &mut group.rows {
        row.impulse = step.objects.force_of(&row.contact).times(horizon);
    }
    for round in 0..ROUNDS {
        group.bodies.clone_from(&coasting);
        let moved = aim_rows(step.objects, &mut group, time, horizon);
        if round > 0 && !moved {
            break;
        }
        for row in 0..group.rows.len() {
            let impulse = group.rows[row].impulse;
            group.pair(row).apply(impulse);
        }
        step.books.budget.spend(group.solve(Solve::Everything));
        for (&slot, body) in group.balls.iter().zip(&group.bodies) {
            let ball = &mut step.objects.balls[slot];
            ball.accelerate((body.vel - ball.vel) / horizon, (body.spin - ball.spin) / horizon);
        }
    }
    group
}

/// How long constant forces will do: to the end of the slice, unless a normal turns too far.
fn horizon(objects: &Objects, group: &Group, time: f64) -> f64 {
    let lasts = |row: &Row| {
        let strict = row.material.is_elastic() && !matches!(row.contact.partner, Partner::Link(..));
        let turn = if strict { LOSSLESS_SUPPORT_TURN } else { SUPPORT_TURN };
        let contact = objects.contact(row.contact.ball, row.contact.partner, time);
        let sideways_acc = contact.normal.perp_dot(contact.acc).abs();
        let speed = contact.sliding_speed().abs();
        let around = time_to_close(
            turn,
            -speed * contact.curvature.abs(),
            -sideways_acc * contact.curvature.abs(),
        );
        let line_rate = objects
            .moving_line(contact.partner, time)
            .map_or(0.0, |line| line.top_spin(objects.clock.span).max(line.model.shake_rate));
        let inv_mass = group.bodies[row.a].inv_mass + group.bodies[row.b].inv_mass;
        let twang =
            (objects.force_of(&contact).push.abs() * inv_mass * -contact.curvature).max(0.0).sqrt();
        around.min(SUPPORT_TURN / line_rate).min(LINK_TWANG / twang.abs())
    };
    let longest = group.rows.iter().map(lasts).fold(f64::INFINITY, f64::min);
    // Equal stretches, so that the last one of the slice is no sliver.
    let left = objects.clock.span - time;
    (left / (left / longest).ceil().max(1.0)).max(SHORTEST_HORIZON * objects.clock.span)
}

/// Points each row at where the present accelerations lead. Returns whether any moved.
fn aim_rows(objects: &Objects, group: &mut Group, time: f64, horizon: f64) -> bool {
    let mut moved = false;
    for row in &mut group.rows {
        let (start, ball) = (row.contact, &objects.balls[row.contact.ball]);
        let their_vel = objects.movable(start.partner).map(|them| objects.balls[them].vel);
        let vel = ball.vel - their_vel.unwrap_or_default();
        let mut normal = start.normal;
        // Over the stretch the ball moves by the mean of its two velocities.
        let mut least_parting = -normal.dot(vel);
        let line_moves = objects.moving_line(start.partner, time).is_some();
        if line_moves || start.curvature != 0.0 {
            let end = objects.contact(start.ball, start.partner, time + horizon);
            normal = (start.normal + end.normal).normalize_or(start.normal);
            least_parting = -normal.dot(vel);
            if line_moves {
                let surface = objects.partner_motion(&end, time + horizon);
                let lost_gap = start.gap - end.gap;
                let end_vel = ball.vel_at(time + horizon) - surface.vel;
                least_parting = normal.dot(end_vel) + 2.0 * lost_gap / horizon;
                group.bodies[row.b] = surface;
            } else if let Partner::Line(index) = start.partner {
                group.bodies[row.b].vel = objects.lines[index].belt_vel(normal);
            }
        }
        if row.two_way || (start.curvature < 0.0 && start.gap < 0.0) {
            let most = TANGLE_DEPTH * start.size;
            least_parting -=
                LENGTH_RECOVERY * start.gap.clamp(-most, most) / objects.clock.tick_seconds;
        }
        moved |= normal.distance_squared(row.normal) > SETTLED * SETTLED
            || (least_parting - row.least_parting).abs() * horizon > SETTLED * start.size;
        (row.normal, row.least_parting) = (normal, least_parting);
    }
    moved
}

/// Stores the forces in the supports, and notes when they run out.
fn keep_forces(objects: &mut Objects, group: &Group, time: f64, horizon: f64) {
    let mut lasts = horizon;
    for Row { contact, impulse, normal, .. } in &group.rows {
        let force = impulse.times(1.0 / horizon);
        objects.set_force(contact.ball, contact.partner, force);
        if let Some((them, partner)) = objects.mirror(contact.ball, contact.partner) {
            // Seen from the other ball, normal and tangent are both reversed.
            objects.set_force(them, partner, Impulse { torque: -force.torque, ..force });
        }
        if let Partner::Line(index) = contact.partner {
            lasts = lasts.min(time_to_end_of_line(objects, contact, index, time));
        }
        note_power(objects, contact, *normal, force, [time, time + horizon]);
    }
    // A review that only rounding keeps from the end of the slice is left to the next one.
    let due = time + lasts;
    if due < objects.clock.span * (1.0 - SETTLED) {
        for &slot in &group.balls {
            objects.balls[slot].bonds_mut().review_at = due;
        }
    }
}

/// Notes the rate at which a support's `force` works over a `stretch` of time.
fn note_power(
    objects: &mut Objects,
    contact: &Contact,
    normal: Vec2,
    force: Impulse,
    stretch: [f64; 2],
) {
    let middle = stretch[0].midpoint(stretch[1]);
    let surface = match contact.partner {
        Partner::Line(index) if objects.lines[index].has_moving_surface(stretch[0]) => {
            objects.partner_motion(&objects.contact(contact.ball, contact.partner, middle), middle)
        }
        _ if force.friction == 0.0 && force.torque == 0.0 => return,
        _ => Motion::default(),
    };
    let [first, last] = stretch.map(|time| {
        let mut ours = objects.balls[contact.ball].motion_at(time);
        let mut theirs = objects
            .movable(contact.partner)
            .map_or(surface, |them| objects.balls[them].motion_at(time));
        Pair { a: &mut ours, b: &mut theirs, normal }.rubbing_power(force)
    });
    let power = &mut objects.balls[contact.ball].bonds_mut().power;
    power.of_lines += force.work(normal, surface);
    power.of_friction += first;
    power.friction_trend += (last - first) / (stretch[1] - stretch[0]);
}

/// When a ball on the flat part of a line will have just passed one of its ends.
fn time_to_end_of_line(objects: &Objects, start: &Contact, index: LineHandle, time: f64) -> f64 {
    let line = &objects.lines[index];
    if start.curvature != 0.0 || line.is_wall() {
        return f64::INFINITY;
    }
    let (pose, contact) = (line.pose(time), objects.contact(start.ball, start.partner, time));
    let along = pose.axis.dot(objects.balls[start.ball].pos - pose.centre);
    let (speed, acc) = (pose.axis.dot(contact.vel), pose.axis.dot(contact.acc));
    let end = line.model.half_length + SKIM_DEPTH * contact.size;
    time_to_close(end - along, -speed, -acc).min(time_to_close(end + along, speed, acc))
}
