//! What all charts have in common.

use egui::{AsIdSalt, TextStyle};
use egui_plot::{Corner, HoverPosition, Legend, Plot};

use crate::app::ui::theme;
use crate::format;

const HOVER_DIGITS: usize = 5;

/// Each axis has a name and a unit.
pub fn chart<'a>(id: impl AsIdSalt, [x, y]: [(String, &'a str); 2], legend: Corner) -> Plot<'a> {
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
    Plot::new(id)
        .x_axis_label(label(&x))
        .y_axis_label(label(&y))
        .y_axis_min_width(44.0)
        .x_axis_formatter(|mark, _| format::setting(mark.value))
        .y_axis_formatter(|mark, _| format::setting(mark.value))
        .grid_color(theme::ink().border)
        .label_formatter(reading)
        .legend(
            Legend::default()
                .position(legend)
                .text_style(TextStyle::Small)
                .follow_insertion_order(true),
        )
}
