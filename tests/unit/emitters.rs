//! Emitters.

use glam::DVec2;

use super::bench::*;
use super::weightless;

const EXACT: f64 = 1e-9;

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
    assert_eq!(world.balls().len(), 4);
    // Each comes as soon as there is room, and so just touches the one before.
    assert_near(world.pos(0).x - world.pos(1).x, 0.502, EXACT);
    assert!(world.parts()[0].blocked);
}

#[test]
fn each_ball_comes_at_its_own_instant_whatever_the_tick() {
    for rate in [1, 7, 60, 200, 1000] {
        let mut world = parse(&format!(
            "(world: (gravity: (0, -10), rate: {rate}), parts: [Emitter(rate: 200, ball: (pos: (0, 0), vel: (50, 0), radius: 0.01))])"
        ));
        world.run_to(2.0);
        assert!(world.balls().len() == 400 && !world.parts()[0].blocked, "at {rate}");
        for (ball, age) in world.balls().zip((1..=400).rev().map(|turn| f64::from(turn) / 200.0)) {
            assert_at(ball.pos.into(), (50.0 * age, -5.0 * age * age), EXACT);
        }
        assert_near(world.energy().total() / world.ledger().parts, 1.0, EXACT);
    }
}

#[test]
fn a_ball_cannot_skip_what_lies_just_before_its_emitter() {
    let mut world = weightless(
        "lines: [(from: (0.1, -9), to: (0.1, 9))], parts: [Emitter(rate: 170, ball: (pos: (0, 0), vel: (50, 20), radius: 0.001))]",
    );
    world.run_to(1.0);
    assert!(world.impacts() == 170 && world.balls().all(|ball| ball.pos[0] < 0.1));
}

#[test]
fn drag_acts_on_a_ball_from_its_own_instant() {
    let mut world = parse(
        "(world: (gravity: (0, 0), drag: 2), parts: [Emitter(start: 0.013, limit: 1, ball: (pos: (0, 0), vel: (5, 0)))])",
    );
    assert_near(world.run_to(1.0).vel(0).x, 5.0 * (-2.0 * 0.987f64).exp(), EXACT);
}
