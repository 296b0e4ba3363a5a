//! How long a slice the field allows.
//!
//! The energy is right in slices of any length. Short ones are for the paths: as short as the quickest
//! ball needs while that is cheap, and always as short as most of the energy needs.

use super::Field;
use super::attraction::FEW;
use super::medium::{Medium, has_medium, may_glide};
use super::orbits::is_adrift;
use super::take::Memory;
use crate::engine::collide::View;
use crate::engine::handle::{BallHandle, Handle};
use crate::engine::objects::{Objects, Partner, Role, Spring};
use crate::engine::tolerance::{
    EXPERIMENT_SWING, MOST_SLICES, SHORTEST_SLICE, SWING, TANGLE_DEPTH,
};
use crate::math::{Vec2, time_to_close};

/// The share of its speed that drag may take from a ball in a slice.
const DRAG_SHARE: f64 = 0.05;
/// Radians of an orbit in a slice, for the mean ball of a crowd. Its period is then right to 2e-3.
const CROWD_SWING: f64 = 0.15;
/// Past this many radians of their swing in a slice, the period of springs is off by 1%.
const BLURRED_SWING: f64 = 0.35;
/// The slices of a tick times the balls and links of the world: what is cheap, and what is bearable.
const CHEAP_WORK: f64 = 500.0;
const MOST_WORK: f64 = 100_000.0;
/// Each slice copies the world. For so many balls and lines, that costs as much as the rest of it.
const COPIED_FOR_ONE: f64 = 32.0;
/// The slices that any world may have, and that none may pass.
const SLICES: [f64; 2] = [16.0, 4096.0];
/// The slices of a tick times the pairs of balls, that may go to closing in on impacts.
const CAREFUL_WORK: f64 = 1_000.0;
/// Two solid balls move this share of their distance in a slice, at most, so that a parabola is close
/// to their true path.
const CLOSE_PASS: f64 = 0.2;
/// A slice covers this share of the time to a pulled ball's next impact. The impact thus
/// falls in a very short one, where the parabola has no room to be wrong.
const SHORT_OF_IMPACT: f64 = 0.9;
/// Radians by which a magnetic field may turn a ball in a slice, or the share of its speed that the air
/// may take: while that is cheap, and at most. The error goes with the square.
const MEDIUM_TURN: [f64; 2] = [0.003, 0.1];
/// The slices of a tick times the balls that can move, up to which it is cheap.
const FINE_WORK: f64 = 32.0;
/// Ticks in the first slice of an attraction, whose rates are not known yet.
const FIRST_SLICE: f64 = 1.0 / 16.0;

/// What the slices so far have shown of how long one may be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tempo {
    /// Seconds in which the takes should come out right.
    trusted: Option<f64>,
    /// Radians a second: of the quickest orbit, and of orbits and springs weighted by energy.
    quickest: f64,
    orbits: f64,
    springs: f64,
}

impl Tempo {
    /// After a slice of `span` seconds, trusts one of so many `times` that.
    pub fn trust(&mut self, span: f64, times: f64) {
        let at_least = self.trusted.filter(|_| times >= 1.0).unwrap_or(0.0);
        self.trusted = Some(at_least.max(span * times));
    }

    pub(super) fn is_blurred(&self, span: f64) -> bool {
        self.springs * span > BLURRED_SWING
    }

    pub(super) fn note(&mut self, objects: &Objects, memory: &Memory) {
        let (mut quickest, mut weighted, mut weights): (f64, f64, f64) =
            (0.0, 0.0, f64::MIN_POSITIVE);
        for slot in objects.movable_balls().filter(|slot| slot.index() < memory.far.len()) {
            let (ball, pull) = (&objects.balls[slot], memory.far[slot.index()].length());
            // A ball that all but rests has the speed of a fall through its own radius to go by.
            let speed = (ball.vel.length_squared() + pull * ball.radius).sqrt();
            let trend = memory.trend[slot.index()].length();
            quickest = quickest.max(trend / (speed + f64::MIN_POSITIVE));
            (weighted, weights) =
                (weighted + ball.mass * trend * speed, weights + ball.mass * speed * speed);
        }
        (self.quickest, self.orbits, self.springs) =
            (quickest.sqrt(), (weighted / weights).sqrt(), memory.swinging.sqrt());
    }
}

fn size_of(objects: &Objects) -> f64 {
    (objects.ball_count() + objects.links.len()) as f64
}

/// The slice that is taken for good however it turns out, after so many in this tick.
pub fn shortest_field_slice(objects: &Objects, slices_so_far: f64) -> f64 {
    let most = (MOST_WORK / size_of(objects)).clamp(SLICES[0], SLICES[1]);
    objects.clock.tick_seconds * if slices_so_far < most { SHORTEST_SLICE } else { 1.0 / most }
}

/// The longest slice that the field can be followed in.
pub fn longest_field_slice(view: View, field: &Field, slices_so_far: f64) -> f64 {
    let (objects, tempo, tick) = (view.objects, field.tempo, view.objects.clock.tick_seconds);
    let for_drag = (DRAG_SHARE / objects.laws.drag).max(tick / MOST_SLICES);
    let (attracts, size) = (objects.has_pair_forces(), size_of(objects));
    let of_springs =
        objects.springs().map(|it: Spring| it.stiffness * it.inv_mass).fold(0.0, f64::max).sqrt();
    let for_quickest = (SWING / of_springs.max(tempo.quickest)).max(tick * size / CHEAP_WORK);
    let things = (objects.balls.len() + objects.lines.len()) as f64;
    let fine =
        (EXPERIMENT_SWING / of_springs).max(objects.finest_step(1.0 + things / COPIED_FOR_ONE));
    let for_quickest = for_quickest.min(fine);
    let for_most = (SWING / tempo.springs.min(of_springs)).min(CROWD_SWING / tempo.orbits);
    let for_most = for_most.max(shortest_field_slice(objects, f64::INFINITY));
    let first =
        if attracts { FIRST_SLICE * tick } else { (SWING / of_springs).max(tick / MOST_SLICES) };
    let longest = for_drag.min(for_quickest).min(for_most).min(tempo.trusted.unwrap_or(first));
    let longest =
        if has_medium(objects) { longest.min(longest_in_medium(objects)) } else { longest };

    let count = objects.ball_count();
    if count > FEW
        || slices_so_far >= (CAREFUL_WORK / (count * count) as f64).min(MOST_SLICES) - 1.0
    {
        return longest;
    }
    let is_in_orbit = attracts && objects.movable_balls().all(|slot| is_adrift(objects, slot));
    let of_ball = |slot| {
        let before_impact =
            || SHORT_OF_IMPACT * time_to_impact(view, slot, objects.balls[slot].acc);
        if is_in_orbit && objects.feels_others(slot) {
            longest_for_passes(objects, slot).min(before_impact())
        } else if may_glide(objects, slot) {
            before_impact()
        } else {
            f64::INFINITY
        }
    };
    let is_careful = is_in_orbit || has_medium(objects);
    objects.movable_balls().filter(|_| is_careful).map(of_ball).fold(longest, f64::min)
}

fn longest_in_medium(objects: &Objects) -> f64 {
    let awake = objects.movable_balls().filter(|&slot| !objects.balls[slot].asleep);
    let rate = awake
        .filter_map(|slot| {
            Some(
                Medium::of(objects, slot)?.rate(objects.balls[slot].vel, objects.steady_fall(slot)),
            )
        })
        .fold(0.0, f64::max);
    let tick = objects.clock.tick_seconds;
    let fine = (MEDIUM_TURN[0] / rate).max(tick * objects.movable_count as f64 / FINE_WORK);
    let least = shortest_field_slice(objects, f64::INFINITY).max(tick / MOST_SLICES);
    fine.min((MEDIUM_TURN[1] / rate).max(least))
}

fn longest_for_passes(objects: &Objects, slot: BallHandle) -> f64 {
    let ball = &objects.balls[slot];
    let partners = objects.balls.iter().filter(|partner| partner.mass > 0.0);
    let passes = partners
        .filter(|partner| (ball.solid && partner.solid) || !objects.gates.is_empty())
        .map(|partner| {
            let distance = ball.pos.distance(partner.pos).max(objects.laws.softening);
            CLOSE_PASS * distance / ball.vel.distance(partner.vel)
        });
    // The ball itself gives zero over zero, which `min` passes over.
    passes.fold(f64::INFINITY, f64::min).max(objects.clock.tick_seconds / MOST_SLICES)
}

/// How long a ball is about sure to meet nothing among a few others, with this `acc`.
pub fn time_to_impact(view: View, slot: BallHandle, acc: Vec2) -> f64 {
    let ball = &view.objects.balls[slot];
    // Its proxy may not reach far enough ahead to know all that it is heading for.
    let ahead = ball.sweep(0.0, view.objects.clock.tick_seconds).grown(ball.radius);
    let lines = view.broad.lines_in(ahead).into_iter();
    let lines = lines.filter(|&index| view.objects.can_meet_line(slot, index));
    let solid = |&them: &BallHandle| {
        them != slot && view.objects.balls[them].solid && view.objects.balls[them].mass > 0.0
    };
    let balls = view.objects.balls.handles().filter(|them| ball.solid && solid(them));
    let others = lines.map(Partner::Line).chain(balls.map(Partner::Ball));
    let contacts = others
        .filter(|&partner| ball.role == Role::Exact && !ball.rests_on(partner))
        .map(|partner| view.objects.contact(slot, partner, 0.0));
    let impacts = contacts.filter(|c| c.gap > -TANGLE_DEPTH * c.size).map(|c| {
        time_to_close(c.gap.max(0.0), c.parting_speed(), c.normal.dot(c.acc + (acc - ball.acc)))
    });
    impacts.fold(f64::INFINITY, f64::min)
}
