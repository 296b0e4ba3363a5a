//! The start of a lasting contact.

use super::cost::{is_crowded, is_structure};
use super::gather::{flood, gather, scatter};
use super::grains::{join_pile, make_grains};
use super::support::carry_each;
use crate::engine::objects::{Contact, Partner};
use crate::engine::paths::Step;
use crate::engine::tolerance::{
    COLLAPSE_IMPACTS, LARGEST_STRUCTURE, REST_HEIGHT, SAME_INSTANT, TIGHT_FLIGHT,
};

/// Whether the two sides of a contact keep hitting each other with no room between, more often than
/// `allowed`.
pub fn is_collapsing(step: &Step, contact: &Contact, bounce: f64, allowed: u32) -> bool {
    let ours = step.tally(contact.ball);
    let theirs = step.objects.movable(contact.partner).map_or(ours, |them| step.tally(them));
    // At bounce 1 only friction can cause a collapse, and it has no hold on a head-on hit.
    let head_on = contact.sliding_speed().abs() < -TIGHT_FLIGHT * contact.parting_speed();
    (bounce < 1.0 || !head_on) && ours.tight.min(theirs.tight) > allowed
}

/// Turns a contact into a support, with all that lie still against its balls. One at a time, a stack
/// would be solved once for each of them. In a crowd, the balls become grains instead.
pub fn come_to_rest(step: &mut Step, contact: Contact, time: f64) {
    if step.objects.touches_grain(&contact) {
        return join_pile(step, contact, time);
    }
    let (view, seen) = (step.view(), &*step);
    let touches = |slot| {
        view.contacts_within(slot, SAME_INSTANT, time).filter(move |it| lies_still(seen, it, time))
    };
    let first = |slot| (slot == contact.ball).then_some(contact);
    let (members, joints) = flood(view, contact.ball, LARGEST_STRUCTURE, |slot| {
        first(slot).into_iter().chain(touches(slot))
    });
    let is_soft = |it: &Contact| {
        matches!(view.objects.mirror(it.ball, it.partner), Some((_, Partner::Ball(_))))
            && !view.objects.balls[it.ball].rests_on(it.partner)
            && !view.objects.material(it).is_elastic()
    };
    let is_pile = members.balls.len() > LARGEST_STRUCTURE
        || (joints.iter().any(|joint| is_soft(&joint.0))
            && is_crowded(view, contact.ball, time)
            && !is_structure(view, &members, time));
    if is_pile {
        members.balls.iter().for_each(|&slot| make_grains(step, slot, time));
        return join_pile(step, contact, time);
    }
    joints.iter().for_each(|joint| step.objects.take_up(&joint.0));
    carry_each(step, &[contact.ball], time);
}

fn lies_still(step: &Step, contact: &Contact, time: f64) -> bool {
    let objects = &*step.objects;
    if objects.touches_grain(contact) || objects.is_rod(contact.partner) {
        return false;
    }
    let material = objects.material(contact);
    let is_dying = || {
        contact.hops_less_than(REST_HEIGHT)
            || is_collapsing(step, contact, material.bounce, COLLAPSE_IMPACTS)
    };
    let is_still =
        contact.parting_speed().abs() <= objects.noise(contact.ball, contact.partner).speed;
    objects.balls[contact.ball].rests_on(contact.partner)
        || ((is_still || (!material.is_elastic() && is_dying()))
            && !objects.is_beneath_support(contact.ball, contact.partner, time))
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
