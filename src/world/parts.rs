//! What the parts of a marble run have done so far.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Member, Obstacle, World};
use crate::engine::{Birth, Passage};
use crate::ids::{BallId, LineId};
use crate::model::{Arrival, Label, PartModel, Score, Trim};
use crate::scene::Scene;
use crate::scene::format::PartEntry;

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
    /// Whether it is an emitter that has lately left out balls for lack of room.
    pub blocked: bool,
    /// Whether a rule has taken it out of the world.
    pub gone: bool,
    /// How it is written, as it started.
    pub(super) entry: Arc<PartEntry>,
    /// What a finish line's clock showed at the start.
    pub elapsed: f64,
    /// `None` is the player.
    pub finished: FxHashSet<Option<BallId>>,
}

impl Part {
    pub(super) fn new(scene: &Scene, place: usize) -> Self {
        let Score { count, elapsed, arrivals, also_finished } = scene.model().scores[place].clone();
        let finished = arrivals.iter().map(|it| it.ball).chain(also_finished).collect();
        let ((label, model), entry) =
            (scene.model().parts[place].clone(), scene.file().parts[place].clone().into());
        Self {
            label,
            model,
            entry,
            count,
            arrivals,
            blocked: false,
            gone: false,
            elapsed,
            finished,
        }
    }

    /// Those of a shape, among the lines.
    pub fn pieces(&self) -> Option<std::ops::Range<usize>> {
        if let PartModel::Shape(pieces) = &self.model { Some(pieces.clone()) } else { None }
    }

    /// Takes the values that a scene has for it, and keeps its own counts.
    pub(super) fn take_after(&mut self, scene: &Scene, place: usize) {
        Self { label: self.label, model: self.model, entry: self.entry, .. } =
            Self::new(scene, place);
    }

    /// The same for a scene in which it was `old` before. Unless it has been edited, it stays as
    /// rules have left it.
    pub(super) fn follow_edit(&mut self, old: &PartEntry, scene: &Scene, place: usize) {
        if *old != scene.file().parts[place] {
            self.take_after(scene, place);
            self.gone = false;
        } else if let shape @ PartModel::Shape(_) = &scene.model().parts[place].1 {
            self.model = shape.clone();
        }
    }
}

/// A ball, a body or the player that has gone through a gate.
pub struct Crossing {
    pub part: usize,
    pub mover: Obstacle,
    /// It may have left the world since.
    pub label: Label,
    pub time: f64,
    pub downwards: bool,
}

impl World {
    /// In the order of the scene.
    pub(crate) fn parts(&self) -> &[Part] {
        &self.cast.parts
    }

    /// Keeps the score of the tick that has run: lists the balls that it emitted, and forgets those
    /// that it drained.
    pub(super) fn take_passages(&mut self, note: &mut dyn FnMut(Crossing)) {
        self.take_births();
        let mut gone = FxHashSet::default();
        self.engine.books_mut().passages.sort_by(|a, b| a.time.total_cmp(&b.time));
        for Passage { part, serial, body, time, downwards } in
            self.engine.books_mut().passages.drain(..)
        {
            let ball = serial.map(BallId);
            let (mover, label) = match (ball, body) {
                (Some(ball), _) => (
                    Obstacle::Ball(ball),
                    self.cast.member(ball).map(|it| it.label.clone()).unwrap_or_default(),
                ),
                (_, Some(line)) => {
                    (Obstacle::Line(LineId(line)), self.cast.line_labels[line as usize].clone())
                }
                _ => (Obstacle::Player, Label { name: Some("player".into()), ..Label::default() }),
            };
            note(Crossing { part: part as usize, mover, label: label.clone(), time, downwards });
            let part = &mut self.cast.parts[part as usize];
            match part.model {
                PartModel::Counter(_) => part.count += if downwards { 1 } else { -1 },
                PartModel::Drain(_) => part.count += i64::from(gone.insert(ball)),
                PartModel::Finish(_) if body.is_none() && part.finished.insert(ball) => {
                    part.count += 1;
                    if part.arrivals.len() < MOST_ARRIVALS {
                        part.arrivals.push(Arrival { ball, label, time: part.elapsed + time });
                    }
                }
                PartModel::Finish(_)
                | PartModel::Emitter(_)
                | PartModel::Portal { .. }
                | PartModel::Label { .. }
                | PartModel::Shape(_) => {}
            }
        }
        if !gone.is_empty() {
            self.cast.members.retain(|member| !gone.contains(&Some(member.id)));
            for part in self.cast.parts.iter_mut().filter(|part| !part.finished.is_empty()) {
                gone.iter().for_each(|ball| _ = part.finished.remove(ball));
            }
        }
    }

    fn take_births(&mut self) {
        for Birth { part, slot, serial } in self.engine.books_mut().births.drain(..) {
            let part = &mut self.cast.parts[part as usize];
            let PartModel::Emitter(emitter) = &part.model else { continue };
            let turn = (part.count as usize).checked_rem(emitter.colors.len());
            let label = Label {
                name: None,
                color: turn.map(|turn| emitter.colors[turn]),
                trim: Trim { group: 0, ..part.label.trim.clone() },
            };
            self.cast.members.push(Member { id: BallId(serial), slot, label });
            part.count += 1;
        }
        let now = self.time();
        for nozzle in &self.engine.objects().nozzles {
            self.cast.parts[nozzle.part as usize].blocked = nozzle.is_blocked(now);
        }
    }
}
