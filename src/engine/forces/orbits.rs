//! The attraction and the forces between charges, through one slice.
//!
//! Balls that nothing touches can be *followed* along their true paths: all together if they are few,
//! and else in small groups as they pass close. Every other pair pulls with a constant force.

use super::attraction::{self, Change, FEW, Followed, Point, Sky};
use super::cores::{added_pull, cored_pairs};
use crate::engine::handle::{BallHandle, Handle};
use crate::engine::objects::{Objects, Role};
use crate::math::Vec2;
use crate::model::Laws;

/// The constant pull of a pair changes with the end of its way by at most this many times its
/// strength, over the cube of the softening.
const STEEPEST: f64 = 2.5;

/// The attracting balls at the start of a slice. Its lists go by their place in it.
#[derive(Clone, Debug)]
pub struct Orbits {
    slots: Vec<BallHandle>,
    sky: Sky,
    span: f64,
    /// The pairs that may get within a core of each other, and those cores.
    cored: Vec<([usize; 2], f64)>,
    groups: Vec<Vec<usize>>,
}

/// The balls that pull or push each other.
fn sky(objects: &Objects) -> (Vec<BallHandle>, Sky) {
    let Laws { attraction, coulomb, softening, .. } = objects.laws;
    let present = objects.balls.entries();
    let (slots, points) = present
        .filter(|&(slot, ball)| ball.mass > 0.0 && objects.feels_others(slot))
        .map(|(slot, ball)| {
            let charge = if objects.charges_interact() { objects.charge_of(slot) } else { 0.0 };
            let point = Point {
                pos: ball.pos_at(0.0),
                vel: ball.vel,
                strength: attraction * ball.mass,
                charge: coulomb * charge,
                response: charge * ball.inv_mass(),
                fixed: ball.role == Role::Fixed,
            };
            (slot, point)
        })
        .unzip();
    (slots, Sky { points, softening })
}

/// Whether nothing but the attraction bends a ball's path, so far.
pub fn is_adrift(objects: &Objects, slot: BallHandle) -> bool {
    let ball = &objects.balls[slot];
    let is_flying =
        ball.role == Role::Exact && ball.supports().is_empty() && !objects.is_held(slot);
    (is_flying || ball.role == Role::Fixed) && !ball.is_linked() && !ball.is_geared()
}

impl Orbits {
    /// For balls that are expected to go these `ways`, of which those that `is_touched` meet
    /// something.
    pub fn new(objects: &Objects, ways: &[Vec2], is_touched: impl Fn(BallHandle) -> bool) -> Self {
        let ((slots, sky), span) = (sky(objects), objects.clock.span);
        let is_free =
            |&point: &usize| is_adrift(objects, slots[point]) && !is_touched(slots[point]);
        let free: Vec<_> = (0..slots.len()).filter(is_free).collect();
        let is_solid = |point: usize| objects.balls[slots[point]].solid;
        let mut pairs = (0..slots.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
        let groups = if free.len() == slots.len()
            && slots.len() <= FEW
            && !pairs.any(|pair| attraction::is_tight(&sky, pair, span))
        {
            vec![free]
        } else if free.iter().all(|&point| is_solid(point)) {
            Vec::new()
        } else {
            // In a close pass, the parabolas would not tell whether two solid balls hit.
            let ways: Vec<_> = slots.iter().map(|slot| ways[slot.index()]).collect();
            attraction::close_groups(&sky, &ways, span, &free, |pair| {
                !pair.into_iter().all(is_solid)
            })
        };
        let point_of = |slot| slots.binary_search(&slot).ok();
        let cored = cored_pairs(objects)
            .filter_map(|([a, b], core)| Some(([point_of(a)?, point_of(b)?], core)))
            .collect();
        Self { slots, sky, span, cored, groups }
    }

    pub fn follows_all(&self) -> bool {
        self.groups.first().is_some_and(|group| group.len() == self.slots.len())
    }

    pub fn followed(&self) -> impl Iterator<Item = BallHandle> {
        self.groups.iter().flatten().map(|&point| self.slots[point])
    }

    /// The constant pull on each ball that goes with these `ways`.
    pub fn pulls(&self, ways: &[Vec2]) -> Vec<Vec2> {
        let mut pulls = vec![Vec2::ZERO; ways.len()];
        if !self.follows_all() {
            let ways: Vec<_> = self.slots.iter().map(|slot| ways[slot.index()]).collect();
            let mut found = attraction::chord_pulls(&self.sky, &ways, self.span, &self.groups);
            for &([a, b], core) in &self.cored {
                let Sky { points, softening } = &self.sky;
                let offset = points[b].pos - points[a].pos;
                let added = added_pull([offset, offset + (ways[b] - ways[a])], *softening, core);
                found[a] += added * points[a].pull_by(&points[b]);
                found[b] -= added * points[b].pull_by(&points[a]);
            }
            self.slots.iter().zip(found).for_each(|(slot, pull)| pulls[slot.index()] = pull);
        }
        pulls
    }

    /// The most by which any of those can change if each way does by up to `miss`. Without softening
    /// there is no such bound.
    pub fn most_change(&self, miss: f64) -> f64 {
        let Sky { points, softening } = &self.sky;
        let response = points.iter().map(|it| it.response.abs()).fold(0.0, f64::max);
        let strength: f64 = points.iter().map(|it| it.strength + response * it.charge.abs()).sum();
        if *softening > 0.0 {
            STEEPEST * strength * 2.0 * miss / softening.powi(3)
        } else {
            f64::INFINITY
        }
    }

    /// What the slice does to each ball that is followed, with gravity and these constant `pulls`
    /// beside. Also returns whether centres met, where the pull has no value. If more than two do,
    /// it fades within the balls.
    pub fn follow(&self, objects: &Objects, pulls: &[Vec2]) -> (Vec<(BallHandle, Change)>, bool) {
        let (mut all, mut met) = (Vec::new(), false);
        for group in &self.groups {
            let slots = || group.iter().map(|&point| self.slots[point]);
            let mut sky = Sky {
                points: group.iter().map(|&point| self.sky.points[point]).collect(),
                ..self.sky
            };
            let other_forces: Vec<_> =
                slots().map(|slot| objects.steady_fall(slot) + pulls[slot.index()]).collect();
            let followed = attraction::follow_group(&sky, &other_forces, self.span).or_else(|| {
                met = true;
                let radii = slots().map(|slot| objects.balls[slot].radius);
                sky.softening = radii.fold(f64::INFINITY, f64::min).max(sky.softening);
                attraction::follow_group(&sky, &other_forces, self.span)
            });
            let Followed { changes, centres_met } = followed.unwrap_or_default();
            met |= centres_met;
            all.extend(slots().zip(changes).filter(|it| objects.balls[it.0].role != Role::Fixed));
        }
        (all, met)
    }
}
