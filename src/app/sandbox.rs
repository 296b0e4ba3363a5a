//! A scene being played with: its running world, the camera, the sliders' values and the pointer's
//! gesture. Nothing here knows about graphics, so all of it is tested without a window.

pub mod camera;
pub mod dials;
pub mod gestures;
pub mod impact_log;
mod pacing;
pub mod simulation;
pub mod steering;

use carom::{BallId, Command, Follow, Scene, SceneError, Settings, World};
use glam::DVec2;

use crate::picture::{Picture, Proportions, Region, Tracker};
use camera::Camera;
use dials::Dials;
use gestures::{Gesture, PointerEvent, Surroundings, Target};
use impact_log::ImpactLog;
use pacing::PaceMeter;
use simulation::{Readings, Request, Simulation};
use steering::Steering;

/// The playback speeds on offer, in simulated seconds per real second.
pub const SPEEDS: [f64; 9] = [0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// A longer gap between frames means that the program was suspended, and is not made up for.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// How far trails reach back in a scene that does not say.
const USUAL_TRAIL_SECONDS: f64 = 2.0;

pub struct Sandbox {
    pub camera: Camera,
    /// Simulated seconds per real second.
    pub speed: f64,
    /// Whether the lines marked `tilt` follow the pointer.
    pub tilting: bool,
    scene: Scene,
    /// The scene as it was written, once its own sliders have changed it.
    original: Option<Scene>,
    scene_settings: Settings,
    proportions: Proportions,
    dials: Dials,
    simulation: Simulation,
    tracker: Tracker,
    /// The balls that the scene gives a name.
    names: Vec<(BallId, String)>,
    trails: bool,
    /// What the simulation was last told of the player's keys.
    steering: Steering,
    gesture: Gesture,
    /// The pointer's distance right of the middle of the view, as the lines were last told it.
    tilt_offset: Option<f64>,
    playing: bool,
    /// When the last frame was played, unless there has been a pause or a restart since.
    last_played: Option<f64>,
    pace: PaceMeter,
}

impl Sandbox {
    pub fn new(scene: Scene) -> Self {
        let world = World::new(&scene);
        let scene_settings = world.settings();
        let (view, picture) = (scene.view(), Picture::of(&world));
        let proportions = Proportions::of(&world, &picture, view.frame.map(Region::from));
        let follow = view.follow.or(picture.player.map(|_| Follow::Player));
        let tracker = Tracker::new(follow, proportions.frame, &picture);
        let names = world.balls().filter_map(|ball| Some((ball.id, ball.name?.to_owned())));
        let mut sandbox = Self {
            camera: Camera::new(tracker.shown(), proportions.detail),
            speed: 1.0,
            tilting: true,
            scene,
            original: None,
            dials: Dials::of(&scene_settings),
            scene_settings,
            proportions,
            tracker,
            names: names.collect(),
            trails: false,
            steering: Steering::default(),
            simulation: Simulation::start(world, view.impact_table.then(ImpactLog::default)),
            gesture: Gesture::Idle,
            tilt_offset: None,
            playing: true,
            last_played: None,
            pace: PaceMeter::default(),
        };
        sandbox.set_trails(view.trails > 0.0);
        sandbox
    }

    /// Starts a new version of the same scene, watched in the same way as before.
    pub fn reload(&mut self, scene: Scene) {
        let Self { mut camera, speed, tilting, playing, .. } = *self;
        *self = Self { speed, tilting, playing, ..Self::new(scene) };
        if self.follow().is_some() {
            camera.set_home(self.tracker.shown());
        }
        self.camera.keep_view_of(&camera);
    }

    /// Goes back to the start, with the sliders left as the user set them.
    pub fn restart(&mut self) {
        let (world, scene_dials) = (World::new(&self.scene), self.scene_dials());
        self.scene_settings = world.settings();
        self.dials = self.dials.overruled(&scene_dials, &self.scene_dials());
        self.simulation = Simulation::start(world, self.impact_log().map(|_| ImpactLog::default()));
        self.tracker = Tracker::new(self.follow(), self.proportions.frame, self.picture());
        self.camera.set_home(self.tracker.shown());
        self.set_trails(self.trails);
        self.steering = Steering::default();
        self.gesture = Gesture::Idle;
        self.tilt_offset = None;
        self.last_played = None;
        self.pace = PaceMeter::default();
        self.apply(self.dials.commands_since(&self.scene_dials(), &self.scene_settings));
    }

    /// Takes in the world's newest state, and returns its complaint if it has one.
    pub fn begin_frame(&mut self) -> Option<String> {
        let time_before = self.readings().time;
        let complaint = self.simulation.receive();
        self.pace.deliver(self.readings().time - time_before);
        complaint
    }

    /// Hands the world this frame's commands, and has it play on to the real time `now`.
    pub fn end_frame(&mut self, now: f64) {
        if self.playing {
            let elapsed = now - self.last_played.replace(now).unwrap_or(now);
            let seconds = elapsed.min(LONGEST_FRAME_SECONDS);
            self.simulation.queue(Request::Advance(seconds * self.speed));
            self.pace.ask(elapsed, self.speed);
        }
        self.simulation.send();
    }

    /// Whether the next frame may look different even if the user does nothing.
    pub fn is_changing(&self) -> bool {
        self.playing || self.simulation.is_busy() || self.tracker.is_gliding()
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn picture(&self) -> &Picture {
        &self.simulation.snapshot().picture
    }

    pub fn readings(&self) -> Readings {
        self.simulation.snapshot().readings
    }

    /// The latest impacts, if the scene asks for a table of them.
    pub fn impact_log(&self) -> Option<&ImpactLog> {
        self.simulation.snapshot().impact_log.as_ref()
    }

    pub fn steer(&mut self, steering: Steering) {
        if std::mem::replace(&mut self.steering, steering) != steering {
            self.simulation.queue(Request::Steer(steering));
        }
    }

    fn apply(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.simulation.queue(Request::Apply(command));
        }
    }
}

/// Playback.
impl Sandbox {
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.playing = playing;
        self.last_played = None;
        self.pace = PaceMeter::default();
        self.simulation.queue(Request::Align);
    }

    /// Pauses, and runs one tick.
    pub fn step(&mut self) {
        self.set_playing(false);
        self.simulation.queue(Request::Step);
    }

    /// Moves `steps` places along [`SPEEDS`].
    pub fn change_speed(&mut self, steps: isize) {
        let index = SPEEDS.partition_point(|&speed| speed < self.speed);
        self.speed = SPEEDS[index.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
    }

    /// The share of the playback speed that the machine reaches, while it cannot keep up.
    pub fn shortfall(&self) -> Option<f64> {
        self.pace.shortfall()
    }
}

/// The view.
impl Sandbox {
    pub fn has_trails(&self) -> bool {
        self.trails
    }

    pub fn set_trails(&mut self, on: bool) {
        let own = self.scene.view().trails;
        let seconds = if own > 0.0 { own } else { USUAL_TRAIL_SECONDS };
        self.trails = on;
        self.simulation.queue(Request::Trace(if on { seconds } else { 0.0 }));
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

    pub fn named_balls(&self) -> &[(BallId, String)] {
        &self.names
    }

    /// Moves the camera after what it follows, `seconds` of real time after the last frame.
    pub fn move_camera(&mut self, seconds: f64) {
        // A view that chased the ball in the hand would pull the hand along, and run away.
        if matches!(self.gesture, Gesture::Carry(_) | Gesture::Turn(_)) {
            return self.tracker.hold();
        }
        self.tracker.update(&self.simulation.snapshot().picture, seconds * self.speed.max(1.0));
        self.camera.set_home(self.tracker.shown());
    }
}

/// The sliders.
impl Sandbox {
    pub fn dials(&self) -> Dials {
        self.dials
    }

    /// The dials as the scene file sets them.
    pub fn scene_dials(&self) -> Dials {
        Dials::of(&self.scene_settings)
    }

    pub fn set_dials(&mut self, dials: Dials) {
        self.apply(dials.commands_since(&self.dials, &self.scene_settings));
        self.dials = dials;
    }

    /// A gravity that is strong for this scene: at least twice its own, and enough to pull a ball
    /// across it in a second and a half.
    pub fn strong_gravity(&self) -> f64 {
        (2.0 * self.scene_dials().gravity).max(self.proportions.frame.size().max_element())
    }

    /// An attraction that is strong for this scene: twice its own, or else enough for its whole
    /// mass to pull a ball in from the edge in about two seconds.
    pub fn strong_attraction(&self) -> f64 {
        let Proportions { frame, total_mass, .. } = self.proportions;
        let own = self.scene_settings.attraction;
        if own > 0.0 { 2.0 * own } else { frame.size().max_element().powi(3) / (25.0 * total_mass) }
    }

    /// Moves one of the scene's own sliders, and starts the experiment again.
    pub fn set_slider(&mut self, index: usize, value: f64) -> Result<(), SceneError> {
        let mut scene = self.scene.clone();
        scene.set_slider(index, value)?;
        self.original.get_or_insert(std::mem::replace(&mut self.scene, scene));
        self.restart();
        Ok(())
    }

    pub fn has_moved_sliders(&self) -> bool {
        self.original.is_some()
    }

    pub fn reset_sliders(&mut self) {
        if let Some(original) = self.original.take() {
            self.scene = original;
            self.restart();
        }
    }
}

/// The pointer.
impl Sandbox {
    pub fn handle_pointer(&mut self, event: PointerEvent, now: f64) {
        let mut surroundings = Surroundings {
            picture: &self.simulation.snapshot().picture,
            camera: &mut self.camera,
            proportions: &self.proportions,
            speed: self.playing.then_some(self.speed),
            tilting: self.tilting,
            now,
        };
        let command = self.gesture.handle(event, &mut surroundings);
        self.apply(command);
    }

    pub fn gesture(&self) -> &Gesture {
        &self.gesture
    }

    /// What is in the hand, or else what a press at the screen position `pointer` would grab.
    pub fn target(&self, pointer: Option<DVec2>) -> Option<Target<'_>> {
        match self.gesture {
            Gesture::Idle => Target::at(pointer?, self.picture(), &self.camera, self.tilting),
            _ => self.gesture.grabbed(self.picture()),
        }
    }

    /// Swings the lines marked `tilt` after a pointer that has just moved on the stage.
    pub fn tilt_after(&mut self, pointer: DVec2) {
        let offset = pointer.x - self.camera.viewport().center().x;
        if !self.playing || !self.tilting || self.tilt_offset.replace(offset) == Some(offset) {
            return;
        }
        let tilts = self.picture().lines.iter().filter_map(|line| {
            Some(Command::Tilt { line: line.id, degrees: line.tilt_gain? * offset })
        });
        self.apply(tilts.collect::<Vec<_>>());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lets the simulation's thread catch up.
    fn settle(sandbox: &mut Sandbox) {
        sandbox.simulation.send();
        while sandbox.simulation.is_busy() {
            assert_eq!(sandbox.simulation.receive(), None);
            std::thread::yield_now();
        }
    }

    fn falling_ball() -> Scene {
        Scene::parse("(balls: [(pos: (0, 0))])").unwrap()
    }

    #[test]
    fn a_restart_keeps_the_sliders() {
        let mut sandbox = Sandbox::new(falling_ball());
        sandbox.set_dials(Dials { direction: 180.0, ..sandbox.dials() });
        sandbox.restart();
        sandbox.step();
        settle(&mut sandbox);
        assert!(sandbox.picture().balls[0].center.y > 0.0);
    }

    #[test]
    fn a_scenes_slider_restarts_it_and_overrules_only_the_dial_that_it_drives() {
        let scene =
            r#"(sliders: [(label: "B", min: 0, max: 1, drives: [(target: "world.bounce")])])"#;
        let mut sandbox = Sandbox::new(Scene::parse(scene).unwrap());
        sandbox.set_dials(Dials { bounce: 0.1, drag: 2.0, ..sandbox.dials() });
        sandbox.step();
        settle(&mut sandbox);

        sandbox.set_slider(0, 0.5).unwrap();
        assert_eq!(sandbox.readings().time, 0.0);
        assert_eq!((sandbox.dials().bounce, sandbox.dials().drag), (0.5, 2.0));
    }

    #[test]
    fn a_reload_keeps_the_view_and_the_pause_but_takes_the_sliders_from_the_file() {
        let mut sandbox = Sandbox::new(falling_ball());
        sandbox.set_playing(false);
        sandbox.set_dials(Dials { bounce: 0.1, ..sandbox.dials() });
        sandbox.camera.pan(DVec2::new(5.0, 5.0));
        let view = sandbox.camera.view();

        sandbox.reload(Scene::parse("(world: (bounce: 1))").unwrap());
        assert_eq!(sandbox.camera.view(), view);
        assert!(!sandbox.is_playing());
        assert_eq!(sandbox.dials().bounce, 1.0);
    }

    #[test]
    fn time_spent_paused_is_not_made_up_for() {
        let mut sandbox = Sandbox::new(falling_ball());
        sandbox.end_frame(0.0);
        sandbox.set_playing(false);
        sandbox.set_playing(true);
        sandbox.end_frame(60.0);
        settle(&mut sandbox);
        assert_eq!(sandbox.readings().time, 0.0);
    }

    #[test]
    fn the_speed_stops_at_both_ends_of_its_range() {
        let mut sandbox = Sandbox::new(falling_ball());
        for (steps, speed) in [(1, 2.0), (99, 8.0), (-99, 0.01)] {
            sandbox.change_speed(steps);
            assert_eq!(sandbox.speed, speed);
        }
    }
}
