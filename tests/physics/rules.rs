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
