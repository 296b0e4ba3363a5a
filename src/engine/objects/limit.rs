//! What hems the player in, and how it slides along that.

use super::ball::Ball;
use super::ellipse::Ellipse;
use crate::engine::handle::LineHandle;
use crate::engine::tolerance::SAME_INSTANT;
use crate::math::Vec2;

/// The tangent of one obstacle. All of the obstacle lies behind it, so a player that stays in
/// front cannot pass through, however long its step.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// Points at the player.
    pub normal: Vec2,
    pub room: f64,
    /// The velocity of the surface.
    pub vel: Vec2,
    pub moving_line: Option<LineHandle>,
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
