//! Builds scenes with a pointer: tools, selection, undo and the inspector's fields. Nothing here
//! knows about graphics.
//!
//! Every edit changes the *starting* scene, which the [`Document`] holds. An edit is a plain
//! function on a copy of the scene's fields; the document checks the result, and works out what
//! changed, both to undo it and to tell a running world.

mod arrange;
mod clipboard;
mod cover;
mod difference;
mod document;
pub mod drawing;
mod edits;
pub mod fields;
mod geometry;
mod gesture;
mod grouping;
pub mod groups;
pub mod logic;
pub mod looks;
pub mod marbles;
pub mod names;
pub mod outline;
pub mod pictures;
mod rest;
mod room;
mod selection;
pub mod shelf;
pub mod snap;
mod stage;
pub mod tools;
pub mod wardrobe;
mod warp;

use std::sync::Arc;

use crate::scene::{Change, Scene, SceneFile, ViewEntry};
pub use arrange::Arrangement;
pub use document::Document;
pub use gesture::Gesture;
use gesture::Press;
pub use grouping::Turning;
pub use selection::{BallOf, Item, Items, Selection};
use snap::Snapping;
pub use stage::{Pointer, Stage};
use tools::Models;
pub use tools::Tool;

pub struct Editor {
    pub snapping: Snapping,
    document: Document,
    selection: Selection,
    tool: Tool,
    models: Models,
    gesture: Gesture,
    press: Option<Press>,
    /// Where the gesture last saw the pointer.
    pointer: Option<Pointer>,
    /// Why the last edit was refused, or what else it did that the user would not expect.
    complaint: Option<String>,
}

impl Editor {
    pub fn new(scene: Arc<Scene>, models: Models) -> Self {
        Self {
            snapping: Snapping::default(),
            document: Document::new(scene),
            selection: Selection::default(),
            tool: Tool::Hand,
            models,
            gesture: Gesture::Idle,
            press: None,
            pointer: None,
            complaint: None,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn file(&self) -> &SceneFile {
        self.document.file()
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn models(&self) -> &Models {
        &self.models
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn set_tool(&mut self, tool: Tool) {
        self.finish();
        if tool != Tool::Select && tool != self.tool {
            self.selection.items.clear();
        }
        self.tool = tool;
    }

    /// Chooses what the part tool makes.
    pub fn choose_part(&mut self, kind: tools::part::Kind) {
        self.finish();
        self.models.1 = kind;
    }

    /// The edits since this was last asked, oldest first.
    pub fn take_news(&mut self) -> Vec<Change> {
        self.document.take_news()
    }

    pub fn take_complaint(&mut self) -> Option<String> {
        self.complaint.take()
    }

    /// Sets a lesson's lock aside, or puts it back. Returns whether it was aside.
    pub fn set_unlocked(&mut self, unlocked: bool) -> bool {
        std::mem::replace(&mut self.document.unlocked, unlocked)
    }

    /// Takes `saved` to be what is on disk.
    pub fn set_saved(&mut self, saved: Arc<Scene>) {
        self.document.set_saved(saved);
    }

    /// Makes `scene`, which is what is on disk now, the scene, as a step that can be undone.
    pub fn reload(&mut self, scene: Arc<Scene>) {
        self.finish();
        self.document.begin("reloading", &self.selection);
        if !Item::all(self.file()).eq(Item::all(scene.file())) {
            self.selection = Selection::default();
        }
        self.document.switch_to(Arc::clone(&scene));
        self.document.end();
        self.document.set_saved(scene);
    }

    /// Makes `view` the scene's. Looking around is no edit, so this is no step.
    pub fn keep_view(&mut self, view: ViewEntry) -> Result<(), String> {
        self.finish();
        let mut file = SceneFile { view, ..self.file().clone() };
        names::tidy_view(&mut file);
        self.document.put(file)
    }

    pub fn select(&mut self, items: impl IntoIterator<Item = Item>) {
        self.finish();
        self.selection.replace(items);
    }

    pub fn select_all(&mut self) {
        // Until it is ended, a sketch has objects in the scene that may not stay.
        self.finish();
        self.selection.replace(Item::all(self.file()));
    }

    pub fn watch(&mut self, ball: BallOf) {
        self.selection.watched = Some(ball);
    }

    pub fn undo(&mut self) {
        self.finish();
        self.document.undo(&mut self.selection);
    }

    pub fn redo(&mut self) {
        self.finish();
        self.document.redo(&mut self.selection);
    }

    /// Changes values, without adding or removing objects. Changes of the same `name` make one
    /// step until [`Self::finish`] is called, as the frames of a slider's drag should.
    pub fn revise(
        &mut self,
        name: &'static str,
        change: impl FnOnce(&mut SceneFile),
    ) -> Result<(), String> {
        if !matches!(self.gesture, Gesture::Idle) {
            self.finish();
        }
        self.document.begin(name, &self.selection);
        let mut file = self.file().clone();
        change(&mut file);
        names::check_renaming(self.file(), &file)?;
        self.document.put(file)
    }

    /// Changes what the tools make from now on. That is no part of the scene, nor of its history.
    pub fn revise_models(&mut self, change: impl FnOnce(&mut SceneFile)) -> Result<(), String> {
        let mut models = self.models.0.clone();
        change(&mut models);
        Scene::from_file(models.clone()).map_err(|error| error.to_string())?;
        self.models.0 = models;
        Ok(())
    }
}

#[cfg(test)]
mod tests;
