//! The latest impacts, with the totals that they conserve. A click goes to one.

use std::io;

use egui::{Align2, Color32, CursorIcon, FontId, Rect, ScrollArea, Sense, Ui, vec2};
use glam::DVec2;

use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;
use crate::export::tables::ImpactTable;
use crate::format;
use crate::runner::Snapshot;
use crate::timeline::NamedImpact;
use crate::world::Collision;

/// The two lines of each column's heading, and its share of the width.
const COLUMNS: [([&str; 2], f32); 8] = [
    (["Time,", "s"], 0.065),
    (["Between", ""], 0.09),
    (["Velocity before,", "m/s"], 0.13),
    (["Velocity after,", "m/s"], 0.13),
    (["Momentum before,", "kg m/s"], 0.135),
    (["Momentum after,", "kg m/s"], 0.135),
    (["Total momentum,", "kg m/s"], 0.19),
    (["Kinetic energy,", "J"], 0.125),
];
const HEADING_HEIGHT: f32 = 14.0;
const SMALLEST_FONT: f32 = 10.0;
const LINE_HEIGHT: f32 = 17.0;
const ROW_HEIGHT: f32 = 2.0 * LINE_HEIGHT + 8.0;
const DIGITS: usize = 4;

/// What the balls and bodies that an impact moves have together, before and after. The energy includes
/// spin.
pub struct Totals {
    pub momentum: [String; 2],
    pub energy: [String; 2],
}

impl Totals {
    pub fn of(collision: &Collision) -> Self {
        let scale = top_momentum(collision);
        Self {
            momentum: collision.momentum.map(|it| format::vector(it, scale, DIGITS)),
            energy: collision.energy.map(|it| format::measurement(it, DIGITS)),
        }
    }
}

/// The greatest of one party or of all, before or after.
fn top_momentum(collision: &Collision) -> f64 {
    let balls = collision.parties.iter().filter_map(|party| Some((party.mass?, party)));
    let terms = balls.flat_map(|(mass, it)| it.vel.map(|vel| vel * mass));
    terms.chain(collision.momentum).map(DVec2::length).fold(0.0, f64::max)
}

/// The highest speed before or after.
pub fn top_speed(collision: &Collision) -> f64 {
    collision.parties.iter().flat_map(|party| party.vel).map(DVec2::length).fold(0.0, f64::max)
}

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) {
    let (snapshot, ink) = (sandbox.snapshot(), theme::ink());
    let width = ui.available_width() - ui.spacing().scroll.allocated_width();
    let (heading, _) = ui.allocate_exact_size(vec2(width, 2.0 * HEADING_HEIGHT), Sense::hover());
    for line in 0..2 {
        let room = heading.translate(vec2(0.0, HEADING_HEIGHT * line as f32));
        write_line(
            ui,
            room,
            COLUMNS.map(|it| it.0[line].to_owned()),
            &theme::bold(12.0),
            ink.muted,
        );
    }
    if snapshot.impacts.is_empty() {
        ui.weak("No impact yet.");
    }
    let caught = snapshot.caught.as_ref().map(|it| it.collision.number);
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        snapshot.impacts.len(),
        |ui, rows| {
            for impact in snapshot.impacts.iter().rev().skip(rows.start).take(rows.len()) {
                let (room, response) =
                    ui.allocate_exact_size(vec2(heading.width(), ROW_HEIGHT), Sense::click());
                let is_caught = caught == Some(impact.collision.number);
                if is_caught || response.hovered() {
                    ui.painter().rect_filled(
                        room,
                        4.0,
                        if is_caught { ink.selection } else { ink.border },
                    );
                }
                ui.painter().hline(room.x_range(), room.top(), (1.0, ink.border));
                let color = if impact.collision.time <= snapshot.picture.time {
                    ink.text
                } else {
                    ink.muted
                };
                for (line, cells) in cells(impact).into_iter().enumerate() {
                    let room = room.translate(vec2(0.0, 4.0 + LINE_HEIGHT * line as f32));
                    write_line(ui, room, cells, &FontId::proportional(13.0), color);
                }
                clicked = response
                    .on_hover_cursor(CursorIcon::PointingHand)
                    .clicked()
                    .then_some(impact.collision)
                    .or(clicked);
            }
        },
    );
    clicked.inspect(|collision| sandbox.go_to_impact(collision));
}

/// An impact has two lines: on the left one for each party, on the right before and after.
fn cells(NamedImpact { collision, names }: &NamedImpact) -> [[String; COLUMNS.len()]; 2] {
    let totals = Totals::of(collision);
    [0, 1].map(|line| {
        let party = collision.parties[line];
        let moves = party.mass.is_some() || party.vel[0] != DVec2::ZERO;
        let [before, after] = party.vel.map(|vel| {
            if moves { format::vector(vel, top_speed(collision), DIGITS) } else { String::new() }
        });
        let [brought, left_with] = party.vel.map(|vel| {
            let text = |mass| format::vector(vel * mass, top_momentum(collision), DIGITS);
            party.mass.map(text).unwrap_or_default()
        });
        let time = if line == 0 { format!("{:.4}", collision.time) } else { String::new() };
        let total =
            |values: &[String; 2]| format!("{}  {}", values[line], ["before", "after"][line]);
        [
            time,
            names[line].replace('\n', " "),
            before,
            after,
            brought,
            left_with,
            total(&totals.momentum),
            total(&totals.energy),
        ]
    })
}

fn write_line(ui: &Ui, room: Rect, cells: [String; COLUMNS.len()], font: &FontId, color: Color32) {
    let mut left = room.left() + 6.0;
    for (text, (_, share)) in cells.into_iter().zip(COLUMNS) {
        let cell = room.with_min_x(left).with_max_x(left + share * room.width() - 6.0);
        // A number that was cut short would read as another.
        let length = ui.painter().layout_no_wrap(text.clone(), font.clone(), color).size().x;
        let size = (font.size * cell.width() / length).floor().clamp(SMALLEST_FONT, font.size);
        let font = FontId { size, ..font.clone() };
        ui.painter_at(cell).text(cell.left_top(), Align2::LEFT_TOP, text, font, color);
        left += share * room.width();
    }
}

pub fn table(snapshot: &Snapshot) -> io::Result<Vec<u8>> {
    let mut table = ImpactTable::new(Vec::new())?;
    snapshot.impacts.iter().try_for_each(|impact| table.write(impact))?;
    table.finish()
}
