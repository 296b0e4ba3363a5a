//! Static friction holds up to its limit, and then the kinetic one takes over.

use carom::World;
use glam::DVec2;

use crate::bench::*;

const EXACT: f64 = 1e-9;
const ROUGH: &str = "friction: 0.2, static_friction: 0.5";

/// A block of 2 kg on a floor.
fn block(laws: &str, fields: &str) -> World {
    parse(&format!(
        r#"(world: ({laws}), lines: [{FLOOR}], parts: [Box(name: "block", center: (0, 0.1),
        size: (1, 0.2), filled: true, line: (mass: 2, {fields}))])"#
    ))
}

#[track_caller]
fn assert_slid(world: &mut World, seconds: f64, metres: f64, tolerance: f64) {
    assert_near(world.run_to(seconds).body(0).pos[0], metres, tolerance);
    assert_near(world.energy().unexplained, 0.0, 1e-7);
}

#[test]
fn a_block_holds_up_to_the_limit_and_then_slides_with_less_friction() {
    let laws = format!("{G10}, {ROUGH}");
    assert_slid(&mut block(&laws, "force: (9.9999, 0)"), 2.0, 0.0, EXACT);
    assert_slid(&mut block(&laws, "force: (10.0001, 0)"), 2.0, 6.0001, EXACT);
}

#[test]
fn a_block_that_has_broken_loose_slides_on_under_a_force_that_could_not_start_it() {
    let mut world = block(&format!("{G10}, {ROUGH}"), "force: (12, 0)");
    world.run_to(1.0);
    world.set(&world.target("block.force.x").unwrap(), 6.0).unwrap();
    assert_near(world.run_to(2.0).body(0).vel[0], 5.0, EXACT);
}

#[test]
fn a_block_that_slides_uphill_stays_or_comes_back_by_the_static_limit() {
    let uphill = |pull: f64| block(&format!("gravity: ({}, -10), {ROUGH}", -pull), "vel: (3.1, 0)");
    assert_slid(&mut uphill(4.9), 2.0, 3.1 * 3.1 / 13.8, EXACT);
    let back = 2.0 - 3.1 / 7.1;
    assert_slid(&mut uphill(5.1), 2.0, 3.1 * 3.1 / 14.2 - 0.5 * 3.1 * back * back, EXACT);
}

#[test]
fn a_block_that_is_set_down_on_a_slope_which_can_hold_it_stays() {
    for (bounce, height) in [(0.0, 0.2), (0.7, 0.105), (0.7, 0.1001)] {
        let mut world = parse(&format!(
            "(world: (gravity: (3, -10), bounce: {bounce}, {ROUGH}), lines: [{FLOOR}],
            parts: [Box(center: (0, {height}), size: (1, 0.2), filled: true, line: (mass: 2))])"
        ));
        assert!(world.run_to(3.0).body(0).asleep, "from {height} at a bounce of {bounce}");
    }
}

#[test]
fn a_ball_rolls_up_to_the_limit_and_then_skids() {
    // Rolling takes a third of the pull.
    for (pull, kinetic, acc) in
        [(14.99, 0.2, 14.99 / 1.5), (15.01, 0.2, 13.01), (15.01, 0.0, 15.01)]
    {
        let laws = format!("gravity: ({pull}, -10), friction: {kinetic}, static_friction: 0.5");
        let mut world = world(&laws, &["pos: (0, 0.1)"], &[FLOOR]);
        assert_at(world.run_to(1.0).pos(0), (0.5 * acc, 0.1), EXACT);
        assert_near(world.energy().unexplained, 0.0, EXACT);
    }
}

#[test]
fn balls_on_a_rod_roll_or_skid_together() {
    for (pull, acc) in [(14.9, 14.9 / 1.5), (15.1, 13.1)] {
        let mut world = parse(&format!(
            r#"(world: (gravity: ({pull}, -10), {ROUGH}), lines: [{FLOOR}],
            balls: [(name: "a", pos: (0, 0.25)), (name: "b", pos: (1, 0.25))],
            links: [Rod(a: Ball("a"), b: Ball("b"))])"#
        ));
        assert_at(world.run_to(1.0).vel(1), DVec2::X * acc, EXACT);
    }
}

#[test]
fn an_own_friction_stands_for_both_and_a_lower_static_one_counts_as_the_kinetic() {
    let laws = format!("{G10}, {ROUGH}");
    assert_slid(&mut block(&laws, "force: (7, 0), friction: 0.3"), 2.0, 1.0, EXACT);
    assert_slid(&mut block(&laws, "force: (11, 0), static_friction: 0.6"), 2.0, 0.0, EXACT);
    assert_slid(&mut block(&laws, "force: (3, 0), static_friction: 0.1"), 2.0, 0.0, EXACT);
    assert_slid(&mut block(&laws, "force: (5, 0), static_friction: 0.1"), 2.0, 1.0, EXACT);
}

#[test]
fn a_pile_stands_higher_with_static_friction() {
    let height = |friction: &str| {
        let mut world = parse(&format!(
            "(world: (bounce: 0, rolling: 1, friction: 0.02, {friction}), lines: [{FLOOR}],
            grids: [(ball: (pos: (0, 0.1), radius: 0.1, piled: true), columns: 8, rows: 4,
                step: (0.2, 0.1732), stagger: 0.1)])"
        ));
        world.run_to(2.0).balls().map(|ball| ball.pos[1]).sum::<f64>() / 32.0
    };
    assert!(height("static_friction: 1") > 2.0 * height(""));
}
