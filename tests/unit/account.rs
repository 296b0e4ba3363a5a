//! The energy account and the free-body diagram, against closed forms.

use glam::{DVec2, dvec2};

use super::bench::*;
use crate::engine::Ledger;
use crate::scene::{Change, Scene, Vector, WorldEntry};
use crate::world::{Command, Event, ForceKind, LinkKind, Run, World};

const ROUNDING: f64 = 1e-9;

/// Runs to `time`, and returns the ledger and the joules that it does not account for.
fn books(world: &mut World, time: f64) -> (Ledger, f64) {
    let opening = world.energy().total() - world.ledger().net();
    world.run_to(time);
    (world.ledger(), world.energy().total() - opening - world.ledger().net())
}

#[test]
fn a_bounce_loses_all_but_its_square() {
    for (bounce, lost, gained) in [(0.7, 25.5, 0.0), (1.2, 0.0, 22.0)] {
        let (ledger, rest) = books(
            &mut world(&format!("{G10}, bounce: {bounce}"), &["pos: (0, 5.1)"], &[FLOOR]),
            1.5,
        );
        assert_near(ledger.impacts, -lost, ROUNDING);
        assert_near(ledger.bumpers, gained, ROUNDING);
        assert_near(rest, 0.0, ROUNDING);
    }
}

#[test]
fn a_slide_that_turns_into_a_roll_loses_a_third_to_friction() {
    let (ledger, rest) = books(
        &mut world(
            &format!("{G10}, bounce: 0, friction: 0.3"),
            &["pos: (0, 0.1), vel: (3, 0)"],
            &[FLOOR],
        ),
        2.0,
    );
    assert_near(ledger.friction, -1.5, 1e-3);
    assert_near(rest, 0.0, ROUNDING);
}

#[test]
fn drag_and_damping_take_what_the_ball_loses() {
    let (ledger, rest) = books(&mut world("drag: 0.5", &["pos: (0, 0), vel: (2, 0)"], &[]), 1.0);
    assert_near(ledger.drag, 2.0 * ((-1.0f64).exp() - 1.0), ROUNDING);
    assert_near(rest, 0.0, ROUNDING);

    let spring = r#"(world: (gravity: (0, 0)), balls: [(name: "a", pos: (2, 0))],
        links: [Spring(a: Ball("a"), b: Point(0, 0), length: 1.5, stiffness: 8, damping: 1)])"#;
    assert_near(books(&mut parse(spring), 30.0).0.drag, -1.0, 2e-3);
}

#[test]
fn the_hand_and_the_sliders_have_entries_of_their_own() {
    let mut run = Run::new(
        Scene::parse("(world: (gravity: (0, -10)), balls: [(pos: (0, 1), mass: 2)])").unwrap(),
    );
    let ball = run.world().nth_ball(0).id;
    run.apply(&Event::Command(Command::Hold { ball, at: [0.0, 4.0] })).unwrap();
    (0..180).for_each(|_| run.step());
    assert_near(run.world().ledger().hand, 60.0, ROUNDING);

    let world =
        WorldEntry { gravity: Vector(dvec2(0.0, -15.0)), ..run.scene().file().world.clone() };
    run.apply(&Event::Edit(vec![Change::World(world)])).unwrap();
    run.apply(&Event::Command(Command::Release { ball, vel: Some([3.0, 0.0]) })).unwrap();
    let ledger = run.world().ledger();
    assert_near(ledger.sliders, 40.0, ROUNDING);
    assert_near(ledger.hand, 69.0, ROUNDING);
    assert_near(run.world().energy().total(), 20.0 + ledger.net(), ROUNDING);
}

#[test]
fn the_books_of_the_built_in_scenes_add_up() {
    for name in Scene::built_in_names().filter(|name| !["shock-wave", "disc"].contains(name)) {
        let mut world = World::new(&Scene::built_in(name).unwrap());
        let (ledger, rest) = books(&mut world, 6.0);
        let Ledger { impacts, friction, piles, drag, lines, parts, .. } = ledger;
        let energy = world.energy();
        let entries =
            [impacts, friction, piles, drag, lines, parts, energy.kinetic, energy.potential];
        let largest = entries.into_iter().map(f64::abs).fold(0.0, f64::max);
        // An impact cuts short the stretch over which the force of a link does no work.
        let share =
            if world.links().any(|link| link.kind != LinkKind::Spring) { 2e-3 } else { 2e-4 };
        assert!(rest.abs() <= share * largest, "{name}: {rest} J of {ledger:?}");
    }
}

fn sum_of(world: &World, kind: ForceKind) -> DVec2 {
    let balls: Vec<_> = world.balls().map(|ball| crate::world::Obstacle::Ball(ball.id)).collect();
    let forces = world.forces_on(&balls).into_iter().map(|(_, force)| force);
    forces.filter(|force| force.kind == kind).map(|force| force.vector).sum()
}

#[test]
fn a_ball_that_rolls_down_a_slope_has_the_forces_of_the_textbook() {
    let up = DVec2::from_angle(120f64.to_radians());
    let ball = format!("pos: ({}, {}), mass: 3", 0.1 * up.x, 0.1 * up.y);
    let mut world = world(
        &format!("{G10}, bounce: 0, friction: 1"),
        &[ball],
        &["(center: (0, 0), length: 100, angle: 30)"],
    );
    for time in [0.0, 1.0] {
        world.run_to(time);
        assert_at(sum_of(&world, ForceKind::Weight), (0.0, -30.0), ROUNDING);
        assert_at(sum_of(&world, ForceKind::Normal), up * 30.0 * up.y, 1e-6);
        assert_at(sum_of(&world, ForceKind::Friction), -up.perp() * 5.0, 1e-6);
    }
}

#[test]
fn tensions_and_stacks_have_their_forces_before_the_first_tick() {
    for kind in ["Rod", "Rope"] {
        // m g cos θ + m v² / L
        let world = parse(&format!(
            r#"(world: ({G10}), balls: [(name: "bob", pos: (3, -4), vel: (4, 3), mass: 2)],
                links: [{kind}(a: Point(0, 0), b: Ball("bob"))])"#
        ));
        assert_at(sum_of(&world, ForceKind::Tension), dvec2(-0.6, 0.8) * 26.0, 1e-4);
    }
    let mut stack =
        world(G10, &["pos: (0, 0.1)", "pos: (0, 0.3), mass: 5", "pos: (3, 0.2)"], &[FLOOR]);
    assert_at(sum_of(&stack, ForceKind::Normal), (0.0, 60.0), 1e-6);
    let ball = stack.run_to(0.05).nth_ball(2).id;
    stack.apply(Command::PlaceBall { ball, pos: [5.0, 0.1] }).unwrap();
    stack.apply(Command::Release { ball, vel: Some([0.0, 0.0]) }).unwrap();
    assert_at(sum_of(&stack, ForceKind::Normal), (0.0, 70.0), 1e-4);
}

#[test]
fn the_totals_of_an_impact_include_the_balls_that_a_rod_passes_it_on_to() {
    let mut run = Run::new(
        Scene::parse(
            r#"(world: (gravity: (0, 0), bounce: 1), links: [Rod(a: Ball("a"), b: Ball("b"))],
                balls: [(name: "a", pos: (0, 1)), (name: "b", pos: (0, -1)), (pos: (-1, 2), vel: (1, -1))])"#,
        )
        .unwrap(),
    );
    let mut collisions = Vec::new();
    (0..45).for_each(|_| run.step_witnessing(|instant| collisions.push(instant.collision())));
    assert!(collisions.len() == 1 && run.world().vel(1).y < -0.1);
    for when in 0..2 {
        assert_at(collisions[0].momentum[when], (1.0, -1.0), ROUNDING);
        assert_near(collisions[0].energy[when], 1.0, ROUNDING);
    }
}

#[test]
fn the_contacts_of_a_pile_carry_its_weight() {
    let mut world = parse(
        "(world: (gravity: (0, -10), bounce: 0.1, friction: 0.3, walls: (min: (0, 0), max: (2.1, 9))),
          grids: [(ball: (pos: (0.13, 0.13), radius: 0.1, mass: 2), columns: 9, rows: 10, step: (0.22, 0.22), jitter: 0.01)])",
    );
    world.run_to(10.0);
    assert_at(
        sum_of(&world, ForceKind::Normal) + sum_of(&world, ForceKind::Friction),
        (0.0, 1800.0),
        18.0,
    );
}
