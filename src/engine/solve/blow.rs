//! The bounce of one contact by itself, and the report of any bounce.

use super::group::Group;
use crate::engine::books::{Blow, Report};
use crate::engine::bounce;
use crate::engine::motion::Material;
use crate::engine::objects::{Contact, Objects, Partner};
use crate::engine::paths::Step;
use crate::engine::tolerance::{GRAZE, NEGLIGIBLE_HEIGHT, TREMBLE_HEIGHT};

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

/// Counts a bounce, unless it is just the tug of a link, the grazing of a line or the trembling of
/// a ball at rest.
#[inline(always)]
pub fn report(step: &mut Step, contact: &Contact, material: Material, time: f64, blow: Blow) {
    let Contact { ball, partner, normal, .. } = *contact;
    let height = if material.is_elastic() { NEGLIGIBLE_HEIGHT } else { TREMBLE_HEIGHT };
    let is_unseen = match partner {
        Partner::Ball(_) => false,
        Partner::Line(_) => -contact.parting_speed() < GRAZE * contact.sliding_speed().abs(),
        Partner::Link(..) => true,
    };
    if is_unseen || step.objects.is_too_slow_to_rise(contact, height) {
        return;
    }
    step.books.impacts += 1;
    if step.books.reporting {
        let (number, slice_time, time) =
            (step.books.impacts, time, step.objects.clock.slice_start + time);
        let point = step.objects.surface_point(contact, slice_time);
        step.books.reports.push(Report {
            number,
            slice_time,
            time,
            ball,
            partner,
            point,
            normal,
            blow,
        });
    }
}

/// The same for each contact of a group that has bounced.
pub fn report_group(step: &mut Step, group: &Group, time: f64) {
    let shared = group.rows.len() > 1;
    for row in group.rows.iter().filter(|row| row.impulse.push > 0.0) {
        let [before, after] = [&group.coasting, &group.bodies].map(|it| [it[row.a], it[row.b]]);
        let blow =
            Blow { before, after, impulse: row.impulse, bounce: row.material.bounce, shared };
        report(step, &row.contact, step.objects.material(&row.contact), time, blow);
    }
}
