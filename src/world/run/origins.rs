//! The way from a ball of a world back to the entry that it comes from.

use std::sync::Arc;

use crate::ids::BallId;
use crate::scene::Scene;
use crate::scene::spans::{Origin, spans};

/// The origins of a scene's balls. Those that commands add have none, and those that commands
/// remove keep theirs.
#[derive(Clone, Debug)]
pub struct Origins {
    pub(super) scene: Arc<Scene>,
    pub(super) ids: Arc<Vec<BallId>>,
}

impl Origins {
    /// Each entry that makes balls, with those balls.
    pub fn all(&self) -> impl Iterator<Item = (Origin, &[BallId])> {
        spans(self.scene.file()).map(|(origin, span)| (origin, &self.ids[span]))
    }
}
