//! What drains, portals and counters do to a ball.

use rustc_hash::FxHashSet;

use crate::engine::handle::{BallHandle, GateHandle};
use crate::engine::measure::energy_of;
use crate::engine::objects::{Approach, Ball, Opening, Role};
use crate::engine::paths::Step;
use crate::engine::solve::{Crossed, carry_each};
use crate::engine::tolerance::SKIM_DEPTH;
use crate::model::{Effect, Extras};

pub fn cross(step: &mut Step, slot: BallHandle, gate: GateHandle, time: f64) {
    let approach = step.objects.approach(slot, gate, time);
    if step.objects.gates[gate].model.effect != Effect::Count {
        return pass_through(step, slot, gate, time, approach.heads_down());
    }
    // One that starts on the counter comes from the side that it moves away from.
    let starts_on_it =
        approach.pos.y.abs() < 0.5 * step.objects.band(slot, step.objects.balls[slot].pos);
    let from_above = if starts_on_it { approach.heads_down() } else { approach.pos.y > 0.0 };
    step.objects.balls[slot].bonds_mut().crossing.push((gate, from_above));
}

pub fn get_beyond(step: &mut Step, slot: BallHandle, gate: GateHandle, time: f64) {
    let is_above = step.objects.approach(slot, gate, time).pos.y > 0.0;
    leave_counter(step, slot, gate, time, is_above);
}

fn leave_counter(step: &mut Step, slot: BallHandle, gate: GateHandle, time: f64, upwards: bool) {
    let Approach { pos, vel, .. } = step.objects.approach(slot, gate, time);
    let is_within = pos.x.abs() <= step.objects.gates[gate].opening.half_length;
    if is_within && step.objects.balls[slot].crossing().contains(&(gate, !upwards)) {
        let crossed_at = (time - pos.y / vel.y).max(0.0).min(time);
        step.note_passage(Some(slot), gate, crossed_at, !upwards);
    }
    step.objects.balls[slot].bonds_mut().crossing.retain(|it| it.0 != gate);
}

pub fn pass_nudged(step: &mut Step, crossed: Vec<Crossed>) {
    let mut gone = FxHashSet::default();
    for (slot, gate, downwards) in crossed {
        if !gone.contains(&slot) {
            pass_through(step, slot, gate, 0.0, downwards);
            gone.extend((step.objects.gates[gate].model.effect != Effect::Count).then_some(slot));
        }
    }
    if !gone.is_empty() {
        step.paths.changed.clear();
        step.remove_drained();
    }
}

/// Does to a ball what the gate that it has gone through does.
fn pass_through(step: &mut Step, slot: BallHandle, gate: GateHandle, time: f64, downwards: bool) {
    match step.objects.gates[gate].model.effect {
        Effect::Count => {}
        Effect::Drain => drain(step, slot, time),
        Effect::Send(exit) => {
            return send(step, slot, gate, Opening::between(exit), time, downwards);
        }
    }
    step.note_passage(Some(slot), gate, time, downwards);
}

fn send(
    step: &mut Step,
    slot: BallHandle,
    gate: GateHandle,
    exit: Opening,
    time: f64,
    downwards: bool,
) {
    let (approach, entry) =
        (step.objects.approach(slot, gate, time), step.objects.gates[gate].opening);
    take_away(step, slot, time);
    let clearance =
        SKIM_DEPTH * step.objects.balls[slot].radius + 4.0 * step.objects.band(slot, exit.centre);
    let (free_fall, ball) = (step.free_fall(slot), &mut step.objects.balls[slot]);
    ball.pos = entry.place_beyond(&exit, approach.pos.x, clearance, downwards);
    ball.vel = exit.frame.turn_back(approach.vel);
    ball.accelerate(free_fall, 0.0);
    ball.jumps = ball.jumps.wrapping_add(1);
    step.books.ledger.parts += energy_of(step.objects, slot);
}

/// For the rest of the slice the ball is there, but meets nothing.
fn drain(step: &mut Step, slot: BallHandle, time: f64) {
    take_away(step, slot, time);
    step.books.drained.push((step.objects.serials[slot], step.objects.ball_now(slot)));
    step.paths.changed.retain(|&other| other != slot);
    step.broad.remove_ball(slot);
    let ball = &mut step.objects.balls[slot];
    ball.stop();
    (ball.role, ball.solid, ball.mass) = (Role::Fixed, false, 0.0);
    ball.ticket = ball.ticket.wrapping_add(1);
    step.objects.set_extras(slot, Extras::default());
    step.objects.movable_count -= 1;
    step.paths.drained.push(slot);
}

/// Frees a ball from all that it touches, is linked to or is held by, and takes its energy off
/// the books.
fn take_away(step: &mut Step, slot: BallHandle, time: f64) {
    // A counter that lies on the drain or the portal sees the ball go through.
    for (gate, _) in step.objects.balls[slot].crossing().to_vec() {
        let upwards = !step.objects.approach(slot, gate, time).heads_down();
        leave_counter(step, slot, gate, time, upwards);
    }
    step.redirect(slot, step.objects.balls[slot].motion_at(time), time);
    if step.objects.is_held(slot) {
        step.book_lifting();
        step.objects.hand = None;
    }
    step.books.ledger.parts -= energy_of(step.objects, slot);
    let ball = &step.objects.balls[slot];
    let others = ball.supports().iter().map(|it| it.partner).chain(ball.ties().iter().copied());
    let mut partners: Vec<_> = others.filter_map(|partner| step.objects.movable(partner)).collect();
    step.objects.let_go_of_all(slot);
    step.stir_bodies_in(step.objects.balls[slot].outline(time, SKIM_DEPTH.sqrt()));
    if step.objects.balls[slot].is_linked() {
        partners.extend(step.cut_joints(slot));
        partners.extend(step.field.slacken_springs(step.objects, slot));
        step.cut_links(slot);
    }
    step.objects.leave_pile(slot);
    let make = step.objects.ball_now(slot);
    step.objects.balls[slot].bonds = Ball::new(&make).bonds;
    carry_each(step, &partners, time);
    partners.into_iter().for_each(|partner| step.look_again(partner));
}
