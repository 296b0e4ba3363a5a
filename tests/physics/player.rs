//! The player, steered by script.

use carom::{Command, Obstacle, World};
use glam::DVec2;

use crate::bench::*;

fn with_player(player: &str, rest: &str, lines: &[&str]) -> World {
    parse(&format!("(player: ({player}), lines: [{}], {rest})", lines.join(",")))
}

fn steer(world: &mut World, direction: f64, jet: bool) -> &mut World {
    world.apply(Command::Steer { direction, walk: false, jet }).unwrap();
    world
}

fn place(world: &World) -> DVec2 {
    world.player().unwrap().pos.into()
}

fn on_ground(world: &World) -> bool {
    world.player().unwrap().on_ground
}

#[test]
fn it_falls_lands_runs_and_walks() {
    let mut world = with_player("pos: (0, 5.5)", "", &[FLOOR]);
    assert_at(place(world.run_to(1.0)), (0.0, 5.5 - 9.81 / 2.0), 1e-9);
    assert!(!on_ground(&world) && on_ground(world.run_to(2.0)));
    assert_at(place(steer(&mut world, 1.0, false).run_to(3.0)), (6.0, 0.5), 1e-9);
    world.apply(Command::Steer { direction: -1.0, walk: true, jet: false }).unwrap();
    assert_at(place(world.run_to(4.0)), (4.0, 0.5), 1e-9);
}

#[test]
fn no_speed_takes_it_through_a_wall_or_a_floor() {
    for speed in [6.0, 1e3, 1e6] {
        let laws = format!("world: (gravity: (0, -{speed:e}))");
        let player =
            format!("pos: (1, 8), speed: {speed}, jet_speed: {speed}, half_axes: (0.1, 0.3)");
        let mut world = with_player(&player, &laws, &[&box_of_lines(9.0, 9.0)]);
        assert_at(place(steer(&mut world, 1.0, false).run_to(3.0)), (8.9, 0.3), 1e-6);
        let top = place(steer(&mut world, -1.0, true).run_to(6.0));
        assert!((top.x - 0.1).abs() < 1e-6 && top.y < 8.7 + 1e-6, "{top}");
    }
}

#[test]
fn it_runs_over_joints_and_hills_without_catching_or_flying() {
    let flat: Vec<_> = (0..=100).map(|index| (0.3 * f64::from(index), 0.0)).collect();
    let mut world = with_player("pos: (0.1, 0.5)", "", &[&path(&flat)]);
    assert_at(place(steer(world.run_to(0.5), 1.0, false).run_to(4.5)), (24.1, 0.5), 1e-9);

    let hills = path(&[
        (-1.0, 0.0),
        (2.0, 0.0),
        (5.0, 2.0),
        (7.0, 2.0),
        (10.0, -0.5),
        (12.0, 0.5),
        (99.0, 0.5),
    ]);
    let mut world = with_player("pos: (0, 0.5)", "", &[&hills]);
    steer(world.run_to(0.5), 1.0, false);
    while world.time() < 3.5 {
        world.step();
        assert!(on_ground(&world) && world.player().unwrap().vel[0] > 3.0, "{:?}", world.player());
    }
    assert!(place(&world).x > 15.0);
}

#[test]
fn it_stands_on_a_gentle_slope_and_slides_down_a_steep_one() {
    for (angle, stands) in [(40, true), (60, false)] {
        let mut world = with_player(
            "pos: (0, 1)",
            "",
            &[&format!("(center: (0, 0), length: 99, angle: {angle})")],
        );
        let landed = place(world.run_to(1.0));
        assert_eq!(place(world.run_to(2.0)).distance(landed) < 1e-9, stands);
        assert_eq!(on_ground(&world), stands);
    }
}

#[test]
fn it_falls_off_a_ledge() {
    let mut world = with_player("pos: (0, 0.5)", "", &["(from: (-1, 0), to: (1, 0))"]);
    assert!(!on_ground(steer(&mut world, 1.0, false).run_to(1.0)) && place(&world).y < -2.0);
}

#[test]
fn it_gets_out_of_a_steep_v() {
    for (half_width, jet) in [(1.0, false), (1.0, true), (0.4, true)] {
        let v =
            path(&[(-9.0, 2.5), (-half_width, 2.5), (0.0, 0.0), (half_width, 2.5), (99.0, 2.5)]);
        let mut world = with_player("pos: (0.05, 4)", "", &[&v]);
        assert!(
            on_ground(world.run_to(2.0)) && place(&world).x.abs() < 1e-3,
            "{:?}",
            world.player()
        );
        let out = place(steer(&mut world, 1.0, jet).run_to(5.0));
        assert!(out.x > 2.0 && out.y > 2.99, "{out}");
    }
}

#[test]
fn the_jet_climbs_ever_slower_then_hovers_at_any_tick_rate() {
    let climb = |time: f64| 12.0 * (1.0 - 0.95f64.powf(60.0 * time)) / (-60.0 * 0.95f64.ln());
    for rate in [10, 60, 144, 1000] {
        let mut world = with_player("pos: (0, 0.5)", &format!("world: (rate: {rate})"), &[FLOOR]);
        assert_near(place(steer(&mut world, 0.0, true).run_to(0.5)).y, 0.5 + climb(0.5), 1e-9);
        let hover = place(world.run_to(2.0)).y;
        assert_near(hover, 0.5 + climb(1.5), 1e-9);
        assert_eq!((place(world.run_to(9.0)).y, world.player().unwrap().jet_power), (hover, 0.0));

        let fallen = hover - 9.81 / 8.0;
        assert_near(place(steer(&mut world, 0.0, false).run_to(9.5)).y, fallen, 1e-9);
        assert_near(place(steer(&mut world, 0.0, true).run_to(10.0)).y, fallen + climb(0.5), 1e-9);
    }
}

#[test]
fn fuel_limits_the_hover_and_comes_back_on_the_ground() {
    let mut world = with_player("pos: (0, 0.5), fuel: 2", "", &[FLOOR]);
    assert_near(
        steer(&mut world, 0.0, true).run_to(1.0).player().unwrap().fuel.unwrap(),
        0.5,
        1e-9,
    );
    assert!(on_ground(world.run_to(4.0)) && !world.player().unwrap().jetting);
    assert_eq!(steer(&mut world, 0.0, false).run_to(6.0).player().unwrap().fuel, Some(1.0));
}

#[test]
fn it_rides_a_moving_line() {
    let lift = "(center: (0, 0), length: 2, shake: (amplitude: (3, 2), frequency: 0.3))";
    let mut world = with_player("pos: (0, 0.5)", "", &[lift]);
    while world.time() < 10.0 {
        world.step();
        let offset = place(&world) - DVec2::from(world.line(0).pivot);
        assert!(
            on_ground(&world) && offset.x.abs() < 0.15 && (offset.y - 0.5).abs() < 1e-6,
            "{offset}"
        );
    }
}

#[test]
fn a_line_sweeps_it_along_and_stalls_rather_than_crush_it() {
    let ram = "(from: (1, 0), to: (1, 3), shake: (amplitude: (9, 0), frequency: 0.2))";
    let mut world =
        with_player("pos: (2, 0.5)", "world: (walls: (min: (0, 0), max: (5, 4)))", &[ram]);
    assert!(world.run_to(2.0).line(0).stalled);
    assert!(place(&world).x <= 4.8 + 1e-6 && world.line(0).from[0] <= place(&world).x - 0.2 + 1e-6);
    assert!(place(&world).x > 4.6);
}

#[test]
fn it_goes_up_through_a_one_way_line_and_through_what_it_ignores() {
    let lines = [
        FLOOR,
        "(center: (0, 2), length: 2, one_way: true)",
        r#"(name: "veil", from: (3, 0), to: (3, 9))"#,
    ];
    let ghost = r#"balls: [(name: "ghost", pos: (7, 0.25))]"#;
    let mut world = with_player(r#"pos: (0, 0.5), ignores: ["veil", "ghost"]"#, ghost, &lines);
    steer(&mut world, 0.0, true).run_to(1.0);
    assert_at(place(steer(&mut world, 0.0, false).run_to(3.0)), (0.0, 2.5), 1e-9);
    assert!(place(steer(&mut world, 1.0, false).run_to(5.0)).x > 11.0);
    assert_at(world.pos(0), (7.0, 0.25), 1e-9);
}

#[test]
fn a_ball_bounces_off_it() {
    let ball = "world: (gravity: (0, 0), bounce: 0.5), balls: [(pos: (3, 0), vel: (-2, 0))]";
    let (mut world, mut impacts) = (with_player("pos: (0, 0)", ball, &[]), Vec::new());
    (0..120).for_each(|_| world.step_observing(|impact| impacts.push(impact)));
    let [impact] = impacts[..] else { panic!("{impacts:?}") };
    assert_eq!(impact.other, Obstacle::Player);
    assert_near(impact.time, (3.0 - 0.45) / 2.0, 1e-9);
    assert_at(impact.before[0].into(), (-2.0, 0.0), 1e-9);
    assert_at(impact.after[0].into(), (1.0, 0.0), 1e-9);
}

#[test]
fn it_pushes_a_ball_up_to_a_wall_and_can_still_fly() {
    let scene = "world: (bounce: 0.2, friction: 0.3, walls: (min: (0, 0), max: (8, 9))), balls: [(pos: (3, 0.5), radius: 0.5)]";
    let mut world = with_player("pos: (1, 0.5)", scene, &[]);
    assert_near(steer(&mut world, 1.0, false).run_to(4.0).pos(0).x, 7.5, 1e-3);
    assert_at(place(&world), (6.8, 0.5), 0.05);
    assert!(place(steer(&mut world, 1.0, true).run_to(5.0)).y > 3.0);
}

#[test]
fn it_stands_on_a_heap_and_wades_without_losing_a_ball() {
    let heap = "world: (bounce: 0.2, friction: 0.5, walls: (min: (0, 0), max: (6, 9))),
                grids: [(ball: (pos: (0.125, 0.125), radius: 0.1), columns: 24, rows: 8, step: (0.25, 0.25), jitter: 0.02)]";
    let mut world = with_player("pos: (3, 6)", heap, &[]);
    assert!(on_ground(world.run_to(3.0)) && place(&world).y > 1.0, "{:?}", world.player());
    for (time, direction) in [(5.0, 1.0), (8.0, -1.0)] {
        steer(&mut world, direction, false).run_to(time);
        assert!(
            world.all_inside((6.0, 9.0), 0.6) && (place(&world).x - 3.0) * direction > 1.0,
            "{:?}",
            world.player()
        );
    }
}
