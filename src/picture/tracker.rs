//! Decides which part of the world the camera's fitted view shows while it follows something.

use glam::DVec2;

use super::film::{Chase, Crop, Lens, Race, indoors};
use super::{Picture, Proportions, Region};
use crate::scene::{FollowEntry, ViewEntry};
use crate::world::{BallId, LineId};

/// The time in which the view makes up all but 1/e of the way to where it is wanted.
const GLIDE_SECONDS: f64 = 0.15;
/// Nearer than this share of its size, which is well under a pixel, the view has arrived.
const ARRIVED: f64 = 1e-4;
/// Room around everything, as a share of its size, so that the view widens before it has to.
const MARGIN: f64 = 0.08;
/// Room around the walls in a film that shows all of them, as a share of their width.
const WALL_MARGIN: f64 = 0.02;

/// What the view keeps in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follow {
    Ball(BallId),
    /// By its first line.
    Body(LineId),
    CenterOfMass,
    /// All of the balls and bodies, by zooming.
    Everything,
    Player,
    /// That of the race to the finish line at this place among the parts.
    Leader(usize),
}

impl Follow {
    /// What a scene asks for, or else its player, or else in a film its leader.
    pub fn of(view: &ViewEntry, picture: &Picture) -> Option<Self> {
        let mut races = Race::all_in(picture);
        match &view.follow {
            Some(FollowEntry::Ball(name)) => {
                let ball = picture.names.iter().find(|it| *it.1 == **name);
                let body = picture.bodies.iter().find(|it| it.name.as_deref() == Some(name));
                ball.map(|it| Self::Ball(it.0)).or(body.map(|it| Self::Body(it.line)))
            }
            Some(FollowEntry::Leader(name)) => {
                races.find(|race| race.1.name() == Some(name)).map(|race| Self::Leader(race.0))
            }
            Some(FollowEntry::CenterOfMass) => Some(Self::CenterOfMass),
            Some(FollowEntry::Everything) => Some(Self::Everything),
            Some(FollowEntry::Nothing) => None,
            None if view.film.is_some() && picture.player.is_none() => {
                races.next().map(|race| Self::Leader(race.0))
            }
            Some(FollowEntry::Player) | None => picture.player.map(|_| Self::Player),
        }
    }

    pub fn finish(self) -> Option<usize> {
        if let Self::Leader(place) = self { Some(place) } else { None }
    }

    /// The lens for a view that follows something, or nothing. `aspect` is that of its film, if it
    /// has one, and else `seen` says how much is in sight once a region has been fitted in.
    pub fn lens(
        follow: Option<Self>,
        view: &ViewEntry,
        proportions: &Proportions,
        aspect: Option<f64>,
        seen: impl Fn(Region) -> DVec2,
    ) -> Lens {
        let film = aspect.map(|aspect| Crop { aspect, zoom: view.zoom, pan: view.pan.0 });
        let Proportions { frame, course, .. } = *proportions;
        // A film of something on the move is filled by the scene, and a still one shows all of it.
        let frame = match (follow, film, course) {
            (Some(Self::Leader(_)), None, Some(course)) => {
                Region::around(course.center(), course.size().min_element() / 2.0)
            }
            (_, None, _) => frame,
            (Some(Self::Leader(_)), Some(film), _) => film.within(course.unwrap_or(frame)),
            (Some(Self::Ball(_) | Self::Body(_) | Self::Player), Some(film), _) => {
                film.within(frame)
            }
            (.., Some(_)) => frame.grown(WALL_MARGIN * frame.size().min_element()),
            (.., None) => frame,
        };
        let seen = film.map_or_else(|| seen(frame) / view.zoom, |it| it.frame_for(frame).size());
        Lens { frame, seen, course, along: view.along, film }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tracker {
    follow: Option<Follow>,
    lens: Lens,
    shown: Region,
    /// Where the view was wanted in the last frame.
    goal: Option<Region>,
    chase: Option<Chase>,
}

impl Tracker {
    /// Starts with the view already on its subject. The `frame` sets the size of the view.
    pub fn new(follow: Option<Follow>, frame: Region, picture: &Picture) -> Self {
        Self::through(Lens::plain(frame), follow, picture)
    }

    pub fn through(lens: Lens, follow: Option<Follow>, picture: &Picture) -> Self {
        let mut tracker = Self { follow, lens, shown: lens.frame, goal: None, chase: None };
        tracker.update(picture, f64::INFINITY);
        tracker
    }

    pub fn follow(&self) -> Option<Follow> {
        self.follow
    }

    pub fn set_follow(&mut self, follow: Option<Follow>) {
        (self.follow, self.goal, self.chase) = (follow, None, None);
    }

    /// The view glides to what the new one shows.
    pub fn set_lens(&mut self, lens: Lens) {
        if std::mem::replace(&mut self.lens, lens) != lens {
            (self.goal, self.chase) = (None, None);
        }
    }

    /// What is to be fitted into the view.
    pub fn shown(&self) -> Region {
        self.shown
    }

    /// What the film shows, if the lens is for one.
    pub fn film_frame(&self) -> Option<Region> {
        self.lens.film.map(|film| film.frame_for(self.shown))
    }

    pub fn is_gliding(&self) -> bool {
        self.goal.is_some_and(|goal| goal != self.shown)
    }

    /// Leaves the view where it is for this frame.
    pub fn hold(&mut self) {
        self.goal = None;
    }

    /// Moves the view on by `seconds`.
    pub fn update(&mut self, picture: &Picture, seconds: f64) {
        let goal = self.goal_in(picture).unwrap_or_else(|| {
            self.follow = None; // Its ball has gone.
            self.lens.frame
        });
        // The view moves with a frame of reference and never trails behind. A chase is smooth as
        // it is.
        if !matches!(self.follow, None | Some(Follow::Everything | Follow::Player))
            && let Some(last) = self.goal
        {
            self.shown =
                self.shown.centered_on(self.shown.center() + goal.center() - last.center());
        }
        self.goal = Some(goal);

        let left = (-seconds / GLIDE_SECONDS).exp();
        let (min, max) = ((self.shown.min - goal.min) * left, (self.shown.max - goal.max) * left);
        let arrived = min.abs().max(max.abs()).max_element() < ARRIVED * goal.size().max_element();
        self.shown =
            if arrived { goal } else { Region { min: goal.min + min, max: goal.max + max } };
    }

    fn goal_in(&mut self, picture: &Picture) -> Option<Region> {
        let Lens { frame, seen, film, .. } = self.lens;
        // A film has no room to waste beyond the walls.
        let in_film = |center| indoors(center, seen, film.and(picture.walls));
        let center = match self.follow? {
            Follow::Ball(id) => in_film(picture.ball(id)?.center),
            Follow::Body(line) => in_film(picture.body(line)?.center),
            Follow::CenterOfMass => picture.center_of_mass()?,
            Follow::Player if film.is_some() => in_film(picture.player?.center),
            Follow::Player => indoors(picture.player?.center, frame.size(), picture.walls),
            Follow::Leader(finish) => self.chase(Race::of(picture, Some(finish))?, picture),
            Follow::Everything => {
                return Some(match (picture.walls, picture.extent()) {
                    (Some(walls), _) => walls,
                    (_, Some(all)) => frame.union(all.grown(MARGIN * all.size().max_element())),
                    _ => frame,
                });
            }
        };
        Some(frame.centered_on(self.lens.on_axis(center)))
    }

    fn chase(&mut self, race: Race, picture: &Picture) -> DVec2 {
        let chase = match &mut self.chase {
            Some(chase) if chase.leads_to(picture) => {
                chase.go_on(race, picture, &self.lens);
                chase
            }
            chase => {
                self.goal = None;
                chase.insert(Chase::new(race, picture, &self.lens))
            }
        };
        chase.center(picture, &self.lens)
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::scene::Scene;
    use crate::world::{Command, World};

    const FRAME: Region = Region { min: DVec2::splat(-2.0), max: DVec2::splat(2.0) };

    /// Follows two balls that fly apart for two seconds.
    fn chase(follow: impl Fn(&Picture) -> Follow) -> (World, Tracker) {
        let scene = "(world: (gravity: (0, 0)),
            balls: [(pos: (1, 0), vel: (10, 0), mass: 3), (pos: (-1, 0), vel: (-10, 0))])";
        let mut world = World::new(&Scene::parse(scene).unwrap());
        let start = Picture::of(&world);
        let mut tracker = Tracker::new(Some(follow(&start)), FRAME, &start);
        for _ in 0..120 {
            world.step();
            tracker.update(&Picture::of(&world), 1.0 / 60.0);
        }
        (world, tracker)
    }

    #[test]
    fn the_centre_of_mass_stays_in_the_middle() {
        let (_, tracker) = chase(|_| Follow::CenterOfMass);
        assert!(tracker.shown().center().abs_diff_eq(DVec2::new(10.5, 0.0), 1e-9));
    }

    #[test]
    fn everything_stays_in_view() {
        let (world, tracker) = chase(|_| Follow::Everything);
        assert!(world.balls().all(|ball| tracker.shown().contains(ball.pos.into())));
    }

    #[test]
    fn a_ball_is_followed_until_it_goes() {
        let (mut world, mut tracker) = chase(|picture| Follow::Ball(picture.balls[1].id));
        assert!(tracker.shown().center().abs_diff_eq(DVec2::new(-21.0, 0.0), 1e-9));

        world.apply(Command::RemoveBall(Picture::of(&world).balls[1].id)).unwrap();
        tracker.update(&Picture::of(&world), 10.0);
        assert_eq!((tracker.follow(), tracker.shown(), tracker.is_gliding()), (None, FRAME, false));
    }
}
