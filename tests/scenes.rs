//! The built-in scenes do what they say they do.

use std::collections::BTreeSet;
use std::fs;

use carom::{Command, Scene, World};
use glam::DVec2;

/// These cost seconds to run, so they are run once, each by a test of its own.
const CROWDS: [&str; 5] = ["shock-wave", "galton", "hourglass", "pile", "disc"];

fn scene(name: &str) -> Scene {
    Scene::built_in(name).unwrap_or_else(|| panic!("{name} does not load"))
}

fn world(name: &str) -> World {
    World::new(&scene(name))
}

#[track_caller]
fn run_until(world: &mut World, time: f64) {
    let last_tick = (time * f64::from(world.settings().rate)).round() as u64;
    while world.ticks() < last_tick {
        world.step();
    }
    assert_eq!(world.fallbacks(), 0);
}

/// Runs for a minute, and looks at the world ten times a second.
fn watch(name: &str, mut look: impl FnMut(&World)) {
    let mut world = world(name);
    for tenths in 1..=600 {
        run_until(&mut world, f64::from(tenths) / 10.0);
        look(&world);
    }
}

fn ball<'a>(world: &'a World, name: &str) -> carom::Ball<'a> {
    world.balls().find(|ball| ball.name == Some(name)).unwrap()
}

fn place(world: &World, name: &str) -> DVec2 {
    ball(world, name).pos.into()
}

fn speed(world: &World, name: &str) -> f64 {
    DVec2::from(ball(world, name).vel).length()
}

fn movable_places(world: &World) -> Vec<DVec2> {
    world.balls().filter(|ball| !ball.fixed).map(|ball| ball.pos.into()).collect()
}

#[test]
fn every_file_is_built_in_and_says_what_it_is() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes")).unwrap();
    let mut names = BTreeSet::new();
    for path in folder.map(|entry| entry.unwrap().path()) {
        let scene = Scene::load(&path).unwrap_or_else(|error| panic!("{error}"));
        assert!(!scene.name().is_empty() && !scene.about().is_empty(), "{}", path.display());
        names.insert(path.file_stem().unwrap().to_str().unwrap().to_owned());
    }
    assert_eq!(names, Scene::built_in_names().map(str::to_owned).collect());
}

#[test]
fn the_small_scenes_run_for_a_minute_without_a_fallback() {
    for name in Scene::built_in_names().filter(|name| !CROWDS.contains(name)) {
        println!("{name}");
        run_until(&mut world(name), 60.0);
    }
}

#[test]
fn every_slider_works_at_both_its_ends() {
    for scene in Scene::built_in_names().map(scene) {
        for (index, slider) in scene.sliders().enumerate() {
            assert!((slider.min..=slider.max).contains(&slider.value), "{}", slider.label);
            for end in [slider.min, slider.max] {
                let mut changed = scene.clone();
                changed.set_slider(index, end).unwrap();
                run_until(&mut World::new(&changed), 10.0);
            }
        }
    }
}

#[test]
fn balls_still_come_down_the_ramps_after_half_a_minute() {
    let mut world = world("ramps");
    run_until(&mut world, 30.0);
    assert!(movable_places(&world).iter().any(|at| (2.0..9.0).contains(&at.y)));
}

#[test]
fn the_balls_of_the_momentum_lab_meet_off_centre() {
    let mut world = world("momentum");
    let before = DVec2::from(world.momentum());
    while world.impacts() == 0 {
        world.step();
    }
    assert!(ball(&world, "red").vel[1] < -0.1 && ball(&world, "blue").vel[1] > 0.1);
    assert!(before.abs_diff_eq(world.momentum().into(), 1e-9));
}

#[test]
fn the_pile_comes_to_rest_as_a_heap() {
    let mut world = world("pile");
    run_until(&mut world, 60.0);
    assert_eq!(world.energy().kinetic, 0.0);
    let places = movable_places(&world);
    let height_at = |x: f64| {
        places.iter().filter(|at| (at.x - x).abs() < 1.0).map(|at| at.y).fold(0.0, f64::max)
    };
    assert!(height_at(12.0) > 2.0 * height_at(2.0).max(height_at(22.0)));
}

#[test]
fn the_hourglass_runs_out_and_runs_back() {
    let mut world = world("hourglass");
    run_until(&mut world, 14.0);
    assert!(movable_places(&world).iter().all(|at| (-6.0..0.0).contains(&at.y)));
    world.apply(Command::SetGravity([0.0, 9.81])).unwrap();
    run_until(&mut world, 28.0);
    assert!(movable_places(&world).iter().all(|at| (0.0..6.0).contains(&at.y)));
}

#[test]
fn the_galton_board_fills_its_bins_into_a_bell_curve() {
    const BIN_WIDTH: f64 = 0.4;
    const BIN_HEIGHT: f64 = 3.4;
    let mut world = world("galton");
    run_until(&mut world, 22.0);
    let places = movable_places(&world);
    assert!(places.iter().all(|at| at.y < BIN_HEIGHT), "it jammed");

    let bins: Vec<_> = places.iter().map(|at| (at.x / BIN_WIDTH).round()).collect();
    let total = bins.len() as f64;
    let variance = bins.iter().map(|bin| bin * bin).sum::<f64>() / total;
    assert!((2.0..6.0).contains(&variance), "{variance}");
    for bin in (-8..=8).map(f64::from) {
        let density = (-bin * bin / (2.0 * variance)).exp();
        let expected = total * density / (std::f64::consts::TAU * variance).sqrt();
        let count = bins.iter().filter(|&&other| other == bin).count() as f64;
        // Chance alone scatters a count by its square root.
        assert!((count - expected).abs() < 3.0 * expected.sqrt() + 2.0, "{count} in bin {bin}");
    }
}

#[test]
fn the_slider_wins_the_race_and_the_rollers_tie() {
    let mut world = world("rolling-race");
    run_until(&mut world, 3.0);
    let [slider, small, large] =
        ["slider", "small roller", "large roller"].map(|name| place(&world, name).x - 1.0);
    assert!((small / large - 1.0).abs() < 1e-3, "{small} and {large}");
    assert!((slider / small - 1.5).abs() < 1e-2, "{slider} and {small}");
}

#[test]
fn the_shock_wave_is_exact() {
    let mut world = world("shock-wave");
    let energy = world.energy().total();
    run_until(&mut world, 1.0);
    assert!(world.balls().len() > 100_000 && (world.energy().total() / energy - 1.0).abs() < 1e-9);
}

#[test]
fn every_marble_finishes_the_race_and_the_factory_keeps_its_own() {
    let (mut race, mut factory) = (world("marble-race"), world("factory"));
    run_until(&mut race, 40.0);
    assert!(movable_places(&race).iter().all(|place| (0.0..5.8).contains(&place.y)));
    run_until(&mut factory, 90.0);
    assert_eq!(movable_places(&factory).iter().filter(|place| place.y > 0.0).count(), 60);
}

#[test]
fn the_impacts_count_out_pi() {
    for (mass, impacts) in [(None, 314), (Some(1e6), 3141)] {
        let mut scene = scene("pi");
        if let Some(mass) = mass {
            scene.set_slider(0, mass).unwrap();
        }
        let mut world = World::new(&scene);
        run_until(&mut world, 60.0);
        assert_eq!(world.impacts(), impacts);
    }
}

#[test]
fn the_sun_and_the_earth_never_touch() {
    watch("sun-and-earth", |world| assert_eq!(world.impacts(), 0));
}

#[test]
fn the_planet_keeps_its_moon() {
    watch("moon", |world| {
        assert!((0.25..0.5).contains(&place(world, "moon").distance(place(world, "planet"))));
    });
}

#[test]
fn the_figure_eight_holds() {
    let mut world = world("figure-eight");
    run_until(&mut world, 60.0);
    assert!(place(&world, "first").abs_diff_eq(DVec2::new(-0.919_317_9, -0.282_925_1), 1e-5));
}

#[test]
fn burraus_lightest_body_is_thrown_out() {
    let mut world = world("burrau");
    run_until(&mut world, 70.0);
    assert!(place(&world, "3 kg").length() > 15.0);
    assert!(place(&world, "4 kg").distance(place(&world, "5 kg")) < 2.0);
}

#[test]
fn the_disc_turns_without_flying_apart() {
    let mut world = world("disc");
    let mean_radius = |world: &World| {
        let places = movable_places(world);
        places.iter().map(|at| at.length()).sum::<f64>() / places.len() as f64
    };
    let before = mean_radius(&world);
    run_until(&mut world, 4.0);
    assert!((mean_radius(&world) / before - 1.0).abs() < 0.1);
}

#[test]
fn in_the_cradle_only_the_outer_balls_swing() {
    let mut reach = [0.0_f64; 2];
    watch("cradle", |world| {
        assert!(["second", "third", "fourth"].iter().all(|name| speed(world, name) < 0.03));
        if world.time() > 55.0 {
            reach[0] = reach[0].max(-place(world, "first").x);
            reach[1] = reach[1].max(place(world, "fifth").x);
        }
    });
    assert!(reach.iter().all(|&reach| reach > 2.4), "{reach:?}");
}

#[test]
fn the_double_pendulums_part() {
    let mut widest = 0.0_f64;
    watch("double-pendulum", |world| {
        if world.time() < 15.0 {
            widest = widest.max(place(world, "red tip").distance(place(world, "green tip")));
        }
    });
    assert!(widest > 1.0);
}

#[test]
fn the_pendulum_wave_forms_two_rows_and_then_one() {
    let mut world = world("pendulum-wave");
    for (time, odd_side) in [(30.0, -1.0), (60.0, 1.0)] {
        run_until(&mut world, time);
        for (at, side) in movable_places(&world).iter().zip([1.0, odd_side].iter().cycle()) {
            let degrees = at.x.atan2(-at.y).to_degrees();
            assert!((degrees - 25.0 * side).abs() < 0.5, "{degrees}° at {time} s");
        }
    }
}

#[test]
fn the_bridge_carries_its_load() {
    watch("rope-bridge", |world| assert!(movable_places(world).iter().all(|at| at.y > 2.0)));
}

mod maze {
    use super::*;

    /// The height of the player's feet when it stands on top of the maze.
    const TOP: f64 = 12.15;
    /// No leg of a tour takes longer than this many ticks.
    const LONGEST_LEG: u32 = 600;

    fn feet(world: &World) -> DVec2 {
        let player = world.player().unwrap();
        DVec2::from(player.pos) - DVec2::Y * player.half_axes[1]
    }

    fn tick(world: &mut World, direction: f64, jet: bool) {
        world.apply(Command::Steer { direction, walk: false, jet }).unwrap();
        world.step();
    }

    /// Heads for `x`, by jet if the goal lies higher, and has to end up standing at the height `y`.
    #[track_caller]
    fn go(world: &mut World, x: f64, y: f64) {
        let climbing = y > feet(world).y + 1.0;
        for _ in 0..LONGEST_LEG {
            let away = DVec2::new(x, y) - feet(world);
            let there = away.x.abs() < 0.2;
            if there && away.y.abs() < 0.6 && world.player().unwrap().on_ground {
                return;
            }
            let waiting = there || (climbing && away.y > 0.1);
            tick(world, if waiting { 0.0 } else { away.x.signum() }, climbing && !there);
        }
        panic!("stuck at {} on the way to ({x}, {y})", feet(world));
    }

    fn dropped_in() -> World {
        let mut world = world("maze");
        run_until(&mut world, 1.0);
        assert!(world.player().unwrap().on_ground && (feet(&world).y - TOP).abs() < 0.01);
        go(&mut world, 7.2, 9.15);
        world
    }

    #[test]
    fn running_alone_does_not_get_the_player_out() {
        let mut world = dropped_in();
        for (seconds, direction) in (1..=10).zip([1.0, -1.0].into_iter().cycle()) {
            for _ in 0..seconds * world.settings().rate {
                tick(&mut world, direction, false);
                assert!(feet(&world).y < TOP - 2.0);
            }
        }
    }

    #[test]
    fn the_jetpack_does() {
        let mut world = dropped_in();
        let down = [(1.5, 6.15), (9.2, 3.15), (19.5, 0.0), (23.0, 0.0)];
        let up = [(21.0, 6.15), (17.5, 6.15), (20.0, 9.15), (25.2, 9.15), (23.0, TOP)];
        for (x, y) in down {
            go(&mut world, x, y);
        }
        // The shaft is too high for one press, and the ferry has to be out of the way.
        while world.lines().any(|line| line.name == Some("ferry") && line.from[0] < 24.0) {
            tick(&mut world, 0.0, false);
        }
        (0..30).for_each(|_| tick(&mut world, 0.0, true));
        tick(&mut world, 0.0, false);
        for (x, y) in up {
            go(&mut world, x, y);
        }
        assert_eq!(world.fallbacks(), 0);
    }
}

mod machines {
    use super::*;

    const G: f64 = 9.81;

    fn at(name: &str, time: f64) -> World {
        let mut world = world(name);
        run_until(&mut world, time);
        world
    }

    #[test]
    fn the_loop_holds_the_ball_from_two_and_a_half_radii_up() {
        for (height, stays) in [(2.51, true), (2.45, false)] {
            let mut scene = scene("loop-the-loop");
            scene.set_slider(0, height).unwrap();
            let mut world = World::new(&scene);
            run_until(&mut world, 6.0);
            assert_eq!(world.impacts() == 0, stays, "{height}");
        }
    }

    #[test]
    fn the_cycloid_wins_in_its_own_time() {
        let world = at("brachistochrone", 1.4);
        let left = (std::f64::consts::TAU - place(&world, "cycloid").x) / speed(&world, "cycloid");
        assert!((1.4 + left - std::f64::consts::PI * (2.0 / G).sqrt()).abs() < 1e-3, "{left}");
        let order = ["cycloid", "circle", "straight"].map(|name| place(&world, name).x);
        assert!(order[0] > order[1] && order[1] > order[2], "{order:?}");
    }

    #[test]
    fn every_domino_falls() {
        assert!(at("dominoes", 10.0).bodies().all(|domino| domino.angle < -70.0));
    }

    #[test]
    fn the_balance_tips_towards_the_greater_torque() {
        for (left, way) in [(1.9, -1.0), (2.0, 0.0), (2.1, 1.0)] {
            let mut scene = scene("balance");
            scene.set_slider(0, left).unwrap();
            let mut world = World::new(&scene);
            run_until(&mut world, 20.0);
            let angle = world.bodies().next().unwrap().angle;
            assert_eq!(angle.round().clamp(-1.0, 1.0), way, "{angle}");
        }
    }

    #[test]
    fn atwoods_weights_fall_at_a_tenth_of_g() {
        assert!((speed(&at("atwood", 2.0), "heavy") - 0.2 * G).abs() < 1e-9);
    }

    #[test]
    fn the_swing_of_the_block_gives_the_speed_of_the_pellet() {
        let mut world = world("ballistic-pendulum");
        let heights = (0..120).map(|_| {
            world.step();
            world.bodies().next().unwrap().pos[1]
        });
        let speed = 20.0 * (2.0 * G * heights.fold(0.0, f64::max)).sqrt();
        assert!((speed - 40.0).abs() < 0.02 && world.impacts() == 1, "{speed}");
    }

    #[test]
    fn the_block_slides_as_the_text_says() {
        let vel = at("block-on-slope", 1.0).bodies().next().unwrap().vel;
        let expected = G * (0.5 - 0.45 * 0.75f64.sqrt());
        assert!((DVec2::from(vel).length() - expected).abs() < 1e-3, "{vel:?}");
    }

    #[test]
    fn the_trebuchet_fells_the_tower() {
        assert!(at("trebuchet", 8.0).bodies().skip(1).all(|block| block.pos[1] < 2.0));
    }

    #[test]
    fn the_car_gets_over_the_hills() {
        assert!(place(&at("car", 15.0), "front").x > 45.0);
    }

    #[test]
    fn the_chain_reaction_brings_the_king_down_only_at_its_end() {
        let mut world = at("chain-reaction", 7.0);
        assert!(place(&world, "king").y > 3.9);
        run_until(&mut world, 16.0);
        assert!(place(&world, "king").y < 2.0);
    }
}
