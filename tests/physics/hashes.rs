//! The same scene gives the same bits on every machine, with any number of threads.
//!
//! A change that is meant to alter these needs a new engine number in recordings, once a release
//! has had the present one.

use carom::{Scene, World};

use crate::bench::*;

/// After 20 s.
const PINNED: &[(&str, u64)] = &[
    ("ramps", 0x85a0_b57e_4777_507e),
    ("cradle", 0x683d_47a9_9513_3cbf),
    ("spring-chain", 0x2b8b_3ac5_8ff6_5a3e),
    ("double-pendulum", 0xb6e1_2528_b260_80bb),
    ("burrau", 0x79d5_14d1_e5ae_33e0),
    ("marble-race", 0x6a85_6898_c086_b2eb),
    ("factory", 0x9238_b58b_f283_bc0d),
    ("maze", 0xe3a9_ff4e_9f08_9134),
    ("chain-reaction", 0x46d1_d34d_ef6e_209d),
    ("car", 0xaef3_d386_4b80_2126),
    ("gas", 0xa739_14e1_24a8_450f),
    ("pile", 0x51bf_89ad_1b21_f8b5),
    ("galton", 0x5c0e_417f_43a8_2791),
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
