//! A pile that has settled keeps its contacts from tick to tick. Nothing may go by them that has
//! changed.

use carom::{Command, World};

use crate::bench::*;
use crate::piles::pile;

/// So many rows of boxes of 0.5 m, in a pyramid that does not sleep.
fn pyramid(rows: u32, more: &str) -> World {
    let places = (0..rows).flat_map(|row| (0..rows - row).map(move |column| (row, column)));
    let square = |(row, column): (u32, u32)| {
        let (x, y) =
            (0.55 * (f64::from(column) + 0.5 * f64::from(row)), 0.26 + 0.51 * f64::from(row));
        format!("Box(center: ({x}, {y}), size: (0.5, 0.5), filled: true, line: (mass: 1)),")
    };
    parse(&format!(
        "(world: ({G10}, bounce: 0.1, friction: 0.5, sleep: false), parts: [{}], {more})",
        places.map(square).collect::<String>()
    ))
}

fn settled() -> [World; 3] {
    let mut worlds = [
        pile(30, 30, "sleep: false", "", ""),
        pile(12, 12, "sleep: false, rolling: 0.05", "", ""),
        pyramid(16, &format!("lines: [{FLOOR}]")),
    ];
    worlds.iter_mut().for_each(|world| _ = world.run_to(8.0));
    worlds
}

#[test]
fn a_copy_goes_on_to_the_same_bits_with_any_number_of_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for mut world in settled() {
        let mut copy = world.clone();
        for _ in 0..80 {
            world.step();
            pool.install(|| copy.step());
            copy = copy.clone();
        }
        assert_eq!(world.hash(), copy.hash());
    }
}

#[test]
fn it_stays_where_it_is_until_it_is_hit() {
    let places = |world: &World| -> Vec<glam::DVec2> {
        let bodies = world.bodies().map(|body| body.pos);
        world.balls().map(|ball| ball.pos).chain(bodies).map(Into::into).collect()
    };
    for mut world in settled() {
        let start = places(&world);
        let farthest = |world: &World| {
            places(world)
                .iter()
                .zip(&start)
                .map(|(now, was)| now.distance(*was))
                .fold(0.0, f64::max)
        };
        assert!(farthest(world.run_to(10.0)) < 2e-3);
        let top = *start.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        let pos = [top.x + 0.2, top.y + 1.0];
        world.apply(Command::AddBall { pos, vel: [0.0, -8.0], radius: 0.3, mass: 20.0 }).unwrap();
        let energy = world.energy().total();
        assert!(farthest(world.run_to(14.0)) > 0.05);
        assert!(world.energy().total() < energy && world.worst_overlap() < 0.25);
    }
}

#[test]
fn a_heap_of_boxes_slides_down_the_gentlest_slope_as_fast_as_one_would() {
    let slope = "lines: [(from: (-50, -0.05), to: (50, 0.05), friction: 0)]";
    let mut world = pyramid(16, slope);
    let speed = |world: &World| world.momentum()[0] / 136.0;
    let before = speed(world.run_to(2.0));
    assert_near(speed(world.run_to(6.0)) - before, -0.04, 4e-4);
}
