//! The controls of a sweep.

use std::time::Duration;

use egui::{Align, Button, Layout, ProgressBar, ScrollArea, Ui, vec2};

use crate::app::sandbox::Sandbox;
use crate::app::ui::dock::number;
use crate::app::ui::toolbar::menu;
use crate::format;
use crate::scene::{Fit, ReadingEntry, SweepEntry, VaryEntry};

const WIDTH: f32 = 250.0;
const NAME_WIDTH: f32 = 46.0;
const MENU_WIDTH: f32 = 190.0;
const READING_WIDTH: f32 = 122.0;
const ROW_HEIGHT: f32 = 24.0;
const CANCEL_WIDTH: f32 = 76.0;
/// A second slider starts with so many values, each of which is a curve.
const USUAL_CURVES: f64 = 3.0;
/// What a drag through the usual range changes a count by, and the time in seconds.
const DRAG_REACH: f64 = 40.0;
const LOOK_EVERY: Duration = Duration::from_millis(80);
const TIME_HELP: &str = "How long a run may take. It stops sooner if it has all its readings, and \
    one that waits for no event is taken at this time.";
const FITS: [(Option<Fit>, &str); 4] = [
    (None, "Nothing"),
    (Some(Fit::Line), "A line"),
    (Some(Fit::Parabola), "A parabola"),
    (Some(Fit::Power), "A power law"),
];

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, was: SweepEntry) {
    let mut entry = was.clone();
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    ui.spacing_mut().button_padding.x = 6.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    let height = (ui.available_height() - ROW_HEIGHT - 6.0).max(0.0);
    ScrollArea::vertical().id_salt("setup").min_scrolled_height(0.0).max_height(height).show(
        ui,
        |ui| {
            let sliders = sandbox.scene().sliders().map(|it| it.label).zip(sandbox.sweepable());
            let sliders: Vec<_> = sliders.collect();
            // There is always a row for a second slider, if the scene has one.
            for place in 0..entry.vary.len().max(sliders.len().min(2)) {
                ui.push_id(place, |ui| varied(ui, &mut entry.vary, place, &sliders));
            }
            reading(ui, &mut entry, &sandbox.editor.file().readings);
        },
    );
    if entry != was {
        sandbox.set_sweep_entry(entry);
    }
    ui.horizontal(|ui| run_or_cancel(ui, sandbox, was.runs() as u64));
}

fn row(ui: &mut Ui, name: &str, help: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (size, layout) = (vec2(NAME_WIDTH, ROW_HEIGHT), Layout::left_to_right(Align::Center));
        ui.allocate_ui_with_layout(size, layout, |ui| {
            ui.set_min_width(NAME_WIDTH);
            ui.label(name).on_hover_text(help);
        });
        contents(ui);
    });
}

/// `sliders` has the label of each, and the sweep over the whole of it.
fn varied(ui: &mut Ui, vary: &mut Vec<VaryEntry>, place: usize, sliders: &[(&str, VaryEntry)]) {
    let name = vary.get(place).map(|it| it.name.clone());
    let slider = sliders.iter().find(|it| Some(&it.1.name) == name.as_ref());
    let shown = slider.map(|it| it.0).or(name.as_deref()).unwrap_or("Nothing else");
    let (title, help) = match place {
        0 => ("Vary", "The slider that runs across the graph"),
        _ => ("And", "Each of its values gets a curve of its own"),
    };
    row(ui, title, help, |ui| {
        menu("slider").width(MENU_WIDTH).selected_text(shown).show_ui(ui, |ui| {
            if place > 0 && ui.selectable_label(name.is_none(), "Nothing else").clicked() {
                vary.drain(place..vary.len().min(place + 1));
            }
            for (label, whole) in sliders {
                let used_at = vary.iter().position(|it| it.name == whole.name);
                let is_free = used_at.is_none() || place < vary.len();
                if is_free && ui.selectable_label(used_at == Some(place), *label).clicked() {
                    let count = if place == 0 { whole.count } else { USUAL_CURVES };
                    let new = VaryEntry { count, ..whole.clone() };
                    match (used_at, vary.get_mut(place)) {
                        (Some(other), _) => vary.swap(place, other),
                        (None, Some(old)) => *old = new,
                        (None, None) => vary.push(new),
                    }
                }
            }
        });
    });
    let Some(VaryEntry { from, to, count, .. }) = vary.get_mut(place) else { return };
    let reach = slider.map_or(from.abs().max(to.abs()).max(1.0), |it| it.1.to - it.1.from);
    row(ui, "", "", |ui| {
        ui.spacing_mut().interact_size.x = 30.0;
        number::field(ui, from, "", number::ANY, reach).on_hover_text("The first value");
        ui.label("to");
        number::field(ui, to, "", number::ANY, reach).on_hover_text("The last value");
        number::field(ui, count, "values", 1.0..=SweepEntry::MOST_RUNS, DRAG_REACH)
            .on_hover_text("Evenly spaced, with both ends among them");
        *count = count.round();
    });
}

fn reading(ui: &mut Ui, entry: &mut SweepEntry, readings: &[ReadingEntry]) {
    let chosen = &readings[entry.place_of_reading(readings)].name;
    row(ui, "Read", "The reading that is drawn. The table has them all.", |ui| {
        ui.scope(|ui| {
            ui.set_max_width(READING_WIDTH);
            menu("reading").width(READING_WIDTH).selected_text(chosen).show_ui(ui, |ui| {
                for ReadingEntry { name, .. } in readings {
                    if ui.selectable_label(name == chosen, name).clicked() {
                        entry.reading.clone_from(name);
                    }
                }
            });
        });
        ui.label("by").on_hover_text(TIME_HELP);
        let allowed = 0.0..=*number::ANY.end();
        number::field(ui, &mut entry.time, "s", allowed, DRAG_REACH).on_hover_text(TIME_HELP);
    });
    row(ui, "Fit", "The curve of this kind that comes nearest, by least squares", |ui| {
        let shown = FITS.iter().find(|it| it.0 == entry.fit).map_or("", |it| it.1);
        menu("fit").width(MENU_WIDTH).selected_text(shown).show_ui(ui, |ui| {
            FITS.iter().for_each(|it| _ = ui.selectable_value(&mut entry.fit, it.0, it.1));
        });
    });
}

pub fn run_or_cancel(ui: &mut Ui, sandbox: &mut Sandbox, runs: u64) {
    let width = NAME_WIDTH + MENU_WIDTH + ui.spacing().item_spacing.x;
    let Some(sweep) =
        sandbox.lab.sweeping.as_ref().filter(|it| it.is_running()).map(|it| &it.sweep)
    else {
        let button = Button::selectable(true, format!("Sweep {}", format::several(runs, "run")));
        if ui.add_sized([width, ROW_HEIGHT], button).clicked() {
            sandbox.start_sweep();
            ui.request_repaint();
        }
        return;
    };
    let (done, all) = (sweep.rows().count() as u64, sweep.runs() as u64);
    let bar = ProgressBar::new(done as f32 / all as f32).desired_width(width - CANCEL_WIDTH);
    ui.add(bar.corner_radius(6).text(format!("{} of {}", format::count(done), format::count(all))));
    if ui.button("Cancel").clicked() {
        sandbox.cancel_sweep();
    }
    ui.request_repaint_after(LOOK_EVERY);
}
