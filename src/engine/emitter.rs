//! Emitters. Each ball comes at its own instant, so the tick has no say in how many there are.

use oorandom::Rand64;

use super::Engine;
use super::slots::Slot;
use super::tolerance::SAME_INSTANT;
use crate::math::{Rect, direction};
use crate::model::{BallModel, EmitterModel, MOST_BALLS};

/// A ball that is due within this share of a tick of a slice's start is due then, but for rounding.
const ON_TIME: f64 = 1e-6;
/// Places that are tried for a ball before it has to wait.
const MOST_TRIES: u32 = 8;
/// Seconds that it then waits, unless the next ball would be due sooner.
const WAIT: f64 = 1.0 / 60.0;
/// Seconds for which a nozzle counts as blocked after it has lost a ball's turn, so that one which
/// is blocked on and off does not flicker.
const BLOCKED_FOR: f64 = 0.5;
/// The size, the place across the nozzle, and the direction.
const NUMBERS_A_TRY: usize = 3;

/// The state of an emitter. Times are from the start of the world.
#[derive(Clone, Debug)]
pub struct Nozzle {
    pub part: u32,
    /// Its `start`, `emitted` and `tries` are kept up to date: `start` is the time of the next try.
    pub model: EmitterModel,
    random: Rand64,
    /// When the ball that it has found no room for yet was due.
    waiting_since: Option<f64>,
    blocked_until: f64,
}

/// A ball that an emitter has made.
#[derive(Clone, Copy, Debug)]
pub struct Birth {
    pub part: u32,
    pub slot: Slot,
    pub serial: u64,
}

impl Nozzle {
    pub fn new(part: u32, model: &EmitterModel, now: f64) -> Self {
        Self {
            part,
            model: EmitterModel { start: model.start.max(now), ..model.clone() },
            random: skipped(Rand64::new(model.seed.into()), model.tries * NUMBERS_A_TRY as u64),
            waiting_since: None,
            blocked_until: 0.0,
        }
    }

    #[cfg(feature = "cli")]
    pub fn for_part(self, part: u32) -> Self {
        Self { part, ..self }
    }

    /// Whether balls have lately been left out for lack of room.
    pub fn is_blocked(&self, now: f64) -> bool {
        now < self.blocked_until && !self.is_spent()
    }

    fn is_spent(&self) -> bool {
        self.model.limit.is_some_and(|limit| self.model.emitted >= limit)
    }

    fn draw(&mut self) -> BallModel {
        let [size, across, turn] = [(); NUMBERS_A_TRY].map(|()| self.random.rand_float());
        self.model.tries += 1;
        let (model, usual) = (&self.model, self.model.ball);
        let radius = usual.radius + (model.max_radius - usual.radius) * size;
        BallModel {
            pos: usual.pos + model.heading().perp() * (model.width * (across - 0.5)),
            vel: direction(model.spread * (turn - 0.5)).rotate(usual.vel),
            radius,
            // All are of the same stuff.
            mass: usual.mass * (radius / usual.radius).powi(2),
            ..usual
        }
    }

    /// Sets the time of the next try. A nozzle that has had to wait does not make up for it.
    fn move_on(&mut self, found_room: bool) {
        let (now, period) = (self.model.start, 1.0 / self.model.rate);
        if found_room {
            (self.model.start, self.waiting_since) = (now + period, None);
            self.model.emitted += 1;
        } else {
            self.model.start = now + period.min(WAIT);
            if self.model.start - *self.waiting_since.get_or_insert(now) > 0.5 * period {
                self.blocked_until = now + BLOCKED_FOR;
            }
        }
    }
}

/// The generator after so many numbers. Its state steps as x -> a x + c, and such steps can be
/// doubled.
fn skipped(random: Rand64, mut numbers: u64) -> Rand64 {
    let (mut state, stream) = random.state();
    let [mut c, a_plus_c] = [0, 1].map(|from| {
        let mut probe = Rand64::from_state((from, stream));
        probe.rand_u64();
        probe.state().0
    });
    let mut a = a_plus_c.wrapping_sub(c);
    while numbers > 0 {
        if numbers % 2 == 1 {
            state = a.wrapping_mul(state).wrapping_add(c);
        }
        (a, c, numbers) = (a.wrapping_mul(a), a.wrapping_mul(c).wrapping_add(c), numbers / 2);
    }
    Rand64::from_state((state, stream))
}

impl Engine {
    /// Adds the balls that are due as a slice starts.
    pub(super) fn emit_due_balls(&mut self) {
        let now = self.slice_start + ON_TIME * self.tick_seconds;
        for nozzle in 0..self.nozzles.len() {
            while self.nozzles[nozzle].model.start <= now && !self.nozzles[nozzle].is_spent() {
                if let Some(ball) = self.find_room(nozzle, 0.0) {
                    let slot = self.add_ball(&ball);
                    self.note_birth(nozzle, slot);
                }
            }
        }
    }

    /// The time in the slice at which the next ball is due, and its nozzle.
    pub(super) fn next_birth(&self) -> Option<(f64, usize)> {
        let live = self.nozzles.iter().enumerate().filter(|(_, nozzle)| !nozzle.is_spent());
        let times = live.map(|(index, nozzle)| (nozzle.model.start - self.slice_start, index));
        let due = times.filter(|(time, _)| *time < self.span - ON_TIME * self.tick_seconds);
        due.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Adds a ball in the middle of a slice.
    pub(super) fn emit_in_flight(&mut self, nozzle: usize, time: f64) {
        let Some(model) = self.find_room(nozzle, time) else { return };
        let slot = self.store_ball(&model);
        self.field.forget(slot);
        let (free_fall, ball) = (self.free_fall(slot), &mut self.balls[slot]);
        ball.since = time;
        ball.accelerate(free_fall, 0.0);
        self.note_birth(nozzle, slot);
        self.catch_up_with_drag(slot, time);
        self.note_overlaps_at(slot, time, model.passing);
        self.look_again(slot);
    }

    fn find_room(&mut self, nozzle: usize, time: f64) -> Option<BallModel> {
        let tries = if (self.ball_count() as u64) < MOST_BALLS { MOST_TRIES } else { 0 };
        let ball = (0..tries).find_map(|_| {
            let ball = self.nozzles[nozzle].draw();
            self.has_room_for(&ball, time).then_some(ball)
        });
        self.nozzles[nozzle].move_on(ball.is_some());
        ball
    }

    /// Whether a new ball would be clear of all others, or just touch them.
    fn has_room_for(&self, ball: &BallModel, time: f64) -> bool {
        let near = self.neighbours.balls_in(Rect::spanning(ball.pos, ball.pos).grown(ball.radius));
        let mut near = near.into_iter().map(|them| &self.balls[them]);
        let reach = (1.0 - SAME_INSTANT) * ball.radius;
        !ball.solid || near.all(|them| them.pos_at(time).distance(ball.pos) >= them.radius + reach)
    }

    fn note_birth(&mut self, nozzle: usize, slot: Slot) {
        let (part, serial) = (self.nozzles[nozzle].part, self.serials[slot]);
        self.births.push(Birth { part, slot, serial });
        self.ledger.parts += self.energy_of(slot);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_numbers_is_the_same_as_drawing_them() {
        let mut drawn = Rand64::new(7);
        for numbers in 0..40 {
            assert_eq!(skipped(Rand64::new(7), numbers), drawn);
            drawn.rand_float();
        }
    }
}
