//! Moves the driven lines, and stalls those that would crush a ball.

use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::objects::{Partner, Role};
use crate::engine::paths::Step;
use crate::engine::solve::{is_crushing, is_pinning};
use crate::engine::tolerance::{GRAIN_MARGIN, PINCH_GAP};

/// Starts the slice for every line that may move, and wakes what is in its way.
pub fn drive_lines(step: &mut Step) {
    let mut driven = Vec::new();
    for &index in &step.objects.lively_lines {
        let pinned = step.objects.lines[index].begin_slice(step.objects.clock.span);
        if step.objects.lines[index].driven {
            driven.push((index, pinned));
        }
    }
    step.objects.lively_lines = driven.iter().map(|&(index, _)| index).collect();
    driven.into_iter().for_each(|(index, pinned)| clear_way_for(step, index, pinned));
}

/// Tells the balls near a driven line of it. It stalls at once if it is crushing a grain,
/// or if the ball that `pinned` it last time still does.
pub fn clear_way_for(step: &mut Step, index: LineHandle, pinned: Option<BallHandle>) {
    let travel = step.objects.lines[index].travel(step.objects.clock.span);
    step.wake_bodies_in(step.objects.lines[index].sweep(step.objects.clock.span));
    for slot in step
        .broad
        .move_line(index, step.objects.lines[index].sweep(step.objects.clock.span))
        .into_iter()
    {
        let ball = &step.objects.balls[slot];
        if !ball.asleep && ball.role != Role::Grain && pinned != Some(slot) {
            continue;
        }
        let contact = step.objects.contact(slot, Partner::Line(index), 0.0);
        let blocked = contact.gap < PINCH_GAP * contact.size
            && step.objects.lines[index].is_moving(0.0)
            && step.objects.blocks(&contact, 0.0)
            && (is_crushing(step.view(), &contact)
                || (pinned == Some(slot) && is_pinning(step.view(), &contact, 0.0)));
        if blocked {
            step.stall_shape(index, 0.0, Some(slot));
        }
        if contact.gap <= travel + GRAIN_MARGIN * contact.size {
            step.wake(slot);
        }
    }
}
