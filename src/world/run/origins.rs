//! The way from a ball of a world back to the entry that it comes from.

use std::ops::Range;
use std::sync::Arc;

use crate::ids::BallId;
use crate::scene::Scene;
use crate::scene::format::SceneFile;

/// The entry of a scene that a ball comes from, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is named after its list")]
pub enum Origin {
    Ball(usize),
    Grid(usize),
    Ring(usize),
}

/// The origins of a scene's balls. Those that commands add have none, and those that commands
/// remove keep theirs.
#[derive(Clone, Debug)]
pub struct Origins {
    pub(super) scene: Arc<Scene>,
    pub(super) ids: Arc<[BallId]>,
}

impl Origins {
    /// Each entry that makes balls, with those balls.
    pub fn all(&self) -> impl Iterator<Item = (Origin, &[BallId])> {
        spans(self.scene.file()).map(|(origin, span)| (origin, &self.ids[span]))
    }

    /// Where one ball comes from.
    pub fn of(&self, ball: BallId) -> Option<Origin> {
        self.all().find(|(_, balls)| balls.contains(&ball)).map(|(origin, _)| origin)
    }

    /// The balls that come from one entry.
    pub fn balls_of(&self, origin: Origin) -> &[BallId] {
        self.all().find(|entry| entry.0 == origin).map_or(&[], |(_, balls)| balls)
    }
}

/// Each entry of a checked file that makes balls, and their places among all of its balls.
pub fn spans(file: &SceneFile) -> impl Iterator<Item = (Origin, Range<usize>)> {
    let balls = (0..file.balls.len()).map(|index| (Origin::Ball(index), 1.0));
    let grids =
        (0..).zip(&file.grids).map(|(at, grid)| (Origin::Grid(at), grid.columns * grid.rows));
    let rings = (0..).zip(&file.rings).map(|(at, ring)| (Origin::Ring(at), ring.count));
    balls.chain(grids).chain(rings).scan(0, |end, (origin, count)| {
        let start = *end;
        *end += count as usize;
        Some((origin, start..*end))
    })
}
