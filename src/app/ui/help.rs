//! The overlay that lists what the mouse and the keys do.

use egui::{Grid, Id, Label, Margin, Modal, RichText, ScrollArea, Sides, Ui};

use super::bindings::{Bindings, in_own_words};
use super::{layout, theme};
use crate::host::IS_PAGE;

type Table = &'static [(&'static str, &'static str)];

const TOUCH: Table =
    &[("Tap, drag", "Click, drag"), ("Two fingers", "Zoom and pan"), ("Hold still", "Right-click")];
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
/// A browser keeps the other keys for itself.
const FILES_IN_THE_PAGE: Table = &[
    ("Ctrl+O, Ctrl+S", "Open, save"),
    ("B, Page Up, Down", "The built-in scenes"),
    ("Ctrl+E", "Export"),
];

const WIDTH: f32 = 1010.0;
const COLUMNS: usize = 3;
const COLUMN_GAP: f32 = 12.0;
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
        let is_compact = layout::is_compact(ui);
        let scroll = ScrollArea::new([!is_compact, true]);
        scroll.max_height(height).min_scrolled_height(height).show(ui, |ui| {
            if is_compact {
                (0..COLUMNS).for_each(|number| column(ui, number, bindings));
            } else {
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x += 16.0;
                    for number in 0..COLUMNS {
                        ui.vertical(|ui| column(ui, number, bindings));
                    }
                });
            }
        });
        close.clicked()
    });
    !modal.inner && !modal.should_close()
}

fn column(ui: &mut Ui, number: usize, bindings: &Bindings) {
    let has_touch = ui.input(|input| input.has_touch_screen());
    let tables = [
        (0, "Touch", if has_touch { TOUCH } else { &[] }),
        (0, "The hand changes only this run", HAND),
        (0, "The view", VIEW),
        (0, "Teaching", TEACHING),
        (1, "Tools change the starting scene", BUILDING),
        (1, "On the stage", SIGNS),
        (2, "Time", TIME),
        (2, "Files", if IS_PAGE { FILES_IN_THE_PAGE } else { FILES }),
    ];
    for (_, caption, rows) in tables.into_iter().filter(|it| it.0 == number && !it.2.is_empty()) {
        table(ui, caption, rows.iter().copied());
    }
    if number + 1 == COLUMNS {
        let keys = bindings.describe().map(|(control, keys)| (keys, control));
        table(ui, "Keys of a player and of rules come first", keys);
    }
}

fn table(ui: &mut Ui, caption: &str, rows: impl Iterator<Item = (impl AsRef<str>, &'static str)>) {
    ui.add_space(10.0);
    ui.label(theme::caption(caption));
    ui.spacing_mut().interact_size.y = 22.0;
    let is_compact = layout::is_compact(ui);
    let half = (ui.available_width() - COLUMN_GAP) / 2.0;
    let grid = Grid::new(caption).spacing([COLUMN_GAP, 2.0]);
    let grid = match is_compact {
        true => grid.min_col_width(half).max_col_width(half),
        false => grid.min_col_width(110.0),
    };
    let label = |text| if is_compact { Label::new(text).wrap() } else { Label::new(text) };
    grid.show(ui, |ui| {
        for (cause, effect) in rows {
            let cause = in_own_words(ui, cause.as_ref());
            ui.add(label(RichText::new(cause).color(theme::ink().accent)));
            ui.add(label(RichText::new(effect)));
            ui.end_row();
        }
    });
}
