//! What helps to build beyond the tools: the shelf, the right-click menu and their dialogs.

mod menu;
mod prompts;
mod repeating;
mod shelf;

use std::path::Path;

use egui::{Rect, Ui};

use super::App;
use super::actions::Action;
use crate::editor::drawing::LARGEST_DRAWING;
use crate::editor::{Tool, pictures};
use crate::format;
use crate::host::read_at_most;
use menu::Menu;
pub use prompts::Prompt;
use shelf::Shelf;

#[derive(Default)]
pub struct Workshop {
    shelf: Shelf,
    menu: Menu,
}

impl App {
    /// All that lies over the stage.
    pub(super) fn show_workshop(&mut self, ui: &Ui, stage: Rect) -> Option<Action> {
        repeating::show(ui, stage, &mut self.sandbox.editor);
        self.carry_piece(ui, stage);
        self.workshop.menu.show(ui, &mut self.sandbox)
    }

    pub(super) fn import_drawing(&mut self, path: &Path) {
        // Reading a pipe could wait for ever.
        let is_plain = path.is_file() || !path.exists();
        let bytes = match is_plain.then(|| read_at_most(path, LARGEST_DRAWING as u64)) {
            Some(Ok(bytes)) => {
                bytes.ok_or(format!("it is larger than {} MiB", LARGEST_DRAWING >> 20))
            }
            Some(Err(error)) => Err(error.to_string()),
            None => Err("it is not an ordinary file".to_owned()),
        };
        let (view, point) = (self.sandbox.camera.view(), self.sandbox.point());
        match bytes.and_then(|bytes| self.sandbox.editor.add_drawing(&bytes, view, point)) {
            Ok(()) => self.take_tool(Tool::Select),
            Err(reason) => self.refuse_file(path, &reason),
        }
    }

    pub(super) fn wear_photo(&mut self, path: &Path) {
        let editor = &mut self.sandbox.editor;
        editor.finish();
        let items = editor.selection().items.clone();
        if let Err(reason) = pictures::wear_photo(editor, &items, path) {
            self.refuse_file(path, &reason);
        }
    }

    fn refuse_file(&mut self, path: &Path, reason: &str) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.notices.report(&format!("Could not import {name}"), &format::sentence(reason));
    }
}
