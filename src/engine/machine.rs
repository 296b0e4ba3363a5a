//! Machines: bodies, joints, and the balls that touch them.
//!
//! What touches or is joined makes a *rig*. At the start of a slice, and whenever something happens
//! to it, a rig is found anew. Then its impacts are dealt with, and each member gets constant
//! accelerations for a short stretch, as a group of balls does. A rig that is a jostling crowd
//! joins the piles instead.

// Each module imports only from those above it.
mod rig;

mod cling;
mod strain;

mod blow;
mod horizon;
mod refit;

mod crowd;
mod stretch;

mod keep;

use super::books::Budget;
use super::collide::{Margin, View};
use super::handle::{BallHandle, Handle, JointHandle};
use super::objects::{Coupling, Duty, Holder, Joint, Partner, Restraint, Role};
use super::parallel::{self, BODY_PIECE};
use super::paths::Step;
use super::solve::Members;
use super::tolerance::{SAME_INSTANT, STILL};
pub use refit::refit_machines;
use rig::{Mishap, Rig, Row, is_alone};

/// Gives all that is awake in machines its path for the start of a slice.
pub fn plan_machines(step: &mut Step) {
    if !step.objects.has_machines {
        return;
    }
    let mut members = step.paths.awake.clone();
    members.retain(|&slot| step.objects.balls[slot].is_geared());
    for &slot in &members {
        step.objects.balls[slot].gear_mut().quiet_until = 0.0;
    }
    step.carry_lines_into_slice(&members);
    // A body that touches nothing has been given its free fall already.
    let pieces = members.chunks(BODY_PIECE);
    let busy = parallel::share_if(members.len() > parallel::PIECE, pieces, |slots| {
        let view = View { budget: &Budget::default(), ..step.view() };
        slots.iter().copied().filter(|&slot| !is_alone(view, slot)).collect::<Vec<_>>()
    });
    for slot in busy.into_iter().flatten().rev() {
        match step.objects.balls[slot].role {
            Role::Grain => stick_in_pile(step, slot),
            _ => step.paths.stirred.push(slot),
        }
    }
    attend(step, 0.0);
    step.paths.changed.clear();
}

/// Deals with the rigs of all that have been stirred.
pub fn attend(step: &mut Step, time: f64) {
    let mut done = Members::default();
    while let Some(seed) = step.paths.stirred.pop() {
        if done.contains(seed) || step.objects.balls[seed].role == Role::Fixed {
            continue;
        }
        step.wake(seed);
        let mut rig = Rig::gather(step.view(), seed, time);
        if step.objects.balls[seed].role == Role::Grain {
            crowd::knock(step, &mut rig);
            continue;
        }
        step.paths.stirred.extend(rig.left_behind(step.objects));
        match settle(step, &mut rig) {
            Ok(()) if step.objects.balls[seed].role == Role::Grain => {}
            Ok(()) => rig.own_slots().for_each(|slot| _ = done.add(slot)),
            Err(mishap) => {
                // Each of these happens only so often, and changes what there is to solve.
                match mishap {
                    Mishap::Stuck => {}
                    Mishap::Broke(joint) => step.break_joint(joint, time),
                    Mishap::Jammed(line) => step.stall_on_machine(line, seed, time),
                }
                step.paths.stirred.extend(rig.own_slots());
                done = Members::default();
            }
        }
    }
}

fn settle(step: &mut Step, rig: &mut Rig) -> Result<(), Mishap> {
    if !rig.has_machinery(step.objects) {
        keep::hand_back(step, rig);
        return Ok(());
    }
    let is_touch = |row: &Row| row.is_close() && row.rate(&rig.rates) <= row.least_blow;
    let mut stuck: Vec<_> = (0..rig.rows.len()).filter(|&it| is_touch(&rig.rows[it])).collect();
    stuck.retain(|&it| stick(step, &rig.rows[it].restraint, rig.time));
    if !stuck.is_empty() {
        blow::land(step, rig, &stuck);
        return Err(Mishap::Stuck);
    }
    let is_crowd = crowd::is_crowd(step, rig);
    blow::strike(step, rig, is_crowd)?;
    if is_crowd || crowd::leans_on_pile(step, rig) {
        crowd::soften(step, rig);
        return Ok(());
    }
    blow::steady(step, rig)?;
    let plan = stretch::plan(step, rig)?;
    keep::keep_plan(step, rig, &plan);
    Ok(())
}

/// Welds a sticky ball to what it touches. Returns whether it did.
fn stick(step: &mut Step, restraint: &Restraint, time: f64) -> bool {
    let (objects, Restraint { holders, gauge, .. }) = (&mut *step.objects, *restraint);
    let (Some(touch), Holder::Slot(ball)) = (restraint.touch(), holders[0]) else { return false };
    let is_sticky = |slot: BallHandle| objects.balls[slot].gear().is_some_and(|it| it.sticky);
    let is_player = matches!(holders[1], Holder::Line(line) if objects.lines[line].is_player());
    // A rod or a rope is held like a contact, but touches nothing.
    if is_player
        || matches!(touch.parties[1], Partner::Link(..))
        || !holders.into_iter().filter_map(Holder::slot).any(is_sticky)
        || objects.passes_through(ball, touch.parties[1])
    {
        return false;
    }
    let stances = objects.stances(holders, time);
    let point = touch.point(&gauge.read(&stances));
    let ends = [0, 1].map(|end| (holders[end], stances[end].own_point(point)));
    let weld =
        Joint { coupling: Coupling::Weld(stances[0].angle - stances[1].angle), ends, breaks: None };
    objects.join(JointHandle::at(objects.joints.len()), weld);
    true
}

fn stick_in_pile(step: &mut Step, slot: BallHandle) {
    if step.objects.balls[slot].gear().is_some_and(|it| it.sticky) {
        let mut touches = Vec::new();
        step.view().contacts_of(
            slot,
            0.0,
            Margin { sizes: SAME_INSTANT, seconds: 0.0 },
            |_| true,
            |it| touches.push(it),
        );
        for touch in &touches {
            if stick(step, touch, 0.0) {
                touch.holders.into_iter().filter_map(Holder::slot).for_each(|it| step.wake(it));
            }
        }
    }
}

/// The members of each rig that is at rest, and that nothing drives.
pub fn resting_rigs(view: View, awake: &[BallHandle]) -> Vec<Vec<BallHandle>> {
    let (objects, gravity) = (view.objects, view.objects.laws.gravity.length());
    let is_still = |slot: BallHandle| {
        let ball = &objects.balls[slot];
        let reach = ball.body().map_or(ball.radius, |it| it.spread.reach);
        ball.role == Role::Exact
            && ball.vel.length().max(ball.spin.abs() * reach) <= STILL * (gravity * reach).sqrt()
            && ball.acc.length().max(ball.spin_acc.abs() * reach) <= STILL * gravity
    };
    let is_driven = |restraint: &Restraint| {
        let is_running =
            |holder| matches!(holder, Holder::Line(line) if objects.lines[line].is_running());
        restraint.holders.into_iter().any(is_running)
            || matches!(restraint.duty, Duty::Spring { is_hand: true, .. })
            || matches!(restraint.duty, Duty::Motor { speed, .. } if speed != 0.0)
            || restraint.touch().is_some_and(|touch| touch.belt != 0.0)
    };
    let (mut seen, mut rigs) = (Members::default(), Vec::new());
    for &slot in
        awake.iter().filter(|&&slot| objects.balls[slot].is_geared() && !objects.balls[slot].asleep)
    {
        if is_still(slot) && !seen.contains(slot) {
            let rig = Rig::gather(view, slot, 0.0);
            let members: Vec<_> = rig.nodes.iter().map(|node| node.slot).collect();
            seen.add_all(&members);
            if members.iter().all(|&it| is_still(it))
                && !rig.rows.iter().any(|row| is_driven(&row.restraint))
            {
                rigs.push(members);
            }
        }
    }
    rigs
}
