//! Asks the memory early for what the next events will need. No result depends on it.
//!
//! Events come in time order, and so from all over a world. In a large one each would spend most of
//! its time waiting for its balls, then for their cells, then for the proxies in those.

use super::calendar::Calendar;
use crate::engine::collide::Event;
use crate::engine::handle::BallHandle;
use crate::engine::objects::Partner;
use crate::engine::paths::Step;

/// In a world of fewer balls those are all in the cache anyway, and in one of fewer than the second
/// so is their index.
const MIDDLING_WORLD: usize = 2_000;
const LARGE_WORLD: usize = 20_000;

fn balls_of(event: &Event) -> impl Iterator<Item = BallHandle> {
    let partner =
        if let Some(Partner::Ball(them)) = event.what.partner() { Some(them) } else { None };
    [event.ball].into_iter().chain(partner)
}

/// To be called when the calendar has come to a new day. Each step is a day ahead of the one
/// that needs what it fetches.
pub fn prefetch(step: &Step, calendar: &Calendar<Event>) {
    if step.objects.movable_count < MIDDLING_WORLD {
        return;
    }
    let (exact, ahead) = (&step.broad.exact, |days| calendar.events_of(calendar.today() + days));
    let area_of = |event: &Event| {
        step.broad.chart.proxy(step.objects.balls[event.ball].outline(event.time, 1.0))
    };
    for event in ahead(3) {
        for slot in balls_of(event) {
            step.objects.balls[slot].prefetch();
            exact.prefetch_place(slot);
        }
        if let Some(Partner::Line(line)) = event.what.partner() {
            step.objects.lines[line].prefetch();
        }
    }
    if step.objects.movable_count >= LARGE_WORLD {
        ahead(2).for_each(|event| exact.prefetch_cells(area_of(event)));
        ahead(1).for_each(|event| exact.prefetch_proxies(area_of(event)));
    }
}
