//! Deals with the events of a slice one by one, in time order.

use super::calendar::Calendar;
use super::emit::{emit_in_flight, next_birth};
use super::gates::{cross, get_beyond};
use super::governor::govern;
use super::impact::{impact, stops_ball};
use super::knock::knock;
use super::prefetch::prefetch;
use super::wave::Wave;
use crate::engine::books::Fallback;
use crate::engine::collide::{Event, Happening, Nearby, Outlook, Proxy};
use crate::engine::machine::attend;
use crate::engine::paths::Step;
use crate::engine::solve::{come_to_rest, review, shore_up};
use crate::engine::tolerance::BUSY_IMPACTS;

/// The operations that an event costs, beside the contacts that it looks at.
const EVENT_COST: usize = 3;

/// Who the events are run for.
pub trait Audience {
    /// Says whether an event is to happen. If not, its ball flies on through everything.
    fn admits(&mut self, _: &Step, _: &Event) -> bool {
        true
    }

    /// The balls that an event has changed are about to get new proxies, from the last to the first.
    fn note_changes(&mut self, _: &Step) {}

    fn note_forecasts(&mut self, _: &[Event]) {}

    /// Takes what is in the ledger and the reports. An event has one *stage*, and one more for each
    /// round of a wave or solve of machines.
    fn end_stage(&mut self, step: &mut Step);
}

#[derive(Debug, Default)]
pub struct EventLoop {
    calendar: Calendar<Event>,
    /// What is near the present impact. Its search serves the forecasts after it too.
    nearby: Nearby,
    wave: Wave,
    outlook: Outlook,
}

impl EventLoop {
    /// Runs the `first` events and all that come of them. Returns how far it got, which is all the way
    /// unless the budget ran out.
    pub fn run(&mut self, step: &mut Step, first: &[Event], audience: &mut impl Audience) -> f64 {
        self.calendar.open(step.objects.clock.span, first.len());
        first.iter().for_each(|&event| self.calendar.push(event));
        let (mut birth, mut day) = (next_birth(step.objects), 0);
        loop {
            let event = self.calendar.pop(|e| e.ticket == step.objects.balls[e.ball].ticket);
            if let Some((time, nozzle)) = birth
                && event.is_none_or(|event| time <= event.time)
            {
                event.inspect(|&event| self.calendar.push(event));
                emit_in_flight(step, nozzle, time);
                self.renew_forecasts(step, time, audience);
                birth = next_birth(step.objects);
                continue;
            }
            let Some(event) = event else { return step.objects.clock.span };
            if step.books.budget.is_exhausted() {
                return give_up(step, event);
            }
            if std::mem::replace(&mut day, self.calendar.today()) != day {
                prefetch(step, &self.calendar);
            }
            if audience.admits(step, &event) {
                self.go_through(step, event, audience);
            }
        }
    }

    #[inline(always)]
    fn go_through(&mut self, step: &mut Step, event: Event, audience: &mut impl Audience) {
        step.books.budget.spend_alone(EVENT_COST);
        self.handle(step, event);
        self.govern(step, event.time);
        while self.wave.is_running() {
            audience.end_stage(step);
            self.wave.go_on(step, event.time);
            self.govern(step, event.time);
            self.nearby.area = Proxy::NONE;
        }
        if !step.paths.stirred.is_empty() {
            audience.end_stage(step);
            attend(step, event.time);
            if self.govern(step, event.time) {
                attend(step, event.time);
            }
            self.nearby.area = Proxy::NONE;
        }
        self.renew_forecasts(step, event.time, audience);
    }

    /// Returns whether a top speed has changed a path.
    #[inline(always)]
    fn govern(&mut self, step: &mut Step, now: f64) -> bool {
        let has_slowed = step.objects.has_extras() && !self.wave.is_running() && govern(step, now);
        if has_slowed {
            self.nearby.area = Proxy::NONE;
        }
        has_slowed
    }

    #[inline(always)]
    fn renew_forecasts(&mut self, step: &mut Step, now: f64, audience: &mut impl Audience) {
        // What the impact found is of no use once any other ball has a new proxy.
        if step.paths.changed.len() > 2 {
            self.nearby.area = Proxy::NONE;
            step.paths.changed.sort_unstable();
            step.paths.changed.dedup();
        }
        audience.note_changes(step);
        let renew = |step: &mut Step, slot| {
            let ball = &mut step.objects.balls[slot];
            ball.ticket = ball.ticket.wrapping_add(1);
            step.fit_proxy_to_path(slot, now)
        };
        while let Some(slot) = step.paths.changed.pop() {
            let first = renew(step, slot);
            let second = step.paths.changed.pop().map(|them| renew(step, them));
            step.view().forecast_together(first, second, &mut self.nearby, &mut self.outlook);
            self.nearby.area = Proxy::NONE;
        }
        audience.note_forecasts(&self.outlook.events);
        self.outlook.events.drain(..).for_each(|event| self.calendar.push(event));
        take_in(step, &mut self.outlook);
        audience.end_stage(step);
    }

    fn handle(&mut self, step: &mut Step, event: Event) {
        let Event { time, ball, what, .. } = event;
        step.look_again(ball);
        if let Some(them) = what.partner().and_then(|partner| step.objects.ball_of(partner)) {
            if step.objects.balls[them].path_version != event.their_version {
                return;
            }
            step.wake(them);
        }
        if step.objects.concerns_machine(ball, what.partner()) && is_left_to_machine(step, event) {
            return;
        }
        match what {
            Happening::Impact(partner) => impact(
                step,
                (&mut self.nearby, &mut self.wave),
                step.objects.contact(ball, partner, time),
                time,
            ),
            Happening::Rest(partner) => {
                come_to_rest(step, step.objects.contact(ball, partner, time), time)
            }
            Happening::Knock(partner) => {
                knock(step, step.objects.contact(ball, partner, time), time)
            }
            Happening::Clear(line) => {
                step.objects.balls[ball].bonds_mut().passing.retain(|passed| *passed != line)
            }
            Happening::Review => review(step, ball, time),
            Happening::Sinking => shore_up(step, ball, time),
            Happening::Cross(gate) => cross(step, ball, gate, time),
            Happening::Beyond(gate) => get_beyond(step, ball, gate, time),
            Happening::Touch(_) | Happening::LookAgain => {}
        }
    }
}

/// Stirs the sides of an event in a machine, unless it is one that goes as for any ball.
fn is_left_to_machine(step: &mut Step, Event { time, ball, what, .. }: Event) -> bool {
    match what {
        Happening::Knock(partner) if step.objects.body_of(partner).is_none() => return false,
        Happening::Clear(_) | Happening::Cross(_) | Happening::Beyond(_) | Happening::LookAgain => {
            return false;
        }
        Happening::Impact(partner) | Happening::Knock(partner) => {
            let contact = step.objects.contact(ball, partner, time);
            if !step.objects.blocks(&contact, time) {
                return !stops_ball(step, &contact, time);
            }
        }
        Happening::Rest(_) | Happening::Review | Happening::Sinking | Happening::Touch(_) => {}
    }
    let them = what.partner().and_then(|it| step.objects.body_of(it).or(step.objects.movable(it)));
    step.paths.stirred.extend(them.into_iter().chain([ball]));
    true
}

/// Takes all from an `outlook` but its events.
#[inline(always)]
pub fn take_in(step: &mut Step, outlook: &mut Outlook) {
    if !outlook.tangled.is_empty() {
        step.paths.tangled.append(&mut outlook.tangled);
    }
    step.books.budget.spend_alone(std::mem::take(&mut outlook.operations));
}

/// The last resort: the world holds still from this event, the last moment known to be
/// safe, to the end of the tick, and the balls that caused it lose their motion.
fn give_up(step: &mut Step, event: Event) -> f64 {
    step.books.fallbacks.count(Fallback::TooMuchWork);
    for slot in step.paths.awake.clone() {
        if slot == event.ball || step.tally(slot).impacts > BUSY_IMPACTS {
            step.bring_up_to(slot, event.time);
            step.objects.balls[slot].stop();
            step.carry_lines(slot);
        }
    }
    event.time
}
