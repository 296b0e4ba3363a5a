//! A run without a window: [`Request`]s go in, and [`Snapshot`]s come out.
//!
//! A [`Runner`] answers them then and there, and a [`Simulation`] has a job do that.

mod account;
mod exposure;
mod instruments;
mod pacing;
mod past;
mod recap;
mod request;
mod simulation;
mod snapshot;
mod steering;
mod totals;

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use crate::editor::BallOf;
use crate::host::clock::Instant;
use crate::picture::Picture;
use crate::scene::{Change, Scene};
use crate::timeline::{Mark, Timeline};
use crate::world::{Command, Event, World};
use exposure::Exposure;
pub use instruments::Wishes;
use instruments::{Instruments, Trap};
use pacing::Pacer;
pub use pacing::{Average, PaceMeter};
use recap::Recap;
pub use request::{Keeper, Reply, Request};
pub use simulation::Simulation;
use snapshot::{Costs, Roster};
pub use snapshot::{History, Readings, Snapshot, Standing, Taken};
use steering::Latch;
pub use steering::Steering;
use totals::Totals;

/// A run that has ended plays on for so long, so that its banner is seen and its last note heard.
const CURTAIN_SECONDS: f64 = 3.0;

pub struct Runner {
    timeline: Timeline,
    pacer: Pacer,
    /// The world just before its last tick, whenever the pacer has a lead.
    earlier: Arc<Picture>,
    /// The world as it is, if that has been pictured since it last changed.
    latest: Option<Arc<Picture>>,
    /// A picture that has been left behind. Once the window is done with it, its memory is used again.
    retired: Option<Arc<Picture>>,
    roster: Arc<Roster>,
    steering: Latch,
    instruments: Instruments,
    watched: Option<BallOf>,
    /// Edits that have come in this batch. They are made together, since each may cost a rebuild.
    edits: Option<(Vec<Change>, Arc<Scene>)>,
    seeking: Option<u64>,
    /// Whether the seek is for the start of a tick that holds the impact which is wanted.
    revisiting: bool,
    /// The last tick of a recording, until that is reached or the run takes another course.
    end_of_recording: Option<u64>,
    /// Whether the user has asked to play on from where a run that has ended stops.
    goes_on: bool,
    totals: Totals,
    /// That of all that could move at the start.
    opening_weight: f64,
    /// The deeds that the run has, by their numbers, and the last number that was heard of.
    deeds: Vec<(u64, Mark)>,
    last_deed: u64,
    keeper: Option<Keeper>,
    /// Whether something has been done by hand since the run was last kept.
    is_unkept: bool,
    recap: Option<Recap>,
    costs: Costs,
    remark: Option<String>,
    /// The complaints of the rules that have been remarks.
    told: Vec<String>,
}

impl Runner {
    pub fn new(timeline: Timeline) -> Self {
        let world = timeline.world();
        let (earlier, mut instruments) = (Arc::new(Picture::of(world)), Instruments::default());
        let totals = Totals::of(world);
        instruments.records.record(world);
        Self {
            pacer: Pacer::default(),
            roster: Arc::new(Roster::of(timeline.run(), &earlier)),
            latest: Some(Arc::clone(&earlier)),
            earlier,
            retired: None,
            steering: Latch::default(),
            instruments,
            revisiting: false,
            watched: None,
            edits: None,
            seeking: None,
            end_of_recording: timeline.is_rewound().then(|| *timeline.span().end()),
            goes_on: false,
            totals,
            opening_weight: totals.scales.weight,
            deeds: Vec::new(),
            last_deed: 0,
            keeper: None,
            is_unkept: false,
            recap: None,
            costs: Costs::default(),
            remark: None,
            told: Vec::new(),
            timeline,
        }
    }

    pub fn answer(&mut self, batch: Vec<Request>, budget: Duration) -> Reply {
        let deadline = Instant::now() + budget;
        let requests = batch.len();
        let playing = matches!(batch.last(), Some(Request::Advance(_)));
        let mut seconds = 0.0;
        for request in batch {
            self.latest.take_if(|_| !matches!(request, Request::Advance(_)));
            if !matches!(request, Request::Edit(..) | Request::Advance(_) | Request::Watch(_)) {
                self.make_edits();
            }
            match request {
                Request::Sway(_)
                    if self.timeline.is_rewound()
                        || self.seeking.is_some()
                        || self.instruments.catch.is_some() => {}
                Request::Apply(command) | Request::Sway(command) => self.apply(command),
                Request::Edit(changes, scene) => {
                    let earlier = self.edits.take().map(|edits| edits.0).unwrap_or_default();
                    self.edits = Some((earlier.into_iter().chain(changes).collect(), scene));
                }
                Request::Deed(number, command) => self.begin_deed(number, command),
                Request::TakeBack(number) => self.take_back(number),
                Request::Restyle(scene) => self.restyle(scene.file()),
                Request::KeepTakes(keeper) => self.keeper = Some(keeper),
                Request::Steer(steering) => self.steering.set(steering),
                Request::Record(wishes) => self.grant(*wishes),
                Request::Catch(of) => {
                    match self.instruments.catch.take().map(|it| it.impact.collision) {
                        // The next one may well be in the same tick.
                        Some(last) => self.revisit(last.tick, Trap { after: last.number, of }),
                        None => {
                            self.instruments.trap = Some(Trap { after: self.world().impacts(), of })
                        }
                    }
                }
                Request::Revisit { tick, number } => {
                    self.revisit(tick, Trap { after: number - 1, of: None })
                }
                Request::Thaw => {
                    (self.instruments.trap, self.instruments.catch, self.revisiting) =
                        (None, None, false)
                }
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
                Request::Branch => {
                    self.take_new_course().branch();
                    self.goes_on = true;
                }
                Request::Read(read) => read(&self.timeline),
            }
        }
        self.make_edits();
        self.seek(deadline);
        self.advance(seconds, deadline);
        self.pursue_recap(deadline);
        self.pass_on_complaint();
        let snapshot = self.snapshot(playing);
        self.instruments.hearing.play_to(snapshot.readings.time, playing);
        Reply { snapshot, requests, remark: self.remark.take() }
    }

    fn pass_on_complaint(&mut self) {
        let mut complaints = self.timeline.world().story().complaints.iter();
        if self.remark.is_none() {
            self.remark = complaints.find(|it| !self.told.contains(it)).cloned();
            self.told.extend(self.remark.clone());
        }
    }

    /// Whether playing stops here: at the end of a recording, or soon after that of the story.
    fn is_at_end(&self) -> bool {
        let ending = self.world().story().ending.as_ref().filter(|_| !self.goes_on);
        let curtain = ending.map(|it| ((it.time + CURTAIN_SECONDS) * self.rate()).ceil() as u64);
        self.end_of_recording.or(curtain) == Some(self.now())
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
        if self.timeline.is_rewound() {
            self.keep_take();
            let now = self.now();
            self.deeds.retain(|(_, mark)| mark.tick <= now);
        }
        (self.seeking, self.end_of_recording) = (None, None);
        (self.instruments.catch, self.revisiting) = (None, false);
        self.instruments.records.forget_after(self.timeline.world().time());
        &mut self.timeline
    }

    fn revisit(&mut self, tick: u64, trap: Trap) {
        (self.seeking, self.revisiting) = (Some(tick - 1), true);
        self.instruments.trap = Some(trap);
    }

    fn apply(&mut self, command: Command) {
        if let Err(refusal) = self.take_new_course().apply(Event::Command(command)) {
            self.remark = Some(refusal.to_string());
        }
        self.is_unkept = true;
    }

    fn make_edits(&mut self) {
        let Some((changes, scene)) = self.edits.take() else { return };
        // Building before the first tick is no part of the run's history.
        if self.now() > 0 {
            if scene.file().links.len() != self.timeline.run().scene().file().links.len() {
                self.instruments.records.forget_links();
            }
            let Err(refusal) = self.take_new_course().apply(Event::Edit(changes)) else { return };
            self.remark = Some(format!("the run starts again, since {refusal}"));
        }
        self.keep_take();
        (self.deeds, self.recap) = (Vec::new(), None);
        *self.take_new_course() = Timeline::new(scene);
        self.totals = Totals::of(self.world());
        self.opening_weight = self.totals.scales.weight;
        self.instruments.records.forget_after(f64::NEG_INFINITY);
        self.forget_after(f64::NEG_INFINITY);
    }

    fn seek(&mut self, deadline: Instant) {
        let Some(tick) = self.seeking else { return };
        let from = self.now();
        self.latest = None;
        if self.timeline.seek(tick, || Instant::now() < deadline) {
            self.seeking = None;
        }
        // What a leap forwards passes over is not recorded, so nothing earlier would join up.
        let kept = if self.now() <= from { self.world().time() } else { f64::NEG_INFINITY };
        self.forget_after(kept);
        if self.seeking.is_some() {
            return;
        }
        self.begin_recap();
        if mem::take(&mut self.revisiting) {
            self.tick();
        }
    }

    fn forget_after(&mut self, time: f64) {
        self.instruments.traces.forget_after(time);
        self.instruments.hearing.forget();
        self.instruments.records.record(self.timeline.world());
        self.steering.forget_told();
        self.pacer.align();
    }

    fn advance(&mut self, seconds: f64, deadline: Instant) {
        if self.seeking.is_some() {
            return;
        }
        let due = self.pacer.advance(seconds * self.rate());
        for remaining in (0..due).rev() {
            if self.is_at_end() || self.instruments.catch.is_some() {
                return self.pacer.align();
            }
            if remaining == 0 {
                let now = self.picture();
                self.retired = Some(mem::replace(&mut self.earlier, now));
            }
            self.tick();
            if remaining > 0 && Instant::now() >= deadline {
                return self.pacer.align();
            }
        }
    }

    fn tick(&mut self) {
        (self.goes_on, self.latest) = (false, None);
        let replaying = self.timeline.is_rewound();
        if let Some(steer) = self.steering.take(replaying)
            && self.world().player().is_some()
        {
            self.apply(steer);
        }
        let started = Instant::now();
        self.instruments.step(&mut self.timeline);
        self.costs.tick.note(started.elapsed());
        self.instruments.records.record(self.timeline.world());
        if self.instruments.wishes().timing {
            for (place, (name, time)) in self.timeline.world().phase_times().enumerate() {
                if place == self.costs.phases.len() {
                    self.costs.phases.push((name, Default::default()));
                }
                self.costs.phases[place].1.note(time);
            }
        }
    }

    /// The world that is on show.
    fn shown(&self) -> &World {
        self.instruments.catch.as_ref().map_or(self.world(), |catch| &catch.world)
    }

    /// Of the world, as it is.
    fn picture(&mut self) -> Arc<Picture> {
        let take = || {
            let room = self.retired.take().and_then(Arc::into_inner).unwrap_or_default().balls;
            Arc::new(self.earlier.followed_in(self.timeline.world(), room))
        };
        Arc::clone(self.latest.get_or_insert_with(take))
    }

    /// Of the moment on show.
    fn expose(&mut self) -> Exposure {
        let traces =
            self.instruments.traces.for_picture(self.shown(), self.instruments.wishes().focus);
        if let Some(catch) = &self.instruments.catch {
            let latest = Arc::new(self.earlier.followed_by(&catch.world));
            return Exposure { latest, earlier: None, time: catch.impact.collision.time, traces };
        }
        let (latest, lead) = (self.picture(), self.pacer.lead());
        let earlier = (lead > 0.0).then(|| (Arc::clone(&self.earlier), lead));
        let time = latest.time - (latest.time - self.earlier.time) * lead;
        Exposure { latest, earlier, time, traces }
    }

    pub fn snapshot(&mut self, playing: bool) -> Snapshot<Exposure> {
        let started = Instant::now();
        let caught = self.instruments.catch.as_ref().map(|catch| catch.impact.clone());
        let picture = self.expose();
        if !self.roster.fits(self.timeline.run(), &picture.latest) {
            self.roster = Arc::new(Roster::of(self.timeline.run(), &picture.latest));
        }
        let watched = self.watched.filter(|_| !playing && self.seeking.is_none());
        let watched = watched.and_then(|ball| self.roster.place_of(ball));
        let readings = self.readings(picture.time, playing);
        self.costs.snapshot.note(started.elapsed());
        Snapshot {
            outlook: watched.map(|place| (self.world().clone(), picture.latest.balls[place].id)),
            readings,
            taken: self.shown().readings().map(Taken::from).collect(),
            story: self.shown().story().clone(),
            picture,
            roster: Arc::clone(&self.roster),
            history: self.history(),
            series: self.instruments.series(),
            impacts: self.instruments.impacts(),
            caught,
            costs: self.costs.clone(),
        }
    }

    fn readings(&mut self, time: f64, playing: bool) -> Readings {
        self.totals = self.totals.renewed(self.shown(), playing);
        let (world, Totals { account, scales, momentum, .. }) = (self.shown(), self.totals);
        let zero = self.instruments.wishes().view.plot.zero;
        let (account, remainders) = account::seen_from(zero, account, self.opening_weight, scales);
        Readings {
            time,
            impacts: world.impacts(),
            fallbacks: world.fallback_counts(),
            account,
            remainders,
            momentum,
            hash: (!playing).then(|| self.world().hash()),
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
            at_end_of_recording: self.is_at_end(),
            divergence: self.timeline.divergence().cloned(),
            bytes: self.timeline.memory_used(),
            deeds: Standing {
                last_heard: self.last_deed,
                last_kept: self.deeds.last().map_or(0, |deed| deed.0),
            },
            is_recapping: self.recap.is_some(),
        }
    }
}

#[cfg(test)]
mod tests;
