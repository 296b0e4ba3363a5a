//! Pictures and films from the window: the dialog, the progress, and the screenshot key.

mod options;

use std::path::PathBuf;

use egui::{
    Align2, Area, Button, Context, Id, Margin, ProgressBar, Rect, RichText, Sides, Ui, vec2,
};

use super::files::Purpose;
use super::{App, Dialog, layout, theme};
use crate::app::jobs::Export;
use crate::export::{self, Format, Plan};
use crate::format;
use crate::host::files;
use crate::picture::Follow;
use crate::scene::Vector;
use crate::sound;
use options::Options;

const WIDTH: f32 = 400.0;
const BAR_WIDTH: f32 = 220.0;

#[derive(Default)]
pub struct Exporter {
    options: Options,
    job: Option<Export>,
    /// The last one that was cancelled. Dropping it earlier would wait for its present frame.
    cancelled: Option<Export>,
}

impl Exporter {
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Waits until no export has a file left.
    pub fn call_off(&mut self) {
        (self.job, self.cancelled) = (None, None);
    }
}

impl App {
    pub(super) fn offer_export(&mut self) {
        if self.exporter.job.is_some() {
            return self.notices.mention("One export is still running.".into());
        }
        self.sandbox.set_playing(false);
        let history = &self.sandbox.snapshot().history;
        let [now, so_far] = [history.tick, *history.span.end()].map(|it| it as f64 / history.rate);
        let (view, options) = (&self.sandbox.look.view, &mut self.exporter.options);
        options.propose(view.film, now, so_far);
        options.sound = view.film.is_some() || sound::is_musical(self.sandbox.scene());
        let (finish, speed) = (self.sandbox.follow().and_then(Follow::finish), view.speed);
        if let Ok(recording) = self.sandbox.recording() {
            options.seek_end(recording, finish, speed);
        }
        self.dialog = Some(Dialog::Export);
    }

    fn plan(&self) -> Plan {
        let Options { format, size, fps, start, end, moment, sound, .. } = self.exporter.options;
        let (start, end) = if format.lasts() { (start, end) } else { (0.0, moment) };
        let (look, closeup) = (&self.sandbox.look, self.sandbox.camera.closeup());
        let mut view = look.view.clone();
        // The stage's own shape must not count, or a page of another shape would show far more.
        if view.film.is_none() {
            (view.zoom, view.pan) = (closeup.zoom, Vector(closeup.pan));
        }
        let (palette, framing) =
            (theme::ink().palette, Some((look.proportions, self.sandbox.follow())));
        Plan { format, size, fps, start, end, view, palette, sound, framing }
    }

    /// What the user will get.
    fn promise(&self, plan: &Plan) -> String {
        let options = &self.exporter.options;
        let shown = match plan.view.film {
            _ if plan.format == Format::Wav => "It has the sound of this run.",
            _ if options.is_reframed() => "It has another shape than the frame on the stage.",
            Some(_) => "It shows what the frame on the stage shows.",
            None => "It shows this run, with the view and the overlays as they are.",
        };
        if plan.format.lasts() && options.is_seeking_end() {
            "Looking for the end of the run…".into()
        } else if plan.format.lasts() && plan.seconds() != plan.end - plan.start {
            format!("{shown} It lasts {:.1} s.", plan.seconds())
        } else {
            shown.into()
        }
    }

    pub(super) fn show_export(&mut self, ui: &Ui) {
        let modal = layout::dialog(ui, "export", WIDTH, |ui| {
            ui.heading("Export a picture or a film");
            self.exporter.options.show(ui);
            let plan = self.plan();
            let fault = plan.check().err();
            ui.label(match &fault {
                Some(fault) => {
                    RichText::new(format::sentence(fault) + ".").color(theme::ink().error)
                }
                None => RichText::new(self.promise(&plan)).weak(),
            });
            let buttons = |ui: &mut Ui| {
                let export = ui.add_enabled(fault.is_none(), Button::new("Export…").selected(true));
                let entered = fault.is_none()
                    && !self.was_typing
                    && ui.input(|it| it.key_pressed(egui::Key::Enter));
                (export.clicked() || entered, ui.button("Cancel").clicked())
            };
            Sides::new().show(ui, |_| (), buttons).1
        });
        match modal.inner {
            (true, _) => self.pick(Purpose::Export(self.exporter.options.format)),
            (_, cancel) if cancel || modal.should_close() => {}
            _ => self.dialog = Some(Dialog::Export),
        }
        if !matches!(self.dialog, Some(Dialog::Export)) {
            self.exporter.options.stop_seeking_end();
        } else if self.exporter.options.is_seeking_end() {
            ui.request_repaint();
        }
    }

    pub(super) fn start_export(&mut self, path: PathBuf) {
        match self.sandbox.recording() {
            Ok(recording) => self.exporter.job = Some(Export::start(recording, self.plan(), path)),
            Err(cause) => self.notices.report("Could not export", &format::sentence(&cause)),
        }
    }

    /// Shows how far the export is, and how it has ended.
    pub(super) fn follow_export(&mut self, egui: &Context, stage: Rect) {
        let Some(job) = &self.exporter.job else { return };
        if let Some(outcome) = job.take_outcome() {
            let path = job.path.clone();
            self.exporter.job = None;
            self.report_saving(&path, outcome);
        } else {
            let area = Area::new(Id::unique("export progress")).pivot(Align2::CENTER_BOTTOM);
            let row = |ui: &mut Ui| {
                ui.label("Exporting");
                ui.add(
                    ProgressBar::new(job.progress() as f32)
                        .desired_width(BAR_WIDTH.min(stage.width() * 0.4))
                        .show_percentage(),
                );
                ui.button("Cancel").clicked()
            };
            let card = |ui: &mut Ui| {
                theme::card(Margin::symmetric(14, 8)).show(ui, |ui| ui.horizontal(row).inner).inner
            };
            if area.fixed_pos(stage.center_bottom() - vec2(0.0, 64.0)).show(egui, card).inner {
                job.call_off();
                self.exporter.cancelled = self.exporter.job.take();
            }
        }
        egui.request_repaint();
    }

    pub(super) fn save_screenshot(&mut self) {
        let path = files::place_for_screenshot(&self.filing.stem());
        let png = export::screenshot(
            self.sandbox.picture(),
            self.sandbox.sheet(),
            self.egui.pixels_per_point().into(),
        );
        self.write_file(&path, png.map_err(|it| it.to_string()));
        if !self.notices.is_showing() {
            self.notices.mention(format!("Saved {}", path.display()));
        }
    }
}
