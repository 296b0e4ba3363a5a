//! The simulation thread's side: a timeline, and what it takes to show the moments between ticks.

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use carom::internal::{Change, Event, file_of};
use carom::{Command, Energy, Scene, World};

use super::impact_log::ImpactLog;
use super::pacing::Pacer;
use super::snapshot::{Costs, History, Readings, Roster, Snapshot, momentum_without_noise};
use super::steering::{Latch, Steering};
use crate::editor::BallOf;
use crate::picture::{Picture, Trails};
use crate::timeline::Timeline;

/// With more attracting balls than this, adding up their energy costs about as much as a tick.
const CHEAP_ENERGY_BALLS: usize = 200;
/// The ticks between two such sums while the world plays.
const COSTLY_ENERGY_TICKS: u64 = 20;

pub enum Request {
    Apply(Command),
    /// A command that comes from merely moving the mouse. It must not end a replay.
    Sway(Command),
    /// Edits, and the scene that they lead to.
    Edit(Vec<Change>, Arc<Scene>),
    Steer(Steering),
    /// Starts trails that reach back this many seconds, or ends them at 0.
    Trace(f64),
    /// Asks for an outlook on this ball with each snapshot of a paused world.
    Watch(Option<BallOf>),
    /// Plays on for this many simulated seconds.
    Advance(f64),
    /// Shows the last tick itself rather than a moment just before it.
    Align,
    /// Runs exactly one tick.
    Step,
    StepBack,
    Seek(u64),
    /// Gives up the future of a rewound run.
    Branch,
    Read(Box<dyn FnOnce(&Timeline) + Send>),
}

pub struct Reply {
    pub snapshot: Snapshot,
    /// How many requests this answers.
    pub requests: usize,
    pub remark: Option<String>,
}

pub struct Runner {
    timeline: Timeline,
    pacer: Pacer,
    /// The world just before its last tick, whenever the pacer has a lead.
    earlier: Picture,
    roster: Arc<Roster>,
    steering: Latch,
    trails: Trails,
    impact_log: ImpactLog,
    watched: Option<BallOf>,
    /// Edits that have come in this batch. They are made together, since each may cost a rebuild.
    edits: Option<(Vec<Change>, Arc<Scene>)>,
    seeking: Option<u64>,
    /// The last tick of a recording, until that is reached or the run takes another course.
    end_of_recording: Option<u64>,
    /// With the tick at which it was measured.
    energy: (Energy, u64),
    costs: Costs,
    remark: Option<String>,
}

impl Runner {
    pub fn new(timeline: Timeline) -> Self {
        let world = timeline.world();
        Self {
            pacer: Pacer::default(),
            earlier: Picture::of(world),
            roster: Arc::new(Roster::of(timeline.run())),
            steering: Latch::default(),
            trails: Trails::default(),
            impact_log: ImpactLog::default(),
            watched: None,
            edits: None,
            seeking: None,
            end_of_recording: timeline.is_rewound().then(|| *timeline.span().end()),
            energy: (world.energy(), world.ticks()),
            costs: Costs::default(),
            remark: None,
            timeline,
        }
    }

    pub fn answer(&mut self, batch: Vec<Request>, budget: Duration) -> Reply {
        let deadline = Instant::now() + budget;
        let requests = batch.len();
        let playing = matches!(batch.last(), Some(Request::Advance(_)));
        let mut seconds = 0.0;
        for request in batch {
            if !matches!(request, Request::Edit(..) | Request::Advance(_) | Request::Watch(_)) {
                self.make_edits();
            }
            match request {
                Request::Sway(_) if self.timeline.is_rewound() || self.seeking.is_some() => {}
                Request::Apply(command) | Request::Sway(command) => self.apply(command),
                Request::Edit(changes, scene) => {
                    let earlier = self.edits.take().map(|edits| edits.0).unwrap_or_default();
                    self.edits = Some((earlier.into_iter().chain(changes).collect(), scene));
                }
                Request::Steer(steering) => self.steering.set(steering),
                Request::Trace(seconds) => self.trails = Trails::lasting(seconds),
                Request::Watch(ball) => self.watched = ball,
                Request::Advance(more) => seconds += more,
                Request::Align => {
                    self.advance(mem::take(&mut seconds), deadline);
                    self.pacer.align();
                }
                Request::Step => match &mut self.seeking {
                    Some(tick) => *tick += 1,
                    None => self.tick(),
                },
                Request::StepBack => {
                    self.seeking = Some(self.seeking.unwrap_or(self.now()).saturating_sub(1));
                }
                Request::Seek(tick) => self.seeking = Some(tick),
                Request::Branch => self.take_new_course().branch(),
                Request::Read(read) => read(&self.timeline),
            }
        }
        self.make_edits();
        self.seek(deadline);
        self.advance(seconds, deadline);
        Reply { snapshot: self.snapshot(playing), requests, remark: self.remark.take() }
    }

    fn world(&self) -> &World {
        self.timeline.world()
    }

    fn now(&self) -> u64 {
        self.world().ticks()
    }

    fn rate(&self) -> f64 {
        f64::from(self.world().settings().rate)
    }

    /// The timeline, for something to happen at the tick that is on show.
    fn take_new_course(&mut self) -> &mut Timeline {
        (self.seeking, self.end_of_recording) = (None, None);
        &mut self.timeline
    }

    fn apply(&mut self, command: Command) {
        if let Err(refusal) = self.take_new_course().apply(Event::Command(command)) {
            self.remark = Some(refusal.to_string());
        }
    }

    fn make_edits(&mut self) {
        let Some((changes, scene)) = self.edits.take() else { return };
        // Building before the first tick is no part of the run's history.
        if self.now() > 0 {
            let Err(refusal) = self.take_new_course().apply(Event::Edit(changes)) else { return };
            self.remark = Some(format!("the run starts again, since {refusal}"));
        }
        *self.take_new_course() = Timeline::new(scene);
        self.forget_after(f64::NEG_INFINITY);
    }

    fn seek(&mut self, deadline: Instant) {
        let Some(tick) = self.seeking else { return };
        let from = self.now();
        if self.timeline.seek(tick, || Instant::now() < deadline) {
            self.seeking = None;
        }
        // What a leap forwards passes over is not recorded, so nothing earlier would join up.
        let kept = if self.now() <= from { self.world().time() } else { f64::NEG_INFINITY };
        self.forget_after(kept);
    }

    fn forget_after(&mut self, time: f64) {
        self.trails.forget_after(time);
        self.impact_log.forget_after(time);
        self.steering.forget_told();
        self.pacer.align();
    }

    fn advance(&mut self, seconds: f64, deadline: Instant) {
        if self.seeking.is_some() {
            return;
        }
        let due = self.pacer.advance(seconds * self.rate());
        for remaining in (0..due).rev() {
            if self.end_of_recording == Some(self.now()) {
                return self.pacer.align();
            }
            if remaining == 0 {
                self.earlier = self.earlier.followed_by(self.world());
            }
            self.tick();
            if remaining > 0 && Instant::now() >= deadline {
                return self.pacer.align();
            }
        }
    }

    fn tick(&mut self) {
        let replaying = self.timeline.is_rewound();
        if let Some(steer) = self.steering.take(replaying)
            && self.world().player().is_some()
        {
            self.apply(steer);
        }
        self.trails.record(self.timeline.world());
        let started = Instant::now();
        if self.lists_impacts() {
            self.impact_log.step(&mut self.timeline);
        } else {
            self.timeline.step();
        }
        self.costs.tick.note(started.elapsed());
    }

    fn lists_impacts(&self) -> bool {
        file_of(self.timeline.run().scene()).view.impact_table
    }

    pub fn snapshot(&mut self, playing: bool) -> Snapshot {
        let started = Instant::now();
        let lead = self.pacer.lead();
        let mut picture = self.earlier.followed_by(self.world());
        if lead > 0.0 {
            picture.blend_towards(&self.earlier, lead);
        }
        picture.trails = self.trails.clone();
        if !self.roster.fits(self.timeline.run(), &picture) {
            self.roster = Arc::new(Roster::of(self.timeline.run()));
        }
        let watched = self.watched.filter(|_| !playing && self.seeking.is_none());
        let watched = watched.and_then(|ball| self.roster.place_of(ball));
        let readings = self.readings(picture.time, playing);
        self.costs.snapshot.note(started.elapsed());
        Snapshot {
            outlook: watched.map(|place| (self.world().clone(), picture.balls[place].id)),
            readings,
            picture,
            roster: Arc::clone(&self.roster),
            history: self.history(),
            impact_log: self.lists_impacts().then(|| self.impact_log.clone()),
            costs: self.costs.clone(),
        }
    }

    fn readings(&mut self, time: f64, playing: bool) -> Readings {
        let world = self.timeline.world();
        let costly = world.settings().attraction > 0.0 && world.balls().len() > CHEAP_ENERGY_BALLS;
        if !(playing && costly) || world.ticks().abs_diff(self.energy.1) >= COSTLY_ENERGY_TICKS {
            self.energy = (world.energy(), world.ticks());
        }
        Readings {
            time,
            impacts: world.impacts(),
            fallbacks: world.fallbacks(),
            energy: self.energy.0,
            momentum: momentum_without_noise(world),
            hash: (!playing).then(|| world.hash()),
        }
    }

    fn history(&self) -> History {
        let now = self.now();
        History {
            tick: now,
            span: self.timeline.span(),
            rate: self.rate(),
            seeking: self.seeking,
            has_edits_ahead: self.timeline.has_edits_ahead(),
            at_end_of_recording: self.end_of_recording == Some(now),
            divergence: self.timeline.divergence().map(ToString::to_string),
            bytes: self.timeline.memory_used(),
        }
    }
}

#[cfg(test)]
mod tests;
