//! Hinges, rails, pulleys, links on bodies, links that break, and sticky balls.

use carom::World;
use glam::DVec2;

use crate::bench::*;

const G: f64 = 9.81;

fn hinged_at_origin(to: DVec2, more: &str) -> String {
    format!("(name: \"arm\", from: (0, 0), to: {to}, hinged: true, pivot: (0, 0), {more})")
}

fn struck_rod(ball: &str) -> World {
    let rod = hinged_at_origin(DVec2::new(0.0, -1.5), "mass: 2");
    parse(&format!(
        "(world: (bounce: 0.8, rate: 100000), lines: [{rod}], balls: [(pos: (-0.1, -1.2), vel: (4, 0), radius: 0.1, mass: 0.5, {ball})])"
    ))
}

#[test]
fn a_ball_swings_a_hinged_rod_up() {
    let mut world = struck_rod("");
    world.step();
    assert_near(world.vel(0).x, -32.0 / 37.0, 1e-9);
    assert_near(world.body(0).spin, 111.49449, 1e-5);
    world.run_to_zero_of(|it| it.body(0).spin);
    assert_near(world.body(0).angle, 36.1963752, 1e-4);
}

#[test]
fn putty_and_a_rod_leave_together() {
    let mut world = struck_rod("sticky: true");
    world.step();
    assert_near(world.body(0).spin, 61.7328264, 1e-3);
    assert_near(world.run_to(0.3).nth_ball(0).spin, world.body(0).spin, 1e-6);
    assert_near(world.pos(0).length(), DVec2::new(0.1, 1.2).length(), 1e-8);
}

#[test]
fn sticky_balls_stay_where_they_hit_and_clump() {
    let mut world = world(
        "gravity: (0, -10)",
        &["pos: (0, 5), vel: (9, 0), sticky: true"],
        &["(from: (1, 0), to: (1, 9))"],
    );
    assert_at(world.run_to(3.0).pos(0), (0.9, 4.95), 1e-9);
    assert!(world.nth_ball(0).asleep);

    let mut pair =
        crate::bench::world("", &["pos: (-1, 0.1), vel: (2, 0), sticky: true", "pos: (0, 0)"], &[]);
    assert_near(pair.run_to(5.0).pos(0).distance(pair.pos(1)), 0.2, 1e-6);
    assert_at(pair.momentum().into(), (2.0, 0.0), 1e-9);
    assert_near(pair.nth_ball(1).spin.to_radians(), -0.1 / 0.03, 1e-4);
}

#[test]
fn a_rod_pendulum_has_its_textbook_period_and_keeps_its_energy() {
    let mut world = parse(&format!(
        "(lines: [{}])",
        hinged_at_origin(DVec2::from_angle(30f64.to_radians()), "mass: 1")
    ));
    let energy = world.energy().total();
    let crossings = [(); 21].map(|()| world.run_to_zero_of(|it| it.body(0).pos[0]));
    assert_near((crossings[20] - crossings[0]) / 10.0, 2.24870493, 1e-4);
    assert_near(world.energy().total(), energy, 1e-5);
    assert_at(world.line(0).from.into(), (0.0, 0.0), 1e-6);
}

#[test]
fn a_hinged_stick_falls_level_on_time() {
    let stick = hinged_at_origin(DVec2::from_angle(80f64.to_radians()), "mass: 1");
    assert_near(
        parse(&format!("(world: (rate: 240), lines: [{stick}])"))
            .run_to_zero_of(|it| it.body(0).pos[1]),
        0.767978199,
        1e-4,
    );
}

#[test]
fn a_lever_balances() {
    let mut world = parse(
        "(lines: [(from: (-1.5, 0), to: (2.5, 0), mass: 3, hinged: true, pivot: (0, 0))],
          balls: [(pos: (-1.2, 0.1), radius: 0.1, mass: 5), (pos: (2.25, 0.1), radius: 0.1, mass: 2)])",
    );
    assert_near(world.run_to(1.0).body(0).angle, 0.0, 1e-9);
    assert_eq!(world.impacts(), 0);
}

fn atwood(rope: &str) -> World {
    parse(&format!(
        r#"(balls: [(name: "a", pos: (0, 0), mass: 3, radius: 0.1), (name: "b", pos: (1, 0), mass: 2, radius: 0.1)],
            links: [Rope(a: Ball("a"), b: Ball("b"), over: [(0, 4), (1, 4)], {rope})])"#
    ))
}

#[test]
fn atwoods_machine_has_its_acceleration_and_its_tension() {
    let mut world = atwood("breaks: 23.545");
    assert_at(world.run_to(1.0).vel(1), (0.0, 1.962), 1e-9);
    assert_at(world.pos(0), (0.0, -0.981), 1e-9);
    assert_at(atwood("breaks: 23.543").run_to(1.0).vel(1), (0.0, -G), 1e-9);
    assert_at(atwood("").run_to(9.0).pos(1), (1.0, 3.9), 1e-4);
}

#[test]
fn a_hanging_mass_pulls_a_disc_or_a_block_along_a_table() {
    let pulled = |cart: &str, end: &str, friction: f64| {
        parse(&format!(
            r#"(world: (friction: {friction}), lines: [(from: (-9, 0), to: (4, 0))],
                balls: [(name: "weight", pos: (5, -1), radius: 0.1), {cart}],
                links: [Rope(a: {end}, b: Ball("weight"), over: [(5, 0.1)])])"#
        ))
    };
    let disc = r#"(name: "cart", pos: (0, 0.1), radius: 0.1, mass: 2)"#;
    assert_near(pulled(disc, r#"Ball("cart")"#, 1.0).run_to(1.0).vel(0).y, -2.4525, 1e-8);
    let block = r#"], parts: [Box(name: "cart", center: (0, 0.1), size: (0.4, 0.2), filled: true, line: (mass: 2))"#;
    assert_near(pulled(block, r#"On("cart", (0, 0.1))"#, 0.3).run_to(1.0).vel(0).y, -1.308, 1e-8);
}

#[test]
fn a_slack_rope_on_a_body_snaps_taut_with_the_worlds_bounce() {
    let mut world = parse(
        r#"(world: (gravity: (0, -10), bounce: 0.5), lines: [(name: "bar", from: (-1, 0), to: (1, 0), mass: 1)],
            links: [Rope(a: Point(0, 1), b: On("bar", (0, 0)), length: 6)])"#,
    );
    assert_at(world.run_to(1.5).body(0).pos.into(), (0.0, -3.75), 1e-9);
}

#[test]
fn a_block_on_a_rail_swings_on_its_spring() {
    let mut world = parse(
        r#"(parts: [Box(name: "cart", center: (0, 0), size: (1, 1), line: (mass: 4, rail: (2, 0), vel: (1, 5)))],
            links: [Spring(a: On("cart", (0.5, 0.3)), b: Point(3, 0.3), stiffness: 100)])"#,
    );
    assert_at(world.run_to(5.0).body(0).pos.into(), (0.2 * 25f64.sin(), 0.0), 1e-4);
    assert!(world.body(0).angle.abs() < 1e-9 && (world.energy().total() - 2.0).abs() < 1e-9);
}

#[test]
fn limits_stop_hinges_and_rails() {
    let lever = hinged_at_origin(DVec2::X, "mass: 1, limits: (-30, 10)");
    let lift = "(center: (5, 0), length: 1, mass: 1, rail: (0, 1), limits: (-2, 0))";
    let mut world = parse(&format!("(lines: [{lever}, {lift}])"));
    assert_near(world.run_to(6.0).body(0).angle, -30.0, 1e-3);
    assert_at(world.body(1).pos.into(), (5.0, -2.0), 1e-4);
    assert!(world.bodies().all(|body| body.asleep));
}

#[test]
fn a_motor_speeds_up_with_its_torque_and_no_further_than_its_speed() {
    let mut world = parse(
        "(lines: [(center: (0, 0), length: 2, mass: 3, hinged: true, motor: (speed: 360, most: 2))])",
    );
    assert_near(world.run_to(1.0).body(0).spin.to_radians(), 2.0, 1e-9);
    assert_near(world.run_to(5.0).body(0).spin, 360.0, 1e-9);
    assert_near(world.energy().from_lines, world.energy().kinetic, 1e-9);
}

#[test]
fn a_car_drives_on_wheels_that_pass_through_it() {
    let mut world = parse(&format!(
        r#"(world: (friction: 1), lines: [{FLOOR}], balls: [(name: "back", pos: (-1, 0.25)), (name: "front", pos: (1, 0.25))],
            parts: [Box(name: "car", center: (0, 0.4), size: (2.4, 0.4), filled: true, line: (mass: 5))],
            links: [Hinge(a: "car", b: "back", at: (-1, 0.25), motor: (speed: -720, most: 2)), Hinge(a: "car", b: "front", at: (1, 0.25))])"#
    ));
    assert_near(world.run_to(1.0).body(0).vel[0], 1.0, 1e-6);
    assert_near(world.run_to(5.0).body(0).vel[0], std::f64::consts::PI, 1e-6);
}

#[test]
fn two_hinged_rods_keep_their_energy_and_their_hinge() {
    let mut world = parse(&format!(
        r#"(lines: [{}, (name: "hand", from: (1, 0), to: (1, 1), mass: 1)], links: [Hinge(a: "arm", b: "hand", at: (1, 0))])"#,
        hinged_at_origin(DVec2::X, "mass: 2")
    ));
    let energy = world.energy().total();
    assert_near(world.run_to(20.0).energy().total(), energy, 1e-4);
    assert_at(world.line(0).to.into(), world.line(1).from, 1e-6);
}

#[test]
fn a_pendulum_breaks_where_its_tension_gets_too_much() {
    let mut world = parse(&format!(
        r#"(balls: [(name: "bob", pos: (1, 0))], links: [Rod(a: Point(0, 0), b: Ball("bob"), breaks: {})])"#,
        1.5 * G
    ));
    // That is 30° below level.
    assert_near(world.run_to(1.0).vel(0).x, -0.5 * G.sqrt(), 0.01);
    assert_eq!(world.links().count(), 0);
}

#[test]
fn things_of_one_machine_pass_through_each_other() {
    let mut world = parse(&format!(
        "(lines: [(from: (-1, 2), to: (1, 2), mass: 1, machine: 1), (from: (-1, 1), to: (1, 1), machine: 1), {FLOOR}],
          balls: [(pos: (0, 3), machine: 1), (pos: (0, 4), machine: 1)])"
    ));
    assert_near(world.run_to(8.0).body(0).pos[1], 0.0, 1e-4);
    [0, 1].into_iter().for_each(|ball| assert_at(world.pos(ball), (0.0, 0.25), 1e-4));
}

#[test]
fn a_sticky_ball_on_a_rod_swings_like_any_other() {
    let places = [false, true].map(|sticky| {
        let text = format!(
            r#"(balls: [(name: "bob", pos: (1, 0), sticky: {sticky})], links: [Rod(a: Ball("bob"), b: Point(0, 0))])"#
        );
        let mut world = carom::World::new(&carom::Scene::parse(&text).unwrap());
        world.run_to(1.0).balls().next().unwrap().pos
    });
    assert!((places[0][0] - places[1][0]).hypot(places[0][1] - places[1][1]) < 1e-5, "{places:?}");
}
