//! Drains, portals, counters and finish lines.

use glam::DVec2;

use super::bench::*;
use super::{counts, weightless};
use crate::world::{Command, World};

const EXACT: f64 = 1e-9;
/// A ball leaves a portal a millionth of its radius beyond the exit.
const CLEARANCE: f64 = 1e-6;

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
        assert_near(world.parts()[2].arrivals[0].time * speed, 3.0, CLEARANCE);
    }
}

#[test]
fn a_drain_takes_a_ball_before_it_can_hit_what_lies_behind() {
    let mut world = weightless(
        "balls: [(pos: (0, 0), vel: (500, 0)), (pos: (2, 0)), (pos: (0, 1.01), vel: (500, 0))], parts: [Drain(from: (1, -1), to: (1, 1))]",
    );
    world.run_to(0.1);
    assert_eq!((world.impacts(), world.balls().len(), world.vel(0)), (0, 2, DVec2::ZERO));
    assert_near(world.ledger().parts, -125_000.0, EXACT);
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
        world.parts()[0].arrivals.iter().map(|it| it.label.name.as_deref()).collect();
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
fn a_counter_in_a_pile_has_counted_the_balls_below_it_at_every_tick() {
    let levels = [0.1, 0.71, 1.57];
    let counters = levels.map(|y| format!("Counter(from: (-1, {y}), to: (3, {y}))")).join(",");
    // In the second the balls overlap at the start, and are moved apart across the counters.
    for (start, step) in [(2.0, 0.22), (1.6, 0.1)] {
        let mut world = parse(&format!(
            "(world: (bounce: 0.3, friction: 0.2, walls: (min: (0, -0.03), max: (2, 12))), parts: [{counters}],
              grids: [(ball: (pos: (0.2, {start}), radius: 0.1), columns: 8, rows: 20, step: (0.22, {step}), jitter: 0.008, seed: 5)])"
        ));
        for _ in 0..180 {
            world.step();
            let below = |y| world.balls().filter(|ball| ball.pos[1] < y).count() as i64;
            assert_eq!(counts(&world), levels.map(below), "at {} s", world.time());
        }
    }
}

#[test]
fn a_ball_that_bounces_with_its_centre_just_on_a_counter_is_not_counted() {
    let mut world = parse(&format!(
        "(balls: [(pos: (0, 1), radius: 0.1)], lines: [{FLOOR}], parts: [Counter(from: (-1, 0.1), to: (1, 0.1))])"
    ));
    assert_eq!([0.5, 1.0, 9.0].map(|time| counts(world.run_to(time))[0]), [0; 3]);
}

#[test]
fn a_finish_line_that_lies_on_a_drain_sees_what_is_drained() {
    let gate = "(from: (-1, 0), to: (1, 0))";
    for parts in [format!("Drain{gate}, Finish{gate}"), format!("Finish{gate}, Drain{gate}")] {
        let mut world =
            parse(&format!("(balls: [(pos: (0.7, 1))], player: (pos: (0, 2)), parts: [{parts}])"));
        assert_eq!(counts(world.run_to(2.0)), [2, 2]);
    }
}

#[test]
fn drains_and_portals_take_linked_balls_off_their_links() {
    let gate = "(from: (1, -1), to: (1, 1))";
    let parts = [
        (format!("Drain{gate}"), 1),
        (format!("Portal(entry: {gate}, exit: (from: (1, 9), to: (1, 11)))"), 2),
    ];
    for (part, left) in parts {
        for kind in ["Rod", "Rope", "Spring"] {
            let mut world = weightless(&format!(
                r#"balls: [(name: "a", pos: (0, 0), vel: (7, 0)), (name: "b", pos: (0, 3), vel: (7, 0))],
                   links: [{kind}(a: Ball("a"), b: Ball("b"))], parts: [{part}]"#
            ));
            world.run_to(1.0);
            assert_eq!((world.balls().len(), world.links().count()), (left, 0));
            assert_at(world.pos(left - 1), (7.0, 3.0), EXACT);
            assert_near(world.energy().total(), 49.0 + world.ledger().parts, EXACT);
        }
    }
}

#[test]
fn a_long_chain_falls_into_a_drain_link_by_link() {
    let balls = (0..150).map(|n| {
        format!(r#"(name: "{n}", pos: ({}, {}), radius: 0.02)"#, n % 2, 1.0 + 0.05 * f64::from(n))
    });
    let rods = (1..150).map(|n| format!(r#"Rod(a: Ball("{}"), b: Ball("{n}"))"#, n - 1));
    let [balls, rods] = [balls.collect::<Vec<_>>(), rods.collect()].map(|list| list.join(","));
    let mut world = parse(&format!(
        "(balls: [{balls}], links: [{rods}], parts: [Drain(from: (-9, 0), to: (9, 0))])"
    ));
    assert_eq!((counts(world.run_to(2.0)), world.balls().len()), (vec![150], 0));
}

#[test]
fn a_ball_that_is_carried_into_a_drain_is_gone() {
    let mut world = weightless("balls: [(pos: (0, 0))], parts: [Drain(from: (1, -1), to: (1, 1))]");
    world.apply(Command::Hold { ball: world.nth_ball(0).id, at: [3.0, 0.0] }).unwrap();
    assert_eq!((counts(world.run_to(1.0)), world.balls().len()), (vec![1], 0));
    assert_near(world.ledger().net(), 0.0, EXACT);
}

#[test]
fn gates_act_on_the_player() {
    let place = |world: &World| DVec2::from(world.player().unwrap().pos);
    for rate in [30, 60, 1000] {
        let mut world = parse(&format!(
            "(world: (gravity: (0, -10), rate: {rate}), player: (pos: (0, 2)),
              parts: [Finish(from: (-5, 1.2), to: (5, 1.2)), Counter(from: (-1, 1), to: (1, 1)),
                      Portal(entry: (from: (-1, 0), to: (1, 0)), exit: (from: (19, 0), to: (21, 0))),
                      Drain(from: (19, -9), to: (21, -9))])"
        ));
        assert_eq!(counts(world.run_to(1.0)), [1, 1, 0, 0]);
        let arrival = &world.parts()[0].arrivals[0];
        assert_eq!((arrival.ball, arrival.label.name.as_deref()), (None, Some("player")));
        assert_near(arrival.time, 0.4, EXACT);
        assert_near(place(&world).x, 20.0, EXACT);

        assert_eq!((counts(world.run_to(2.0))[3], world.player()), (1, None));
        world.apply(Command::Steer { direction: 1.0, walk: false, jet: true }).unwrap();
        world.run_to(2.5);
    }
}
