//! What the view shows: its frame, what it follows, and trails.

pub mod filming;
#[cfg(test)]
mod tests;

use super::Sandbox;
use super::camera::{Camera, Closeup};
use super::gestures::Gesture;
use crate::editor::{self, BallOf, Item};
use crate::picture::film::{Race, Shot};
use crate::picture::{Follow, Picture, Proportions, Region, Sheet, Tracker};
use crate::runner::Snapshot;
use crate::scene::{BallEntry, FollowEntry, Scene, ViewEntry};
use crate::world::{BallId, Obstacle, World};

/// How far trails reach back in a scene that does not say.
const USUAL_TRAIL_SECONDS: f64 = 2.0;
const MOST_BALLS_ON_OFFER: usize = 12;

pub fn closeup_of(view: &ViewEntry) -> Closeup {
    // A film's own are in its frame.
    if view.film.is_some() { Closeup::NONE } else { Closeup { zoom: view.zoom, pan: view.pan.0 } }
}

impl Sandbox {
    pub fn sheet(&self) -> Sheet<'_> {
        Sheet { look: &self.look, area: self.camera.view(), point: self.point() }
    }

    pub fn has_trails(&self) -> bool {
        self.look.view.trails > 0.0
    }

    pub fn set_trails(&mut self, on: bool) {
        let own = self.editor.file().view.trails;
        let seconds = if own > 0.0 { own } else { USUAL_TRAIL_SECONDS };
        self.look.view.trails = if on { seconds } else { 0.0 };
    }

    pub fn follow(&self) -> Option<Follow> {
        self.follow
    }

    /// What the view could follow, each with the words that come after "Follow".
    pub fn follow_choices(&self) -> Vec<(Option<Follow>, String)> {
        let picture = self.picture();
        let mut choices = vec![
            (None, "nothing".to_owned()),
            (Some(Follow::Everything), "everything".to_owned()),
            (Some(Follow::CenterOfMass), "the centre of mass".to_owned()),
        ];
        choices.extend(picture.player.map(|_| (Some(Follow::Player), "the player".to_owned())));
        let is_only = Race::all_in(picture).count() == 1;
        choices.extend((1..).zip(Race::all_in(picture)).map(|(number, (place, race))| {
            let goal = race.name().map_or_else(|| format!("finish {number}"), str::to_owned);
            let words = if is_only { "the leader".into() } else { format!("the leader to {goal}") };
            (Some(Follow::Leader(place)), words)
        }));
        let named = self.snapshot().roster.names.iter().take(MOST_BALLS_ON_OFFER);
        let named = named.filter(|(id, _)| picture.ball(*id).is_some());
        choices.extend(named.map(|(id, name)| (Some(Follow::Ball(*id)), name.clone())));
        let bodies = picture.bodies.iter().filter_map(|body| {
            Some((Some(Follow::Body(body.line)), body.name.as_deref()?.to_owned()))
        });
        choices.extend(bodies.take(MOST_BALLS_ON_OFFER));
        choices
    }

    pub fn set_follow(&mut self, follow: Option<Follow>) {
        self.follow = follow;
        self.tracker.set_follow(follow);
        if let Some(Follow::Body(line)) = follow {
            let name = self.picture().body(line).and_then(|body| body.name.as_deref());
            self.look.view.follow = name.map(|name| FollowEntry::Ball(name.to_owned()));
        }
        match follow {
            _ if self.look.view.film.is_some() => self.camera.fit(),
            None | Some(Follow::Everything) => self.camera.fit(),
            Some(_) => self.camera.recenter(),
        }
    }

    /// Shows the whole scene, as it has been built so far.
    pub fn fit(&mut self) {
        if self.built_on {
            self.measure_scene();
        }
        self.camera.fit();
    }

    /// Moves the camera after what it follows, `seconds` of real time after the last frame.
    pub fn move_camera(&mut self, seconds: f64) {
        // A view that chased the thing in the hand would pull the hand along, and run away.
        if matches!(self.run.gesture, Gesture::Carry(_) | Gesture::Turn(_))
            || !matches!(self.editor.gesture(), editor::Gesture::Idle)
        {
            return self.tracker.hold();
        }
        // A body goes by its name, since an edit moves its lines along the list.
        if let Some(Follow::Body(_)) = self.follow
            && let same @ Some(Follow::Body(_)) = Follow::of(&self.look.view, self.picture())
        {
            self.follow = same;
        }
        // A ball that has been drained comes back with a rewind.
        if self.tracker.follow() != self.follow {
            self.tracker.set_follow(self.follow);
        }
        self.tracker.set_lens(self.lens());
        self.tracker.update(&self.simulation.snapshot().picture, seconds * self.speed.max(1.0));
        self.frame_shot();
    }

    /// Has a new run followed and measured by the same balls as the one that `earlier` is of.
    pub(super) fn watch_as_in(&mut self, earlier: &Snapshot) {
        let now = self.simulation.snapshot();
        let same = |ball: BallId| {
            let name = earlier.roster.name_of(ball);
            let named = now.roster.names.iter().find(|it| Some(&*it.1) == name).map(|it| it.0);
            named.or_else(|| {
                Some(now.picture.balls[now.roster.place_of(earlier.origin_of(ball)?)?].id)
            })
        };
        self.follow = match self.follow {
            Some(Follow::Ball(ball)) => same(ball).map(Follow::Ball),
            other => other,
        };
        let focus = self.look.focus;
        self.look.focus = self.ball_in_focus().and_then(same).map(Obstacle::Ball);
        self.tracker = Tracker::through(self.lens(), self.follow, &now.picture);
        self.look.shot = Shot::default();
        self.frame_shot();
        if let Some(Obstacle::Line(line)) = focus
            && let Some(body) = earlier.picture.body(line)
        {
            self.refocus(body, earlier.picture.bodies.len());
        }
    }

    /// Does what an edit has changed in the scene's wishes for the view, and leaves the rest of the
    /// view as the user has it.
    pub(super) fn adopt_view_since(&mut self, earlier: &Scene) {
        let scene = self.scene.clone();
        let (was, is) = (earlier.file(), scene.file());
        if (was.view.frame, was.world.walls) != (is.view.frame, is.world.walls) {
            self.measure_scene();
        }
        if was.balls.len() == is.balls.len() {
            for name in &mut self.look.view.plot.balls {
                let has_it = |ball: &BallEntry| ball.name.as_ref() == Some(name);
                let place =
                    was.balls.iter().position(has_it).filter(|_| !is.balls.iter().any(has_it));
                place.and_then(|it| is.balls[it].name.as_ref()).inspect(|new| name.clone_from(new));
            }
        }
        adopt_changes(&mut self.look.view, &was.view, &is.view);
        is.name.clone_into(&mut self.look.title);
        self.adopt_finish(was, is);
        if was.view.follow != is.view.follow
            || (is.view.follow.is_none() && was.view.film != is.view.film)
        {
            // The picture may not have the ball's name yet.
            let follow = match &is.view.follow {
                Some(FollowEntry::Ball(name)) => {
                    let place = is.balls.iter().position(|ball| ball.name.as_ref() == Some(name));
                    let ball = place.map(|place| BallOf { item: Item::Ball(place), nth: 0 });
                    let place = ball.and_then(|ball| self.snapshot().roster.place_of(ball));
                    let ball = place.map(|place| Follow::Ball(self.picture().balls[place].id));
                    let body = self.follow.filter(|it| matches!(it, Follow::Body(_)));
                    ball.or(Follow::of(&is.view, self.picture())).or(body)
                }
                Some(FollowEntry::Leader(name)) => {
                    filming::finish_named(is, name).map(Follow::Leader)
                }
                _ => Follow::of(&is.view, self.picture()),
            };
            if follow != self.follow() {
                self.set_follow(follow);
            }
        }
        if closeup_of(&was.view) != closeup_of(&is.view) {
            self.camera.set_closeup(closeup_of(&is.view));
        }
    }

    /// A view that the user has chosen stays as it is.
    pub(super) fn measure_scene(&mut self) {
        self.look.proportions = proportions_of(&self.scene);
        self.tracker = Tracker::through(self.lens(), self.follow, self.picture());
        let earlier = self.camera;
        self.camera = Camera::new(self.home(), self.look.proportions.detail);
        self.camera.keep_view_of(&earlier);
    }
}

pub fn proportions_of(scene: &Scene) -> Proportions {
    let (world, frame) = (World::new(scene), scene.file().view.frame.map(Region::from));
    Proportions::of(&world, &Picture::of(&world), frame)
}

fn adopt_changes(view: &mut ViewEntry, was: &ViewEntry, is: &ViewEntry) {
    macro_rules! adopt {
        ($($field:ident),*) => {
            // A field that is added to the view has to be listed here, or this does not compile.
            let ViewEntry { $($field,)* } = is;
            $(if was.$field != *$field {
                view.$field.clone_from($field);
            })*
        };
    }
    adopt!(
        frame,
        zoom,
        pan,
        follow,
        along,
        film,
        speed,
        countdown,
        look,
        background,
        show,
        color_by,
        trails,
        strobe,
        arrow_scale,
        ruler,
        panel,
        plot
    );
}
