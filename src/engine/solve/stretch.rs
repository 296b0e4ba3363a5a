//! The constant forces that carry a supported group through a short stretch of time.
//!
//! The forces are chosen so that every loaded contact has the same gap at the end of the stretch
//! as at its start. On a round surface each acts along the normal of the stretch's middle. The
//! ball's displacement is square to that normal, so the force does no work and energy is kept.

use super::cling::{Cling, is_creep};
use super::give::give_under;
use super::group::{Group, Row, Solve};
use super::horizon::Horizon;
use super::keep::keep_forces;
use super::pinning::jamming_drive;
use crate::engine::handle::LineHandle;
use crate::engine::motion::{Motion, Pair};
use crate::engine::objects::{Contact, Objects, Partner};
use crate::engine::paths::Step;
use crate::engine::tolerance::{REST_HEIGHT, SHORTEST_HORIZON};
use crate::math::Vec2;

/// The normals at the end depend on the forces, so the solve is repeated. Each round gains two or
/// three digits.
const MOST_ROUNDS: usize = 6;
/// Radii by which a gap may miss its aim for there to be no further round, and the same for a group
/// that has to save work.
const SETTLED: f64 = 1e-11;
const NEARLY_SETTLED: f64 = 1e-5;
/// A stretch that misses by more after all rounds is too long.
const WORST_MISS: f64 = 1e-4;
/// The share of a tick over which a link makes good an error in its length, if its stretches are
/// shorter. Faster would jolt it.
const RECOVERY_TIME: f64 = 1.0 / 16.0;
/// It does so at no more than this share of its turning speed, and these radii a tick. The balls
/// keep that speed.
const RECOVERY_SPEED: f64 = 0.02;
const LEAST_RECOVERY: f64 = 1e-4;
/// Work below this share of force times radius is the error of following a curve.
const IDLE_WORK: f64 = 1e-7;
/// Shorter stretches than this many ticks do not help against friction that adds energy.
const SHORTEST_RUB: f64 = 1.0 / 256.0;

/// The motions of a group's bodies at `time`, and for how long their forces are to last.
struct Stretch {
    start: Vec<Motion>,
    time: f64,
    seconds: f64,
    /// Whether contacts may close their gaps.
    closes_gaps: bool,
    /// The strain of a link for each newton, if they are overstrained.
    give: Option<f64>,
}

/// Sets the accelerations of a group whose balls have all been brought up to `time`. If a line
/// jams it, returns the contact of that instead.
pub fn plan_forces(
    step: &mut Step,
    group: &mut Group,
    time: f64,
    horizon: Horizon,
) -> Option<Contact> {
    let (start, span) = (group.bodies.clone(), step.objects.clock.span);
    let give = give_under(step, group, |row| step.objects.force_of(&row.contact).push);
    let mut stretch =
        Stretch { start, time, seconds: horizon.seconds, closes_gaps: group.hurried, give };
    group.hurried |= horizon.is_thrifty;
    if step.objects.clock.is_glimpse {
        stretch.keep_creep(step, group);
    }
    let clings = group.clings();
    if clings && !group.hurried {
        stretch.end_with_sliding(step, group);
    }
    loop {
        let miss = match clings {
            true => stretch.solve_with_static_friction(step, group),
            false => stretch.solve(step, group),
        };
        if let Some(drive) = jamming_drive(step, group, time) {
            return Some(drive);
        }
        if stretch.give.is_none() {
            stretch.give = give_under(step, group, |row| row.impulse.push / stretch.seconds);
            if stretch.give.is_some() {
                continue;
            }
        }
        let is_too_long =
            miss > WORST_MISS || horizon.is_belied_by(group, &stretch.start, stretch.seconds);
        if is_too_long && stretch.seconds > SHORTEST_HORIZON * span {
            stretch.seconds *= 0.5;
        } else if stretch.seconds > 4.0 * SHORTEST_RUB * span && stretch.rubs_energy_in(group) {
            stretch.seconds *= 0.25;
        } else {
            keep_forces(step.objects, group, time, stretch.seconds);
            return None;
        }
    }
}

impl Stretch {
    /// Tells the contacts that slide from those that do not. Returns the speed that this goes by.
    fn sort_clings(&self, step: &Step, group: &mut Group) -> f64 {
        let fall =
            group.balls.iter().map(|&slot| step.free_fall(slot).length()).fold(0.0, f64::max);
        group.coasting.clone_from(&self.start);
        let speed = group.top_coasting_speed() + fall * step.objects.clock.tick_seconds;
        for row in &mut group.rows {
            row.normal = row.contact.normal;
            row.cling = Cling::at(Group::slip(row, &self.start), speed);
        }
        speed
    }

    fn keep_creep(&self, step: &Step, group: &mut Group) {
        let speed = self.sort_clings(step, group);
        for row in &mut group.rows {
            row.creep = Some(Group::slip(row, &self.start))
                .filter(|&it| is_creep(it, speed))
                .unwrap_or(0.0);
        }
    }

    /// Ends it where the first sliding stops, if the balls go on as they do.
    fn end_with_sliding(&mut self, step: &Step, group: &mut Group) {
        self.sort_clings(step, group);
        let mut end = self.start.clone();
        for (body, &slot) in end.iter_mut().zip(&group.balls) {
            *body = step.objects.balls[slot].motion_at(self.time + self.seconds);
        }
        let stops = group.rows.iter().filter(|row| row.material.clings()).filter_map(|row| {
            row.cling.share_to_stop([&self.start, &end].map(|bodies| Group::slip(row, bodies)))
        });
        self.seconds *= stops.fold(1.0, f64::min);
    }

    /// Solves until each contact has the coefficient that suits its slip.
    fn solve_with_static_friction(&self, step: &mut Step, group: &mut Group) -> f64 {
        let speed = self.sort_clings(step, group);
        loop {
            let miss = self.solve(step, group);
            if !group.revise_clings(&self.start, speed) {
                return miss;
            }
        }
    }

    /// Leaves the group as it will be at the end, with the impulses that get it there. Returns the
    /// radii by which the worst gap misses its aim.
    fn solve(&self, step: &mut Step, group: &mut Group) -> f64 {
        group.bodies.clone_from(&self.start);
        group.coasting.clone_from(&self.start);
        for (body, &slot) in group.coasting.iter_mut().zip(&group.balls) {
            body.vel += step.free_fall(slot) * self.seconds;
            step.objects.balls[slot].accelerate(Vec2::ZERO, 0.0);
        }
        for row in &mut group.rows {
            row.impulse = step.objects.force_of(&row.contact).times(self.seconds);
            let give = self.give.filter(|_| row.is_link() && row.contact.curvature != 0.0);
            row.give = give.map_or(0.0, |give| {
                2.0 * give / (row.contact.curvature.abs() * self.seconds.powi(2))
            });
        }
        let (settled, mut miss) = (if group.hurried { NEARLY_SETTLED } else { SETTLED }, 0.0);
        let mut aims: Vec<_> =
            group.rows.iter().map(|row| self.aim(step.objects, group, row)).collect();
        for round in 0..MOST_ROUNDS {
            for (row, aim) in group.rows.iter_mut().zip(&aims) {
                (row.normal, row.least_parting, row.sway) =
                    (aim.normal, aim.least_parting, aim.sway);
                row.sways_at =
                    row.normal.perp_dot(group.bodies[row.a].vel - group.bodies[row.b].vel);
                if let Some(surface) = aim.surface {
                    (group.bodies[row.b], group.coasting[row.b]) = (surface, surface);
                }
            }
            step.books.budget.spend(group.solve_as_clinging(Solve::Everything));
            for (&slot, body) in group.balls.iter().zip(&group.bodies) {
                let ball = &mut step.objects.balls[slot];
                (ball.acc, ball.spin_acc) =
                    ((body.vel - ball.vel) / self.seconds, (body.spin - ball.spin) / self.seconds);
            }
            let mut turned: f64 = 0.0;
            miss = 0.0;
            for (row, aim) in group.rows.iter().zip(&mut aims) {
                *aim = self.aim(step.objects, group, row);
                let theirs = aim.surface.unwrap_or(group.bodies[row.b]);
                let excess = aim.normal.dot(group.bodies[row.a].vel - theirs.vel)
                    - aim.least_parting
                    + row.give * row.impulse.push;
                if row.two_way || row.impulse.push != 0.0 || excess < 0.0 {
                    miss = f64::max(miss, 0.5 * excess.abs() * self.seconds / row.contact.size);
                    turned = turned.max((aim.normal - row.normal).abs().element_sum());
                }
            }
            // A force that is off by an angle errs by that angle times the way that the ball goes.
            if (miss <= settled && turned * turned <= settled)
                || turned <= SETTLED
                || (group.is_unsettled && round > 0)
            {
                return if turned <= SETTLED { 0.0 } else { miss };
            }
        }
        miss
    }

    /// What a row has to demand, if its bodies end as they are now guessed to.
    fn aim(&self, objects: &Objects, group: &Group, row: &Row) -> Aim {
        let (contact, seconds) = (&row.contact, self.seconds);
        let opening = self.opening(objects, row);
        if let Partner::Line(index) = contact.partner {
            return self.aim_at_line(objects, group, row, index, opening);
        }
        let [first, last] = [&self.start, &group.bodies].map(|it| it[row.a].vel - it[row.b].vel);
        if contact.curvature == 0.0 {
            let (normal, least_parting) = (contact.normal, -contact.normal.dot(first));
            return Aim { normal, least_parting, sway: 0.0, surface: None };
        }
        // From the partner's centre for a ball, and towards it for a link.
        let (side, distance) = (contact.curvature.signum(), contact.curvature.abs().recip());
        let middle = contact.normal * distance + (first + last) * (0.25 * seconds * side);
        let (normal, reach) =
            (middle.normalize_or(contact.normal), middle.length().max(0.5 * distance));
        // Over the stretch the ball moves by the mean of its two velocities.
        let opens_at = opening * (2.0 * distance + side * opening) / (reach * seconds);
        let sway = (-side * row.impulse.push).max(0.0) * 0.25 * seconds / reach;
        Aim { normal, least_parting: opens_at - normal.dot(first), sway, surface: None }
    }

    fn aim_at_line(
        &self,
        objects: &Objects,
        group: &Group,
        row: &Row,
        index: LineHandle,
        opening: f64,
    ) -> Aim {
        let (start, end_time) = (&row.contact, self.time + self.seconds);
        let is_moving = objects.lines[index].is_moving(self.time);
        let end = (is_moving || start.curvature != 0.0)
            .then(|| objects.later_contact(start, index, self.time, end_time));
        let normal =
            end.map_or(start.normal, |end| (start.normal + end.normal).normalize_or(start.normal));
        let (surface, least_parting) = match end {
            Some(end) if is_moving => {
                let surface = objects.partner_motion(&end, end_time);
                let lost_gap = start.gap - end.gap;
                (
                    surface,
                    normal.dot(group.bodies[row.a].vel - surface.vel)
                        + 2.0 * lost_gap / self.seconds,
                )
            }
            _ => (
                Motion::surface(objects.lines[index].belt_vel(normal), 0.0),
                -normal.dot(self.start[row.a].vel),
            ),
        };
        let least_parting = least_parting + 2.0 * opening / self.seconds;
        Aim { normal, least_parting, sway: 0.0, surface: Some(surface) }
    }

    /// The least by which a row's gap has to grow.
    fn opening(&self, objects: &Objects, row: &Row) -> f64 {
        let (Contact { gap, size, curvature, .. }, tick) =
            (row.contact, objects.clock.tick_seconds);
        if objects.clock.is_glimpse {
            let parting = row.contact.normal.dot(self.start[row.a].vel - self.start[row.b].vel);
            return parting * self.seconds;
        }
        if gap > 0.0 && !row.two_way && (self.closes_gaps || row.give > 0.0) {
            return -gap;
        }
        if !(row.two_way
            || (gap < 0.0 && curvature < 0.0)
            || (self.closes_gaps && gap < -REST_HEIGHT * size))
        {
            return 0.0;
        }
        let by_tension =
            0.5 * row.give * self.seconds * self.seconds * objects.force_of(&row.contact).push;
        let elastic = by_tension.clamp((-gap).min(0.0), (-gap).max(0.0));
        let most = (RECOVERY_SPEED * row.contact.sliding_speed().abs()
            + LEAST_RECOVERY * size / tick)
            * self.seconds;
        elastic
            - ((gap + elastic) * (self.seconds / (RECOVERY_TIME * tick)).min(1.0))
                .clamp(-most, most)
    }

    /// Friction is chosen to oppose the slip at the end of a stretch. If the slip was the other way
    /// at the start, it can add energy on the whole, and the stretch is too long.
    fn rubs_energy_in(&self, group: &mut Group) -> bool {
        let (mut work, mut scale) = (0.0, 0.0);
        for index in 0..group.rows.len() {
            let Row { impulse, contact, a, b, material, .. } = group.rows[index];
            if self.closes_gaps && contact.gap > 0.0 {
                let parting = contact.normal.dot(self.start[a].vel - self.start[b].vel);
                work += (impulse.push * parting.midpoint(group.parting_speed(&group.rows[index])))
                    .min(0.0);
            }
            if material.resists() {
                let start = Pair {
                    a: &mut { self.start[a] },
                    b: &mut { self.start[b] },
                    normal: contact.normal,
                };
                work +=
                    0.5 * (start.rubbing_power(impulse) + group.pair(index).rubbing_power(impulse));
                scale += impulse.push.abs() / self.seconds * contact.size;
            }
        }
        scale > 0.0 && work > IDLE_WORK * scale
    }
}

struct Aim {
    normal: Vec2,
    least_parting: f64,
    sway: f64,
    /// The motion of a line at the end.
    surface: Option<Motion>,
}
