//! Applied forces, charges and top speeds. They are kept beside the balls, so that a world without
//! them does not pay for them.

use super::{Objects, Role};
use crate::engine::handle::{BallHandle, Handle};
use crate::math::Vec2;
use crate::model::Extras;

impl Objects {
    /// Whether any ball has ever had some.
    #[inline(always)]
    pub fn has_extras(&self) -> bool {
        !self.extras.is_empty()
    }

    #[inline]
    pub fn extras_of(&self, slot: BallHandle) -> Extras {
        self.extras.get(slot.index()).copied().unwrap_or_default()
    }

    pub fn set_extras(&mut self, slot: BallHandle, extras: Extras) {
        let old = self.extras_of(slot);
        if extras != old {
            let count = self.extras.len().max(slot.index() + 1);
            self.extras.resize(count, Extras::default());
            self.extras[slot] = extras;
            self.charged_count += usize::from(extras.charge != 0.0);
            self.charged_count -= usize::from(old.charge != 0.0);
        }
    }

    pub fn charge_of(&self, slot: BallHandle) -> f64 {
        self.extras_of(slot).charge
    }

    pub fn has_charges(&self) -> bool {
        self.charged_count > 0
    }

    /// Whether there are charges that push or pull each other.
    pub fn charges_interact(&self) -> bool {
        self.charged_count > 1 && self.laws.coulomb > 0.0
    }

    pub fn has_pair_forces(&self) -> bool {
        self.laws.attraction > 0.0 || self.charges_interact()
    }

    /// Whether other balls pull or push this one from afar.
    pub fn feels_others(&self, slot: BallHandle) -> bool {
        self.laws.attraction > 0.0 || (self.charges_interact() && self.charge_of(slot) != 0.0)
    }

    /// A ball's acceleration by its applied force and the uniform electric field.
    pub fn steady_push(&self, slot: BallHandle) -> Vec2 {
        let (ball, Extras { force, charge, .. }) = (&self.balls[slot], self.extras_of(slot));
        if ball.role == Role::Fixed {
            return Vec2::ZERO;
        }
        (force + self.laws.electric * charge) / ball.mass
    }

    /// The same with gravity: all that acts on it wherever it is, and however it moves.
    #[inline]
    pub fn steady_fall(&self, slot: BallHandle) -> Vec2 {
        if self.has_extras() {
            self.laws.gravity + self.steady_push(slot)
        } else {
            self.laws.gravity
        }
    }
}
