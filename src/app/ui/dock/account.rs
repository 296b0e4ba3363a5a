//! The energy account.

use std::io;

use egui::{Align2, FontId, Rect, ScrollArea, Sense, Ui, vec2};

use super::number;
use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;
use crate::export::tables;
use crate::format;
use crate::picture::Color;
use crate::runner::Readings;

const DIGITS: usize = 5;
const ROW_HEIGHT: f32 = 27.0;
/// In less, a name would run into its number.
const NARROWEST_COLUMN: f32 = 205.0;
const INDENT: f32 = 12.0;
const KINETIC_HELP: &str = "The sum of the two below: spin is included";
const REST_HELP: &str = "What is there less what is expected. Every entry is measured by itself, \
    so this is the engine's own error.";

const ELECTRIC: &str = "Electric";
const APPLIED: &str = "Applied forces";
const RULES: &str = "Rules";
const REWEIGHED: &str = "The moved zero";
/// Few scenes have these, so they take a row only if there is something in them.
const RARE: [&str; 4] = [ELECTRIC, APPLIED, RULES, REWEIGHED];

/// A name, its joules, and what it covers.
type Entry = (&'static str, f64, &'static str);

/// What there is, what was lost, and what was put in.
fn groups(readings: &Readings) -> [(&'static str, Vec<Entry>); 3] {
    let (now, ledger) = (readings.account.now, readings.account.ledger);
    let there = vec![
        ("Translational", now.kinetic, "½ m v²"),
        ("Rotational", now.rotational, "½ I ω², each about its own centre of mass"),
        (
            "Gravitational",
            now.gravitational,
            "m g h above the zero, and -G m₁ m₂ / r for each pair",
        ),
        ("Springs", now.elastic, "½ k x²"),
        (ELECTRIC, now.electric, "-q E·x from the origin, and k q₁ q₂ / r for each pair"),
    ];
    let lost = vec![
        ("Impacts", -ledger.impacts, "Bounces below 1"),
        ("Friction", -ledger.friction, "Sliding, and rolling resistance"),
        (
            "Piles",
            -ledger.piles,
            "Impacts and friction inside piles, and what their soft contacts hold",
        ),
        ("Drag and damping", -ledger.drag, "Drag, air resistance and the damping of springs"),
    ];
    let put_in = vec![
        ("Lines", ledger.lines, "Lines that turn, shake or tilt, motors, conveyors and the player"),
        ("Bumpers", ledger.bumpers, "Bounces above 1"),
        ("Parts", ledger.parts, "Emitters, drains and portals"),
        ("The mouse", ledger.hand, "Carrying and throwing, and dropping and removing balls"),
        ("Sliders", ledger.sliders, "Changes of gravity, of attraction and of electric forces"),
        ("Edits", ledger.edits, "Other changes of the scene while it runs"),
        (APPLIED, ledger.applied, "The work of the forces that balls are given"),
        (RULES, ledger.rules, "What rules add, remove and change, and top speeds"),
        (
            REWEIGHED,
            readings.remainders.reweighed,
            "The other entries count heights from the origin. This is the weight that has come or \
             gone, times the way from the zero to there.",
        ),
    ];
    [("There now", there), ("Lost to", lost), ("Put in by", put_in)]
}

fn balance(readings: &Readings) -> Vec<Entry> {
    let account = &readings.account;
    let [there, lost, put_in] =
        groups(readings).map(|group| group.1.iter().map(|entry| entry.1).sum::<f64>());
    vec![
        ("At the start", account.opening, "All energy at time 0"),
        ("+ put in", put_in, "All that was put in"),
        ("− lost", lost, "All that was lost"),
        ("= expected", account.opening + put_in - lost, "What there ought to be"),
        ("There now", there, "Kinetic and potential energy together"),
    ]
}

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) {
    let readings = sandbox.snapshot().readings;
    let mut groups = groups(&readings).to_vec();
    groups.push(("Balance", balance(&readings)));
    for (_, entries) in &mut groups {
        entries.retain(|entry| entry.1 != 0.0 || !RARE.contains(&entry.0));
        // What a scene has of its own comes first, where it shows without scrolling.
        entries.sort_by_key(|entry| ![APPLIED, RULES].contains(&entry.0));
    }
    let largest =
        groups.iter().flat_map(|group| &group.1).map(|entry| entry.1.abs()).fold(0.0, f64::max);
    let palette = theme::ink().palette;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(22.0, 4.0);
        ui.add_space(4.0);
        let colors = [palette.tilting_line, palette.force, palette.velocity, palette.muted];
        let fitting =
            [4, 2].into_iter().find(|&it| it as f32 * NARROWEST_COLUMN <= ui.available_width());
        let groups: Vec<_> = groups.iter().zip(colors).enumerate().collect();
        for abreast in groups.chunks(fitting.unwrap_or(1)) {
            ui.columns(abreast.len(), |columns| {
                for (ui, &(place, ((name, entries), color))) in columns.iter_mut().zip(abreast) {
                    ui.label(theme::caption(name));
                    let mut entries = &entries[..];
                    if place == 0 {
                        let parts;
                        (parts, entries) = entries.split_at(2);
                        let kinetic = ("Kinetic", parts[0].1 + parts[1].1, KINETIC_HELP);
                        bar(ui, kinetic, 0.0, largest, color);
                        parts.iter().for_each(|&part| bar(ui, part, INDENT, largest, color));
                    }
                    entries.iter().for_each(|&entry| bar(ui, entry, 0.0, largest, color));
                    if place == 0 && sandbox.shows_zero() {
                        ui.spacing_mut().item_spacing.x = 8.0;
                        number::zero(ui, sandbox);
                    }
                    if place == groups.len() - 1 {
                        let rest = format::measurement(readings.remainders.unexplained, 2);
                        row(ui, "Unexplained", &rest, REST_HELP, 0.0);
                    }
                }
            });
        }
    });
}

/// An entry's row, with a bar that is full at `largest` joules.
fn bar(ui: &mut Ui, (name, joules, help): Entry, indent: f32, largest: f64, color: Color) {
    let room = row(ui, name, &format::beside(joules, largest, DIGITS), help, indent);
    let share = if largest > 0.0 { (joules.abs() / largest).min(1.0) as f32 } else { 0.0 };
    let rail = Rect::from_min_size(room.left_bottom() - vec2(0.0, 7.0), vec2(room.width(), 5.0));
    ui.painter().rect_filled(rail, 2.5, theme::ink().field);
    let filled = rail.with_max_x(rail.left() + share * rail.width());
    ui.painter().rect_filled(filled, 2.5, theme::color(color));
}

fn row(ui: &mut Ui, name: &str, joules: &str, help: &str, indent: f32) -> Rect {
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let room = room.with_min_x(room.left() + indent);
    let (font, color) = (FontId::proportional(13.5), theme::ink().text);
    ui.painter().text(room.left_top(), Align2::LEFT_TOP, name, font.clone(), color);
    ui.painter().text(room.right_top(), Align2::RIGHT_TOP, format!("{joules} J"), font, color);
    response.on_hover_text(help);
    room
}

pub fn table(readings: &Readings) -> io::Result<Vec<u8>> {
    let Readings { time, account, remainders, .. } = readings;
    let entries = groups(readings).into_iter().flat_map(|(group, entries)| {
        entries
            .into_iter()
            .map(move |(name, joules, _)| (format!("{group}: {name}").to_lowercase(), joules))
    });
    let ends = [("at the start", account.opening), ("unexplained", remainders.unexplained)];
    let entries: Vec<_> =
        entries.chain(ends.map(|(name, joules)| (name.to_owned(), joules))).collect();
    let columns = ["time (s)", "entry", "energy (J)"].map(String::from);
    tables::numbers(
        &columns,
        entries.iter().map(|(name, joules)| (Some(name.as_str()), vec![*time, joules + 0.0])),
    )
}
