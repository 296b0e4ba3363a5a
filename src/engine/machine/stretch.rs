//! The constant forces that carry a rig through a short stretch of time.
//!
//! They are chosen so that each gap which bears a load is the same at the end as at the start. Each
//! acts as it would in the middle of the stretch, which makes it square to the motion, so that it
//! does no work.

use glam::DVec3;

use super::horizon::horizon;
use super::rig::{Ask, Mishap, Node, Part, Rig, Row};
use super::strain::check_squeeze;
use crate::engine::objects::{Duty, Holder, Objects, Stance};
use crate::engine::paths::Step;
use crate::engine::solve::{Law, is_creep};
use crate::engine::tolerance::{OVERHANG, ROUNDING, SHORTEST_HORIZON};
use crate::math::time_to_close;

/// The places at the end depend on the forces, so the solve is repeated. Each round gains two or
/// three digits.
const MOST_ROUNDS: usize = 8;
/// Sizes by which a gap may miss its aim for there to be no further round, and the same for a rig
/// that has to save work.
const SETTLED: [f64; 2] = [1e-11, 1e-7];
/// A stretch that misses by more after all rounds is too long.
const WORST_MISS: f64 = 1e-6;
/// A stretch ends with a corner this many times `OVERHANG` past the end of its surface: the aim,
/// and the most.
const PAST_END: [f64; 2] = [3.0, 10.0];
/// Sliding that stops or turns round within a stretch may misplace things by this many sizes.
const WORST_SKID: f64 = 1e-5;
/// Ticks below which a stretch is not shortened for that.
const SHORTEST_SKID: f64 = 1.0 / 64.0;

/// Forces balance if they leave less than this share of a free fall.
const BALANCED: f64 = 1e-9;
/// Joints whose force would be so many times their load give way, as dampers of this many times the
/// rig's mass.
const OVERSTRAIN: f64 = 1e3;

pub struct Plan {
    pub seconds: f64,
    /// Those of the nodes at the end.
    pub rates: Vec<DVec3>,
    pub asks: Vec<Ask>,
    /// By how much each row's gap will have grown.
    pub growths: Vec<f64>,
}

pub fn plan(step: &mut Step, rig: &mut Rig) -> Result<Plan, Mishap> {
    let (mut seconds, is_thrifty) = horizon(step.objects, rig);
    rig.is_hurried = is_thrifty;
    if let Some(plan) = stay_at_rest(step, rig) {
        return Ok(plan);
    }
    let shortest = SHORTEST_HORIZON * step.objects.clock.span;
    let clings = rig.clings();
    if clings && !rig.is_hurried {
        seconds *= rig.share_to_stop(step, seconds);
    }
    loop {
        let (plan, ends, miss) = match clings {
            true => try_with_static_friction(step, rig, seconds),
            false => try_for(step, rig, seconds),
        };
        rig.check(step, &plan.asks, seconds)?;
        if !rig.yields && is_overstrained(step, rig, &plan) {
            rig.yields = true;
            continue;
        }
        let wanted = match miss > WORST_MISS {
            true => 0.5 * seconds,
            false
                if skids(rig, &plan)
                    && seconds > SHORTEST_SKID * step.objects.clock.tick_seconds =>
            {
                0.5 * seconds
            }
            false => time_to_first_end(step.objects, rig, &plan, &ends),
        };
        if wanted >= seconds || seconds <= shortest || step.books.budget.is_strained() {
            check_squeeze(step, rig, &plan.asks, seconds)?;
            return Ok(plan);
        }
        seconds = wanted.max(shortest);
    }
}

/// If the rig is at rest, and its last forces still keep it so, they do for the rest of the slice.
fn stay_at_rest(step: &Step, rig: &Rig) -> Option<Plan> {
    let seconds =
        (step.objects.clock.span - rig.time).max(SHORTEST_HORIZON * step.objects.clock.span);
    let mut rates: Vec<_> =
        rig.nodes.iter().map(|node| step.free_fall(node.slot).extend(0.0) * seconds).collect();
    let noise = BALANCED * rates.iter().map(|it| it.length()).fold(0.0, f64::max);
    let is_still = |rates: &[DVec3]| {
        rig.nodes
            .iter()
            .zip(rates)
            .all(|(node, it)| (it * node.scale()).abs().max_element() < noise)
    };
    let is_plain = |row: &Row| {
        matches!(row.restraint.duty, Duty::Touch(_) | Duty::Stop(_) | Duty::Hold)
            && row.belt(Part::Friction) == 0.0
            && row.driver(step.objects, rig.time).is_none()
    };
    (is_still(&rig.rates) && rig.rows.iter().all(is_plain)).then_some(())?;
    let mut asks = Vec::with_capacity(2 * rig.rows.len());
    (0..rig.rows.len())
        .filter(|&it| rig.rows[it].is_loaded())
        .for_each(|it| rig.ask_to_stop(it, Law::From(0.0), &mut asks));
    for ask in &mut asks {
        let row = &rig.rows[ask.row];
        let most =
            if let Law::Rubs(share, _) = ask.law { share * row.force[0] } else { f64::INFINITY };
        ask.impulse = row.force[ask.part as usize].max(-most).min(most) * seconds;
        for (end, node) in (0..2).filter_map(|end| Some((end, rig.nodes.get(row.nodes[end])?))) {
            rates[row.nodes[end]] +=
                ask.arms[end] / (node.scale() * node.scale()) * (ask.impulse / node.mass);
        }
    }
    let (rest, growths) = (vec![DVec3::ZERO; rates.len()], vec![0.0; rig.rows.len()]);
    (is_still(&rates) && rig.check(step, &asks, seconds).is_ok()).then_some(Plan {
        seconds,
        rates: rest,
        asks,
        growths,
    })
}

/// Joints in a straight line can take any force, and get nowhere with it.
fn is_overstrained(step: &Step, rig: &Rig, plan: &Plan) -> bool {
    let load = |node: &Node| {
        let speed = (node.stance.rates() * node.scale()).length();
        node.mass * (step.free_fall(node.slot).length() + speed * speed / node.gyration)
    };
    let most = OVERSTRAIN * rig.nodes.iter().map(load).sum::<f64>() * plan.seconds;
    let is_rigid =
        |ask: &&Ask| matches!(rig.rows[ask.row].restraint.duty, Duty::Hold | Duty::Stop(_));
    most > 0.0 && plan.asks.iter().filter(is_rigid).any(|ask| ask.impulse.abs() > most)
}

/// Tries until each contact has the coefficient that suits its slip.
fn try_with_static_friction(
    step: &mut Step,
    rig: &mut Rig,
    seconds: f64,
) -> (Plan, Vec<Stance>, f64) {
    let speed = rig.sort_clings(step);
    loop {
        let tried = try_for(step, rig, seconds);
        if !rig.revise_clings(&tried.0.asks, speed) {
            return tried;
        }
    }
}

/// Also returns the stances of the nodes at the end, and the sizes by which the worst gap misses
/// its aim.
fn try_for(step: &mut Step, rig: &Rig, seconds: f64) -> (Plan, Vec<Stance>, f64) {
    let falling =
        |(node, rates): (&Node, &DVec3)| rates + step.free_fall(node.slot).extend(0.0) * seconds;
    let coasting: Vec<_> = rig.nodes.iter().zip(&rig.rates).map(falling).collect();
    let mut plan = Plan {
        seconds,
        rates: rig.rates.clone(),
        asks: Vec::new(),
        growths: vec![0.0; rig.rows.len()],
    };
    if !rig.rows.iter().any(|row| row.is_held) {
        return (Plan { rates: coasting, ..plan }, Vec::new(), 0.0);
    }
    let settled = SETTLED[usize::from(rig.is_hurried)];
    let creeps_at = step.objects.clock.is_glimpse.then(|| rig.speed_at_play(step));
    let mut last_miss = f64::INFINITY;
    for round in 0.. {
        let at = |share: f64| -> Vec<_> {
            let nodes = rig.nodes.iter().zip(&plan.rates);
            nodes
                .map(|(node, last)| {
                    node.stance.shifted((node.stance.rates() + last) * (0.5 * share * seconds))
                })
                .collect()
        };
        let (middles, ends) = (at(0.5), at(1.0));
        let mut asks = Vec::with_capacity(plan.asks.len());
        for (index, row) in rig.rows.iter().enumerate().filter(|it| it.1.is_held) {
            let [middle, end] = [(&middles, 0.5), (&ends, 1.0)]
                .map(|(nodes, share)| stances_of(step.objects, rig, row, nodes, share * seconds));
            plan.growths[index] = row.restraint.gauge.read(&end).gap - row.reading.gap;
            ask_to_carry(rig, index, [&middle, &end], &plan, creeps_at, &mut asks);
        }
        if round > 0 {
            let miss = asks
                .iter()
                .zip(&plan.asks)
                .map(|(new, old)| miss_of(rig, new, old, &plan))
                .fold(0.0, f64::max);
            if miss <= settled || round == MOST_ROUNDS || miss > last_miss {
                return (plan, ends, miss);
            }
            last_miss = miss;
            let guesses =
                asks.iter_mut().zip(&plan.asks).filter(|it| !matches!(it.0.law, Law::Yields(..)));
            guesses.for_each(|(new, old)| new.impulse = old.impulse);
        }
        rig.solve(step, &mut asks, &coasting, &mut plan.rates);
        plan.asks = asks;
    }
    unreachable!("the last round returns")
}

/// Those of a row's holders after so many `seconds`, when the nodes have these.
fn stances_of(
    objects: &Objects,
    rig: &Rig,
    row: &Row,
    nodes: &[Stance],
    seconds: f64,
) -> [Stance; 2] {
    [0, 1].map(|end| match (nodes.get(row.nodes[end]), row.restraint.holders[end]) {
        (Some(&stance), _) => stance,
        (_, holder @ Holder::Line(line)) if objects.lines[line].is_moving(rig.time) => {
            objects.stance(holder, rig.time + seconds)
        }
        _ => row.stances[end],
    })
}

/// The sizes by which the motion that an `old` demand has led to misses the `new` one, or that its
/// force is astray.
fn miss_of(rig: &Rig, new: &Ask, old: &Ask, plan: &Plan) -> f64 {
    let row = &rig.rows[new.row];
    let unmet = match new.law {
        Law::Yields(stiffness, least) => {
            ((-stiffness * new.excess).max(least) - old.impulse).abs()
                / (stiffness + rig.give(row, &new.arms).recip())
        }
        _ if old.impulse == 0.0 && new.part == Part::Push => {
            (-new.excess).max(0.0).min((new.excess - old.excess).abs())
        }
        _ if old.impulse == 0.0 => return 0.0,
        _ => (new.excess - old.excess).abs(),
    };
    let astray = [0, 1].map(|end| new.arms[end] - old.arms[end]);
    let speed = unmet.max(row.speeds(&astray, &plan.rates)[0].abs());
    let rounding = 4.0
        * ROUNDING
        * (row.reading.points[0].abs().element_sum() + row.reading.points[1].abs().element_sum());
    (0.5 * speed * plan.seconds - rounding).max(0.0) / row.restraint.size
}

/// What a row has to ask, if its holders are in the `middle` and at the `end` as the plan has them
/// so far. In a glimpse it keeps any creep, by the speed that it `creeps_at`.
fn ask_to_carry(
    rig: &Rig,
    index: usize,
    [middle, end]: [&[Stance; 2]; 2],
    plan: &Plan,
    creeps_at: Option<f64>,
    asks: &mut Vec<Ask>,
) {
    let (row, seconds, growth) = (&rig.rows[index], plan.seconds, plan.growths[index]);
    let reading = row.restraint.gauge.read(middle);
    // The end of an arm goes along a chord, which is this much shorter than its arc.
    let shortened = |side: usize| match reading.arms[side].truncate() == glam::DVec2::ZERO {
        true => 1.0,
        false => 1.0 - (end[side].angle - row.stances[side].angle).powi(2) / 24.0,
    };
    let arms = [0, 1].map(|side| reading.arms[side].with_z(reading.arms[side].z * shortened(side)));
    // With the surface's own motion at the end, as the nodes have theirs.
    let last_speed = |arms: &[DVec3; 2]| {
        (0..2)
            .map(|side| {
                arms[side]
                    .dot(plan.rates.get(row.nodes[side]).copied().unwrap_or(end[side].rates()))
            })
            .sum::<f64>()
    };
    // Below this, the rounding of two places would say more than their motion does.
    let by_motion = 0.5 * seconds * (row.speed(&arms, &rig.rates) + last_speed(&arms));
    let noise = 4.0
        * ROUNDING
        * (reading.points[0].abs().element_sum()
            + reading.points[1].abs().element_sum()
            + row.restraint.size);
    let growth = if (growth - by_motion).abs() < noise { by_motion } else { growth };
    let creep = |slip: f64| if creeps_at.is_some_and(|it| is_creep(slip, it)) { slip } else { 0.0 };
    let kept = if creeps_at.is_some() { row.rate(&rig.rates) } else { 0.0 };
    let opening = 2.0 * growth / seconds - 2.0 * kept;
    let (law, excess) = match row.restraint.duty {
        Duty::Hold | Duty::Stop(_) if rig.yields => {
            let least = if row.restraint.is_one_way() { 0.0 } else { f64::NEG_INFINITY };
            (
                Law::Yields(OVERSTRAIN * rig.nodes.iter().map(|it| it.mass).sum::<f64>(), least),
                opening,
            )
        }
        Duty::Touch(_) | Duty::Stop(_) => (Law::From(0.0), opening),
        Duty::Hold => (Law::From(f64::NEG_INFINITY), opening),
        Duty::Motor { speed, most } => {
            (Law::Within(most * seconds), last_speed(&arms) - speed - creep(kept - speed))
        }
        Duty::Spring { stiffness, damping, .. } => {
            let impulse =
                -stiffness * (row.reading.gap + 0.5 * growth) * seconds - damping * growth;
            let firmness =
                (0.5 * seconds * (0.5 * stiffness * seconds + damping)).max(f64::MIN_POSITIVE);
            (Law::Yields(firmness, f64::NEG_INFINITY), -impulse / firmness)
        }
    };
    let guess = |part: Part| {
        if matches!(law, Law::Yields(..)) { 0.0 } else { row.force[part as usize] * seconds }
    };
    let push = asks.len();
    asks.push(Ask { row: index, part: Part::Push, arms, law, excess, impulse: guess(Part::Push) });
    for ((part, arms, share), (_, first, _)) in
        row.resistances(&reading, middle).zip(row.resistances(&row.reading, &row.stances))
    {
        // The arms of the middle see a slip at the start that is not there, and its opposite at the
        // end.
        let excess = last_speed(&arms) + row.speed(&arms, &rig.rates)
            - row.speed(&first, &rig.rates)
            + row.belt(part)
            - creep(row.speed(&first, &rig.rates) + row.belt(part));
        asks.push(Ask {
            row: index,
            part,
            arms,
            law: Law::Rubs(share, push),
            excess,
            impulse: guess(part),
        });
    }
}

/// Friction opposes the slip at the end of a stretch, which is wrong for its start if the slip
/// stops or turns round. A hurried rig minds only if that adds energy.
fn skids(rig: &Rig, plan: &Plan) -> bool {
    let (mut work, mut is_misplaced) = (0.0, false);
    for ask in plan.asks.iter().filter(|ask| ask.part != Part::Push && ask.impulse != 0.0) {
        let row = &rig.rows[ask.row];
        let [first, last] =
            [&rig.rates, &plan.rates].map(|it| row.speed(&ask.arms, it) + row.belt(ask.part));
        let (slip, allowed) =
            (first + last - ask.excess, WORST_SKID * row.restraint.size / plan.seconds);
        work += ask.impulse * 0.5 * (first + last) - 0.01 * allowed * ask.impulse.abs();
        is_misplaced |= slip.abs() > allowed && ask.excess * slip.signum() < 0.01 * allowed;
    }
    work > 0.0 || (is_misplaced && !rig.is_hurried)
}

/// When a loaded contact will have just passed the end of its surface, if the plan takes it much
/// farther.
fn time_to_first_end(objects: &Objects, rig: &Rig, plan: &Plan, ends: &[Stance]) -> f64 {
    let loaded = plan.asks.iter().filter(|ask| ask.part == Part::Push && ask.impulse > 0.0);
    let of_row = |row: &Row| {
        let (end, unit) =
            (stances_of(objects, rig, row, ends, plan.seconds), OVERHANG * row.restraint.size);
        let fences = row
            .restraint
            .touch()
            .into_iter()
            .flat_map(|touch| touch.fences)
            .map(|it| it.gauge(row.restraint.gauge.point()));
        let passed = fences
            .map(|fence| (fence, fence.read(&end).gap))
            .filter(|it| it.1 < -PAST_END[1] * unit);
        let times = passed.map(|(fence, last)| {
            let start = fence.read(&row.stances);
            let speed = start.rate(&row.stances);
            let acc = 2.0 * (last - start.gap - speed * plan.seconds) / plan.seconds.powi(2);
            time_to_close((start.gap + PAST_END[0] * unit).max(0.0), speed, acc)
                .min(0.99 * plan.seconds)
        });
        times.fold(f64::INFINITY, f64::min)
    };
    loaded.map(|ask| of_row(&rig.rows[ask.row])).fold(f64::INFINITY, f64::min)
}
