//! A dialog that asks before work is lost.

use egui::{Button, Id, Key, Margin, Modal, Modifiers, RichText, Sides, Ui};

use super::theme;

const WIDTH: f32 = 440.0;

/// The last three are the labels of the buttons.
pub struct Question {
    pub title: String,
    pub text: String,
    pub safe: &'static str,
    pub drastic: Option<&'static str>,
    pub neither: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Answer {
    /// Also given by Enter.
    Safe,
    Drastic,
    /// Also given by Esc.
    Neither,
}

impl Question {
    pub fn show(&self, ui: &Ui) -> Option<Answer> {
        let modal = Modal::new(Id::unique("question")).backdrop_color(theme::BACKDROP);
        let modal = modal.frame(theme::card(Margin::same(20))).show(ui, |ui| {
            ui.set_width(WIDTH.min(ui.content_rect().width() - 60.0).max(0.0));
            ui.spacing_mut().item_spacing.y = 12.0;
            ui.heading(&self.title);
            ui.label(RichText::new(&self.text).weak());
            ui.spacing_mut().interact_size.y = 28.0;
            let (drastic, other) = Sides::new().show(
                ui,
                |ui| {
                    self.drastic.is_some_and(|it| {
                        ui.button(RichText::new(it).color(theme::ink().error)).clicked()
                    })
                },
                |ui| {
                    let safe = ui.add(Button::new(self.safe).selected(true)).clicked();
                    let neither = self.neither.is_some_and(|label| ui.button(label).clicked());
                    safe.then_some(Answer::Safe).or(neither.then_some(Answer::Neither))
                },
            );
            drastic.then_some(Answer::Drastic).or(other)
        });
        // A stray click beside the dialog answers nothing.
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let by_key = || {
            let safe = pressed(Key::Enter).then_some(Answer::Safe);
            safe.or(pressed(Key::Escape).then_some(Answer::Neither))
        };
        modal.inner.or_else(by_key)
    }
}
