//! A scene being built and played with: its editor, its running world and the camera. Nothing here
//! knows about graphics, so all of it is tested without a window.
//!
//! The editor changes the starting scene, and each edit is passed on to the running world. The
//! hand changes only the running world.

pub mod camera;
mod deeds;
pub mod dials;
pub mod gestures;
mod keeping;
mod keys;
mod lesson;
mod measuring;
mod playback;
mod pointing;
mod sliders;
mod takes;
#[cfg(test)]
pub mod tests;
mod viewing;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::editor::tools::Models;
use crate::editor::{BallOf, Editor, looks};
use crate::picture::{Follow, Look, Picture, Proportions, Region, Tracker, palette};
use crate::runner::{Keeper, PaceMeter, Request, Simulation, Snapshot, Steering, Wishes};
use crate::scene::Scene;
use crate::sound::Speaker;
use crate::timeline::{Path, Preview, Timeline};
use crate::world::{BallId, Event, Recording};
use camera::Camera;
use deeds::Deeds;
use dials::Dials;
use gestures::Gesture;
use lesson::Bookmark;
pub use playback::SPEEDS;

/// A longer gap between frames means that the program was suspended, and is not made up for.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// How far ahead a ball's path is shown.
const PREVIEW_SECONDS: f64 = 6.0;

pub struct Sandbox {
    pub editor: Editor,
    pub camera: Camera,
    /// Simulated seconds per real second.
    pub speed: f64,
    /// Whether the lines marked `tilt` follow the pointer, while the tool is the hand.
    pub tilting: bool,
    /// Whether the watched ball's path is shown while the world is paused.
    pub previewing: bool,
    /// The overlays and the panel. They start as the scene has them, and join it when it is saved.
    pub look: Look,
    /// Whether the ball or body in focus is plotted, beside those that the look names.
    pub plots_focus: bool,
    /// Whether the phases of a tick are timed.
    pub timing: bool,
    /// Whether it is shown to an audience, who need no hints on how to work it.
    pub presenting: bool,
    /// Earlier runs on the plot, and the sweep.
    pub lab: measuring::Lab,
    /// Where the run is heard, if anywhere.
    pub speaker: Option<Speaker>,
    /// The latest scene that the world and the view have been told of.
    scene: Arc<Scene>,
    dials: Dials,
    simulation: Simulation,
    /// Where runs that were played by hand go when they are given up.
    keeper: Option<Keeper>,
    preview: Preview,
    /// What the view is to follow. The tracker does so only while that is there.
    follow: Option<Follow>,
    tracker: Tracker,
    playing: bool,
    /// Whether anything but a slider has changed the scene.
    built_on: bool,
    bookmark: Bookmark,
    run: RunState,
}

/// What a restart forgets.
#[derive(Default)]
struct RunState {
    /// What the simulation was last told of the player's keys.
    steering: Steering,
    /// The same of the ball to preview.
    watched: Option<BallOf>,
    /// And of what to record.
    wishes: Option<Wishes>,
    /// The ball that the editor watched when the focus last followed it.
    selected: Option<BallOf>,
    /// The number of the impact that the picture was last seen to stand at.
    caught: Option<u64>,
    /// The pointer's distance right of the middle of the view, as the lines were last told it.
    tilt_offset: Option<f64>,
    /// The keys of rules that are down.
    keys: BTreeSet<String>,
    gesture: Gesture,
    deeds: Deeds,
    /// The dropped ball that the eraser took last.
    erased: Option<BallId>,
    /// When the last frame was played, unless there has been a pause since.
    last_played: Option<f64>,
    pace: PaceMeter,
    /// Whether the scene has been edited after the first tick, so that it starts otherwise now.
    edited: bool,
}

impl Sandbox {
    /// `wake` is called from another thread when there is something new to show.
    pub fn new(scene: Arc<Scene>, wake: impl Fn() + Send + 'static) -> Self {
        Self::running(scene, None, wake)
    }

    /// The scene to edit is the recording's with all the edits that were made in it.
    pub fn replaying(
        recording: Recording,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, String> {
        Ok(Self::running(edited_scene(&recording)?, Some(recording), wake))
    }

    fn running(
        scene: Arc<Scene>,
        recording: Option<Recording>,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let timeline = timeline_of(&scene, recording);
        let (view, picture) = (&scene.file().view, Picture::of(timeline.world()));
        let proportions = Proportions::of(timeline.world(), &picture, view.frame.map(Region::from));
        let follow = Follow::of(view, &picture);
        let tracker = Tracker::new(follow, proportions.frame, &picture);
        let models = Models::suiting(proportions.ball_radius, proportions.ball_mass);
        let look = Look::new(&scene, &palette::DARK, proportions);
        let mut camera = Camera::new(tracker.shown(), proportions.detail);
        camera.set_closeup(viewing::closeup_of(view));
        Self {
            editor: Editor::new(Arc::clone(&scene), models),
            camera,
            speed: 1.0,
            tilting: true,
            previewing: true,
            dials: Dials::of(&scene.file().world),
            playing: !scene.file().lesson.paused,
            scene,
            plots_focus: look.view.plot.balls.is_empty(),
            timing: false,
            presenting: false,
            lab: measuring::Lab::default(),
            speaker: None,
            look,
            simulation: Simulation::start(timeline),
            keeper: None,
            preview: Preview::new(wake),
            follow,
            tracker,
            bookmark: Bookmark::default(),
            built_on: false,
            run: RunState::default(),
        }
    }

    /// Takes up what the scene's file holds now, as a step that can be undone, and starts it in
    /// the view that there is.
    pub fn reload(
        &mut self,
        scene: Arc<Scene>,
        recording: Option<Recording>,
    ) -> Result<(), String> {
        let scene = recording.as_ref().map_or(Ok(scene), edited_scene)?;
        self.finish_editing();
        self.editor.reload(Arc::clone(&scene));
        self.editor.take_news();
        let earlier = std::mem::replace(&mut self.scene, Arc::clone(&scene));
        self.start(timeline_of(&scene, recording));
        self.measure_scene();
        self.adopt_view_since(&earlier);
        Ok(())
    }

    /// Runs the scene, as it has been edited, from its start.
    pub fn restart(&mut self) {
        self.pass_on_edits();
        self.start(timeline_of(&self.scene, None));
    }

    fn start(&mut self, timeline: Timeline) {
        self.simulation.end();
        let earlier = std::mem::replace(&mut self.simulation, Simulation::start(timeline));
        self.simulation.keep_takes(self.keeper.clone());
        self.preview.cancel();
        self.run = RunState::default();
        self.playing &= !self.scene.file().lesson.paused;
        self.watch_as_in(earlier.snapshot());
        self.keep_curves(earlier.snapshot());
    }

    /// Takes in the world's newest state, and returns what there is to tell the user.
    pub fn begin_frame(&mut self) -> Option<String> {
        let time_before = self.snapshot().readings.time;
        let (body, count) = (self.body_in_focus().cloned(), self.picture().bodies.len());
        let remark = self.simulation.receive();
        body.inspect(|body| self.refocus(body, count));
        self.run.pace.deliver((self.snapshot().readings.time - time_before).max(0.0));
        let outlook = self.simulation.snapshot_mut().outlook.take();
        if let Some((world, ball)) = outlook.filter(|_| self.run.watched.is_some()) {
            self.preview.request(world, vec![ball], PREVIEW_SECONDS);
        }
        if self.playing && self.snapshot().history.at_end_of_recording {
            self.set_playing(false);
        }
        self.pause_if_caught();
        self.run.deeds.agree_with(self.simulation.snapshot().history.deeds);
        remark.or(self.editor.take_complaint())
    }

    /// Hands the world this frame's edits and commands, and has it play on to the real time `now`.
    pub fn end_frame(&mut self, now: f64) {
        self.pass_on_edits();
        self.pass_on_wishes();
        let watched = self
            .editor
            .selection()
            .watched
            .filter(|_| self.previewing && !self.playing && self.run.caught.is_none());
        if std::mem::replace(&mut self.run.watched, watched) != watched {
            self.preview.cancel();
            self.simulation.queue(Request::Watch(watched));
        }
        if self.playing {
            let elapsed = now - self.run.last_played.replace(now).unwrap_or(now);
            let seconds = self.count_down(elapsed.min(LONGEST_FRAME_SECONDS));
            self.simulation.queue(Request::Advance(seconds * self.speed));
            self.run.pace.ask(elapsed, self.speed);
        } else if self.snapshot().history.has_work_left() && !self.simulation.is_busy() {
            self.simulation.queue(Request::Align);
        }
        self.simulation.send();
    }

    /// Whether the next frame may look different even if the user does nothing.
    pub fn is_changing(&self) -> bool {
        self.playing || self.simulation.is_busy() || self.tracker.is_gliding()
    }

    /// Ends the step that is being made, as is due before the scene is saved or left.
    pub fn finish_editing(&mut self) {
        self.editor.finish();
        self.pass_on_edits();
    }

    /// Whether anything but a slider has changed the scene since it was opened.
    pub fn is_built_on(&self) -> bool {
        self.built_on
    }

    /// The starting scene.
    pub fn scene(&self) -> &Arc<Scene> {
        self.editor.document().scene()
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.simulation.snapshot()
    }

    pub fn picture(&self) -> &Picture {
        &self.snapshot().picture
    }

    /// Where the watched ball will go, as far as that has been worked out.
    pub fn preview(&self) -> Arc<[Path]> {
        self.preview.paths()
    }

    /// The whole run.
    pub fn recording(&mut self) -> Result<Recording, String> {
        self.pass_on_edits();
        self.simulation.read(|timeline| timeline.recording().map_err(|it| it.to_string()))
    }

    pub fn steer(&mut self, steering: Steering) {
        if std::mem::replace(&mut self.run.steering, steering) != steering {
            self.simulation.queue(Request::Steer(steering));
        }
    }

    fn pass_on_edits(&mut self) {
        self.built_on |= self.send_edits();
    }

    /// Returns whether there were any.
    fn send_edits(&mut self) -> bool {
        let changes = self.editor.take_news();
        if changes.is_empty() {
            return false;
        }
        let scene = Arc::clone(self.scene());
        let earlier = std::mem::replace(&mut self.scene, Arc::clone(&scene));
        if looks::are_all_that_differs(earlier.file(), scene.file()) {
            self.simulation.queue(Request::Restyle(scene));
        } else {
            self.run.edited |= self.playing || self.snapshot().history.tick > 0;
            self.simulation.queue(Request::Edit(changes, scene));
        }
        self.adopt_view_since(&earlier);
        true
    }
}

fn timeline_of(scene: &Arc<Scene>, recording: Option<Recording>) -> Timeline {
    recording.map_or_else(|| Timeline::new(Arc::clone(scene)), Timeline::replaying)
}

/// A recording's scene with all the edits that were made in it.
fn edited_scene(recording: &Recording) -> Result<Arc<Scene>, String> {
    let mut file = recording.scene.file().clone();
    for (_, event) in &recording.events {
        if let Event::Edit(changes) = event {
            file.change(changes).map_err(|error| error.to_string())?;
        }
    }
    Scene::from_file(file).map(Arc::new).map_err(|error| error.to_string())
}
