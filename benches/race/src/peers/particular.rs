//! The `particular` crate's ways to find mutual gravity on a CPU, in single precision.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use glam::{DVec2, dvec2};
use particular::math::Vec2;
use particular::prelude::*;

use crate::setup::{Attraction, Ball};

/// A method is called again and again for this long, so that the clock's grain does not matter.
const TIMED_FOR: Duration = Duration::from_millis(200);

type Body = PointMass<Vec2, f32>;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Scalar,
    /// Each pair once. It has no parallel form.
    ScalarPairs,
    Simd,
    BarnesHut {
        theta: f32,
    },
}

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scalar => write!(out, "scalar sum"),
            Self::ScalarPairs => write!(out, "scalar pairs"),
            Self::Simd => write!(out, "SIMD sum"),
            Self::BarnesHut { theta } => write!(out, "Barnes-Hut, θ = {theta}"),
        }
    }
}

pub struct Sky {
    bodies: Vec<Body>,
    softening: f32,
}

impl Sky {
    pub fn new(balls: &[Ball], attraction: Attraction) -> Self {
        let body = |ball: &Ball| {
            let pos = Vec2::new(ball.pos.x as f32, ball.pos.y as f32);
            Body::new(pos, (attraction.constant * ball.mass) as f32)
        };
        Self { bodies: balls.iter().map(body).collect(), softening: attraction.softening as f32 }
    }

    /// The accelerations of the first `count` bodies.
    pub fn pulls(&self, method: Method, count: usize) -> Vec<DVec2> {
        let pulls = self.on_one_thread(method, &self.bodies[..count]);
        pulls[..count].iter().map(|pull| dvec2(pull.x.into(), pull.y.into())).collect()
    }

    /// How long it takes to find every acceleration once, with the threads of the current pool.
    pub fn seconds(&self, method: Method) -> f64 {
        let (started, mut calls) = (Instant::now(), 0);
        while started.elapsed() < TIMED_FOR {
            black_box(match rayon::current_num_threads() {
                1 => self.on_one_thread(method, black_box(&self.bodies)),
                _ => self.in_parallel(method),
            });
            calls += 1;
        }
        started.elapsed().as_secs_f64() / f64::from(calls)
    }

    fn on_one_thread(&self, method: Method, targets: &[Body]) -> Vec<Vec2> {
        use sequential::*;
        let (all, softening) = (self.bodies.as_slice(), self.softening);
        let system = ParticleSliceSystem::with(targets, all);
        match method {
            Method::Scalar => BruteForceSoftenedScalar { softening }.compute(system),
            Method::ScalarPairs => BruteForcePairsSoftened { softening }.compute(all),
            Method::Simd => BruteForceSoftenedSIMD::<8, _> { softening }.compute(system),
            Method::BarnesHut { theta } => BarnesHutSoftened { theta, softening }.compute(system),
        }
    }

    fn in_parallel(&self, method: Method) -> Vec<Vec2> {
        use parallel::*;
        let (all, softening) = (self.bodies.as_slice(), self.softening);
        match method {
            Method::Scalar => BruteForceSoftenedScalar { softening }.compute(all),
            Method::ScalarPairs => self.on_one_thread(method, all),
            Method::Simd => BruteForceSoftenedSIMD::<8, _> { softening }.compute(all),
            Method::BarnesHut { theta } => BarnesHutSoftened { theta, softening }.compute(all),
        }
    }
}
