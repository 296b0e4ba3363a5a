//! A dialog that asks before work is lost.

use egui::{Button, Id, Key, Modifiers, Pos2, RichText, Sides, Ui};

use super::{layout, theme};

const WIDTH: f32 = 440.0;
/// The longest that desktops allow between the halves of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 1.0;
/// The points by which a hand strays between them.
const DOUBLE_CLICK_SLACK: f32 = 8.0;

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
        let modal = layout::dialog(ui, "question", WIDTH, |ui| {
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
        let is_second_half = follows_the_click_that_asked(ui);
        let answer = modal.inner.filter(|_| !is_second_half).or_else(by_key);
        if answer.is_some() {
            ui.data_mut(|data| data.remove::<Asked>(Id::unique("asked")));
        }
        answer
    }
}

/// When a question appeared, and where the pointer was.
#[derive(Clone, Copy)]
struct Asked {
    time: f64,
    pointer: Option<Pos2>,
}

/// A double click on whatever raises a question may have its second half on any of the answers.
fn follows_the_click_that_asked(ui: &Ui) -> bool {
    let now = ui.input(|input| Asked { time: input.time, pointer: input.pointer.latest_pos() });
    let asked = ui.data_mut(|data| *data.get_temp_mut_or(Id::unique("asked"), now));
    let strayed = asked.pointer.zip(now.pointer).map(|(then, now)| then.distance(now));
    now.time - asked.time < DOUBLE_CLICK_SECONDS
        && strayed.is_some_and(|it| it < DOUBLE_CLICK_SLACK)
}

#[cfg(test)]
mod tests {
    use egui::{Context, Event, PointerButton, RawInput, Rect, pos2, vec2};

    use super::*;

    /// What a click gives so many seconds after the question has appeared under the pointer.
    fn click(pos: Pos2, seconds: f64) -> Option<Answer> {
        let (title, text, egui) = ("Save?".to_owned(), String::new(), Context::default());
        let question =
            Question { title, text, safe: "Save", drastic: Some("Discard"), neither: None };
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let press = |pressed| (seconds, Event::PointerButton { pos, button, pressed, modifiers });
        let rest = || (0.0, Event::PointerMoved(pos));
        let mut answer = None;
        for (time, event) in [rest(), rest(), rest(), press(true), press(false)] {
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(600.0, 400.0)));
            let input =
                RawInput { screen_rect, time: Some(time), events: vec![event], ..<_>::default() };
            let mut output = egui.run_ui(input, |ui| answer = question.show(ui));
            output.textures_delta.clear();
        }
        answer
    }

    #[test]
    fn the_second_half_of_a_double_click_answers_nothing() {
        let mut places = (10..20).map(|row| pos2(100.0, 20.0 * row as f32));
        let discard = places.find(|&at| matches!(click(at, 5.0), Some(Answer::Drastic))).unwrap();
        assert!(click(discard, 0.2).is_none());
    }
}
