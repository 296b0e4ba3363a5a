//! Gives each job a thread.

use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use super::{Next, at_once};

pub struct Worker;

impl Worker {
    pub fn stepping<Order: Send + 'static, News: Send + 'static>(
        mut next: Next,
        mut step: impl FnMut(Vec<Order>, &dyn Fn(News)) -> Next + Send + 'static,
        inbox: Receiver<Order>,
        outbox: Sender<News>,
    ) -> Self {
        thread::spawn(move || {
            loop {
                let first = match next {
                    Next::OnOrder => inbox.recv().map_err(TryRecvError::from),
                    Next::After(rest) => {
                        thread::sleep(rest);
                        inbox.try_recv()
                    }
                    Next::Never => return,
                };
                if matches!(first, Err(TryRecvError::Disconnected)) {
                    return;
                }
                let orders = first.into_iter().chain(inbox.try_iter()).collect();
                next = step(orders, &|news| _ = outbox.send(news));
            }
        });
        Self
    }

    pub fn running(task: impl AsyncFnOnce() + Send + 'static) -> Self {
        thread::spawn(move || at_once(task()));
        Self
    }

    pub fn wait_for<T>(&self, answer: &Receiver<T>) -> Option<T> {
        answer.recv().ok()
    }

    pub fn wait_at_most<T>(&self, patience: Duration, answer: &Receiver<T>) -> Option<T> {
        answer.recv_timeout(patience).ok()
    }
}

/// A thread is in nobody's way.
pub fn is_turn_over() -> bool {
    false
}
