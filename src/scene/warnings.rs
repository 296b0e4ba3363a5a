//! What a scene may do, but hardly on purpose.

use static_aabb2d_index::StaticAABB2DIndexBuilder;

use super::check::Fault;
use super::locate::Step::{Field, Item};
use super::spans::{Origin, spans};
use super::{Scene, SceneError};
use crate::math::Rect;
use crate::model::BallModel;

/// The share of its radius by which a ball may be out of place without a warning. Rounded numbers
/// and a saved pile, which is slightly soft, stay within it.
const HARMLESS_DEPTH: f64 = 0.1;

/// One warning of each kind at most, placed in the `text` that the scene was read from.
pub fn warnings(scene: &Scene, text: &str) -> Vec<SceneError> {
    let balls: Vec<_> = scene.model.balls.iter().map(|(_, ball)| ball).collect();
    let movable = || balls.iter().copied().enumerate().filter(|(_, ball)| !ball.fixed);
    let core = |ball: &BallModel| square(ball).grown(-HARMLESS_DEPTH * ball.radius);
    let is_outside = |ball| scene.model.laws.walls.is_some_and(|walls| !walls.contains(core(ball)));
    let outside = movable().filter(|(_, ball)| is_outside(ball)).map(|(place, _)| place).collect();

    let kinds: [(Vec<_>, _); 2] = [
        (outside, ["outside the walls", "outside the walls", "in"]),
        (overlapping(&balls), ["overlapping another", "overlapping others", "apart"]),
    ];
    let warning = |(places, [one, many, remedy]): (Vec<usize>, [&str; 3])| {
        let (origin, _) = spans(&scene.file)
            .find(|entry| places.first().is_some_and(|it| entry.1.contains(it)))?;
        let path = match origin {
            Origin::Ball(place) => vec![Field("balls"), Item(place), Field("pos")],
            Origin::Grid(place) => vec![Field("grids"), Item(place)],
            Origin::Ring(place) => vec![Field("rings"), Item(place)],
        };
        let finding = match places.len() {
            1 => format!("this ball starts {one}"),
            count => format!("{count} balls start {many}, the first of them here"),
        };
        Some(
            Fault::new(path, format!("warning: {finding}, and will be moved {remedy}"))
                .found_in(text),
        )
    };
    kinds.into_iter().filter_map(warning).collect()
}

/// The places of the movable balls that overlap any other.
fn overlapping(balls: &[&BallModel]) -> Vec<usize> {
    let solid: Vec<_> = balls.iter().enumerate().filter(|(_, ball)| ball.solid).collect();
    let mut index = StaticAABB2DIndexBuilder::new(solid.len());
    for Rect { min, max } in solid.iter().map(|(_, ball)| square(ball)) {
        index.add(min.x, min.y, max.x, max.y);
    }
    let Ok(index) = index.build() else { return Vec::new() };
    let overlaps = |&&(place, ball): &&(usize, &&BallModel)| {
        let Rect { min, max } = square(ball);
        index.query_iter(min.x, min.y, max.x, max.y).map(|near| solid[near]).any(|(at, other)| {
            let depth = ball.radius + other.radius - ball.pos.distance(other.pos);
            at != place && depth > HARMLESS_DEPTH * ball.radius.min(other.radius)
        })
    };
    solid.iter().filter(|(_, ball)| !ball.fixed).filter(overlaps).map(|&(place, _)| place).collect()
}

fn square(ball: &BallModel) -> Rect {
    Rect::spanning(ball.pos, ball.pos).grown(ball.radius)
}
