//! What all charts have in common.

use egui::{AsIdSalt, TextStyle};
use egui_plot::{Corner, GridInput, GridMark, HoverPosition, Legend, Plot, uniform_grid_spacer};

use crate::app::ui::theme;
use crate::format;
use crate::rounding::round_step;

const HOVER_DIGITS: usize = 5;
/// The least distance between the numbers on each axis, in the library's finest steps of 8 points.
const NUMBER_SPACING: [f64; 2] = [9.0, 3.5];

/// Steps of 1, 2 or 5. Those of 1 and 10 alone can leave an axis with two numbers on it.
fn round_marks(spacing: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    uniform_grid_spacer(move |input| [round_step(spacing * input.base_step_size); 3])
}

/// Each axis has a name and a unit.
pub fn chart<'a>(
    id: impl AsIdSalt,
    [x, y]: [(String, &'a str); 2],
    legend: Option<Corner>,
) -> Plot<'a> {
    let label = |(name, unit): &(String, &str)| {
        if unit.is_empty() { name.clone() } else { format!("{name} ({unit})") }
    };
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
        .y_axis_label(label(&y))
        .y_axis_min_width(44.0)
        .x_axis_formatter(|mark, _| format::setting(mark.value))
        .y_axis_formatter(|mark, _| format::setting(mark.value))
        .grid_color(theme::ink().border)
        .label_formatter(reading);
    let Some(corner) = legend else { return plot };
    plot.legend(
        Legend::default()
            .position(corner)
            .text_style(TextStyle::Small)
            .follow_insertion_order(true),
    )
}
