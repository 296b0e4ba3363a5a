//! Carries out what the buttons and keys ask for.

use glam::DVec2;

use super::actions::Action;
use super::files::{Leave, Purpose};
use super::toolbar::{is_shelf_open, set_shelf_open};
use super::workshop::Prompt;
use super::{App, Dialog, Notices, dock, stage};
use crate::app::sandbox::gestures::Target;
use crate::editor::{Editor, Tool, marbles, snap};
use crate::picture::Follow;
use crate::scene::Panel;
use crate::source::{Link, Source};

/// How many points an arrow key pans the view.
const PAN_STEP: f64 = 40.0;

impl App {
    pub(super) fn perform(&mut self, action: Action) {
        let pointer = self.egui.pointer_hover_pos().map(stage::vector);
        let sandbox = &mut self.sandbox;
        let (point, middle) = (sandbox.point(), sandbox.camera.view().center());
        match action {
            Action::TogglePlay => sandbox.set_playing(!sandbox.is_playing()),
            Action::Step => sandbox.step(),
            Action::StepBack => sandbox.step_back(),
            Action::GoToStart => sandbox.go_to_start(),
            Action::GoToEnd => sandbox.seek(*sandbox.snapshot().history.span.end()),
            Action::Restart => sandbox.restart(),
            Action::ChangeSpeed(steps) => sandbox.change_speed(steps),

            Action::ToggleTilting => sandbox.tilting = !sandbox.tilting,
            Action::ToggleTrails => sandbox.set_trails(!sandbox.has_trails()),
            Action::TogglePreview => sandbox.previewing = !sandbox.previewing,
            Action::ToggleOverlay => self.overlay.shown = !self.overlay.shown,
            Action::FollowPointed => {
                let follow = match sandbox.target(pointer) {
                    Some(Target::Ball(ball)) => Some(Follow::Ball(ball.id)),
                    _ => sandbox.picture().player.map(|_| Follow::Player),
                };
                sandbox.set_follow(follow);
            }
            Action::Fit => sandbox.fit_frame_or_walls(),
            Action::Zoom(factor) => sandbox.camera.zoom(factor, sandbox.camera.viewport().center()),
            Action::Arrow(direction) => self.follow_arrow(direction),

            Action::Take(tool) => self.take_tool(tool),
            Action::Undo => sandbox.undo(),
            Action::Redo => sandbox.redo(),
            Action::Finish => sandbox.editor.finish(),
            Action::Delete => sandbox.editor.delete(),
            Action::BreakUp => sandbox.editor.break_up(),
            Action::Join => sandbox.editor.join(),
            Action::ToggleDock => {
                let panel = &mut sandbox.look.view.panel;
                *panel = panel.is_none().then_some(Panel::Plot);
            }
            Action::NextImpact { of_focus } => {
                sandbox.run_to_impact(sandbox.look.focus.filter(|_| of_focus))
            }
            Action::Copy => self.copy(),
            Action::Cut => {
                self.copy();
                self.sandbox.editor.delete();
            }
            Action::SelectAll => {
                sandbox.editor.select_all();
                self.take_tool(Tool::Select);
            }
            Action::Duplicate => self.add(|editor| editor.duplicate(point)),
            Action::AddGrid => self.add(|editor| editor.add_grid(middle, point)),
            Action::AddRing => self.add(|editor| editor.add_ring(middle, point)),
            Action::Arrange(arrangement) => {
                sandbox.editor.arrange(arrangement, point);
            }
            Action::ToggleShelf => set_shelf_open(&self.egui, !is_shelf_open(&self.egui)),
            Action::AskToShelve => self.ask(Prompt::Piece(String::new())),
            Action::AskForNames => self.ask(Prompt::Names(String::new())),
            Action::PickPhoto => self.pick(Purpose::Photo),
            Action::PickMusic => self.pick(Purpose::Music),
            Action::PickDrawing => self.pick(Purpose::Drawing),
            Action::Paste(text) if let Some(link) = Link::in_text(&text) => {
                self.leave(Leave::Open(Source::Link(link)));
            }
            Action::Paste(text) if marbles::is_list(&text) => self.ask(Prompt::Names(text)),
            Action::Paste(text) => {
                let on_stage = pointer.filter(|&at| sandbox.camera.viewport().contains(at));
                let place = on_stage.map_or(middle, |at| sandbox.camera.world_position(at));
                self.add(|editor| editor.paste(&text, place, point));
            }

            Action::New(shape) => self.leave(Leave::New(shape)),
            Action::ToggleGallery => self.dialog = self.dialog.is_none().then_some(Dialog::Gallery),
            // A presenter's clicker sends these keys, and must not end a scene of one's own.
            Action::OpenNeighbour(_) if !self.filing.is_built_in() => {}
            Action::OpenNeighbour(steps) => {
                self.leave(Leave::Open(Source::neighbour(self.filing.source(), steps)));
            }
            Action::OpenFile(path) => self.open_file(path),
            Action::PickFile => self.pick(Purpose::Open),
            Action::Save => self.save(None),
            Action::SaveAs => self.pick(Purpose::Scene { then: None }),
            Action::SavePresent => self.pick(Purpose::Present),
            Action::SaveRecording => self.pick(Purpose::Recording),
            Action::SaveTable => {
                let table = dock::table(sandbox);
                self.pick(Purpose::Table(table));
            }
            Action::SaveGraph(format) => {
                let bytes = dock::picture(sandbox, format);
                self.pick(Purpose::Graph(format, bytes));
            }
            Action::ShowTakes => self.offer_takes(),
            Action::Export => self.offer_export(),
            Action::Share => self.share(),
            Action::Screenshot => self.save_screenshot(),
            Action::Quit => self.quit(),

            Action::ToggleHelp => self.dialog = self.dialog.is_none().then_some(Dialog::Help),
            Action::Escape if sandbox.editor.escape() => {}
            Action::Escape if self.notices.is_showing() => self.notices = Notices::default(),
            Action::Escape => {
                sandbox.editor.select([]);
                sandbox.look.focus = None;
            }
        }
    }

    fn ask(&mut self, prompt: Prompt) {
        self.sandbox.finish_editing();
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.sandbox.editor.set_tool(tool);
        self.sidebar.suit(tool);
    }

    /// What is added is selected, so it gets the tool that can move it.
    pub(super) fn add(&mut self, add: impl FnOnce(&mut Editor)) {
        let revision = self.sandbox.editor.document().revision();
        add(&mut self.sandbox.editor);
        if self.sandbox.editor.document().revision() != revision {
            self.take_tool(Tool::Select);
        }
    }

    fn copy(&mut self) {
        self.sandbox.editor.finish();
        if let Some(text) = self.sandbox.editor.copy() {
            self.egui.copy_text(text);
        }
    }

    /// Moves the selection by a point or by a step of the grid, or else the view.
    fn follow_arrow(&mut self, direction: DVec2) {
        let (point, editor) = (self.sandbox.point(), &mut self.sandbox.editor);
        if editor.tool() == Tool::Select && !editor.selection().items.is_empty() {
            let step = if editor.snapping.grid { snap::grid_step(point) } else { point };
            editor.nudge(direction * step, point);
        } else {
            self.sandbox.camera.pan(DVec2::new(-direction.x, direction.y) * PAN_STEP);
        }
    }
}
