//! Carries an edit of the scene over to its running world.
//!
//! One rule holds throughout: a value that the edit changed becomes what the scene now says, and
//! every other stays as it is in the world.

use std::mem::discriminant;

use rustc_hash::FxHashSet;

use super::Run;
use super::lineage::{Ancestor, Lineage};
use crate::engine::{Handle, LineHandle, Link, LinkHandle, Nozzle, Successor};
use crate::ids::BallId;
use crate::model::{
    BallModel, EmitterModel, End, Label, Laws, LineModel, LinkModel, Model, PartModel, PlayerModel,
    Surface,
};
use crate::scene::change::Change;

use crate::scene::{Scene, SceneError};

use crate::world::parts::Part;
use crate::world::{Member, World};

/// Balls that have been added, replaced or removed, and so have no links in the engine.
type Untied = FxHashSet<BallId>;

impl Run {
    pub(super) fn edit(&mut self, changes: &[Change]) -> Result<(), SceneError> {
        let mut file = self.scene.file().clone();
        file.change(changes)?;
        let scene = Scene::from_file(file)?;
        if self.world.ticks() == 0 {
            // The run is then, to the last bit, the one that the saved scene will give.
            *self = Self::new(scene);
            return Ok(());
        }
        let (world, old, new) = (&mut self.world, self.scene.model(), scene.model());
        let lineage = Lineage::trace(&self.scene, changes, &scene);
        if old.laws != new.laws {
            world.engine.change_laws(|now| *now = mixed_laws(&old.laws, &new.laws, now));
        }
        // Moving a slider changes nothing else, and adding up the energy can take as long as a
        // tick.
        let has_objects = changes.iter().any(|change| !matches!(change, Change::World(_)));
        let before =
            (has_objects || old.laws.walls != new.laws.walls).then(|| world.energy().total());
        let mut untied = Untied::default();
        let ids = world.carry_balls((old, &self.ids), new, &lineage.balls, &mut untied);
        world.carry_links((old, &self.ids), (new, &ids), &lineage.links, untied);
        world.carry_surfaces(old, new, &lineage.lines);
        world.carry_nozzles(old, new, &lineage.parts);
        world.carry_parts(old, new, &lineage.parts);
        world.engine.books_mut().ledger.edits +=
            before.map_or(0.0, |before| world.energy().total() - before);
        (self.scene, self.ids) = (scene.into(), ids.into());
        Ok(())
    }
}

/// A scene's model, and the id of each of its balls.
type Roll<'a> = (&'a Model, &'a [BallId]);

impl World {
    fn ball_at(&self, place: usize) -> BallModel {
        self.engine.objects().ball_now(self.cast.members[place].slot)
    }

    fn replace_ball(&mut self, place: usize, model: &BallModel) {
        let slot = &mut self.cast.members[place].slot;
        *slot = self.engine.replace_ball(*slot, model);
    }

    /// Returns the ids of the new scene's balls. One that a command has removed stays away.
    fn carry_balls(
        &mut self,
        (old, old_ids): Roll,
        new: &Model,
        ancestors: &[Option<Ancestor>],
        untied: &mut Untied,
    ) -> Vec<BallId> {
        let mut ended: Vec<_> = old_ids.iter().copied().map(Some).collect();
        let mut ids = Vec::with_capacity(new.balls.len());
        for (ancestor, entry @ (label, model)) in ancestors.iter().zip(&new.balls) {
            let Some(ancestor) = ancestor else {
                let slot = self.engine.add_ball(model);
                let id = BallId(self.engine.objects().serials[slot]);
                self.cast.members.push(Member { id, slot, label: label.clone() });
                untied.insert(id);
                ids.push(id);
                continue;
            };
            let (id, was) = (old_ids[ancestor.place], &old.balls[ancestor.place]);
            ended[ancestor.place] = None;
            ids.push(id);
            // A ring's speeds change with the masses inside it, which is no edit of the ring.
            let is_affected = ancestor.edited || was.1.ignored_by_player != model.ignored_by_player;
            if is_affected && self.carry_ball(id, was, entry) {
                untied.insert(id);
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
                engine.remove_ball(slot);
                untied.insert(id);
            }
            !goes
        });
        ids
    }

    /// Returns whether the engine had to replace the ball.
    fn carry_ball(
        &mut self,
        id: BallId,
        old: &(Label, BallModel),
        new: &(Label, BallModel),
    ) -> bool {
        let Ok(place) = self.place_of(id) else { return false };
        let label = &mut self.cast.members[place].label;
        *label =
            Label { name: new.0.name.clone(), color: mixed(old.0.color, new.0.color, label.color) };
        let now = self.ball_at(place);
        let ball = mixed_ball(&old.1, &new.1, now);
        if ball != now {
            self.replace_ball(place, &ball);
        }
        ball != now
    }

    /// Ties all links anew, if any has changed or lost a ball.
    fn carry_links(&mut self, old: Roll, new: Roll, ancestors: &[Option<usize>], untied: Untied) {
        // One that a portal has cut stays so, until it is edited.
        let is_cut = |(ancestor, (_, link)): (&Option<usize>, &(Label, LinkModel))| {
            ancestor.is_some_and(|was| {
                let old = old.0.links[was].1;
                self.engine.objects().links[LinkHandle::at(was)].is_none()
                    && (old.kind, old.length) == (link.kind, link.length)
            })
        };
        let cut: Vec<_> = ancestors.iter().zip(&new.0.links).map(is_cut).collect();
        self.cast.link_labels = labels(&new.0.links);
        let linked = |(model, ids): Roll| -> Vec<BallId> {
            let ends = model.links.iter().flat_map(|(_, link)| link.ends);
            ends.filter_map(End::ball).map(|place| ids[place as usize]).collect()
        };
        let mut balls = [linked(old), linked(new)].concat();
        if self.links_for(new, &cut) == *self.engine.objects().links
            && !balls.iter().any(|id| untied.contains(id))
        {
            return;
        }
        balls.sort_unstable_by_key(|id| id.0);
        balls.dedup();
        for id in balls {
            if let Ok(place) = self.place_of(id) {
                self.replace_ball(place, &self.ball_at(place));
            }
        }
        self.engine.replace_links(self.links_for(new, &cut));
    }

    /// A scene's links as the engine holds them, with a gap for each that is `cut` or has lost a ball.
    fn links_for(&self, (model, ids): Roll, cut: &[bool]) -> Vec<Option<Link>> {
        let in_engine = |ball: u32| self.cast.slot_of(ids[ball as usize]);
        let links = model.links.iter().zip(cut);
        links.map(|((_, link), cut)| link.between(in_engine).filter(|_| !cut)).collect()
    }

    /// A part keeps its counts for as long as it stays of its kind.
    fn carry_parts(&mut self, old: &Model, new: &Model, ancestors: &[Option<usize>]) {
        let successor = |(place, ancestor): (usize, &Option<usize>)| {
            let (entry, score) = (&new.parts[place], &new.scores[place]);
            let was = ancestor.filter(|&was| old.scores[was] == *score);
            let was = was.map(|was| &self.cast.parts[was]);
            let was = was.filter(|was| discriminant(&was.model) == discriminant(&entry.1));
            let mut part = was.cloned().unwrap_or_else(|| Part::new((entry, score)));
            (part.label, part.model) = entry.clone();
            part
        };
        self.cast.parts = ancestors.iter().enumerate().map(successor).collect();
        self.engine.set_gates(&new.gates());
    }

    fn carry_nozzles(&mut self, old: &Model, new: &Model, ancestors: &[Option<usize>]) {
        let (now, nozzles) = (self.time(), &self.engine.objects().nozzles);
        let successor = |(part, new): (u32, &EmitterModel)| {
            let was = ancestors[part as usize].and_then(|was| {
                let place = nozzles.binary_search_by_key(&(was as u32), |it| it.part).ok()?;
                let PartModel::Emitter(old) = &old.parts[was].1 else { return None };
                Some((old, &nozzles[place]))
            });
            match was {
                None => Nozzle::new(part, new, now),
                Some((old, nozzle)) if old == new => nozzle.clone().for_part(part),
                Some((old, Nozzle { model, .. })) => {
                    // A higher rate or an earlier start need not wait for the ball that was due.
                    let due =
                        if now > old.start { model.start.min(now + 1.0 / new.rate) } else { now };
                    let model = EmitterModel {
                        start: due.max(new.start),
                        emitted: mixed(old.emitted, new.emitted, model.emitted),
                        tries: mixed(old.tries, new.tries, model.tries),
                        ..new.clone()
                    };
                    Nozzle::new(part, &model, now)
                }
            }
        };
        self.engine.set_nozzles(new.emitters().map(successor).collect());
    }

    fn carry_surfaces(&mut self, old: &Model, new: &Model, ancestors: &[Option<usize>]) {
        self.cast.line_labels = labels(&new.lines);
        let lines = new.lines.iter().map(|line| line.1);
        let same_lines = old.lines.iter().map(|line| line.1).eq(lines.clone());
        if same_lines && (old.laws.walls, old.player) == (new.laws.walls, new.player) {
            return;
        }
        let stays_away = self.engine.objects().player_is_gone && old.player == new.player;

        let player =
            new.player.filter(|_| !stays_away).map(|model| match (old.player, self.player()) {
                (Some(old), Some(now)) if (old.pos, old.fuel) == (model.pos, model.fuel) => {
                    Successor { model: PlayerModel { pos: now.pos.into(), ..model }, was: true }
                }
                _ => Successor { model, was: false },
            });
        let successor = |(model, &was): (LineModel, &Option<usize>)| {
            // A conveyor that is stopped in a run is still a belt.
            let belt = was.map_or(model.belt, |was| {
                let (old, now) =
                    (old.lines[was].1, self.engine.objects().lines[LineHandle::at(was)].model);
                model.belt || old.conveyor != 0.0 || mixed(old.belt, model.belt, now.belt)
            });
            Successor { model: LineModel { belt, ..model }, was }
        };
        let lines: Vec<_> = lines.zip(ancestors).map(successor).collect();
        self.engine.replace_surfaces(lines.into_iter(), new.laws.walls, player);
    }
}

/// The value for a world that has `now`, after an edit from `old` to `new`.
fn mixed<T: PartialEq>(old: T, new: T, now: T) -> T {
    if old == new { now } else { new }
}

fn mixed_laws(old: &Laws, new: &Laws, now: &Laws) -> Laws {
    Laws {
        gravity: mixed(old.gravity, new.gravity, now.gravity),
        bounce: mixed(old.bounce, new.bounce, now.bounce),
        friction: mixed(old.friction, new.friction, now.friction),
        rolling: mixed(old.rolling, new.rolling, now.rolling),
        drag: mixed(old.drag, new.drag, now.drag),
        attraction: mixed(old.attraction, new.attraction, now.attraction),
        // Time is counted in ticks, so their length cannot change on the way.
        rate: now.rate,
        ..*new
    }
}

fn mixed_ball(old: &BallModel, new: &BallModel, now: BallModel) -> BallModel {
    // A velocity makes sense only together with the place that it was meant for.
    let starts_again = (old.pos, old.vel, old.fixed) != (new.pos, new.vel, new.fixed);
    let motion = if starts_again { *new } else { now };
    BallModel {
        radius: mixed(old.radius, new.radius, now.radius),
        mass: mixed(old.mass, new.mass, now.mass),
        angle: mixed(old.angle, new.angle, now.angle),
        spin: mixed(old.spin, new.spin, motion.spin),
        surface: Surface {
            bounce: mixed(old.surface.bounce, new.surface.bounce, now.surface.bounce),
            friction: mixed(old.surface.friction, new.surface.friction, now.surface.friction),
        },
        solid: mixed(old.solid, new.solid, now.solid),
        ignored_by_player: new.ignored_by_player,
        ..motion
    }
}

fn labels<T>(objects: &[(Label, T)]) -> Vec<Label> {
    objects.iter().map(|(label, _)| label.clone()).collect()
}
