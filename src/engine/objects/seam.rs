//! Where a ball passes smoothly from an arc to a line or to another arc.
//!
//! Just before that it all but grazes the second, and rounding would make an impact of it.

use super::Objects;
use super::contact::Contact;
use super::line::Line;
use super::partner::Partner;
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::tolerance::{JOINT_STEP, SKIM_DEPTH};
use crate::math::time_to_close;

/// Radii before a seam from which what follows is hidden. A step of `JOINT_STEP` is grazed from a
/// fifth of that.
const HIDDEN_WITHIN: f64 = 0.25;
/// Radians of a kink that is none.
const LEAST_KINK: f64 = 1e-3;

impl Objects {
    /// If a line only goes on from one that the ball rests on: the seconds for which the ball
    /// cannot hit it.
    pub fn time_behind_seam(&self, slot: BallHandle, index: LineHandle, now: f64) -> Option<f64> {
        let ball = &self.balls[slot];
        let floors = ball
            .supports()
            .iter()
            .filter(|it| it.force.push > 0.0 && !ball.rests_on(Partner::Line(index)));
        floors.into_iter().find_map(|support| {
            let Partner::Line(floor) = support.partner else { return None };
            let (ours, theirs) = (&self.lines[floor], &self.lines[index]);
            let move_as_one = !(ours.driven || theirs.driven)
                || ours.first_fellow(floor) == theirs.first_fellow(index);
            let may_join = (ours.is_arc() || theirs.is_arc())
                && move_as_one
                && !ours.is_player()
                && !theirs.is_player();
            let contact = may_join.then(|| self.contact(slot, support.partner, now))?;
            let leaving = self.time_to_seam(&contact, [ours, theirs], -1.0, now);
            leaving.or_else(|| self.time_to_seam(&contact, [theirs, ours], 1.0, now))
        })
    }

    /// For a seam at which the line that is `ending` lies level with the `other`. The ball is on
    /// this `side` of that end.
    fn time_to_seam(
        &self,
        floor: &Contact,
        [ending, other]: [&Line; 2],
        side: f64,
        now: f64,
    ) -> Option<f64> {
        let pos = self.balls[floor.ball].pos_at(now);
        let tip = (!ending.is_wall()).then(|| ending.nearer_tip(&ending.pose(now), pos))?;
        let (lead, within) = (side * tip.lead_of(pos), HIDDEN_WITHIN * floor.size);
        let normal = tip.heading.perp() * tip.heading.perp_dot(floor.normal).signum();
        let on_seam = tip.pos + normal * (ending.model.half_thickness + floor.size);
        let nearest = other.nearest(&other.pose(now), on_seam);
        let is_seam = (0.0..within).contains(&lead)
            && on_seam.distance(pos) < 2.0 * within
            && (nearest.distance - floor.size).abs() <= JOINT_STEP * floor.size
            && nearest.normal.distance(normal) <= LEAST_KINK;
        let [speed, acc] = [floor.vel, floor.acc].map(|it| side * tip.heading.dot(it));
        let to_seam = time_to_close(lead + SKIM_DEPTH * floor.size, speed, acc);
        is_seam.then(|| to_seam.min(time_to_close(within, -speed, -acc)))
    }

    /// A contact with a line as it will be at `time`, with an arc's face going on past its end.
    pub fn later_contact(
        &self,
        start: &Contact,
        index: LineHandle,
        since: f64,
        time: f64,
    ) -> Contact {
        let (line, ball) = (&self.lines[index], &self.balls[start.ball]);
        let contact = self.contact(start.ball, start.partner, time);
        let pos = ball.pos_at(since);
        if !line.is_arc() || line.nearer_tip(&line.pose(since), pos).lead_of(pos) > 0.0 {
            return contact;
        }
        let nearest = line.nearest_of_circle(&line.pose(time), ball.pos_at(time));
        Contact { normal: nearest.normal, gap: nearest.distance - ball.radius, ..contact }
    }
}
