//! A group of controls in the sidebar, which folds away under its heading.

use egui::{Align, CursorIcon, Layout, RichText, Sense, Ui, UiBuilder, vec2};

use super::icons::Icon;
use super::theme;

const HEADING_HEIGHT: f32 = 18.0;
const ICON_WIDTH: f32 = 10.0;

pub struct Section {
    pub name: &'static str,
    /// Whether it starts unfolded.
    pub open: bool,
    /// Whether there is anything to reset.
    pub changed: bool,
}

impl Section {
    /// Returns whether the user asked to undo the group's changes.
    pub fn show(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> bool {
        let id = ui.make_persistent_id(self.name);
        let mut open = ui.data(|data| data.get_temp(id)).unwrap_or(self.open);
        ui.separator();
        let size = vec2(ui.available_width(), HEADING_HEIGHT);
        let (row, heading) = ui.allocate_exact_size(size, Sense::click());
        if heading.clicked() {
            open = !open;
            ui.data_mut(|data| data.insert_temp(id, open));
        }
        let reset = self.heading(&mut ui.new_child(UiBuilder::new().max_rect(row)), open);
        heading.on_hover_cursor(CursorIcon::PointingHand);
        if open {
            ui.push_id(self.name, contents);
        }
        reset
    }

    fn heading(&self, ui: &mut Ui, open: bool) -> bool {
        let row = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(theme::caption(self.name));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (_, place) = ui.allocate_space(vec2(ICON_WIDTH, HEADING_HEIGHT));
                let icon = if open { Icon::Menu } else { Icon::Folded };
                icon.paint(ui.painter(), place.center(), theme::ink().muted);
                let reset = RichText::new("Reset").small();
                self.changed && ui.link(reset).on_hover_text("Undo the changes here").clicked()
            })
        });
        row.inner.inner
    }
}
