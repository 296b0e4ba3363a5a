//! Anything that is recorded, against anything else.

use std::io;

use egui::{PopupCloseBehavior, ScrollArea, Ui};
use egui_plot::{Corner, Line, Points};

use super::chart::{chart, legend_beside};
use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;
use crate::app::ui::toolbar::menu;
use crate::export::tables;
use crate::format;
use crate::scene::Variable;
use crate::timeline::records::{Sample, Subject, words};

/// For a scene that does not say.
const USUAL: [Variable; 3] =
    [Variable::KineticEnergy, Variable::PotentialEnergy, Variable::TotalEnergy];
/// Of an axis, as a share of a value on it. One that is lost in rounding could not be drawn.
const LEAST_REACH: f64 = 1e-9;
const MENU_WIDTH: f32 = 176.0;
/// Any other ball is plotted by selecting it.
const MOST_BALLS_IN_MENU: usize = 16;
/// Samples that are more than a tick and this many seconds apart have a leap in time between them.
const LEAP: f64 = 0.1;

fn upwards(sandbox: &Sandbox) -> Vec<Variable> {
    let chosen = &sandbox.look.view.plot.y;
    if chosen.is_empty() { USUAL.to_vec() } else { chosen.clone() }
}

/// What to call several quantities of one unit.
fn kind_of(unit: &str) -> &'static str {
    match unit {
        "J" => "energy",
        "m" => "position",
        "m/s" => "velocity",
        "kg m/s" => "momentum",
        _ => "value",
    }
}

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) {
    ui.horizontal_top(|ui| {
        let menus = |ui: &mut Ui| {
            ui.set_width(MENU_WIDTH);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            variable_menus(ui, sandbox);
            subject_menu(ui, sandbox);
            ui.add_space(4.0);
            let hint =
                "Click a ball or a body to plot it. Ctrl and the wheel zoom, and a double-click undoes that.";
            ui.add(egui::Label::new(egui::RichText::new(hint).small().weak()).wrap());
        };
        ScrollArea::vertical().show(ui, |ui| ui.vertical(menus));
        draw(ui, sandbox);
    });
}

fn variable_menus(ui: &mut Ui, sandbox: &mut Sandbox) {
    let mut chosen = upwards(sandbox);
    let plot = &mut sandbox.look.view.plot;
    let name = |variable| format::sentence(words(variable).0);
    ui.label(theme::caption("Plot"));
    let shown =
        if let [one] = chosen[..] { name(one) } else { format!("{} quantities", chosen.len()) };
    let several = menu("y").close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    several.width(MENU_WIDTH).selected_text(shown).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for &variable in &Variable::ALL[1..] {
            let mut on = chosen.contains(&variable);
            if ui.checkbox(&mut on, name(variable)).changed() {
                // One axis has one unit.
                chosen.retain(|&other| other != variable && words(other).1 == words(variable).1);
                if on || chosen.is_empty() {
                    chosen.push(variable);
                }
                plot.y.clone_from(&chosen);
            }
        }
    });
    ui.label(theme::caption("Against"));
    menu("x").width(MENU_WIDTH).selected_text(name(plot.x)).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        Variable::ALL.iter().for_each(|&it| _ = ui.selectable_value(&mut plot.x, it, name(it)));
    });
}

fn subject_menu(ui: &mut Ui, sandbox: &mut Sandbox) {
    let (subjects, roster) = (sandbox.subjects(), sandbox.snapshot().roster.clone());
    let shown: Vec<_> = subjects.iter().map(|&it| sandbox.name_of_subject(it)).collect();
    ui.label(theme::caption("Of"));
    let several = menu("subjects").close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    several.width(MENU_WIDTH).selected_text(shown.join(", ")).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (plot, mut world) = (&mut sandbox.look.view.plot, subjects.contains(&Subject::All));
        if ui.checkbox(&mut world, "All together").changed() {
            plot.world = world;
        }
        ui.checkbox(&mut sandbox.plots_focus, "What is selected");
        for (_, name) in roster.names.iter().take(MOST_BALLS_IN_MENU) {
            let mut on = plot.balls.contains(name);
            if ui.checkbox(&mut on, name).changed() {
                plot.balls.retain(|other| other != name);
                plot.balls.extend(on.then(|| name.clone()));
            }
        }
    });
}

fn draw(ui: &mut Ui, sandbox: &Sandbox) {
    let (snapshot, look, x, ys) =
        (sandbox.snapshot(), &sandbox.look, sandbox.look.view.plot.x, upwards(sandbox));
    let unit = Some(words(ys[0]).1)
        .filter(|unit| ys.iter().all(|&y| words(y).1 == *unit))
        .unwrap_or("mixed units");
    let name = if let [y] = ys[..] { words(y).0 } else { kind_of(unit) };
    let (room, count) = (ui.available_rect_before_wrap(), ys.len() * snapshot.series.len());
    let mut plot = chart(
        ui,
        ("plot", x as u8, ys.iter().map(|&y| y as u8).collect::<Vec<_>>()),
        [(words(x).0.into(), words(x).1), (name.into(), unit)],
        (count > 1).then_some((Corner::LeftTop, count)),
    );
    // Without zero in sight, the last digits of what is conserved would fill the whole height.
    plot = if words(x).1 == unit { plot.data_aspect(1.0) } else { plot.include_y(0.0) };
    if let Some(first) = snapshot.series.iter().find_map(|series| series.samples.front()) {
        for factor in [1.0 - LEAST_REACH, 1.0 + LEAST_REACH] {
            plot = plot
                .include_x(factor * first.value(x, 0.0).unwrap_or(0.0))
                .include_y(factor * first.value(ys[0], 0.0).unwrap_or(0.0));
        }
    }
    let (now, leap) = (snapshot.picture.time, LEAP + snapshot.history.rate.recip());
    let mut legend = Vec::new();
    let shown = plot.show(ui, |plot| {
        let curves = snapshot.series.iter().flat_map(|series| ys.iter().map(move |&y| (series, y)));
        for ((series, y), &dealt) in curves.zip(look.palette.balls.iter().cycle()) {
            let subject = sandbox.name_of_subject(series.subject);
            let own = if let Subject::Mover(it) = series.subject {
                sandbox.color_of(it)
            } else {
                Some(look.palette.line)
            };
            let (name, color) = match (ys.len(), snapshot.series.len()) {
                (1, _) => (subject, own.unwrap_or(dealt)),
                (_, 1) => (words(y).0.to_owned(), dealt),
                _ => (format!("{subject}: {}", words(y).0), dealt),
            };
            let (color, samples) = (theme::color(color), Vec::from_iter(&series.samples));
            let place = |sample: &&Sample| Some([sample.value(x, 0.0)?, sample.value(y, 0.0)?]);
            let past = samples.partition_point(|sample| sample.time <= now);
            // What a rewind has gone back over is faint, and has no name in the legend.
            let parts = [
                (&samples[..past], name.as_str(), color),
                (&samples[past.saturating_sub(1)..], "", color.gamma_multiply(0.3)),
            ];
            for (samples, name, color) in parts {
                for stretch in samples.chunk_by(|a, b| b.time - a.time < leap) {
                    plot.line(
                        Line::new(name, stretch.iter().filter_map(place).collect::<Vec<_>>())
                            .color(color)
                            .width(2.0)
                            .allow_band(false),
                    );
                }
            }
            let head: Vec<_> = samples[..past].last().and_then(place).into_iter().collect();
            plot.points(Points::new(&name, head).color(color).radius(3.5));
            legend.push((name, color));
        }
    });
    legend_beside(ui, room, shown.response.rect, &legend);
}

/// All that is plotted up to now, with its time.
pub fn table(sandbox: &Sandbox) -> io::Result<Vec<u8>> {
    let mut variables = vec![Variable::Time];
    for variable in [sandbox.look.view.plot.x].into_iter().chain(upwards(sandbox)) {
        if !variables.contains(&variable) {
            variables.push(variable);
        }
    }
    let mut columns: Vec<_> =
        variables.iter().map(|&it| format!("{} ({})", words(it).0, words(it).1)).collect();
    columns.insert(1, "ball".to_owned());
    let snapshot = sandbox.snapshot();
    let named: Vec<_> = snapshot
        .series
        .iter()
        .map(|series| (sandbox.name_of_subject(series.subject), series))
        .collect();
    let rows = named.iter().flat_map(|(name, series)| {
        let past = series.samples.iter().take_while(|sample| sample.time <= snapshot.picture.time);
        past.map(|sample| {
            (
                Some(name.as_str()),
                variables.iter().map(|&it| sample.value(it, 0.0).unwrap_or(f64::NAN)).collect(),
            )
        })
    });
    tables::numbers(&columns, rows)
}
