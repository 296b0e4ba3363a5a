//! The things in a world, and their geometry. Nothing here knows of neighbours or of events.

mod ball;
mod contact;
mod ellipse;
mod extras;
mod gait;
mod gate;
mod gauge;
mod gear;
mod hull;
mod joint;
mod limit;
mod line;
mod link;
mod manifold;
mod nozzle;
mod opening;
mod overlap;
mod partner;
mod player;
mod restraint;
mod seam;
mod stance;
mod support;
mod surface;

use super::handle::{
    BallHandle, GateHandle, Handle, JointHandle, LineHandle, LinkHandle, PerBall, Table,
};
use super::shared::Shared;
use super::tolerance::{EXPERIMENT_MOVERS, EXPERIMENT_WORK};
use crate::math::Vec2;
use crate::model::{BallModel, Connection, DISC_INERTIA, Extras, Fill, Laws, Model, Surface};
pub use ball::{
    Ball, FETCH_AHEAD, NO_TALLY, Role, Support, Works, drop_violent_plan, expected_travel,
    grain_reach,
};
pub use contact::{Contact, Noise};
pub use ellipse::Ellipse;
pub use gait::{Controls, Gait, STANDS};
pub use gate::Gate;
pub use gauge::{Arms, Gauge, Reading, arms_at};
pub use gear::{Between, Grip, UNFILED};
pub use hull::{Face, Hull};
pub use joint::{Coupling, Duty, Joint, Restraint};
pub use limit::{Limit, slide};
pub use line::{Line, Pose, Tilt, follow_rate};
pub use link::{Link, Spring};
pub use manifold::{Feature, Finder, Leaning, NEAR_END};
pub use nozzle::Nozzle;
pub use opening::{Approach, Opening};
pub use partner::Partner;
pub use player::{Crossing, Player};
pub use stance::{Holder, Stance};

#[derive(Clone, Debug)]
pub struct Objects {
    pub laws: Laws,
    pub clock: Clock,
    /// The model's balls, in its order, and then the added ones.
    pub balls: PerBall<Ball>,
    /// Each ball's place in the order in which the balls came, which no later one gets again.
    pub serials: Shared<PerBall<u64>>,
    pub surfaces: Shared<PerBall<Surface>>,
    /// It reaches only as far as the last ball that has had any.
    extras: Shared<PerBall<Extras>>,
    /// How many balls have a charge.
    charged_count: usize,
    pub free_slots: Vec<BallHandle>,
    pub balls_added: u64,
    pub movable_count: usize,
    /// The model's lines, in its order, and then the walls and the player.
    pub lines: Shared<Table<LineHandle, Line>>,
    /// The lines that have a motor or a tilt to follow, in order.
    pub lively_lines: Vec<LineHandle>,
    /// The model's links, in its order. `None` once cut, and for those that are joints.
    pub links: Table<LinkHandle, Option<Link>>,
    /// The slots of the model's bodies, in its order.
    pub bodies: Vec<BallHandle>,
    /// A place for each of the model's links, which is empty unless that is a joint, and then the
    /// mounts, the welds and the hand.
    pub joints: Table<JointHandle, Option<Joint>>,
    pub given_joints: usize,
    /// Whether there has ever been a body, a joint or a sticky ball.
    pub has_machines: bool,
    /// The same for a ball that is not a uniform disc.
    pub has_odd_inertia: bool,
    /// And for a shape that is filled.
    pub has_solids: bool,
    /// The bodies that the player has failed to push aside.
    pub in_players_way: Vec<BallHandle>,
    pub gates: Table<GateHandle, Gate>,
    pub nozzles: Vec<Nozzle>,
    pub player: Option<Player>,
    /// Whether a drain has taken the player.
    pub player_is_gone: bool,
    pub hand: Option<Hand>,
}

/// A tick is cut into *slices*. The times of paths and events count from the start of theirs.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub ticks: u64,
    pub tick_seconds: f64,
    /// In seconds since the start of the world.
    pub slice_start: f64,
    /// The length of the slice.
    pub span: f64,
    /// Whether the slice only serves to find the forces of this instant. It is too short to make good
    /// any speed that a contact has been left with, which therefore stays.
    pub is_glimpse: bool,
}

impl Objects {
    pub fn without_balls(model: &Model) -> Self {
        let walls = model.laws.walls.into_iter().flat_map(Line::walls);
        let mut lines: Table<_, _> =
            model.lines.iter().map(|it| Line::new(it.1)).chain(walls).collect();
        let player = model.player.map(|player| {
            lines.push(Line::player(&player));
            Player::new(player, LineHandle::at(lines.len() - 1))
        });
        let tick_seconds = 1.0 / f64::from(model.laws.rate);
        let (balls, serials, surfaces, free_slots) = Default::default();
        let link =
            |(_, link): &(_, Connection)| link.link()?.between(|ball| Some(BallHandle::new(ball)));
        Self {
            laws: model.laws,
            clock: Clock {
                ticks: 0,
                tick_seconds,
                slice_start: 0.0,
                span: tick_seconds,
                is_glimpse: false,
            },
            balls,
            serials,
            surfaces,
            extras: Shared::default(),
            charged_count: 0,
            free_slots,
            balls_added: 0,
            movable_count: 0,
            lively_lines: lines.entries().filter(|it| it.1.has_motor()).map(|it| it.0).collect(),
            lines: lines.into(),
            links: model.links.iter().map(link).collect(),
            bodies: Vec::new(),
            joints: Table::default(),
            given_joints: 0,
            has_machines: false,
            has_odd_inertia: false,
            has_solids: model.lines.iter().any(|it| it.1.fill != Fill::Empty),
            in_players_way: Vec::new(),
            gates: model.gates().iter().map(Gate::new).collect(),
            nozzles: model.emitters().map(|(part, it)| Nozzle::new(part, it, 0.0)).collect(),
            player,
            player_is_gone: false,
            hand: None,
        }
    }

    /// Seconds from the start of the world to the end of the latest tick.
    pub fn time(&self) -> f64 {
        self.clock.ticks as f64 / f64::from(self.laws.rate)
    }
}

/// The ball that the mouse holds, and where it is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub ball: BallHandle,
    pub target: Vec2,
    /// Where the ball was at the start of the slice.
    pub from: Vec2,
}

impl Objects {
    pub fn ball_count(&self) -> usize {
        self.balls.len() - self.free_slots.len()
    }

    pub fn has_driven_lines(&self) -> bool {
        !self.lively_lines.is_empty() || self.player.is_some()
    }

    pub fn is_experiment(&self) -> bool {
        self.movable_count <= EXPERIMENT_MOVERS
    }

    /// The shortest step that is taken only for the sake of an experiment, if each thing that moves
    /// adds this `cost` to it.
    pub fn finest_step(&self, cost: f64) -> f64 {
        match self.is_experiment() {
            true => self.clock.tick_seconds * cost * self.movable_count as f64 / EXPERIMENT_WORK,
            false => f64::INFINITY,
        }
    }

    pub fn note_make(&mut self, ball: &BallModel) {
        self.has_machines |= ball.sticky;
        self.has_odd_inertia |= ball.solid && ball.inertia != DISC_INERTIA;
    }

    /// Asks the memory early for all that the report of a ball's impact reads.
    #[inline(always)]
    pub fn prefetch_for_report(&self, slot: BallHandle) {
        self.balls[slot].prefetch();
        prefetch_index::prefetch_index(self.serials.as_slice(), slot.index());
    }

    pub fn held(&self) -> Option<BallHandle> {
        self.hand.map(|hand| hand.ball)
    }

    pub fn is_held(&self, slot: BallHandle) -> bool {
        self.held() == Some(slot)
    }

    pub fn movable_balls(&self) -> impl Iterator<Item = BallHandle> {
        self.balls.entries().filter(|it| it.1.role != Role::Fixed).map(|it| it.0)
    }

    #[inline]
    pub fn moving_line(&self, partner: Partner, time: f64) -> Option<&Line> {
        let Partner::Line(index) = partner else { return None };
        Some(&self.lines[index]).filter(|line| line.is_moving(time))
    }

    /// The lines that move as one with this, itself included.
    pub fn pieces_of(&self, index: LineHandle) -> impl Iterator<Item = LineHandle> + use<> {
        let [before, after] = self.lines[index].model.fellows;
        (index.place() - before..=index.place() + after).map(LineHandle::new)
    }

    /// The model from which a ball would start as it is now.
    pub fn ball_now(&self, slot: BallHandle) -> BallModel {
        let ball = &self.balls[slot];
        BallModel {
            pos: ball.pos,
            vel: ball.vel,
            radius: ball.radius,
            mass: ball.mass,
            inertia: ball.inertia(),
            sticky: ball.gear().is_some_and(|it| it.sticky),
            machine: ball.gear().map_or(0, |it| it.machine),
            angle: ball.angle,
            spin: ball.spin,
            surface: self.surface_of(slot),
            extras: self.extras_of(slot),
            fixed: ball.role == Role::Fixed,
            solid: ball.solid,
            ignored_by_player: ball.ignored_by_player,
            passing: ball.is_passing_any(),
            piled: ball.role == Role::Grain,
        }
    }
}
