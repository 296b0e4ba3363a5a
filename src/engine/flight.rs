//! The event loop: every ball follows its path, and what it meets is dealt with in time order.

use super::ball::Role;
use super::body::Body;
use super::event::{Event, Happening};
use super::forecast::Outlook;
use super::pen::Pen;
use super::report::Observer;
use super::slots::Slot;
use super::tolerance::BUSY_IMPACTS;
use super::{Engine, pile};

/// The operations that an event costs, beside the contacts that it looks at.
const EVENT_COST: usize = 3;

impl Engine {
    /// Runs the slice's events. Returns how far it got, which is all the way unless the budget
    /// ran out.
    pub(super) fn fly(&mut self, observer: Observer) -> f64 {
        let (mut outlook, mut day) = (Outlook::default(), 0);
        self.jolted.clear();
        let mut next_birth = self.next_birth();
        loop {
            let event = self.events.pop(|e| e.ticket == self.balls[e.ball].ticket);
            if let Some((time, nozzle)) = next_birth
                && event.is_none_or(|event| time <= event.time)
            {
                event.inspect(|&event| self.events.push(event));
                self.emit_in_flight(nozzle, time);
                self.look_ahead(time, &mut outlook);
                next_birth = self.next_birth();
                continue;
            }
            let Some(event) = event else { return self.span };
            if self.budget.is_exhausted() {
                return self.give_up(event);
            }
            if std::mem::replace(&mut day, self.events.today()) != day {
                self.prefetch();
            }
            self.budget.spend_alone(EVENT_COST);
            self.handle(event);
            if self.reporting {
                self.show_reports(observer);
            }
            self.look_ahead(event.time, &mut outlook);
        }
    }

    #[inline(always)]
    fn look_ahead(&mut self, now: f64, outlook: &mut Outlook) {
        self.forecast_changed(now, outlook);
        self.take_in(outlook);
        self.pace.sortings += u32::from(self.neighbours.exact.is_untidy());
        self.neighbours.tidy();
    }

    fn forecast_changed(&mut self, now: f64, outlook: &mut Outlook) {
        let renew = |engine: &mut Self, slot| {
            let ball = &mut engine.balls[slot];
            ball.ticket = ball.ticket.wrapping_add(1);
            engine.pen_path(slot, now)
        };
        // What the impact found is of no use once any other ball has a new pen.
        if self.changed.len() > 2 {
            self.nearby.area = Pen::NONE;
        }
        while let Some(slot) = self.changed.pop() {
            let (first, second) =
                (renew(self, slot), self.changed.pop().map(|them| renew(self, them)));
            self.forecast_together(first, second, outlook);
            self.nearby.area = Pen::NONE;
        }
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
            Happening::Clear(line) => {
                self.balls[ball].bonds_mut().passing.retain(|passed| *passed != line)
            }
            Happening::Review => self.review(ball, time),
            Happening::Sinking => self.shore_up(ball, time),
            Happening::Cross(gate) => self.cross(ball, gate, time),
            Happening::Beyond(gate) => self.get_beyond(ball, gate, time),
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
        if self.balls[slot].role == Role::Fixed {
            return;
        }
        self.bring_up_to(slot, time);
        let ball = &mut self.balls[slot];
        if self.reporting {
            self.jolted.push((slot, ball.body_at(time)));
        }
        (ball.vel, ball.spin) = (body.vel, body.spin);
        if ball.role == Role::Grain {
            pile::drop_violent_plan(ball, self.span);
        }
        ball.path_version = ball.path_version.wrapping_add(1);
        self.look_again(slot);
    }

    #[inline(always)]
    fn bring_up_to(&mut self, slot: Slot, time: f64) {
        let free_fall =
            || self.field.free_fall(slot, self.laws.gravity, self.hand.map(|hand| hand.ball));
        self.ledger.advance(&mut self.balls[slot], time, free_fall);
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
        for slot in self.awake.clone() {
            if slot == event.ball || self.tally(slot).impacts > BUSY_IMPACTS {
                self.bring_up_to(slot, event.time);
                self.balls[slot].stop();
            }
        }
        event.time
    }
}
