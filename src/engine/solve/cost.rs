//! What it costs to keep a group rigid, and so how it is treated. Costs are in operations.
//!
//! | a group that is | is |
//! |---|---|
//! | cheap | followed closely, with each impact at its own instant |
//! | large | followed in longer stretches |
//! | busy | *hurried*: still rigid, but its own impacts are gathered at the starts of stretches |
//! | a jostling crowd of loose balls | a pile |

use super::gather::{Members, flood};
use super::group::Group;
use crate::engine::collide::View;
use crate::engine::handle::BallHandle;
use crate::engine::objects::{Contact, Objects, Role};
use crate::engine::tolerance::{
    CROWD_GAP, CROWD_REACH, LARGEST_GROUP, LARGEST_UNEVEN_GROUP, SMALL_WORLD, UNEVEN_MASSES,
};

/// What a stretch costs for each row, and the multiplications of [`Order::work`] that cost one more.
///
/// [`Order::work`]: crate::engine::sparse::Order::work
const PER_ROW: usize = 40;
const WORK_PER_OPERATION: usize = 2;
/// A row with friction needs about so many times the rounds.
const FRICTION_FACTOR: usize = 4;

/// Of planning its forces once.
pub fn cost_of(group: &Group) -> f64 {
    let rough = group.rows.iter().filter(|row| row.material.resists()).count();
    let rows = group.rows.len() + rough * (FRICTION_FACTOR - 1);
    let work = group.order.work * rows / group.rows.len().max(1);
    (PER_ROW * rows + work / WORK_PER_OPERATION) as f64
}

fn is_loose(objects: &Objects, slot: BallHandle) -> bool {
    objects.balls[slot].role != Role::Fixed && objects.balls[slot].ties().is_empty()
}

pub fn count_loose(objects: &Objects, balls: &[BallHandle]) -> usize {
    balls.iter().filter(|&&slot| is_loose(objects, slot)).count()
}

/// The most loose balls that may jostle each other without becoming a pile. A pile pays for heavy
/// balls on light ones and for links, in sub-steps and in sag, and a rigid group does not.
pub fn largest_crowd(objects: &Objects) -> usize {
    if objects.balls.len() > SMALL_WORLD {
        return LARGEST_GROUP;
    }
    let masses = objects.movable_balls().map(|slot| objects.balls[slot].mass);
    let (least, most) =
        masses.fold((f64::INFINITY, 0.0), |(least, most), it| (it.min(least), it.max(most)));
    let has_ties = || objects.balls.iter().any(|ball| !ball.ties().is_empty());
    if most > UNEVEN_MASSES * least || has_ties() { LARGEST_UNEVEN_GROUP } else { LARGEST_GROUP }
}

/// Whether more loose balls than that are close together around this one.
pub fn is_crowded(view: View, slot: BallHandle, time: f64) -> bool {
    let (objects, most) = (view.objects, largest_crowd(view.objects));
    if objects.movable_count > SMALL_WORLD {
        let near = view.broad.balls_at(objects.balls[slot].outline(time, CROWD_REACH), time);
        return near.len() > most && count_loose(objects, &near) > most;
    }
    count_loose(objects, &flood(view, slot, most + 1, |slot| close_to(view, slot, time)).0.balls)
        > most
}

/// Whether some touching balls are a structure, as a stack or a pyramid is: nearly all that is
/// close to them touches them already, so little is about to change.
pub fn is_structure(view: View, members: &Members, time: f64) -> bool {
    let near = members.balls.iter().flat_map(|&slot| close_to(view, slot, time));
    let mut strangers =
        near.filter_map(|it| view.objects.movable(it.partner)).filter(|&it| !members.contains(it));
    members.balls.len() > LARGEST_GROUP && strangers.nth(FEW_STRANGERS).is_none()
}

/// A ball or two may be about to land on a structure.
const FEW_STRANGERS: usize = 2;

fn close_to(view: View<'_>, slot: BallHandle, time: f64) -> impl Iterator<Item = Contact> {
    let contacts = view.contacts_within(slot, CROWD_GAP, time);
    contacts.filter(move |it| {
        view.objects.movable(it.partner).is_some_and(|them| is_loose(view.objects, them))
    })
}
