//! Carries a change of values over to something that has moved on from them.
//!
//! One rule holds throughout: a value that has been changed from `old` becomes `new`, and every
//! other stays as it is `now`. Each struct is built in full, so a new field has to be thought about.

use super::{Laws, Surface};

pub fn mixed<T: PartialEq>(old: T, new: T, now: T) -> T {
    if old == new { now } else { new }
}

impl Laws {
    pub fn changed(&self, old: &Self, new: &Self) -> Self {
        Self {
            gravity: mixed(old.gravity, new.gravity, self.gravity),
            bounce: mixed(old.bounce, new.bounce, self.bounce),
            friction: mixed(old.friction, new.friction, self.friction),
            static_friction: mixed(old.static_friction, new.static_friction, self.static_friction),
            air: mixed(old.air, new.air, self.air),
            rolling: mixed(old.rolling, new.rolling, self.rolling),
            drag: mixed(old.drag, new.drag, self.drag),
            attraction: mixed(old.attraction, new.attraction, self.attraction),
            softening: mixed(old.softening, new.softening, self.softening),
            coulomb: mixed(old.coulomb, new.coulomb, self.coulomb),
            electric: mixed(old.electric, new.electric, self.electric),
            magnetic: mixed(old.magnetic, new.magnetic, self.magnetic),
            walls: mixed(old.walls, new.walls, self.walls),
            // Time is counted in ticks, so their length cannot change on the way.
            rate: self.rate,
            sleep: mixed(old.sleep, new.sleep, self.sleep),
        }
    }
}

impl Surface {
    pub fn changed(&self, old: &Self, new: &Self) -> Self {
        Self {
            bounce: mixed(old.bounce, new.bounce, self.bounce),
            friction: mixed(old.friction, new.friction, self.friction),
            static_friction: mixed(old.static_friction, new.static_friction, self.static_friction),
        }
    }
}
