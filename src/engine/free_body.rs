//! The lasting forces on a ball between two ticks: its free-body diagram.

use std::borrow::Cow;

use super::Engine;
use super::collide::View;
use super::drive::drive_lines;
use super::handle::BallHandle;
use super::measure::attractions_on;
use super::objects::{Objects, Partner, Role, Spring};
use super::paths::Step;
use super::pile::Pile;
use super::solve::{carry_each, untangle};
use super::tolerance::{GRAIN_MARGIN, REST_HEIGHT, TANGLE_DEPTH};
use crate::math::Vec2;
use crate::model::End;

/// One force on a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Force {
    /// What exerts it.
    pub kind: ForceKind,
    /// Where it acts, from the ball's centre.
    pub arm: Vec2,
    /// In newtons.
    pub vector: Vec2,
}

/// What exerts a [`Force`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each has its name from the textbook")]
pub enum ForceKind {
    Weight,
    Attraction,
    Drag,
    Spring,
    Tension,
    Normal,
    Friction,
}

/// The share of a tick over which forces are found for a world that has not run. In that time
/// nothing turns far enough to show in them.
const GLIMPSE: f64 = 1e-4;

/// The free-body diagrams of a world's balls.
pub struct FreeBodies<'a>(Cow<'a, Engine>);

impl FreeBodies<'_> {
    pub fn forces_on(&self, slot: BallHandle) -> Vec<Force> {
        forces_on(self.0.view(), &self.0.pile, slot)
    }
}

impl Engine {
    /// Contacts get their forces in a tick. At the start and after a change, a copy finds them.
    pub fn free_bodies(&self) -> FreeBodies<'_> {
        if self.forces_are_known {
            return FreeBodies(Cow::Borrowed(self));
        }
        let mut copy = self.clone();
        copy.set_gates(&[]);
        copy.objects.nozzles.clear();
        find_resting_forces(&mut copy.lend());
        if copy.paths.awake.iter().any(|&slot| copy.objects.balls[slot].role == Role::Grain) {
            // The soft contacts of a pile need time to take up their load.
            copy.step(None);
        }
        FreeBodies(Cow::Owned(copy))
    }
}

fn find_resting_forces(step: &mut Step) {
    step.objects.clock.span = GLIMPSE * step.objects.clock.tick_seconds;
    step.books.budget = step.books.budget.for_next_tick(step.objects.movable_count);
    drive_lines(step);
    untangle(step);
    step.enter_field(None);
    step.launch_balls();
    let mut exact = step.paths.awake.clone();
    exact.retain(|&slot| step.objects.balls[slot].role == Role::Exact);
    exact.iter().for_each(|&slot| rest_on_what_touches(step, slot));
    carry_each(step, &exact, 0.0);
    step.paths.changed.clear();
}

/// Makes supports of the contacts that are too close and too slow for a hop that would show.
fn rest_on_what_touches(step: &mut Step, slot: BallHandle) {
    let resting = step.view().contacts_within(slot, TANGLE_DEPTH, 0.0).filter(|contact| {
        let is_slow = contact.parting_speed() == 0.0
            || step.objects.is_too_slow_to_rise(contact, REST_HEIGHT)
            || contact.hops_less_than(REST_HEIGHT);
        is_slow
            && !step.objects.touches_grain(contact)
            && !step.objects.balls[slot].rests_on(contact.partner)
    });
    resting.collect::<Vec<_>>().iter().for_each(|contact| step.objects.take_up(contact));
}

fn forces_on(view: View, pile: &Pile, slot: BallHandle) -> Vec<Force> {
    let (objects, ball) = (view.objects, &view.objects.balls[slot]);
    if ball.role == Role::Fixed {
        return Vec::new();
    }
    let central = |kind, vector| Force { kind, arm: Vec2::ZERO, vector };
    let pulls = attractions_on(objects, slot, 0.0).map(|(pull, _)| pull);
    let mut forces = vec![
        central(ForceKind::Weight, objects.laws.gravity * ball.mass),
        central(ForceKind::Attraction, pulls.sum::<Vec2>() * ball.mass),
        central(ForceKind::Drag, ball.vel * (-objects.laws.drag * ball.mass)),
    ];
    if ball.sprung {
        let pulls = objects.springs().filter_map(|spring| pull_of(objects, &spring, slot));
        forces.extend(pulls.map(|pull| central(ForceKind::Spring, pull)));
    }
    for (partner, [push, friction]) in contact_forces(view, pile, slot) {
        let normal = objects.contact(slot, partner, 0.0).normal;
        if matches!(partner, Partner::Link(..)) {
            forces.push(central(ForceKind::Tension, normal * push));
        } else {
            let arm = normal * -ball.radius;
            forces.push(Force { kind: ForceKind::Normal, arm, vector: normal * push });
            forces.push(Force { kind: ForceKind::Friction, arm, vector: normal.perp() * friction });
        }
    }
    forces.retain(|force| force.vector != Vec2::ZERO);
    forces
}

fn pull_of(objects: &Objects, spring: &Spring, slot: BallHandle) -> Option<Vec2> {
    let near = spring.link.ends.iter().position(|&end| end == End::Ball(slot))?;
    let (ball, (far, them, _)) =
        (&objects.balls[slot], objects.end_at(spring.link.ends[1 - near], 0.0));
    let (along, stretch) =
        ((far - ball.pos).normalize_or_zero(), far.distance(ball.pos) - spring.link.length);
    Some(along * (spring.stiffness * stretch + spring.damping * along.dot(them.vel - ball.vel)))
}

/// The push and the friction of each.
fn contact_forces(view: View, pile: &Pile, slot: BallHandle) -> Vec<(Partner, [f64; 2])> {
    let ball = &view.objects.balls[slot];
    if ball.role == Role::Exact {
        return ball
            .supports()
            .iter()
            .map(|it| (it.partner, [it.force.push, it.force.friction]))
            .collect();
    }
    let of_grain = |partner| {
        let keeper = view.objects.mirror(slot, partner).filter(|&(them, _)| them < slot);
        let (keeper, seen) = keeper.unwrap_or((slot, partner));
        (partner, pile.force_on(keeper, seen, view.objects.clock.tick_seconds))
    };
    let near = view.surroundings(slot, GRAIN_MARGIN, 0.0);
    near.filter(|&it| view.objects.is_in_pile(&view.objects.contact(slot, it, 0.0)))
        .map(of_grain)
        .collect()
}
