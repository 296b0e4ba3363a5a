//! An impact that can be looked at after its balls have gone.

use crate::world::{Collision, Instant, Obstacle};

#[derive(Clone, Debug, PartialEq)]
pub struct NamedImpact {
    pub collision: Collision,
    /// Of the ball and of what it hit. Those without one are numbered.
    pub names: [String; 2],
}

impl NamedImpact {
    pub fn at(instant: &Instant) -> Self {
        let collision = instant.collision();
        let name = |thing| name_or_number(instant.name_of(thing), thing);
        Self { names: [Obstacle::Ball(collision.ball), collision.other].map(name), collision }
    }
}

pub fn name_or_number(name: Option<&str>, thing: Obstacle) -> String {
    match (name, thing) {
        (Some(name), _) => name.to_owned(),
        (_, Obstacle::Ball(ball)) => ball.label(),
        (_, Obstacle::Line(line)) => format!("line {}", line.index() + 1),
        (_, Obstacle::Player) => "player".to_owned(),
        _ => "wall".to_owned(),
    }
}
