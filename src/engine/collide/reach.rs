//! How far ahead a ball looks.

use super::proxy::Proxy;
use crate::engine::handle::BallHandle;
use crate::engine::objects::Ball;
use crate::engine::tolerance::REST_HEIGHT;
use crate::math::{Rect, Vec2, nearest_on_way, time_to_close};

/// Radii that a fast ball looks ahead after an impact. Looking to the end of the tick would
/// make every bullet a neighbour of everything.
pub const SHORTEST_LOOK: f64 = 4.0;
/// Radii of room around a path, so that what the ball all but touches is a neighbour too.
pub const PROXY_MARGIN: f64 = 4.0 * REST_HEIGHT;

/// A rectangle that holds the ball's path from `now`, and until when it does.
#[inline(always)]
pub fn look_ahead(ball: &Ball, now: f64, span: f64) -> (Rect, f64) {
    // One that is not solid is nobody's neighbour, so it can afford one long look in a slice.
    if !ball.solid && now == 0.0 {
        return (whole_path(ball, now, span), span);
    }
    let (pos, vel) =
        if now == ball.since { (ball.pos, ball.vel) } else { (ball.pos_at(now), ball.vel_at(now)) };
    look_along(ball, [pos, vel], now - ball.since, now, span)
}

/// The same from a place and a velocity, after so many seconds of undisturbed `flight`.
#[inline(always)]
pub fn look_along(
    ball: &Ball,
    [pos, vel]: [Vec2; 2],
    flight: f64,
    now: f64,
    span: f64,
) -> (Rect, f64) {
    let (mut way, mut until) = (Rect::around_parabola(vel, ball.acc, span - now), span);
    if is_long(ball, way) {
        let (speed, acc) = (vel.length(), ball.acc.length());
        // The look doubles while nothing is hit, so any speed takes few of them.
        let look = (SHORTEST_LOOK * ball.radius).max(speed * flight);
        until = span.min(now + time_to_close(look, -speed, -acc));
        way = Rect::around_parabola(vel, ball.acc, until - now);
    }
    (way.grown((1.0 + PROXY_MARGIN) * ball.radius).moved_by(pos), until)
}

#[inline(always)]
fn is_long(ball: &Ball, way: Rect) -> bool {
    way.size().cmpgt(Vec2::splat(SHORTEST_LOOK * ball.radius)).any()
}

/// Whether a ball at the start of a slice would need more than one look to get through it.
#[inline(always)]
pub fn is_fast(ball: &Ball, span: f64) -> bool {
    is_long(ball, Rect::around_parabola(ball.vel, ball.acc, span))
}

/// A rectangle that holds the ball's path from `now`, however long it is.
pub fn whole_path(ball: &Ball, now: f64, span: f64) -> Rect {
    ball.sweep(now, span).grown(PROXY_MARGIN * ball.radius)
}

/// Whether two balls at the start of a slice can get within reach of each other in it.
#[inline(always)]
pub fn may_come_close(a: &Ball, b: &Ball, span: f64) -> bool {
    let reach = (a.radius + b.radius) * (1.0 + PROXY_MARGIN);
    !stays_beyond(reach, [a.pos - b.pos, a.vel - b.vel, a.acc - b.acc], span)
}

/// Whether a parabola, from this place at this velocity and acceleration, is sure to stay farther than
/// `reach` from the origin for so many `seconds`. It keeps close to its chord.
#[inline(always)]
pub fn stays_beyond(reach: f64, [offset, vel, acc]: [Vec2; 3], seconds: f64) -> bool {
    let chord = (vel + acc * (0.5 * seconds)) * seconds;
    let reach = reach + acc.abs().element_sum() * (0.125 * seconds * seconds);
    nearest_on_way(offset, chord).length_squared() > reach * reach
}

/// A stretch of a ball's path, and the proxy that holds it.
#[derive(Clone, Copy)]
pub struct Leg {
    pub slot: BallHandle,
    pub proxy: Proxy,
    pub now: f64,
    pub until: f64,
}
