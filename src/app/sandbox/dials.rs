//! The world's settings, in the form that the sliders show them.

use carom::{Command, Settings};
use glam::DVec2;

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
}

impl Dials {
    pub fn of(settings: &Settings) -> Self {
        let gravity = DVec2::from(settings.gravity);
        let radians = if gravity == DVec2::ZERO { 0.0 } else { gravity.x.atan2(-gravity.y) };
        Self {
            gravity: gravity.x.hypot(gravity.y),
            direction: radians.to_degrees(),
            bounce: settings.bounce,
            friction: settings.friction,
            rolling: settings.rolling,
            attraction: settings.attraction,
            drag: settings.drag,
        }
    }

    /// These dials, except for those that a change of the scene turned from `before` to `after`.
    pub fn overruled(&self, before: &Self, after: &Self) -> Self {
        let pick =
            |dial: fn(&Self) -> f64| dial(if dial(before) == dial(after) { self } else { after });
        Self {
            gravity: pick(|dials| dials.gravity),
            direction: pick(|dials| dials.direction),
            bounce: pick(|dials| dials.bounce),
            friction: pick(|dials| dials.friction),
            rolling: pick(|dials| dials.rolling),
            attraction: pick(|dials| dials.attraction),
            drag: pick(|dials| dials.drag),
        }
    }

    /// The commands that take a world from `earlier` to these dials.
    ///
    /// Untouched dials send nothing, and gravity set back to the `scene`'s gets its exact vector,
    /// which would not survive the trip through an angle.
    pub fn commands_since(&self, earlier: &Self, scene: &Settings) -> Vec<Command> {
        let polar = |dials: &Self| (dials.gravity, dials.direction);
        let gravity = if polar(self) == polar(&Self::of(scene)) {
            scene.gravity
        } else {
            let turn = DVec2::from_angle(self.direction.to_radians());
            turn.rotate(DVec2::new(0.0, -self.gravity)).into()
        };
        let changes = [
            (polar(self) != polar(earlier)).then_some(Command::SetGravity(gravity)),
            (self.bounce != earlier.bounce).then_some(Command::SetBounce(self.bounce)),
            (self.friction != earlier.friction).then_some(Command::SetFriction(self.friction)),
            (self.rolling != earlier.rolling).then_some(Command::SetRolling(self.rolling)),
            (self.attraction != earlier.attraction)
                .then_some(Command::SetAttraction(self.attraction)),
            (self.drag != earlier.drag).then_some(Command::SetDrag(self.drag)),
        ];
        changes.into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use carom::{Scene, World};

    use super::*;

    fn turn(world: &mut World, from: Dials, to: Dials, scene: &Settings) {
        for command in to.commands_since(&from, scene) {
            world.apply(command).unwrap();
        }
    }

    #[test]
    fn gravity_turns_counter_clockwise_and_returns_exactly() {
        let mut world = World::new(&Scene::parse("(world: (gravity: (0.3, -0.7)))").unwrap());
        let scene = world.settings();
        let original = Dials::of(&scene);
        assert!(original.commands_since(&original, &scene).is_empty());

        let sideways = Dials { gravity: 2.0, direction: 90.0, ..original };
        turn(&mut world, original, sideways, &scene);
        assert!(DVec2::from(world.settings().gravity).abs_diff_eq(DVec2::new(2.0, 0.0), 1e-12));

        turn(&mut world, sideways, original, &scene);
        assert_eq!(world.settings().gravity, [0.3, -0.7]);
    }
}
