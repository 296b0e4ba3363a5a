//! Shares work among threads.
//!
//! Work is cut into pieces whose size never depends on the number of threads, and their results
//! are put together in order. So any number of threads gives the same bits.

use std::ops::{Index, IndexMut};

use rayon::prelude::*;

use super::slots::{BySlot, Slot};

/// Balls in a piece of work. Fewer are not worth handing to another thread.
pub const PIECE: usize = 1024;

/// Does `work` on each piece, and returns the results in order.
pub fn share<Piece: Send, Done: Send>(
    pieces: impl ExactSizeIterator<Item = Piece>,
    work: impl Fn(Piece) -> Done + Sync + Send,
) -> Vec<Done> {
    share_if(pieces.len() > 1, pieces, work)
}

/// The same, but on this thread alone unless it is `worth_it`.
pub fn share_if<Piece: Send, Done: Send>(
    worth_it: bool,
    pieces: impl Iterator<Item = Piece>,
    work: impl Fn(Piece) -> Done + Sync + Send,
) -> Vec<Done> {
    if !worth_it || rayon::current_num_threads() == 1 {
        pieces.map(work).collect()
    } else {
        pieces.collect::<Vec<_>>().into_par_iter().map(work).collect()
    }
}

/// Runs a whole `task` on one of the threads that it will share its work with, if it is about
/// enough `balls` to have any to share. They hand over work far sooner among themselves.
pub fn lead(balls: usize, task: impl FnOnce() + Send) {
    if balls > PIECE { rayon::scope(|_| task()) } else { task() }
}

/// The stretch of a [`BySlot`] that one piece of work may change.
pub struct Stretch<'a, T> {
    first: Slot,
    items: &'a mut [T],
}

impl<T> BySlot<T> {
    /// Cuts `slots`, which are in order, into pieces, each with the stretch that holds them.
    pub fn pieces<'a>(
        &'a mut self,
        slots: &'a [Slot],
    ) -> impl ExactSizeIterator<Item = (&'a [Slot], Stretch<'a, T>)> {
        let (mut rest, mut first) = (self.0.as_mut_slice(), 0);
        slots.chunks(PIECE).map(move |slots| {
            let end = slots[slots.len() - 1] + 1;
            let items;
            (items, rest) = std::mem::take(&mut rest).split_at_mut((end - first) as usize);
            (slots, Stretch { first: std::mem::replace(&mut first, end), items })
        })
    }
}

impl<T> Index<Slot> for Stretch<'_, T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        &self.items[(slot - self.first) as usize]
    }
}

impl<T> IndexMut<Slot> for Stretch<'_, T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.items[(slot - self.first) as usize]
    }
}
