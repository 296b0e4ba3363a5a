//! Lasting contact in small groups: which supports a ball has, as they come and go.
//!
//! A supported ball still flies on a parabola, with the supports' forces in its acceleration,
//! so its impacts stay exact.

use smallvec::SmallVec;

use super::gather::{gather, is_crowded, scatter, supported_group};
use super::grains::{join_pile, make_grains};
use super::group::{FEW, Group, Row, Solve};
use super::pinning::{jamming_drive, stall_if_pinning};
use super::stretch::plan_forces;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Impulse;
use crate::engine::objects::{Contact, Partner, Role, Support};
use crate::engine::paths::Step;
use crate::engine::tolerance::{
    JOLT_SPEED, LARGEST_GROUP, LARGEST_LOSSLESS_GROUP, MOST_SINKINGS, REST_HEIGHT,
};

type Slots = SmallVec<[BallHandle; 2 * FEW]>;

/// Gives every supported ball its acceleration for the start of a slice.
pub fn plan_supported_paths(step: &mut Step) {
    let mut supported = step.paths.launch.special.clone();
    supported.retain(|&slot| !step.objects.balls[slot].supports().is_empty());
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

/// Turns a contact into a support, or its balls into grains if they are in a crowd.
pub fn come_to_rest(step: &mut Step, contact: Contact, time: f64) {
    let elastic = step.objects.material(&contact).is_elastic();
    let theirs = step.objects.mirror(contact.ball, contact.partner);
    let crowded = matches!(theirs, Some((_, Partner::Ball(_))))
        && !elastic
        && is_crowded(step.view(), contact.ball, time);
    if crowded || step.objects.touches_grain(&contact) {
        return join_pile(step, contact, time);
    }
    for (slot, partner) in [(contact.ball, contact.partner)].into_iter().chain(theirs) {
        step.objects.balls[slot]
            .bonds_mut()
            .supports
            .push(Support { partner, force: Impulse::default() });
    }
    carry_each(step, &[contact.ball], time);
}

/// Reverses a slow elastic contact without disturbing the supports around it.
pub fn hop(step: &mut Step, contact: Contact, time: f64) {
    let with_hop = |slot| {
        let hop = (slot == contact.ball).then_some(contact);
        step.objects.support_contacts(slot, time).chain(hop)
    };
    let mut group = gather(step.view(), contact.ball, usize::MAX, time, with_hop);
    group.rows.iter_mut().for_each(|row| row.material.bounce = 1.0);
    step.books.budget.spend(group.bounce(false));
    scatter(step, &group, time);
    carry_each(step, &group.balls, time);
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
        let ended = step.objects.force_of(contact).push == 0.0
            || contact.gap > 2.0 * REST_HEIGHT * contact.size
            || contact.parting_speed().abs() * step.objects.clock.tick_seconds
                > JOLT_SPEED * contact.size
            || !step.objects.blocks(contact, time);
        if ended && !step.objects.is_rod(contact.partner) {
            step.objects.let_go(contact.ball, contact.partner);
            split = true;
        }
    }
    if split { carry_each(step, &group.balls, time) } else { carry_group(step, group, time) }
}

/// Solves a group again whose forces were not enough.
pub fn shore_up(step: &mut Step, slot: BallHandle, time: f64) {
    step.tally_mut(slot).sinkings += 1;
    let group = supported_group(step.view(), slot, time);
    if step.tally(slot).sinkings <= MOST_SINKINGS {
        return carry_group(step, group, time);
    }
    let driven = |row: &&Row| step.objects.moving_line(row.contact.partner, time).is_some();
    if let Some(row) = group.rows.iter().find(driven) {
        step.tally_mut(slot).sinkings = 0;
        free_pinned(step, &group.balls, &row.contact, time);
    } else {
        step.books.fallbacks += 1;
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
    let mut done = Slots::new();
    for &slot in balls {
        let ball = &step.objects.balls[slot];
        if done.contains(&slot) || ball.role != Role::Exact {
            continue;
        }
        if ball.supports().is_empty() {
            done.push(slot);
            let_fall(step, slot, time);
        } else {
            let group = supported_group(step.view(), slot, time);
            done.extend_from_slice(&group.balls);
            carry_group(step, group, time);
        }
    }
}

fn let_fall(step: &mut Step, slot: BallHandle, time: f64) {
    step.wake(slot);
    step.redirect(slot, step.objects.balls[slot].motion_at(time), time);
    let free_fall = step.free_fall(slot);
    step.objects.balls[slot].accelerate(free_fall, 0.0);
}

/// Stops a group's supports from closing, and plans the forces that keep it so.
fn carry_group(step: &mut Step, mut group: Group, time: f64) {
    if group.rows.is_empty() {
        return let_fall(step, group.balls[0], time);
    }
    let elastic = group.rows.iter().all(|row| row.material.is_elastic());
    let loose =
        group.balls.iter().filter(|&&slot| step.objects.balls[slot].ties().is_empty()).count();
    if group.balls.len() > LARGEST_LOSSLESS_GROUP || (loose > LARGEST_GROUP && !elastic) {
        return make_grains(step, group.balls[0], time);
    }
    if group.rows.iter().any(|row| stall_if_pinning(step, &row.contact, time)) {
        return carry_each(step, &group.balls, time);
    }
    group.hurried = time > 0.0 && !elastic;
    if group.rows.iter().any(|row| step.objects.is_closing(&row.contact)) {
        step.books.budget.spend(group.solve(Solve::Everything));
        if let Some(drive) = jamming_drive(step, &mut group, time) {
            return free_pinned(step, &group.balls, &drive, time);
        }
    }
    scatter(step, &group, time);
    let balls = group.balls.clone();
    if let Some(drive) = plan_forces(step, group, time) {
        free_pinned(step, &balls, &drive, time);
    }
}
