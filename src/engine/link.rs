//! Rods and ropes, as contacts.
//!
//! A rope is a ball on the inside of a circle about its other end, and is treated like any other
//! surface. A rod is a taut rope that can also push, and that never lets go.

use super::Engine;
use super::ball::{Other, Role, Support};
use super::body::{Body, Impulse};
use super::contact::Contact;
use super::slots::Slot;
use crate::math::Vec2;
use crate::model::{End, LinkKind};

impl Engine {
    /// Tells the balls about the rods and ropes that they are tied to.
    pub(super) fn tie_links(&mut self) {
        for index in 0..self.links.0.len() as u32 {
            let Some(link) = self.links[index] else { continue };
            for (near, far) in [(0, 1), (1, 0)] {
                let End::Ball(slot) = link.ends[near] else { continue };
                match link.kind {
                    LinkKind::Spring { .. } => self.balls[slot].sprung = true,
                    _ => self.balls[slot].bonds_mut().ties.push(Other::Link(index, far)),
                }
                self.take_up_rods(slot);
                self.note_overlaps(slot);
            }
        }
    }

    /// Makes a ball's rods its supports, as they are whenever it is not a grain.
    pub(super) fn take_up_rods(&mut self, slot: Slot) {
        for other in self.balls[slot].ties().to_vec() {
            let ball = &self.balls[slot];
            if self.is_rod(other) && ball.role == Role::Exact && !ball.rests_on(other) {
                self.balls[slot]
                    .bonds_mut()
                    .supports
                    .push(Support { other, force: Impulse::default() });
            }
        }
    }

    /// Removes every link of a ball.
    pub(super) fn cut_links(&mut self, slot: Slot) {
        let mut freed = Vec::new();
        for index in 0..self.links.0.len() as u32 {
            let Some(link) = self.links[index].take_if(|link| link.ends.contains(&End::Ball(slot)))
            else {
                continue;
            };
            let is_other = |other: &Other| !matches!(*other, Other::Link(at, _) if at == index);
            for ball in link.ends.into_iter().filter_map(End::ball) {
                self.balls[ball].bonds_mut().ties.retain(is_other);
                self.balls[ball].bonds_mut().supports.retain(|support| is_other(&support.other));
                self.wake(ball);
                freed.push(ball);
            }
        }
        for ball in freed {
            let is_sprung = self.springs().any(|it| it.link.ends.contains(&End::Ball(ball)));
            self.balls[ball].sprung = is_sprung;
        }
    }

    #[inline]
    pub(super) fn is_rod(&self, other: Other) -> bool {
        let Other::Link(index, _) = other else { return false };
        self.links[index].is_some_and(|link| link.kind == LinkKind::Rod)
    }

    pub(super) fn is_cut(&self, other: Other) -> bool {
        matches!(other, Other::Link(index, _) if self.links[index].is_none())
    }

    pub(super) fn has_rod(&self, slot: Slot) -> bool {
        self.balls[slot].ties().iter().any(|&tie| self.is_rod(tie))
    }

    /// The end `far` of a link that a ball is tied to, and the link's length.
    #[inline(never)] // Keeps the code for links out of the way of that for balls.
    pub(super) fn far_end(&self, index: u32, far: u8) -> (End, f64) {
        let link = self.links[index].expect("a cut link is untied from its balls");
        (link.ends[usize::from(far)], link.length)
    }

    /// The place, motion and acceleration of an end of a link.
    pub fn end_at(&self, end: End, time: f64) -> (Vec2, Body, Vec2) {
        match end {
            End::Point(pos) => (pos, Body::default(), Vec2::ZERO),
            End::Ball(slot) => {
                let ball = &self.balls[slot];
                (ball.pos_at(time), ball.body_at(time), ball.acc)
            }
        }
    }

    /// The place nearest to `wanted` that is within so many `lengths` of each of a ball's links.
    pub(super) fn within_reach(&self, slot: Slot, wanted: Vec2, lengths: f64) -> Vec2 {
        self.balls[slot].ties().iter().fold(wanted, |place, &tie| {
            let Other::Link(index, far) = tie else { return place };
            let (end, length) = self.far_end(index, far);
            let anchor = self.end_at(end, 0.0).0;
            anchor + (place - anchor).clamp_length_max(lengths * length)
        })
    }

    pub(super) fn link_contact(&self, slot: Slot, index: u32, far: u8, time: f64) -> Contact {
        let (ball, (end, length)) = (&self.balls[slot], self.far_end(index, far));
        let (their_pos, them, their_acc) = self.end_at(end, time);
        let offset = their_pos - ball.pos_at(time);
        let distance = offset.length();
        let their_radius = end.ball().map_or(ball.radius, |them| self.balls[them].radius);
        let any_normal = if far == 0 { Vec2::Y } else { Vec2::NEG_Y };
        Contact {
            ball: slot,
            other: Other::Link(index, far),
            normal: if distance > 0.0 { offset / distance } else { any_normal },
            gap: length - distance,
            vel: ball.vel_at(time) - them.vel,
            acc: ball.acc - their_acc,
            bend: if distance > 0.0 { -1.0 / distance } else { 0.0 },
            size: ball.radius.min(their_radius).min(length),
        }
    }
}
