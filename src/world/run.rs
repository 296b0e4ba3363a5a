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
    ids: Arc<[BallId]>,
}

impl Run {
    /// The scene at time zero.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Self {
        let scene = scene.into();
        let world = World::new(&scene);
        Self {
            ids: world.engine.objects().serials.iter().copied().map(BallId).collect(),
            scene,
            world,
        }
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
    pub fn step_witnessing(&mut self, witness: impl FnMut(&Instant) + Send) {
        self.world.step_witnessing(witness);
    }

    /// Makes the world time the phases of its ticks from now on, or stop doing so.
    pub fn time_phases(&mut self, wanted: bool) {
        self.world.engine.stopwatch.wanted = wanted;
    }

    /// Lets an event happen. If it is refused, nothing has changed.
    pub fn apply(&mut self, event: &Event) -> Result<(), EventError> {
        match event {
            Event::Command(command) => Ok(self.world.apply(command.clone())?),
            Event::Edit(changes) => Ok(self.edit(changes)?),
        }
    }

    /// Which entry of the scene each ball comes from. It is cheap to make and to clone.
    pub fn origins(&self) -> Origins {
        Origins { scene: self.scene.clone(), ids: self.ids.clone() }
    }
}
