//! A rig: bodies and balls that restrain each other, at one moment.

use glam::DVec3;
use rustc_hash::FxHashSet;

use crate::engine::collide::{Margin, View};
use crate::engine::handle::{BallHandle, JointHandle, LineHandle};
use crate::engine::motion::Motion;
use crate::engine::objects::{Arms, Between, Objects, Reading, Restraint, Role, Stance, arms_at};
use crate::engine::paths::Step;
use crate::engine::solve::{Cling, Demand, Hold, Law, Members, Problem};
use crate::engine::sparse::{Lever, Order};
use crate::engine::tolerance::{
    GRAZE, LEAST_BLOW, NEARLY_SOLVED, REST_HEIGHT, SAME_INSTANT, SOLVED,
};

/// What is this near counts as touching. A contact that has come to rest may hover so high.
const TOUCHING: Margin = Margin { sizes: 2.0 * REST_HEIGHT, seconds: 0.0 };
/// The node of what cannot move.
const IMMOVABLE: usize = usize::MAX;
/// Members that are slower than this share of what is at stake are taken to be at rest.
const AT_REST: f64 = 1e-4;
/// The operations that it takes to set up a solve, and each of its demands.
const SETTING_UP: [usize; 2] = [20, 3];

/// What makes a rig another before it has been solved.
pub enum Mishap {
    /// A sticky ball has been welded.
    Stuck,
    Broke(JointHandle),
    /// It cannot give way to this moving line.
    Jammed(LineHandle),
}

pub struct Node {
    pub slot: BallHandle,
    pub stance: Stance,
    pub mass: f64,
    /// Its moment of inertia is its mass times the square of this.
    pub gyration: f64,
    /// Whether it is a grain that the rig touches. It is hit, but the pile moves it.
    pub is_foreign: bool,
}

pub struct Row {
    pub restraint: Restraint,
    pub nodes: [usize; 2],
    pub stances: [Stance; 2],
    pub reading: Reading,
    /// By [`Part`], as it was found last.
    pub force: [f64; 3],
    /// A speed that rounding, or the following of a curve, may have left it with.
    pub least_blow: f64,
    pub is_held: bool,
    pub cling: Cling,
    /// Whether it has that force from a contact nearby, as when a corner goes from a side to a
    /// round end.
    pub is_heir: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Push,
    Friction,
    Rolling,
}

/// What one part of a row asks of a solve.
#[derive(Clone, Copy)]
pub struct Ask {
    pub row: usize,
    pub part: Part,
    pub arms: Arms,
    pub law: Law,
    /// By how much it is too fast, with the motion that the solve starts from.
    pub excess: f64,
    /// A guess, and then the answer.
    pub impulse: f64,
}

pub struct Rig {
    pub time: f64,
    pub nodes: Vec<Node>,
    /// The velocity and the spin of each.
    pub rates: Vec<DVec3>,
    pub rows: Vec<Row>,
    /// Whether a close answer will do.
    pub is_hurried: bool,
    pub has_been_hit: bool,
    /// Whether its joints are strained beyond all reason, and give way.
    pub yields: bool,
    pub order: Order,
}

impl Row {
    fn new(objects: &Objects, restraint: Restraint, time: f64) -> Self {
        let stances = objects.stances(restraint.holders, time);
        let reading = restraint.gauge.read(&stances);
        let point = restraint.touch().map_or(reading.points[0], |touch| touch.point(&reading));
        let grip = |end: usize| {
            objects.grip_of(restraint.holders[end].slot()?, &restraint, point - stances[end].pos)
        };
        let grip = grip(0).or_else(|| grip(1));
        let force = grip.map_or([0.0; 3], |grip| grip.force);
        let is_heir = grip.is_some_and(|it| it.number != restraint.number);
        let sliding =
            stances[0].vel_of(reading.points[0]).distance(stances[1].vel_of(reading.points[0]));
        let least_blow = GRAZE * sliding + LEAST_BLOW * restraint.size / objects.clock.tick_seconds;
        Self {
            restraint,
            nodes: [IMMOVABLE; 2],
            stances,
            reading,
            force,
            least_blow,
            is_held: false,
            cling: Cling::Holds,
            is_heir,
        }
    }

    pub fn is_loaded(&self) -> bool {
        self.force[0] != 0.0
    }

    /// Whether an impact at it is at this very instant.
    pub fn is_close(&self) -> bool {
        self.reading.gap <= SAME_INSTANT * self.restraint.size || self.is_loaded()
    }

    /// The share of the speed along some `arms` that is the nodes', and that of what cannot be moved.
    pub fn speeds(&self, arms: &Arms, rates: &[DVec3]) -> [f64; 2] {
        let mut shares = [0.0; 2];
        for (end, arm) in arms.iter().enumerate() {
            let own = rates.get(self.nodes[end]).copied();
            shares[usize::from(own.is_none())] += arm.dot(own.unwrap_or(self.stances[end].rates()));
        }
        shares
    }

    pub fn speed(&self, arms: &Arms, rates: &[DVec3]) -> f64 {
        self.speeds(arms, rates).into_iter().sum()
    }

    /// How fast its gap grows.
    pub fn rate(&self, rates: &[DVec3]) -> f64 {
        self.speed(&self.reading.arms, rates)
    }

    /// What resists at a contact that has this `reading`: each part, its arms and its share of the
    /// push.
    pub fn resistances(
        &self,
        reading: &Reading,
        stances: &[Stance; 2],
    ) -> impl Iterator<Item = (Part, Arms, f64)> + use<> {
        let size = self.restraint.size;
        let parts = self.restraint.touch().map(|touch| {
            let sliding = arms_at(stances, [touch.point(reading); 2], reading.normal().perp());
            let rolling = [DVec3::Z * size, DVec3::Z * -size];
            [
                touch
                    .material
                    .has_friction()
                    .then(|| (Part::Friction, sliding, self.cling.coefficient(touch.material))),
                (touch.material.rolling_arm > 0.0)
                    .then(|| (Part::Rolling, rolling, touch.material.rolling_arm / size)),
            ]
        });
        parts.into_iter().flatten().flatten()
    }

    /// What conveyors add to the speed of a part.
    pub fn belt(&self, part: Part) -> f64 {
        self.restraint.touch().filter(|_| part == Part::Friction).map_or(0.0, |touch| touch.belt)
    }

    /// The places of its sides that can move.
    pub fn movers(&self) -> impl Iterator<Item = usize> + use<> {
        self.nodes.into_iter().filter(|&node| node != IMMOVABLE)
    }

    /// The line without a mass that drives it.
    pub fn driver(&self, objects: &Objects, time: f64) -> Option<LineHandle> {
        objects.driver_of(&self.restraint, time)
    }
}

/// Whether it is an exact body that nothing restrains, or has lately.
pub fn is_alone(view: View, slot: BallHandle) -> bool {
    let ball = &view.objects.balls[slot];
    let is_loose = ball.grips().is_empty() && ball.joints().is_empty();
    let mut is_alone = is_loose && ball.role == Role::Exact && ball.body().is_some();
    if is_alone {
        view.contacts_of(slot, 0.0, TOUCHING, |_| true, |_| is_alone = false);
    }
    is_alone
}

impl Rig {
    /// All that `seed` reaches. A grain leads no farther, unless it is the seed.
    pub fn gather(view: View, seed: BallHandle, time: f64) -> Self {
        let (objects, mut members) = (view.objects, Members::default());
        let is_grain = |slot: BallHandle| objects.balls[slot].role == Role::Grain;
        let is_foreign = |slot: BallHandle| slot != seed && (is_grain(slot) || is_grain(seed));
        let (mut rows, mut next) = (Vec::<Row>::new(), members.add(seed));
        while let Some(&slot) = members.balls.get(next) {
            let first = rows.len();
            // What is between it and an earlier member has been listed from that one's side.
            let wanted =
                |them| is_foreign(them) || members.place_of(them).is_none_or(|place| place > next);
            let mut list = |restraint: Restraint| {
                let row = Row::new(objects, restraint, time);
                rows.extend(
                    (!restraint.is_one_way() || row.reading.gap <= TOUCHING.sizes * restraint.size)
                        .then_some(row),
                );
            };
            if !is_foreign(slot) {
                view.joints_of(slot, wanted).for_each(&mut list);
                view.contacts_of(slot, time, TOUCHING, wanted, &mut list);
            }
            for row in &mut rows[first..] {
                let movers = row
                    .restraint
                    .holders
                    .map(|it| it.slot().filter(|&it| objects.balls[it].role != Role::Fixed));
                row.nodes = movers.map(|slot| slot.map_or(IMMOVABLE, |slot| members.add(slot)));
            }
            next += 1;
        }
        let node = |&slot: &BallHandle| {
            let ball = &objects.balls[slot];
            let gyration = ball.radius * ball.inertia().sqrt();
            Node {
                slot,
                stance: ball.stance_at(time),
                mass: ball.mass,
                gyration,
                is_foreign: is_foreign(slot),
            }
        };
        let nodes: Vec<_> = members.balls.iter().map(node).collect();
        let order = if rows.is_empty() {
            Order::default()
        } else {
            Order::new(nodes.len(), rows.iter().map(|row| row.nodes))
        };
        let rates = nodes.iter().map(|node| node.stance.rates()).collect();
        Self {
            time,
            nodes,
            rates,
            rows,
            is_hurried: false,
            has_been_hit: false,
            yields: false,
            order,
        }
    }

    pub fn own_slots(&self) -> impl Iterator<Item = BallHandle> {
        self.nodes.iter().filter(|node| !node.is_foreign).map(|node| node.slot)
    }

    /// What has borne on a member until now, and is no member. It would go on feeling that force.
    pub fn left_behind(&self, objects: &Objects) -> Vec<BallHandle> {
        let grips = self.own_slots().flat_map(|slot| objects.balls[slot].grips());
        let loaded = grips.filter(|it| self.time > 0.0 && it.force[0] != 0.0);
        let slots = loaded.flat_map(|grip| match grip.between {
            Between::Lines(pair) => pair.map(|it| objects.lines[it].body()),
            Between::Ball(ball, other) => [Some(ball), objects.slot_of_partner(other)],
            Between::Joint(_) => [None; 2],
        });
        let members: FxHashSet<_> = self.nodes.iter().map(|node| node.slot).collect();
        slots
            .flatten()
            .filter(|it| !members.contains(it) && objects.balls[*it].role == Role::Exact)
            .collect()
    }

    pub fn has_machinery(&self, objects: &Objects) -> bool {
        self.nodes.iter().any(|node| objects.balls[node.slot].is_machinery())
    }

    pub fn is_foreign(&self, row: &Row) -> bool {
        row.movers().any(|node| self.nodes[node].is_foreign)
    }

    /// The speed along some `arms` that a unit of impulse along them brings about.
    pub fn give(&self, row: &Row, arms: &Arms) -> f64 {
        let of = |end: usize| {
            let node = self.nodes.get(row.nodes[end])?;
            Some((arms[end] / node.scale()).length_squared() / node.mass)
        };
        of(0).unwrap_or(0.0) + of(1).unwrap_or(0.0)
    }

    /// Asks that a row's gap grow at no less than `law` allows, with friction.
    pub fn ask_to_stop(&self, index: usize, law: Law, asks: &mut Vec<Ask>) {
        let (row, push) = (&self.rows[index], asks.len());
        let impulse = if let Law::From(least @ 0.0..) = law { least } else { 0.0 };
        let excess = row.rate(&self.rates);
        asks.push(Ask {
            row: index,
            part: Part::Push,
            arms: row.reading.arms,
            law,
            excess,
            impulse,
        });
        for (part, arms, share) in row.resistances(&row.reading, &row.stances) {
            let excess = row.speed(&arms, &self.rates) + row.belt(part);
            asks.push(Ask {
                row: index,
                part,
                arms,
                law: Law::Rubs(share, push),
                excess,
                impulse: 0.0,
            });
        }
    }

    /// Meets the `asks`. The nodes would move as `coasting` without them, and are guessed to move
    /// as `rates`.
    pub fn solve(
        &self,
        step: &mut Step,
        asks: &mut [Ask],
        coasting: &[DVec3],
        rates: &mut [DVec3],
    ) {
        if asks.is_empty() {
            return rates.copy_from_slice(coasting);
        }
        let top_of = |rates: &[DVec3]| {
            self.nodes
                .iter()
                .zip(rates)
                .map(|(node, it)| (it * node.scale()).abs().max_element())
                .fold(0.0, f64::max)
        };
        let unmet = asks.iter().filter(|ask| matches!(ask.law, Law::From(_) | Law::Within(_)));
        let unmet = unmet.map(|ask| {
            if matches!(ask.law, Law::From(0.0..)) { -ask.excess } else { ask.excess.abs() }
        });
        let top_speed = unmet.fold(top_of(coasting).max(top_of(rates)), f64::max);
        let tolerance = top_speed * if self.is_hurried { NEARLY_SOLVED } else { SOLVED };
        let mut problem = Problem {
            order: &self.order,
            masses: self.nodes.iter().map(|node| DVec3::splat(node.mass)).collect(),
            changes: (0..rates.len())
                .map(|it| (rates[it] - coasting[it]) * self.nodes[it].scale())
                .collect(),
            demands: asks.iter().map(|ask| self.demand(ask, asks, tolerance)).collect(),
            tolerance,
            top_speed,
            is_hurried: self.is_hurried,
            was_at_rest: top_of(rates) <= AT_REST * top_speed,
        };
        let guesses = problem.changes.clone();
        let work = problem.solve().0 + SETTING_UP[0] + SETTING_UP[1] * asks.len();
        step.books.budget.spend_alone(work);
        for (place, node) in self.nodes.iter().enumerate() {
            rates[place] += (problem.changes[place] - guesses[place]) / node.scale();
            step.tally_mut(node.slot).work += work as f64;
        }
        for (ask, demand) in asks.iter_mut().zip(problem.demands) {
            (ask.impulse, ask.excess) = (demand.impulse, demand.excess);
        }
    }

    fn demand(
        &self,
        &Ask { row, arms, law, excess, impulse, .. }: &Ask,
        all: &[Ask],
        tolerance: f64,
    ) -> Demand {
        let nodes = self.rows[row].nodes;
        // The solver wants one that can move first.
        let ends = if nodes[0] == IMMOVABLE { [1, 0] } else { [0, 1] };
        let arms = ends.map(|end| {
            self.nodes.get(nodes[end]).map_or(DVec3::ZERO, |node| arms[end] / node.scale())
        });
        let is_firm = |ask: &Ask| !matches!(ask.law, Law::From(least) if least >= 0.0 && ask.impulse <= least && ask.excess > tolerance);
        let within = |most: f64, may_start: bool| match excess {
            _ if impulse != 0.0 && impulse.abs() < most * (1.0 - NEARLY_SOLVED) => Hold::Firm,
            _ if impulse == 0.0 && may_start && excess.abs() <= tolerance => Hold::Firm,
            _ if impulse < 0.0 || (impulse == 0.0 && excess > 0.0) => Hold::AtLeast,
            _ => Hold::AtMost,
        };
        let hold = match law {
            Law::Within(most) => within(most, true),
            Law::Rubs(share, push) => within(share * all[push].impulse, is_firm(&all[push])),
            Law::From(least) if least >= 0.0 && impulse <= least && excess > tolerance => {
                Hold::AtLeast
            }
            _ => Hold::Firm,
        };
        Demand {
            lever: Lever { nodes: ends.map(|end| nodes[end]), arms },
            law,
            excess,
            impulse,
            hold,
        }
    }

    /// Gives the members the velocities that the rig has for them.
    pub fn redirect(&self, step: &mut Step) {
        for (node, rates) in self.nodes.iter().zip(&self.rates) {
            if !node.is_foreign || *rates != node.stance.rates() {
                step.wake(node.slot);
                step.redirect(node.slot, Motion::surface(rates.truncate(), rates.z), self.time);
                if node.is_foreign {
                    step.carry_grain(node.slot, self.time);
                }
            }
        }
    }
}

impl Node {
    /// Turns its velocity and its spin into three speeds that have the same mass.
    pub fn scale(&self) -> DVec3 {
        DVec3::new(1.0, 1.0, self.gyration)
    }
}
