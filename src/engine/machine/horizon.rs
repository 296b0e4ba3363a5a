//! How long a rig's forces can stay constant.

use glam::DVec3;

use super::rig::{Rig, Row};
use crate::engine::objects::{Duty, Objects};
use crate::engine::tolerance::{
    EXPERIMENT_SWING, EXPERIMENT_TURN, GROUP_ALLOWANCE, SHORTEST_HORIZON,
};
use crate::math::time_to_close;

/// Radians that a force may turn in a stretch: while that is cheap, and at most.
const TURN: [f64; 2] = [0.004, 0.1];
/// The same for the phase of a pendulum, and for that of a spring.
const SWING: f64 = 0.02;
const SPRING: [f64; 2] = [0.01, 0.2];
/// An impact in the middle of a stretch keeps an error that goes with speeding up, so that counts
/// this many times.
const SPEEDING_UP: f64 = 8.0;
/// An arm of fewer sizes than this is at the centre, and turning changes nothing for it.
const NO_ARM: f64 = 1e-7;
/// Radians a tick below which nothing swings.
const NO_TURN: f64 = 1e-9;
/// The operations of a stretch, and those for each of its rows.
const COST: [f64; 2] = [150.0, 80.0];
/// A stretch of a body costs as much as so many of a ball.
const COST_IN_BALLS: f64 = 2.0;
/// The rigs of a world together may spend as much as so many groups of balls.
const ALLOWANCES: f64 = 3.0;

/// Returns the seconds, and whether those are more than close following would have.
pub fn horizon(objects: &Objects, rig: &Rig) -> (f64, bool) {
    let (tick, left) = (objects.clock.tick_seconds, objects.clock.span - rig.time);
    let (mut close, mut longest, mut cost) = (f64::INFINITY, f64::INFINITY, COST[0]);
    let mut fine = f64::INFINITY;
    for row in rig.rows.iter().filter(|row| row.is_held) {
        let Row { restraint, reading, stances, .. } = row;
        let turning = |rates: [DVec3; 2]| {
            restraint.gauge.turning(reading, stances, rates, NO_ARM * restraint.size)
        };
        let rate = turning(stances.map(|it| it.rates()));
        let gain = turning(stances.map(|it| it.acc.extend(it.spin_acc)));
        close = close.min(time_to_close(TURN[0], -rate, -SPEEDING_UP * gain));
        longest = longest.min(time_to_close(TURN[1], -rate, -gain));
        fine = fine.min(time_to_close(EXPERIMENT_TURN, -rate, 0.0));
        if let Duty::Spring { stiffness, damping, is_hand: false } = restraint.duty {
            let give = rig.give(row, &reading.arms);
            close =
                close.min(SPRING[0] / (stiffness * give).sqrt().max(SPRING[0] * damping * give));
            longest = longest.min(SPRING[1] / (stiffness * give).sqrt());
            fine = fine.min(EXPERIMENT_SWING / (stiffness * give).sqrt());
        }
        if rate * tick > NO_TURN {
            close = close.min(SWING / swinging(rig, row));
            fine = fine.min(EXPERIMENT_SWING / swinging(rig, row));
        }
        if let Some(line) = row.driver(objects, rig.time) {
            let shaking = objects.lines[line].model.shake_rate;
            (close, longest) = (close.min(TURN[0] / shaking), longest.min(TURN[1] / shaking));
        }
        cost += COST[1] * (1 + 2 * row.resistances(reading, stances).count()) as f64;
    }
    let share = (ALLOWANCES * rig.nodes.len() as f64 / objects.bodies.len() as f64).min(1.0);
    let affordable = tick * (cost + rig.order.work as f64 * 10.0) / (share * GROUP_ALLOWANCE);
    let fine = fine.max(objects.finest_step(COST_IN_BALLS));
    let wanted =
        close.min(fine).max(affordable.min(longest)).max(SHORTEST_HORIZON * objects.clock.span);
    // Equal stretches, so that the last one of the slice is no sliver.
    let seconds =
        (left / (left / wanted).ceil().max(1.0)).max(0.25 * SHORTEST_HORIZON * objects.clock.span);
    (seconds, seconds > close)
}

/// Radians a second at which a row's force would swing its nodes, about.
fn swinging(rig: &Rig, row: &Row) -> f64 {
    let of_node = |end: usize| {
        let node = rig.nodes.get(row.nodes[end])?;
        let arm = row.reading.points[end].distance(node.stance.pos);
        Some(
            (arm / node.gyration.powi(2) + row.restraint.gauge.radius(&row.reading).recip())
                / node.mass,
        )
    };
    (row.force[0].abs() * of_node(0).unwrap_or(0.0).max(of_node(1).unwrap_or(0.0))).sqrt()
}
