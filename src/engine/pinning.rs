//! Tells when a ball cannot give way to a moving line.

use std::iter::once;

use super::Engine;
use super::ball::Role;
use super::body::Body;
use super::contact::Contact;
use super::group::{Group, Row, Solve};
use super::slots::Slot;
use super::tolerance::{CRUSH_DEPTH, ESCAPE_RATIO, LARGEST_GROUP, PINCH_GAP};
use crate::math::Vec2;

/// A solve that leaves a contact closing at this share of the line's speed found no way out.
const UNYIELDING: f64 = 0.01;

impl Engine {
    /// When a moving line bears on a ball, stalls any line that pins that ball. Says if it did.
    pub(super) fn stall_if_pinning(&mut self, contact: &Contact, time: f64) -> bool {
        if self.moving_line(contact.other, time).is_none() {
            return false;
        }
        // The test is costly and its answer changes slowly, so it is made ever more rarely.
        let pushes = &mut self.tally_mut(contact.ball).pushes;
        *pushes += 1;
        if !pushes.is_power_of_two() {
            return false;
        }
        // Between two lines, every test could fall on the one that retreats.
        let close = self.contacts_within(contact.ball, PINCH_GAP, time);
        let others = close.filter(|near| near.other != contact.other);
        let drive = self.first_pinning(once(*contact).chain(others), time);
        drive.inspect(|drive| self.stall(drive, time)).is_some()
    }

    /// The first of `contacts` at which a moving line pins the ball.
    pub(super) fn first_pinning(
        &self,
        contacts: impl Iterator<Item = Contact>,
        time: f64,
    ) -> Option<Contact> {
        let mut driven = contacts.filter(|contact| self.moving_line(contact.other, time).is_some());
        driven.find(|contact| self.is_pinning(contact, time))
    }

    /// The contact of the line to blame, if a group's solve has found no answer. Its impulses then
    /// grow with every sweep, and would book work far beyond what the balls could take up.
    pub(super) fn jamming_drive(&self, group: &mut Group, time: f64) -> Option<Contact> {
        let is_driven = |row: &&Row| self.moving_line(row.contact.other, time).is_some();
        let driven = group.rows.iter().filter(is_driven);
        let (drive, work) = driven
            .map(|row| (row.contact, row.impulse.work(row.normal, group.bodies[row.b])))
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        let line_speed = group.top_surface_speed();
        let at_stake = |&slot: &Slot| {
            let (ball, fall) = (&self.balls[slot], self.free_fall(slot).length() * self.span);
            ball.mass * (line_speed + ball.vel_at(time).length() + fall).powi(2)
        };
        let at_stake: f64 = group.balls.iter().map(at_stake).sum();
        (work.abs().min(group.wasted_work()) > at_stake).then_some(drive)
    }

    /// How the touched point of a line is about to move. A line that starts from rest has only
    /// its acceleration to go by.
    fn intended_motion(&self, contact: &Contact, time: f64) -> Body {
        let Some(line) = self.moving_line(contact.other, time) else { return Body::default() };
        let (pose, point) = (line.pose(time), self.surface_point(contact, time));
        let vel = pose.vel_of(point);
        if vel == Vec2::ZERO {
            Body::surface(pose.acc_of(point) * self.span, pose.spin_acc * self.span)
        } else {
            Body::surface(vel, pose.spin)
        }
    }

    /// Whether the line is pushing a grain that is squeezed hard already.
    pub(super) fn is_crushing(&self, contact: &Contact) -> bool {
        self.balls[contact.ball].role == Role::Grain
            && self.intended_motion(contact, 0.0).vel.dot(contact.normal) > 0.0
            && self.contacts_within(contact.ball, 0.0, 0.0).any(|c| c.gap < -CRUSH_DEPTH * c.size)
    }

    /// Whether the ball, and those that it is up against, have no way to yield to the line.
    ///
    /// That is a matter of shape and friction alone, so it is tried on a copy in which the
    /// balls are all at rest and equally heavy.
    pub(super) fn is_pinning(&self, contact: &Contact, time: f64) -> bool {
        let motion = self.intended_motion(contact, time);
        let (advance, crawl) = (motion.vel.dot(contact.normal), UNYIELDING * motion.vel.length());
        // A rough line can pin a ball without advancing on it, by dragging it into a wedge.
        if advance <= crawl && self.material(contact).friction == 0.0 {
            return false;
        }
        let close = |slot| self.contacts_within(slot, PINCH_GAP, time);
        let mut group = self.gather(contact.ball, LARGEST_GROUP, time, close);
        let movable = group.balls.len();
        if group.bodies.len() - movable < 2 {
            return false;
        }
        for body in &mut group.bodies[..movable] {
            *body = Body::disc(Vec2::ZERO, 0.0, body.radius, 1.0);
        }
        for row in group.rows.iter_mut().filter(|row| row.b >= movable) {
            if self.moving_line(row.contact.other, time).is_some() {
                group.bodies[row.b] = self.intended_motion(&row.contact, time);
            }
        }
        let speed = group.top_surface_speed();
        group.hurried = true;
        self.budget.spend(group.solve(Solve::Everything));

        let pushed =
            |row: &Row| row.a == 0 && row.contact.other == contact.other && row.impulse.push > 0.0;
        let squirts = group.bodies.iter().any(|body| body.vel.length() > ESCAPE_RATIO * speed);
        group.rows.iter().any(pushed)
            && (squirts
                || (0..group.rows.len())
                    .any(|row| group.pair(row).parting_speed() < -UNYIELDING * advance.max(crawl)))
    }
}
