//! Finds which impulses end up at their limits, for when trying one choice after another is too slow.
//!
//! Every limit is given a soft cushion that keeps the impulse off it. Newton's method follows the answer as
//! the cushions are made thinner, which takes a few dozen steps however many limits there are. This is a
//! primal-dual interior-point method.

use super::demand::{Demand, Hold, Law, Problem};
use crate::engine::sparse::{Lever, Matrix, Rates};
use crate::engine::tolerance::ROUNDING;

const MOST_STEPS: usize = 60;
/// After so many, the slips that friction is reckoned with stay as they are. That ends any going in circles.
const FREE_STEPS: usize = 25;
/// A step goes this share of the way to the first limit, at most.
const SHORT_OF_LIMIT: f64 = 0.99;
/// The least and the most share of the cushions' thickness that a step aims for.
const THINNING: [f64; 2] = [0.02, 0.5];

/// What contacts are expected to do. One that slips though it is expected not to also opens.
#[derive(Clone, Copy, PartialEq)]
pub enum Slip {
    None,
    Any,
}

/// Between an impulse and one of its limits. In the answer one of the two numbers is zero.
#[derive(Clone, Copy, Default)]
struct Cushion {
    /// The impulse that is to spare, and the speed by which the demand is missed. Zero if there is no limit.
    room: f64,
    speed: f64,
    room_step: f64,
    speed_step: f64,
}

impl Cushion {
    fn softness(&self) -> f64 {
        if self.room > 0.0 { self.speed / self.room } else { 0.0 }
    }

    /// The speed at which it would have this `thickness`.
    fn aim(&self, thickness: f64) -> f64 {
        if self.room > 0.0 { thickness / self.room } else { 0.0 }
    }
}

/// A demand on its way to the answer.
#[derive(Clone, Copy)]
struct Part {
    impulse: f64,
    /// Below and above.
    cushions: [Cushion; 2],
    /// The spring that it is in this step, and the speed at which that pushes no more than now.
    lever: Lever,
    softness: f64,
    wish: f64,
    /// For friction: the share of a change of the push that it goes along with, and its slip.
    tow: f64,
    slip: f64,
    step: f64,
}

/// Solves a `problem` whose demands are springs of these `stiffnesses` about their present impulses, and gives them their new impulses
/// and holds. `fineness` is the energy below which no cushion needs to go. Returns the steps, the multiplications, and whether it got there.
pub fn solve_from_inside(
    problem: &mut Problem,
    stiffnesses: &[f64],
    matrix: &mut Matrix,
    fineness: f64,
    slip: Slip,
) -> (usize, usize, bool) {
    let (mut parts, mut motions) = (first_parts(problem), problem.changes.clone());
    let (mut steps, mut work, mut share) = (0, 0, 0.0);
    while steps < MOST_STEPS {
        let cushions = || parts.iter().flat_map(|part| part.cushions).filter(|it| it.room > 0.0);
        let thickness =
            cushions().map(|it| it.room * it.speed).sum::<f64>() / cushions().count().max(1) as f64;
        if steps > 0 && thickness <= fineness {
            break;
        }
        let aim = thickness * f64::powi(1.0 - share, 2).clamp(THINNING[0], THINNING[1]);
        // New slips move the answer, which only a search that is going well can take.
        let trust = if slip == Slip::Any && steps < FREE_STEPS { share * share } else { 0.0 };
        make_springs(&problem.demands, stiffnesses, &mut parts, aim, trust);
        work += matrix.factor(parts.iter().map(|part| (&part.lever, 1.0 / part.softness)));
        find_step(problem, matrix, &mut parts, &mut motions, aim);

        let cushions = parts.iter().flat_map(|part| part.cushions).filter(|it| it.room > 0.0);
        let fastest = cushions
            .map(|it| (-it.room_step / it.room).max(-it.speed_step / it.speed))
            .fold(0.0, f64::max);
        share = (SHORT_OF_LIMIT / fastest).min(1.0);
        problem
            .changes
            .iter_mut()
            .zip(&motions)
            .for_each(|(change, motion)| *change += motion * share);
        for (part, demand) in parts.iter_mut().zip(&mut problem.demands) {
            demand.excess += demand.lever.rate(&motions) * share;
            part.impulse += part.step * share;
            for it in &mut part.cushions {
                (it.room, it.speed) =
                    (it.room + it.room_step * share, it.speed + it.speed_step * share);
            }
        }
        steps += 1;
    }
    let lightest = problem.lightest();
    for (demand, part) in problem.demands.iter_mut().zip(parts) {
        let [below, above] = part.cushions.map(|it| it.softness() * lightest);
        demand.hold = match () {
            () if below.max(above) <= 1.0 => Hold::Firm,
            () if below > above => Hold::AtLeast,
            () => Hold::AtMost,
        };
        if !matches!(demand.law, Law::Yields(..)) {
            demand.impulse = part.impulse;
        }
    }
    (steps, work, steps < MOST_STEPS)
}

/// Far from all limits, with every cushion as thick as the others.
fn first_parts(problem: &Problem) -> Vec<Part> {
    let push = problem.top_speed * problem.masses.iter().map(|mass| mass.x).sum::<f64>();
    let cushion = |room: f64| match room.is_finite() {
        true => Cushion { room, speed: push * problem.top_speed / room, ..Cushion::default() },
        false => Cushion::default(),
    };
    let part = |demand: &Demand| {
        let (impulse, rooms) = match demand.law {
            Law::From(0.0) | Law::Yields(_, 0.0) => (push, [push, f64::INFINITY]),
            Law::From(_) | Law::Yields(..) => (0.0, [f64::INFINITY; 2]),
            // Between limits of nothing there is no inside.
            Law::Within(most) => (0.0, [most.max(ROUNDING * ROUNDING * push); 2]),
            Law::Rubs(share, _) => (0.0, [share * push; 2]),
        };
        Part {
            impulse,
            cushions: rooms.map(cushion),
            lever: demand.lever,
            softness: 0.0,
            wish: 0.0,
            tow: 0.0,
            slip: 0.0,
            step: 0.0,
        }
    };
    problem.demands.iter().map(part).collect()
}

/// Turns each demand and its cushions into one spring.
///
/// The limit of friction goes with the push. The system stays symmetric only if a contact that slips also
/// opens, by the friction's share of the slip. So that much is taken off what the push has to demand.
fn make_springs(
    demands: &[Demand],
    stiffnesses: &[f64],
    parts: &mut [Part],
    thickness: f64,
    trust: f64,
) {
    for (index, (demand, stiffness)) in demands.iter().zip(stiffnesses).enumerate() {
        let part = &mut parts[index];
        let ([below, above], aims) =
            (part.cushions.map(|it| it.softness()), part.cushions.map(|it| it.aim(thickness)));
        let missed = demand.excess + (part.impulse - demand.impulse) / stiffness;
        (part.lever, part.softness, part.wish) =
            (demand.lever, below + above + 1.0 / stiffness, aims[0] - aims[1] - missed);
        let Law::Rubs(share, push) = demand.law else { continue };
        part.tow = share * (above - below) / part.softness;
        part.slip += trust * (missed.abs() - part.slip);
        let (part, push) = (*part, &mut parts[push]);
        push.softness +=
            share * share * (4.0 * below * above + (below + above) / stiffness) / part.softness;
        push.wish += share * (aims[0] + aims[1] - part.slip) + part.tow * part.wish;
        (0..2).for_each(|side| push.lever.arms[side] += part.lever.arms[side] * part.tow);
    }
}

/// Finds the `motions` that balance those springs, and what that does to the impulses and their cushions.
fn find_step(
    problem: &Problem,
    matrix: &mut Matrix,
    parts: &mut [Part],
    motions: &mut [Rates],
    thickness: f64,
) {
    for (motion, (mass, change)) in
        motions.iter_mut().zip(problem.masses.iter().zip(&problem.changes))
    {
        *motion = -mass * change;
    }
    for (part, demand) in parts.iter().zip(&problem.demands) {
        demand.lever.apply(part.impulse, motions);
        part.lever.apply(part.wish / part.softness, motions);
    }
    matrix.solve(motions);
    for (index, demand) in problem.demands.iter().enumerate() {
        let (of_push, widening) = match demand.law {
            Law::Rubs(share, push) => (parts[push].step, share * parts[push].step),
            _ => (0.0, 0.0),
        };
        let part = &mut parts[index];
        part.step = (part.wish - part.lever.rate(motions)) / part.softness + part.tow * of_push;
        for (it, step) in
            part.cushions.iter_mut().zip([part.step, -part.step]).filter(|it| it.0.room > 0.0)
        {
            it.room_step = widening + step;
            it.speed_step = it.aim(thickness) - it.speed - it.softness() * it.room_step;
        }
    }
}
