//! The three collision responses: a ball off a line, a ball off a ball, and a body off anything.
//!
//! The first two turn the velocities into a frame where the impact is one-dimensional, solve it there,
//! and turn the result back. `normal` is always the unit vector that points at the first thing
//! from what it touches.

use super::motion::{Impulse, Material, Motion, Pair};
use crate::math::{Frame, Vec2, time_to_close};

/// Bounces `ball` off a line whose surface moves as `surface` does at the point of contact.
pub fn off_line(ball: &mut Motion, surface: Motion, normal: Vec2, material: Material) -> Impulse {
    let frame = frame_of_line(normal);
    let before = frame.turn_in(ball.vel - surface.vel);
    let after = Vec2::new(before.x, -material.bounce * before.y);
    ball.vel = frame.turn_back(after) + surface.vel;

    let push = (after.y - before.y) / ball.inv_mass;
    rub(Pair { a: ball, b: &mut { surface }, normal }, push, material)
}

/// Bounces two balls off each other. A fixed ball has an inverse mass of zero.
#[inline]
pub fn off_ball(a: &mut Motion, b: &mut Motion, normal: Vec2, material: Material) -> Impulse {
    let frame = frame_of_centres(normal);
    let (mut a_vel, mut b_vel) = (frame.turn_in(a.vel), frame.turn_in(b.vel));

    // The momentum that `b` hands to `a`, so that they part at `bounce` times the speed at
    // which they met.
    let approach = b_vel.x - a_vel.x;
    let push = (1.0 + material.bounce) * approach / (a.inv_mass + b.inv_mass);
    a_vel.x += push * a.inv_mass;
    b_vel.x -= push * b.inv_mass;

    a.vel = frame.turn_back(a_vel);
    b.vel = frame.turn_back(b_vel);
    rub(Pair { a, b, normal }, push, material)
}

/// Bounces two things that touch at the ends of these `arms` from their centres.
///
/// A push there also turns them, so the point gives way more easily than the centre does. With that
/// *effective mass* in the place of the true one, it is the same exchange as between two balls.
pub fn off_body(
    a: &mut Motion,
    b: &mut Motion,
    arms: [Vec2; 2],
    normal: Vec2,
    material: Material,
) -> Impulse {
    // The speed that the points get along one way, from a unit of impulse along another. Along the
    // normal n, each adds 1/m + (r × n)² / I.
    let gives = |one: Vec2, other: Vec2| {
        let of = |it: &Motion, arm: Vec2| {
            it.inv_mass * one.dot(other) + it.inv_inertia * arm.perp_dot(one) * arm.perp_dot(other)
        };
        of(a, arms[0]) + of(b, arms[1])
    };
    let vel = (a.vel + arms[0].perp() * a.spin) - (b.vel + arms[1].perp() * b.spin);
    let (approach, tangent) = (-normal.dot(vel), normal.perp());
    let impulse = if !material.has_friction() {
        Impulse {
            push: (1.0 + material.bounce) * approach / gives(normal, normal),
            ..Impulse::default()
        }
    } else {
        let gives = [gives(normal, normal), gives(normal, tangent), gives(tangent, tangent)];
        let with = |friction| {
            with_friction(-approach, tangent.dot(vel), gives, material.with_friction(friction))
        };
        match with(material.static_friction) {
            (_, slip) if slip != 0.0 && material.clings() => with(material.friction).0,
            (impulse, _) => impulse,
        }
    };

    let whole = normal * impulse.push + tangent * impulse.friction;
    for (it, arm, whole) in [(a, arms[0], whole), (b, arms[1], -whole)] {
        it.vel += whole * it.inv_mass;
        it.spin += arm.perp_dot(whole) * it.inv_inertia;
    }
    impulse
}

/// Off the centre, friction changes the parting speed too, and parting at `bounce` times the
/// approach could add energy. So the push is followed as it grows, until it has given back
/// `bounce`² of the work that it took to stop the approach. That is Stronge's law, and the same
/// wherever friction does not interfere. Also returns the slip that is left.
fn with_friction(
    mut parting: f64,
    mut slip: f64,
    [straight, across, sideways]: [f64; 3],
    material: Material,
) -> (Impulse, f64) {
    let (mut impulse, mut stored, mut is_rebounding) = (Impulse::default(), 0.0, false);
    loop {
        let grip = (-across / sideways).clamp(-material.friction, material.friction);
        let ratio = if slip == 0.0 { grip } else { -material.friction.copysign(slip) };
        let (parts, slips) = (straight + across * ratio, across + sideways * ratio);
        let to_grip = if slip * slips < 0.0 { -slip / slips } else { f64::INFINITY };
        let to_end = match is_rebounding {
            true => time_to_close(stored, -parting, -parts),
            false => time_to_close(-parting, -parts, 0.0),
        };
        let push = to_grip.min(to_end);
        impulse = impulse.plus(Impulse { push: 1.0, friction: ratio, torque: 0.0 }, push);
        stored = f64::max(stored - (parting + 0.5 * parts * push) * push, 0.0);
        let is_gripped = slip == 0.0 && ratio.abs() < material.friction;
        (parting, slip) = (parting + parts * push, slip + slips * push);
        if to_grip < to_end {
            slip = 0.0;
        } else if is_rebounding || material.bounce == 0.0 {
            return (impulse, if is_gripped { 0.0 } else { slip });
        } else {
            (parting, stored, is_rebounding) = (0.0, stored * material.bounce.powi(2), true);
        }
    }
}

/// In this frame the surface lies along x: a plain floor.
pub fn frame_of_line(normal: Vec2) -> Frame {
    Frame { x_axis: -normal.perp() }
}

/// In this frame the line of centres lies along x, so only the x parts change.
pub fn frame_of_centres(normal: Vec2) -> Frame {
    Frame { x_axis: normal }
}

/// Applies the friction that an impact with the normal impulse `push` allows, and returns the
/// whole impulse.
#[inline]
fn rub(mut pair: Pair, push: f64, material: Material) -> Impulse {
    let mut impulse = Impulse { push, ..Impulse::default() };
    pair.resist(&mut impulse, material);
    impulse
}
