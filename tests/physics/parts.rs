//! Emitters, drains, portals, counters, finish lines, conveyors and shapes.

use carom::internal::{Run, ledger_of, parts_of};
use carom::{Command, Scene, World};
use glam::DVec2;

use crate::bench::*;

const EXACT: f64 = 1e-9;
/// A ball leaves a portal a millionth of its radius beyond the exit.
const CLEARANCE: f64 = 1e-6;

fn weightless(rest: &str) -> World {
    parse(&format!("(world: (gravity: (0, 0), bounce: 1), {rest})"))
}

fn counts(world: &World) -> Vec<i64> {
    parts_of(world).iter().map(|part| part.count.abs()).collect()
}

#[test]
fn no_speed_skips_a_gate() {
    // At 1 and at 60 m/s each crossing falls on the very end of a tick.
    for (speed, solid) in
        [1.0, 60.0, 977.0, 1e7].into_iter().flat_map(|speed| [(speed, true), (speed, false)])
    {
        let mut world = weightless(&format!(
            "balls: [(pos: (0, 0), vel: ({speed}, 0), radius: 0.01, solid: {solid})],
             parts: [Counter(from: (1, -1), to: (1, 1)), Portal(entry: (from: (2, -1), to: (2, 1)), exit: (from: (-1, 5), to: (-3, 5))),
                     Finish(from: (-3, 6), to: (-1, 6)), Drain(from: (-3, 7), to: (-1, 7))]"
        ));
        world.run_to(5.0);
        assert_eq!((counts(&world), world.balls().len()), (vec![1, 0, 1, 1], 0), "at {speed}");
        assert_near(parts_of(&world)[2].arrivals[0].time * speed, 3.0, CLEARANCE);
    }
}

#[test]
fn a_drain_takes_a_ball_before_it_can_hit_what_lies_behind() {
    let mut world = weightless(
        "balls: [(pos: (0, 0), vel: (500, 0)), (pos: (2, 0)), (pos: (0, 1.01), vel: (500, 0))], parts: [Drain(from: (1, -1), to: (1, 1))]",
    );
    world.run_to(0.1);
    assert_eq!((world.impacts(), world.balls().len(), world.vel(0)), (0, 2, DVec2::ZERO));
    assert_near(ledger_of(&world).parts, -125_000.0, EXACT);
}

#[test]
fn a_portal_keeps_the_speed_and_turns_the_direction() {
    let mut world = weightless(
        "balls: [(pos: (-2.5, 4), vel: (3, -4))],
         parts: [Portal(entry: (from: (-1, 0), to: (1, 0)), exit: (from: (10, -2), to: (10, 2)), two_way: true)]",
    );
    world.run_to(2.0);
    assert_at(world.vel(0), (4.0, 3.0), EXACT);
    assert_at(world.pos(0), (14.0, 4.0), CLEARANCE);

    world.apply(Command::Release { ball: world.nth_ball(0).id, vel: Some([-4.0, -3.0]) }).unwrap();
    assert_at(world.run_to(4.0).pos(0), (-2.5, 4.0), CLEARANCE);
}

#[test]
fn a_counter_takes_back_what_bounces_out_and_a_finish_line_does_not() {
    // It comes to rest with its centre just below both, after many crossings.
    let mut world = parse(&format!(
        "(balls: [(pos: (0, 5), radius: 0.1)], lines: [{FLOOR}],
          parts: [Counter(from: (-1, 0.15), to: (1, 0.15)), Finish(from: (-1, 0.15), to: (1, 0.15)), Counter(from: (-1, 2), to: (1, 2))])"
    ));
    assert_eq!(counts(world.run_to(1.7)), [0, 1, 0]);
    assert_eq!(counts(world.run_to(10.0)), [1, 1, 1]);
}

#[test]
fn a_finish_line_keeps_the_order_within_one_tick() {
    let mut world = weightless(
        r#"balls: [(name: "slow", pos: (0, 0), vel: (999, 0)), (name: "fast", pos: (0, 1), vel: (1000, 0))],
           parts: [Finish(from: (1, -1), to: (1, 2)), Drain(from: (2, -1), to: (2, 2))]"#,
    );
    world.step();
    let names: Vec<_> =
        parts_of(&world)[0].arrivals.iter().map(|it| it.label.name.as_deref()).collect();
    assert_eq!(names, [Some("fast"), Some("slow")]);
}

#[test]
fn every_grain_of_a_pile_is_counted_and_drained() {
    let mut world = parse(
        "(world: (bounce: 0.1, walls: (min: (-3, -3), max: (3, 9))),
          grids: [(ball: (pos: (-2, 3), radius: 0.07), columns: 25, rows: 20, step: (0.16, 0.16), jitter: 0.008)],
          lines: [(from: (-3, 3), to: (-0.35, 0)), (from: (3, 3), to: (0.35, 0))],
          parts: [Counter(from: (-3, 0.8), to: (3, 0.8)), Drain(from: (-3, 0.1), to: (3, 0.1))])",
    );
    world.run_to(12.0);
    assert_eq!((counts(&world), world.balls().len()), (vec![500, 500], 0));
}

#[test]
fn an_emitter_keeps_to_its_rate_sizes_spread_and_limit() {
    let emitter = |seed| {
        weightless(&format!(
            "parts: [Emitter(rate: 7, limit: 30, start: 1, spread: 40, max_radius: 0.2, seed: {seed}, colors: [\"#000001\", \"#000002\"],
                             ball: (pos: (0, 0), vel: (5, 0), radius: 0.1))]"
        ))
    };
    let mut world = emitter(1);
    assert_eq!([0.9, 3.0, 9.0].map(|time| world.run_to(time).balls().len()), [0, 14, 30]);
    for (ball, blue) in world.balls().zip([1, 2].into_iter().cycle()) {
        assert!((0.1..=0.2).contains(&ball.radius) && ball.color == Some([0, 0, blue]));
        assert!(DVec2::from(ball.vel).to_angle().abs() <= 20f64.to_radians());
        assert_near(ball.mass, 100.0 * ball.radius.powi(2), EXACT);
    }
    assert_eq!(emitter(1).run_to(9.0).hash(), world.hash());
    assert_ne!(emitter(2).run_to(9.0).hash(), world.hash());
}

#[test]
fn a_blocked_emitter_waits() {
    let mut world =
        weightless("parts: [Emitter(rate: 1000, ball: (pos: (0, 0), vel: (1, 0), radius: 0.251))]");
    world.run_to(2.0);
    assert_eq!((world.balls().len(), world.worst_overlap()), (4, 0.0));
}

#[test]
fn a_conveyor_carries_a_ball_and_a_heap_at_its_own_speed() {
    for (rows, tolerance) in [(1, EXACT), (8, 0.02)] {
        let mut world = parse(&format!(
            "(world: (bounce: 0, friction: 0.8, rolling: 0.5), lines: [(from: (-99, 0), to: (99, 0), conveyor: 0.5)],
              grids: [(ball: (pos: (0, 0.1), radius: 0.1), columns: {rows}, rows: {rows}, step: (0.21, 0.2), stagger: 0.1)])"
        ));
        world.run_to(8.0);
        (0..rows * rows).for_each(|ball| assert_at(world.vel(ball), (0.5, 0.0), tolerance));
    }
}

#[test]
fn a_shape_stays_in_one_piece_when_it_is_tilted_and_when_it_stalls() {
    let mut world = parse(
        "(world: (bounce: 0, friction: 1, walls: (min: (-9, 0), max: (9, 9))), balls: [(pos: (0.9, 0.3), radius: 0.3)],
          parts: [Box(center: (0, 1), size: (3, 0.2), line: (spin: -30))])",
    );
    let is_whole = |world: &World| {
        (0..4).all(|side| {
            DVec2::from(world.line(side).to).distance(world.line((side + 1) % 4).from.into())
                < EXACT
        })
    };
    let mut stalled = false;
    for _ in 0..120 {
        world.step();
        stalled |= world.line(0).stalled;
        assert!(is_whole(&world));
    }
    world.apply(Command::Tilt { line: world.line(2).id, degrees: 40.0 }).unwrap();
    assert!(stalled && is_whole(world.run_to(3.0)));
}

#[test]
fn balls_leave_a_turning_hoop_only_by_its_gaps() {
    for (gaps, left) in [(0, 16), (2, 0)] {
        let mut world = weightless(&format!(
            "grids: [(ball: (pos: (-0.5, -0.5), radius: 0.05), columns: 4, rows: 4, step: (0.3, 0.3), speed: 200)],
             parts: [Hoop(center: (0, 0), radius: 2, gaps: {gaps}, line: (spin: 300))]"
        ));
        world.run_to(3.0);
        assert_eq!(world.balls().filter(|ball| DVec2::from(ball.pos).length() < 2.0).count(), left);
    }
}

#[test]
fn a_saved_moment_has_its_shapes_as_they_are_turned_and_its_emitters_as_they_are_spent() {
    let mut run = Run::new(Scene::parse(include_str!("../fixtures/every-field.ron")).unwrap());
    (0..200).for_each(|_| run.step());
    let mut resumed = World::new(&run.present().unwrap());
    for (line, was) in resumed.lines().zip(run.world().lines()) {
        assert_at(line.from.into(), was.from, EXACT);
    }
    assert_eq!(counts(resumed.run_with_fallbacks_to(9.0))[0] + counts(run.world())[0], 20);
}
