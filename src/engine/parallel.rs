//! Shares work among threads.
//!
//! Work is cut into pieces whose size never depends on the number of threads, and their results
//! are put together in order. So any number of threads gives the same bits.

use std::ops::{Index, IndexMut};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use rayon::Yield;

use super::handle::{BallHandle, Handle, PerBall};

/// Balls in a piece of work. Fewer are not worth handing to another thread.
pub const PIECE: usize = 512;
/// The same for bodies, each of which takes many times as long.
pub const BODY_PIECE: usize = PIECE / 8;
/// How long a thread waits without sleeping. Waking one takes as long as a piece of work does, and
/// a tick has dozens of rounds of them.
const VIGIL: Duration = Duration::from_millis(2);

/// Between two looks for work: about a microsecond.
const PAUSES: usize = 24;
/// Most waits are over within this.
const PROMPT: Duration = Duration::from_micros(1500);

static SHARED_NANOS: AtomicU64 = AtomicU64::new(0);

/// For how long this program has had work on offer to more than one thread. The rest of a run is
/// serial, and no number of cores would shorten it.
pub fn shared_time() -> Duration {
    Duration::from_nanos(SHARED_NANOS.load(Relaxed))
}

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
    let threads = if worth_it { rayon::current_num_threads() } else { 1 };
    if threads == 1 {
        return pieces.map(work).collect();
    }
    let mut tasks: Vec<_> = pieces.map(|piece| (Some(piece), None)).collect();
    let (helpers, unfinished) =
        (threads.min(tasks.len()).saturating_sub(1), AtomicUsize::new(tasks.len()));
    let queue = Mutex::new(tasks.iter_mut());
    // Working from both ends gives each thread much the same pieces each time, still in its cache.
    let work_off = |from_back: bool| {
        let take =
            || queue.lock().ok().and_then(|mut q| if from_back { q.next_back() } else { q.next() });
        while let Some((piece, done)) = take() {
            *done = piece.take().map(&work);
            unfinished.fetch_sub(1, Relaxed);
        }
    };
    let start = Instant::now();
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| {
                work_off(true);
                stay_awake();
            });
        }
        work_off(false);
        spin_until(|| unfinished.load(Relaxed) == 0);
    });
    SHARED_NANOS.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
    tasks.into_iter().filter_map(|(_, done)| done).collect()
}

/// Has this thread watch for more work once it is free, instead of going to sleep.
fn stay_awake() {
    let this = rayon::current_thread_index();
    rayon::spawn(move || {
        if rayon::current_thread_index() == this {
            spin_until(|| rayon::yield_now() != Some(Yield::Idle));
        }
    });
}

/// Gives up after [`VIGIL`].
fn spin_until(mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() && start.elapsed() < VIGIL {
        // Pausing leaves a core's other hardware thread its full speed. Yielding lets a thread run
        // that has no core of its own.
        (0..PAUSES).for_each(|_| std::hint::spin_loop());
        if start.elapsed() > PROMPT {
            std::thread::yield_now();
        }
    }
}

/// Runs a whole `task` on one of the threads that it will share its work with, if it is about
/// enough `balls` to have any to share. They hand over work far sooner among themselves.
pub fn lead(balls: usize, task: impl FnOnce() + Send) {
    if balls > PIECE { rayon::scope(|_| task()) } else { task() }
}

/// The stretch of a [`PerBall`] that one piece of work may change.
pub struct Stretch<'a, T> {
    first: usize,
    items: &'a mut [T],
}

impl<T> PerBall<T> {
    /// Cuts `slots`, which are in order, into pieces, each with the stretch that holds them.
    pub fn pieces<'a>(
        &'a mut self,
        slots: &'a [BallHandle],
    ) -> impl ExactSizeIterator<Item = (&'a [BallHandle], Stretch<'a, T>)> {
        let (mut rest, mut first) = (self.as_mut_slice(), 0);
        slots.chunks(PIECE).map(move |slots| {
            let end = slots[slots.len() - 1].index() + 1;
            let items;
            (items, rest) = std::mem::take(&mut rest).split_at_mut(end - first);
            (slots, Stretch { first: std::mem::replace(&mut first, end), items })
        })
    }
}

impl<T> Index<BallHandle> for Stretch<'_, T> {
    type Output = T;

    fn index(&self, slot: BallHandle) -> &T {
        &self.items[slot.index() - self.first]
    }
}

impl<T> IndexMut<BallHandle> for Stretch<'_, T> {
    fn index_mut(&mut self, slot: BallHandle) -> &mut T {
        &mut self.items[slot.index() - self.first]
    }
}
