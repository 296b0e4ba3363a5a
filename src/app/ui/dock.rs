//! The panel under the stage, with a tab for each way of measuring.

mod account;
mod chart;
mod halves;
mod impacts;
mod momentum;
mod number;
mod plot;
mod sketch;
mod speeds;
mod steps;
mod sweep;
#[cfg(test)]
mod tests;

use std::io;

use egui::containers::panel::PanelState;
use egui::{Button, Id, Margin, Rect, ScrollArea, Sides, Ui};

use super::actions::Action;
use super::icons::Icon;
use super::{layout, theme, toolbar};
use crate::app::sandbox::Sandbox;
use crate::export::Format;
use crate::export::graph::Graph;
use crate::picture::palette;
use crate::scene::Panel;
use halves::Halves;

const HEIGHT: f32 = 280.0;
const LEAST_HEIGHT: f32 = 120.0;
/// The share of the window that it may take.
const GREATEST_SHARE: f32 = 0.7;
/// A narrower panel has a menu for its tabs, and one narrower still leaves out the buttons that
/// the bar below it has too.
const WIDTH_FOR_TABS: f32 = 860.0;
const WIDTH_FOR_BUTTONS: f32 = 460.0;
const TAB_MENU_WIDTH: f32 = 130.0;
const COMPACT_TAB_MENU_WIDTH: f32 = 70.0;
const RUN_BUTTON_WIDTH: f32 = 150.0;
/// In less, the numbers of an impact would be cut short.
const IMPACTS_WIDTH: f32 = 900.0;
const TABS: [(Panel, &str, &str); 7] = [
    (
        Panel::Plot,
        "Plot",
        "Anything about a ball, a body or the world, against time or against anything else",
    ),
    (Panel::Energy, "Energy", "What there is, what was lost and what was put in"),
    (Panel::Momentum, "Momentum", "The momenta of the balls and bodies, tip to tail"),
    (Panel::Speeds, "Speeds", "How many balls have each speed, beside Maxwell's curve"),
    (Panel::Impacts, "Impacts", "The latest impacts. Click one to go to it."),
    (Panel::Steps, "Step by step", "The arithmetic of one impact"),
    (Panel::Sweep, "Sweep", "A table and a graph of a reading, for many values of a slider"),
];
/// From right to left. Only the first is for a tab without a graph.
const SAVES: [(&str, &str, Action); 3] = [
    ("CSV…", "Save these numbers for a spreadsheet", Action::SaveTable),
    ("SVG…", "Save this graph as a drawing of any size", Action::SaveGraph(Format::Svg)),
    ("PNG…", "Save this graph as a picture", Action::SaveGraph(Format::Png)),
];

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) -> Option<Action> {
    let tab = sandbox.look.view.panel?;
    let tallest = (GREATEST_SHARE * ui.available_height()).max(LEAST_HEIGHT);
    // Until the user drags its edge, it leaves half of the window's height to the stage.
    let spare = (ui.available_height() - ui.content_rect().height() / 2.0).floor();
    let id = Id::unique("height of the dock");
    let chosen: Option<f32> = ui.data(|data| data.get_temp(id));
    let height = chosen.unwrap_or(HEIGHT.min(spare)).clamp(LEAST_HEIGHT, tallest);
    // egui remembers only the last height, however small the window was at the time.
    let outer_rect = Rect::from_min_size(Default::default(), egui::vec2(0.0, height));
    let panel_id = ui.make_persistent_id("dock");
    ui.data_mut(|data| data.insert_persisted(panel_id, PanelState { outer_rect }));
    let panel = egui::Panel::bottom("dock").resizable(true).size_range(LEAST_HEIGHT..=tallest);
    let panel = if layout::is_compact(ui) { layout::pane(ui) } else { panel };
    let panel = panel.frame(theme::panel(Margin { bottom: 2, ..Margin::symmetric(12, 7) })).show(
        ui,
        |ui| {
            let action = heading(ui, sandbox, tab);
            // The contents must fit the panel, and not the other way round.
            let mut inside =
                ui.new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
            ui.take_available_space();
            match tab {
                Panel::Plot => plot::show(&mut inside, sandbox, Halves::shown(ui)),
                Panel::Sweep => sweep::show(&mut inside, sandbox, Halves::shown(ui)),
                Panel::Energy => account::show(&mut inside, sandbox),
                Panel::Momentum => momentum::show(&mut inside, sandbox),
                Panel::Speeds => speeds::show(&mut inside, sandbox.picture()),
                Panel::Impacts => {
                    let width = inside.available_width().max(IMPACTS_WIDTH);
                    ScrollArea::horizontal().auto_shrink(false).show(&mut inside, |ui| {
                        ui.set_width(width);
                        impacts::show(ui, sandbox);
                    });
                }
                Panel::Steps => steps::show(&mut inside, sandbox),
            }
            action
        },
    );
    let shown = panel.response.rect.height();
    if (shown - height).abs() > 1.0
        && !layout::is_compact(ui)
        && ui.input(|it| it.pointer.any_down() || it.pointer.any_released())
    {
        ui.data_mut(|data| data.insert_temp(id, shown));
    }
    panel.inner
}

/// What the open tab shows, as CSV.
pub fn table(sandbox: &Sandbox) -> io::Result<Vec<u8>> {
    match sandbox.look.view.panel {
        Some(Panel::Plot) | None => plot::table(sandbox),
        Some(Panel::Sweep) => sweep::table(sandbox),
        Some(Panel::Energy) => account::table(&sandbox.snapshot().readings),
        Some(Panel::Momentum) => momentum::table(sandbox),
        Some(Panel::Speeds) => speeds::table(sandbox.picture()),
        Some(Panel::Impacts | Panel::Steps) => impacts::table(sandbox.snapshot()),
    }
}

/// The graph of the open tab as a file. It is dark on white, since most end up on paper.
pub fn picture(sandbox: &Sandbox, format: Format) -> io::Result<Vec<u8>> {
    let palette = &palette::LIGHT;
    let graph = match sandbox.look.view.panel {
        Some(Panel::Momentum) => Some(momentum::graph(sandbox, palette)),
        Some(Panel::Speeds) => speeds::graph(sandbox.picture(), palette),
        Some(Panel::Sweep) => sweep::graph(sandbox, palette),
        _ => Some(plot::graph(sandbox, palette)),
    };
    Graph { title: sandbox.scene().name().to_owned(), ..graph.unwrap_or_default() }
        .picture(format, palette)
}

fn heading(ui: &mut Ui, sandbox: &mut Sandbox, open: Panel) -> Option<Action> {
    let focus = sandbox.look.focus.filter(|&it| sandbox.color_of(it).is_some());
    let focus = focus.map(|it| sandbox.name_of(it));
    let (width, has_numbers) =
        (ui.available_width(), open != Panel::Sweep || sandbox.lab.sweeping.is_some());
    let has_halves = matches!(open, Panel::Plot | Panel::Sweep);
    let saves = match open {
        _ if sandbox.presenting || has_halves && Halves::shown(ui) == Halves::Graph => 0,
        Panel::Energy | Panel::Impacts | Panel::Steps => 1,
        _ => SAVES.len(),
    };
    let mut choices = |ui: &mut Ui| {
        for (tab, name, help) in TABS {
            if ui.add(Button::selectable(tab == open, name)).on_hover_text(help).clicked() {
                sandbox.look.view.panel = Some(tab);
            }
        }
    };
    let tabs = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if width >= WIDTH_FOR_TABS {
            return choices(ui);
        }
        let name = TABS.iter().find(|tab| tab.0 == open).map_or("", |tab| tab.1);
        let width = if layout::is_compact(ui) { COMPACT_TAB_MENU_WIDTH } else { TAB_MENU_WIDTH };
        toolbar::menu("tab").width(width).selected_text(name).show_ui(ui, choices);
    };
    // From right to left.
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut buttons = vec![(Icon::Close.button(ui, "Close (M)"), Action::ToggleDock)];
        has_halves.then(|| Halves::show_switch(ui));
        for (name, help, action) in SAVES.into_iter().take(saves) {
            buttons
                .push((ui.add_enabled(has_numbers, Button::new(name)).on_hover_text(help), action));
        }
        if matches!(open, Panel::Impacts | Panel::Steps) && width >= WIDTH_FOR_BUTTONS {
            if let Some(name) = focus {
                let button = ui.scope(|ui| {
                    // However long the name is, the next button needs its room.
                    ui.set_max_width(ui.available_width() - RUN_BUTTON_WIDTH);
                    ui.add(Button::new(format!("of {name}")).truncate())
                });
                let button = button.inner;
                buttons.push((
                    button.on_hover_text("Run to the next impact of what is selected (Shift+N)"),
                    Action::NextImpact { of_focus: true },
                ));
            }
            buttons.push((
                ui.button("Run to next impact").on_hover_text("Stop at the instant of contact (N)"),
                Action::NextImpact { of_focus: false },
            ));
        }
        buttons.into_iter().find(|button| button.0.clicked()).map(|button| button.1)
    };
    Sides::new().shrink_right().show(ui, tabs, buttons).1
}
