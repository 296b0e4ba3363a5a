//! Carries an edit of the scene over to its running world: a value that the edit changed becomes
//! what the scene now says, and every other stays as it is in the world.

use std::mem::discriminant;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Run;
use super::lineage::{Ancestor, Lineage};
use crate::engine::{
    BallHandle, Coupling, Handle, Heir, Joint, JointHandle, Line, LineHandle, LinkHandle, Nozzle,
    Tilt, energy_of,
};
use crate::ids::BallId;
use crate::model::{
    Bearer, BodyModel, Connection, EmitterModel, JointModel, Label, LineModel, LinkModel, Model,
    PartModel, mixed,
};
use crate::scene::append::Appended;
use crate::scene::change::Change;
use crate::scene::{Scene, SceneError};
use crate::world::parts::Part;
use crate::world::{Member, World};

impl Run {
    /// Changes the scene. Before the first tick the world is left as it is, to be made anew.
    pub(super) fn edit(&mut self, changes: &[Change]) -> Result<(), SceneError> {
        if let [change] = changes
            && let Some(appended) = Scene::append(&mut self.scene, change)
        {
            self.carry_appended(appended);
            self.world.adopt(self.scene.script());
            return Ok(());
        }
        let mut file = self.scene.file().clone();
        file.change(changes)?;
        let scene = Arc::new(Scene::from_file(file)?);
        if self.world.ticks() > 0 {
            self.carry(changes, &scene);
            self.world.adopt(scene.script());
        }
        self.scene = scene;
        Ok(())
    }

    fn carry_appended(&mut self, appended: Appended) {
        let (world, model) = (&mut self.world, self.scene.model());
        match appended {
            _ if world.ticks() == 0 => {}
            Appended::Ball(place) => {
                let (id, energy) = world.admit(model.balls[place].0.clone(), &model.balls[place].1);
                world.engine.books_mut().ledger.edits += energy;
                Arc::make_mut(&mut self.ids).insert(place, id);
            }
            Appended::Line(place) => {
                let (label, model) = model.lines[place].clone();
                let line = Line::starting_at(model, world.time(), Tilt::default());
                world.splice_body(place..place, vec![(label, line)], None);
            }
        }
    }

    fn carry(&mut self, changes: &[Change], scene: &Scene) {
        let (world, old, new) = (&mut self.world, self.scene.model(), scene.model());
        let Model {
            laws,
            player,
            balls: _,
            numbering: _,
            lines: _,
            bodies: _,
            links: _,
            parts: _,
            scores: _,
        } = new;
        let Lineage { balls, lines, links, parts } = Lineage::trace(&self.scene, changes, scene);
        // Removing a ball cuts its links, so these are noted first.
        let links = world.links_from_now(old, new, &links);
        world.change_laws(&old.laws, laws);
        let (ids, moved) = world.carry_balls(old, &self.ids, new, &balls);
        world.carry_links(new, &ids, &links);
        moved.into_iter().for_each(|ball| world.engine.fit_links_of(ball));
        world.carry_lines(old, new, &lines);
        world.carry_joints(new, &ids, &links);
        world.change_player(old.player, *player);
        world.carry_parts(&self.scene, scene, &parts);
        self.ids = ids.into();
    }
}

impl World {
    /// Returns the ids of the new scene's balls, and those that have been moved. One that a command
    /// has removed stays away.
    fn carry_balls(
        &mut self,
        old: &Model,
        old_ids: &[BallId],
        new: &Model,
        ancestors: &[Option<Ancestor>],
    ) -> (Vec<BallId>, Vec<BallHandle>) {
        let mut ended: Vec<_> = old_ids.iter().copied().map(Some).collect();
        let (mut ids, mut moved) = (Vec::with_capacity(new.balls.len()), Vec::new());
        for (ancestor, entry @ (label, model)) in ancestors.iter().zip(&new.balls) {
            let Some(ancestor) = ancestor else {
                let (id, energy) = self.admit(label.clone(), model);
                self.engine.books_mut().ledger.edits += energy;
                ids.push(id);
                continue;
            };
            let (id, was) = (old_ids[ancestor.place], &old.balls[ancestor.place]);
            ended[ancestor.place] = None;
            ids.push(id);
            // A ring's speeds change with the masses inside it, which is no edit of the ring.
            if ancestor.edited || was.1.ignored_by_player != model.ignored_by_player {
                moved.extend(self.change_ball(id, was, entry));
            }
        }

        let ended: FxHashSet<_> = ended.into_iter().flatten().collect();
        let (engine, walls_moved) = (&mut self.engine, old.laws.walls != new.laws.walls);
        self.cast.members.retain(|&Member { id, slot, .. }| {
            // A ball that is not as the scene has it may not fit between new walls.
            let is_too_large = || {
                let ball = engine.objects().ball_now(slot);
                !ball.fixed && engine.objects().laws.check_room_for(ball.radius).is_err()
            };
            let goes = ended.contains(&id) || (walls_moved && is_too_large());
            if goes {
                engine.books_mut().ledger.edits -= energy_of(engine.objects(), slot);
                engine.remove_ball(slot);
            }
            !goes
        });
        (ids, moved)
    }

    /// The links of the new scene. One that has not been edited keeps the values that rules have
    /// given it, or stays broken or cut.
    fn links_from_now(
        &self,
        old: &Model,
        new: &Model,
        ancestors: &[Option<usize>],
    ) -> Vec<Option<Connection>> {
        let objects = self.engine.objects();
        let successor = |(ancestor, (_, link)): (&Option<usize>, &(Label, Connection))| {
            Some(match (ancestor.map(|was| (was, &old.links[was].1)), link) {
                (Some((was, Connection::Link(old))), Connection::Link(new))
                    if (old.kind, old.length) == (new.kind, new.length) =>
                {
                    let LinkModel { kind, length, .. } = objects.links[LinkHandle::at(was)]?;
                    Connection::Link(LinkModel { kind, length, ..*new })
                }
                (Some((was, Connection::Joint(old))), Connection::Joint(new))
                    if (&old.kind, old.breaks) == (&new.kind, new.breaks) =>
                {
                    let now = objects.joints[JointHandle::at(was)].as_ref()?;
                    let Coupling::Given(kind) = now.coupling.clone() else { return None };
                    Connection::Joint(JointModel { kind, breaks: now.breaks, ..new.clone() })
                }
                _ => link.clone(),
            })
        };
        ancestors.iter().zip(&new.links).map(successor).collect()
    }

    fn carry_links(&mut self, new: &Model, ids: &[BallId], links: &[Option<Connection>]) {
        self.cast.link_labels = new.links.iter().map(|(label, _)| label.clone()).collect();
        let in_engine = |ball: u32| self.cast.slot_of(ids[ball as usize]);
        let links: Vec<_> =
            links.iter().map(|it| it.as_ref()?.link()?.between(in_engine)).collect();
        if links != *self.engine.objects().links {
            self.engine.replace_links(links);
        }
    }

    fn carry_joints(&mut self, new: &Model, ids: &[BallId], links: &[Option<Connection>]) {
        let slot_of = |bearer| match bearer {
            Bearer::Ball(place) => self.cast.slot_of(ids[place]),
            Bearer::Body(place) => {
                self.engine.objects().lines[LineHandle::at(new.bodies[place].pieces.start)].body()
            }
            Bearer::World => None,
        };
        let joints = links.iter().map(|it| Joint::of(it.as_ref()?.joint()?, slot_of));
        self.engine.replace_joints(joints.collect());
    }

    fn carry_lines(&mut self, old: &Model, new: &Model, ancestors: &[Option<usize>]) {
        if old.lines == new.lines && old.bodies == new.bodies {
            return;
        }
        // A body starts again if its place, its form or its first motion has been edited.
        let start = |model: &Model, body: &BodyModel| {
            let courses: Vec<_> =
                model.lines[body.pieces.clone()].iter().map(|it| it.1.course()).collect();
            (courses, body.spread.centre, body.vel, body.spin, body.mount.map(|it| it.guide))
        };
        let objects = self.engine.objects();
        let line_at = |place| &objects.lines[LineHandle::at(place)];
        // What has not been edited stays as rules have left it, and what they have removed, away.
        let mut is_kept = vec![false; new.lines.len()];
        let mut bodies = Vec::new();
        for pieces in new.runs() {
            let first = ancestors[pieces.start];
            let (was, is) = (first.and_then(|it| old.body_of(it)), new.body_of(pieces.start));
            let (was, is) = (was.map(|it| &old.bodies[it]), is.map(|it| &new.bodies[it]));
            let in_place = |body: &BodyModel| BodyModel { pieces: pieces.clone(), ..body.clone() };
            let is_same =
                |it: usize| ancestors[it].is_some_and(|was| old.lines[was].1 == new.lines[it].1);
            let slot = first.and_then(|first| line_at(first).body());
            if pieces.clone().all(is_same) && was.map(in_place).as_ref() == is {
                is_kept[pieces.clone()].fill(true);
                let now = slot.and_then(|slot| objects.balls[slot].body());
                bodies.extend(
                    now.map(|it| (in_place(it), slot.map(|slot| Heir { slot, goes_on: true }))),
                );
            } else if let Some(body) = is {
                let goes_on = was.is_some_and(|was| start(old, was) == start(new, body));
                bodies.push((body.clone(), slot.map(|slot| Heir { slot, goes_on })));
            }
        }
        let successor = |(place, (label, model)): (usize, &(Label, LineModel))| {
            let Some(was) = ancestors[place] else {
                return (label.clone(), Line::starting_at(*model, self.time(), Tilt::default()));
            };
            let ((old_label, old), now) = (&old.lines[was], line_at(was));
            let color = mixed(old_label.color, label.color, self.cast.line_labels[was].color);
            // A conveyor that is stopped in a run is still a belt.
            let belt =
                model.belt || old.conveyor != 0.0 || mixed(old.belt, model.belt, now.model.belt);
            let model = if is_kept[place] { now.model } else { LineModel { belt, ..*model } };
            (Label { color, ..label.clone() }, now.succeeded_by(model, self.time()))
        };
        let lines = new.lines.iter().enumerate().map(successor).collect();
        self.rebuild_lines(0..old.lines.len(), lines, bodies);
    }

    /// A part keeps its counts for as long as it stays of its kind.
    fn carry_parts(&mut self, before: &Scene, scene: &Scene, ancestors: &[Option<usize>]) {
        let (old, new, now) = (before.model(), scene.model(), self.time());
        let nozzle = |(part, new): (u32, &EmitterModel)| match ancestors[part as usize] {
            Some(was) if let PartModel::Emitter(old) = &old.parts[was].1 => self
                .engine
                .objects()
                .nozzles[self.nozzle_of(was)]
            .succeeded_by(part, [old, new], now),
            _ => Nozzle::new(part, new, now),
        };
        *self.engine.nozzles_mut() = new.emitters().map(nozzle).collect();
        let part = |(place, ancestor): (usize, &Option<usize>)| {
            let goes_on = |&was: &usize| {
                old.scores[was] == new.scores[place]
                    && discriminant(&old.parts[was].1) == discriminant(&new.parts[place].1)
            };
            let Some(was) = ancestor.filter(goes_on) else { return Part::new(scene, place) };
            let mut part = self.cast.parts[was].clone();
            part.follow_edit(&before.file().parts[was], scene, place);
            part
        };
        self.cast.parts = ancestors.iter().enumerate().map(part).collect();
        self.renew_gates();
    }
}
