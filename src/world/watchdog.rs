//! Counts a fallback when the energy account does not add up. It mends nothing: it is there so that
//! an error of which the engine knows nothing else still shows.

use super::World;
use crate::engine::{Fallback, Objects};

/// The share of the energy at play that may go unexplained. It is the thickness of a line on a plot.
const NOTICEABLE: f64 = 2e-3;
/// Links that have been overstrained spring back. Impacts may regain this many times as much.
const REBOUND: f64 = 25.0;
/// Sums of heights far from the origin are only this exact.
const SUM_ROUNDING: f64 = 1e-12;
/// A world of more balls than this is looked at only every so many ticks, since under attraction a
/// look costs as much as a tick.
const FEW_BALLS: usize = 64;
const TICKS_BETWEEN_LOOKS: u64 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct Watchdog {
    /// The most energy that has been at play.
    scale: f64,
    /// The unexplained energy that has been counted already.
    counted: f64,
    /// The lowest that the entry for impacts has been. They can only take energy.
    impacts: f64,
}

impl World {
    pub(super) fn audit(&mut self) {
        let objects = self.engine.objects();
        if objects.ball_count() > FEW_BALLS && !self.ticks().is_multiple_of(TICKS_BETWEEN_LOOKS) {
            return;
        }
        let (account, (height, lift)) = (self.account(), height_and_lift(objects));
        // Where zero height lies is arbitrary, so that energy is no measure of the scene.
        let (now, attraction) = (account.now, account.now.gravitational - height);
        let fields = attraction.abs() + now.electric.abs();
        let at_play = now.kinetic + now.rotational + now.elastic + fields + lift;
        let watchdog = &mut self.watchdog;
        watchdog.scale = watchdog.scale.max(at_play).max(account.ledger.largest());
        let allowed = NOTICEABLE * watchdog.scale + SUM_ROUNDING * height.abs();
        watchdog.impacts = watchdog.impacts.min(account.ledger.impacts);
        let gained = account.ledger.impacts - watchdog.impacts;
        if (account.unexplained() - watchdog.counted).abs().max(gained / REBOUND) > allowed {
            (watchdog.counted, watchdog.impacts) = (account.unexplained(), account.ledger.impacts);
            self.engine.books_mut().fallbacks.count(Fallback::UnexplainedEnergy);
        }
    }
}

/// The energy of the balls' height, and what it takes to lift each by its radius.
fn height_and_lift(objects: &Objects) -> (f64, f64) {
    let (gravity, strength) = (objects.laws.gravity, objects.laws.gravity.length());
    let balls = objects.movable_balls().map(|slot| &objects.balls[slot]);
    balls.fold((0.0, 0.0), |(height, lift), ball| {
        (height - ball.mass * gravity.dot(ball.pos), lift + ball.mass * strength * ball.radius)
    })
}

#[cfg(test)]
mod tests {
    use crate::{Scene, World};

    #[test]
    fn energy_from_nowhere_is_one_fallback_and_rounding_is_none() {
        for (joules, reasons) in [(1e-6, vec![]), (1.0, vec![("unexplained energy", 1)])] {
            let mut world =
                World::new(&Scene::parse("(balls: [(pos: (0, 0), vel: (5, 0))])").unwrap());
            world.opening_energy -= joules;
            (0..10).for_each(|_| world.step());
            assert_eq!(world.fallback_reasons().collect::<Vec<_>>(), reasons);
        }
    }
}
