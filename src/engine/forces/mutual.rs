//! The two inverse-square laws between balls, at one instant: for energies and for diagrams.

use super::attraction::{Point, Sky, potentials};
use super::cores::{core_of, cored_pairs, depth};
use crate::engine::handle::BallHandle;
use crate::engine::objects::Objects;
use crate::math::Vec2;
use crate::model::Laws;

/// Two balls pull each other with the constant times their *amounts*, over their distance squared.
#[derive(Clone, Copy)]
pub struct Mutual {
    constant: f64,
    is_electric: bool,
    softening: f64,
}

impl Mutual {
    pub fn attraction(laws: &Laws) -> Self {
        Self { constant: laws.attraction, is_electric: false, softening: laws.softening }
    }

    pub fn coulomb(laws: &Laws) -> Self {
        Self { constant: -laws.coulomb, is_electric: true, softening: laws.softening }
    }

    /// A ball's mass or its charge.
    pub fn amount(self, objects: &Objects, slot: BallHandle) -> f64 {
        if self.is_electric { objects.charge_of(slot) } else { objects.balls[slot].mass }
    }

    fn members(self, objects: &Objects) -> impl Iterator<Item = BallHandle> {
        let all = objects.balls.handles().take(if self.constant == 0.0 { 0 } else { usize::MAX });
        all.filter(move |&slot| self.amount(objects, slot) != 0.0)
    }

    /// Adds that of all pairs.
    pub fn add_energy(self, objects: &Objects, time: f64, energy: &mut f64) {
        let slots: Vec<_> = self.members(objects).collect();
        if slots.len() < 2 {
            return;
        }
        let (amount, place) = (
            |slot| self.amount(objects, slot),
            |slot: BallHandle| objects.balls[slot].pos_at(time),
        );
        let points = slots.iter().map(|&it| Point::source(place(it), self.constant * amount(it)));
        let potentials = potentials(&Sky { points: points.collect(), softening: self.softening });
        // Every pair is in the potentials of both of its balls.
        *energy += slots.iter().zip(potentials).map(|(&it, p)| 0.5 * amount(it) * p).sum::<f64>();
        for ([a, b], core) in cored_pairs(objects) {
            let distance = (place(a).distance_squared(place(b)) + self.softening.powi(2)).sqrt();
            *energy -= self.constant
                * amount(a)
                * amount(b)
                * (depth(distance, core) - depth(distance, 0.0));
        }
    }

    /// For each ball that acts on this one: the force, and the depth of the potential, for a unit
    /// of this one's amount.
    pub fn effects_on(
        self,
        objects: &Objects,
        slot: BallHandle,
        time: f64,
    ) -> impl Iterator<Item = (Vec2, f64)> {
        let ball = &objects.balls[slot];
        let count = if self.amount(objects, slot) == 0.0 { 0 } else { usize::MAX };
        self.members(objects).take(count).filter(move |&them| them != slot).map(move |them| {
            let other = &objects.balls[them];
            let (offset, strength) = (
                other.pos_at(time) - ball.pos_at(time),
                self.constant * self.amount(objects, them),
            );
            let distance = (offset.length_squared() + self.softening * self.softening).sqrt();
            let core = core_of(other, ball);
            (
                offset * (strength * depth(distance.max(core), 0.0).powi(3)),
                strength * depth(distance, core),
            )
        })
    }
}
