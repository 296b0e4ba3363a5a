//! What a world looks like, described without any graphics library.
//!
//! A [`Picture`] is a copy of everything visible at one moment. Two of them blend into the
//! moments between ticks, and [`Picture::draw`] breaks one down into plain [`Shape`]s.

mod link;
mod look;
mod notes;
pub mod palette;
mod player;
mod proportions;
mod region;
mod shapes;
mod traces;
mod tracker;
mod trails;

use glam::DVec2;

use crate::world::{BallId, LineId, Part, World};
pub use link::LinkFigure;
pub use look::{Look, Sheet};
pub use notes::{Anchor, Notes, Text, headroom, ruler_ends};
pub use palette::{Color, Palette};
pub use player::PlayerFigure;
pub use proportions::Proportions;
pub use region::Region;
pub use shapes::{Finish, Shape};
pub use traces::Traces;
pub use tracker::{Follow, Tracker};

/// Everything visible in a world at one moment, in metres.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub time: f64,
    pub impacts: u64,
    pub gravity: DVec2,
    pub walls: Option<Region>,
    pub lines: Vec<LineFigure>,
    pub links: Vec<LinkFigure>,
    /// In the order of their ids.
    pub balls: Vec<BallFigure>,
    /// Of the balls that have one, in the same order.
    pub names: Vec<(BallId, Box<str>)>,
    pub parts: Vec<Part>,
    pub player: Option<PlayerFigure>,
    /// A world has no memory of these: whoever runs it records them and puts them here.
    pub traces: Traces,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BallFigure {
    pub id: BallId,
    pub center: DVec2,
    pub vel: DVec2,
    pub radius: f64,
    pub mass: f64,
    /// Degrees turned since the start, whole turns included.
    pub angle: f64,
    pub color: Option<Color>,
    pub fixed: bool,
    pub solid: bool,
    /// Changes when it goes through a portal.
    pub jumps: u8,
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
    pub conveyor: f64,
    pub stalled: bool,
}

impl Picture {
    /// The first picture of a world.
    pub fn of(world: &World) -> Self {
        Self::default().followed_by(world)
    }

    /// A later picture of the same world, in which a player at rest faces the way that it did.
    pub fn followed_by(&self, world: &World) -> Self {
        let mut names = Vec::new();
        let balls = world.balls().map(|ball| {
            ball.name.inspect(|&name| names.push((ball.id, name.into())));
            BallFigure {
                id: ball.id,
                center: ball.pos.into(),
                vel: ball.vel.into(),
                jumps: ball.jumps,
                radius: ball.radius,
                mass: ball.mass,
                angle: ball.angle,
                color: ball.color,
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
            conveyor: line.conveyor,
            stalled: line.stalled,
        });
        Self {
            time: world.time(),
            impacts: world.impacts(),
            gravity: world.settings().gravity.into(),
            walls: world.settings().walls.map(Region::from),
            lines: lines.collect(),
            links: LinkFigure::all_in(world),
            balls: balls.collect(),
            names,
            parts: world.parts().to_vec(),
            player: PlayerFigure::of(world, self.player.as_ref()),
            traces: Traces::default(),
        }
    }

    /// Moves everything back towards where it was in `earlier`: all the way at a `fraction` of 1.
    pub fn blend_towards(&mut self, earlier: &Self, fraction: f64) {
        let (seconds, has_impacts) = (self.time - earlier.time, self.impacts != earlier.impacts);
        self.time -= seconds * fraction;
        let mut earlier_balls = earlier.balls.iter();
        for ball in &mut self.balls {
            let Some(was) = earlier_balls.find(|was| was.id == ball.id) else { break };
            // A ball that has gone through a portal was never anywhere between.
            let way = if was.jumps == ball.jumps { was.center - ball.center } else { DVec2::ZERO };
            ball.vel = match has_impacts || was.jumps != ball.jumps {
                true => ball.velocity_around_a_blow(was, self.gravity, seconds, fraction),
                false => ball.vel.lerp(was.vel, fraction),
            };
            ball.center += way * fraction;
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
        let place = self.balls.binary_search_by_key(&id.serial(), |ball| ball.id.serial());
        Some(&self.balls[place.ok()?])
    }

    /// A ball's name, or else its number.
    pub fn name_of(&self, id: BallId) -> String {
        let named = self.names.iter().find(|name| name.0 == id);
        named.map_or_else(|| id.label(), |name| name.1.to_string())
    }

    /// The colour that is behind the balls.
    fn ground(&self, palette: &Palette) -> Color {
        if self.walls.is_some() { palette.inside_walls } else { palette.background }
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
        let parts = self.parts.iter().flat_map(|part| part.model.places());
        let parts = parts.map(|at| Region::around(at, 0.0));
        balls.chain(ends).chain(anchors).chain(player).chain(parts).reduce(Region::union)
    }
}

impl BallFigure {
    /// Its velocity a `fraction` of the way back to what it `was` so many `seconds` ago, if it has
    /// flown freely but for one blow. How far it has come tells when that was.
    fn velocity_around_a_blow(
        &self,
        was: &Self,
        gravity: DVec2,
        seconds: f64,
        fraction: f64,
    ) -> DVec2 {
        let fall = gravity * seconds;
        let blow = self.vel - was.vel - fall;
        let gained = (self.center - was.center) / seconds - was.vel - fall / 2.0;
        // A ball that is held up has a steady push from below, and no blow.
        if blow.length_squared() <= 4.0 * fall.length_squared() {
            self.vel.lerp(was.vel, fraction)
        } else if was.jumps != self.jumps || fraction * blow.length_squared() <= gained.dot(blow) {
            self.vel - fall * fraction
        } else {
            was.vel + fall * (1.0 - fraction)
        }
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

    use super::*;
    use crate::scene::Scene;
    use crate::world::Command;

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

        let (look, after) = (Look::plain(&world), before.followed_by(&world));
        let colors: Vec<_> = after.balls.iter().map(|ball| look.color_of(ball)).collect();
        assert_eq!(colors, look.palette.balls[1..4]);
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

    #[test]
    fn between_two_ticks_a_velocity_turns_round_at_the_impact_and_no_sooner() {
        // It falls for 0.41 s, which is 24.6 ticks.
        let mut world = world(
            "(world: (gravity: (0, -10), bounce: 1, walls: (min: (-9, -1), max: (9, 9))),
              balls: [(pos: (0, 0.8405), radius: 1)])",
        );
        for tick in 0..30 {
            let before = Picture::of(&world);
            world.step();
            for fraction in [0.1, 0.35, 0.45, 0.9] {
                let mut between = before.followed_by(&world);
                between.blend_towards(&before, fraction);
                let true_vel = -10.0 * between.time + if between.time > 0.41 { 8.2 } else { 0.0 };
                assert!((between.balls[0].vel.y - true_vel).abs() < 1e-9, "{tick}, {fraction}");
            }
        }
    }
}
