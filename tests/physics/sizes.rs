//! Touching and linked balls, in numbers on both sides of every threshold and with any masses.

use carom::World;
use glam::DVec2;

use crate::bench::*;

const ROW_HEIGHT: f64 = 0.4330127018922193;

fn scene(
    laws: &str,
    balls: impl Iterator<Item = String>,
    links: impl Iterator<Item = String>,
) -> World {
    let balls: String =
        balls.enumerate().map(|(name, it)| format!(r#"(name: "{name}", {it}),"#)).collect();
    parse(&format!("(world: ({laws}), balls: [{balls}], links: [{}])", links.collect::<String>()))
}

fn loose(laws: &str, balls: impl Iterator<Item = String>) -> World {
    scene(laws, balls, std::iter::empty())
}

fn ball_end(index: usize) -> String {
    format!(r#"Ball("{index}")"#)
}

/// The row of each ball of a triangle, and how far it is from the middle of that.
fn triangle(rows: u32) -> impl Iterator<Item = (f64, f64)> {
    (0..rows).flat_map(|row| {
        (0..=row).map(move |it| (row.into(), 0.5 * f64::from(it) - 0.25 * f64::from(row)))
    })
}

#[track_caller]
fn assert_stands(world: &mut World) {
    let places: Vec<_> = world.balls().map(|ball| ball.pos).collect();
    world.run_to(2.0);
    world.balls().zip(places).for_each(|(ball, place)| assert_at(ball.pos.into(), place, 1e-6));
}

/// Returns the share of the top kinetic energy that was lost.
#[track_caller]
fn assert_holds_together(world: &mut World, seconds: f64) -> f64 {
    let (start, mut kinetic) = (world.energy().total(), 0.0);
    while world.time() < seconds {
        world.step();
        kinetic = world.energy().kinetic.max(kinetic);
        let (gain, strain, time) =
            (world.energy().total() - start, world.worst_strain(), world.time());
        assert!(gain < 2e-5 * kinetic && strain < 1e-4, "gain {gain}, strain {strain} at {time} s");
    }
    (start - world.run_to(seconds).energy().total()) / kinetic
}

#[test]
fn a_stack_stands_under_any_mass() {
    for count in [2, 3, 16, 17, 33, 129, 201] {
        for mass in [1.0, 3e3, 1e6] {
            let ball = |it| {
                format!(
                    "pos: (0, {}), mass: {}",
                    0.25 + 0.5 * f64::from(it),
                    if it + 1 == count { mass } else { 1.0 }
                )
            };
            assert_stands(&mut loose("walls: (min: (-9, 0), max: (9, 200))", (0..count).map(ball)));
        }
    }
}

#[test]
fn a_pyramid_between_walls_stands_under_any_mass_and_with_any_friction() {
    for rows in [3, 5, 6, 8, 10, 14] {
        for (mass, friction) in [(1.0, 0.4), (1e3, 0.9), (1e6, 0.0), (1e6, 0.1), (1e6, 0.4)] {
            let side = 0.25 * f64::from(rows);
            let balls = triangle(rows).map(|(row, x)| {
                let y = 0.25 + (f64::from(rows - 1) - row) * ROW_HEIGHT;
                format!("pos: ({x}, {y}), mass: {}", if row == 0.0 { mass } else { 1.0 })
            });
            assert_stands(&mut loose(
                &format!("friction: {friction}, walls: (min: (-{side}, 0), max: ({side}, 50))"),
                balls,
            ));
        }
    }
}

/// A row of touching balls, and one that comes at it with a momentum of one for each of them.
fn struck_row(count: u32, bounce: f64) -> World {
    let row = (1..count).map(|it| format!("pos: ({}, 0)", 0.5 * f64::from(it)));
    let first = format!("pos: (-1, 0), vel: ({count}, 0)");
    loose(&format!("gravity: (0, 0), bounce: {bounce}"), std::iter::once(first).chain(row))
}

#[test]
fn a_dead_row_moves_off_as_one() {
    for count in [3, 16, 17, 18, 33, 129, 201, 1200] {
        struck_row(count, 0.0)
            .run_to(1.0)
            .balls()
            .for_each(|ball| assert_at(ball.vel.into(), (1.0, 0.0), 1e-9));
    }
}

#[test]
fn a_cradle_of_any_length_sends_off_only_its_last_ball() {
    for count in [3, 17, 129, 200, 1200] {
        let mut world = struck_row(count, 1.0);
        for (place, ball) in (1..).zip(world.run_to(1.0).balls()) {
            assert_at(
                ball.vel.into(),
                (if place == count { count.into() } else { 0.0 }, 0.0),
                1e-9,
            );
        }
    }
}

#[test]
fn a_rack_breaks_symmetrically() {
    for (rows, laws) in [5, 6, 7, 9, 20]
        .into_iter()
        .flat_map(|rows| ["0", "0.5", "0.95", "1", "0.9, friction: 0.05"].map(|it| (rows, it)))
    {
        let rack = triangle(rows).map(|(row, y)| format!("pos: ({}, {y})", row * ROW_HEIGHT));
        let cue = "pos: (-1, 0), vel: (8, 0)".to_owned();
        let mut world =
            loose(&format!("gravity: (0, 0), bounce: {laws}"), std::iter::once(cue).chain(rack));
        world.run_to(0.5);
        for ball in world.balls() {
            let mirrored = DVec2::new(ball.pos[0], -ball.pos[1]);
            let miss = world
                .balls()
                .map(|twin| mirrored.distance(twin.pos.into()))
                .fold(f64::INFINITY, f64::min);
            assert!(miss < 1e-6, "{rows} rows at bounce {laws} are off by {miss}");
        }
    }
}

/// Four metres of it, let go at 60° from hanging.
fn chain(kind: &str, count: usize, last_mass: f64) -> World {
    let step = DVec2::from_angle(-30f64.to_radians()) * 4.0 / count as f64;
    let ball = |it: usize| {
        let mass = if it == count { last_mass } else { 1.0 };
        format!("pos: {}, radius: {}, mass: {mass}", step * it as f64, 0.3 * step.length())
    };
    let link = |it: usize| {
        format!(
            "{kind}(a: {}, b: {}),",
            it.checked_sub(1).map_or("Point(0, 0)".into(), ball_end),
            ball_end(it)
        )
    };
    scene("bounce: 0.3", (1..=count).map(ball), (0..count).map(link))
}

#[test]
fn a_chain_swings_alike_whatever_its_number_of_links() {
    let tips = [128, 129, 1000].map(|count| {
        let mut world = chain("Rod", count, 1.0);
        assert!(assert_holds_together(&mut world, 2.0) < 2e-3);
        world.pos(count - 1)
    });
    assert_at(tips[1], tips[0], 2e-3);
    assert_at(tips[2], tips[0], 0.05);
    assert!(assert_holds_together(&mut chain("Rope", 129, 1.0), 2.0) < 2e-3);
}

#[test]
fn a_light_chain_under_a_heavy_bob_is_a_pendulum() {
    let bob = chain("Rod", 1, 1e6).run_to(2.0).pos(0);
    for (kind, count) in [("Rod", 3), ("Rod", 40), ("Rope", 40), ("Rod", 140)] {
        let mut world = chain(kind, count, 1e6);
        assert!(assert_holds_together(&mut world, 2.0) < 1e-4);
        assert_at(world.pos(count - 1), bob, 5e-3);
    }
}

#[test]
fn a_net_keeps_its_lengths_hung_by_its_edge_or_by_its_corners() {
    for (side, by_corners) in [(8, false), (11, true), (12, false), (20, false), (20, true)] {
        let is_fixed = |it: usize| it < side && (!by_corners || it == 0 || it == side - 1);
        let ball = |it: usize| {
            let (x, y) = ((it % side) as f64, (it / side) as f64);
            format!(
                "pos: ({}, {}), vel: ({}, 0), radius: 0.05, fixed: {}",
                0.25 * x,
                -0.25 * y,
                0.1 * y,
                is_fixed(it)
            )
        };
        let across = (0..side * side)
            .filter(|it| it % side > 0 && (by_corners || *it >= side))
            .map(|it| (it - 1, it));
        let pairs = across.chain((side..side * side).map(|it| (it - side, it)));
        let rods = pairs.map(|(a, b)| format!("Rod(a: {}, b: {}),", ball_end(a), ball_end(b)));
        assert_holds_together(&mut scene("bounce: 0.3", (0..side * side).map(ball), rods), 1.5);
    }
}

#[test]
fn a_long_bridge_catches_two_tonnes() {
    for (kind, count, sag) in
        [("Rod", 120, 1.0), ("Rod", 140, 1.0), ("Rope", 140, 1.0), ("Rod", 140, 0.0)]
    {
        let place = |it: usize| {
            DVec2::new(
                0.1 * it as f64,
                -4.0 * sag * (it * (count - it)) as f64 / (count * count) as f64,
            )
        };
        let load = format!("pos: ({}, 1), radius: 0.5, mass: 2000", 0.05 * count as f64 + 0.02);
        let deck = (1..count).map(|it| format!("pos: {}, radius: 0.045", place(it)));
        let end = |it: usize| {
            if it.is_multiple_of(count) {
                format!("Point({}, 0)", place(it).x)
            } else {
                ball_end(it)
            }
        };
        let links = (0..count).map(|it| format!("{kind}(a: {}, b: {}),", end(it), end(it + 1)));
        let mut world = scene("bounce: 0.3", std::iter::once(load).chain(deck), links);
        assert_holds_together(&mut world, 2.0);
        assert!(world.pos(0).y > -sag, "{kind} {count}: {}", world.pos(0));
    }
}

#[test]
fn a_pendulum_keeps_its_energy_however_quickly_it_swings() {
    for gravity in [10.0, 5e3, 5e4] {
        let rod = format!("Rod(a: Point(0, 0), b: {}),", ball_end(0));
        let mut world = scene(
            &format!("gravity: (0, -{gravity})"),
            ["pos: (0.7, 0), radius: 0.05".into()].into_iter(),
            [rod].into_iter(),
        );
        assert_near(world.run_to(20.0).energy().total(), 0.0, 1e-3 * gravity * 0.7);
    }
}

#[test]
fn a_few_balls_tumble_in_a_drum_as_a_few_more_do() {
    let [rigid, soft] = [16, 20].map(|count| {
        let mut world = parse(&format!(
            "(world: (friction: 0.4, bounce: 0.3), parts: [Polygon(center: (0, 0), radius: 2.2, sides: 8, line: (spin: 40))],
              grids: [(ball: (pos: (-0.85, -1.1)), columns: 4, rows: {}, step: (0.55, 0.55), jitter: 0.01)])",
            count / 4
        ));
        world.run_to(4.0).balls().map(|ball| DVec2::from(ball.pos)).sum::<DVec2>() / f64::from(count)
    });
    assert_at(soft, rigid, 0.25);
}
