//! An emitter's rhythm and random numbers.

use oorandom::Rand64;

use crate::math::direction;
use crate::model::{BallModel, EmitterModel, mixed};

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

    /// What it becomes `now`, when its emitter has been changed from `old` to `new`.
    pub fn succeeded_by(&self, part: u32, [old, new]: [&EmitterModel; 2], now: f64) -> Self {
        if old == new {
            return Self { part, ..self.clone() };
        }
        // A higher rate or an earlier start need not wait for the ball that was due.
        let due = if now > old.start { self.model.start.min(now + 1.0 / new.rate) } else { now };
        let model = EmitterModel {
            start: due.max(new.start),
            emitted: mixed(old.emitted, new.emitted, self.model.emitted),
            tries: mixed(old.tries, new.tries, self.model.tries),
            ..new.clone()
        };
        Self::new(part, &model, now)
    }

    /// Whether balls have lately been left out for lack of room.
    pub fn is_blocked(&self, now: f64) -> bool {
        now < self.blocked_until && !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.model.limit.is_some_and(|limit| self.model.emitted >= limit)
    }

    pub fn draw(&mut self) -> BallModel {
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
    pub fn move_on(&mut self, found_room: bool) {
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
