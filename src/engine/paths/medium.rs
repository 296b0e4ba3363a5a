//! The air and the magnetic field through a slice. A path is a parabola, so each ball gets them in
//! one of three ways:
//!
//! | a ball that | gets |
//! |---|---|
//! | is about sure to meet nothing | the parabola that ends where its true path does, and there its true velocity |
//! | is supported, linked, or a body | the force of its velocity in the middle of the slice, which its supports then bear |
//! | may bounce, or is in a crowd | a kick at each end, since a force would point the wrong way after a bounce |

use super::Step;
use crate::engine::forces::medium::{Glide, Medium, has_medium, may_glide};
use crate::engine::forces::time_to_impact;
use crate::engine::handle::BallHandle;
use crate::engine::objects::Role;
use crate::math::Vec2;
use crate::model::Effect;

/// Past so many radians of a medium's rate in a slice, only kicks stay stable.
const STIFF: f64 = 0.5;
/// The share of a ball's energy that may be put right by changing its speed.
const MOST_MENDED: f64 = 0.5;

/// A ball that has a constant force for the slice.
#[derive(Debug)]
pub struct Guided {
    slot: BallHandle,
    from: Vec2,
    path_version: u32,
    jumps: u8,
    /// Accelerations.
    by_air: Vec2,
    by_magnet: Vec2,
    glide: Option<Glide>,
}

impl Step<'_> {
    /// Kicks the balls that are not to be guided.
    pub(super) fn enter_medium(&mut self) {
        self.paths.guided.clear();
        if has_medium(self.objects) {
            self.sort_awake();
            *self.paths.guided = self.paths.awake.iter().filter_map(|&it| self.guide(it)).collect();
            self.kick_unguided();
        }
    }

    /// Adds the forces of the others to the field.
    pub(super) fn add_medium_to_field(&mut self) {
        for &Guided { slot, by_air, by_magnet, .. } in self.paths.guided.iter() {
            let air = by_air * self.objects.balls[slot].mass;
            self.field.add(self.objects, slot, by_air + by_magnet, air);
        }
    }

    pub(super) fn leave_medium(&mut self) {
        if has_medium(self.objects) || !self.paths.guided.is_empty() {
            self.kick_unguided();
            std::mem::take(&mut *self.paths.guided).iter().for_each(|it| self.stop_guiding(it));
        }
    }

    fn guide(&self, slot: BallHandle) -> Option<Guided> {
        let (objects, span) = (&*self.objects, self.objects.clock.span);
        let (ball, medium, fall) =
            (&objects.balls[slot], Medium::of(objects, slot)?, objects.steady_fall(slot));
        if ball.role != Role::Exact
            || objects.is_held(slot)
            || medium.rate(ball.vel, fall) * span > STIFF
        {
            return None;
        }
        let is_bound = !ball.supports().is_empty() || !ball.ties().is_empty() || ball.is_geared();
        let acc = fall + medium.by_air(ball.vel) + medium.by_magnet(ball.vel);
        let (by_air, by_magnet, glide) = if is_bound {
            let vel = ball.vel_at(0.5 * span);
            (medium.by_air(vel), medium.by_magnet(vel), None)
        } else if may_glide(objects, slot) && time_to_impact(self.view(), slot, acc) > span {
            let glide = medium.glide(ball.vel, fall, span);
            // In the middle of the parabola its speed is off, and would stay so if it left there.
            if medium.turning != 0.0 && self.is_taken_on_way(slot, glide.way) {
                return None;
            }
            let acc = 2.0 * (glide.way / span - ball.vel) / span - fall;
            let by_magnet =
                if medium.braking > 0.0 { medium.by_magnet(glide.way / span) } else { acc };
            (acc - by_magnet, by_magnet, Some(glide))
        } else {
            return None;
        };
        let (from, path_version, jumps) = (ball.pos, ball.path_version, ball.jumps);
        Some(Guided { slot, from, path_version, jumps, by_air, by_magnet, glide })
    }

    /// Whether a drain or a portal lies across it.
    fn is_taken_on_way(&self, slot: BallHandle, way: Vec2) -> bool {
        let gates = self.view().gates_on_way(slot, way);
        gates.iter().any(|&(gate, _)| self.objects.gates[gate].model.effect != Effect::Count)
    }

    fn stop_guiding(&mut self, guided: &Guided) {
        let (ball, ledger) = (&mut self.objects.balls[guided.slot], &mut self.books.ledger);
        if ball.role == Role::Fixed || ball.jumps != guided.jumps {
            return;
        }
        let way = ball.pos - guided.from;
        if let Some(glide) = guided.glide.filter(|_| ball.path_version == guided.path_version) {
            ball.vel = glide.vel;
            ledger.drag += ball.mass * (glide.work - guided.by_air.dot(way));
            return;
        }
        // The magnetic field does no work, but a constant force does if the way was not as foreseen.
        let (work, energy) = (guided.by_magnet.dot(way), 0.5 * ball.vel.length_squared());
        if work.abs() < MOST_MENDED * energy {
            ball.vel *= (1.0 - work / energy).sqrt();
        } else {
            // Something has stopped it, and has taken that energy too.
            ledger.impacts += ball.mass * work;
        }
    }

    fn kick_unguided(&mut self) {
        for place in 0..self.paths.awake.len() {
            let slot = self.paths.awake[place];
            if self.paths.guided.binary_search_by_key(&slot, |it| it.slot).is_err() {
                self.kick(slot, 0.5 * self.objects.clock.span);
            }
        }
    }

    /// Gives a ball at once what so many `seconds` in the medium would do.
    pub(super) fn kick(&mut self, slot: BallHandle, seconds: f64) {
        let Some(mut medium) = Medium::of(self.objects, slot) else { return };
        let ball = &mut self.objects.balls[slot];
        if !ball.supports().is_empty() {
            // It would only be turned into what it rests on.
            medium.turning = 0.0;
        }
        let before = ball.vel.length_squared();
        ball.vel = medium.kick(ball.vel, seconds);
        if medium.braking > 0.0 {
            self.books.ledger.drag += 0.5 * ball.mass * (ball.vel.length_squared() - before);
        }
    }
}
