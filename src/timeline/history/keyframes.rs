//! Copies of a run to go back to. When memory is short they thin out, far from the present first.

use crate::world::Run;

/// Ticks between keyframes near the present. A step back replays at most this many.
const CLOSEST: u64 = 20;
/// More would make seeking no quicker to the eye, however small the world is.
const MOST_KEYFRAMES: usize = 1000;
/// What a run takes for each ball or line, with the contacts of a pile and a scene of its own.
const BYTES_PER_OBJECT: usize = 1000;
/// What even an empty run takes.
const BYTES_PER_RUN: usize = 8000;

struct Keyframe {
    tick: u64,
    bytes: usize,
    /// Before the events of its tick.
    run: Run,
}

pub struct Keyframes {
    /// In the order of their ticks.
    frames: Vec<Keyframe>,
    most_bytes: usize,
    /// Whether history starts at the first, which therefore has to stay.
    first_is_start: bool,
}

impl Keyframes {
    pub fn holding(most_bytes: usize) -> Self {
        Self { frames: Vec::new(), most_bytes, first_is_start: false }
    }

    pub fn bytes(&self) -> usize {
        self.frames.iter().map(|frame| frame.bytes).sum()
    }

    pub fn first_tick(&self) -> u64 {
        self.frames.first().map_or(0, |frame| frame.tick)
    }

    pub fn at_or_before(&self, tick: u64) -> Option<&Run> {
        self.frames[..self.count_up_to(tick)].last().map(|frame| &frame.run)
    }

    pub fn runs_mut(&mut self) -> impl Iterator<Item = (u64, &mut Run)> {
        self.frames.iter_mut().map(|frame| (frame.tick, &mut frame.run))
    }

    pub fn hashes(&self) -> Vec<(u64, u64)> {
        self.frames.iter().map(|frame| (frame.tick, frame.run.world().hash())).collect()
    }

    /// Keeps a copy of a run that has just made a tick, if one is due and there is room for it.
    pub fn offer(&mut self, run: &Run) {
        let now = run.world().ticks();
        if !now.is_multiple_of(CLOSEST) || bytes_of(run) > self.most_bytes {
            return;
        }
        if let Err(place) = self.frames.binary_search_by_key(&now, |frame| frame.tick) {
            self.frames.insert(place, Keyframe::of(run));
        }
        while (self.frames.len() > MOST_KEYFRAMES || self.bytes() > self.most_bytes)
            && let Some(place) = self.least_missed(now)
        {
            self.frames.remove(place);
        }
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.frames.truncate(self.count_up_to(tick));
    }

    /// Lets history start at the first keyframe from `tick` on, or else at the `present`, which
    /// has just made a tick. Returns the tick of that start.
    pub fn start_from(&mut self, tick: u64, present: &Run) -> u64 {
        self.frames.retain(|frame| frame.tick >= tick);
        if self.frames.is_empty() {
            self.frames.push(Keyframe::of(present));
        }
        self.first_is_start = true;
        self.first_tick()
    }

    fn count_up_to(&self, tick: u64) -> usize {
        self.frames.partition_point(|frame| frame.tick <= tick)
    }

    /// The keyframe whose loss leaves the smallest gap for its distance from `now`. The distance
    /// counts by its root, so that the far past keeps a fair share of them.
    fn least_missed(&self, now: u64) -> Option<usize> {
        let cost = |place: usize| {
            let tick = self.frames[place].tick;
            let before = place.checked_sub(1).map_or(0, |before| self.frames[before].tick);
            let after = self.frames.get(place + 1).map_or(tick + CLOSEST, |after| after.tick);
            (after - before) as f64 / ((1 + tick.abs_diff(now)) as f64).sqrt()
        };
        let places = usize::from(self.first_is_start)..self.frames.len();
        places.min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }
}

impl Keyframe {
    fn of(run: &Run) -> Self {
        Self { tick: run.world().ticks(), bytes: bytes_of(run), run: run.clone() }
    }
}

fn bytes_of(run: &Run) -> usize {
    let world = run.world();
    let objects = world.balls().len() + world.lines().count() + world.links().count();
    BYTES_PER_RUN + objects * BYTES_PER_OBJECT
}
