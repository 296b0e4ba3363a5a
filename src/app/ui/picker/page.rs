//! In the page, the browser picks a file to open. For one to download, this asks for a name.

use std::path::Path;

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Key, Sides, TextEdit, Ui};

use super::{Choice, Task};
use crate::app::ui::layout;
use crate::host::browser::tell;

const WIDTH: f32 = 380.0;

pub struct Picker {
    task: Task,
    /// Whether the suggested name has yet to be selected, so that typing replaces it.
    is_fresh: bool,
}

impl Picker {
    pub fn beside(_file: Option<&Path>) -> Self {
        Self { task: Task::default(), is_fresh: false }
    }

    pub fn begin(&mut self, task: Task) {
        // What is picked arrives later, as if it had been dropped.
        if let Task::Open { .. } = task {
            tell(("pickFile", task.endings()));
        }
        *self = Self { task, is_fresh: true };
    }

    pub fn show(&mut self, ui: &Ui) -> Option<Choice> {
        let Task::Save { title, name, ending } = &mut self.task else {
            return Some(Choice::Cancel);
        };
        let modal = layout::dialog(ui, "download", WIDTH, |ui| {
            ui.heading(*title);
            let field = TextEdit::singleline(name).suffix(format!(".{ending}"));
            let mut field = field.desired_width(f32::INFINITY).margin(6).show(ui);
            // On a phone, the keyboard would cover the buttons.
            if std::mem::take(&mut self.is_fresh) && !ui.input(|it| it.has_touch_screen()) {
                let all = CCursorRange::two(CCursor::new(0), CCursor::new(name.chars().count()));
                field.state.cursor.set_char_range(Some(all));
                field.state.store(ui, field.response.id);
                field.response.request_focus();
            }
            let is_named = !name.trim().is_empty();
            let is_entered =
                field.response.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
            let buttons = |ui: &mut Ui| {
                let download = ui.add_enabled(is_named, Button::new("Download").selected(true));
                (download.clicked() || (is_entered && is_named), ui.button("Cancel").clicked())
            };
            Sides::new().show(ui, |_| (), buttons).1
        });
        let (ending, (is_chosen, is_cancelled)) = (format!(".{ending}"), modal.inner);
        let stem = name.trim().trim_end_matches(&ending).replace(['/', '\\', '#'], "-");
        let cancel = (is_cancelled || modal.should_close()).then_some(Choice::Cancel);
        is_chosen.then(|| Choice::File((stem + &ending).into())).or(cancel)
    }
}
