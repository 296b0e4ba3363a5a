//! The event loop: every ball follows its path, and what it meets is dealt with in time order.

use super::Engine;
use super::ball::{Role, Slot};
use super::body::Body;
use super::event::{Event, Happening};
use super::forecast::Scope;
use super::impact::Report;
use super::tolerance::BUSY_IMPACTS;

/// The operations that an event costs, beside the contacts that it looks at.
const EVENT_COST: usize = 3;

impl Engine {
    /// Runs the slice's events. Returns how far it got, which is all the way unless the budget
    /// ran out.
    pub(super) fn fly(&mut self, observer: &mut impl FnMut(&Self, Report)) -> f64 {
        // All pens first, since a pair is looked at from one side only.
        let mut lookouts = Vec::with_capacity(self.awake.len());
        for index in 0..self.awake.len() {
            let slot = self.awake[index];
            let is_grain = self.balls[slot].role == Role::Grain;
            if let Some(scope) = if is_grain { self.pile.lookout(slot) } else { Some(Scope::Share) }
            {
                lookouts.push((slot, scope, self.pen_path(slot, 0.0)));
            }
        }
        for (slot, scope, until) in lookouts {
            self.forecast(slot, 0.0, until, scope);
        }
        while let Some(event) = self.events.pop() {
            if event.ticket != self.balls[event.ball].ticket {
                continue;
            }
            if self.budget.is_exhausted() {
                return self.give_up(event);
            }
            self.budget.spend(EVENT_COST);
            self.handle(event);
            self.impacts += self.reports.len() as u64;
            self.reports.iter().for_each(|&report| observer(self, report));
            self.reports.clear();
            while let Some(slot) = self.changed.pop() {
                let until = self.pen_path(slot, event.time);
                self.forecast(slot, event.time, until, Scope::All);
            }
        }
        self.span
    }

    fn handle(&mut self, event: Event) {
        let Event { time, ball, what, .. } = event;
        self.look_again(ball);
        if let Some(them) = what.other().and_then(|other| self.ball_of(other)) {
            if self.balls[them].path_version != event.their_version {
                return;
            }
            self.wake(them);
        }
        match what {
            Happening::Impact(other) => self.impact(self.contact(ball, other, time), time),
            Happening::Rest(other) => self.come_to_rest(self.contact(ball, other, time), time),
            Happening::Knock(other) => self.knock(self.contact(ball, other, time), time),
            Happening::Clear(line) => self.balls[ball].passing.retain(|passed| *passed != line),
            Happening::Review => self.review(ball, time),
            Happening::Sinking => self.shore_up(ball, time),
            Happening::LookAgain => {}
        }
    }

    /// Asks for a new forecast once the present event has been dealt with.
    pub(super) fn look_again(&mut self, slot: Slot) {
        // Events involve few balls. In the rare long list a double entry only costs a forecast.
        const RECENT: usize = 32;
        if !self.changed.iter().rev().take(RECENT).any(|&listed| listed == slot) {
            self.changed.push(slot);
        }
    }

    /// Brings a ball up to `time` and starts a new path there with the motion of `body`.
    pub(super) fn redirect(&mut self, slot: Slot, body: Body, time: f64) {
        let ball = &mut self.balls[slot];
        if ball.role == Role::Fixed {
            return;
        }
        self.line_work += ball.advance(time);
        (ball.vel, ball.spin) = (body.vel, body.spin);
        ball.path_version = ball.path_version.wrapping_add(1);
        self.look_again(slot);
    }

    /// Holds a ball where it is for the rest of the slice.
    pub(super) fn halt(&mut self, slot: Slot, time: f64) {
        self.redirect(slot, Body::default(), time);
        self.balls[slot].stop();
    }

    /// The last resort: the world holds still from this event, the last moment known to be
    /// safe, to the end of the tick, and the balls that caused it lose their motion.
    fn give_up(&mut self, event: Event) -> f64 {
        self.fallbacks += 1;
        self.events.clear();
        for &slot in &self.awake {
            let ball = &mut self.balls[slot];
            if slot == event.ball || ball.tally.impacts > BUSY_IMPACTS {
                self.line_work += ball.advance(event.time);
                ball.stop();
            }
        }
        event.time
    }
}
