//! What will befall a ball next: the earliest of its meetings with all of its neighbours.

use super::Engine;
use super::ball::{Other, Role, Slot};
use super::contact::Contact;
use super::event::{Event, Happening};
use super::search::{Finding, straight_touch};
use super::tolerance::*;
use crate::math::time_to_close;

/// Radii that a fast ball looks ahead after an impact. Looking to the end of the tick would
/// make every bullet a neighbour of everything.
const SHORTEST_LOOK: f64 = 4.0;
/// A new pen has room for this many slices of flight, up to `PEN_TRAVEL` radii, with a margin
/// of `PEN_MARGIN` radii. Larger pens last longer but list more neighbours.
const PEN_SLICES: f64 = 8.0;
const PEN_TRAVEL: f64 = 2.0;
const PEN_MARGIN: f64 = 0.25;
/// A pen that has become this many times larger than needed is redrawn.
const ROOMY: f64 = 3.0;

/// Which neighbours a forecast has to consider.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    All,
    /// At the start of a slice every exact ball forecasts, so each pair needs only one look.
    Share,
    /// What keeps still. This is for a grain whose meetings with other grains the pile solver
    /// has settled, while the exact balls look out for themselves.
    Obstacles,
}

/// The earliest thing found so far.
struct Next {
    time: f64,
    what: Option<Happening>,
    /// Whether some neighbour overlaps the ball too deeply.
    tangled: bool,
}

impl Next {
    fn offer(&mut self, finding: Finding, what: Happening) {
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

impl Engine {
    /// Makes sure that the ball's pen holds its path from `now`, and returns until when it does.
    pub(super) fn pen_path(&mut self, slot: Slot, now: f64) -> f64 {
        let ball = &self.balls[slot];
        if self.neighbours.pen_suits(slot, ball.sweep(now, self.span), ROOMY) {
            return self.span;
        }
        let (speed, acc) = (ball.vel_at(now).length(), ball.acc.length());
        // The look doubles while nothing is hit, so any speed takes few of them.
        let look = (SHORTEST_LOOK * ball.radius).max(speed * (now - ball.since));
        let until = self.span.min(now + time_to_close(look, -speed, -acc));
        if until < self.span && self.neighbours.pen_suits(slot, ball.sweep(now, until), ROOMY) {
            return until;
        }
        let stay =
            time_to_close(PEN_TRAVEL * ball.radius, -speed, -acc).min(PEN_SLICES * self.span);
        let pen = ball.sweep(now, until.max(now + stay)).grown(PEN_MARGIN * ball.radius);
        self.neighbours.pen_ball(slot, pen, ball.solid, &self.lines);
        until
    }

    /// Replaces the ball's pending event with the first that it has from `now` on. Its pen holds
    /// its path `until` then.
    pub(super) fn forecast(&mut self, slot: Slot, now: f64, until: f64, scope: Scope) {
        let mut next = Next { time: self.span, what: None, tangled: false };
        next.offer(Finding::NotBefore(until), Happening::LookAgain);
        next.offer(Finding::At(self.balls[slot].review_at), Happening::Review);
        for &them in self.neighbours.balls(slot) {
            let other = &self.balls[them];
            let included = match scope {
                Scope::All => true,
                Scope::Share => them > slot || other.role != Role::Exact || other.asleep,
                Scope::Obstacles => other.role == Role::Fixed || other.asleep,
            };
            if included {
                self.meet_ball(slot, them, now, &mut next);
            }
        }
        for &line in self.neighbours.lines(slot) {
            self.meet_line(slot, line, now, &mut next);
        }
        for &tie in &self.balls[slot].ties {
            self.meet(self.contact(slot, tie, now), now, &mut next);
        }
        self.budget.spend(1 + self.neighbours.balls(slot).len() / 2);

        if next.tangled {
            self.tangled.push(slot);
        }
        let ball = &mut self.balls[slot];
        ball.ticket = ball.ticket.wrapping_add(1);
        if let Some(what) = next.what {
            let ticket = ball.ticket;
            let their_version = what
                .other()
                .and_then(|other| self.ball_of(other))
                .map_or(0, |them| self.balls[them].path_version);
            self.events.push(Event { time: next.time, ball: slot, ticket, their_version, what });
        }
    }

    fn meet_ball(&self, slot: Slot, them: Slot, now: f64, next: &mut Next) {
        let (ball, other) = (&self.balls[slot], &self.balls[them]);
        let offset = ball.pos_at(now) - other.pos_at(now);
        let reach = ball.radius + other.radius;
        let vel = ball.vel_at(now) - other.vel_at(now);
        // Most neighbours cannot come near in the time that is left.
        let left = next.time - now;
        let travel = (vel.abs() + (ball.acc - other.acc).abs() * (0.5 * left)) * left;
        let clear = reach + travel.element_sum() + REST_HEIGHT * ball.radius;
        if offset.length_squared() > clear * clear {
            return;
        }
        let free = ball.role == Role::Exact && ball.supports.is_empty();
        if free && ball.acc == other.acc && offset.length_squared() >= reach * reach {
            let noise = || self.noise(slot, Other::Ball(them));
            if let Some(wait) = straight_touch(offset, vel, reach, noise) {
                next.offer(Finding::At(now + wait), Happening::Impact(Other::Ball(them)));
            }
        } else {
            self.meet(self.contact(slot, Other::Ball(them), now), now, next);
        }
    }

    fn meet_line(&self, slot: Slot, index: u32, now: f64, next: &mut Next) {
        let other = Other::Line(index);
        if self.balls[slot].passing.contains(&index) {
            next.offer(self.search_exit(slot, other, now, next.time), Happening::Clear(index));
        } else if !self.is_beneath_support(slot, other, now) {
            self.meet(self.contact(slot, other, now), now, next);
        }
    }

    /// Offers what comes of `contact`, which depends on who is in charge of it.
    fn meet(&self, contact: Contact, now: f64, next: &mut Next) {
        let (other, sunk) = (contact.other, (-contact.gap).max(0.0));
        next.tangled |= self.excess(&contact) > self.allowed_overlap(&contact);
        let (in_pile, rests) =
            (self.is_in_pile(&contact), self.balls[contact.ball].rests_on(other));
        // A rod or a taut rope has no far side to sink through, so it needs no watching.
        if matches!(other, Other::Link(..)) && (in_pile || rests) {
            return;
        }
        let (depth, what) = if in_pile {
            let Some(give) = self.grain_give(&contact) else { return };
            (sunk + give, Happening::Knock(other))
        } else if rests {
            (sunk + REST_HEIGHT * contact.size, Happening::Sinking)
        } else if let Some(wait) = self.time_to_top_of_elastic_hop(&contact, now) {
            return next.offer(Finding::At(now + wait), Happening::Rest(other));
        } else {
            (0.0, Happening::Impact(other))
        };
        next.offer(self.search(contact, depth, now, next.time), what);
    }

    /// At bounce 1 a tiny hop never dies away. It is caught at its top, where the ball has no
    /// speed to lose, and the ball rests at that invisible height.
    fn time_to_top_of_elastic_hop(&self, contact: &Contact, now: f64) -> Option<f64> {
        let headroom = REST_HEIGHT - contact.gap / contact.size;
        let caught = headroom > 0.0
            && contact.hops_less_than(headroom.min(REST_HEIGHT))
            && !self.is_closing(contact)
            && self.material(contact).is_lossless()
            && self.blocks(contact, now);
        caught.then(|| contact.parting_speed().max(0.0) / contact.pressing())
    }

    /// Whether a line lies level with or behind a flat surface that the ball rests on. The ball
    /// cannot hit it while it stays there, whatever rounding says about the joint.
    pub(super) fn is_beneath_support(&self, slot: Slot, other: Other, now: f64) -> bool {
        let (ball, Other::Line(index)) = (&self.balls[slot], other) else { return false };
        !ball.rests_on(other)
            && ball.supports.iter().filter(|support| support.force.push > 0.0).any(|support| {
                let floor = self.contact(slot, support.other, now);
                self.is_hidden_by(index, &floor, now)
            })
    }

    /// Whether the line `index` keeps still behind the flat, still surface of `floor`.
    pub(super) fn is_hidden_by(&self, index: u32, floor: &Contact, now: f64) -> bool {
        let line = &self.lines[index];
        let floor_is_still = matches!(floor.other, Other::Line(at) if !self.lines[at].driven);
        let level = || floor.normal.dot(self.surface_point(floor, now)) + JOINT_STEP * floor.size;
        floor.bend == 0.0
            && floor_is_still
            && !line.driven
            && line.lies_behind(&line.pose(now), floor.normal, level())
    }
}
