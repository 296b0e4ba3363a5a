//! The pull between a ball on a link and one that passes through it.
//!
//! Links can lead two centres through each other again and again, where the pull of points has no value.
//! So these two pull as a point and a uniform sphere do: inside the larger, the pull falls in proportion
//! to their distance. Here a *depth* is a potential for unit strength, without its minus sign.

use crate::engine::handle::BallHandle;
use crate::engine::objects::{Ball, Objects};
use crate::math::Vec2;

/// The distance within which the pull of two balls fades. It is mostly zero.
pub fn core_of(a: &Ball, b: &Ball) -> f64 {
    let is_cored = !(a.solid && b.solid) && (a.is_linked() || b.is_linked());
    if is_cored { a.radius.max(b.radius) } else { 0.0 }
}

/// Each pair that has a core, and that core.
pub fn cored_pairs(objects: &Objects) -> impl Iterator<Item = ([BallHandle; 2], f64)> {
    let present = || objects.balls.entries().filter(|(_, ball)| ball.mass > 0.0);
    let any_passes = present().any(|(_, ball)| !ball.solid);
    present().filter(move |(_, ball)| any_passes && ball.is_linked()).flat_map(
        move |(slot, ball)| {
            let others = present().filter(move |&(them, other)| them < slot || !other.is_linked());
            others
                .map(move |(them, other)| ([slot, them], core_of(ball, other)))
                .filter(|pair| pair.1 > 0.0)
        },
    )
}

/// At a softened `distance`.
pub fn depth(distance: f64, core: f64) -> f64 {
    match distance {
        _ if distance < core => (1.5 - 0.5 * (distance / core).powi(2)) / core,
        0.0 => 0.0,
        _ => 1.0 / distance,
    }
}

/// What a `core` adds to the constant pull of two points, whose offset goes from the first to the last.
pub fn added_pull(offsets: [Vec2; 2], softening: f64, core: f64) -> Vec2 {
    let [first, last] = offsets.map(|it| (it.length_squared() + softening * softening).sqrt());
    let (near, far) = (first.min(last), first.max(last));
    if near >= core {
        return Vec2::ZERO;
    }
    // Each is the fall of the depth, over the rise of the distance squared.
    let of_points = |a: f64, b: f64| if a > 0.0 { 1.0 / (a * b * (a + b)) } else { 0.0 };
    let inside = if far > core {
        (core - near) * (core + near) / ((far - near) * (far + near))
    } else {
        1.0
    };
    let cored = inside * of_points(core, core) + (1.0 - inside) * of_points(core, far.max(core));
    (offsets[0] + offsets[1]) * (cored - of_points(near, far))
}
