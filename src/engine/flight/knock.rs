//! How a grain passes on a blow between two solves, and is kept from going through a line.

use super::impact::stops_ball;
use crate::engine::books::Fallback;
use crate::engine::motion::Material;
use crate::engine::objects::Contact;
use crate::engine::paths::Step;
use crate::engine::solve::{bounce_pair, stall_if_pinning};
use crate::engine::tolerance::{BRACED_WITHIN, BRACING_STOPS, LIVELIEST_KNOCK, MOST_GUARD_STOPS};
use crate::math::Vec2;

/// Bounces a grain off what it has pressed too far into. This is a pile at work, not an
/// impact that anyone would count.
pub fn knock(step: &mut Step, contact: Contact, time: f64) {
    if !stops_ball(step, &contact, time) || stall_if_pinning(step, &contact, time) {
        return;
    }
    if knock_on_braced(step, &contact, time) {
        return;
    }
    let material = step.objects.material(&contact);
    let bounce = material.bounce.min(LIVELIEST_KNOCK);
    bounce_pair(step, &contact, Material { bounce, ..material }, time);
    if step.objects.movable(contact.partner).is_some() {
        return;
    }
    let holds_still = step.objects.moving_line(contact.partner, time).is_none();
    // A line or a peg must hold whatever happens, so it takes the grain's acceleration too.
    let ball = &mut step.objects.balls[contact.ball];
    ball.acc -= contact.normal * contact.normal.dot(ball.acc).min(0.0);
    let tally = step.tally_mut(contact.ball);
    tally.stops += 1;
    tally.brace = if holds_still { contact.normal } else { Vec2::ZERO };
    if tally.stops > MOST_GUARD_STOPS {
        step.halt(contact.ball, time);
        step.stall(&contact, time);
        step.books.fallbacks.count(Fallback::CrushedGrain);
    }
}

/// Stops two grains against each other if one has been driven into something firm, again and
/// again, from that side. A heavy ball would need thousands of knocks to feel the floor
/// through a light one. Returns whether it did.
fn knock_on_braced(step: &mut Step, contact: &Contact, time: f64) -> bool {
    let Some(them) = step.objects.movable(contact.partner) else { return false };
    let sides = [(contact.ball, them, contact.normal), (them, contact.ball, -contact.normal)];
    let Some((striker, anvil, normal)) = sides.into_iter().find(|&(_, anvil, normal)| {
        let tally = step.tally(anvil);
        tally.stops >= BRACING_STOPS && tally.brace.dot(normal) > BRACED_WITHIN
    }) else {
        return false;
    };
    for slot in [striker, anvil] {
        let mut body = step.objects.balls[slot].motion_at(time);
        let along = normal.dot(body.vel);
        body.vel -= normal * if slot == striker { along.min(0.0) } else { along.max(0.0) };
        step.books.ledger.piles +=
            0.5 * step.objects.balls[slot].mass * (normal.dot(body.vel).powi(2) - along * along);
        step.redirect(slot, body, time);
    }
    let tally = step.tally_mut(striker);
    (tally.stops, tally.brace) = (tally.stops + 1, normal);
    true
}
