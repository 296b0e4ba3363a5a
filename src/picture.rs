//! What a world looks like, described without any graphics library.
//!
//! A [`Picture`] is a copy of everything visible at one moment. Two of them blend into the
//! moments between ticks, and [`Picture::draw`] breaks one down into plain [`Shape`]s.

mod link;
pub mod palette;
mod player;
mod proportions;
mod region;
mod shapes;
mod tracker;
mod trails;

use carom::internal::serial_of;
use carom::{BallId, LineId, World};
use glam::DVec2;

pub use link::LinkFigure;
pub use palette::Color;
pub use player::PlayerFigure;
pub use proportions::Proportions;
pub use region::Region;
pub use shapes::{Finish, Shape};
pub use tracker::Tracker;
pub use trails::Trails;

/// Everything visible in a world at one moment, in metres.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub time: f64,
    pub gravity: DVec2,
    pub walls: Option<Region>,
    pub lines: Vec<LineFigure>,
    pub links: Vec<LinkFigure>,
    pub balls: Vec<BallFigure>,
    pub player: Option<PlayerFigure>,
    /// A world has no memory of these: whoever runs it records them and puts them here.
    pub trails: Trails,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BallFigure {
    pub id: BallId,
    pub center: DVec2,
    pub radius: f64,
    pub mass: f64,
    /// Degrees turned since the start, whole turns included.
    pub angle: f64,
    pub color: Color,
    pub fixed: bool,
    pub solid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineFigure {
    pub id: LineId,
    pub ends: [DVec2; 2],
    pub pivot: DVec2,
    pub thickness: f64,
    /// Degrees that the user has tilted it from its own angle.
    pub turn: f64,
    /// Degrees of tilt for each point of mouse travel, if it follows the mouse.
    pub tilt_gain: Option<f64>,
    pub color: Option<Color>,
    pub one_way: bool,
    pub stalled: bool,
}

impl Picture {
    /// The first picture of a world.
    pub fn of(world: &World) -> Self {
        Self::default().followed_by(world)
    }

    /// A later picture of the same world, in which a player at rest faces the way that it did.
    pub fn followed_by(&self, world: &World) -> Self {
        let balls = world.balls().map(|ball| {
            // Going by its id, a ball keeps its colour when others go, and through a rewind.
            let dealt = palette::BALLS[(serial_of(ball.id) % palette::BALLS.len() as u64) as usize];
            let color = ball.color.unwrap_or(if ball.fixed { palette::FIXED_BALL } else { dealt });
            BallFigure {
                id: ball.id,
                center: ball.pos.into(),
                radius: ball.radius,
                mass: ball.mass,
                angle: ball.angle,
                color,
                fixed: ball.fixed,
                solid: ball.solid,
            }
        });
        let lines = world.lines().map(|line| LineFigure {
            id: line.id,
            ends: [line.from.into(), line.to.into()],
            pivot: line.pivot.into(),
            thickness: line.thickness,
            turn: line.turn,
            tilt_gain: line.tilt_gain,
            color: line.color,
            one_way: line.one_way,
            stalled: line.stalled,
        });
        Self {
            time: world.time(),
            gravity: world.settings().gravity.into(),
            walls: world.settings().walls.map(Region::from),
            lines: lines.collect(),
            links: LinkFigure::all_in(world),
            balls: balls.collect(),
            player: PlayerFigure::of(world, self.player.as_ref()),
            trails: Trails::default(),
        }
    }

    /// Moves everything back towards where it was in `earlier`: all the way at a `fraction` of 1.
    pub fn blend_towards(&mut self, earlier: &Self, fraction: f64) {
        self.time += (earlier.time - self.time) * fraction;
        let mut earlier_balls = earlier.balls.iter();
        for ball in &mut self.balls {
            let Some(was) = earlier_balls.find(|was| was.id == ball.id) else { break };
            ball.center += (was.center - ball.center) * fraction;
            ball.angle += (was.angle - ball.angle) * fraction;
        }
        for (line, was) in self.lines.iter_mut().zip(&earlier.lines) {
            if line.id == was.id && line.ends != was.ends {
                line.blend_towards(was, fraction);
            }
        }
        let mut earlier_links = earlier.links.iter();
        for link in &mut self.links {
            let Some(was) = earlier_links.find(|was| was.balls == link.balls) else { break };
            link.ends = [0, 1].map(|end| link.ends[end].lerp(was.ends[end], fraction));
        }
        if let (Some(player), Some(was)) = (&mut self.player, earlier.player) {
            player.center += (was.center - player.center) * fraction;
        }
    }

    pub fn ball(&self, id: BallId) -> Option<&BallFigure> {
        self.balls.iter().find(|ball| ball.id == id)
    }

    /// That of the balls that can move, if there are any.
    pub fn center_of_mass(&self) -> Option<DVec2> {
        let movable = || self.balls.iter().filter(|ball| !ball.fixed);
        let mass: f64 = movable().map(|ball| ball.mass).sum();
        (mass > 0.0).then(|| movable().map(|ball| ball.center * ball.mass).sum::<DVec2>() / mass)
    }

    pub fn has_tilting_lines(&self) -> bool {
        self.lines.iter().any(|line| line.tilt_gain.is_some())
    }

    /// The smallest region that holds everything but the walls, if there is anything.
    pub fn extent(&self) -> Option<Region> {
        let balls = self.balls.iter().map(|ball| Region::around(ball.center, ball.radius));
        let ends = self
            .lines
            .iter()
            .flat_map(|line| line.ends.map(|end| Region::around(end, line.thickness / 2.0)));
        let anchors =
            self.links.iter().flat_map(|link| link.ends.map(|at| Region::around(at, 0.0)));
        let player = self.player.map(|it| Region::around(it.center, it.half_axes.max_element()));
        balls.chain(ends).chain(anchors).chain(player).reduce(Region::union)
    }
}

impl LineFigure {
    /// The unit vector from the first end to the second.
    pub fn direction(&self) -> DVec2 {
        (self.ends[1] - self.ends[0]).normalize_or(DVec2::X)
    }

    /// Turns about the pivot: moving each end straight back would shorten a spinning line.
    fn blend_towards(&mut self, was: &Self, fraction: f64) {
        let rotation = DVec2::from_angle(self.direction().angle_to(was.direction()) * fraction);
        let pivot = self.pivot + (was.pivot - self.pivot) * fraction;
        self.ends = self.ends.map(|end| pivot + rotation.rotate(end - self.pivot));
        self.pivot = pivot;
    }
}

#[cfg(test)]
mod tests {
    use carom::{Command, Scene};

    use super::*;

    fn world(scene: &str) -> World {
        World::new(&Scene::parse(scene).unwrap())
    }

    #[test]
    fn balls_keep_their_colours_when_others_come_and_go() {
        let mut world = world("(balls: [(pos: (0, 0)), (pos: (1, 0)), (pos: (2, 0))])");
        let before = Picture::of(&world);
        world.apply(Command::RemoveBall(before.balls[0].id)).unwrap();
        let new_ball = Command::AddBall { pos: [3.0, 0.0], vel: [0.0; 2], radius: 0.2, mass: 1.0 };
        world.apply(new_ball).unwrap();

        let colors: Vec<_> = before.followed_by(&world).balls.iter().map(|b| b.color).collect();
        assert_eq!(colors, palette::BALLS[1..4]);
    }

    #[test]
    fn a_blend_lies_between_two_ticks_and_keeps_a_spinning_line_whole() {
        let mut world = world(
            "(world: (gravity: (0, 0)), balls: [(pos: (0, 9), vel: (60, 0))],
              lines: [(center: (0, 0), length: 2, spin: 3600)])",
        );
        let before = Picture::of(&world);
        world.step();
        let mut halfway = before.followed_by(&world);
        halfway.blend_towards(&before, 0.5);

        assert!(halfway.balls[0].center.abs_diff_eq(DVec2::new(0.5, 9.0), 1e-9));
        assert!(halfway.lines[0].ends[1].abs_diff_eq(DVec2::from_angle(30f64.to_radians()), 1e-9));
    }
}
