//! Collects connected balls into a [`Group`], and writes its result back.

use smallvec::{SmallVec, smallvec};

use super::Engine;
use super::body::Impulse;
use super::contact::Contact;
use super::group::{FEW, Group, Row};
use super::slots::Slot;

impl Engine {
    /// The group that `seed` reaches through the contacts that `links` gives for each ball. It
    /// stops growing once it has more than `most` balls.
    pub(super) fn gather<Links: Iterator<Item = Contact>>(
        &self,
        seed: Slot,
        most: usize,
        time: f64,
        links: impl Fn(Slot) -> Links,
    ) -> Group {
        let mut balls: SmallVec<[Slot; FEW]> = smallvec![seed];
        let mut joined: SmallVec<[(Contact, usize, Option<usize>); FEW]> = SmallVec::new();
        let mut a = 0;
        while a < balls.len() && balls.len() <= most {
            for contact in links(balls[a]) {
                let b = self.movable(contact.other).map(|them| {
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
        self.budget.spend(joined.len());

        let mut bodies = Vec::with_capacity(balls.len() + joined.len());
        bodies.extend(balls.iter().map(|&slot| self.balls[slot].body_at(time)));
        let row = |&(contact, a, b): &(Contact, usize, Option<usize>)| {
            let b = b.unwrap_or_else(|| {
                bodies.push(self.other_body(&contact, time));
                bodies.len() - 1
            });
            let (normal, material) = (contact.normal, self.material(&contact));
            Row {
                contact,
                a,
                b,
                normal,
                material,
                least_parting: 0.0,
                two_way: self.is_rod(contact.other),
                impulse: Impulse::default(),
            }
        };
        let rows = joined.iter().map(row).collect();
        Group { balls, bodies, rows, hurried: false }
    }

    /// The one or two movable balls of a contact.
    pub(super) fn balls_of(&self, contact: &Contact) -> impl Iterator<Item = Slot> + use<> {
        std::iter::once(contact.ball).chain(self.movable(contact.other))
    }

    /// Gives a group's balls their new motion from `time`, and books the work of its impulses.
    pub(super) fn scatter(&mut self, group: &Group, time: f64) {
        for row in group.rows.iter().filter(|row| row.impulse.push != 0.0) {
            let before = [row.a, row.b].map(|body| match group.balls.get(body) {
                Some(&slot) => self.balls[slot].body_at(time),
                None => group.bodies[body],
            });
            let after = [row.a, row.b].map(|body| group.bodies[body]);
            self.ledger.book_blow([before, after], row.normal, row.impulse, row.material);
        }
        for (&slot, &body) in group.balls.iter().zip(&group.bodies) {
            self.wake(slot);
            self.redirect(slot, body, time);
        }
    }
}
