//! A slider with a name, a unit, and a field for typing its value.

use std::ops::RangeInclusive;

use egui::{Align, Align2, Id, Layout, RichText, Slider, SliderClamping, TextEdit, Ui};

use super::{theme, typed};
use crate::format;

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

/// Why the last text was refused, and the value that was kept instead.
type Refusal = Option<(String, f64)>;

impl Quantity<'_> {
    pub fn show(&self, ui: &mut Ui, value: &mut f64) {
        let id = ui.make_persistent_id(self.name);
        let mut refusal: Refusal = ui.data_mut(|data| data.get_temp(id)).unwrap_or_default();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| {
                ui.label(self.name).on_hover_text(self.explanation);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    match self.field(ui, id.with("field"), *value) {
                        Some(Ok(typed)) => (*value, refusal) = (typed, None),
                        Some(Err(reason)) => refusal = Some((reason, *value)),
                        None => {}
                    }
                });
            });
            self.rail(ui, value);
            refusal.take_if(|(_, kept)| kept != value);
            if let Some((reason, _)) = &refusal {
                ui.label(RichText::new(reason).small().color(theme::ink().error));
            }
        });
        ui.data_mut(|data| data.insert_temp(id, refusal));
    }

    fn rail(&self, ui: &mut Ui, value: &mut f64) {
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().interact_size.y = 16.0;
        let (start, end) = self.slider.clone().into_inner();
        let logarithmic = start > 0.0 && end >= start * LOGARITHMIC_SPAN;
        let slider = Slider::new(value, start..=end).logarithmic(logarithmic);
        ui.add(slider.clamping(SliderClamping::Never).show_value(false));
    }

    fn field(&self, ui: &mut Ui, id: Id, value: f64) -> Option<Result<f64, String>> {
        // The field grows to fit its value: with its end cut off it would read as another.
        let clip = ui.memory(|memory| memory.has_focus(id));
        let unit = RichText::new(self.unit).weak();
        let is_wrong = |text: &str| self.parse(text).is_err();
        let text = typed::field(ui, id, &format::setting(value), is_wrong, |text| {
            let field = TextEdit::singleline(text).desired_width(FIELD_WIDTH).clip_text(clip);
            field.align(Align2::RIGHT_CENTER).suffix(unit)
        });
        text.map(|text| self.parse(&text))
    }

    fn parse(&self, text: &str) -> Result<f64, String> {
        match typed::number(text, self.unit) {
            Ok(value) if self.allowed.contains(&value) => Ok(value),
            Ok(_) => {
                let [least, most] =
                    [*self.allowed.start(), *self.allowed.end()].map(format::setting);
                Err(format!("Not changed: it goes from {least} to {most}."))
            }
            Err(cause) => Err(format!("Not changed: {cause}.")),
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
