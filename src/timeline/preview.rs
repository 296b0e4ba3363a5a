//! Where balls will go: a copy of the world runs ahead in a job of its own.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use glam::DVec2;

use crate::host::clock::Instant;
use crate::host::jobs::{Job, Next};
use crate::model::PartModel;
use crate::world::{BallId, Impact, Obstacle, Part, World};

/// A slow world shows its paths this often as they grow. A quick one shows them only whole.
const SHOW_EVERY: Duration = Duration::from_millis(40);
/// A path has at most this many points at ticks, and as many again at bounces.
const MOST_POINTS: usize = 4000;
/// In a scene with a finish or a drain, a path goes on until it gets there, or for so many seconds.
const LONGEST_RACE: f64 = 120.0;
/// A ball that stays within its radius for so many seconds is stuck, and not just waiting at a gate.
const LONGEST_WAIT: f64 = 12.0;

/// The future of one ball.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub ball: BallId,
    /// Its centre as time goes by, from where it is now. The bounces are among them. A NaN
    /// stands for a trip through a portal.
    pub points: Vec<DVec2>,
    pub bounces: Vec<DVec2>,
}

/// Dropping it ends the job after its current tick.
pub struct Preview {
    /// Each order has the number of its request.
    job: Job<(u64, Tracer), ()>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    /// The number of the request that is wanted. The job gives up any other.
    wanted: AtomicU64,
    paths: Mutex<Arc<[Path]>>,
}

impl Preview {
    /// `wake` is called whenever there are new paths.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let shared = Arc::<Shared>::default();
        let (theirs, mut work) = (Arc::clone(&shared), None);
        let job = Job::start(Next::OnOrder, move |mut orders, _| {
            work = orders.pop().or(work.take());
            work.take_if(|(number, tracer)| !theirs.pursue(*number, tracer, &wake));
            if work.is_some() { Next::AT_ONCE } else { Next::OnOrder }
        });
        Self { job, shared }
    }

    /// Replaces any earlier request. The old paths stay until there are new ones to show.
    pub fn request(&self, world: World, balls: Vec<BallId>, seconds: f64) {
        self.job.order((self.shared.next_number(), Tracer::new(world, &balls, seconds)));
    }

    /// Stops the work, and takes the paths away.
    pub fn cancel(&self) {
        self.shared.show(self.shared.next_number(), &[]);
    }

    pub fn paths(&self) -> Arc<[Path]> {
        self.shared.paths.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Shared {
    fn next_number(&self) -> u64 {
        self.wanted.fetch_add(1, Ordering::SeqCst) + 1
    }

    fn wants(&self, number: u64) -> bool {
        self.wanted.load(Ordering::SeqCst) == number
    }

    fn show(&self, number: u64, paths: &[Path]) {
        let mut shown = self.paths.lock().unwrap_or_else(PoisonError::into_inner);
        if self.wants(number) {
            *shown = paths.into();
        }
    }

    /// Traces on until it is time to show the paths. Returns whether there is more to do.
    fn pursue(&self, number: u64, tracer: &mut Tracer, wake: &impl Fn()) -> bool {
        let due = Instant::now() + SHOW_EVERY;
        while self.wants(number) {
            let goes_on = tracer.step();
            if !goes_on || Instant::now() > due {
                self.show(number, &tracer.paths);
                wake();
                return goes_on;
            }
        }
        false
    }
}

/// A ball's place and velocity at a time.
#[derive(Clone, Copy)]
struct Moment {
    time: f64,
    pos: DVec2,
    vel: DVec2,
}

struct Tracer {
    world: World,
    paths: Vec<Path>,
    /// For each path, its ball's trips through portals so far and where it last was.
    heads: Vec<(u8, Moment)>,
    began: f64,
    /// In a race: when and where the first ball was last seen to have got on.
    progress: Option<Moment>,
    ticks_left: u64,
    ticks_per_point: u64,
}

impl Tracer {
    fn new(world: World, balls: &[BallId], seconds: f64) -> Self {
        let time = world.time();
        let traced = balls.iter().filter_map(|&ball| world.ball(ball));
        let start = |ball: crate::world::Ball| {
            let now = Moment { time, pos: ball.pos.into(), vel: ball.vel.into() };
            (Path { ball: ball.id, points: vec![now.pos], bounces: Vec::new() }, (ball.jumps, now))
        };
        let (paths, heads): (_, Vec<_>) = traced.map(start).unzip();
        let is_goal = |it: &Part| matches!(it.model, PartModel::Finish(_) | PartModel::Drain(_));
        let progress = heads.first().map(|it| it.1).filter(|_| world.parts().iter().any(is_goal));
        let seconds = if progress.is_some() { seconds.max(LONGEST_RACE) } else { seconds };
        let ticks_left = (seconds * f64::from(world.settings().rate)).ceil() as u64;
        let ticks_per_point = ticks_left.div_ceil(MOST_POINTS as u64);
        Self { world, paths, heads, began: time, progress, ticks_left, ticks_per_point }
    }

    /// Whether the first ball has finished, has been drained or is stuck.
    fn has_ended_its_race(&mut self) -> bool {
        let Some(progress) = &mut self.progress else { return false };
        let (id, now) = (self.paths[0].ball, self.heads[0].1);
        let Some(ball) = self.world.ball(id) else { return true };
        if now.pos.distance(progress.pos) > ball.radius {
            *progress = now;
        }
        let mut arrivals = self.world.parts().iter().flat_map(|part| &part.arrivals);
        now.time - progress.time > LONGEST_WAIT
            || arrivals.any(|it| it.ball == Some(id) && it.time >= self.began)
    }

    /// Runs a tick, unless the paths are whole. Says whether it did.
    fn step(&mut self) -> bool {
        let is_over = self.has_ended_its_race() || self.world.story().ending.is_some();
        let Self { world, paths, heads, .. } = self;
        if is_over || self.ticks_left == 0 || paths.is_empty() {
            return false;
        }
        self.ticks_left -= 1;
        world.step_observing(|impact| {
            for (path, (_, head)) in paths.iter_mut().zip(heads.iter_mut()) {
                path.note_bounce(&impact, head);
            }
        });
        for (path, (jumps, head)) in paths.iter_mut().zip(heads) {
            let Some(ball) = world.ball(path.ball) else { continue };
            if std::mem::replace(jumps, ball.jumps) != *jumps
                && path.points.last().is_some_and(|last| !last.is_nan())
            {
                path.points.push(DVec2::NAN);
            }
            *head = Moment { time: world.time(), pos: ball.pos.into(), vel: ball.vel.into() };
            if self.ticks_left.is_multiple_of(self.ticks_per_point) {
                path.points.push(head.pos);
            }
        }
        true
    }
}

impl Path {
    /// Adds the place of an impact, if its ball took part in it.
    fn note_bounce(&mut self, impact: &Impact, head: &mut Moment) {
        let sides = [Obstacle::Ball(impact.ball), impact.other];
        let Some(side) = sides.iter().position(|side| *side == Obstacle::Ball(self.ball)) else {
            return;
        };
        // On a parabola, the mean velocity is that of the two ends.
        let pos =
            head.pos + head.vel.midpoint(impact.before[side].into()) * (impact.time - head.time);
        *head = Moment { time: impact.time, pos, vel: impact.after[side].into() };
        if self.bounces.len() < MOST_POINTS {
            self.bounces.push(pos);
            self.points.push(pos);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::scene::Scene;

    #[test]
    fn a_path_goes_on_to_the_finish() {
        let scene = "(world: (gravity: (0, -1)), balls: [(pos: (0, 0))],
            parts: [Finish(from: (-1, -50), to: (1, -50))])";
        let world = World::new(&Scene::parse(scene).unwrap());
        let ball = world.balls().next().unwrap().id;
        let mut tracer = Tracer::new(world, &[ball], 6.0);
        while tracer.step() {}
        assert!((tracer.paths[0].points.last().unwrap().y + 50.0).abs() < 0.35);
    }

    #[test]
    fn the_latest_request_wins_and_shows_the_real_path_with_its_bounces() {
        let scene = "(world: (gravity: (0, -10)), lines: [(from: (-9, 0), to: (9, 0))],
            balls: [(pos: (0, 5), vel: (1, 0), radius: 0.1), (pos: (20, 0))])";
        let mut world = World::new(&Scene::parse(scene).unwrap());
        let balls: Vec<_> = world.balls().map(|ball| ball.id).collect();
        let (wake, woken) = mpsc::channel();
        let preview = Preview::new(move || _ = wake.send(()));
        preview.request(world.clone(), vec![balls[1]], 1e12);
        preview.request(world.clone(), vec![balls[0]], 1.5);

        (0..90).for_each(|_| world.step());
        let end = DVec2::from(world.balls().next().unwrap().pos);
        while preview.paths().first().and_then(|path| path.points.last()) != Some(&end) {
            woken.recv().unwrap();
        }
        let [bounce] = preview.paths()[0].bounces[..] else { panic!("one bounce") };
        assert!(bounce.abs_diff_eq(DVec2::new(0.98f64.sqrt(), 0.1), 1e-9), "{bounce}");
        preview.cancel();
        assert!(preview.paths().is_empty());
    }
}
