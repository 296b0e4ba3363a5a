//! The overlay that lists what the mouse and the keys do.

use egui::{Grid, Id, Margin, Modal, RichText, ScrollArea, Sides, Ui};

use super::bindings::Bindings;
use super::theme;

type Table = &'static [(&'static str, &'static str)];

const MOUSE: Table = &[
    ("Move left or right", "Tilt the lines with a blue pivot"),
    ("Drag a line's end", "Turn any other line"),
    ("Click", "Drop a ball"),
    ("Drag a ball", "Carry it; let go to throw it"),
    ("Right-click a ball", "Remove it"),
    ("Drag empty space", "Pan"),
    ("Wheel", "Zoom towards the pointer"),
    ("Drop a file", "Open it"),
];
const SIGNS: Table = &[
    ("Dot on a ball", "Turns as the ball spins"),
    ("Arrowheads", "Balls pass this way only"),
    ("Orange line", "Stalled against a pinned ball"),
];
const KEYS: Table = &[
    ("Space or P", "Play or pause"),
    (". (full stop)", "Run one tick"),
    ("R", "Restart"),
    ("[ and ]", "Slower and faster"),
    ("T", "Tilt with the mouse, or not"),
    ("Arrows", "Pan"),
    ("+ and -", "Zoom"),
    ("F", "Fit the view to the scene"),
    ("C", "Follow the ball under the pointer"),
    ("L", "Trails, or none"),
    ("Page Up, Down", "Previous and next scene"),
    ("Ctrl+O", "Open a file"),
    ("Ctrl with + or -", "Larger or smaller interface"),
    ("F1, H or ?", "This help"),
    ("Ctrl+Q", "Quit"),
];

const WIDTH: f32 = 740.0;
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
                    table(ui, "Mouse", MOUSE.iter().copied());
                    table(ui, "On the stage", SIGNS.iter().copied());
                    let keys = bindings.describe().map(|(control, keys)| (keys, control));
                    table(ui, "In a scene with a player, these come first", keys);
                });
                ui.add_space(24.0);
                ui.vertical(|ui| table(ui, "Keys", KEYS.iter().copied()));
            });
        });
        close.clicked()
    });
    !modal.inner && !modal.should_close()
}

fn table(
    ui: &mut Ui,
    caption: &str,
    rows: impl Iterator<Item = (impl Into<String>, &'static str)>,
) {
    ui.add_space(10.0);
    ui.label(theme::caption(caption));
    ui.spacing_mut().interact_size.y = 22.0;
    Grid::new(caption).min_col_width(120.0).spacing([16.0, 2.0]).show(ui, |ui| {
        for (cause, effect) in rows {
            ui.label(RichText::new(cause).color(theme::ACCENT));
            ui.label(effect);
            ui.end_row();
        }
    });
}
