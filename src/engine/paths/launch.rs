//! The start of a slice: every ball that is awake gets a proxy, and then a forecast.
//!
//! These two passes, and the one that ends the slice, are all that a ball costs while it meets
//! nothing. Each ball is dealt with by itself, so they are shared among threads.

use fearless_simd::dispatch;
use prefetch_index::prefetch_index;

use super::Step;
use crate::engine::collide::{Roll, Shelf, look_along};
use crate::engine::handle::{BallHandle, Handle};
use crate::engine::objects::{Ball, FETCH_AHEAD, Role, grain_reach};
use crate::engine::parallel;
use crate::engine::parallel::Stretch;
use crate::engine::tolerance::GRAIN_MARGIN;

#[derive(Debug, Default)]
pub struct Launch {
    /// How many of the balls that are awake it has seen.
    seen: usize,
    pub grains: Vec<BallHandle>,
    /// The exact balls that have more to look out for than what their proxies overlap.
    pub special: Vec<BallHandle>,
}

/// What one share of the launch has found.
struct Piece {
    exact_proxies: Roll,
    grain_proxies: Roll,
    grains: Vec<BallHandle>,
    special: Vec<BallHandle>,
}

impl Step<'_> {
    /// Lets every ball without supports fall freely, and draws all proxies.
    pub fn launch_balls(&mut self) {
        self.sort_awake();
        let mut balls = std::mem::take(&mut self.objects.balls);
        let lists = parallel::share(
            balls.pieces(&self.paths.awake),
            |(slots, balls)| dispatch!(self.broad.simd, _ => self.launch_piece(slots, balls)),
        );
        self.objects.balls = balls;
        let launch = &mut *self.paths.launch;
        launch.seen = self.paths.awake.len();
        launch.grains.clear();
        launch.special.clear();
        let (mut exact_proxies, mut grain_proxies): (Vec<_>, Vec<_>) = lists
            .into_iter()
            .map(|piece| {
                launch.grains.extend(piece.grains);
                launch.special.extend(piece.special);
                (piece.exact_proxies, piece.grain_proxies)
            })
            .unzip();
        self.broad.move_all(&mut exact_proxies, &mut grain_proxies);
    }

    #[inline(always)]
    fn launch_piece(&self, slots: &[BallHandle], mut balls: Stretch<Ball>) -> Piece {
        let (span, broad, chart) = (self.objects.clock.span, &self.broad, self.broad.chart);
        let (walled, gated) = (self.objects.laws.walls.is_some(), !self.objects.gates.is_empty());
        let (mut grains, mut special) = (Vec::new(), Vec::new());
        let (mut exact_proxies, mut grain_proxies) = (broad.exact.roll(), broad.grains.roll());
        exact_proxies.reserve(slots.len());
        grain_proxies.reserve(slots.len());
        for &slot in slots {
            let ball = &mut balls[slot];
            if ball.role == Role::Grain {
                grains.push(slot);
                if ball.solid {
                    grain_proxies.add(slot, chart.proxy(grain_reach(ball, span)));
                }
                continue;
            }
            if ball.bonds.is_some() {
                ball.drop_empty_bonds();
            }
            if ball.supports().is_empty() {
                ball.accelerate(self.free_fall(slot), 0.0);
            }
            let mut is_plain = ball.bonds.is_none();
            if broad.swift.holds(slot) {
                is_plain = false;
            } else if ball.solid {
                let (area, until) = look_along(ball, [ball.pos, ball.vel], 0.0, 0.0, span);
                exact_proxies.add(slot, chart.proxy(area));
                is_plain &= until == span;
            } else {
                let is_near_wall =
                    || !broad.lines_in(ball.sweep(0.0, span).grown(ball.radius)).is_empty();
                is_plain &= !(gated || (walled && is_near_wall()));
            }
            if !is_plain {
                special.push(slot);
            }
        }
        Piece { exact_proxies, grain_proxies, grains, special }
    }

    /// Gives the balls of a gas proxies again, if they have none.
    pub fn file_forgotten_balls(&mut self) {
        if self.broad.has_forgotten {
            let mut rolls = parallel::share(self.paths.awake.chunks(parallel::PIECE), |slots| {
                let (balls, chart) = (&self.objects.balls, self.broad.chart);
                let mut roll = self.broad.exact.roll();
                roll.reserve(slots.len());
                for &slot in slots {
                    prefetch_index(balls.as_slice(), slot.index() + FETCH_AHEAD);
                    roll.add(slot, chart.proxy(balls[slot].outline(0.0, GRAIN_MARGIN)));
                }
                roll
            });
            self.broad.move_all(&mut rolls, &mut []);
        }
    }

    /// Adds the balls that have woken since the launch to its lists.
    pub fn launch_late_risers(&mut self) {
        while let Some(&slot) = self.paths.awake.get(self.paths.launch.seen) {
            self.paths.launch.seen += 1;
            if self.objects.balls[slot].role == Role::Grain {
                self.launch_grain(slot);
            } else {
                self.fit_proxy_in_place(slot);
                self.paths.launch.special.push(slot);
            }
        }
        self.broad.tidy();
    }

    pub fn launch_grain(&mut self, slot: BallHandle) {
        let ball = &self.objects.balls[slot];
        if ball.solid {
            let proxy = self.broad.chart.proxy(grain_reach(ball, self.objects.clock.span));
            self.broad.shelve(slot, proxy, Shelf::Grains);
        }
        self.paths.launch.grains.push(slot);
    }
}
