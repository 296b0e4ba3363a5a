//! Decides which part of the world the camera's fitted view shows while it follows something.

use glam::DVec2;

use super::{Picture, Region};
use crate::scene::{FollowEntry, ViewEntry};
use crate::world::BallId;

/// The time in which the view makes up all but 1/e of the way to where it is wanted.
const GLIDE_SECONDS: f64 = 0.15;
/// Nearer than this share of its size, which is well under a pixel, the view has arrived.
const ARRIVED: f64 = 1e-4;
/// Room around everything, as a share of its size, so that the view widens before it has to.
const MARGIN: f64 = 0.08;

/// What the view keeps in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follow {
    Ball(BallId),
    CenterOfMass,
    /// All of the balls and bodies, by zooming.
    Everything,
    Player,
}

impl Follow {
    /// What a scene asks for, or else its player.
    pub fn of(view: &ViewEntry, picture: &Picture) -> Option<Self> {
        match &view.follow {
            Some(FollowEntry::Ball(name)) => {
                picture.names.iter().find(|it| *it.1 == **name).map(|it| Self::Ball(it.0))
            }
            Some(FollowEntry::CenterOfMass) => Some(Self::CenterOfMass),
            Some(FollowEntry::Everything) => Some(Self::Everything),
            Some(FollowEntry::Nothing | FollowEntry::Leader(_)) => None,
            Some(FollowEntry::Player) | None => picture.player.map(|_| Self::Player),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tracker {
    follow: Option<Follow>,
    /// The scene's own frame, which sets the size of the view.
    frame: Region,
    shown: Region,
    /// Where the view was wanted in the last frame.
    goal: Option<Region>,
}

impl Tracker {
    /// Starts with the view already on its subject.
    pub fn new(follow: Option<Follow>, frame: Region, picture: &Picture) -> Self {
        let mut tracker = Self { follow, frame, shown: frame, goal: None };
        tracker.update(picture, f64::INFINITY);
        tracker
    }

    pub fn follow(&self) -> Option<Follow> {
        self.follow
    }

    pub fn set_follow(&mut self, follow: Option<Follow>) {
        (self.follow, self.goal) = (follow, None);
    }

    pub fn shown(&self) -> Region {
        self.shown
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
            self.frame
        });
        // These two are frames of reference, so the view moves with them and never trails behind.
        if let Some(Follow::Ball(_) | Follow::CenterOfMass) = self.follow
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

    fn goal_in(&self, picture: &Picture) -> Option<Region> {
        Some(match self.follow? {
            Follow::Ball(id) => self.frame.centered_on(picture.ball(id)?.center),
            Follow::CenterOfMass => self.frame.centered_on(picture.center_of_mass()?),
            Follow::Player => self.frame.centered_on(self.indoors(picture.player?.center, picture)),
            Follow::Everything => match (picture.walls, picture.extent()) {
                (Some(walls), _) => walls,
                (_, Some(all)) => self.frame.union(all.grown(MARGIN * all.size().max_element())),
                _ => self.frame,
            },
        })
    }

    /// The middle of the nearest view that wastes no room beyond the walls.
    fn indoors(&self, center: DVec2, picture: &Picture) -> DVec2 {
        let Some(walls) = picture.walls else { return center };
        let play = (walls.size() - self.frame.size()).max(DVec2::ZERO) / 2.0;
        walls.center() + (center - walls.center()).clamp(-play, play)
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
