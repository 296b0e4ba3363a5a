//! The world's settings, in the form that the sliders show them.

use glam::DVec2;

use crate::rounding::Decimals;
use crate::scene::{Vector, WorldEntry};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dials {
    /// The strength of gravity.
    pub gravity: f64,
    /// The direction of gravity, in degrees counter-clockwise from straight down.
    pub direction: f64,
    pub bounce: f64,
    pub friction: f64,
    pub rolling: f64,
    pub attraction: f64,
    pub drag: f64,
    pub static_friction: Option<f64>,
    pub air: f64,
    pub electric: DVec2,
    pub magnetic: f64,
}

impl Dials {
    pub fn of(world: &WorldEntry) -> Self {
        let WorldEntry {
            gravity: Vector(gravity),
            bounce,
            friction,
            rolling,
            attraction,
            drag,
            static_friction,
            air,
            electric: Vector(electric),
            magnetic,
            ..
        } = *world;
        let radians = if gravity == DVec2::ZERO { 0.0 } else { gravity.x.atan2(-gravity.y) };
        let (gravity, direction) = (gravity.x.hypot(gravity.y), radians.to_degrees());
        Self {
            gravity,
            direction,
            bounce,
            friction,
            rolling,
            attraction,
            drag,
            static_friction,
            air,
            electric,
            magnetic,
        }
    }

    /// Those of `world`. If its gravity is what these dials ask for, they keep their strength and
    /// direction: a vector of zero has no direction, and any other gives a slightly different one.
    pub fn following(&self, world: &WorldEntry) -> Self {
        if world.gravity == self.gravity_vector() {
            Self { gravity: self.gravity, direction: self.direction, ..Self::of(world) }
        } else {
            Self::of(world)
        }
    }

    /// Gravity that is left alone, or set back to the `saved` one, keeps its exact vector, which
    /// would not survive the trip through an angle.
    pub fn write_to(&self, world: &mut WorldEntry, saved: &WorldEntry) {
        let has_this_gravity = |world: &&WorldEntry| {
            let theirs = Self::of(world);
            (theirs.gravity, theirs.direction) == (self.gravity, self.direction)
        };
        let exact = [world, saved].into_iter().find(has_this_gravity).map(|world| world.gravity);
        let gravity = exact.unwrap_or_else(|| self.gravity_vector());
        let Self {
            bounce,
            friction,
            rolling,
            attraction,
            drag,
            static_friction,
            air,
            magnetic,
            ..
        } = *self;
        let electric = Vector(self.electric);
        *world = WorldEntry {
            gravity,
            bounce,
            friction,
            rolling,
            attraction,
            drag,
            static_friction,
            air,
            electric,
            magnetic,
            ..*world
        };
    }

    fn gravity_vector(&self) -> Vector {
        let turned = DVec2::from_angle(self.direction.to_radians()).rotate(DVec2::NEG_Y);
        Vector(Decimals::resolving(self.gravity).for_sums().round_both(turned * self.gravity))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gravity_turns_counter_clockwise_and_returns_exactly() {
        let saved = WorldEntry { gravity: Vector(DVec2::new(0.3, -0.7) / 3.0), ..<_>::default() };
        let (mut world, original) = (saved.clone(), Dials::of(&saved));

        Dials { gravity: 2.0, direction: 90.0, ..original }.write_to(&mut world, &saved);
        assert_eq!(world.gravity.0, DVec2::new(2.0, 0.0));
        original.write_to(&mut world, &saved);
        assert_eq!(world, saved);
    }

    #[test]
    fn the_direction_outlasts_a_strength_of_zero() {
        let mut world = WorldEntry::default();
        let dials = Dials { gravity: 0.0, direction: 30.0, ..Dials::of(&world) };
        dials.write_to(&mut world, &WorldEntry::default());
        assert_eq!((world.gravity.0, dials.following(&world)), (DVec2::ZERO, dials));
    }
}
