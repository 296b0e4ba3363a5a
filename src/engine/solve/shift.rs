//! Moves a ball at once, before a slice starts.

use crate::engine::handle::{BallHandle, GateHandle};
use crate::engine::objects::Role;
use crate::engine::paths::Step;
use crate::math::Vec2;

/// A ball, a gate that it has been shifted through, and whether that was downwards.
pub type Crossed = (BallHandle, GateHandle, bool);

/// The broad phase has to be tidied afterwards.
pub fn shift_ball(step: &mut Step, slot: BallHandle, shift: Vec2, crossed: &mut Vec<Crossed>) {
    let gates = step.view().gates_on_way(slot, shift).into_iter();
    crossed.extend(gates.map(|(gate, downwards)| (slot, gate, downwards)));
    let electric = step.objects.laws.electric * step.objects.charge_of(slot);
    let (ball, ledger) = (&mut step.objects.balls[slot], &mut step.books.ledger);
    ball.pos += shift;
    let entry = if ball.role == Role::Grain { &mut ledger.piles } else { &mut ledger.edits };
    *entry -= ball.mass * step.objects.laws.gravity.dot(shift) + electric.dot(shift);
    step.fit_proxy_in_place(slot);
    step.paths.tangled.push(slot);
}
