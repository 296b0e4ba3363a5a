//! When a ball will next touch one other thing.

use super::View;
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::objects::{Ball, Contact, Noise, Partner};
use crate::engine::tolerance::{MOST_SEARCH_STEPS, SKIM_DEPTH, TANGLE_DEPTH};
use crate::math::{Vec2, time_to_close};

/// How a search ended.
#[derive(Clone, Copy, Debug)]
pub enum Finding {
    Never,
    At(f64),
    /// Nothing happens before this time, and the search has to go on from there.
    NotBefore(f64),
}

/// The overlap that a search is for.
#[derive(Clone, Copy, Default)]
pub struct Depth {
    pub most: f64,
    /// It may end this much short of that, which saves most of its steps.
    pub leeway: f64,
}

impl Depth {
    pub fn exactly(most: f64) -> Self {
        Self { most, leeway: 0.0 }
    }
}

/// How long two equally accelerated balls take to touch. Each sees the other move in a straight
/// line, from `offset` at `vel`, so |offset + vel t| = `reach` is a quadratic in t. `None` if
/// they do not touch within `limit`.
#[inline(always)]
pub fn straight_touch(
    offset: Vec2,
    vel: Vec2,
    reach: f64,
    limit: f64,
    noise: impl FnOnce() -> Noise,
) -> Option<f64> {
    let closing = -offset.dot(vel);
    let speed_squared = vel.length_squared();
    let discriminant = speed_squared * reach * reach - offset.perp_dot(vel).powi(2);
    if closing <= 0.0 || discriminant <= 0.0 {
        return None;
    }
    let root = discriminant.sqrt();
    let wait = (offset.length_squared() - reach * reach) / (closing + root);
    if wait >= limit {
        return None;
    }
    let noise = noise();
    let grazes = discriminant <= 2.0 * noise.length * reach * speed_squared;
    (!grazes && closing.min(root) > noise.speed * reach).then_some(wait.max(0.0))
}

impl View<'_> {
    /// The first time before `limit` at which `contact`, which holds at `now`, is closing and
    /// overlaps by `depth`.
    ///
    /// Balls and straight lines are convex, so the other thing lies wholly behind its nearest tangent.
    /// The ball can safely fly until it reaches that tangent, which takes one quadratic. For a
    /// flat surface that is the answer. For a round one the search looks again from there, and
    /// closes in as fast as Newton's method does, but never from the far side.
    #[inline(always)]
    pub fn search(self, contact: Contact, depth: Depth, now: f64, limit: f64) -> Finding {
        self.search_for(&self.objects.balls[contact.ball], contact, depth, now, limit)
    }

    /// The same for the path of `ball`, which may be a copy.
    #[inline(always)]
    pub fn search_for(
        self,
        ball: &Ball,
        contact: Contact,
        depth: Depth,
        now: f64,
        limit: f64,
    ) -> Finding {
        match contact.partner {
            Partner::Ball(them) => {
                self.search_among_balls(ball, contact, them, depth, [now, limit])
            }
            _ => self.search_among_others(ball, contact, depth, [now, limit]),
        }
    }

    fn search_among_balls(
        self,
        ball: &Ball,
        contact: Contact,
        them: BallHandle,
        depth: Depth,
        times: [f64; 2],
    ) -> Finding {
        let contact_at =
            |time| Contact::between([contact.ball, them], [ball, &self.objects.balls[them]], time);
        self.close_in(ball, contact, depth, times, contact_at, |contact, [room, speed], time| {
            // The square of their distance is a quartic in time. A parabola that stays below it takes in
            // how they swerve round each other too.
            let swerve = contact.vel.length_squared()
                + contact.vel.dot(contact.acc).min(0.0) * (times[1] - time);
            let acc = contact.normal.dot(contact.acc);
            let bent = acc + swerve * contact.curvature;
            let wait = time_to_close(room * (1.0 - 0.5 * room * contact.curvature), speed, bent);
            if swerve > 0.0 { (wait, bent) } else { (time_to_close(room, speed, acc), acc) }
        })
    }

    fn search_among_others(
        self,
        ball: &Ball,
        contact: Contact,
        depth: Depth,
        times: [f64; 2],
    ) -> Finding {
        let contact_at = |time| self.objects.contact_of(contact.ball, ball, contact.partner, time);
        self.close_in(ball, contact, depth, times, contact_at, |contact, [room, speed], time| {
            let acc = self.least_parting_acc(ball, contact, time, times[1]);
            match contact.partner {
                Partner::Link(index, far) => {
                    // A rope's distance d has a kink at 0, but (length² - d²) / 2 length has none.
                    let reached = 1.0 - contact.gap / self.objects.far_end(index, far).1;
                    (time_to_close(room * 0.5 * (1.0 + reached), speed * reached, acc), acc)
                }
                Partner::Line(index) if self.objects.lines[index].is_arc() => {
                    self.step_to_arc(ball, contact, index, [room, speed, acc], [time, times[1]])
                }
                _ => (time_to_close(room, speed, acc), acc),
            }
        })
    }

    /// `safe_step` is given a contact, its room and its speed, and the time. It returns how long the ball
    /// can safely fly, and the bound on its acceleration that this goes by.
    #[inline(always)]
    fn close_in(
        self,
        ball: &Ball,
        mut contact: Contact,
        Depth { most: depth, leeway }: Depth,
        [now, limit]: [f64; 2],
        contact_at: impl Fn(f64) -> Contact,
        safe_step: impl Fn(&Contact, [f64; 2], f64) -> (f64, f64),
    ) -> Finding {
        let noise = self.objects.noise_of(ball, contact.partner);
        let (skim, near_enough) = (SKIM_DEPTH * contact.size, noise.length.max(leeway));
        let mut time = now;
        for _ in 0..MOST_SEARCH_STEPS {
            let (room, speed) = (contact.gap + depth, contact.parting_speed());
            let mere_graze = speed * speed < -2.0 * contact.pressing() * noise.length;
            if room <= near_enough && speed < -noise.speed && !mere_graze {
                return Finding::At(time);
            }
            // Within rounding of touching and not closing, the ball is let sink by that much.
            let (room, speed) =
                if room <= noise.length { (noise.length, speed.max(0.0)) } else { (room, speed) };
            let (mut step, acc) = safe_step(&contact, [room, speed], time);
            if speed * speed < -2.0 * acc * skim {
                let likely = time_to_close(room, speed, -contact.pressing());
                step = step.max(likely.min(time_to_close(skim, speed, acc)));
            }
            if time + step >= limit {
                return Finding::Never;
            }
            if time + step == time && contact.parting_speed() < -noise.speed {
                return Finding::At(time);
            }
            time += step;
            contact = contact_at(time);
            self.budget.spend(1);
        }
        Finding::NotBefore(time)
    }

    /// How long a ball with so much `room` to an arc can safely fly. `acc` bounds its acceleration
    /// away from the tangent, and the same is returned for the arc's bend.
    fn step_to_arc(
        self,
        ball: &Ball,
        contact: &Contact,
        index: LineHandle,
        [room, speed, acc]: [f64; 3],
        [time, limit]: [f64; 2],
    ) -> (f64, f64) {
        let line = &self.objects.lines[index];
        let (pose, pos) = (line.pose(time), ball.pos_at(time));
        let level = contact.normal.dot(contact.point_by(ball, time));
        if contact.curvature > 0.0
            && line.lies_behind(&pose, contact.normal, level + SKIM_DEPTH * contact.size)
        {
            return (time_to_close(room, speed, acc), acc);
        }
        let top_acc = self.top_acc(ball, contact, time, limit);
        let top_speed = contact.vel.length() + top_acc * (limit - time);
        let head_on = time_to_close(room, -contact.vel.length(), -top_acc);
        // The arc lies outside a circle of its own radius that touches it here, and in that the
        // ball is as on a rope.
        let hollow = line.radius() - line.model.half_thickness - ball.radius;
        if hollow > contact.gap.max(0.0) {
            let (reached, acc) =
                (1.0 - contact.gap / hollow, -top_acc - top_speed * top_speed / hollow);
            return (
                time_to_close(room * 0.5 * (1.0 + reached), speed * reached, acc).max(head_on),
                acc,
            );
        }
        // A ball that does not fit in can only reach the ends.
        let farther = line.ends(&pose).map(|end| end.distance(pos));
        let to_other = farther[0].max(farther[1]) - line.model.half_thickness - ball.radius;
        let wait = time_to_close(room, speed, acc).min(to_other.max(room) / top_speed);
        (if hollow > 0.0 { head_on } else { wait.max(head_on) }, acc)
    }

    /// The first time before `limit` at which a ball has come clear of a line that lets it pass.
    pub fn search_exit(self, slot: BallHandle, partner: Partner, now: f64, limit: f64) -> Finding {
        let mut time = now;
        for _ in 0..MOST_SEARCH_STEPS {
            let contact = self.objects.contact(slot, partner, time);
            let step_length = TANGLE_DEPTH * contact.size;
            // A ball that has only just entered is not clear, though its gap may round to zero.
            if contact.gap >= if contact.parting_speed() > 0.0 { 0.0 } else { step_length } {
                return Finding::At(time);
            }
            let way_out = (-contact.gap).max(step_length);
            time += time_to_close(
                way_out,
                -contact.vel.length(),
                -self.top_acc(&self.objects.balls[slot], &contact, time, limit),
            );
            if time >= limit {
                return Finding::Never;
            }
            self.budget.spend(1);
        }
        Finding::NotBefore(time)
    }

    /// A bound from below on the acceleration away from the contact's present tangent.
    fn least_parting_acc(self, ball: &Ball, contact: &Contact, time: f64, limit: f64) -> f64 {
        if let Partner::Link(index, far) = contact.partner {
            let acc = contact.acc.length();
            let speed = contact.vel.length() + acc * (limit - time);
            return -acc - speed * speed / self.objects.far_end(index, far).1;
        }
        let Some(line) = self.objects.moving_line(contact.partner, time) else {
            return contact.normal.dot(contact.acc);
        };
        if line.top_spin(self.objects.clock.span) > 0.0 {
            return -self.top_acc(ball, contact, time, limit);
        }
        let shaking = line.model.shake_amplitude * line.model.shake_rate.powi(2);
        contact.normal.dot(ball.acc - line.carried_by(time)[1]) - contact.normal.dot(shaking).abs()
    }

    /// A bound from above on the ball's acceleration as the other thing sees it.
    fn top_acc(self, ball: &Ball, contact: &Contact, time: f64, limit: f64) -> f64 {
        let Some(line) = self.objects.moving_line(contact.partner, time) else {
            return contact.acc.length();
        };
        let pose = line.pose(time);
        let (spin, left) = (line.top_spin(self.objects.clock.span), limit - time);
        let [carried, pushed] = line.carried_by(time);
        let own = ball.acc.distance(pushed);
        let speed = ball.vel_at(time).distance(carried) + own * left + line.shake_top_speed();
        let arm = ball.pos_at(time).distance(pose.pivot) + speed * left;
        let shaking = line.shake_top_speed() * line.model.shake_rate;
        own + shaking + 2.0 * spin * speed + (spin * spin + pose.spin_acc.abs()) * arm
    }
}
