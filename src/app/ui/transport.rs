//! The bar under the stage: playback, and the timeline.

use egui::{Align, Layout, Margin, Panel, Rect, RichText, Sense, Stroke, Ui, lerp, vec2};

use super::actions::Action;
use super::icons::Icon;
use super::volume::Volume;
use super::{App, layout, theme, toolbar};
use crate::app::sandbox::{SPEEDS, Sandbox};
use crate::runner::History;

const RAIL_HEIGHT: f32 = 6.0;
const KNOB_RADIUS: f32 = 7.0;
const CLOCK_WIDTH: f32 = 130.0;
/// In a narrower bar the timeline and the clock have a row of their own.
const ONE_ROW_WIDTH: f32 = 540.0;
/// The rail spans at least this, so that a young run can be seen to grow along it.
const SHORTEST_SPAN_SECONDS: f64 = 10.0;

impl App {
    pub(super) fn show_transport(&mut self, ui: &mut Ui) -> Vec<Action> {
        bar(ui, &mut self.sandbox, Some(&mut self.volume))
    }
}

/// For a window that has no speaker.
#[cfg(test)]
pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) -> Vec<Action> {
    bar(ui, sandbox, None)
}

fn bar(ui: &mut Ui, sandbox: &mut Sandbox, volume: Option<&mut Volume>) -> Vec<Action> {
    let mut actions = Vec::new();
    let frame = theme::panel(Margin { bottom: 2, ..Margin::symmetric(10, 7) });
    Panel::bottom("transport").resizable(false).frame(frame).show(ui, |ui| {
        toolbar::size_as_bar(ui);
        let is_compact = layout::is_compact(ui) || ui.available_width() < ONE_ROW_WIDTH;
        let mut sought = None;
        if is_compact {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| {
                let snapshot = sandbox.snapshot();
                sought = timeline(ui, &snapshot.history, CLOCK_WIDTH);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    clock(ui, snapshot.readings.time, &snapshot.history);
                });
            });
        }
        ui.horizontal(|ui| {
            let play = match sandbox.is_playing() {
                true => (Icon::Pause, "Pause (Space or P)", Action::TogglePlay),
                false => (Icon::Play, "Play (Space or P)", Action::TogglePlay),
            };
            let buttons = [
                (Icon::Start, "Back to the start, paused (Home)", Action::GoToStart),
                (Icon::StepBack, "One tick back (,)", Action::StepBack),
                play,
                (Icon::Step, "One tick on (.)", Action::Step),
                (
                    Icon::Impact,
                    "Run to the next impact (N)",
                    Action::NextImpact { of_focus: false },
                ),
                (Icon::Restart, "Start a new run of the scene (R)", Action::Restart),
            ];
            for (icon, tooltip, action) in buttons {
                actions.extend(icon.button(ui, tooltip).clicked().then_some(action));
            }
            speed_menu(ui, &mut sandbox.speed);
            let (snapshot, room) = (sandbox.snapshot(), ui.available_width());
            if !is_compact {
                sought = timeline(ui, &snapshot.history, CLOCK_WIDTH + Volume::width(room));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                volume.into_iter().for_each(|it| it.show(ui, room));
                if !is_compact {
                    clock(ui, snapshot.readings.time, &snapshot.history);
                }
            });
            if let Some(tick) = sought {
                sandbox.seek(tick);
            }
        });
    });
    actions
}

fn speed_menu(ui: &mut Ui, speed: &mut f64) {
    let label = |speed| format!("{speed}×");
    let menu = toolbar::menu("speed").width(80.0).selected_text(label(*speed)).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for choice in SPEEDS {
            ui.selectable_value(speed, choice, label(choice));
        }
    });
    menu.response.on_hover_text("Playback speed ([ and ])");
}

/// Leaves some `spare` width. Returns the tick that the user has moved to.
fn timeline(ui: &mut Ui, history: &History, spare: f32) -> Option<u64> {
    let size = vec2((ui.available_width() - spare).max(0.0), ui.spacing().interact_size.y);
    let (room, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let rail =
        Rect::from_center_size(room.center(), vec2(room.width() - 4.0 * KNOB_RADIUS, RAIL_HEIGHT));
    if !rail.is_positive() {
        return None;
    }
    let (first, last) = history.span.clone().into_inner();
    let length = ((last - first) as f64).max(SHORTEST_SPAN_SECONDS * history.rate);
    let x_of =
        |tick: u64| lerp(rail.x_range(), (tick.saturating_sub(first) as f64 / length) as f32);
    let tick_at = |x: f32| {
        let share = f64::from((x - rail.left()) / rail.width());
        (first + (share * length).round() as u64).min(last)
    };

    let shown = history.seeking.unwrap_or(history.tick).min(last);
    let wanted = response.interact_pointer_pos().map(|pointer| tick_at(pointer.x));
    let knob = x_of(wanted.unwrap_or(shown));
    let parts = [
        (rail.right(), theme::ink().field),
        (x_of(last), theme::ink().control_pressed),
        (knob, theme::ink().accent),
    ];
    for (end, color) in parts {
        ui.painter().rect_filled(rail.with_max_x(end), RAIL_HEIGHT / 2.0, color);
    }
    let center = egui::pos2(knob, rail.center().y);
    ui.painter().circle(
        center,
        KNOB_RADIUS,
        theme::ink().text,
        Stroke::new(2.0, theme::ink().panel),
    );

    let is_fresh = ui.input(|input| input.pointer.any_pressed());
    if let Some(pointer) = response.hover_pos().filter(|_| wanted.is_none()) {
        let time = tick_at(pointer.x) as f64 / history.rate;
        response.on_hover_text_at_pointer(format!("Go to {time:.2} s"));
    }
    wanted.filter(|&tick| is_fresh || tick != shown)
}

/// From right to left.
fn clock(ui: &mut Ui, time: f64, history: &History) {
    if history.is_rewound() {
        ui.label(
            RichText::new(format!("of {:.1}", *history.span.end() as f64 / history.rate)).weak(),
        );
    }
    ui.label(format!("{time:.3} s"));
}
