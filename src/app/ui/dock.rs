//! The panel under the stage, with a tab for each way of measuring.

mod account;
mod chart;
mod impacts;
mod momentum;
mod plot;
mod sketch;
mod speeds;
mod steps;

use std::io;

use carom::internal::Panel;
use egui::{Button, Margin, Sides, Ui};

use super::actions::Action;
use super::icons::Icon;
use super::theme;
use crate::app::sandbox::Sandbox;

const HEIGHT: f32 = 280.0;
const LEAST_HEIGHT: f32 = 120.0;
/// The share of the window that it may take.
const GREATEST_SHARE: f32 = 0.7;
const TABS: [(Panel, &str, &str); 6] = [
    (
        Panel::Plot,
        "Plot",
        "Anything about a ball or the world, against time or against anything else",
    ),
    (Panel::Energy, "Energy", "What there is, what was lost and what was put in"),
    (Panel::Momentum, "Momentum", "The balls' momenta, tip to tail"),
    (Panel::Speeds, "Speeds", "How many balls have each speed, beside Maxwell's curve"),
    (Panel::Impacts, "Impacts", "The latest impacts. Click one to go to it."),
    (Panel::Steps, "Step by step", "The arithmetic of one impact"),
];

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) -> Option<Action> {
    let tab = sandbox.look.view.panel?;
    let tallest = (GREATEST_SHARE * ui.available_height()).max(LEAST_HEIGHT);
    let panel = egui::Panel::bottom("dock")
        .resizable(true)
        .default_size(HEIGHT)
        .size_range(LEAST_HEIGHT..=tallest);
    let panel = panel.frame(theme::panel(Margin { bottom: 2, ..Margin::symmetric(12, 7) })).show(
        ui,
        |ui| {
            let action = heading(ui, sandbox, tab);
            // The contents must fit the panel, and not the other way round.
            let mut inside =
                ui.new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
            ui.take_available_space();
            match tab {
                Panel::Plot => plot::show(&mut inside, sandbox),
                Panel::Energy => account::show(&mut inside, &sandbox.snapshot().readings.account),
                Panel::Momentum => momentum::show(&mut inside, sandbox),
                Panel::Speeds => speeds::show(&mut inside, sandbox.picture()),
                Panel::Impacts => impacts::show(&mut inside, sandbox),
                Panel::Steps => steps::show(&mut inside, sandbox),
            }
            action
        },
    );
    panel.inner
}

/// What the open tab shows, as CSV.
pub fn table(sandbox: &Sandbox) -> io::Result<Vec<u8>> {
    match sandbox.look.view.panel {
        Some(Panel::Plot) | None => plot::table(sandbox),
        Some(Panel::Energy) => account::table(&sandbox.snapshot().readings),
        Some(Panel::Momentum) => momentum::table(sandbox.picture()),
        Some(Panel::Speeds) => speeds::table(sandbox.picture()),
        Some(Panel::Impacts | Panel::Steps) => impacts::table(sandbox.snapshot()),
    }
}

fn heading(ui: &mut Ui, sandbox: &mut Sandbox, open: Panel) -> Option<Action> {
    let focus = sandbox.look.focus.filter(|&ball| sandbox.picture().ball(ball).is_some());
    let focus = focus.map(|ball| sandbox.picture().name_of(ball));
    let tabs = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (tab, name, help) in TABS {
            if ui.add(Button::selectable(tab == open, name)).on_hover_text(help).clicked() {
                sandbox.look.view.panel = Some(tab);
            }
        }
    };
    // From right to left.
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut buttons = vec![
            (Icon::Close.button(ui, "Close (M)"), Action::ToggleDock),
            (
                ui.button("CSV…").on_hover_text("Save these numbers for a spreadsheet"),
                Action::SaveTable,
            ),
        ];
        if matches!(open, Panel::Impacts | Panel::Steps) {
            if let Some(name) = focus {
                let button = ui.add(Button::new(format!("of {name}")).truncate());
                buttons.push((
                    button.on_hover_text("Run to the next impact of this ball (Shift+N)"),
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

#[cfg(test)]
mod tests {
    use egui::{Context, RawInput, Rect, vec2};

    use super::*;
    use crate::app::sandbox::tests::{sandbox, step};

    #[test]
    fn every_tab_can_be_drawn_when_the_numbers_are_zero_tiny_huge_or_all_alike() {
        let crowds = [
            "",
            "(pos: (0, 0))",
            "(pos: (3, 4), fixed: true)",
            "(pos: (0, 0), vel: (1e-150, 0))",
            "(pos: (0, 0), vel: (1e-310, 1e-320))",
            "(pos: (1e6, 0), vel: (0, 1e-20))",
            "(pos: (0, 1e6), vel: (1e-20, 0))",
            "(pos: (0, 0), vel: (1e9, 0), mass: 1e30), (pos: (1, 0), mass: 1e-30)",
        ];
        let plots = ["", "x: X, y: [Y]", "x: X, y: [VelocityY]", "x: Speed, y: [MomentumX]"];
        let egui = Context::default();
        theme::install(&egui);
        let screen_rect = Some(Rect::from_min_size(Default::default(), vec2(1000.0, 600.0)));
        for (balls, plot) in crowds.into_iter().flat_map(|balls| plots.map(|plot| (balls, plot))) {
            let scene =
                format!("(world: (gravity: (0, 0)), balls: [{balls}], view: (plot: ({plot})))");
            let mut sandbox = sandbox(&scene);
            for (tab, name, _) in TABS {
                println!("{name} of {scene}");
                sandbox.look.view.panel = Some(tab);
                for _ in 0..2 {
                    step(&mut sandbox, 1);
                    let input = RawInput { screen_rect, ..RawInput::default() };
                    let mut output = egui.run_ui(input, |ui| _ = show(ui, &mut sandbox));
                    output.textures_delta.clear();
                    assert!(!egui.tessellate(output.shapes, 1.0).is_empty());
                }
                assert!(table(&sandbox).is_ok());
            }
        }
    }
}
