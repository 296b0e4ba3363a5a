//! Mutual attraction and drag.

use carom::{Command, World};
use glam::DVec2;

use crate::bench::*;

fn points(attraction: f64, balls: &[&str]) -> World {
    let balls: Vec<_> = balls.iter().map(|ball| format!("{ball}, solid: false")).collect();
    world(&format!("attraction: {attraction}"), &balls, &[])
}

/// The time and distance of each nearest approach of balls 0 and 1.
fn close_passes(world: &mut World, until: f64) -> Vec<(f64, f64)> {
    let state = |world: &World| {
        let (offset, vel) = (world.pos(1) - world.pos(0), world.vel(1) - world.vel(0));
        (world.time(), offset.length(), offset.normalize().dot(vel))
    };
    let mut passes = Vec::new();
    while world.time() < until {
        let (time, distance, parting) = state(world);
        world.step();
        let (later, _, then) = state(world);
        if parting < 0.0 && then >= 0.0 {
            let wait = (later - time) * parting / (parting - then);
            passes.push((time + wait, distance + 0.5 * parting * wait));
        }
    }
    passes
}

#[test]
fn sun_and_earth_circle_their_common_centre() {
    let balls = ["pos: (2, 1.5), vel: (0, -0.03), mass: 20", "pos: (3, 1.5), vel: (0, 0.6)"];
    // Solid balls within walls take other slices through the tick, to the same end.
    let walled = world("attraction: 0.0432, walls: (min: (0, 0), max: (4, 3))", &balls, &[]);
    for mut world in [points(0.0432, &balls), walled] {
        let passes = close_passes(&mut world, 10.0);
        assert_at(world.pos(1), (2.9924009, 1.4206707), 1e-6);
        assert_near(passes[2].0 - passes[1].0, 3.377523, 1e-4);
        assert_near(passes[0].1, 0.28, 1e-5);
        assert_at(world.momentum().into(), (0.0, 0.0), 1e-12);
    }
}

#[test]
fn an_ellipse_keeps_its_energy_for_a_thousand_orbits() {
    let mut world = points(1.0, &["pos: (0, 0), fixed: true", "pos: (1, 0), vel: (0, 0.5)"]);
    let passes = close_passes(&mut world, 2714.081);
    assert_near((passes[999].0 - passes[0].0) / 999.0, 2.714081, 1e-6);
    assert_near(passes.iter().map(|pass| pass.1).fold(0.0, f64::max), 1.0 / 7.0, 1e-3);
    assert_near(world.energy().total(), -0.875, 0.875e-9);
    assert_eq!((world.pos(0), world.fallbacks()), (DVec2::ZERO, 0));
}

#[test]
fn three_bodies_chase_each_other_round_the_figure_eight() {
    let mut world = points(
        1.0,
        &[
            "pos: (0.97000436, -0.24308753), vel: (0.466203685, 0.43236573)",
            "pos: (-0.97000436, 0.24308753), vel: (0.466203685, 0.43236573)",
            "pos: (0, 0), vel: (-0.93240737, -0.86473146)",
        ],
    );
    assert_at(world.run_to(60.0).pos(0), (-0.9193179, -0.2829251), 1e-5);
}

#[test]
fn burraus_problem_ends_in_a_pair_and_an_escape() {
    let mut world =
        points(1.0, &["pos: (1, 3), mass: 3", "pos: (-2, -1), mass: 4", "pos: (1, -1), mass: 5"]);
    let energy = world.energy().total();
    assert_near(energy, -12.816667, 1e-6);
    world.run_to(10.0);
    for (index, pos) in
        [(0.778480, 0.141392), (-2.025092, 0.097219), (1.152986, -0.162611)].into_iter().enumerate()
    {
        assert_at(world.pos(index), pos, 1e-5);
    }
    assert_near(world.run_to(70.0).energy().total(), energy, 1e-8 * -energy);
    assert!(world.pos(0).length() > 20.0 && world.pos(0).dot(world.vel(0)) > 0.0);
    assert!(world.pos(1).distance(world.pos(2)) < 1.2);
}

#[test]
fn solid_balls_clump() {
    let balls = ["pos: (-2, 0), radius: 0.5", "pos: (2, 0), radius: 0.5"];
    let mut world = world("attraction: 1, bounce: 0.5", &balls, &[]);
    assert_near(world.run_to(30.0).pos(0).distance(world.pos(1)), 1.0, 1e-6);
    assert!(world.top_speed() < 1e-9);
}

#[test]
fn attracting_balls_that_bounce_keep_their_energy() {
    let balls = [
        "pos: (1, 1), radius: 0.3, mass: 2",
        "pos: (3, 1.2), vel: (0, 0.1), radius: 0.2",
        "pos: (2, 2.5), vel: (2, 1)",
    ];
    let mut world = world("attraction: 1, walls: (min: (0, 0), max: (4, 3))", &balls, &[]);
    let energy = world.energy().total();
    assert_near(world.run_to(100.0).energy().total(), energy, 1e-6);
    assert!(world.impacts() > 50 && world.all_inside((4.0, 3.0), 1e-9));
}

#[test]
fn a_cloud_of_solid_balls_gathers_into_one_heap() {
    let mut world = parse(
        "(world: (gravity: (0, 0), attraction: 0.02, bounce: 0.3, friction: 0.3),
          grids: [(ball: (pos: (-3.8, -3.8), radius: 0.1), columns: 20, rows: 20, step: (0.4, 0.4), jitter: 0.08)])",
    );
    world.run_to(25.0);
    let in_heap = world.balls().filter(|ball| DVec2::from(ball.pos).length() < 2.5).count();
    assert!(in_heap >= 395 && world.worst_overlap() < 0.25, "{in_heap}, {}", world.worst_overlap());
    assert!(DVec2::from(world.momentum()).length() < 0.1, "{:?}", world.momentum());
}

#[test]
fn a_disc_of_many_keeps_its_energy() {
    let mut world = parse(
        "(world: (gravity: (0, 0), attraction: 1, softening: 0.1),
          balls: [(pos: (0, 0), mass: 100, solid: false)],
          rings: [(ball: (pos: (0, 0), mass: 0.01, radius: 0.02, solid: false), count: 1000, inner: 2, outer: 8)])",
    );
    let energy = world.energy().total();
    assert_near(world.run_to(5.0).energy().total(), energy, 2e-3 * -energy);
}

#[test]
fn a_collapsing_cloud_of_thousands_keeps_its_momentum_and_energy() {
    let mut world = parse(
        "(world: (gravity: (0, 0), attraction: 0.01, softening: 0.2, rate: 240),
          grids: [(ball: (pos: (0, 0), radius: 0.02, solid: false), columns: 60, rows: 40, step: (0.2, 0.2), jitter: 0.1)])",
    );
    let energy = world.energy().total();
    world.run_to(2.0);
    let motion: f64 = world.balls().map(|ball| DVec2::from(ball.vel).length()).sum();
    assert!(DVec2::from(world.momentum()).length() < 1e-6 * motion, "{:?}", world.momentum());
    assert_near(world.energy().total(), energy, 2e-5 * -energy);
}

#[test]
fn two_centres_that_meet_stay_finite_and_say_so() {
    let mut head_on = points(1.0, &["pos: (-1, 0)", "pos: (1, 0)"]);
    assert!(head_on.run_with_fallbacks_to(5.0).fallbacks() > 0 && head_on.top_speed().is_finite());
    let mut one_spot = points(1.0, &["pos: (1, 0)", "pos: (1, 0)"]);
    assert_eq!(one_spot.run_to(1.0).top_speed(), 0.0);
}

#[test]
fn attraction_wakes_sleepers_and_forgets_removed_balls() {
    let mut world = points(0.0, &["pos: (0, 0)", "pos: (1, 0)", "pos: (-1, 0)"]);
    assert!(world.run_to(1.0).nth_ball(0).asleep);
    world.apply(Command::RemoveBall(world.nth_ball(2).id)).unwrap();
    world.apply(Command::SetAttraction(0.06)).unwrap();
    world.step();
    assert_at(world.vel(0), (0.001, 0.0), 1e-7);
}

#[test]
fn drag_slows_a_ball_exponentially_through_its_bounces() {
    let laws = "drag: 0.5, walls: (min: (0, 0), max: (2, 2))";
    let mut world = world(laws, &["pos: (1, 1), vel: (30, 40)"], &[]);
    assert_near(world.run_to(4.0).top_speed(), 50.0 * (-2f64).exp(), 1e-9);
    assert!(world.impacts() > 10);
}

#[test]
fn drag_gives_a_terminal_speed() {
    for drag in [1.0, 20.0] {
        let mut world = world(&format!("{G10}, drag: {drag}"), &["pos: (0, 0)"], &[]);
        assert_at(world.run_to(20.0).vel(0), (0.0, -10.0 / drag), 1e-3 * 10.0 / drag);
    }
}

#[test]
fn a_ring_orbits_the_mass_inside_it_however_that_is_listed() {
    let ring = |seed: u32| {
        let (x, inner) = ([0.0, 0.0, 0.0, 1.5][seed as usize % 4], f64::from(seed % 5));
        format!(
            "(ball: (pos: ({x}, 0), mass: {}), count: 20, inner: {inner}, outer: {}, seed: {seed})",
            1 + seed,
            inner + 2.0
        )
    };
    let rings = (0..30).map(ring).collect::<Vec<_>>().join(",");
    let world = parse(&format!(
        "(world: (attraction: 2), balls: [(pos: (0.1, 0), mass: 9)], rings: [{rings}])"
    ));
    let balls: Vec<_> = world.balls().collect();
    for (place, ball) in balls.iter().enumerate().skip(1) {
        let centre = DVec2::X * [0.0, 0.0, 0.0, 1.5][(place - 1) / 20 % 4];
        let distance = |ball: &carom::Ball| centre.distance(ball.pos.into());
        let inside = balls[..place].iter().filter(|it| distance(it) < distance(ball));
        let speed = (2.0 * inside.map(|it| it.mass).sum::<f64>() / distance(ball)).sqrt();
        assert_near(DVec2::from(ball.vel).length(), speed, 1e-9);
    }
}

/// Among so many the pulls are summed in `f32`, and not always held against the true ways.
#[test]
fn hundreds_keep_their_energy_in_every_tick_wherever_they_are() {
    let grid = |(x, ball): (f64, &str), side: u32| {
        format!(
            "(ball: (pos: ({x}, 0), radius: 0.02, {ball}), columns: {side}, rows: {side},
              step: (0.2, 0.2), jitter: 0.07),"
        )
    };
    let (loose, solid) = ("solid: false", "solid: true");
    for (side, softening, grids) in [
        (18, 0.1, &[(0.0, loose)][..]),
        (18, 0.0, &[(0.0, solid)]),
        (20, 0.01, &[(1e4, loose)]),
        (15, 0.05, &[(0.0, loose), (1e4, "solid: false, mass: 0.01")]),
        (31, 0.02, &[(0.0, loose)]),
    ] {
        let grids: String = grids.iter().map(|&it| grid(it, side)).collect();
        let mut world = parse(&format!(
            "(world: (gravity: (0, 0), bounce: 1, attraction: 0.02, softening: {softening}),
              grids: [{grids}])"
        ));
        let share = 2e-9 * (world.balls().len() as f64 / 50.0).powi(2);
        let mut before = exact_energy(world.run_to(0.2), 0.02, softening);
        while world.time() < 1.2 {
            world.step();
            let (energy, kinetic) = (exact_energy(&world, 0.02, softening), world.energy().kinetic);
            let error = (energy - std::mem::replace(&mut before, energy)) / kinetic / share;
            assert!(error.abs() < 1.0, "{error} at {} s, with {side} a side", world.time());
        }
    }
}

/// The world's own figure for so many comes from the multipole method.
fn exact_energy(world: &World, attraction: f64, softening: f64) -> f64 {
    let balls: Vec<_> = world.balls().map(|it| (DVec2::from(it.pos), it.mass)).collect();
    let pairs = (0..balls.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let depths = pairs.map(|(a, b)| {
        let squared = balls[a].0.distance_squared(balls[b].0) + softening * softening;
        balls[a].1 * balls[b].1 / squared.sqrt()
    });
    world.energy().kinetic - attraction * depths.sum::<f64>()
}
