//! A sweep: what it varies and reads, its table, and its graph.

mod setup;

use std::io;
use std::sync::Arc;

use egui::{Align2, FontId, Label, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::chart;
use super::halves::Halves;
use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;
use crate::export::graph::Graph;
use crate::export::graph::swept::Findings;
use crate::export::tables;
use crate::format;
use crate::picture::Palette;
use crate::sweep::Sweep;

const COLUMN_WIDTH: f32 = 80.0;
const ROW_HEIGHT: f32 = 19.0;
/// The table takes no more than this share of what the controls leave, and gives way to the graph
/// in less than this many points.
const TABLE_SHARE: f32 = 0.4;
const WIDTH_FOR_TABLE: f32 = 420.0;
/// Of the height, for the equations.
const CAPTION_SHARE: f32 = 0.3;
const DIGITS: usize = 6;
/// A reading below this share of the largest in its column is what rounding leaves of a zero.
const NOISE: f64 = 1e-12;

const INTRODUCTION: &str = "A sweep runs the scene once for each value of a slider, and draws a \
    reading against those values.";
const MAKE_SLIDER: &str = "Make a slider: select something, right-click one of its numbers in the \
    sidebar, and choose Make a slider.";
const MAKE_READING: &str = "Make a reading: once there is a slider, under Experiment in the \
    sidebar's World tab, choose Add a reading.";

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, halves: Halves) {
    sandbox.follow_sweep();
    let entry = sandbox.sweep_entry();
    let lacks = [entry.vary.is_empty(), sandbox.editor.file().readings.is_empty()];
    if lacks.contains(&true) {
        return explain(ui, lacks);
    }
    match halves {
        Halves::Choices => setup::show(ui, sandbox, entry),
        Halves::Graph => {
            ui.horizontal(|ui| setup::run_or_cancel(ui, sandbox, entry.runs() as u64));
            results(ui, sandbox);
        }
        Halves::Both => {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| setup::show(ui, sandbox, entry));
                ui.add_space(6.0);
                ui.vertical(|ui| results(ui, sandbox));
            });
        }
    }
}

fn explain(ui: &mut Ui, lacks: [bool; 2]) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(4.0);
        ui.weak(INTRODUCTION);
        let steps = [MAKE_SLIDER, MAKE_READING].into_iter().zip(lacks);
        steps.filter(|step| step.1).for_each(|step| _ = ui.label(step.0));
    });
}

/// Of the reading that is chosen now, which need not be the one that was when it ran.
fn findings(sandbox: &Sandbox) -> Option<Findings<'_>> {
    let (sweep, file) = (&sandbox.lab.sweeping.as_ref()?.sweep, sandbox.editor.file());
    let name = &file.readings.get(file.sweep.place_of_reading(&file.readings))?.name;
    let reading = sweep.readings.iter().position(|it| it.name == *name).unwrap_or(0);
    Findings::of(sweep, reading, file.sweep.fit)
}

fn results(ui: &mut Ui, sandbox: &Sandbox) {
    let say = |ui: &mut Ui, text: &str, color| {
        ui.add(Label::new(RichText::new(format::sentence(text)).color(color)).wrap());
    };
    sandbox.lab.refusal.iter().for_each(|it| say(ui, it, theme::ink().error));
    let Some((sweeping, findings)) = sandbox.lab.sweeping.as_ref().zip(findings(sandbox)) else {
        return say(ui, INTRODUCTION, theme::ink().muted);
    };
    let (sweep, is_over) = (&sweeping.sweep, !sweeping.is_running());
    let (done, points) =
        (sweep.rows().count(), findings.families.iter().map(|it| it.points.len()).sum::<usize>());
    let warning = match done - points {
        _ if !sweeping.is_current() => {
            Some("The scene or the sweep has changed. Run it again.".into())
        }
        _ if is_over && done < sweep.runs() => {
            Some(format!("It was stopped after {done} of {} runs.", sweep.runs()))
        }
        missing @ 1.. if is_over => Some(format!(
            "In {missing} of {} the reading never came. It may need more time.",
            format::several(done as u64, "run")
        )),
        _ => sweep.warnings().into_iter().next(),
    };
    warning.inspect(|it| say(ui, it, theme::ink().warning));
    let graph = findings.graph(theme::ink().palette);
    let font =
        if findings.families.len() == 1 { theme::bold(14.0) } else { FontId::proportional(12.0) };
    chart::legend(ui, &graph.legend(), font, CAPTION_SHARE * ui.available_height());
    ui.horizontal_top(|ui| {
        if ui.available_width() >= WIDTH_FOR_TABLE {
            ui.vertical(|ui| list(ui, sweep));
        }
        // A zoom is not carried over to other numbers.
        let id = ("sweep", Arc::as_ptr(sweep).addr(), graph.left.name.clone());
        chart::show(ui, id, &graph, None);
    });
}

fn list(ui: &mut Ui, sweep: &Sweep) {
    let (rows, ink) = (Vec::from_iter(sweep.rows()), theme::ink());
    let headings: Vec<_> =
        sweep.varied.iter().chain(&sweep.readings).map(|it| it.heading()).collect();
    let width = COLUMN_WIDTH * headings.len() as f32;
    let largest = |column: usize| {
        rows.iter().filter_map(|row| row.readings[column]).map(f64::abs).fold(0.0, f64::max)
    };
    let noises: Vec<_> = (0..sweep.readings.len()).map(|column| NOISE * largest(column)).collect();
    let line = |ui: &mut Ui, cells: &[String], font: FontId, color| {
        let (room, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::hover());
        for (place, text) in cells.iter().enumerate() {
            let corner = room.min + vec2(COLUMN_WIDTH * place as f32, 0.0);
            let cell = Rect::from_min_size(corner, vec2(COLUMN_WIDTH - 6.0, ROW_HEIGHT));
            ui.painter_at(cell).text(
                cell.left_center(),
                Align2::LEFT_CENTER,
                text,
                font.clone(),
                color,
            );
        }
        response
    };
    let with_bar = width + ui.spacing().scroll.allocated_width();
    ui.set_width(with_bar.min(TABLE_SHARE * ui.available_width()));
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::horizontal().id_salt("columns").show(ui, |ui| {
        line(ui, &headings, theme::bold(12.0), ink.muted).on_hover_text(headings.join("\n"));
        let area = ScrollArea::vertical().id_salt("rows").auto_shrink([true, false]);
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            for row in &rows[shown] {
                let readings =
                    row.readings.iter().zip(&noises).map(|(value, &noise)| match value {
                        Some(it) => {
                            format::measurement(if it.abs() < noise { 0.0 } else { *it }, DIGITS)
                        }
                        None => "–".to_owned(),
                    });
                let cells = row.values.iter().map(|&it| format::setting(it)).chain(readings);
                line(ui, &Vec::from_iter(cells), FontId::proportional(13.0), ink.text);
            }
        });
    });
}

pub fn graph(sandbox: &Sandbox, palette: &Palette) -> Option<Graph> {
    Some(findings(sandbox)?.graph(palette))
}

pub fn table(sandbox: &Sandbox) -> io::Result<Vec<u8>> {
    sandbox.lab.sweeping.as_ref().map_or(Ok(Vec::new()), |it| tables::sweep(&it.sweep))
}
