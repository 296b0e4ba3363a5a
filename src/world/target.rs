//! Reads and sets `NAME.FIELD` in a running world.
//!
//! The object is written down as it is now, in a scene of its own. So a field has the name, the
//! unit and the limits that it has in a file, and a new one needs no code here.

use std::ops::Range;

use super::World;
use super::command::CommandError;
use super::entries::line_entry;
use crate::engine::{Handle, Line, LineHandle, LinkHandle, Nozzle};
use crate::ids::BallId;
use crate::model::{EmitterModel, End, Label, LineModel, LinkKind, LinkModel, PartModel, mixed};
use crate::scene::Scene;
use crate::scene::assign::{Fields, name_in};
use crate::scene::format::{LinkEntry, SceneFile};
use crate::scene::values::EndEntry;

/// One number of one world, as [`World::target`] has found it.
#[derive(Clone, Debug)]
pub struct Target {
    object: Object,
    path: Box<str>,
}

#[derive(Clone, Copy, Debug)]
enum Object {
    World,
    Player,
    Ball(BallId),
    Line(LineHandle),
    Link(LinkHandle),
    Part(usize),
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
        for target in
            candidates.into_iter().flatten().map(|object| Target { object, path: path.into() })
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
        let mut file = self.excerpt(target)?;
        Fields::of(&mut file).number(&target.path).copied().map_err(CommandError::new)
    }

    /// Gives it a value before the next tick, and leaves all else as it is.
    pub fn set(&mut self, target: &Target, value: f64) -> Result<(), CommandError> {
        let before = self.excerpt(target)?;
        let mut after = before.clone();
        *Fields::of(&mut after).number(&target.path).map_err(CommandError::new)? = value;
        after.keep_belts(&before);
        let checked = |file| Scene::from_file(file).map_err(|it| CommandError::new(it.to_string()));
        let (old_scene, new_scene) = (checked(before)?, checked(after)?);
        let (old, new) = (old_scene.model(), new_scene.model());
        match target.object {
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
            Object::Line(line) => self.start_lines(line.index()..line.index() + 1, &new.lines),
            Object::Link(index) => {
                let LinkModel { kind, length, ends: _ } = new.links[0].1;
                if let Some(link) = self.engine.objects().links[index] {
                    self.engine.change_link(index, LinkModel { kind, length, ..link });
                }
            }
            Object::Part(place) => self.set_part(place, &old_scene, &new_scene),
        }
        Ok(())
    }

    /// A scene of the target's object alone.
    fn excerpt(&self, Target { object, path }: &Target) -> Result<SceneFile, CommandError> {
        let gone = || CommandError::new(format!("the object of {path} is not in this world"));
        let (objects, mut file) =
            (self.engine.objects(), SceneFile { world: self.world_entry(), ..<_>::default() });
        // A surface without values of its own reads as the world's.
        let own = |value: &mut Option<f64>, field, usual| {
            *value = value.or(path.ends_with(field).then_some(usual));
        };
        match *object {
            Object::World => {}
            Object::Player => file.player = Some(self.player_entry().ok_or_else(gone)?),
            Object::Ball(id) => {
                let mut ball = self.ball_entry(self.cast.member(id).ok_or_else(gone)?);
                own(&mut ball.bounce, ".bounce", objects.laws.bounce);
                own(&mut ball.friction, ".friction", objects.laws.friction);
                file.balls.push(ball);
            }
            Object::Line(index) => {
                let label = self.cast.line_labels.get(index.index()).ok_or_else(gone)?;
                let by_ends =
                    [".from.x", ".from.y", ".to.x", ".to.y"].iter().any(|it| path.ends_with(it));
                let mut line = line_entry(&objects.lines[index].untilted(), label, by_ends);
                own(&mut line.bounce, ".bounce", objects.laws.bounce);
                own(&mut line.friction, ".friction", objects.laws.friction);
                file.lines.push(line);
            }
            Object::Link(index) => self.write_link(index, &mut file).ok_or_else(gone)?,
            Object::Part(place) if place < self.cast.parts.len() => {
                file.parts.push(self.part_entry(place, Line::untilted));
            }
            Object::Part(_) => return Err(gone()),
        }
        Ok(file)
    }

    /// Adds a link and its balls to `file`, unless it has been cut.
    fn write_link(&self, index: LinkHandle, file: &mut SceneFile) -> Option<()> {
        let objects = self.engine.objects();
        let LinkModel { kind, ends, length } = (*objects.links.get(index.index())?)?;
        let [a, b] = ends.map(|end| match end {
            End::Point(pos) => Some(EndEntry::Point(pos.x, pos.y)),
            End::Ball(slot) => {
                let member = self.cast.member(BallId(objects.serials[slot]))?;
                file.balls.push(self.ball_entry(member));
                Some(EndEntry::Ball(member.label.name.as_deref()?.to_owned()))
            }
        });
        let name = self.cast.link_labels[index.index()].name.as_deref().map(str::to_owned);
        let (a, b, length) = (a?, b?, Some(length));
        file.links.push(match kind {
            LinkKind::Rod => LinkEntry::Rod { name, a, b, length },
            LinkKind::Rope => LinkEntry::Rope { name, a, b, length },
            LinkKind::Spring { stiffness, damping } => {
                LinkEntry::Spring { name, a, b, length, stiffness, damping }
            }
        });
        Some(())
    }

    /// Replaces some lines by those of an excerpt, whose motors start now.
    fn start_lines(&mut self, places: Range<usize>, new: &[(Label, LineModel)]) {
        let first = &self.engine.objects().lines[LineHandle::at(places.start)];
        let (ignored_by_player, tilt) = (first.model.ignored_by_player, first.tilt);
        let line = |(label, model): &(Label, LineModel)| {
            (
                label.clone(),
                Line::starting_at(LineModel { ignored_by_player, ..*model }, self.time(), tilt),
            )
        };
        self.splice_lines(places, new.iter().map(line).collect());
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
                self.start_lines(pieces, lines);
            }
            (model, _) => self.engine.move_gates(&model.gates(place as u32)),
        }
    }
}
