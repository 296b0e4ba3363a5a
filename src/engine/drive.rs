//! Moves the driven lines, and stalls them.

use std::ops::RangeInclusive;

use super::Engine;
use super::ball::{Other, Role};
use super::contact::Contact;
use super::line::Line;
use super::slots::Slot;
use super::tolerance::{GRAIN_MARGIN, PINCH_GAP};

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
}
