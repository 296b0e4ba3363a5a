//! Worlds that are large enough to be shared among threads.

use carom::{Command, World};

use crate::bench::*;

/// Ten thousand balls that cover a fifth of their box, and all start at 2 m/s.
fn gas() -> World {
    let pitch = 0.1 * (std::f64::consts::PI / 0.2).sqrt();
    let (side, first) = (100.0 * pitch, 0.5 * pitch);
    parse(&format!(
        "(world: (gravity: (0, 0), bounce: 1, walls: (min: (0, 0), max: ({side}, {side}))),
          grids: [(ball: (pos: ({first}, {first}), radius: 0.1), columns: 100, rows: 100,
                   step: ({pitch}, {pitch}), jitter: 0.088, speed: 2)])"
    ))
}

#[test]
fn a_gas_collides_as_often_as_enskog_says_and_becomes_maxwellian() {
    let mut world = gas();
    let energy = world.energy().total();
    world.run_to(10.0);
    assert_near(world.impacts() as f64, 464_000.0, 0.03 * 464_000.0);
    assert_near(world.energy().total(), energy, 1e-9 * energy);
    assert_eq!(world.fallbacks(), 0);

    let mean_power = |power| {
        let squares = world.balls().map(|ball| ball.vel[0].powi(2) + ball.vel[1].powi(2));
        squares.map(|square| square.powi(power)).sum::<f64>() / 10_000.0
    };
    assert_near(mean_power(2) / mean_power(1).powi(2), 2.0, 0.05 * 2.0);
}

/// A heap of two districts and more, with a hail of two sizes, a blade, a peg and a rod.
fn busy_heap() -> World {
    parse(
        r#"(world: (bounce: 0.4, friction: 0.3, rolling: 0.01, walls: (min: (0, 0), max: (50, 30))),
            balls: [(name: "bob", pos: (30, 4.5)), (pos: (10, 5), radius: 1, fixed: true)],
            grids: [(ball: (pos: (0.11, 0.1), radius: 0.1), columns: 240, rows: 15,
                     step: (0.207, 0.2), jitter: 0.002),
                    (ball: (pos: (1, 7), vel: (0, -8), radius: 0.12), columns: 120, rows: 10,
                     step: (0.4, 0.4), jitter: 0.05),
                    (ball: (pos: (2, 12), vel: (0, -20), radius: 0.6), columns: 30, step: (1.5, 0))],
            lines: [(center: (20, 4), length: 1.8, spin: 200)],
            links: [Rod(a: Ball("bob"), b: Point(31.5, 4.5))])"#,
    )
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    for (start, seconds) in [(gas(), 0.3), (busy_heap(), 1.0)] {
        let outcomes = [1, 2, 3, 8].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut world = start.clone();
            pool.install(|| world.run_to(seconds));
            (world.hash(), world.impacts(), world.energy())
        });
        assert_eq!(outcomes, [outcomes[0]; 4]);
    }
}

#[test]
fn a_snapshot_of_a_crowd_goes_on_to_the_same_bits() {
    let mut world = busy_heap();
    let mut copy = world.run_to(0.6).clone();
    for world in [&mut world, &mut copy] {
        world.apply(Command::SetFriction(0.1)).unwrap();
        world.run_to(1.0);
    }
    assert_eq!(world.hash(), copy.hash());
}

#[test]
fn a_huge_ball_and_a_far_one_lose_a_gas_no_impact() {
    let mut world = parse(&format!(
        "(world: (gravity: (0, 0), bounce: 1), lines: [{}],
          balls: [(pos: (30, 10), vel: (-3, 0), radius: 8, mass: 100), (pos: (1e12, 0), vel: (0, 1))],
          grids: [(ball: (pos: (0.2, 0.2), radius: 0.1), columns: 40, rows: 50,
                   step: (0.4, 0.4), jitter: 0.09, speed: 6)])",
        box_of_lines(40.0, 20.0)
    ));
    let energy = world.energy().total();
    for tenth in 1..=30 {
        assert!(world.run_to(0.1 * f64::from(tenth)).worst_overlap() < 1e-9);
    }
    assert_near(world.energy().total(), energy, 1e-9 * energy);
}

#[test]
fn a_gas_so_hot_that_its_ticks_are_sliced_stays_exact() {
    let mut world = parse(
        "(world: (gravity: (0, 0), bounce: 1, walls: (min: (0, 0), max: (20, 20))),
          grids: [(ball: (pos: (0.2, 0.2), radius: 0.1), columns: 50, rows: 50,
                   step: (0.4, 0.4), jitter: 0.09, speed: 40)])",
    );
    let energy = world.energy().total();
    let mut copy = world.run_to(0.2).clone();
    assert!(world.run_to(0.4).worst_overlap() < 1e-9);
    assert_near(world.energy().total(), energy, 1e-9 * energy);
    assert_eq!(copy.run_to(0.4).hash(), world.hash());
}

/// Each tick that it lasted would cost as much as the square of its balls.
#[test]
fn a_crowd_that_starts_many_balls_deep_is_spread_at_once() {
    let ring = "rings: [(ball: (pos: (0, 0)), count: 3000, inner: 1, outer: 3)]";
    for (laws, rest, floor) in [
        ("attraction: 1", "", -99.0),
        ("attraction: 1", "balls: [(pos: (0, 0), fixed: true, mass: 100)]", -99.0),
        ("walls: (min: (-20, -20), max: (20, 20))", "", -20.0),
        ("", "lines: [(from: (-99, -3.25), to: (99, -3.25))]", -3.25),
    ] {
        let mut world = parse(&format!("(world: (gravity: (0, 0), {laws}), {ring}, {rest})"));
        assert!(world.overlaps().len() > 30 * 3_000);
        assert!(world.run_to(1.0 / 60.0).overlaps().len() < 2 * 3_000, "{laws} {rest}");
        assert!(world.run_to(0.5).worst_overlap() < 0.36, "{laws} {rest}");
        assert!(world.balls().all(|ball| ball.pos[1] > floor));
    }
}
