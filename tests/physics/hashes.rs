//! The same scene gives the same bits on every machine, with any number of threads.
//!
//! A change that is meant to alter these needs a new engine number in recordings, once a release
//! has had the present one.

use carom::{Scene, World};

use crate::bench::*;

/// After 20 s.
const PINNED: &[(&str, u64)] = &[
    ("ramps", 0x223e_73af_5088_7676),
    ("cradle", 0xbf5b_fbc8_84e7_ff0b),
    ("spring-chain", 0x2b8b_3ac5_8ff6_5a3e),
    ("double-pendulum", 0x9897_e7cb_0eab_7a2b),
    ("burrau", 0x79d5_14d1_e5ae_33e0),
    ("marble-race", 0x65b4_c518_8a53_be0e),
    ("factory", 0xa0aa_9ebc_3e4a_d3fc),
    ("maze", 0xcc82_814a_7a71_19b2),
    ("chain-reaction", 0xa8e5_db86_b069_1036),
    ("car", 0x0edd_6b3f_3327_41c3),
    ("gas", 0x3353_def8_bba3_381b),
    ("pile", 0xc249_f73d_93ec_45f6),
    ("galton", 0x7a50_9496_cc81_dcde),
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
