//! Drag, and what else the field does at the two ends of a slice.

use super::Step;
use crate::engine::forces::{Lesson, Verdict};
use crate::engine::handle::BallHandle;

impl Step<'_> {
    pub fn enter_field(&mut self, lesson: Option<Lesson>) {
        self.wake_charges();
        self.govern_start();
        self.apply_half_of_drag();
        self.enter_medium();
        self.field.feel(self.objects, self.books, lesson);
        self.add_medium_to_field();
    }

    /// Gives the balls their true velocities at the end of the slice.
    pub fn leave_field(&mut self) -> Verdict {
        for (slot, correction) in self.field.take_corrections() {
            if self.objects.balls[slot].supports().is_empty() {
                self.objects.balls[slot].vel += correction;
            }
        }
        let verdict = self.field.judge(self.objects, self.books);
        self.leave_medium();
        self.apply_half_of_drag();
        self.govern_end();
        verdict
    }

    /// A charge may have gone to sleep while it was the only one.
    fn wake_charges(&mut self) {
        if self.objects.charges_interact() && self.paths.awake.len() < self.objects.movable_count {
            for slot in self.objects.balls.handles() {
                if self.objects.charge_of(slot) != 0.0 {
                    self.wake(slot);
                }
            }
        }
    }

    /// Drag acts at the two ends of a slice. As an acceleration it would point the wrong way
    /// after a bounce.
    fn apply_half_of_drag(&mut self) {
        if self.objects.laws.drag > 0.0 {
            let kept = libm::exp(-0.5 * self.objects.laws.drag * self.objects.clock.span);
            for &slot in &self.paths.awake {
                let ball = &mut self.objects.balls[slot];
                self.books.ledger.drag -=
                    0.5 * ball.mass * ball.vel.length_squared() * (1.0 - kept * kept);
                ball.vel *= kept;
            }
        }
    }

    /// Gives a ball that comes at `time` what makes its drag and its medium right at the end of the slice.
    pub fn catch_up_with_drag(&mut self, slot: BallHandle, time: f64) {
        let (kept, ball) = (
            libm::exp(self.objects.laws.drag * (time - 0.5 * self.objects.clock.span)),
            &mut self.objects.balls[slot],
        );
        self.books.ledger.drag -= 0.5 * ball.mass * ball.vel.length_squared() * (1.0 - kept * kept);
        ball.vel *= kept;
        self.kick(slot, 0.5 * self.objects.clock.span - time);
    }
}
