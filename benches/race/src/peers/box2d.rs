//! Box2D, through its own C functions.

use std::f64::consts::PI;

use boxdd_sys::ffi::*;
use glam::{DVec2, dvec2};

use super::seconds_for;
use crate::outcome::{Motion, Outcome, Pose};
use crate::setup::{Form, Setup};

/// The number that its manual recommends.
const SUB_STEPS: i32 = 4;

pub fn simulate(setup: &Setup, threads: usize) -> Outcome {
    let narrow = |v: DVec2| b2Vec2 { x: v.x as f32, y: v.y as f32 };
    let widen = |v: b2Vec2| dvec2(v.x.into(), v.y.into());

    // SAFETY: Box2D fills in each definition itself and copies what it is lent, and no id is used
    // after the world is destroyed.
    unsafe {
        let mut laws = b2DefaultWorldDef();
        laws.gravity = narrow(setup.gravity);
        laws.enableSleep = setup.sleep;
        laws.workerCount = threads as i32;
        if setup.bounce == 1.0 {
            // Or else the slow impacts of a gas would not bounce.
            laws.restitutionThreshold = 0.0;
        }
        let world = b2CreateWorld(&laws);

        let mut surface = b2DefaultShapeDef();
        surface.material.restitution = setup.bounce as f32;
        surface.material.friction = setup.friction as f32;
        let scenery = b2CreateBody(world, &b2DefaultBodyDef());
        for line in &setup.lines {
            let [point1, point2] = line.map(narrow);
            b2CreateSegmentShape(scenery, &surface, &b2Segment { point1, point2 });
        }

        let mut balls = Vec::with_capacity(setup.balls.len());
        for ball in &setup.balls {
            let start = b2BodyDef {
                type_: b2BodyType_b2_dynamicBody,
                position: narrow(ball.pos),
                linearVelocity: narrow(ball.vel),
                // Its limit on spin would brake a small rolling ball.
                allowFastRotation: true,
                ..b2DefaultBodyDef()
            };
            let body = b2CreateBody(world, &start);
            let circle = b2Circle { center: narrow(DVec2::ZERO), radius: ball.radius as f32 };
            surface.density = (ball.mass / (PI * ball.radius.powi(2))) as f32;
            b2CreateCircleShape(body, &surface, &circle);
            balls.push(body);
        }

        let mut bodies = Vec::with_capacity(setup.bodies.len());
        for body in &setup.bodies {
            let along = narrow(DVec2::from_angle(body.angle.to_radians()));
            let start = b2BodyDef {
                type_: b2BodyType_b2_dynamicBody,
                position: narrow(body.pos),
                rotation: b2Rot { c: along.x, s: along.y },
                angularVelocity: body.spin.to_radians() as f32,
                ..b2DefaultBodyDef()
            };
            let id = b2CreateBody(world, &start);
            match body.form {
                Form::Square { side } => {
                    surface.density = side.powi(-2) as f32;
                    b2CreatePolygonShape(id, &surface, &b2MakeSquare(0.5 * side as f32));
                }
                Form::Stick { length, thickness } => {
                    surface.density = (thickness * (length + 0.25 * PI * thickness)).recip() as f32;
                    let [center1, center2] = [-0.5, 0.5].map(|end| narrow(end * length * DVec2::X));
                    let radius = 0.5 * thickness as f32;
                    b2CreateCapsuleShape(id, &surface, &b2Capsule { center1, center2, radius });
                }
            }
            bodies.push((id, body.angle));
        }

        let tick = 1.0 / setup.rate as f32;
        let step_seconds = seconds_for(setup.ticks, || b2World_Step(world, tick, SUB_STEPS));
        let motion = |body| Motion {
            pos: widen(b2Body_GetPosition(body)),
            vel: widen(b2Body_GetLinearVelocity(body)),
        };
        let pose = |(id, start): (_, f64)| {
            let b2Rot { c, s } = b2Body_GetRotation(id);
            let angle = f64::from(s.atan2(c)).to_degrees() - start;
            Pose { pos: widen(b2Body_GetPosition(id)), angle }
        };
        let balls = balls.into_iter().map(motion).collect();
        let bodies = bodies.into_iter().map(pose).collect();
        b2DestroyWorld(world);
        Outcome { step_seconds, serial_seconds: None, balls, bodies, peak_mib: None }
    }
}
