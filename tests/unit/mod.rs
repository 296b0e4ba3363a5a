//! Tests of the library as a whole that need more than its API, and so are compiled into it.

mod account;
#[path = "../physics/bench.rs"]
#[allow(dead_code, reason = "tests/physics uses the rest")]
mod bench;
#[cfg(feature = "cli")]
mod editing;
mod emitters;
#[cfg(feature = "cli")]
mod fuzz;
mod gates;
mod moments;
mod parts;
mod released;
mod rules;

use crate::world::World;

/// A world without gravity and at bounce 1, from the `rest` of a scene.
fn weightless(rest: &str) -> World {
    bench::parse(&format!("(world: (gravity: (0, 0), bounce: 1), {rest})"))
}

fn counts(world: &World) -> Vec<i64> {
    world.parts().iter().map(|part| part.count.abs()).collect()
}
