//! What the events of a strip have done, in a form that the real world can take over.

use std::collections::VecDeque;

use crate::engine::books::{Ledger, Passage, Report};
use crate::engine::flight::event_loop::Audience;
use crate::engine::handle::{BallHandle, Handle};
use crate::engine::motion::Motion;
use crate::engine::objects::{Ball, FETCH_AHEAD};
use crate::engine::paths::{Newcomer, Step};

/// When an event has its turn among those of all strips.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Turn {
    time: f64,
    /// Events of one instant go by their balls. But one that comes of another cannot go before it, and
    /// so shares its turn.
    pub leader: BallHandle,
}

impl Turn {
    pub fn before_all() -> Self {
        Self { time: f64::NEG_INFINITY, leader: BallHandle::new(0) }
    }

    /// That of the next event.
    #[inline(always)]
    pub fn followed_by(self, time: f64, ball: BallHandle) -> Self {
        let own = Self { time, leader: ball };
        if own > self { own } else { self }
    }
}

#[derive(Debug)]
struct Stage {
    turn: Turn,
    time: f64,
    ledger: Ledger,
    operations: u64,
    impacts: u64,
    /// How many of each of the journal's lists are its own.
    balls: u32,
    remarks: u32,
    /// How many of those balls, which come first, get new proxies.
    refiled: u32,
}

/// What most stages do not have.
#[derive(Debug)]
enum Remark {
    Report(Box<Report>),
    Jolted((BallHandle, Motion)),
    Passage(Passage),
    Woken(BallHandle),
    Newcomer(Newcomer),
    Tangled(BallHandle),
}

#[derive(Debug, Default)]
pub struct Journal {
    stages: VecDeque<Stage>,
    /// As each stage has left them.
    balls: VecDeque<Ball>,
    slots: VecDeque<BallHandle>,
    remarks: VecDeque<Remark>,
    operations: u64,
}

impl Journal {
    pub fn clear(&mut self) {
        self.stages.clear();
        self.balls.clear();
        self.slots.clear();
        self.remarks.clear();
        self.operations = 0;
    }

    pub fn operations(&self) -> u64 {
        self.operations
    }

    /// Only the last stage of an event has balls that it has `changed`. The others are just for show.
    #[inline(always)]
    pub fn write(
        &mut self,
        step: &Step,
        (turn, time): (Turn, f64),
        operations: u64,
        changed: &[BallHandle],
    ) {
        let (Step { books, paths, .. }, before) = (step, [self.balls.len(), self.remarks.len()]);
        let mut keep = |slot: BallHandle| {
            self.slots.push_back(slot);
            self.balls.push_back(step.objects.balls[slot].clone());
        };
        if changed.is_empty() {
            books.jolted.iter().for_each(|it| keep(it.0));
        } else {
            changed.iter().rev().chain(&paths.awake).for_each(|&slot| keep(slot));
            paths.awake.iter().for_each(|&it| self.remarks.push_back(Remark::Woken(it)));
            paths.newcomers.iter().for_each(|&it| self.remarks.push_back(Remark::Newcomer(it)));
            paths.tangled.iter().for_each(|&it| self.remarks.push_back(Remark::Tangled(it)));
        }
        books.reports.iter().for_each(|&it| self.remarks.push_back(Remark::Report(it.into())));
        books.jolted.iter().for_each(|&it| self.remarks.push_back(Remark::Jolted(it)));
        books.passages.iter().for_each(|&it| self.remarks.push_back(Remark::Passage(it)));
        self.operations += operations;
        self.stages.push_back(Stage {
            turn,
            time,
            ledger: books.ledger,
            operations,
            impacts: books.impacts,
            balls: (self.balls.len() - before[0]) as u32,
            remarks: (self.remarks.len() - before[1]) as u32,
            refiled: changed.len() as u32,
        });
    }

    #[inline(always)]
    fn replay_stage(&mut self, step: &mut Step) -> Option<()> {
        let stage = self.stages.pop_front()?;
        for place in 0..stage.balls {
            let slot = self.slots.pop_front()?;
            if let Some(&coming) = self.slots.get(FETCH_AHEAD) {
                step.objects.balls[coming].prefetch();
                step.broad.exact.prefetch_place(coming);
                self.balls[FETCH_AHEAD].prefetch();
            }
            step.objects.balls[slot] = self.balls.pop_front()?;
            if place < stage.refiled {
                step.fit_proxy_to_path(slot, stage.time);
            }
        }
        let Step { books, paths, broad, .. } = step;
        for _ in 0..stage.remarks {
            match self.remarks.pop_front()? {
                Remark::Report(it) => {
                    books.reports.push(Report { number: books.impacts + it.number, ..*it })
                }
                Remark::Jolted(it) => books.jolted.push(it),
                Remark::Passage(it) => books.passages.push(it),
                Remark::Woken(slot) => {
                    broad.roused.push(slot);
                    paths.awake.push(slot);
                }
                Remark::Newcomer(it) => paths.newcomers.push(it),
                Remark::Tangled(slot) => paths.tangled.push(slot),
            }
        }
        (books.ledger, books.impacts) = (stage.ledger, books.impacts + stage.impacts);
        books.budget.spend_alone(stage.operations as usize);
        Some(())
    }
}

/// Goes through the stages of all `journals`, each in its turn.
pub fn replay<'a>(
    journals: impl Iterator<Item = &'a mut Journal>,
    step: &mut Step,
    audience: &mut impl Audience,
) {
    let mut journals: Vec<_> = journals.collect();
    loop {
        let heads = journals.iter_mut().filter_map(|it| Some((it.stages.front()?.turn, it)));
        let Some((_, next)) = heads.reduce(|a, b| if b.0 < a.0 { b } else { a }) else { return };
        next.replay_stage(step);
        audience.end_stage(step);
    }
}
