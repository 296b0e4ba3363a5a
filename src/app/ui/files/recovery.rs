//! Keeping unsaved work through a crash, and taking it up again.

use super::Query;
use crate::app::filing::Filing;
use crate::app::sandbox::Sandbox;
use crate::app::ui::{App, Dialog, waker};
use crate::editor::Tool;
use crate::host::files::{Abandoned, Recovery};
use crate::scene::Scene;
use crate::source::Source;

impl App {
    pub(in crate::app::ui) fn guard_work(&mut self) {
        let unsaved = self.has_unsaved_work().then(|| (self.sandbox.scene(), self.filing.path()));
        if let Some(safeguard) = &mut self.safeguard {
            safeguard.update(unsaved, || self.sandbox.draft_as_seen());
        }
    }

    pub(in crate::app::ui) fn offer_recovery(&mut self) {
        let mut all = self.folders.as_ref().map(Recovery::abandoned).unwrap_or_default();
        all.reverse();
        self.ask_about(all);
    }

    pub(super) fn ask_about(&mut self, abandoned: Vec<Abandoned>) {
        self.dialog = (!abandoned.is_empty()).then_some(Dialog::Query(Query::Recover(abandoned)));
    }

    pub(super) fn recover(&mut self, abandoned: Abandoned) {
        let mut sandbox = match Scene::parse(&abandoned.work.text) {
            Ok(scene) => Sandbox::new(scene.into(), waker(&self.egui)),
            Err(error) => return self.notices.report("Could not recover it", &error.to_string()),
        };
        let source = abandoned.work.path.clone().map(Source::File);
        let on_disk = source.and_then(|source| Filing::open(source, waker(&self.egui)).ok());
        let (filing, saved) = match on_disk {
            Some((filing, opened)) => (filing, opened.scene),
            None => (Filing::default(), Filing::blank_scene(None)),
        };
        sandbox.editor.set_saved(saved);
        sandbox.editor.set_tool(Tool::Select);
        sandbox.set_playing(false);
        self.switch_to(sandbox, filing);
        self.guard_work();
        if let Some(safeguard) = &self.safeguard {
            safeguard.supersede(abandoned);
        }
    }
}
