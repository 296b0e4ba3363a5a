//! A slider with a name, a unit, and a field for typing its value.

use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Align2, Id, Key, Layout, Margin, RichText, Slider, SliderClamping, TextEdit, Ui,
};

use super::{format, theme};

const FIELD_WIDTH: f32 = 92.0;
/// A slider whose end is at least this many times its start is logarithmic.
const LOGARITHMIC_SPAN: f64 = 1000.0;

pub struct Quantity<'a> {
    pub name: &'a str,
    pub unit: &'a str,
    pub explanation: &'static str,
    /// What the slider spans. A value outside it is shown at the end, and left as it is.
    pub slider: RangeInclusive<f64>,
    /// What may be typed.
    pub allowed: RangeInclusive<f64>,
}

/// What is remembered of a field between frames.
#[derive(Clone, Default)]
struct Entry {
    /// The text, from when the user first changes it until they leave the field.
    draft: Option<String>,
    /// Why the last text was refused, and the value that was kept instead.
    refusal: Option<(String, f64)>,
}

impl Quantity<'_> {
    pub fn show(&self, ui: &mut Ui, value: &mut f64) {
        let id = ui.make_persistent_id(self.name);
        let mut entry: Entry = ui.data_mut(|data| data.get_temp(id)).unwrap_or_default();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| {
                ui.label(self.name).on_hover_text(self.explanation);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.field(ui, id.with("field"), &mut entry, value);
                });
            });
            self.rail(ui, value);
            entry.refusal.take_if(|(_, kept)| kept != value);
            if let Some((reason, _)) = &entry.refusal {
                ui.label(RichText::new(reason).small().color(theme::ERROR));
            }
        });
        ui.data_mut(|data| data.insert_temp(id, entry));
    }

    fn rail(&self, ui: &mut Ui, value: &mut f64) {
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().interact_size.y = 16.0;
        let (start, end) = self.slider.clone().into_inner();
        let logarithmic = start > 0.0 && end >= start * LOGARITHMIC_SPAN;
        let slider = Slider::new(value, start..=end).logarithmic(logarithmic);
        ui.add(slider.clamping(SliderClamping::Never).show_value(false));
    }

    fn field(&self, ui: &mut Ui, id: Id, entry: &mut Entry, value: &mut f64) {
        let mut text = entry.draft.clone().unwrap_or_else(|| format::setting(*value));
        let is_wrong = entry.draft.is_some() && self.parse(&text).is_err();
        let mut output = TextEdit::singleline(&mut text)
            .id(id)
            .desired_width(FIELD_WIDTH)
            // The field grows to fit its value: with its end cut off it would read as another.
            .clip_text(entry.draft.is_some())
            .margin(Margin::symmetric(8, 3))
            .align(Align2::RIGHT_CENTER)
            .text_color_opt(is_wrong.then_some(theme::ERROR))
            .suffix(RichText::new(self.unit).weak())
            .show(ui);

        let response = &output.response;
        if response.changed() {
            entry.draft = Some(text);
        } else if response.gained_focus() || (response.clicked() && entry.draft.is_none()) {
            entry.refusal = None;
            // Typing then replaces the value.
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui, id);
        }

        if !response.has_focus()
            && let Some(draft) = entry.draft.take()
            && !ui.input(|input| input.key_pressed(Key::Escape))
        {
            match self.parse(&draft) {
                Ok(typed) => (*value, entry.refusal) = (typed, None),
                Err(reason) => entry.refusal = Some((reason, *value)),
            }
        }
    }

    /// Reads a typed value, with or without its unit, and with either kind of decimal mark.
    fn parse(&self, text: &str) -> Result<f64, String> {
        let number = text.trim().trim_end_matches(self.unit).trim_end().replace(',', ".");
        let (least, most) = (*self.allowed.start(), *self.allowed.end());
        match number.parse::<f64>() {
            Ok(value) if self.allowed.contains(&value) => Ok(value),
            Ok(value) if value.is_finite() => {
                let (least, most) = (format::setting(least), format::setting(most));
                Err(format!("Not changed: it goes from {least} to {most}."))
            }
            _ => Err("Not changed: that is not a number.".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRAVITY: Quantity = Quantity {
        name: "Gravity",
        unit: "m/s²",
        explanation: "",
        slider: 0.0..=20.0,
        allowed: 0.0..=1e6,
    };

    #[test]
    fn typed_values_may_leave_the_slider_but_not_what_is_allowed() {
        for (text, value) in [("3", 3.0), (" 1,62 m/s² ", 1.62), ("1e3", 1000.0)] {
            assert_eq!(GRAVITY.parse(text), Ok(value));
        }
        for text in ["", "-1", "2e6", "NaN", "inf", "1e999", "fast", "1,000.5"] {
            assert!(GRAVITY.parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn being_shown_never_alters_a_value() {
        let egui = egui::Context::default();
        for original in [1_234.567_891_234, 1e-30, 5e9] {
            let mut value = original;
            let output = egui.run_ui(Default::default(), |ui| GRAVITY.show(ui, &mut value));
            output.drop_without_applying_deltas();
            assert_eq!(value, original);
        }
    }
}
