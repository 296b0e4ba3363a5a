//! A scene together with the world that runs from it, so that editing the one changes the other.

mod carry;
mod lineage;
mod origins;
mod present;
mod restyle;

use std::sync::Arc;

use super::World;
use super::event::{Event, EventError};
use super::instant::Instant;
use crate::ids::BallId;
use crate::scene::Scene;
pub use origins::Origins;

/// A scene and its world. A clone is a complete snapshot.
#[derive(Clone, Debug)]
pub struct Run {
    scene: Arc<Scene>,
    world: World,
    /// The id of each of the scene's balls, in the scene's order. Some may have been removed.
    ids: Arc<Vec<BallId>>,
}

impl Run {
    /// The scene at time zero.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Self {
        let scene = scene.into();
        let world = World::new(&scene);
        let ids = world
            .engine
            .objects()
            .serials
            .iter()
            .take(scene.model().balls.len())
            .copied()
            .map(BallId)
            .collect();
        Self { ids: Arc::new(ids), scene, world }
    }

    /// The scene, with every edit so far.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// As [`World::step`].
    pub fn step(&mut self) {
        self.world.step();
    }

    /// Advances by one tick, and shows `witness` the instant of each impact.
    pub fn step_witnessing(&mut self, mut witness: impl FnMut(&Instant) + Send) {
        self.world.tick(Some(&mut witness));
    }

    /// Makes the world time the phases of its ticks from now on, or stop doing so.
    pub fn time_phases(&mut self, wanted: bool) {
        self.world.engine.stopwatch.wanted = wanted;
    }

    /// Lets an event happen. If it is refused, nothing has changed.
    pub fn apply(&mut self, event: &Event) -> Result<(), EventError> {
        self.apply_all([event])
    }

    /// Lets those of these events happen that are not refused, and returns the first refusal.
    pub fn apply_all<'a>(
        &mut self,
        events: impl IntoIterator<Item = &'a Event>,
    ) -> Result<(), EventError> {
        let (mut events, mut verdict, mut is_edited) =
            (events.into_iter().peekable(), Ok(()), false);
        while let Some(event) = events.next() {
            let done = match event {
                Event::Command(command) => self.world.apply(command.clone()).map_err(Into::into),
                Event::Edit(changes) => {
                    self.edit(changes).map(|()| is_edited = true).map_err(Into::into)
                }
            };
            verdict = verdict.and(done);
            let edits_end = !matches!(events.peek(), Some(Event::Edit(_)));
            if edits_end && std::mem::take(&mut is_edited) && self.world.ticks() == 0 {
                // The run is then, to the last bit, the one that the saved scene will give.
                *self = Self::new(Arc::clone(&self.scene));
            }
        }
        verdict
    }

    /// Which entry of the scene each ball comes from. It is cheap to make and to clone.
    pub fn origins(&self) -> Origins {
        Origins { scene: self.scene.clone(), ids: self.ids.clone() }
    }
}
