//! The lasting forces on a ball between two ticks: its free-body diagram.

use super::Engine;
use super::ball::{Other, Role};
use super::field::Spring;
use super::slots::Slot;
use super::tolerance::GRAIN_MARGIN;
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

impl Engine {
    pub fn forces_on(&self, slot: Slot) -> Vec<Force> {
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
