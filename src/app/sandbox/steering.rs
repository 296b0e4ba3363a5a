//! What the keys ask of the player, carried from frames over to ticks.

use carom::Command;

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
#[derive(Debug, Default)]
pub struct Latch {
    held: Steering,
    unseen: Steering,
    /// What the world was last told.
    told: Steering,
}

impl Latch {
    pub fn set(&mut self, steering: Steering) {
        self.held = steering;
        self.unseen = self.unseen.or(steering);
    }

    /// What the world has to be told before its next tick, if anything.
    pub fn take(&mut self) -> Option<Command> {
        let steering = self.held.or(std::mem::take(&mut self.unseen));
        let Steering { left, right, walk, jet } = steering;
        let command = Command::Steer { direction: f64::from(right) - f64::from(left), walk, jet };
        (std::mem::replace(&mut self.told, steering) != steering).then_some(command)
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
        assert_eq!([(); 3].map(|()| latch.take()), [steer(-1.0, true), steer(0.0, false), None]);
    }
}
