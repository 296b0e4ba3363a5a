//! Plays a run, and looks at it as the window would.

use std::io;

use super::Plan;
use super::drawing::Drawing;
use crate::picture::{Follow, Look, Picture, Proportions, Region, Traces, Tracker};
use crate::timeline::Replay;

/// A time within this share of a tick is on that tick, but for rounding.
const ON_A_TICK: f64 = 1e-6;

pub struct Camera<'a, F> {
    replay: &'a mut Replay,
    plan: &'a Plan,
    go_on: F,
    look: Look,
    /// The world just before its last tick.
    earlier: Picture,
    traces: Traces,
    tracker: Tracker,
    /// The time of the last drawing.
    drawn_at: f64,
}

impl<'a, F: FnMut(u64) -> io::Result<()>> Camera<'a, F> {
    pub fn new(replay: &'a mut Replay, plan: &'a Plan, go_on: F) -> Self {
        let (scene, first) = (replay.run().scene(), Picture::of(replay.world()));
        let proportions =
            Proportions::of(replay.world(), &first, scene.file().view.frame.map(Region::from));
        let follow = Follow::of(&scene.file().view, &first);
        let (frame, follow) = plan.framing.unwrap_or((proportions.frame, follow));
        let mut look = Look::new(scene, plan.palette, proportions);
        look.view = plan.view.clone();
        let mut traces = Traces::default();
        traces.suit(&look.view);
        Self {
            look,
            tracker: Tracker::new(follow, frame, &first),
            traces,
            earlier: first,
            drawn_at: f64::NEG_INFINITY,
            replay,
            plan,
            go_on,
        }
    }

    /// The moment at `time`, which may lie between two ticks but not before the last one drawn.
    /// Fails if the work has been called off.
    pub fn draw(&mut self, time: f64) -> io::Result<Drawing> {
        let wanted = time * f64::from(self.replay.world().settings().rate);
        let tick = (wanted - ON_A_TICK).ceil();
        self.play_to(tick as u64)?;

        let mut picture = self.earlier.followed_by(self.replay.world());
        if tick - wanted > ON_A_TICK {
            picture.blend_towards(&self.earlier, tick - wanted);
        }
        picture.traces = self.traces.for_picture(self.replay.world(), None);
        self.tracker.update(&picture, time - std::mem::replace(&mut self.drawn_at, time));

        let (fitted, view) = (self.tracker.shown(), &self.plan.view);
        let (center, reach) = (fitted.center() + view.pan.0, fitted.size() / (2.0 * view.zoom));
        let shown = Region::between(center - reach, center + reach);
        Ok(Drawing::of(&picture, &self.look, shown, self.plan.size))
    }

    fn play_to(&mut self, tick: u64) -> io::Result<()> {
        for next in self.replay.world().ticks() + 1..=tick {
            if next == tick {
                self.earlier = self.earlier.followed_by(self.replay.world());
            }
            self.traces.record(self.replay.world());
            if self.traces.wants_impacts() {
                self.replay.step_witnessing(|instant| self.traces.note(instant.collision()));
            } else {
                self.replay.step();
            }
            (self.go_on)(next)?;
        }
        // Many frames may lie within one tick.
        (self.go_on)(tick)
    }
}
