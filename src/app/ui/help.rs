//! The overlay that lists what the mouse and the keys do.

use egui::{Grid, Id, Margin, Modal, RichText, ScrollArea, Sides, Ui};

use super::bindings::{Bindings, in_own_words};
use super::theme;

type Table = &'static [(&'static str, &'static str)];

const HAND: Table = &[
    ("Move sideways", "Tilt the lines with a blue pivot"),
    ("Drag a line's end", "Turn any other line"),
    ("Click", "Drop a ball"),
    ("Drag a ball or body", "Carry it; let go to throw it"),
    ("Right-click a ball", "Remove it"),
];
const VIEW: Table = &[
    ("Right-drag, arrows", "Pan"),
    ("Wheel, + and -", "Zoom"),
    ("F", "Fit the view, or a film's frame"),
    ("C", "Follow the ball pointed at"),
    ("L", "Trails, or none"),
    ("M", "Plots, energy and impacts"),
    ("F3", "Where the time goes"),
    ("Ctrl with + or -", "Larger or smaller interface"),
];
const BUILDING: Table = &[
    ("V, 0 to 9, E", "The tools; G is the hand"),
    ("Shift", "Select more; steps of 15°"),
    ("Ctrl", "Do not snap; part a joint"),
    ("Enter, Esc", "End a path; give up a drag"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+C, X, V", "Copy, cut, paste"),
    ("Ctrl+A, Ctrl+D", "Select all, duplicate"),
    ("Ctrl+G, with Shift", "Group, ungroup"),
    ("Right-click", "Mirror, repeat, align"),
    ("K", "The shelf of pieces"),
    ("Arrows, Delete", "Nudge, delete"),
];
const TEACHING: Table = &[
    ("Right-click a number", "Make a slider or a reading of it"),
    ("F5, Esc", "Present on the whole screen; leave"),
    ("Page Down, Up", "There: run, answer, go on; back"),
    ("B or .", "There: blank the screen"),
];
const SIGNS: Table = &[
    ("Faint outline", "Where something starts"),
    ("Arrowheads", "Balls pass this way only"),
    ("Orange line", "Stalled against a ball"),
];
const TIME: Table = &[
    ("Space or P", "Play or pause"),
    (", and .", "One tick back, on"),
    ("Home, End", "To the start, the end"),
    ("R", "Start a new run"),
    ("N, Shift+N", "Next impact: any, selected"),
    ("[ and ]", "Slower, faster"),
    ("T", "Tilt with the mouse"),
];
const FILES: Table = &[
    ("Ctrl+N, Ctrl+O", "New, open"),
    ("Ctrl+S", "Save"),
    ("B, Page Up, Down", "The built-in scenes"),
    ("Ctrl+E, F12", "Export, screenshot"),
    ("Ctrl+Q", "Quit"),
];

const WIDTH: f32 = 1010.0;
/// What the dialog's margins and heading need of the window.
const SURROUND: f32 = 120.0;

/// Returns whether the help stays open.
pub fn show(ui: &Ui, bindings: &Bindings) -> bool {
    let room = ui.content_rect().size();
    let modal = Modal::new(Id::unique("help")).backdrop_color(theme::BACKDROP);
    let modal = modal.frame(theme::card(Margin::same(22))).show(ui, |ui| {
        ui.set_width(WIDTH.min(room.x - SURROUND / 2.0).max(0.0));
        let title = concat!("Carom ", env!("CARGO_PKG_VERSION"));
        let (_, close) = Sides::new().show(ui, |ui| ui.heading(title), |ui| ui.button("Close"));
        let height = (room.y - SURROUND).max(0.0);
        ScrollArea::both().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    table(ui, "The hand changes only this run", HAND.iter().copied());
                    table(ui, "The view", VIEW.iter().copied());
                    table(ui, "Teaching", TEACHING.iter().copied());
                });
                ui.add_space(16.0);
                ui.vertical(|ui| {
                    table(ui, "Tools change the starting scene", BUILDING.iter().copied());
                    table(ui, "On the stage", SIGNS.iter().copied());
                });
                ui.add_space(16.0);
                ui.vertical(|ui| {
                    table(ui, "Time", TIME.iter().copied());
                    table(ui, "Files", FILES.iter().copied());
                    let keys = bindings.describe().map(|(control, keys)| (keys, control));
                    table(ui, "Keys of a player and of rules come first", keys);
                });
            });
        });
        close.clicked()
    });
    !modal.inner && !modal.should_close()
}

fn table(ui: &mut Ui, caption: &str, rows: impl Iterator<Item = (impl AsRef<str>, &'static str)>) {
    ui.add_space(10.0);
    ui.label(theme::caption(caption));
    ui.spacing_mut().interact_size.y = 22.0;
    Grid::new(caption).min_col_width(110.0).spacing([12.0, 2.0]).show(ui, |ui| {
        for (cause, effect) in rows {
            ui.label(RichText::new(in_own_words(ui, cause.as_ref())).color(theme::ink().accent));
            ui.label(effect);
            ui.end_row();
        }
    });
}
