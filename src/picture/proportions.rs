//! The sizes that suit a scene, whether it was written in metres, millimetres or pixels.

use glam::DVec2;

use super::{Picture, Region};
use crate::model::PartModel;
use crate::world::World;

/// What an empty scene shows.
const EMPTY_FRAME: Region = Region { min: DVec2::ZERO, max: DVec2::new(16.0, 9.0) };
/// Room around the contents of an open scene for things to move into, as a share of their size.
const OPEN_MARGIN: f64 = 0.15;
/// The same around the course of a race, as a share of its width.
const SNUG_MARGIN: f64 = 0.04;
/// An open scene shows at least this many radii of its typical ball on each side of the middle.
const FEWEST_RADII_IN_VIEW: f64 = 12.0;
/// A dropped ball's radius as a share of the frame, in a scene with no ball to take after.
const USUAL_BALL: f64 = 1.0 / 64.0;
/// The same for the smallest ball that is still easy to see.
const SMALLEST_BALL: f64 = 1.0 / 250.0;

#[derive(Clone, Copy, Debug)]
pub struct Proportions {
    /// What to show at the start.
    pub frame: Region,
    /// The walls, or else the contents with little room to spare. None if the scene has a frame.
    pub course: Option<Region>,
    /// The diameter of the smallest ball.
    pub detail: f64,
    /// The radius of a ball that the user drops.
    pub ball_radius: f64,
    pub ball_mass: f64,
    /// The mass of all balls and bodies, or of a dropped ball if there are none.
    pub total_mass: f64,
    // What is typical of the scene. Arrows and colours are scaled by these.
    pub usual_mass: f64,
    pub speed: f64,
    pub momentum: f64,
    pub force: f64,
}

impl Proportions {
    /// `frame` is the one that the scene asks for, if it does.
    pub fn of(world: &World, picture: &Picture, frame: Option<Region>) -> Self {
        let typical = median_ball(world);
        let walls_or_contents = |margin: fn(DVec2) -> f64| {
            let radius = typical.map_or(0.0, |(radius, _)| radius);
            let contents = || frame_around_contents(picture, margin, radius);
            picture.walls.or_else(contents).unwrap_or(EMPTY_FRAME)
        };
        let course =
            frame.is_none().then(|| walls_or_contents(|it| it.min_element() * SNUG_MARGIN));
        let frame = frame.unwrap_or_else(|| walls_or_contents(|it| it.max_element() * OPEN_MARGIN));
        let span = frame.size().max_element();

        // A long course does not have larger balls than a short one.
        let width = span.min(frame.size().min_element() * EMPTY_FRAME.max.x / EMPTY_FRAME.max.y);
        let (radius, mass) =
            typical.unwrap_or_else(|| (width * USUAL_BALL, median_body_mass(world)));
        let ball_radius = radius.max(span * SMALLEST_BALL);
        let ball_mass = mass * (ball_radius / radius).powi(2); // The same density.
        let smallest = world.balls().map(|ball| ball.radius).fold(ball_radius, f64::min);
        let masses = world.balls().map(|it| it.mass).chain(world.bodies().map(|it| it.mass));
        let total_mass = masses.sum::<f64>().max(ball_mass);
        let detail = 2.0 * smallest.min(span);
        let bodies = || {
            world.bodies().map(|it| Start {
                radius: it.reach,
                mass: it.mass,
                speed: DVec2::from(it.vel).length(),
            })
        };
        let starts = || movable_balls(world).chain(bodies());
        let fall = picture.gravity.length();
        let pull = world.settings().attraction * total_mass / (0.4 * span).powi(2);
        let own_speed =
            starts().map(|ball| ball.speed).fold((fall * frame.size().y).sqrt(), f64::max);
        let speed = Some(own_speed.max((0.4 * span * pull).sqrt()))
            .filter(|it| it.is_normal())
            .unwrap_or(span / 5.0);
        let momentum = starts().map(|ball| ball.mass * ball.speed).fold(mass * speed, f64::max);
        let heaviest = starts().map(|ball| ball.mass).fold(mass, f64::max);
        let force =
            if fall > 0.0 { 1.5 * heaviest * fall } else { 4.0 * mass * speed * speed / span };
        Self {
            frame,
            course,
            detail,
            ball_radius,
            ball_mass,
            total_mass,
            usual_mass: mass,
            speed,
            momentum,
            force,
        }
    }
}

struct Start {
    radius: f64,
    mass: f64,
    speed: f64,
}

/// Those that are there, and one of each emitter's.
fn movable_balls(world: &World) -> impl Iterator<Item = Start> {
    let present =
        world.balls().filter(|ball| !ball.fixed).map(|it| (it.radius, it.mass, it.vel.into()));
    let emitted = world.parts().iter().filter_map(|part| match &part.model {
        PartModel::Emitter(it) => Some((it.ball.radius, it.ball.mass, it.ball.vel)),
        _ => None,
    });
    present.chain(emitted).map(|(radius, mass, vel)| Start {
        radius,
        mass,
        speed: DVec2::length(vel),
    })
}

/// The radius and mass of the middle-sized one.
fn median_ball(world: &World) -> Option<(f64, f64)> {
    let mut balls: Vec<_> = movable_balls(world).map(|ball| (ball.radius, ball.mass)).collect();
    balls.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    balls.get(balls.len().checked_sub(1)? / 2).copied()
}

/// A kilogram if there is no body.
fn median_body_mass(world: &World) -> f64 {
    let mut masses: Vec<_> = world.bodies().map(|body| body.mass).collect();
    masses.sort_unstable_by(f64::total_cmp);
    masses.get(masses.len() / 2).copied().unwrap_or(1.0)
}

fn frame_around_contents(
    picture: &Picture,
    margin: fn(DVec2) -> f64,
    ball_radius: f64,
) -> Option<Region> {
    let contents = picture.extent()?;
    let frame = contents
        .grown(margin(contents.size()))
        .union(Region::around(contents.center(), ball_radius * FEWEST_RADII_IN_VIEW));
    frame.size().min_element().is_normal().then_some(frame)
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::scene::Scene;

    fn proportions(scene: &str) -> Proportions {
        let world = World::new(&Scene::parse(scene).unwrap());
        Proportions::of(&world, &Picture::of(&world), None)
    }

    #[test]
    fn a_dropped_ball_takes_after_the_moving_balls() {
        let pixels = proportions(
            "(world: (walls: (min: (0, 0), max: (800, 600))), balls: [
                (pos: (100, 100), radius: 20, mass: 7),
                (pos: (300, 100), radius: 4, fixed: true),
                (pos: (400, 100), radius: 4, fixed: true)])",
        );
        assert_eq!((pixels.ball_radius, pixels.ball_mass, pixels.detail), (20.0, 7.0, 8.0));
    }

    #[test]
    fn every_scene_gets_a_frame_with_an_area() {
        for scene in ["()", "(balls: [(pos: (3, 3))])", "(lines: [(from: (0, 0), to: (1, 0))])"] {
            let proportions = proportions(scene);
            assert!(proportions.frame.size().min_element() > proportions.ball_radius, "{scene}");
        }
    }
}
