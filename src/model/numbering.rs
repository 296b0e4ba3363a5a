//! Which serial each ball of a scene gets. Its name and its colour go by that, unless it has its own.

use std::collections::BTreeMap;
use std::ops::Range;

/// Serials count from 0. Balls that ask for none go on from the last that has been used.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbering {
    /// By the place of the first ball of a run: its end, and the serial of that first ball.
    runs: BTreeMap<usize, (usize, u64)>,
    /// The end of each run of serials that is taken, by its start.
    taken: BTreeMap<u64, u64>,
    used: u64,
}

impl Numbering {
    /// For a scene in which so many serials count as used.
    pub fn after(used: u64) -> Self {
        Self { used, ..Self::default() }
    }

    /// Gives the balls at `places` the serials from `first` on, unless one of those is taken. So
    /// a copy of a ball gets a new one.
    pub fn ask_for(&mut self, places: Range<usize>, first: u64) {
        let end = first + places.len() as u64;
        if self.taken.range(..end).next_back().is_none_or(|(_, &taken_to)| taken_to <= first) {
            self.taken.insert(first, end);
            self.runs.insert(places.start, (places.end, first));
            self.used = self.used.max(end);
        }
    }

    /// The serials of so many balls, and the first that is left for a later one.
    pub fn serials(&self, balls: usize) -> (Vec<u64>, u64) {
        let (mut serials, mut next) = (Vec::with_capacity(balls), self.used);
        for (&start, &(end, first)) in self.runs.iter().chain([(&balls, &(balls, 0))]) {
            let unasked = (start - serials.len()) as u64;
            serials.extend((next..next + unasked).chain(first..first + (end - start) as u64));
            next += unasked;
        }
        (serials, next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn balls_get_the_serials_that_they_ask_for_unless_those_are_taken() {
        let mut numbering = Numbering::after(8);
        numbering.ask_for(1..2, 5);
        numbering.ask_for(2..4, 4);
        numbering.ask_for(4..7, 0);
        assert_eq!(numbering.serials(8), (vec![8, 5, 9, 10, 0, 1, 2, 11], 12));
        assert_eq!(Numbering::default().serials(3), (vec![0, 1, 2], 3));
    }
}
