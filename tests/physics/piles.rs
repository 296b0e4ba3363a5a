//! Crowds at rest: they settle, keep their shape, sleep, and hold whatever is thrown at them.

use carom::{Command, World};
use glam::DVec2;

use crate::bench::*;
use crate::random::Dice;

/// `columns` by `rows` balls of radius 0.1, about to fall into a box of four lines.
pub fn pile(columns: u32, rows: u32, laws: &str, more_balls: &str, more_lines: &str) -> World {
    parse(&format!(
        "(world: ({laws}), balls: [{more_balls}], lines: [{more_lines} {}],
          grids: [(ball: (pos: (0.125, 0.125), radius: 0.1), columns: {columns}, rows: {rows},
                   step: (0.25, 0.25), jitter: 0.022)])",
        box_of_lines(0.25 * f64::from(columns), 20.0)
    ))
}

/// Without a little rolling resistance, a loose ball under an arch would roll for minutes.
pub const SANDY: &str = "bounce: 0.2, friction: 0.3, rolling: 0.005";

#[track_caller]
fn assert_firm(world: &World) {
    let overlaps = world.overlaps();
    let mean = overlaps.iter().sum::<f64>() / overlaps.len() as f64;
    assert!(mean <= 0.05 && world.worst_overlap() <= 0.25, "{mean}, {}", world.worst_overlap());
}

pub fn all_asleep(world: &World) -> bool {
    world.balls().all(|ball| ball.asleep || ball.fixed)
}

#[test]
fn a_deep_pile_settles_firmly_and_stays_still() {
    let mut world = pile(40, 62, "bounce: 0.2, friction: 0.3, sleep: false", "", "");
    let energy = world.energy().total();
    while world.time() < 10.0 {
        world.step();
        assert!(world.energy().total() <= energy * (1.0 + 1e-9));
    }
    assert_firm(&world);
    let settled = world.clone();
    assert!(world.run_to(14.0).all_inside((10.0, 20.0), 0.25));
    // Nothing resists rolling here, so a loose ball under an arch may still be on its way.
    let moves =
        world.balls().zip(settled.balls()).map(|(a, b)| DVec2::from(a.pos).distance(b.pos.into()));
    assert!(moves.filter(|&moved| moved > 0.001).count() <= 5 && world.top_speed() < 0.01);
}

#[test]
fn a_pile_falls_asleep() {
    for laws in [SANDY, "bounce: 0.7", "bounce: 0.5, friction: 0.6, rolling: 0.1"] {
        let mut world = pile(20, 20, laws, "", "");
        assert!(all_asleep(world.run_to(20.0)), "{laws}: {}", world.top_speed());
        assert_firm(&world);
        assert_eq!(world.hash(), world.run_to(21.0).hash());
    }
}

#[test]
fn a_pile_of_any_scale_is_as_firm() {
    // Typed in pixels, and real gravel, which needs several slices to a tick.
    for (radius, gravity) in [(20.0, 1800.0), (0.004, 9.81)] {
        let (step, side) = (2.5 * radius, 50.0 * radius);
        let mut world =
            parse(&format!(
            "(world: (gravity: (0, -{gravity}), {SANDY}, walls: (min: (0, 0), max: ({side}, {}))),
              grids: [(ball: (pos: ({}, {step}), radius: {radius}), columns: 20, rows: 25,
                       step: ({step}, {step}), jitter: {})])",
            2.0 * side, 0.5 * step, 0.2 * radius
        ));
        assert!(all_asleep(world.run_to(15.0)) && world.all_inside((side, 2.0 * side), 0.25));
        assert_firm(&world);
    }
}

#[test]
fn a_pile_carries_a_ball_a_thousand_times_as_heavy() {
    for radius in [0.1, 0.5] {
        let heavy = format!("(pos: (1.5, 4), radius: {radius}, mass: 1000)");
        let mut world = pile(12, 12, SANDY, &heavy, "");
        assert!(world.run_to(12.0).all_inside((3.0, 20.0), 0.25));
        assert_firm(&world);
        assert!(world.top_speed() < 0.01, "{}", world.top_speed());
    }
}

#[test]
fn a_pile_of_light_and_heavy_balls_settles() {
    let mut dice = Dice::new(1);
    let mut ball = |index: u32| {
        let place = DVec2::new((index % 16).into(), (index / 16).into()) * 0.25 + 0.125;
        format!("pos: {}, mass: {}", place + dice.vector(-0.02, 0.02), dice.pick(&[1, 1000]))
    };
    let laws = format!("{G10}, {SANDY}, walls: (min: (0, 0), max: (4, 9))");
    let mut world = world(&laws, &(0..320).map(&mut ball).collect::<Vec<_>>(), &[]);
    assert!(world.run_to(8.0).energy().kinetic < 0.1, "{:?}", world.energy());
    assert_firm(&world);
}

#[test]
fn a_boulder_rests_on_sand_a_hundredth_its_size() {
    let mut world = parse(
        "(world: (bounce: 0.2, friction: 0.3, rolling: 0.05, walls: (min: (0, 0), max: (2.2, 4))),
          balls: [(pos: (1.1, 1.4), radius: 1, mass: 1000)],
          grids: [(ball: (pos: (0.0125, 0.0125), radius: 0.01), columns: 88, rows: 10,
                   step: (0.025, 0.025), jitter: 0.002)])",
    );
    assert!(world.run_to(5.0).all_inside((2.2, 4.0), 0.25));
    assert_firm(&world);
    assert!(world.vel(0).length() < 0.001 && world.pos(0).y > 1.01, "{}", world.pos(0));
}

#[test]
fn a_bullet_pushes_nothing_through_the_floor() {
    for (speed, mass) in [(100.0, 1.0), (1000.0, 1.0), (300.0, 1000.0)] {
        let mut world = pile(16, 16, SANDY, "", "");
        world.run_to(8.0);
        world
            .apply(Command::AddBall { pos: [2.03, 8.0], vel: [0.0, -speed], radius: 0.1, mass })
            .unwrap();
        let energy = world.energy().total();
        while world.time() < 18.0 {
            world.step();
            assert!(world.all_inside((4.0, 20.0), 0.6 + 1e-6));
            assert!(world.energy().total() <= energy * (1.0 + 1e-9));
        }
        assert_firm(&world);
    }
}

#[test]
fn a_blade_stirs_a_pile_and_no_ball_passes_through_it() {
    for spin in [60, 720] {
        // It is as long as the box is wide, so balls can only get past it on the upswing.
        let blade = format!("(center: (2, 2.3), length: 3.9, angle: 0, spin: {spin}),");
        let mut world = pile(16, 8, SANDY, "", &blade);
        let sides = |world: &World| {
            let (from, to) = (DVec2::from(world.line(0).from), DVec2::from(world.line(0).to));
            let side = |pos: DVec2| {
                let beside = pos.distance(from.midpoint(to)) < 1.5;
                beside.then(|| (to - from).perp_dot(pos - from) > 0.0)
            };
            world.balls().map(|ball| side(ball.pos.into())).collect::<Vec<_>>()
        };
        while world.time() < 8.0 {
            let before = sides(&world);
            world.step();
            let crossed = before
                .iter()
                .zip(sides(&world))
                .any(|(a, b)| a.zip(b).is_some_and(|(a, b)| a != b));
            assert!(!crossed && world.all_inside((4.0, 20.0), 0.6 + 1e-6));
        }
        assert!(world.energy().from_lines > 1000.0);
    }
}

#[test]
fn a_press_stalls_on_a_pile() {
    let press = "(center: (2, 3), length: 4.4, shake: (amplitude: (0, -3), frequency: 0.05)),";
    let mut world = pile(16, 10, SANDY, "", press);
    world.run_to(6.0);
    let height = world.line(0).from[1];
    assert!(world.line(0).stalled && height > 1.2, "{height}");
    assert!(world.all_inside((4.0, height), 0.6) && world.worst_overlap() < 0.5);
}

#[test]
fn hundreds_of_balls_on_one_spot_spread_calmly() {
    for gravity in [0.0, 9.81] {
        let laws =
            format!("gravity: (0, -{gravity}), bounce: 0.7, walls: (min: (0, 0), max: (10, 10))");
        let mut world = world(&laws, &["pos: (5, 3)"; 400], &[]);
        let fall_speed = f64::sqrt(2.0 * gravity * 10.0);
        while world.time() < 10.0 {
            world.step();
            assert!(world.top_speed() <= fall_speed && world.all_inside((10.0, 10.0), 0.6));
        }
        assert!(
            world.worst_overlap() < if gravity == 0.0 { 0.002 } else { 0.25 },
            "{}",
            world.worst_overlap()
        );
    }
}

#[test]
fn a_large_elastic_heap_stands_exactly_and_says_so_if_it_is_made_a_pile() {
    let heap = |ball: &str| {
        parse(&format!(
            "(world: (bounce: 1, walls: (min: (0, 0), max: (4.1, 9))),
              grids: [(ball: (pos: (0.1, 0.1), radius: 0.1, {ball}), columns: 20, rows: 20,
                       step: (0.2, 0.17320508075688773), stagger: 0.1)])"
        ))
    };
    let energy = heap("").energy().total();
    assert_near(heap("").run_to(20.0).energy().total(), energy, 1e-12 * energy);

    let mut world = heap("piled: true");
    world.run_with_fallbacks_to(20.0);
    assert!(world.fallback_reasons().any(|(reason, _)| reason == "elastic balls in a pile"));
    assert!(world.energy().total() <= energy);
    assert_firm(&world);
}
