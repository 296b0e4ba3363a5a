//! Holds the balls that an event has moved to their top speeds.

use crate::engine::handle::BallHandle;
use crate::engine::motion::Motion;
use crate::engine::objects::Role;
use crate::engine::paths::{Step, slowed_to};
use crate::engine::solve::after_jolt;
use crate::engine::tolerance::{ROUNDING, SAME_INSTANT};
use crate::math::Vec2;

/// A ball may have to wait for the one that pushes it to be slowed, and that one for another.
const MOST_PASSES: usize = 8;
/// A ball that has been slowed so often in a slice is being shoved along, and is left alone until the
/// end. Each slowing would only bring on the next shove.
const MOST_SLOWINGS: u32 = 8;

/// Returns whether it has slowed any.
#[inline(never)]
pub fn govern(step: &mut Step, time: f64) -> bool {
    let mut slowed = Vec::new();
    for _ in 0..MOST_PASSES {
        let so_far = slowed.len();
        for place in 0..step.paths.changed.len() {
            let slot = step.paths.changed[place];
            if let Some(vel) = allowed_velocity(step, slot, time) {
                slow(step, slot, vel, time);
                slowed.push(slot);
            }
        }
        if slowed.len() == so_far {
            break;
        }
    }
    after_jolt(step, slowed.iter().copied(), time);
    !slowed.is_empty()
}

/// For a ball that is too fast. It keeps ahead of what is pushing it, even if that is faster than its top
/// speed, or the two would meet again and again at this one instant.
fn allowed_velocity(step: &Step, slot: BallHandle, time: f64) -> Option<Vec2> {
    let (ball, top_speed) = (&step.objects.balls[slot], step.objects.extras_of(slot).top_speed?);
    let own = ball.vel_at(time);
    if ball.role == Role::Fixed
        || own.length() <= top_speed
        || step.tally(slot).slowings >= MOST_SLOWINGS
    {
        return None;
    }
    let mut vel = slowed_to(own, top_speed);
    for contact in step.view().contacts_within(slot, SAME_INSTANT, time) {
        let (normal, across) = (contact.normal, contact.normal.perp_dot(vel));
        let least = normal.dot(own) - contact.parting_speed().max(0.0);
        if normal.dot(vel) < least {
            let left = (vel.length_squared() - least * least).max(0.0).sqrt();
            vel = normal.rotate(Vec2::new(least, left.copysign(across)));
        }
    }
    Some(vel).filter(|vel| vel.length() < own.length() * (1.0 - ROUNDING))
}

fn slow(step: &mut Step, slot: BallHandle, vel: Vec2, time: f64) {
    let (before, mass) = (step.objects.balls[slot].motion_at(time), step.objects.balls[slot].mass);
    step.tally_mut(slot).slowings += 1;
    step.redirect(slot, Motion { vel, ..before }, time);
    step.books.ledger.rules += 0.5 * mass * (vel.length_squared() - before.vel.length_squared());
    if step.objects.balls[slot].is_geared() {
        step.paths.stirred.push(slot);
    }
    // Those who are shown the bounce see how the ball leaves it.
    for report in &mut step.books.reports {
        let sides = [Some(report.ball), step.objects.ball_of(report.partner)];
        for (after, _) in report.blow.after.iter_mut().zip(sides).filter(|it| it.1 == Some(slot)) {
            after.vel = vel;
        }
    }
}
