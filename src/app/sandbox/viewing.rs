//! What the view shows: its frame, what it follows, and trails.

use carom::internal::file_of;
use carom::{Scene, World};

use super::Sandbox;
use super::gestures::Gesture;
use crate::editor;
use crate::picture::{Follow, Picture, Proportions, Region, Sheet, Tracker};

/// How far trails reach back in a scene that does not say.
const USUAL_TRAIL_SECONDS: f64 = 2.0;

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
        self.tracker.follow()
    }

    pub fn set_follow(&mut self, follow: Option<Follow>) {
        self.tracker.set_follow(follow);
        match follow {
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
        self.tracker.update(&self.simulation.snapshot().picture, seconds * self.speed.max(1.0));
        self.camera.set_home(self.tracker.shown());
    }

    /// Does what an edit has changed in the scene's wishes for the view.
    pub(super) fn adopt_view_since(&mut self, earlier: &Scene) {
        let scene = self.scene.clone();
        let (was, is) = (file_of(earlier), file_of(&scene));
        if (was.view.frame, was.world.walls) != (is.view.frame, is.world.walls) {
            self.measure_scene();
        }
        if was.view != is.view {
            self.look.view = is.view.clone();
        }
        is.name.clone_into(&mut self.look.title);
        if was.view.follow != is.view.follow {
            self.set_follow(Follow::of(&is.view, self.picture()));
        }
    }

    fn measure_scene(&mut self) {
        let (world, frame) =
            (World::new(&self.scene), file_of(&self.scene).view.frame.map(Region::from));
        self.look.proportions = Proportions::of(&world, &Picture::of(&world), frame);
        self.tracker = Tracker::new(self.follow(), self.look.proportions.frame, self.picture());
    }
}
