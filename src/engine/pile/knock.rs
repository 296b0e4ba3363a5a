//! How a grain passes on a blow between two solves, and is kept from going through a line.

use crate::engine::Engine;
use crate::engine::ball::Ball;
use crate::engine::body::Material;
use crate::engine::contact::Contact;
use crate::engine::tolerance::*;
use crate::math::Vec2;

/// For a grain that has been knocked off its path. The forces that were to brake it hard would now
/// drive it on, with energy from nowhere.
pub fn drop_violent_plan(grain: &mut Ball, span: f64) {
    let acc = grain.acc.abs().max_element().max(grain.spin_acc.abs() * grain.radius);
    if acc * span * span > VIOLENT_SWERVE * grain.radius {
        grain.accelerate(Vec2::ZERO, 0.0);
    }
}

impl Engine {
    /// How much deeper a grain may press into the other thing before it is knocked back. Each
    /// knock thus buys some time, and a crowd cannot collapse into endless impacts. `None` for
    /// two grains so tangled that knocks mean nothing.
    pub(in crate::engine) fn grain_give(&self, contact: &Contact) -> Option<f64> {
        let give = GRAIN_GIVE * contact.size;
        if self.movable(contact.other).is_some() {
            // The give shrinks with depth, or a hail of small knocks would hammer grains together.
            let less = (give + 0.5 * contact.gap.min(0.0)).max(0.1 * give);
            return (contact.gap > -contact.size).then_some(less);
        }
        Some((0.5 * (contact.gap + DEEPEST_IN_LINE * contact.size)).clamp(0.0, give))
    }

    /// Bounces a grain off what it has pressed too far into. This is a pile at work, not an
    /// impact that anyone would count.
    pub(in crate::engine) fn knock(&mut self, contact: Contact, time: f64) {
        if !self.stops_ball(&contact, time) || self.stall_if_pinning(&contact, time) {
            return;
        }
        if self.knock_on_braced(&contact, time) {
            return;
        }
        let material = self.material(&contact);
        let bounce = material.bounce.min(LIVELIEST_KNOCK);
        self.bounce_pair(&contact, Material { bounce, ..material }, time);
        if self.movable(contact.other).is_some() {
            return;
        }
        let holds_still = self.moving_line(contact.other, time).is_none();
        // A line or a peg must hold whatever happens, so it takes the grain's acceleration too.
        let ball = &mut self.balls[contact.ball];
        ball.acc -= contact.normal * contact.normal.dot(ball.acc).min(0.0);
        let tally = self.tally_mut(contact.ball);
        tally.stops += 1;
        tally.brace = if holds_still { contact.normal } else { Vec2::ZERO };
        if tally.stops > MOST_GUARD_STOPS {
            self.halt(contact.ball, time);
            self.stall(&contact, time);
            self.fallbacks += 1;
        }
    }

    /// Stops two grains against each other if one has been driven into something firm, again and
    /// again, from that side. A heavy ball would need thousands of knocks to feel the floor
    /// through a light one. Returns whether it did.
    fn knock_on_braced(&mut self, contact: &Contact, time: f64) -> bool {
        let Some(them) = self.movable(contact.other) else { return false };
        let sides = [(contact.ball, them, contact.normal), (them, contact.ball, -contact.normal)];
        let Some((striker, anvil, normal)) = sides.into_iter().find(|&(_, anvil, normal)| {
            let tally = self.tally(anvil);
            tally.stops >= BRACING_STOPS && tally.brace.dot(normal) > BRACED_WITHIN
        }) else {
            return false;
        };
        for slot in [striker, anvil] {
            let mut body = self.balls[slot].body_at(time);
            let along = normal.dot(body.vel);
            body.vel -= normal * if slot == striker { along.min(0.0) } else { along.max(0.0) };
            self.ledger.piles +=
                0.5 * self.balls[slot].mass * (normal.dot(body.vel).powi(2) - along * along);
            self.redirect(slot, body, time);
        }
        let tally = self.tally_mut(striker);
        (tally.stops, tally.brace) = (tally.stops + 1, normal);
        true
    }
}
