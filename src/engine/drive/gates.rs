//! What counters, drains and portals do to the player.

use crate::engine::collide::View;
use crate::engine::handle::GateHandle;
use crate::engine::objects::{Crossing, Opening, Player};
use crate::engine::paths::Step;
use crate::engine::tolerance::SKIM_DEPTH;
use crate::math::Vec2;
use crate::model::Effect;

/// Adds the gates that a step goes through to `crossings`. Returns where it ends, if a drain or
/// a portal is among them.
pub fn trace_player(
    view: View,
    [from, to]: [Vec2; 2],
    [start, end]: [f64; 2],
    acc: Vec2,
    crossings: &mut Vec<Crossing>,
) -> Option<Vec2> {
    let seconds = end - start;
    let vel = (to - from) / seconds - acc * (0.5 * seconds);
    let crossing = |(gate, downwards): (GateHandle, bool)| {
        let approach = view.objects.gates[gate].opening.approach(from, vel, acc);
        let wait = approach.time_to_come_within(0.0).min(seconds);
        Crossing { gate, time: start + wait, downwards, approach: approach.after(wait) }
    };
    let mut met: Vec<_> = view.gates_crossed(from, to).into_iter().map(crossing).collect();
    let ends_step = |it: &Crossing| view.objects.gates[it.gate].model.effect != Effect::Count;
    met.sort_by(|a, b| a.time.total_cmp(&b.time).then(ends_step(a).cmp(&ends_step(b))));
    let last = met.iter().position(ends_step);
    met.truncate(last.map_or(met.len(), |last| last + 1));
    crossings.extend(&met);
    last.map(|last| from.lerp(to, (met[last].time - start) / seconds))
}

/// Lets the gates of the slice that has just ended act.
pub fn let_player_through(step: &mut Step) {
    let Some(player) = &mut step.objects.player else { return };
    for crossing @ Crossing { gate, time, downwards, .. } in std::mem::take(&mut player.crossings) {
        match step.objects.gates[gate].model.effect {
            Effect::Count => {}
            Effect::Drain => remove_player(step),
            Effect::Send(exit) => return send_player(step, &crossing, Opening::between(exit)),
        }
        step.note_passage(None, gate, time - step.objects.clock.span, downwards);
    }
}

fn remove_player(step: &mut Step) {
    let Some(Player { line, .. }) = step.objects.player.take() else { return };
    step.free_from(&[line]);
    // It is the last of the lines, so no other changes its index.
    step.objects.lines.pop();
    step.broad.lines.remove(line);
    step.objects.player_is_gone = true;
}

fn send_player(step: &mut Step, crossing: &Crossing, exit: Opening) {
    let Some(mut player) = step.objects.player.take() else { return };
    let (&Crossing { gate, downwards, approach, .. }, index) = (crossing, player.line);
    step.free_from(&[index]);
    let (entry, clearance) = (step.objects.gates[gate].opening, SKIM_DEPTH * player.gait.size());
    player.reached = entry.place_beyond(&exit, approach.pos.x, clearance, downwards);
    player.vel = exit.frame.turn_back(approach.vel);
    player.gait.take_off(player.vel.y);
    let line = &mut step.objects.lines[index];
    (line.model.centre, line.model.pivot) = (player.reached, player.reached);
    line.come_to_rest();
    step.broad.move_line(index, line.sweep(0.0));
    step.objects.player = Some(player);
    step.free_from(&[index]).into_iter().for_each(|slot| step.note_overlaps(slot));
}
