//! The panel under the stage that lists the latest impacts, with the totals that they conserve.

use egui::{Align, Color32, Layout, Margin, Panel, RichText, ScrollArea, Sense, Ui, vec2};
use glam::DVec2;

use super::{format, theme};
use crate::app::sandbox::impact_log::{CAPACITY, Entry, ImpactLog, Other};
use crate::picture::Picture;

/// Each column's heading and width.
const COLUMNS: [(&str, f32); 6] = [
    ("Impact at", 90.0),
    ("Between", 130.0),
    ("Velocity before, m/s", 165.0),
    ("Velocity after, m/s", 165.0),
    ("Total momentum, kg m/s", 225.0),
    ("Kinetic energy, J", 150.0),
];
/// The room for "before" and "after" in front of a total.
const WHEN_WIDTH: f32 = 50.0;
const LINE_HEIGHT: f32 = 17.0;
const ROW_GAP: f32 = 9.0;
const MARGIN: Margin = Margin { bottom: 4, ..Margin::symmetric(14, 9) };
const DIGITS: usize = 4;

pub fn show(ui: &mut Ui, log: &ImpactLog, picture: &Picture) {
    // The height is fixed, or the stage would jump as the rows come.
    let rows = CAPACITY as f32 * (2.0 * LINE_HEIGHT + ROW_GAP);
    let scroll_bar = ui.spacing().scroll.allocated_width();
    let panel =
        Panel::bottom("impacts").exact_size(LINE_HEIGHT + rows + scroll_bar + MARGIN.sum().y);
    panel.resizable(false).frame(theme::panel(MARGIN)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            line(ui, |ui, column| {
                ui.label(RichText::new(COLUMNS[column].0).font(theme::bold(12.0)).weak());
            });
            // The world is up to a tick ahead of the picture.
            let shown = log.entries().iter().rev().filter(|entry| entry.time <= picture.time);
            if shown.clone().next().is_none() {
                ui.add_space(ROW_GAP);
                ui.weak("No impact yet.");
            }
            for entry in shown {
                let (gap, _) = ui.allocate_exact_size(vec2(0.0, ROW_GAP), Sense::hover());
                ui.painter().hline(ui.clip_rect().x_range(), gap.center().y, (1.0, theme::BORDER));
                for index in 0..2 {
                    line(ui, |ui, column| cell(ui, entry, picture, index, column));
                }
            }
        });
    });
}

fn line(ui: &mut Ui, mut cell: impl FnMut(&mut Ui, usize)) {
    ui.horizontal(|ui| {
        for (column, (_, width)) in COLUMNS.into_iter().enumerate() {
            let layout = Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(vec2(width, LINE_HEIGHT), layout, |ui| {
                ui.set_width(width);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                cell(ui, column);
            });
        }
    });
}

/// An impact has two lines: on the left one for each party, on the right before and after.
fn cell(ui: &mut Ui, entry: &Entry, picture: &Picture, line: usize, column: usize) {
    let ball = entry.balls().nth(line);
    let total = |ui: &mut Ui, text: String| {
        let start = ui.cursor().left();
        ui.weak(["before", "after"][line]);
        ui.add_space((start + WHEN_WIDTH - ui.cursor().left()).max(0.0));
        ui.label(text)
    };
    match (column, ball, &entry.other) {
        (0, ..) if line == 0 => ui.label(format!("{:.3} s", entry.time)),
        (1, Some(ball), _) => {
            let color = picture.ball(ball.id).map_or(Color32::GRAY, |it| theme::color(it.color));
            let (dot, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
            ui.painter().circle_filled(dot.center(), 5.0, color);
            ui.label(&ball.name)
        }
        (1, None, Other::Surface(name)) => ui.weak(name),
        (2 | 3, Some(ball), _) => {
            ui.label(vector(ball.velocity[column - 2], entry.velocity_scale()))
        }
        (4, ..) => total(ui, vector(entry.momentum()[line], entry.momentum_scale())),
        (5, ..) => total(ui, format::measurement(entry.energy()[line], DIGITS)),
        _ => return,
    };
}

fn vector(vector: DVec2, scale: f64) -> String {
    let [x, y] = vector.to_array().map(|part| format::beside(part, scale, DIGITS));
    format!("({x}, {y})")
}
