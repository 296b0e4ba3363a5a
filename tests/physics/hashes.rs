//! The same scene gives the same bits on every machine, with any number of threads.
//!
//! A change that is meant to alter these needs a new engine number in recordings, once a release
//! has had the present one.

use carom::{Scene, World};

use crate::bench::*;

/// After 20 s.
const PINNED: &[(&str, u64)] = &[
    ("ramps", 0xb669_8361_e35a_18f8),
    ("cradle", 0x6492_6187_3378_aa2b),
    ("spring-chain", 0x2b8b_3ac5_8ff6_5a3e),
    ("double-pendulum", 0xb6e1_2528_b260_80bb),
    ("burrau", 0x79d5_14d1_e5ae_33e0),
    ("marble-race", 0xd0d6_65a5_aa15_4a25),
    ("factory", 0x9987_a3d9_751f_bbb3),
    ("maze", 0x4167_8a81_5b9c_ece8),
    ("chain-reaction", 0x88ca_9e4c_0f52_f1a6),
    ("car", 0x5faf_5b39_2d40_4f7e),
    ("gas", 0xa739_14e1_24a8_450f),
    ("pile", 0x1b66_299c_9eb6_f66c),
    ("galton", 0x1a8d_b997_c7ab_007d),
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
