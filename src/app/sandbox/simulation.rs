//! Runs a world on a thread of its own, so that no tick, however slow, holds up the window.
//!
//! Once a frame the window sends its [`Request`]s, and shows the newest [`Snapshot`] that has come
//! back. The thread has no clock to follow: it sleeps until it is asked for more time.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use carom::{Command, Energy, World};

use super::impact_log::ImpactLog;
use super::pacing::Pacer;
use super::steering::{Latch, Steering};
use crate::picture::{Picture, Trails};

/// How long the thread may run ticks without showing anything. The ticks still due after that are
/// dropped, which slows time down; owing them would only make the next batch later still.
const BATCH_BUDGET: Duration = Duration::from_millis(30);
/// A sum smaller than this share of its terms is what rounding leaves when they cancel.
const ROUNDING_NOISE: f64 = 1e-12;
/// With more attracting balls than this, adding up their energy costs about as much as a tick.
const CHEAP_ENERGY_BALLS: usize = 200;
/// The ticks between two such sums while the world plays.
const COSTLY_ENERGY_TICKS: u64 = 20;

pub enum Request {
    Apply(Command),
    Steer(Steering),
    /// Starts trails that reach back this many seconds, or ends them at 0.
    Trace(f64),
    /// Plays on for this many simulated seconds.
    Advance(f64),
    /// Shows the last tick itself rather than a moment just before it.
    Align,
    /// Runs exactly one tick.
    Step,
}

/// The world at the moment on show.
pub struct Snapshot {
    pub picture: Picture,
    pub readings: Readings,
    pub impact_log: Option<ImpactLog>,
}

#[derive(Clone, Copy)]
pub struct Readings {
    pub time: f64,
    pub impacts: u64,
    pub fallbacks: u64,
    pub energy: Energy,
    pub momentum: [f64; 2],
}

struct Reply {
    snapshot: Snapshot,
    /// How many requests this answers.
    requests: usize,
    refusal: Option<String>,
}

/// The window's end of the thread. Dropping it ends the thread after its current tick.
pub struct Simulation {
    queued: Vec<Request>,
    requests: Sender<Vec<Request>>,
    replies: Receiver<Reply>,
    unanswered: usize,
    snapshot: Snapshot,
}

impl Simulation {
    pub fn start(world: World, impact_log: Option<ImpactLog>) -> Self {
        let (requests, request_inbox) = mpsc::channel();
        let (reply_outbox, replies) = mpsc::channel();
        let runner = Runner { impact_log, ..Runner::new(world) };
        let snapshot = runner.snapshot();
        thread::spawn(move || runner.serve(&request_inbox, &reply_outbox));
        Self { queued: Vec::new(), requests, replies, unanswered: 0, snapshot }
    }

    pub fn queue(&mut self, request: Request) {
        self.queued.push(request);
    }

    /// Sends what is queued in one piece, so that it costs the thread only one snapshot.
    pub fn send(&mut self) {
        let count = self.queued.len();
        if count > 0 && self.requests.send(mem::take(&mut self.queued)).is_ok() {
            self.unanswered += count;
        }
    }

    /// Takes in what the thread has finished, and returns a complaint if there is one.
    pub fn receive(&mut self) -> Option<String> {
        let mut complaint = None;
        while self.is_busy() {
            match self.replies.try_recv() {
                Ok(reply) => {
                    self.unanswered -= reply.requests;
                    self.snapshot = reply.snapshot;
                    complaint = reply.refusal.or(complaint);
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.unanswered = 0;
                    return Some("the simulation stopped on an internal error".into());
                }
            }
        }
        complaint
    }

    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }
}

/// The thread's side: the world, and what it takes to show the moments between its ticks.
struct Runner {
    world: World,
    pacer: Pacer,
    /// The world just before its last tick, whenever the pacer has a lead.
    earlier: Picture,
    steering: Latch,
    trails: Trails,
    /// Kept only if the scene asks for a table of impacts.
    impact_log: Option<ImpactLog>,
    energy: Energy,
    /// The tick at which `energy` was measured.
    energy_tick: u64,
}

impl Runner {
    fn new(world: World) -> Self {
        Self {
            earlier: Picture::of(&world),
            pacer: Pacer::default(),
            steering: Latch::default(),
            trails: Trails::default(),
            impact_log: None,
            energy: world.energy(),
            energy_tick: world.ticks(),
            world,
        }
    }

    fn serve(mut self, requests: &Receiver<Vec<Request>>, replies: &Sender<Reply>) {
        while let Ok(mut batch) = requests.recv() {
            batch.extend(requests.try_iter().flatten());
            if replies.send(self.answer(batch, BATCH_BUDGET)).is_err() {
                return;
            }
        }
    }

    fn answer(&mut self, batch: Vec<Request>, budget: Duration) -> Reply {
        let deadline = Instant::now() + budget;
        let requests = batch.len();
        let playing = matches!(batch.last(), Some(Request::Advance(_)));
        let mut refusal = None;
        let mut seconds = 0.0;
        for request in batch {
            match request {
                Request::Apply(command) => refusal = self.apply(command).or(refusal),
                Request::Steer(steering) => self.steering.set(steering),
                Request::Trace(seconds) => self.trails = Trails::lasting(seconds),
                Request::Advance(more) => seconds += more,
                Request::Align => {
                    self.advance(mem::take(&mut seconds), deadline);
                    self.pacer.align();
                }
                Request::Step => {
                    self.tick();
                    self.pacer.align();
                }
            }
        }
        self.advance(seconds, deadline);
        self.measure_energy(playing);
        Reply { snapshot: self.snapshot(), requests, refusal }
    }

    fn apply(&mut self, command: Command) -> Option<String> {
        let adds_a_ball = matches!(command, Command::AddBall { .. });
        let refusal = self.world.apply(command).err().map(|error| error.to_string());
        if adds_a_ball && self.pacer.lead() == 0.0 {
            // While paused no tick renews the picture that remembers the colours handed out.
            self.earlier = self.earlier.followed_by(&self.world);
        }
        refusal
    }

    fn advance(&mut self, seconds: f64, deadline: Instant) {
        let due = self.pacer.advance(seconds * self.rate());
        for remaining in (0..due).rev() {
            if remaining == 0 {
                self.earlier = self.earlier.followed_by(&self.world);
            }
            self.tick();
            if remaining > 0 && Instant::now() >= deadline {
                self.pacer.align();
                return;
            }
        }
    }

    fn tick(&mut self) {
        if let Some(steer) = self.steering.take() {
            // Only a world without a player refuses, and then there is nobody to steer.
            self.world.apply(steer).ok();
        }
        self.trails.record(&self.world);
        match &mut self.impact_log {
            Some(log) => log.step(&mut self.world),
            None => self.world.step(),
        }
    }

    fn measure_energy(&mut self, playing: bool) {
        let world = &self.world;
        let costly = world.settings().attraction > 0.0 && world.balls().len() > CHEAP_ENERGY_BALLS;
        if !(playing && costly) || world.ticks() >= self.energy_tick + COSTLY_ENERGY_TICKS {
            (self.energy, self.energy_tick) = (world.energy(), world.ticks());
        }
    }

    fn snapshot(&self) -> Snapshot {
        let (world, lead) = (&self.world, self.pacer.lead());
        let mut picture = self.earlier.followed_by(world);
        if lead > 0.0 {
            picture.blend_towards(&self.earlier, lead);
        }
        picture.trails = self.trails.clone();
        let readings = Readings {
            time: world.time() - lead / self.rate(),
            impacts: world.impacts(),
            fallbacks: world.fallbacks(),
            energy: self.energy,
            momentum: momentum_without_noise(world),
        };
        Snapshot { picture, readings, impact_log: self.impact_log.clone() }
    }

    fn rate(&self) -> f64 {
        f64::from(self.world.settings().rate)
    }
}

/// A total that should be zero is shown as zero, not as a flicker of tiny numbers.
fn momentum_without_noise(world: &World) -> [f64; 2] {
    let terms: f64 =
        world.balls().map(|ball| ball.mass * (ball.vel[0].abs() + ball.vel[1].abs())).sum();
    world.momentum().map(|total| if total.abs() < terms * ROUNDING_NOISE { 0.0 } else { total })
}

#[cfg(test)]
mod tests {
    use carom::Scene;

    use super::*;

    const AMPLE: Duration = Duration::from_secs(3600);

    fn ramps() -> World {
        World::new(&Scene::built_in("ramps").unwrap())
    }

    #[test]
    fn frame_rate_and_playback_speed_never_change_the_result() {
        const SECONDS: f64 = 3.999; // Just short of a tick, so that rounding cannot add one.
        let mut reference = ramps();
        while reference.time() < SECONDS {
            reference.step();
        }
        for frames in [1, 7, 240, 3001] {
            let mut runner = Runner::new(ramps());
            for _ in 0..frames {
                runner.answer(vec![Request::Advance(SECONDS / f64::from(frames))], AMPLE);
            }
            assert_eq!(Picture::of(&runner.world), Picture::of(&reference), "{frames} frames");
        }
    }

    #[test]
    fn ticks_beyond_the_budget_are_dropped_and_not_owed() {
        let mut runner = Runner::new(ramps());
        runner.answer(vec![Request::Advance(10.0)], Duration::ZERO);
        assert_eq!(runner.world.ticks(), 1);
        runner.answer(vec![Request::Advance(0.0)], AMPLE);
        assert_eq!(runner.world.ticks(), 1);
    }

    #[test]
    fn a_pause_and_a_step_show_whole_ticks() {
        let mut runner = Runner::new(ramps());
        let requests = vec![Request::Advance(0.5 / runner.rate()), Request::Align, Request::Step];
        let snapshot = runner.answer(requests, AMPLE).snapshot;
        assert_eq!(runner.world.ticks(), 2);
        assert_eq!(snapshot.picture, Picture::of(&runner.world));
    }

    #[test]
    fn a_refused_command_comes_back_as_a_complaint() {
        let mut simulation = Simulation::start(ramps(), None);
        simulation.queue(Request::Apply(Command::SetBounce(f64::NAN)));
        simulation.send();
        let mut complaint = None;
        while simulation.is_busy() {
            complaint = simulation.receive();
            thread::yield_now();
        }
        assert!(complaint.is_some());
    }
}
