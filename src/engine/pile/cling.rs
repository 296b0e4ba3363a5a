//! Static friction in a pile, where nothing is ever quite still.

use crate::engine::handle::BallHandle;
use crate::engine::motion::{Material, Pair};
use crate::engine::objects::{Contact, Objects};
use crate::engine::tolerance::CALM_SPEED;

/// The coefficient, for a slice, of a contact of a `grain` that starts it with this `slip`. It is the
/// static one while that is as slow as a calm grain.
pub fn coefficient(objects: &Objects, material: Material, grain: BallHandle, slip: f64) -> f32 {
    let fall = objects.steady_fall(grain).length();
    let holds = slip * slip <= CALM_SPEED * CALM_SPEED * fall * objects.balls[grain].radius;
    (if holds { material.static_friction } else { material.friction }) as f32
}

/// The same for the contact of a ball.
#[inline(never)]
pub fn coefficient_at(objects: &Objects, material: Material, contact: &Contact) -> f32 {
    let (a, b) = (
        &mut objects.balls[contact.ball].motion_at(0.0),
        &mut objects.partner_motion(contact, 0.0),
    );
    coefficient(objects, material, contact.ball, Pair { a, b, normal: contact.normal }.slip())
}
