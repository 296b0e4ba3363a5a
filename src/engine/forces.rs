//! What acts on balls without touching them, beyond uniform gravity: attraction, charges and springs.
//! Steady pushes and the `medium` need less care, and are added to those.
//!
//! A ball's path through a slice is a parabola, so each of these has to become one constant
//! acceleration. There is one whose work is just what the potential energy falls by, whatever the ball
//! hits on the way. But it depends on where the ball ends up. So a slice starts from a guess at that,
//! and is *taken* again if the guess turns out too poor.

mod attraction;
mod cores;
pub mod medium;
mod mutual;
mod orbits;
mod slicing;
mod springs;
mod take;

use super::books::{Books, Fallback, Pushes};
use super::handle::{BallHandle, Handle};
use super::objects::{Objects, Role};
use super::scratch::Scratch;
use crate::math::Vec2;
use crate::model::End;
pub use mutual::Mutual;
use slicing::Tempo;
pub use slicing::{longest_field_slice, shortest_field_slice, time_to_impact};
pub use take::{Lesson, Verdict};
use take::{Memory, Take};

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// Each ball's acceleration in this slice, beyond gravity. Empty while there is none.
    pulls: Vec<Vec2>,
    /// The parts of that whose work has to be booked.
    pushes: Vec<Pushes>,
    /// What the velocities at the end of the parabolas lack from the true ones.
    corrections: Vec<(BallHandle, Vec2)>,
    memory: Memory,
    pub tempo: Tempo,
    take: Scratch<Option<Take>>,
}

pub fn has_field(objects: &Objects) -> bool {
    objects.has_pair_forces() || objects.springs().next().is_some()
}

impl Field {
    /// A ball's acceleration when nothing touches it. The one that is `held` is weightless.
    pub fn free_fall(&self, slot: BallHandle, gravity: Vec2, held: Option<BallHandle>) -> Vec2 {
        let pull = self.pulls.get(slot.index()).copied().unwrap_or_default();
        if held == Some(slot) { Vec2::ZERO } else { gravity + pull }
    }

    #[inline(always)]
    pub fn pushes_on(&self, slot: BallHandle) -> Option<&Pushes> {
        self.pushes.get(slot.index())
    }

    /// For a ball that comes in the middle of a slice. It gets nothing of an earlier one of its slot.
    pub fn take_in(&mut self, objects: &Objects, slot: BallHandle) {
        if objects.has_extras() || !self.pulls.is_empty() {
            self.make_room(objects);
            self.pulls[slot.index()] = Vec2::ZERO;
            self.push_steadily(objects, slot);
        }
    }

    /// Adds an acceleration for this slice, of which the force of the `air` is a part.
    pub fn add(&mut self, objects: &Objects, slot: BallHandle, acc: Vec2, air: Vec2) {
        self.make_room(objects);
        self.pulls[slot.index()] += acc;
        self.pushes[slot.index()].air = air;
    }

    fn make_room(&mut self, objects: &Objects) {
        self.pulls.resize(objects.balls.len(), Vec2::ZERO);
        self.pushes.resize(objects.balls.len(), Pushes::default());
    }

    fn push_steadily(&mut self, objects: &Objects, slot: BallHandle) {
        self.pulls[slot.index()] += objects.steady_push(slot);
        self.pushes[slot.index()] =
            Pushes { applied: objects.extras_of(slot).force, air: Vec2::ZERO };
    }

    /// The largest such acceleration of any of `balls`.
    pub fn strongest_fall(&self, balls: impl Iterator<Item = BallHandle>, gravity: Vec2) -> f64 {
        if self.pulls.is_empty() {
            return gravity.length();
        }
        let falls = balls.map(|slot| self.free_fall(slot, gravity, None).length_squared());
        falls.fold(0.0, f64::max).sqrt()
    }

    /// Finds every ball's acceleration for the slice, with the `lesson` of an earlier take of it.
    pub fn feel(&mut self, objects: &Objects, books: &mut Books, lesson: Option<Lesson>) {
        match has_field(objects) {
            true => self.start_take(objects, books, lesson),
            false => *self = Self::default(),
        }
        self.pushes.clear();
        if objects.has_extras() {
            self.make_room(objects);
            objects.balls.handles().for_each(|slot| self.push_steadily(objects, slot));
        }
    }

    fn start_take(&mut self, objects: &Objects, books: &mut Books, lesson: Option<Lesson>) {
        let (take, span) = (Take::new(objects, &self.memory, lesson), objects.clock.span);
        self.pulls = take.pulls();
        if let Some(orbits) = &take.orbits {
            let (changes, centres_met) = orbits.follow(objects, &self.pulls);
            for (slot, change) in changes {
                // The parabola that ends where the true path does.
                let acc = 2.0 * (change.pos / span - objects.balls[slot].vel) / span;
                self.corrections.push((slot, change.vel - acc * span));
                self.pulls[slot.index()] = acc - objects.steady_fall(slot);
            }
            books.fallbacks.count_many(Fallback::CentresMet, centres_met.into());
        }
        let is_softened = take.coils.iter().any(|coil| coil.is_softened);
        let is_too_stiff = is_softened || self.tempo.is_blurred(span);
        books.fallbacks.count_many(Fallback::StiffSpring, is_too_stiff.into());
        *self.take = Some(take);
    }

    /// At the end of a slice, holds the pulls against the ways that the balls have gone.
    pub fn judge(&mut self, objects: &Objects, books: &mut Books) -> Verdict {
        let Some(take) = self.take.take() else { return Verdict::Good };
        let verdict = take.judge(objects, &mut books.ledger, &mut self.memory);
        self.tempo.note(objects, &self.memory);
        verdict
    }

    /// What the velocities at the end of the parabolas lack from the true ones.
    pub fn take_corrections(&mut self) -> impl Iterator<Item = (BallHandle, Vec2)> {
        self.corrections.drain(..)
    }

    /// Ends the pulls of a ball's springs, and returns the movable balls at their other ends.
    pub fn slacken_springs(&mut self, objects: &Objects, slot: BallHandle) -> Vec<BallHandle> {
        let Some(take) = &mut *self.take else { return Vec::new() };
        let mut partners = Vec::new();
        for coil in take.coils.extract_if(.., |it| it.spring.link.ends.contains(&End::Ball(slot))) {
            coil.apply(-coil.force, objects, &mut self.pulls);
            partners.extend(coil.spring.link.ends.into_iter().filter_map(End::ball));
        }
        partners.retain(|&ball| ball != slot && objects.balls[ball].role != Role::Fixed);
        partners
    }
}
