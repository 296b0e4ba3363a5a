//! What is saved of a sandbox: its scene, its moment or its run, each with the view that there is.

use std::sync::Arc;

use super::Sandbox;
use super::viewing::{filming, proportions_of};
use crate::editor::{Item, looks, names};
use crate::picture::{Follow, Region};
use crate::rounding::{Decimals, significant};
use crate::scene::{FollowEntry, Panel, Scene, SceneFile, Vector, ViewEntry};
use crate::world::{BallId, Event, Recording};

/// Enough to put the edge of any screen back within a pixel.
const ZOOM_DIGITS: i32 = 5;

impl Sandbox {
    /// The starting scene, such that it opens as it looks now.
    pub fn scene_as_seen(&self) -> Result<Scene, String> {
        let file = self.as_seen(
            self.scene(),
            |ball| self.entry_of(ball),
            proportions_of(self.scene()).frame,
        );
        Scene::from_file(file).map_err(|error| error.to_string())
    }

    /// Nearly the same, cheaply enough for every edit: the zoom is of the frame that is in use.
    pub fn draft_as_seen(&self) -> SceneFile {
        self.as_seen(self.scene(), |ball| self.entry_of(ball), self.look.proportions.frame)
    }

    /// Takes note that `saved`, which is what [`Self::scene_as_seen`] gave, is on disk.
    pub fn note_saved(&mut self, saved: &Scene) -> Result<(), String> {
        self.editor.keep_view(saved.file().view.clone())?;
        // The view is there already.
        let (camera, tracker, view) = (self.camera, self.tracker, self.look.view.clone());
        self.send_edits();
        (self.camera, self.tracker, self.look.view) = (camera, tracker, view);
        self.editor.set_saved(Arc::clone(self.scene()));
        Ok(())
    }

    /// The world as it is now, as a scene that starts there.
    pub fn moment_as_seen(&mut self) -> Result<Scene, String> {
        self.pass_on_edits();
        let watched = [self.followed_ball(), self.ball_in_focus()];
        let (scene, places) = self.simulation.read(move |timeline| {
            let scene = timeline.run().present().map_err(|it| it.to_string())?;
            let place = |id| {
                let pos = timeline.world().balls().find(|ball| ball.id == id)?.pos;
                scene.file().balls.iter().position(|it| it.pos == Some(Vector(pos.into())))
            };
            let places = watched.map(|ball| ball.and_then(place));
            Ok((scene, places))
        })?;
        let entry_of = |ball| places[watched.iter().position(|it| *it == Some(ball))?];
        let file = self.as_seen(&scene, entry_of, proportions_of(&scene).frame);
        Scene::from_file(file).map_err(|error| error.to_string())
    }

    pub fn recording_as_seen(&mut self) -> Result<Recording, String> {
        let mut recording = self.recording()?;
        let frame = proportions_of(&recording.scene).frame;
        let latest = self.as_seen(self.scene(), |ball| self.entry_of(ball), frame);
        let edits: Vec<_> = (recording.events.iter_mut())
            .filter_map(
                |(_, event)| if let Event::Edit(changes) = event { Some(changes) } else { None },
            )
            .collect();
        let slices: Vec<_> = edits.iter().map(|changes| &changes[..]).collect();
        if let Some((first, new)) = looks::throughout(recording.scene.file(), &slices, &latest) {
            edits.into_iter().zip(new).for_each(|(old, new)| *old = new);
            recording.scene = Scene::from_file(first).map_err(|error| error.to_string())?.into();
        }
        Ok(recording)
    }

    /// `entry_of` finds a ball among the scene's `balls`, and `frame` is what the scene opens on.
    /// A ball that is followed or plotted gets a name, since a file has no other way to mean it.
    fn as_seen(
        &self,
        scene: &Scene,
        entry_of: impl Fn(BallId) -> Option<usize>,
        frame: Region,
    ) -> SceneFile {
        let mut file = scene.file().clone();
        let (own, unsaid) = (file.view.clone(), filming::unsaid_follow(&file, self.look.view.film));
        let finish = self.follow().and_then(Follow::finish).filter(|&it| it < file.parts.len());
        let finish = finish.map(|place| names::ensure(&mut file, Item::Part(place)));
        let mut name_of =
            |ball| entry_of(ball).map(|place| names::ensure(&mut file, Item::Ball(place)));
        let follow = self.follow().and_then(|follow| match follow {
            Follow::Ball(ball) => name_of(ball).map(FollowEntry::Ball),
            Follow::Body(_) => self.look.view.follow.clone(),
            Follow::Leader(_) => finish.map(FollowEntry::Leader),
            Follow::CenterOfMass => Some(FollowEntry::CenterOfMass),
            Follow::Everything => Some(FollowEntry::Everything),
            Follow::Player => Some(FollowEntry::Player),
        });
        let mut view = self.look.view.clone();
        let plotted =
            self.ball_in_focus().filter(|_| self.plots_focus && view.panel == Some(Panel::Plot));
        let plotted = plotted.and_then(name_of).filter(|name| !view.plot.balls.contains(name));
        view.plot.balls.extend(plotted);

        let shown = self.tracker.shown();
        let closeup = self.camera.closeup_on(match follow {
            None => frame,
            Some(FollowEntry::Everything | FollowEntry::Leader(_)) => shown,
            Some(_) => frame.centered_on(shown.center()),
        });
        let follow = Some(follow.unwrap_or(FollowEntry::Nothing)).filter(|follow| {
            Some(follow) != unsaid.as_ref() || own.follow.as_ref() == Some(follow)
        });
        if view.film.is_none() {
            view.zoom = significant(closeup.zoom, ZOOM_DIGITS);
            view.pan = Vector(Decimals::resolving(self.point()).round_both(closeup.pan));
        }
        file.view = ViewEntry { frame: own.frame, follow, ..view };
        // A ruler of no length, or a view beyond all limits, must not keep the work from being saved.
        let alone = ViewEntry { follow: None, plot: <_>::default(), ..file.view.clone() };
        if Scene::from_file(SceneFile { view: alone, ..SceneFile::default() }).is_err() {
            (file.view.zoom, file.view.pan, file.view.ruler) = (own.zoom, own.pan, own.ruler);
        }
        names::tidy_view(&mut file);
        file
    }

    fn followed_ball(&self) -> Option<BallId> {
        if let Follow::Ball(ball) = self.follow()? { Some(ball) } else { None }
    }

    /// A ball's place among the `balls` of the starting scene, if it has one.
    fn entry_of(&self, ball: BallId) -> Option<usize> {
        self.stage().origins?;
        if let Item::Ball(place) = self.snapshot().origin_of(ball)?.item {
            Some(place)
        } else {
            None
        }
    }
}
