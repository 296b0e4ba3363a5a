//! Arranges the bars and panels around the stage.

use egui::Ui;

use super::actions::Action;
use super::layout::{self, Pane};
use super::{App, dock, lesson, status_bar, tool_rail, toolbar};

impl App {
    /// Fails with the reason if the scene refuses the value of a slider.
    pub(super) fn surround(
        &mut self,
        ui: &mut Ui,
        actions: &mut Vec<Action>,
    ) -> Result<(), String> {
        let (sandbox, has_sidebar) = (&self.sandbox, self.presentation.is_none());
        let (has_lesson, has_dock) =
            (sandbox.lesson_step().is_some(), sandbox.look.view.panel.is_some());
        layout::make_room(ui, has_sidebar && has_lesson, has_sidebar && has_dock);
        let is_compact = layout::is_compact(ui);
        if self.presentation.is_some() {
            let outcome = self.present(ui);
            actions.extend(self.show_transport(ui));
            // Beside the lesson, a phone has no room for it.
            actions.extend((!is_compact).then(|| dock::show(ui, &mut self.sandbox)).flatten());
            return outcome;
        }
        actions.extend(toolbar::show(ui, &mut self.sandbox, &self.recent_files));
        if is_compact {
            return self.stack(ui, actions);
        }
        let outcome = self.show_sidebar(ui, actions);
        status_bar::show(ui, &self.sandbox);
        actions.extend(self.show_transport(ui));
        actions.extend(tool_rail::show(ui, self.sandbox.editor.tool()));
        actions.extend(self.show_shelf(ui));
        lesson::show(ui, &mut self.sandbox);
        actions.extend(dock::show(ui, &mut self.sandbox));
        outcome
    }

    /// The same for a phone.
    fn stack(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) -> Result<(), String> {
        let wanted = [
            (Pane::Lesson, self.sandbox.lesson_step().is_some()),
            (Pane::Controls, true),
            (Pane::Measure, self.sandbox.look.view.panel.is_some()),
            (Pane::Shelf, toolbar::is_shelf_open(ui)),
        ];
        self.panes.follow(wanted.into_iter().filter(|it| it.1).map(|it| it.0).collect());
        match self.panes.show_bar(ui) {
            Some(Pane::Measure) => actions.push(Action::ToggleDock),
            Some(Pane::Shelf) => actions.push(Action::ToggleShelf),
            Some(Pane::Lesson | Pane::Controls) | None => {}
        }
        let mut outcome = Ok(());
        match self.panes.open() {
            Some(Pane::Lesson) => lesson::show(ui, &mut self.sandbox),
            Some(Pane::Controls) => outcome = self.show_sidebar(ui, actions),
            Some(Pane::Measure) => actions.extend(dock::show(ui, &mut self.sandbox)),
            Some(Pane::Shelf) => actions.extend(self.show_shelf(ui)),
            None => {}
        }
        actions.extend(self.show_transport(ui));
        actions.extend(tool_rail::show(ui, self.sandbox.editor.tool()));
        status_bar::show_warnings(ui, &self.sandbox);
        outcome
    }

    fn show_sidebar(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) -> Result<(), String> {
        let name = self.scene_name();
        let outcome = self.sidebar.show(ui, &mut self.sandbox, &mut self.bindings, &name);
        actions.extend(self.sidebar.take_action());
        outcome
    }
}
