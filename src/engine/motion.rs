//! How a disc's velocity and spin answer an impulse at its rim.

use crate::math::Vec2;
use crate::model::{Laws, Surface};

/// The part of a ball that impulses change, or a surface that they do not.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub vel: Vec2,
    /// Radians per second.
    pub spin: f64,
    pub radius: f64,
    pub inv_mass: f64,
    pub inv_inertia: f64,
}

impl Motion {
    pub fn disc(vel: Vec2, spin: f64, radius: f64, inv_mass: f64) -> Self {
        Self { vel, spin, radius, inv_mass, inv_inertia: 2.0 * inv_mass / (radius * radius) }
    }

    /// The point of a line that a ball touches.
    pub fn surface(vel: Vec2, spin: f64) -> Self {
        Self { vel, spin, ..Self::default() }
    }
}

/// The coefficients of one contact.
#[derive(Clone, Copy, Debug, Default)]
pub struct Material {
    pub bounce: f64,
    /// While the surfaces slide.
    pub friction: f64,
    /// While they do not. It is never less.
    pub static_friction: f64,
    /// The resisting torque per unit of normal force, in metres.
    pub rolling_arm: f64,
}

impl Material {
    /// An object's own value holds over the world's, and the smaller of two holds.
    #[inline]
    pub fn between(a: Surface, b: Surface, laws: &Laws, radius: f64) -> Self {
        let pick = |a: Option<f64>, b: Option<f64>, world| match (a, b) {
            (Some(a), Some(b)) => a.min(b),
            _ => a.or(b).unwrap_or(world),
        };
        let friction = pick(a.friction, b.friction, laws.friction);
        let [ours, theirs] = [a, b].map(|it| it.static_friction.or(it.friction));
        Self {
            bounce: pick(a.bounce, b.bounce, laws.bounce),
            friction,
            static_friction: pick(
                ours,
                theirs,
                laws.static_friction.unwrap_or(0.0).max(laws.friction),
            )
            .max(friction),
            rolling_arm: laws.rolling * radius,
        }
    }

    pub fn has_friction(self) -> bool {
        self.static_friction > 0.0
    }

    /// Whether it takes more to start it sliding than to keep it so.
    pub fn clings(self) -> bool {
        self.static_friction > self.friction
    }

    /// The same with one coefficient for both kinds of friction.
    pub fn with_friction(self, friction: f64) -> Self {
        Self { friction, static_friction: friction, ..self }
    }

    /// Whether it resists sliding or rolling.
    pub fn resists(self) -> bool {
        self.has_friction() || self.rolling_arm > 0.0
    }

    pub fn is_lossless(self) -> bool {
        self.bounce == 1.0 && !self.has_friction()
    }

    /// Whether its bounces never die away: it is lossless, or a bumper.
    pub fn is_elastic(self) -> bool {
        self.is_lossless() || self.bounce > 1.0
    }
}

/// What a contact hands to its first body; the second gets the opposite. Per second, the same
/// three numbers are a contact's forces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impulse {
    /// Along the normal.
    pub push: f64,
    /// Along the tangent, which is the normal turned a quarter counter-clockwise.
    pub friction: f64,
    /// Against rolling, counter-clockwise.
    pub torque: f64,
}

impl Impulse {
    /// The work that a line does through this impulse, with its surface moving as `surface`.
    pub fn work(self, normal: Vec2, surface: Motion) -> f64 {
        let linear = normal.rotate(Vec2::new(self.push, self.friction));
        linear.dot(surface.vel) + self.torque * surface.spin
    }

    pub fn times(self, factor: f64) -> Self {
        Self::default().plus(self, factor)
    }

    pub fn plus(self, partner: Self, factor: f64) -> Self {
        Self {
            push: self.push + partner.push * factor,
            friction: self.friction + partner.friction * factor,
            torque: self.torque + partner.torque * factor,
        }
    }
}

/// Two bodies in touch, with `normal` pointing from `b` to `a`.
pub struct Pair<'a> {
    pub a: &'a mut Motion,
    pub b: &'a mut Motion,
    pub normal: Vec2,
}

impl Pair<'_> {
    pub fn parting_speed(&self) -> f64 {
        self.normal.dot(self.a.vel - self.b.vel)
    }

    /// How fast the surfaces slide over each other, along the tangent.
    pub fn slip(&self) -> f64 {
        let rims = self.a.spin * self.a.radius + self.b.spin * self.b.radius;
        self.normal.perp_dot(self.a.vel - self.b.vel) - rims
    }

    /// The rate at which the friction and the torque of `force` add energy.
    pub fn rubbing_power(&self, force: Impulse) -> f64 {
        force.friction * self.slip() + force.torque * (self.a.spin - self.b.spin)
    }

    /// The impulse that changes the parting speed by one unit.
    pub fn mass(&self) -> f64 {
        1.0 / (self.a.inv_mass + self.b.inv_mass)
    }

    #[inline(always)]
    pub fn apply(&mut self, impulse: Impulse) {
        self.push(impulse.push);
        self.rub(impulse.friction);
        self.twist(impulse.torque);
    }

    #[inline(always)]
    pub fn push(&mut self, push: f64) {
        self.a.vel += self.normal * (push * self.a.inv_mass);
        self.b.vel -= self.normal * (push * self.b.inv_mass);
    }

    #[inline(always)]
    fn rub(&mut self, friction: f64) {
        let (a, b, tangent) = (&mut *self.a, &mut *self.b, self.normal.perp());
        a.vel += tangent * (friction * a.inv_mass);
        b.vel -= tangent * (friction * b.inv_mass);
        a.spin -= friction * a.radius * a.inv_inertia;
        b.spin -= friction * b.radius * b.inv_inertia;
    }

    #[inline(always)]
    fn twist(&mut self, torque: f64) {
        self.a.spin += torque * self.a.inv_inertia;
        self.b.spin -= torque * self.b.inv_inertia;
    }

    /// Adds to `total` what stops the rolling and the slipping, as far as `total.push` allows.
    #[inline(always)]
    pub fn resist(&mut self, total: &mut Impulse, material: Material) {
        if material.rolling_arm > 0.0 {
            let stop = (self.b.spin - self.a.spin) / (self.a.inv_inertia + self.b.inv_inertia);
            let torque = within(total.torque + stop, material.rolling_arm * total.push);
            self.twist(torque - std::mem::replace(&mut total.torque, torque));
        }
        if material.has_friction() {
            let rim = |it: &Motion| it.inv_mass + it.inv_inertia * it.radius * it.radius;
            let stop = -self.slip() / (rim(self.a) + rim(self.b));
            let needed = total.friction + stop;
            let holds = needed.abs() < material.static_friction * total.push;
            let friction =
                if holds { needed } else { within(needed, material.friction * total.push) };
            self.rub(friction - std::mem::replace(&mut total.friction, friction));
        }
    }
}

#[inline(always)]
fn within(value: f64, limit: f64) -> f64 {
    let value = if value < limit { value } else { limit };
    if value > -limit { value } else { -limit }
}
