//! What each ball rests on.

use super::Objects;
use super::ball::{Role, Support};
use super::contact::Contact;
use super::partner::Partner;
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::motion::Impulse;
use crate::engine::tolerance::JOINT_STEP;

impl Objects {
    pub fn support_contacts(&self, slot: BallHandle, time: f64) -> impl Iterator<Item = Contact> {
        self.balls[slot]
            .supports()
            .iter()
            .map(move |support| self.contact(slot, support.partner, time))
    }

    /// Whether a contact is a rod, or a rope that carries a load.
    pub fn is_taut(&self, contact: &Contact) -> bool {
        matches!(contact.partner, Partner::Link(..))
            && self.balls[contact.ball].rests_on(contact.partner)
    }

    pub fn force_of(&self, contact: &Contact) -> Impulse {
        let mut supports = self.balls[contact.ball].supports().iter();
        supports
            .find(|support| support.partner == contact.partner)
            .map_or_else(Impulse::default, |s| s.force)
    }

    /// On both sides.
    pub fn set_forces(&mut self, slot: BallHandle, partner: Partner, force: Impulse) {
        self.set_force(slot, partner, force);
        if let Some((them, partner)) = self.mirror(slot, partner) {
            // Seen from the other ball, normal and tangent are both reversed.
            self.set_force(them, partner, Impulse { torque: -force.torque, ..force });
        }
    }

    fn set_force(&mut self, slot: BallHandle, partner: Partner, force: Impulse) {
        for support in
            self.balls[slot].bonds_mut().supports.iter_mut().filter(|s| s.partner == partner)
        {
            support.force = force;
        }
    }

    /// Makes a contact a support, unless it is one.
    pub fn take_up(&mut self, &Contact { ball, partner, .. }: &Contact) {
        if !self.balls[ball].rests_on(partner) {
            for (slot, partner) in [(ball, partner)].into_iter().chain(self.mirror(ball, partner)) {
                let support = Support { partner, force: Impulse::default() };
                self.balls[slot].bonds_mut().supports.push(support);
            }
        }
    }

    /// Ends a support, unless it is a rod.
    pub fn let_go(&mut self, slot: BallHandle, partner: Partner) {
        if !self.is_rod(partner) {
            for (slot, partner) in [(slot, partner)].into_iter().chain(self.mirror(slot, partner)) {
                if let Some(bonds) = &mut self.balls[slot].bonds {
                    bonds.supports.retain(|support| support.partner != partner);
                }
            }
        }
    }

    pub fn let_go_of_all(&mut self, slot: BallHandle) {
        for support in self.balls[slot].supports().to_vec() {
            self.let_go(slot, support.partner);
        }
    }

    /// Makes a ball's rods its supports, as they are whenever it is not a grain.
    pub fn take_up_rods(&mut self, slot: BallHandle) {
        for partner in self.balls[slot].ties().to_vec() {
            let ball = &self.balls[slot];
            if self.is_rod(partner) && ball.role == Role::Exact && !ball.rests_on(partner) {
                self.balls[slot]
                    .bonds_mut()
                    .supports
                    .push(Support { partner, force: Impulse::default() });
            }
        }
    }

    pub fn leave_pile(&mut self, slot: BallHandle) {
        if self.balls[slot].role == Role::Grain {
            self.balls[slot].role = Role::Exact;

            self.take_up_rods(slot);
        }
    }

    /// Whether a line lies level with or behind a flat surface that the ball rests on, or goes on
    /// smoothly from a curved one. The ball cannot hit it while it stays there, whatever rounding
    /// says about the joint.
    pub fn is_beneath_support(&self, slot: BallHandle, partner: Partner, now: f64) -> bool {
        let (ball, Partner::Line(index)) = (&self.balls[slot], partner) else { return false };
        let hides = |support: &Support| {
            support.force.push > 0.0
                && self.is_hidden_by(index, &self.contact(slot, support.partner, now), now)
        };
        !ball.supports().is_empty()
            && !ball.rests_on(partner)
            && (ball.supports().iter().any(hides)
                || self.time_behind_seam(slot, index, now).is_some())
    }

    /// Whether the line `index` keeps still behind the flat, still surface of `floor`.
    pub fn is_hidden_by(&self, index: LineHandle, floor: &Contact, now: f64) -> bool {
        let line = &self.lines[index];
        let floor_is_still = matches!(floor.partner, Partner::Line(at) if !self.lines[at].driven);
        let level = || floor.normal.dot(self.surface_point(floor, now)) + JOINT_STEP * floor.size;
        floor.curvature == 0.0
            && floor_is_still
            && !line.driven
            && line.lies_behind(&line.pose(now), floor.normal, level())
    }
}
