//! Takes a slice again until the pulls of the field fit the ways that the balls went in it.

use super::forces::Verdict;
use super::{Engine, Observer, Slice};

/// A take gains about two digits. If it does not, the slice is too long.
const MOST_TAKES: usize = 5;
const LEAST_PROGRESS: f64 = 3.0;
/// How many times as long the next slice may be, after one of so many takes.
const GROWTH: [f64; MOST_TAKES] = [2.0, 1.5, 1.1, 1.0, 0.8];

impl Engine {
    /// Returns whether it has got through the slice. If not, all is as it was, but for a wish for a shorter one.
    pub(super) fn rehearse(&mut self, slice: Slice, is_shortest: bool, observer: Observer) -> bool {
        // Nobody is shown a take that may be thrown away.
        let is_watched = std::mem::take(&mut self.books.reporting);
        let (mut before, mut lesson, mut last_excess) = (self.clone(), None, f64::INFINITY);
        let mut is_through = false;
        for growth in GROWTH {
            let for_showing = lesson.clone().filter(|_| is_watched);
            let verdict = self.take_slice(slice, lesson.take(), &mut |_| {});
            let is_last = growth == GROWTH[MOST_TAKES - 1];
            match verdict {
                _ if self.books.budget.is_strained() => {}
                Verdict::Again(learned, excess)
                    if !is_last
                        && (excess * LEAST_PROGRESS <= last_excess || excess.is_infinite()) =>
                {
                    (lesson, last_excess) = (Some(*learned), excess);
                    before.books.budget = self.books.budget.clone();
                    self.go_back_to(before.clone());
                    continue;
                }
                Verdict::Again(..) | Verdict::TooLong if !is_shortest => {
                    before.books.budget = self.books.budget.clone();
                    self.go_back_to(before);
                    self.field.tempo.trust(slice.span, 0.5);
                    break;
                }
                _ => {}
            }
            if is_watched && self.books.impacts > before.books.impacts {
                self.go_back_to(before);
                self.books.reporting = true;
                self.take_slice(slice, for_showing, observer);
            }
            self.field.tempo.trust(slice.span, growth);
            is_through = true;
            break;
        }
        self.books.reporting = is_watched;
        is_through
    }

    fn go_back_to(&mut self, mut earlier: Self) {
        earlier.flight.strips = std::mem::take(&mut self.flight.strips);
        *self = Self { stopwatch: std::mem::take(&mut self.stopwatch), ..earlier };
    }
}
