//! Finds the least change of motion that meets a set of demands.
//!
//! Each demand is stood in for by a very firm spring, and the springs are solved together. What one
//! is then stretched by is taken over as a lasting impulse, and the solve is repeated, until none is
//! stretched at all. This is the method of the augmented Lagrangian. Each round gains several digits
//! whatever the masses are, and demands that repeat each other share their load evenly.
//!
//! An impulse that reaches a limit stays there, and its spring is taken out. Nothing depends on the
//! order of the demands, so what is symmetric stays so.

use super::demand::{Demand, Hold, Law, Problem};
use super::interior::{Slip, solve_from_inside};
use crate::engine::sparse::{Matrix, Rates};
use crate::engine::tolerance::ROUNDING;

/// A spring is this many times as firm as the mass that it may have to move.
const FIRMNESS: f64 = 1e4;
/// Rounds that change every spring which seems to need it. That mostly finds the answer at once,
/// but can go in circles. Later rounds stop where the first changes begin to tell, which cannot.
const BOLD_ROUNDS: usize = 4;
/// Rounds that change any springs. Each changes few, so past this it is quicker to start from inside the limits.
const MOST_CHANGES: usize = 30;
/// The same after such a start.
const LATER_CHANGES: usize = 10;
/// Such starts in a row, each of which gains four digits.
const MOST_RESTARTS: usize = 3;
const MOST_ROUNDS: usize = 100;
/// The share of the lightest ball's energy that is left open by a start from inside.
const FINENESS: f64 = 1e-12;
const HURRIED_FINENESS: f64 = 1e-8;
/// The share of the top speed that it may leave unmet, where the answer is too delicate to be found another way.
const NEAR_ENOUGH: f64 = 1e-8;
/// Renewals of the limits of friction. Whatever they have come to by then, it only takes energy.
const MOST_RENEWALS: usize = 40;
/// A round that leaves this share of what was unmet has got nowhere.
const STUCK: f64 = 0.9;
/// Masses stand if no demand is off by this share of it. Until the last start they may creep by more.
const ALL_BUT_STILL: f64 = 1e-4;
const CREEP: f64 = 1e-2;
/// The share of the top speed that rounding leaves in an excess. A firm spring makes much of it.
const ROUNDING_OF_SUMS: f64 = 16.0 * ROUNDING;
/// Multiplications that take as long as working out a contact does.
const PER_OPERATION: usize = 80;

/// The spring that stands in for a demand.
struct Spring {
    stiffness: f64,
    limits: [f64; 2],
    /// How the present step changes the excess.
    rate: f64,
}

struct Solver<'a, 'b> {
    problem: &'a mut Problem<'b>,
    matrix: &'a mut Matrix,
    springs: Vec<Spring>,
    step: Vec<Rates>,
    lightest: f64,
    firmness: f64,
    operations: usize,
}

impl Problem<'_> {
    /// Returns the number of operations that it took, and whether the answer is exact. If not, friction
    /// has kept it from settling, and its limits go by pushes that were only close.
    pub fn solve(&mut self) -> (usize, bool) {
        let (total, lightest) =
            (self.masses.iter().map(|mass| mass.x).sum::<f64>(), self.lightest());
        // Springs in a row give way together. Too firm, and the light masses are lost in rounding.
        let load = total * self.order.diameter as f64;
        let firmness = (FIRMNESS * load).min((load * lightest / ROUNDING).sqrt());
        let (matrix, step) = (&mut Matrix::new(self.order, &self.masses), self.changes.clone());
        let mut solver = Solver {
            problem: self,
            matrix,
            springs: Vec::new(),
            step,
            lightest,
            firmness,
            operations: 0,
        };
        let is_exact =
            solver.try_run(MOST_CHANGES) || solver.try_standing() || solver.try_sliding();
        let is_exact = is_exact || !solver.settle_for_less();
        (solver.finish(), is_exact)
    }
}

impl Spring {
    fn new(demand: &Demand, all: &[Demand], firmness: f64) -> Self {
        let either_way = |most: f64| [-most, most];
        let (stiffness, limits) = match demand.law {
            Law::From(least) => (firmness, [least, f64::INFINITY]),
            Law::Within(most) => (firmness, either_way(most)),
            Law::Rubs(share, push) => (firmness, either_way(share * all[push].impulse.max(0.0))),
            Law::Yields(stiffness, least) => (stiffness, [least, f64::INFINITY]),
        };
        Self { stiffness, limits, rate: 0.0 }
    }

    /// The impulse that it would have without limits.
    fn wish(&self, demand: &Demand) -> f64 {
        demand.impulse - self.stiffness * demand.excess
    }

    fn impulse(&self, demand: &Demand) -> f64 {
        match demand.hold {
            Hold::Firm => self.wish(demand),
            Hold::AtLeast => self.limits[0],
            Hold::AtMost => self.limits[1],
        }
    }

    fn limited(&self, demand: &Demand) -> f64 {
        self.impulse(demand).max(self.limits[0]).min(self.limits[1])
    }
}

impl Solver<'_, '_> {
    fn make_springs(&mut self) {
        let demands = &self.problem.demands;
        self.springs.clear();
        self.springs.extend(demands.iter().map(|it| Spring::new(it, demands, self.firmness)));
    }

    /// Returns whether the `search` found the answer. If not, all is as it was.
    fn attempt(&mut self, search: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = (self.problem.demands.clone(), self.problem.changes.clone());
        let has_settled = search(self);
        if !has_settled {
            (self.problem.demands, self.problem.changes) = before;
        }
        has_settled
    }

    fn try_run(&mut self, most_changes: usize) -> bool {
        self.attempt(|solver| solver.run(most_changes))
    }

    /// Looks for an answer in which nothing slips. If there is one it is always found, since Coulomb's
    /// law is then a convex problem.
    fn try_standing(&mut self) -> bool {
        self.problem.was_at_rest
            && self.attempt(|solver| {
                let is_still = |solver: &Self, share: f64| {
                    let Problem { demands, top_speed, .. } = &*solver.problem;
                    demands.iter().all(|demand| demand.excess.abs() <= share * top_speed)
                };
                for _ in 0..MOST_RESTARTS {
                    solver.start_from_inside(Slip::None);
                    if is_still(solver, 2.0 * FINENESS.sqrt()) || !is_still(solver, CREEP) {
                        break;
                    }
                }
                is_still(solver, ALL_BUT_STILL)
            })
    }

    fn try_sliding(&mut self) -> bool {
        let restarts = if self.problem.is_hurried { 1 } else { MOST_RESTARTS };
        (0..restarts).any(|_| self.start_from_inside(Slip::Any) || self.try_run(LATER_CHANGES))
    }

    /// Coulomb's law does not always have an answer that can be found. With the limits of friction frozen
    /// as the pushes now make them, there is one. Returns whether there are any such limits.
    fn settle_for_less(&mut self) -> bool {
        self.make_springs();
        let demands = self.problem.demands.iter_mut().zip(&self.springs);
        let rubbing = demands.filter(|(demand, _)| matches!(demand.law, Law::Rubs(..)));
        let frozen =
            rubbing.map(|(demand, spring)| demand.law = Law::Within(spring.limits[1])).count();
        _ = (0..2).any(|_| self.try_run(LATER_CHANGES) || self.start_from_inside(Slip::Any));
        frozen > 0
    }

    fn run(&mut self, most_changes: usize) -> bool {
        self.make_springs();
        let (count, mut changes, mut holds_changed) = (self.springs.len(), 0, true);
        let (mut renewals, mut last_shift, mut last_unmet, mut eagerness) =
            (0, f64::INFINITY, f64::INFINITY, 1.0);
        for round in 0..MOST_ROUNDS {
            if holds_changed {
                if changes == most_changes {
                    return false;
                }
                let firm = self
                    .problem
                    .demands
                    .iter()
                    .zip(&self.springs)
                    .filter(|it| it.0.hold == Hold::Firm);
                let work = self
                    .matrix
                    .factor(firm.map(|(demand, spring)| (&demand.lever, spring.stiffness)));
                (self.operations, changes) =
                    (self.operations + count + work / PER_OPERATION, changes + 1);
            }
            let (size, noise) = self.find_step();
            self.operations += count / 2 + self.matrix.size() / PER_OPERATION;
            let is_bold = round < BOLD_ROUNDS;
            let cut = if is_bold { None } else { self.cut_step_short(noise) };
            self.take_step(cut.unwrap_or(1.0));
            if cut.is_some() {
                holds_changed = true;
                continue;
            }
            let shift = if renewals < MOST_RENEWALS { self.renew_limits(eagerness) } else { 0.0 };
            holds_changed = self.change_holds(noise, round + 1 < BOLD_ROUNDS);
            if holds_changed && is_bold {
                continue;
            }
            // Friction and push can each undo the other's change, and then need a steadier hand.
            if shift > 0.5 * last_shift && !holds_changed {
                eagerness = 0.6;
            }
            (renewals, last_shift) = (renewals + 1, shift);
            let (unmet, is_steady) = (self.take_over_impulses(), !holds_changed && shift <= noise);
            // Demands that cannot all be met would pile up impulses without end.
            let is_stuck = unmet > STUCK * last_unmet;
            last_unmet = if is_steady { unmet } else { f64::INFINITY };
            let rounding = size * ROUNDING * self.firmness / self.lightest;
            if is_steady
                && (unmet.max(rounding) <= noise || is_stuck || (size <= noise && renewals > 1))
            {
                return true;
            }
        }
        false
    }

    /// Returns whether that has found the answer, as nearly as it can be found from there.
    fn start_from_inside(&mut self, slip: Slip) -> bool {
        self.make_springs();
        let stiffnesses: Vec<_> = self.springs.iter().map(|spring| spring.stiffness).collect();
        let fineness = if self.problem.is_hurried { HURRIED_FINENESS } else { FINENESS }
            * self.lightest
            * self.problem.top_speed.powi(2);
        let (steps, work, is_fine) =
            solve_from_inside(self.problem, &stiffnesses, self.matrix, fineness, slip);
        self.operations +=
            (work + steps * self.matrix.size()) / PER_OPERATION + 3 * steps * stiffnesses.len();
        self.make_springs();
        for (demand, spring) in self.problem.demands.iter_mut().zip(&self.springs) {
            if demand.hold != Hold::Firm {
                demand.impulse = spring.impulse(demand);
            }
        }
        let unmet = |demand: &Demand| match (demand.law, demand.hold) {
            (Law::Yields(..), _) => 0.0,
            (_, Hold::Firm) => demand.excess.abs(),
            (Law::From(_), _) => -demand.excess,
            _ => 0.0,
        };
        let allowed = self.problem.tolerance.max(NEAR_ENOUGH * self.problem.top_speed);
        is_fine && self.problem.demands.iter().all(|demand| unmet(demand) <= allowed)
    }

    /// Gives the real springs their impulses, and returns the operations.
    fn finish(self) -> usize {
        for (demand, spring) in self.problem.demands.iter_mut().zip(self.springs) {
            if let Law::Yields(..) = demand.law {
                demand.impulse = spring.limited(demand);
            }
        }
        self.operations
    }

    /// Finds the step that would balance the springs as they are. Returns its size, and the least
    /// speed that means anything.
    fn find_step(&mut self) -> (f64, f64) {
        let Problem { masses, changes, demands, tolerance, .. } = &*self.problem;
        for (step, (mass, change)) in self.step.iter_mut().zip(masses.iter().zip(changes)) {
            *step = -mass * change;
        }
        let mut largest: f64 = 0.0;
        for (demand, spring) in demands.iter().zip(&self.springs) {
            demand.lever.apply(spring.impulse(demand), &mut self.step);
            largest = largest.max(demand.impulse.abs());
        }
        self.matrix.solve(&mut self.step);
        for (demand, spring) in demands.iter().zip(&mut self.springs) {
            spring.rate = demand.lever.rate(&self.step);
        }
        let size = self.step.iter().fold(Rates::ZERO, |most, step| most.max(step.abs()));
        (size.max_element(), tolerance.max(ROUNDING * largest / self.lightest))
    }

    fn take_step(&mut self, share: f64) {
        let Problem { changes, demands, .. } = &mut *self.problem;
        changes.iter_mut().zip(&self.step).for_each(|(change, step)| *change += step * share);
        demands
            .iter_mut()
            .zip(&self.springs)
            .for_each(|(it, spring)| it.excess += spring.rate * share);
    }

    /// Follows the step for as long as the energy falls, and changes the holds that it passes on the
    /// way. Returns the share that it got to, if there were any.
    fn cut_step_short(&mut self, noise: f64) -> Option<f64> {
        let rounding = ROUNDING_OF_SUMS * self.problem.top_speed;
        let Problem { masses, demands, .. } = &mut *self.problem;
        let of_masses: f64 =
            masses.iter().zip(&self.step).map(|(mass, it)| it.dot(mass * it)).sum();
        let (mut curvature, mut turns) = (of_masses, Vec::new());
        for (index, (demand, spring)) in demands.iter().zip(&self.springs).enumerate() {
            let (wish, rise) = (spring.wish(demand), -spring.stiffness * spring.rate);
            let [low, high] = spring.limits;
            let (near, far, from, to) = match rise > 0.0 {
                true => (low, high, Hold::AtLeast, Hold::AtMost),
                false => (high, low, Hold::AtMost, Hold::AtLeast),
            };
            let passes = |limit: f64, by: f64| (wish + rise - limit) * rise.signum() > by;
            let share_at = |limit: f64| ((limit - wish) / rise).clamp(0.0, 1.0);
            let enters = demand.hold == from && passes(near, spring.stiffness * noise);
            if demand.hold == Hold::Firm {
                curvature -= rise * spring.rate;
            } else if enters {
                turns.push((share_at(near), index, Hold::Firm));
            }
            if (enters || demand.hold == Hold::Firm)
                && passes(far, (self.lightest * noise).max(spring.stiffness * rounding))
            {
                turns.push((share_at(far), index, to));
            }
        }
        turns.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut share, mut fall, mut passed) = (0.0, curvature, None);
        for (next, index, hold) in turns {
            if fall < curvature * (next - share) {
                break;
            }
            (fall, share) = (fall - curvature * (next - share), next);
            let spring = &self.springs[index];
            let sign = if hold == Hold::Firm { 1.0 } else { -1.0 };
            curvature =
                of_masses.max(curvature + sign * spring.stiffness * spring.rate * spring.rate);
            (demands[index].hold, passed) = (hold, Some(()));
        }
        passed.map(|()| (share + fall / curvature).min(1.0))
    }

    /// Lets the limits of friction follow the pushes. Returns the most that this changes a speed.
    fn renew_limits(&mut self, eagerness: f64) -> f64 {
        let (demands, mut shift) = (&mut self.problem.demands, 0.0);
        for index in 0..demands.len() {
            let Law::Rubs(share, push) = demands[index].law else { continue };
            let most = share * self.springs[push].limited(&demands[push]);
            let (demand, spring) = (&mut demands[index], &mut self.springs[index]);
            let change = most - spring.limits[1];
            let is_slipping = demand.hold != Hold::Firm;
            let renewed = if is_slipping { most - (1.0 - eagerness) * change } else { most };
            spring.limits = [-renewed, renewed];
            if is_slipping {
                let mass = self.problem.masses[demand.lever.nodes[0]].x;
                shift = f64::max(shift, change.abs() / mass);
                demand.impulse = spring.impulse(demand);
            }
        }
        shift
    }

    /// Returns whether any changed. A spring that is `wary` takes hold before it goes from one
    /// limit to the other.
    fn change_holds(&mut self, noise: f64, wary: bool) -> bool {
        let (mut changed, rounding) = (false, ROUNDING_OF_SUMS * self.problem.top_speed);
        for (demand, spring) in self.problem.demands.iter_mut().zip(&self.springs) {
            let (wish, [low, high]) = (spring.wish(demand), spring.limits);
            let (light, firm) = (
                (self.lightest * noise).max(spring.stiffness * rounding),
                spring.stiffness * noise,
            );
            let hold = match demand.hold {
                Hold::AtLeast if wish <= low + firm => continue,
                Hold::AtMost if wish >= high - firm => continue,
                Hold::AtLeast | Hold::AtMost if wary && low < high => Hold::Firm,
                _ if wish < low - light => Hold::AtLeast,
                _ if wish > high + light => Hold::AtMost,
                _ => Hold::Firm,
            };
            // Between two limits of nothing, the matrix is the same.
            let is_idle = low == high && hold != Hold::Firm && demand.hold != Hold::Firm;
            changed |= std::mem::replace(&mut demand.hold, hold) != hold && !is_idle;
        }
        changed
    }

    /// Makes the springs' impulses the lasting ones. Returns the largest excess of a firm demand.
    fn take_over_impulses(&mut self) -> f64 {
        let mut unmet: f64 = 0.0;
        for (demand, spring) in self.problem.demands.iter_mut().zip(&self.springs) {
            if !matches!(demand.law, Law::Yields(..)) {
                demand.impulse = spring.limited(demand);
                unmet =
                    unmet.max(if demand.hold == Hold::Firm { demand.excess.abs() } else { 0.0 });
            }
        }
        unmet
    }
}
