//! Moves the driven lines, and stalls those that pin a ball.

use std::ops::RangeInclusive;

use super::Engine;
use super::ball::{Other, Role};
use super::body::Body;
use super::contact::Contact;
use super::group::{Row, Solve};
use super::line::Line;
use super::slots::Slot;
use super::tolerance::{CRUSH_DEPTH, ESCAPE_RATIO, GRAIN_MARGIN, LARGEST_GROUP, PINCH_GAP};
use crate::math::Vec2;

/// A solve that leaves a contact closing at this share of the line's speed found no way out.
const UNYIELDING: f64 = 0.01;

impl Engine {
    #[inline]
    pub(super) fn moving_line(&self, other: Other, time: f64) -> Option<&Line> {
        let Other::Line(index) = other else { return None };
        Some(&self.lines[index]).filter(|line| line.is_moving(time))
    }

    /// Starts the slice for every line that may move, and wakes what is in its way.
    pub(super) fn drive_lines(&mut self) {
        let mut driven = Vec::new();
        for &index in &self.lively_lines {
            let pinned = self.lines[index].begin_slice(self.span);
            if self.lines[index].driven {
                driven.push((index, pinned));
            }
        }
        self.lively_lines = driven.iter().map(|&(index, _)| index).collect();
        driven.into_iter().for_each(|(index, pinned)| self.clear_way_for(index, pinned));
    }

    /// Tells the balls near a driven line of it. It stalls at once if it is crushing a grain,
    /// or if the ball that `pinned` it last time still does.
    pub(super) fn clear_way_for(&mut self, index: u32, pinned: Option<Slot>) {
        let travel = self.lines[index].travel(self.span);
        for slot in self.neighbours.pen_line(index, self.lines[index].sweep(self.span)).into_iter()
        {
            let ball = &self.balls[slot];
            if !ball.asleep && ball.role != Role::Grain && pinned != Some(slot) {
                continue;
            }
            let contact = self.contact(slot, Other::Line(index), 0.0);
            let blocked = contact.gap < PINCH_GAP * contact.size
                && self.lines[index].is_moving(0.0)
                && self.blocks(&contact, 0.0)
                && (self.is_crushing(&contact)
                    || (pinned == Some(slot) && self.is_pinning(&contact, 0.0)));
            if blocked {
                self.stall_shape(index, 0.0, Some(slot));
            }
            if contact.gap <= travel + GRAIN_MARGIN * contact.size {
                self.wake(slot);
            }
        }
    }

    /// Stalls the contact's line if it is moving and the ball cannot give way. Says if it did.
    pub(super) fn stall_if_pinning(&mut self, contact: &Contact, time: f64) -> bool {
        if self.moving_line(contact.other, time).is_none() {
            return false;
        }
        // The test is costly and its answer changes slowly, so it is made ever more rarely.
        let pushes = &mut self.tally_mut(contact.ball).pushes;
        *pushes += 1;
        let pinning = pushes.is_power_of_two() && self.is_pinning(contact, time);
        if pinning {
            self.stall(contact, time);
        }
        pinning
    }

    /// Stops the contact's line, if it is a moving one, for the rest of the slice.
    pub(super) fn stall(&mut self, contact: &Contact, time: f64) {
        let Other::Line(index) = contact.other else { return };
        if !self.lines[index].is_moving(time) {
            return;
        }
        self.stall_shape(index, time, Some(contact.ball));
        for piece in self.pieces_of(index) {
            for slot in self.neighbours.balls_in(self.lines[piece].sweep(self.span)) {
                let ball = &mut self.balls[slot];
                if ball.role != Role::Fixed && !ball.asleep {
                    if ball.rests_on(Other::Line(piece)) {
                        ball.bonds_mut().review_at = time;
                    }
                    self.look_again(slot);
                }
            }
        }
    }

    /// The lines that move as one with this, itself included.
    pub(super) fn pieces_of(&self, index: u32) -> RangeInclusive<u32> {
        let [before, after] = self.lines[index].model.fellows;
        index - before..=index + after
    }

    pub(super) fn stall_shape(&mut self, index: u32, time: f64, ball: Option<Slot>) {
        self.pieces_of(index).for_each(|piece| self.lines[piece].stall = Some((time, ball)));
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
    fn is_crushing(&self, contact: &Contact) -> bool {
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
        let surfaces = group.bodies[movable..].iter();
        let speed = surfaces.map(|body| body.vel.length()).fold(0.0, f64::max);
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
