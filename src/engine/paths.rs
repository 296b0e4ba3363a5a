//! Each ball's parabola, who is awake, and whose path has changed.

mod carry;
mod drag;
mod governor;
mod launch;
mod medium;
mod roster;
mod stall;
mod tally;
mod wake;

use super::books::{Books, Ledger, Passage};
use super::collide::{BroadPhase, Leg, Shelf, View, look_ahead};
use super::forces::Field;
use super::handle::{BallHandle, GateHandle};
use super::motion::Motion;
use super::objects::{NO_TALLY, Objects, Role, drop_violent_plan};
use super::parallel;
use super::scratch::Scratch;
use super::tolerance::GRAIN_MARGIN;
use crate::math::Vec2;
pub use governor::slowed_to;
use launch::Launch;
use medium::Guided;
pub use tally::Tally;

#[derive(Clone, Debug, Default)]
pub struct Paths {
    /// The balls that are being computed.
    pub awake: Vec<BallHandle>,
    /// The balls that need a new forecast.
    pub changed: Vec<BallHandle>,
    /// Balls that were seen to overlap something.
    pub tangled: Vec<BallHandle>,
    /// What the solver of machines has to look at before time goes on.
    pub stirred: Vec<BallHandle>,
    /// What it has seen to overlap something, or to be off its joints.
    pub askew: Vec<BallHandle>,
    /// The grains that the piles have yet to take in.
    pub newcomers: Vec<Newcomer>,
    /// The balls that are gone, but keep their places to the end of the slice.
    pub drained: Vec<BallHandle>,
    /// That of the slice which the lines of bodies have been filed for.
    carried_span: f64,
    pub launch: Scratch<Launch>,
    tallies: Scratch<Vec<(BallHandle, Tally)>>,
    /// In the order of their slots.
    guided: Scratch<Vec<Guided>>,
}

impl Paths {
    /// For running events on a copy of the world. Its lists then have only what those add.
    pub fn branch(&self) -> Self {
        let mut branch = Self::default();
        (*branch.tallies).clone_from(&self.tallies);
        branch
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Newcomer {
    pub ball: BallHandle,
    /// If not, it has just become a grain.
    pub has_woken: bool,
}

/// What it takes to change a path. The piles and the calendar are beyond its reach.
pub struct Step<'a> {
    pub objects: &'a mut Objects,
    pub books: &'a mut Books,
    pub broad: &'a mut BroadPhase,
    pub field: &'a mut Field,
    pub paths: &'a mut Paths,
}

impl Step<'_> {
    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View { objects: self.objects, broad: self.broad, budget: &self.books.budget }
    }

    /// A ball's acceleration when nothing touches it.
    pub fn free_fall(&self, slot: BallHandle) -> Vec2 {
        self.field.free_fall(slot, self.objects.laws.gravity, self.objects.held())
    }

    /// Asks for a new forecast once the present event has been dealt with.
    pub fn look_again(&mut self, slot: BallHandle) {
        // Events involve few balls. In the rare long list a double entry only costs a forecast.
        const RECENT: usize = 32;
        if !self.paths.changed.iter().rev().take(RECENT).any(|&listed| listed == slot) {
            self.paths.changed.push(slot);
        }
    }

    /// Brings a ball up to `time` and starts a new path there with the motion of `body`.
    pub fn redirect(&mut self, slot: BallHandle, body: Motion, time: f64) {
        if self.objects.balls[slot].role == Role::Fixed {
            return;
        }
        self.bring_up_to(slot, time);
        let ball = &mut self.objects.balls[slot];
        if self.books.reporting {
            self.books.jolted.push((slot, ball.motion_at(time)));
        }
        (ball.vel, ball.spin) = (body.vel, body.spin);
        if ball.role == Role::Grain {
            drop_violent_plan(ball, self.objects.clock.span);
        }
        ball.path_version = ball.path_version.wrapping_add(1);
        self.look_again(slot);
    }

    #[inline(always)]
    pub fn bring_up_to(&mut self, slot: BallHandle, time: f64) {
        let (gravity, held) = (self.objects.laws.gravity, self.objects.held());
        let free_fall = || self.field.free_fall(slot, gravity, held);
        self.books.ledger.book_pushes(self.field.pushes_on(slot), &self.objects.balls[slot], time);
        self.books.ledger.advance(&mut self.objects.balls[slot], time, free_fall);
    }

    /// Holds a ball where it is for the rest of the slice.
    pub fn halt(&mut self, slot: BallHandle, time: f64) {
        self.redirect(slot, Motion::default(), time);
        self.objects.balls[slot].stop();
    }

    /// Gives a ball the proxy for its path from `now`.
    #[inline(always)]
    pub fn fit_proxy_to_path(&mut self, slot: BallHandle, now: f64) -> Leg {
        let ball = &self.objects.balls[slot];
        if self.broad.swift.holds(slot)
            && let Some(leg) = self.broad.keep_swift(slot, ball, now, self.objects.clock.span)
        {
            return leg;
        }
        let (area, until) = look_ahead(ball, now, self.objects.clock.span);
        let proxy = self.broad.chart.proxy(area);
        if ball.solid {
            self.broad.move_ball(slot, proxy);
        }
        Leg { slot, proxy, now, until }
    }

    /// Gives a ball a proxy for between two slices, or for as long as it keeps still.
    pub fn fit_proxy_in_place(&mut self, slot: BallHandle) {
        let ball = &self.objects.balls[slot];
        let shelf = match ball.role {
            Role::Exact if !ball.asleep => Shelf::Exact,
            Role::Grain if !ball.asleep => Shelf::Grains,
            _ => Shelf::Still,
        };
        if ball.solid {
            let proxy = self.broad.chart.proxy(ball.outline(0.0, GRAIN_MARGIN));
            self.broad.shelve(slot, proxy, shelf);
        }
    }

    /// Balls that wake are listed last, but sharing out the work needs them in order.
    pub fn sort_awake(&mut self) {
        if !self.paths.awake.is_sorted() {
            self.paths.awake.sort();
        }
    }

    /// Moves everything to `reached` seconds into the slice, where the next one starts.
    pub fn commit(&mut self, reached: f64, world_time: f64) {
        self.sort_awake();
        let (gravity, held) = (self.objects.laws.gravity, self.objects.held());
        let ledgers =
            parallel::share(self.objects.balls.pieces(&self.paths.awake), |(slots, mut balls)| {
                let mut ledger = Ledger::default();
                for &slot in slots {
                    let ball = &mut balls[slot];
                    ledger.book_pushes(self.field.pushes_on(slot), ball, reached);
                    ledger.advance(ball, reached, || self.field.free_fall(slot, gravity, held));
                    (ball.since, ball.tally) = (0.0, NO_TALLY);
                }
                ledger
            });
        ledgers.iter().for_each(|ledger| self.books.ledger.join(ledger));
        self.book_lifting();
        self.paths.tallies.clear();
        self.broad.swift.end_slice(reached);

        for &index in
            self.objects.lively_lines.iter().chain(self.objects.player.as_ref().map(|p| &p.line))
        {
            self.objects.lines[index].end_slice(reached, self.objects.clock.span, world_time);
        }
        self.objects.clock.slice_start = world_time;
    }

    /// Books the work that keeps the held ball weightless through a slice.
    pub fn book_lifting(&mut self) {
        let Some(hand) = &mut self.objects.hand else { return };
        let ball = &self.objects.balls[hand.ball];
        let weight = self.field.free_fall(hand.ball, self.objects.laws.gravity, None) * ball.mass;
        self.books.ledger.hand -=
            weight.dot(ball.pos - std::mem::replace(&mut hand.from, ball.pos));
    }

    /// `slot` is `None` for the player.
    pub fn note_passage(
        &mut self,
        slot: Option<BallHandle>,
        gate: GateHandle,
        time: f64,
        downwards: bool,
    ) {
        let body = slot.and_then(|slot| self.objects.balls[slot].body());
        self.books.passages.push(Passage {
            part: self.objects.gates[gate].model.part,
            serial: slot.filter(|_| body.is_none()).map(|slot| self.objects.serials[slot]),
            body: body.map(|body| body.pieces.start as u32),
            time: self.objects.clock.slice_start + time,
            downwards,
        });
    }
}
