//! The player: an upright ellipse that goes where it is steered, and slides along what it meets.
//!
//! It is moved first in each slice. To the balls it is then one more moving surface, like a
//! line, which bats them and stalls on one that it pins.

mod gait;
mod gates;
mod limits;

use super::Engine;
use super::ball::{Other, Role};
use super::ellipse::Ellipse;
use super::slots::Slot;
use super::tolerance::{GRAIN_GIVE, PINCH_GAP};
use crate::math::{Rect, Vec2};
use crate::model::PlayerModel;
use gait::STANDS;
pub use gait::{Controls, Gait};
use gates::Crossing;
use limits::{Limit, slide};

/// The player and the lines move this share of its shorter half-axis in a step, so that it
/// follows corners closely. It could not pass through anything in longer steps either.
const STRIDE: f64 = 0.25;
/// Steps in a tick. A line that is too fast even for these stalls instead.
const MOST_STEPS: f64 = 1024.0;

#[derive(Clone, Debug)]
pub struct Player {
    pub gait: Gait,
    /// The line that stands for it.
    pub line: u32,
    /// Its mean velocity in the last slice.
    pub vel: Vec2,
    /// The gates that it goes through in this slice, in order.
    crossings: Vec<Crossing>,
    /// Where its last step ended. Its line is there too, but for rounding, which could put that
    /// on the other side of a gate.
    reached: Vec2,
}

impl Player {
    pub fn new(model: PlayerModel, line: u32) -> Self {
        let (vel, reached) = (model.vel, model.pos);
        Self { gait: Gait::new(model), line, vel, crossings: Vec::new(), reached }
    }
}

/// Where a slice takes the player.
struct Walk {
    gait: Gait,
    end: Vec2,
    crossings: Vec<Crossing>,
}

impl Engine {
    /// Lets a player that starts on the ground know it.
    pub(super) fn find_player_a_footing(&mut self) {
        let Some(Player { mut gait, reached, .. }) = self.player else { return };
        let limits = self.limits_on_player(&gait, reached, gait.size(), [0.0; 2]);
        gait.find_footing(&limits, Vec2::ZERO, Vec2::ZERO, 0.0);
        self.player.iter_mut().for_each(|player| player.gait = gait);
    }

    pub(super) fn move_player(&mut self) {
        let Some(Player { gait, line, reached, .. }) = self.player else { return };
        let start = self.lines[line].model.centre;
        let wish = { gait }.wish(self.span, self.laws.gravity.y);
        let boulders =
            self.unyielding_balls(line, Ellipse { half_axes: gait.model.half_axes }, wish);
        // Each failure stalls a line, so this ends.
        let Walk { gait, end, crossings } = loop {
            match self.walk(gait, [start, reached], wish, &boulders) {
                Ok(arrival) => break arrival,
                Err(crushing) => self.stall_shape(crushing, 0.0, None),
            }
        };
        let vel = (end - start) / self.span;
        self.player = Some(Player { gait, line, vel, crossings, reached: end });
        self.lines[line].glide = vel;
        self.lines[line].begin_slice(self.span);
        if self.lines[line].driven {
            self.clear_way_for(line, None);
        }
    }

    /// The loose balls that the player does not push aside: those that it stands on, and those
    /// that cannot give way to `wish`. Each keeps one tangent through the slice, because the
    /// balls see the player move in one straight line.
    fn unyielding_balls(&mut self, line: u32, ellipse: Ellipse, wish: Vec2) -> Vec<Limit> {
        self.lines[line].glide = wish / self.span;
        self.lines[line].begin_slice(self.span);
        let reach =
            self.lines[line].sweep(self.span).grown(STRIDE * ellipse.half_axes.min_element());
        let near = self.neighbours.pen_line(line, reach).into_iter();
        let limit = |slot| {
            let (ball, contact) = (&self.balls[slot], self.contact(slot, Other::Line(line), 0.0));
            let limit = Limit::of_ball(ellipse, self.lines[line].model.centre, ball);
            let holds = limit.normal.y >= STANDS
                || (ball.role == Role::Grain && contact.gap < -GRAIN_GIVE * contact.size)
                || (contact.gap < PINCH_GAP * contact.size && self.is_pinning(&contact, 0.0));
            holds.then_some(Limit { room: limit.room.max(0.0), ..limit })
        };
        let is_loose = |&slot: &Slot| {
            self.balls[slot].role != Role::Fixed && !self.balls[slot].ignored_by_player
        };
        near.filter(is_loose).filter_map(limit).collect()
    }

    /// Where the slice takes the player, or else the moving line that would crush it.
    fn walk(
        &self,
        mut gait: Gait,
        [start, mut reached]: [Vec2; 2],
        wish: Vec2,
        boulders: &[Limit],
    ) -> Result<Walk, u32> {
        let (stride, mut pos) = (STRIDE * gait.size(), start);
        let reach = Rect::spanning(pos, pos + wish).grown(2.0 * gait.model.half_axes.max_element());
        let (mut travel, most_steps) =
            (0.0f64, (MOST_STEPS * self.span / self.tick_seconds).ceil());
        for index in self.neighbours.lines_in(reach) {
            let line = &self.lines[index];
            if line.is_moving(0.0) && !line.is_player() && !line.model.ignored_by_player {
                if line.travel(self.span) > most_steps * stride {
                    return Err(index);
                }
                travel = travel.max(line.travel(self.span));
            }
        }
        let steps = ((wish.length() + travel) / stride).ceil().clamp(1.0, most_steps.max(1.0));
        let (seconds, mut crossings) = (self.span / steps, Vec::new());
        for step in 0..steps as u32 {
            let times = [step, step + 1].map(|step| f64::from(step) * seconds);
            let wish = gait.wish(seconds, self.laws.gravity.y);
            let look = wish.length() + gait.size();
            let limits_at = |pos: Vec2, times| {
                let mut limits = self.limits_on_player(&gait, pos, look, times);
                limits.extend(
                    boulders
                        .iter()
                        .map(|limit| limit.after(pos - start))
                        .filter(|limit| limit.room <= look),
                );
                limits
            };
            let mut limits = limits_at(pos, times);
            let shift = match (slide(wish, &limits, gait.size()), crusher(&limits)) {
                (Some(shift), _) => shift,
                (None, Some(line)) => return Err(line),
                // It was put where it does not fit. It may still move without making that worse.
                (None, None) => {
                    limits.iter_mut().for_each(|limit| limit.room = limit.room.max(0.0));
                    slide(wish, &limits, gait.size()).unwrap_or_default()
                }
            };
            let falls = shift == wish && !gait.is_on_ground() && !gait.is_jetting();
            pos += shift;
            let limits = limits_at(pos, [times[1]; 2]);
            pos.y -= gait.find_footing(&limits, wish, shift, seconds);
            let acc = Vec2::new(0.0, if falls { self.laws.gravity.y } else { 0.0 });
            let way = [std::mem::replace(&mut reached, pos), pos];
            if let Some(stop) = self.trace_player(way, times, acc, &mut crossings) {
                return Ok(Walk { gait, end: stop, crossings });
            }
        }
        Ok(Walk { gait, end: pos, crossings })
    }
}

/// The moving line that presses deepest into the player.
fn crusher(limits: &[Limit]) -> Option<u32> {
    let moving = limits.iter().filter(|limit| limit.moving_line.is_some());
    moving.min_by(|a, b| a.room.total_cmp(&b.room))?.moving_line
}
