//! Finds the values of a formula's variables.

use std::cell::{OnceCell, RefCell};

use oorandom::Rand64;
use smallvec::SmallVec;

use super::occasion::Occasion;
use crate::engine::{BallHandle, Handle, LineHandle, Objects, Role};
use crate::formula::NoValue;
use crate::ids::{BallId, LineId};
use crate::math::Vec2;
use crate::model::PartModel;
use crate::scene::script::{Formula, Property, Reach, Variable, Who};
use crate::world::object::Object;
use crate::world::script::Director;
use crate::world::{Cast, Instant, Obstacle, Part, World};

/// A world at one instant, with the event that a formula is about.
pub struct Scope<'a> {
    sight: Sight<'a>,
    director: &'a Director,
    cast: &'a Cast,
    occasion: &'a Occasion,
    /// On the world's clock.
    time: f64,
    pub newcomer: Option<BallId>,
    /// The first of the readings, as far as they have been needed.
    readings: RefCell<Vec<Option<f64>>>,
}

enum Sight<'a> {
    World(&'a World),
    /// Most formulas need no more than a ball's motion, which saves making a copy of the world.
    Arrival(&'a Instant<'a>, OnceCell<Box<World>>),
}

impl<'a> Scope<'a> {
    pub fn new(world: &'a World, time: f64, occasion: &'a Occasion) -> Self {
        let (sight, director, cast) = (Sight::World(world), &world.director, &world.cast);
        Self { sight, director, cast, occasion, time, newcomer: None, readings: RefCell::default() }
    }

    /// As things arrive at an impact.
    pub fn on_arrival(instant: &'a Instant<'a>, occasion: &'a Occasion) -> Self {
        let (sight, time) = (Sight::Arrival(instant, OnceCell::new()), occasion.time);
        let Instant { director, cast, .. } = *instant;
        Self { sight, director, cast, occasion, time, newcomer: None, readings: RefCell::default() }
    }

    fn world(&self) -> &World {
        match &self.sight {
            Sight::World(world) => world,
            Sight::Arrival(instant, copy) => {
                copy.get_or_init(|| Box::new(instant.world_of(instant.witness.frozen_on_arrival())))
            }
        }
    }

    pub fn value(&self, formula: &Formula) -> Result<f64, NoValue> {
        formula.value(&mut |variable| self.variable(variable))
    }

    fn variable(&self, variable: &Variable) -> Result<f64, NoValue> {
        let director = self.director;
        let value = match *variable {
            Variable::Time => Some(director.elapsed + self.time),
            Variable::Slider(place) => Some(director.script.sliders[place]),
            Variable::Score(place) => Some(director.story.scores[place].value),
            Variable::Reading(place) => self.reading(place),
            Variable::Impulse => self.occasion.hit.map(|hit| hit.impulse),
            Variable::Period => self.occasion.period,
            Variable::Random(salt) => {
                Some(Rand64::new_inc(director.draws.into(), salt as u128).rand_float())
            }
            Variable::Of(who, ref property) => {
                let mut objects = self.objects(who).into_iter();
                let first =
                    objects.next().ok_or(NoValue::Absent).and_then(|it| self.read(it, property));
                // A ball may be called "player" too.
                return objects.fold(first, |found, it| found.or_else(|_| self.read(it, property)));
            }
        };
        value.ok_or(NoValue::Absent)
    }

    pub fn reading(&self, place: usize) -> Option<f64> {
        // In order, since each may need all of those before it.
        let known = self.readings.borrow().len();
        for next in known..=place {
            let reading = &self.director.script.readings[next];
            let value = match reading.when {
                Some(_) => self.director.readings[next].value,
                None => self.value(&reading.formula).ok(),
            };
            self.readings.borrow_mut().push(value);
        }
        self.readings.borrow()[place]
    }

    /// Some of them may have left the world.
    pub fn objects(&self, who: Who) -> SmallVec<[Object; 2]> {
        let party = |side: usize| self.object_of(self.occasion.parties[side]?);
        let only = match who {
            Who::Named(thing) => return self.director.bound[thing.0].objects[..].into(),
            Who::World => Some(Object::World),
            Who::It => party(0),
            Who::Other => party(1),
            Who::New => self.newcomer.map(Object::Ball),
            Who::Survivor => {
                let mut loose = self.world().balls().filter(|ball| !ball.fixed);
                loose.next().filter(|_| loose.next().is_none()).map(|ball| Object::Ball(ball.id))
            }
        };
        only.map_or_else(SmallVec::new, |it| SmallVec::from_buf_and_len([it; 2], 1))
    }

    fn object_of(&self, thing: Obstacle) -> Option<Object> {
        match thing {
            Obstacle::Ball(ball) => Some(Object::Ball(ball)),
            Obstacle::Line(line) => Some(self.world().owner_of(line)),
            Obstacle::Player => Some(Object::Player),
            Obstacle::Wall => None,
        }
    }

    fn read(&self, object: Object, property: &Property) -> Result<f64, NoValue> {
        if let Object::Ball(id) = object {
            let Some(slot) = self.cast.slot_of(id) else { return self.drained(id, property.reach) };
            if let Some(value) = self.motion(slot, property.reach) {
                return Ok(value);
            }
        }
        let world = self.world();
        if !world.has(object) {
            return Err(NoValue::Absent);
        }
        let measured = match (property.reach, object) {
            (Reach::Tension, Object::Link(link)) => world.tension(link.index()),
            (Reach::Impacts, Object::World) => Some(world.impacts() as f64),
            (Reach::Balls, Object::World) => {
                let objects = world.engine.objects();
                Some((objects.movable_count - objects.bodies.len()) as f64)
            }
            (Reach::Kinetic, Object::World) => Some(world.energy().kinetic),
            (Reach::Energy, Object::World) => Some(world.energy().total()),
            (reach, _) => {
                world.mover_of(object).and_then(|mover| self.measure(object, mover, reach))
            }
        };
        measured.map_or_else(|| world.get_field(object, &property.field), Ok).map_err(|_| {
            NoValue::Because(
                format!("reads `{}` of something that has none", property.field).into(),
            )
        })
    }

    /// A rule at a drain can still read the ball that this has taken, as it arrived.
    fn drained(&self, id: BallId, reach: Reach) -> Result<f64, NoValue> {
        let is_it = self.occasion.parties[0] == Some(Obstacle::Ball(id));
        let drained =
            is_it.then(|| self.world().engine.books().drained.iter().find(|it| it.0 == id.0));
        let (_, ball) = drained.flatten().ok_or(NoValue::Absent)?;
        Ok(match reach {
            Reach::Pos(axis) => ball.pos[axis],
            Reach::Vel(axis) => ball.vel[axis],
            Reach::Speed => ball.vel.length(),
            Reach::Spin => ball.spin.to_degrees(),
            Reach::Radius => ball.radius,
            Reach::Mass => ball.mass,
            _ => {
                let cause =
                    "reads more than the motion, size and mass of a ball that has been drained";
                return Err(NoValue::Because(cause.into()));
            }
        })
    }

    fn motion(&self, slot: BallHandle, reach: Reach) -> Option<f64> {
        let (objects, time, jolted): (&Objects, _, &[_]) = match &self.sight {
            Sight::World(world) => (world.engine.objects(), 0.0, &[]),
            Sight::Arrival(Instant { witness, .. }, _) => {
                (witness.objects(), witness.report.slice_time, witness.jolted())
            }
        };
        let ball = &objects.balls[slot];
        let motion =
            jolted.iter().find(|it| it.0 == slot).map_or_else(|| ball.motion_at(time), |it| it.1);
        Some(match reach {
            Reach::Pos(axis) => ball.pos_at(time)[axis],
            Reach::Vel(axis) => motion.vel[axis],
            Reach::Speed => motion.vel.length(),
            Reach::Spin => motion.spin.to_degrees(),
            Reach::Radius => ball.radius,
            Reach::Mass => ball.mass,
            _ => return None,
        })
    }

    /// Of a ball or a body.
    fn measure(&self, object: Object, mover: Obstacle, reach: Reach) -> Option<f64> {
        let world = self.world();
        let ball = &world.engine.objects().balls
            [world.cast.slot_of_mover(world.engine.objects(), mover)?];
        match reach {
            Reach::Pos(axis) => Some(ball.pos[axis]),
            Reach::Speed => Some(ball.vel.length()),
            Reach::Moved(axis) => {
                let mut bound = self.director.bound.iter();
                Some((ball.pos - bound.find(|it| it.objects == [object])?.start?)[axis])
            }
            Reach::Acc(_) if ball.role == Role::Fixed => Some(0.0),
            Reach::Acc(axis) => {
                let forces = world.forces_on(&[mover]).into_iter().map(|it| it.1.vector[axis]);
                Some(forces.sum::<f64>() / ball.mass + 0.0)
            }
            Reach::Kinetic => world.measure(mover).map(|it| it.kinetic + it.rotational),
            Reach::Energy => world.measure(mover).map(|it| it.energy()),
            _ => None,
        }
    }
}

impl World {
    /// A ball as it is, and a line or a shape by its first piece.
    fn mover_of(&self, object: Object) -> Option<Obstacle> {
        match object {
            Object::Ball(ball) => Some(Obstacle::Ball(ball)),
            _ => Some(Obstacle::Line(LineId(self.pieces_of(object)?.start as u32))),
        }
    }

    pub(in crate::world) fn place_of_mover(&self, object: Object) -> Option<Vec2> {
        let objects = self.engine.objects();
        Some(objects.balls[self.cast.slot_of_mover(objects, self.mover_of(object)?)?].pos)
    }

    /// The line or the shape that a piece belongs to.
    fn owner_of(&self, piece: LineId) -> Object {
        let has_it = |part: &Part| matches!(&part.model, PartModel::Shape(pieces) if pieces.contains(&piece.index()));
        self.cast.parts.iter().position(has_it).map(Object::Part).unwrap_or_else(|| {
            let line = LineHandle::at(piece.index());
            Object::Line(self.engine.objects().lines[line].first_fellow(line))
        })
    }
}
