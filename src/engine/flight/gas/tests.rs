//! A gas goes as it would in the general event loop, however it is cut up and whoever watches.

use fearless_simd::Level;

use super::Backoff;
use crate::engine::{BallHandle, Engine, Handle, Ledger};
use crate::math::Vec2;
use crate::scene::Scene;

const WEIGHTLESS: &str = "gravity: (0, 0), bounce: 1";
const WALLS: &str = "walls: (min: (0, 0), max: (20, 40))";

/// Balls of radius 0.1 that fill the walls from the `bottom` up to `top`.
fn crowd(pitch: f64, [bottom, top]: [f64; 2], speed: f64, more: &str) -> String {
    let (columns, rows) = ((20.0 / pitch) as u32, ((top - bottom) / pitch) as u32);
    let (x, y, jitter) = (0.5 * pitch, bottom + 0.5 * pitch, 0.4 * (pitch - 0.2));
    format!(
        "(ball: (pos: ({x}, {y}), radius: 0.1, {more}), columns: {columns}, rows: {rows},
          step: ({pitch}, {pitch}), jitter: {jitter}, speed: {speed})"
    )
}

/// Each with the ticks for which its chaos has not yet blown up the rounding.
fn gases() -> [(String, u32); 5] {
    let all = |pitch, speed| crowd(pitch, [0.0, 40.0], speed, "");
    let (thin, dense, hot) = (all(0.4, 2.0), all(0.22, 2.0), all(0.4, 20.0));
    let halves =
        [crowd(0.4, [0.0, 18.0], 5.0, "mass: 3"), crowd(0.3, [22.0, 40.0], 4.0, "bounce: 0.8")];
    let halves = halves.join(", ");
    [
        (format!("world: ({WEIGHTLESS}, {WALLS}), grids: [{thin}]"), 20),
        (format!("world: ({WEIGHTLESS}, {WALLS}), grids: [{dense}]"), 2),
        (format!("world: ({WEIGHTLESS}, drag: 0.5, {WALLS}), grids: [{hot}]"), 2),
        (
            format!(
                "world: (bounce: 0.95, friction: 0.2, {WALLS}), grids: [{halves}],
                 balls: [(pos: (4, 20), radius: 1.9, fixed: true, bounce: 1.2)],
                 lines: [(from: (7, 18.2), to: (12, 21.8), conveyor: 3),
                         (from: (14, 19), to: (18, 19), arc: -200)]"
            ),
            8,
        ),
        (
            format!(
                "world: ({WEIGHTLESS}), grids: [{halves}],
                 balls: [(pos: (10, 20), vel: (3, 9), radius: 1.9, mass: 500),
                         (pos: (1e9, 0), vel: (0, 1)),
                         (pos: (-3, 9), vel: (300, 10), radius: 0.05)]"
            ),
            4,
        ),
    ]
}

fn engine_of(fields: &str) -> Engine {
    Engine::new(Scene::parse(&format!("({fields})")).unwrap_or_else(|it| panic!("{it}")).model())
}

/// Fails if any tick is left to the general loop.
fn run_as_gas(
    engine: &mut Engine,
    ticks: u32,
    threads: usize,
    mut step: impl FnMut(&mut Engine) + Send,
) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    for tick in 0..ticks {
        pool.install(|| step(engine));
        assert!(engine.broad.has_forgotten, "tick {tick} was no gas");
    }
}

/// Place, velocity, angle and spin.
type Moment = (Vec2, Vec2, f64, f64);

fn state(engine: &Engine) -> (Vec<Moment>, Ledger, u64) {
    let balls = engine.objects.balls.iter().map(|it| (it.pos, it.vel, it.angle, it.spin));
    (balls.collect(), engine.books.ledger, engine.books.impacts)
}

#[test]
fn it_has_the_impacts_that_the_general_loop_finds() {
    for (fields, ticks) in gases() {
        let [mut gas, mut general] = [0; 2].map(|_| engine_of(&fields));
        // Drag goes by the length of a slice, which each would choose for itself.
        let step_unsliced = |engine: &mut Engine| {
            engine.flight.pace = Default::default();
            engine.step(None);
        };
        run_as_gas(&mut gas, ticks, 2, step_unsliced);
        general.flight.gas.backoff = Backoff::FOR_EVER;
        (0..ticks).for_each(|_| step_unsliced(&mut general));

        let ((ours, ledger, impacts), (theirs, their_ledger, their_impacts)) =
            (state(&gas), state(&general));
        assert!(impacts > 1_000 && impacts == their_impacts, "{impacts} {their_impacts} {fields}");
        for (a, b) in ours.into_iter().zip(theirs) {
            assert!(a.0.distance(b.0) < 1e-7 && a.1.distance(b.1) < 1e-5, "{a:?} {b:?} {fields}");
        }
        for entry in [
            |it: Ledger| it.impacts,
            |it: Ledger| it.friction,
            |it: Ledger| it.lines,
            |it: Ledger| it.net(),
        ] {
            assert!(
                (entry(ledger) - entry(their_ledger)).abs() < 1e-4,
                "{ledger:?} {their_ledger:?}"
            );
        }
    }
}

#[test]
fn threads_and_the_width_of_vectors_change_no_bit() {
    for (fields, ticks) in gases() {
        let outcomes =
            [(1, Level::new()), (2, Level::baseline()), (3, Level::new()), (8, Level::new())].map(
                |(threads, level)| {
                    let mut engine = engine_of(&fields);
                    engine.use_vectors(level);
                    run_as_gas(&mut engine, ticks + 2, threads, |engine| engine.step(None));
                    state(&engine)
                },
            );
        assert!(outcomes.iter().all(|it| *it == outcomes[0]), "{fields}");
    }
}

#[test]
fn halos_that_are_too_narrow_cost_time_and_change_no_bit() {
    let hot = crowd(0.22, [0.0, 40.0], 8.0, "");
    let fields = format!("world: ({WEIGHTLESS}, {WALLS}), grids: [{hot}]");
    let [mut whole, mut cut] = [0; 2].map(|_| engine_of(&fields));
    run_as_gas(&mut whole, 1, 1, |engine| engine.step(None));
    run_as_gas(&mut cut, 1, 4, |engine| engine.step(None));
    assert!(cut.flight.gas.outcomes.len() < 4, "no border had to be given up");
    assert!(state(&whole) == state(&cut));
}

#[test]
fn a_watcher_sees_each_impact_at_its_instant_and_changes_no_bit() {
    for (fields, ticks) in gases() {
        let [mut watched, mut unwatched] = [0; 2].map(|_| engine_of(&fields));
        let (mut seen, mut last) = (0, 0.0);
        run_as_gas(&mut watched, ticks, 3, |engine| {
            engine.step(Some(&mut |witness| {
                let report = witness.report;
                let contact =
                    witness.objects().contact(report.ball, report.partner, report.slice_time);
                assert!(contact.gap.abs() < 1e-9 && contact.parting_speed() > 0.0);
                assert!(report.number == seen + 1 && report.time >= last);
                (seen, last) = (report.number, report.time);
                if seen == 500 {
                    witness.frozen().check_invariants();
                }
            }))
        });
        run_as_gas(&mut unwatched, ticks, 1, |engine| engine.step(None));
        assert!(seen == watched.books.impacts && state(&watched) == state(&unwatched), "{fields}");
    }
}

#[test]
fn a_row_of_touching_balls_in_it_is_still_hit_as_a_cradle() {
    let (thin, row) = (crowd(0.4, [0.0, 18.0], 2.0, ""), "columns: 4, step: (0.25, 0)");
    let mut engine = engine_of(&format!(
        "world: ({WEIGHTLESS}, sleep: false), balls: [(pos: (0, 30), vel: (1, 0), radius: 0.125)],
         grids: [(ball: (pos: (0.3, 30), radius: 0.125), {row}), {thin}]"
    ));
    (0..6).for_each(|_| engine.step(None));
    let speeds: Vec<_> = engine.objects.balls.iter().take(5).map(|it| it.vel.x).collect();
    assert_eq!(speeds, [0.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_change_from_outside_finds_the_balls_where_they_are() {
    let mut engine = engine_of(&gases()[0].0);
    run_as_gas(&mut engine, 30, 2, |engine| engine.step(None));
    let there = engine.objects.ball_now(BallHandle::at(77));
    assert_ne!(engine.clone().room_near(there.pos, 0.0, 0.1), Some(there.pos));
    let twin = engine.add_ball(&there);
    assert_eq!(engine.paths.tangled, [twin]);
}
