//! Undo and redo, which take the editor's steps and the deeds of the hand in the order in which
//! they were done.

use super::gestures::Gesture;
use super::{Request, Sandbox};
use crate::runner::Standing;
use crate::world::Command;

/// What the hand has done in this run, a gesture at a time.
#[derive(Default)]
pub struct Deeds {
    done: Vec<Deed>,
    undone: Vec<Deed>,
    /// Whether the last one is still going on.
    is_open: bool,
    count: u64,
}

struct Deed {
    number: u64,
    /// The editor's steps before it.
    depth: usize,
    /// Its last command.
    outcome: Command,
}

impl Deeds {
    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn agree_with(&mut self, Standing { last_heard, last_kept }: Standing) {
        self.done.retain(|deed| deed.number <= last_kept || deed.number > last_heard);
    }
}

impl Deed {
    fn name(&self) -> &'static str {
        match self.outcome {
            Command::AddBall { .. } => "dropping a ball",
            Command::RemoveBall(_) => "removing a ball",
            Command::Tilt { .. } | Command::SetTilt { .. } => "turning a line",
            Command::HoldBody { .. } | Command::ReleaseBody { .. } => "carrying a body",
            _ => "carrying a ball",
        }
    }
}

impl Sandbox {
    pub fn next_undo(&self) -> Option<&'static str> {
        self.last_deed().map(Deed::name).or(self.editor.document().next_undo())
    }

    pub fn next_redo(&self) -> Option<&'static str> {
        self.undone_deed().map(Deed::name).or(self.editor.document().next_redo())
    }

    /// To undo a deed is to go back to the moment before it.
    pub fn undo(&mut self) {
        self.finish_editing();
        if self.last_deed().is_none() {
            return self.editor.undo();
        }
        let Some(deed) = self.run.deeds.done.pop() else { return };
        (self.run.gesture, self.run.erased, self.run.tilt_offset) = (Gesture::Idle, None, None);
        self.run.deeds.close();
        self.simulation.queue(Request::TakeBack(deed.number));
        // A throw is a whole motion, which its last command would not make again.
        match deed.outcome {
            Command::Hold { .. }
            | Command::Release { .. }
            | Command::HoldBody { .. }
            | Command::ReleaseBody { .. } => self.run.deeds.undone.clear(),
            _ => self.run.deeds.undone.push(deed),
        }
    }

    pub fn redo(&mut self) {
        self.finish_editing();
        if self.undone_deed().is_none() {
            return self.editor.redo();
        }
        let Some(deed) = self.run.deeds.undone.pop() else { return };
        self.begin_deed(deed.outcome);
    }

    /// Commands make one deed until that is closed.
    pub(super) fn do_by_hand(&mut self, command: Command) {
        if self.is_locked() {
            return;
        }
        let deeds = &mut self.run.deeds;
        if let Some(deed) = deeds.done.last_mut().filter(|_| deeds.is_open) {
            deed.outcome = command.clone();
            return self.simulation.queue(Request::Apply(command));
        }
        deeds.undone.clear();
        deeds.is_open = true;
        self.begin_deed(command);
    }

    fn begin_deed(&mut self, command: Command) {
        self.pass_on_edits();
        let (deeds, depth) = (&mut self.run.deeds, self.editor.document().depth());
        deeds.count += 1;
        deeds.done.push(Deed { number: deeds.count, depth, outcome: command.clone() });
        self.simulation.queue(Request::Deed(deeds.count, command));
    }

    /// The last deed, unless the scene has been edited since.
    fn last_deed(&self) -> Option<&Deed> {
        self.run.deeds.done.last().filter(|deed| self.editor.document().depth() <= deed.depth)
    }

    fn undone_deed(&self) -> Option<&Deed> {
        self.run.deeds.undone.last().filter(|deed| self.editor.document().depth() == deed.depth)
    }
}
