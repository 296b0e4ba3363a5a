//! The picker and the questions. Each is taken out of `App::dialog` to be shown, and put back for
//! as long as it stays open.

use egui::Ui;

use super::{Purpose, Query};
use crate::app::ui::picker::{Choice, Task};
use crate::app::ui::question::{Answer, Question};
use crate::app::ui::{App, Dialog};
use crate::editor::pictures::PHOTO_ENDINGS;
use crate::format;
use crate::host::files::Abandoned;

impl App {
    pub(in crate::app::ui) fn pick(&mut self, purpose: Purpose) {
        self.sandbox.finish_editing();
        let stem = self.filing.stem();
        let save =
            |title, tail, ending| Task::Save { title, name: format!("{stem}{tail}"), ending };
        let task = match purpose {
            Purpose::Open => Task::default(),
            Purpose::Drawing => {
                Task::Open { title: "Import a drawing as track", endings: &["svg"] }
            }
            Purpose::Photo => Task::Open { title: "Choose a photo", endings: &PHOTO_ENDINGS },
            Purpose::Music => {
                Task::Open { title: "Choose a MIDI file to play", endings: &["mid", "midi"] }
            }
            Purpose::Scene { .. } => save("Save the scene", "", "ron"),
            Purpose::Present => save("Save this moment as a scene", "-now", "ron"),
            Purpose::Recording => save("Save this run as a recording", "-recording", "ron"),
            Purpose::Table(_) => save("Save the numbers as CSV", "", "csv"),
            Purpose::Graph(format, _) => save("Save the graph", "-graph", format.ending()),
            Purpose::Page(_) => save("Save a page of its own", "", "html"),
            Purpose::Export(format) => save("Export", "", format.ending()),
        };
        if matches!(purpose, Purpose::Present | Purpose::Recording) {
            self.sandbox.set_playing(false);
        }
        self.picker.begin(task);
        self.dialog = Some(Dialog::Picker(purpose));
    }

    pub(in crate::app::ui) fn show_picker(&mut self, ui: &Ui, purpose: Purpose) {
        let path = match self.picker.show(ui) {
            Some(Choice::File(path)) => path,
            Some(Choice::Cancel) => return,
            None => return self.dialog = Some(Dialog::Picker(purpose)),
        };
        match purpose {
            Purpose::Open => self.open_file(path),
            Purpose::Photo => self.wear_photo(&path),
            Purpose::Music => self.import_music(&path),
            Purpose::Drawing => self.import_drawing(&path),
            Purpose::Table(bytes) | Purpose::Graph(_, bytes) => {
                self.write_file(&path, bytes.map_err(|it| it.to_string()))
            }
            Purpose::Page(page) => self.write_file(&path, Ok(page.into_bytes())),
            Purpose::Export(_) => self.start_export(path),
            Purpose::Scene { then } => self.save_scene(&path, then),
            Purpose::Present => {
                let text = self.sandbox.moment_as_seen().map(|scene| scene.file().to_text());
                self.export(&path, text);
            }
            Purpose::Recording => {
                let text = self.sandbox.recording_as_seen().map(|recording| recording.to_text());
                self.export(&path, text);
            }
        }
    }

    pub(in crate::app::ui) fn show_query(&mut self, ui: &Ui, query: Query) {
        let Some(answer) = self.question(&query).show(ui) else {
            return self.dialog = Some(Dialog::Query(query));
        };
        match (query, answer) {
            (Query::Unsaved(leave), Answer::Safe) => self.save(Some(leave)),
            (Query::Unsaved(leave), Answer::Drastic) => self.leave_now(leave),
            (Query::Conflict(opened), Answer::Drastic) => self.reload(Ok(*opened)),
            (Query::Conflict(opened), _) => self.sandbox.editor.set_saved(opened.scene),
            (Query::Recover(mut all), Answer::Safe) => {
                all.pop().into_iter().for_each(|it| self.recover(it))
            }
            (Query::Recover(mut all), Answer::Drastic) => {
                all.pop().into_iter().for_each(Abandoned::discard);
                self.ask_about(all);
            }
            (Query::Comments(path, then), Answer::Safe) => self.write_scene(&path, then),
            (Query::Exporting, Answer::Drastic) => {
                self.exporter.call_off();
                self.quit();
            }
            (Query::Comments(..) | Query::Exporting, _) | (_, Answer::Neither) => {}
        }
    }

    fn question(&self, query: &Query) -> Question {
        match query {
            Query::Unsaved(_) => Question {
                title: format!("Save the changes to {}?", self.scene_name()),
                text: "They are lost otherwise.".to_owned(),
                safe: "Save",
                drastic: Some("Discard them"),
                neither: Some("Cancel"),
            },
            Query::Conflict(_) => Question {
                title: format!("{} has changed on disk", self.filing.label()),
                text: "It differs from the scene that you have here. If you keep yours, saving \
                       replaces the file. A reload can be undone."
                    .to_owned(),
                safe: "Keep mine",
                drastic: Some("Reload"),
                neither: None,
            },
            Query::Comments(..) => Question {
                title: "Some comments will be left out".to_owned(),
                text: "They belong to things that the scene no longer has. The file as it is now \
                       will be kept beside the new one, with a name that ends in .bak."
                    .to_owned(),
                safe: "Save, and keep a copy",
                drastic: None,
                neither: Some("Cancel"),
            },
            Query::Exporting => Question {
                title: "An export is still running".to_owned(),
                text: "If you quit now, it leaves no file.".to_owned(),
                safe: "Let it finish",
                drastic: Some("Quit anyway"),
                neither: None,
            },
            Query::Recover(all) => {
                let latest = all.last();
                let path = latest.and_then(|it| it.work.path.as_ref());
                let scene = path.map_or("a new scene".into(), |path| path.display().to_string());
                let age = latest.and_then(|it| it.kept_at.elapsed().ok()).unwrap_or_default();
                Question {
                    title: "Recover unsaved work?".to_owned(),
                    text: format!(
                        "Carom ended with unsaved changes to {scene}, made {}.",
                        format::ago(age)
                    ),
                    safe: "Recover",
                    drastic: Some("Discard it"),
                    neither: Some("Ask next time"),
                }
            }
        }
    }
}
