//! Cuts the ticks of a hot crowd into slices, which changes its cost and not its exactness.
//!
//! A ball that gets far from where the slice found it becomes a stray in the index, and every few
//! hundred strays the whole index is sorted again. In shorter slices few get that far. A gas has no
//! such index, but each search in it goes as far as its balls do.

use std::mem::take;

/// A slice costs about as much as this many sortings, so with fewer in it another cannot pay.
const SORTINGS_FOR_MORE: u32 = 4;
const MOST_SLICES: u32 = 32;

/// A smaller index is sorted in next to no time.
const LARGE_CROWD: usize = 2_000;
/// One slice less is tried after this many ticks without any sorting.
const CALM_TICKS: u32 = 4;
/// The radii that a typical ball of a gas should cover in a slice, at most, if it has so many
/// impacts on the way.
const LONG_TRAVEL: f64 = 3.0;
const HOT_IMPACTS: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// In the present tick.
    pub sortings: u32,
    /// That of a hot gas, in a slice of it.
    travel: f64,
    extra_slices: u32,
    calm_ticks: u32,
}

impl Pace {
    /// Learns from the last tick.
    pub fn begin_tick(&mut self, balls: usize) {
        let (sortings, travel) = (take(&mut self.sortings), take(&mut self.travel));
        let is_calm = sortings == 0
            && travel * f64::from(self.slices()) <= LONG_TRAVEL * f64::from(self.extra_slices);
        let is_hot = sortings > SORTINGS_FOR_MORE * self.slices() || travel > LONG_TRAVEL;
        self.calm_ticks = if is_calm { self.calm_ticks + 1 } else { 0 };
        if balls < LARGE_CROWD {
            *self = Self::default();
        } else if is_hot && self.slices() < MOST_SLICES {
            self.extra_slices += 1;
        } else if self.calm_ticks == CALM_TICKS {
            (self.extra_slices, self.calm_ticks) = (self.extra_slices.saturating_sub(1), 0);
        }
    }

    /// A typical ball has covered so many radii in a slice of a gas, and had so many `impacts`.
    pub fn note_gas(&mut self, travel: f64, impacts: f64) {
        self.travel = if impacts > HOT_IMPACTS { travel } else { 0.0 };
    }

    pub fn slices(&self) -> u32 {
        1 + self.extra_slices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_come_while_they_save_sortings_and_go_when_the_crowd_cools() {
        let mut pace = Pace::default();
        let mut slices_with = |sortings| {
            for _ in 0..200 {
                pace.sortings = sortings;
                pace.begin_tick(LARGE_CROWD);
            }
            pace.slices()
        };
        assert_eq!(
            [3 * SORTINGS_FOR_MORE, 1, u32::MAX, 0].map(&mut slices_with),
            [3, 3, MOST_SLICES, 1]
        );
    }
}
