//! A saved moment goes on as the unbroken run does.

use glam::DVec2;

use super::bench::*;
use super::counts;
use crate::scene::Scene;
use crate::world::{Command, Run, World};

const EXACT: f64 = 1e-9;

fn run_of(scene: Scene, seconds: f64) -> Run {
    let mut run = Run::new(scene);
    while run.world().time() < seconds - EXACT {
        run.step();
    }
    run
}

/// The world of the run's present, after a trip through its text.
fn reopened(run: &Run) -> World {
    parse(&run.present().unwrap().file().to_text())
}

/// Runs on for `more` seconds, unbroken and from a file.
fn both_futures(run: &Run, more: f64) -> [World; 2] {
    let (mut unbroken, mut resumed) = (run.world().clone(), reopened(run));
    unbroken.run_with_fallbacks_to(run.world().time() + more);
    resumed.run_with_fallbacks_to(more);
    [unbroken, resumed]
}

#[track_caller]
fn assert_alike([unbroken, resumed]: &[World; 2], tolerance: f64) {
    let roll =
        |world: &World| -> Vec<_> { world.balls().map(|it| (it.id.serial(), it.color)).collect() };
    assert_eq!(roll(resumed), roll(unbroken));
    assert_eq!(counts(resumed), counts(unbroken));
    for (ball, was) in resumed.balls().zip(unbroken.balls()) {
        assert_at(ball.pos.into(), was.pos, tolerance);
        assert_near(
            ball.angle.to_radians() * ball.radius,
            was.angle.to_radians() * ball.radius,
            tolerance,
        );
    }
    for (line, was) in resumed.lines().zip(unbroken.lines()) {
        assert_at(line.from.into(), was.from, EXACT);
    }
}

#[test]
fn an_emitter_goes_on_with_its_rhythm_its_random_numbers_and_its_colours() {
    let text = r##"(parts: [Emitter(rate: 3.1, limit: 8, start: 0.2, spread: 40, max_radius: 0.15, colors: ["#000001", "#000002"],
                                   ball: (pos: (0, 0), vel: (3, 5), radius: 0.1, spin: 50))])"##;
    for seconds in [0.1, 0.2, 1.1, 4.0] {
        assert_alike(&both_futures(&run_of(Scene::parse(text).unwrap(), seconds), 2.5), EXACT);
    }
}

#[test]
fn balls_keep_their_numbers_and_drains_their_counts() {
    let run = run_of(Scene::built_in("plinko").unwrap(), 12.0);
    assert!(counts(run.world())[1..].iter().sum::<i64>() > 0);
    assert_alike(&both_futures(&run, 0.5), 1e-6);
}

#[test]
fn shapes_are_turned_as_they_were() {
    let run = run_of(Scene::parse(include_str!("../fixtures/every-field.ron")).unwrap(), 3.3);
    assert_alike(&both_futures(&run, 0.0), EXACT);
}

#[test]
fn a_race_keeps_its_standings_and_its_clock() {
    let scene = Scene::parse(&format!(
        r#"(world: (bounce: 0.9), balls: [(name: "first", pos: (0, 2)), (pos: (1, 9))], lines: [{FLOOR}],
            parts: [Finish(from: (-2, 1), to: (2, 1))])"#
    ));
    let futures = both_futures(&run_of(scene.unwrap(), 0.6), 3.0);
    assert_alike(&futures, EXACT);
    let [unbroken, resumed] = futures.each_ref().map(|world| &world.parts()[0].arrivals);
    assert_eq!((resumed.len(), &resumed[0]), (2, &unbroken[0]));
    assert_near(resumed[1].time, unbroken[1].time, EXACT);
}

#[test]
fn a_pile_stays_on_its_one_way_floor() {
    let scene = Scene::parse(
        "(world: (bounce: 0.2, friction: 0.3),
          grids: [(ball: (pos: (-0.8, 0.2), radius: 0.1), columns: 8, rows: 12, step: (0.22, 0.22), jitter: 0.008)],
          lines: [(from: (-1, 0), to: (1, 0), one_way: true), (from: (-1, -9), to: (-1, 9)), (from: (1, -9), to: (1, 9))])",
    );
    // The load of each contact is not saved, so the pile settles anew.
    assert_alike(&both_futures(&run_of(scene.unwrap(), 8.0), 3.0), 0.02);
}

#[test]
fn a_ball_that_is_half_through_a_one_way_line_falls_back() {
    let scene = Scene::parse(
        "(world: (gravity: (0, -10)), balls: [(pos: (0, -0.7), vel: (0, 4))], lines: [(from: (-1, 0), to: (1, 0), one_way: true)])",
    );
    let futures = both_futures(&run_of(scene.unwrap(), 0.4), 1.0);
    assert!(futures[1].pos(0).y < -1.0);
    assert_alike(&futures, EXACT);
}

#[test]
fn the_player_keeps_its_speed_and_its_fuel() {
    let mut run = Run::new(Scene::parse("(player: (pos: (0, 0), fuel: 2))").unwrap());
    for (jet, ticks) in [(true, 30), (false, 20)] {
        let steer = Command::Steer { direction: 0.0, walk: false, jet };
        run.apply(&crate::world::Event::Command(steer)).unwrap();
        (0..ticks).for_each(|_| run.step());
    }
    let [unbroken, resumed] = both_futures(&run, 1.0).map(|world| world.player().unwrap());
    assert_at(DVec2::from(resumed.pos), unbroken.pos, EXACT);
    assert_near(resumed.fuel.unwrap(), 0.75, EXACT);
}

#[test]
fn a_simple_moment_is_written_without_numbers() {
    let run = run_of(Scene::built_in("drop").unwrap(), 0.5);
    assert!(!run.present().unwrap().file().to_text().contains("number"));
}

#[test]
fn a_machine_goes_on_with_its_joints_its_limits_and_what_has_stuck() {
    let scene = Scene::parse(include_str!("../fixtures/machines.ron")).unwrap();
    // Stretches begin anew, and bodies are followed only so closely.
    let tolerance = 1e-4;
    for seconds in [0.0, 0.3, 1.0] {
        let [unbroken, resumed] = both_futures(&run_of(scene.clone(), seconds), 0.8);
        assert_eq!(resumed.bodies().count(), 4);
        for (line, was) in resumed.lines().zip(unbroken.lines()) {
            assert_at(line.from.into(), was.from, tolerance);
        }
        for (ball, was) in resumed.balls().zip(unbroken.balls()) {
            assert_at(ball.pos.into(), was.pos, tolerance);
        }
    }
}
