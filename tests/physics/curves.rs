//! Arcs, hoops and smooth paths are true curves.

use carom::World;
use glam::DVec2;

use crate::bench::*;

const G: f64 = 9.81;
const HOOP: &str = "parts: [Hoop(center: (0, 0), radius: 1, gaps: 0)]";
const BOWL: &str = "lines: [(from: (-1, 0), to: (1, 0), arc: 180)]";

fn ball_and(track: &str, laws: &str, ball: &str) -> World {
    parse(&format!("(world: ({laws}), balls: [(radius: 0.1, {ball})], {track})"))
}

#[track_caller]
fn assert_glides(world: &mut World, seconds: f64, joules: f64) {
    let energy = world.energy().total();
    while world.time() < seconds {
        world.step();
        assert_near(world.energy().total(), energy, joules);
    }
    assert_eq!((world.impacts(), world.fallbacks()), (0, 0));
}

#[test]
fn the_thousandth_impact_on_a_round_table_is_where_geometry_puts_it() {
    let mut world = ball_and(HOOP, "gravity: (0, 0), bounce: 1", "pos: (0, -0.5), vel: (2, 0)");
    let mut times = Vec::new();
    while times.len() < 1000 {
        world.step_observing(|impact| times.push(impact.time));
    }
    assert_near(times[999], 747.957312, 1e-6);
    assert_at(
        world.pos(0) - world.vel(0) * (world.time() - times[999]),
        (0.730216493, 0.526102531),
        1e-6,
    );
}

#[test]
fn a_ball_gets_round_a_loop_from_the_textbook_speed_up() {
    let launched = |speed: f64| {
        ball_and(HOOP, "bounce: 0.3, rate: 600", &format!("pos: (0, -0.9), vel: ({speed}, 0)"))
    };
    assert_glides(&mut launched(6.645), 10.0, 1e-4);
    assert!(launched(6.6).run_to(1.5).energy().total() < launched(6.6).energy().total() - 1e-3);

    // The parabola that it leaves on tells where that was.
    let mut world = launched(5.94272665);
    world.run_to_zero_of(|it| it.vel(0).y + f64::from(it.time() < 0.1));
    let (speed, height) = (2.42610799, 0.6);
    assert_near(world.vel(0).x, -speed * height / 0.9, 1e-4);
    assert_near(world.energy().total(), 0.5 * speed * speed + G * height, 1e-4);
}

#[test]
fn a_ball_leaves_a_dome_where_its_weight_no_longer_holds_it() {
    let mut world = ball_and(HOOP, "", "pos: (0, 1.1), vel: (0.5, 0)");
    let normal = DVec2::from_angle((90.0 - 47.5932677f64).to_radians());
    let (vel, flown) = (-normal.perp() * (G * 1.1 * normal.y).sqrt(), 1.0 - 0.807215364);
    assert_at(
        world.run_to(1.0).pos(0),
        normal * 1.1 + (vel - DVec2::Y * (0.5 * G * flown)) * flown,
        1e-4,
    );
    assert_eq!(world.impacts(), 0);
}

#[test]
fn a_disc_rolls_in_a_bowl_with_the_textbook_period() {
    let start = DVec2::from_angle(-60f64.to_radians()) * 0.9;
    let mut world = ball_and(BOWL, "friction: 1", &format!("pos: {start}"));
    let crossings = [(); 5].map(|()| world.run_to_zero_of(|it| it.pos(0).x));
    assert_near((crossings[4] - crossings[0]) / 2.0, 2.37141596, 1e-4);
    assert_eq!(world.impacts(), 0);
}

#[test]
fn a_drawn_curve_has_no_bumps() {
    for thickness in [0.0, 0.1] {
        let path = format!(
            "parts: [Path(points: [(-2, 2), (-1, 0.5), (0, 0), (1, 0.5), (2, 2)], smooth: true, line: (thickness: {thickness}))]"
        );
        let ball = format!("pos: (0, {}), vel: (4.2, 0)", 0.1 + 0.5 * thickness);
        assert_glides(&mut ball_and(&path, "bounce: 0.3", &ball), 60.0, 1e-4 * G);
    }
}

#[test]
fn ramps_floors_and_walls_run_into_arcs_without_an_impact() {
    let ramp = "lines: [(from: (-3, 3), to: (-1, 1)), (from: (-1, 1), to: (1, 1), arc: 90), (from: (1, 1), to: (3, 3))]";
    let on_ramp = DVec2::new(-2.0, 2.0) + DVec2::ONE.normalize() * 0.1;
    let pipe =
        "lines: [(from: (1, 0), to: (2, 1), arc: 90), (from: (-2, 1), to: (-1, 0), arc: 90)]";
    let room = "walls: (min: (-2, 0), max: (2, 9))";
    let stadium = "lines: [(from: (-1, 0), to: (1, 0)), (from: (1, 0), to: (1, 2), arc: 180),
                           (from: (1, 2), to: (-1, 2)), (from: (-1, 2), to: (-1, 0), arc: 180)]";
    for laws in ["bounce: 0.3", "bounce: 1", "rate: 20"] {
        assert_glides(&mut ball_and(ramp, laws, &format!("pos: {on_ramp}")), 20.0, 1e-4);
        assert_glides(
            &mut ball_and(pipe, &format!("{laws}, {room}"), "pos: (0, 0.1), vel: (4, 0)"),
            20.0,
            1e-4,
        );
        // Nothing would hold a ball with a weight against the flat ceiling.
        let weightless = format!("{laws}, gravity: (0, 0)");
        assert_glides(
            &mut ball_and(stadium, &weightless, "pos: (0, 0.1), vel: (9, 0)"),
            10.0,
            1e-3,
        );
    }
}

#[test]
fn a_ball_that_drops_into_the_middle_of_a_bowl_has_one_impact() {
    let mut world = ball_and(BOWL, "gravity: (0, 0), bounce: 0.5", "pos: (0, 0), vel: (0, -1)");
    assert_at(world.run_to(1.0).vel(0), (0.0, 0.5), 1e-12);
    assert_eq!(world.impacts(), 1);
}

#[test]
fn a_ball_that_is_too_large_for_a_cup_or_a_gap_rests_on_both_rims() {
    let cup = "lines: [(from: (-0.06, 0), to: (0.06, 0), arc: 180)]";
    let gap = "parts: [Hoop(center: (0, -0.08), radius: 0.1, gap: 73.73979529168804, angle: 90)]";
    for track in [cup, gap] {
        let mut world = ball_and(track, "bounce: 0.3", "pos: (0.01, 0.1)");
        assert_at(world.run_to(3.0).pos(0), (0.0, 0.08), 1e-4);
        assert!(world.nth_ball(0).asleep);
    }
}

#[test]
fn no_ball_gets_out_of_a_closed_curve() {
    let blob = "Path(points: [(-2, -1), (0, -2), (2, -1), (1.5, 0), (2, 2), (-2, 2)], smooth: true, closed: true";
    for shape in ["Hoop(center: (0, 0), radius: 2, gaps: 0", blob] {
        for (laws, speed, spin) in
            [("bounce: 1", 300, 0), ("bounce: 0.3, friction: 0.3", 5, 0), ("friction: 0.5", 30, 90)]
        {
            let mut world = parse(&format!(
                "(world: ({laws}), parts: [{shape}, line: (spin: {spin}))],
                  grids: [(ball: (pos: (-0.9, -0.9), radius: 0.1), columns: 7, rows: 7, step: (0.3, 0.3), speed: {speed})])"
            ));
            let energy = world.energy().total();
            assert!(world.run_to(3.0).balls().all(|ball| DVec2::from(ball.pos).length() < 3.0));
            assert!(laws != "bounce: 1" || (world.energy().total() / energy - 1.0).abs() < 1e-9);
        }
    }
}

#[test]
fn the_player_runs_through_a_dip() {
    let mut world = parse(
        "(player: (pos: (-2.5, 1.6)), parts: [Path(points: [(-4, 1), (-2, 0.8), (0, 0), (2, 0.8), (9, 1)], smooth: true)])",
    );
    world
        .run_to(1.0)
        .apply(carom::Command::Steer { direction: 1.0, walk: true, jet: false })
        .unwrap();
    let player = world.run_to(5.0).player().unwrap();
    assert!(player.pos[0] > 3.0 && player.pos[1] > 1.3 && player.on_ground, "{player:?}");
}
