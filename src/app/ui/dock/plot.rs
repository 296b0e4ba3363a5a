//! Anything that is recorded, against anything else.

use std::io;

use egui::{Align2, Label, PopupCloseBehavior, RichText, ScrollArea, TextStyle, Ui};
use egui_plot::Corner;
use glam::{DVec2, dvec2};

use super::halves::Halves;
use super::{chart, number};
use crate::app::sandbox::Sandbox;
use crate::app::ui::bindings::in_own_words;
use crate::app::ui::theme;
use crate::app::ui::toolbar::menu;
use crate::export::graph::{Axis, Curve, Graph, Style};
use crate::export::tables;
use crate::format;
use crate::picture::{Palette, Proportions};
use crate::scene::Variable;
use crate::timeline::records::{Sample, Subject, words};

const MENU_WIDTH: f32 = 176.0;
/// Any other is plotted by selecting it.
const MOST_NAMES_IN_MENU: usize = 16;
/// Samples that are more than a tick and this many seconds apart have a leap in time between them.
const LEAP: f64 = 0.1;
/// Earlier runs are shown for this many times as long as the present one, which counts as so many
/// seconds at least. One that was left playing would squeeze it into a corner.
const LOOKAHEAD: f64 = 1.5;
const SHORTEST_RUN: f64 = 4.0;
const HINT: &str = "Click a ball or a body to plot it. Ctrl and the wheel zoom, and a \
    double-click undoes that.";

fn unit_of(variable: Variable) -> &'static str {
    words(variable).1
}

/// What to call several quantities of one unit, and the size that they have in a scene.
fn kind_of(unit: &str, scene: &Proportions) -> (&'static str, f64) {
    let (length, speed) = (scene.frame.size().max_element(), scene.speed);
    match unit {
        "J" => ("energy", scene.momentum * speed),
        "m" => ("position", length),
        "m/s" => ("velocity", speed),
        "m/s²" => ("acceleration", speed * speed / length),
        "N" => ("force", scene.force),
        "kg m/s" => ("momentum", scene.momentum),
        "kg m²/s" => ("angular momentum", scene.momentum * length),
        "deg/s" => ("spin", (speed / length).to_degrees()),
        _ => ("value", 1.0),
    }
}

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, halves: Halves) {
    ui.horizontal_top(|ui| {
        let menus = |ui: &mut Ui| {
            ui.set_width(MENU_WIDTH);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            variable_menus(ui, sandbox);
            subject_menu(ui, sandbox);
            ui.add_space(4.0);
            if sandbox.shows_zero() {
                number::zero(ui, sandbox);
            }
            if !sandbox.lab.earlier.is_empty() {
                ui.button("Clear earlier runs").clicked().then(|| sandbox.lab.earlier.clear());
            } else if !sandbox.presenting {
                ui.add(Label::new(RichText::new(in_own_words(ui, HINT)).small().weak()).wrap());
            }
        };
        if halves != Halves::Graph {
            ScrollArea::vertical().show(ui, |ui| ui.vertical(menus));
        }
        let (graph, room) = (graph(sandbox, theme::ink().palette), ui.available_rect_before_wrap());
        let variables: Vec<_> = variables(sandbox).into_iter().map(|it| it as u8).collect();
        chart::show(ui, ("plot", variables), &graph, Some(Corner::LeftTop));
        if graph.curves.iter().all(|curve| curve.finite_points().next().is_none()) {
            let (text, font) = ("Select a ball, a body or a link that has this", TextStyle::Body);
            let font = font.resolve(ui.style());
            ui.painter().text(room.center(), Align2::CENTER_BOTTOM, text, font, theme::ink().muted);
        }
    });
}

fn variable_menus(ui: &mut Ui, sandbox: &mut Sandbox) {
    let mut chosen = sandbox.plotted();
    let plot = &mut sandbox.look.view.plot;
    let name = |variable| format::sentence(words(variable).0);
    ui.label(theme::caption("Plot"));
    let shown =
        if let [one] = chosen[..] { name(one) } else { format!("{} quantities", chosen.len()) };
    let several = menu("y").close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    several.width(MENU_WIDTH).selected_text(shown).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for variable in IN_MENU.into_iter().skip(1) {
            if ui.checkbox(&mut chosen.contains(&variable), name(variable)).changed() {
                // The first choice takes the place of the energies that nobody has asked for.
                let is_first = plot.y.is_empty() && unit_of(variable) != unit_of(chosen[0]);
                chosen = if is_first { vec![variable] } else { toggled(&chosen, variable) };
                plot.y.clone_from(&chosen);
            }
        }
    });
    ui.label(theme::caption("Against"));
    menu("x").width(MENU_WIDTH).selected_text(name(plot.x)).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        IN_MENU.into_iter().for_each(|it| _ = ui.selectable_value(&mut plot.x, it, name(it)));
    });
}

/// All variables, in the order of a course.
const IN_MENU: [Variable; Variable::ALL.len()] = {
    use Variable::*;
    [
        Time,
        X,
        Y,
        Distance,
        VelocityX,
        VelocityY,
        Speed,
        AccelerationX,
        AccelerationY,
        Acceleration,
        ForceX,
        ForceY,
        Force,
        Tension,
        Angle,
        Spin,
        MomentumX,
        MomentumY,
        AngularMomentum,
        KineticEnergy,
        TranslationalEnergy,
        RotationalEnergy,
        PotentialEnergy,
        TotalEnergy,
    ]
};

/// There are two axes, so a third unit takes the place of the one that was chosen first.
fn toggled(chosen: &[Variable], variable: Variable) -> Vec<Variable> {
    let mut others: Vec<_> = chosen.iter().copied().filter(|&it| it != variable).collect();
    if chosen.contains(&variable) && !others.is_empty() {
        return others;
    }
    let units = [unit_of(variable)].into_iter().chain(others.iter().rev().map(|&it| unit_of(it)));
    let second = units.clone().find(|&unit| unit != unit_of(variable));
    others.retain(|&it| unit_of(it) == unit_of(variable) || Some(unit_of(it)) == second);
    others.push(variable);
    others
}

fn subject_menu(ui: &mut Ui, sandbox: &mut Sandbox) {
    let subjects = sandbox.subjects();
    let shown: Vec<_> = subjects.iter().map(|&it| sandbox.snapshot().name_of(it)).collect();
    ui.label(theme::caption("Of"));
    let several = menu("subjects").close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    several.width(MENU_WIDTH).selected_text(shown.join(", ")).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let named = sandbox.snapshot().named_subjects().take(MOST_NAMES_IN_MENU);
        let names: Vec<_> = named.map(|it| it.1.to_owned()).collect();
        let (plot, mut world) = (&mut sandbox.look.view.plot, subjects.contains(&Subject::All));
        if ui.checkbox(&mut world, "All together").changed() {
            plot.world = world;
        }
        ui.checkbox(&mut sandbox.plots_focus, "What is selected");
        for name in names {
            let mut on = plot.balls.contains(&name);
            if ui.checkbox(&mut on, &name).changed() {
                plot.balls.retain(|other| *other != name);
                plot.balls.extend(on.then_some(name));
            }
        }
    });
}

fn axis(variables: &[Variable], scene: &Proportions) -> Option<Axis> {
    let (name, unit) = words(*variables.first()?);
    let (kind, typical) = kind_of(unit, scene);
    let axis = match variables.iter().all(|&it| unit_of(it) == unit) {
        true => Axis::new(if variables.len() == 1 { name } else { kind }, unit),
        // Only a file can ask for more than two.
        false => Axis::new("value", "mixed units"),
    };
    Some(Axis { typical, ..axis })
}

pub fn graph(sandbox: &Sandbox, palette: &Palette) -> Graph {
    let (snapshot, look, ys) = (sandbox.snapshot(), &sandbox.look, sandbox.plotted());
    let (x, zero, now) = (look.view.plot.x, look.view.plot.zero, snapshot.picture.time);
    let (left, right): (Vec<_>, Vec<_>) = ys.iter().partition(|&&y| unit_of(y) == unit_of(ys[0]));
    let leap = LEAP + snapshot.history.rate.recip();
    let present = (*snapshot.history.span.end() as f64 / snapshot.history.rate).max(SHORTEST_RUN);
    let horizon = LOOKAHEAD * present;
    let (mut behind, mut curves) = (Vec::new(), Vec::new());
    let all = snapshot.series.iter().flat_map(|series| ys.iter().map(move |&y| (series, y)));
    for (place, ((series, y), &dealt)) in all.zip(palette.balls.iter().cycle()).enumerate() {
        let (subject, is_on_right) = (snapshot.name_of(series.subject), right.contains(&y));
        let own = match series.subject {
            Subject::All => Some(palette.line),
            Subject::Mover(mover) => sandbox.color_of(mover).map(|it| palette.legible(it)),
            Subject::Link(_) => None,
        };
        let quantity = format!("{}{}", words(y).0, if is_on_right { " (right)" } else { "" });
        let (name, color) = match (ys.len(), snapshot.series.len()) {
            (1, _) => (subject.clone(), own.unwrap_or(dealt)),
            (_, 1) => (quantity, dealt),
            _ => (format!("{subject}: {quantity}"), dealt),
        };
        let curve = |name, style, points| Curve { name, color, style, is_on_right, points };
        let points = |samples: &[&Sample], leap| trace(samples, [x, y], zero, leap);
        for run in sandbox.lab.earlier.iter() {
            let Some((_, samples)) = run.curves.iter().find(|it| it.0 == subject) else { continue };
            let label = if place == 0 { run.label(sandbox.scene()) } else { String::new() };
            let samples: Vec<_> = samples.iter().take_while(|it| it.time <= horizon).collect();
            behind.push(curve(label, Style::Faint, points(&samples, f64::MAX)));
        }
        // What a rewind has gone back over is faint too.
        let samples = Vec::from_iter(&series.samples);
        let past = samples.partition_point(|sample| sample.time <= now);
        let future = points(&samples[past.saturating_sub(1)..], leap);
        behind.push(curve(String::new(), Style::Faint, future));
        let past = points(&samples[..past], leap);
        let head = past.last().copied().into_iter().collect();
        curves.extend([curve(name.clone(), Style::Line, past), curve(name, Style::Dots, head)]);
    }
    behind.append(&mut curves);
    let [across, left, right] = [&[x][..], &left, &right].map(|it| axis(it, &look.proportions));
    let (x, left) = (across.unwrap_or_default(), left.unwrap_or_default());
    let is_to_scale = right.is_none() && x.unit == left.unit;
    Graph { title: String::new(), x, left, right, is_to_scale, curves: behind }
}

/// The points of a curve, with a gap wherever more than `leap` seconds have no sample.
fn trace(samples: &[&Sample], [x, y]: [Variable; 2], zero: f64, leap: f64) -> Vec<DVec2> {
    let place = |it: &&Sample| Some(dvec2(it.value(x, zero)?, it.value(y, zero)?));
    let stretches = samples.chunk_by(|a, b| b.time - a.time < leap);
    stretches.flat_map(|it| [DVec2::NAN].into_iter().chain(it.iter().filter_map(place))).collect()
}

/// The time, and all that is plotted.
fn variables(sandbox: &Sandbox) -> Vec<Variable> {
    let mut variables = vec![Variable::Time];
    for variable in [sandbox.look.view.plot.x].into_iter().chain(sandbox.plotted()) {
        variables.extend((!variables.contains(&variable)).then_some(variable));
    }
    variables
}

/// All that is plotted of this run up to now.
pub fn table(sandbox: &Sandbox) -> io::Result<Vec<u8>> {
    let (snapshot, variables) = (sandbox.snapshot(), variables(sandbox));
    let mut columns: Vec<_> =
        variables.iter().map(|&it| format!("{} ({})", words(it).0, unit_of(it))).collect();
    columns.insert(1, "ball".to_owned());
    let named: Vec<_> =
        snapshot.series.iter().map(|it| (snapshot.name_of(it.subject), it)).collect();
    let values = |sample: &Sample| {
        let value = |&it| sample.value(it, sandbox.look.view.plot.zero).unwrap_or(f64::NAN);
        Vec::from_iter(variables.iter().map(value))
    };
    let rows = named.iter().flat_map(|(name, series)| {
        let past = series.samples.iter().take_while(|sample| sample.time <= snapshot.picture.time);
        past.map(|sample| (Some(name.as_str()), values(sample)))
    });
    tables::numbers(&columns, rows.filter(|row| !row.1[1..].iter().all(|it| it.is_nan())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Variable::*;

    #[test]
    fn two_units_can_be_chosen_and_a_third_replaces_the_older() {
        assert_eq!(toggled(&[X], Speed), [X, Speed]);
        assert_eq!(toggled(&[X, Speed], Y), [X, Speed, Y]);
        assert_eq!(toggled(&[X, Y, Speed], Force), [Speed, Force]);
        assert_eq!([toggled(&[X, Speed], X), toggled(&[Speed], Speed)], [[Speed]; 2]);
        assert!(Variable::ALL.iter().all(|it| IN_MENU.contains(it)));
    }
}
