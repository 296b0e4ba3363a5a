//! The same scene gives the same bits on every machine, with any number of threads.
//!
//! A change that is meant to alter these needs a new engine number in recordings, once a release
//! has had the present one.

use carom::{Scene, World};

use crate::bench::*;

/// After 20 s.
const PINNED: &[(&str, u64)] = &[
    ("ramps", 0xe343_4ff3_5f96_970f),
    ("cradle", 0x1291_5002_9fbf_2046),
    ("spring-chain", 0x7590_5ef0_96bc_bc48),
    ("double-pendulum", 0xa641_8e3e_cee1_3388),
    ("burrau", 0xd41e_331f_ae78_7f34),
    ("marble-race", 0xe9f3_6f30_8079_8526),
    ("factory", 0x6a29_0c9c_274b_f07d),
    ("maze", 0xfb29_901a_8ee1_4c2b),
    ("gas", 0x3353_def8_bba3_381b),
    ("pile", 0xa64c_7105_732b_f078),
    ("galton", 0x6e72_538d_ac61_a478),
];

#[test]
fn gallery_scenes_give_their_pinned_hashes_with_any_number_of_threads() {
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for &(name, pinned) in PINNED {
            let mut world = World::new(&Scene::built_in(name).unwrap());
            let hash = pool.install(|| world.run_to(20.0).hash());
            assert_eq!(hash, pinned, "{name} gives {hash:#018x} with {threads} threads");
        }
    }
}
