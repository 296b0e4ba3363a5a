//! The starting scene, with the steps that lead back and forth through its versions.

use std::mem;
use std::sync::Arc;

use super::selection::{Item, Selection};
use super::{difference, names};
use crate::scene::{Change, Scene, SceneFile};

/// In bytes. A step holds a copy of each object that it changed, so moving a crowd adds up.
const UNDO_MEMORY: usize = crate::host::mebibytes(128);

/// The scene is valid at all times, even in the middle of a drag.
pub struct Document {
    scene: Arc<Scene>,
    /// Counts the versions, so that what is worked out from one can be kept until the next.
    revision: u64,
    /// As it was opened or last saved.
    saved: Arc<Scene>,
    modified: bool,
    open_step: Option<OpenStep>,
    past: Vec<Step>,
    /// The steps before those, for which there was no room.
    forgotten: usize,
    future: Vec<Step>,
    /// The edits that the running world has not heard of.
    news: Vec<Change>,
    /// Whether objects may be changed though the scene's lesson locks them.
    pub(super) unlocked: bool,
}

/// A step that is still being made: a drag goes through many versions, and is undone as one.
struct OpenStep {
    name: &'static str,
    before: Arc<Scene>,
    selection: Selection,
}

/// The way to a neighbouring version, and what was selected there.
struct Step {
    name: &'static str,
    changes: Box<[Change]>,
    selection: Selection,
}

impl Step {
    /// Roughly: names and the points of paths are left out.
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.changes)
            + self.selection.items.len() * size_of::<Item>()
    }
}

impl Document {
    pub fn new(scene: Arc<Scene>) -> Self {
        Self {
            saved: Arc::clone(&scene),
            scene,
            revision: 0,
            modified: false,
            open_step: None,
            past: Vec::new(),
            forgotten: 0,
            future: Vec::new(),
            news: Vec::new(),
            unlocked: false,
        }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub fn file(&self) -> &SceneFile {
        self.scene.file()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The scene as it was opened or last saved.
    pub fn saved(&self) -> &Scene {
        &self.saved
    }

    pub fn is_modified(&self) -> bool {
        self.modified
    }

    pub fn is_locked(&self) -> bool {
        self.file().lesson.locked && !self.unlocked
    }

    /// Takes `saved` to be what is on disk.
    pub fn set_saved(&mut self, saved: Arc<Scene>) {
        self.modified = saved.file() != self.file();
        self.saved = saved;
    }

    /// The edits since this was last asked, oldest first.
    pub fn take_news(&mut self) -> Vec<Change> {
        mem::take(&mut self.news)
    }

    /// How many steps lead to this version, counting one that is being made.
    pub fn depth(&self) -> usize {
        let open = self.open_step.as_ref().filter(|step| !Arc::ptr_eq(&step.before, &self.scene));
        self.forgotten + self.past.len() + usize::from(open.is_some())
    }

    pub fn next_undo(&self) -> Option<&'static str> {
        self.past.last().map(|step| step.name)
    }

    pub fn next_redo(&self) -> Option<&'static str> {
        self.future.last().map(|step| step.name)
    }

    /// Starts a step, unless one of this name is open. Undoing it will bring back `selection`.
    pub(super) fn begin(&mut self, name: &'static str, selection: &Selection) {
        if self.open_step.as_ref().is_none_or(|step| step.name != name) {
            self.end();
            let (before, selection) = (Arc::clone(&self.scene), selection.clone());
            self.open_step = Some(OpenStep { name, before, selection });
        }
    }

    /// The scene as it was when the open step began.
    pub(super) fn before(&self) -> &SceneFile {
        self.open_step.as_ref().map_or(&self.scene, |step| &step.before).file()
    }

    /// Makes `file` the scene as part of the open step, or says why it is no valid one.
    pub(super) fn put(&mut self, file: SceneFile) -> Result<(), String> {
        if self.is_locked() && self.open_step.is_some() && !have_same_objects(&file, self.file()) {
            return Err("this lesson's objects are locked".to_owned());
        }
        if file != *self.file() {
            let scene = Scene::from_file(file).map_err(|error| error.to_string())?;
            self.switch_to(Arc::new(scene));
        }
        Ok(())
    }

    /// Closes the open step. One that ends where it began leaves no trace.
    pub(super) fn end(&mut self) {
        let Some(OpenStep { name, before, selection }) = self.open_step.take() else { return };
        let changes = difference::between(self.file(), before.file());
        if !changes.is_empty() {
            self.past.push(Step { name, changes: changes.into(), selection });
            self.future.clear();
            self.forget_beyond(UNDO_MEMORY);
        }
    }

    /// Drops the oldest steps until the rest fit. The latest stays, however large it is.
    fn forget_beyond(&mut self, most_bytes: usize) {
        let mut bytes = 0;
        let fits = |step: &&Step| {
            bytes += step.bytes();
            bytes <= most_bytes
        };
        let kept = self.past.iter().rev().take_while(fits).count().max(1);
        self.forgotten += self.past.drain(..self.past.len().saturating_sub(kept)).count();
    }

    /// Gives up the open step.
    pub(super) fn cancel(&mut self, selection: &mut Selection) {
        if let Some(step) = self.open_step.take() {
            *selection = step.selection;
            self.switch_to(step.before);
        }
    }

    pub(super) fn undo(&mut self, selection: &mut Selection) {
        self.end();
        let way_back = self.past.pop().and_then(|step| self.take(step, selection));
        self.future.extend(way_back);
    }

    pub(super) fn redo(&mut self, selection: &mut Selection) {
        self.end();
        let way_back = self.future.pop().and_then(|step| self.take(step, selection));
        self.past.extend(way_back);
    }

    /// Takes a step, and returns the one that leads back. It leads to a version that was valid
    /// before, but for a view that has been kept since, so neither check fails.
    fn take(&mut self, step: Step, selection: &mut Selection) -> Option<Step> {
        let mut file = self.file().clone();
        let mut changes = file.change(&step.changes).ok()?;
        names::tidy_view(&mut file);
        if file.view != self.file().view {
            changes.push(Change::View(self.file().view.clone()));
        }
        let changes = changes.into();
        self.put(file).ok()?;
        Some(Step { name: step.name, changes, selection: mem::replace(selection, step.selection) })
    }

    pub(super) fn switch_to(&mut self, scene: Arc<Scene>) {
        let changes = difference::between(self.file(), scene.file());
        if !changes.is_empty() {
            self.news.extend(changes);
            self.scene = scene;
            self.revision += 1;
            self.modified = self.file() != self.saved.file();
        }
    }
}

fn have_same_objects(a: &SceneFile, b: &SceneFile) -> bool {
    (&a.balls, &a.grids, &a.rings, &a.lines, &a.links, &a.parts, &a.player)
        == (&b.balls, &b.grids, &b.rings, &b.lines, &b.links, &b.parts, &b.player)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Names a scene "1" to "5", keeps the memory for some of those steps, and undoes all it can.
    fn oldest_name_with_room_for(steps: usize) -> String {
        let mut document = Document::new(Arc::new(Scene::parse(r#"(name: "0")"#).unwrap()));
        let mut selection = Selection::default();
        for number in 1..=5 {
            document.begin("Rename", &selection);
            document
                .put(SceneFile { name: number.to_string(), ..document.file().clone() })
                .unwrap();
            document.end();
        }
        document.forget_beyond(steps * document.past[0].bytes());
        while document.next_undo().is_some() {
            document.undo(&mut selection);
        }
        document.file().name.clone()
    }

    #[test]
    fn the_oldest_steps_are_forgotten_first_and_the_latest_never() {
        assert_eq!([9, 5, 3, 1, 0].map(oldest_name_with_room_for), ["0", "0", "2", "4", "4"]);
    }
}
