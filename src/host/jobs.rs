//! Work that goes on beside the window. On a desktop each job has a thread, and in the page they
//! take turns.

#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(target_family = "wasm")]
mod turns;

use std::future::poll_fn;
use std::pin::pin;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
use threads::{Worker, is_turn_over};
#[cfg(target_family = "wasm")]
use turns::{Worker, is_turn_over};
#[cfg(target_family = "wasm")]
pub use turns::{catch_up, work};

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
    worker: Worker,
}

impl<Order: Send + 'static, News: Send + 'static> Job<Order, News> {
    /// Each `step` gets the orders that have come since the last, and a function to tell news with.
    pub fn start(
        first: Next,
        step: impl FnMut(Vec<Order>, &dyn Fn(News)) -> Next + Send + 'static,
    ) -> Self {
        let ((orders, inbox), (outbox, news)) = (mpsc::channel(), mpsc::channel());
        Self { orders: Some(orders), news, worker: Worker::stepping(first, step, inbox, outbox) }
    }

    /// Returns whether the job is still there to get it.
    pub fn order(&self, order: Order) -> bool {
        self.orders.as_ref().is_some_and(|orders| orders.send(order).is_ok())
    }

    /// The oldest that has not been taken. A job that has ended, or has panicked, is `Disconnected`.
    pub fn take_news(&self) -> Result<News, TryRecvError> {
        self.news.try_recv()
    }

    /// The same, after waiting for so long if there is none yet.
    pub fn take_news_within(&self, patience: Duration) -> Result<News, TryRecvError> {
        self.worker.wait_at_most(patience, &self.news).map_or_else(|| self.take_news(), Ok)
    }

    /// For something that an order has asked the job to send.
    pub fn wait_for<T>(&self, answer: &Receiver<T>) -> Option<T> {
        self.worker.wait_for(answer)
    }

    /// Ends the job as dropping it would.
    pub fn dismiss(&mut self) {
        self.orders = None;
    }

    /// The same, and waits until it has ended.
    pub fn finish(&mut self) {
        self.dismiss();
        while self.wait_for(&self.news).is_some() {}
    }
}

impl<News: Send + 'static> Job<(), News> {
    /// One long piece of work, which has to [`pause`] often. It ends by itself: once the job has
    /// been dropped, its news cannot be sent.
    pub fn of_task(task: impl AsyncFnOnce(Sender<News>) + Send + 'static) -> Self {
        let (outbox, news) = mpsc::channel();
        Self { orders: None, news, worker: Worker::running(async move || task(outbox).await) }
    }
}

/// Lets the others have their turn, if they share this thread and it is time.
pub async fn pause() {
    let mut is_due = is_turn_over();
    poll_fn(|_| if std::mem::take(&mut is_due) { Poll::Pending } else { Poll::Ready(()) }).await;
}

/// Does a task here and now, without its pauses.
pub fn at_once<T>(task: impl Future<Output = T>) -> T {
    let mut task = pin!(task);
    loop {
        if let Poll::Ready(outcome) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return outcome;
        }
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
        assert_eq!(quick.take_news_within(Duration::from_secs(60)), Ok(7));
        drop(release);
    }
}
