//! What a world looks like, described without any graphics library.
//!
//! A [`Picture`] is a copy of everything visible at one moment. Two of them blend into the
//! moments between ticks, and [`Picture::draw`] breaks one down for a [`Canvas`].

mod body;
mod canvas;
mod emblem;
pub mod film;
mod flags;
mod flashes;
mod line;
mod link;
mod look;
mod marbles;
mod notes;
mod order;
pub mod palette;
mod player;
mod proportions;
mod pulleys;
mod region;
mod shapes;
mod shift;
mod traces;
mod tracker;
mod tracks;
mod trails;

use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::world::{Ball, BallId, LineId, Part, Story, World};
pub use body::BodyFigure;
pub use canvas::{Canvas, strokes};
pub use emblem::Emblem;
pub use flags::FLAGS;
pub use line::LineFigure;
pub use link::LinkFigure;
pub use look::{Backdrop, Look, Sheet};
pub use marbles::Marble;
pub use notes::{Anchor, Notes, Text, headroom, ruler_ends};
pub use palette::{Color, Palette};
pub use player::PlayerFigure;
pub use proportions::Proportions;
pub use region::Region;
pub use shapes::{Finish, LIT_SPOT, Shape};
pub use traces::Traces;
pub use tracker::{Follow, Tracker};

/// Everything visible in a world at one moment, in metres.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub time: f64,
    pub impacts: u64,
    pub gravity: DVec2,
    pub walls: Option<Region>,
    /// Each at the place that its id says, so with those that are gone.
    pub lines: Vec<LineFigure>,
    /// In the order of their lines, without those that are gone.
    pub bodies: Vec<BodyFigure>,
    pub links: Vec<LinkFigure>,
    /// In the order of their ids.
    pub balls: Vec<BallFigure>,
    /// Of the balls that have one, in the same order.
    pub names: Vec<(BallId, Box<str>)>,
    /// The names of the pictures on the balls that wear one, in the same order.
    pub worn: Vec<(BallId, Arc<String>)>,
    pub parts: Vec<Part>,
    pub player: Option<PlayerFigure>,
    pub story: Story,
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

impl Picture {
    /// The first picture of a world.
    pub fn of(world: &World) -> Self {
        Self::default().followed_by(world)
    }

    /// A later picture of the same world, in which a player at rest faces the way that it did.
    pub fn followed_by(&self, world: &World) -> Self {
        self.followed_in(world, Vec::new())
    }

    /// The same, in the room of some `balls` that are no longer needed.
    pub fn followed_in(&self, world: &World, mut balls: Vec<BallFigure>) -> Self {
        let worded = BallFigure::copy_all(world, &mut balls);
        let names = worded.iter().filter_map(|ball| Some((ball.id, ball.name?.into())));
        let worn = worded.iter().filter_map(|ball| Some((ball.id, ball.trim.picture.clone()?)));
        let lines: Vec<_> = world.lines_by_place().map(LineFigure::of).collect();
        Self {
            time: world.time(),
            impacts: world.impacts(),
            gravity: world.settings().gravity.into(),
            walls: world.settings().walls.map(Region::from),
            bodies: BodyFigure::all_in(world, &lines),
            lines,
            links: LinkFigure::all_in(world),
            balls,
            names: names.collect(),
            worn: worn.collect(),
            parts: world.parts().to_vec(),
            player: PlayerFigure::of(world, self.player.as_ref()),
            story: world.story().clone(),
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
            if line.id == was.id && line.ends != was.ends && line.body.is_none() {
                line.blend_towards(was, fraction);
            }
        }
        let mut shifts = FxHashMap::default();
        for (body, was) in self.bodies.iter_mut().zip(&earlier.bodies) {
            if body.pieces == was.pieces && (body.center, body.angle) != (was.center, was.angle) {
                let shift = body.blend_towards(was, fraction);
                for line in &mut self.lines[body.pieces.clone()] {
                    (line.ends, line.pivot) = (line.ends.map(|end| shift.of(end)), body.center);
                }
                shifts.insert(body.line, shift);
            }
        }
        let mut earlier_links = earlier.links.iter();
        for link in &mut self.links {
            let Some(was) = earlier_links.find(|was| was.is_same_as(link)) else { break };
            link.ends = [0, 1].map(|end| match link.bodies[end] {
                Some(body) => shifts.get(&body).map_or(link.ends[end], |it| it.of(link.ends[end])),
                None => link.ends[end].lerp(was.ends[end], fraction),
            });
        }
        if let (Some(player), Some(was)) = (&mut self.player, earlier.player) {
            player.center += (was.center - player.center) * fraction;
        }
    }

    pub fn ball(&self, id: BallId) -> Option<&BallFigure> {
        let place = self.balls.binary_search_by_key(&id.serial(), |ball| ball.id.serial());
        Some(&self.balls[place.ok()?])
    }

    /// The body that has this first line.
    pub fn body(&self, line: LineId) -> Option<&BodyFigure> {
        let place = self.bodies.binary_search_by_key(&line.index(), |body| body.line.index());
        Some(&self.bodies[place.ok()?])
    }

    /// The lines that no rule has taken away.
    pub fn present_lines(&self) -> impl Iterator<Item = &LineFigure> + Clone {
        self.lines.iter().filter(|line| !line.gone)
    }

    /// The same, with the pieces of each arc and shape together.
    pub fn present_shapes(&self) -> impl Iterator<Item = &[LineFigure]> + Clone {
        self.lines.chunk_by(|_, next| next.fellows[0] > 0).filter(|pieces| !pieces[0].gone)
    }

    pub fn pieces_of(&self, body: &BodyFigure) -> &[LineFigure] {
        &self.lines[body.pieces.clone()]
    }

    /// A ball's name, or else its number.
    pub fn name_of(&self, id: BallId) -> String {
        let named = self.names.iter().find(|name| name.0 == id);
        named.map_or_else(|| id.label(), |name| name.1.to_string())
    }

    /// The name of the picture on a ball.
    pub fn worn_by(&self, id: BallId) -> Option<&str> {
        let place = self.worn.binary_search_by_key(&id.serial(), |worn| worn.0.serial());
        Some(&self.worn[place.ok()?].1)
    }

    /// The colour that is behind the balls.
    fn ground(&self, palette: &Palette) -> Color {
        if self.walls.is_some() { palette.inside_walls } else { palette.background }
    }

    /// That of the bodies and of the balls that can move, if there are any.
    pub fn center_of_mass(&self) -> Option<DVec2> {
        let balls = self.balls.iter().filter(|ball| !ball.fixed).map(|it| (it.center, it.mass));
        let all = balls.chain(self.bodies.iter().map(|it| (it.center, it.mass)));
        let mass: f64 = all.clone().map(|(_, mass)| mass).sum();
        (mass > 0.0).then(|| all.map(|(center, mass)| center * mass).sum::<DVec2>() / mass)
    }

    pub fn has_tilting_lines(&self) -> bool {
        self.present_lines().any(|line| line.tilt_gain.is_some())
    }

    /// The smallest region that holds everything but the walls, if there is anything.
    pub fn extent(&self) -> Option<Region> {
        let balls = self.balls.iter().map(|ball| Region::around(ball.center, ball.radius));
        let lines = self.present_lines().map(LineFigure::bounds);
        let anchors = self.links.iter().flat_map(|link| link.ends.iter().chain(&link.over));
        let hinges = self.bodies.iter().filter_map(BodyFigure::hinge);
        let anchors = anchors.copied().chain(hinges).map(|at| Region::around(at, 0.0));
        let player = self.player.map(|it| Region::around(it.center, it.half_axes.max_element()));
        let parts =
            self.parts.iter().filter(|part| !part.gone).flat_map(|part| part.model.places());
        let parts = parts.map(|at| Region::around(at, 0.0));
        balls.chain(lines).chain(anchors).chain(player).chain(parts).reduce(Region::union)
    }
}

impl BallFigure {
    /// Returns the balls that have a name or a picture.
    fn copy_all<'a>(world: &'a World, figures: &mut Vec<Self>) -> Vec<Ball<'a>> {
        /// Fewer are copied before another thread has woken up.
        const PIECE: usize = 8192;
        let Some(first) = world.balls().next() else {
            figures.clear();
            return Vec::new();
        };
        figures.resize(world.balls().len(), Self::of(first));
        let copy = |(piece, figures): (usize, &mut [Self])| {
            let mut worded = Vec::new();
            let balls = world.balls_at(piece * PIECE..piece * PIECE + figures.len());
            for (figure, ball) in figures.iter_mut().zip(balls) {
                if ball.name.is_some() || ball.trim.picture.is_some() {
                    worded.extend(world.ball(ball.id));
                }
                *figure = Self::of(ball);
            }
            worded
        };
        figures.par_chunks_mut(PIECE).enumerate().flat_map_iter(copy).collect()
    }

    fn of(ball: Ball) -> Self {
        let Ball { id, radius, mass, angle, color, fixed, solid, jumps, .. } = ball;
        let (center, vel) = (ball.pos.into(), ball.vel.into());
        Self { id, center, vel, radius, mass, angle, color, fixed, solid, jumps }
    }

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
