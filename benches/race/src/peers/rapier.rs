//! Rapier, with its eight-lane solver and its own pool of threads.

use anyhow::Result;
use glam::{DVec2, dvec2};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

use super::seconds_for;
use crate::outcome::{Motion, Outcome};
use crate::setup::Setup;

pub fn simulate(setup: &Setup, threads: usize) -> Result<Outcome> {
    let narrow = |v: DVec2| Vector::new(v.x as f32, v.y as f32);
    let widen = |v: Vector| dvec2(v.x.into(), v.y.into());
    let coated = |shape: ColliderBuilder| {
        shape.friction(setup.friction as f32).restitution(setup.bounce as f32)
    };

    let mut world = PhysicsWorld::new();
    world.configure_thread_pool(threads)?;
    world.gravity = narrow(setup.gravity);
    world.integration_parameters.dt = 1.0 / setup.rate as f32;
    for &[from, to] in &setup.lines {
        world.insert_collider(coated(ColliderBuilder::segment(narrow(from), narrow(to))), None);
    }
    let mut bodies = Vec::with_capacity(setup.balls.len());
    for ball in &setup.balls {
        let start = RigidBodyBuilder::dynamic()
            .can_sleep(setup.sleep)
            // Its limit on spin would brake a small rolling ball.
            .allow_fast_rotation(true)
            .translation(narrow(ball.pos))
            .linvel(narrow(ball.vel));
        let circle = coated(ColliderBuilder::ball(ball.radius as f32)).mass(ball.mass as f32);
        let (body, _) = world.insert(start, circle);
        bodies.push(body);
    }

    let step_seconds = seconds_for(setup.ticks, || {
        world.step();
    });
    let bodies = bodies.into_iter().map(|body| &world.bodies[body]);
    let balls =
        bodies.map(|body| Motion { pos: widen(body.translation()), vel: widen(body.linvel()) });
    Ok(Outcome { step_seconds, balls: balls.collect(), peak_mib: None })
}
