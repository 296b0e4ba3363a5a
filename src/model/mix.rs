//! Carries a change of values over to something that has moved on from them.
//!
//! One rule holds throughout: a value that has been changed from `old` becomes `new`, and every
//! other stays as it is `now`. Each struct is built in full, so a new field has to be thought about.

use super::{BallModel, Laws, Surface};

pub fn mixed<T: PartialEq>(old: T, new: T, now: T) -> T {
    if old == new { now } else { new }
}

impl Laws {
    pub fn changed(&self, old: &Self, new: &Self) -> Self {
        Self {
            gravity: mixed(old.gravity, new.gravity, self.gravity),
            bounce: mixed(old.bounce, new.bounce, self.bounce),
            friction: mixed(old.friction, new.friction, self.friction),
            rolling: mixed(old.rolling, new.rolling, self.rolling),
            drag: mixed(old.drag, new.drag, self.drag),
            attraction: mixed(old.attraction, new.attraction, self.attraction),
            softening: mixed(old.softening, new.softening, self.softening),
            walls: mixed(old.walls, new.walls, self.walls),
            // Time is counted in ticks, so their length cannot change on the way.
            rate: self.rate,
            sleep: mixed(old.sleep, new.sleep, self.sleep),
        }
    }
}

impl BallModel {
    pub fn changed(&self, old: &Self, new: &Self) -> Self {
        // A velocity makes sense only together with the place that it was meant for.
        let starts_again = (old.pos, old.vel, old.fixed) != (new.pos, new.vel, new.fixed);
        let motion = if starts_again { new } else { self };
        Self {
            pos: motion.pos,
            vel: motion.vel,
            radius: mixed(old.radius, new.radius, self.radius),
            mass: mixed(old.mass, new.mass, self.mass),
            angle: mixed(old.angle, new.angle, self.angle),
            spin: mixed(old.spin, new.spin, motion.spin),
            surface: Surface {
                bounce: mixed(old.surface.bounce, new.surface.bounce, self.surface.bounce),
                friction: mixed(old.surface.friction, new.surface.friction, self.surface.friction),
            },
            fixed: motion.fixed,
            solid: mixed(old.solid, new.solid, self.solid),
            ignored_by_player: mixed(
                old.ignored_by_player,
                new.ignored_by_player,
                self.ignored_by_player,
            ),
            passing: mixed(old.passing, new.passing, motion.passing),
            piled: mixed(old.piled, new.piled, motion.piled),
        }
    }
}
