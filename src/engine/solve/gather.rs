//! Collects connected balls into a [`Group`], and writes its result back.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::cling::Cling;
use super::group::{FEW, Group, Row};
use crate::engine::collide::View;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Impulse;
use crate::engine::objects::Contact;
use crate::engine::paths::Step;
use crate::engine::sparse::Order;

/// A list of up to so many balls is quicker to search than a map is.
const SHORT_LIST: usize = 16;

/// Some balls, in the order in which they came.
#[derive(Debug, Default)]
pub struct Members {
    pub balls: SmallVec<[BallHandle; FEW]>,
    /// Of those beyond the short list.
    places: FxHashMap<BallHandle, usize>,
}

impl Members {
    pub fn place_of(&self, slot: BallHandle) -> Option<usize> {
        let listed = self.balls.iter().take(SHORT_LIST).position(|&ball| ball == slot);
        listed.or_else(|| self.places.get(&slot).copied())
    }

    pub fn contains(&self, slot: BallHandle) -> bool {
        self.place_of(slot).is_some()
    }

    /// Returns its place, which is the last if it is new.
    pub fn add(&mut self, slot: BallHandle) -> usize {
        self.place_of(slot).unwrap_or_else(|| {
            if self.balls.len() >= SHORT_LIST {
                self.places.insert(slot, self.balls.len());
            }
            self.balls.push(slot);
            self.balls.len() - 1
        })
    }

    pub fn add_all(&mut self, slots: &[BallHandle]) {
        slots.iter().for_each(|&slot| _ = self.add(slot));
    }
}

/// A contact, the place of its ball among some members, and that of its partner if it can move.
type Joint = (Contact, usize, Option<usize>);

/// The balls that `seed` reaches through the contacts that `links` gives for each, and those
/// contacts. It stops growing once it has more than `most` balls.
pub fn flood<Links: Iterator<Item = Contact>>(
    view: View,
    seed: BallHandle,
    most: usize,
    links: impl Fn(BallHandle) -> Links,
) -> (Members, SmallVec<[Joint; FEW]>) {
    let mut members = Members { balls: smallvec![seed], ..Members::default() };
    let (mut joints, mut a) = (SmallVec::new(), 0);
    while a < members.balls.len() && members.balls.len() <= most {
        for contact in links(members.balls[a]) {
            let b = view.objects.movable(contact.partner).map(|them| members.add(them));
            // A contact with an earlier ball was listed from that ball's side.
            if b.is_none_or(|b| b > a) {
                joints.push((contact, a, b));
            }
            if members.balls.len() > most {
                break;
            }
        }
        a += 1;
    }
    view.budget.spend(joints.len());
    (members, joints)
}

/// The same, ready to be solved.
pub fn gather<Links: Iterator<Item = Contact>>(
    view: View,
    seed: BallHandle,
    most: usize,
    time: f64,
    links: impl Fn(BallHandle) -> Links,
) -> Group {
    let (Members { balls, .. }, joints) = flood(view, seed, most, links);
    let mut bodies = Vec::with_capacity(balls.len() + joints.len());
    bodies.extend(balls.iter().map(|&slot| view.objects.balls[slot].motion_at(time)));
    let row = |&(contact, a, b): &Joint| {
        let b = b.unwrap_or_else(|| {
            bodies.push(view.objects.partner_motion(&contact, time));
            bodies.len() - 1
        });
        Row {
            contact,
            a,
            b,
            normal: contact.normal,
            material: view.objects.material(&contact),
            cling: Cling::Holds,
            least_parting: 0.0,
            two_way: view.objects.is_rod(contact.partner),
            creep: 0.0,
            sway: 0.0,
            sways_at: 0.0,
            give: 0.0,
            impulse: Impulse::default(),
        }
    };
    let rows: Vec<_> = joints.iter().map(row).collect();
    let order = match rows.len() {
        ..=1 => Order::default(),
        _ => Order::new(balls.len(), rows.iter().map(|row| [row.a, row.b])),
    };
    Group {
        balls,
        coasting: bodies.clone(),
        bodies,
        rows,
        hurried: false,
        is_unsettled: false,
        order,
    }
}

pub fn supported_group(view: View, slot: BallHandle, time: f64) -> Group {
    gather(view, slot, usize::MAX, time, |slot| view.objects.support_contacts(slot, time))
}

/// Books the work of a group's impulses, and gives its balls their new motion from `time`.
pub fn scatter(step: &mut Step, group: &Group, time: f64) {
    for row in group.rows.iter().filter(|row| row.impulse != Impulse::default()) {
        let motions = [&group.coasting, &group.bodies].map(|bodies| [bodies[row.a], bodies[row.b]]);
        step.books.ledger.book_blow(motions, row.normal, row.impulse, row.material);
    }
    redirect_all(step, group, time);
}

pub fn redirect_all(step: &mut Step, group: &Group, time: f64) {
    for row in group.rows.iter().filter(|row| row.sway > 0.0) {
        let before = row.normal.perp_dot(group.coasting[row.a].vel - group.coasting[row.b].vel);
        let after = group.sliding_speed(row);
        step.books.ledger.impacts -= row.sway * (after - row.sways_at) * before.midpoint(after);
    }
    for (&slot, &body) in group.balls.iter().zip(&group.bodies) {
        step.wake(slot);
        step.redirect(slot, body, time);
    }
}
