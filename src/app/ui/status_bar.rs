//! The bar along the bottom: how the tool is used, the counts, and anything amiss.

use egui::{Label, Margin, Panel, RichText, Sides, Ui};

use super::{theme, tool_rail};
use crate::app::sandbox::Sandbox;
use crate::format;

const HEIGHT: f32 = 27.0;
const ITEM_GAP: f32 = 10.0;
const WHILE_LOCKED: &str = "The objects are locked. Click one to measure it, and try the sliders.";

pub fn show(ui: &mut Ui, sandbox: &Sandbox) {
    let panel = Panel::bottom("status").exact_size(HEIGHT).show_separator_line(false);
    panel.frame(theme::panel(Margin::symmetric(12, 1))).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let usage = |ui: &mut Ui| {
            let (name, usage) = tool_rail::words(sandbox.editor.tool());
            let usage = if sandbox.is_locked() { WHILE_LOCKED } else { usage };
            ui.label(name);
            ui.add(Label::new(RichText::new(usage).weak()).truncate());
        };
        // From right to left.
        Sides::new().shrink_left().show(ui, usage, |ui| {
            let readings = sandbox.snapshot().readings;
            item(ui, "Impacts", format::count(readings.impacts));
            if let count @ 1.. = sandbox.picture().bodies.len() as u64 {
                item(ui, "Bodies", format::count(count));
            }
            item(ui, "Balls", format::count(sandbox.picture().balls.len() as u64));

            if let count @ 1.. = readings.fallbacks.total() {
                let reasons = readings.fallbacks.reasons();
                let reasons =
                    reasons.map(|(why, count)| format!("\n{why}: {}", format::count(count)));
                let tip = "How often the result was not exact, and why:".to_owned();
                warning(
                    ui,
                    format!("Fallbacks {}", format::count(count)),
                    &reasons.fold(tip, |tip, it| tip + &it),
                );
            }
            if let Some(pace) = sandbox.pace().shortfall() {
                let percent =
                    if pace < 0.01 { "under 1".into() } else { format!("{:.0}", pace * 100.0) };
                warning(
                    ui,
                    format!("Slowed to {percent}%"),
                    "This computer cannot keep up, so time runs slower. The result is the same.",
                );
            }
        });
    });
}

fn item(ui: &mut Ui, name: &str, value: String) {
    ui.label(value);
    ui.weak(name);
    ui.add_space(ITEM_GAP);
}

fn warning(ui: &mut Ui, text: String, explanation: &str) {
    ui.label(RichText::new(text).color(theme::ink().warning)).on_hover_text(explanation);
    ui.add_space(ITEM_GAP);
}
