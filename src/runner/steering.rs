//! What the keys ask of the player, carried from frames over to ticks.

use crate::world::Command;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steering {
    pub left: bool,
    pub right: bool,
    pub walk: bool,
    pub jet: bool,
}

impl Steering {
    fn or(self, other: Self) -> Self {
        Self {
            left: self.left || other.left,
            right: self.right || other.right,
            walk: self.walk || other.walk,
            jet: self.jet || other.jet,
        }
    }
}

/// Remembers each press until a tick has seen it, so that a tap between two ticks still counts.
#[derive(Debug)]
pub struct Latch {
    held: Steering,
    unseen: Steering,
    /// What the world was last told, unless a replay has told it otherwise since.
    told: Option<Steering>,
}

impl Default for Latch {
    fn default() -> Self {
        let idle = Steering::default();
        Self { held: idle, unseen: idle, told: Some(idle) }
    }
}

impl Latch {
    pub fn set(&mut self, steering: Steering) {
        self.held = steering;
        self.unseen = self.unseen.or(steering);
    }

    pub fn forget_told(&mut self) {
        self.told = None;
    }

    /// What the world has to be told before its next tick, if anything. A replay has its own keys,
    /// and goes on until one is pressed.
    pub fn take(&mut self, replaying: bool) -> Option<Command> {
        let steering = self.held.or(std::mem::take(&mut self.unseen));
        if replaying && steering == Steering::default() {
            self.forget_told();
            return None;
        }
        let Steering { left, right, walk, jet } = steering;
        let command = Command::Steer { direction: f64::from(right) - f64::from(left), walk, jet };
        (self.told.replace(steering) != Some(steering)).then_some(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_ticks_lasts_one_tick() {
        let mut latch = Latch::default();
        latch.set(Steering { left: true, jet: true, ..Steering::default() });
        latch.set(Steering::default());
        let steer = |direction, jet| Some(Command::Steer { direction, walk: false, jet });
        assert_eq!(
            [(); 3].map(|()| latch.take(false)),
            [steer(-1.0, true), steer(0.0, false), None]
        );
    }
}
