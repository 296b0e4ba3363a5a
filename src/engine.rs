//! The simulation. [`Engine::tick`] is the whole of it in outline; `bounce` holds the two
//! collision responses, and `tolerance` the thresholds.

mod attraction;
mod ball;
mod body;
mod bounce;
mod budget;
mod contact;
mod drive;
mod edit;
mod ellipse;
mod event;
mod field;
mod flight;
mod forces;
mod forecast;
mod gather;
mod grid;
mod group;
mod impact;
mod line;
mod link;
mod neighbours;
mod pile;
mod player;
#[cfg(feature = "cli")]
mod resume;
mod search;
mod sleep;
mod support;
mod tolerance;
mod untangle;

use std::collections::BinaryHeap;

use crate::math::Vec2;
use crate::model::{Laws, LinkModel, Model};
pub use ball::{Ball, Other, Role, Slot};
use ball::{BySlot, Tally};
use budget::Budget;
use event::Event;
use field::Field;
pub use impact::Report;
use line::Line;
use neighbours::Neighbours;
use pile::Pile;
pub use player::Controls;
use player::{Gait, Player};
#[cfg(feature = "cli")]
pub use resume::Successor;
use tolerance::{MOST_SLICES, SAME_INSTANT, SHORTEST_SLICE, SLEEP_CHECK_TICKS};

/// The ball that the mouse holds, and where it is wanted.
#[derive(Clone, Copy, Debug)]
struct Hand {
    ball: Slot,
    target: Vec2,
}

#[derive(Clone, Debug)]
pub struct Engine {
    pub laws: Laws,
    /// The model's balls, in its order, and then the added ones.
    pub balls: BySlot<Ball>,
    /// The model's lines, in its order, and then the walls and the player.
    pub lines: BySlot<Line>,
    /// The model's links, in its order. `None` once cut.
    pub links: BySlot<Option<LinkModel>>,
    pub player: Option<Player>,
    pub ticks: u64,
    pub impacts: u64,
    pub fallbacks: u64,
    /// The work that moving lines have done on balls.
    pub line_work: f64,

    tick_seconds: f64,
    hand: Option<Hand>,
    neighbours: Neighbours,
    pile: Pile,
    /// The balls that are being computed.
    awake: Vec<Slot>,
    movable_count: usize,
    balls_added: u64,
    free_slots: Vec<Slot>,
    /// The lines that have a motor or a tilt to follow, in order.
    lively_lines: Vec<u32>,
    /// Balls that were seen to overlap something.
    tangled: Vec<Slot>,

    // These last only for a tick or a slice.
    budget: Budget,
    field: Field,
    slice_start: f64,
    span: f64,
    reports: Vec<Report>,
    events: BinaryHeap<Event>,
    /// The balls that need a new forecast.
    changed: Vec<Slot>,
}

impl Engine {
    pub fn new(model: &Model) -> Self {
        let walls = model.laws.walls.into_iter().flat_map(Line::walls);
        let mut lines =
            BySlot(model.lines.iter().map(|line| Line::new(line.1)).chain(walls).collect());
        let player = model.player.map(|player| {
            lines.0.push(Line::player(&player));
            Player { gait: Gait::new(player), line: lines.0.len() as u32 - 1, vel: Vec2::ZERO }
        });
        let mut radii: Vec<f64> = model.balls.iter().map(|ball| ball.1.radius).collect();
        radii.sort_by(f64::total_cmp);
        let typical_radius = radii.get(radii.len() / 2).copied().unwrap_or(1.0);
        let tick_seconds = 1.0 / f64::from(model.laws.rate);
        let mut engine = Self {
            laws: model.laws,
            balls: BySlot(Vec::with_capacity(radii.len())),
            links: BySlot(model.links.iter().map(|link| Some(link.1)).collect()),
            player,
            ticks: 0,
            impacts: 0,
            fallbacks: 0,
            line_work: 0.0,
            tick_seconds,
            hand: None,
            neighbours: Neighbours::new(typical_radius, &lines),
            pile: Pile::default(),
            awake: Vec::new(),
            movable_count: 0,
            balls_added: 0,
            free_slots: Vec::new(),
            lively_lines: (0..).zip(&lines.0).filter(|l| l.1.has_motor()).map(|l| l.0).collect(),
            lines,
            tangled: Vec::new(),
            budget: Budget::default(),
            field: Field::default(),
            slice_start: 0.0,
            span: tick_seconds,
            reports: Vec::new(),
            events: BinaryHeap::new(),
            changed: Vec::new(),
        };
        for (_, ball) in &model.balls {
            engine.add_ball(ball);
        }
        engine.tie_links();
        engine
    }

    /// Advances the world by one tick, and shows each bounce to `observer`.
    pub fn tick(&mut self, observer: &mut impl FnMut(&Self, Report)) {
        self.budget = Budget::for_tick(self.movable_count);
        self.steer_held_ball();
        self.ticks += 1;
        let (mut left, mut slices) = (self.tick_seconds, 0.0);
        while left > 0.0 {
            self.span = self.next_span(left, slices);
            (left, slices) = (left - self.span, slices + 1.0);

            // Decide how everything would move if nothing met anything new.
            self.drive_lines();
            self.move_player();
            self.untangle();
            self.feel_field();
            self.plan_exact_paths();
            self.plan_grain_paths();

            // Follow those paths, and change them at each impact, in time order.
            let reached = self.fly(observer);

            self.commit(reached, self.ticks as f64 / f64::from(self.laws.rate) - left);
            self.leave_field();
            self.release_lone_grains();
        }
        if self.ticks.is_multiple_of(SLEEP_CHECK_TICKS) {
            self.tidy_up();
        }
    }

    /// The seconds of the next slice. A tick is one slice, unless small grains, stiff springs
    /// or close orbits need more.
    fn next_span(&self, left: f64, slices_so_far: f64) -> f64 {
        let longest = self.longest_field_slice().min(self.longest_pile_slice());
        let shortest = if slices_so_far < MOST_SLICES { SHORTEST_SLICE } else { 1.0 / MOST_SLICES };
        let slices = left / longest.max(shortest * self.tick_seconds);
        left / (slices - SAME_INSTANT).ceil().max(1.0)
    }

    /// Moves everything to `reached` seconds into the slice, where the next one starts.
    fn commit(&mut self, reached: f64, world_time: f64) {
        for &slot in &self.awake {
            let ball = &mut self.balls[slot];
            self.line_work += ball.advance(reached);
            (ball.since, ball.tally) = (0.0, Tally::default());
        }
        for &index in self.lively_lines.iter().chain(self.player.as_ref().map(|p| &p.line)) {
            self.lines[index].end_slice(reached, self.span, world_time);
        }
        self.slice_start = world_time;
    }

    /// A ball's acceleration when nothing touches it.
    fn free_fall(&self, slot: Slot) -> Vec2 {
        if self.is_held(slot) { Vec2::ZERO } else { self.laws.gravity + self.field.pull(slot) }
    }

    fn ball_count(&self) -> usize {
        self.balls.0.len() - self.free_slots.len()
    }

    fn is_held(&self, slot: Slot) -> bool {
        self.hand.is_some_and(|hand| hand.ball == slot)
    }
}
