//! Lines, walls, the player and gates come, go and change.

use std::ops::Range;

use crate::engine::Engine;
use crate::engine::handle::{GateHandle, Handle, LineHandle};
use crate::engine::objects::{Gate, Line, Nozzle, Objects, Player};
use crate::math::Rect;
use crate::model::{Fill, GateModel, PlayerModel};

impl Engine {
    /// Puts `new` in the place of some lines. Those after them move up or down the list.
    pub fn splice_lines(&mut self, places: Range<usize>, new: Vec<Line>) {
        // Balls know a line by its handle, so to them one that has moved in the list is another.
        let lines = &self.objects.lines;
        let looks = |line: &Line| (line.model, line.pose(0.0).axis, line.is_wall(), line.body());
        let is_same = |(old, new): (&Line, &Line)| looks(old) == looks(new) && !new.is_player();
        let pairs = lines.as_slice()[places.clone()].iter().zip(&new).map(is_same);
        let changed: Vec<_> = if new.len() == places.len() {
            places
                .clone()
                .zip(pairs)
                .filter(|pair| !pair.1)
                .map(|pair| LineHandle::at(pair.0))
                .collect()
        } else {
            let end = lines.len() + new.len().saturating_sub(places.len());
            (places.start + pairs.take_while(|&same| same).count()..end)
                .map(LineHandle::at)
                .collect()
        };
        let step = &mut self.lend();
        let mut touched = step.free_from(&changed);
        step.unstick_from(&changed);
        step.objects.has_solids |= new.iter().any(|line| line.model.fill != Fill::Empty);
        let Objects { lines, lively_lines, player, .. } = &mut *step.objects;
        lines.splice(places, new);
        player.iter_mut().for_each(|player| player.line = LineHandle::at(lines.len() - 1));
        for &index in &changed {
            let line = lines.get(index.index()).filter(|line| !line.model.gone);
            step.broad.file_line(index, line.map(|line| line.sweep(0.0)));
            match (lively_lines.binary_search(&index), line.is_some_and(Line::is_lively)) {
                (Ok(place), false) => _ = lively_lines.remove(place),
                (Err(place), true) => lively_lines.insert(place, index),
                _ => {}
            }
        }
        step.broad.lines.tidy();
        touched.extend(step.free_from(&changed));
        let filled = changed
            .iter()
            .filter_map(|it| step.objects.lines.get(it.index()))
            .filter(|it| it.model.fill != Fill::Empty);
        if let Some(area) = filled.map(|it| it.sweep(0.0)).reduce(Rect::union) {
            touched.extend(step.broad.balls_in(area));
        }
        touched.into_iter().for_each(|slot| step.note_overlaps(slot));
    }

    /// For walls that the laws have now, in the place of those that they `had`.
    pub fn replace_walls(&mut self, had: Option<Rect>) {
        let end = self.objects.lines.len() - usize::from(self.objects.player.is_some());
        let walls = |room: Option<Rect>| room.into_iter().flat_map(Line::walls);
        self.splice_lines(end - walls(had).count()..end, walls(self.objects.laws.walls).collect());
        self.paths.askew.extend(&self.objects.bodies);
    }

    /// A player that `goes_on` from the present one keeps its motion, its fuel and its controls.
    pub fn replace_player(&mut self, model: Option<PlayerModel>, goes_on: bool) {
        let (old, end) = (self.objects.player.take(), self.objects.lines.len());
        let start = end - usize::from(old.is_some());
        self.splice_lines(start..end, model.iter().map(Line::player).collect());
        self.objects.player_is_gone = false;
        self.objects.player = model.map(|model| {
            let mut player = Player::new(model, LineHandle::at(start));
            if let Some(old) = old.filter(|_| goes_on) {
                (player.gait, player.vel) = (old.gait, old.vel);
                player.gait.model = model;
            }
            player
        });
    }

    pub fn set_gates(&mut self, models: &[GateModel]) {
        if self.objects.gates.iter().map(|gate| &gate.model).eq(models) {
            return;
        }
        self.objects.gates = models.iter().map(Gate::new).collect();
        self.broad.index_gates(&self.objects);
        let bonds = self.objects.balls.iter_mut().flat_map(|ball| &mut ball.bonds);
        bonds.for_each(|bonds| bonds.crossing.clear());
    }

    /// Moves the gates of one part, which has as many as before.
    pub fn move_gates(&mut self, models: &[GateModel]) {
        for (offset, model) in models.iter().enumerate() {
            let first = self.objects.gates.partition_point(|gate| gate.model.part < model.part);
            self.objects.gates[GateHandle::at(first + offset)] = Gate::new(model);
            self.broad.move_gate(GateHandle::at(first + offset), model.ends);
        }
    }

    /// In the order of their parts.
    pub fn nozzles_mut(&mut self) -> &mut Vec<Nozzle> {
        &mut self.objects.nozzles
    }
}
