//! Hands what has been found for a rig over to its members.

use super::refit::is_askew;
use super::rig::{Ask, Part, Rig};
use super::stretch::Plan;
use crate::engine::motion::Impulse;
use crate::engine::objects::{Between, Duty, Objects, Role, Works};
use crate::engine::paths::Step;
use crate::engine::solve::carry_each;
use crate::engine::tolerance::SAME_INSTANT;

/// Rounding can make a search see a contact that the rig does not. If it is solved again and again
/// with no impact and no time between, it is left in peace for ever longer: from the first of these
/// ticks to the second.
const QUIET: [f64; 2] = [1e-11, 1.0 / 64.0];

pub fn keep_plan(step: &mut Step, rig: &mut Rig, plan: &Plan) {
    rig.rows.iter_mut().for_each(|row| row.force = [0.0; 3]);
    plan.asks
        .iter()
        .for_each(|ask| rig.rows[ask.row].force[ask.part as usize] = ask.impulse / plan.seconds);
    // A review that only rounding keeps from the end of the slice is left to the next one.
    let due = Some(rig.time + plan.seconds)
        .filter(|&due| due < step.objects.clock.span * (1.0 - SAME_INSTANT));
    for (node, last) in rig.nodes.iter().zip(&plan.rates).filter(|it| !it.0.is_foreign) {
        let [seconds, until] = step.tally(node.slot).quiet;
        let [least, most] = QUIET.map(|ticks| ticks * step.objects.clock.tick_seconds);
        let is_futile = rig.time <= until + least && !rig.has_been_hit;
        let seconds = if is_futile { (4.0 * seconds).clamp(least, most) } else { 0.0 };
        step.tally_mut(node.slot).quiet = [seconds, rig.time + seconds];
        let (ball, acc) =
            (&mut step.objects.balls[node.slot], (last - node.stance.rates()) / plan.seconds);
        ball.accelerate(acc.truncate(), acc.z);
        ball.bonds_mut().review_at = due.unwrap_or(f64::INFINITY);
        ball.gear_mut().quiet_until = rig.time + seconds;
        ball.gear_mut().rides = ball.body().is_none();
    }
    plan.asks.iter().for_each(|ask| note_power(step.objects, rig, plan, ask));
    keep_supports(step.objects, rig);
    keep_grips(step.objects, rig);
    rig.own_slots().for_each(|slot| step.carry_lines(slot));
    if rig.rows.iter().any(|row| is_askew(row) && !rig.is_foreign(row)) {
        step.paths.askew.push(rig.nodes[0].slot);
    }
}

fn note_power(objects: &mut Objects, rig: &Rig, plan: &Plan, ask: &Ask) {
    let (row, force) = (&rig.rows[ask.row], ask.impulse / plan.seconds);
    let is_dull = row.restraint.touch().is_some_and(|it| !it.material.is_elastic());
    let may_lose = rig.yields || rig.is_hurried || is_dull;
    let is_driven = row.driver(objects, rig.time).is_some();
    let [first, last] = [&rig.rates, &plan.rates].map(|rates| {
        let [own, surface] = row.speeds(&ask.arms, rates).map(|speed| force * speed);
        let surface = surface + force * row.belt(ask.part);
        match row.restraint.duty {
            _ if ask.part != Part::Push => {
                Works { friction: own + surface, lines: -surface, ..Works::default() }
            }
            Duty::Spring { is_hand: true, .. } => Works { hand: own, ..Works::default() },
            Duty::Spring { damping, .. } => Works {
                drag: -damping * (plan.growths[ask.row] / plan.seconds).powi(2),
                ..Works::default()
            },
            Duty::Motor { .. } => Works { lines: own, ..Works::default() },
            // Through a whole stretch a rigid push does no work, but an impact may cut that short.
            _ if may_lose && !is_driven => Works { impacts: own, ..Works::default() },
            _ => Works { lines: if is_driven { own } else { 0.0 }, ..Works::default() },
        }
    });
    for node in row.movers().take(1) {
        let power = &mut objects.balls[rig.nodes[node].slot].bonds_mut().power;
        power.works = power.works.plus(first, 1.0);
        power.trend = power.trend.plus(last.plus(first, -1.0), 1.0 / plan.seconds);
    }
}

/// A ball's own forecasts go by its supports.
fn keep_supports(objects: &mut Objects, rig: &Rig) {
    rig.own_slots().for_each(|slot| objects.let_go_of_all(slot));
    for row in rig.rows.iter().filter(|row| row.is_held && !rig.is_foreign(row)) {
        if let Between::Ball(ball, partner) = row.restraint.between
            && objects.balls[ball].role == Role::Exact
        {
            let [push, friction, rolling] = row.force;
            objects.take_up(&objects.contact(ball, partner, rig.time));
            objects.set_forces(
                ball,
                partner,
                Impulse { push, friction, torque: rolling * row.restraint.size },
            );
        }
    }
}

pub fn keep_grips(objects: &mut Objects, rig: &Rig) {
    rig.own_slots().for_each(|slot| objects.balls[slot].gear_mut().grips.clear());
    for row in &rig.rows {
        for end in 0..2 {
            if let Some(node) = rig.nodes.get(row.nodes[end]).filter(|node| !node.is_foreign) {
                let grip =
                    row.restraint.grip(end, &row.reading, node.stance.pos, row.force, row.is_held);
                objects.balls[node.slot].gear_mut().grips.push(grip);
            }
        }
    }
}

/// For balls that no longer touch a machine.
pub fn hand_back(step: &mut Step, rig: &mut Rig) {
    rig.rows.iter_mut().for_each(|row| row.is_held = row.is_loaded());
    rig.redirect(step);
    keep_supports(step.objects, rig);
    let balls: Vec<_> = rig.own_slots().collect();
    for &slot in &balls {
        let gear = step.objects.balls[slot].gear_mut();
        (gear.rides, gear.grips) = (false, Vec::new());
    }
    carry_each(step, &balls, rig.time);
}
