//! Lasting contact in rigid groups: which supports a ball has, as they come and go.
//!
//! A supported ball still flies on a parabola, with the supports' forces in its acceleration,
//! so its impacts stay exact.

use smallvec::SmallVec;

use super::cost::{cost_of, count_loose, largest_crowd};
use super::gather::{Members, redirect_all, scatter, supported_group};
use super::grains::make_grains;
use super::group::{FEW, Group, Row, Solve};
use super::horizon::Horizon;
use super::hurry::{bounce_early, take_up_neighbours};
use super::pinning::{jamming_drive, stall_if_pinning};
use super::stretch::plan_forces;
use crate::engine::books::Fallback;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Motion;
use crate::engine::objects::{Contact, Role};
use crate::engine::paths::Step;
use crate::engine::tolerance::{
    FEW_UPSETS, GROUP_ALLOWANCE, HURRIED_TICKS, HURRIED_TURN, JOLT_SPEED, LARGEST_LOSSLESS_GROUP,
    MOST_SINKINGS, NEARLY_SOLVED, REST_HEIGHT, SUPPORT_TURN,
};

/// A structure that moves at this share of the speed of a free fall is caving in.
const CAVING_IN: f64 = 1e-3;

/// Why a group is solved.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    /// Its forces have run out.
    Due,
    /// Something has happened to it.
    Upset,
}

type Slots = SmallVec<[BallHandle; 2 * FEW]>;

/// Gives every supported ball its acceleration for the start of a slice.
pub fn plan_supported_paths(step: &mut Step) {
    let mut supported = step.paths.launch.special.clone();
    supported.retain(|&slot| {
        !step.objects.balls[slot].supports().is_empty() && !step.objects.balls[slot].is_geared()
    });
    // A group is reviewed once, from its first ball, which clears this mark on the others.
    supported.iter().for_each(|&slot| step.objects.balls[slot].bonds_mut().review_at = 0.0);
    for slot in supported {
        let ball = &mut step.objects.balls[slot];
        if ball.role == Role::Exact && ball.bonds_mut().review_at == 0.0 {
            review(step, slot, 0.0);
            step.paths.changed.clear();
        }
    }
}

/// After an impact on `balls`: lets go of the supports that it set moving, which then
/// bounce or come to rest anew, and finds the forces of the rest.
pub fn after_jolt(step: &mut Step, balls: impl IntoIterator<Item = BallHandle>, time: f64) {
    let mut affected = Slots::new();
    for slot in balls {
        if step.objects.balls[slot].supports().is_empty() {
            continue;
        }
        affected.push(slot);
        let jolted = |contact: &Contact| {
            let noise = step.objects.noise(slot, contact.partner).speed;
            // A rope's share of a blow is solved with it, and is only as exact as that solve.
            let slack = JOLT_SPEED * contact.size / step.objects.clock.tick_seconds;
            contact.parting_speed().abs()
                > if step.objects.is_taut(contact) { slack } else { noise }
        };
        for partner in step
            .objects
            .support_contacts(slot, time)
            .filter(jolted)
            .map(|contact| contact.partner)
            .collect::<SmallVec<[_; FEW]>>()
        {
            step.objects.let_go(slot, partner);
            affected.extend(step.objects.movable(partner));
        }
    }
    if !affected.is_empty() {
        carry_each(step, &affected, time);
    }
}

/// Drops the supports in the ball's group that have done their job, and renews the others.
pub fn review(step: &mut Step, slot: BallHandle, time: f64) {
    let group = supported_group(step.view(), slot, time);
    let mut split = false;
    for row in &group.rows {
        let contact = &row.contact;
        let jolt = least_jolt(step, contact, HURRIED_TURN);
        let is_hurried = step.objects.balls[contact.ball].is_hurried(step.objects.clock.ticks);
        let ended = || {
            step.objects.force_of(contact).push == 0.0
                || contact.gap > 2.0 * REST_HEIGHT * contact.size
                || (contact.parting_speed().abs() > jolt && !is_hurried)
                || !step.objects.blocks(contact, time)
        };
        if !row.two_way && ended() {
            step.objects.let_go(contact.ball, contact.partner);
            split = true;
        }
    }
    if split {
        carry_all(step, &group.balls, time, Cause::Due);
    } else {
        carry_group(step, group, time, Cause::Due);
    }
}

/// A curve leaves some of the sliding speed over, by how far it may `turn` in a stretch. That is no
/// jolt.
fn least_jolt(step: &Step, contact: &Contact, turn: f64) -> f64 {
    JOLT_SPEED * contact.size / step.objects.clock.tick_seconds
        + turn * contact.sliding_speed().abs() * f64::from(contact.curvature != 0.0)
}

/// Solves a group again whose forces were not enough.
pub fn shore_up(step: &mut Step, slot: BallHandle, time: f64) {
    step.tally_mut(slot).sinkings += 1;
    let group = supported_group(step.view(), slot, time);
    if step.tally(slot).sinkings <= MOST_SINKINGS {
        carry_group(step, group, time, Cause::Upset);
        return;
    }
    let driven = |row: &&Row| step.objects.moving_line(row.contact.partner, time).is_some();
    if let Some(row) = group.rows.iter().find(driven) {
        step.tally_mut(slot).sinkings = 0;
        free_pinned(step, &group.balls, &row.contact, time);
    } else {
        step.books.fallbacks.count(Fallback::Unsupportable);
        make_grains(step, slot, time);
    }
}

/// For a group that no forces can carry: stalls the line of `drive`, and lets the balls come to
/// rest anew.
fn free_pinned(step: &mut Step, balls: &[BallHandle], drive: &Contact, time: f64) {
    step.stall(drive, time);
    balls.iter().for_each(|&slot| step.objects.let_go_of_all(slot));
    carry_each(step, balls, time);
}

/// Carries each group that one of `balls` is in, once.
pub fn carry_each(step: &mut Step, balls: &[BallHandle], time: f64) {
    carry_all(step, balls, time, Cause::Upset);
}

fn carry_all(step: &mut Step, balls: &[BallHandle], time: f64, cause: Cause) {
    let mut done = Members::default();
    for &slot in balls {
        let ball = &step.objects.balls[slot];
        if done.contains(slot) || ball.role != Role::Exact {
            continue;
        }
        if ball.is_geared() {
            step.paths.stirred.push(slot);
        } else if ball.supports().is_empty() {
            done.add(slot);
            let_fall(step, slot, time);
        } else {
            let carried = carry_group(step, supported_group(step.view(), slot, time), time, cause);
            if balls.len() > 1 {
                done.add_all(&carried);
            }
        }
    }
}

fn let_fall(step: &mut Step, slot: BallHandle, time: f64) {
    step.wake(slot);
    step.redirect(slot, step.objects.balls[slot].motion_at(time), time);
    let free_fall = step.free_fall(slot);
    step.objects.balls[slot].accelerate(free_fall, 0.0);
}

/// Stops a group's supports from closing, and plans the forces that keep it so. Returns its balls,
/// which may have grown in number.
fn carry_group(
    step: &mut Step,
    mut group: Group,
    time: f64,
    cause: Cause,
) -> SmallVec<[BallHandle; FEW]> {
    if group
        .rows
        .iter()
        .any(|row| step.objects.concerns_machine(row.contact.ball, Some(row.contact.partner)))
    {
        step.paths.stirred.extend_from_slice(&group.balls);
        group.balls.iter().for_each(|&slot| step.objects.balls[slot].gear_mut().rides = true);
        return group.balls;
    }
    if group.rows.is_empty() {
        let_fall(step, group.balls[0], time);
        return group.balls;
    }
    if is_busy(step, &group, cause) {
        let is_elastic = group.rows.iter().all(|row| row.material.is_elastic());
        let most = if is_elastic { LARGEST_LOSSLESS_GROUP } else { largest_crowd(step.objects) };
        if count_loose(step.objects, &group.balls) > most {
            make_grains(step, group.balls[0], time);
            return group.balls;
        }
        group.hurried = !is_elastic;
    }
    if group.rows.iter().any(|row| stall_if_pinning(step, &row.contact, time)) {
        carry_each(step, &group.balls, time);
        return group.balls;
    }
    let mut horizon = Horizon::of(step.objects, &group, time);
    if group.hurried {
        group = widen(step, &group, time, horizon.seconds);
        bounce_early(step, &mut group, time, horizon.seconds);
    }
    if horizon.rings {
        calm_ringing(step, &mut group, horizon.seconds);
    }
    if group.hurried
        || horizon.rings
        || group.rows.iter().any(|row| step.objects.is_closing(&row.contact))
    {
        let is_hurried = group.hurried;
        group.hurried |= horizon.is_thrifty;
        step.books.budget.spend(group.solve(Solve::Everything));
        group.hurried = is_hurried;
        if cause == Cause::Upset && !is_hurried {
            horizon = Horizon::of(step.objects, &group, time);
        }
    }
    let jam = jamming_drive(step, &group, time).or_else(|| {
        // What a curve leaves over after a stretch is an error, so taking it out is no entry. In a
        // larger group it is mostly the damping of shivers that are too quick to follow.
        let is_left_over = |Row { contact, .. }: &Row| {
            let has_yielded = step.objects.balls[contact.ball]
                .bonds
                .as_ref()
                .is_some_and(|it| it.power.works.impacts != 0.0);
            // What holds a ball to its top speed leaves its supports with a real blow to take.
            let is_governed = |slot| step.objects.extras_of(slot).top_speed.is_some();
            !has_yielded
                && !step.objects.balls_of(contact).any(is_governed)
                && contact.parting_speed().abs() <= least_jolt(step, contact, 4.0 * SUPPORT_TURN)
        };
        let is_close = group.rows.len() <= FEW
            && !group.hurried
            && !horizon.is_thrifty
            && group.top_surface_speed() == 0.0;
        let is_error = cause == Cause::Due && is_close && group.rows.iter().all(is_left_over);
        if is_error {
            redirect_all(step, &group, time)
        } else {
            scatter(step, &group, time)
        }
        stop_what_rounding_left(step, &mut group, time);
        plan_forces(step, &mut group, time, horizon)
    });
    if let Some(drive) = jam {
        free_pinned(step, &group.balls, &drive, time);
    } else if group.is_unsettled
        && top_speed(&group.bodies) > CAVING_IN * top_speed(&group.coasting)
        && count_loose(step.objects, &group.balls) > largest_crowd(step.objects)
    {
        make_grains(step, group.balls[0], time);
    }
    group.balls
}

fn top_speed(bodies: &[Motion]) -> f64 {
    bodies.iter().map(|body| body.vel.abs().max_element()).fold(0.0, f64::max)
}

/// A group that has been all but stopped still has the rounding of its former speed.
fn stop_what_rounding_left(step: &mut Step, group: &mut Group, time: f64) {
    let is_closing = |row: &Row| {
        group.parting_speed(row)
            < row.least_parting - least_jolt(step, &row.contact, 0.0) * REST_HEIGHT
    };
    if top_speed(&group.bodies) < NEARLY_SOLVED * top_speed(&group.coasting)
        && group.rows.iter().any(is_closing)
    {
        group.forget_impulses();
        step.books.budget.spend(group.stop());
        scatter(step, group, time);
    }
}

/// Has the next solve damp what taut links do faster than stretches of so many `seconds` can follow.
/// It damps them towards a smoothed copy of their motion, which leaves a slow swing all but alone.
fn calm_ringing(step: &Step, group: &mut Group, seconds: f64) {
    for row in group.rows.iter_mut().filter(|row| row.material.bounce < 1.0) {
        let stiffness = step.objects.force_of(&row.contact).push * -row.contact.curvature;
        row.sway = if row.contact.curvature < 0.0 {
            (0.25 * seconds * seconds * stiffness).max(0.0)
        } else {
            0.0
        };
    }
    let is_hurried = std::mem::replace(&mut group.hurried, true);
    step.books.budget.spend(group.solve(Solve::Everything));
    group.hurried = is_hurried;
    for index in 0..group.rows.len() {
        group.rows[index].sways_at = group.sliding_speed(&group.rows[index]);
    }
}

/// Whether a group has lately been solved more often than it can afford.
fn is_busy(step: &mut Step, group: &Group, cause: Cause) -> bool {
    let ticks = step.objects.clock.ticks;
    if group.balls.len() == 1 {
        return false;
    }
    if group.balls.iter().any(|&slot| step.objects.balls[slot].is_hurried(ticks)) {
        return true;
    }
    let upset = |&slot: &BallHandle| {
        step.tally_mut(slot).upsets += 1;
        step.tally(slot).upsets
    };
    let upsets =
        if cause == Cause::Upset { group.balls.iter().map(upset).max().unwrap_or(0) } else { 0 };
    upsets > FEW_UPSETS && f64::from(upsets) * cost_of(group) > GROUP_ALLOWANCE
}

/// A hurried group, with all that it may touch in its next stretch.
fn widen(step: &mut Step, group: &Group, time: f64, horizon: f64) -> Group {
    take_up_neighbours(step, &group.balls, time, horizon);
    let wider = Group { hurried: true, ..supported_group(step.view(), group.balls[0], time) };
    let ticks = step.objects.clock.ticks;
    let balls = wider.balls.iter().map(|&slot| &step.objects.balls[slot]);
    let latest = balls.flat_map(|ball| &ball.bonds).map(|bonds| bonds.hurried_until).max();
    let until = latest.filter(|&until| until > ticks).unwrap_or(ticks + HURRIED_TICKS);
    wider.balls.iter().for_each(|&slot| step.objects.balls[slot].bonds_mut().hurried_until = until);
    wider
}
