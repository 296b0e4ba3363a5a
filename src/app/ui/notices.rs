//! Messages over the stage: errors and warnings, which stay until dismissed, and remarks, which
//! soon go.

use std::time::Duration;

use egui::{
    Align2, Area, Color32, Id, Label, Margin, Rect, RichText, ScrollArea, Sides, Stroke, Ui, vec2,
};

use super::theme;
use crate::host::clock::Instant;

const REMARK_DURATION: Duration = Duration::from_millis(3500);
const WIDEST_ERROR: f32 = 640.0;
const MARGIN: f32 = 16.0;

#[derive(Default)]
pub struct Notices {
    error: Option<Error>,
    remark: Option<(String, Instant)>,
}

struct Error {
    color: Color32,
    title: String,
    /// The cause on the first line; then, if there is one, an excerpt of the file.
    details: String,
}

impl Notices {
    pub fn report(&mut self, title: &str, details: &str) {
        self.raise(theme::ink().error, title, details);
    }

    pub fn warn(&mut self, title: &str, details: &str) {
        self.raise(theme::ink().warning, title, details);
    }

    fn raise(&mut self, color: Color32, title: &str, details: &str) {
        let error = Error { color, title: title.to_owned(), details: details.to_owned() };
        *self = Self { error: Some(error), remark: None };
    }

    pub fn is_showing(&self) -> bool {
        self.error.is_some()
    }

    #[cfg(target_family = "wasm")]
    pub fn words(&self) -> String {
        let error = self.error.iter().map(|it| format!("{}: {}", it.title, it.details));
        error.chain(self.remark.iter().map(|it| it.0.clone())).collect::<Vec<_>>().join("\n")
    }

    pub fn mention(&mut self, remark: String) {
        self.remark = Some((remark, Instant::now()));
    }

    pub fn show(&mut self, ui: &Ui, stage: Rect) {
        self.error.take_if(|error| error.show(ui, stage));
        self.remark.take_if(|(_, since)| since.elapsed() > REMARK_DURATION);
        if let Some((remark, _)) = &self.remark {
            let area =
                Area::new(Id::unique("remark")).interactable(false).pivot(Align2::CENTER_BOTTOM);
            area.fixed_pos(stage.center_bottom() - vec2(0.0, MARGIN)).show(ui, |ui| {
                ui.set_max_width(ui.content_rect().width() - 2.0 * MARGIN);
                theme::card(Margin::symmetric(14, 8))
                    .show(ui, |ui| ui.add(Label::new(remark).wrap()));
            });
            ui.request_repaint();
        }
    }
}

impl Error {
    /// Returns whether it was dismissed.
    fn show(&self, ui: &Ui, stage: Rect) -> bool {
        let area = Area::new(Id::unique("error"))
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(stage.center_top() + vec2(0.0, MARGIN));
        let card = theme::card(Margin::same(14)).stroke(Stroke::new(1.0, self.color));
        let width = (stage.width() - 4.0 * MARGIN).clamp(0.0, WIDEST_ERROR);
        area.show(ui, |ui| card.show(ui, |ui| self.contents(ui, width)).inner).inner
    }

    fn contents(&self, ui: &mut Ui, width: f32) -> bool {
        ui.set_width(width);
        let title = RichText::new(&self.title).font(theme::bold(15.0)).color(self.color);
        let row = Sides::new().shrink_left().wrap();
        let (_, dismiss) = row.show(ui, |ui| ui.label(title), |ui| ui.button("Dismiss"));

        let (cause, excerpt) = self.details.split_once('\n').unwrap_or((&self.details, ""));
        ui.add(Label::new(cause).selectable(true));
        if !excerpt.is_empty() {
            theme::panel(Margin::same(10)).fill(theme::ink().field).corner_radius(6).show(
                ui,
                |ui| {
                    // Wrapping would move the caret away from what it points at.
                    ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
                        ui.add(Label::new(RichText::new(excerpt.trim_end()).monospace()).extend());
                    });
                },
            );
        }
        dismiss.clicked()
    }
}
