//! Between SI and the pile solver's own units.

use super::batch::Rates;
use crate::engine::motion::Impulse;
use crate::math::Vec2;

/// The solver's units, in SI. Its time is one sub-step.
#[derive(Clone, Copy, Debug)]
pub struct Units {
    pub length: f64,
    pub mass: f64,
    pub time: f64,
    per_metre: f64,
}

impl Units {
    pub fn new(length: f64, mass: f64, time: f64) -> Self {
        Self { length, mass, time, per_metre: length.recip() }
    }

    pub fn length(self, metres: f64) -> f32 {
        (metres * self.per_metre) as f32
    }

    pub fn motion(self, vel: Vec2, rim_speed: f64) -> Rates {
        let scale = self.time * self.per_metre;
        Rates::from_array([vel.x, vel.y, rim_speed, 0.0].map(|speed| (speed * scale) as f32))
    }

    /// A displacement and the travel of the rim, in metres.
    pub fn distances(self, motion: Rates) -> (Vec2, f64) {
        let [x, y, rim, _] = motion.to_array().map(|part| f64::from(part) * self.length);
        (Vec2::new(x, y), rim)
    }

    pub fn impulse(self, parts: [f32; 3]) -> Impulse {
        let [push, friction, torque] = parts.map(f64::from);
        let impulse = Impulse { push, friction, torque: torque * self.length };
        impulse.times(self.mass * self.length / self.time)
    }
}
