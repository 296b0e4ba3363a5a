//! Conveyors, shapes, and the lengths of links.

use glam::DVec2;

use super::bench::*;
use super::weightless;
use crate::scene::{Change, LineEntry, LinkEntry, ListChange, Scene};
use crate::world::{Command, Event, Run, World};

const EXACT: f64 = 1e-9;

#[test]
fn a_conveyor_carries_a_ball_and_a_heap_at_its_own_speed() {
    for (rows, tolerance) in [(1, EXACT), (8, 0.02)] {
        let mut world = parse(&format!(
            "(world: (bounce: 0, friction: 0.8, rolling: 0.5), lines: [(from: (-99, 0), to: (99, 0), conveyor: 0.5)],
              grids: [(ball: (pos: (0, 0.1), radius: 0.1), columns: {rows}, rows: {rows}, step: (0.21, 0.2), stagger: 0.1)])"
        ));
        world.run_to(8.0);
        (0..rows * rows).for_each(|ball| assert_at(world.vel(ball), (0.5, 0.0), tolerance));
    }
}

#[test]
fn a_shape_stays_in_one_piece_when_it_is_tilted_and_when_it_stalls() {
    let mut world = parse(
        "(world: (bounce: 0, friction: 1, walls: (min: (-9, 0), max: (9, 9))), balls: [(pos: (0.9, 0.3), radius: 0.3)],
          parts: [Box(center: (0, 1), size: (3, 0.2), line: (spin: -30))])",
    );
    let is_whole = |world: &World| {
        (0..4).all(|side| {
            DVec2::from(world.line(side).to).distance(world.line((side + 1) % 4).from.into())
                < EXACT
        })
    };
    let mut stalled = false;
    for _ in 0..120 {
        world.step();
        stalled |= world.line(0).stalled;
        assert!(is_whole(&world));
    }
    world.apply(Command::Tilt { line: world.line(2).id, degrees: 40.0 }).unwrap();
    assert!(stalled && is_whole(world.run_to(3.0)));
}

#[test]
fn balls_leave_a_turning_hoop_only_by_its_gaps() {
    for (gaps, left) in [(0, 16), (2, 0)] {
        let mut world = weightless(&format!(
            "grids: [(ball: (pos: (-0.5, -0.5), radius: 0.05), columns: 4, rows: 4, step: (0.3, 0.3), speed: 200)],
             parts: [Hoop(center: (0, 0), radius: 2, gaps: {gaps}, line: (spin: 300))]"
        ));
        world.run_to(3.0);
        assert_eq!(world.balls().filter(|ball| DVec2::from(ball.pos).length() < 2.0).count(), left);
    }
}

#[test]
fn a_belt_that_is_stopped_still_grips() {
    let text = r#"(world: (bounce: 0), balls: [(pos: (-0.08550503583141718, 0.2349231551964771))],
        lines: [(name: "belt", center: (0, 0), length: 100, angle: 20, conveyor: 1)],
        sliders: [(label: "Speed", min: 0, max: 1, drives: [(target: "belt.conveyor")])])"#;
    let [mut set, mut slid, running] = [(); 3].map(|()| Scene::parse(text).unwrap());
    set.set(["belt.conveyor=0"]).unwrap();
    slid.set_slider(0, 0.0).unwrap();
    let mut run = Run::new(running);
    (0..60).for_each(|_| run.step());
    let stopped = LineEntry { conveyor: 0.0, ..run.scene().file().lines[0].clone() };
    run.apply(&Event::Edit(vec![Change::Lines(ListChange::Replace(0, stopped))])).unwrap();
    let saved = World::new(&run.present().unwrap());
    for mut world in [World::new(&set), World::new(&slid), run.world().clone(), saved] {
        assert!(world.run_to(4.0).top_speed() < EXACT);
    }
    // A line that never was a conveyor is smooth.
    assert!(parse(&text.replace("conveyor: 1", "conveyor: 0")).run_to(1.0).top_speed() > 3.0);
}

#[test]
fn a_belt_carries_the_player_from_the_start() {
    let mut world =
        parse("(player: (pos: (0, 0.5)), lines: [(from: (-50, 0), to: (50, 0), conveyor: 1.5)])");
    assert_at(world.run_to(2.0).player().unwrap().pos.into(), (3.0, 0.5), EXACT);
}

#[test]
fn linked_balls_start_at_the_lengths_of_their_rods_and_take_a_new_one_at_once() {
    let mut scene = Scene::parse(
        r#"(balls: [(name: "bob", pos: (1.2, -1.6)), (name: "tip", pos: (2.2, -1.6))],
            links: [Rod(name: "rod", a: Point(0, 0), b: Ball("bob")), Rope(a: Ball("bob"), b: Ball("tip"))])"#,
    )
    .unwrap();
    scene.set(["rod.length=5"]).unwrap();
    let mut run = Run::new(scene);
    assert_at(run.world().pos(0), (3.0, -4.0), EXACT);
    assert_at(run.world().pos(1), (4.0, -4.0), EXACT);

    (0..30).for_each(|_| run.step());
    let mut rod = run.scene().file().links[0].clone();
    let LinkEntry::Rod { length, .. } = &mut rod else { unreachable!() };
    *length = Some(1.0);
    let direction = run.world().pos(0).normalize();
    run.apply(&Event::Edit(vec![Change::Links(ListChange::Replace(0, rod))])).unwrap();
    assert_at(run.world().pos(0), direction, EXACT);
}

#[test]
fn a_free_dumbbell_is_brought_to_its_length_about_its_centre_of_mass() {
    let world = parse(
        r#"(balls: [(name: "a", pos: (0, 0), mass: 3), (name: "b", pos: (4, 0))],
            links: [Rod(a: Ball("a"), b: Ball("b"), length: 8)])"#,
    );
    assert_at(world.pos(0), (-1.0, 0.0), EXACT);
    assert_at(world.pos(1), (7.0, 0.0), EXACT);
}
