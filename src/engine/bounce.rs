//! The two collision responses: a ball off a line, and a ball off a ball.
//!
//! Both turn the velocities into a frame where the impact is one-dimensional, solve it there,
//! and turn the result back. `normal` is always the unit vector that points at the first ball
//! from what it touches.

use super::motion::{Impulse, Material, Motion, Pair};
use crate::math::{Frame, Vec2};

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
fn rub(mut pair: Pair, push: f64, material: Material) -> Impulse {
    let mut impulse = Impulse { push, ..Impulse::default() };
    pair.resist(&mut impulse, material);
    impulse
}
