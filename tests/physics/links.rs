//! Rods, ropes and springs.

use carom::{Command, World};
use glam::DVec2;

use crate::bench::*;

fn linked(laws: &str, balls: &str, links: &str) -> World {
    parse(&format!("(world: ({laws}), balls: [{balls}], links: [{links}])"))
}

/// The mean time between the moments at which ball 0 passes x = 0 going left.
fn period(world: &mut World, until: f64, mut each_tick: impl FnMut(&World)) -> f64 {
    let mut times = Vec::new();
    while world.time() < until {
        let (time, x) = (world.time(), world.pos(0).x);
        world.step();
        if x > 0.0 && world.pos(0).x <= 0.0 {
            times.push(time + (world.time() - time) * x / (x - world.pos(0).x));
        }
        each_tick(world);
    }
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64
}

#[test]
fn a_pendulum_keeps_its_period_its_length_and_its_energy() {
    for kind in ["Rod", "Rope"] {
        let link = format!(r#"{kind}(a: Ball("bob"), b: Point(0, 0))"#);
        let mut world = linked("", r#"(name: "bob", pos: (1, 0), radius: 0.1)"#, &link);
        let period = period(&mut world, 600.0, |world| {
            assert_near(world.energy().total(), 0.0, 2e-4 * 9.81);
            assert_near(world.pos(0).length(), 1.0, 1e-4);
        });
        assert_near(period, 2.36784, 1e-4);

        assert_eq!((world.impacts(), world.fallbacks()), (0, 0));
    }
}

#[test]
fn a_double_pendulum_keeps_its_energy() {
    let mut world = linked(
        "",
        r#"(name: "a", pos: (1, 0), solid: false), (name: "b", pos: (1, 1), solid: false)"#,
        r#"Rod(a: Point(0, 0), b: Ball("a")), Rod(a: Ball("a"), b: Ball("b"))"#,
    );
    assert_near(world.run_to(60.0).energy().total(), 9.81, 9.81e-3);
    assert_near(world.pos(0).distance(world.pos(1)), 1.0, 1e-6);
}

#[test]
fn a_spring_swings_at_its_frequency() {
    for stiffness in [4.0f64, 400.0, 40_000.0] {
        let link = format!(
            r#"Spring(a: Ball("bob"), b: Point(-2, 0), length: 2, stiffness: {stiffness})"#
        );
        let mut world =
            linked("gravity: (0, 0), rate: 120", r#"(name: "bob", pos: (0.5, 0))"#, &link);
        let energy = world.energy().total();
        let period =
            period(&mut world, 30.0, |w| assert_near(w.energy().total(), energy, 1e-8 * energy));
        assert_near(period * stiffness.sqrt(), std::f64::consts::TAU, 1e-4 * std::f64::consts::TAU);
    }
}

#[test]
fn a_damped_spring_dies_away_as_the_textbook_says() {
    let link = r#"Spring(a: Ball("bob"), b: Point(-2, 0), length: 2, stiffness: 4.25, damping: 1)"#;
    let mut world = linked("gravity: (0, 0)", r#"(name: "bob", pos: (0, 0), vel: (2, 0))"#, link);
    for time in [0.5f64, 2.0, 4.0] {
        assert_near(world.run_to(time).pos(0).x, (-0.5 * time).exp() * (2.0 * time).sin(), 1e-3);
    }
}

#[test]
fn a_ball_on_a_spring_keeps_its_energy_through_hundreds_of_bounces() {
    let mut world = linked(
        "bounce: 1, walls: (min: (0, 0), max: (4, 4))",
        r#"(name: "bob", pos: (2, 3), vel: (3, 0))"#,
        r#"Spring(a: Ball("bob"), b: Point(2, 2), length: 0.5, stiffness: 8)"#,
    );
    let energy = world.energy().total();
    assert_near(world.run_to(600.0).energy().total(), energy, 1e-6 * energy);
    assert!(world.impacts() > 300);
}

#[test]
fn a_spring_too_stiff_to_follow_is_softened_and_counted() {
    let link =
        r#"Spring(a: Ball("bob"), b: Point(-2, 0), length: 1.9, stiffness: 1e20, damping: 1e20)"#;
    let mut world = linked("", r#"(name: "bob", pos: (0, 0))"#, link);
    // Its stretch creeps away in the time of damping over stiffness.
    let length = world.run_with_fallbacks_to(1.0).pos(0).distance(DVec2::new(-2.0, 0.0));
    assert_near(length, 1.9 + 0.1 * (-1f64).exp(), 1e-5);
    assert!(world.fallbacks() > 0);
}

#[test]
fn a_hanging_cradle_sends_off_as_many_as_came() {
    for (lifted, kind) in [(1, "Rod"), (2, "Rod"), (1, "Rope"), (2, "Rope")] {
        let anchor = |index: usize| DVec2::new(0.2 * index as f64, 1.0);
        let ball = |index| {
            let pos =
                anchor(index) + if index < lifted { DVec2::new(-0.6, -0.8) } else { -DVec2::Y };
            format!(r#"(name: "{index}", pos: {pos}, radius: 0.1),"#)
        };
        let link = |index| {
            format!(r#"{kind}(a: Ball("{index}"), b: Point({}, 1), length: 1),"#, anchor(index).x)
        };
        let mut world = linked(
            "bounce: 1",
            &(0..5).map(ball).collect::<String>(),
            &(0..5).map(link).collect::<String>(),
        );
        let speed = f64::sqrt(2.0 * 9.81 * 0.2);
        for swing in 0..42 {
            // Just after each blow, which comes every half period.
            world.run_to(0.515 + 1.0297 * f64::from(swing) + 0.15);
            let leaving = if swing % 2 == 0 { 5 - lifted..5 } else { 0..lifted };
            for index in 0..5 {
                let share = world.vel(index).length() / speed;
                assert!(
                    if leaving.contains(&index) { share > 0.8 } else { share < 0.01 },
                    "{kind} {lifted} {swing} {index} {share}"
                );
            }
        }
    }
}

#[test]
fn a_rope_lets_a_ball_fall_its_length_and_no_farther() {
    for (bounce, sideways) in [(0.0, 0.0), (0.7, 0.0), (1.0, 0.0), (0.5, 0.1), (1.0, 0.1)] {
        let ball = format!(r#"(name: "bob", pos: (0, 0), vel: ({sideways}, 0))"#);
        let rope = r#"Rope(a: Point(0, 0), b: Ball("bob"), length: 1)"#;
        let mut world = linked(&format!("bounce: {bounce}"), &ball, rope);
        assert_near(world.run_to(0.45).pos(0).y, -0.5 * 9.81 * 0.45 * 0.45, 1e-9);
        while world.time() < 20.0 {
            world.step();
            assert!(world.pos(0).length() <= 1.0 + 1e-7, "{}", world.pos(0).length());
        }
        assert!(bounce < 1.0 || (world.energy().total() - 0.5 * sideways * sideways).abs() < 1e-6);
    }
}

#[test]
fn a_slanting_blow_on_a_rod_keeps_the_energy() {
    // The blow is at 45° to the rod, so the bob answers as if it were twice as heavy.
    let reach = 0.5 * std::f64::consts::FRAC_1_SQRT_2;
    let mut world = linked(
        "gravity: (0, 0), bounce: 1",
        &format!(
            r#"(name: "bob", pos: (0, -100)), (pos: ({0}, {1}), vel: (1, 1))"#,
            -reach - 0.5,
            -100.5 - reach
        ),
        r#"Rod(a: Point(0, 0), b: Ball("bob"))"#,
    );
    assert_at(world.run_to(1.0).vel(1), (-1.0 / 3.0, -1.0 / 3.0), 1e-9);
    assert_near(world.energy().total(), 1.0, 1e-9);
}

#[test]
fn a_rod_of_another_length_is_put_right_without_speed() {
    for length in [0.7, 3.0] {
        let link = format!(r#"Rod(a: Ball("a"), b: Ball("b"), length: {length})"#);
        let mut world = linked(
            "gravity: (0, 0)",
            r#"(name: "a", pos: (-1, 0)), (name: "b", pos: (1, 0))"#,
            &link,
        );
        assert_at(world.run_to(1.0).pos(1), (length / 2.0, 0.0), 1e-6);
        assert!(world.top_speed() < 1e-6);
    }
}

#[test]
fn a_bridge_carries_a_ball_or_a_heap() {
    for (kind, rows) in [("Rod", 1), ("Rope", 1), ("Rod", 8), ("Rope", 8)] {
        let deck: String = (1..20)
            .map(|i| format!(r#"(name: "{i}", pos: ({}, 3), radius: 0.09),"#, 0.2 * f64::from(i)))
            .collect();
        let end = |i| match i {
            0 | 20 => format!("Point({}, 3)", 0.2 * f64::from(i)),
            _ => format!(r#"Ball("{i}")"#),
        };
        let length = if kind == "Rod" { 0.2001 } else { 0.21 };
        let links: String = (0..20)
            .map(|i| format!("{kind}(a: {}, b: {}, length: {length}),", end(i), end(i + 1)))
            .collect();
        let mut world = parse(&format!(
            "(world: (bounce: 0.3, friction: 0.3, drag: 0.5, walls: (min: (0, 0), max: (4, 9))), balls: [{deck}], links: [{links}],
              grids: [(ball: (pos: (0.8, 3.5), radius: 0.15), columns: {rows}, rows: {rows}, step: (0.35, 0.35), jitter: 0.02)])"
        ));
        world.run_to(12.0);
        assert!(world.balls().all(|ball| ball.pos[1] > 1.5), "{kind} {rows}");
        let stretch =
            world.links().map(|link| DVec2::from(link.a).distance(link.b.into()) / length);
        assert!(
            stretch.fold(0.0, f64::max) < if rows == 1 { 1.001 } else { 1.03 },
            "{kind} {rows}"
        );
    }
}

#[test]
fn removing_a_ball_drops_what_hung_from_it() {
    let mut world = linked(
        "",
        r#"(name: "hook", pos: (0, 0), fixed: true), (name: "bob", pos: (0, -1))"#,
        r#"Rod(a: Ball("hook"), b: Ball("bob"))"#,
    );
    assert!(world.run_to(1.0).nth_ball(1).asleep);
    world.apply(Command::RemoveBall(world.nth_ball(0).id)).unwrap();
    assert_at(world.run_to(2.0).vel(0), (0.0, -9.81), 1e-9);
    assert_eq!(world.links().count(), 0);
}

#[test]
fn a_bob_that_is_held_or_placed_stays_on_its_rod() {
    let mut world =
        linked("", r#"(name: "bob", pos: (0, -1))"#, r#"Rod(a: Point(0, 0), b: Ball("bob"))"#);
    world.apply(Command::Hold { ball: world.nth_ball(0).id, at: [30.0, 0.0] }).unwrap();
    assert_at(world.run_to(2.0).pos(0), (1.0, 0.0), 1e-3);
    world.apply(Command::PlaceBall { ball: world.nth_ball(0).id, pos: [-30.0, 40.0] }).unwrap();
    assert_at(world.pos(0), (-0.6, 0.8), 1e-9);
}
