//! The bounce of one contact by itself.

use crate::engine::books::Blow;
use crate::engine::bounce;
use crate::engine::motion::Material;
use crate::engine::objects::{Contact, Objects};
use crate::engine::paths::Step;

/// Bounces one contact by itself.
pub fn bounce_pair(step: &mut Step, contact: &Contact, material: Material, time: f64) {
    deal_blow(step, contact, &work_out_blow(step.objects, contact, material, time), material, time);
}

#[inline(always)]
pub fn work_out_blow(objects: &Objects, contact: &Contact, material: Material, time: f64) -> Blow {
    let before =
        [objects.balls[contact.ball].motion_at(time), objects.partner_motion(contact, time)];
    let [mut ours, mut theirs] = before;
    let impulse = match objects.ball_of(contact.partner) {
        Some(_) => bounce::off_ball(&mut ours, &mut theirs, contact.normal, material),
        None => bounce::off_line(&mut ours, theirs, contact.normal, material),
    };
    Blow { before, after: [ours, theirs], impulse, bounce: material.bounce, shared: false }
}

#[inline(always)]
pub fn deal_blow(step: &mut Step, contact: &Contact, blow: &Blow, material: Material, time: f64) {
    if let Some(them) = step.objects.ball_of(contact.partner) {
        step.redirect(them, blow.after[1], time);
    }
    step.redirect(contact.ball, blow.after[0], time);
    step.books.ledger.book_blow([blow.before, blow.after], contact.normal, blow.impulse, material);
}
