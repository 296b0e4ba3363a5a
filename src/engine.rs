//! The simulation. [`Engine::tick`] is the whole of it in outline; `bounce` holds the two
//! collision responses, and `tolerance` the thresholds.

mod attraction;
mod ball;
mod body;
mod bounce;
mod budget;
mod contact;
mod crew;
mod drive;
mod edit;
mod ellipse;
mod emitter;
mod event;
mod field;
mod flight;
mod forces;
mod forecast;
#[cfg(feature = "cli")]
mod free_body;
mod gate;
mod gather;
mod group;
mod impact;
mod index;
mod launch;
mod ledger;
mod line;
mod link;
mod measure;
mod neighbours;
mod opening;
mod pace;
mod pen;
mod pile;
mod pinning;
mod player;
mod prefetch;
mod report;
#[cfg(feature = "cli")]
mod resume;
mod scratch;
mod search;
mod sleep;
mod slots;
mod stopwatch;
mod support;
mod tally;
mod tolerance;
mod untangle;

use fearless_simd::Level;

use crate::math::Vec2;
use crate::model::{Finish, Laws, LinkModel, Model};
pub use ball::{Ball, Other, Role};
use body::Body;
#[cfg(feature = "cli")]
pub use bounce::{frame_of_centres, frame_of_line};
use budget::Budget;
pub use emitter::{Birth, Nozzle};
use event::Calendar;
use field::Field;
#[cfg(feature = "cli")]
pub use free_body::{Force, ForceKind};
use gate::Gate;
pub use gate::Passage;
use launch::Launch;
pub use ledger::Ledger;
use line::Line;
#[cfg(feature = "cli")]
pub use measure::Measure;
use neighbours::{Nearby, Neighbours};
use pace::Pace;
use pen::Chart;
use pile::Pile;
pub use player::Controls;
use player::Player;
pub use report::{Observer, Report};
#[cfg(feature = "cli")]
pub use resume::Successor;
use scratch::Scratch;
use slots::BySlot;
pub use slots::Slot;
use stopwatch::{Phase, Stopwatch};
use tally::Tally;
use tolerance::{MOST_SLICES, SAME_INSTANT, SHORTEST_SLICE, SLEEP_CHECK_TICKS};

/// The ball that the mouse holds, and where it is wanted.
#[derive(Clone, Copy, Debug)]
struct Hand {
    ball: Slot,
    target: Vec2,
    /// Where the ball was at the start of the slice.
    from: Vec2,
}

#[derive(Clone, Debug)]
pub struct Engine {
    pub laws: Laws,
    /// The model's balls, in its order, and then the added ones.
    pub balls: BySlot<Ball>,
    /// Each ball's place in the order in which the balls came, which no later one gets again.
    pub serials: BySlot<u64>,
    /// The model's lines, in its order, and then the walls and the player.
    pub lines: BySlot<Line>,
    /// The model's links, in its order. `None` once cut.
    pub links: BySlot<Option<LinkModel>>,
    pub player: Option<Player>,
    pub ticks: u64,
    pub impacts: u64,
    pub fallbacks: u64,
    pub ledger: Ledger,
    pub stopwatch: Stopwatch,
    /// What gates have seen since this was last emptied.
    pub passages: Vec<Passage>,
    /// What emitters have made since this was last emptied.
    pub births: Vec<Birth>,
    pub nozzles: Vec<Nozzle>,
    /// Whether a drain has taken the player.
    pub player_is_gone: bool,
    /// Whether nothing has been changed from outside since the last tick found its forces.
    pub forces_are_known: bool,

    tick_seconds: f64,
    finishes: BySlot<Finish>,
    gates: BySlot<Gate>,
    hand: Option<Hand>,
    neighbours: Neighbours,
    pile: Pile,
    /// The vector instructions to use. All give the same bits.
    pub simd: Level,
    /// The balls that are being computed.
    awake: Vec<Slot>,
    movable_count: usize,
    balls_added: u64,
    free_slots: Vec<Slot>,
    /// The lines that have a motor or a tilt to follow, in order.
    lively_lines: Vec<u32>,
    /// Balls that were seen to overlap something.
    tangled: Vec<Slot>,

    budget: Budget,
    pace: Pace,

    // These last only for a tick or a slice.
    field: Field,
    slice_start: f64,
    span: f64,
    reporting: bool,
    launch: Scratch<Launch>,
    /// While it is `reporting`: the bounces of the present event, and the motion that each ball
    /// which it redirected had before.
    reports: Vec<Report>,
    jolted: Vec<(Slot, Body)>,
    drained: Vec<Slot>,
    tallies: Scratch<Vec<Tally>>,
    events: Scratch<Calendar>,
    /// The balls that need a new forecast.
    changed: Vec<Slot>,
    /// What is near the present impact. Its search serves the forecasts after it too.
    nearby: Nearby,
}

impl Engine {
    pub fn new(model: &Model) -> Self {
        let walls = model.laws.walls.into_iter().flat_map(Line::walls);
        let mut lines =
            BySlot(model.lines.iter().map(|line| Line::new(line.1)).chain(walls).collect());
        let player = model.player.map(|player| {
            lines.0.push(Line::player(&player));
            Player::new(player, lines.0.len() as u32 - 1)
        });
        let chart = Chart::suiting(model.balls.iter().map(|(_, ball)| (ball.pos, ball.radius)));
        let tick_seconds = 1.0 / f64::from(model.laws.rate);
        let mut engine = Self {
            laws: model.laws,
            balls: BySlot(Vec::with_capacity(model.balls.len())),
            serials: BySlot::default(),
            links: BySlot(model.links.iter().map(|link| Some(link.1)).collect()),
            player,
            ticks: 0,
            impacts: 0,
            fallbacks: 0,
            ledger: Ledger::default(),
            stopwatch: Stopwatch::default(),
            passages: Vec::new(),
            births: Vec::new(),
            nozzles: model.emitters().map(|(part, it)| Nozzle::new(part, it, 0.0)).collect(),
            player_is_gone: false,
            forces_are_known: false,
            gates: BySlot(Vec::new()),
            reports: Vec::new(),
            jolted: Vec::new(),
            drained: Vec::new(),
            finishes: BySlot::default(),
            tick_seconds,
            hand: None,
            neighbours: Neighbours::new(chart, &lines),
            pile: Pile::default(),
            simd: Level::new(),
            awake: Vec::new(),
            movable_count: 0,
            balls_added: 0,
            free_slots: Vec::new(),
            lively_lines: (0..).zip(&lines.0).filter(|l| l.1.has_motor()).map(|l| l.0).collect(),
            lines,
            tangled: Vec::new(),
            budget: Budget::default(),
            pace: Pace::default(),
            field: Field::default(),
            slice_start: 0.0,
            span: tick_seconds,
            reporting: false,
            launch: Scratch::default(),
            tallies: Scratch::default(),
            events: Scratch::default(),
            changed: Vec::new(),
            nearby: Nearby::default(),
        };
        engine.add_first_balls(model);
        engine.tie_links();
        engine.set_gates(&model.gates());
        engine.find_player_a_footing();
        engine
    }

    /// Advances the world by one tick.
    pub fn step(&mut self, observer: Option<Observer>) {
        self.reporting = observer.is_some();
        crew::lead(self.awake.len(), || self.tick(observer.unwrap_or(&mut |_, _| {})));
    }

    fn tick(&mut self, observer: Observer) {
        self.stopwatch.start();
        self.forces_are_known = true;
        self.budget = self.budget.for_next_tick(self.movable_count);
        self.pace.begin_tick(self.neighbours.exact.len());
        self.steer_held_ball();
        self.ticks += 1;
        let (mut left, mut slices) = (self.tick_seconds, 0.0);
        while left > 0.0 {
            self.emit_due_balls();
            self.span = self.next_span(left, slices);
            (left, slices) = (left - self.span, slices + 1.0);

            // Decide how everything would move if nothing met anything new.
            self.timed(Phase::Lines, Self::drive_lines);
            self.timed(Phase::Lines, Self::move_player);
            self.timed(Phase::Neighbours, Self::untangle);
            self.timed(Phase::Fields, Self::feel_field);
            self.timed(Phase::Neighbours, Self::launch_balls);
            self.timed(Phase::Supports, Self::plan_supported_paths);
            self.timed(Phase::Piles, Self::plan_grain_paths);

            // Follow those paths, and change them at each impact, in time order.
            self.timed(Phase::Forecasts, Self::forecast_all);
            let reached = self.timed(Phase::Impacts, |engine| engine.fly(observer));

            self.commit(reached, self.ticks as f64 / f64::from(self.laws.rate) - left);
            self.leave_field();
            self.release_lone_grains();
            self.remove_drained();
            self.let_player_through();
            self.stopwatch.lap(Phase::Moving);
        }
        if self.ticks.is_multiple_of(SLEEP_CHECK_TICKS) {
            self.timed(Phase::Sleep, Self::tidy_up);
        }
    }

    fn timed<T>(&mut self, phase: Phase, work: impl FnOnce(&mut Self) -> T) -> T {
        let done = work(self);
        self.stopwatch.lap(phase);
        done
    }

    /// The seconds of the next slice. A tick is one slice, unless small grains, stiff springs,
    /// close orbits or a hot crowd need more.
    fn next_span(&self, left: f64, slices_so_far: f64) -> f64 {
        let for_crowd = self.tick_seconds / f64::from(self.pace.slices());
        let longest = self.longest_field_slice().min(self.longest_pile_slice()).min(for_crowd);
        let shortest = if slices_so_far < MOST_SLICES { SHORTEST_SLICE } else { 1.0 / MOST_SLICES };
        let slices = left / longest.max(shortest * self.tick_seconds);
        left / (slices - SAME_INSTANT).ceil().max(1.0)
    }

    /// Moves everything to `reached` seconds into the slice, where the next one starts.
    fn commit(&mut self, reached: f64, world_time: f64) {
        self.sort_awake();
        let (gravity, held) = (self.laws.gravity, self.hand.map(|hand| hand.ball));
        let ledgers = crew::share(self.balls.pieces(&self.awake), |(slots, mut balls)| {
            let mut ledger = Ledger::default();
            for &slot in slots {
                let ball = &mut balls[slot];
                ledger.advance(ball, reached, || self.field.free_fall(slot, gravity, held));
                (ball.since, ball.tally) = (0.0, 0);
            }
            ledger
        });
        ledgers.iter().for_each(|ledger| self.ledger.join(ledger));
        self.book_lifting();
        self.tallies.clear();

        for &index in self.lively_lines.iter().chain(self.player.as_ref().map(|p| &p.line)) {
            self.lines[index].end_slice(reached, self.span, world_time);
        }
        self.slice_start = world_time;
    }

    /// A ball's acceleration when nothing touches it.
    fn free_fall(&self, slot: Slot) -> Vec2 {
        self.field.free_fall(slot, self.laws.gravity, self.hand.map(|hand| hand.ball))
    }

    /// Balls that wake are listed last, but sharing out the work needs them in order.
    fn sort_awake(&mut self) {
        if !self.awake.is_sorted() {
            self.awake.sort();
        }
    }

    fn ball_count(&self) -> usize {
        self.balls.0.len() - self.free_slots.len()
    }

    fn is_held(&self, slot: Slot) -> bool {
        self.hand.is_some_and(|hand| hand.ball == slot)
    }
}
