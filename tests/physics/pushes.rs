//! Applied forces.

use carom::World;

use crate::bench::*;

const BLOCK: &str =
    "Box(center: (0, 0.25), size: (1, 0.5), filled: true, line: (mass: 2, force: (12, 0)))";

#[track_caller]
fn assert_explained(world: &World, joules: f64) {
    assert_near(world.energy().unexplained, 0.0, joules);
}

#[test]
fn a_pushed_ball_flies_on_a_parabola() {
    let mut world = world(G10, &["pos: (0, 0), vel: (1, 2), mass: 4, force: (6, 8)"], &[]);
    assert_at(world.run_to(2.0).pos(0), (5.0, -12.0), 1e-12);
    assert_explained(&world, 1e-10);
}

#[test]
fn a_pushed_ball_rolls_with_two_thirds_of_the_acceleration() {
    let laws = format!("{G10}, friction: 1");
    let mut world = world(&laws, &["pos: (0, 0.1), force: (3, 0)"], &[FLOOR]);
    assert_at(world.run_to(2.0).pos(0), (4.0, 0.1), 1e-9);
    assert_explained(&world, 1e-9);
}

#[test]
fn a_pushed_block_slides_against_its_friction() {
    let mut world =
        parse(&format!("(world: ({G10}, friction: 0.2), lines: [{FLOOR}], parts: [{BLOCK}])"));
    assert_at(world.run_to(2.0).body(0).pos.into(), (8.0, 0.25), 1e-9);
    assert_explained(&world, 1e-8);
}

#[test]
fn a_pushed_ball_tows_another() {
    let mut world = parse(
        r#"(world: (gravity: (0, 0)),
        balls: [(name: "a", pos: (0, 0), force: (8, 0)), (name: "b", pos: (-1, 0), mass: 3)],
        links: [Rod(a: Ball("a"), b: Ball("b"))])"#,
    );
    assert_at(world.run_to(2.0).pos(1), (3.0, 0.0), 1e-9);
    assert_explained(&world, 1e-9);
}

#[test]
fn a_force_wakes_a_sleeper() {
    let mut world = world(G10, &[r#"name: "a", pos: (0, 0.1)"#], &[FLOOR]);
    assert!(world.run_to(1.0).nth_ball(0).asleep);
    world.set(&world.target("a.force.x").unwrap(), 2.0).unwrap();
    assert_at(world.run_to(3.0).pos(0), (4.0, 0.1), 1e-9);
    assert_explained(&world, 1e-9);
}

#[test]
fn pushed_balls_pile_up_against_a_wall() {
    let mut world = parse(
        "(world: (gravity: (0, 0), bounce: 0.2, friction: 0.3, walls: (min: (0, 0), max: (3, 1))),
        grids: [(ball: (pos: (0.5, 0.15), radius: 0.05, force: (10, 0)), columns: 10, rows: 6,
            step: (0.13, 0.13), jitter: 0.01)])",
    );
    assert!(world.run_to(3.0).balls().all(|ball| ball.pos[0] > 2.1));
    assert!(world.top_speed() < 0.05);
    // The forces have done about a thousand joules of work.
    assert_explained(&world, 1e-7 * 1000.0);
}
