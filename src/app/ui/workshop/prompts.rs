//! The dialogs that ask for a text: the names of marbles, or that of a piece for the shelf.

use egui::{Button, Id, Key, Label, Margin, RichText, ScrollArea, Sides, TextEdit, Ui};

use crate::app::ui::{App, Dialog, layout, theme};
use crate::editor::marbles::names_in;
use crate::format;

const WIDTH: f32 = 400.0;
const LIST_HEIGHT: f32 = 200.0;
/// In letters.
const LONGEST_PIECE_NAME: usize = 40;

/// Each with what has been typed so far.
pub enum Prompt {
    Names(String),
    Piece(String),
}

impl App {
    pub(in crate::app::ui) fn show_prompt(&mut self, ui: &Ui, mut prompt: Prompt) {
        let modal = layout::dialog(ui, "prompt", WIDTH, |ui| match &mut prompt {
            Prompt::Names(list) => ask_for_names(ui, list),
            Prompt::Piece(name) => ask_for_piece(ui, name),
        });
        // A stray click beside the dialog would lose a list that was typed.
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
        match (modal.inner.or(is_escaped.then_some(false)), prompt) {
            (Some(true), Prompt::Names(list)) => {
                let (names, view) =
                    (names_in(&list).unwrap_or_default(), self.sandbox.camera.view());
                self.add(|editor| editor.add_marbles(&names, view));
            }
            (Some(true), Prompt::Piece(name)) => self.shelve(name.trim()),
            (Some(false), _) => {}
            (None, prompt) => self.dialog = Some(Dialog::Prompt(prompt)),
        }
    }
}

/// Returns whether to go ahead, once that is decided.
fn ask_for_names(ui: &mut Ui, list: &mut String) -> Option<bool> {
    ui.heading("Marbles from names");
    ui.weak("Type or paste them, one on a line or with commas between.");
    ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
        field(ui, TextEdit::multiline(list).desired_rows(9).hint_text("Ada, Bo, Cleo"));
    });
    let names = names_in(list);
    let summary = match &names {
        Ok(names) => RichText::new(names.join(" · ")).weak(),
        Err(reason) => RichText::new(format::sentence(reason)).color(theme::ink().error),
    };
    ui.add(Label::new(summary).truncate());
    let count = names.map_or(0, |names| names.len() as u64);
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter) && input.modifiers.command);
    footer(ui, &format!("Add {}", format::several(count, "marble")), count > 0, is_entered)
}

fn ask_for_piece(ui: &mut Ui, name: &mut String) -> Option<bool> {
    ui.heading("Add to the shelf");
    field(ui, TextEdit::singleline(name).char_limit(LONGEST_PIECE_NAME).hint_text("Its name"));
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    footer(ui, "Add", !name.trim().is_empty(), is_entered)
}

/// Typing goes to it, unless Tab has moved the focus elsewhere.
fn field(ui: &mut Ui, text: TextEdit) {
    let id = Id::unique("prompt text");
    if ui.memory(|memory| memory.focused().is_none()) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    ui.add(text.id(id).margin(Margin::symmetric(8, 6)).desired_width(f32::INFINITY));
}

fn footer(ui: &mut Ui, verb: &str, is_ready: bool, is_entered: bool) -> Option<bool> {
    ui.spacing_mut().interact_size.y = 28.0;
    let buttons = |ui: &mut Ui| {
        let is_clicked = ui.add_enabled(is_ready, Button::new(verb).selected(is_ready)).clicked();
        let is_cancelled = ui.button("Cancel").clicked();
        (is_clicked || is_cancelled || (is_entered && is_ready)).then_some(!is_cancelled)
    };
    Sides::new().show(ui, |_| {}, buttons).1
}
