//! Moves the player, which slides along what it meets.
//!
//! It is moved first in each slice. To the balls it is then one more moving surface, like a
//! line, which bats them and stalls on one that it pins.

use super::gates::trace_player;
use super::limits::limits_on_player;
use super::lines::clear_way_for;
use crate::engine::collide::View;
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::objects::{
    Crossing, Ellipse, Gait, Limit, Partner, Player, Role, STANDS, slide,
};
use crate::engine::paths::Step;
use crate::engine::solve::is_pinning;
use crate::engine::tolerance::{GRAIN_GIVE, PINCH_GAP};
use crate::math::{Rect, Vec2};

/// The player and the lines move this share of its shorter half-axis in a step, so that it
/// follows corners closely. It could not pass through anything in longer steps either.
const STRIDE: f64 = 0.25;
/// Steps in a tick. A line that is too fast even for these stalls instead.
const MOST_STEPS: f64 = 1024.0;

/// Where a slice takes the player.
struct Walk {
    gait: Gait,
    end: Vec2,
    crossings: Vec<Crossing>,
}

/// The moving line that presses deepest into the player.
fn crusher(limits: &[Limit]) -> Option<LineHandle> {
    let moving = limits.iter().filter(|limit| limit.moving_line.is_some());
    moving.min_by(|a, b| a.room.total_cmp(&b.room))?.moving_line
}

/// Lets a player that starts on the ground know it.
pub fn find_player_a_footing(step: &mut Step) {
    let Some(Player { mut gait, reached, .. }) = step.objects.player else { return };
    let limits = limits_on_player(step.view(), &gait, reached, gait.size(), [0.0; 2]);
    gait.find_footing(&limits, Vec2::ZERO, Vec2::ZERO, 0.0);
    step.objects.player.iter_mut().for_each(|player| player.gait = gait);
}

pub fn move_player(step: &mut Step) {
    let Some(Player { gait, line, reached, .. }) = step.objects.player else { return };
    let start = step.objects.lines[line].model.centre;
    let area = step.objects.lines[line].sweep(0.0).grown(STRIDE * gait.size());
    let near: Vec<_> = step.view().bodies_in(area).collect();
    step.objects.in_players_way.retain(|body| near.contains(body));
    let wish = { gait }.wish(step.objects.clock.span, step.objects.laws.gravity.y);
    let boulders = unyielding_balls(step, line, Ellipse { half_axes: gait.model.half_axes }, wish);
    // Each failure stalls a line, so this ends.
    let Walk { gait, end, crossings } = loop {
        match walk(step.view(), gait, [start, reached], wish, &boulders) {
            Ok(arrival) => break arrival,
            Err(crushing) => step.stall_shape(crushing, 0.0, None),
        }
    };
    let vel = (end - start) / step.objects.clock.span;
    step.objects.player = Some(Player { gait, line, vel, crossings, reached: end });
    step.objects.lines[line].glide = vel;
    step.objects.lines[line].begin_slice(step.objects.clock.span);
    if step.objects.lines[line].driven {
        clear_way_for(step, line, None);
    }
}

/// The loose balls that the player does not push aside: those that it stands on, and those
/// that cannot give way to `wish`. Each keeps one tangent through the slice, because the
/// balls see the player move in one straight line.
fn unyielding_balls(step: &mut Step, line: LineHandle, ellipse: Ellipse, wish: Vec2) -> Vec<Limit> {
    step.objects.lines[line].glide = wish / step.objects.clock.span;
    step.objects.lines[line].begin_slice(step.objects.clock.span);
    let reach = step.objects.lines[line]
        .sweep(step.objects.clock.span)
        .grown(STRIDE * ellipse.half_axes.min_element());
    let near = step.broad.move_line(line, reach).into_iter();
    let limit = |slot| {
        let (ball, contact) =
            (&step.objects.balls[slot], step.objects.contact(slot, Partner::Line(line), 0.0));
        let limit = Limit::of_ball(ellipse, step.objects.lines[line].model.centre, ball);
        let holds = limit.normal.y >= STANDS
            || (ball.role == Role::Grain && contact.gap < -GRAIN_GIVE * contact.size)
            || (contact.gap < PINCH_GAP * contact.size && is_pinning(step.view(), &contact, 0.0));
        holds.then_some(Limit { room: limit.room.max(0.0), ..limit })
    };
    let is_loose = |&slot: &BallHandle| {
        step.objects.balls[slot].role != Role::Fixed && !step.objects.balls[slot].ignored_by_player
    };
    near.filter(is_loose).filter_map(limit).collect()
}

/// Where the slice takes the player, or else the moving line that would crush it.
fn walk(
    view: View,
    mut gait: Gait,
    [start, mut reached]: [Vec2; 2],
    wish: Vec2,
    boulders: &[Limit],
) -> Result<Walk, LineHandle> {
    let (stride, mut pos) = (STRIDE * gait.size(), start);
    let reach = Rect::spanning(pos, pos + wish).grown(2.0 * gait.model.half_axes.max_element());
    let (mut travel, most_steps) =
        (0.0f64, (MOST_STEPS * view.objects.clock.span / view.objects.clock.tick_seconds).ceil());
    for index in view.broad.lines_in(reach) {
        let line = &view.objects.lines[index];
        if line.is_moving(0.0)
            && !line.is_player()
            && line.body().is_none()
            && !line.model.ignored_by_player
        {
            if line.travel(view.objects.clock.span) > most_steps * stride {
                return Err(index);
            }
            travel = travel.max(line.travel(view.objects.clock.span));
        }
    }
    let steps = ((wish.length() + travel) / stride).ceil().clamp(1.0, most_steps.max(1.0));
    let (seconds, mut crossings) = (view.objects.clock.span / steps, Vec::new());
    for step in 0..steps as u32 {
        let times = [step, step + 1].map(|step| f64::from(step) * seconds);
        let wish = gait.wish(seconds, view.objects.laws.gravity.y);
        let look = wish.length() + gait.size();
        let limits_at = |pos: Vec2, times| {
            let mut limits = limits_on_player(view, &gait, pos, look, times);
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
        let acc = Vec2::new(0.0, if falls { view.objects.laws.gravity.y } else { 0.0 });
        let way = [std::mem::replace(&mut reached, pos), pos];
        if let Some(stop) = trace_player(view, way, times, acc, &mut crossings) {
            return Ok(Walk { gait, end: stop, crossings });
        }
    }
    Ok(Walk { gait, end: pos, crossings })
}
