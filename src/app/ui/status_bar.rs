//! The bar under the stage: the clock, the counts, and anything amiss.

use egui::{Margin, Panel, RichText, Ui};

use super::{format, theme};
use crate::app::sandbox::Sandbox;

const HEIGHT: f32 = 31.0;
const ITEM_GAP: f32 = 14.0;

pub fn show(ui: &mut Ui, sandbox: &Sandbox) {
    let panel = Panel::bottom("status").exact_size(HEIGHT);
    panel.frame(theme::panel(Margin::symmetric(14, 3))).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.horizontal(|ui| {
            let readings = sandbox.readings();
            item(ui, "Time", format!("{:.3} s", readings.time));
            item(ui, "Balls", format::count(sandbox.picture().balls.len() as u64));
            item(ui, "Impacts", format::count(readings.impacts));

            if readings.fallbacks > 0 {
                warning(
                    ui,
                    format!("Fallbacks {}", format::count(readings.fallbacks)),
                    "How often a tick held too much work, so that some impacts were not exact.",
                );
            }
            if let Some(pace) = sandbox.shortfall() {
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
    ui.weak(name);
    ui.label(value);
    ui.add_space(ITEM_GAP);
}

fn warning(ui: &mut Ui, text: String, explanation: &str) {
    ui.label(RichText::new(text).color(theme::WARNING)).on_hover_text(explanation);
    ui.add_space(ITEM_GAP);
}
