//! The present state of a world, as a scene that starts from there.

use rustc_hash::FxHashSet;

use super::Run;
use crate::engine::{Handle, Line, LineHandle};
use crate::ids::BallId;
use crate::model::BallModel;
use crate::scene::format::{BallEntry, FollowEntry, GridEntry, LinkEntry, PlayerEntry, SceneFile};
use crate::scene::spans::{Origin, spans};
use crate::scene::{HexColor, Scene, SceneError, slider};
use crate::world::entries::number_of;
use crate::world::placing::{joint_entry, line_entry, link_entry, move_line};

impl Run {
    /// A scene that starts where the world is now. It is refused if a number has grown beyond
    /// what a scene may hold.
    pub fn present(&self) -> Result<Scene, SceneError> {
        let (world, mut file) = (&self.world, self.scene.file().clone());
        file.world = world.world_entry();
        let in_grids;
        (file.grids, in_grids) = self.unmoved_grids();
        file.rings.clear();
        let loose = self.world.cast.members.iter().filter(|member| !in_grids.contains(&member.id));
        // At the start, an overlap is the scene's own doing.
        let was_piled = |slot| world.ticks() > 0 && world.engine.is_pressed_into_a_line(slot);
        let entries = loose.map(|member| (world.ball_entry(member), was_piled(member.slot)));
        file.balls = entries.map(|(it, was)| BallEntry { piled: it.piled || was, ..it }).collect();
        self.number_balls(&mut file);
        self.write_lines(&mut file);
        let parts = world.cast.parts.iter().enumerate().filter(|(_, part)| !part.gone);
        file.parts = parts.map(|(place, _)| world.part_entry(place, Line::clone)).collect();
        let ignores = file.player.take().map(|player| player.ignores).unwrap_or_default();
        file.player = world.player_entry().map(|player| PlayerEntry { ignores, ..player });
        file.view.follow.take_if(|it| *it == FollowEntry::Player && file.player.is_none());
        self.pin_links(&mut file.links);
        self.forget_what_has_gone(&mut file);
        world.write_progress(&mut file);
        slider::resume(&mut file, &self.scene.script().sliders);
        Scene::from_file(file)
    }

    /// Each keeps the form in which it is written, unless a rule has changed it.
    fn write_lines(&self, file: &mut SceneFile) {
        let (objects, model) = (self.world.engine.objects(), self.scene.model());
        let (mut runs, has_rules) = (model.runs(), !self.scene.script().rules.is_empty());
        file.lines.retain_mut(|entry| {
            let Some(first) = runs.next().map(|pieces| pieces.start) else { return false };
            let (line, label) =
                (&objects.lines.as_slice()[first], &self.world.cast.line_labels[first]);
            let body = line.body().and_then(|slot| objects.balls[slot].body());
            let was = (model.lines[first].1, model.body_of(first).map(|it| &model.bodies[it]));
            if has_rules && (line.model, body) != was {
                *entry = line_entry(objects, LineHandle::at(first), label, entry.from.is_some());
            } else {
                move_line(objects, line, entry);
                entry.color = label.color.map(HexColor);
            }
            !line.model.gone
        });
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

    /// A link without a `length` has that of the start, which will be another start from now on.
    /// The ends of a joint are written where they are now.
    fn pin_links(&self, links: &mut [LinkEntry]) {
        let objects = self.world.engine.objects();
        for ((entry, link), joint) in
            links.iter_mut().zip(objects.links.iter()).zip(objects.joints.iter())
        {
            let names = entry.ends().map(|end| end.name().cloned());
            if let Some(now) =
                joint.as_ref().and_then(|it| joint_entry(objects, it, entry.name().clone(), names))
            {
                *entry = now;
            } else if let Some(link) = link {
                let name = entry.name().clone();
                *entry = link_entry(link.kind, name, entry.ends(), link.length, &[], None);
            }
        }
    }

    fn forget_what_has_gone(&self, file: &mut SceneFile) {
        let objects = self.world.engine.objects();
        let mut links = objects.links.iter().zip(objects.joints.iter());
        file.links.retain(|_| !matches!(links.next(), Some((None, None))));
        let names: FxHashSet<_> = file.names().map(str::to_owned).collect();
        if let Some(player) = &mut file.player {
            player.ignores.retain(|name| names.contains(name));
        }
        file.view.plot.balls.retain(|name| names.contains(name));
        file.view.follow.take_if(|it| it.name().is_some_and(|name| !names.contains(name)));
    }
}
