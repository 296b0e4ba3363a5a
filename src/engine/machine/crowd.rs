//! When a rig is better off in a pile, and how a blow is passed on there.

use super::blow::{meet, work_of};
use super::rig::{Rig, Row};
use crate::engine::books::Fallback;
use crate::engine::objects::{Between, Role};
use crate::engine::paths::Step;
use crate::engine::solve::{Law, make_grains};
use crate::engine::tolerance::{
    BRACING_STOPS, GROUP_ALLOWANCE, LARGEST_GROUP, LARGEST_STRUCTURE, LARGEST_UNEVEN_GROUP,
    MOST_GUARD_STOPS, PILE_REST_HEIGHT, RATTLE_IMPACTS, SMALL_WORLD,
};

/// A rig that has cost this many allowances in a slice is too busy: if it has a few loose members,
/// and whatever it has.
const BUSY: [f64; 2] = [3.0, 100.0];
/// Those few.
const FEW_LOOSE: usize = LARGEST_GROUP / 2;
/// Among very many bodies, so many that jostle each other are a crowd already.
const CROWD_AMONG_MANY: usize = 2;
/// Weight alone gives a member of a rig no more than about so many times its free fall.
const STEADY_FALLS: f64 = 2.0;

pub fn is_crowd(step: &Step, rig: &Rig) -> bool {
    let objects = &*step.objects;
    let is_loose = |&slot: &_| {
        objects.balls[slot].joints().is_empty() && objects.balls[slot].ties().is_empty()
    };
    let loose = rig.own_slots().filter(is_loose).count();
    let is_lossless = || {
        rig.rows.iter().filter_map(|row| row.restraint.touch()).all(|it| it.material.is_elastic())
    };
    let work =
        rig.own_slots().map(|slot| step.tally(slot).work).fold(0.0, f64::max) / GROUP_ALLOWANCE;
    let most =
        if objects.bodies.len() > SMALL_WORLD { CROWD_AMONG_MANY } else { LARGEST_UNEVEN_GROUP };
    rig.nodes.len() > LARGEST_STRUCTURE
        || (rig.nodes.len() > FEW_LOOSE && work > BUSY[1])
        || (loose > FEW_LOOSE && work > BUSY[0] && !is_lossless())
        || (loose > most && !is_lossless() && !rig.hits(objects).is_empty())
}

/// Whether it is joined to a grain, has come to rest on one, or rattles among them.
pub fn leans_on_pile(step: &mut Step, rig: &Rig) -> bool {
    let (gravity, tick) = (step.objects.laws.gravity.length(), step.objects.clock.tick_seconds);
    let mut leans = false;
    for row in rig.rows.iter().filter(|row| rig.is_foreign(row)) {
        let (rate, give) = (row.rate(&rig.rates).abs(), PILE_REST_HEIGHT * row.restraint.size);
        let tally = step.tally_mut(rig.nodes[row.movers().min().unwrap_or(0)].slot);
        tally.on_grains += 1;
        leans |= row.is_held
            || tally.on_grains > RATTLE_IMPACTS
            || rate * rate < 2.0 * gravity * give
            || rate * tick < give;
    }
    leans
}

/// Makes grains of its members. They keep their paths until the pile's solver takes over in the
/// next slice.
pub fn soften(step: &mut Step, rig: &mut Rig) {
    for row in &rig.rows {
        for (end, node) in (0..2).filter_map(|end| Some((end, rig.nodes.get(row.nodes[end])?))) {
            let grip = row.restraint.grip(end, &row.reading, node.stance.pos, row.force, true);
            step.objects.balls[node.slot].remember(grip);
        }
    }
    drop_passing_forces(step, rig);
    for slot in rig.own_slots() {
        make_grains(step, slot, rig.time);
        step.objects.balls[slot].gear_mut().rides = false;
        step.carry_grain(slot, rig.time);
    }
}

/// A rig that is being jolted has forces that were only meant for a moment. The pile would take them for
/// lasting loads, and fling its members about.
fn drop_passing_forces(step: &mut Step, rig: &Rig) {
    let weight: f64 = rig.nodes.iter().map(|it| it.mass * step.free_fall(it.slot).length()).sum();
    let grips = rig.own_slots().flat_map(|slot| step.objects.balls[slot].grips());
    let hardest = grips.map(|grip| grip.force[0].abs()).fold(0.0, f64::max);
    for slot in rig.own_slots() {
        let steady = STEADY_FALLS * step.free_fall(slot).length();
        step.bring_up_to(slot, rig.time);
        let ball = &mut step.objects.balls[slot];
        if ball.acc.length().max(ball.spin_acc.abs() * ball.radius) > steady {
            ball.accelerate(glam::DVec2::ZERO, 0.0);
        }
        // One share for all keeps them in balance.
        ball.gear_mut().grips.iter_mut().for_each(|grip| grip.weaken(weight / hardest));
    }
}

/// Stops a grain from pressing any farther into what a pile's solver is in charge of, where a body
/// takes part.
pub fn knock(step: &mut Step, rig: &mut Rig) {
    let objects = &*step.objects;
    let has_body = |row: &Row| match row.restraint.between {
        Between::Ball(_, partner) => objects.body_of(partner).is_some(),
        between => matches!(between, Between::Lines(_)),
    };
    let is_soft = |row: &Row| {
        row.movers().all(|node| objects.balls[rig.nodes[node].slot].role == Role::Grain)
    };
    let (before, mut asks) = (rig.rates.clone(), Vec::new());
    let rows = (0..rig.rows.len()).filter(|&it| has_body(&rig.rows[it]) && is_soft(&rig.rows[it]));
    rows.for_each(|index| rig.ask_to_stop(index, Law::From(0.0), &mut asks));
    if asks.iter().all(|ask| rig.rows[ask.row].rate(&before) >= 0.0) {
        return;
    }
    rig.is_hurried = true;
    meet(step, rig, &mut asks);
    let work = work_of(rig, &asks, &before);
    step.books.ledger.lines += work.lines;
    step.books.ledger.piles += work.net() - work.lines;
    rig.redirect(step);
    for (node, _) in
        rig.nodes.iter().zip(before.iter().zip(&rig.rates)).filter(|it| it.1.0 != it.1.1)
    {
        step.tally_mut(node.slot).stops += 1;
        let stops = step.tally(node.slot).stops;
        // What the pile had planned for it would only drive it in again.
        if stops >= BRACING_STOPS {
            step.objects.balls[node.slot].accelerate(glam::DVec2::ZERO, 0.0);
        }
        if stops > 4 * MOST_GUARD_STOPS {
            step.halt(node.slot, rig.time);
            step.books.fallbacks.count(Fallback::CrushedGrain);
            let drivers: Vec<_> =
                rig.rows.iter().filter_map(|row| row.driver(step.objects, rig.time)).collect();
            drivers.into_iter().for_each(|line| step.stall_on_machine(line, node.slot, rig.time));
        }
        step.carry_grain(node.slot, rig.time);
    }
}
