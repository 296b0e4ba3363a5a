//! Carries an edit of the scene over to its running world.
//!
//! One rule holds throughout: a value that the edit changed becomes what the scene now says, and
//! every other stays as it is in the world. Mostly a new world is built from that mixture.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Run;
use super::lineage::Lineage;
use crate::engine::{Engine, Slot};
use crate::ids::BallId;
use crate::model::{BallModel, End, Finish, Label, Laws, LinkModel, Model, PlayerModel};
use crate::scene::change::{Change, ListChange};
use crate::scene::format::BallEntry;
use crate::scene::{Scene, SceneError, build};
use crate::world::event::EventError;
use crate::world::{Member, World};

/// A ball of the world to come.
struct Heir {
    id: BallId,
    label: Label,
    model: BallModel,
    /// Its slot in the world as it is, if it goes on from there.
    was: Option<Slot>,
}

impl Run {
    pub(super) fn edit(&mut self, changes: &[Change]) -> Result<(), SceneError> {
        let mut file = self.scene.file().clone();
        file.change(changes)?;
        let scene = Arc::new(Scene::from_file(file)?);
        if self.world.ticks() > 0 && self.can_stay(changes, scene.model()) {
            self.edit_in_place(scene);
        } else {
            let lineage = Lineage::trace(self.scene.file(), changes, scene.file());
            self.rebuild(scene, &lineage, None);
        }
        Ok(())
    }

    /// Gives a ball of the world the values of `entry`, but for the name that links know it by.
    pub(super) fn set_ball(&mut self, id: BallId, entry: &BallEntry) -> Result<(), EventError> {
        let Member { slot, label, .. } = &self.world.members[self.world.place_of(id)?];
        let ignored_by_player = self.world.engine.ball_now(*slot).ignored_by_player;
        let model = build::balls::ball(entry, &self.world.engine.laws).map_err(SceneError::from)?;
        let model = BallModel { ignored_by_player, ..model };
        let label = Label { name: label.name.clone(), color: entry.color.map(|color| color.0) };
        let heir = Heir { id, label, model, was: Some(*slot) };
        let lineage = Lineage::trace(self.scene.file(), &[], self.scene.file());
        self.rebuild(self.scene.clone(), &lineage, Some(heir));
        Ok(())
    }

    /// Whether the engine that there is can take the changes. A new one has to find every
    /// contact again, which stirs a pile, so dragging a line or a slider does without.
    fn can_stay(&self, changes: &[Change], new: &Model) -> bool {
        let old = self.scene.model();
        changes.iter().all(|change| match change {
            Change::Name(_) | Change::About(_) | Change::View(_) | Change::Sliders(_) => true,
            Change::Lines(ListChange::Replace(..)) => true,
            Change::World(_) => old.laws.walls == new.laws.walls,
            _ => false,
        })
    }

    fn edit_in_place(&mut self, scene: Arc<Scene>) {
        let (old, new, engine) = (self.scene.model(), scene.model(), &mut self.world.engine);
        if old.laws != new.laws {
            engine.change_laws(|now| *now = mixed_laws(&old.laws, &new.laws, now));
        }
        for (index, (old, new)) in (0..).zip(old.lines.iter().zip(&new.lines)) {
            if old.1 != new.1 {
                let was = engine.lines[index].clone();
                engine.resume_line(index, new.1, Some(&was));
            }
        }
        self.world.line_labels = labels(&new.lines);
        self.scene = scene;
    }

    fn rebuild(&mut self, scene: Arc<Scene>, lineage: &Lineage, replacement: Option<Heir>) {
        let (old, new, earlier) = (self.scene.model(), scene.model(), &self.world.engine);
        let at_start = earlier.ticks == 0;
        let mut laws = mixed_laws(&old.laws, &new.laws, &earlier.laws);
        if at_start {
            laws.rate = new.laws.rate;
        }
        let mut serials = earlier.next_serial();
        let (mut ids, mut heirs) = self.heirs(new, lineage, &mut serials);
        if let Some(new) = replacement
            && let Some(heir) = heirs.iter_mut().flatten().find(|heir| heir.id == new.id)
        {
            *heir = new;
        } else if at_start {
            // The world then is, to the last bit, the one that the saved scene would start.
            serials = renumber(&mut ids, &mut heirs);
        }
        for heir in &mut heirs {
            // A ball that a command added or changed may not fit between new walls.
            heir.take_if(|it| !it.model.fixed && laws.check_room_for(it.model.radius).is_err());
        }
        let links = remaining_links(new, &heirs);
        let heirs: Vec<_> = heirs.into_iter().flatten().collect();
        let player = self.continued_player(new);
        let model = Model {
            laws,
            balls: heirs.iter().map(|heir| (Label::default(), heir.model)).collect(),
            lines: new.lines.clone(),
            links,
            player: player.or(new.player),
        };

        let mut engine = Engine::new(&model);
        engine.resume_counts(earlier, serials);
        let mut members = Vec::with_capacity(heirs.len());
        for (slot, Heir { id, label, was, .. }) in (0..).zip(heirs) {
            engine.balls[slot].serial = id.0;
            was.inspect(|&was| engine.resume_ball(slot, earlier, was));
            members.push(Member { id, slot, label });
        }
        members.sort_by_key(|member| member.id.0);
        for (index, (was, (_, line))) in (0..).zip(lineage.lines.iter().zip(&new.lines)) {
            let was = was.map(|was| &earlier.lines[was as u32]);
            if !at_start || was.is_some_and(|was| was.tilt.angle != 0.0 || was.tilt.target != 0.0) {
                engine.resume_line(index, *line, was);
            }
        }
        if player.is_some() {
            engine.resume_player(earlier);
        }
        let (line_labels, link_labels) = (labels(&model.lines), labels(&model.links));
        let world = World { engine, members, line_labels, link_labels };
        *self = Self { scene, world, ids: ids.into() };
    }

    /// The ids of the new scene's balls. Then those balls, with a gap for each that a command has
    /// removed, followed by the ones that commands have added.
    fn heirs(
        &self,
        new: &Model,
        lineage: &Lineage,
        serials: &mut u64,
    ) -> (Vec<BallId>, Vec<Option<Heir>>) {
        let (world, old) = (&self.world, self.scene.model());
        let as_it_is = |&Member { id, slot, ref label }: &Member| Heir {
            id,
            label: label.clone(),
            model: world.engine.ball_now(slot),
            was: Some(slot),
        };
        let (mut ids, mut heirs) = (Vec::new(), Vec::new());
        for (ancestor, entry @ (label, model)) in lineage.balls.iter().zip(&new.balls) {
            let Some(ancestor) = ancestor else {
                let id = BallId(std::mem::replace(serials, *serials + 1));
                ids.push(id);
                heirs.push(Some(Heir { id, label: label.clone(), model: *model, was: None }));
                continue;
            };
            let id = self.ids[ancestor.place];
            ids.push(id);
            heirs.push(world.place_of(id).ok().map(|place| {
                let mut heir = as_it_is(&world.members[place]);
                // A ring's speeds change with the masses inside it, which is no edit of the ring.
                if ancestor.edited || world.ticks() == 0 {
                    heir.take_changes(&old.balls[ancestor.place], entry);
                }
                heir.model.ignored_by_player = model.ignored_by_player;
                heir
            }));
        }
        let from_scene: FxHashSet<_> = self.ids.iter().collect();
        let added = world.members.iter().filter(|member| !from_scene.contains(&member.id));
        heirs.extend(added.map(as_it_is).map(Some));
        (ids, heirs)
    }

    /// The new scene's player, where it is now, unless the edit sends it back to its start.
    fn continued_player(&self, new: &Model) -> Option<PlayerModel> {
        let (old, new, now) = (self.scene.model().player?, new.player?, self.world.player()?);
        ((old.pos, old.fuel) == (new.pos, new.fuel))
            .then_some(PlayerModel { pos: now.pos.into(), ..new })
    }
}

impl Heir {
    fn take_changes(&mut self, (old_label, old): &(Label, BallModel), entry: &(Label, BallModel)) {
        let ((new_label, new), now) = (entry, self.model);
        // A velocity makes sense only together with the place that it was meant for.
        let starts_again = (old.pos, old.vel, old.fixed) != (new.pos, new.vel, new.fixed);
        let (motion, was) = if starts_again { (*new, None) } else { (now, self.was) };
        self.was = was;
        self.model = BallModel {
            radius: mixed(old.radius, new.radius, now.radius),
            mass: mixed(old.mass, new.mass, now.mass),
            spin: mixed(old.spin, new.spin, motion.spin),
            finish: Finish {
                bounce: mixed(old.finish.bounce, new.finish.bounce, now.finish.bounce),
                friction: mixed(old.finish.friction, new.finish.friction, now.finish.friction),
            },
            solid: mixed(old.solid, new.solid, now.solid),
            ..motion
        };
        let color = mixed(old_label.color, new_label.color, self.label.color);
        self.label = Label { name: new_label.name.clone(), color };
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

/// Numbers the balls from 0 in their order, and returns how many numbers that took.
fn renumber(ids: &mut [BallId], heirs: &mut [Option<Heir>]) -> u64 {
    (0..).zip(ids).for_each(|(serial, id)| *id = BallId(serial));
    for (serial, heir) in (0..).zip(heirs.iter_mut()) {
        heir.iter_mut().for_each(|heir| heir.id = BallId(serial));
    }
    heirs.len() as u64
}

/// The links whose balls are all there, with the places that those have once the gaps are closed.
fn remaining_links(model: &Model, heirs: &[Option<Heir>]) -> Vec<(Label, LinkModel)> {
    let mut next = 0..;
    let places: Vec<_> = heirs.iter().map(|heir| heir.as_ref().and_then(|_| next.next())).collect();
    let moved = |end| match end {
        End::Ball(place) => places[place as usize].map(End::Ball),
        End::Point(_) => Some(end),
    };
    let remaining = |(label, link): &(Label, LinkModel)| {
        let [a, b] = link.ends.map(moved);
        Some((label.clone(), LinkModel { ends: [a?, b?], ..*link }))
    };
    model.links.iter().filter_map(remaining).collect()
}

fn labels<T>(objects: &[(Label, T)]) -> Vec<Label> {
    objects.iter().map(|(label, _)| label.clone()).collect()
}
