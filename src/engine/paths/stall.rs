//! Stops a moving line for the rest of a slice.

use super::Step;
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::objects::{Contact, Partner, Role};

impl Step<'_> {
    /// Stops the contact's line, if it is a moving one, for the rest of the slice.
    pub fn stall(&mut self, contact: &Contact, time: f64) {
        let Partner::Line(index) = contact.partner else { return };
        self.stall_line(index, contact.ball, time);
    }

    /// The same for a line that pins `slot`. That of a body has no motor to stop.
    pub fn stall_line(&mut self, index: LineHandle, slot: BallHandle, time: f64) {
        if !self.objects.lines[index].is_moving(time) || self.objects.lines[index].body().is_some()
        {
            return;
        }
        self.stall_shape(index, time, Some(slot).filter(|&it| self.objects.balls[it].solid));
        for piece in self.objects.pieces_of(index) {
            self.stir_bodies_in(self.objects.lines[piece].sweep(self.objects.clock.span));
            for slot in
                self.broad.balls_in(self.objects.lines[piece].sweep(self.objects.clock.span))
            {
                let ball = &mut self.objects.balls[slot];
                if ball.role != Role::Fixed && !ball.asleep {
                    if ball.rests_on(Partner::Line(piece)) {
                        ball.bonds_mut().review_at = time;
                    }
                    self.look_again(slot);
                }
            }
        }
    }

    pub fn stall_shape(&mut self, index: LineHandle, time: f64, ball: Option<BallHandle>) {
        self.objects
            .pieces_of(index)
            .for_each(|piece| self.objects.lines[piece].stall = Some((time, ball)));
    }
}
