//! Impacts, to 1e-9 of each scene's scale.

use glam::DVec2;

use crate::bench::*;

const EXACT: f64 = 1e-9;

fn upright(x: f64) -> String {
    format!("(from: ({x}, -100), to: ({x}, 100))")
}

#[test]
fn an_elastic_drop_never_tires() {
    let mut world = world(G10, &["pos: (0, 5.1)"], &[FLOOR]);
    world.run_to(2000.0);
    assert_eq!(world.impacts(), 1000);
    assert_at(world.pos(0), (0.0, 5.1), 1e-6);
    assert_near(world.energy().total(), 51.0, 51.0 * EXACT);
}

#[test]
fn a_drop_rebounds_to_bounce_squared_of_its_height() {
    let mut world = world(&format!("{G10}, bounce: 0.7"), &["pos: (0, 5.1)"], &[FLOOR]);
    world.run_to(1.7);
    assert_at(world.pos(0), (0.0, 2.55), EXACT);
    assert_at(world.vel(0), (0.0, 0.0), EXACT);
}

#[test]
fn a_ramp_turns_the_bounce() {
    let ramp = "(center: (0, 0), length: 4, angle: 30)";
    let mut world = world("bounce: 0.7", &["pos: (0, 2), vel: (0, -3)"], &[ramp]);
    assert_at(world.run_to(1.0).vel(0), (-2.2083647797, 0.825), EXACT);
}

#[test]
fn a_slow_graze_bounces() {
    let mut world = world("", &["pos: (0, 0), vel: (0.01, 1)"], &[&upright(0.11)]);
    assert_at(world.run_to(2.0).vel(0), (-0.01, 1.0), EXACT);
}

#[test]
fn a_fast_ball_does_not_tunnel() {
    let mut world = world("", &["pos: (0, 0), vel: (1000, 0)"], &[&upright(1.1)]);
    assert_at(world.run_to(0.1).pos(0), (-98.0, 0.0), EXACT);
}

#[test]
fn no_speed_tunnels() {
    for speed in [1e4, 1e6, 1e9, 1e12] {
        let mut world =
            world("", &[format!("pos: (0, 0), vel: ({speed:e}, 0)")], &[&upright(50.1)]);
        assert_at(world.run_to(0.1).pos(0), (100.0 - 0.1 * speed, 0.0), speed * EXACT);
    }
}

#[test]
fn a_fast_pair_does_not_tunnel() {
    let mut world =
        world("", &["pos: (-1.1, 0), vel: (500, 0)", "pos: (1.1, 0), vel: (-500, 0)"], &[]);
    world.run_to(0.1);
    assert_at(world.pos(0), (-49.1, 0.0), EXACT);
    assert_at(world.pos(1), (49.1, 0.0), EXACT);
}

#[test]
fn unequal_masses_trade_momentum() {
    let mut world =
        world("", &["pos: (-1, 0), vel: (3, 0)", "pos: (1, 0), vel: (-1, 0), mass: 3"], &[]);
    world.run_to(1.0);
    assert_at(world.vel(0), (-3.0, 0.0), EXACT);
    assert_at(world.vel(1), (1.0, 0.0), EXACT);
}

#[test]
fn an_oblique_hit_acts_along_the_line_of_centres() {
    let balls = ["pos: (-1, 0), vel: (3, 0)", "pos: (0, 0.18), vel: (-1, 0), radius: 0.2, mass: 3"];
    let mut world = world("", &balls, &[]);
    world.run_to(1.0);
    assert_at(world.vel(0), (-0.84, -2.88), EXACT);
    assert_at(world.vel(1), (0.28, 0.96), EXACT);
}

#[test]
fn a_near_miss_is_no_impact() {
    let mut world =
        world("", &["pos: (0.101, 5), vel: (0, -50)"], &["(from: (-1, 0), to: (0, 0))"]);
    assert_eq!(world.run_to(1.0).impacts(), 0);
    assert_eq!(world.vel(0), DVec2::new(0.0, -50.0));
}

#[test]
fn the_end_of_a_line_is_round() {
    let mut world = world("", &["pos: (0.06, 1), vel: (0, -1)"], &["(from: (-1, 0), to: (0, 0))"]);
    assert_at(world.run_to(2.0).vel(0), (0.96, 0.28), EXACT);
}

#[test]
fn a_falling_ball_meets_a_peg_and_a_thick_end_alike() {
    // It falls 0.8 m, so it arrives at 4 m/s after 0.4 s, where the normal is (0.6, 0.8).
    let falling = "pos: (0.18, 1.04)";
    let peg = world(G10, &[falling, "pos: (0, 0), radius: 0.2, fixed: true"], &[]);
    let end = world(G10, &[falling], &["(from: (-1, 0), to: (0, 0), thickness: 0.4)"]);
    for mut world in [peg, end] {
        assert_at(world.run_to(0.5).vel(0), (3.84, 1.12 - 1.0), EXACT);
    }
}

#[test]
fn a_corner_sends_a_ball_straight_back() {
    let mut world = world("walls: (min: (0, 0), max: (2, 2))", &["pos: (1, 1), vel: (1, 1)"], &[]);
    world.run_to(1.8);
    assert_at(world.pos(0), (1.0, 1.0), EXACT);
    assert_at(world.vel(0), (-1.0, -1.0), EXACT);
    assert_eq!(world.impacts(), 2);
}

fn touching_row(laws: &str, speeds: &[f64]) -> carom::World {
    let ball = |(index, speed)| format!("pos: ({}, 0), vel: ({speed}, 0)", 0.2 * index as f64);
    world(laws, &speeds.iter().enumerate().map(ball).collect::<Vec<_>>(), &[])
}

#[test]
fn a_cradle_passes_on_as_many_as_came() {
    for moving in [1, 2] {
        let speeds: Vec<_> = (0..5).map(|index| if index < moving { 0.05 } else { 0.0 }).collect();
        let mut world = touching_row("", &speeds);
        world.run_to(1.0);
        for index in 0..5 {
            assert_at(world.vel(index), (speeds[4 - index], 0.0), 0.05 * EXACT);
        }
    }
}

#[test]
fn three_touching_balls_bounce_in_turn() {
    let mut world = touching_row("bounce: 0.5", &[1.0, 0.0, 0.0]);
    world.run_to(1.0);
    for (index, sixty_fourths) in [13.0, 15.0, 36.0].into_iter().enumerate() {
        assert_at(world.vel(index), (sixty_fourths / 64.0, 0.0), EXACT);
    }
}

#[test]
fn a_double_hit_is_symmetric_at_any_angle() {
    for degrees in [0.0f64, 17.0, 90.0, 213.0] {
        let turn = |x, y| DVec2::from_angle(degrees.to_radians()).rotate(DVec2::new(x, y));
        let ball = |pos: DVec2, vel: DVec2| format!("pos: {pos}, vel: {vel}");
        let balls = [
            ball(turn(0.0, 0.1), DVec2::ZERO),
            ball(turn(-1.0, 0.0), turn(1.0, 0.0)),
            ball(turn(0.0, -0.1), DVec2::ZERO),
        ];
        let mut world = world("", &balls, &[]);
        world.run_to(2.0);
        assert_at(world.vel(0), turn(0.6, 0.3464101615), EXACT);
        assert_at(world.vel(1), turn(-0.2, 0.0), EXACT);
        assert_at(world.vel(2), turn(0.6, -0.3464101615), EXACT);
    }
}

#[test]
fn a_stacked_bounce_gives_the_light_ball_everything() {
    let balls = ["pos: (0, 1), vel: (0, -10), mass: 3", "pos: (0, 1.21), vel: (0, -10)"];
    let mut world = world("", &balls, &[FLOOR]);
    world.run_to(1.0);
    assert_at(world.vel(0), (0.0, 0.0), 10.0 * EXACT);
    assert_at(world.vel(1), (0.0, 20.0), 10.0 * EXACT);
}

#[test]
fn colliding_blocks_count_the_digits_of_pi() {
    for (n, digits) in (1..).zip([31, 314, 3_141, 31_415, 314_159]) {
        let heavy = format!("pos: (2, 0), vel: (-1, 0), mass: 1e{}", 2 * n);
        let mut world = world("", &["pos: (1, 0)", &heavy], &[&upright(0.0)]);
        assert_eq!(world.run_to(60.0).impacts(), digits);
    }
}

#[test]
fn a_paddle_bats_with_its_surface_speed() {
    let paddle =
        format!("(from: (0, 0), to: (1.5, 0), pivot: (0, 0), spin: {})", 20f64.to_degrees());
    let mut world = world("", &["pos: (1, 0.1)"], &[&paddle]);
    assert_at(world.run_to(0.1).vel(0), (0.0, 40.0), 40.0 * EXACT);
    assert_near(world.energy().from_lines, 800.0, 800.0 * EXACT);
}

#[test]
fn a_line_that_swings_far_in_one_tick_still_hits() {
    for spin in [600.0f64, 6_000.0, 60_000.0] {
        let paddle = format!("(from: (0, 0), to: (2, 0), pivot: (0, 0), spin: {spin})");
        // The paddle is upright when it touches, 1.9 m from the pivot.
        let mut world = world("", &["pos: (-0.1, 1.9)"], &[&paddle]);
        world.run_to(0.3);
        let speed = 2.0 * 1.9 * spin.to_radians();
        assert_at(world.vel(0), (-speed, 0.0), speed * EXACT);
        assert_at(world.pos(0), (-0.1 - speed * (0.3 - 90.0 / spin), 1.9), speed * EXACT);
    }
}

#[test]
fn a_shaking_line_bats_with_its_surface_speed() {
    // It has risen half of its amplitude when its phase is 30°.
    let table = "(from: (-1, 0), to: (1, 0), shake: (amplitude: (0, 0.2), frequency: 3))";
    let mut world = world("", &["pos: (0, 0.2)"], &[table]);
    let surface_speed = 0.2 * 3.0 * std::f64::consts::TAU * 30f64.to_radians().cos();
    assert_at(world.run_to(1.0).vel(0), (0.0, 2.0 * surface_speed), EXACT);
}

const ONE_WAY: &str = "(from: (-1, 1), to: (1, 1), one_way: true)";

#[test]
fn a_one_way_line_lets_a_ball_up_and_not_down() {
    let mut world = world(G10, &["pos: (0, 0), vel: (0, 6)"], &[ONE_WAY]);
    assert_at(world.run_to(0.6).pos(0), (0.0, 1.8), EXACT);
    assert_eq!(world.impacts(), 0);
    let since_bounce = 1.2 - 0.6 - 0.14f64.sqrt();
    assert_at(world.run_to(1.2).vel(0), (0.0, 14f64.sqrt() - 10.0 * since_bounce), EXACT);
    assert_eq!(world.impacts(), 1);
}

#[test]
fn a_ball_that_does_not_clear_a_one_way_line_falls_back() {
    let mut world = world(G10, &["pos: (0, 0), vel: (0, 4.6)"], &[ONE_WAY]);
    assert_at(world.run_to(1.0).pos(0), (0.0, -0.4), EXACT);
}

#[test]
fn a_ball_that_is_not_solid_meets_only_the_walls() {
    let balls = ["pos: (0.5, 1), vel: (1, 0), solid: false", "pos: (1, 1)"];
    let mut world = world("walls: (min: (0, 0), max: (2, 2))", &balls, &[&upright(1.5)]);
    assert_at(world.run_to(2.8).pos(0), (0.5, 1.0), EXACT);
    assert_eq!((world.impacts(), world.vel(1)), (1, DVec2::ZERO));
}

#[test]
fn own_bounce_holds_over_the_worlds_and_the_smaller_of_two() {
    for (ball, line, expected) in
        [("", "", 0.7), ("bounce: 0.9", "", 0.9), ("", "bounce: 1.5", 1.5)]
            .into_iter()
            .chain([("bounce: 0.9", "bounce: 0.8", 0.8), ("bounce: 0.1", "bounce: 2", 0.1)])
    {
        let (ball, line) = (
            format!("pos: (0, 1), vel: (0, -1), {ball}"),
            format!("(center: (0, 0), length: 2, {line})"),
        );
        let mut world = world("bounce: 0.7", &[ball], &[&line]);
        assert_at(world.run_to(2.0).vel(0), (0.0, expected), EXACT);
    }
}

#[test]
fn a_gas_keeps_its_energy_and_its_distance() {
    for gravity in [0.0, -9.81] {
        let mut world = parse(&format!(
            "(world: (gravity: (0, {gravity}), bounce: 1, walls: (min: (0, 0), max: (16, 10))),
              grids: [(ball: (pos: (0.2, 0.2), radius: 0.1), columns: 40, rows: 25,
                       step: (0.4, 0.4), jitter: 0.09, speed: 2)])"
        ));
        let energy = world.energy().total();
        world.run_to(60.0);
        assert_near(world.energy().total(), energy, energy * EXACT);
        assert!(world.worst_overlap() < EXACT && world.all_inside((16.0, 10.0), EXACT));
    }
}

#[test]
fn bullets_stay_in_their_box() {
    let mut world = parse(&format!(
        "(world: (gravity: (0, 0), bounce: 1), lines: [{}],
          grids: [(ball: (pos: (0.25, 0.25), radius: 0.05), columns: 20, rows: 10,
                   step: (0.5, 0.5), jitter: 0.15, speed: 1000)])",
        box_of_lines(10.0, 5.0)
    ));
    assert!(world.run_to(10.0).all_inside((10.0, 5.0), EXACT));
    assert_near(world.energy().total(), 1e8, 1e8 * EXACT);
}

#[test]
fn balls_on_one_spot_part_without_speed() {
    let run = || {
        let mut world = world("", &["pos: (1, 1)", "pos: (1, 1), mass: 3"], &[]);
        world.run_to(1.0);
        world
    };
    let world = run();
    assert_near(world.pos(0).distance(world.pos(1)), 0.2, EXACT);
    assert_at((world.pos(0) + 3.0 * world.pos(1)) / 4.0, (1.0, 1.0), EXACT);
    assert_eq!((world.top_speed(), world.hash()), (0.0, run().hash()));
}
