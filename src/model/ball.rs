//! A ball.

use super::{Surface, mixed};
use crate::math::Vec2;

pub const DISC_INERTIA: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BallModel {
    pub pos: Vec2,
    pub vel: Vec2,
    pub radius: f64,
    pub mass: f64,
    /// Its moment of inertia, over its mass and the square of its radius.
    pub inertia: f64,
    pub angle: f64,
    pub spin: f64,
    pub surface: Surface,
    pub extras: Extras,
    pub fixed: bool,
    pub solid: bool,
    pub sticky: bool,
    /// Things of one machine pass through each other. 0 is none.
    pub machine: u32,
    pub ignored_by_player: bool,
    /// Whether it is on its way through the one-way lines that it overlaps.
    pub passing: bool,
    /// Whether it is a grain of a pile, whose overlaps carry a load.
    pub piled: bool,
}

/// What the balls of most worlds do without.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extras {
    /// A steady force on its centre.
    pub force: Vec2,
    pub charge: f64,
    pub top_speed: Option<f64>,
}

impl Extras {
    pub fn changed(&self, old: &Self, new: &Self) -> Self {
        Self {
            force: mixed(old.force, new.force, self.force),
            charge: mixed(old.charge, new.charge, self.charge),
            top_speed: mixed(old.top_speed, new.top_speed, self.top_speed),
        }
    }
}

impl BallModel {
    /// A solid ball at rest, with no surface of its own.
    pub fn plain(pos: Vec2, radius: f64, mass: f64) -> Self {
        Self {
            pos,
            vel: Vec2::ZERO,
            radius,
            mass,
            inertia: DISC_INERTIA,
            sticky: false,
            machine: 0,
            angle: 0.0,
            spin: 0.0,
            surface: Surface::default(),
            extras: Extras::default(),
            fixed: false,
            solid: true,
            ignored_by_player: false,
            passing: false,
            piled: false,
        }
    }

    /// Carries a change over to it, by the rule of [`mixed`].
    pub fn changed(&self, old: &Self, new: &Self) -> Self {
        // A velocity makes sense only together with the place that it was meant for.
        let starts_again = (old.pos, old.vel, old.fixed) != (new.pos, new.vel, new.fixed);
        let motion = if starts_again { new } else { self };
        Self {
            pos: motion.pos,
            vel: motion.vel,
            radius: mixed(old.radius, new.radius, self.radius),
            mass: mixed(old.mass, new.mass, self.mass),
            inertia: mixed(old.inertia, new.inertia, self.inertia),
            sticky: mixed(old.sticky, new.sticky, self.sticky),
            machine: mixed(old.machine, new.machine, self.machine),
            angle: mixed(old.angle, new.angle, self.angle),
            spin: mixed(old.spin, new.spin, motion.spin),
            surface: self.surface.changed(&old.surface, &new.surface),
            extras: self.extras.changed(&old.extras, &new.extras),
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
