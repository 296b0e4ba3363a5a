//! Attraction and springs keep their error small for any number of balls, through any impacts.

use std::f64::consts::TAU;

use carom::{Scene, World};
use glam::DVec2;

use crate::bench::*;

fn gallery(name: &str, setting: &str) -> World {
    let mut scene = Scene::built_in(name).unwrap();
    scene.set([setting]).unwrap();
    World::new(&scene)
}

#[track_caller]
fn assert_keeps_energy(mut world: World, seconds: f64, share: f64) -> World {
    let energy = world.energy().total();
    for look in 1..=10 {
        assert_near(
            world.run_to(seconds * f64::from(look) / 10.0).energy().total(),
            energy,
            share * energy.abs(),
        );
    }
    world
}

/// A pile may give back what its overlaps hold, so a tick may gain this `share`.
#[track_caller]
fn assert_only_loses(mut world: World, seconds: f64, share: f64) {
    let start = world.energy().total();
    while world.time() < seconds {
        let before = world.energy();
        world.step();
        let gain = world.energy().total()
            - before.total()
            - (world.energy().from_lines - before.from_lines);
        assert!(gain < share * start.abs(), "{gain} at {} s", world.time());
    }
    assert!(world.run_to(seconds).energy().total() < start);
}

#[test]
fn elastic_balls_bounce_on_a_planet_for_good() {
    for (count, seconds) in [(3, 20.0), (39, 10.0), (45, 60.0), (200, 5.0), (1100, 1.5)] {
        let moon = |it: u32| {
            let pos = DVec2::from_angle(TAU * f64::from(it) / f64::from(count))
                * (2.0 + f64::from(it * 7 % 23) / 10.0);
            format!("pos: {pos}, radius: 0.004, mass: 0.01")
        };
        let balls: Vec<_> =
            (0..count).map(moon).chain(["pos: (0, 0), radius: 1, mass: 100".into()]).collect();
        assert!(
            assert_keeps_energy(world("attraction: 1", &balls, &[]), seconds, 1e-4).impacts()
                > count.into()
        );
    }
}

#[test]
fn a_cluster_of_points_needs_no_softening() {
    for (columns, rows, seconds) in [(8, 5, 2.0), (7, 6, 3.0), (15, 14, 0.5), (35, 30, 0.2)] {
        let cluster = parse(&format!(
            "(world: (gravity: (0, 0), attraction: 1),
              grids: [(ball: (pos: (0, 0), solid: false), columns: {columns}, rows: {rows}, step: (1, 1), jitter: 0.3, speed: 1.5)])"
        ));
        assert_keeps_energy(cluster, seconds, 1e-4);
    }
}

#[test]
fn a_forty_first_ball_changes_an_orbit_little() {
    let [few, many] = [38, 39].map(|dust: u32| {
        let dust = (0..dust).map(|it| format!("pos: ({}, 900), mass: 1e-9", 10 * it));
        let pair = ["pos: (0, 0), mass: 10".to_owned(), "pos: (1, 0), vel: (0, 2)".into()];
        world("attraction: 1", &pair.into_iter().chain(dust).collect::<Vec<_>>(), &[])
            .run_to(2.0)
            .pos(1)
    });
    assert_at(many, few, 2e-3);
}

#[test]
fn a_gas_that_attracts_itself_keeps_its_energy() {
    assert_keeps_energy(gallery("gas", "world.attraction=1"), 1.5, 1e-5);
    assert_keeps_energy(gallery("gas", "world.attraction=0.27"), 3.0, 1e-5);
}

#[test]
fn rough_balls_that_clump_only_lose_energy() {
    // The first two are rigid groups that friction wedges, and the others are piles.
    for (columns, rows, share) in [(3, 3, 1e-6), (4, 4, 1e-6), (6, 4, 1e-4), (7, 6, 1e-4)] {
        for laws in ["gravity: (0, 0)", "walls: (min: (0, 0), max: (16, 9))"] {
            let clump = parse(&format!(
                "(world: ({laws}, friction: 0.3, bounce: 0.5, attraction: 3),
                  grids: [(ball: (pos: (6, 0.25)), columns: {columns}, rows: {rows}, step: (0.55, 0.55), stagger: 0.2)])"
            ));
            assert_only_loses(clump, 1.5, share);
        }
    }
    assert_only_loses(gallery("maze", "world.attraction=10"), 2.0, 1e-6);
}

/// It jams a few ticks after it has formed, in a way that hangs on the last digits.
#[test]
fn a_young_pile_gives_back_nothing_of_its_first_blow() {
    for stagger in (0..8).map(|it| 0.2 + 1e-7 * f64::from(it)) {
        let clump = parse(&format!(
            "(world: (walls: (min: (0, 0), max: (16, 9)), friction: 0.3, bounce: 0.5, attraction: 3),
              grids: [(ball: (pos: (6, 0.25)), columns: 7, rows: 6, step: (0.55, 0.55), stagger: {stagger})])"
        ));
        assert_only_loses(clump, 0.5, 1e-4);
    }
}

#[test]
fn pendulums_that_pass_through_each_other_attract_without_a_fallback() {
    assert_keeps_energy(gallery("double-pendulum", "world.attraction=0.01"), 10.0, 1e-4);
}

#[test]
fn a_pair_that_drag_winds_tight_is_followed_to_the_end() {
    let mut world = gallery("burrau", "world.drag=0.1");
    let energy = world.run_to(60.0).energy();
    assert!(
        energy.total() < -1e5 && energy.unexplained.abs() < 1e-5 * -energy.total(),
        "{energy:?}"
    );
}

#[test]
fn a_pass_of_any_closeness_keeps_the_energy() {
    for speed in [1e-2, 1e-4, 1e-6, 1e-9] {
        let balls = [
            "pos: (-1, 0), solid: false".to_owned(),
            format!("pos: (1, 0), vel: (0, {speed}), solid: false"),
        ];
        let mut world = assert_keeps_energy(world("attraction: 1", &balls, &[]), 4.0, 1e-7);
        // They swing round each other, and come back to where they began after one period.
        assert_near(world.run_to(TAU / 2f64.sqrt()).pos(1).x, 1.0, 1e-3);
    }
}

fn on_spring(ball: &str, spring: &str, laws: &str) -> World {
    parse(&format!(
        r#"(world: ({laws}), balls: [(name: "bob", radius: 0.1, {ball})],
            links: [Spring(a: Point(0, 0), b: Ball("bob"), length: 1, {spring})])"#
    ))
}

#[test]
fn a_strong_damper_creeps_as_the_textbook_says() {
    for (mass, damping) in [(1.0, 50.0), (0.003, 50.0), (1e-5, 50.0), (0.003, 5e3)] {
        let spring = format!("stiffness: 10, damping: {damping}");
        let mut world =
            on_spring(&format!("pos: (1.3, 0), mass: {mass}"), &spring, "gravity: (0, 0)");
        let root = f64::sqrt(damping * damping - 40.0 * mass);
        let (slow, fast) = (20.0 / (damping + root), (damping + root) / (2.0 * mass));
        let stretch = 0.3 * fast / (fast - slow) * (-5.0 * slow).exp();
        assert_near(world.run_to(5.0).pos(0).x, 1.0 + stretch, 1e-5);
        assert_near(world.vel(0).x, -slow * stretch, 1e-5);
    }
}

#[test]
fn a_stiff_spring_swings_like_a_rod() {
    let mut rod = parse(
        r#"(balls: [(name: "bob", pos: (1, 0))], links: [Rod(a: Point(0, 0), b: Ball("bob"))])"#,
    );
    for stiffness in [1e6, 1e8, 1e11] {
        let mut world = on_spring("pos: (1, 0)", &format!("stiffness: {stiffness}"), "");
        assert_at(world.run_to(1.0).pos(0), rod.run_to(1.0).pos(0), 1e-3);
        assert_near(world.energy().total(), 0.0, 1e-6);
    }
}

#[test]
fn a_jelly_of_many_keeps_its_energy_as_it_bounces() {
    let balls: String = (0..49)
        .map(|it| {
            format!(
                r#"(name: "{it}", pos: ({}, {}), radius: 0.1),"#,
                f64::from(it % 7 * 5 + it / 7) / 10.0,
                f64::from(it / 7) / 2.0
            )
        })
        .collect();
    let pairs = (0..49)
        .flat_map(|it| [1, 7, 8].map(|step| (it, it + step)))
        .filter(|&(a, b)| b < 49 && b % 7 >= a % 7);
    let springs: String = pairs
        .map(|(a, b)| format!(r#"Spring(a: Ball("{a}"), b: Ball("{b}"), stiffness: 3000),"#))
        .collect();
    let jelly = parse(&format!(
        "(world: (bounce: 1, walls: (min: (-3, -1), max: (9, 9))), balls: [{balls}], links: [{springs}])"
    ));
    assert!(assert_keeps_energy(jelly, 2.0, 1e-6).impacts() > 20);
}
