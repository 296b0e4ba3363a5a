//! The values of a world as a scene writes them.

use crate::math::Vec2;
use crate::model::Label;
use crate::scene::values::{HexColor, Vector};

pub fn written(Label { name, color, .. }: &Label) -> (Option<String>, Option<HexColor>) {
    (name.as_deref().map(str::to_owned), color.map(HexColor))
}

pub fn angle_of(direction: Vec2) -> f64 {
    degrees(libm::atan2(direction.y, direction.x))
}

/// Adding zero turns a minus zero, which nobody would write, into a plain one.
pub fn vector(value: Vec2) -> Vector {
    Vector(value + 0.0)
}

/// Prefers a round number that gives the same radians, so that 30 does not come back as 29.99….
pub fn degrees(radians: f64) -> f64 {
    let degrees = radians.to_degrees();
    let rounded: f64 = format!("{degrees:.12e}").parse().unwrap_or(degrees);
    0.0 + if rounded.to_radians() == radians { rounded } else { degrees }
}
