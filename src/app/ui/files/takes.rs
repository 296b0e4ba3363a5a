//! The list of earlier takes, and their way to the disk.

use egui::{Button, RichText, ScrollArea, Sides, Ui};

use crate::app::ui::{App, Dialog, layout};
use crate::format;
use crate::host::files::{Folders, Take};

const WIDTH: f32 = 440.0;
const LIST_HEIGHT: f32 = 300.0;
const ABOUT: &str = "A run that you have played by hand is kept when you restart it, change its \
                     course or leave it. Save it as a recording to keep it for good.";

impl App {
    /// To be called whenever the sandbox or the scene's file is a new one.
    pub(in crate::app::ui) fn keep_takes(&mut self) {
        self.sandbox.keep_takes(self.takes.as_ref().map(|takes| takes.keeper(self.filing.stem())));
    }

    pub(in crate::app::ui) fn offer_takes(&mut self) {
        let takes = self.folders.as_ref().map(Folders::takes).unwrap_or_default();
        self.dialog = Some(Dialog::Takes(takes));
    }

    pub(in crate::app::ui) fn show_takes(&mut self, ui: &Ui, takes: Vec<Take>) {
        let mut chosen = None;
        let modal = layout::dialog(ui, "takes", WIDTH, |ui| {
            let (_, close) =
                Sides::new().show(ui, |ui| ui.heading("Earlier takes"), |ui| ui.button("Close"));
            ui.label(RichText::new(ABOUT).weak());
            if takes.is_empty() {
                ui.label("There are none yet.");
            }
            ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for Take { path, kept_at } in &takes {
                    let name = path.file_stem().unwrap_or_default().to_string_lossy();
                    let age = format::ago(kept_at.elapsed().unwrap_or_default());
                    let row = Button::new(name).shortcut_text(age).truncate();
                    if ui.add_sized([ui.available_width(), 26.0], row).clicked() {
                        chosen = Some(path.clone());
                    }
                }
            });
            close.clicked()
        });
        match chosen {
            Some(path) => self.open_file(path),
            None if modal.inner || modal.should_close() => {}
            None => self.dialog = Some(Dialog::Takes(takes)),
        }
    }
}
