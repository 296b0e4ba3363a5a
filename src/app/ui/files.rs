//! Opening, saving and closing, with the questions that keep work from being lost.

mod dialogs;
mod opening;
mod recovery;
mod saving;
mod takes;

use std::io;
use std::path::PathBuf;

use egui::{Context, ViewportCommand};

use super::{App, Dialog, Notices, Sidebar, music, toolbar, waker};
use crate::app::filing::{Filing, Takes};
use crate::app::sandbox::Sandbox;
use crate::editor::{Tool, pictures};
use crate::export::Format;
use crate::format;
use crate::host::files::Abandoned;
use crate::scene::FilmShape;
use crate::source::{Opened, Source};
pub use opening::Opening;

/// What the user wants that would end the scene in the window.
pub enum Leave {
    New(Option<FilmShape>),
    Open(Source),
    Quit,
}

/// What a file is being picked for.
pub enum Purpose {
    Open,
    Drawing,
    Photo,
    Music,
    Scene {
        then: Option<Leave>,
    },
    Present,
    Recording,
    /// For the CSV that has been made.
    Table(io::Result<Vec<u8>>),
    /// For the picture of a graph that has been made.
    Graph(Format, io::Result<Vec<u8>>),
    /// For the page that has been made.
    Page(String),
    Export(Format),
}

pub enum Query {
    Unsaved(Leave),
    /// The file has changed on disk, and the scene in the window.
    Conflict(Box<Opened>),
    /// Saving there would drop some of the file's comments.
    Comments(PathBuf, Option<Leave>),
    /// To quit would call off an export.
    Exporting,
    /// The latest comes last, and is asked about first.
    Recover(Vec<Abandoned>),
}

pub fn sandbox_for(opened: Opened, egui: &Context) -> Result<Sandbox, String> {
    match opened.recording {
        Some(recording) => Sandbox::replaying(recording, waker(egui)),
        None => Ok(Sandbox::new(opened.scene, waker(egui))),
    }
}

impl App {
    /// A drawing, a photo or music is added to the scene, and anything else takes its place.
    /// The path may be a link.
    pub fn open_file(&mut self, path: PathBuf) {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            self.import_drawing(&path);
        } else if pictures::is_photo(&path) {
            self.wear_photo(&path);
        } else if music::is_midi_file(&path) {
            self.import_music(&path);
        } else {
            self.leave(Leave::Open(Source::at(path)));
        }
    }

    /// Trying the sliders of somebody else's scene is not work that one wants to be asked about.
    pub(super) fn has_unsaved_work(&self) -> bool {
        self.sandbox.editor.document().is_modified()
            && (self.sandbox.is_built_on() || !self.filing.is_borrowed())
    }

    pub(super) fn leave(&mut self, leave: Leave) {
        self.sandbox.finish_editing();
        if matches!(leave, Leave::Quit) && self.exporter.is_running() {
            self.dialog = Some(Dialog::Query(Query::Exporting));
        } else if self.has_unsaved_work() {
            self.dialog = Some(Dialog::Query(Query::Unsaved(leave)));
        } else {
            self.leave_now(leave);
        }
    }

    fn leave_now(&mut self, leave: Leave) {
        self.dialog = None;
        match leave {
            Leave::New(shape) => {
                let mut sandbox = Sandbox::new(Filing::blank_scene(shape), waker(&self.egui));
                toolbar::set_shelf_open(&self.egui, shape.is_some());
                sandbox.set_playing(false);
                sandbox.editor.set_tool(if shape.is_some() { Tool::Select } else { Tool::Line });
                self.switch_to(sandbox, Filing::default());
                if shape == Some(FilmShape::Portrait) {
                    self.sandbox.show_walls();
                }
            }
            Leave::Open(source) => self.open(source),
            Leave::Quit => {
                self.exporter.call_off();
                self.sandbox.end();
                self.takes.take().into_iter().for_each(Takes::close);
                if let Some(safeguard) = self.safeguard.take() {
                    safeguard.close();
                }
                self.egui.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Shows the first in full. `carom check` lists them all.
    pub(super) fn warn_of(&mut self, oddities: &[String]) {
        if let Some(first) = oddities.first() {
            let count = format::several(oddities.len() as u64, "warning");
            self.notices.warn(&format!("{} has {count}", self.filing.label()), first);
        }
    }

    fn switch_to(&mut self, mut sandbox: Sandbox, filing: Filing) {
        self.sandbox.end();
        sandbox.camera.set_viewport(self.sandbox.camera.viewport());
        sandbox.editor.snapping = self.sandbox.editor.snapping;
        (sandbox.previewing, sandbox.look.palette) =
            (self.sandbox.previewing, self.sandbox.look.palette);
        self.notes = Default::default();
        (self.sidebar, self.panes) = (Sidebar::default(), Default::default());
        self.sidebar.suit(sandbox.editor.tool());
        (self.sandbox, self.notices, self.told_divergence) = (sandbox, Notices::default(), false);
        self.filing = filing;
        self.note_recent_file();
        self.keep_takes();
    }

    pub(super) fn note_recent_file(&mut self) {
        let Some(folders) = &self.folders else { return };
        let path = self.filing.source().and_then(Source::path);
        if let Some(path) = path.filter(|path| !folders.is_take(path)) {
            // The list is a convenience, not worth a message to someone whose home is read-only.
            folders.note_recent(path).ok();
        }
        self.recent_files = folders.recent_files();
    }

    /// Reloads the scene if another program has changed its file.
    pub(super) fn check_file(&mut self) {
        match self.filing.take_change() {
            Some(Ok(opened)) => {
                self.sandbox.finish_editing();
                if self.has_unsaved_work() {
                    self.dialog = Some(Dialog::Query(Query::Conflict(Box::new(opened))));
                } else {
                    self.reload(Ok(opened));
                }
            }
            Some(Err(error)) => self.reload(Err(error)),
            None => {}
        }
    }

    fn reload(&mut self, opened: Result<Opened, String>) {
        let file = self.filing.label();
        let oddities = opened.as_ref().map(|it| self.filing.oddities(it)).unwrap_or_default();
        match opened.and_then(|opened| self.sandbox.reload(opened.scene, opened.recording)) {
            Ok(()) => {
                (self.notices, self.told_divergence) = (Notices::default(), false);
                self.notices.mention(format!("Reloaded {file}"));
                self.warn_of(&oddities);
            }
            Err(error) => self.notices.report(&format!("Could not reload {file}"), &error),
        }
    }
}
