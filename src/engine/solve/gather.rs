//! Collects connected balls into a [`Group`], and writes its result back.

use smallvec::{SmallVec, smallvec};

use super::group::{FEW, Group, Row};
use crate::engine::collide::View;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Impulse;
use crate::engine::objects::{Contact, Role};
use crate::engine::paths::Step;
use crate::engine::tolerance::{CROWD_GAP, CROWD_REACH, LARGEST_GROUP, SMALL_WORLD};

/// The group that `seed` reaches through the contacts that `links` gives for each ball. It
/// stops growing once it has more than `most` balls.
pub fn gather<Links: Iterator<Item = Contact>>(
    view: View,
    seed: BallHandle,
    most: usize,
    time: f64,
    links: impl Fn(BallHandle) -> Links,
) -> Group {
    let mut balls: SmallVec<[BallHandle; FEW]> = smallvec![seed];
    let mut joined: SmallVec<[(Contact, usize, Option<usize>); FEW]> = SmallVec::new();
    let mut a = 0;
    while a < balls.len() && balls.len() <= most {
        for contact in links(balls[a]) {
            let b = view.objects.movable(contact.partner).map(|them| {
                balls.iter().position(|&ball| ball == them).unwrap_or_else(|| {
                    balls.push(them);
                    balls.len() - 1
                })
            });
            // A contact with an earlier ball was listed from that ball's side.
            if b.is_none_or(|b| b > a) {
                joined.push((contact, a, b));
            }
            if balls.len() > most {
                break;
            }
        }
        a += 1;
    }
    view.budget.spend(joined.len());

    let mut bodies = Vec::with_capacity(balls.len() + joined.len());
    bodies.extend(balls.iter().map(|&slot| view.objects.balls[slot].motion_at(time)));
    let row = |&(contact, a, b): &(Contact, usize, Option<usize>)| {
        let b = b.unwrap_or_else(|| {
            bodies.push(view.objects.partner_motion(&contact, time));
            bodies.len() - 1
        });
        let (normal, material) = (contact.normal, view.objects.material(&contact));
        Row {
            contact,
            a,
            b,
            normal,
            material,
            least_parting: 0.0,
            two_way: view.objects.is_rod(contact.partner),
            impulse: Impulse::default(),
        }
    };
    let rows = joined.iter().map(row).collect();
    Group { balls, bodies, rows, hurried: false }
}

pub fn supported_group(view: View, slot: BallHandle, time: f64) -> Group {
    gather(view, slot, usize::MAX, time, |slot| view.objects.support_contacts(slot, time))
}

/// Whether more loose balls than a group can hold are close together around this one.
pub fn is_crowded(view: View, slot: BallHandle, time: f64) -> bool {
    let is_loose = |them: BallHandle| {
        view.objects.balls[them].role != Role::Fixed && view.objects.balls[them].ties().is_empty()
    };
    if view.objects.movable_count > SMALL_WORLD {
        let near = view.broad.balls_at(view.objects.balls[slot].outline(time, CROWD_REACH), time);
        return near.len() > LARGEST_GROUP
            && near.into_iter().filter(|&them| is_loose(them)).count() > LARGEST_GROUP;
    }
    let close = |slot| {
        let contacts = view.contacts_within(slot, CROWD_GAP, time);
        contacts.filter(move |contact| view.objects.movable(contact.partner).is_some_and(is_loose))
    };
    gather(view, slot, LARGEST_GROUP, time, close).balls.len() > LARGEST_GROUP
}

/// Gives a group's balls their new motion from `time`, and books the work of its impulses.
pub fn scatter(step: &mut Step, group: &Group, time: f64) {
    for row in group.rows.iter().filter(|row| row.impulse.push != 0.0) {
        let before = [row.a, row.b].map(|body| match group.balls.get(body) {
            Some(&slot) => step.objects.balls[slot].motion_at(time),
            None => group.bodies[body],
        });
        let after = [row.a, row.b].map(|body| group.bodies[body]);
        step.books.ledger.book_blow([before, after], row.normal, row.impulse, row.material);
    }
    for (&slot, &body) in group.balls.iter().zip(&group.bodies) {
        step.wake(slot);
        step.redirect(slot, body, time);
    }
}
