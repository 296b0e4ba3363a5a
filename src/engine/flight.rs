//! The event loop: every ball follows its path, and what it meets is dealt with in time order.

mod calendar;
mod emit;
mod gas;
mod gates;
mod governor;
mod impact;
mod knock;
mod pace;
mod prefetch;
mod wave;

use super::books::{Budget, Fallback, Report};
use super::collide::{Event, Happening, Nearby, Outlook, Proxy, Scope, View};
use super::handle::BallHandle;
use super::machine::attend;
use super::objects::Role;
use super::parallel;
use super::parallel::PIECE;
use super::paths::Step;
use super::scratch::Scratch;
use super::solve::{come_to_rest, review, shore_up};
use super::tolerance::BUSY_IMPACTS;
use calendar::Calendar;
pub use emit::emit_due_balls;
use emit::{emit_in_flight, next_birth};
use gas::Gas;
pub use gates::pass_nudged;
use gates::{cross, get_beyond};
use governor::govern;
use impact::{impact, stops_ball};
use knock::knock;
use pace::Pace;
use prefetch::prefetch;
use wave::Wave;

/// The operations that an event costs, beside the contacts that it looks at.
const EVENT_COST: usize = 3;
/// A ball with a forecast of its own takes several times as long as the others.
const WARY_PIECE: usize = PIECE / 4;

#[derive(Clone, Debug, Default)]
pub struct Flight {
    pub pace: Pace,
    pub gas: Gas,
    calendar: Scratch<Calendar<Event>>,
    /// What is near the present impact. Its search serves the forecasts after it too.
    nearby: Nearby,
    wave: Scratch<Wave>,
}

impl Flight {
    /// Works out the whole slice as that of a gas, and returns whether it is one.
    pub fn fly_as_gas(&mut self, step: &mut Step) -> bool {
        let flown = self.gas.fly(step);
        flown.inspect(|&[travel, impacts]| self.pace.note_gas(travel, impacts)).is_some()
    }

    /// Fills the calendar with each ball's first event.
    pub fn forecast_all(&mut self, step: &mut Step, lookouts: &[(BallHandle, Scope)]) {
        let exact = step
            .paths
            .launch
            .special
            .iter()
            .filter(|&&slot| step.objects.balls[slot].role == Role::Exact);
        let mut wary: Vec<_> =
            exact.map(|&slot| (slot, Scope::Bonds)).chain(lookouts.iter().copied()).collect();
        step.broad.launch_swift(step.objects, &mut wary, step.paths.awake.len());
        let wary: Vec<_> = wary
            .into_iter()
            .map(|(slot, scope)| (step.fit_proxy_to_path(slot, 0.0), scope))
            .collect();
        step.broad.tidy();

        let shares = step.broad.exact.shares(PIECE).map(|share| (share, &wary[..0]));
        let pieces = wary.chunks(WARY_PIECE).map(|wary| (0..0, wary)).chain(shares);
        let worth_sharing = step.broad.exact.len() + wary.len() > PIECE;
        let mut outlooks = parallel::share_if(worth_sharing, pieces, |(share, wary)| {
            // Threads that spent from one budget would keep taking it from each other's caches.
            let (mut outlook, budget) = (Outlook::default(), Budget::default());
            let view = View { budget: &budget, ..step.view() };
            view.forecast_pairs(share, &mut outlook);
            wary.iter().for_each(|&(path, scope)| view.forecast(path, scope, &mut outlook));
            outlook.operations += budget.spent() as usize;
            outlook
        });
        if !step.broad.swift.is_empty() {
            outlooks.push(step.view().forecast_swift());
        }
        if !step.objects.gates.is_empty() {
            let mut outlook = Outlook::default();
            step.view().forecast_gates(&mut outlook);
            outlooks.push(outlook);
        }
        self.calendar.open(
            step.objects.clock.span,
            outlooks.iter().map(|outlook| outlook.events.len()).sum(),
        );
        outlooks.iter_mut().for_each(|outlook| self.take_in(step, outlook));
    }

    /// Runs the slice's events. Returns how far it got, which is all the way unless the budget
    /// ran out.
    pub fn fly(&mut self, step: &mut Step, show: &mut impl FnMut(&Step, &Report)) -> f64 {
        let (mut outlook, mut day) = (Outlook::default(), 0);
        show_reports(step, show);
        let mut birth = next_birth(step.objects);
        loop {
            let event = self.calendar.pop(|e| e.ticket == step.objects.balls[e.ball].ticket);
            if let Some((time, nozzle)) = birth
                && event.is_none_or(|event| time <= event.time)
            {
                event.inspect(|&event| self.calendar.push(event));
                emit_in_flight(step, nozzle, time);
                self.renew_forecasts(step, time, &mut outlook);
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
            step.books.budget.spend_alone(EVENT_COST);
            self.handle(step, event);
            self.govern(step, event.time);
            show_reports(step, show);
            while self.wave.is_running() {
                self.wave.go_on(step, event.time);
                self.govern(step, event.time);
                self.nearby.area = Proxy::NONE;
                show_reports(step, show);
            }
            if !step.paths.stirred.is_empty() {
                attend(step, event.time);
                if self.govern(step, event.time) {
                    attend(step, event.time);
                }
                self.nearby.area = Proxy::NONE;
                show_reports(step, show);
            }
            self.renew_forecasts(step, event.time, &mut outlook);
        }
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
    fn renew_forecasts(&mut self, step: &mut Step, now: f64, outlook: &mut Outlook) {
        self.forecast_changed(step, now, outlook);
        self.take_in(step, outlook);
        self.pace.sortings += u32::from(step.broad.exact.is_untidy());
        step.broad.tidy();
    }

    fn forecast_changed(&mut self, step: &mut Step, now: f64, outlook: &mut Outlook) {
        let renew = |step: &mut Step, slot| {
            let ball = &mut step.objects.balls[slot];
            ball.ticket = ball.ticket.wrapping_add(1);
            step.fit_proxy_to_path(slot, now)
        };
        // What the impact found is of no use once any other ball has a new proxy.
        if step.paths.changed.len() > 2 {
            self.nearby.area = Proxy::NONE;
            step.paths.changed.sort_unstable();
            step.paths.changed.dedup();
        }
        while let Some(slot) = step.paths.changed.pop() {
            let first = renew(step, slot);
            let second = step.paths.changed.pop().map(|them| renew(step, them));
            step.view().forecast_together(first, second, &mut self.nearby, outlook);
            self.nearby.area = Proxy::NONE;
        }
    }

    /// Puts what was found in the calendar, and leaves `outlook` empty.
    #[inline(always)]
    fn take_in(&mut self, step: &mut Step, outlook: &mut Outlook) {
        while let Some(event) = outlook.events.pop() {
            self.calendar.push(event);
        }
        if !outlook.tangled.is_empty() {
            step.paths.tangled.append(&mut outlook.tangled);
        }

        step.books.budget.spend_alone(std::mem::take(&mut outlook.operations));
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

#[inline(always)]
fn show_reports(step: &mut Step, show: &mut impl FnMut(&Step, &Report)) {
    if step.books.reporting {
        step.books.reports.iter().for_each(|report| show(step, report));
        step.books.reports.clear();
        step.books.jolted.clear();
    }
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
