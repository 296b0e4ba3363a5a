//! The tools, in a column on the left or a row on top, and what there is to say about each.

use egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
use egui::{Align2, Button, FontId, Margin, Panel, RichText, ScrollArea, Ui, Vec2, vec2};

use super::actions::{Action, key_of};
use super::icons::Icon;
use super::{layout, theme};
use crate::editor::Tool;

const BUTTON: Vec2 = vec2(40.0, 34.0);
const MARGIN: i8 = 6;
/// Each of these begins a group.
const FIRSTS: [Tool; 5] = [Tool::Select, Tool::Ball, Tool::Line, Tool::Rod, Tool::Player];

/// A tool's name, and how it is used.
pub fn words(tool: Tool) -> (&'static str, &'static str) {
    match tool {
        Tool::Hand => (
            "Hand",
            "Click to drop a ball; drag a ball or a body to throw it, or a line's end to turn it.",
        ),
        Tool::Select => (
            "Select",
            "Click, Shift-click or drag a box. Right-click to group, mirror, repeat or align.",
        ),
        Tool::Ball => ("Ball", "Click to place a ball; drag to aim it."),
        Tool::Brush => ("Brush", "Drag to pour many balls."),
        Tool::Line => ("Line", "Drag, or click both ends. Shift keeps to steps of 15°."),
        Tool::Path => ("Path", "Drag to draw a curve, or click its corners and press Enter."),
        Tool::Box => ("Box", "Drag from one corner to the other."),
        Tool::Rod => ("Rod", "Drag between balls, bodies and points. It keeps its length."),
        Tool::Rope => ("Rope", "Drag between balls, bodies and points. It may go slack."),
        Tool::Spring => ("Spring", "Drag between balls, bodies and points."),
        Tool::Hinge => {
            ("Hinge", "Click where two things overlap, or on one to pin it to the world.")
        }
        Tool::Player => ("Player", "Click where the player starts."),
        Tool::Part => (
            "Part",
            "Emitters, drains, portals, counters, shapes and labels: choose one on the right.",
        ),
        Tool::Eraser => ("Eraser", "Click an object, or drag across several."),
    }
}

pub fn show(ui: &mut Ui, current: Tool) -> Option<Action> {
    let mut action = None;
    let mut buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for tool in Tool::ALL {
            if FIRSTS.contains(&tool) {
                ui.separator();
            }
            if button(ui, tool, tool == current) {
                action = Some(Action::Take(tool));
            }
        }
    };
    if layout::is_compact(ui) {
        let panel = Panel::top("tools in a row").exact_size(BUTTON.y + f32::from(MARGIN));
        panel.resizable(false).frame(theme::panel(Margin::symmetric(MARGIN, MARGIN / 2))).show(
            ui,
            |ui| {
                let scroll = ScrollArea::horizontal().scroll_bar_visibility(AlwaysHidden);
                scroll.show(ui, |ui| ui.horizontal_centered(&mut buttons));
            },
        );
    } else {
        let panel = Panel::left("tools").exact_size(BUTTON.x + 2.0 * f32::from(MARGIN));
        panel.resizable(false).frame(theme::panel(Margin::symmetric(MARGIN, 8))).show(ui, |ui| {
            ScrollArea::vertical().show(ui, &mut buttons);
        });
    }
    action
}

fn button(ui: &mut Ui, tool: Tool, is_current: bool) -> bool {
    let response = ui.add(Button::selectable(is_current, "").min_size(BUTTON));
    let (key, (name, usage)) = (key_of(tool).name(), words(tool));
    let color = ui.style().interact_selectable(&response, is_current).text_color();
    Icon::Tool(tool).paint(ui.painter(), response.rect.center() - vec2(2.0, 1.0), color);
    let corner = response.rect.right_bottom() - vec2(3.0, 1.0);
    let key_color = if is_current { color } else { theme::ink().muted };
    ui.painter().text(corner, Align2::RIGHT_BOTTOM, key, FontId::proportional(9.5), key_color);
    let tooltip = |ui: &mut Ui| {
        ui.label(RichText::new(format!("{name} ({key})")).font(theme::bold(13.5)));
        ui.label(usage);
    };
    response.on_hover_ui(tooltip).clicked()
}
