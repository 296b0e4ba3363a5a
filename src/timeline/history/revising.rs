//! Changes to what has already happened: other looks, and deeds that are taken back.

use std::sync::Arc;

use super::Timeline;
use crate::scene::{Change, HexColor, PartEntry, Scene, SceneError, SceneFile};
use crate::world::Run;

/// A place among the events of a run.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub tick: u64,
    /// Of that tick.
    events_before: usize,
}

impl Timeline {
    /// The scene at the start of what is kept.
    pub fn first_scene(&self) -> Arc<Scene> {
        let first = || self.keyframes.at_or_before(*self.span().start()).map(Run::scene);
        Arc::clone(self.opening.as_ref().or_else(first).expect("the span starts at one of the two"))
    }

    /// The edits since then, those of a rewound run's future included.
    pub fn edits(&self) -> Vec<&[Change]> {
        self.log.edits().map(|(_, changes)| changes).collect()
    }

    /// Exchanges [`Self::first_scene`] and [`Self::edits`] for ones that differ only in looks.
    /// If emitted balls have to get other colours, that puts the run back to its start.
    pub fn restyle(&mut self, first: SceneFile, edits: Vec<Vec<Change>>) -> Result<(), SceneError> {
        let mut scene = Arc::new(Scene::from_file(first)?);
        self.opening = self.opening.as_ref().map(|_| Arc::clone(&scene));
        self.log.replace_edits(edits);
        self.before_edit = None;

        // A keyframe comes before the events of its tick, and the present after them.
        let present = (self.run.world().ticks() + 1, &mut self.run);
        let mut runs: Vec<_> = self.keyframes.runs_mut().chain([present]).collect();
        runs.sort_by_key(|(tick, _)| *tick);
        let (mut edits, mut is_stale) = (self.log.edits().peekable(), false);
        for (tick, run) in runs {
            let mut edited: Option<SceneFile> = None;
            while let Some((_, changes)) = edits.next_if(|edit| edit.0 < tick) {
                edited.get_or_insert_with(|| scene.file().clone()).change(changes)?;
            }
            if let Some(file) = edited {
                scene = Arc::new(Scene::from_file(file)?);
            }
            let before = emitted_colors(run);
            run.restyle(Arc::clone(&scene));
            is_stale |= before != emitted_colors(run);
        }
        drop(edits);
        if is_stale {
            let start = *self.span().start();
            self.last_hash = self.hash_at_end();
            self.keyframes.forget_after(start);
            self.return_to_keyframe(start);
        }
        Ok(())
    }

    /// Where the next event will be. The run must not be rewound.
    pub fn mark(&self) -> Mark {
        let tick = self.tick();
        Mark { tick, events_before: self.log.events().len() - self.log.count_before(tick) }
    }

    /// Goes to a mark, and gives up all that came after it but what was built.
    pub fn take_back_to(&mut self, Mark { tick, events_before }: Mark) {
        if !self.span().contains(&tick) {
            return;
        }
        let future = self.log.split_off(self.log.count_before(tick) + events_before);
        self.end_at(tick);
        // The hash of the new end is not known, so to differ from the old one means nothing.
        let divergence = self.divergence.take();
        self.return_to_keyframe(tick);
        (self.tick()..tick).for_each(|_| self.step());
        self.divergence = divergence;

        let mut file = self.run.scene().file().clone();
        let mut edits: Vec<_> = future.into_iter().flat_map(super::log::changes_of).collect();
        // Edits that were undone again would only disturb what they were about.
        if file.change(&edits).is_ok() && file == *self.run.scene().file() {
            edits.clear();
        }
        self.settle(edits);
    }

    /// The run before the events of some tick that is not after `tick`, for [`Self::catch_up`].
    pub fn run_before(&self, tick: u64) -> Run {
        let keyframe = self.keyframes.at_or_before(tick.max(*self.span().start()));
        keyframe.cloned().unwrap_or_else(|| Run::new(self.first_scene()))
    }

    /// Lets the events of its tick happen to a run that is going over the past again.
    pub fn catch_up(&self, run: &mut Run) {
        let tick = run.world().ticks();
        let events = &self.log.events()[self.log.count_before(tick)..];
        let events = events.iter().take_while(|event| event.0 == tick);
        // The run itself has reported any that does not fit.
        events.for_each(|(_, event)| _ = run.apply(event));
    }
}

fn emitted_colors(run: &Run) -> Vec<(Vec<HexColor>, Option<HexColor>)> {
    let colors = run.scene().file().parts.iter().filter_map(|part| match part {
        PartEntry::Emitter(it) => Some((it.colors.clone(), it.ball.color)),
        _ => None,
    });
    colors.collect()
}
