//! The path that the watched ball will take, with a dot at each bounce.

use egui::{Pos2, Shape};

use super::pen::Pen;
use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;

/// In points.
const SHORTEST_PIECE: f32 = 1.5;
// A marble that rattles along would otherwise leave nothing but dots.
const DOT_SPACING: f32 = 24.0;
const MOST_DOTS: usize = 100;

pub fn show(pen: &Pen, sandbox: &Sandbox) {
    for path in sandbox.preview().iter() {
        let color = sandbox
            .picture()
            .ball(path.ball)
            .map_or(sandbox.look.palette.line, |ball| sandbox.look.color_of(ball));
        let color = theme::color(color);
        let mut points: Vec<_> = path.points.iter().map(|&at| pen.on_screen(at)).collect();
        points.dedup_by(|next, kept| next.distance(*kept) < SHORTEST_PIECE);
        // Piece by piece, since the mitre of a sharp bounce would overshoot.
        let pieces = points.windows(2).filter(|two| two.iter().all(|end| end.is_finite()));
        pen.painter.extend(pieces.map(|two| Shape::line(two.to_vec(), (1.5, color))));
        let mut dots: Vec<Pos2> = Vec::new();
        for bounce in path.bounces.iter().take(MOST_DOTS).map(|&at| pen.on_screen(at)) {
            if dots.iter().all(|dot| dot.distance(bounce) >= DOT_SPACING) {
                pen.painter.circle_filled(bounce, 2.5, color);
                dots.push(bounce);
            }
        }
    }
}
