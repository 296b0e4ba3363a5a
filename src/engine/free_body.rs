//! The lasting forces on a ball between two ticks: its free-body diagram.

use std::borrow::Cow;

use super::Engine;
use super::ball::{Other, Role, Support};
use super::body::Impulse;
use super::field::Spring;
use super::slots::Slot;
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
    pub fn forces_on(&self, slot: Slot) -> Vec<Force> {
        self.0.forces_on(slot)
    }
}

impl Engine {
    /// Contacts get their forces in a tick. At the start and after a change, a copy finds them.
    pub fn free_bodies(&self) -> FreeBodies<'_> {
        if self.forces_are_known {
            return FreeBodies(Cow::Borrowed(self));
        }
        let mut copy = self.clone();
        copy.find_resting_forces();
        FreeBodies(Cow::Owned(copy))
    }

    fn find_resting_forces(&mut self) {
        self.set_gates(&[]);
        self.nozzles.clear();
        self.span = GLIMPSE * self.tick_seconds;
        self.budget = self.budget.for_next_tick(self.movable_count);
        self.drive_lines();
        self.untangle();
        self.feel_field();
        self.launch_balls();
        let exact = |&slot: &Slot| self.balls[slot].role == Role::Exact;
        let exact: Vec<_> = self.awake.iter().copied().filter(exact).collect();
        exact.iter().for_each(|&slot| self.rest_on_what_touches(slot));
        self.carry_each(&exact, 0.0);
        if self.awake.iter().any(|&slot| self.balls[slot].role == Role::Grain) {
            // The soft contacts of a pile need time to take up their load.
            self.changed.clear();
            self.step(None);
        }
    }

    /// Makes supports of the contacts that are too close and too slow for a hop that would show.
    fn rest_on_what_touches(&mut self, slot: Slot) {
        let resting = self.contacts_within(slot, TANGLE_DEPTH, 0.0).filter(|contact| {
            let is_slow = contact.parting_speed() == 0.0
                || self.is_too_slow_to_rise(contact, REST_HEIGHT)
                || contact.hops_less_than(REST_HEIGHT);
            is_slow && !self.touches_grain(contact) && !self.balls[slot].rests_on(contact.other)
        });
        for other in resting.map(|contact| contact.other).collect::<Vec<_>>() {
            for (slot, other) in [(slot, other)].into_iter().chain(self.mirror(slot, other)) {
                let force = Impulse::default();
                self.balls[slot].bonds_mut().supports.push(Support { other, force });
            }
        }
    }

    fn forces_on(&self, slot: Slot) -> Vec<Force> {
        let ball = &self.balls[slot];
        if ball.role == Role::Fixed {
            return Vec::new();
        }
        let central = |kind, vector| Force { kind, arm: Vec2::ZERO, vector };
        let pulls = self
            .attractors_of(slot, 0.0)
            .map(|(strength, way, distance)| way * (strength / distance.powi(3)));
        let mut forces = vec![
            central(ForceKind::Weight, self.laws.gravity * ball.mass),
            central(ForceKind::Attraction, pulls.sum::<Vec2>() * ball.mass),
            central(ForceKind::Drag, ball.vel * (-self.laws.drag * ball.mass)),
        ];
        if ball.sprung {
            let pulls = self.springs().filter_map(|spring| self.pull_of(&spring, slot));
            forces.extend(pulls.map(|pull| central(ForceKind::Spring, pull)));
        }
        for (other, [push, friction]) in self.contact_forces(slot) {
            let normal = self.contact(slot, other, 0.0).normal;
            if matches!(other, Other::Link(..)) {
                forces.push(central(ForceKind::Tension, normal * push));
            } else {
                let arm = normal * -ball.radius;
                forces.push(Force { kind: ForceKind::Normal, arm, vector: normal * push });
                forces.push(Force {
                    kind: ForceKind::Friction,
                    arm,
                    vector: normal.perp() * friction,
                });
            }
        }
        forces.retain(|force| force.vector != Vec2::ZERO);
        forces
    }

    fn pull_of(&self, spring: &Spring, slot: Slot) -> Option<Vec2> {
        let near = spring.link.ends.iter().position(|&end| end == End::Ball(slot))?;
        let (ball, (far, them, _)) =
            (&self.balls[slot], self.end_at(spring.link.ends[1 - near], 0.0));
        let (along, stretch) =
            ((far - ball.pos).normalize_or_zero(), far.distance(ball.pos) - spring.link.length);
        Some(along * (spring.stiffness * stretch + spring.damping * along.dot(them.vel - ball.vel)))
    }

    /// The push and the friction of each.
    fn contact_forces(&self, slot: Slot) -> Vec<(Other, [f64; 2])> {
        let ball = &self.balls[slot];
        if ball.role == Role::Exact {
            return ball
                .supports()
                .iter()
                .map(|it| (it.other, [it.force.push, it.force.friction]))
                .collect();
        }
        let of_grain = |other| {
            let keeper = self.mirror(slot, other).filter(|&(them, _)| them < slot);
            let (keeper, seen) = keeper.unwrap_or((slot, other));
            (other, self.pile.force_on(keeper, seen, self.tick_seconds))
        };
        self.surroundings(slot, GRAIN_MARGIN, 0.0).map(of_grain).collect()
    }
}
