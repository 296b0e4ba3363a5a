//! What is kept of a strip's slice, once its thread goes on to the next strip.

use super::flyer::Flyer;
use crate::engine::handle::{BallHandle, Handle};
use crate::engine::objects::Partner;
use crate::engine::parallel::PIECE;

/// An impact that has happened.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub time: f64,
    pub ball: BallHandle,
    pub partner: Partner,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub is_known: bool,
    /// The impacts that the strip's own balls have led, and a list of them if anyone watches.
    pub impacts: u64,
    pub log: Vec<Hit>,
    /// The sums of the histories of all that has touched its lower border, and its upper.
    pub testimony: [u64; 2],
    /// Its own balls that have had impacts, sorted by the pieces that their slots are in.
    flyers: Vec<Flyer>,
    starts: Vec<usize>,
}

impl Outcome {
    /// Takes in the flyers that have `bounced`, in a world with so many `slots`.
    pub fn sum_up<'a>(&mut self, bounced: impl Iterator<Item = &'a Flyer>, slots: usize) {
        let mut owned = Vec::new();
        (self.is_known, self.testimony) = (true, [0; 2]);
        self.starts.clear();
        self.starts.resize(slots.div_ceil(PIECE) + 1, 0);
        for flyer in bounced {
            for (sum, has_touched) in self.testimony.iter_mut().zip(flyer.has_touched) {
                *sum = sum.wrapping_add(if has_touched { flyer.history } else { 0 });
            }
            if flyer.is_owned {
                self.starts[flyer.slot.index() / PIECE] += 1;
                owned.push(flyer);
            }
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        let mut sorted = owned.clone();
        for flyer in owned {
            let start = &mut self.starts[flyer.slot.index() / PIECE];
            *start -= 1;
            sorted[*start] = flyer;
        }
        self.flyers.clear();
        self.flyers.extend(sorted);
    }

    pub fn flyers_in(&self, piece: usize) -> &[Flyer] {
        &self.flyers[self.starts[piece]..self.starts[piece + 1]]
    }
}
