//! Runs a world in a job of its own, so that no tick, however slow, holds up the window.
//!
//! Once a frame the window sends its [`Request`]s, and shows the newest [`Snapshot`] that has come
//! back. The job has no clock to follow: it sleeps until it is asked for more time.

use std::mem;
use std::sync::mpsc::{self, TryRecvError};
use std::time::Duration;

use super::Runner;
use super::request::{Keeper, Reply, Request};
use super::snapshot::Snapshot;
use crate::host::jobs::{Job, Next};
use crate::timeline::Timeline;

/// How long the job may run ticks without showing anything. The ticks still due after that are
/// dropped, which slows time down; owing them would only make the next batch later still.
const BATCH_BUDGET: Duration = Duration::from_millis(30);
const STOPPED: &str = "the simulation stopped on an internal error; restart it";

enum Order {
    Answer(Vec<Request>),
    End,
}

/// The window's end of the job.
pub struct Simulation {
    queued: Vec<Request>,
    job: Job<Order, Reply>,
    unanswered: usize,
    snapshot: Snapshot,
    /// The last that was seen of a run before an edit or a deed cut it short.
    given_up: Option<Snapshot>,
    /// The job gets it with the first thing that is done by hand, so that nobody waits for a
    /// run that has nothing to keep.
    keeper: Option<Keeper>,
}

impl Simulation {
    pub fn start(timeline: Timeline) -> Self {
        let mut runner = Runner::new(timeline);
        let snapshot = runner.snapshot(false).develop();
        let job = Job::start(Next::OnOrder, move |orders, tell| {
            let (mut batch, mut next) = (Vec::new(), Next::OnOrder);
            for order in orders {
                match order {
                    Order::Answer(requests) => batch.extend(requests),
                    Order::End => next = Next::Never,
                }
            }
            // Even if nobody listens any more, the last requests belong to the take.
            if !batch.is_empty() {
                tell(runner.answer(batch, BATCH_BUDGET));
            }
            if matches!(next, Next::Never) {
                runner.keep_take();
            }
            next
        });
        Self { queued: Vec::new(), job, unanswered: 0, snapshot, given_up: None, keeper: None }
    }

    pub fn keep_takes(&mut self, keeper: Option<Keeper>) {
        self.keeper = keeper;
    }

    /// Lets the job finish what it has been asked, keep its take and end. Does not wait for it.
    pub fn end(&mut self) {
        self.send();
        self.job.order(Order::End);
        self.job.dismiss();
        (self.unanswered, self.keeper) = (0, None);
    }

    pub fn queue(&mut self, request: Request) {
        if matches!(request, Request::Deed(..) | Request::Sway(_) | Request::Steer(_)) {
            self.queued.extend(self.keeper.take().map(Request::KeepTakes));
        }
        self.queued.push(request);
    }

    pub fn queue_first(&mut self, request: Request) {
        self.queued.insert(0, request);
    }

    /// Sends what is queued in one piece, so that it costs the job only one snapshot.
    pub fn send(&mut self) {
        let count = self.queued.len();
        if count > 0 && self.job.order(Order::Answer(mem::take(&mut self.queued))) {
            self.unanswered += count;
        }
    }

    /// Reads something from the timeline, and waits for it.
    pub fn read<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(&Timeline) -> Result<T, String> + Send + 'static,
    ) -> Result<T, String> {
        let (outbox, answer) = mpsc::channel();
        self.queue(Request::Read(Box::new(move |timeline| drop(outbox.send(read(timeline))))));
        self.send();
        self.job.wait_for(&answer).ok_or(STOPPED)?
    }

    /// Takes in what the job has finished, and returns a remark on it if there is one.
    pub fn receive(&mut self) -> Option<String> {
        let mut remark = None;
        while self.is_busy() {
            match self.job.take_news() {
                Ok(reply) => {
                    self.unanswered -= reply.requests;
                    let earlier = mem::replace(&mut self.snapshot, reply.snapshot.develop());
                    if self.snapshot.history.span.end() < earlier.history.span.end() {
                        self.given_up = Some(earlier);
                    }
                    remark = reply.remark.or(remark);
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.unanswered = 0;
                    return Some(STOPPED.to_owned());
                }
            }
        }
        remark
    }

    pub fn take_given_up(&mut self) -> Option<Snapshot> {
        self.given_up.take()
    }

    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn snapshot_mut(&mut self) -> &mut Snapshot {
        &mut self.snapshot
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        self.end();
    }
}
