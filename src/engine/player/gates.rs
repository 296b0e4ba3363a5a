//! What counters, drains and portals do to the player.

use super::Player;
use crate::engine::Engine;
use crate::engine::opening::{Approach, Opening};
use crate::engine::tolerance::SKIM_DEPTH;
use crate::math::Vec2;
use crate::model::Effect;

#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    gate: u32,
    time: f64,
    downwards: bool,
    approach: Approach,
}

impl Engine {
    /// Adds the gates that a step goes through to `crossings`. Returns where it ends, if a drain or
    /// a portal is among them.
    pub(super) fn trace_player(
        &self,
        [from, to]: [Vec2; 2],
        [start, end]: [f64; 2],
        acc: Vec2,
        crossings: &mut Vec<Crossing>,
    ) -> Option<Vec2> {
        let seconds = end - start;
        let vel = (to - from) / seconds - acc * (0.5 * seconds);
        let crossing = |(gate, downwards): (u32, bool)| {
            let approach = self.gates[gate].opening.approach(from, vel, acc);
            let wait = approach.time_to_come_within(0.0).min(seconds);
            Crossing { gate, time: start + wait, downwards, approach: approach.after(wait) }
        };
        let mut met: Vec<_> = self.gates_crossed(from, to).into_iter().map(crossing).collect();
        let ends_step = |it: &Crossing| self.gates[it.gate].model.effect != Effect::Count;
        met.sort_by(|a, b| a.time.total_cmp(&b.time).then(ends_step(a).cmp(&ends_step(b))));
        let last = met.iter().position(ends_step);
        met.truncate(last.map_or(met.len(), |last| last + 1));
        crossings.extend(&met);
        last.map(|last| from.lerp(to, (met[last].time - start) / seconds))
    }

    /// Lets the gates of the slice that has just ended act.
    pub(in crate::engine) fn let_player_through(&mut self) {
        let Some(player) = &mut self.player else { return };
        for crossing @ Crossing { gate, time, downwards, .. } in
            std::mem::take(&mut player.crossings)
        {
            match self.gates[gate].model.effect {
                Effect::Count => {}
                Effect::Drain => self.remove_player(),
                Effect::Send(exit) => return self.send_player(&crossing, Opening::between(exit)),
            }
            self.note_passage(None, gate, time - self.span, downwards);
        }
    }

    fn remove_player(&mut self) {
        let Some(Player { line, .. }) = self.player.take() else { return };
        self.free_from(&[line as usize]);
        // It is the last of the lines, so no other changes its index.
        self.lines.0.pop();
        self.neighbours.lines.remove(line);
        self.player_is_gone = true;
    }

    fn send_player(&mut self, crossing: &Crossing, exit: Opening) {
        let Some(mut player) = self.player.take() else { return };
        let (&Crossing { gate, downwards, approach, .. }, index) = (crossing, player.line);
        self.free_from(&[index as usize]);
        let (entry, clearance) = (self.gates[gate].opening, SKIM_DEPTH * player.gait.size());
        player.reached = entry.place_beyond(&exit, approach.pos.x, clearance, downwards);
        player.vel = exit.frame.turn_back(approach.vel);
        player.gait.take_off(player.vel.y);
        let line = &mut self.lines[index];
        (line.model.centre, line.model.pivot) = (player.reached, player.reached);
        line.come_to_rest();
        self.neighbours.pen_line(index, line.sweep(0.0));
        self.player = Some(player);
        self.free_from(&[index as usize]).into_iter().for_each(|slot| self.note_overlaps(slot));
    }
}
