//! The constant force of each spring through a slice.
//!
//! It is the tension at the mean of the first and the last length, along the mean of the two
//! directions. Its work is then just what the spring's energy falls by, however stiff the spring is.

use crate::engine::handle::{BallHandle, Handle};
use crate::engine::objects::{Objects, Spring};
use crate::engine::sparse::{Lever, Matrix, Order, Rates};
use crate::engine::tolerance::ROUNDING;
use crate::math::Vec2;
use crate::model::End;

/// The ways depend on the forces and these on the ways. A round gains at least a digit, and mostly three.
const MOST_ROUNDS: usize = 12;
/// A share of the ways that is as good as nothing.
const SETTLED: f64 = 1e-10;
/// Where a change of a ball's way brings about more than this share of it again, all springs are solved together.
const STIFF: f64 = 0.05;
/// Past this many times in a tick, the rounding of a length would shake the ball, so the spring is softened.
const STIFFEST: f64 = 1e8;
/// The share of a spring's motion by which a damper may misplace its ends in a slice.
const DAMPER_ERROR: f64 = 1e-5;

/// A spring at the start of a slice.
#[derive(Clone, Debug)]
pub struct Coil {
    pub spring: Spring,
    offset: Vec2,
    length: f64,
    stretching: f64,
    /// How far the damper goes by the speed at the end of the slice, and not by the mean one. With it
    /// a damper alone slows its ends by just the right exponential.
    lateness: f64,
    pub is_softened: bool,
    /// On its first end.
    pub force: Vec2,
}

/// What a spring does, if its ends go certain ways.
struct Pull {
    along: Vec2,
    tension: f64,
    of_damper: f64,
    growth: f64,
}

impl Coil {
    pub fn new(objects: &Objects, mut spring: Spring) -> Self {
        let (span, [(a_pos, a, _), (b_pos, b, _)]) =
            (objects.clock.span, spring.link.ends.map(|end| objects.end_at(end, 0.0)));
        let tick = objects.clock.tick_seconds;
        let kept = (STIFFEST
            / ((spring.stiffness * tick + spring.damping) * tick * spring.inv_mass))
            .min(1.0);
        (spring.stiffness, spring.damping) = (spring.stiffness * kept, spring.damping * kept);
        let decay = spring.damping * spring.inv_mass * span;
        // The series, where the closed form would lose its digits.
        let lateness =
            if decay < 0.01 { decay / 6.0 } else { 1.0 / libm::tanh(0.5 * decay) - 2.0 / decay };
        let offset = b_pos - a_pos;
        let stretching = offset.normalize_or_zero().dot(b.vel - a.vel);
        Self {
            spring,
            offset,
            length: offset.length(),
            stretching,
            lateness,
            is_softened: kept < 1.0,
            force: Vec2::ZERO,
        }
    }

    fn way(&self, way_of: impl Fn(BallHandle) -> Vec2) -> Vec2 {
        let [a, b] = self.spring.link.ends.map(|end| end.ball().map_or(Vec2::ZERO, &way_of));
        b - a
    }

    fn pull(&self, way: Vec2, span: f64) -> Pull {
        let last = self.offset + way;
        let along = (self.offset + last) / (self.length + last.length() + f64::MIN_POSITIVE);
        let growth = along.dot(way);
        let of_damper = self.spring.damping
            * (growth / span + self.lateness * (growth / span - self.stretching));
        let tension = self.spring.stiffness
            * (self.length - self.spring.link.length + 0.5 * growth)
            + of_damper;
        Pull { along, tension, of_damper, growth }
    }

    /// How much its tension rises with its growth.
    fn firmness(&self, span: f64) -> f64 {
        0.5 * self.spring.stiffness + self.spring.damping * (1.0 + self.lateness) / span
    }

    /// Adds a force on its first end, and the opposite on its second, to the accelerations of its balls.
    pub fn apply(&self, force: Vec2, objects: &Objects, pulls: &mut [Vec2]) {
        for (end, force) in self.spring.link.ends.into_iter().zip([force, -force]) {
            end.ball()
                .inspect(|&slot| pulls[slot.index()] += force * objects.balls[slot].inv_mass());
        }
    }

    /// What it has come to, now that its balls have gone their ways.
    pub fn outcome(&self, way_of: impl Fn(BallHandle) -> Vec2, span: f64) -> Outcome {
        let way = self.way(way_of);
        let Pull { along, tension, of_damper, growth } = self.pull(way, span);
        let misplaced = (self.lateness * (growth - self.stretching * span)).abs();
        let (stretch, gain) =
            (self.length - self.spring.link.length, (along * tension - self.force).dot(way));
        let motion = stretch.abs() + way.length() + DAMPER_ERROR * self.length;
        let stored = 0.5 * self.spring.stiffness * stretch * stretch;
        let swinging = 0.5 * self.spring.stiffness * (growth / span).powi(2);
        Outcome {
            gain,
            stored,
            swinging,
            damped: of_damper * growth,
            is_too_long: misplaced > DAMPER_ERROR * motion,
        }
    }
}

pub struct Outcome {
    /// The energy that came from nowhere.
    pub gain: f64,
    pub stored: f64,
    /// The energy of its swing, times the square of the rate of that.
    pub swinging: f64,
    pub damped: f64,
    /// Whether the speed of its ends changed faster than a parabola can follow.
    pub is_too_long: bool,
}

/// Finds the forces of the `coils`, and returns the balls' accelerations by them. The balls are known
/// to go these `ways` if those are as `tried`, and are taken to answer any change as free ones do.
pub fn settle(objects: &Objects, coils: &mut [Coil], ways: &[Vec2], tried: &[Vec2]) -> Vec<Vec2> {
    let (span, reach) = (objects.clock.span, 0.5 * objects.clock.span.powi(2));
    let is_moved = |slot: &BallHandle| objects.balls[*slot].sprung && !objects.is_held(*slot);
    let balls: Vec<_> = objects.movable_balls().filter(is_moved).collect();
    let (mut joint, mut pulls) =
        (Joint::if_stiff(objects, coils, &balls), vec![Vec2::ZERO; ways.len()]);
    let (mut now, mut steps) = (ways.to_vec(), vec![Rates::ZERO; balls.len()]);
    for _ in 0..MOST_ROUNDS {
        pulls.fill(Vec2::ZERO);
        for coil in &mut *coils {
            let Pull { along, tension, .. } = coil.pull(coil.way(|slot| now[slot.index()]), span);
            coil.force = along * tension;
            coil.apply(coil.force, objects, &mut pulls);
        }
        let (mut miss, mut size): (f64, f64) = (0.0, 0.0);
        for (step, slot) in steps.iter_mut().zip(&balls) {
            let at = slot.index();
            *step = (ways[at] - now[at] + (pulls[at] - tried[at]) * reach).extend(0.0);
            miss = miss.max(step.abs().max_element());
            size = size.max(
                SETTLED * now[at].abs().max_element() + ROUNDING * objects.balls[*slot].radius,
            );
        }
        if miss <= size {
            break;
        }
        if let Some(joint) = &mut joint {
            joint.share_out(coils, &now, span, &mut steps);
        }
        balls.iter().zip(&steps).for_each(|(slot, step)| now[slot.index()] += step.truncate());
    }
    pulls
}

/// The springs as one system, for Newton's method.
struct Joint {
    matrix: Matrix,
    masses: Vec<Rates>,
    /// Each coil's ends among the balls.
    nodes: Vec<[usize; 2]>,
}

impl Joint {
    fn if_stiff(objects: &Objects, coils: &[Coil], balls: &[BallHandle]) -> Option<Self> {
        let span = objects.clock.span;
        let mut feedback = vec![0.0; objects.balls.len()];
        for coil in coils {
            let firmness = coil.firmness(span) * span * span;
            let balls = coil.spring.link.ends.into_iter().filter_map(End::ball);
            balls.for_each(|slot| {
                feedback[slot.index()] += firmness * objects.balls[slot].inv_mass()
            });
        }
        feedback.iter().find(|&&it| it > STIFF)?;
        let node = |end: End<BallHandle>| {
            end.ball().and_then(|slot| balls.binary_search(&slot).ok()).unwrap_or(usize::MAX)
        };
        let nodes: Vec<_> = coils.iter().map(|coil| coil.spring.link.ends.map(node)).collect();
        let masses: Vec<_> =
            balls.iter().map(|&slot| Vec2::splat(objects.balls[slot].mass).extend(0.0)).collect();
        Some(Self {
            matrix: Matrix::new(&Order::new(balls.len(), nodes.iter().copied()), &masses),
            masses,
            nodes,
        })
    }

    /// Turns the `steps` that free balls would take into those that the springs let them take.
    fn share_out(&mut self, coils: &[Coil], ways: &[Vec2], span: f64, steps: &mut [Rates]) {
        let levers = coils.iter().zip(&self.nodes).flat_map(|(coil, &nodes)| {
            let Pull { along, tension, .. } = coil.pull(coil.way(|slot| ways[slot.index()]), span);
            let sideways = 0.5 * tension.max(0.0) / (coil.length + f64::MIN_POSITIVE);
            [(along, coil.firmness(span)), (along.perp(), sideways.min(coil.firmness(span)))].map(
                |(way, firmness)| {
                    (
                        Lever { nodes, arms: [way.extend(0.0), -way.extend(0.0)] },
                        0.5 * span * span * firmness,
                    )
                },
            )
        });
        let levers: Vec<_> = levers.collect();
        self.matrix.factor(levers.iter().map(|(lever, firmness)| (lever, *firmness)));
        steps.iter_mut().zip(&self.masses).for_each(|(step, mass)| *step *= mass);
        self.matrix.solve(steps);
    }
}
