//! Asks the memory early for what the next events will need. No result depends on it.
//!
//! Events come in time order, and so from all over a world. In a large one each would spend most of
//! its time waiting for its balls, then for their cells, then for the proxies in those.

use prefetch_index::prefetch_index;

use super::calendar::Calendar;
use crate::engine::collide::Event;
use crate::engine::handle::BallHandle;
use crate::engine::objects::Partner;
use crate::engine::paths::Step;

/// A world of fewer balls is all in the cache anyway.
const LARGE_WORLD: usize = 20_000;

fn balls_of(event: &Event) -> impl Iterator<Item = BallHandle> {
    let partner =
        if let Some(Partner::Ball(them)) = event.what.partner() { Some(them) } else { None };
    [event.ball].into_iter().chain(partner)
}

/// To be called when the calendar has come to a new day. Each step is a day ahead of the one
/// that needs what it fetches.
pub fn prefetch(step: &Step, calendar: &Calendar) {
    if step.paths.awake.len() < LARGE_WORLD {
        return;
    }
    let (exact, ahead) = (&step.broad.exact, |days| calendar.events_of(calendar.today() + days));
    let area_of = |event: &Event| {
        step.broad.chart.proxy(step.objects.balls[event.ball].outline(event.time, 1.0))
    };
    for slot in ahead(3).flat_map(balls_of) {
        let ball = &step.objects.balls[slot];
        prefetch_index(std::slice::from_ref(&ball.pos), 0);
        prefetch_index(std::slice::from_ref(&ball.ticket), 0);
        exact.prefetch_place(slot);
    }
    ahead(2).for_each(|event| exact.prefetch_cells(area_of(event)));
    ahead(1).for_each(|event| exact.prefetch_proxies(area_of(event)));
}
