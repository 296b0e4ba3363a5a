//! Swaps parts of a running engine for those of an edited scene. All else keeps its contacts and
//! their forces, without which a pile would sag.

use crate::engine::Engine;
use crate::engine::handle::{BallHandle, Handle, LineHandle};
use crate::engine::objects::{Line, Link, Objects, Player};
use crate::math::{Rect, Vec2};
use crate::model::{BallModel, LineModel, PlayerModel};

/// A line or the player of an edited scene, and whether it goes on from one that was there.
pub struct Successor<New, Was> {
    pub model: New,
    pub was: Was,
}

impl Engine {
    /// Gives a ball new values, and returns its slot. It loses its links.
    pub fn replace_ball(&mut self, slot: BallHandle, model: &BallModel) -> BallHandle {
        let serial = self.objects.serials[slot];
        let hand = self.objects.hand.filter(|hand| hand.ball == slot);
        self.lend().remove_ball(slot);
        let slot = self.lend().add_ball(model);
        self.objects.balls_added -= 1;
        self.objects.serials[slot] = serial;
        hand.inspect(|hand| self.hold(slot, hand.target));
        slot
    }

    /// All balls that had links or get some must have just been added or replaced.
    pub fn replace_links(&mut self, links: Vec<Option<Link>>) {
        *self.objects.links = links;
        for (slot, pos) in self.objects.places_that_fit_links() {
            self.place_ball(slot, pos);
        }
        self.lend().tie_links();
    }

    /// Replaces all that balls bounce off but other balls. A line `was` at some index, if it is
    /// not new.
    pub fn replace_surfaces(
        &mut self,
        lines: impl Iterator<Item = Successor<LineModel, Option<usize>>>,
        walls: Option<Rect>,
        player: Option<Successor<PlayerModel, bool>>,
    ) {
        let mut new: Vec<_> = lines.map(|line| successor(&self.objects, line)).collect();
        new.extend(walls.into_iter().flat_map(Line::walls));
        self.objects.player_is_gone &= player.is_none();
        self.objects.player = player.map(|Successor { model, was }| {
            new.push(Line::player(&model));
            let mut player = Player::new(model, LineHandle::at(new.len() - 1));
            if let Some(old) = self.objects.player.as_ref().filter(|_| was) {
                (player.gait, player.vel) = (old.gait, old.vel);
                player.gait.model = model;
            }
            player
        });

        // Balls know a line by its index, so to them one that has moved up the list is another.
        let place = |line: &Line| (line.model, line.pose(0.0).axis, line.is_player());
        let is_other = |&index: &usize| {
            self.objects.lines.get(index).map(place) != new.get(index).map(place)
                || new[index].is_player()
        };
        let changed: Vec<_> = (0..self.objects.lines.len().max(new.len()))
            .filter(is_other)
            .map(LineHandle::at)
            .collect();
        let mut touched = self.lend().free_from(&changed);
        *self.objects.lines = new;
        let is_lively = |line: &Line| line.has_motor() || line.tilt.angle != line.tilt.target;
        self.objects.lively_lines =
            self.objects.lines.entries().filter(|it| is_lively(it.1)).map(|it| it.0).collect();
        self.broad.index_lines(&self.objects);
        touched.extend(self.lend().free_from(&changed));
        touched.into_iter().for_each(|slot| self.lend().note_overlaps(slot));
    }
}

/// It keeps its tilt, and goes on with its motor if that is the same. Any other starts now.
fn successor(
    objects: &Objects,
    Successor { model, was }: Successor<LineModel, Option<usize>>,
) -> Line {
    let was = was.map(|index| &objects.lines[LineHandle::at(index)]);
    let motor = |line: &LineModel| (line.spin, line.shake_rate, line.shake_amplitude == Vec2::ZERO);
    let same_motor = was.filter(|was| motor(&was.model) == motor(&model));
    let mut line = same_motor.cloned().unwrap_or_else(|| {
        let mut line = Line::new(model);
        // It has stood still for all the time so far.
        line.end_slice(0.0, objects.clock.slice_start, objects.clock.slice_start);
        line
    });
    (line.model, line.tilt) = (model, was.map_or(line.tilt, |was| was.tilt));
    line.come_to_rest();
    line
}
