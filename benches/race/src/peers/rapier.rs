//! Rapier, with its eight-lane solver and its own pool of threads.

use anyhow::Result;
use glam::{DVec2, dvec2};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector};

use super::seconds_for;
use crate::outcome::{Motion, Outcome, Pose};
use crate::setup::{Form, Setup};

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
    let mut balls = Vec::with_capacity(setup.balls.len());
    for ball in &setup.balls {
        let start = RigidBodyBuilder::dynamic()
            .can_sleep(setup.sleep)
            // Its limit on spin would brake a small rolling ball.
            .allow_fast_rotation(true)
            .translation(narrow(ball.pos))
            .linvel(narrow(ball.vel));
        let circle = coated(ColliderBuilder::ball(ball.radius as f32)).mass(ball.mass as f32);
        let (body, _) = world.insert(start, circle);
        balls.push(body);
    }
    let mut bodies = Vec::with_capacity(setup.bodies.len());
    for body in &setup.bodies {
        let start = RigidBodyBuilder::dynamic()
            .can_sleep(setup.sleep)
            .translation(narrow(body.pos))
            .rotation(body.angle.to_radians() as f32)
            .angvel(body.spin.to_radians() as f32);
        let shape = match body.form {
            Form::Square { side } => ColliderBuilder::cuboid(0.5 * side as f32, 0.5 * side as f32),
            Form::Stick { length, thickness } => {
                ColliderBuilder::capsule_x(0.5 * length as f32, 0.5 * thickness as f32)
            }
        };
        bodies.push((world.insert(start, coated(shape).mass(1.0)).0, body.angle));
    }

    let step_seconds = seconds_for(setup.ticks, || {
        world.step();
    });
    let motion = |handle: RigidBodyHandle| {
        let ball = &world.bodies[handle];
        Motion { pos: widen(ball.translation()), vel: widen(ball.linvel()) }
    };
    let pose = |(handle, start): (RigidBodyHandle, f64)| {
        let body = &world.bodies[handle];
        let angle = f64::from(body.rotation().angle()).to_degrees() - start;
        Pose { pos: widen(body.translation()), angle }
    };
    let balls = balls.into_iter().map(motion).collect();
    let bodies = bodies.into_iter().map(pose).collect();
    Ok(Outcome { step_seconds, serial_seconds: None, balls, bodies, peak_mib: None })
}
