//! A small drawing of an impact, in the world's frame or in its own.

use egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, vec2};
use glam::DVec2;

use crate::app::ui::icons::arrow;
use crate::app::ui::theme;
use crate::world::Collision;

/// The larger ball's radius and the longest arrow, as shares of the drawing's height.
const LARGER_RADIUS: f64 = 0.17;
const LONGEST_ARROW: f64 = 0.4;
/// The smaller ball is drawn at least this share of the larger.
const SMALLEST_SHARE: f64 = 0.4;

pub struct Sketch<'a> {
    pub collision: &'a Collision,
    pub colors: [Color32; 2],
    /// Whether it is seen in the impact's own frame.
    pub turned: bool,
    /// 0 for before, 1 for after.
    pub when: usize,
}

impl Sketch<'_> {
    pub fn velocity(&self, party: usize, when: usize) -> DVec2 {
        if self.turned {
            self.collision.turned(party)[when]
        } else {
            self.collision.parties[party].vel[when]
        }
    }

    pub fn paint(&self, painter: &Painter, room: Rect) {
        let (collision, ink, height) = (self.collision, theme::ink(), f64::from(room.height()));
        painter.rect_filled(room, 6.0, ink.field);
        let turn = if self.turned { collision.x_axis() * DVec2::new(1.0, -1.0) } else { DVec2::X };
        let (x_axis, normal) = (turn.rotate(collision.x_axis()), turn.rotate(collision.normal));
        let larger = collision.parties[0].radius.max(collision.parties[1].radius);
        let radii = collision
            .parties
            .map(|it| LARGER_RADIUS * height * (it.radius / larger).max(SMALLEST_SHARE));
        let centres = [
            normal * radii[0],
            if collision.is_between_balls() { -normal * radii[1] } else { DVec2::ZERO },
        ];
        let middle =
            if collision.is_between_balls() { centres[0].midpoint(centres[1]) } else { centres[0] };
        let place =
            |at: DVec2| room.center() + vec2((at.x - middle.x) as f32, (middle.y - at.y) as f32);

        if !collision.is_between_balls() {
            painter.line_segment(
                [-1.0, 1.0].map(|side| place(x_axis * side * height * 0.7)),
                (3.0, ink.muted),
            );
        }
        for (name, axis) in [("x′", x_axis), ("y′", x_axis.perp())] {
            let reach =
                (0.5 * f64::from(room.width()) / axis.x.abs()).min(0.5 * height / axis.y.abs());
            painter.extend(Shape::dashed_line(
                &[place(-axis * 2.0 * reach), place(axis * 2.0 * reach)],
                (1.0, ink.control_pressed),
                4.0,
                3.0,
            ));
            let label = room.shrink(9.0).clamp(place(axis * reach + axis.perp() * 8.0));
            painter.text(label, Align2::CENTER_CENTER, name, FontId::proportional(12.0), ink.muted);
        }
        let balls = if collision.is_between_balls() { 2 } else { 1 };
        for party in 0..balls {
            let color = self.colors[party];
            painter.circle(
                place(centres[party]),
                radii[party] as f32,
                color.gamma_multiply(0.25),
                (1.5, color),
            );
        }
        // All four drawings have one scale.
        let speeds = (0..2)
            .flat_map(|party| [collision.turned(party), collision.parties[party].vel])
            .flatten();
        let scale =
            LONGEST_ARROW * height / speeds.map(DVec2::length).fold(f64::MIN_POSITIVE, f64::max);
        for (party, (from, color)) in centres.into_iter().zip(self.colors).enumerate() {
            let way = self.velocity(party, self.when) * scale;
            if self.turned {
                let corners = [from, from + DVec2::X * way.x, from + way].map(place);
                painter.extend(Shape::dashed_line(&corners, (1.0, color), 2.0, 2.0));
            }
            arrow(painter, [place(from), place(from + way)], Stroke::new(2.5, color));
        }
    }
}
