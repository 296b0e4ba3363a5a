//! Runs a world on a thread of its own, so that no tick, however slow, holds up the window.
//!
//! Once a frame the window sends its [`Request`]s, and shows the newest [`Snapshot`] that has come
//! back. The thread has no clock to follow: it sleeps until it is asked for more time.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;
use std::{mem, thread};

use super::runner::{Reply, Request, Runner};
use super::snapshot::Snapshot;
use super::takes::Keeper;
use crate::timeline::Timeline;

/// How long the thread may run ticks without showing anything. The ticks still due after that are
/// dropped, which slows time down; owing them would only make the next batch later still.
const BATCH_BUDGET: Duration = Duration::from_millis(30);
const STOPPED: &str = "the simulation stopped on an internal error; restart it";

/// The window's end of the thread. Dropping it ends the thread after its current tick.
pub struct Simulation {
    queued: Vec<Request>,
    requests: Sender<Vec<Request>>,
    replies: Receiver<Reply>,
    unanswered: usize,
    snapshot: Snapshot,
    /// The thread gets it with the first thing that is done by hand, so that nobody waits for a
    /// run that has nothing to keep.
    keeper: Option<Keeper>,
}

impl Simulation {
    pub fn start(timeline: Timeline) -> Self {
        let (requests, inbox) = mpsc::channel::<Vec<Request>>();
        let (outbox, replies) = mpsc::channel();
        let (mut runner, snapshot) = without_helpers(|| {
            let mut runner = Runner::new(timeline);
            let snapshot = runner.snapshot(false);
            (runner, snapshot)
        });
        thread::spawn(move || {
            while let Ok(mut batch) = inbox.recv() {
                batch.extend(inbox.try_iter().flatten());
                // Even if nobody listens any more, the last requests belong to the take.
                outbox.send(runner.answer(batch, BATCH_BUDGET)).ok();
            }
            runner.keep_take();
        });
        Self { queued: Vec::new(), requests, replies, unanswered: 0, snapshot, keeper: None }
    }

    pub fn keep_takes(&mut self, keeper: Option<Keeper>) {
        self.keeper = keeper;
    }

    /// Lets the thread finish what it has been asked, keep its take and end. Does not wait for it.
    pub fn end(&mut self) {
        self.send();
        (self.requests, self.unanswered, self.keeper) = (mpsc::channel().0, 0, None);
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

    /// Sends what is queued in one piece, so that it costs the thread only one snapshot.
    pub fn send(&mut self) {
        let count = self.queued.len();
        if count > 0 && self.requests.send(mem::take(&mut self.queued)).is_ok() {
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
        answer.recv().map_err(|_| STOPPED.to_owned())?
    }

    /// Takes in what the thread has finished, and returns a remark on it if there is one.
    pub fn receive(&mut self) -> Option<String> {
        let mut remark = None;
        while self.is_busy() {
            match self.replies.try_recv() {
                Ok(reply) => {
                    self.unanswered -= reply.requests;
                    self.snapshot = reply.snapshot;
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

/// The engine's helper threads may all be in slow ticks of the run that has just been left, and the
/// window must not wait for those.
fn without_helpers<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().num_threads(1).build() {
        Ok(alone) => alone.install(work),
        Err(_) => work(),
    }
}
