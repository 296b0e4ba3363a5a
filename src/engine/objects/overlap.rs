//! Which contacts belong to a pile, and how far each kind may overlap.

use super::Objects;
use super::ball::Role;
use super::contact::Contact;
use super::partner::Partner;
use crate::engine::tolerance::{
    DEEPEST_IN_LINE, GRAIN_GIVE, GRAIN_TANGLE_DEPTH, PILE_REST_HEIGHT, TANGLE_DEPTH,
};

impl Objects {
    #[inline]
    pub fn touches_grain(&self, contact: &Contact) -> bool {
        self.is_grain(Partner::Ball(contact.ball)) || self.is_grain(contact.partner)
    }

    /// Whether the pile solver is in charge of a contact.
    #[inline]
    pub fn is_in_pile(&self, contact: &Contact) -> bool {
        self.is_grain(Partner::Ball(contact.ball))
            && self.movable(contact.partner).is_none_or(|_| self.is_grain(contact.partner))
            && self.body_of(contact.partner).is_none_or(|body| self.balls[body].role == Role::Grain)
    }

    #[inline]
    fn is_grain(&self, partner: Partner) -> bool {
        self.ball_of(partner).is_some_and(|slot| self.balls[slot].role == Role::Grain)
    }

    pub fn lands_softly_on_pile(&self, contact: &Contact) -> bool {
        let closes = -contact.parting_speed() * self.clock.tick_seconds;
        self.touches_grain(contact)
            && (self.is_too_slow_to_rise(contact, PILE_REST_HEIGHT)
                || closes < PILE_REST_HEIGHT * contact.size)
    }

    /// The overlap that is left alone, in metres.
    pub fn allowed_overlap(&self, contact: &Contact) -> f64 {
        contact.size * if self.is_in_pile(contact) { GRAIN_TANGLE_DEPTH } else { TANGLE_DEPTH }
    }

    /// How far a contact is from where it may be: an overlap, or the error in a link's length.
    pub fn excess(&self, contact: &Contact) -> f64 {
        if self.is_rod(contact.partner) { contact.gap.abs() } else { -contact.gap }
    }

    pub fn is_tangled(&self, contact: &Contact) -> bool {
        self.excess(contact) > GRAIN_TANGLE_DEPTH * contact.size
    }

    /// How much deeper a grain may press into the other thing before it is knocked back. Each
    /// knock thus buys some time, and a crowd cannot collapse into endless impacts. `None` for
    /// two grains so tangled that knocks mean nothing.
    pub fn grain_give(&self, contact: &Contact) -> Option<f64> {
        let give = GRAIN_GIVE * contact.size;
        if self.movable(contact.partner).is_some() {
            // The give shrinks with depth, or a hail of small knocks would hammer grains together.
            let less = (give + 0.5 * contact.gap.min(0.0)).max(0.1 * give);
            return (contact.gap > -contact.size).then_some(less);
        }
        Some((0.5 * (contact.gap + DEEPEST_IN_LINE * contact.size)).clamp(0.0, give))
    }
}
