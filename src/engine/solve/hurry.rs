//! A group that is too busy for each of its impacts to have an instant of its own.
//!
//! Before each stretch, the contacts that may close in it become supports, gap and all. Those that
//! would close fast bounce at once, and the others are slowed so that they only just close.

use smallvec::SmallVec;

use super::blow::report_group;
use super::gather::{Members, scatter};
use super::group::{FEW, Group, Row};
use crate::engine::handle::BallHandle;
use crate::engine::objects::{Contact, Objects, Partner, Role};
use crate::engine::paths::Step;
use crate::engine::tolerance::{GRAIN_MARGIN, PILE_REST_HEIGHT};
use crate::math::nearest_on_way;

/// Makes supports of all that `balls` may touch within `horizon` seconds.
pub fn take_up_neighbours(step: &mut Step, balls: &[BallHandle], time: f64, horizon: f64) {
    let (mut members, mut next) = (Members::default(), 0);
    members.add_all(balls);
    while let Some(&slot) = members.balls.get(next) {
        next += 1;
        let ball = &step.objects.balls[slot];
        let reach = (ball.vel_at(time).length() * horizon / ball.radius).min(FARTHEST_LOOK);
        let near = step.view().surroundings(slot, GRAIN_MARGIN + reach, time);
        let near = near.filter(|&partner| {
            !ball.rests_on(partner) && may_meet(step.objects, slot, partner, time, horizon)
        });
        let near = near.map(|partner| step.objects.contact(slot, partner, time));
        let found: SmallVec<[Contact; FEW]> =
            near.filter(|it| joins(step.objects, it, time, horizon)).collect();
        step.books.budget.spend_alone(1 + found.len());
        for contact in found {
            step.objects.take_up(&contact);
            step.objects.movable(contact.partner).inspect(|&them| _ = members.add(them));
        }
    }
}

/// Radii that a ball looks around itself. What it meets beyond them is an ordinary impact.
const FARTHEST_LOOK: f64 = 4.0;

/// Whether two balls that went straight on would all but touch.
fn may_meet(
    objects: &Objects,
    slot: BallHandle,
    partner: Partner,
    time: f64,
    horizon: f64,
) -> bool {
    let Partner::Ball(them) = partner else { return true };
    let (a, b) = (&objects.balls[slot], &objects.balls[them]);
    let (offset, way) =
        (a.pos_at(time) - b.pos_at(time), (a.vel_at(time) - b.vel_at(time)) * horizon);
    let reach = a.radius + b.radius + GRAIN_MARGIN * a.radius.min(b.radius) + SWERVE * way.length();
    nearest_on_way(offset, way).length_squared() < reach * reach
}

/// The share of its way by which the others may push a ball off course.
const SWERVE: f64 = 0.25;

fn joins(objects: &Objects, contact: &Contact, time: f64, horizon: f64) -> bool {
    let closing = SWERVE * contact.vel.length() - contact.parting_speed();
    let reach = GRAIN_MARGIN * contact.size + closing.max(0.0) * horizon;
    // A ball in free flight keeps its exact impact.
    let is_flying = |slot: BallHandle| {
        objects.balls[slot].supports().is_empty()
            && objects.balls[slot].ties().is_empty()
            && !objects.is_too_slow_to_rise(contact, PILE_REST_HEIGHT)
    };
    contact.gap < reach
        && objects.blocks(contact, time)
        && !objects.concerns_machine(contact.ball, Some(contact.partner))
        && !objects.material(contact).is_elastic()
        && objects
            .movable(contact.partner)
            .is_none_or(|them| objects.balls[them].role == Role::Exact && !is_flying(them))
        && !objects.is_beneath_support(contact.ball, contact.partner, time)
}

/// Bounces the contacts that would close fast within `horizon`, and then tells every contact how
/// fast it may close.
pub fn bounce_early(step: &mut Step, group: &mut Group, time: f64, horizon: f64) {
    let allowed = |row: &Row| if row.two_way { 0.0 } else { -row.contact.gap.max(0.0) / horizon };
    let is_hit = |row: &Row| {
        let speed = row.contact.parting_speed();
        !row.two_way
            && speed < allowed(row)
            && !step.objects.is_too_slow_to_rise(&row.contact, PILE_REST_HEIGHT)
            && step.objects.force_of(&row.contact).push == 0.0
    };
    let hits: Vec<bool> = group.rows.iter().map(is_hit).collect();
    let bounces = group.rows.iter().zip(&hits).filter(|it| *it.1).map(|it| it.0.material.bounce);
    let bounce = bounces.fold(0.0, f64::max);
    if bounce > 0.0 {
        for (row, is_hit) in group.rows.iter_mut().zip(hits) {
            let bears = matches!(row.contact.partner, Partner::Link(..))
                && (row.two_way || step.objects.force_of(&row.contact).push > 0.0);
            if bears {
                row.material.bounce = bounce;
            } else if !is_hit {
                row.least_parting = f64::NEG_INFINITY;
            }
        }
        step.books.budget.spend(group.bounce(false));
        report_group(step, group, time);
        scatter(step, group, time);
        group.forget_impulses();
    }
    group.rows.iter_mut().for_each(|row| row.least_parting = allowed(row));
}
