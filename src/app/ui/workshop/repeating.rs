//! The card with the counts of a repeat, while its copies are on show.

use egui::{Align2, Area, Button, Id, Margin, Rect, RichText, Slider, SliderClamping, Ui, vec2};

use crate::app::ui::theme;
use crate::app::ui::toolbar::choice;
use crate::editor::tools::repeat::Pattern;
use crate::editor::{Editor, Gesture};
use crate::format;

const WIDTH: f32 = 230.0;
const MARGIN: f32 = 12.0;
/// A greater count can be typed.
const SLIDER_END: u32 = 24;
const PATTERNS: [(Pattern, &str); 3] =
    [(Pattern::Row, "Row"), (Pattern::Grid, "Grid"), (Pattern::Circle, "Circle")];

pub fn show(ui: &Ui, stage: Rect, editor: &mut Editor) {
    if matches!(editor.gesture(), Gesture::Repeat(_)) {
        let area = Area::new(Id::unique("repeat")).pivot(Align2::RIGHT_TOP);
        area.fixed_pos(stage.right_top() + vec2(-MARGIN, MARGIN))
            .show(ui, |ui| theme::card(Margin::same(14)).show(ui, |ui| contents(ui, editor)));
    }
}

fn contents(ui: &mut Ui, editor: &mut Editor) {
    let Gesture::Repeat(shown) = editor.gesture() else { return };
    let mut repeat = shown.clone();
    ui.set_width(WIDTH);
    ui.spacing_mut().slider_width = WIDTH / 2.0;
    ui.label(RichText::new("Repeat").font(theme::bold(15.0)));
    if let Some(pattern) = choice(ui, &PATTERNS, repeat.pattern) {
        repeat = repeat.in_pattern(pattern);
    }
    if repeat.pattern == Pattern::Grid {
        count(ui, "across", &mut repeat.count);
        count(ui, "rows", &mut repeat.rows);
        ui.checkbox(&mut repeat.staggered, "Shift every second row");
    } else {
        count(ui, "in all", &mut repeat.count);
    }
    let hint = match repeat.pattern {
        Pattern::Row => "Drag on the stage to where the next one goes.",
        Pattern::Grid => "Drag on the stage to space them.",
        Pattern::Circle => "Drag on the stage to move the centre.",
    };
    ui.label(match &repeat.refusal {
        Some(reason) => RichText::new(format::sentence(reason)).small().color(theme::ink().error),
        None => RichText::new(hint).small().weak(),
    });
    let buttons = |ui: &mut Ui| (ui.add(Button::new("Done").selected(true)), ui.button("Cancel"));
    let (done, cancel) = ui.horizontal(buttons).inner;
    if repeat != *shown {
        editor.set_repeat(repeat);
        ui.request_repaint();
    }
    if done.on_hover_text("Enter").clicked() {
        editor.finish();
    } else if cancel.on_hover_text("Esc").clicked() {
        editor.cancel();
    }
}

fn count(ui: &mut Ui, label: &str, count: &mut u32) {
    ui.add(Slider::new(count, 1..=SLIDER_END).clamping(SliderClamping::Never).text(label));
    *count = (*count).max(1);
}
