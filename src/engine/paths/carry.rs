//! Keeps the lines of a body on its path, and tells bodies of changes around them.

use super::Step;
use crate::engine::collide::Margin;
use crate::engine::handle::{BallHandle, JointHandle, LineHandle};
use crate::engine::objects::{Between, Grip, Holder, Role, STANDS, UNFILED};
use crate::engine::tolerance::GRAIN_MARGIN;
use crate::math::Rect;

/// A line is filed with so many of its body's sizes to spare, so that it can stay as it is for a
/// while.
const SPARE: f64 = 0.5;

impl Step<'_> {
    /// Does nothing for a ball.
    pub fn carry_lines(&mut self, slot: BallHandle) {
        let ball = &self.objects.balls[slot];
        let Some(reach) = ball.body().map(|body| body.spread.reach) else { return };
        let (since, stance, is_moving) = (ball.since, ball.stance_at(ball.since), !ball.asleep);
        let (span, size) = (self.objects.clock.span, ball.radius);
        let left = if is_moving { (span - since).max(0.0) } else { 0.0 };
        let way = Rect::around_parabola(stance.vel, stance.acc, left).size().max_element();
        let travel = way + reach * stance.top_spin(left) * left;
        self.objects.balls[slot].gear_mut().heading = (stance.angle, stance.turn);
        let (pieces, lines) = (self.objects.pieces_of_body(slot), &mut *self.objects.lines);
        for piece in pieces {
            let line = &mut lines[piece];
            line.ride(&stance, since, is_moving);
            let Some(filed) = line.carriage.as_ref().map(|it| it.filed) else { continue };
            let shift = (stance.pos - filed.truncate()).abs().max_element()
                + reach * (stance.angle - filed.z).abs();
            if shift + travel < SPARE * size {
                continue;
            }
            let area = line.sweep(span).grown((GRAIN_MARGIN + SPARE) * size);
            self.broad.file_line(piece, Some(area));
            // After a fast slice, that area is too large to be kept.
            let filed =
                if travel < SPARE * size { stance.pos.extend(stance.angle) } else { UNFILED };
            line.carriage.iter_mut().for_each(|it| it.filed = filed);
        }
        if self.broad.lines.is_untidy() {
            self.broad.lines.tidy();
        }
    }

    /// The same for a grain that has been put on a path which the pile has not planned. It may sink into
    /// a line on that, so it notes which side of those it is on.
    pub fn carry_grain(&mut self, slot: BallHandle, time: f64) {
        self.carry_lines(slot);
        if self.objects.balls[slot].body().is_none() {
            return;
        }
        let (margin, mut near) =
            (Margin { sizes: GRAIN_MARGIN, seconds: self.objects.clock.span }, Vec::new());
        self.view().contacts_of(slot, time, margin, |_| false, |it| near.push(it));
        for restraint in near {
            let stances = self.objects.stances(restraint.holders, time);
            let end = usize::from(restraint.holders[1] == Holder::Slot(slot));
            let grip = restraint.grip(
                end,
                &restraint.gauge.read(&stances),
                stances[end].pos,
                [0.0; 3],
                true,
            );
            self.objects.balls[slot].remember(grip);
        }
    }

    /// The end of the last slice has done that for the bodies whose paths go on as they were.
    pub fn carry_lines_into_slice(&mut self, slots: &[BallHandle]) {
        let span = self.objects.clock.span;
        let is_no_longer = span <= std::mem::replace(&mut self.paths.carried_span, span);
        for &slot in slots {
            let (ball, first) =
                (&self.objects.balls[slot], self.objects.pieces_of_body(slot).next());
            if !(is_no_longer && first.is_some_and(|it| self.objects.lines[it].is_riding(ball))) {
                self.carry_lines(slot);
            }
        }
    }

    pub fn carry_all_lines(&mut self) {
        for place in 0..self.objects.bodies.len() {
            if !self.objects.balls[self.objects.bodies[place]].asleep {
                self.carry_lines(self.objects.bodies[place]);
            }
        }
    }

    pub fn wake_bodies_in(&mut self, area: Rect) {
        self.view()
            .bodies_in(area)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|slot| self.wake(slot));
    }

    /// Has the bodies in an area solved anew, once the present event has been dealt with.
    pub fn stir_bodies_in(&mut self, area: Rect) {
        let near: Vec<_> = self.view().bodies_in(area).collect();
        self.paths.stirred.extend(near);
    }

    /// What a spring held is lost.
    pub fn break_joint(&mut self, index: JointHandle, time: f64) {
        if let Some(joint) = self.objects.unjoin(index) {
            self.books.ledger.impacts -= self.objects.stored_in_joint(&joint, time);
        }
    }

    /// Removes every joint of a slot, and returns what was at their other ends.
    pub fn cut_joints(&mut self, slot: BallHandle) -> Vec<BallHandle> {
        let joints = self.objects.balls[slot].joints().to_vec();
        let mut freed: Vec<_> = joints
            .into_iter()
            .flat_map(|it| self.objects.unjoin(it))
            .flat_map(|it| it.slots())
            .collect();
        freed.retain(|&it| it != slot && self.objects.balls[it].role != Role::Fixed);
        freed.iter().for_each(|&it| self.wake(it));
        freed
    }

    /// Stalls a line that a machine, of which `slot` is a member, cannot give way to.
    pub fn stall_on_machine(&mut self, line: LineHandle, slot: BallHandle, time: f64) {
        if self.objects.lines[line].is_player() {
            let area = self.objects.lines[line].sweep(self.objects.clock.span);
            let is_carried = |grip: &Grip| {
                matches!(grip.between, Between::Lines(pair) if pair.contains(&line))
                    && grip.normal.y >= STANDS
            };
            let near = self.view().bodies_in(area);
            let near = near.filter(|&it| !self.objects.balls[it].grips().iter().any(is_carried));
            self.objects.in_players_way = near.collect();
        }
        self.stall_line(line, slot, time);
    }
}
