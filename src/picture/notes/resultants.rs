//! The engine holds a flat face up at its two ends. A textbook draws one normal force and one
//! friction, where their resultant acts.

use glam::DVec2;

use crate::model::Course;
use crate::picture::{BodyFigure, Picture};
use crate::world::{Force, ForceKind};

/// A contact is on a surface if it is within this share of the body's reach.
const ON_A_SURFACE: f64 = 0.02;
/// The sine of the angle within which two pushes are parallel.
const PARALLEL: f64 = 1e-3;

impl Picture {
    /// The `forces` on a body, with those of one straight surface as one.
    pub(super) fn resultants(
        &self,
        body: &BodyFigure,
        forces: impl Iterator<Item = Force>,
    ) -> Vec<Force> {
        let mut all: Vec<Force> = Vec::new();
        for force in forces {
            let is_its_fellow = |it: &Force| {
                let sine = it.vector.normalize().perp_dot(force.vector.normalize());
                matches!(force.kind, ForceKind::Normal | ForceKind::Friction)
                    && it.kind == force.kind
                    && sine.abs() < PARALLEL
                    && it.vector.dot(force.vector) > 0.0
                    && self.are_on_one_surface(body, [it.arm, force.arm])
            };
            match all.iter_mut().find(|it| is_its_fellow(it)) {
                Some(fellow) => {
                    // This is where the sum has the torque of the two.
                    fellow.vector += force.vector;
                    let share = force.vector.length() / fellow.vector.length();
                    fellow.arm = fellow.arm.lerp(force.arm, share);
                }
                None => all.push(force),
            }
        }
        all
    }

    fn are_on_one_surface(&self, body: &BodyFigure, arms: [DVec2; 2]) -> bool {
        let lines = self.present_lines().filter(|it| it.bulge == 0.0 && it.body != Some(body.line));
        let walls = self.walls.iter().flat_map(|walls| walls.sides()).map(|ends| (ends, 0.0));
        lines.map(|it| (it.ends, it.thickness / 2.0)).chain(walls).any(|(ends, half_width)| {
            arms.map(|arm| body.center + arm).into_iter().all(|at| {
                let gap = Course::straight(ends).nearest(at).distance(at) - half_width;
                gap < ON_A_SURFACE * body.reach
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;
    use crate::world::{Obstacle, World};

    /// Where each acts from the left, and its size, for a crate that weighs 40 N.
    fn normals(supports: &str) -> Vec<[f64; 2]> {
        let scene = format!(
            "(world: (gravity: (0, -10)), lines: [{supports}],
              parts: [Box(center: (0, 0.5), size: (4, 1), filled: true, line: (mass: 4))])"
        );
        let world = World::new(&Scene::parse(&scene).unwrap());
        let picture = Picture::of(&world);
        let body = &picture.bodies[0];
        let forces = world.forces_on(&[Obstacle::Line(body.line)]).into_iter().map(|it| it.1);
        let normals = picture.resultants(body, forces.filter(|it| it.kind == ForceKind::Normal));
        let rounded = |it: &Force| [it.arm.x, it.vector.y].map(|it| (it * 100.0).round() / 100.0);
        let mut normals: Vec<_> = normals.iter().map(rounded).collect();
        normals.sort_by(|a, b| a[0].total_cmp(&b[0]));
        normals
    }

    #[test]
    fn a_floor_has_one_normal_force_and_two_trestles_have_two() {
        assert_eq!(normals("(from: (-1, 0), to: (9, 0))"), [[0.0, 40.0]]);
        let trestles = "(from: (-0.5, 0), to: (-0.5, -1)), (from: (1.5, 0), to: (1.5, -1))";
        assert_eq!(normals(trestles), [[-0.5, 30.0], [1.5, 10.0]]);
    }
}
