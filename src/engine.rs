//! The simulation. [`Engine::tick`] is the whole of it in outline; `bounce` holds the
//! collision responses, and `tolerance` the thresholds.

// Each module imports only from those above it.
mod bounce;
mod handle;
mod motion;
mod parallel;
mod scratch;
mod shared;
mod sparse;
mod stopwatch;
mod tolerance;

mod objects;

mod books;

mod collide;

mod forces;

mod measure;

mod paths;

mod solve;

mod machine;

mod drive;

mod pile;

mod sleep;

mod flight;

mod retake;

mod edit;

mod free_body;

mod invariants;

use crate::math::Rect;
use crate::model::{Bearer, Model};
use books::Books;
pub use books::{Birth, Fallback, Fallbacks, Ledger, Passage, Report};
pub use bounce::{frame_of_centres, frame_of_line};
use collide::{BroadPhase, Chart, View};
pub use edit::Heir;
use edit::Locator;
use flight::Flight;
use forces::{Field, Lesson, Verdict};
pub use free_body::{Force, ForceKind};
pub use handle::{BallHandle, Handle, JointHandle, LineHandle, LinkHandle};
pub use measure::{Measure, energy_of, measure, measure_jolted};
use motion::Motion;
pub use objects::{
    Ball, Controls, Coupling, FETCH_AHEAD, Holder, Joint, Line, Nozzle, Objects, Partner, Role,
    Tilt,
};
pub use parallel::shared_time;
use paths::{Paths, Step};
use pile::Pile;
use scratch::Scratch;
use stopwatch::{Phase, Stopwatch};
use tolerance::{SAME_INSTANT, SLEEP_CHECK_TICKS};

/// Is shown each bounce, with the engine as it is at that instant.
pub type Observer<'a> = &'a mut (dyn FnMut(&Witness) + Send);

/// Every piece of state has one of these for its owner, and the module of that name for its code.
#[derive(Clone, Debug)]
pub struct Engine {
    objects: Objects,
    books: Books,
    broad: BroadPhase,
    field: Field,
    paths: Paths,
    pile: Pile,
    flight: Flight,
    locator: Scratch<Locator>,
    pub stopwatch: Stopwatch,
    /// Whether nothing has been changed from outside since the last tick found its forces.
    forces_are_known: bool,
}

impl Engine {
    pub fn new(model: &Model) -> Self {
        let objects = Objects::without_balls(model);
        let chart = Chart::suiting(model.balls.iter().map(|(_, ball)| (ball.pos, ball.radius)));
        let broad = BroadPhase::new(chart, &objects);
        let (books, field, paths, pile, flight, stopwatch) = Default::default();
        let mut engine = Self {
            objects,
            books,
            broad,
            field,
            paths,
            pile,
            flight,
            locator: Scratch::default(),
            stopwatch,
            forces_are_known: false,
        };
        let step = &mut engine.lend();
        step.add_first_balls(model);
        step.set_bodies(model.bodies.iter().map(|body| (body.clone(), None)).collect());
        let slot_of = |bearer| match bearer {
            Bearer::Ball(place) => Some(BallHandle::at(place)),
            Bearer::Body(place) => Some(step.objects.bodies[place]),
            Bearer::World => None,
        };
        let joints =
            model.links.iter().map(|(_, link)| Joint::of(link.joint()?, slot_of)).collect();
        step.set_joints(joints);
        step.tie_links();
        drive::find_player_a_footing(step);
        engine
    }

    pub fn objects(&self) -> &Objects {
        &self.objects
    }

    pub fn books(&self) -> &Books {
        &self.books
    }

    /// For the world, which books what is done from outside, and reads the news.
    pub fn books_mut(&mut self) -> &mut Books {
        &mut self.books
    }

    /// Advances the world by one tick.
    pub fn step(&mut self, observer: Option<Observer>) {
        self.books.reporting = observer.is_some();
        parallel::lead(self.paths.awake.len(), || self.tick(0.0, observer.unwrap_or(&mut |_| {})));
        if cfg!(debug_assertions) {
            self.check_invariants();
        }
    }

    /// Takes only the first `seconds` of the next tick. It is then only fit to be looked at.
    pub fn step_partly(&mut self, seconds: f64) {
        self.books.reporting = false;
        let spared = self.objects.clock.tick_seconds - seconds;
        parallel::lead(self.paths.awake.len(), || self.tick(spared, &mut |_| {}));
    }

    /// Lets a tick pass in which nothing moves.
    pub fn stand_still(&mut self) {
        self.objects.clock.ticks += 1;
    }

    /// Stops when the `spared` seconds are left of it.
    fn tick(&mut self, spared: f64, observer: Observer) {
        self.begin_tick();
        let (mut left, mut slices) = (self.objects.clock.tick_seconds, 0.0);
        while left > spared {
            flight::emit_due_balls(&mut self.parts().0);
            let (span, is_shortest) = self.next_span(left, slices);
            let slice = Slice { span: span.min(left - spared), left: (left - span).max(spared) };
            slices += 1.0;
            if !forces::has_field(&self.objects) {
                self.take_slice(slice, None, observer);
            } else if !self.rehearse(slice, is_shortest, observer) {
                continue;
            }
            left = slice.left;
        }
        if self.objects.clock.ticks.is_multiple_of(SLEEP_CHECK_TICKS) && !self.flight.gas.all_move {
            let (mut step, pile, _, watch) = self.parts();
            watch.time(Phase::Sleep, || sleep::tidy_up(&mut step, pile));
        }
    }

    fn take_slice(&mut self, slice: Slice, lesson: Option<Lesson>, observer: Observer) -> Verdict {
        let (ref mut step, pile, flight, watch) = self.parts();
        step.objects.clock.span = slice.span;

        // A crowd of nothing but free balls has a quicker way, and needs no proxies for it.
        let may_be_gas = flight.gas.is_worth_trying(step) && pile.longest_slice(step).is_infinite();
        if !may_be_gas {
            watch.time(Phase::Neighbours, || step.file_forgotten_balls());
        }

        // Decide how everything would move if nothing met anything new.
        watch.time(Phase::Lines, || drive::drive_lines(step));
        watch.time(Phase::Lines, || drive::move_player(step));
        let crossed = watch.time(Phase::Neighbours, || solve::untangle(step));
        flight::pass_nudged(step, crossed);
        watch.time(Phase::Bodies, || machine::refit_machines(step));
        watch.time(Phase::Fields, || step.enter_field(lesson));
        if may_be_gas && watch.time(Phase::Impacts, || flight.fly_as_gas(step)) {
            let mut show = |step: &Step, report: &Report| observer(&Witness { step, pile, report });
            watch.time(Phase::Impacts, || flight.gas.show(step, &mut show));
            watch.time(Phase::Moving, || flight.gas.land(step));
            step.objects.clock.slice_start = step.objects.time() - slice.left;
            return watch.time(Phase::Fields, || step.leave_field());
        }
        watch.time(Phase::Neighbours, || step.launch_balls());
        watch.time(Phase::Supports, || solve::plan_supported_paths(step));
        watch.time(Phase::Bodies, || machine::plan_machines(step));
        watch.time(Phase::Piles, || pile.plan_grain_paths(step));

        // Follow those paths, and change them at each impact, in time order.
        watch.time(Phase::Forecasts, || flight.forecast_all(step, pile.lookouts()));
        let mut show = |step: &Step, report: &Report| observer(&Witness { step, pile, report });
        let reached = watch.time(Phase::Impacts, || flight.fly(step, &mut show));

        step.commit(reached, step.objects.time() - slice.left);
        watch.lap(Phase::Moving);
        let verdict = watch.time(Phase::Fields, || step.leave_field());
        pile.release_lone_grains(step);
        step.remove_drained();
        step.carry_all_lines();
        drive::let_player_through(step);
        verdict
    }

    /// The seconds of the next slice, and whether none may be shorter. A tick is one slice, unless
    /// small grains, stiff springs, close orbits or a hot crowd need more.
    fn next_span(&mut self, left: f64, slices_so_far: f64) -> (f64, bool) {
        let (step, pile, flight, _) = self.parts();
        let for_field = forces::longest_field_slice(step.view(), step.field, slices_so_far);
        let shortest = forces::shortest_field_slice(step.objects, slices_so_far);
        let for_crowds = pile
            .longest_slice(&step)
            .min(step.objects.clock.tick_seconds / f64::from(flight.pace.slices()));
        let slices = left / for_field.max(shortest).min(for_crowds);
        let span = left / (slices - SAME_INSTANT).ceil().max(1.0);
        (span, span <= shortest * (1.0 + SAME_INSTANT))
    }

    fn begin_tick(&mut self) {
        self.stopwatch.start();
        self.locator.forget();
        self.books.drained.clear();
        self.books.budget = self.books.budget.for_next_tick(self.objects.movable_count);
        let flying =
            if self.broad.has_forgotten { self.paths.awake.len() } else { self.broad.exact.len() };
        self.flight.pace.begin_tick(flying);
        self.steer_held_ball();
        self.objects.clock.ticks += 1;
        self.forces_are_known = true;
    }

    /// Whether a loose ball is well inside a line that stops it. Only a grain gets there, and one
    /// that has just left its pile may not be out yet.
    pub fn is_pressed_into_a_line(&self, slot: BallHandle) -> bool {
        /// As a share of its radius. A ball in exact flight sinks in by no more than rounding.
        const DEEP: f64 = 0.05;
        let ball = self.objects.ball_now(slot);
        let meets_all = ball.solid && ball.machine == 0 && !ball.ignored_by_player;
        let is_in = |line: &Line| {
            let distance = line.nearest(&line.pose(0.0), ball.pos).distance;
            !line.model.one_way && distance < (1.0 - DEEP) * ball.radius
        };
        let lines = self.broad.lines_in(Rect::spanning(ball.pos, ball.pos).grown(ball.radius));
        (meets_all && !ball.fixed && !self.objects.balls[slot].is_linked())
            && lines.into_iter().any(|line| is_in(&self.objects.lines[line]))
    }

    /// For a change from outside.
    fn lend(&mut self) -> Step<'_> {
        self.forces_are_known = false;
        self.pile.forget_surroundings();
        let mut step = self.parts().0;
        step.file_forgotten_balls();
        step
    }

    fn parts(&mut self) -> (Step<'_>, &mut Pile, &mut Flight, &mut Stopwatch) {
        let Self { objects, books, broad, field, paths, pile, flight, stopwatch, .. } = self;
        (Step { objects, books, broad, field, paths }, pile, flight, stopwatch)
    }

    fn view(&self) -> View<'_> {
        View { objects: &self.objects, broad: &self.broad, budget: &self.books.budget }
    }

    #[cfg(test)]
    pub fn use_vectors(&mut self, level: fearless_simd::Level) {
        self.broad.simd = level;
    }
}

/// The seconds of a slice, and those that are left of the tick after it.
#[derive(Clone, Copy)]
struct Slice {
    span: f64,
    left: f64,
}

/// An engine in the middle of a tick, at the instant of a bounce.
pub struct Witness<'a> {
    step: &'a Step<'a>,
    pile: &'a Pile,
    pub report: &'a Report,
}

impl Witness<'_> {
    pub fn objects(&self) -> &Objects {
        self.step.objects
    }

    /// The balls that the bounce has moved, with the motion that each had before.
    pub fn jolted(&self) -> &[(BallHandle, Motion)] {
        &self.step.books.jolted
    }

    /// A copy in which everything stands as it does now. It is only fit to be looked at.
    pub fn frozen(&self) -> Engine {
        let (step, &Report { slice_time, time, number, .. }) = (self.step, self.report);
        let mut frozen = Engine {
            objects: step.objects.clone(),
            books: Books { impacts: number, ..step.books.clone() },
            broad: step.broad.clone(),
            field: step.field.clone(),
            paths: step.paths.clone(),
            pile: self.pile.clone(),
            flight: Flight::default(),
            locator: Scratch::default(),
            stopwatch: Stopwatch::default(),
            forces_are_known: false,
        };
        frozen.objects.clock.span = slice_time;
        frozen.parts().0.commit(slice_time, time);
        frozen.lend().remove_drained();
        frozen.lend().carry_all_lines();
        Engine { forces_are_known: true, ..frozen }
    }

    /// The same, with everything moving as it did when it arrived.
    pub fn frozen_on_arrival(&self) -> Engine {
        let mut frozen = self.frozen();
        for &(slot, Motion { vel, spin, .. }) in self.jolted().iter().rev() {
            let ball = &mut frozen.objects.balls[slot];
            (ball.vel, ball.spin) = (vel, spin);
        }
        frozen
    }
}
