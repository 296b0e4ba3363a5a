//! One try at a slice: the guess at each ball's way, the pulls that go with it, and how good they were.

use super::attraction::{SUMMED_EXACTLY, SUMMED_IN_PAIRS};
use super::orbits::{Orbits, is_adrift};
use super::springs::{Coil, settle};
use crate::engine::books::Ledger;
use crate::engine::handle::{BallHandle, Handle};
use crate::engine::objects::{Objects, Role};
use crate::math::Vec2;

/// The share of the pulled balls' energy that may come from nowhere in a tick.
const ERROR: f64 = 2e-9;
/// Past so many balls that grows with the square of their number, as the cost does, up to `CROWD_ERROR`.
const STRICT_BALLS: f64 = 50.0;
const CROWD_ERROR: f64 = 2e-6;
/// A slice gets its share of that, but no less than this.
const LEAST_SHARE: f64 = 1.0 / 64.0;

pub enum Verdict {
    Good,
    /// The energy is off by so many times what is allowed. It is infinite if that is not known.
    Again(Box<Lesson>, f64),
    TooLong,
}

/// What a take has shown. Here and below, lists go by the balls' slots.
#[derive(Clone)]
pub struct Lesson {
    ways: Vec<Vec2>,
    touched: Vec<bool>,
    /// The accelerations by attraction and by springs that led to those ways.
    far: Vec<Vec2>,
    sprung: Vec<Vec2>,
    /// The groups as they were, and the attraction that the ways call for with them.
    better: Option<(Orbits, Vec<Vec2>)>,
}

/// What the last slice has shown.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    span: f64,
    /// The constant part of the attraction, and its change per second.
    pub far: Vec<Vec2>,
    pub trend: Vec<Vec2>,
    followed: Vec<bool>,
    sprung: Vec<Vec2>,
    /// The square of the rate at which the springs swung, weighted by energy.
    pub swinging: f64,
}

/// A ball at the start of the slice.
#[derive(Debug)]
struct Start {
    pos: Vec2,
    vel: Vec2,
    path_version: u32,
    /// It changes if the ball leaves its slot or jumps.
    identity: (u64, u8),
}

#[derive(Debug)]
pub struct Take {
    starts: Vec<Start>,
    ways: Vec<Vec2>,
    touched: Vec<bool>,
    far: Vec<Vec2>,
    sprung: Vec<Vec2>,
    pub orbits: Option<Orbits>,
    pub coils: Vec<Coil>,
}

fn identity(objects: &Objects, slot: BallHandle) -> (u64, u8) {
    let ball = &objects.balls[slot];
    (if ball.mass > 0.0 { objects.serials[slot] } else { u64::MAX }, ball.jumps)
}

fn at(list: &[Vec2], slot: BallHandle) -> Vec2 {
    list.get(slot.index()).copied().unwrap_or_default()
}

impl Lesson {
    /// For a first take: all goes on as it did.
    fn guessed(objects: &Objects, memory: &Memory) -> Self {
        let (span, slots) = (objects.clock.span, || objects.balls.handles());
        let ahead = span.midpoint(memory.span).min(2.0 * memory.span);
        let far: Vec<_> =
            slots().map(|slot| at(&memory.far, slot) + at(&memory.trend, slot) * ahead).collect();
        let sprung: Vec<_> = slots().map(|slot| at(&memory.sprung, slot)).collect();
        let way = |slot: BallHandle| {
            let ball = &objects.balls[slot];
            let is_free =
                ball.role == Role::Exact && ball.supports().is_empty() && !objects.is_held(slot);
            let acc = if is_free {
                objects.steady_fall(slot) + at(&far, slot) + at(&sprung, slot)
            } else {
                ball.acc
            };
            (ball.vel + acc * (0.5 * span)) * span
        };
        Self {
            ways: slots().map(way).collect(),
            touched: vec![false; far.len()],
            far,
            sprung,
            better: None,
        }
    }
}

impl Take {
    pub fn new(objects: &Objects, memory: &Memory, lesson: Option<Lesson>) -> Self {
        let Lesson { mut ways, touched, mut far, mut sprung, better } =
            lesson.unwrap_or_else(|| Lesson::guessed(objects, memory));
        let mut orbits = None;
        if objects.has_pair_forces() {
            let (grouped, pulls) = better.unwrap_or_else(|| {
                let grouped = Orbits::new(objects, &ways, |slot| touched[slot.index()]);
                if !grouped.follows_all() {
                    grouped
                        .follow(objects, &far)
                        .0
                        .into_iter()
                        .for_each(|(slot, change)| ways[slot.index()] = change.pos);
                }
                let pulls = grouped.pulls(&ways);
                (grouped, pulls)
            });
            // To a spring, a change of the attraction is one of its own pull.
            sprung
                .iter_mut()
                .zip(far.iter().zip(&pulls))
                .for_each(|(tried, (was, is))| *tried += was - is);
            (orbits, far) = (Some(grouped), pulls);
        } else {
            far.fill(Vec2::ZERO);
        }
        let mut coils: Vec<_> =
            objects.springs().map(|spring| Coil::new(objects, spring)).collect();
        match coils.is_empty() {
            true => sprung.fill(Vec2::ZERO),
            false => sprung = settle(objects, &mut coils, &ways, &sprung),
        }
        let start = |slot: BallHandle| {
            let ball = &objects.balls[slot];
            Start {
                pos: ball.pos,
                vel: ball.vel,
                path_version: ball.path_version,
                identity: identity(objects, slot),
            }
        };
        Self {
            starts: objects.balls.handles().map(start).collect(),
            ways,
            touched,
            far,
            sprung,
            orbits,
            coils,
        }
    }

    pub fn pulls(&self) -> Vec<Vec2> {
        self.far.iter().zip(&self.sprung).map(|(far, sprung)| far + sprung).collect()
    }

    /// Books the damping, and leaves in `memory` what the next slice will go by.
    pub fn judge(mut self, objects: &Objects, ledger: &mut Ledger, memory: &mut Memory) -> Verdict {
        let span = objects.clock.span;
        let (surprise, worst_miss) = self.note_ways(objects, memory);
        let (mut gain, mut stored, mut swinging, mut is_too_long) = (0.0, 0.0, 0.0, false);
        for coil in &self.coils {
            let outcome = coil.outcome(|slot| self.ways[slot.index()], span);
            (gain, stored, swinging) =
                (gain + outcome.gain, stored + outcome.stored, swinging + outcome.swinging);
            is_too_long |= outcome.is_too_long;
            ledger.drag -= outcome.damped;
        }
        let (energy, count) = self.energy_at_play(objects);
        let share = (span / objects.clock.tick_seconds).max(LEAST_SHARE);
        let allowed = (ERROR * (count / STRICT_BALLS).powi(2)).clamp(ERROR, CROWD_ERROR)
            * share
            * (energy + stored);

        let is_touched = |slot: BallHandle| {
            self.touched[slot.index()] && objects.balls[slot].role != Role::Fixed
        };
        let is_regrouped =
            self.orbits.as_ref().is_some_and(|orbits| orbits.followed().any(is_touched));
        // Summing the pulls again, along the true ways, shows the error. A bound may spare that.
        let is_evident = match count as usize {
            count if count <= SUMMED_EXACTLY => false,
            count if count <= SUMMED_IN_PAIRS => {
                gain.abs() + self.most_gain(objects, worst_miss) < allowed
            }
            _ => surprise < allowed,
        };
        let better = self
            .orbits
            .as_ref()
            .filter(|_| !is_regrouped && !is_evident)
            .map(|orbits| orbits.pulls(&self.ways));
        for (slot, pull) in objects.balls.handles().zip(better.iter().flatten()) {
            gain +=
                objects.balls[slot].mass * (at(&self.far, slot) - pull).dot(at(&self.ways, slot));
        }
        self.remember(memory, better.as_deref().unwrap_or(&self.far), span);
        memory.swinging = swinging / (energy + stored + f64::MIN_POSITIVE);
        if is_too_long {
            Verdict::TooLong
        } else if is_regrouped || gain.abs() > allowed {
            let Self { ways, touched, far, sprung, orbits, .. } = self;
            let excess = if is_regrouped { f64::INFINITY } else { gain.abs() / allowed };
            Verdict::Again(
                Box::new(Lesson { ways, touched, far, sprung, better: orbits.zip(better) }),
                excess,
            )
        } else {
            Verdict::Good
        }
    }

    /// A sure bound on the energy that comes of no way having been missed by more than `miss`.
    fn most_gain(&self, objects: &Objects, miss: f64) -> f64 {
        let moved =
            objects.balls.iter().zip(&self.ways).map(|(ball, way)| ball.mass * way.length());
        self.orbits.as_ref().map_or(0.0, |it| it.most_change(miss)) * moved.sum::<f64>()
    }

    /// Puts the true ways in the place of the guessed ones. Returns a rough bound on the energy that the
    /// difference is worth, and the largest difference.
    fn note_ways(&mut self, objects: &Objects, memory: &Memory) -> (f64, f64) {
        let (mut surprise, mut worst_miss) = (0.0, 0f64);
        for (slot, start) in objects.balls.handles().zip(&self.starts) {
            let (ball, way) = (&objects.balls[slot], &mut self.ways[slot.index()]);
            let is_same = start.identity == identity(objects, slot);
            self.touched[slot.index()] |=
                !is_same || ball.path_version != start.path_version || !is_adrift(objects, slot);
            if is_same && ball.mass > 0.0 {
                let missed =
                    std::mem::replace(way, ball.pos - start.pos).distance(ball.pos - start.pos);
                let change = match self.touched[slot.index()] || memory.span == 0.0 {
                    true => self.far[slot.index()].length(),
                    false => at(&memory.trend, slot).length() * objects.clock.span,
                };
                surprise += 0.5 * ball.mass * change * missed;
                worst_miss = worst_miss.max(missed);
            }
        }
        (surprise, worst_miss)
    }

    /// That of the pulled balls' motion and of moving each by its radius, and their number.
    fn energy_at_play(&self, objects: &Objects) -> (f64, f64) {
        let pulled = objects.movable_balls().filter(|slot| slot.index() < self.starts.len());
        let pulled =
            pulled.filter(|&slot| objects.feels_others(slot) || objects.balls[slot].sprung);
        pulled.fold((0.0, 0.0), |(energy, count), slot| {
            let ball = &objects.balls[slot];
            // In the depth of a close pass, the speed is no measure of anything.
            let speed_squared =
                ball.vel.length_squared().min(self.starts[slot.index()].vel.length_squared());
            let pull = at(&self.far, slot).length() + objects.steady_fall(slot).length();
            (energy + ball.mass * (0.5 * speed_squared + pull * ball.radius), count + 1.0)
        })
    }

    fn remember(&self, memory: &mut Memory, far: &[Vec2], span: f64) {
        let mut followed = vec![false; far.len()];
        self.orbits
            .iter()
            .flat_map(Orbits::followed)
            .for_each(|slot| followed[slot.index()] = true);
        // A pull that a group takes over or gives back has not changed.
        let trend = |at: usize| match memory.followed.get(at) == Some(&false) && !followed[at] {
            true => (far[at] - memory.far[at]) / span.midpoint(memory.span),
            false => Vec2::ZERO,
        };
        let trend = (0..far.len()).map(trend).collect();
        *memory = Memory {
            span,
            far: far.to_vec(),
            trend,
            followed,
            sprung: self.sprung.clone(),
            swinging: 0.0,
        };
    }
}
