//! The way through a scene's lesson.

use super::Sandbox;
use crate::editor::looks;
use crate::scene::{ReadingEntry, StepEntry};

/// How far the lesson has been worked through.
#[derive(Default)]
pub struct Bookmark {
    step: usize,
    shows_answer: bool,
    shows_readings: bool,
}

impl Sandbox {
    /// The step on show and its place, if the scene has any.
    pub fn lesson_step(&self) -> Option<(usize, &StepEntry)> {
        let steps = &self.editor.file().lesson.steps;
        let place = self.bookmark.step.min(steps.len().checked_sub(1)?);
        Some((place, &steps[place]))
    }

    /// Another step starts with its answer and the readings hidden.
    pub fn turn_to_step(&mut self, step: usize) {
        let is_other = self.lesson_step().is_some_and(|(shown, _)| shown != step);
        if is_other && step < self.editor.file().lesson.steps.len() {
            self.bookmark = Bookmark { step, ..Bookmark::default() };
        }
    }

    pub fn hides_answer(&self) -> bool {
        !self.bookmark.shows_answer && self.lesson_step().is_some_and(|it| !it.1.answer.is_empty())
    }

    pub fn hides_readings(&self) -> bool {
        self.editor.file().lesson.hide_readings && !self.bookmark.shows_readings
    }

    pub fn show_answer(&mut self) {
        (self.bookmark.shows_answer, self.bookmark.shows_readings) = (true, true);
    }

    pub fn show_readings(&mut self) {
        self.bookmark.shows_readings = true;
    }

    /// A clicker has one button for all of it: it runs the experiment, then gives the answer, and
    /// then goes on. After the last step, it plays and pauses.
    pub fn go_on(&mut self) {
        let steps = self.editor.file().lesson.steps.len();
        let next = self.lesson_step().map(|(place, _)| place + 1).filter(|&next| next < steps);
        let is_waiting = !self.playing && self.snapshot().history.tick == 0;
        let is_hiding = self.hides_answer() || (next.is_none() && self.hides_readings());
        match next {
            _ if is_hiding && !is_waiting => self.show_answer(),
            Some(next) if !is_hiding => self.turn_to_step(next),
            _ => self.set_playing(!self.playing),
        }
    }

    /// Hides the answer again, or else goes a step back, or else to the start of the run.
    pub fn go_back(&mut self) {
        match self.lesson_step() {
            _ if self.bookmark.shows_answer => {
                self.bookmark = Bookmark { step: self.bookmark.step, ..Bookmark::default() };
            }
            Some((place @ 1.., _)) => self.turn_to_step(place - 1),
            _ => self.go_to_start(),
        }
    }

    pub fn is_locked(&self) -> bool {
        self.editor.document().is_locked()
    }

    /// Starts again if the readings are to be taken otherwise than `before`, or they would miss
    /// the events so far.
    pub fn retake_readings_unless(&mut self, before: &[ReadingEntry]) {
        let is_known = |now: &ReadingEntry| {
            before
                .iter()
                .any(|it| (&it.formula, &it.when, it.keep) == (&now.formula, &now.when, now.keep))
        };
        let file = self.editor.file();
        let has_begun = self.playing || self.snapshot().history.tick > 0;
        // A new name for an object changes the formulas too.
        if has_begun
            && !file.readings.iter().all(is_known)
            && !looks::are_all_that_differs(self.scene.file(), file)
        {
            self.restart();
        }
    }
}
