//! Charges, and uniform electric and magnetic fields.

use std::f64::consts::{PI, TAU};

use carom::World;
use glam::DVec2;

use crate::bench::*;

const CYCLOTRON: &str = "pos: (0, 0), mass: 0.5, charge: 2";
const WALLS: &str = "walls: (min: (0, 0), max: (4, 4))";

fn set(world: &mut World, path: &str, value: f64) {
    world.set(&world.target(path).unwrap(), value).unwrap();
}

#[track_caller]
fn assert_keeps_energy(world: &mut World, seconds: f64, share: f64) {
    let (before, after) = (world.energy(), world.run_to(seconds).energy());
    let at_play = before.kinetic.max(after.kinetic);
    assert_near(after.total(), before.total(), share * at_play);
    assert_near(after.unexplained, 0.0, share * at_play);
}

#[test]
fn a_charge_is_scattered_as_rutherford_found() {
    let balls = ["pos: (-10, 0.5), vel: (2, 0), charge: 1", "pos: (0, 0), charge: 1, fixed: true"];
    let mut world = world("coulomb: 1", &balls, &[]);
    assert_near(world.energy().potential, 1.0 / 100.25f64.sqrt(), 1e-15);
    assert_keeps_energy(&mut world, 10.0, 1e-12);
    assert_at(world.pos(0), (5.32989353, 7.6214304), 1e-7);

    let mut world = crate::bench::world("coulomb: 1, rate: 4000", &balls, &[]);
    world.run_to_zero_of(|world| world.pos(0).dot(world.vel(0)));
    assert_near(world.pos(0).length(), 0.781069295, 1e-6);
}

#[test]
fn a_charge_circles_clockwise_at_its_speed() {
    let mut world = world("magnetic: 0.75", &[format!("{CYCLOTRON}, vel: (2, 0)")], &[]);
    assert_at(world.run_to(10.0).pos(0), (-0.658687749, -0.563832367), 1e-9);
    assert_near(world.vel(0).length(), 2.0, 1e-13);
}

#[test]
fn a_charge_drifts_in_crossed_fields() {
    let mut world = world("magnetic: 0.75, electric: (0, 1.5)", &[CYCLOTRON], &[]);
    assert_keeps_energy(&mut world, 10.0, 1e-11);
    assert_at(world.pos(0), (20.6586877, 0.563832367), 1e-7);
}

#[test]
fn a_charge_skips_along_a_wall_in_half_circles() {
    let ball = "pos: (0, 0.1), vel: (0, 2), mass: 0.5, charge: 2";
    let mut world = world("magnetic: 0.75", &[ball], &[FLOOR]);
    let (hops, phase) = ((30.0 / PI).floor(), 30.0 % PI);
    let expected = DVec2::new(2.0 * hops + 1.0 - phase.cos(), phase.sin()) / 1.5;
    // Each of the nine bounces is off by up to the 6e-6 radians that it turns in the shortest slice.
    assert_at(world.run_to(10.0).pos(0) - DVec2::Y * 0.1, expected, 1e-4);
    assert_near(world.vel(0).length(), 2.0, 1e-13);
}

#[test]
fn a_gas_in_a_magnetic_field_keeps_its_energy() {
    for side in [2, 9] {
        let grid = |x: f64, ball: &str| {
            format!(
                "(ball: (pos: ({x}, 0.3), radius: 0.08, {ball}), columns: {side}, rows: {side}, step: (0.2, 0.4), speed: 2)"
            )
        };
        let mut world = parse(&format!(
            "(world: (bounce: 1, coulomb: 0, magnetic: 2, electric: (1, 0), {WALLS}), grids: [{}, {}])",
            grid(0.2, "charge: 1"),
            grid(2.2, "charge: -3, mass: 2"),
        ));
        assert_keeps_energy(&mut world, 2.0, 1e-10);
    }
}

#[test]
fn a_magnetic_field_leaves_a_pendulum_its_swing() {
    let pendulum = |magnetic: f64| {
        parse(&format!(
            r#"(world: (magnetic: {magnetic}), balls: [(name: "a", pos: (0.6, -0.8), charge: 1)],
            links: [Rod(a: Point(0, 0), b: Ball("a"))])"#
        ))
    };
    assert_at(pendulum(3.0).run_to(3.0).pos(0), pendulum(0.0).run_to(3.0).pos(0), 1e-4);
}

#[test]
fn a_charge_lifts_off_a_floor_when_the_magnetic_force_is_its_weight() {
    let laws = format!("{G10}, magnetic: -2, electric: (5, 0)");
    let mut world = world(&laws, &["pos: (0, 0.1), charge: 1"], &[FLOOR]);
    assert_at(world.run_to(0.95).pos(0), (2.5 * 0.95 * 0.95, 0.1), 1e-9);
    // From then on it is on a cycloid.
    assert_near(world.run_to(2.0).pos(0).y - 0.1, 2.5 * (1.0 - 0.5 * 2f64.sin()), 1e-4);
}

#[test]
fn charges_and_attraction_act_together() {
    // Each is pulled with 3 - 1 newtons, on a circle of radius 0.5.
    let balls =
        ["pos: (0.5, 0), vel: (0, 1), charge: 1", "pos: (-0.5, 0), vel: (0, -1), charge: 1"];
    let mut world = world("attraction: 3, coulomb: 1", &balls, &[]);
    assert_at(world.run_to(5.0).pos(0), DVec2::from_angle(10.0 % TAU) * 0.5, 1e-10);
    assert_near(world.energy().potential, -2.0, 1e-10);
}

#[test]
fn softening_lets_a_charge_swing_through_another() {
    let balls = ["pos: (1, 0), charge: -1, solid: false", "pos: (0, 0), charge: 2, fixed: true"];
    let mut world = world("coulomb: 1, softening: 0.75", &balls, &[]);
    assert_near(world.energy().potential, -2.0 / 1.25, 1e-15);
    assert_keeps_energy(&mut world, 5.0, 1e-11);
}

#[test]
fn two_charged_pendulums_hang_apart() {
    // At 45 degrees the push equals the weight.
    let mut world = parse(&format!(
        r#"(world: ({G10}, coulomb: 20, drag: 6),
        balls: [(name: "a", pos: (-0.6, -0.8), charge: 1), (name: "b", pos: (0.6, -0.8), charge: 1)],
        links: [Rope(a: Point(0, 0), b: Ball("a")), Rope(a: Point(0, 0), b: Ball("b"))])"#
    ));
    assert_at(world.run_to(6.0).pos(1), DVec2::new(1.0, -1.0).normalize(), 1e-6);
}

#[test]
fn a_crowd_of_both_signs_keeps_its_energy() {
    for (side, solid, seconds, share) in [(3, true, 1.0, 1e-6), (24, false, 0.1, 1e-4)] {
        let grid = |x: f64, charge: f64| {
            format!(
                "(ball: (pos: ({x}, 0), radius: 0.1, charge: {charge}, solid: {solid}), columns: {side}, rows: {side}, step: (1, 0.5), jitter: 0.1, speed: 1)"
            )
        };
        let mut world = parse(&format!(
            "(world: (gravity: (0, 0), bounce: 1, coulomb: 0.2, softening: 0.05), grids: [{}, {}])",
            grid(0.0, 1.0),
            grid(0.5, -1.0),
        ));
        assert_keeps_energy(&mut world, seconds, share);
    }
}

#[test]
fn a_new_charge_wakes_an_old_one_and_changes_are_in_the_account() {
    let balls = [r#"pos: (0, 0.1), charge: 1"#, r#"name: "b", pos: (1, 0.1), fixed: true"#];
    let mut world = world(&format!("{G10}, coulomb: 1"), &balls, &[FLOOR]);
    assert!(world.run_to(1.0).nth_ball(0).asleep);
    set(&mut world, "b.charge", 2.0);
    assert!(world.run_to(2.0).pos(0).x < -0.5);
    set(&mut world, "world.coulomb", 3.0);
    set(&mut world, "world.electric.x", -1.0);
    assert_near(world.run_to(3.0).energy().unexplained, 0.0, 1e-7);
}
