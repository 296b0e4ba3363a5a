//! Work that goes on beside the window, a step at a time. Here each job has a thread.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

/// When a job wants its next step.
pub enum Next {
    OnOrder,
    /// Orders wait until then.
    After(Duration),
    Never,
}

impl Next {
    pub const AT_ONCE: Self = Self::After(Duration::ZERO);
}

/// Orders go in, and news comes out. Dropping it ends the job once that has had all its orders.
pub struct Job<Order, News> {
    orders: Option<Sender<Order>>,
    news: Receiver<News>,
}

impl<Order: Send + 'static, News: Send + 'static> Job<Order, News> {
    /// Each `step` gets the orders that have come since the last, and a function to tell news with.
    pub fn start(
        first: Next,
        step: impl FnMut(Vec<Order>, &dyn Fn(News)) -> Next + Send + 'static,
    ) -> Self {
        let ((orders, inbox), (outbox, news)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || serve(first, step, &inbox, &outbox));
        Self { orders: Some(orders), news }
    }

    /// Returns whether the job is still there to get it.
    pub fn order(&self, order: Order) -> bool {
        self.orders.as_ref().is_some_and(|orders| orders.send(order).is_ok())
    }

    /// The oldest that has not been taken. A job that has ended, or has panicked, is `Disconnected`.
    pub fn take_news(&self) -> Result<News, TryRecvError> {
        self.news.try_recv()
    }

    /// Ends the job as dropping it would.
    pub fn dismiss(&mut self) {
        self.orders = None;
    }

    /// The same, and waits until it has ended.
    pub fn finish(&mut self) {
        self.dismiss();
        self.news.iter().for_each(drop);
    }
}

fn serve<Order, News>(
    mut next: Next,
    mut step: impl FnMut(Vec<Order>, &dyn Fn(News)) -> Next,
    inbox: &Receiver<Order>,
    outbox: &Sender<News>,
) {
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
}

/// From now on this thread shares no work with the engine's helpers. They may all be in slow ticks
/// of a run that has just been left, and the window must not wait for those.
pub fn do_without_helpers() {
    if rayon::current_thread_index().is_none() {
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
        std::mem::forget(alone.build());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_is_ended_still_gets_all_its_orders_in_turn() {
        let (outbox, seen) = mpsc::channel();
        let mut job = Job::<u32, ()>::start(Next::OnOrder, move |orders, _| {
            orders.into_iter().for_each(|order| outbox.send(order).unwrap());
            Next::After(Duration::from_millis(1))
        });
        assert!((0..100).all(|order| job.order(order)));
        job.finish();
        assert!(seen.try_iter().eq(0..100) && !job.order(100));
    }

    #[test]
    fn a_busy_job_does_not_hold_up_another() {
        let (release, gate) = mpsc::channel::<()>();
        let _busy = Job::<(), ()>::start(Next::AT_ONCE, move |_, _| {
            gate.recv().ok();
            Next::Never
        });
        let quick = Job::<(), u8>::start(Next::AT_ONCE, |_, tell| {
            tell(7);
            Next::Never
        });
        assert_eq!(quick.news.recv_timeout(Duration::from_secs(60)), Ok(7));
        drop(release);
    }
}
