//! What the export dialog asks, and what it proposes.

use std::sync::Arc;

use egui::{DragValue, Grid, Ui};
use glam::{UVec2, uvec2};

use crate::app::ui::toolbar::choice;
use crate::app::ui::{layout, typed};
use crate::export::{self, Format, Outlook, SIDES, TOP_FPS};
use crate::host::IS_PAGE;
use crate::host::jobs::{Job, Next};
use crate::scene::FilmShape;
use crate::timeline::Replay;
use crate::world::Recording;

const FORMATS: [(Format, &str); 5] = [
    (Format::Png, "PNG"),
    (Format::Svg, "SVG"),
    (Format::Gif, "GIF"),
    (Format::Mp4, "MP4"),
    (Format::Wav, "WAV"),
];
const SIZES: [UVec2; 4] =
    [uvec2(1280, 720), uvec2(1920, 1080), uvec2(1080, 1920), uvec2(1080, 1080)];
/// The shorter sides on offer for a film, which has its own shape.
const FILM_SIDES: [u32; 4] = [450, 720, 1080, 2160];
/// The length of a film of a run that has not yet got so far.
const SHORTEST_USUAL_FILM: f64 = 5.0;
/// A day.
const LATEST_TIME: f64 = 86_400.0;

pub struct Options {
    pub format: Format,
    pub size: UVec2,
    pub fps: u32,
    pub start: f64,
    pub end: f64,
    /// That of a picture.
    pub moment: f64,
    /// Whether an MP4 has it.
    pub sound: bool,
    /// The shape that these were last proposed for.
    film: Option<FilmShape>,
    /// Plays the run ahead, and tells when its story ends.
    scout: Option<Job<(), Option<f64>>>,
}

impl Default for Options {
    fn default() -> Self {
        let (format, (size, fps)) = (Format::Gif, Format::Gif.usual(None));
        Self {
            format,
            size,
            fps,
            start: 0.0,
            end: 0.0,
            moment: 0.0,
            sound: false,
            film: None,
            scout: None,
        }
    }
}

impl Options {
    /// For a run that is at the time `now`, and has been played for `so_far` seconds.
    pub fn propose(&mut self, film: Option<FilmShape>, now: f64, so_far: f64) {
        if std::mem::replace(&mut self.film, film) != film {
            self.format = if film.is_some() && !IS_PAGE { Format::Mp4 } else { self.format };
            (self.size, self.fps) = self.format.usual(film);
        }
        (self.moment, self.start, self.end) = (now, 0.0, so_far.max(SHORTEST_USUAL_FILM));
    }

    /// Has the film end with the run's story, once it is known when that is.
    pub fn seek_end(&mut self, recording: Recording, finish: Option<usize>, speed: f64) {
        let (mut recording, mut replay) = (Some(recording), None);
        self.scout = Some(Job::start(Next::AT_ONCE, move |_, tell| {
            if let Some(recording) = recording.take() {
                replay = Some(Replay::new(Arc::clone(&recording.scene), Some(recording)));
            }
            match replay.as_mut().map(|replay| export::seek_end(replay, finish, speed)) {
                Some(Outlook::Open) => return Next::AT_ONCE,
                Some(Outlook::Ends(time)) => tell(Some(time)),
                Some(Outlook::Endless) | None => tell(None),
            }
            Next::Never
        }));
    }

    pub fn is_seeking_end(&self) -> bool {
        self.scout.is_some()
    }

    pub fn stop_seeking_end(&mut self) {
        self.scout = None;
    }

    /// Whether the page has another shape than the frame on the stage, by more than rounding.
    pub fn is_reframed(&self) -> bool {
        let width_for = |film: FilmShape| film.aspect() * f64::from(self.size.y);
        self.film.is_some_and(|film| (width_for(film) - f64::from(self.size.x)).abs() > 2.0)
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if let Some(Ok(end)) = self.scout.as_ref().map(Job::take_news) {
            (self.end, self.scout) = (end.map_or(self.end, |it| (it * 10.0).ceil() / 10.0), None);
        }
        if let Some(format) = choice(ui, &FORMATS, self.format) {
            // What the user has not chosen goes with the format.
            let (was, is) = (self.format.usual(self.film), format.usual(self.film));
            self.size = if self.size == was.0 { is.0 } else { self.size };
            self.fps = if self.fps == was.1 { is.1 } else { self.fps };
            self.format = format;
        }
        if self.format != Format::Wav {
            self.sizes(ui);
        }
        let proposed = self.end;
        Grid::new("export")
            .min_col_width(120.0)
            .spacing([8.0, 6.0])
            .show(ui, |ui| self.numbers(ui));
        if self.end != proposed {
            self.stop_seeking_end();
        }
    }

    fn sizes(&mut self, ui: &mut Ui) {
        let scaled = |full: UVec2| FILM_SIDES.map(|side| full * side / full.min_element());
        let sizes = self.film.map_or(SIZES, |film| scaled(film.pixels().into()));
        let names = sizes.map(|size| format!("{}×{}", size.x, size.y));
        let sizes: Vec<_> = sizes.into_iter().zip(names.iter().map(String::as_str)).collect();
        for row in sizes.chunks(if layout::is_compact(ui) { 2 } else { sizes.len() }) {
            self.size = choice(ui, row, self.size).unwrap_or(self.size);
        }
    }

    fn numbers(&mut self, ui: &mut Ui) {
        let seconds = |time| {
            DragValue::new(time)
                .custom_parser(|text| typed::number(text, "s").ok())
                .range(0.0..=LATEST_TIME)
                .speed(0.05)
                .max_decimals(3)
                .suffix(" s")
        };
        let mut row = |name: &str, fields: Vec<DragValue>| {
            ui.label(name);
            ui.horizontal(|ui| {
                fields.into_iter().for_each(|field| _ = ui.add_sized([84.0, 24.0], field))
            });
            ui.end_row();
        };
        let sides = self.size.as_mut().iter_mut().map(|side| DragValue::new(side).range(SIDES));
        let is_seen = self.format != Format::Wav;
        if is_seen {
            row("Width and height", sides.collect());
        }
        if !self.format.lasts() {
            return row("At", vec![seconds(&mut self.moment)]);
        }
        row("From and to", vec![seconds(&mut self.start), seconds(&mut self.end)]);
        if is_seen {
            row("Frames a second", vec![DragValue::new(&mut self.fps).range(1..=TOP_FPS)]);
        }
        if self.format == Format::Mp4 {
            ui.label("Sound");
            ui.checkbox(&mut self.sound, "Impacts, notes and music");
            ui.end_row();
        }
    }
}
