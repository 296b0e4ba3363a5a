//! The interface: a toolbar, a sidebar and a status bar around the stage, and the dialogs on top.

mod actions;
mod bindings;
mod format;
mod gauges;
mod help;
mod icons;
mod impact_table;
mod notices;
mod picker;
mod quantity;
mod section;
mod sidebar;
mod stage;
mod status_bar;
mod theme;
mod toolbar;

use carom::{Follow, Scene};
use egui::{Context, Ui, ViewportCommand};

use super::sandbox::Sandbox;
use super::sandbox::gestures::Target;
use super::sandbox::steering::Steering;
use super::source::{Source, Watcher};
use actions::Action;
use bindings::Bindings;
use notices::Notices;
use picker::{Choice, Picker};

pub struct App {
    egui: Context,
    sandbox: Sandbox,
    source: Source,
    watcher: Option<Watcher>,
    dialog: Option<Dialog>,
    picker: Picker,
    notices: Notices,
    bindings: Bindings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialog {
    Help,
    Picker,
}

impl App {
    pub fn new(egui: &Context, source: Source, scene: Scene) -> Self {
        theme::install(egui);
        let app = Self {
            egui: egui.clone(),
            sandbox: Sandbox::new(scene),
            watcher: watch(&source, egui),
            picker: Picker::beside(source.path()),
            source,
            dialog: None,
            notices: Notices::default(),
            bindings: Bindings::default(),
        };
        app.announce_title();
        app
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    /// Switches to another scene. A bad one is reported, and leaves the current one running.
    pub fn open(&mut self, source: Source) {
        self.dialog = None;
        // Watching starts first, so that a change during the loading is not missed.
        let watcher = watch(&source, &self.egui);
        match source.load_promptly() {
            Ok(scene) => {
                let viewport = self.sandbox.camera.viewport();
                self.sandbox = Sandbox::new(scene);
                self.sandbox.camera.set_viewport(viewport);
                self.source = source;
                self.watcher = watcher;
                self.notices = Notices::default();
                self.announce_title();
            }
            Err(error) => self.notices.report(format!("Could not open {}", source.label()), error),
        }
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.watcher.as_ref().is_some_and(Watcher::take_change) {
            self.reload();
        }
        if let Some(complaint) = self.sandbox.begin_frame() {
            self.notices.mention(format::sentence(&complaint));
        }
        self.steer(ui);
        let mut actions = actions::from_keys(ui);
        if self.dialog.is_some() {
            actions.retain(|action| matches!(action, Action::ToggleHelp | Action::Quit));
        }

        actions.extend(toolbar::show(ui, &mut self.sandbox, &self.source));
        let title = self.title();
        if let Some(refusal) = sidebar::show(ui, &mut self.sandbox, &mut self.bindings, &title) {
            self.notices.mention(format::sentence(&refusal.to_string()));
        }
        status_bar::show(ui, &self.sandbox);
        if let Some(log) = self.sandbox.impact_log() {
            impact_table::show(ui, log, self.sandbox.picture());
        }
        let stage = stage::show(ui, &mut self.sandbox);
        self.notices.show(ui, stage);
        self.show_dialog(ui);

        for action in actions {
            self.perform(action);
            ui.request_repaint();
        }
        self.sandbox.end_frame(ui.time());
        if self.sandbox.is_changing() {
            ui.request_repaint();
        }
    }

    /// Gives the player first pick of the keys.
    fn steer(&mut self, ui: &Ui) {
        if self.sandbox.picture().player.is_some() && self.dialog.is_none() {
            self.sandbox.steer(self.bindings.take_steering(ui));
        } else {
            self.bindings.stop_listening();
            self.sandbox.steer(Steering::default());
        }
    }

    fn show_dialog(&mut self, ui: &Ui) {
        match self.dialog {
            Some(Dialog::Help) if !help::show(ui, &self.bindings) => self.dialog = None,
            Some(Dialog::Picker) => match self.picker.show(ui) {
                Some(Choice::Open(path)) => self.open(Source::File(path)),
                Some(Choice::Cancel) => self.dialog = None,
                None => {}
            },
            _ => {}
        }
    }

    fn perform(&mut self, action: Action) {
        let sandbox = &mut self.sandbox;
        match action {
            Action::TogglePlay => sandbox.set_playing(!sandbox.is_playing()),
            Action::Step => sandbox.step(),
            Action::Restart => sandbox.restart(),
            Action::ChangeSpeed(steps) => sandbox.change_speed(steps),
            Action::ToggleTilting => sandbox.tilting = !sandbox.tilting,
            Action::ToggleTrails => sandbox.set_trails(!sandbox.has_trails()),
            Action::FollowPointed => {
                let follow = match sandbox.target(self.egui.pointer_hover_pos().map(stage::vector))
                {
                    Some(Target::Ball(ball)) => Some(Follow::Ball(ball.id)),
                    _ => sandbox.picture().player.map(|_| Follow::Player),
                };
                sandbox.set_follow(follow);
            }
            Action::Fit => sandbox.camera.fit(),
            Action::Zoom(factor) => sandbox.camera.zoom(factor, sandbox.camera.viewport().center()),
            Action::Pan(points) => sandbox.camera.pan(points),
            Action::OpenBuiltIn(name) => self.open(Source::BuiltIn(name)),
            Action::OpenNeighbour(steps) => self.open(self.source.neighbour(steps)),
            Action::PickFile => {
                self.picker.refresh();
                self.dialog = Some(Dialog::Picker);
            }
            Action::ToggleHelp => {
                self.dialog = (self.dialog != Some(Dialog::Help)).then_some(Dialog::Help);
            }
            Action::Dismiss => self.notices = Notices::default(),
            Action::Quit => self.egui.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    fn reload(&mut self) {
        let file = self.source.label();
        match self.source.load_promptly() {
            Ok(scene) => {
                self.sandbox.reload(scene);
                self.notices = Notices::default();
                self.notices.mention(format!("Reloaded {file}"));
                self.announce_title();
            }
            Err(error) => self.notices.report(format!("Could not reload {file}"), error),
        }
    }

    fn title(&self) -> String {
        match self.sandbox.scene().name() {
            "" => self.source.label(),
            name => name.to_owned(),
        }
    }

    fn announce_title(&self) {
        self.egui.send_viewport_cmd(ViewportCommand::Title(format!("{} - Carom", self.title())));
    }
}

fn watch(source: &Source, egui: &Context) -> Option<Watcher> {
    let egui = egui.clone();
    Some(Watcher::new(source.path()?, move || egui.request_repaint()))
}
