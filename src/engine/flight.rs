//! The event loop: every ball follows its path, and what it meets is dealt with in time order.

mod backoff;
mod borders;
mod calendar;
mod emit;
mod event_loop;
mod gas;
mod gates;
mod governor;
mod impact;
mod knock;
mod pace;
mod prefetch;
mod strips;
mod wave;

use std::mem::take;

use super::books::{Budget, Ledger, Report};
use super::collide::{Event, Outlook, Scope, View};
use super::handle::BallHandle;
use super::objects::Role;
use super::parallel;
use super::parallel::PIECE;
use super::paths::Step;
use super::scratch::Scratch;
pub use emit::emit_due_balls;
use event_loop::{Audience, EventLoop, take_in};
use gas::Gas;
pub use gates::pass_nudged;
use pace::Pace;
use strips::Strips;

/// A ball with a forecast of its own takes several times as long as the others.
const WARY_PIECE: usize = PIECE / 4;

#[derive(Clone, Debug, Default)]
pub struct Flight {
    pub pace: Pace,
    pub gas: Gas,
    /// Each ball's first event in the slice.
    first_events: Scratch<Vec<Event>>,
    event_loop: Scratch<EventLoop>,
    pub strips: Scratch<Strips>,
}

impl Flight {
    /// Works out the whole slice as that of a gas, and returns whether it is one.
    pub fn fly_as_gas(&mut self, step: &mut Step) -> bool {
        let flown = self.gas.fly(step);
        flown.inspect(|&[travel, impacts]| self.pace.note_gas(travel, impacts)).is_some()
    }

    /// Finds each ball's first event.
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
        self.first_events.clear();
        for outlook in &mut outlooks {
            self.first_events.append(&mut outlook.events);
            take_in(step, outlook);
        }
    }

    /// Runs the slice's events. Returns how far it got, which is all the way unless the budget
    /// ran out.
    pub fn fly(&mut self, step: &mut Step, show: &mut impl FnMut(&Step, &Report)) -> f64 {
        show_reports(step, show);
        let ledger = take(&mut step.books.ledger);
        let mut onlooker = Onlooker { show, ledger, stages: 0, sortings: 0 };
        let reached = if self.strips.fly(step, &self.first_events) {
            self.strips.replay(step, &mut onlooker);
            step.objects.clock.span
        } else {
            self.event_loop.run(step, &self.first_events, &mut onlooker)
        };
        step.books.ledger.join(&onlooker.ledger);
        self.pace.sortings += onlooker.sortings;
        self.strips.expected_events = onlooker.stages;
        reached
    }
}

/// Keeps the books of the real world as its events happen, and shows them.
struct Onlooker<Show> {
    show: Show,
    /// Each stage is added to this as a whole. So it rounds in the same way whichever thread has run
    /// that stage.
    ledger: Ledger,
    stages: usize,
    sortings: u32,
}

impl<Show: FnMut(&Step, &Report)> Audience for Onlooker<Show> {
    #[inline(always)]
    fn end_stage(&mut self, step: &mut Step) {
        self.stages += 1;
        self.sortings += u32::from(step.broad.exact.is_untidy());
        step.broad.tidy();
        self.ledger.join(&step.books.ledger);
        if step.books.reporting {
            step.books.ledger = self.ledger;
            show_reports(step, &mut self.show);
        }
        step.books.ledger = Ledger::default();
    }
}

#[inline(always)]
fn show_reports(step: &mut Step, show: &mut impl FnMut(&Step, &Report)) {
    if step.books.reporting {
        step.books.reports.iter().for_each(|report| show(step, report));
        step.books.reports.clear();
        step.books.jolted.clear();
    }
}
