//! The forces that go by a ball's velocity: the air's resistance, and that of the magnetic field.

use std::f64::consts::{PI, SQRT_2};

use super::attraction::FEW;
use super::orbits::is_adrift;
use crate::engine::handle::BallHandle;
use crate::engine::objects::Objects;
use crate::math::{Vec2, direction};

/// Radians of its [`Medium::rate`] in a step of a glide. What the method leaves out is then below
/// rounding for the speed, and 1e-13 of the way.
const GLIDE_STEP: f64 = 0.002;
/// A kick back in time gives a ball up to so many times its speed. The law itself has no bound.
const MOST_REGAINED: f64 = 2.0;

/// What those two do to one ball.
#[derive(Clone, Copy, Debug, Default)]
pub struct Medium {
    /// Radians a second, counter-clockwise.
    pub turning: f64,
    /// The deceleration over the square of the speed.
    pub braking: f64,
}

/// Where a ball that nothing touches gets to.
#[derive(Clone, Copy, Debug)]
pub struct Glide {
    pub way: Vec2,
    pub vel: Vec2,
    /// That of the air, for each kilogram.
    pub work: f64,
}

pub fn has_medium(objects: &Objects) -> bool {
    objects.laws.air > 0.0 || (objects.laws.magnetic != 0.0 && objects.has_charges())
}

/// Whether a ball is in a medium with only steady forces beside, and among few enough others to look
/// out for each.
pub fn may_glide(objects: &Objects, slot: BallHandle) -> bool {
    objects.ball_count() <= FEW
        && is_adrift(objects, slot)
        && !objects.balls[slot].asleep
        && !objects.feels_others(slot)
        && Medium::of(objects, slot).is_some()
}

impl Medium {
    /// `None` if it does nothing.
    pub fn of(objects: &Objects, slot: BallHandle) -> Option<Self> {
        let (ball, laws) = (&objects.balls[slot], &objects.laws);
        // A body is as large as the disc that has its mass and its moment of inertia.
        let radius =
            ball.body().map_or(ball.radius, |it| it.spread.reach.min(SQRT_2 * it.spread.gyration));
        let turning = -laws.magnetic * objects.charge_of(slot) * ball.inv_mass();
        let braking = 0.5 * laws.air * PI * radius * radius * ball.inv_mass();
        (turning != 0.0 || braking > 0.0).then_some(Self { turning, braking })
    }

    pub fn by_air(self, vel: Vec2) -> Vec2 {
        vel * (-self.braking * vel.length())
    }

    pub fn by_magnet(self, vel: Vec2) -> Vec2 {
        vel.perp() * self.turning
    }

    /// The share of a velocity that it changes in a second, now or once this `fall` has had its way.
    pub fn rate(self, vel: Vec2, fall: Vec2) -> f64 {
        self.turning.abs()
            + (self.braking * vel.length()).max((self.braking * fall.length()).sqrt())
    }

    /// What so many `seconds` make of a velocity, if nothing else acts. The law can be solved for that.
    pub fn kick(self, vel: Vec2, seconds: f64) -> Vec2 {
        let slowed = vel / (1.0 + self.braking * vel.length() * seconds).max(1.0 / MOST_REGAINED);
        if self.turning == 0.0 { slowed } else { direction(self.turning * seconds).rotate(slowed) }
    }

    /// Follows a ball with a steady `fall` beside, by the classical method of Runge and Kutta.
    pub fn glide(self, vel: Vec2, fall: Vec2, seconds: f64) -> Glide {
        let steps = (self.rate(vel, fall) * seconds / GLIDE_STEP).ceil().max(1.0);
        let (step, mut glide) = (seconds / steps, Glide { way: Vec2::ZERO, vel, work: 0.0 });
        for _ in 0..steps as usize {
            let (start, mut acc) = (glide.vel, Vec2::ZERO);
            for (ahead, weight) in [(0.0, 1.0), (0.5, 2.0), (0.5, 2.0), (1.0, 1.0)] {
                let (vel, share) = (start + acc * (ahead * step), step * weight / 6.0);
                let by_air = self.by_air(vel);
                acc = fall + by_air + self.by_magnet(vel);
                glide.way += vel * share;
                glide.vel += acc * share;
                glide.work += by_air.dot(vel) * share;
            }
        }
        glide
    }
}
