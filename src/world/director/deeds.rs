//! The actions of rules.

use std::sync::Arc;

use super::occasion::Occasion;
use super::scope::Scope;
use crate::formula::NoValue;
use crate::ids::{BallId, LineId};
use crate::model::{BallModel, Color, Label, PartModel, Range};
use crate::scene::HexColor;
use crate::scene::script::{Deed, Piece, Property, Reach, Who};
use crate::world::object::Object;
use crate::world::story::{Cue, Ending, Message, Tune, Winner};
use crate::world::target::Pieces;
use crate::world::{Obstacle, World};

/// Rules add no ball to a world of so many, since balls that breed on each hit would soon be too
/// many to compute.
const MOST_BALLS: usize = 20_000;
/// Once so many balls have had no room to grow in a tick, the crowd is taken to be jammed.
const CRAMPED_BEFORE_HASTE: usize = 2;
/// Nobody can tell more notes than these apart in a tick.
const MOST_CUES: usize = 256;
/// Of the colours on the wheel: vivid, and clear on dark and on light.
const SATURATION: f32 = 0.85;
const LIGHTNESS: f32 = 0.58;
/// Significant digits of a number in a text.
const DIGITS_SHOWN: usize = 6;

type Done<T> = Result<T, NoValue>;

fn refusal(cause: impl ToString) -> NoValue {
    NoValue::Because(cause.to_string().into())
}

impl World {
    /// Returns how many objects it has acted on. What has left the world is passed over in silence.
    pub(super) fn perform(
        &mut self,
        deed: &Deed,
        occasion: &Occasion,
        newcomer: &mut Option<BallId>,
    ) -> Done<usize> {
        let mut scope = Scope::new(self, self.time(), occasion);
        scope.newcomer = *newcomer;
        let value = |formula| {
            scope.value(formula).map_err(|failure| match failure {
                NoValue::Because(cause) => refusal(format!("a formula {cause}")),
                NoValue::Absent => failure,
            })
        };
        match *deed {
            Deed::Set(who, ref property, ref formula) => {
                let (value, objects) = (value(formula)?, scope.objects(who));
                return self.for_each(&objects, |world, it| world.write(it, property, value));
            }
            Deed::Remove(who) => {
                let objects = scope.objects(who);
                return self.for_all(&objects, Self::remove);
            }
            Deed::Paint(who, color) => {
                let objects = scope.objects(who);
                return self.for_all(&objects, |world, it| world.paint(it, color));
            }
            Deed::Hue(who, ref formula) => {
                let (color, objects) = (on_wheel(value(formula)?), scope.objects(who));
                return self.for_all(&objects, |world, it| world.paint(it, color));
            }
            Deed::SetScore(score, ref formula) => {
                self.director.story.scores[score].value = bounded(value(formula)?)?
            }
            Deed::AddToScore(score, ref formula) => {
                let sum = self.story().scores[score].value + value(formula)?;
                self.director.story.scores[score].value = bounded(sum)?;
            }
            Deed::Add { ref label, ref ball, has_place } => {
                *newcomer = None;
                *newcomer = Some(self.add(label, ball, (!has_place).then_some(occasion))?);
            }
            Deed::Show(ref pieces) => {
                let words = pieces.iter().map(|piece| match piece {
                    Piece::Words(words) => Ok(words.to_string()),
                    Piece::Number(formula) => value(formula).map(shown),
                    Piece::Name(who) => self
                        .winner(*who, &scope, occasion)
                        .map(|it| it.name.into())
                        .ok_or(NoValue::Absent),
                });
                let text = words.collect::<Done<String>>()?.into();
                self.director.story.message = Some(Message { text, time: self.time() });
            }
            Deed::Note(pitch) => self.play(Tune::Note(pitch), occasion),
            Deed::Melody => {
                self.play(Tune::Melody(self.director.notes_played), occasion);
                self.director.notes_played += 1;
            }
            Deed::End(who) => {
                let winner = who.and_then(|who| self.winner(who, &scope, occasion));
                self.director.story.ending = Some(Ending { time: occasion.time, winner });
            }
        }
        Ok(1)
    }

    fn for_all(&mut self, objects: &[Object], act: impl Fn(&mut Self, Object)) -> Done<usize> {
        self.for_each(objects, |world, object| {
            act(world, object);
            Ok(())
        })
    }

    /// Fails only if the action suits none of those that are there.
    fn for_each(
        &mut self,
        objects: &[Object],
        mut act: impl FnMut(&mut Self, Object) -> Done<()>,
    ) -> Done<usize> {
        let mut outcome = Err(NoValue::Absent);
        for &object in objects {
            if self.has(object) {
                let done = act(self, object);
                outcome = outcome.or(done);
            }
        }
        outcome.map(|()| objects.len())
    }

    fn write(&mut self, object: Object, property: &Property, value: f64) -> Done<()> {
        let slot = if let Object::Ball(id) = object { self.cast.slot_of(id) } else { None };
        let Some(slot) = slot else {
            return self.set_field(object, &property.field, value, Pieces::Stay).map_err(refusal);
        };
        // These are set at every hit of a gas, and so do not go by way of an entry.
        let within = |range: Range| {
            range
                .check(value)
                .map(|()| value)
                .map_err(|rule| refusal(format!("`{}` {rule}", property.field)))
        };
        match property.reach {
            Reach::Vel(axis) => {
                within(Range::Any)?;
                self.engine.tune_ball(slot, |ball| ball.vel[axis] = value);
            }
            Reach::Mass => {
                within(Range::Positive)?;
                self.engine.tune_ball(slot, |ball| ball.mass = value);
            }
            Reach::Radius
                if within(Range::Positive)? > self.engine.objects().balls[slot].radius =>
            {
                let in_haste = self.director.cramped >= CRAMPED_BEFORE_HASTE;
                self.director.cramped += usize::from(!self.engine.grow(slot, value, in_haste));
            }
            Reach::Radius => self.engine.tune_ball(slot, |ball| ball.radius = value),
            _ => self.set_field(object, &property.field, value, Pieces::Stay).map_err(refusal)?,
        }
        Ok(())
    }

    fn paint(&mut self, object: Object, color: Color) {
        let (pieces, cast) = (self.pieces_of(object).unwrap_or_default(), &mut self.cast);
        cast.line_labels[pieces].iter_mut().for_each(|label| label.color = Some(color));
        match object {
            Object::Ball(id) => {
                cast.place_of(id)
                    .into_iter()
                    .for_each(|at| cast.members[at].label.color = Some(color));
            }
            Object::Part(place) => {
                let part = &mut cast.parts[place];
                *Arc::make_mut(&mut part.entry).color_mut() = Some(HexColor(color));
                part.label.color = Some(color);
                if let PartModel::Emitter(emitter) = &mut part.model {
                    emitter.colors = vec![color];
                }
            }
            Object::World | Object::Player | Object::Line(_) | Object::Link(_) => {}
        }
    }

    /// It comes at the nearest place with room for it: to its own, or else to the `event`.
    fn add(&mut self, label: &Label, ball: &BallModel, event: Option<&Occasion>) -> Done<BallId> {
        if self.cast.members.len() >= MOST_BALLS {
            return Err(refusal(format!("rules add no balls beyond {MOST_BALLS}")));
        }
        let (wanted, beside) = match event {
            None => (ball.pos, 0.0),
            Some(event) => {
                let mut parties = event.parties.into_iter().flatten();
                let party = parties.find_map(|party| match party {
                    Obstacle::Ball(id) => self.ball(id).map(|it| (it.pos.into(), it.radius)),
                    _ => None,
                });
                party.or(event.hit.map(|hit| (hit.point, 0.0))).ok_or(NoValue::Absent)?
            }
        };
        let pos = match ball.solid {
            true => self.engine.room_near(wanted, beside, ball.radius),
            false => Some(wanted),
        };
        let pos = pos.ok_or_else(|| refusal("there is no room for a new ball"))?;
        let (id, energy) = self.admit(label.clone(), &BallModel { pos, ..*ball });
        self.engine.books_mut().ledger.rules += energy;
        Ok(id)
    }

    fn play(&mut self, tune: Tune, occasion: &Occasion) {
        let of_ball = || match occasion.parties[0]? {
            Obstacle::Ball(id) => self.ball(id).map(|ball| ball.pos[0]),
            _ => None,
        };
        let (x, impact) =
            (occasion.hit.map(|it| it.point.x).or_else(of_ball), occasion.hit.map(|it| it.number));
        if self.director.coming_cues.len() < MOST_CUES {
            self.director.coming_cues.push(Cue { time: occasion.time, tune, x, impact });
        }
    }

    /// What something is called, even if it has just left the world.
    fn winner(&self, who: Who, scope: &Scope, occasion: &Occasion) -> Option<Winner> {
        let objects = scope.objects(who);
        let object = *objects.iter().find(|&&it| self.has(it)).or(objects.first())?;
        let ball = if let Object::Ball(id) = object { Some(id) } else { None };
        let label = match object {
            Object::Ball(id) => self.cast.member(id).map(|member| &member.label),
            Object::Part(place) => Some(&self.cast.parts[place].label),
            _ => self.pieces_of(object).map(|pieces| &self.cast.line_labels[pieces.start]),
        };
        let label = label.or(occasion.label.as_deref().filter(|_| who == Who::It));
        let name = label.and_then(|it| it.name.clone()).or_else(|| {
            match (who, self.pieces_of(object)) {
                (Who::Named(thing), _) => Some(self.director.script.things[thing.0].clone()),
                (_, Some(pieces)) => {
                    Some(self.numbered(Obstacle::Line(LineId(pieces.start as u32))).into())
                }
                _ => Some(self.numbered(ball.map_or(Obstacle::Player, Obstacle::Ball)).into()),
            }
        })?;
        Some(Winner { name, color: label.and_then(|it| it.color), ball })
    }
}

/// A score has to fit in a saved moment.
fn bounded(score: f64) -> Done<f64> {
    Range::Any.check(score).map(|()| score).map_err(|rule| refusal(format!("a score {rule}")))
}

fn on_wheel(degrees: f64) -> Color {
    let hue = degrees.rem_euclid(360.0) as f32;
    let [red, green, blue, _] =
        csscolorparser::Color::from_hsla(hue, SATURATION, LIGHTNESS, 1.0).to_rgba8();
    [red, green, blue]
}

fn shown(value: f64) -> String {
    let rounded = format!("{value:.*e}", DIGITS_SHOWN - 1).parse().unwrap_or(value);
    format!("{}", if value.fract() == 0.0 { value } else { rounded } + 0.0)
}
