//! A *track* is a rectangle that moves and grows at a steady rate, with something inside it.

use crate::math::{Rect, Vec2};

/// Farther out than anything, yet safe to multiply by zero.
const BEYOND: Vec2 = Vec2::splat(1e300);

/// Where it is at the two ends of some stretch of time.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub start: Rect,
    pub end: Rect,
}

impl Track {
    /// It is inside out, and meets nothing.
    pub const NONE: Self = {
        let nowhere = Rect { min: BEYOND, max: Vec2::new(-BEYOND.x, -BEYOND.y) };
        Self { start: nowhere, end: nowhere }
    };

    /// Two tracks over the same time stay apart if one is on the same side of the other at both
    /// ends. A velocity that they share makes no difference to that.
    #[inline(always)]
    pub fn may_meet(&self, other: &Self) -> bool {
        // The least room that `b` leaves to the left of `a`, and below it.
        let room = |a: &Self, b: &Self| (a.start.min - b.start.max).min(a.end.min - b.end.max);
        room(self, other).max(room(other, self)).max_element() <= 0.0
    }

    #[inline(always)]
    pub fn including(&self, other: &Self) -> Self {
        Self { start: around(self.start, other.start), end: around(self.end, other.end) }
    }

    /// The part of it between two shares of its time.
    #[inline(always)]
    pub fn part(&self, shares: [f64; 2]) -> Self {
        let [start, end] = shares.map(|share| Rect {
            min: self.start.min * (1.0 - share) + self.end.min * share,
            max: self.start.max * (1.0 - share) + self.end.max * share,
        });
        Self { start, end }
    }

    /// A rectangle around all of it.
    pub fn sweep(&self) -> Rect {
        around(self.start, self.end)
    }

    /// Twice the x and y of its centre at the start, and at the end.
    pub fn course(&self) -> [f64; 4] {
        let [start, end] = [self.start, self.end].map(|rect| rect.min + rect.max);
        [start.x, start.y, end.x, end.y]
    }
}

#[inline(always)]
fn around(a: Rect, b: Rect) -> Rect {
    Rect { min: a.min.min(b.min), max: a.max.max(b.max) }
}
