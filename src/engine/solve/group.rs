//! The impulses of contacts that share balls, solved together and rigidly.

use smallvec::SmallVec;

use super::cling::Cling;
use super::demand::{Demand, Hold, Law, Problem};
use crate::engine::handle::BallHandle;
use crate::engine::motion::{Impulse, Material, Motion, Pair};
use crate::engine::objects::{Contact, Partner};
use crate::engine::sparse::{Lever, Order, Rates};
use crate::engine::tolerance::{NEARLY_SOLVED, SOLVED};
use crate::math::Vec2;

/// Most groups have no more balls or rows than this, and then need no allocation.
pub const FEW: usize = 4;
/// The friction and the rolling resistance of a lone contact are found in turn, which leaves two
/// thirds of the error each time.
const MOST_TURNS: usize = 70;

/// Bodies that are slower than this share of what is at stake are taken to be at rest.
const AT_REST: f64 = 1e-4;

/// One contact's demand on two of a group's bodies.
#[derive(Clone, Copy)]
pub struct Row {
    pub contact: Contact,
    pub a: usize,
    pub b: usize,
    pub normal: Vec2,
    pub material: Material,
    pub cling: Cling,
    /// The contact pushes only as hard as it must for its parting speed to reach this.
    pub least_parting: f64,
    /// The slip that friction aims at, in the place of none.
    pub creep: f64,
    /// A rod also pulls, to keep its parting speed from exceeding that.
    pub two_way: bool,
    /// A taut link that is turned pulls back, with this impulse for each unit of sideways speed
    /// beyond `sways_at`.
    pub sway: f64,
    pub sways_at: f64,
    /// The speed by which a link may miss its demand, for each unit of impulse.
    pub give: f64,
    pub impulse: Impulse,
}

/// The movable balls come first among the bodies. Each row with a line or a fixed ball has an
/// immovable body of its own after them.
pub struct Group {
    pub balls: SmallVec<[BallHandle; FEW]>,
    /// A guess before a solve, as the rows' impulses are, and the answer after it.
    pub bodies: Vec<Motion>,
    /// The bodies as they would be without those impulses.
    pub coasting: Vec<Motion>,
    pub rows: Vec<Row>,
    /// Whether a close answer will do.
    pub hurried: bool,
    /// Whether its latest solve found only a close answer, for all that.
    pub is_unsettled: bool,
    pub order: Order,
}

/// Which parts of the impulses a solve may change.
#[derive(Clone, Copy, PartialEq)]
pub enum Solve {
    Everything,
    Pushes,
    /// And what rods have to add, to keep their lengths under it.
    Friction,
}

/// The part of a row's impulse that a demand stands for.
#[derive(Clone, Copy)]
enum Part {
    Push,
    Friction,
    Torque,
    Sway,
}

impl Row {
    pub fn is_link(&self) -> bool {
        matches!(self.contact.partner, Partner::Link(..))
    }
}

fn rates_of(body: &Motion) -> Rates {
    body.vel.extend(body.spin * body.radius)
}

impl Group {
    #[inline(always)]
    pub fn pair(&mut self, row: usize) -> Pair<'_> {
        let Row { a, b, normal, .. } = self.rows[row];
        let [a, b] =
            self.bodies.get_disjoint_mut([a, b]).expect("a row joins two different bodies");
        Pair { a, b, normal }
    }

    pub fn parting_speed(&self, row: &Row) -> f64 {
        row.normal.dot(self.bodies[row.a].vel - self.bodies[row.b].vel)
    }

    pub fn sliding_speed(&self, row: &Row) -> f64 {
        row.normal.perp_dot(self.bodies[row.a].vel - self.bodies[row.b].vel)
    }

    /// How fast the surfaces of a row slide over each other, if its group moves as these `bodies`.
    pub fn slip(row: &Row, bodies: &[Motion]) -> f64 {
        Pair { a: &mut { bodies[row.a] }, b: &mut { bodies[row.b] }, normal: row.normal }.slip()
            - row.creep
    }

    pub fn clings(&self) -> bool {
        self.rows.iter().any(|row| row.material.clings())
    }

    /// That of its fastest centre or rim, without any impulses.
    pub fn top_coasting_speed(&self) -> f64 {
        self.coasting.iter().map(|body| rates_of(body).abs().max_element()).fold(0.0, f64::max)
    }

    /// The speed of the fastest line that the group touches.
    pub fn top_surface_speed(&self) -> f64 {
        self.bodies[self.balls.len()..].iter().map(|body| body.vel.length()).fold(0.0, f64::max)
    }

    /// The work of the pushes on what the rows miss their demands by. A full solve leaves none.
    pub fn wasted_work(&self) -> f64 {
        let loaded = self.rows.iter().filter(|row| row.impulse.push != 0.0);
        loaded
            .map(|row| (row.impulse.push * (self.parting_speed(row) - row.least_parting)).abs())
            .sum()
    }

    /// Starts afresh from the motion that the bodies have now.
    pub fn forget_impulses(&mut self) {
        self.coasting.clone_from(&self.bodies);
        self.rows.iter_mut().for_each(|row| row.impulse = Impulse::default());
    }

    /// Meets every row's demand at one instant, and returns the number of operations that it took.
    /// Static friction stops what slips it can.
    pub fn solve(&mut self, parts: Solve) -> usize {
        if parts == Solve::Pushes || !self.clings() {
            return self.solve_as_clinging(parts);
        }
        self.rows.iter_mut().for_each(|row| row.cling = Cling::Holds);
        let (bodies, speed) = (self.bodies.clone(), self.top_coasting_speed());
        let guesses: Vec<_> = self.rows.iter().map(|row| row.impulse).collect();
        let mut operations = self.solve_as_clinging(parts);
        while self.revise_clings(&bodies, speed) {
            self.bodies.clone_from(&bodies);
            self.rows.iter_mut().zip(&guesses).for_each(|(row, &guess)| row.impulse = guess);
            operations += self.solve_as_clinging(parts);
        }
        operations
    }

    /// After a solve that began with the motions at the `start`. Returns whether any has changed.
    pub fn revise_clings(&mut self, start: &[Motion], speed: f64) -> bool {
        let mut is_changed = false;
        for row in self.rows.iter_mut().filter(|it| it.material.clings() && it.impulse.push > 0.0) {
            let slips = [start, &self.bodies].map(|bodies| Self::slip(row, bodies));
            is_changed |= row.cling.revise(slips, speed);
        }
        is_changed
    }

    /// A solve in which each row keeps to the coefficient that its `cling` says.
    pub fn solve_as_clinging(&mut self, parts: Solve) -> usize {
        if self.rows.len() == 1 {
            return self.solve_alone(parts);
        }
        let count = self.balls.len();
        let from = if parts == Solve::Friction { &self.bodies } else { &self.coasting };
        let speeds = self.bodies.iter().chain(from).map(|body| rates_of(body).abs().max_element());
        let top_speed = speeds.fold(0.0, f64::max);
        let tolerance = top_speed * if self.hurried { NEARLY_SOLVED } else { SOLVED };
        let mut problem = Problem {
            order: &self.order,
            masses: self.bodies[..count]
                .iter()
                .map(|it| Rates::new(1.0, 1.0, 0.0) / it.inv_mass)
                .collect(),
            changes: (0..count)
                .map(|it| rates_of(&self.bodies[it]) - rates_of(&from[it]))
                .collect(),
            demands: Vec::with_capacity(2 * self.rows.len()),
            tolerance,
            top_speed,
            is_hurried: self.hurried,
            was_at_rest: self
                .bodies
                .iter()
                .all(|body| rates_of(body).abs().max_element() <= AT_REST * top_speed),
        };
        let mut sources = Vec::with_capacity(2 * self.rows.len());
        for (index, row) in self.rows.iter().enumerate() {
            self.pose_demands(row, parts, &mut problem, |part| sources.push((index, part)));
        }
        let guesses = problem.changes.clone();
        let (operations, is_exact) = if sources.is_empty() { (0, true) } else { problem.solve() };
        self.is_unsettled = !is_exact;

        for (body, (change, guess)) in
            self.bodies.iter_mut().zip(problem.changes.iter().zip(guesses))
        {
            body.vel += (change - guess).truncate();
            body.spin += (change - guess).z / body.radius;
        }
        for ((index, part), demand) in sources.into_iter().zip(problem.demands) {
            let Row { impulse, contact, .. } = &mut self.rows[index];
            match part {
                Part::Push if parts == Solve::Friction => impulse.push += demand.impulse,
                Part::Push => impulse.push = demand.impulse,
                Part::Friction => impulse.friction = demand.impulse,
                Part::Torque => impulse.torque = demand.impulse * contact.size,
                Part::Sway => {}
            }
        }
        operations
    }

    fn pose_demands(
        &self,
        row: &Row,
        parts: Solve,
        problem: &mut Problem,
        mut note: impl FnMut(Part),
    ) {
        let (a, b, tangent) = (&self.bodies[row.a], &self.bodies[row.b], row.normal.perp());
        let (tolerance, push, nodes) = (problem.tolerance, problem.demands.len(), [row.a, row.b]);
        let mut pose = |part, arms, law, excess, impulse, hold| {
            problem.demands.push(Demand {
                lever: Lever { nodes, arms },
                law,
                excess,
                impulse,
                hold,
            });
            note(part);
        };
        let along = |way: Vec2| [way.extend(0.0), -way.extend(0.0)];
        let excess = self.parting_speed(row) - row.least_parting;
        let is_firm = row.two_way || row.impulse.push > 0.0 || excess <= tolerance;
        let least = if row.two_way { f64::NEG_INFINITY } else { 0.0 };
        let law =
            if row.give > 0.0 { Law::Yields(1.0 / row.give, least) } else { Law::From(least) };
        if parts == Solve::Friction {
            if row.two_way {
                pose(Part::Push, along(row.normal), law, 0.0, 0.0, Hold::Firm);
            }
        } else if excess.is_finite() {
            // Links that brace each other would keep any stress that a guess had put in them.
            let guess = if row.is_link() { 0.0 } else { row.impulse.push };
            let hold = if is_firm { Hold::Firm } else { Hold::AtLeast };
            pose(Part::Push, along(row.normal), law, excess, guess, hold);
        } else {
            return;
        }
        if row.sway > 0.0 {
            let excess = self.sliding_speed(row) - row.sways_at;
            pose(
                Part::Sway,
                along(tangent),
                Law::Yields(row.sway, f64::NEG_INFINITY),
                excess,
                0.0,
                Hold::Firm,
            );
        }
        if parts == Solve::Pushes || (parts == Solve::Friction && row.impulse.push <= 0.0) {
            return;
        }
        let (size, mut spins) = (row.contact.size, false);
        let mut resist = |part, arms, share: f64, slip: f64, guess: f64| {
            let most = share * row.impulse.push;
            let law =
                if parts == Solve::Friction { Law::Within(most) } else { Law::Rubs(share, push) };
            let grips = guess.abs() < most * (1.0 - NEARLY_SOLVED) && guess != 0.0;
            let hold = match slip {
                _ if grips || (is_firm && slip.abs() <= tolerance && guess == 0.0) => Hold::Firm,
                _ if guess < 0.0 || (guess == 0.0 && slip > 0.0) => Hold::AtLeast,
                _ => Hold::AtMost,
            };
            pose(part, arms, law, slip, guess, hold);
            spins = true;
        };
        if row.material.has_friction() {
            let arms = [tangent.extend(-1.0), (-tangent).extend(-1.0)];
            let slip = arms[0].dot(rates_of(a)) + arms[1].dot(rates_of(b)) - row.creep;
            let share = row.cling.coefficient(row.material);
            resist(Part::Friction, arms, share, slip, row.impulse.friction);
        }
        if row.material.rolling_arm > 0.0 {
            let arms = [Rates::Z * (size / a.radius), Rates::Z * (-size / b.radius.max(size))];
            let (share, guess) = (row.material.rolling_arm / size, row.impulse.torque / size);
            resist(Part::Torque, arms, share, (a.spin - b.spin) * size, guess);
        }
        for node in nodes.into_iter().filter(|&node| spins && node < self.balls.len()) {
            let Motion { inv_inertia, radius, .. } = self.bodies[node];
            problem.masses[node].z = 1.0 / (inv_inertia * radius * radius);
        }
    }

    /// The push and the friction of a lone contact do not disturb each other.
    fn solve_alone(&mut self, parts: Solve) -> usize {
        let Row { least_parting, two_way, material, cling, creep, mut impulse, .. } = self.rows[0];
        if material.clings() {
            // The guess may be from the other coefficient, and this one may be none at all.
            impulse.friction = 0.0;
        }
        let material = material.with_friction(cling.coefficient(material));
        if parts != Solve::Friction {
            self.bodies.clone_from(&self.coasting);
            let mut pair = self.pair(0);
            let needed = (least_parting - pair.parting_speed()) * pair.mass();
            impulse.push = if two_way { needed } else { needed.max(0.0) };
            pair.apply(impulse);
        }
        // More spin hides the creep from the friction.
        let (mut turns, hiding) = (0, creep / self.pair(0).a.radius);
        self.pair(0).a.spin += hiding;
        while parts != Solve::Pushes && turns < MOST_TURNS {
            let before = impulse;
            self.pair(0).resist(&mut impulse, material);
            turns += 1;
            let is_settled =
                turns > 1 && (impulse.friction - before.friction).abs() <= SOLVED * impulse.push;
            if material.rolling_arm == 0.0 || is_settled {
                break;
            }
        }
        self.pair(0).a.spin -= hiding;
        self.rows[0].impulse = impulse;
        1 + turns
    }

    /// Stops all rows from closing, and returns the operations that it took.
    pub fn stop(&mut self) -> usize {
        self.solve(Solve::Everything)
    }

    /// Bounces all rows at once, and returns the operations that it took.
    ///
    /// First the contacts are pressed until none closes. Then each gives back its `bounce` times
    /// the impulse that this took. For one row that is the ordinary law of restitution.
    pub fn bounce(&mut self, with_friction: bool) -> usize {
        let mut operations = self.solve(Solve::Pushes);
        let bounces = || {
            self.rows.iter().filter(|row| row.impulse.push != 0.0).map(|row| row.material.bounce)
        };
        let liveliest = bounces().fold(0.0, f64::max);
        if bounces().all(|bounce| bounce == liveliest) {
            // Between heavy balls, a light one would be left with the rounding of two huge impulses.
            for (body, before) in self.bodies.iter_mut().zip(&self.coasting) {
                body.vel += (body.vel - before.vel) * liveliest;
            }
            self.rows.iter_mut().for_each(|row| row.impulse.push *= 1.0 + liveliest);
        } else {
            self.rebound_unequally(liveliest);
        }
        if with_friction && self.rows.iter().any(|row| row.material.resists()) {
            operations += self.solve(Solve::Friction);
        }
        operations
    }

    /// Unequal bounces could add energy. Taken as one contact, the group may part no faster than
    /// its `liveliest` member allows.
    fn rebound_unequally(&mut self, liveliest: f64) {
        let with_rebound = |row: &Row| (1.0 + row.material.bounce) * row.impulse.push;
        let pushes: Vec<f64> = self.rows.iter().map(with_rebound).collect();
        let mut parting_after = |share: f64| {
            self.bodies.clone_from(&self.coasting);
            for (row, push) in pushes.iter().enumerate() {
                self.rows[row].impulse.push = push * share;
                self.pair(row).push(push * share);
            }
            self.rows
                .iter()
                .zip(&pushes)
                .map(|(row, push)| push * self.parting_speed(row))
                .sum::<f64>()
        };
        let (closing, parting) = (-parting_after(0.0), parting_after(1.0));
        if parting > liveliest * closing {
            parting_after(((1.0 + liveliest) * closing / (parting + closing)).max(0.0));
        }
    }
}
