//! Presentation mode: the whole screen for the stage, the lesson and the scene's own sliders, in
//! large type and worked by a clicker.

use egui::{
    Align2, Area, Color32, Context, Event, Id, Key, Margin, Order, Panel, ScrollArea, Sense, Sides,
    Ui, Vec2, ViewportCommand, vec2,
};

use super::sidebar::experiment;
use super::{App, actions, layout, lesson, theme};
use crate::app::sandbox::Sandbox;
use crate::editor::Tool;
use crate::host::IS_PAGE;

/// The interface is enlarged until the screen is this many points large. Ordinary text is then a
/// fortieth of its height, which can be read from the back of a classroom.
const SCREEN: Vec2 = vec2(960.0, 540.0);
const PANEL_WIDTH: f32 = 320.0;
/// Of a phone's height, what the panel takes.
const COMPACT_SHARE: f32 = 0.52;
const FOOT_HEIGHT: f32 = 4.0;
/// Of the panel's height, what the sliders and readings may take from the step.
const EXPERIMENT_SHARE: f32 = 0.5;
/// The screen's size is rounded, so a zoom that is this near is left alone.
const ZOOM_SLACK: f32 = 0.02;

pub struct Presentation {
    zoom_before: f32,
    is_blank: bool,
}

/// What the buttons of a clicker ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Click {
    On,
    Back,
    Blank,
    Leave,
}

impl App {
    pub fn toggle_presentation(&mut self) {
        if let Some(presentation) = self.presentation.take() {
            self.egui.set_zoom_factor(presentation.zoom_before);
        } else {
            let zoom_before = self.egui.zoom_factor();
            self.presentation = Some(Presentation { zoom_before, is_blank: false });
            // A pupil who has followed a link has no clicker, and perhaps no keyboard.
            if !IS_PAGE {
                self.notices.mention("Page Down goes on, and Esc leaves".to_owned());
            }
        }
        self.egui.send_viewport_cmd(ViewportCommand::Fullscreen(self.presentation.is_some()));
        self.egui.request_repaint();
    }

    pub fn begin_presentation(&mut self) {
        if self.presentation.is_none() {
            self.toggle_presentation();
        }
    }

    /// Takes the clicker's keys out of this frame's input, and does what they ask.
    pub(super) fn obey_clicker(&mut self) {
        if self.dialog.is_some() {
            return;
        }
        let is_typing = self.was_typing || actions::widget_has_keys(&self.egui);
        let is_presenting = self.presentation.is_some();
        for click in take_clicks(&self.egui, is_presenting, is_typing) {
            match (&mut self.presentation, click) {
                (None, _) | (_, Click::Leave) => self.toggle_presentation(),
                (Some(it), _) if it.is_blank => it.is_blank = false,
                (Some(it), Click::Blank) => it.is_blank = true,
                (_, Click::On) => self.sandbox.go_on(),
                (_, Click::Back) => self.sandbox.go_back(),
            }
        }
    }

    /// Shows what there is instead of the usual bars. Fails if the scene refuses a slider's value.
    pub(super) fn present(&mut self, ui: &mut Ui) -> Result<(), String> {
        if self.sandbox.is_building() {
            self.sandbox.editor.set_tool(Tool::Hand);
            self.sidebar.suit(Tool::Hand);
        }
        // The play controls usually have the status bar under them.
        let foot = Panel::bottom("foot").exact_size(FOOT_HEIGHT).show_separator_line(false);
        foot.resizable(false).frame(theme::panel(Margin::ZERO)).show(ui, |_| {});
        let zoom = (ui.content_rect().size() * ui.zoom_factor() / SCREEN).min_elem().max(1.0);
        if (zoom - ui.zoom_factor()).abs() > ZOOM_SLACK {
            ui.set_zoom_factor(zoom);
        }
        if let Some(presentation) = self.presentation.as_mut().filter(|it| it.is_blank) {
            let screen = ui.content_rect();
            Area::new(Id::unique("blank"))
                .order(Order::Tooltip)
                .fixed_pos(screen.min)
                .fade_in(false)
                .show(ui, |ui| {
                    ui.painter().rect_filled(screen, 0.0, Color32::BLACK);
                    presentation.is_blank = !ui.allocate_rect(screen, Sense::CLICK).clicked();
                });
        }
        let (file, title) = (self.sandbox.editor.file(), self.scene_name());
        if file.lesson.steps.is_empty() && file.sliders.is_empty() && file.readings.is_empty() {
            // Without a keyboard there would be no way out.
            let corner = Area::new(Id::unique("leave")).anchor(Align2::RIGHT_TOP, [-8.0, 8.0]);
            if ui.input(|input| input.has_touch_screen())
                && corner.show(ui, |ui| ui.button("Leave").clicked()).inner
            {
                self.toggle_presentation();
            }
            return Ok(());
        }
        let panel = match layout::is_compact(ui) {
            true => layout::pane_of(ui, COMPACT_SHARE),
            false => Panel::right("presentation").exact_size(PANEL_WIDTH).resizable(false),
        };
        let panel = panel.frame(theme::panel(Margin::symmetric(14, 8))).show(ui, |ui| {
            let title = |ui: &mut Ui| ui.label(theme::caption(&title));
            let sides = Sides::new().shrink_left().truncate().height(16.0);
            let (_, leaves) = sides.show(ui, title, |ui| experiment::link(ui, "Leave (Esc)"));
            (leaves, beside_the_stage(ui, &mut self.sandbox))
        });
        let (leaves, outcome) = panel.inner;
        if leaves {
            self.toggle_presentation();
        }
        outcome
    }
}

fn beside_the_stage(ui: &mut Ui, sandbox: &mut Sandbox) -> Result<(), String> {
    let share = if sandbox.lesson_step().is_some() { EXPERIMENT_SHARE } else { 1.0 };
    let scroll =
        ScrollArea::vertical().id_salt("experiment").max_height(share * ui.available_height());
    let outcome = scroll.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let outcome = experiment::sliders(ui, sandbox, None);
        experiment::readings(ui, sandbox, None);
        outcome
    });
    if sandbox.lesson_step().is_some() {
        ui.separator();
        lesson::step(ui, sandbox);
    }
    outcome.inner
}

fn take_clicks(egui: &Context, is_presenting: bool, is_typing: bool) -> Vec<Click> {
    let mut clicks = Vec::new();
    let keep = |event: &Event| {
        let (click, is_repeat) = match *event {
            Event::Key { key, pressed: true, repeat, modifiers, .. } if !modifiers.command => {
                let click = match key {
                    Key::F5 => Click::Leave,
                    _ if !is_presenting => return true,
                    Key::PageDown => Click::On,
                    Key::PageUp => Click::Back,
                    _ if is_typing => return true,
                    Key::ArrowRight => Click::On,
                    Key::ArrowLeft => Click::Back,
                    Key::B | Key::Period => Click::Blank,
                    Key::Escape => Click::Leave,
                    _ => return true,
                };
                (click, repeat)
            }
            Event::Text(ref text) => return !is_presenting || is_typing || text != ".",
            _ => return true,
        };
        clicks.extend((!is_repeat).then_some(click));
        false
    };
    egui.input_mut(|input| input.events.retain(keep));
    clicks
}
