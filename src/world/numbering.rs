//! What people call the things that a scene gives no name.

use std::borrow::Cow;

use super::{Obstacle, World};
use crate::engine::Objects;

impl World {
    /// What something is called if it has no name.
    pub(crate) fn numbered(&self, thing: Obstacle) -> String {
        numbered(self.engine.objects(), thing)
    }
}

pub(super) fn numbered(objects: &Objects, thing: Obstacle) -> String {
    let line = match thing {
        Obstacle::Ball(ball) => return ball.label(),
        Obstacle::Wall => return "wall".to_owned(),
        Obstacle::Player => return "player".to_owned(),
        Obstacle::Line(line) => line.index(),
    };
    let slot = objects.lines.get(line).and_then(|line| line.body());
    if let Some(place) = slot.and_then(|slot| objects.bodies.iter().position(|&it| it == slot)) {
        return body_name(None, place).into_owned();
    }
    // To people the pieces of an arc are one line.
    let so_far = objects.lines.iter().take(line + 1).map(|line| &line.model);
    format!("line {}", so_far.filter(|it| it.bulge == 0.0 || it.fellows[0] == 0).count())
}

/// A body's name, or else its number, from its `place` among the world's bodies.
pub fn body_name(name: Option<&str>, place: usize) -> Cow<'_, str> {
    name.map_or_else(|| format!("body {}", place + 1).into(), Cow::from)
}
