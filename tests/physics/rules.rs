//! Rules, as a program that uses the library meets them. `tests/unit/rules.rs` looks closer.

use carom::{Command, Scene, World};

use crate::bench::*;

#[test]
fn games_give_the_same_bits_with_any_number_of_threads_and_from_a_clone() {
    for name in ["growing-ball", "elimination", "breakout", "pinball"] {
        let hashes = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut world = World::new(&Scene::built_in(name).unwrap());
            pool.install(|| {
                world.run_to(1.0).apply(Command::Key { key: "Left".into(), down: true }).unwrap();
                let mut copy = world.clone();
                assert_eq!(world.run_to(8.0).hash(), copy.run_to(8.0).hash());
                world.hash()
            })
        });
        assert_eq!(hashes[0], hashes[1], "{name}");
    }
}

#[test]
fn the_balls_of_a_gas_grow_without_overlap_and_with_their_energy_in_the_books() {
    for (action, extra) in [
        (r#"Set("it.radius", "it.radius * 1.05")"#, ""),
        (r#"Set("it.radius", "it.radius * 1.001")"#, "(pos: (10, 22), radius: 1, fixed: true)"),
        (r#"Set("it.radius", "it.radius * 0.99"), Set("other.mass", "2 * it.radius")"#, ""),
    ] {
        let mut world = parse(&format!(
            r#"(world: (gravity: (0, -0.5), bounce: 1, friction: 0.2, walls: (min: (0, 0), max: (20, 24))),
              balls: [{extra}], rules: [(when: Hit("*", "*"), then: [{action}])],
              grids: [(ball: (pos: (0.25, 0.25), radius: 0.1), columns: 40, rows: 40,
                       step: (0.5, 0.5), jitter: 0.1, speed: 3)])"#
        ));
        let mut copy = world.clone();
        for _ in 0..120 {
            world.step();
            copy.step();
            copy = copy.clone();
            assert!(world.worst_overlap() < 1e-6 && world.all_inside((20.0, 24.0), 1e-6));
        }
        let changed = world.balls().filter(|ball| ball.radius != 0.1).count();
        assert!(changed > 1_000 && world.fallbacks() == 0 && world.hash() == copy.hash());
        assert_near(world.energy().unexplained, 0.0, 1e-7);
    }
}
