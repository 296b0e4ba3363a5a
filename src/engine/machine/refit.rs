//! Moves the members of a rig out of each other, and to where their joints meet, without giving
//! them any speed.

use glam::DVec3;

use super::rig::{Ask, Node, Part, Rig, Row};
use crate::engine::handle::BallHandle;
use crate::engine::measure::energy_of;
use crate::engine::objects::{Duty, Role};
use crate::engine::paths::Step;
use crate::engine::solve::{Law, Members};
use crate::engine::tolerance::{LONGEST_NUDGE, TANGLE_DEPTH, UNTANGLE_ROUNDS};

/// The sizes by which a joint may be off.
const JOINT_PLAY: f64 = 1e-5;
/// A nudge is made by springs that are this many times as firm as the masses. What cannot fit is
/// then shared out.
const FIRMNESS: f64 = 1e6;

pub fn is_askew(row: &Row) -> bool {
    match row.restraint.duty {
        Duty::Hold => row.reading.gap.abs() > JOINT_PLAY * row.restraint.size,
        Duty::Touch(_) | Duty::Stop(_) => row.reading.gap < -TANGLE_DEPTH * row.restraint.size,
        Duty::Spring { .. } | Duty::Motor { .. } => false,
    }
}

pub fn refit_machines(step: &mut Step) {
    let mut done = Members::default();
    for seed in std::mem::take(&mut step.paths.askew) {
        if step.objects.balls[seed].body().is_some()
            && let Some(way) = step.view().way_out_of_solids(seed)
        {
            shift(step, seed, way.extend(0.0));
        }
        if done.contains(seed) || step.objects.balls[seed].role != Role::Exact {
            continue;
        }
        for _ in 0..UNTANGLE_ROUNDS {
            let mut rig = Rig::gather(step.view(), seed, 0.0);
            rig.own_slots().for_each(|slot| _ = done.add(slot));
            rig.is_hurried = true;
            if !nudge(step, &rig) {
                break;
            }
        }
    }
}

/// Returns whether anything had to move.
fn nudge(step: &mut Step, rig: &Rig) -> bool {
    let rows = rig.rows.iter().enumerate().filter(|(_, row)| !rig.is_foreign(row));
    if !rows.clone().any(|(_, row)| is_askew(row)) {
        return false;
    }
    let ask = |(index, row): (usize, &Row)| {
        let least = match row.restraint.duty {
            Duty::Hold => f64::NEG_INFINITY,
            Duty::Touch(_) | Duty::Stop(_) => 0.0,
            Duty::Spring { .. } | Duty::Motor { .. } => return None,
        };
        let law = Law::Yields(FIRMNESS / rig.give(row, &row.reading.arms), least);
        Some(Ask {
            row: index,
            part: Part::Push,
            arms: row.reading.arms,
            law,
            excess: row.reading.gap,
            impulse: 0.0,
        })
    };
    let mut asks: Vec<_> = rows.filter_map(ask).collect();
    let (none, mut shifts) =
        (vec![DVec3::ZERO; rig.nodes.len()], vec![DVec3::ZERO; rig.nodes.len()]);
    rig.solve(step, &mut asks, &none, &mut shifts);

    // A short way cannot lead through anything.
    let share = |(node, shift): (&Node, &DVec3)| {
        let ball = &step.objects.balls[node.slot];
        let reach = ball.body().map_or(0.0, |body| body.spread.reach);
        LONGEST_NUDGE * ball.radius / (shift.truncate().length() + shift.z.abs() * reach)
    };
    let share = rig.nodes.iter().zip(&shifts).map(share).fold(1.0, f64::min);
    for (node, by) in rig.nodes.iter().zip(shifts).filter(|it| !it.0.is_foreign) {
        shift(step, node.slot, by * share);
    }
    true
}

fn shift(step: &mut Step, slot: BallHandle, by: DVec3) {
    step.wake(slot);
    step.books.ledger.edits -= energy_of(step.objects, slot);
    let ball = &mut step.objects.balls[slot];
    (ball.pos, ball.angle) = (ball.pos + by.truncate(), ball.angle + by.z);
    step.books.ledger.edits += energy_of(step.objects, slot);
    step.fit_proxy_in_place(slot);
    step.carry_lines(slot);
    step.broad.tidy();
}
