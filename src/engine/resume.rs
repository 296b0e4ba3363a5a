//! Carries the motion of one engine over to another, which was made from an edited scene.

use super::Engine;
use super::ball::{Role, Slot};
use super::line::Line;
use crate::model::{BallModel, LineModel};

impl Engine {
    /// The model from which a ball would start as it is now.
    pub fn ball_now(&self, slot: Slot) -> BallModel {
        let ball = &self.balls[slot];
        BallModel {
            pos: ball.pos,
            vel: ball.vel,
            radius: ball.radius,
            mass: ball.mass,
            spin: ball.spin,
            finish: ball.finish,
            fixed: ball.role == Role::Fixed,
            solid: ball.solid,
            ignored_by_player: ball.ignored_by_player,
        }
    }

    /// The radians of its swing that a shaken line has reached, from where it is and is going.
    pub fn shake_phase_now(&self, index: u32) -> f64 {
        let mut line = self.lines[index].clone();
        line.begin_slice(self.tick_seconds);
        let (model, pose) = (line.model, line.pose(0.0));
        if self.ticks == 0 || line.shake_top_speed() == 0.0 {
            return model.shake_phase;
        }
        let [sine, cosine] = [pose.pivot - model.pivot, pose.pivot_vel / model.shake_rate]
            .map(|swing| swing.dot(model.shake_amplitude));
        libm::atan2(sine, cosine)
    }

    /// Takes over the clock and the counters, with `serials` handed out to balls so far.
    pub fn resume_counts(&mut self, earlier: &Self, serials: u64) {
        (self.ticks, self.slice_start) = (earlier.ticks, earlier.slice_start);
        (self.impacts, self.fallbacks) = (earlier.impacts, earlier.fallbacks);
        (self.line_work, self.balls_added) = (earlier.line_work, serials);
    }

    /// The serial that the next ball would get.
    pub fn next_serial(&self) -> u64 {
        self.balls_added
    }

    /// Takes over what a ball's model does not say: how far it has turned, and if it is held.
    pub fn resume_ball(&mut self, slot: Slot, earlier: &Self, was: Slot) {
        self.balls[slot].angle = earlier.balls[was].angle;
        if let Some(hand) = earlier.hand.filter(|hand| hand.ball == was) {
            self.hold(slot, hand.target);
        }
    }

    /// Puts `model` in the place of a line. It keeps the tilt of the line that it `was`, and goes
    /// on with its motor if that is the same. Any other motor starts now.
    pub fn resume_line(&mut self, index: u32, model: LineModel, was: Option<&Line>) {
        let motor = |line: &LineModel| (line.spin, line.shake_rate);
        let mut line = match was {
            Some(was) if motor(&was.model) == motor(&model) => was.clone(),
            _ => {
                let mut line = Line::new(model);
                line.end_slice(0.0, self.slice_start, self.slice_start);
                line
            }
        };
        let tilt = was.map_or(line.tilt, |was| was.tilt);
        line.model = model;
        // It is moved from where it has been, so that the balls there notice.
        let left_behind = self.neighbours.balls_in(self.lines[index].sweep(0.0));
        self.lines[index] = line;
        self.set_tilt(index, tilt.angle);
        self.aim_tilt(index, tilt.target);
        self.lines[index].tilt = tilt;
        for slot in left_behind {
            self.wake(slot);
            self.let_go(slot, super::Other::Line(index));
            self.note_overlaps(slot);
        }
    }

    /// Takes over the player's fall, fuel and controls.
    pub fn resume_player(&mut self, earlier: &Self) {
        if let (Some(player), Some(was)) = (&mut self.player, &earlier.player) {
            let model = player.gait.model;
            (player.gait, player.vel) = (was.gait, was.vel);
            player.gait.model = model;
        }
    }
}
