//! Lets jobs take turns on the page's only thread, between its frames.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::task::{Context, Waker};
use std::time::Duration;

use super::Next;
use crate::host::clock::Instant;

/// Half a frame. After that a task pauses, and the browser gets its thread back.
const TURN: Duration = Duration::from_millis(8);

/// What a job has made of its turn.
enum Turn {
    Worked,
    /// Without orders it has nothing to do, for so long or at all.
    Idle(Option<Duration>),
    Ended,
}

/// Whether a job may sleep out its rest.
#[derive(Clone, Copy, PartialEq)]
enum Urgency {
    Usual,
    Now,
}

type Entry = (u64, Box<dyn FnMut(Urgency) -> Turn>);

thread_local! {
    /// Whoever is next comes first. A job is not in here during its turn, so it can start others.
    static QUEUE: RefCell<VecDeque<Entry>> = RefCell::default();
    static LAST_NUMBER: Cell<u64> = const { Cell::new(0) };
    static TURN_BEGAN: Cell<Instant> = Cell::new(Instant::now());
}

pub struct Worker(u64);

impl Worker {
    fn enlist(turn: impl FnMut(Urgency) -> Turn + 'static) -> Self {
        LAST_NUMBER.set(LAST_NUMBER.get() + 1);
        QUEUE.with_borrow_mut(|queue| queue.push_back((LAST_NUMBER.get(), Box::new(turn))));
        Self(LAST_NUMBER.get())
    }

    pub fn stepping<Order: 'static, News: 'static>(
        mut next: Next,
        mut step: impl FnMut(Vec<Order>, &dyn Fn(News)) -> Next + 'static,
        inbox: Receiver<Order>,
        outbox: Sender<News>,
    ) -> Self {
        let mut last_step = Instant::now();
        Self::enlist(move |urgency| {
            let first = match next {
                Next::Never => return Turn::Ended,
                Next::After(rest) if urgency == Urgency::Usual && last_step.elapsed() < rest => {
                    return Turn::Idle(Some(rest.saturating_sub(last_step.elapsed())));
                }
                _ => inbox.try_recv(),
            };
            match (&first, &next) {
                (Err(TryRecvError::Disconnected), _) => return Turn::Ended,
                (Err(TryRecvError::Empty), Next::OnOrder) => return Turn::Idle(None),
                _ => {}
            }
            let orders = first.into_iter().chain(inbox.try_iter()).collect();
            next = step(orders, &|news| _ = outbox.send(news));
            last_step = Instant::now();
            Turn::Worked
        })
    }

    pub fn running(task: impl AsyncFnOnce() + 'static) -> Self {
        let mut task = Box::pin(async move { task().await });
        Self::enlist(move |_| {
            let is_done = task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready();
            if is_done { Turn::Ended } else { Turn::Worked }
        })
    }

    pub fn wait_for<T>(&self, answer: &Receiver<T>) -> Option<T> {
        self.wait_at_most(Duration::MAX, answer)
    }

    /// Gives this job every turn until it has answered, or has no more to do.
    pub fn wait_at_most<T>(&self, patience: Duration, answer: &Receiver<T>) -> Option<T> {
        let began = Instant::now();
        while began.elapsed() < patience {
            if let Ok(answer) = answer.try_recv() {
                return Some(answer);
            }
            let place = QUEUE.with_borrow(|queue| queue.iter().position(|it| it.0 == self.0))?;
            if !matches!(give_turn(place, Urgency::Now), Turn::Worked) {
                break;
            }
        }
        answer.try_recv().ok()
    }
}

fn give_turn(place: usize, urgency: Urgency) -> Turn {
    let Some(mut job) = QUEUE.with_borrow_mut(|queue| queue.remove(place)) else {
        return Turn::Ended;
    };
    TURN_BEGAN.set(Instant::now());
    let turn = job.1(urgency);
    if !matches!(turn, Turn::Ended) {
        QUEUE.with_borrow_mut(|queue| queue.push_back(job));
    }
    turn
}

pub fn is_turn_over() -> bool {
    TURN_BEGAN.get().elapsed() >= TURN
}

/// Goes round the jobs for about one turn's time. Returns how soon that is needed again, if no
/// order comes.
pub fn work() -> Option<Duration> {
    let (began, mut idle, mut soonest) = (Instant::now(), 0, None);
    while idle < QUEUE.with_borrow(VecDeque::len) {
        if began.elapsed() >= TURN {
            return Some(Duration::ZERO);
        }
        (idle, soonest) = match give_turn(0, Urgency::Usual) {
            Turn::Idle(wait) => (idle + 1, soonest.into_iter().chain(wait).min()),
            // It may have given orders to any other.
            Turn::Worked | Turn::Ended => (0, None),
        };
    }
    soonest
}

/// Gives every job a turn, even one that rests, since the page may be about to close.
pub fn catch_up() {
    for _ in 0..QUEUE.with_borrow(VecDeque::len) {
        give_turn(0, Urgency::Now);
    }
}
