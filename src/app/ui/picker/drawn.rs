//! A dialog for choosing a file to open or to save in. It is drawn in the window because the
//! system's own is missing on many Linux desktops, and fails there without a word.

use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Button, Event, Id, Key, Label, Layout, Margin, Modal, RichText, ScrollArea, Sides,
    TextEdit, Ui, Vec2, vec2,
};

use super::{Choice, Task, with_ending};
use crate::app::spelling::path_from_text;
use crate::app::ui::icons::Icon;
use crate::app::ui::theme;
use crate::host::files::{Entry, Folder};

const LIST_SIZE: Vec2 = vec2(560.0, 300.0);
/// What the rest of the dialog needs of the window.
const SURROUND: Vec2 = vec2(60.0, 230.0);
const ROW_HEIGHT: f32 = 26.0;

pub struct Picker {
    task: Task,
    folder: Folder,
    /// A name in the folder, or any path.
    typed: String,
    problem: Option<String>,
    /// The file that the user has been warned would be replaced.
    replacing: Option<PathBuf>,
    /// Whether the suggested name has yet to be selected, so that typing replaces it.
    is_fresh: bool,
}

impl Picker {
    /// Starts in the folder of `file`, or else in the current one.
    pub fn beside(file: Option<&Path>) -> Self {
        let folder = Folder::read(file.and_then(Path::parent).unwrap_or(Path::new("")), &["ron"]);
        let (task, typed) = Default::default();
        Self { task, folder, typed, problem: None, replacing: None, is_fresh: false }
    }

    /// Gets ready to be shown again, in the folder where it was left.
    pub fn begin(&mut self, task: Task) {
        self.task = task;
        self.enter(&self.folder.path.clone());
    }

    pub fn show(&mut self, ui: &Ui) -> Option<Choice> {
        let size = LIST_SIZE.min(ui.content_rect().size() - SURROUND).max(Vec2::splat(ROW_HEIGHT));
        let modal = Modal::new(Id::unique("picker")).backdrop_color(theme::BACKDROP);
        let modal = modal.frame(theme::card(Margin::same(18))).show(ui, |ui| {
            ui.set_width(size.x);
            ui.spacing_mut().item_spacing.y = 10.0;
            let (Task::Open { title, .. } | Task::Save { title, .. }) = self.task;
            ui.heading(title);
            self.location(ui);
            let double_clicked = self.list(ui, size.y);
            let entered = self.name_field(ui);
            let (open, cancel) = self.footer(ui);
            if double_clicked || entered || open {
                return self.confirm().map(Choice::File);
            }
            cancel.then_some(Choice::Cancel)
        });
        if modal.should_close() { Some(Choice::Cancel) } else { modal.inner }
    }

    fn location(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let parent = self.folder.path.parent().map(Path::to_owned);
            let up = Icon::Up.button(ui, "The folder above");
            let home = ui.button("Home");
            let wanted = parent.filter(|_| up.clicked());
            if let Some(path) = wanted.or_else(|| home.clicked().then(std::env::home_dir)?) {
                self.enter(&path);
            }
            ui.add(Label::new(self.folder.path.display().to_string()).truncate());
        });
    }

    /// Returns whether an entry was double-clicked.
    fn list(&mut self, ui: &mut Ui, height: f32) -> bool {
        let mut scroll = ScrollArea::vertical().id_salt(&self.folder.path).auto_shrink(false);
        if let Some(index) = self.select_by_arrows(ui) {
            let centered = (index as f32 + 0.5) * ROW_HEIGHT - height / 2.0;
            scroll = scroll.vertical_scroll_offset(centered.max(0.0));
        }
        let mut double_clicked = false;
        theme::panel(Margin::same(4)).fill(theme::ink().field).corner_radius(6).show(ui, |ui| {
            ui.set_height(height);
            ui.spacing_mut().item_spacing.y = 0.0;
            let entries = &self.folder.entries;
            if entries.is_empty() {
                let reason = self.folder.problem.as_deref();
                ui.centered_and_justified(|ui| {
                    ui.weak(reason.unwrap_or(&format!(
                        "No folders or .{} files",
                        self.task.endings().join(" or .")
                    )))
                });
                return;
            }
            scroll.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, visible| {
                for entry in &entries[visible] {
                    let row = row(ui, entry, entry.name == self.typed);
                    if row.clicked() {
                        double_clicked = row.double_clicked() && entry.name == self.typed;
                        self.typed.clone_from(&entry.name);
                        (self.problem, self.replacing) = (None, None);
                    }
                }
            });
        });
        double_clicked
    }

    /// Returns the index of the entry that the arrow keys have just moved to.
    fn select_by_arrows(&mut self, ui: &Ui) -> Option<usize> {
        let presses = |key| ui.input(|input| input.num_presses(key));
        let (up, down) = (presses(Key::ArrowUp), presses(Key::ArrowDown));
        if up == down {
            return None;
        }
        let entries = &self.folder.entries;
        let index = match entries.iter().position(|entry| entry.name == self.typed) {
            Some(selected) => (selected + down).saturating_sub(up),
            None => down.saturating_sub(1),
        };
        let index = index.min(entries.len().checked_sub(1)?);
        self.typed.clone_from(&entries[index].name);
        (self.problem, self.replacing) = (None, None);
        Some(index)
    }

    /// Returns whether Enter was pressed in the field.
    fn name_field(&mut self, ui: &mut Ui) -> bool {
        let id = Id::unique("picker name");
        // Typing goes to the field, unless Tab has moved the focus elsewhere.
        ui.memory_mut(|memory| {
            if memory.focused().is_none() {
                memory.request_focus(id);
            }
        });
        let field = TextEdit::singleline(&mut self.typed)
            .id(id)
            .hint_text("A name or a path")
            .margin(Margin::symmetric(8, 6))
            .return_key(None)
            .desired_width(f32::INFINITY);
        let mut output = field.show(ui);
        // The field forgets a selection that it is given before it is on show.
        if output.response.has_focus() && !ui.is_sizing_pass() && std::mem::take(&mut self.is_fresh)
        {
            let range =
                CCursorRange::two(CCursor::new(0), CCursor::new(self.typed.chars().count()));
            output.state.cursor.set_char_range(Some(range));
            output.state.store(ui, id);
        }
        let field = output.response;
        if field.changed() {
            (self.problem, self.replacing) = (None, None);
        }
        // A key that is merely held down must not answer the question that it has raised.
        let is_enter = |it: &Event| {
            matches!(it, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
        };
        field.has_focus() && ui.input(|input| input.events.iter().any(is_enter))
    }

    /// Returns whether the main button and whether Cancel was clicked.
    fn footer(&self, ui: &mut Ui) -> (bool, bool) {
        let problem =
            RichText::new(self.problem.as_deref().unwrap_or_default()).color(theme::ink().error);
        let verb = match self.task {
            Task::Open { .. } => "Open",
            Task::Save { .. } => "Save",
        };
        let buttons = |ui: &mut Ui| {
            // Replace has a place of its own, where the second half of a double click cannot land.
            let is_asking = self.replacing.is_some();
            let can_open = !self.typed.is_empty() && !is_asking;
            let open = ui.add_enabled(can_open, Button::new(verb).selected(can_open)).clicked();
            let cancel = ui.button("Cancel").clicked();
            let replace = RichText::new("Replace").color(theme::ink().error);
            (open || (is_asking && ui.button(replace).clicked()), cancel)
        };
        Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(problem), buttons).1
    }

    /// Acts on what is typed: goes into a folder, or returns a file.
    fn confirm(&mut self) -> Option<PathBuf> {
        // A listed name may not be valid Unicode, in which case only its entry knows the path.
        let path = match self.folder.entries.iter().find(|entry| entry.name == self.typed) {
            Some(entry) => entry.path.clone(),
            None => self.folder.path.join(path_from_text(&self.typed)),
        };
        if path.is_dir() {
            self.enter(&path);
            return None;
        }
        let path = match self.task {
            Task::Open { .. } if !path.exists() => {
                Err("There is no such file or folder.".to_owned())
            }
            Task::Open { .. } => Ok(path),
            Task::Save { ending, .. } => self.target(with_ending(path, ending)),
        };
        match &path {
            Ok(path) => *self = Self::beside(Some(path)),
            Err(problem) => self.problem = Some(problem.clone()),
        }
        path.ok()
    }

    /// The file to save in. One that exists has to be asked for twice.
    fn target(&mut self, path: PathBuf) -> Result<PathBuf, String> {
        if !path.parent().is_some_and(Path::is_dir) {
            return Err("There is no such folder.".to_owned());
        }
        if path.exists() && self.replacing.replace(path.clone()).as_ref() != Some(&path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            return Err(format!("{name} exists. Replace it?"));
        }
        Ok(path)
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = Folder::read(folder, self.task.endings());
        (self.problem, self.replacing, self.is_fresh) = (None, None, true);
        self.typed = match &self.task {
            Task::Open { .. } => String::new(),
            Task::Save { name, .. } => name.clone(),
        };
    }
}

fn row(ui: &mut Ui, entry: &Entry, selected: bool) -> egui::Response {
    const ICON_COLUMN: f32 = 32.0;
    let layout = Layout::top_down_justified(Align::Min);
    let row = ui.with_layout(layout, |ui| {
        ui.spacing_mut().button_padding.x = ICON_COLUMN;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.add(Button::selectable(selected, &entry.name).truncate())
    });
    let (icon, color) = if entry.is_folder {
        (Icon::Folder, theme::ink().accent)
    } else {
        (Icon::File, theme::ink().muted)
    };
    icon.paint(ui.painter(), row.inner.rect.left_center() + vec2(ICON_COLUMN / 2.0, 0.0), color);
    row.inner
}
