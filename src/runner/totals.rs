//! The sums over all balls that the window shows, and how often they are worth taking.

use super::account::{ROUNDING_NOISE, Scales};
use crate::world::{Account, World};

/// With more attracting or charged balls than this, adding up their energy costs about as much as
/// a tick.
const CHEAP_PAIRED_BALLS: usize = 200;
/// With more of any kind, it holds up the next tick by a millisecond.
const CHEAP_BALLS: usize = 20_000;
/// The ticks between two costly sums while the world plays.
const COSTLY_TICKS: u64 = 20;

#[derive(Clone, Copy)]
pub struct Totals {
    pub account: Account,
    pub scales: Scales,
    pub momentum: [f64; 2],
    tick: u64,
}

impl Totals {
    pub fn of(world: &World) -> Self {
        let account = world.account();
        let balls = world.balls().map(|ball| (ball.mass, ball.vel));
        let all = balls.chain(world.bodies().map(|body| (body.mass, body.vel)));
        let terms: f64 = all.map(|(mass, [x, y])| mass * (x.abs() + y.abs())).sum();
        // A total that should be zero is shown as zero, not as a flicker of tiny numbers.
        let tidy = |total: f64| if total.abs() < terms * ROUNDING_NOISE { 0.0 } else { total };
        let momentum = account.now.momentum.to_array().map(tidy);
        Self { account, scales: Scales::of(world), momentum, tick: world.ticks() }
    }

    pub fn renewed(self, world: &World, playing: bool) -> Self {
        let cheap = if world.has_pair_forces() { CHEAP_PAIRED_BALLS } else { CHEAP_BALLS };
        let may_wait = playing && world.balls().len() > cheap;
        if may_wait && world.ticks().abs_diff(self.tick) < COSTLY_TICKS {
            self
        } else {
            Self::of(world)
        }
    }
}
