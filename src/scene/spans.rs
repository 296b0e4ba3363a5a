//! Which of a scene's balls come from which of its entries.

use std::ops::Range;

use super::format::SceneFile;

/// The entry of a scene that a ball comes from, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Ball(usize),
    Grid(usize),
    Ring(usize),
}

/// Each entry of a checked file that makes balls, and their places among all of its balls.
pub fn spans(file: &SceneFile) -> impl Iterator<Item = (Origin, Range<usize>)> {
    let balls = (0..file.balls.len()).map(|index| (Origin::Ball(index), 1.0));
    let grids =
        (0..).zip(&file.grids).map(|(at, grid)| (Origin::Grid(at), grid.columns * grid.rows));
    let rings = (0..).zip(&file.rings).map(|(at, ring)| (Origin::Ring(at), ring.count));
    balls.chain(grids).chain(rings).scan(0, |end, (origin, count)| {
        let start = *end;
        *end += count as usize;
        Some((origin, start..*end))
    })
}
