//! Pictures and films from the window: the dialog, the progress, and the screenshot key.

use std::path::PathBuf;

use egui::{
    Align2, Area, Button, Context, DragValue, Grid, Id, Margin, Modal, ProgressBar, Rect, RichText,
    Sides, Ui, vec2,
};
use glam::{UVec2, uvec2};

use super::files::Purpose;
use super::toolbar::choice;
use super::{App, Dialog, theme, typed};
use crate::app::jobs::Export;
use crate::export::{self, Format, Plan, SIDES, TOP_FPS};
use crate::format;
use crate::scene::{Vector, ViewEntry};

const FORMATS: [(Format, &str); 4] =
    [(Format::Png, "PNG"), (Format::Svg, "SVG"), (Format::Gif, "GIF"), (Format::Mp4, "MP4")];
const SIZES: [(UVec2, &str); 4] = [
    (uvec2(1280, 720), "1280×720"),
    (uvec2(1920, 1080), "1920×1080"),
    (uvec2(1080, 1920), "1080×1920"),
    (uvec2(1080, 1080), "1080×1080"),
];
/// The length of a film of a run that has not yet got so far.
const SHORTEST_USUAL_FILM: f64 = 5.0;
/// A day.
const LATEST_TIME: f64 = 86_400.0;

pub struct Exporter {
    format: Format,
    size: UVec2,
    fps: u32,
    start: f64,
    /// Of a film, and the moment of a picture.
    end: f64,
    moment: f64,
    job: Option<Export>,
    /// The last one that was cancelled. Dropping it earlier would wait for its present frame.
    cancelled: Option<Export>,
}

impl Default for Exporter {
    fn default() -> Self {
        let (format, (size, fps)) = (Format::Gif, Format::Gif.usual());
        Self { format, size, fps, start: 0.0, end: 0.0, moment: 0.0, job: None, cancelled: None }
    }
}

impl Exporter {
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Waits until no export has a file left.
    pub fn call_off(&mut self) {
        (self.job, self.cancelled) = (None, None);
    }

    fn is_film(&self) -> bool {
        matches!(self.format, Format::Gif | Format::Mp4)
    }

    fn options(&mut self, ui: &mut Ui) {
        if let Some(format) = choice(ui, &FORMATS, self.format) {
            // What the user has not chosen goes with the format.
            let (was, is) = (self.format.usual(), format.usual());
            self.size = if self.size == was.0 { is.0 } else { self.size };
            self.fps = if self.fps == was.1 { is.1 } else { self.fps };
            self.format = format;
        }
        self.size = choice(ui, &SIZES, self.size).unwrap_or(self.size);
        let seconds = |time| {
            DragValue::new(time)
                .custom_parser(|text| typed::number(text, "s").ok())
                .range(0.0..=LATEST_TIME)
                .speed(0.05)
                .max_decimals(3)
                .suffix(" s")
        };
        let is_film = self.is_film();
        Grid::new("export").min_col_width(120.0).spacing([8.0, 6.0]).show(ui, |ui| {
            let mut row = |name: &str, fields: Vec<DragValue>| {
                ui.label(name);
                ui.horizontal(|ui| {
                    fields.into_iter().for_each(|field| _ = ui.add_sized([84.0, 24.0], field))
                });
                ui.end_row();
            };
            row(
                "Width and height",
                self.size
                    .as_mut()
                    .iter_mut()
                    .map(|side| DragValue::new(side).range(SIDES))
                    .collect(),
            );
            if is_film {
                row("From and to", vec![seconds(&mut self.start), seconds(&mut self.end)]);
                row("Frames a second", vec![DragValue::new(&mut self.fps).range(1..=TOP_FPS)]);
            } else {
                row("At", vec![seconds(&mut self.moment)]);
            }
        });
    }
}

impl App {
    pub(super) fn offer_export(&mut self) {
        if self.exporter.job.is_some() {
            return self.notices.mention("One export is still running.".into());
        }
        self.sandbox.set_playing(false);
        let history = &self.sandbox.snapshot().history;
        self.exporter.moment = history.tick as f64 / history.rate;
        (self.exporter.start, self.exporter.end) =
            (0.0, (*history.span.end() as f64 / history.rate).max(SHORTEST_USUAL_FILM));
        self.dialog = Some(Dialog::Export);
    }

    fn plan(&self) -> Plan {
        let (Exporter { format, size, fps, start, end, moment, .. }, sandbox) =
            (&self.exporter, &self.sandbox);
        let (start, end) = if self.exporter.is_film() { (*start, *end) } else { (0.0, *moment) };
        // The stage's own shape must not count, or a page of another shape would show far more.
        let (closeup, look) = (sandbox.camera.closeup(), &sandbox.look);
        let view = ViewEntry { zoom: closeup.zoom, pan: Vector(closeup.pan), ..look.view.clone() };
        let (palette, framing) = (look.palette, Some((look.proportions.frame, sandbox.follow())));
        Plan { format: *format, size: *size, fps: *fps, start, end, view, palette, framing }
    }

    pub(super) fn show_export(&mut self, ui: &Ui) {
        let modal = Modal::new(Id::unique("export")).backdrop_color(theme::BACKDROP);
        let modal = modal.frame(theme::card(Margin::same(20))).show(ui, |ui| {
            ui.set_width(400.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            ui.heading("Export a picture or a film");
            self.exporter.options(ui);
            let fault = self.plan().check().err();
            ui.label(match &fault {
                Some(fault) => {
                    RichText::new(format::sentence(fault) + ".").color(theme::ink().error)
                }
                None => {
                    RichText::new("It shows this run, with the view and the overlays as they are.")
                        .weak()
                }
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
            (true, _) => self.pick(Purpose::Export(self.exporter.format)),
            (_, cancel) if cancel || modal.should_close() => {}
            _ => self.dialog = Some(Dialog::Export),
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
                    ProgressBar::new(job.progress() as f32).desired_width(220.0).show_percentage(),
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

    /// Saves the stage in the user's pictures, or else in the current folder, under a name that is
    /// free.
    pub(super) fn save_screenshot(&mut self) {
        let pictures =
            directories::UserDirs::new().and_then(|it| Some(it.picture_dir()?.to_owned()));
        let folder = pictures
            .filter(|it| it.is_dir())
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        let names =
            (1..u32::MAX).map(|number| folder.join(format!("{}-{number}.png", self.filing.stem())));
        let Some(path) = { names }.find(|path| path.symlink_metadata().is_err()) else { return };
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
