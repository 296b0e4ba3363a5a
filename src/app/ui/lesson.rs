//! The steps of a lesson, beside the stage.

use egui::{Button, Margin, Panel, RichText, ScrollArea, Sides, Ui};

use super::{layout, theme};
use crate::app::sandbox::Sandbox;

const WIDTH: f32 = 260.0;
/// In a narrow window, the stage matters more.
const GREATEST_SHARE: f32 = 0.33;
const TEXT_SIZE: f32 = 15.0;
const PRESENTED_TEXT_SIZE: f32 = 16.5;
const LINE_SPACING: f32 = 1.35;

/// The panel, if the scene has steps.
pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) {
    if sandbox.lesson_step().is_some() {
        let width = WIDTH.min(GREATEST_SHARE * ui.available_width());
        let panel = layout::beside_the_stage(ui, Panel::left("lesson"), width);
        panel.frame(theme::panel(Margin::symmetric(14, 10))).show(ui, |ui| step(ui, sandbox));
    }
}

/// The step on show, in all the room that is left. The buttons stay in their place above it.
pub fn step(ui: &mut Ui, sandbox: &mut Sandbox) {
    let Some((place, step)) = sandbox.lesson_step() else { return };
    let (step, count) = (step.clone(), sandbox.editor.file().lesson.steps.len());
    let caption = |ui: &mut Ui| ui.label(theme::caption(&format!("Step {} of {count}", place + 1)));
    let buttons = |ui: &mut Ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 8.0);
        let next = ui.add_enabled(place + 1 < count, Button::new("Next")).clicked();
        let back = ui.add_enabled(place > 0, Button::new("Back")).clicked();
        place + usize::from(next) - usize::from(back)
    };
    let (_, wanted) = Sides::new().shrink_left().truncate().show(ui, caption, buttons);

    let size = if sandbox.presenting { PRESENTED_TEXT_SIZE } else { TEXT_SIZE };
    let words = |text: &str| RichText::new(text).size(size).line_height(Some(LINE_SPACING * size));
    ScrollArea::vertical().id_salt(("step", place)).auto_shrink(false).show(ui, |ui| {
        if !step.title.is_empty() {
            ui.heading(&step.title);
        }
        ui.label(words(&step.text));
        ui.add_space(2.0);
        let (id, is_hidden) = (ui.make_persistent_id("was hidden"), sandbox.hides_answer());
        let was_hidden =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, false), is_hidden));
        if is_hidden && ui.button("Show answer").clicked() {
            sandbox.show_answer();
        } else if !is_hidden && !step.answer.is_empty() {
            let frame = theme::panel(Margin::same(9)).stroke((1.0, theme::ink().accent));
            let answer = frame.corner_radius(6).show(ui, |ui| {
                ui.take_available_width();
                ui.label(words(&step.answer));
            });
            if was_hidden {
                answer.response.scroll_to_me(None);
            }
        }
    });
    sandbox.turn_to_step(wanted);
}
