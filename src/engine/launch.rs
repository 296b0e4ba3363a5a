//! The start of a slice: every ball that is awake gets a pen, and then a forecast.
//!
//! These two passes, and the one that ends the slice, are all that a ball costs while it meets
//! nothing. Each ball is dealt with by itself, so they are shared among threads.

use fearless_simd::dispatch;

use super::ball::{Ball, Role};
use super::crew::{self, PIECE, Stretch};
use super::forecast::{Outlook, Scope, look_along};
use super::index::Roll;
use super::neighbours::Shelf;
use super::slots::{BySlot, Slot};
use super::{Engine, pile};

/// A ball with a forecast of its own takes several times as long as the others.
const WARY_PIECE: usize = PIECE / 4;

#[derive(Debug, Default)]
pub struct Launch {
    /// How many of the balls that are awake it has seen.
    seen: usize,
    pub grains: Vec<Slot>,
    /// The exact balls that have more to look out for than what their pens overlap.
    pub special: Vec<Slot>,
}

/// What one share of the launch has found.
struct Piece {
    exact_pens: Roll,
    grain_pens: Roll,
    grains: Vec<Slot>,
    special: Vec<Slot>,
}

impl Engine {
    /// Lets every ball without supports fall freely, and draws all pens.
    pub(super) fn launch_balls(&mut self) {
        self.sort_awake();
        let mut balls = std::mem::replace(&mut self.balls, BySlot(Vec::new()));
        let lists = crew::share(
            balls.pieces(&self.awake),
            |(slots, balls)| dispatch!(self.simd, _ => self.launch_piece(slots, balls)),
        );
        self.balls = balls;
        let launch = &mut *self.launch;
        launch.seen = self.awake.len();
        launch.grains.clear();
        launch.special.clear();
        let (mut exact_pens, mut grain_pens): (Vec<_>, Vec<_>) = lists
            .into_iter()
            .map(|piece| {
                launch.grains.extend(piece.grains);
                launch.special.extend(piece.special);
                (piece.exact_pens, piece.grain_pens)
            })
            .unzip();
        self.neighbours.pen_all(&mut exact_pens, &mut grain_pens);
    }

    #[inline(always)]
    fn launch_piece(&self, slots: &[Slot], mut balls: Stretch<Ball>) -> Piece {
        let (span, neighbours, chart) = (self.span, &self.neighbours, self.neighbours.chart);
        let (walled, gated) = (self.laws.walls.is_some(), !self.gates.0.is_empty());
        let (mut grains, mut special) = (Vec::new(), Vec::new());
        let (mut exact_pens, mut grain_pens) = (neighbours.exact.roll(), neighbours.grains.roll());
        exact_pens.reserve(slots.len());
        grain_pens.reserve(slots.len());
        for &slot in slots {
            let ball = &mut balls[slot];
            if ball.role == Role::Grain {
                grains.push(slot);
                if ball.solid {
                    grain_pens.add(slot, chart.pen(pile::grain_pen(ball, span)));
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
            if ball.solid {
                let (area, until) = look_along(ball, [ball.pos, ball.vel], 0.0, 0.0, span);
                exact_pens.add(slot, chart.pen(area));
                is_plain &= until == span;
            } else {
                let is_near_wall =
                    || !neighbours.lines_in(ball.sweep(0.0, span).grown(ball.radius)).is_empty();
                is_plain &= !(gated || (walled && is_near_wall()));
            }
            if !is_plain {
                special.push(slot);
            }
        }
        Piece { exact_pens, grain_pens, grains, special }
    }

    /// Adds the balls that have woken since the launch to its lists.
    pub(super) fn launch_late_risers(&mut self) {
        while let Some(&slot) = self.awake.get(self.launch.seen) {
            self.launch.seen += 1;
            if self.balls[slot].role == Role::Grain {
                self.launch_grain(slot);
            } else {
                self.pen_where_it_is(slot);
                self.launch.special.push(slot);
            }
        }
        self.neighbours.tidy();
    }

    pub(super) fn launch_grain(&mut self, slot: Slot) {
        let ball = &self.balls[slot];
        if ball.solid {
            let pen = self.neighbours.chart.pen(pile::grain_pen(ball, self.span));
            self.neighbours.shelve(slot, pen, Shelf::Grains);
        }
        self.launch.grains.push(slot);
    }

    /// Fills the calendar with each ball's first event.
    pub(super) fn forecast_all(&mut self) {
        let exact =
            self.launch.special.iter().filter(|&&slot| self.balls[slot].role == Role::Exact);
        let wary: Vec<_> =
            exact.map(|&slot| (slot, Scope::Bonds)).chain(self.pile.lookouts()).collect();
        let wary: Vec<_> =
            wary.into_iter().map(|(slot, scope)| (self.pen_path(slot, 0.0), scope)).collect();
        self.neighbours.tidy();

        let shares = self.neighbours.exact.shares(PIECE).map(|share| (share, &wary[..0]));
        let pieces = wary.chunks(WARY_PIECE).map(|wary| (0..0, wary)).chain(shares);
        let worth_sharing = self.neighbours.exact.len() + wary.len() > PIECE;
        let mut outlooks = crew::share_if(worth_sharing, pieces, |(share, wary)| {
            let mut outlook = Outlook::default();
            self.forecast_pairs(share, &mut outlook);
            wary.iter().for_each(|&(path, scope)| self.forecast(path, scope, &mut outlook));
            outlook
        });
        if !self.gates.0.is_empty() {
            let mut outlook = Outlook::default();
            self.forecast_gates(&mut outlook);
            outlooks.push(outlook);
        }
        self.events.open(self.span, outlooks.iter().map(|outlook| outlook.events.len()).sum());
        outlooks.iter_mut().for_each(|outlook| self.take_in(outlook));
    }
}
