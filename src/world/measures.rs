//! What can be measured of a world: its energy account, its balls and the forces on them.

use std::time::Duration;

use super::{Obstacle, World};
use crate::engine::{Force, Ledger, Measure, measure};

/// The energy that there is, and how it came to be so.
#[derive(Clone, Copy, Debug)]
pub struct Account {
    /// What there was at the start.
    pub opening: f64,
    /// What there is now.
    pub now: Measure,
    /// The work and the losses between.
    pub ledger: Ledger,
}

impl Account {
    /// What no recorded work or loss explains, which is the engine's error.
    pub fn unexplained(&self) -> f64 {
        self.now.energy() - self.opening - self.ledger.net()
    }
}

impl World {
    /// With many attracting balls it takes as long to work out as a tick does.
    pub(crate) fn account(&self) -> Account {
        Account { opening: self.opening_energy, now: self.measure_all(), ledger: self.ledger() }
    }

    /// Whether balls pull or push each other from afar, which makes their energy slow to sum.
    pub(crate) fn has_pair_forces(&self) -> bool {
        self.engine.objects().has_pair_forces()
    }

    /// Where the energy has gone to and come from.
    pub(crate) fn ledger(&self) -> Ledger {
        self.engine.books().ledger
    }

    /// Measures all balls that can move.
    pub(crate) fn measure_all(&self) -> Measure {
        measure(self.engine.objects(), None, 0.0, &[])
    }

    /// Measures one ball or body, if it is there.
    pub(crate) fn measure(&self, mover: Obstacle) -> Option<Measure> {
        let objects = self.engine.objects();
        Some(measure(objects, Some(self.cast.slot_of_mover(objects, mover)?), 0.0, &[]))
    }

    /// The lasting forces on some balls and bodies, in their order.
    pub(crate) fn forces_on(&self, balls: &[Obstacle]) -> Vec<(Obstacle, Force)> {
        self.loads(balls, &[]).0
    }

    /// The same and the tensions of some links, for the price of one.
    pub(crate) fn loads(
        &self,
        balls: &[Obstacle],
        links: &[usize],
    ) -> (Vec<(Obstacle, Force)>, Vec<Option<f64>>) {
        if balls.is_empty() && links.is_empty() {
            return Default::default();
        }
        let diagrams = self.engine.free_bodies();
        let forces = |&ball: &Obstacle| {
            let slot = self.cast.slot_of_mover(self.engine.objects(), ball).into_iter();
            slot.flat_map(|slot| diagrams.forces_on(slot)).map(move |force| (ball, force))
        };
        let tensions = links.iter().map(|&link| diagrams.tension(link));
        (balls.iter().flat_map(forces).collect(), tensions.collect())
    }

    /// The newtons with which a link pulls, or that a hinge bears, by its place among the scene's
    /// links. One that is cut has none.
    pub(crate) fn tension(&self, link: usize) -> Option<f64> {
        self.engine.free_bodies().tension(link)
    }

    /// The name and the time of each phase of the last tick that was timed.
    pub(crate) fn phase_times(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.engine.stopwatch.phases()
    }
}

#[cfg(test)]
mod tests {
    use crate::math::Vec2;
    use crate::world::{Obstacle, Run};
    use crate::{Scene, World};

    const FIELDS: &str = "(world: (gravity: (0, 0), air: 2, coulomb: 3, electric: (0, 1), magnetic: 4,
        static_friction: 0.5), balls: [(pos: (0, 0), vel: (2, 0), radius: 0.5, charge: 2, force: (5, 6),
        top_speed: 2.5, static_friction: 0.3), (pos: (2, 0), charge: 1, fixed: true)],
        lines: [(from: (9, 9), to: (8, 9), mass: 1, force: (1, 2), static_friction: 0.2)])";

    #[test]
    fn each_field_has_its_own_force() {
        let world = World::new(&Scene::parse(FIELDS).unwrap());
        let forces = world.forces_on(&[Obstacle::Ball(world.balls().next().unwrap().id)]);
        let wanted = [
            ("applied", Vec2::new(5.0, 6.0)),
            ("air", Vec2::NEG_X * std::f64::consts::PI),
            ("electric", Vec2::new(-1.5, 2.0)),
            ("magnetic", Vec2::NEG_Y * 16.0),
        ];
        assert_eq!(forces.len(), wanted.len());
        for ((_, force), (name, vector)) in forces.into_iter().zip(wanted) {
            assert!(force.kind.name() == name && force.vector.distance(vector) < 1e-5, "{force:?}");
        }
    }

    #[test]
    fn a_saved_moment_keeps_the_fields_and_what_feels_them() {
        let mut run = Run::new(Scene::parse(FIELDS).unwrap());
        (0..3).for_each(|_| run.step());
        let saved = run.present().unwrap();
        let [before, after] = [run.scene().model(), saved.model()].map(|it| {
            let (ball, body) = (it.balls[0].1, it.bodies[0].force);
            (it.laws, ball.extras, ball.surface, body, it.lines[0].1.surface)
        });
        assert_eq!(before, after);
    }

    #[test]
    fn each_kind_of_link_bears_the_weight_on_it() {
        let scene = r#"(world: (gravity: (0, -10)),
            balls: [(name: "a", pos: (0, -1), mass: 2), (name: "b", pos: (2, 1), mass: 3),
                (name: "c", pos: (4, -1.5), mass: 5), (name: "d", pos: (6, -3), mass: 1),
                (name: "e", pos: (8, -3), mass: 3)],
            lines: [(name: "f", from: (10, 0), to: (10, -1), mass: 4),
                (name: "g", from: (10, -1), to: (10, -2), mass: 2),
                (name: "h", from: (12, -1.5), to: (12, -2), mass: 5)],
            links: [Rope(a: Point(0, 0), b: Ball("a")), Rod(a: Point(2, 0), b: Ball("b")),
                Spring(a: Point(4, 0), b: Ball("c"), length: 1, stiffness: 100),
                Rope(a: Ball("d"), b: Ball("e"), over: [(6, 0), (8, 0)]),
                Rod(a: Point(10, 1), b: On("f", (10, 0))), Hinge(a: "f", b: "g", at: (10, -1)),
                Spring(a: Point(12, 0), b: On("h", (12, -1.5)), length: 1, stiffness: 100)])"#;
        let mut world = World::new(&Scene::parse(scene).unwrap());
        for _ in 0..3 {
            for (link, newtons) in [20.0, -30.0, 50.0, 15.0, 60.0, 20.0, 50.0].iter().enumerate() {
                let tension = world.tension(link).unwrap();
                assert!((tension - newtons).abs() < 1e-6, "{tension} in link {link}");
            }
            world.step();
        }
        assert_eq!(world.tension(7), None);
    }
}
