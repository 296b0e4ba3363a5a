//! Goes over the past again, out of sight, for the trails and strobe images that nobody recorded
//! when it happened.

use crate::picture::Traces;
use crate::scene::ViewEntry;
use crate::timeline::Timeline;
use crate::world::Run;

pub struct Recap {
    /// It has not had the events of its tick.
    run: Run,
    traces: Traces,
    /// The time by which the run's own traces will be complete.
    pointless_at: f64,
}

impl Recap {
    /// `None` if `view` shows nothing of the past, or there is none.
    pub fn of(timeline: &Timeline, view: &ViewEntry) -> Option<Self> {
        let (world, mut traces) = (timeline.world(), Traces::default());
        traces.suit(view);
        let ticks = (traces.reach() * f64::from(world.settings().rate)).ceil() as u64;
        (ticks > 0 && world.ticks() > *timeline.span().start()).then(|| Self {
            run: timeline.run_before(world.ticks().saturating_sub(ticks)),
            pointless_at: world.time() + traces.reach(),
            traces,
        })
    }

    pub fn is_pointless(&self, timeline: &Timeline) -> bool {
        timeline.world().time() > self.pointless_at
    }

    /// Works on for as long as `keep_going` says so. Returns the traces once it is at the present.
    pub fn pursue(&mut self, timeline: &Timeline, keep_going: impl Fn() -> bool) -> Option<Traces> {
        while self.run.world().ticks() < timeline.world().ticks() {
            if !keep_going() {
                return None;
            }
            timeline.catch_up(&mut self.run);
            self.traces.record(self.run.world());
            if self.traces.wants_impacts() {
                self.run.step_witnessing(|instant| self.traces.note(instant.collision()));
            } else {
                self.run.step();
            }
        }
        Some(std::mem::take(&mut self.traces))
    }
}
