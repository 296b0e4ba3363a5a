//! Numbers that can be dragged as well as typed.

use std::ops::RangeInclusive;

use egui::{DragValue, Response, Ui};

use crate::app::sandbox::Sandbox;
use crate::app::ui::typed;
use crate::format;

/// A drag of this many points goes through the whole of a usual range.
const FULL_DRAG: f64 = 200.0;
/// As large as a scene's numbers may be, for any use.
pub const ANY: RangeInclusive<f64> = -1e30..=1e30;
const ZERO_HELP: &str =
    "The height at which the potential energy is 0. Its line on the stage can be dragged too.";

/// `reach` is the size of the range that it is usually in.
pub fn field(
    ui: &mut Ui,
    value: &mut f64,
    unit: &str,
    allowed: RangeInclusive<f64>,
    reach: f64,
) -> Response {
    let field = DragValue::new(value)
        .speed(reach / FULL_DRAG)
        .range(allowed)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .custom_formatter(|value, _| format::setting(value))
        .custom_parser(|text| typed::number(text, unit).ok());
    ui.add(if unit.is_empty() { field } else { field.suffix(format!(" {unit}")) })
}

/// The zero of potential energy.
pub fn zero(ui: &mut Ui, sandbox: &mut Sandbox) {
    let height = sandbox.look.proportions.frame.size().y;
    ui.horizontal(|ui| {
        ui.label("Zero at height").on_hover_text(ZERO_HELP);
        field(ui, &mut sandbox.look.view.plot.zero, "m", ANY, height).on_hover_text(ZERO_HELP);
    });
}
