//! Rest and friction in small groups: to 0.1% in speed and 1% of a radius in place.

use carom::World;
use glam::DVec2;

use crate::bench::*;

const SPEED: f64 = 1e-3;
const PLACE: f64 = 1e-3;

/// A ball at rest on a long slope that runs down to the right, and the way down.
fn on_slope(laws: &str, degrees: f64) -> (World, DVec2) {
    let down = DVec2::from_angle(-degrees.to_radians());
    let slope = format!("(center: (0, 0), length: 200, angle: {})", -degrees);
    (world(laws, &[format!("pos: {}", 0.1 * down.perp())], &[&slope]), down)
}

fn rim_speed(world: &World, index: usize) -> f64 {
    -world.nth_ball(index).spin.to_radians() * world.nth_ball(index).radius
}

#[test]
fn a_bounce_dies_away_and_stays_dead() {
    let mut world = world(&format!("{G10}, bounce: 0.5"), &["pos: (0, 5.1)"], &[FLOOR]);
    let impacts = world.run_to(3.1).impacts();
    for time in [3.1, 4.0, 100.0] {
        assert_at(world.run_to(time).pos(0), (0.0, 0.1), 1e-9);
        assert_at(world.vel(0), (0.0, 0.0), 1e-9);
    }
    assert_eq!(world.impacts(), impacts);
    assert!(world.nth_ball(0).asleep);
}

#[test]
fn joints_between_lines_are_smooth() {
    let points: Vec<_> = (0..=100).map(|index| (0.5 * f64::from(index), 0.0)).collect();
    for laws in ["bounce: 0", "bounce: 0.7", "bounce: 1", "bounce: 0.7, friction: 0.5"] {
        for speed in [5.0f64, 0.3] {
            let spin = -(speed / 0.1).to_degrees();
            let ball = format!("pos: (0.23, 0.1), vel: ({speed}, 0), spin: {spin}");
            let mut world = world(&format!("{G10}, {laws}"), &[ball], &[&path(&points)]);
            while world.time() < 9.8 {
                world.step();
                assert_at(world.vel(0), (speed, 0.0), speed * SPEED * 0.01);
            }
            assert_eq!(world.impacts(), 0, "{laws} at {speed}");
        }
    }
}

#[test]
fn joints_on_a_slope_are_smooth_even_when_typed_roughly() {
    let down = DVec2::from_angle(-20f64.to_radians());
    let line =
        |index| format!("(center: {:.5}, length: 0.5, angle: -20)", down * 0.5 * f64::from(index));
    let lines = (0..100).map(line).collect::<Vec<_>>().join(",");
    let mut world =
        world(&format!("{G10}, bounce: 0.7"), &[format!("pos: {}", 0.1 * down.perp())], &[&lines]);
    while world.time() < 5.0 {
        world.step();
        assert_near(down.perp().dot(world.pos(0)), 0.1, PLACE * 0.1);
    }
    let speed = 10.0 * -down.y * world.time();
    assert_at(world.vel(0), down * speed, speed * SPEED);
}

#[test]
fn a_ball_rolls_down_a_rough_slope() {
    let (mut world, down) = on_slope("gravity: (0, -9.81), bounce: 0.7, friction: 1", 30.0);
    assert_at(world.run_to(2.0).vel(0), down * 3.27 * 2.0, 1e-9);
    assert_near(rim_speed(&world, 0), 3.27 * 2.0, 1e-9);
    assert_at(world.pos(0), down * 3.27 * 2.0 + 0.1 * down.perp(), 1e-9);
}

#[test]
fn a_ball_slips_down_a_steep_slope() {
    let (mut world, down) = on_slope("gravity: (0, -9.81), friction: 0.2", 60.0);
    assert_at(world.run_to(2.0).vel(0), down * 7.5147 * 2.0, 15.0 * SPEED * 0.01);
    assert_near(rim_speed(&world, 0), 2.0 * 0.2 * 9.81 * 0.5 * 2.0, 1e-9);
}

#[test]
fn sliding_turns_into_rolling() {
    let mut world =
        world(&format!("{G10}, friction: 0.3"), &["pos: (0, 0.1), vel: (3, 0)"], &[FLOOR]);
    assert_at(world.run_to(2.0).vel(0), (2.0, 0.0), 1e-9);
    assert_near(rim_speed(&world, 0), 2.0, 1e-9);
    assert_at(world.pos(0), (4.0 + 1.0 / 6.0, 0.1), PLACE);
}

#[test]
fn rolling_resistance_stops_a_ball_and_holds_it() {
    let laws = format!("{G10}, bounce: 0.5, friction: 1, rolling: 0.03");
    let ball = format!("pos: (0, 0.1), vel: (1, 0), spin: {}", -10f64.to_degrees());
    let mut world = world(&laws, &[ball], &[FLOOR]);
    assert_at(world.run_to(2.0).vel(0), (0.6, 0.0), SPEED * 0.6);
    assert_at(world.run_to(9.0).pos(0), (2.5, 0.1), PLACE);
    assert!(world.nth_ball(0).asleep);

    let (mut world, down) = on_slope(&laws, 1.5);
    assert_at(world.run_to(5.0).pos(0), 0.1 * down.perp(), 1e-6);
    assert!(world.nth_ball(0).asleep);
}

#[test]
fn friction_in_an_impact_gives_spin() {
    // With a push of 3, friction 0.1 can take 0.3 of the sliding speed; 1 would make it roll.
    for (friction, taken) in [(0.1, 0.3), (0.9, 1.0)] {
        let laws = format!("bounce: 0.5, friction: {friction}");
        let mut world = world(&laws, &["pos: (0, 1), vel: (3, -2)"], &[FLOOR]);
        assert_at(world.run_to(1.0).vel(0), (3.0 - taken, 1.0), 1e-9);
        assert_near(rim_speed(&world, 0), 2.0 * taken, 1e-9);
    }
}

#[test]
fn a_ball_rests_in_a_wedge() {
    let v = path(&[(-1.0, 3f64.sqrt()), (0.0, 0.0), (1.0, 3f64.sqrt())]);
    for start in ["pos: (0, 1.5)", "pos: (0.31, 1.5)"] {
        let mut world = world(&format!("{G10}, bounce: 0.3"), &[start], &[&v]);
        assert_at(world.run_to(5.0).pos(0), (0.0, 0.2), PLACE);
        assert!(world.nth_ball(0).asleep);
    }
}

#[test]
fn inelastic_collapse_ends_with_all_moving_together() {
    for (count, bounce) in [(3, 0.05), (3, 0.0), (12, 0.05), (12, 0.3)] {
        let ball = |index| {
            format!("pos: ({}, 0), vel: ({}, 0)", 0.2 * f64::from(index), u8::from(index == 0))
        };
        let mut world =
            world(&format!("bounce: {bounce}"), &(0..count).map(ball).collect::<Vec<_>>(), &[]);
        world.run_to(1.0);
        assert_near(world.momentum()[0], 1.0, 1e-9);
        assert!(world.impacts() < 2_000 && world.worst_overlap() < 1e-6);
        if count == 3 {
            (0..3).for_each(|index| assert_at(world.vel(index), (1.0 / 3.0, 0.0), SPEED / 3.0));
        }
    }
}

#[test]
fn a_heavy_ball_does_not_sink_into_a_light_one() {
    let tube = box_of_lines(0.21, 2.0);
    for top in ["(0.105, 0.3)", "(0.105, 0.9)", "(0.108, 0.9)"] {
        for friction in [0.0, 0.3] {
            let laws = format!("gravity: (0, -9.81), bounce: 0, friction: {friction}");
            let mut world =
                world(&laws, &["pos: (0.105, 0.1)", &format!("pos: {top}, mass: 1000")], &[&tube]);
            while world.time() < 5.0 {
                world.step();
                assert!(world.worst_overlap() < 0.01 && world.all_inside((0.21, 2.0), 0.01));
            }
            assert_near(world.pos(1).y, 0.3, PLACE);
            assert!(world.vel(1).length() < SPEED && world.fallbacks() == 0);
        }
    }
}

#[test]
fn pi_is_counted_on_the_floor_too() {
    let balls = ["pos: (1, 0.1)", "pos: (2, 0.1), vel: (-1, 0), mass: 10000"];
    let mut world = world(G10, &balls, &[FLOOR, "(from: (0, -1), to: (0, 1))"]);
    assert_eq!(world.run_to(60.0).impacts(), 314);
}

#[test]
fn a_cradle_on_the_floor_is_exact() {
    let ball = |index| {
        format!(
            "pos: ({}, 0.1), vel: ({}, 0)",
            0.2 * f64::from(index),
            if index == 0 { 0.05 } else { 0.0 }
        )
    };
    let mut world = world(G10, &(0..40).map(ball).collect::<Vec<_>>(), &[FLOOR]);
    assert_at(world.run_to(2.0).vel(39), (0.05, 0.0), 1e-9);
    assert_near(world.energy().kinetic, 0.5 * 0.05 * 0.05, 1e-12);
}

#[test]
fn a_bowl_of_short_lines_keeps_the_energy() {
    let point =
        |index| (-DVec2::from_angle(std::f64::consts::PI * f64::from(index) / 200.0)).into();
    let bowl = path(&(0..=200).map(point).collect::<Vec<_>>());
    for start in ["pos: (-0.7, -0.5)", "pos: (-0.6363, -0.6364)"] {
        let mut world = world(G10, &[start], &[&bowl]);
        let energy = world.energy().total();
        assert_near(world.run_to(60.0).energy().total(), energy, 1e-6);
        assert!(world.pos(0).length() < 0.9 + PLACE);
    }
}

#[test]
fn the_tiniest_elastic_hop_keeps_its_energy_and_falls_quiet() {
    for height in [1e-3, 1e-5, 1e-6, 1e-8, 1e-11] {
        let mut world = world(G10, &[format!("pos: (0, {}), vel: (1, 0)", 0.1 + height)], &[FLOOR]);
        let energy = world.energy().total();
        assert_near(world.run_to(20.0).energy().total(), energy, 1e-10);
        assert!(height > 1e-6 || world.impacts() == 0);
    }
}

#[test]
fn a_ball_leaves_a_dome_where_the_textbook_says() {
    for bounce in [0.0, 1.0] {
        let balls = ["pos: (0, 1), vel: (0.001, 0)", "pos: (0, 0), radius: 0.9, fixed: true"];
        let mut world = world(&format!("{G10}, bounce: {bounce}"), &balls, &[]);
        let energy = world.energy().total();
        // It leaves at two thirds of the height, and keeps its sideways speed from there.
        let sideways = (20f64 / 3.0).sqrt() * 2.0 / 3.0;
        assert_near(world.run_to(4.0).vel(0).x, sideways, sideways * SPEED);
        assert_near(world.energy().total(), energy, if bounce == 1.0 { 1e-8 } else { 1e-4 });
        assert_eq!(world.impacts(), 0);
    }
}

#[test]
fn an_elastic_stack_that_topples_keeps_its_energy() {
    let balls = ["pos: (1, 0.1)", "pos: (1.2, 0.1)", "pos: (1.1, 0.27320508075688776)"];
    let mut world = world(&format!("{G10}, walls: (min: (0, 0), max: (2, 2))"), &balls, &[]);
    let energy = world.energy().total();
    assert_near(world.run_to(20.0).energy().total(), energy, energy * 1e-7);
    assert!(world.energy().kinetic > 0.1);
}

#[test]
fn a_pyramid_stands_without_an_impact() {
    let ball = |(row, place): (i32, i32)| {
        let (row, place) = (f64::from(row), f64::from(place));
        format!("pos: ({}, {})", 0.1 + 0.1 * row + 0.2 * place, 0.1 + row * 0.03f64.sqrt())
    };
    let balls: Vec<_> =
        (0..5).flat_map(|row| (0..5 - row).map(move |place| ball((row, place)))).collect();
    let mut world = world(
        &format!("{G10}, bounce: 0.3, friction: 0.6, walls: (min: (0, 0), max: (1, 9))"),
        &balls,
        &[],
    );
    let top = world.pos(14);
    assert_at(world.run_to(5.0).pos(14), top, 1e-6);
    assert!(world.impacts() == 0 && world.nth_ball(14).asleep);
}

#[test]
fn a_resting_ball_is_knocked_into_exact_flight() {
    // The lower ball takes all of the speed, bounces off the floor and hands it back.
    let mut world = world(G10, &["pos: (0, 0.1)", "pos: (0, 5.3)"], &[FLOOR]);
    assert!(world.run_to(0.9).nth_ball(0).asleep);
    assert_at(world.run_to(2.0).pos(1), (0.0, 5.3), 1e-9);
    assert_at(world.pos(0), (0.0, 0.1), 1e-9);
}

#[test]
fn a_ball_rides_a_gently_shaking_table() {
    let table = "(center: (0, 0), length: 4, shake: (amplitude: (0, 0.1), frequency: 1))";
    let lift = 0.1 * std::f64::consts::TAU;
    let mut world = world(
        &format!("{G10}, bounce: 0.7"),
        &[format!("pos: (0, 0.1), vel: (0, {lift})")],
        &[table],
    );
    while world.time() < 3.0 {
        world.step();
        assert_near(world.pos(0).y - world.line(0).from[1], 0.1, PLACE * 0.01);
    }
    assert_eq!(world.impacts(), 0);
}

#[test]
fn a_slot_of_exactly_a_balls_width_does_not_hang() {
    let slot = box_of_lines(0.2, 10.0);
    for (bounce, sideways, fallbacks) in [(1.0, 0.0, 0), (0.7, 1.0, 0), (1.0, 1.0, 1)] {
        let ball = format!("pos: (0.1, 9), vel: ({sideways}, 0)");
        let mut world = world(&format!("{G10}, bounce: {bounce}"), &[ball], &[&slot]);
        assert_at(world.run_with_fallbacks_to(1.0).pos(0), (0.1, 4.0), 1e-9);
        assert_eq!(world.fallbacks(), fallbacks);
    }
}

#[test]
fn a_turning_line_stalls_on_a_ball_that_it_pins() {
    // The blade comes down flat on a ball that lies on the floor.
    let blade = "(center: (2, 0.2), length: 3, angle: 40, pivot: (2, 0.2), spin: -90)";
    for laws in ["bounce: 0", "bounce: 0.7, friction: 0.4", "bounce: 0.3, friction: 0.1"] {
        let laws = format!("{G10}, {laws}, walls: (min: (0, 0), max: (3.2, 3))");
        let mut world = world(&laws, &["pos: (3.1, 0.1)"], &[blade]);
        while world.time() < 4.0 {
            world.step();
            assert!(world.all_inside((3.2, 3.0), 0.01), "{laws}");
        }
        assert!(world.line(0).stalled, "{laws}");
        assert_near(world.line(0).to[1], 0.2, 0.01);
        assert!(world.top_speed() < SPEED && world.fallbacks() == 0, "{laws}");
    }
}

#[test]
fn a_press_stalls_on_a_ball_at_any_bounce() {
    let press = "(center: (1, 1), length: 2, shake: (amplitude: (0, -1), frequency: 0.25))";
    for bounce in [0.0, 0.7, 1.0] {
        for start in ["pos: (1, 0.1)", "pos: (1, 0.5)"] {
            let laws = format!("{G10}, bounce: {bounce}, walls: (min: (0, 0), max: (2, 3))");
            let mut world = world(&laws, &[start], &[press]);
            assert!(world.run_to(3.0).line(0).stalled);
            assert!((0.2 - 1e-9..0.206).contains(&world.line(0).from[1]), "{bounce} {start}");
            assert!(world.pos(0).y < world.line(0).from[1] && world.all_inside((2.0, 3.0), 1e-6));
        }
    }
}

#[test]
fn bumpers_cannot_run_away() {
    let mut world =
        world("bounce: 2, walls: (min: (0, 0), max: (4, 4))", &["pos: (1, 1), vel: (1, 2)"], &[]);
    assert!(world.run_with_fallbacks_to(20.0).all_inside((4.0, 4.0), 1e-9));
    assert!(world.top_speed() < 1e5 && world.fallbacks() > 0);
}

#[test]
fn an_absurd_speed_in_a_box_is_given_up_and_counted() {
    for vel in ["(1e11, 2e10)", "(1e30, 2e29)"] {
        let mut world =
            world("walls: (min: (0, 0), max: (4, 4))", &[format!("pos: (1, 1), vel: {vel}")], &[]);
        assert!(world.run_with_fallbacks_to(1.0).all_inside((4.0, 4.0), 1e-6));
        assert!(world.fallbacks() > 0);
    }
}
