//! What all charts have in common.

use egui::{
    Align, AsIdSalt, Color32, Label, Layout, Rect, RichText, ScrollArea, TextStyle, Ui, UiBuilder,
};
use egui_plot::{Corner, GridInput, GridMark, HoverPosition, Legend, Plot, uniform_grid_spacer};

use crate::app::ui::theme;
use crate::format;
use crate::rounding::round_step;

const HOVER_DIGITS: usize = 5;
/// Of its numbers and its name together, in points.
const X_AXIS_HEIGHT: f32 = 36.0;
const LEGEND_ROW: f32 = 21.0;
/// Of the width, for a legend that is beside its chart.
const LEGEND_SHARE: f32 = 0.38;
/// The least distance between the numbers on each axis, in the library's finest steps of 8 points.
const NUMBER_SPACING: [f64; 2] = [9.0, 3.5];

/// Steps of 1, 2 or 5. Those of 1 and 10 alone can leave an axis with two numbers on it.
fn round_marks(spacing: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    uniform_grid_spacer(move |input| [round_step(spacing * input.base_step_size); 3])
}

/// Each axis has a name and a unit. A legend has a corner and a number of rows; if those do not fit,
/// room is left for [`legend_beside`].
pub fn chart<'a>(
    ui: &Ui,
    id: impl AsIdSalt,
    [x, y]: [(String, &'a str); 2],
    legend: Option<(Corner, usize)>,
) -> Plot<'a> {
    let label = |(name, unit): &(String, &str)| {
        if unit.is_empty() { name.clone() } else { format!("{name} ({unit})") }
    };
    // In a low panel there is room for the unit alone.
    let font = TextStyle::Body.resolve(ui.style());
    let length = ui.painter().layout_no_wrap(label(&y), font, theme::ink().text).size().x;
    let fits = length <= ui.available_height() - X_AXIS_HEIGHT;
    let upright = if fits { label(&y) } else { y.1.to_owned() };
    let reading = move |hover: &HoverPosition| {
        let (name, at) = match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => (*plot_name, position),
            HoverPosition::Elsewhere { position } => ("", position),
        };
        let [across, up] = [at.x, at.y].map(|value| format::measurement(value, HOVER_DIGITS));
        Some(format!("{name}\n{across} {}\n{up} {}", x.1, y.1).trim().to_owned())
    };
    let plot = Plot::new(id)
        .x_grid_spacer(round_marks(NUMBER_SPACING[0]))
        .y_grid_spacer(round_marks(NUMBER_SPACING[1]))
        .grid_spacing(8.0..=60.0)
        .x_axis_label(label(&x))
        .y_axis_label(upright)
        .y_axis_min_width(44.0)
        .x_axis_formatter(|mark, _| format::setting(mark.value))
        .y_axis_formatter(|mark, _| format::setting(mark.value))
        .grid_color(theme::ink().border)
        .label_formatter(reading);
    let Some((corner, rows)) = legend else { return plot };
    if (rows as f32 + 0.5) * LEGEND_ROW > ui.available_height() - X_AXIS_HEIGHT {
        return plot.width((1.0 - LEGEND_SHARE) * ui.available_width());
    }
    plot.legend(
        Legend::default()
            .position(corner)
            .text_style(TextStyle::Small)
            .follow_insertion_order(true),
    )
}

/// Lists a chart's curves in what it has left of the `room` that it was given, if anything.
pub fn legend_beside(ui: &mut Ui, room: Rect, chart: Rect, curves: &[(String, Color32)]) {
    let room = room.with_min_x(chart.right() + ui.spacing().item_spacing.x);
    if room.width() < LEGEND_ROW {
        return;
    }
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Min)));
    (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = ([4.0, 2.0].into(), 0.0);
    ScrollArea::vertical().id_salt("legend").auto_shrink(false).show(&mut ui, |ui| {
        for (name, color) in curves {
            ui.horizontal(|ui| {
                let (dot, _) = ui.allocate_exact_size([8.0, 14.0].into(), egui::Sense::hover());
                ui.painter().circle_filled(dot.center(), 4.0, *color);
                ui.add(Label::new(RichText::new(name).small()).wrap());
            });
        }
    });
}
