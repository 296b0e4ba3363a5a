//! Keeps a copy of unsaved work on disk, in a job of its own so that no edit waits for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::host::files::{Abandoned, Folders, Recovery, SaveError, Work};
use crate::host::jobs::{Job, Next};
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
    job: Job<Order, SaveError>,
    kept: Option<Arc<Scene>>,
}

impl Safeguard {
    pub fn start(folders: Folders) -> Self {
        let mut copier = Copier { folders, store: None, is_failing: false };
        let job = Job::start(Next::OnOrder, move |orders, tell| copier.obey(orders, tell));
        Self { job, kept: None }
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
            self.job.order(unsaved.map_or(Order::Clear, |(_, path)| {
                Order::Keep(Box::new(as_seen()), path.map(PathBuf::from))
            }));
        }
    }

    /// To be called after the [update](Self::update) that has the recovered scene.
    pub fn supersede(&self, recovered: Abandoned) {
        self.job.order(Order::Supersede(recovered));
    }

    /// Why no copy can be kept. That is told once, and again only after a copy has succeeded.
    pub fn take_failure(&self) -> Option<SaveError> {
        self.job.take_news().ok()
    }

    /// Deletes the copy, and waits until that is done.
    pub fn close(mut self) {
        self.job.order(Order::Clear);
        self.job.finish();
    }
}

struct Copier {
    folders: Folders,
    /// It is made only when there is work for it, so that merely playing writes nothing.
    store: Option<Recovery>,
    is_failing: bool,
}

impl Copier {
    fn obey(&mut self, orders: Vec<Order>, tell: &dyn Fn(SaveError)) -> Next {
        let (recovered, mut updates): (Vec<_>, Vec<_>) =
            orders.into_iter().partition(|order| matches!(order, Order::Supersede(_)));
        let mut next = Next::OnOrder;
        match updates.pop() {
            Some(Order::Keep(scene, path)) => {
                let failure = self.keep(&Work { path, text: scene.to_text() }).err();
                let was_failing = std::mem::replace(&mut self.is_failing, failure.is_some());
                failure.into_iter().filter(|_| !was_failing).for_each(tell);
                next = Next::After(REST);
            }
            Some(_) => self.store.iter().for_each(Recovery::clear),
            None => {}
        }
        for order in recovered {
            if let (Order::Supersede(work), false) = (order, self.is_failing) {
                work.discard();
            }
        }
        next
    }

    fn keep(&mut self, work: &Work) -> Result<(), SaveError> {
        match &mut self.store {
            Some(store) => store.keep(work),
            None => self.store.insert(Recovery::start(&self.folders)?).keep(work),
        }
    }
}
