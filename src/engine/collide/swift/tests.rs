//! Speed that balls share changes neither what happens to them nor what it costs.

use crate::engine::Engine;
use crate::math::{Vec2, direction};
use crate::scene::Scene;

const WEIGHTLESS: &str = "gravity: (0, 0), bounce: 1";
const SPEEDS: [f64; 3] = [100.0, 1e3, 1e5];
/// Operations for a ball in a tick. One more look would take four.
const NEXT_TO_NOTHING: f64 = 3.0;

struct Outcome {
    engine: Engine,
    /// Operations for each ball and tick.
    cost: f64,
}

fn run(ticks: u32, scene: &str) -> Outcome {
    let scene = Scene::parse(scene).unwrap_or_else(|error| panic!("{error}"));
    let (mut engine, mut spent, mut balls) = (Engine::new(scene.model()), 0, 0);
    for _ in 0..ticks {
        engine.step(None);
        spent += engine.books.budget.spent();
        balls += engine.objects.movable_count;
    }
    assert_eq!(engine.books.fallbacks.total(), 0);
    Outcome { engine, cost: spent as f64 / balls as f64 }
}

/// 400 balls a metre apart, with `more` fields of a grid.
fn crowd(pos: Vec2, vel: Vec2, more: &str) -> String {
    format!("(ball: (pos: {pos}, vel: {vel}), columns: 20, rows: 20, step: (1, 1), {more})")
        .replace('[', "(")
        .replace(']', ")")
}

#[track_caller]
fn assert_cheap(ticks: u32, scene: &str) {
    let Outcome { engine, cost } = run(ticks, scene);
    assert_eq!(engine.books.impacts, 0);
    assert!(cost < NEXT_TO_NOTHING, "{cost} operations in {scene}");
}

#[test]
fn balls_that_fall_for_ever_cost_next_to_nothing() {
    assert_cheap(6_000, "(parts: [Emitter(rate: 2, ball: (pos: (0, 0), vel: (1, 0)))])");
    assert_cheap(
        1_200,
        "(parts: [Emitter(rate: 90, ball: (pos: (0, 0), vel: (0, -3), radius: 0.01))])",
    );
    for (radius, rate) in [(0.25, 60), (1e-5, 60), (0.25, 1)] {
        let grid = format!("columns: 20, rows: 20, step: ({0}, {0})", 4.0 * radius);
        let ball = format!("ball: (pos: (0, 0), radius: {radius})");
        assert_cheap(1_200, &format!("(world: (rate: {rate}), grids: [({ball}, {grid})])"));
    }
}

#[test]
fn streams_cost_next_to_nothing_at_any_speed_and_in_any_number() {
    for speed in SPEEDS {
        for streams in [1, 2, 7] {
            let stream = |number: u32| {
                let heading = direction(1.0 + 6.0 * f64::from(number) / f64::from(streams));
                crowd(50.0 * heading, speed * heading, "jitter: 0.2")
            };
            let (moving, still) = ((0..streams).map(stream), crowd(Vec2::ZERO, Vec2::ZERO, ""));
            let grids = moving.chain([still]).collect::<Vec<_>>().join(",");
            assert_cheap(120, &format!("(world: ({WEIGHTLESS}), grids: [{grids}])"));
        }
    }
}

#[test]
fn walls_that_a_stream_flies_along_cost_next_to_nothing() {
    for (speed, room) in SPEEDS.into_iter().zip([1e3, 0.3, 0.250_01]) {
        let walls = format!("walls: (min: (-1, {}), max: (1e9, {}))", -room, 19.0 + room);
        let grid = crowd(Vec2::ZERO, speed * Vec2::X, "");
        assert_cheap(120, &format!("(world: ({WEIGHTLESS}, {walls}), grids: [{grid}])"));
    }
}

#[test]
fn a_gas_has_the_same_impacts_and_much_the_same_cost_however_it_moves() {
    for gravity in [0.0, -10.0] {
        let gas = |vel: Vec2| {
            let grid = crowd(Vec2::ZERO, vel, "jitter: 0.2, speed: 2");
            run(60, &format!("(world: (gravity: (0, {gravity}), bounce: 1), grids: [{grid}])"))
        };
        let slow = gas(Vec2::ZERO);
        assert!(slow.engine.books.impacts > 400);
        for vel in SPEEDS.map(|speed| speed * direction(speed)) {
            let fast = gas(vel);
            assert_eq!(fast.engine.books.impacts, slow.engine.books.impacts);
            for (ours, theirs) in
                fast.engine.objects.balls.iter().zip(slow.engine.objects.balls.iter())
            {
                assert!((ours.pos - vel).distance(theirs.pos) < 1e-7 * vel.length());
            }
            assert!(fast.cost < slow.cost + NEXT_TO_NOTHING, "{} at {vel}", fast.cost);
        }
    }
}

#[test]
fn a_pile_costs_much_the_same_on_a_fast_belt() {
    let cost = |speed: f64| {
        let scene = format!(
            "(world: (bounce: 0, friction: 0.5), lines: [(from: (-9, 0), to: (1e6, 0), conveyor: {speed})],
              grids: [(ball: (pos: (0, 0.25), vel: ({speed}, 0), piled: true), columns: 100, rows: 2,
                       step: (0.5, 0.43302), stagger: 0.25)])"
        );
        run(120, &scene).cost
    };
    assert!(cost(1e3) < cost(1.0) + 3.0 * NEXT_TO_NOTHING, "{} and {}", cost(1e3), cost(1.0));
}

#[test]
fn a_double_hit_between_swift_balls_is_symmetric() {
    let Outcome { engine, .. } = run(
        60,
        &format!(
            "(world: ({WEIGHTLESS}), balls: [(pos: (0, 0), vel: (1025, 0)),
              (pos: (1, 0.3), vel: (1024, 0)), (pos: (1, -0.3), vel: (1024, 0))])"
        ),
    );
    let vels: Vec<_> = engine.objects.balls.iter().map(|ball| ball.vel).collect();
    assert!(engine.broad.swift.holds(engine.paths.awake[0]) && engine.books.impacts == 2);
    assert!(vels[0].y.abs() < 1e-9 && (vels[1].y + vels[2].y).abs() < 1e-9, "{vels:?}");
}

/// With a hundred times as many ticks no ball is fast, so proxies find the impacts. Each of
/// those magnifies the rounding of the ticks before it.
#[test]
fn streams_hit_each_other_and_whatever_is_in_their_way() {
    let scene = |rate: u32| {
        format!(
            "(world: (gravity: (3, -10), bounce: 1, rate: {rate}, walls: (min: (-400, -400), max: (150, 400))),
              lines: [(from: (60, 7.5), to: (62, 10.5))],
              balls: [(pos: (70, 3.2), fixed: true), (pos: (50, 0.1)), (pos: (80, 4.6), vel: (-2, 1))],
              grids: [(ball: (pos: (0, 0), vel: (500, 0)), columns: 4, rows: 8, step: (5, 1.5), jitter: 0.4),
                      (ball: (pos: (100, -100), vel: (0, 500)), columns: 6, rows: 6, step: (3, 3), jitter: 1)])"
        )
    };
    let [coarse, fine] = [1, 100].map(|times| run(8 * times, &scene(20 * times)).engine);
    assert!(fine.books.impacts > 40 && fine.broad.swift.is_empty());
    assert_eq!(coarse.books.impacts, fine.books.impacts);
    for (ours, theirs) in coarse.objects.balls.iter().zip(fine.objects.balls.iter()) {
        assert!(ours.pos.distance(theirs.pos) < 1e-3, "{} is not {}", ours.pos, theirs.pos);
    }
}
