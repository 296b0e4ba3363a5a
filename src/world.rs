//! The public face of the engine.

mod bodies;
mod command;
mod director;
mod entries;
mod event;
mod instant;
mod measures;
mod numbering;
mod object;
mod parts;
mod placing;
mod recording;
mod removal;
mod revise;
mod run;
mod script;
mod story;
mod target;
mod views;
mod watchdog;
mod wording;

use std::hash::Hasher;
use std::ops::Range;

use crate::engine::Ball as EngineBall;
use crate::engine::{
    BallHandle, Coupling, Engine, FETCH_AHEAD, Handle, Holder, LineHandle, Objects, Partner, Role,
    measure,
};
pub use crate::engine::{Fallbacks, Force, ForceKind, Measure};
pub use crate::ids::{BallId, LineId};
use crate::math::Vec2;
use crate::model::{self, Fill, JointKind, Label, PartModel};
use crate::scene::{Bounds, Scene};
pub use command::{Command, CommandError};
pub use event::{Event, EventError};
pub use instant::{Collision, Instant};
pub use measures::Account;
pub(crate) use numbering::body_name;
pub use parts::Part;
pub use recording::Recording;
pub use run::Run;
use script::Director;
pub use story::{Cue, Reading, Story, Tune};
#[cfg(test)]
pub use story::{Ending, Message, Tally, Winner};
pub use target::Target;
pub use views::{Ball, Body, Energy, Impact, Line, Link, LinkKind, Obstacle, Player, Settings};
use watchdog::Watchdog;

#[derive(Clone, Debug)]
struct Member {
    id: BallId,
    slot: BallHandle,
    label: Label,
}

/// A scene in motion. A clone is a complete snapshot: it goes on to the same bits.
#[derive(Clone, Debug)]
pub struct World {
    engine: Engine,
    cast: Cast,
    director: Director,
    opening_energy: f64,
    watchdog: Watchdog,
}

/// What a world knows beyond its physics.
#[derive(Clone, Debug)]
struct Cast {
    /// In the order of their ids, which is the order in which they came.
    members: Vec<Member>,
    line_labels: Vec<Label>,
    link_labels: Vec<Label>,
    parts: Vec<Part>,
}

impl Cast {
    /// Takes the labels of lines that are put in the place of others. The pieces of later shapes
    /// move in the list.
    fn splice_lines<T>(&mut self, places: Range<usize>, new: Vec<(Label, T)>) -> Vec<T> {
        let moved = |place: usize| place + new.len() - places.len();
        for part in self.parts.iter_mut().filter(|_| new.len() != places.len()) {
            match &mut part.model {
                PartModel::Shape(pieces) if pieces.start >= places.end => {
                    *pieces = moved(pieces.start)..moved(pieces.end);
                }
                _ => {}
            }
        }
        let (labels, lines): (Vec<_>, _) = new.into_iter().unzip();
        self.line_labels.splice(places, labels);
        lines
    }

    fn place_of(&self, ball: BallId) -> Option<usize> {
        // Ids only go up, so a ball is no further from either end than its id is from that end's.
        // Unless balls have left, that leaves one place to look in.
        let (first, last) = (self.members.first()?.id.0, self.members.last()?.id.0);
        let top = self.members.len() as u64 - 1;
        let lowest = top.saturating_sub(last.checked_sub(ball.0)?) as usize;
        let highest = top.min(ball.0.checked_sub(first)?) as usize;
        if last - first == top {
            return Some(lowest);
        }
        let among = &self.members[lowest..=highest];
        among.binary_search_by_key(&ball.0, |member| member.id.0).ok().map(|it| lowest + it)
    }

    fn member(&self, ball: BallId) -> Option<&Member> {
        Some(&self.members[self.place_of(ball)?])
    }

    fn slot_of(&self, ball: BallId) -> Option<BallHandle> {
        Some(self.member(ball)?.slot)
    }

    /// That of a ball, or of the body that a line is a piece of.
    fn slot_of_mover(&self, objects: &Objects, mover: Obstacle) -> Option<BallHandle> {
        match mover {
            Obstacle::Ball(ball) => self.slot_of(ball),
            Obstacle::Line(line) => objects.lines.get(line.index())?.body(),
            Obstacle::Wall | Obstacle::Player => None,
        }
    }
}

impl World {
    /// The scene at time zero.
    pub fn new(scene: &Scene) -> Self {
        let (model, engine) = (scene.model(), Engine::new(scene.model()));
        let member = |(slot, (label, _)): (BallHandle, &(Label, _))| Member {
            id: BallId(engine.objects().serials[slot]),
            slot,
            label: label.clone(),
        };
        let mut cast = Cast {
            members: engine.objects().balls.handles().zip(&model.balls).map(member).collect(),
            link_labels: model.links.iter().map(|(label, _)| label.clone()).collect(),
            line_labels: model.lines.iter().map(|(label, _)| label.clone()).collect(),
            parts: (0..model.parts.len()).map(|place| Part::new(scene, place)).collect(),
        };
        cast.members.sort_by_key(|member| member.id.0);
        let opening_energy = measure(engine.objects(), None, 0.0, &[]).energy();
        let (director, watchdog) = Default::default();
        let mut world = Self { engine, cast, director, opening_energy, watchdog };
        world.adopt(scene.script());
        world.begin_story();
        world
    }

    /// Advances by one tick, which is `1 / rate` seconds.
    pub fn step(&mut self) {
        self.tick(None);
    }

    /// Advances by one tick, and shows `observer` each impact of a ball that can move, in time order.
    pub fn step_observing(&mut self, mut observer: impl FnMut(Impact) + Send) {
        self.tick(Some(&mut |it: &Instant| it.impact().into_iter().for_each(&mut observer)));
    }

    fn tick(&mut self, mut onlooker: Option<&mut (dyn FnMut(&Instant) + Send)>) {
        if self.story().ending.is_some() {
            self.director.cues.clear();
            return self.engine.stand_still();
        }
        let mut notebook = self.open_notebook();
        let Self { engine, cast, director, opening_energy, .. } = self;
        if onlooker.is_some() || director.minds_hits() {
            engine.step(Some(&mut |witness| {
                let instant = Instant { witness, cast, director, opening_energy: *opening_energy };
                notebook.note_hit(&instant);
                onlooker.iter_mut().for_each(|onlooker| onlooker(&instant));
            }));
        } else {
            engine.step(None);
        }
        let minds_crossings = self.director.minds_crossings();
        self.take_passages(&mut |crossing| {
            notebook.crossings.extend(minds_crossings.then_some(crossing))
        });
        self.direct(notebook);
        self.audit();
    }

    /// A copy that has gone only so many `seconds` into its next tick. It is fit to be looked at,
    /// but not to be stepped, and its clock shows the end of that tick.
    pub(crate) fn partly(&self, seconds: f64) -> Self {
        let mut world = self.clone();
        if seconds > 0.0 && self.story().ending.is_none() {
            world.engine.step_partly(seconds.min(world.engine.objects().clock.tick_seconds));
            world.take_passages(&mut |_| {});
        }
        world
    }

    /// The ticks since the start.
    pub fn ticks(&self) -> u64 {
        self.engine.objects().clock.ticks
    }

    /// The simulated seconds since the start.
    pub fn time(&self) -> f64 {
        self.engine.objects().clock.ticks as f64 / f64::from(self.engine.objects().laws.rate)
    }

    /// The bounces so far, of a ball or a body off anything. Resting contact is not counted.
    pub fn impacts(&self) -> u64 {
        self.engine.books().impacts
    }

    /// How often the engine has given up exactness, or found energy that it cannot explain.
    pub fn fallbacks(&self) -> u64 {
        self.engine.books().fallbacks.total()
    }

    /// Why it did: a short reason for each kind that there has been, and its count.
    pub fn fallback_reasons(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        self.engine.books().fallbacks.reasons()
    }

    pub(crate) fn fallback_counts(&self) -> Fallbacks {
        self.engine.books().fallbacks
    }

    /// The settings as they are now.
    pub fn settings(&self) -> Settings {
        let laws = &self.engine.objects().laws;
        Settings {
            gravity: laws.gravity.into(),
            bounce: laws.bounce,
            friction: laws.friction,
            rolling: laws.rolling,
            drag: laws.drag,
            attraction: laws.attraction,
            softening: laws.softening,
            static_friction: laws.static_friction.unwrap_or(0.0).max(laws.friction),
            air: laws.air,
            coulomb: laws.coulomb,
            electric: laws.electric.into(),
            magnetic: laws.magnetic,
            rate: laws.rate,
            walls: laws.walls.map(Bounds::of),
        }
    }

    /// The balls in the order of the scene, then those that were added. Those of a saved moment keep
    /// the order that they had.
    pub fn balls(&self) -> impl ExactSizeIterator<Item = Ball<'_>> {
        self.cast.members.iter().map(|member| self.view_of(member))
    }

    /// Those at some `places` among them.
    pub(crate) fn balls_at(&self, places: Range<usize>) -> impl Iterator<Item = Ball<'_>> {
        let (members, balls) = (&self.cast.members, &self.engine.objects().balls);
        places.map(move |place| {
            members.get(place + FETCH_AHEAD).inspect(|coming| balls[coming.slot].prefetch());
            self.view_of(&members[place])
        })
    }

    /// One ball, unless it has left the world.
    pub fn ball(&self, id: BallId) -> Option<Ball<'_>> {
        Some(self.view_of(self.cast.member(id)?))
    }

    #[inline]
    fn view_of<'a>(&'a self, member: &'a Member) -> Ball<'a> {
        let ball = &self.engine.objects().balls[member.slot];
        Ball {
            id: member.id,
            name: member.label.name.as_deref(),
            pos: ball.pos.into(),
            vel: ball.vel.into(),
            angle: ball.angle.to_degrees(),
            spin: ball.spin.to_degrees(),
            radius: ball.radius,
            mass: ball.mass,
            charge: self.engine.objects().charge_of(member.slot),
            fixed: ball.role == Role::Fixed,
            solid: ball.solid,
            asleep: ball.asleep,
            color: member.label.color,
            jumps: ball.jumps,
            trim: &member.label.trim,
        }
    }

    /// The lines in the order of the scene, then the pieces of its shapes. An arc is two halves.
    /// The walls are in [`World::settings`].
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines_by_place().filter(|line| !line.gone)
    }

    /// The same with those that are gone, so that each is at the place that its id says.
    pub(crate) fn lines_by_place(&self) -> impl Iterator<Item = Line<'_>> {
        (0..).zip(&self.cast.line_labels).map(|(index, label)| {
            let line = &self.engine.objects().lines[LineHandle::new(index)];
            let pose = line.pose(0.0);
            let [from, to] = line.ends(&pose).map(Into::into);
            Line {
                id: LineId(index),
                name: label.name.as_deref(),
                from,
                to,
                arc: line.course(&pose).turn().to_degrees(),
                body: line
                    .body()
                    .map(|_| LineId(line.first_fellow(LineHandle::new(index)).place())),
                filled: line.model.fill != Fill::Empty,
                pivot: pose.pivot.into(),
                turn: line.tilt.angle.to_degrees(),
                thickness: 2.0 * line.model.half_thickness,
                one_way: line.model.one_way,
                conveyor: line.model.conveyor,
                tilt_gain: line.model.tilt_gain,
                stalled: line.stall.is_some(),
                color: label.color,
                fellows: line.model.fellows,
                gone: line.model.gone,
            }
        })
    }

    /// The links in the order of the scene, but for those that have broken or lost a ball.
    pub fn links(&self) -> impl Iterator<Item = Link<'_>> {
        let objects = self.engine.objects();
        let kind_of = |kind| match kind {
            model::LinkKind::Rod => LinkKind::Rod,
            model::LinkKind::Rope => LinkKind::Rope,
            model::LinkKind::Spring { .. } => LinkKind::Spring,
        };
        let all = objects.links.iter().zip(objects.joints.iter()).zip(&self.cast.link_labels);
        all.enumerate().filter_map(move |(place, ((link, joint), label))| {
            let (kind, length, over, [a, b], slots) = match (link, joint) {
                (Some(link), _) => {
                    let ends = link.ends.map(|end| objects.end_at(end, 0.0).0);
                    (
                        kind_of(link.kind),
                        link.length,
                        &[][..],
                        ends,
                        link.ends.map(|end| end.ball()),
                    )
                }
                (_, Some(joint)) => {
                    let (kind, length, over) = match &joint.coupling {
                        Coupling::Given(JointKind::Link { kind, length, over }) => {
                            (kind_of(*kind), *length, &over[..])
                        }
                        _ => (LinkKind::Hinge, 0.0, &[][..]),
                    };
                    (
                        kind,
                        length,
                        over,
                        objects.joint_ends(joint, 0.0),
                        joint.ends.map(|end| Holder::slot(end.0)),
                    )
                }
                _ => return None,
            };
            let holders = slots.map(|slot| Some(mover_of(objects, slot?)));
            let balls = holders
                .map(|it| if let Some(Obstacle::Ball(ball)) = it { Some(ball) } else { None });
            let bodies = holders
                .map(|it| if let Some(Obstacle::Line(line)) = it { Some(line) } else { None });
            Some(Link {
                name: label.name.as_deref(),
                kind,
                a: a.into(),
                b: b.into(),
                balls,
                bodies,
                length,
                over,
                place,
            })
        })
    }

    /// The player, if the scene has one.
    pub fn player(&self) -> Option<Player> {
        let player = self.engine.objects().player.as_ref()?;
        Some(Player {
            pos: self.engine.objects().lines[player.line].model.centre.into(),
            vel: player.vel.into(),
            half_axes: player.gait.model.half_axes.into(),
            on_ground: player.gait.is_on_ground(),
            jetting: player.gait.is_jetting(),
            jet_power: player.gait.jet_power(),
            fuel: player.gait.fuel_share(),
        })
    }

    /// The energy of the balls and bodies that can move. With many attracting balls it takes as
    /// long to work out as a tick does.
    pub fn energy(&self) -> Energy {
        let account = self.account();
        let all = account.now;
        Energy {
            kinetic: all.kinetic + all.rotational,
            potential: all.potential(),
            from_lines: account.ledger.lines,
            unexplained: account.unexplained(),
        }
    }

    /// The momentum of all balls and bodies.
    pub fn momentum(&self) -> [f64; 2] {
        self.movable_balls().map(|ball| ball.vel * ball.mass).sum::<Vec2>().into()
    }

    /// A digest of the place and motion of all that moves, to tell whether two runs agree.
    pub fn hash(&self) -> u64 {
        let balls = self.movable_balls().flat_map(|ball| {
            [ball.pos.x, ball.pos.y, ball.vel.x, ball.vel.y, ball.angle, ball.spin]
        });
        let lines = self.engine.objects().lines.iter().flat_map(|line| {
            let pose = line.pose(0.0);
            [pose.centre.x, pose.centre.y, pose.axis.x, pose.axis.y, line.tilt.speed]
        });
        let mut hasher = fnv::FnvHasher::default();
        balls.chain(lines).for_each(|number| hasher.write(&number.to_le_bytes()));
        hasher.finish()
    }

    fn movable_balls(&self) -> impl Iterator<Item = &EngineBall> {
        let balls =
            self.cast.members.iter().map(|member| &self.engine.objects().balls[member.slot]);
        let bodies =
            self.engine.objects().bodies.iter().map(|&slot| &self.engine.objects().balls[slot]);
        balls.filter(|ball| ball.role != Role::Fixed).chain(bodies)
    }
}

/// A ball, or the first line of a body.
fn mover_of(objects: &Objects, slot: BallHandle) -> Obstacle {
    match objects.balls[slot].body() {
        Some(body) => Obstacle::Line(LineId(body.pieces.start as u32)),
        None => Obstacle::Ball(BallId(objects.serials[slot])),
    }
}

fn obstacle_of(objects: &Objects, partner: Partner) -> Obstacle {
    match partner {
        Partner::Ball(them) => mover_of(objects, them),
        Partner::Line(index) if objects.lines[index].is_player() => Obstacle::Player,
        Partner::Line(index) if let Some(body) = objects.lines[index].body() => {
            mover_of(objects, body)
        }
        Partner::Line(index) if !objects.lines[index].is_wall() => {
            Obstacle::Line(LineId(index.place()))
        }
        // The tug of a link is never reported.
        Partner::Line(_) | Partner::Link(..) => Obstacle::Wall,
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;

    #[test]
    fn piles_give_the_same_bits_with_the_narrowest_vectors_as_with_the_widest() {
        for rolling in ["world.rolling=0", "world.rolling=0.02"] {
            let mut scene = Scene::built_in("pile").unwrap();
            scene.set([rolling]).unwrap();
            let [narrow, wide] = [Level::baseline(), Level::new()].map(|level| {
                let mut world = World::new(&scene);
                world.engine.use_vectors(level);
                (0..120).for_each(|_| world.step());
                assert!(world.engine.objects().balls.iter().any(|ball| ball.role == Role::Grain));
                world.hash()
            });
            assert_eq!(narrow, wide);
        }
    }
}
