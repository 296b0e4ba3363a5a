//! What will come of a ball and one other thing.

use std::hint::select_unpredictable;

use super::View;
use super::event::Happening;
use super::reach::stays_beyond;
use super::search::{Depth, Finding, straight_touch};
use crate::engine::handle::{BallHandle, GateHandle, LineHandle};
use crate::engine::objects::{Ball, Contact, Partner, Role};
use crate::engine::tolerance::{
    GRAIN_GIVE, KNOCK_LEEWAY, PILE_REST_HEIGHT, REST_HEIGHT, SKIM_DEPTH,
};
use crate::math::least_of_parabola;

/// The earliest thing found so far.
pub struct Next {
    pub time: f64,
    pub what: Option<Happening>,
    /// Whether some neighbour overlaps the ball too deeply.
    pub tangled: bool,
}

impl Next {
    pub fn before(time: f64) -> Self {
        Self { time, what: None, tangled: false }
    }

    pub fn offer(&mut self, finding: Finding, what: Happening) {
        let (time, what) = match finding {
            Finding::Never => return,
            Finding::At(time) => (time, what),
            Finding::NotBefore(time) => (time, Happening::LookAgain),
        };
        if time < self.time {
            (self.time, self.what) = (time, Some(what));
        }
    }
}

impl View<'_> {
    /// A quick way to see that nothing comes of two balls between two `times`. It has no branch, so
    /// the processor gets on with the next pair while it waits for these.
    #[inline(always)]
    pub fn stay_clear(self, ball: &Ball, them: BallHandle, [now, until]: [f64; 2]) -> bool {
        let partner = &self.objects.balls[them];
        let (offset, vel) =
            (ball.pos_at(now) - partner.pos_at(now), ball.vel_at(now) - partner.vel_at(now));
        // Grains press on each other all the time, but seldom as deep as it takes for a knock.
        let are_grains = (ball.role == Role::Grain) & (partner.role == Role::Grain);
        let give = select_unpredictable(are_grains, GRAIN_GIVE, -REST_HEIGHT);
        let size = if ball.radius < partner.radius { ball.radius } else { partner.radius };
        let reach = ball.radius + partner.radius - give * size;
        stays_beyond(reach, [offset, vel, ball.acc - partner.acc], until - now)
    }

    #[inline(always)]
    pub fn meet_ball(self, slot: BallHandle, them: BallHandle, now: f64, next: &mut Next) {
        let (ball, partner) = (&self.objects.balls[slot], &self.objects.balls[them]);
        if self.objects.passes_through(slot, Partner::Ball(them)) {
            return;
        } else if ball.role == Role::Exact && ball.supports().is_empty() && ball.acc == partner.acc
        {
            let offset = ball.pos_at(now) - partner.pos_at(now);
            let (vel, reach) =
                (ball.vel_at(now) - partner.vel_at(now), ball.radius + partner.radius);
            if offset.length_squared() >= reach * reach {
                let noise = || self.objects.noise(slot, Partner::Ball(them));
                if let Some(wait) = straight_touch(offset, vel, reach, next.time - now, noise) {
                    next.offer(Finding::At(now + wait), Happening::Impact(Partner::Ball(them)));
                }
                return;
            }
            // Two that have just bounced overlap by a rounding error, half of the time.
            let shallow = reach - SKIM_DEPTH * ball.radius.min(partner.radius);
            if offset.dot(vel) > 0.0 && offset.length_squared() >= shallow * shallow {
                return;
            }
        }
        self.meet(Contact::between([slot, them], [ball, partner], now), now, next);
    }

    /// The same as [`View::stay_clear`] for a line. It can only tell if that is straight and keeps still.
    #[inline(always)]
    pub fn stays_clear_of(self, ball: &Ball, index: LineHandle, [now, until]: [f64; 2]) -> bool {
        let line = &self.objects.lines[index];
        let Some(plank) = line.plank().filter(|_| !ball.is_passing(index)) else { return false };
        let is_in_pile = (ball.role == Role::Grain) & line.carriage.is_none();
        let share = select_unpredictable(is_in_pile, 1.0 - GRAIN_GIVE, 1.0 + REST_HEIGHT);
        plank.stays_beyond(
            share * ball.radius,
            [ball.pos_at(now), ball.vel_at(now), ball.acc],
            until - now,
        )
    }

    pub fn meet_line(self, slot: BallHandle, index: LineHandle, now: f64, next: &mut Next) {
        let (ball, line, partner) =
            (&self.objects.balls[slot], &self.objects.lines[index], Partner::Line(index));
        if self.objects.passes_through(slot, partner) {
            return;
        } else if ball.is_passing(index) {
            return next
                .offer(self.search_exit(slot, partner, now, next.time), Happening::Clear(index));
        }
        let contact = self.objects.contact(slot, partner, now);
        let nearest = least_of_parabola(
            contact.parting_speed(),
            contact.normal.dot(contact.acc),
            next.time - now,
        );
        // An arc does not lie behind its tangent.
        let left = next.time - now;
        let nearest = if line.is_arc() {
            -(contact.vel.length() + contact.acc.length() * left) * left
        } else {
            nearest
        };
        if !line.driven && contact.gap + nearest > REST_HEIGHT * contact.size {
            return;
        }
        if !self.objects.is_beneath_support(slot, partner, now) {
            self.meet(contact, now, next);
        } else if let Some(wait) = self.objects.time_behind_seam(slot, index, now) {
            next.offer(Finding::NotBefore((now + wait).max(now.next_up())), Happening::LookAgain);
        }
    }

    pub fn meet_gate(self, slot: BallHandle, gate: GateHandle, now: f64, next: &mut Next) {
        if let Some(time) = self.objects.time_of_crossing(slot, gate, now) {
            next.offer(Finding::At(time), Happening::Cross(gate));
        }
    }

    /// Offers what comes of `contact`, which depends on who is in charge of it.
    pub fn meet(self, contact: Contact, now: f64, next: &mut Next) {
        let (partner, sunk) = (contact.partner, (-contact.gap).max(0.0));
        next.tangled |= self.objects.excess(&contact) > self.objects.allowed_overlap(&contact);
        let (in_pile, rests) =
            (self.objects.is_in_pile(&contact), self.objects.balls[contact.ball].rests_on(partner));
        // A rod or a taut rope has no far side to sink through, so it needs no watching.
        if matches!(partner, Partner::Link(..)) && (in_pile || rests) {
            return;
        }
        let (depth, what) = if in_pile {
            let Some(give) = self.objects.grain_give(&contact) else { return };
            (Depth { most: sunk + give, leeway: KNOCK_LEEWAY * give }, Happening::Knock(partner))
        } else if rests {
            let is_hurried = self.objects.balls[contact.ball].is_hurried(self.objects.clock.ticks);
            let depth = if is_hurried { PILE_REST_HEIGHT } else { REST_HEIGHT };
            (Depth::exactly(sunk + depth * contact.size), Happening::Sinking)
        } else if let Some(wait) = self.time_to_top_of_elastic_hop(&contact, now) {
            return next.offer(Finding::At(now + wait), Happening::Rest(partner));
        } else {
            (Depth::default(), Happening::Impact(partner))
        };
        next.offer(self.search(contact, depth, now, next.time), what);
    }

    /// At bounce 1 a tiny hop never dies away. It is caught at its top, where the ball has no
    /// speed to lose, and the ball rests at that invisible height.
    fn time_to_top_of_elastic_hop(self, contact: &Contact, now: f64) -> Option<f64> {
        let headroom = REST_HEIGHT - contact.gap / contact.size;
        let caught = headroom > 0.0
            && contact.hops_less_than(headroom.min(REST_HEIGHT))
            && !self.objects.is_closing(contact)
            && self.objects.material(contact).is_lossless()
            && self.objects.blocks(contact, now);
        caught.then(|| contact.parting_speed().max(0.0) / contact.pressing())
    }
}
