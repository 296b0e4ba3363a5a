//! Between SI and the pile solver's own units.

use glam::Vec4;

use super::grain::Rates;
use crate::engine::motion::Impulse;
use crate::math::Vec2;

/// The solver's units, in SI. Its time is one sub-step.
#[derive(Clone, Copy, Debug)]
pub struct Units {
    pub length: f64,
    pub mass: f64,
    pub time: f64,
    per_metre: f64,
    force: f64,
    per_newton: f64,
}

impl Units {
    pub fn new(length: f64, mass: f64, time: f64) -> Self {
        let force = mass * length / (time * time);
        Self { length, mass, time, per_metre: length.recip(), force, per_newton: force.recip() }
    }

    pub fn length(self, metres: f64) -> f32 {
        (metres * self.per_metre) as f32
    }

    /// The leading digits of x and y, and then the rest of each.
    pub fn place(self, pos: Vec2) -> Vec4 {
        let exact = pos * self.per_metre;
        let leading = exact.as_vec2();
        Vec4::from((leading, (exact - leading.as_dvec2()).as_vec2()))
    }

    /// The impulse of a force.
    pub fn per_substep(self, newtons: f64) -> f32 {
        (newtons * self.per_newton) as f32
    }

    pub fn newtons(self, impulse: f32) -> f64 {
        f64::from(impulse) * self.force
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
