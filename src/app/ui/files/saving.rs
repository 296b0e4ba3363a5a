//! Saving the scene, the present moment and the run.

use std::path::Path;

use super::{Leave, Purpose, Query};
use crate::app::ui::{App, Dialog, Notices, waker};
use crate::format;
use crate::host::files;

impl App {
    pub(in crate::app::ui) fn save(&mut self, then: Option<Leave>) {
        match self.filing.path().filter(|_| !self.filing.is_faulty()).map(Path::to_owned) {
            Some(path) => self.save_scene(&path, then),
            None => self.pick(Purpose::Scene { then }),
        }
    }

    pub(super) fn save_scene(&mut self, path: &Path, then: Option<Leave>) {
        self.sandbox.finish_editing();
        if let Some(opened) = self.filing.take_unseen_change(path) {
            self.dialog = Some(Dialog::Query(Query::Conflict(Box::new(opened))));
        } else if (self.sandbox.scene_as_seen())
            .is_ok_and(|scene| self.filing.would_lose_comments(path, &scene))
        {
            self.dialog = Some(Dialog::Query(Query::Comments(path.to_owned(), then)));
        } else {
            self.write_scene(path, then);
        }
    }

    pub(super) fn write_scene(&mut self, path: &Path, then: Option<Leave>) {
        let saved = self.sandbox.scene_as_seen().and_then(|scene| {
            let copy = self.filing.save(path, &scene, waker(&self.egui));
            let copy = copy.map_err(|error| error.to_string())?;
            self.sandbox.note_saved(&scene).map(|()| copy)
        });
        let Some(copy) = self.report_saving(path, saved) else { return };
        self.keep_takes();
        self.note_recent_file();
        if let Some(copy) = copy {
            self.notices.mention(format!("Saved. The old file is kept as {}", copy.display()));
        }
        if let Some(leave) = then {
            self.leave_now(leave);
        }
    }

    /// Writes a file that does not become the scene's own.
    pub(super) fn export(&mut self, path: &Path, text: Result<String, String>) {
        let saved =
            text.and_then(|text| files::save(path, text.as_bytes()).map_err(|it| it.to_string()));
        if let (Some(()), Some(folders)) = (self.report_saving(path, saved), &self.folders) {
            folders.note_recent(path).ok();
            self.recent_files = folders.recent_files();
        }
    }

    /// Writes a file that Carom cannot open.
    pub(in crate::app::ui) fn write_file(&mut self, path: &Path, bytes: Result<Vec<u8>, String>) {
        self.report_saving(
            path,
            bytes.and_then(|bytes| files::save(path, &bytes).map_err(|it| it.to_string())),
        );
    }

    pub(in crate::app::ui) fn report_saving<T>(
        &mut self,
        path: &Path,
        saved: Result<T, String>,
    ) -> Option<T> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.notices = Notices::default();
        match &saved {
            Ok(_) => self.notices.mention(format!("Saved {name}")),
            Err(cause) => {
                let details = format!("{}. Nothing is lost.", format::sentence(cause));
                self.notices.report(&format!("Could not save {name}"), &details);
            }
        }
        saved.ok()
    }
}
