//! Plays a run, and looks at it as the window would.

use carom::Follow;

use super::Plan;
use super::drawing::Drawing;
use crate::picture::{Picture, Proportions, Region, Tracker, Trails};
use crate::timeline::Replay;

/// A time within this share of a tick is on that tick, but for rounding.
const ON_A_TICK: f64 = 1e-6;

pub struct Camera<'a, F> {
    replay: &'a mut Replay,
    plan: &'a Plan,
    on_tick: F,
    /// The world just before its last tick.
    earlier: Picture,
    trails: Trails,
    tracker: Tracker,
    /// The time of the last drawing.
    drawn_at: f64,
}

impl<'a, F: FnMut(u64)> Camera<'a, F> {
    pub fn new(replay: &'a mut Replay, plan: &'a Plan, on_tick: F) -> Self {
        let (view, first) = (replay.run().scene().view(), Picture::of(replay.world()));
        let frame = Proportions::of(replay.world(), &first, view.frame.map(Region::from)).frame;
        let follow = view.follow.or(first.player.map(|_| Follow::Player));
        Self {
            tracker: Tracker::new(follow, frame, &first),
            trails: Trails::lasting(plan.trails),
            earlier: first,
            drawn_at: f64::NEG_INFINITY,
            replay,
            plan,
            on_tick,
        }
    }

    /// The moment at `time`, which may lie between two ticks but not before the last one drawn.
    pub fn draw(&mut self, time: f64) -> Drawing {
        let wanted = time * f64::from(self.replay.world().settings().rate);
        let tick = (wanted - ON_A_TICK).ceil();
        self.play_to(tick as u64);

        let mut picture = self.earlier.followed_by(self.replay.world());
        if tick - wanted > ON_A_TICK {
            picture.blend_towards(&self.earlier, tick - wanted);
        }
        picture.trails = self.trails.clone();
        self.tracker.update(&picture, time - std::mem::replace(&mut self.drawn_at, time));

        let headroom = self.plan.overlays.iter().map(|it| it.headroom()).fold(0.0, f64::max);
        let mut drawing = Drawing::of(&picture, self.tracker.shown(), self.plan.size, headroom);
        for overlay in &self.plan.overlays {
            overlay.draw(self.replay.run(), &picture, &mut drawing);
        }
        drawing
    }

    fn play_to(&mut self, tick: u64) {
        for next in self.replay.world().ticks() + 1..=tick {
            if next == tick {
                self.earlier = self.earlier.followed_by(self.replay.world());
            }
            self.trails.record(self.replay.world());
            self.replay.step();
            (self.on_tick)(next);
        }
    }
}
