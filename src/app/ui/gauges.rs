//! The jetpack's power and fuel, in a corner of the stage.

use egui::{Align2, FontId, Painter, Pos2, Rect, Vec2, vec2};

use super::theme;
use crate::picture::{PlayerFigure, palette};

const PADDING: Vec2 = vec2(12.0, 6.0);
const ROW: Vec2 = vec2(170.0, 20.0);
const BAR: Vec2 = vec2(120.0, 7.0);
/// Below this share the fuel gauge turns red.
const LOW_FUEL: f64 = 0.25;

/// `corner` is where the upper right of the gauges goes.
pub fn show(painter: &Painter, corner: Pos2, player: &PlayerFigure) {
    let power = ("Power", player.jet_power, theme::color(palette::FLAME));
    let fuel = |share| {
        ("Fuel", share, if share < LOW_FUEL { theme::ink().error } else { theme::ink().accent })
    };
    let gauges: Vec<_> = [power].into_iter().chain(player.fuel.map(fuel)).collect();

    let size = ROW * vec2(1.0, gauges.len() as f32) + 2.0 * PADDING;
    let card = Align2::RIGHT_TOP.anchor_size(corner, size);
    painter.rect_filled(card, 8.0, theme::ink().border);
    let mut row = Rect::from_min_size(card.min + PADDING, ROW);
    for (name, share, color) in gauges {
        let font = FontId::proportional(13.0);
        painter.text(row.left_center(), Align2::LEFT_CENTER, name, font, theme::ink().text);
        let bar = Align2::RIGHT_CENTER.anchor_size(row.right_center(), BAR);
        painter.rect_filled(bar, BAR.y / 2.0, theme::ink().field);
        painter.rect_filled(bar.with_max_x(bar.left() + BAR.x * share as f32), BAR.y / 2.0, color);
        row = row.translate(vec2(0.0, ROW.y));
    }
}
