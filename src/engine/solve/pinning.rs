//! Tells when a ball cannot give way to a moving line.

use std::iter::once;

use super::gather::gather;
use super::group::{Group, Row, Solve};
use crate::engine::collide::View;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Motion;
use crate::engine::objects::{Contact, Objects, Role};
use crate::engine::paths::Step;
use crate::engine::tolerance::{
    CRUSH_DEPTH, ESCAPE_RATIO, LARGEST_GROUP, LARGEST_LOSSLESS_GROUP, PINCH_GAP,
};
use crate::math::Vec2;

/// A solve that leaves a contact closing at this share of the line's speed found no way out.
const UNYIELDING: f64 = 0.01;
/// A line stalls sooner than do this many times the work of getting the balls up to its own speed.
const WORK_RATIO: f64 = ESCAPE_RATIO * ESCAPE_RATIO;

/// When a moving line bears on a ball, stalls any line that pins that ball. Says if it did.
pub fn stall_if_pinning(step: &mut Step, contact: &Contact, time: f64) -> bool {
    if step.objects.moving_line(contact.partner, time).is_none() {
        return false;
    }
    // The test is costly and its answer changes slowly, so it is made ever more rarely.
    let pushes = &mut step.tally_mut(contact.ball).pushes;
    *pushes += 1;
    if !pushes.is_power_of_two() {
        return false;
    }
    // Between two lines, every test could fall on the one that retreats.
    let close = step.view().contacts_within(contact.ball, PINCH_GAP, time);
    let others = close.filter(|near| near.partner != contact.partner);
    let drive = first_pinning(step.view(), once(*contact).chain(others), time);
    drive.inspect(|drive| step.stall(drive, time)).is_some()
}

/// The first of `contacts` at which a moving line pins the ball.
pub fn first_pinning(
    view: View,
    contacts: impl Iterator<Item = Contact>,
    time: f64,
) -> Option<Contact> {
    let mut driven =
        contacts.filter(|contact| view.objects.moving_line(contact.partner, time).is_some());
    driven.find(|contact| is_pinning(view, contact, time))
}

/// The contact of the line to blame, if a group's solve has found no answer. Its impulses then
/// grow with every round, and would book work far beyond what the balls could take up.
pub fn jamming_drive(step: &Step, group: &Group, time: f64) -> Option<Contact> {
    let is_driven = |row: &&Row| step.objects.moving_line(row.contact.partner, time).is_some();
    let driven = group.rows.iter().filter(is_driven);
    let (drive, work) = driven
        .map(|row| (row.contact, row.impulse.work(row.normal, group.bodies[row.b])))
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    let line_speed = group.top_surface_speed();
    let at_stake = |&slot: &BallHandle| {
        let (ball, fall) =
            (&step.objects.balls[slot], step.free_fall(slot).length() * step.objects.clock.span);
        ball.mass * (line_speed + ball.vel_at(time).length() + fall).powi(2)
    };
    let at_stake: f64 = group.balls.iter().map(at_stake).sum();
    let is_wedged = work > WORK_RATIO * at_stake;
    (is_wedged || work.abs().min(group.wasted_work()) > at_stake).then_some(drive)
}

/// How the touched point of a line is about to move. A line that starts from rest has only
/// its acceleration to go by.
fn intended_motion(objects: &Objects, contact: &Contact, time: f64) -> Motion {
    let Some(line) = objects.moving_line(contact.partner, time) else { return Motion::default() };
    let (pose, point) = (line.pose(time), objects.surface_point(contact, time));
    let vel = pose.vel_of(point);
    if vel == Vec2::ZERO {
        Motion::surface(pose.acc_of(point) * objects.clock.span, pose.spin_acc * objects.clock.span)
    } else {
        Motion::surface(vel, pose.spin)
    }
}

/// Whether the line is pushing a grain that is squeezed hard already.
pub fn is_crushing(view: View, contact: &Contact) -> bool {
    view.objects.balls[contact.ball].role == Role::Grain
        && intended_motion(view.objects, contact, 0.0).vel.dot(contact.normal) > 0.0
        && view.contacts_within(contact.ball, 0.0, 0.0).any(|c| c.gap < -CRUSH_DEPTH * c.size)
}

/// Whether the ball, and those that it is up against, have no way to yield to the line.
///
/// That is a matter of shape and friction alone, so it is tried on a copy in which the
/// balls are all at rest and equally heavy.
pub fn is_pinning(view: View, contact: &Contact, time: f64) -> bool {
    let motion = intended_motion(view.objects, contact, time);
    let (advance, crawl) = (motion.vel.dot(contact.normal), UNYIELDING * motion.vel.length());
    // A rough line can pin a ball without advancing on it, by dragging it into a wedge.
    let is_body = move |it: &Contact| view.objects.body_of(it.partner).is_some();
    if is_body(contact) || (advance <= crawl && !view.objects.material(contact).has_friction()) {
        return false;
    }
    // A body may give way, which is for the solver of machines to find.
    let close = |slot| view.contacts_within(slot, PINCH_GAP, time).filter(move |it| !is_body(it));
    // A grain has the depth of its overlaps to tell of what is farther off. Among rough balls the
    // solve is too costly to look far.
    let is_rough = view.objects.material(contact).resists();
    let most = if is_rough || view.objects.touches_grain(contact) {
        LARGEST_GROUP
    } else {
        LARGEST_LOSSLESS_GROUP
    };
    let mut group = gather(view, contact.ball, most, time, close);
    let movable = group.balls.len();
    if group.bodies.len() - movable < 2 {
        return false;
    }
    for body in &mut group.bodies[..movable] {
        *body = Motion::disc(Vec2::ZERO, 0.0, body.radius, 1.0);
    }
    for row in group.rows.iter_mut().filter(|row| row.b >= movable) {
        if view.objects.moving_line(row.contact.partner, time).is_some() {
            group.bodies[row.b] = intended_motion(view.objects, &row.contact, time);
        }
    }
    let speed = group.top_surface_speed();
    group.hurried = true;
    group.forget_impulses();
    view.budget.spend(group.solve(Solve::Everything));

    let pushed =
        |row: &&Row| row.a == 0 && row.contact.partner == contact.partner && row.impulse.push > 0.0;
    let squirts = group.bodies.iter().any(|body| body.vel.length() > ESCAPE_RATIO * speed);
    // Just short of locking, a rough wedge lets a ball out slowly, and for any amount of work.
    let work: f64 = group
        .rows
        .iter()
        .filter(pushed)
        .map(|row| row.impulse.work(row.normal, group.bodies[row.b]))
        .sum();
    let grinds = work > WORK_RATIO * speed * speed * movable as f64;
    let closes = |row: &Row| group.parting_speed(row) < -UNYIELDING * advance.max(crawl);
    group.rows.iter().any(|row| pushed(&row))
        && (squirts || grinds || group.rows.iter().any(closes))
}
