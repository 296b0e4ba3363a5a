//! Reads and sets `NAME.FIELD` in a running world.
//!
//! The object is written down as it is now, in a scene of its own. So a field has the name, the
//! unit and the limits that it has in a file, and a new one needs no code here.

use std::ops::Range;

use super::World;
use super::command::CommandError;
use super::object::Object;
use super::placing::{joint_entry, line_entry, link_entry};
use crate::engine::{Coupling, Handle, JointHandle, Line, LineHandle, LinkHandle, Nozzle};
use crate::ids::BallId;
use crate::model::{
    Connection, EmitterModel, End, JointKind, Label, LineModel, LinkModel, Model, PartModel, mixed,
};
use crate::scene::Scene;
use crate::scene::assign::{Place, name_in, no_number, value_in};
use crate::scene::format::SceneFile;
use crate::scene::values::{EndEntry, Value};

/// One number of one world, as [`World::target`] has found it.
#[derive(Clone, Debug)]
pub struct Target {
    object: Object,
    field: Box<str>,
}

impl Object {
    /// The value of one of its fields, in its excerpt.
    fn value_in<'a>(
        self,
        excerpt: &'a mut SceneFile,
        field: &str,
    ) -> Result<(&'a mut dyn Value, Option<usize>), CommandError> {
        let place = match self {
            Self::World => Place::World,
            Self::Player => Place::Player,
            Self::Ball(_) => Place::Ball(0),
            Self::Line(_) => Place::Line(0),
            Self::Link(_) => Place::Link(0),
            Self::Part(_) => Place::Part(0),
        };
        let entry = place.object(excerpt).ok_or_else(no_number);
        entry.and_then(|entry| value_in(entry, field)).map_err(CommandError::new)
    }
}

/// A [`Run`](super::Run) knows the lines of its world by their places in its scene.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pieces {
    MayChange,
    Stay,
}

impl World {
    /// Finds a number by its name in [`Scene::set`], such as `red.vel.x` or `world.bounce`. Only
    /// this has to search: reading and setting it then cost the same in a world of any size, but
    /// for waking what is affected.
    pub fn target(&self, path: &str) -> Result<Target, CommandError> {
        let name = name_in(path).map_err(CommandError::new)?;
        let is_named = |label: &Label| label.name.as_deref() == Some(name);
        let place_in = |labels: &[Label]| labels.iter().position(is_named);
        // The pieces of a shape have its name too, so parts come before lines.
        let candidates = [
            (name == "world").then_some(Object::World),
            (name == "player").then_some(Object::Player),
            self.cast.members.iter().find(|it| is_named(&it.label)).map(|it| Object::Ball(it.id)),
            (self.cast.parts.iter().position(|it| is_named(&it.label)).map(Object::Part))
                .or_else(|| Some(Object::Line(LineHandle::at(place_in(&self.cast.line_labels)?)))),
            place_in(&self.cast.link_labels).map(|place| Object::Link(LinkHandle::at(place))),
        ];
        let mut refusal = CommandError::new(format!("nothing is named `{name}`"));
        for target in candidates
            .into_iter()
            .flatten()
            .map(|object| Target { object, field: path[name.len() + 1..].into() })
        {
            match self.get(&target) {
                Ok(_) => return Ok(target),
                Err(cause) => refusal = cause,
            }
        }
        Err(refusal)
    }

    /// The value that it has now. It is an error if its object has left the world.
    pub fn get(&self, target: &Target) -> Result<f64, CommandError> {
        self.get_field(target.object, &target.field)
    }

    /// Gives it a value before the next tick, and leaves all else as it is.
    pub fn set(&mut self, target: &Target, value: f64) -> Result<(), CommandError> {
        self.set_field(target.object, &target.field, value, Pieces::MayChange)
    }

    pub(super) fn get_field(&self, object: Object, field: &str) -> Result<f64, CommandError> {
        let mut file = self.excerpt(object, field)?;
        let (value, axis) = object.value_in(&mut file, field)?;
        value.get(axis).ok_or_else(|| CommandError::new(no_number()))
    }

    pub(super) fn set_field(
        &mut self,
        object: Object,
        field: &str,
        number: f64,
        pieces: Pieces,
    ) -> Result<(), CommandError> {
        let before = self.excerpt(object, field)?;
        let mut after = before.clone();
        let (value, axis) = object.value_in(&mut after, field)?;
        value.put(axis, number).ok_or_else(|| CommandError::new(no_number()))?;
        after.keep_belts(&before);
        let checked =
            |file| Scene::of_excerpt(file).map_err(|it| CommandError::new(it.to_string()));
        let (old_scene, new_scene) = (checked(before)?, checked(after)?);
        let (old, new) = (old_scene.model(), new_scene.model());
        match object {
            Object::Part(_) if pieces == Pieces::Stay && old.lines.len() != new.lines.len() => {
                let cause = "a shape cannot change the number of its pieces in a run";
                return Err(CommandError::new(cause.to_owned()));
            }
            Object::World if old.laws.rate != new.laws.rate => {
                return Err(CommandError::new("the rate cannot change in a run".to_owned()));
            }
            Object::World => self.change_laws(&old.laws, &new.laws),
            Object::Player => self.change_player(old.player, new.player),
            Object::Ball(id) => {
                if let Some(moved) = self.change_ball(id, &old.balls[0], &new.balls[0]) {
                    self.engine.fit_links_of(moved);
                }
            }
            Object::Line(line) => {
                let count = self.engine.objects().pieces_of(line).count();
                if count != new.lines.len() {
                    return Err(CommandError::new(
                        "a line cannot become an arc in a run, nor an arc a line".to_owned(),
                    ));
                }
                self.start_lines(line.index()..line.index() + count, new);
            }
            Object::Link(index) => self.set_link(index, &new.links[0].1, new),
            Object::Part(place) => self.set_part(place, &old_scene, &new_scene),
        }
        Ok(())
    }

    /// A scene of the target's object alone.
    fn excerpt(&self, object: Object, field: &str) -> Result<SceneFile, CommandError> {
        let gone = || CommandError::new("that object is not in this world".to_owned());
        if !self.has(object) {
            return Err(gone());
        }
        let (objects, mut file) =
            (self.engine.objects(), SceneFile { world: self.world_entry(), ..<_>::default() });
        // A surface without values of its own reads as the world's.
        let own = |value: &mut Option<f64>, name, usual| {
            *value = value.or((field == name).then_some(usual));
        };
        match object {
            Object::World => {}
            Object::Player => file.player = Some(self.player_entry().ok_or_else(gone)?),
            Object::Ball(id) => {
                let mut ball = self.ball_entry(self.cast.member(id).ok_or_else(gone)?);
                own(&mut ball.bounce, "bounce", objects.laws.bounce);
                own(&mut ball.friction, "friction", objects.laws.friction);
                file.balls.push(ball);
            }
            Object::Line(index) => {
                let label = self.cast.line_labels.get(index.index()).ok_or_else(gone)?;
                let by_ends = field.starts_with("from.") || field.starts_with("to.");
                let mut line = line_entry(objects, index, label, by_ends);
                own(&mut line.bounce, "bounce", objects.laws.bounce);
                own(&mut line.friction, "friction", objects.laws.friction);
                file.lines.push(line);
            }
            Object::Link(index) => self.write_link(index, &mut file).ok_or_else(gone)?,
            Object::Part(place) => file.parts.push(self.part_entry(place, Line::untilted)),
        }
        Ok(file)
    }

    /// Adds a link and what it is on to `file`, unless it has been cut.
    fn write_link(&self, index: LinkHandle, file: &mut SceneFile) -> Option<()> {
        let objects = self.engine.objects();
        let name = self.cast.link_labels.get(index.index())?.name.as_deref().map(str::to_owned);
        let mut write = |slot: crate::engine::BallHandle| {
            let Some(first) = objects.pieces_of_body(slot).next() else {
                let member = self.cast.member(BallId(objects.serials[slot]))?;
                file.balls.push(self.ball_entry(member));
                return member.label.name.as_deref().map(str::to_owned);
            };
            let label = &self.cast.line_labels[first.index()];
            match self.cast.parts.iter().position(
                |it| matches!(&it.model, PartModel::Shape(pieces) if pieces.start == first.index()),
            ) {
                Some(place) => file.parts.push(self.part_entry(place, Line::untilted)),
                None => file.lines.push(line_entry(objects, first, label, true)),
            }
            label.name.as_deref().map(str::to_owned)
        };
        let entry = if let Some(LinkModel { kind, ends, length }) = objects.links[index] {
            let [a, b] = ends.map(|end| match end {
                End::Point(pos) => Some(EndEntry::Point(pos.x, pos.y)),
                End::Ball(slot) => write(slot).map(EndEntry::Ball),
            });
            link_entry(kind, name, [a?, b?], length, &[], None)
        } else {
            let joint = objects.joints[JointHandle::at(index.index())].as_ref()?;
            joint_entry(objects, joint, name, joint.ends.map(|end| write(end.0.slot()?)))?
        };
        file.links.push(entry);
        Some(())
    }

    /// Gives a link the values that it has in the `excerpt`. Its ends stay.
    fn set_link(&mut self, index: LinkHandle, new: &Connection, excerpt: &Model) {
        let (objects, place) = (self.engine.objects(), JointHandle::at(index.index()));
        match (new, objects.links[index], objects.joints[place].clone()) {
            (&Connection::Link(LinkModel { kind, length, ends: _ }), Some(link), _) => {
                self.engine.change_link(index, LinkModel { kind, length, ..link });
            }
            (Connection::Joint(new), _, Some(mut joint)) => {
                let mut kind = new.kind.clone();
                if let JointKind::Hinge(drive) = &mut kind {
                    // The bodies of an excerpt start at an angle of zero.
                    let lost = |end: usize| match new.ends[end].0 {
                        crate::model::Bearer::Body(body) => {
                            objects.stance(joint.ends[end].0, 0.0).angle
                                - excerpt.bodies[body].angle
                        }
                        _ => 0.0,
                    };
                    drive.limits =
                        drive.limits.map(|limits| limits.map(|it| it + lost(1) - lost(0)));
                }
                (joint.coupling, joint.breaks) = (Coupling::Given(kind), new.breaks);
                self.engine.change_joint(place, joint);
            }
            _ => {}
        }
    }

    /// Replaces some lines by those of an excerpt, whose motors start now.
    fn start_lines(&mut self, places: Range<usize>, excerpt: &Model) {
        let first = &self.engine.objects().lines[LineHandle::at(places.start)];
        let (ignored_by_player, tilt) = (first.model.ignored_by_player, first.tilt);
        let (mut lines, mut body) = (excerpt.lines.clone(), excerpt.bodies.first().cloned());
        body.iter_mut().for_each(|body| self.turn_back(places.start, &mut lines, body));
        let line = |(label, model): (Label, LineModel)| {
            (label, Line::starting_at(LineModel { ignored_by_player, ..model }, self.time(), tilt))
        };
        self.splice_body(places, lines.into_iter().map(line).collect(), body);
    }

    fn set_part(&mut self, place: usize, old: &Scene, new: &Scene) {
        let (now, nozzle, was) =
            (self.time(), self.nozzle_of(place), self.cast.parts[place].model.clone());
        let (part, scores) =
            (&mut self.cast.parts[place], [old, new].map(|it| &it.model().scores[0]));
        part.take_after(new, 0);
        part.count = mixed(scores[0].count, scores[1].count, part.count);
        part.elapsed += scores[1].elapsed - scores[0].elapsed;
        match (&part.model, was) {
            (PartModel::Emitter(new), PartModel::Emitter(was)) => {
                // An excerpt counts `start` from now, and a higher rate need not wait for it.
                let wait = if new.rate > was.rate && new.emitted > 0 {
                    1.0 / new.rate
                } else {
                    f64::INFINITY
                };
                let model = EmitterModel { start: now + new.start.min(wait), ..new.clone() };
                self.engine.nozzles_mut()[nozzle] = Nozzle::new(place as u32, &model, now);
            }
            (_, PartModel::Shape(pieces)) => {
                let lines = &new.model().lines;
                part.model = PartModel::Shape(pieces.start..pieces.start + lines.len());
                self.start_lines(pieces, new.model());
            }
            (model, _) => self.engine.move_gates(&model.gates(place as u32)),
        }
    }
}
