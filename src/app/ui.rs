//! The interface: bars and panels around the stage, and the dialogs on top.

mod actions;
mod bindings;
mod dock;
mod exporting;
mod files;
mod form;
mod gallery;
mod gauges;
mod help;
mod icons;
mod keypad;
mod knobs;
mod layout;
mod lesson;
mod music;
mod notices;
mod panels;
mod perform;
mod performance;
mod picker;
mod presenting;
mod quantity;
mod question;
mod rule_keys;
mod section;
mod sentence;
mod settings;
mod sharing;
mod sidebar;
mod stage;
mod status_bar;
mod theme;
mod tool_rail;
mod toolbar;
mod transport;
mod typed;
mod volume;
mod wearing;
mod workshop;

use std::path::PathBuf;
use std::time::Duration;

use egui::{Context, SurrenderFocusOn, Ui, ViewportCommand};

use super::filing::{Filing, Safeguard, Takes};
use super::sandbox::Sandbox;
use crate::editor::logic::LOCKED;
use crate::editor::{Gesture, Tool};
use crate::format;
use crate::host::files::{Folders, Take};
use crate::host::{IS_PAGE, jobs};
use crate::picture::Notes;
use crate::runner::Steering;
use crate::source::{Opened, Source};
use actions::Action;
use bindings::Bindings;
use exporting::Exporter;
use files::{Leave, Opening, Purpose, Query};
use gallery::Gallery;
use keypad::Keypad;
use layout::Panes;
use notices::Notices;
use performance::Overlay;
use picker::Picker;
use presenting::Presentation;
use settings::Settings;
use sharing::Sharing;
use sidebar::{Sidebar, Wish};
use volume::Volume;
use workshop::{Prompt, Workshop};

pub struct App {
    egui: Context,
    sandbox: Sandbox,
    filing: Filing,
    /// `None` for a user without a home folder, of whom nothing is remembered.
    folders: Option<Folders>,
    safeguard: Option<Safeguard>,
    takes: Option<Takes>,
    /// As they were last stored.
    settings: Settings,
    recent_files: Vec<PathBuf>,
    /// Where shared links lead, if the user has said so.
    page_address: String,
    dialog: Option<Dialog>,
    picker: Picker,
    notices: Notices,
    bindings: Bindings,
    keypad: Keypad,
    panes: Panes,
    sidebar: Sidebar,
    overlay: Overlay,
    volume: Volume,
    gallery: Gallery,
    exporter: Exporter,
    workshop: Workshop,
    presentation: Option<Presentation>,
    /// Of the last frame.
    notes: Notes,
    /// The window's title, as it was last set.
    title: String,
    /// Whether a field had the keyboard when the last frame ended. Esc is then meant for that
    /// field, though it has already taken the keyboard from it.
    was_typing: bool,
    /// Whether the user has been told that a replay differs from its recording.
    told_divergence: bool,
}

enum Dialog {
    Help,
    Gallery,
    Export,
    Opening(Opening),
    Picker(Purpose),
    Prompt(Prompt),
    Query(Query),
    Share(Box<Sharing>),
    Takes(Vec<Take>),
}

impl App {
    /// Fails if `opened` is a recording whose edits do not fit its scene.
    pub fn new(egui: &Context, source: Source, opened: Opened) -> Result<Self, String> {
        jobs::do_without_helpers();
        theme::install(egui);
        egui.options_mut(|options| {
            // What has been typed must reach the selected object before a press selects another.
            options.input_options.surrender_focus_on = SurrenderFocusOn::Presses;
            // egui's own Ctrl+Q would close the window without asking about unsaved work.
            options.quit_shortcuts.clear();
        });
        let folders = Folders::of_user();
        let presents = source.presents();
        let filing = Filing::of(source, &opened, waker(egui));
        let oddities = filing.oddities(&opened);
        let mut app = Self {
            egui: egui.clone(),
            sandbox: files::sandbox_for(opened, egui)?,
            picker: Picker::beside(filing.source().and_then(Source::path)),
            filing,
            safeguard: folders.clone().map(Safeguard::start),
            takes: folders.clone().map(Takes::in_folders),
            settings: folders.as_ref().map(Folders::settings).unwrap_or_default(),
            folders,
            recent_files: Vec::new(),
            page_address: String::new(),
            dialog: None,
            notices: Notices::default(),
            bindings: Bindings::default(),
            keypad: Keypad::default(),
            panes: Panes::default(),
            sidebar: Sidebar::default(),
            overlay: Overlay::default(),
            volume: Volume::start(),
            gallery: Gallery::default(),
            exporter: Exporter::default(),
            workshop: Workshop::default(),
            presentation: None,
            notes: Notes::default(),
            title: String::new(),
            was_typing: false,
            told_divergence: false,
        };
        app.adopt_settings();
        app.note_recent_file();
        app.keep_takes();
        app.warn_of(&oddities);
        app.offer_recovery();
        if presents {
            app.begin_presentation();
        }
        Ok(app)
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// What the page's address should end in, unless it is to keep its link.
    #[cfg(target_family = "wasm")]
    pub fn fragment(&self) -> Option<&str> {
        match self.filing.source() {
            Some(Source::Link(_)) => None,
            source => Some(source.and_then(Source::built_in).unwrap_or_default()),
        }
    }

    /// The message that is on show, if any.
    #[cfg(target_family = "wasm")]
    pub fn notice(&self) -> String {
        self.notices.words()
    }

    pub fn quit(&mut self) {
        self.leave(Leave::Quit);
    }

    /// Takes note of how long the last frame took in all, and to get ready for the GPU.
    pub fn note_frame(&mut self, whole: Duration, preparing: Duration) {
        self.overlay.note_frame(whole, preparing);
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if ui.cumulative_pass_nr() == 0 {
            ui.request_discard("the bars find their heights in the first pass");
        }
        self.sandbox.timing = self.overlay.shown;
        self.sandbox.presenting = self.presentation.is_some();
        self.take_in_news();
        self.keypad.press_keys(ui);
        rule_keys::take(ui, &mut self.sandbox, self.dialog.is_some());
        self.steer(ui);
        self.obey_clicker();
        self.sidebar.take_escape(ui, &mut self.sandbox);
        let mut actions = self.actions_from_keys(ui);

        if let Err(refusal) = self.surround(ui, &mut actions) {
            self.notices.mention(format::sentence(&refusal));
        }
        self.sandbox.look.dress(theme::ink().palette, &self.sandbox.editor.file().pictures);
        theme::set_stage(self.sandbox.look.palette);
        let stage;
        (stage, self.notes) = stage::show(ui, &mut self.sandbox);
        if self.dialog.is_none() && !self.keypad.is_held() {
            stage::pinch(ui, stage, &mut self.sandbox);
        }
        self.keypad.show(ui, stage, &self.sandbox, &self.bindings);
        if self.presentation.is_none() {
            actions.extend(self.show_workshop(ui, stage));
        }
        self.sidebar.show_pointing(ui, stage, &mut self.sandbox);
        self.follow_export(ui, stage);
        self.overlay.show(ui, stage, &self.sandbox);
        self.notices.show(ui, stage);
        self.show_dialog(ui);

        for action in actions {
            match action {
                Action::Take(tool)
                    if self.sandbox.is_locked() && !matches!(tool, Tool::Hand | Tool::Select) =>
                {
                    self.notices.mention(format::sentence(LOCKED));
                }
                action => self.perform(action),
            }
            ui.request_repaint();
        }
        match self.sidebar.take_wish() {
            Some(Wish::Lessons) => {
                self.gallery.go_to("Lessons");
                self.dialog = Some(Dialog::Gallery);
            }
            Some(Wish::Present) => self.toggle_presentation(),
            None => {}
        }
        self.explain_drag(ui);
        self.end_frame(ui);
    }

    /// Says why a drag has no effect, while it goes on.
    fn explain_drag(&mut self, ui: &Ui) {
        if !ui.input(|input| input.pointer.primary_down() && input.pointer.is_decidedly_dragging())
        {
            return;
        }
        let is_held = self.sandbox.is_locked() && self.sandbox.target(None).is_some();
        if let Some(reason) = self.sandbox.editor.hindrance().or(is_held.then(|| LOCKED.to_owned()))
        {
            self.notices.mention(format::sentence(&reason));
        }
    }

    fn take_in_news(&mut self) {
        // A change on disk waits until the user has answered what is being asked.
        if matches!(self.dialog, None | Some(Dialog::Help)) {
            self.check_file();
        }
        if let Some(remark) = self.sandbox.begin_frame() {
            self.notices.mention(format::sentence(&remark));
        }
        if let Some(divergence) = &self.sandbox.snapshot().history.divergence
            && !std::mem::replace(&mut self.told_divergence, true)
        {
            let details = format::sentence(&divergence.to_string());
            if divergence.is_expected() {
                self.notices.warn("This recording comes from an earlier Carom", &details);
            } else {
                self.notices.report("This is not the recorded run", &details);
            }
        }
        if let Some(failure) = self.takes.as_ref().and_then(Takes::take_failure) {
            self.notices.mention(format!("That take could not be kept: {failure}"));
        }
        if let Some(failure) = self.safeguard.as_ref().and_then(Safeguard::take_failure) {
            let end = if IS_PAGE { "reload" } else { "crash" };
            let cause = format::sentence(&failure.to_string());
            self.notices.warn(&format!("Unsaved work would not survive a {end}"), &cause);
        }
    }

    /// Gives the player first pick of the keys, except in a scene that is paused to be built.
    fn steer(&mut self, ui: &Ui) {
        let is_in_play = self.sandbox.is_playing() || !self.sandbox.is_building();
        let wants_keys = is_in_play || self.bindings.is_listening();
        if self.sandbox.picture().player.is_some() && wants_keys && self.dialog.is_none() {
            self.sandbox.steer(self.bindings.take_steering(ui));
        } else {
            self.bindings.stop_listening();
            self.sandbox.steer(Steering::default());
        }
    }

    fn actions_from_keys(&self, ui: &Ui) -> Vec<Action> {
        let mut actions = actions::from_keys(ui);
        actions.retain(|action| match (&self.dialog, action) {
            (None, Action::Escape) => !self.was_typing,
            (None, _)
            | (Some(Dialog::Help), Action::ToggleHelp)
            | (Some(Dialog::Gallery), Action::ToggleGallery) => true,
            (Some(_), action) => *action == Action::Quit,
        });
        if !actions.is_empty() && self.dialog.is_none() {
            // A value that is being typed counts, when Ctrl+S comes before Enter.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        actions
    }

    fn show_dialog(&mut self, ui: &Ui) {
        let Some(dialog) = self.dialog.take() else { return };
        match dialog {
            Dialog::Help => self.dialog = help::show(ui, &self.bindings).then_some(dialog),
            Dialog::Opening(opening) => self.show_opening(ui, opening),
            Dialog::Picker(purpose) => self.show_picker(ui, purpose),
            Dialog::Gallery => self.show_gallery(ui),
            Dialog::Takes(takes) => self.show_takes(ui, takes),
            Dialog::Export => self.show_export(ui),
            Dialog::Share(sharing) => self.show_sharing(ui, *sharing),
            Dialog::Prompt(prompt) => self.show_prompt(ui, prompt),
            Dialog::Query(query) => self.show_query(ui, query),
        }
    }

    fn end_frame(&mut self, ui: &Ui) {
        let editor = &mut self.sandbox.editor;
        // The drag of a slider is one step, which ends when the button comes up.
        if matches!(editor.gesture(), Gesture::Idle) && !ui.input(|it| it.pointer.any_down()) {
            editor.finish();
        }
        self.sandbox.speaker = self.volume.speaker();
        self.sandbox.end_frame(ui.time());
        self.guard_work();
        // The size of a presentation's type is no setting.
        if self.presentation.is_none() {
            self.store_settings();
        }
        self.announce_title();
        self.was_typing = ui.egui_wants_keyboard_input();
        if self.sandbox.is_changing() {
            ui.request_repaint();
        }
    }

    fn scene_name(&self) -> String {
        match self.sandbox.scene().name() {
            "" if self.filing.is_borrowed() && !self.filing.is_built_in() => "Shared scene".into(),
            "" => self.filing.label(),
            name => name.to_owned(),
        }
    }

    fn announce_title(&mut self) {
        let mark = if self.has_unsaved_work() { "*" } else { "" };
        let name = match (self.sandbox.scene().name(), self.filing.is_borrowed()) {
            (title, false) if !title.is_empty() => format!("{title} ({})", self.filing.label()),
            _ => self.scene_name(),
        };
        let title = format!("{mark}{name} - Carom");
        if title != self.title {
            self.title.clone_from(&title);
            self.egui.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}

/// A function that any thread may call to have a frame drawn.
fn waker(egui: &Context) -> impl Fn() + Send + use<> {
    let egui = egui.clone();
    move || egui.request_repaint()
}
