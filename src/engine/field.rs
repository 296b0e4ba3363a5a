//! What acts on balls without touching them, beyond uniform gravity: attraction, springs, drag.
//!
//! A ball's path through a slice is a parabola, so each of these has to become one constant
//! acceleration. Taking it at the middle of the slice is the leapfrog method, under which
//! energy wavers but does not drift.

use super::Engine;
use super::attraction::{self, FEW, Point, Sky};
use super::ball::{Other, Role};
use super::slots::{BySlot, Slot};
use super::tolerance::{MOST_SLICES, TANGLE_DEPTH};
use crate::math::{Vec2, time_to_close};
use crate::model::{End, Laws, LinkKind, LinkModel};

/// Radians of a spring's swing in a slice, and the share of its speed that damping or drag may
/// take from a ball. The period is then right to 1e-4.
const SWING: f64 = 0.05;
/// Past this many radians the leapfrog would blow up, so the spring is softened instead.
const WILDEST_SWING: f64 = 1.0;
/// Two attracting balls move this share of their distance in a slice, at most, so that a
/// parabola is close to their true path.
const CLOSE_PASS: f64 = 0.2;
/// A slice covers this share of the time to a pulled ball's next impact. The impact thus
/// falls in a very short one, where the parabola has no room to be wrong.
const SHORT_OF_IMPACT: f64 = 0.9;

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// Each ball's acceleration in this slice. Empty while there is no field.
    pulls: BySlot<Vec2>,
    /// What the velocities at the end of the parabolas lack from the true ones.
    corrections: Vec<(Slot, Vec2)>,
    /// Each spring, and its force on its first end.
    tensions: Vec<(LinkModel, Vec2)>,
}

impl Field {
    /// A ball's acceleration when nothing touches it. The one that is `held` is weightless.
    pub fn free_fall(&self, slot: Slot, gravity: Vec2, held: Option<Slot>) -> Vec2 {
        let pull = self.pulls.0.get(slot as usize).copied().unwrap_or_default();
        if held == Some(slot) { Vec2::ZERO } else { gravity + pull }
    }

    /// Leaves nothing of the pull on an earlier ball of this slot.
    pub fn forget(&mut self, slot: Slot) {
        self.pulls.0.get_mut(slot as usize).into_iter().for_each(|pull| *pull = Vec2::ZERO);
    }

    /// The largest such acceleration of any of `balls`.
    pub fn strongest_fall(&self, balls: impl Iterator<Item = Slot>, gravity: Vec2) -> f64 {
        if self.pulls.0.is_empty() {
            return gravity.length();
        }
        let falls = balls.map(|slot| self.free_fall(slot, gravity, None).length_squared());
        falls.fold(0.0, f64::max).sqrt()
    }
}

/// A spring with what it takes to work out its force.
pub struct Spring {
    pub link: LinkModel,
    pub stiffness: f64,
    pub damping: f64,

    /// Of its two ends together.
    inv_mass: f64,
}

impl Engine {
    /// The longest slice that the field can be followed in.
    pub(super) fn longest_field_slice(&self) -> f64 {
        let rate = |s: Spring| (s.stiffness * s.inv_mass).sqrt().max(0.25 * s.damping * s.inv_mass);
        let for_springs = SWING / self.springs().map(rate).fold(self.laws.drag, f64::max);
        let for_springs = for_springs.max(self.tick_seconds / MOST_SLICES);
        if self.ball_count() > FEW {
            return for_springs;
        }
        let attracted = self.laws.attraction > 0.0;
        let pulled = self.awake.iter().filter(|&&slot| attracted || self.balls[slot].sprung);
        let longest = pulled.map(|&slot| {
            let for_passes = if attracted { self.longest_for_passes(slot) } else { f64::INFINITY };
            for_passes.min(self.longest_before_impact(slot))
        });
        longest.fold(for_springs, f64::min)
    }

    fn longest_for_passes(&self, slot: Slot) -> f64 {
        let ball = &self.balls[slot];
        let passes = self.balls.0.iter().filter(|other| other.mass > 0.0).map(|other| {
            let distance = ball.pos.distance(other.pos).max(self.laws.softening);
            CLOSE_PASS * distance / ball.vel.distance(other.vel)
        });
        // The ball itself gives zero over zero, which `min` passes over.
        passes.fold(f64::INFINITY, f64::min).max(self.tick_seconds / MOST_SLICES)
    }

    fn longest_before_impact(&self, slot: Slot) -> f64 {
        let ball = &self.balls[slot];
        // Its pen may not reach far enough ahead to know all that it is heading for.
        let ahead = ball.sweep(0.0, self.tick_seconds).grown(ball.radius);
        let lines = self.neighbours.lines_in(ahead).into_iter();
        let lines = lines.filter(|&index| self.can_meet_line(slot, index));
        let solid =
            |&them: &Slot| them != slot && self.balls[them].solid && self.balls[them].mass > 0.0;
        let balls = (0..self.balls.0.len() as Slot).filter(|them| ball.solid && solid(them));
        let others = lines.map(Other::Line).chain(balls.map(Other::Ball));
        let contacts = others
            .filter(|&other| ball.role == Role::Exact && !ball.rests_on(other))
            .map(|other| self.contact(slot, other, 0.0));
        let impacts = contacts.filter(|c| c.gap > -TANGLE_DEPTH * c.size).map(|c| {
            SHORT_OF_IMPACT * time_to_close(c.gap.max(0.0), c.parting_speed(), c.normal.dot(c.acc))
        });
        impacts.fold(f64::INFINITY, f64::min)
    }

    /// Finds every ball's acceleration for the slice.
    pub(super) fn feel_field(&mut self) {
        self.apply_half_of_drag();
        self.field.pulls.0.clear();
        self.field.tensions.clear();
        if self.laws.attraction > 0.0 || self.springs().next().is_some() {
            self.field.pulls.0.resize(self.balls.0.len(), Vec2::ZERO);
            self.add_springs();
            self.add_attraction();
        }
    }

    /// Gives the balls their true velocities at the end of the slice.
    pub(super) fn leave_field(&mut self) {
        for (slot, correction) in self.field.corrections.drain(..) {
            if self.balls[slot].supports().is_empty() {
                self.balls[slot].vel += correction;
            }
        }
        self.apply_half_of_drag();
    }

    /// Drag acts at the two ends of a slice. As an acceleration it would point the wrong way
    /// after a bounce.
    fn apply_half_of_drag(&mut self) {
        if self.laws.drag > 0.0 {
            let kept = libm::exp(-0.5 * self.laws.drag * self.span);
            for &slot in &self.awake {
                let ball = &mut self.balls[slot];
                self.ledger.drag -=
                    0.5 * ball.mass * ball.vel.length_squared() * (1.0 - kept * kept);
                ball.vel *= kept;
            }
        }
    }

    /// Gives a ball that comes at `time` what makes its drag right at the end of the slice.
    pub(super) fn catch_up_with_drag(&mut self, slot: Slot, time: f64) {
        let (kept, ball) =
            (libm::exp(self.laws.drag * (time - 0.5 * self.span)), &mut self.balls[slot]);
        self.ledger.drag -= 0.5 * ball.mass * ball.vel.length_squared() * (1.0 - kept * kept);
        ball.vel *= kept;
    }

    pub(super) fn springs(&self) -> impl Iterator<Item = Spring> {
        self.links.0.iter().flatten().filter_map(|&link| {
            let LinkKind::Spring { stiffness, damping } = link.kind else { return None };
            let balls = link.ends.into_iter().filter_map(End::ball);
            let inv_mass = balls.map(|slot| self.balls[slot].inv_mass()).sum();
            Some(Spring { link, stiffness, damping, inv_mass })
        })
    }

    fn add_springs(&mut self) {
        let (half, mut softened, mut damped) = (0.5 * self.span, false, 0.0);
        let (mut pulls, mut tensions) = (std::mem::take(&mut self.field.pulls), Vec::new());
        for Spring { link, stiffness, damping, inv_mass } in self.springs() {
            let [(a_pos, a, a_acc), (b_pos, b, b_acc)] = link.ends.map(|end| self.end_at(end, 0.0));
            let offset = b_pos - a_pos + (b.vel - a.vel) * half;
            let along = offset.normalize_or_zero();
            let stretching = along.dot(b.vel - a.vel + (b_acc - a_acc) * half);

            let most_damping = 0.25 * WILDEST_SWING / (self.span * inv_mass);
            let most_stiffness = (WILDEST_SWING / self.span).powi(2) / inv_mass;
            softened |= stiffness > most_stiffness || damping > most_damping;
            let tension = stiffness.min(most_stiffness) * (offset.length() - link.length)
                + damping.min(most_damping) * stretching;
            damped += damping.min(most_damping) * stretching * stretching * self.span;
            for (end, share) in link.ends.into_iter().zip([a.inv_mass, -b.inv_mass]) {
                end.ball().inspect(|&slot| pulls[slot] += along * (tension * share));
            }
            tensions.push((link, along * tension));
        }
        (self.field.pulls, self.field.tensions) = (pulls, tensions);
        self.ledger.drag -= damped;
        self.fallbacks += u64::from(softened);
    }

    /// Ends the pulls of a ball's springs, and returns the movable balls at their other ends.
    pub(super) fn slacken_springs(&mut self, slot: Slot) -> Vec<Slot> {
        let (mut partners, field) = (Vec::new(), &mut self.field);
        for (link, force) in
            field.tensions.extract_if(.., |it| it.0.ends.contains(&End::Ball(slot)))
        {
            for (end, force) in link.ends.into_iter().zip([force, -force]) {
                let Some(ball) = end.ball() else { continue };
                field.pulls[ball] -= force * self.balls[ball].inv_mass();
                partners.extend((ball != slot).then_some(ball));
            }
        }
        partners.retain(|&ball| self.balls[ball].role != Role::Fixed);
        partners
    }

    fn add_attraction(&mut self) {
        if self.laws.attraction == 0.0 {
            return;
        }
        let (slots, mut sky) = self.sky(&self.laws, 0.0);
        if slots.len() <= FEW {
            if self.follow_orbits(&slots, &sky) {
                return;
            }
            // Two centres met, where the pull has no value. Let it fade within the balls.
            self.fallbacks += 1;
            let radii = slots.iter().map(|&slot| self.balls[slot].radius);
            sky.softening = radii.fold(f64::INFINITY, f64::min).max(sky.softening);
        }
        sky.points.iter_mut().for_each(|point| point.pos += point.vel * (0.5 * self.span));
        for (slot, pull) in slots.into_iter().zip(attraction::pulls(&sky)) {
            self.field.pulls[slot] += pull;
        }
    }

    /// Fits each ball's parabola to its true path. Returns whether that could be found.
    fn follow_orbits(&mut self, slots: &[Slot], sky: &Sky) -> bool {
        let span = self.span;
        let other_forces: Vec<_> = slots.iter().map(|&slot| self.free_fall(slot)).collect();
        let Some(changes) = attraction::follow(sky, &other_forces, span) else { return false };
        for ((&slot, change), other_force) in slots.iter().zip(changes).zip(other_forces) {
            let ball = &self.balls[slot];
            let mut acc = change.vel / span;
            if ball.role == Role::Exact && ball.supports().is_empty() && !self.is_held(slot) {
                acc = 2.0 * (change.pos / span - ball.vel) / span;
                self.field.corrections.push((slot, change.vel - acc * span));
            }
            self.field.pulls[slot] += acc - other_force;
        }
        true
    }

    pub(super) fn sky(&self, laws: &Laws, time: f64) -> (Vec<Slot>, Sky) {
        let present = (0..).zip(&self.balls.0).filter(|(_, ball)| ball.mass > 0.0);
        let (slots, points) = present
            .map(|(slot, ball)| {
                let (strength, fixed) = (laws.attraction * ball.mass, ball.role == Role::Fixed);
                (slot, Point { pos: ball.pos_at(time), vel: ball.vel, strength, fixed })
            })
            .unzip();
        (slots, Sky { points, softening: laws.softening })
    }
}
