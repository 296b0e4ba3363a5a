//! Swaps parts of a running engine for those of an edited scene. All else keeps its contacts and
//! their forces, without which a pile would sag.

use super::Engine;
use super::ball::Role;
use super::line::Line;
use super::slots::Slot;

use super::player::Player;

use crate::math::{Rect, Vec2};
use crate::model::{BallModel, LineModel, LinkModel, PlayerModel, fit_to_links};

/// A line or the player of an edited scene, and whether it goes on from one that was there.
pub struct Successor<Model, Was> {
    pub model: Model,
    pub was: Was,
}

impl Engine {
    /// The model from which a ball would start as it is now.
    pub fn ball_now(&self, slot: Slot) -> BallModel {
        let ball = &self.balls[slot];
        BallModel {
            pos: ball.pos,
            vel: ball.vel,
            radius: ball.radius,
            mass: ball.mass,
            angle: ball.angle,
            spin: ball.spin,
            finish: self.finish(slot),
            fixed: ball.role == Role::Fixed,
            solid: ball.solid,
            ignored_by_player: ball.ignored_by_player,
            passing: ball.is_passing_any(),
            piled: ball.role == Role::Grain,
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

    pub fn serial_of(&self, slot: Slot) -> u64 {
        self.serials[slot]
    }

    /// How many serials have been given out.
    pub fn serials_used(&self) -> u64 {
        self.balls_added
    }

    /// Gives a ball new values, and returns its slot. It loses its links.
    pub fn replace_ball(&mut self, slot: Slot, model: &BallModel) -> Slot {
        let serial = self.serial_of(slot);
        let hand = self.hand.filter(|hand| hand.ball == slot);
        self.remove_ball(slot);
        let slot = self.add_ball(model);
        self.balls_added -= 1;
        self.serials[slot] = serial;
        hand.inspect(|hand| self.hold(slot, hand.target));
        slot
    }

    /// All balls that had links or get some must have just been added or replaced.
    pub fn replace_links(&mut self, links: Vec<Option<LinkModel>>) {
        self.links.0 = links;
        let whole: Vec<_> = self.links.0.iter().flatten().copied().collect();
        for (slot, pos) in fit_to_links(&whole, |slot| self.ball_now(slot)) {
            self.place_ball(slot, pos);
        }
        self.tie_links();
    }

    /// Replaces all that balls bounce off but other balls. A line `was` at some index, if it is
    /// not new.
    pub fn replace_surfaces(
        &mut self,
        lines: impl Iterator<Item = Successor<LineModel, Option<usize>>>,
        walls: Option<Rect>,
        player: Option<Successor<PlayerModel, bool>>,
    ) {
        let mut new: Vec<_> = lines.map(|line| self.successor(line)).collect();
        new.extend(walls.into_iter().flat_map(Line::walls));
        self.player = player.map(|Successor { model, was }| {
            new.push(Line::player(&model));
            let mut player = Player::new(model, new.len() as u32 - 1);
            if let Some(old) = self.player.as_ref().filter(|_| was) {
                (player.gait, player.vel) = (old.gait, old.vel);
                player.gait.model = model;
            }
            player
        });

        // Balls know a line by its index, so to them one that has moved up the list is another.
        let place = |line: &Line| (line.model, line.pose(0.0).axis, line.is_player());
        let is_other = |&index: &usize| {
            self.lines.0.get(index).map(place) != new.get(index).map(place)
                || new[index].is_player()
        };
        let changed: Vec<_> = (0..self.lines.0.len().max(new.len())).filter(is_other).collect();
        let mut touched = self.free_from(&changed);
        self.lines.0 = new;
        let is_lively = |line: &Line| line.has_motor() || line.tilt.angle != line.tilt.target;
        self.lively_lines =
            (0..).zip(&self.lines.0).filter(|it| is_lively(it.1)).map(|it| it.0).collect();
        self.neighbours.index_lines(&self.lines);
        touched.extend(self.free_from(&changed));
        touched.into_iter().for_each(|slot| self.note_overlaps(slot));
    }

    /// It keeps its tilt, and goes on with its motor if that is the same. Any other starts now.
    fn successor(&self, Successor { model, was }: Successor<LineModel, Option<usize>>) -> Line {
        let was = was.map(|index| &self.lines.0[index]);
        let motor =
            |line: &LineModel| (line.spin, line.shake_rate, line.shake_amplitude == Vec2::ZERO);
        let same_motor = was.filter(|was| motor(&was.model) == motor(&model));
        let mut line = same_motor.cloned().unwrap_or_else(|| {
            let mut line = Line::new(model);
            // It has stood still for all the time so far.
            line.end_slice(0.0, self.slice_start, self.slice_start);
            line
        });
        (line.model, line.tilt) = (model, was.map_or(line.tilt, |was| was.tilt));
        line.come_to_rest();
        line
    }
}
