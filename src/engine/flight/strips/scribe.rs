//! Follows the events of one strip: keeps a journal of its own, and notes all that are near a border.

use std::hash::{Hash, Hasher};

use glam::Vec2 as Point;
use rustc_hash::FxHasher;

use super::journal::{Journal, Turn};
use crate::engine::collide::{Event, Proxy};
use crate::engine::flight::borders::{Band, Extent, fingerprint};
use crate::engine::flight::event_loop::Audience;
use crate::engine::handle::{BallHandle, PerBall};
use crate::engine::objects::Ball;
use crate::engine::paths::Step;

/// What a strip can tell its neighbours.
#[derive(Debug, Default)]
pub struct Testimony {
    /// Its ground, and the footprints of its own events.
    pub reach: Extent,
    /// The footprint and the fingerprint of each event near a border, whoever's it was.
    events: Vec<(Extent, u64)>,
}

impl Testimony {
    pub fn sum_within(&self, strait: Extent) -> u64 {
        let within = self.events.iter().filter(|it| it.0.overlaps(strait));
        within.fold(0, |sum, it| sum.wrapping_add(it.1))
    }
}

pub struct Scribe<'a> {
    band: Band,
    anchors: &'a PerBall<Point>,
    journal: &'a mut Journal,
    testimony: &'a mut Testimony,
    spent: u64,
    // The rest is about the present event.
    turn: Turn,
    time: f64,
    is_ours: bool,
    /// The balls that get new proxies after it, once those are known.
    changed: Vec<BallHandle>,
    footprint: Proxy,
    outcome: FxHasher,
}

impl<'a> Scribe<'a> {
    pub fn new(
        step: &mut Step,
        band: Band,
        anchors: &'a PerBall<Point>,
        journal: &'a mut Journal,
        testimony: &'a mut Testimony,
    ) -> Self {
        journal.clear();
        testimony.events.clear();
        testimony.reach = band.ground();
        step.broad.take_trail();
        let (time, is_ours, changed, footprint, outcome) = Default::default();
        let (spent, turn) = (step.books.budget.spent(), Turn::before_all());
        Self {
            band,
            anchors,
            journal,
            testimony,
            spent,
            turn,
            time,
            is_ours,
            changed,
            footprint,
            outcome,
        }
    }

    fn tread_on(&mut self, slot: BallHandle) {
        self.footprint = self.footprint.including(Proxy::at(self.anchors[slot]));
    }

    /// Once the event is over.
    #[inline(always)]
    fn testify(&mut self, step: &mut Step) {
        let footprint = self.band.extent_of(self.footprint.including(step.broad.take_trail()));
        if self.is_ours {
            self.testimony.reach = self.testimony.reach.including(footprint);
        }
        if (0..2).any(|side| self.band.zone(side).overlaps(footprint)) {
            for &slot in self.changed.iter().chain(&step.paths.awake) {
                let Ball { pos, vel, acc, spin, role, .. } = step.objects.balls[slot];
                let path = [pos.x, pos.y, vel.x, vel.y, acc.x, acc.y, spin];
                (slot, role as u8).hash(&mut self.outcome);
                path.into_iter().for_each(|part| self.outcome.write_u64(part.to_bits()));
            }
            self.testimony.events.push((footprint, fingerprint(self.outcome.finish())));
        }
    }
}

impl Audience for Scribe<'_> {
    #[inline(always)]
    fn admits(&mut self, step: &Step, &Event { time, ball, what, .. }: &Event) -> bool {
        if !self.band.follows(self.anchors[ball]) || step.books.budget.is_strained() {
            return false;
        }
        (self.turn, self.time) = (self.turn.followed_by(time, ball), time);
        self.is_ours = self.band.owns(self.anchors[self.turn.leader]);
        (self.footprint, self.outcome) = Default::default();
        self.tread_on(self.turn.leader);
        (time.to_bits(), self.turn.leader, what).hash(&mut self.outcome);
        true
    }

    #[inline(always)]
    fn note_changes(&mut self, step: &Step) {
        self.changed.extend_from_slice(&step.paths.changed);
        // Others may have made their forecasts by the old path, and the ball's own strip has to know.
        for &slot in step.paths.changed.iter().chain(&step.paths.awake) {
            self.footprint =
                self.footprint.including(step.broad.proxy_of(slot).unwrap_or_default());
            self.tread_on(slot);
        }
    }

    #[inline(always)]
    fn note_forecasts(&mut self, events: &[Event]) {
        events.iter().for_each(|it| (it.time.to_bits(), it.what).hash(&mut self.outcome));
    }

    #[inline(always)]
    fn end_stage(&mut self, step: &mut Step) {
        let is_last = !self.changed.is_empty();
        let spent = step.books.budget.spent();
        let operations = spent - std::mem::replace(&mut self.spent, spent);
        if self.is_ours {
            self.journal.write(step, (self.turn, self.time), operations, &self.changed);
        }
        (step.books.ledger, step.books.impacts) = Default::default();
        step.books.reports.clear();
        step.books.jolted.clear();
        step.books.passages.clear();
        if is_last {
            self.testify(step);
            self.changed.clear();
            step.paths.awake.clear();
            step.paths.newcomers.clear();
            step.paths.tangled.clear();
            step.broad.tidy();
        }
    }
}
