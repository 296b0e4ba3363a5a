//! Keeps a copy of unsaved work on disk, from a thread of its own so that no edit waits for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::files::{Abandoned, Folders, Recovery, SaveError, Work};
use crate::scene::{Scene, SceneFile};

/// The rest after each copy, so that a drag does not write one on every frame. A crash costs at
/// most this much work.
const REST: Duration = Duration::from_millis(250);

enum Order {
    Keep(Box<SceneFile>, Option<PathBuf>),
    Clear,
    /// Deletes recovered work, once there is a new copy of it.
    Supersede(Abandoned),
}

pub struct Safeguard {
    orders: Sender<Order>,
    thread: JoinHandle<()>,
    failures: Receiver<SaveError>,
    kept: Option<Arc<Scene>>,
}

impl Safeguard {
    pub fn start(folders: Folders) -> Self {
        let (orders, inbox) = mpsc::channel();
        let (failure, failures) = mpsc::channel();
        let thread = thread::spawn(move || serve(&folders, &inbox, &failure));
        Self { orders, thread, failures, kept: None }
    }

    /// Brings the copy up to date: `unsaved` is the scene and its file, if there is work to lose.
    /// `as_seen` gives that scene with the present view.
    pub fn update(
        &mut self,
        unsaved: Option<(&Arc<Scene>, Option<&Path>)>,
        as_seen: impl FnOnce() -> SceneFile,
    ) {
        if self.kept.as_ref().map(Arc::as_ptr) != unsaved.map(|it| Arc::as_ptr(it.0)) {
            self.kept = unsaved.map(|it| Arc::clone(it.0));
            self.send(unsaved.map_or(Order::Clear, |(_, path)| {
                Order::Keep(Box::new(as_seen()), path.map(PathBuf::from))
            }));
        }
    }

    /// To be called after the [update](Self::update) that has the recovered scene.
    pub fn supersede(&self, recovered: Abandoned) {
        self.send(Order::Supersede(recovered));
    }

    /// Why no copy can be kept. That is told once, and again only after a copy has succeeded.
    pub fn take_failure(&self) -> Option<SaveError> {
        self.failures.try_recv().ok()
    }

    /// Deletes the copy, and waits until that is done.
    pub fn close(self) {
        self.send(Order::Clear);
        drop(self.orders);
        self.thread.join().ok();
    }

    fn send(&self, order: Order) {
        // The thread outlives the sender, short of a panic, which has then been reported.
        self.orders.send(order).ok();
    }
}

fn serve(folders: &Folders, inbox: &Receiver<Order>, failures: &Sender<SaveError>) {
    let (mut store, mut is_failing) = (None, false);
    while let Ok(first) = inbox.recv() {
        let (recovered, mut updates): (Vec<_>, Vec<_>) = [first]
            .into_iter()
            .chain(inbox.try_iter())
            .partition(|order| matches!(order, Order::Supersede(_)));
        let wrote = matches!(updates.last(), Some(Order::Keep(..)));
        match updates.pop() {
            Some(Order::Keep(scene, path)) => {
                let failure = keep(&mut store, folders, &Work { path, text: scene.to_text() });
                let was_failing = std::mem::replace(&mut is_failing, failure.is_err());
                if let (Err(failure), false) = (failure, was_failing) {
                    failures.send(failure).ok();
                }
            }
            Some(_) => store.iter().for_each(Recovery::clear),
            None => {}
        }
        for order in recovered {
            if let (Order::Supersede(work), false) = (order, is_failing) {
                work.discard();
            }
        }
        if wrote {
            thread::sleep(REST);
        }
    }
}

/// The store is made only when there is work for it, so that merely playing writes nothing.
fn keep(store: &mut Option<Recovery>, folders: &Folders, work: &Work) -> Result<(), SaveError> {
    match store {
        Some(store) => store.keep(work),
        None => store.insert(Recovery::start(folders)?).keep(work),
    }
}
