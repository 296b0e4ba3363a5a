//! The present state of a world, as a scene that starts from there.

use rustc_hash::FxHashSet;

use super::Run;
use crate::engine::{Handle, LineHandle};
use crate::ids::BallId;
use crate::math::{Frame, Vec2};
use crate::model::{Arrival, BallModel, Laws, PartModel};
use crate::scene::format::{
    ArrivalEntry, BallEntry, FollowEntry, GateEntry, GridEntry, LineEntry, LinkEntry, PartEntry,
    SceneFile, WorldEntry,
};
use crate::scene::spans::{Origin, spans};
use crate::scene::values::{HexColor, Vector};
use crate::scene::{Scene, SceneError, slider};
use crate::world::Member;
use crate::world::parts::Part;

impl Run {
    /// A scene that starts where the world is now. It is refused if a number has grown beyond
    /// what a scene may hold.
    pub fn present(&self) -> Result<Scene, SceneError> {
        let mut file = self.scene.file().clone();
        file.world = world_entry(&self.world.engine.objects().laws);
        let in_grids;
        (file.grids, in_grids) = self.unmoved_grids();
        file.rings.clear();
        let loose = self.world.cast.members.iter().filter(|member| !in_grids.contains(&member.id));
        file.balls = loose.map(|member| self.entry_of(member)).collect();
        self.number_balls(&mut file);
        (0..)
            .map(LineHandle::new)
            .zip(&mut file.lines)
            .for_each(|(index, entry)| self.move_line(index, entry));
        self.world
            .cast
            .parts
            .iter()
            .zip(&mut file.parts)
            .for_each(|(part, entry)| self.move_on(part, entry));
        self.move_emitters(&mut file.parts);
        self.move_player(&mut file);
        self.pin_link_lengths(&mut file.links);
        self.forget_removed_balls(&mut file);
        slider::drop_broken(&mut file);
        Scene::from_file(file)
    }

    fn entry_of(&self, member: &Member) -> BallEntry {
        let ball = self.world.engine.objects().ball_now(member.slot);
        BallEntry {
            name: member.label.name.as_deref().map(str::to_owned),
            pos: Some(vector(ball.pos)),
            vel: vector(ball.vel),
            radius: ball.radius,
            mass: ball.mass,
            spin: degrees(ball.spin),
            bounce: ball.surface.bounce,
            friction: ball.surface.friction,
            fixed: ball.fixed,
            solid: ball.solid,
            color: member.label.color.map(HexColor),
            number: Some(number_of(Some(member.id))),
            angle: degrees(ball.angle),
            passing: ball.passing,
            piled: ball.piled,
        }
    }

    /// Leaves the balls' numbers in the file only if they are needed.
    fn number_balls(&self, file: &mut SceneFile) {
        let used = self.world.engine.objects().balls_added as f64;
        let balls = file.balls.iter_mut().map(|ball| (&mut ball.number, 1.0));
        let grids = file.grids.iter_mut().map(|it| (&mut it.ball.number, it.columns * it.rows));
        let mut numbers: Vec<_> = balls.chain(grids).collect();
        let in_order = numbers.iter().try_fold(0.0, |before, (number, count)| {
            (**number == Some(before + 1.0)).then_some(before + count)
        });
        // Standings know a ball by its number, which therefore has to outlast edits.
        let has_standings = self.world.cast.parts.iter().any(|part| !part.arrivals.is_empty());
        if in_order == Some(used) && !has_standings {
            numbers.iter_mut().for_each(|(number, _)| **number = None);
        } else {
            file.world.numbers_used = used;
        }
    }

    fn move_emitters(&self, parts: &mut [PartEntry]) {
        for nozzle in &self.world.engine.objects().nozzles {
            if let PartEntry::Emitter(entry) = &mut parts[nozzle.part as usize] {
                entry.start = (nozzle.model.start - self.world.time()).max(0.0);
                (entry.emitted, entry.tries) =
                    (nozzle.model.emitted as f64, nozzle.model.tries as f64);
            }
        }
    }

    fn move_player(&self, file: &mut SceneFile) {
        let engine = &self.world.engine;
        match (&mut file.player, &engine.objects().player) {
            (Some(entry), Some(player)) => {
                entry.pos = Some(vector(engine.objects().lines[player.line].model.centre));
                entry.vel = vector(player.vel.with_y(player.gait.air_speed()));
                entry.fuel_used = player.gait.fuel_used();
            }
            _ => {
                file.player = None;
                file.view.follow.take_if(|it| *it == FollowEntry::Player);
            }
        }
    }

    fn keep_score(&self, part: &Part, entry: &mut GateEntry) {
        let arrival = |Arrival { ball, label, time }: &Arrival| ArrivalEntry {
            name: label.name.as_deref().map(str::to_owned),
            number: number_of(*ball),
            time: *time,
            color: label.color.map(HexColor),
        };
        entry.count = part.count as f64;
        entry.arrivals = part.arrivals.iter().map(arrival).collect();
        let listed: FxHashSet<_> = part.arrivals.iter().map(|it| it.ball).collect();
        entry.also_finished = part.finished.difference(&listed).copied().map(number_of).collect();
        entry.also_finished.sort_by(f64::total_cmp);
        if matches!(part.model, PartModel::Finish(_)) {
            entry.elapsed = part.elapsed + self.world.time();
        }
    }

    /// The grids that still describe their balls, as one of pegs does, and those balls.
    fn unmoved_grids(&self) -> (Vec<GridEntry>, FxHashSet<BallId>) {
        let (file, world) = (self.scene.file(), &self.world);
        let is_unmoved = |place: usize| {
            let (label, start): &(_, BallModel) = &self.scene.model().balls[place];
            world.place_of(self.ids[place]).is_ok_and(|at| {
                let member = &world.cast.members[at];
                world.engine.objects().ball_now(member.slot) == *start
                    && member.label.color == label.color
            })
        };
        let (mut grids, mut balls) = (Vec::new(), FxHashSet::default());
        for (origin, span) in spans(file) {
            if let Origin::Grid(index) = origin
                && span.clone().all(is_unmoved)
                && self.ids[span.clone()].windows(2).all(|pair| pair[1].0 == pair[0].0 + 1)
            {
                let mut grid = file.grids[index].clone();
                grid.ball.number = Some(number_of(Some(self.ids[span.start])));
                grids.push(grid);
                balls.extend(&self.ids[span]);
            }
        }
        (grids, balls)
    }

    /// Writes a line's present place into its entry, in the form that the entry has.
    fn move_line(&self, index: LineHandle, entry: &mut LineEntry) {
        let line = &self.world.engine.objects().lines[index];
        let (model, pose) = (&line.model, line.pose(0.0));
        entry.belt = model.belt && model.conveyor == 0.0;
        // A shaken line is written at the middle of its swing, with the phase that it has reached.
        let swing = pose.pivot - model.pivot;
        if let Some(shake) = &mut entry.shake {
            shake.phase = degrees(self.world.engine.objects().shake_phase_now(index));
        }
        if pose.axis == model.axis {
            return;
        }
        let centre = if entry.pivot.is_some() { pose.centre - swing } else { model.centre };
        if entry.center.is_some() {
            let angle = libm::atan2(pose.axis.y, pose.axis.x);
            (entry.center, entry.angle) = (Some(vector(centre)), Some(degrees(angle)));
        } else {
            let half = pose.axis * model.half_length;
            (entry.from, entry.to) = (Some(vector(centre - half)), Some(vector(centre + half)));
        }
    }

    /// Writes down what a gate has counted, and turns a shape as far as it has turned.
    fn move_on(&self, part: &Part, entry: &mut PartEntry) {
        if let PartEntry::Drain(gate) | PartEntry::Counter(gate) | PartEntry::Finish(gate) = entry {
            self.keep_score(part, gate);
        }
        let PartModel::Shape(pieces) = &part.model else { return };
        let first = &self.world.engine.objects().lines[LineHandle::at(pieces.start)];
        if let Some(line) = entry.line_mut() {
            line.belt = first.model.belt && first.model.conveyor == 0.0;
            if let Some(shake) = &mut line.shake {
                shake.phase = degrees(
                    self.world.engine.objects().shake_phase_now(LineHandle::at(pieces.start)),
                );
            }
        }
        let (axis, pivot) = (first.pose(0.0).axis, first.model.pivot);
        if axis == first.model.axis {
            return;
        }
        let turn = Frame { x_axis: first.model.axis }.turn_in(axis);
        entry.line_mut().into_iter().for_each(|line| line.pivot = Some(vector(pivot)));
        for place in entry.places_mut() {
            *place = vector(pivot + turn.rotate(place.0 - pivot));
        }
        entry
            .angle_mut()
            .into_iter()
            .for_each(|angle| *angle += degrees(libm::atan2(turn.y, turn.x)));
    }

    /// A link without a `length` has that of the start, which will be another start from now on.
    fn pin_link_lengths(&self, links: &mut [LinkEntry]) {
        for (entry, (_, link)) in links.iter_mut().zip(&self.scene.model().links) {
            let (LinkEntry::Rod { length, .. }
            | LinkEntry::Rope { length, .. }
            | LinkEntry::Spring { length, .. }) = entry;
            *length = Some(link.length);
        }
    }

    fn forget_removed_balls(&self, file: &mut SceneFile) {
        let entries = self.scene.file().balls.iter().zip(self.ids.iter());
        let removed = entries.filter(|(_, id)| self.world.place_of(**id).is_err());
        let names: FxHashSet<_> = removed.filter_map(|(entry, _)| entry.name.as_ref()).collect();
        let mut links = self.world.engine.objects().links.iter();
        let is_cut = |_: &mut LinkEntry| links.next().is_some_and(Option::is_none);
        let cut: Vec<_> = file.links.extract_if(.., is_cut).collect();
        if let Some(player) = &mut file.player {
            let was_cut = |name| cut.iter().any(|link| link.common().0.as_ref() == Some(&name));
            player.ignores.retain(|name| !names.contains(name) && !was_cut(name.clone()));
        }
        file.view.plot.balls.retain(|name| !names.contains(name));
        file.view
            .follow
            .take_if(|it| matches!(it, FollowEntry::Ball(name) if names.contains(name)));
    }
}

fn world_entry(laws: &Laws) -> WorldEntry {
    let &Laws { gravity, bounce, friction, rolling, drag, attraction, softening, sleep, .. } = laws;
    let (gravity, walls, rate) = (Vector(gravity), laws.walls.map(Into::into), laws.rate.into());
    WorldEntry {
        gravity,
        bounce,
        friction,
        rolling,
        drag,
        attraction,
        softening,
        walls,
        rate,
        sleep,
        numbers_used: 0.0,
    }
}

/// Balls count from 1, and the player is 0.
fn number_of(ball: Option<BallId>) -> f64 {
    ball.map_or(0.0, |ball| ball.0 as f64 + 1.0)
}

/// Adding zero turns a minus zero, which nobody would write, into a plain one.
fn vector(value: Vec2) -> Vector {
    Vector(value + 0.0)
}

/// Prefers a round number that gives the same radians, so that 30 does not come back as 29.99….
fn degrees(radians: f64) -> f64 {
    let degrees = radians.to_degrees();
    let rounded: f64 = format!("{degrees:.12e}").parse().unwrap_or(degrees);
    0.0 + if rounded.to_radians() == radians { rounded } else { degrees }
}
