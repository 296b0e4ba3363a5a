//! The bar along the bottom: how the tool is used, the counts, and anything amiss.

use egui::{Align2, Area, Id, Label, Margin, Panel, RichText, Sides, Ui, vec2};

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

            warnings(ui, sandbox);
        });
    });
}

/// A phone has no room for the bar, so what is amiss goes in a corner of the stage.
pub fn show_warnings(ui: &mut Ui, sandbox: &Sandbox) {
    let corner = ui.available_rect_before_wrap().right_top() + vec2(-4.0, 4.0);
    let area = Area::new(Id::unique("warnings")).pivot(Align2::RIGHT_TOP).fixed_pos(corner);
    if sandbox.snapshot().readings.fallbacks.total() > 0 || sandbox.pace().shortfall().is_some() {
        let tag = theme::panel(Margin { left: 10, ..Margin::ZERO }).corner_radius(6);
        area.show(ui, |ui| tag.show(ui, |ui| ui.horizontal(|ui| warnings(ui, sandbox))));
    }
}

fn warnings(ui: &mut Ui, sandbox: &Sandbox) {
    let readings = sandbox.snapshot().readings;
    if let count @ 1.. = readings.fallbacks.total() {
        let reasons = readings.fallbacks.reasons();
        let reasons = reasons.map(|(why, count)| format!("\n{why}: {}", format::count(count)));
        let tip = "How often the result was not exact, and why:".to_owned();
        warning(
            ui,
            format!("Fallbacks {}", format::count(count)),
            &reasons.fold(tip, |tip, it| tip + &it),
        );
    }
    if let Some(pace) = sandbox.pace().shortfall() {
        let percent = if pace < 0.01 { "under 1".into() } else { format!("{:.0}", pace * 100.0) };
        warning(
            ui,
            format!("Slowed to {percent}%"),
            "This computer cannot keep up, so time runs slower. The result is the same.",
        );
    }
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
