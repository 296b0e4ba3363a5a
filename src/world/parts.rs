//! What the parts of a marble run have done so far.

use rustc_hash::FxHashSet;

use super::World;
use super::emitter::Nozzle;
use crate::engine::Passage;
use crate::ids::BallId;
use crate::model::{Label, PartModel};

/// A finish line goes on counting after so many, but no longer keeps their order.
const MOST_ARRIVALS: usize = 1000;

/// A part, with its state.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Its name and colour.
    pub label: Label,
    /// What it is, and where.
    pub model: PartModel,
    /// The balls that it has emitted, drained or seen finish. For a counter, those that have
    /// crossed from its upper side, less those that have crossed the other way.
    pub count: i64,
    /// Of a finish line, in order.
    pub arrivals: Vec<Arrival>,
    finished: FxHashSet<BallId>,
    pub(super) nozzle: Option<Nozzle>,
}

/// A ball's first crossing of a finish line.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct Arrival {
    /// It may have left the world since.
    pub ball: BallId,
    /// Its name and colour.
    pub label: Label,
    /// Seconds since the start.
    pub time: f64,
}

impl Part {
    pub(super) fn new((label, model): &(Label, PartModel)) -> Self {
        let (label, model, (count, arrivals, finished, nozzle)) =
            (label.clone(), model.clone(), Default::default());
        Self { label, model, count, arrivals, finished, nozzle }
    }
}

impl World {
    /// Keeps the score of the tick that has run, and forgets the balls that it drained.
    pub(super) fn take_passages(&mut self) {
        let mut gone = FxHashSet::default();
        for Passage { part, serial, time, downwards } in self.engine.passages.drain(..) {
            let ball = BallId(serial);
            let label =
                self.cast.member(ball).map(|member| member.label.clone()).unwrap_or_default();
            let part = &mut self.cast.parts[part as usize];
            match part.model {
                PartModel::Counter(_) => part.count += if downwards { 1 } else { -1 },
                PartModel::Drain(_) => part.count += i64::from(gone.insert(ball)),
                _ if part.finished.insert(ball) => {
                    part.count += 1;
                    if part.arrivals.len() < MOST_ARRIVALS {
                        part.arrivals.push(Arrival { ball, label, time });
                    }
                }
                _ => {}
            }
        }
        if !gone.is_empty() {
            self.cast.members.retain(|member| !gone.contains(&member.id));
            for part in self.cast.parts.iter_mut().filter(|part| !part.finished.is_empty()) {
                gone.iter().for_each(|ball| _ = part.finished.remove(ball));
            }
        }
    }
}
