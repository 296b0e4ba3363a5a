//! Plays a run, and looks at it as the window would.

use std::io;

use glam::{DVec2, UVec2};
use tiny_skia::Pixmap;

use super::drawing::Drawing;
use super::plan::{Moment, Plan};
use super::raster;
use crate::host::jobs::pause;
use crate::picture::film::{self, Shot};
use crate::picture::{
    Follow, Look, Picture, Proportions, Region, Sheet, Traces, Tracker, headroom,
};
use crate::sound::{Listener, Track};
use crate::timeline::Replay;
use crate::world::World;

/// A time within this share of a tick is on that tick, but for rounding.
const ON_A_TICK: f64 = 1e-6;
/// Without a film, a page is this many points along its shorter side, like the window at its first
/// size. So a larger picture is the same one, only sharper.
const POINTS_ACROSS: f64 = 720.0;
/// With fewer pixels to a point than this, thin lines would fade and text would blur.
const FEWEST_PIXELS_PER_POINT: f64 = 0.7;
/// Points left free around the scene, unless it is a film.
const MARGIN: f64 = 16.0;

pub struct Camera<'a, F> {
    replay: &'a mut Replay,
    plan: &'a Plan,
    go_on: F,
    look: Look,
    /// The last picture that was made, which the next takes after.
    latest: Picture,
    /// The world just before its last tick, if there are frames within that.
    earlier: Option<World>,
    traces: Traces,
    listener: Option<Listener>,
    tracker: Tracker,
    /// The time of the last frame.
    shot_at: f64,
}

/// All that it takes to draw one page, which any thread can do.
pub struct Frame {
    picture: Picture,
    look: Look,
    area: Region,
    /// The metres in one point.
    point: f64,
    size: UVec2,
}

impl<'a, F: FnMut(u64) -> io::Result<()>> Camera<'a, F> {
    pub fn new(replay: &'a mut Replay, plan: &'a Plan, go_on: F) -> Self {
        let (scene, first, view) = (replay.run().scene(), Picture::of(replay.world()), &plan.view);
        let (proportions, follow) = plan.framing.unwrap_or_else(|| {
            let frame = scene.file().view.frame.map(Region::from);
            (Proportions::of(replay.world(), &first, frame), Follow::of(&scene.file().view, &first))
        });
        let mut look = Look::new(scene, plan.palette, proportions);
        look.view = view.clone();
        look.dress(plan.palette, &scene.file().pictures);
        look.shot = Shot {
            finish: follow.and_then(Follow::finish),
            has_counted: plan.countdown() > 0.0,
            speed: view.speed,
            ..Shot::default()
        };
        // A page of another shape than the film's is framed anew, and has no empty bands.
        let aspect = view.film.map(|_| f64::from(plan.size.x) / f64::from(plan.size.y));
        let seen = |fitted| lay_out(fitted, &look, plan.size).0.size();
        let lens = Follow::lens(follow, view, &proportions, aspect, seen);
        let mut traces = Traces::default();
        traces.suit(view);
        Self {
            look,
            tracker: Tracker::through(lens, follow, &first),
            traces,
            listener: plan.is_heard().then(Listener::default),
            latest: first,
            earlier: None,
            shot_at: f64::NEG_INFINITY,
            replay,
            plan,
            go_on,
        }
    }

    /// Plays to within a tick of a `time`, with pauses. It changes nothing of what is shot.
    pub async fn wind_towards(&mut self, time: f64) -> io::Result<()> {
        let rate = f64::from(self.replay.world().settings().rate);
        for tick in self.replay.world().ticks() + 1..(time * rate - ON_A_TICK).ceil() as u64 {
            self.play_to(tick, false)?;
            pause().await;
        }
        Ok(())
    }

    /// The moment may lie between two ticks, but not before the last one that was shot. Fails if
    /// the work has been called off.
    pub fn shoot(&mut self, Moment { time, counted }: Moment) -> io::Result<Frame> {
        let rate = f64::from(self.replay.world().settings().rate);
        let tick = (time * rate - ON_A_TICK).ceil();
        let is_between = tick - time * rate > ON_A_TICK;
        self.play_to(tick as u64, is_between)?;

        let earlier = self.earlier.as_ref().filter(|_| is_between);
        let between = earlier.map(|world| world.partly(time - world.time()));
        let world = between.as_ref().unwrap_or(self.replay.world());
        let mut picture = self.latest.followed_by(world);
        picture.time = if is_between { time } else { picture.time };
        picture.traces = self.traces.for_picture(world, None);
        self.latest.player = picture.player;

        let mut look = self.look.clone();
        let tracker = self.aim(&picture, time);
        (look.shot.frame, look.shot.counted) = (tracker.film_frame(), counted);
        let (area, point) = match look.shot.frame {
            Some(frame) => {
                let points = film::POINTS_ACROSS.min(self.most_points());
                (frame, frame.size().min_element() / points)
            }
            None => {
                let (fitted, view) = (tracker.shown(), &self.plan.view);
                let zoomed = Region::between(DVec2::ZERO, fitted.size() / view.zoom);
                lay_out(zoomed.centered_on(fitted.center() + view.pan.0), &look, self.plan.size)
            }
        };
        Ok(Frame { picture, look, area, point, size: self.plan.size })
    }

    /// Plays on to the end of the plan, which its last frame is short of. Returns all that it has
    /// heard.
    pub fn finish(mut self) -> io::Result<Track> {
        let rate = f64::from(self.replay.world().settings().rate);
        self.play_to((self.plan.end * rate - ON_A_TICK).ceil() as u64, false)?;
        Ok(Track::new(self.listener.unwrap_or_default(), self.plan.span()))
    }

    fn most_points(&self) -> f64 {
        f64::from(self.plan.size.min_element()) / FEWEST_PIXELS_PER_POINT
    }

    /// A chase goes from tick to tick, and only a copy of it goes on to a frame. So it takes the
    /// same way in every film, and in a picture.
    fn aim(&mut self, picture: &Picture, time: f64) -> Tracker {
        let seconds = time - std::mem::replace(&mut self.shot_at, time);
        let mut tracker = self.tracker;
        tracker.update(picture, seconds);
        if !self.is_chasing() {
            self.tracker = tracker;
        }
        tracker
    }

    fn is_chasing(&self) -> bool {
        self.look.shot.finish.is_some()
    }

    fn play_to(&mut self, tick: u64, keeps_earlier: bool) -> io::Result<()> {
        for next in self.replay.world().ticks() + 1..=tick {
            let world = self.replay.world();
            self.earlier = (keeps_earlier && next == tick).then(|| world.clone());
            if self.is_chasing() {
                self.tracker.update(&Picture::of(world), f64::INFINITY);
            }
            self.traces.record(world);
            self.step();
            (self.go_on)(next)?;
        }
        // Many frames may lie within one tick.
        (self.go_on)(tick)
    }

    fn step(&mut self) {
        let (traces, listener) = (&mut self.traces, &mut self.listener);
        if !traces.wants_impacts() && listener.is_none() {
            return self.replay.step();
        }
        self.replay.step_witnessing(|instant| {
            if traces.wants_impacts() {
                traces.note(instant.collision());
            }
            listener.iter_mut().for_each(|listener| listener.note(instant));
        });
        listener.iter_mut().for_each(|listener| listener.end_tick(self.replay.run()));
    }
}

/// Fits what is to be `shown` into a page. Returns all that is then on it, and the metres in a point.
fn lay_out(shown: Region, look: &Look, size: UVec2) -> (Region, f64) {
    let page = size.as_dvec2();
    let pixels_per_point = (page.min_element() / POINTS_ACROSS).max(FEWEST_PIXELS_PER_POINT);
    let headroom = (DVec2::Y * headroom(look) * pixels_per_point).min(page / 4.0);
    let room = (page - headroom - 2.0 * MARGIN * pixels_per_point).max(page / 2.0);
    let pixels_per_metre = (room / shown.size()).min_element();
    let middle = shown.center() + headroom / (2.0 * pixels_per_metre);
    let reach = page / (2.0 * pixels_per_metre);
    (Region { min: middle - reach, max: middle + reach }, pixels_per_point / pixels_per_metre)
}

impl Frame {
    /// For a picture without words, in which their cards would be empty.
    pub fn without_scores(mut self) -> Self {
        self.picture.story.scores.clear();
        self
    }

    pub fn draw(&self) -> Drawing {
        let Self { ref picture, ref look, area, point, size } = *self;
        Drawing::on(picture, Sheet { look, area, point }, size)
    }

    pub fn paint(&self) -> Pixmap {
        raster::paint(&self.draw())
    }
}
