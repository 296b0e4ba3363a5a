//! Emitters. Each ball comes at its own instant, so the tick has no say in how many there are.

use crate::engine::books::Birth;
use crate::engine::collide::View;
use crate::engine::handle::BallHandle;
use crate::engine::measure::energy_of;
use crate::engine::objects::Objects;
use crate::engine::paths::Step;
use crate::engine::tolerance::SAME_INSTANT;
use crate::math::Rect;
use crate::model::{BallModel, MOST_BALLS};

/// A ball that is due within this share of a tick of a slice's start is due then, but for rounding.
const ON_TIME: f64 = 1e-6;
/// Places that are tried for a ball before it has to wait.
const MOST_TRIES: u32 = 8;

/// Adds the balls that are due as a slice starts.
pub fn emit_due_balls(step: &mut Step) {
    let now = step.objects.clock.slice_start + ON_TIME * step.objects.clock.tick_seconds;
    for nozzle in 0..step.objects.nozzles.len() {
        while step.objects.nozzles[nozzle].model.start <= now
            && !step.objects.nozzles[nozzle].is_spent()
        {
            if let Some(ball) = find_room(step, nozzle, 0.0) {
                let slot = step.add_ball(&ball);
                note_birth(step, nozzle, slot);
            }
        }
    }
}

/// The time in the slice at which the next ball is due, and its nozzle.
pub fn next_birth(objects: &Objects) -> Option<(f64, usize)> {
    let live = objects.nozzles.iter().enumerate().filter(|(_, nozzle)| !nozzle.is_spent());
    let times = live.map(|(index, nozzle)| (nozzle.model.start - objects.clock.slice_start, index));
    let due =
        times.filter(|(time, _)| *time < objects.clock.span - ON_TIME * objects.clock.tick_seconds);
    due.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Adds a ball in the middle of a slice.
pub fn emit_in_flight(step: &mut Step, nozzle: usize, time: f64) {
    let Some(model) = find_room(step, nozzle, time) else { return };
    let slot = step.store_ball(&model);
    step.field.take_in(step.objects, slot);
    let (free_fall, ball) = (step.free_fall(slot), &mut step.objects.balls[slot]);
    ball.since = time;
    ball.accelerate(free_fall, 0.0);
    note_birth(step, nozzle, slot);
    step.catch_up_with_drag(slot, time);
    step.note_overlaps_at(slot, time, model.passing);
    step.look_again(slot);
}

fn find_room(step: &mut Step, nozzle: usize, time: f64) -> Option<BallModel> {
    let tries = if (step.objects.ball_count() as u64) < MOST_BALLS { MOST_TRIES } else { 0 };
    let ball = (0..tries).find_map(|_| {
        let ball = step.objects.nozzles[nozzle].draw();
        has_room_for(step.view(), &ball, time).then_some(ball)
    });
    step.objects.nozzles[nozzle].move_on(ball.is_some());
    ball
}

/// Whether a new ball would be clear of all others, or just touch them.
fn has_room_for(view: View, ball: &BallModel, time: f64) -> bool {
    let near = view.broad.balls_at(Rect::spanning(ball.pos, ball.pos).grown(ball.radius), time);
    let mut near = near.into_iter().map(|them| &view.objects.balls[them]);
    let reach = (1.0 - SAME_INSTANT) * ball.radius;
    !ball.solid || near.all(|them| them.pos_at(time).distance(ball.pos) >= them.radius + reach)
}

fn note_birth(step: &mut Step, nozzle: usize, slot: BallHandle) {
    let (part, serial) = (step.objects.nozzles[nozzle].part, step.objects.serials[slot]);
    step.books.births.push(Birth { part, slot, serial });
    step.books.ledger.parts += energy_of(step.objects, slot);
}
