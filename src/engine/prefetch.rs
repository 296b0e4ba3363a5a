//! Asks the memory early for what the next events will need. No result depends on it.
//!
//! Events come in time order, and so from all over a world. In a large one each would spend most of
//! its time waiting for its balls, then for their cells, then for the pens in those.

use prefetch_index::prefetch_index;

use super::Engine;
use super::ball::Other;
use super::event::Event;
use super::slots::Slot;

/// A world of fewer balls is all in the cache anyway.
const LARGE_WORLD: usize = 20_000;

fn balls_of(event: &Event) -> impl Iterator<Item = Slot> {
    let other = if let Some(Other::Ball(them)) = event.what.other() { Some(them) } else { None };
    [event.ball].into_iter().chain(other)
}

impl Engine {
    /// To be called when the calendar has come to a new day. Each step is a day ahead of the one
    /// that needs what it fetches.
    pub(super) fn prefetch(&self) {
        if self.awake.len() < LARGE_WORLD {
            return;
        }
        let (exact, ahead) =
            (&self.neighbours.exact, |days| self.events.events_of(self.events.today() + days));
        let area_of = |event: &Event| {
            self.neighbours.chart.pen(self.balls[event.ball].outline(event.time, 1.0))
        };
        for slot in ahead(3).flat_map(balls_of) {
            let ball = &self.balls[slot];
            prefetch_index(std::slice::from_ref(&ball.pos), 0);
            prefetch_index(std::slice::from_ref(&ball.ticket), 0);
            exact.prefetch_place(slot);
        }
        ahead(2).for_each(|event| exact.prefetch_cells(area_of(event)));
        ahead(1).for_each(|event| exact.prefetch_pens(area_of(event)));
    }
}
