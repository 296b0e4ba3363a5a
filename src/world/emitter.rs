//! Emitters, which add their balls between two ticks.

use oorandom::Rand64;

use super::World;
use crate::math::direction;
use crate::model::{BallModel, EmitterModel, Label, MOST_BALLS, PartModel};

/// A ball that is due within this share of a tick is due now, but for rounding.
const ON_TIME: f64 = 1e-6;
/// Places that are tried in a tick before a nozzle counts as blocked.
const MOST_TRIES: u32 = 8;

/// The state of an emitter.
#[derive(Clone, Debug, PartialEq)]
pub struct Nozzle {
    /// The tick at which the next ball is wanted.
    due: f64,
    random: Rand64,
}

impl World {
    pub(super) fn emit(&mut self) {
        if self.cast.parts.is_empty() {
            return;
        }
        let mut parts = std::mem::take(&mut self.cast.parts);
        for part in &mut parts {
            if let PartModel::Emitter(model) = &part.model {
                let fresh = || Nozzle { due: 0.0, random: Rand64::new(model.seed.into()) };
                self.emit_from(model, part.nozzle.get_or_insert_with(fresh), &mut part.count);
            }
        }
        self.cast.parts = parts;
    }

    fn emit_from(&mut self, model: &EmitterModel, nozzle: &mut Nozzle, count: &mut i64) {
        let (now, tick_rate) = (self.ticks() as f64, f64::from(self.engine.laws.rate));
        // A nozzle that was blocked does not make up for it.
        let earliest = if nozzle.due <= now - 1.0 { now } else { nozzle.due };
        nozzle.due = earliest.max(model.start * tick_rate);
        let mut tries = 0;
        while nozzle.due <= now + ON_TIME
            && tries < MOST_TRIES
            && model.limit.is_none_or(|limit| count.unsigned_abs() < limit)
            && (self.cast.members.len() as u64) < MOST_BALLS
        {
            let ball = nozzle.draw(model);
            if !self.engine.has_room_for(&ball) {
                tries += 1;
                continue;
            }
            let turn = (*count as usize).checked_rem(model.colors.len());
            let label = Label { name: None, color: turn.map(|turn| model.colors[turn]) };
            self.engine.ledger.parts += self.admit(&ball, label);
            (nozzle.due, *count, tries) = (nozzle.due + tick_rate / model.rate, *count + 1, 0);
        }
    }
}

impl Nozzle {
    fn draw(&mut self, model: &EmitterModel) -> BallModel {
        let [size, across, turn] = [(); 3].map(|()| self.random.rand_float());
        let usual = model.ball;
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
}
