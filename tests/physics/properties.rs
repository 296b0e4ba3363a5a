//! Laws that hold in every scene. Set `PROPTEST_CASES` to try more scenes than usual.

use std::f64::consts::TAU;

use carom::{Command, World};
use glam::{DMat2, DVec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::bench::*;
use crate::random::{Dice, Draft, SIDE};

const GRAVITY: DVec2 = DVec2::new(0.0, -9.81);

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2026);
    ProptestConfig {
        cases,
        rng_seed,
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Default::default()
    }
}

/// A box with obstacles and up to `balls` balls.
fn closed(dice: &mut Dice, bounce: f64, moving: bool, balls: usize) -> Draft {
    let mut draft = Draft::default();
    (draft.gravity, draft.bounce) = (GRAVITY * dice.pick(&[0.0, 1.0, 1.0]), bounce);
    draft.add_box();
    draft.add_obstacles(dice);
    if moving {
        draft.add_moving_lines(dice);
    }
    draft.add_balls(dice, balls);
    draft
}

fn roughen(draft: &mut Draft, dice: &mut Dice) {
    draft.friction = dice.pick(&[0.0, 0.1, 0.5, 1.2]);
    draft.rolling = dice.pick(&[0.0, 0.0, 0.05]);
}

/// A ball of 1 kg with hardly any room, between lines that advance, retreat or keep still.
fn ball_in_shaken_triangle(dice: &mut Dice) -> World {
    // Corners lock at a friction of 0.27 to 1.
    let (bounce, friction) = (dice.pick(&[0.0, 0.2]), dice.pick(&[0.0, 0.1, 0.5, 2.0]));
    let lines = [0.0, 120.0, 240.0].map(|degrees: f64| {
        let inward = DVec2::from_angle((degrees + dice.between(-15.0, 15.0)).to_radians());
        let centre = inward * -dice.between(0.1, 0.11);
        let [from, to] = [-2.0, 2.0].map(|along| centre + inward.perp() * along);
        let amplitude = inward * dice.pick(&[0.0, 1.0, 1.0]) * dice.between(-0.5, 1.0);
        format!("(from: {from}, to: {to}, shake: (amplitude: {amplitude}, frequency: 1)),")
    });
    parse(&format!(
        "(world: (gravity: (0, 0), bounce: {bounce}, friction: {friction}),
        balls: [(pos: (0, 0), radius: 0.1, mass: 1)], lines: [{}])",
        lines.concat()
    ))
}

fn any_command(world: &World, dice: &mut Dice) -> Command {
    let ball = world.nth_ball(dice.between(0.0, world.balls().len() as f64) as usize).id;
    // The first four lines are the box.
    let line = world.line(dice.between(4.0, world.lines().count() as f64) as usize).id;
    let (pos, vel) = (dice.vector(0.5, SIDE - 0.5).into(), dice.vector(-9.0, 9.0).into());
    let (degrees, amount, jet) =
        (dice.between(-90.0, 90.0), dice.between(0.0, 0.9), dice.pick(&[false, true]));
    let commands = [
        Command::SetGravity(vel),
        Command::SetBounce(amount),
        Command::SetFriction(amount),
        Command::SetDrag(amount),
        Command::SetAttraction(1e-4 * amount),
        Command::Tilt { line, degrees },
        Command::AddBall { pos, vel, radius: 0.1, mass: 1.0 },
        Command::Hold { ball, at: vel },
        Command::Release { ball, vel: Some(vel) },
        Command::PlaceBall { ball, pos },
        Command::Steer { direction: degrees / 90.0, walk: false, jet },
        if world.balls().len() > 2 { Command::RemoveBall(ball) } else { Command::SetRolling(0.1) },
    ];
    commands[dice.between(0.0, commands.len() as f64) as usize].clone()
}

/// The size of the energies at play: what there is, and what falling through the box would give.
fn energy_scale(world: &World) -> f64 {
    let mass: f64 = world.balls().map(|ball| ball.mass).sum();
    world.energy().kinetic + mass * GRAVITY.length() * SIDE
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn balls_among_themselves_keep_momentum_and_angular_momentum(seed: u64) {
        let (mut dice, mut draft) = (Dice::new(seed), Draft::default());
        (draft.bounce, draft.friction) = (dice.between(0.0, 1.0), dice.pick(&[0.0, 0.5]));
        draft.add_balls(&mut dice, 60);
        let angular = |world: &World| -> f64 {
            let of = |b: carom::Ball| {
                DVec2::from(b.pos).perp_dot(b.vel.into()) + 0.5 * b.radius.powi(2) * b.spin.to_radians()
            };
            world.balls().map(|ball| ball.mass * of(ball)).sum()
        };
        let mut world = parse(&draft.ron());
        let scale: f64 = world.balls().map(|b| b.mass * DVec2::from(b.vel).length()).sum();
        let before = (world.momentum(), angular(&world));
        assert_at(world.run_to(2.0).momentum().into(), before.0, 1e-12 * scale);
        assert_near(angular(&world), before.1, 1e-7 * scale * SIDE);
    }

    #[test]
    fn energy_is_kept_at_bounce_one(seed: u64) {
        let mut world = parse(&closed(&mut Dice::new(seed), 1.0, false, 80).ron());
        let (energy, scale) = (world.energy().total(), energy_scale(&world));
        assert_near(world.run_to(3.0).energy().total(), energy, 1e-9 * scale);
        prop_assert!(world.worst_overlap() < 1e-3 && world.all_inside((SIDE, SIDE), 1e-3));
    }

    #[test]
    fn no_tick_gains_energy_below_bounce_one(seed: u64) {
        let mut dice = Dice::new(seed);
        let bounce = dice.pick(&[0.0, 0.2, 0.7, 0.95]);
        let mut draft = closed(&mut dice, bounce, false, 16);
        roughen(&mut draft, &mut dice);
        let mut world = parse(&draft.ron());
        let scale = energy_scale(&world);
        while world.time() < 6.0 {
            let before = world.energy().total();
            world.step();
            let gain = (world.energy().total() - before) / scale;
            prop_assert!(gain < 1e-7, "{gain} at {} s", world.time());
        }
        prop_assert_eq!(world.fallbacks(), 0);
    }

    #[test]
    fn lines_that_close_in_on_a_ball_do_no_work_that_it_could_not_take_up(seed: u64) {
        // No line here is faster than 2π m/s, and one stalls sooner than shoot a ball out at 12
        // times its speed.
        let most_work = 0.5 * (12.0 * TAU).powi(2);
        let mut world = ball_in_shaken_triangle(&mut Dice::new(seed));
        for _ in 0..6 {
            let before = world.energy().from_lines;
            world.step();
            let energy = world.energy();
            prop_assert!(energy.from_lines - before < most_work, "{energy:?}");
            prop_assert!(energy.total() <= energy.from_lines + 1e-9 * most_work, "{energy:?}");
        }
    }

    #[test]
    fn a_scene_turned_mirrored_or_scaled_gives_the_result_turned_mirrored_or_scaled(seed: u64) {
        let mut dice = Dice::new(seed);
        let (bounce, moving) = (dice.between(0.5, 1.0), dice.pick(&[false, true]));
        let mut draft = closed(&mut dice, bounce, moving, 8);
        roughen(&mut draft, &mut dice);
        let scale = dice.pick(&[1e-3, 1.0, 180.0, 1e6]);
        let mirror = DMat2::from_diagonal(DVec2::new(dice.pick(&[1.0, -1.0]), 1.0));
        let map = DMat2::from_angle(dice.between(0.0, 6.3)) * mirror * scale;
        let (mut plain, mut mapped) = (parse(&draft.ron()), parse(&draft.ron_through(map)));
        // Every impact magnifies the rounding of the input, so the comparison stops after a few.
        while plain.impacts() < 8 && plain.time() < 2.0 {
            for (ball, twin) in plain.balls().zip(mapped.balls()) {
                assert_at(twin.pos.into(), map * DVec2::from(ball.pos), 1e-9 * SIDE * scale);
            }
            plain.step();
            mapped.step();
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn moving_lines_lose_no_ball_and_add_only_their_work(seed: u64) {
        check_moving_lines(seed, 4.0);
    }

    #[test]
    fn rods_and_ropes_keep_their_length_and_add_no_energy(seed: u64) {
        let mut dice = Dice::new(seed);
        let bounce = dice.pick(&[0.0, 0.5, 0.9, 1.0]);
        let mut draft = closed(&mut dice, bounce, false, 14);
        roughen(&mut draft, &mut dice);
        draft.add_links(&mut dice, &["Rod", "Rope"]);
        let mut world = parse(&draft.ron());
        let (start, scale) = (world.energy().total(), energy_scale(&world));
        while world.time() < 3.0 {
            world.step();
            let gain = (world.energy().total() - start) / scale;
            prop_assert!(gain < 1e-4, "{gain} at {} s", world.time());
            for link in world.links() {
                let stretch = DVec2::from(link.a).distance(link.b.into()) - link.length;
                prop_assert!(stretch < 1e-3, "{stretch} at {} s", world.time());
            }
        }
    }

    #[test]
    fn everything_at_once_stays_in_the_box_whatever_is_done_to_it(seed: u64) {
        let mut dice = Dice::new(seed);
        let (bounce, balls) = (dice.pick(&[0.0, 0.3, 0.7]), dice.pick(&[10, 200]));
        let mut draft = closed(&mut dice, bounce, true, balls);
        roughen(&mut draft, &mut dice);
        draft.add_links(&mut dice, &["Rod", "Rope", "Spring"]);
        draft.extras += "player: (pos: (2, 2), half_axes: (0.1, 0.25))";
        let mut world = parse(&draft.ron());
        while world.time() < 3.0 {
            if world.ticks().is_multiple_of(6) {
                let command = any_command(&world, &mut dice);
                world.apply(command).unwrap();
            }
            world.step();
            prop_assert!(world.all_inside((SIDE, SIDE), 0.6 + 1e-6), "escape at {} s", world.time());
            let player = DVec2::from(world.player().unwrap().pos);
            prop_assert!(player.min(SIDE - player).min_element() > 0.0, "{player} at {} s", world.time());
        }
    }

    #[test]
    fn no_count_or_ratio_of_masses_brings_energy_or_a_fallback(seed: u64) {
        check_across_thresholds(seed);
    }

    #[test]
    fn every_force_is_in_the_energy_account(seed: u64) {
        check_account(seed);
    }

    #[test]
    fn watching_the_impacts_changes_nothing_and_shows_each_once(seed: u64) {
        let mut plain = parse(&Draft::across_thresholds(&mut Dice::new(seed)).ron());
        let (mut watched, mut seen) = (plain.clone(), 0);
        while watched.time() < 0.7 {
            plain.step();
            watched.step_observing(|_| seen += 1);
        }
        prop_assert_eq!((watched.hash(), seen), (plain.hash(), plain.impacts()));
    }

    #[test]
    fn a_snapshot_goes_on_to_the_same_bits(seed: u64) {
        let mut dice = Dice::new(seed);
        let mut draft = closed(&mut dice, 0.3, true, 300);
        roughen(&mut draft, &mut dice);
        let mut world = parse(&draft.ron());
        let mut snapshot = world.run_with_fallbacks_to(1.0).clone();
        prop_assert_eq!(world.run_with_fallbacks_to(1.3).hash(), snapshot.run_with_fallbacks_to(1.3).hash());
    }
}

fn check_account(seed: u64) {
    let mut dice = Dice::new(seed);
    let (bounce, moving) = (dice.pick(&[0.0, 0.3, 0.7, 1.0]), dice.pick(&[false, false, true]));
    let balls = dice.pick(&[2, 6, 16, 70]);
    let mut draft = closed(&mut dice, bounce, moving, balls);
    roughen(&mut draft, &mut dice);
    if dice.pick(&[false, true]) {
        draft.add_links(&mut dice, &["Rod", "Rope", "Spring"]);
    }
    if dice.pick(&[false, false, true]) {
        draft.extras += "parts: [Box(center: (2, 3.6), size: (0.6, 0.3), filled: true, line: (mass: 3, force: (9, 0)))]";
    }
    draft.add_forces(&mut dice);
    let mut world = parse(&draft.ron());
    let (mut watched, mut scale) = (world.clone(), energy_scale(&world));
    while world.time() < 2.0 {
        world.step();
        let (time, energy) = (world.time(), world.energy());
        scale = scale.max(energy.from_lines.abs());
        let error = energy.unexplained / scale;
        assert!(
            error.abs() < 1e-4,
            "{error} at {time} s, {:?}",
            world.fallback_reasons().collect::<Vec<_>>()
        );
        assert!(world.all_inside((SIDE, SIDE), 0.6 + 1e-6), "escape at {time} s");
        if time < 0.5 {
            watched.step_observing(|_| {});
            assert_eq!(watched.hash(), world.hash());
        }
    }
}

/// Slowing one end of a rod leaves the rod a blow to take, whose loss has to be booked.
#[test]
fn top_speeds_of_linked_balls_are_in_the_energy_account() {
    [3560149782943594249, 6914887485062180307, 15800443395205352278]
        .into_iter()
        .for_each(check_account);
}

fn check_across_thresholds(seed: u64) {
    let mut world = parse(&Draft::across_thresholds(&mut Dice::new(seed)).ron());
    let (start, scale) = (world.energy().total(), energy_scale(&world));
    while world.time() < 2.0 {
        let time = world.time() + 0.1;
        let gain = (world.run_to(time).energy().total() - start) / scale;
        assert!(gain < 1e-5, "{gain} at {time} s");
        assert!(world.all_inside((SIDE, SIDE), 0.6 + 1e-6), "escape at {time} s");
    }
}

/// Rough balls of very different masses, for which Coulomb's law has no answer that can be found.
#[test]
fn friction_that_will_not_settle_leaves_no_contact_closing() {
    [236, 258].into_iter().for_each(check_across_thresholds);
}

fn check_moving_lines(seed: u64, seconds: f64) {
    let mut dice = Dice::new(seed);
    let (bounce, balls) = (dice.pick(&[0.0, 0.3, 0.7, 0.9, 1.0]), dice.pick(&[10, 60, 600]));
    let mut draft = closed(&mut dice, bounce, true, balls);
    roughen(&mut draft, &mut dice);

    let mut world = parse(&draft.ron());
    let (start, scale) = (world.energy().total(), energy_scale(&world));
    while world.time() < seconds {
        world.step();
        let (time, energy) = (world.time(), world.energy());
        assert!(world.all_inside((SIDE, SIDE), 0.6 + 1e-6), "escape at {time} s");
        let gain = (energy.total() - start - energy.from_lines) / (scale + energy.from_lines.abs());
        assert!(gain < 1e-6, "{gain} at {time} s");
    }
}

/// Rough balls of 1 to 1,000 kg that jam at 50 m/s.
#[test]
fn grains_that_are_knocked_while_they_brake_gain_no_energy() {
    check_moving_lines(12090564771466727144, 0.5);
}
