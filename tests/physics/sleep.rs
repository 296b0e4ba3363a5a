//! Sleep never stops what should move.

use carom::World;
use glam::DVec2;

use crate::bench::*;

fn centre(world: &World) -> DVec2 {
    world.balls().map(|ball| DVec2::from(ball.pos)).sum::<DVec2>() / world.balls().len() as f64
}

fn shift_in(seconds: f64, text: &str) -> f64 {
    let mut world = parse(text);
    let start = centre(&world);
    centre(world.run_to(seconds)).x - start.x
}

#[test]
fn a_slow_belt_carries_a_pile_and_a_single_ball() {
    for (speed, columns, rows) in [(0.005, 20, 2), (1e-5, 20, 2), (1e-9, 1, 1)] {
        let mut world = parse(&format!(
            "(world: (bounce: 0.1, friction: 0.8, rolling: 0.3), lines: [(from: (-50, 0), to: (50, 0), conveyor: {speed})],
              grids: [(ball: (pos: (0, 0.1), radius: 0.1), columns: {columns}, rows: {rows}, step: (0.2, 0.1733), stagger: 0.1)])"
        ));
        let start = centre(world.run_to(10.0));
        assert_near((centre(world.run_to(30.0)).x - start.x) / (20.0 * speed), 1.0, 0.01);
    }
}

#[test]
fn a_pile_slides_down_the_gentlest_slope() {
    for lean in [0.015, 1e-4] {
        let shift = shift_in(
            20.0,
            &format!(
                r#"(world: (gravity: ({lean}, -9.81), bounce: 0), lines: [(from: (-9, 0), to: (999, 0))],
                balls: [(name: "first", pos: (0, 0.25)), (name: "last", pos: (10, 0.25))],
                grids: [(ball: (pos: (0.5, 0.25)), columns: 19), (ball: (pos: (0.25, 0.683013)), columns: 20)],
                links: [Rod(a: Ball("first"), b: Ball("last"))])"#
            ),
        );
        assert_near(shift / (200.0 * lean), 1.0, 0.01);
    }
}

#[test]
fn linked_balls_coast_on_however_many_there_are() {
    for count in [100, 130] {
        let balls =
            (0..count).map(|n| format!(r#"(name: "{n}", pos: ({n}, 0.25), vel: (0.02, 0))"#));
        let rods = (1..count).map(|n| format!(r#"Rod(a: Ball("{}"), b: Ball("{n}"))"#, n - 1));
        let [balls, rods] = [balls.collect::<Vec<_>>(), rods.collect()].map(|list| list.join(","));
        let text =
            format!("(world: (bounce: 0), balls: [{balls}], links: [{rods}], lines: [{FLOOR}])");
        assert_near(shift_in(5.0, &text), 0.1, 1e-5);
    }
}

#[test]
fn a_ball_on_a_slope_does_not_sleep_however_short_the_tick() {
    let text = format!(
        "(world: (gravity: (1, -10), rate: 1000000), balls: [(pos: (0, 0.25))], lines: [{FLOOR}])"
    );
    assert_near(shift_in(0.01, &text), 5e-5, 1e-12);
}

#[test]
fn a_large_pile_falls_asleep() {
    let mut world = parse(
        "(world: (bounce: 0.3, friction: 0.4, walls: (min: (0, 0), max: (10, 30))),
          parts: [Emitter(rate: 100, limit: 2000, spread: 20, ball: (pos: (5, 25), vel: (0, -25), radius: 0.1))])",
    );
    // A few may still roll about on top, or in a hollow.
    let asleep = world.run_to(35.0).balls().filter(|ball| DVec2::from(ball.vel) == DVec2::ZERO);
    assert!(asleep.count() > 1_990);
}
