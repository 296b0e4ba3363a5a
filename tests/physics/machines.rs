//! Laws that hold in every scene of bodies and joints.

use proptest::prelude::*;

use crate::bench::*;
use crate::properties::seeded;
use crate::random::Dice;
use crate::workshop::Workshop;

/// `gain` is the share of the energy that a tick may add, and `slack` how far into the box's sides
/// things may get.
fn check(shop: &Workshop, dice: &mut Dice, gain: f64, slack: f64) {
    let mut world = parse(&shop.ron(dice));
    let scale = shop.energy_scale(&world);
    while world.time() < 3.0 {
        let before = world.energy();
        world.step();
        let gained = world.energy().total()
            - before.total()
            - (world.energy().from_lines - before.from_lines);
        assert!(
            gained < gain * scale && shop.holds(&world, slack),
            "{gained} J at {} s",
            world.time()
        );
    }
    assert!(
        world.run_to(3.0).energy().unexplained.abs() < 1e-3 * (scale + world.energy().from_lines)
    );
}

/// Each of these is jolted hard as it becomes a pile, or as one of its slices ends.
#[test]
fn a_pile_of_bodies_does_not_burst() {
    for seed in [0, 58, 187, 673] {
        check_crowd(&mut Dice::new(seed));
    }
}

/// In each of these a thin piece is pressed wholly through a side, or out at a corner.
#[test]
fn a_body_in_a_pile_stays_on_its_side_of_a_thin_line() {
    for seed in [75, 249, 343, 558, 744, 823, 968] {
        check_crowd(&mut Dice::new(seed));
    }
}

#[test]
fn a_paddle_stalls_before_it_presses_a_body_through_the_floor() {
    for seed in [408, 605, 624] {
        check_crowd(&mut Dice::new(seed));
    }
}

/// The paddle closes on a fixed ball with a body between them, which squeezes out its neighbours.
#[test]
fn a_paddle_stalls_before_a_closing_wedge_shoots_a_body_out() {
    check_crowd(&mut Dice::new(10_835_084_990_848_169_640));
}

/// In each of these a corner passes close by an arc, and points at it.
#[test]
fn a_near_miss_of_an_arc_is_no_contact() {
    for seed in [19, 346, 465, 597] {
        check_elastic(&mut Dice::new(seed));
    }
}

/// In each of these a hoop, or the end of an arc, is pressed into a side that it has not yet borne on.
#[test]
fn a_curved_body_in_a_pile_does_not_slip_through_a_thin_line() {
    for seed in [103, 141, 209, 234, 287] {
        check_crowd(&mut Dice::new(seed));
    }
}

fn check_crowd(dice: &mut Dice) {
    let shop = Workshop { has_paddle: dice.pick(&[false, true]), ..Workshop::any(dice, &[16, 40]) };
    check(&shop, dice, 1e-3, 0.05);
}

fn check_elastic(dice: &mut Dice) {
    let shop =
        Workshop { bounce: 1.0, friction: 0.0, has_joints: false, ..Workshop::any(dice, &[2, 12]) };
    let mut world = parse(&shop.ron(dice));
    let (energy, scale) = (world.energy().total(), shop.energy_scale(&world));
    assert_near(world.run_to(3.0).energy().total(), energy, 1e-7 * scale);
    assert!(shop.holds(&world, 1e-4));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_few_bodies_gain_no_energy_and_stay_in_their_box(seed: u64) {
        let dice = &mut Dice::new(seed);
        check(&Workshop::any(dice, &[1, 3, 8]), dice, 1e-5, 1e-3);
    }

    #[test]
    fn a_crowd_of_them_does_so_too(seed: u64) {
        check_crowd(&mut Dice::new(seed));
    }

    #[test]
    fn bodies_keep_their_energy_at_bounce_one(seed: u64) {
        check_elastic(&mut Dice::new(seed));
    }

    #[test]
    fn a_copy_of_a_machine_goes_on_to_the_same_bits_though_it_is_watched(seed: u64) {
        let dice = &mut Dice::new(seed);
        let mut world = parse(&Workshop::any(dice, &[4, 20]).ron(dice));
        let mut copy = world.run_to(1.0).clone();
        (0..40).for_each(|_| copy.step_observing(|_| {}));
        (0..40).for_each(|_| world.step());
        prop_assert_eq!(world.hash(), copy.hash());
    }
}
