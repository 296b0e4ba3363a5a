//! What acts on balls without touching them, beyond uniform gravity: attraction, springs, drag.
//!
//! A ball's path through a slice is a parabola, so each of these has to become one constant
//! acceleration. Taking it at the middle of the slice is the leapfrog method, under which
//! energy wavers but does not drift.

pub mod attraction;
mod slicing;

use super::books::Books;
use super::handle::{BallHandle, Handle, PerBall};
use super::objects::{Link, Objects, Role, Spring};
use crate::math::Vec2;
use crate::model::{End, Laws};
use attraction::{FEW, Point, Sky};
pub use slicing::longest_field_slice;

/// Radians of a spring's swing in a slice, and the share of its speed that damping or drag may
/// take from a ball. The period is then right to 1e-4.
pub const SWING: f64 = 0.05;
/// Past this many radians the leapfrog would blow up, so the spring is softened instead.
const WILDEST_SWING: f64 = 1.0;

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// Each ball's acceleration in this slice. Empty while there is no field.
    pulls: PerBall<Vec2>,
    /// What the velocities at the end of the parabolas lack from the true ones.
    corrections: Vec<(BallHandle, Vec2)>,
    /// Each spring, and its force on its first end.
    tensions: Vec<(Link, Vec2)>,
}

impl Field {
    /// A ball's acceleration when nothing touches it. The one that is `held` is weightless.
    pub fn free_fall(&self, slot: BallHandle, gravity: Vec2, held: Option<BallHandle>) -> Vec2 {
        let pull = self.pulls.get(slot.index()).copied().unwrap_or_default();
        if held == Some(slot) { Vec2::ZERO } else { gravity + pull }
    }

    /// Leaves nothing of the pull on an earlier ball of this slot.
    pub fn forget(&mut self, slot: BallHandle) {
        self.pulls.get_mut(slot.index()).into_iter().for_each(|pull| *pull = Vec2::ZERO);
    }

    /// The largest such acceleration of any of `balls`.
    pub fn strongest_fall(&self, balls: impl Iterator<Item = BallHandle>, gravity: Vec2) -> f64 {
        if self.pulls.is_empty() {
            return gravity.length();
        }
        let falls = balls.map(|slot| self.free_fall(slot, gravity, None).length_squared());
        falls.fold(0.0, f64::max).sqrt()
    }

    /// Finds every ball's acceleration for the slice.
    pub fn feel(&mut self, objects: &Objects, books: &mut Books) {
        self.pulls.clear();
        self.tensions.clear();
        if objects.laws.attraction > 0.0 || objects.springs().next().is_some() {
            self.pulls.resize(objects.balls.len(), Vec2::ZERO);
            self.add_springs(objects, books);
            self.add_attraction(objects, books);
        }
    }

    /// What the velocities at the end of the parabolas lack from the true ones.
    pub fn take_corrections(&mut self) -> impl Iterator<Item = (BallHandle, Vec2)> {
        self.corrections.drain(..)
    }

    fn add_springs(&mut self, objects: &Objects, books: &mut Books) {
        let (half, mut softened, mut damped) = (0.5 * objects.clock.span, false, 0.0);
        let (mut pulls, mut tensions) = (std::mem::take(&mut self.pulls), Vec::new());
        for Spring { link, stiffness, damping, inv_mass } in objects.springs() {
            let [(a_pos, a, a_acc), (b_pos, b, b_acc)] =
                link.ends.map(|end| objects.end_at(end, 0.0));
            let offset = b_pos - a_pos + (b.vel - a.vel) * half;
            let along = offset.normalize_or_zero();
            let stretching = along.dot(b.vel - a.vel + (b_acc - a_acc) * half);

            let most_damping = 0.25 * WILDEST_SWING / (objects.clock.span * inv_mass);
            let most_stiffness = (WILDEST_SWING / objects.clock.span).powi(2) / inv_mass;
            softened |= stiffness > most_stiffness || damping > most_damping;
            let tension = stiffness.min(most_stiffness) * (offset.length() - link.length)
                + damping.min(most_damping) * stretching;
            damped += damping.min(most_damping) * stretching * stretching * objects.clock.span;
            for (end, share) in link.ends.into_iter().zip([a.inv_mass, -b.inv_mass]) {
                end.ball().inspect(|&slot| pulls[slot] += along * (tension * share));
            }
            tensions.push((link, along * tension));
        }
        (self.pulls, self.tensions) = (pulls, tensions);
        books.ledger.drag -= damped;
        books.fallbacks += u64::from(softened);
    }

    /// Ends the pulls of a ball's springs, and returns the movable balls at their other ends.
    pub fn slacken_springs(&mut self, objects: &Objects, slot: BallHandle) -> Vec<BallHandle> {
        let mut partners = Vec::new();
        for (link, force) in self.tensions.extract_if(.., |it| it.0.ends.contains(&End::Ball(slot)))
        {
            for (end, force) in link.ends.into_iter().zip([force, -force]) {
                let Some(ball) = end.ball() else { continue };
                self.pulls[ball] -= force * objects.balls[ball].inv_mass();
                partners.extend((ball != slot).then_some(ball));
            }
        }
        partners.retain(|&ball| objects.balls[ball].role != Role::Fixed);
        partners
    }

    fn add_attraction(&mut self, objects: &Objects, books: &mut Books) {
        if objects.laws.attraction == 0.0 {
            return;
        }
        let (slots, mut sky) = sky(objects, &objects.laws, 0.0);
        if slots.len() <= FEW {
            if self.follow_orbits(objects, &slots, &sky) {
                return;
            }
            // Two centres met, where the pull has no value. Let it fade within the balls.
            books.fallbacks += 1;
            let radii = slots.iter().map(|&slot| objects.balls[slot].radius);
            sky.softening = radii.fold(f64::INFINITY, f64::min).max(sky.softening);
        }
        sky.points.iter_mut().for_each(|point| point.pos += point.vel * (0.5 * objects.clock.span));
        for (slot, pull) in slots.into_iter().zip(attraction::pulls(&sky)) {
            self.pulls[slot] += pull;
        }
    }

    /// Fits each ball's parabola to its true path. Returns whether that could be found.
    fn follow_orbits(&mut self, objects: &Objects, slots: &[BallHandle], sky: &Sky) -> bool {
        let span = objects.clock.span;
        let other_forces: Vec<_> = slots
            .iter()
            .map(|&slot| self.free_fall(slot, objects.laws.gravity, objects.held()))
            .collect();
        let Some(changes) = attraction::follow(sky, &other_forces, span) else { return false };
        for ((&slot, change), other_force) in slots.iter().zip(changes).zip(other_forces) {
            let ball = &objects.balls[slot];
            let mut acc = change.vel / span;
            if ball.role == Role::Exact && ball.supports().is_empty() && !objects.is_held(slot) {
                acc = 2.0 * (change.pos / span - ball.vel) / span;
                self.corrections.push((slot, change.vel - acc * span));
            }
            self.pulls[slot] += acc - other_force;
        }
        true
    }
}

pub fn sky(objects: &Objects, laws: &Laws, time: f64) -> (Vec<BallHandle>, Sky) {
    let present = objects.balls.entries().filter(|(_, ball)| ball.mass > 0.0);
    let (slots, points) = present
        .map(|(slot, ball)| {
            let (strength, fixed) = (laws.attraction * ball.mass, ball.role == Role::Fixed);
            (slot, Point { pos: ball.pos_at(time), vel: ball.vel, strength, fixed })
        })
        .unzip();
    (slots, Sky { points, softening: laws.softening })
}
