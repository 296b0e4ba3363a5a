//! All that watches a run tick by tick, on the simulation's thread.

use crate::picture::Traces;
use crate::scene::{Panel, ViewEntry};
use crate::sound::{Hearing, Playback};
use crate::timeline::records::{Records, Series, Subject, words};
use crate::timeline::{NamedImpact, Timeline};
use crate::world::{Instant, Obstacle, World};

/// What the window wants to be shown.
#[derive(Clone, Default, PartialEq)]
pub struct Wishes {
    pub view: ViewEntry,
    pub subjects: Vec<Subject>,
    pub focus: Option<Obstacle>,
    /// The place of the link that is selected.
    pub link: Option<usize>,
    pub playback: Option<Playback>,
    pub timing: bool,
}

/// Waits for the first impact `after` that of some number, of one ball or body or of any.
#[derive(Clone, Copy)]
pub struct Trap {
    pub after: u64,
    pub of: Option<Obstacle>,
}

/// The impact that a trap has waited for, and the world at that instant. The run itself is at the
/// end of that tick.
pub struct Catch {
    pub impact: NamedImpact,
    pub world: World,
}

#[derive(Default)]
pub struct Instruments {
    pub traces: Traces,
    pub records: Records,
    pub hearing: Hearing,
    pub trap: Option<Trap>,
    pub catch: Option<Catch>,
    wishes: Wishes,
}

impl Instruments {
    pub fn wishes(&self) -> &Wishes {
        &self.wishes
    }

    pub fn grant(&mut self, wishes: Wishes) {
        self.traces.suit(&wishes.view);
        self.traces.select_link(wishes.link);
        self.hearing.suit(wishes.playback.clone());
        self.records.wanted =
            if wishes.view.panel.is_some() { wishes.subjects.clone() } else { Vec::new() };
        self.records.wants_impacts =
            matches!(wishes.view.panel, Some(Panel::Impacts | Panel::Steps));
        let (plot, is_of_force) = (&wishes.view.plot, |it| ["N", "m/s²"].contains(&words(it).1));
        self.records.wants_forces = plot.y.iter().copied().chain([plot.x]).any(is_of_force);
        self.wishes = wishes;
    }

    /// Takes over traces that were recorded elsewhere.
    pub fn adopt(&mut self, traces: Traces) {
        self.traces = traces;
        self.traces.suit(&self.wishes.view);
        self.traces.select_link(self.wishes.link);
    }

    /// Runs a tick under their eyes.
    pub fn step(&mut self, timeline: &mut Timeline) {
        self.traces.record(timeline.world());
        timeline.time_phases(self.wishes.timing);
        let is_heard = self.hearing.begin_tick();
        if self.trap.is_some() || self.records.is_watching() || self.traces.wants_impacts() {
            timeline.step_witnessing(|instant| self.witness(instant));
        } else if is_heard {
            timeline.step_witnessing(|instant| self.hearing.note(instant));
        } else {
            timeline.step();
        }
        self.hearing.end_tick(timeline.run());
    }

    fn witness(&mut self, instant: &Instant) {
        let collision = instant.collision();
        self.traces.note(collision);
        self.records.note(instant);
        self.hearing.note(instant);
        let is_it = |trap: &mut Trap| {
            collision.number > trap.after && trap.of.is_none_or(|it| collision.involves(it))
        };
        if self.trap.take_if(is_it).is_some() {
            self.catch = Some(Catch { impact: NamedImpact::at(instant), world: instant.frozen() });
        }
    }

    /// What the plot needs, if it is on show.
    pub fn series(&self) -> Vec<Series> {
        let subjects =
            self.wishes.subjects.iter().filter(|_| self.wishes.view.panel == Some(Panel::Plot));
        subjects.filter_map(|&subject| self.records.series(subject)).cloned().collect()
    }

    /// The same for the panels of impacts.
    pub fn impacts(&self) -> Vec<NamedImpact> {
        self.records.impacts().iter().take_while(|_| self.records.wants_impacts).cloned().collect()
    }
}
