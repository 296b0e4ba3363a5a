//! The panel on the right, with a tab each for the sliders, the selection and the scene as a whole.

pub mod experiment;
mod introduction;
mod looks;
mod objects;
mod overlays;
mod rules;
mod scene;
mod world;

use egui::{Align, Button, Key, Layout, Margin, Modifiers, Panel, Rect, ScrollArea, Ui, vec2};

use super::actions::Action;
use super::bindings::Bindings;
use super::knobs::Made;
use super::stage::picking;
use super::{layout, theme};
use crate::app::sandbox::Sandbox;
use crate::editor::Tool;
use crate::editor::logic::sentence::Answer;
use crate::format;
use crate::runner::Readings;
use experiment::Bench;
pub use introduction::Wish;

const WIDTH: f32 = 280.0;
const TAB_WIDTH: f32 = 46.0;
const READINGS_HEIGHT: f32 = 112.0;
/// In a lower panel the readings scroll with the sliders, which need the room more.
const HEIGHT_FOR_FOOTER: f32 = 320.0;
/// An energy below this share of the largest is what rounding has left of a zero.
const ROUNDING: f64 = 1e-12;
const READING_DIGITS: usize = 5;
const TABS: [(Tab, &str, &str); 5] = [
    (Tab::World, "World", "Gravity, bounce and the other sliders"),
    (Tab::Objects, "Objects", "The values of what is selected, and of what the tool makes"),
    (Tab::Scene, "Scene", "The title, the walls, the view, sliders, readings and the lesson"),
    (Tab::Rules, "Rules", "What happens at a hit, a gate, a time or a key; scores"),
    (
        Tab::Show,
        "Show",
        "Arrows, a grid, a ruler and other overlays; the theme and the size of the text",
    ),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    World,
    Objects,
    Scene,
    Rules,
    Show,
}

#[derive(Default)]
pub struct Sidebar {
    tab: Tab,
    bench: Bench,
    action: Option<Action>,
    wish: Option<Wish>,
    /// Whether anything was selected in the last frame.
    had_selection: bool,
}

impl Sidebar {
    /// Turns to the tab that goes with a tool.
    pub fn suit(&mut self, tool: Tool) {
        self.tab = if tool == Tool::Hand { Tab::World } else { Tab::Objects };
    }

    /// What a button has asked for.
    pub fn take_action(&mut self) -> Option<Action> {
        self.action.take()
    }

    pub fn take_wish(&mut self) -> Option<Wish> {
        self.wish.take()
    }

    /// Takes Esc out of this frame's input if it ends the pointing at a thing.
    pub fn take_escape(&mut self, ui: &Ui, sandbox: &mut Sandbox) {
        let sentences = &mut self.bench.sentences;
        if sentences.pointing().is_some()
            && ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Escape))
        {
            sentences.point_at(&mut sandbox.editor, None);
        }
    }

    /// While a blank of a sentence waits for it, lets a thing be pointed at on the stage.
    pub fn show_pointing(&mut self, ui: &Ui, stage: Rect, sandbox: &mut Sandbox) {
        let Some(among) = self.bench.sentences.pointing() else { return };
        let item = picking::show(ui, stage, sandbox, among);
        let is_elsewhere =
            ui.input(|it| it.pointer.any_pressed()) && !ui.rect_contains_pointer(stage);
        if item.is_some() || is_elsewhere {
            let readings = sandbox.editor.file().readings.clone();
            self.bench.sentences.point_at(&mut sandbox.editor, item.map(Answer::Item));
            sandbox.retake_readings_unless(&readings);
            ui.request_repaint();
        }
    }

    /// Fails with the reason if the scene refuses the value of a slider.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        sandbox: &mut Sandbox,
        bindings: &mut Bindings,
        title: &str,
    ) -> Result<(), String> {
        let has_selection = !sandbox.editor.selection().items.is_empty();
        let is_fresh = !std::mem::replace(&mut self.had_selection, has_selection) && has_selection;
        if is_fresh && sandbox.editor.tool() == Tool::Select && self.tab != Tab::Rules {
            self.tab = Tab::Objects;
        }
        let (mut outcome, before) = (Ok(()), sandbox.scene().clone());
        let panel = layout::beside_the_stage(ui, Panel::right("sidebar"), WIDTH);
        panel.frame(theme::panel(Margin::ZERO)).show(ui, |ui| {
            // A value that is being typed is taken in before the tab changes.
            let tab = self.tab;
            theme::panel(Margin { bottom: 0, ..Margin::symmetric(16, 8) })
                .show(ui, |ui| self.tabs(ui));
            let has_footer = ui.available_height() >= HEIGHT_FOR_FOOTER;
            if tab == Tab::World && has_footer {
                let footer = Panel::bottom("readings").exact_size(READINGS_HEIGHT).resizable(false);
                let footer = footer.frame(theme::panel(Margin::symmetric(16, 7)));
                footer.show(ui, |ui| readings(ui, sandbox.snapshot().readings));
            }
            // The folds that suit one scene do not suit another.
            let scroll = ScrollArea::vertical().id_salt((tab, title)).auto_shrink(false);
            scroll.show(ui, |ui| {
                theme::panel(Margin::symmetric(16, 4)).show(ui, |ui| match tab {
                    Tab::World => {
                        self.wish = introduction::show(ui, sandbox, title);
                        let bench = &mut self.bench;
                        outcome =
                            ui.push_id(title, |ui| world::show(ui, sandbox, bindings, bench)).inner;
                        if !has_footer {
                            ui.separator();
                            readings(ui, sandbox.snapshot().readings);
                        }
                    }
                    Tab::Show => overlays::show(ui, sandbox),
                    Tab::Objects => self.action = objects::show(ui, sandbox, &mut self.bench.forms),
                    Tab::Rules => rules::show(ui, sandbox, &mut self.bench),
                    Tab::Scene => self.action = scene::show(ui, sandbox, &mut self.bench),
                });
            });
        });
        sandbox.retake_readings_unless(&before.file().readings);
        if let Some(made) = self.bench.forms.made.take() {
            // A new slider is ready for use, but a reading has yet to be told when.
            (self.tab, self.bench.open) =
                (Tab::World, Some(made).filter(|it| matches!(it, Made::Reading(_))));
        }
        outcome
    }

    fn tabs(&mut self, ui: &mut Ui) {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 4.5);
        let width = if layout::is_compact(ui) {
            ui.available_width() / TABS.len() as f32
        } else {
            TAB_WIDTH
        };
        ui.horizontal(|ui| {
            for (tab, name, help) in TABS {
                let button = Button::selectable(self.tab == tab, name);
                if ui.add(button.min_size(vec2(width, 0.0))).on_hover_text(help).clicked() {
                    self.tab = tab;
                }
            }
        });
    }
}

fn readings(ui: &mut Ui, Readings { account, momentum, .. }: Readings) {
    let (now, scale) = (account.now, account.opening.abs().max(account.now.kinetic));
    let tidy = |energy: f64| if energy.abs() < ROUNDING * scale { 0.0 } else { energy };
    let rows = [
        ("Kinetic energy", tidy(now.kinetic + now.rotational), "J"),
        ("Potential energy", tidy(now.potential()), "J"),
        ("Total energy", tidy(now.energy()), "J"),
        ("Momentum x", momentum[0], "kg m/s"),
        ("Momentum y", momentum[1], "kg m/s"),
    ];
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing.y = 4.0;
    for (name, value, unit) in rows {
        ui.horizontal(|ui| {
            ui.weak(name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(format!("{} {unit}", format::measurement(value, READING_DIGITS)));
            });
        });
    }
}
