//! How long a slice the field allows.

use super::SWING;
use super::attraction::FEW;
use crate::engine::collide::View;
use crate::engine::handle::BallHandle;
use crate::engine::objects::{Objects, Partner, Role, Spring};
use crate::engine::tolerance::{MOST_SLICES, TANGLE_DEPTH};
use crate::math::time_to_close;

/// Two attracting balls move this share of their distance in a slice, at most, so that a
/// parabola is close to their true path.
const CLOSE_PASS: f64 = 0.2;
/// A slice covers this share of the time to a pulled ball's next impact. The impact thus
/// falls in a very short one, where the parabola has no room to be wrong.
const SHORT_OF_IMPACT: f64 = 0.9;

/// The longest slice that the field can be followed in.
pub fn longest_field_slice(view: View, awake: &[BallHandle]) -> f64 {
    let rate = |s: Spring| (s.stiffness * s.inv_mass).sqrt().max(0.25 * s.damping * s.inv_mass);
    let for_springs =
        SWING / view.objects.springs().map(rate).fold(view.objects.laws.drag, f64::max);
    let for_springs = for_springs.max(view.objects.clock.tick_seconds / MOST_SLICES);
    if view.objects.ball_count() > FEW {
        return for_springs;
    }
    let attracted = view.objects.laws.attraction > 0.0;
    let pulled = awake.iter().filter(|&&slot| attracted || view.objects.balls[slot].sprung);
    let longest = pulled.map(|&slot| {
        let for_passes =
            if attracted { longest_for_passes(view.objects, slot) } else { f64::INFINITY };
        for_passes.min(longest_before_impact(view, slot))
    });
    longest.fold(for_springs, f64::min)
}

fn longest_for_passes(objects: &Objects, slot: BallHandle) -> f64 {
    let ball = &objects.balls[slot];
    let passes = objects.balls.iter().filter(|partner| partner.mass > 0.0).map(|partner| {
        let distance = ball.pos.distance(partner.pos).max(objects.laws.softening);
        CLOSE_PASS * distance / ball.vel.distance(partner.vel)
    });
    // The ball itself gives zero over zero, which `min` passes over.
    passes.fold(f64::INFINITY, f64::min).max(objects.clock.tick_seconds / MOST_SLICES)
}

fn longest_before_impact(view: View, slot: BallHandle) -> f64 {
    let ball = &view.objects.balls[slot];
    // Its proxy may not reach far enough ahead to know all that it is heading for.
    let ahead = ball.sweep(0.0, view.objects.clock.tick_seconds).grown(ball.radius);
    let lines = view.broad.lines_in(ahead).into_iter();
    let lines = lines.filter(|&index| view.objects.can_meet_line(slot, index));
    let solid = |&them: &BallHandle| {
        them != slot && view.objects.balls[them].solid && view.objects.balls[them].mass > 0.0
    };
    let balls = view.objects.balls.handles().filter(|them| ball.solid && solid(them));
    let others = lines.map(Partner::Line).chain(balls.map(Partner::Ball));
    let contacts = others
        .filter(|&partner| ball.role == Role::Exact && !ball.rests_on(partner))
        .map(|partner| view.objects.contact(slot, partner, 0.0));
    let impacts = contacts.filter(|c| c.gap > -TANGLE_DEPTH * c.size).map(|c| {
        SHORT_OF_IMPACT * time_to_close(c.gap.max(0.0), c.parting_speed(), c.normal.dot(c.acc))
    });
    impacts.fold(f64::INFINITY, f64::min)
}
