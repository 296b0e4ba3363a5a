//! What the mouse and the sliders do to a running world.

use carom::{Command, World};
use glam::DVec2;

use crate::bench::*;
use crate::piles::{SANDY, all_asleep, pile};

fn tilt(world: &mut World, degrees: f64) {
    world.apply(Command::Tilt { line: world.line(0).id, degrees }).unwrap();
}

#[test]
fn a_tilted_line_arrives_at_its_angle() {
    let mut world = world("", &[""; 0], &["(center: (1, 1), length: 2, angle: 10, tilt: true)"]);
    tilt(&mut world, 20.0);
    assert_near(world.run_to(0.25).line(0).turn, 20.0, 1.0);
    assert_at(world.run_to(3.0).line(0).to.into(), (1.0 + 0.75f64.sqrt(), 1.5), 1e-12);
}

#[test]
fn a_ball_rides_a_line_while_it_is_tilted() {
    let laws = format!("{G10}, bounce: 0.7, friction: 0.3");
    let mut world = world(&laws, &["pos: (2, 0.1)"], &["(center: (0, 0), length: 20, tilt: true)"]);
    assert!(world.run_to(1.0).nth_ball(0).asleep);
    while world.time() < 6.0 {
        // A pointer moves in whole points, a tenth of a degree each.
        let points = (50.0 * (1.0 - (2.0 * (world.time() - 1.0)).cos())).round();
        tilt(&mut world, 0.1 * points * 0.5);
        world.step();
        let up = DVec2::from(world.line(0).to).normalize().perp();
        assert_near(up.dot(world.pos(0)), 0.1, 1e-4);
    }
    assert!(world.pos(0).x < 0.0 && world.impacts() == 0);
}

#[test]
fn a_line_flung_by_the_mouse_passes_through_no_ball() {
    let balls: Vec<_> = (1..10).map(|index| format!("pos: ({index}, 1), radius: 0.01")).collect();
    let mut world = world("", &balls, &["(from: (0, 0), to: (10, 0), pivot: (0, 0))"]);
    tilt(&mut world, 170.0);
    world.run_to(1.0);
    assert!(world.balls().all(|ball| ball.vel[1] > 0.0 || ball.vel[0] < 0.0));
    assert_near(world.energy().kinetic, world.energy().from_lines, 1e-9 * world.energy().kinetic);
}

#[test]
fn a_line_that_the_mouse_crushes_a_ball_with_stalls_and_comes_back() {
    let laws = format!("{G10}, bounce: 0.7, friction: 0.3, walls: (min: (0, 0), max: (3, 3))");
    let mut world = world(&laws, &["pos: (2.9, 0.1)"], &["(center: (1.6, 0.6), length: 3.2)"]);
    tilt(&mut world, -60.0);
    assert!(world.run_to(2.0).line(0).stalled && world.line(0).turn > -20.0);
    assert_at(world.pos(0), (2.9, 0.1), 1e-3);
    tilt(&mut world, 0.0);
    assert_near(world.run_to(4.0).line(0).turn, 0.0, 1e-6);
}

/// A pile that is asleep on line 0.
fn sleeping_pile() -> World {
    let mut world = pile(12, 8, SANDY, "", "");
    assert!(all_asleep(world.run_to(12.0)));
    world
}

#[test]
fn a_sleeping_pile_answers_new_gravity_in_that_tick() {
    let mut world = sleeping_pile();
    world.apply(Command::SetGravity([0.0, 6.0])).unwrap();
    world.step();
    assert!(world.balls().all(|ball| ball.vel[1] > 0.0));
}

#[test]
fn a_sleeping_pile_answers_a_moving_floor_in_that_tick() {
    for at_once in [false, true] {
        let mut world = sleeping_pile();
        let (line, degrees) = (world.line(0).id, 10.0);
        world
            .apply(if at_once {
                Command::SetTilt { line, degrees }
            } else {
                Command::Tilt { line, degrees }
            })
            .unwrap();
        world.step();
        assert!(world.nth_ball(0).vel[1] < -0.05 && world.balls().all(|ball| !ball.asleep));
    }
}

#[test]
fn sleeping_balls_fall_in_the_tick_that_their_support_goes() {
    let tube = box_of_lines(0.2, 9.0);
    for (count, fixed) in [(2, false), (2, true), (30, false), (30, true)] {
        let ball = |index| {
            format!("pos: (0.1, {}), fixed: {}", 0.1 + 0.2 * f64::from(index), fixed && index == 0)
        };
        let mut world = world(
            &format!("{G10}, bounce: 0.2"),
            &(0..count).map(ball).collect::<Vec<_>>(),
            &[&tube],
        );
        assert!(all_asleep(world.run_to(10.0)));
        world.apply(Command::RemoveBall(world.nth_ball(0).id)).unwrap();
        world.step();
        assert!(world.vel(0).y < -0.1 && world.balls().all(|ball| !ball.asleep));
    }
}

#[test]
fn a_sleeping_ball_slides_once_friction_is_gone() {
    let laws = format!("{G10}, bounce: 0.2, friction: 1, rolling: 1");
    let mut world = world(&laws, &["pos: (0, 0.11)"], &["(center: (0, 0), length: 9, angle: -10)"]);
    assert!(world.run_to(2.0).nth_ball(0).asleep);
    world.apply(Command::SetFriction(0.0)).unwrap();
    assert_near(world.run_to(3.0).vel(0).length(), 10.0 * 10f64.to_radians().sin(), 1e-9);
}

#[test]
fn a_held_ball_follows_stops_at_lines_and_can_be_thrown() {
    let mut world = world(G10, &["pos: (0, 1)"], &[FLOOR]);
    let ball = world.nth_ball(0).id;
    world.apply(Command::Hold { ball, at: [3.0, 2.0] }).unwrap();
    assert_at(world.run_to(1.0).pos(0), (3.0, 2.0), 1e-6);
    world.apply(Command::Hold { ball, at: [4.0, -50.0] }).unwrap();
    let impacts = world.run_to(1.5).impacts();
    assert_at(world.run_to(2.0).pos(0), (4.0, 0.1), 1e-6);
    assert_eq!(world.impacts(), impacts);
    world.apply(Command::Release { ball, vel: Some([1.0, 5.0]) }).unwrap();
    assert_at(world.run_to(2.5).pos(0), (4.5, 1.35), 1e-6);
}

#[test]
fn a_held_ball_ploughs_through_a_pile_and_loses_none() {
    let mut world = sleeping_pile();
    let ball = world.nth_ball(50).id;
    while world.time() < 16.0 {
        let at = [1.5 + 4.0 * (5.0 * world.time()).sin(), -1.0];
        world.apply(Command::Hold { ball, at }).unwrap();
        world.step();
        assert!(world.all_inside((3.0, 20.0), 0.6 + 1e-6));
    }
}

#[test]
fn an_id_is_never_used_again() {
    let mut world = world("", &["pos: (0, 0)"], &[]);
    let gone = world.nth_ball(0).id;
    world.apply(Command::RemoveBall(gone)).unwrap();
    world
        .apply(Command::AddBall { pos: [1.0, 1.0], vel: [1.0, 0.0], radius: 0.1, mass: 1.0 })
        .unwrap();
    assert!(world.apply(Command::RemoveBall(gone)).is_err());
    assert_at(world.run_to(1.0).pos(0), (2.0, 1.0), 1e-9);
}

#[test]
fn a_bad_command_is_refused_with_its_cause() {
    let mut world = world("walls: (min: (0, 0), max: (2, 2))", &["pos: (1, 1)"], &[]);
    let add = |radius| Command::AddBall { pos: [1.0, 1.0], vel: [0.0, 0.0], radius, mass: 1.0 };
    for (command, message) in [
        (Command::SetBounce(2.5), "bounce must be from 0 to 2, but it is 2.5"),
        (Command::SetGravity([f64::NAN, 0.0]), "gravity must be a finite number, but it is NaN"),
        (Command::SetFriction(-1.0), "friction must be 0 or more, but it is -1"),
        (add(0.0), "radius must be above 0, but it is 0"),
        (add(3.0), "radius of 3 is too large to fit between walls 2 apart"),
    ] {
        assert_eq!(world.apply(command).unwrap_err().to_string(), message);
    }
    assert_eq!((world.balls().len(), world.settings().bounce), (1, 1.0));
}
