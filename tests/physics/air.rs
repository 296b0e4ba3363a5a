//! The air's resistance, and top speeds.

use std::f64::consts::PI;

use glam::DVec2;

use crate::bench::*;

const AIR: &str = "gravity: (0, -9.81), air: 1.2";
const BALL: &str = "radius: 0.1, mass: 0.5";
/// The deceleration of that ball in that air, over the square of its speed.
const BRAKING: f64 = 1.2 * PI * 0.01;

#[test]
fn a_ball_falls_towards_its_terminal_speed() {
    let mut world = world(AIR, &[format!("pos: (0, 0), {BALL}")], &[]);
    assert_at(world.run_to(2.0).pos(0), (0.0, -16.1089389), 1e-7);
    assert_at(world.vel(0), (0.0, -13.5268965), 1e-7);
    assert_near(world.energy().unexplained, 0.0, 1e-10);
    assert_at(world.run_to(20.0).vel(0), (0.0, -16.1312843), 1e-7);
}

#[test]
fn a_bounce_changes_nothing_of_how_the_air_slows_a_ball() {
    let laws = "air: 1.2, walls: (min: (-1, -1), max: (1, 1))";
    let mut world = world(laws, &[format!("pos: (0, 0), vel: (20, 0), {BALL}")], &[]);
    let way = (1.0 + BRAKING * 40.0).ln() / BRAKING;
    assert_near(world.run_to(2.0).vel(0).length(), 20.0 / (1.0 + BRAKING * 40.0), 1e-9);
    assert_near(world.pos(0).x, ((way + 2.7) % 3.6 - 1.8).abs() - 0.9, 1e-7);
    assert_near(world.energy().unexplained, 0.0, 1e-10);
}

#[test]
fn a_crowd_falls_nearly_as_exactly() {
    let mut world = parse(&format!(
        "(world: ({AIR}), grids: [(ball: (pos: (0, 0), {BALL}), columns: 50, step: (1, 1))])"
    ));
    assert_near(world.run_to(2.0).pos(0).y, -16.1089389, 1e-3);
    assert_near(world.energy().unexplained, 0.0, 1e-9);
}

#[test]
fn a_rolling_ball_is_slowed_by_two_thirds_as_much() {
    let ball = format!("pos: (0, 0.1), vel: (10, 0), spin: {}, {BALL}", (-100f64).to_degrees());
    let mut world = world(&format!("{AIR}, friction: 1"), &[ball], &[FLOOR]);
    assert_near(world.run_to(3.0).vel(0).x, 10.0 / (1.0 + BRAKING * 20.0), 1e-4);
    assert_near(world.energy().unexplained, 0.0, 1e-9);
}

#[test]
fn a_disc_that_is_a_body_falls_as_a_ball_does() {
    let mut world = parse(&format!(
        "(world: ({AIR}), parts: [Hoop(center: (0, 0), radius: 0.1, gaps: 0, filled: true, line: (mass: 0.5))])"
    ));
    assert_near(world.run_to(2.0).body(0).vel[1], -13.5268965, 1e-4);
    assert_near(world.energy().unexplained, 0.0, 1e-9);
}

#[test]
fn the_thickest_air_stops_a_ball_and_no_more() {
    let mut world = world(&format!("{G10}, air: 1e30"), &["pos: (0, 0), vel: (1e6, 0)"], &[]);
    assert!(world.run_to(0.1).pos(0).length() < 1e-3);
}

#[test]
fn a_ball_falls_no_faster_than_its_top_speed() {
    let mut world = world(G10, &["pos: (0, 0), top_speed: 5"], &[]);
    assert_at(world.run_to(2.5).pos(0), (0.0, -11.25), 1e-9);
    assert_at(world.vel(0), (0.0, -5.0), 1e-12);
    assert_near(world.energy().unexplained, 0.0, 1e-10);
}

#[test]
fn a_ball_leaves_no_bumper_faster_than_its_top_speed() {
    let mut world = parse(&format!(
        "(world: ({G10}, bounce: 1.5, friction: 0.2, walls: (min: (0, 0), max: (2, 2))),
        grids: [(ball: (pos: (0.3, 0.3), radius: 0.1, top_speed: 6), columns: 3, rows: 2, step: (0.4, 0.4), speed: 3)])"
    ));
    for _ in 0..120 {
        world
            .step_observing(|impact| assert!(DVec2::from(impact.after[0]).length() <= 6.0 + 1e-12));
        assert!(world.top_speed() <= 6.0);
    }
    assert!(world.impacts() > 50);
    assert_near(world.energy().unexplained, 0.0, 1e-9);
}

#[test]
fn a_faster_ball_pushes_one_that_has_a_top_speed_until_it_is_as_slow() {
    let balls = ["pos: (0, 0), vel: (10, 0), mass: 20", "pos: (1, 0), top_speed: 2"];
    let mut world = world("", &balls, &[]);
    while world.time() < 3.0 {
        world.step();
        assert!(world.vel(1).length() <= 2.0 && world.worst_overlap() < 1e-9);
    }
    assert_near(world.run_to(3.0).vel(0).x, 2.0, 1e-3);
    assert_near(world.energy().unexplained, 0.0, 1e-9);
}
