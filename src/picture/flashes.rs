//! A burst of light at each impact.

use std::collections::VecDeque;

use glam::DVec2;

use super::palette::{WHITE, is_light, mix};
use super::{Canvas, Picture, Shape, Sheet};
use crate::world::{Collision, Obstacle};

const SECONDS: f64 = 0.3;
/// Time is cut into slots, and of each only the hardest impacts are kept. So a crowd costs little,
/// and which they are does not depend on when the recording began.
const SLOT_SECONDS: f64 = 1.0 / 60.0;
const MOST_IN_A_SLOT: usize = 12;
/// A picture may be of a moment this many seconds before the latest impact.
const LONGEST_TICK: f64 = 1.0;
/// The impulse of the brightest flash, as a share of the momentum of a typical ball.
const FULL_IMPULSE: f64 = 0.6;
/// Fainter ones would only make a rolling ball flicker.
const FAINTEST: f64 = 0.08;
/// How far the light and the sparks of the brightest reach, in [`Sheet::gauge`].
const REACH: f64 = 3.2;
/// The degrees from the normal at which sparks fly, and how far each gets.
const SPARKS: [(f64, f64); 6] =
    [(-84.0, 1.0), (-58.0, 0.75), (-28.0, 0.9), (24.0, 0.8), (55.0, 1.0), (82.0, 0.85)];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flashes {
    pub wanted: bool,
    /// Oldest first.
    all: VecDeque<Flash>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Flash {
    time: f64,
    point: DVec2,
    normal: DVec2,
    impulse: f64,
    /// What it takes its colour from.
    first: Obstacle,
}

impl Flash {
    fn slot(&self) -> i64 {
        (self.time / SLOT_SECONDS).floor() as i64
    }
}

impl Flashes {
    /// How many seconds back a recording has to begin.
    pub fn reach(&self) -> f64 {
        if self.wanted { SECONDS + SLOT_SECONDS } else { 0.0 }
    }

    pub fn forget_after(&mut self, time: f64) {
        self.all.retain(|flash| flash.time <= time);
    }

    pub fn note(&mut self, collision: &Collision) {
        if !self.wanted {
            return;
        }
        let Collision { time, point, normal, push, first, .. } = *collision;
        let (flash, oldest) = (
            Flash { time, point, normal, impulse: push.abs(), first },
            time - SECONDS - LONGEST_TICK,
        );
        self.all.drain(..self.all.partition_point(|flash| flash.time < oldest));
        self.all.push_back(flash);
        let slot = self.all.iter().enumerate().rev().take_while(|it| it.1.slot() == flash.slot());
        if slot.clone().count() > MOST_IN_A_SLOT
            && let Some((weakest, _)) = slot.min_by(|a, b| a.1.impulse.total_cmp(&b.1.impulse))
        {
            self.all.remove(weakest);
        }
    }

    pub(super) fn draw(&self, picture: &Picture, sheet: Sheet, canvas: &mut impl Canvas) {
        let (look, gauge) = (sheet.look, sheet.gauge());
        let full = FULL_IMPULSE * look.proportions.usual_mass * look.proportions.speed;
        let is_on_light = is_light(look.palette.background);
        for flash in self.all.iter().filter(|_| self.wanted) {
            let (age, strength) = ((picture.time - flash.time) / SECONDS, flash.impulse / full);
            if !(0.0..1.0).contains(&age) || strength < FAINTEST {
                continue;
            }
            let own = match flash.first {
                Obstacle::Ball(id) => picture.ball(id).map(|ball| look.color_of(ball)),
                Obstacle::Line(id) => picture.body(id).map(|body| look.color_of_body(body)),
                _ => None,
            };
            let (own, strength) = (own.unwrap_or(look.palette.line), strength.min(1.0));
            let color = if is_on_light { own } else { mix(own, WHITE, 0.45) };
            let (reach, left) = (REACH * gauge * strength.sqrt(), 1.0 - age);
            // It leaps out, and then slows down.
            let spread = 1.0 - left * left;
            // On a light ground, a wide patch of colour would look like a stain.
            let outer = if is_on_light { mix(own, WHITE, 0.7) } else { color };
            for (color, size) in [(outer, 0.65 + 0.35 * spread), (WHITE, 0.55 * left)] {
                let light = Shape::halo(flash.point, size * reach, color);
                canvas.shape(light.faded(strength * left * left));
            }
            for (degrees, share) in SPARKS {
                let way = flash.normal.rotate(DVec2::from_angle(degrees.to_radians()));
                let at = |along: f64| flash.point + way * (along * share * reach);
                let (tail, tip) = (at(0.2 + 0.75 * spread), at(0.45 + 0.55 * spread));
                let spark = Shape::stroke(tail, tip, 0.18 * gauge * left.sqrt(), color);
                canvas.shape(spark.faded((2.0 * strength * left).min(1.0)));
            }
        }
    }
}
