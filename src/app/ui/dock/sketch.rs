//! A small drawing of an impact, in the world's frame or in its own.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::DVec2;

use super::impacts::top_speed;
use crate::app::ui::icons::arrow;
use crate::app::ui::theme;
use crate::world::Collision;

/// The larger ball's radius and the longest arrow, as shares of the drawing's height.
const LARGER_RADIUS: f64 = 0.17;
const LONGEST_ARROW: f64 = 0.4;
/// The smaller ball is drawn at least this share of the larger.
const SMALLEST_SHARE: f64 = 0.4;

/// In an impact of a body, all of the arms and balls are within this share of the height.
const ARMS_SHARE: f64 = 0.62;
// In points.
const CENTRE_RADIUS: f32 = 4.0;
const SPIN_RADIUS: f64 = 11.0;
const SHORTEST_NAMED_LEVER: f64 = 10.0;
/// A spin that moves the point of contact by less than this share of the top speed is rounding.
const LEAST_SPIN: f64 = 1e-6;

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
        let Layout { centres, radii, middle } = match collision.has_body() {
            true => Layout::to_scale(collision, turn, height),
            false => Layout::of_balls(collision, normal, height),
        };
        let place =
            |at: DVec2| room.center() + vec2((at.x - middle.x) as f32, (middle.y - at.y) as f32);

        if !collision.is_between_balls() {
            // Of a body's own surface, only the bit that is hit is known.
            let reach = height * if collision.parties[1].mass.is_some() { 0.12 } else { 0.7 };
            painter.line_segment(
                [-1.0, 1.0].map(|side| place(normal.perp() * side * reach)),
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
        for party in (0..2).filter(|&party| collision.parties[party].radius > 0.0) {
            let color = self.colors[party];
            painter.circle(
                place(centres[party]),
                radii[party] as f32,
                color.gamma_multiply(0.25),
                (1.5, color),
            );
        }
        for party in (0..2).filter(|&party| collision.parties[party].inertia.is_some()) {
            self.paint_body(painter, party, [centres[party], normal], place);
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

    /// A body is its centre of mass, its arm to the point of contact, and the part of that arm
    /// that lies across the push.
    fn paint_body(
        &self,
        painter: &Painter,
        party: usize,
        [centre, normal]: [DVec2; 2],
        place: impl Fn(DVec2) -> Pos2,
    ) {
        let (color, foot) = (self.colors[party], centre.project_onto_normalized(normal));
        let arm = [centre, DVec2::ZERO].map(&place);
        painter.line_segment(arm, (5.0, color.gamma_multiply(0.25)));
        painter.circle(arm[0], CENTRE_RADIUS, theme::ink().field, (1.5, color));
        if self.turned && centre.distance(foot) >= SHORTEST_NAMED_LEVER {
            painter.line_segment([centre, foot].map(&place), (1.5, color));
            let beside = normal * SPIN_RADIUS * if party == 0 { 1.0 } else { -1.0 };
            let (at, name) = (place(centre.midpoint(foot) + beside), ["d₁", "d₂"][party]);
            painter.text(at, Align2::CENTER_CENTER, name, FontId::proportional(12.0), color);
        }
        let it = self.collision.parties[party];
        let swing = it.spin[self.when] * it.pos.distance(self.collision.point);
        if swing.abs() > LEAST_SPIN * top_speed(self.collision) {
            let round = |radians: f64| {
                place(centre + DVec2::from_angle(radians.copysign(swing)) * SPIN_RADIUS)
            };
            let curl = (0..=12).map(|step| round(0.3 * f64::from(step)));
            painter.line(curl.collect(), Stroke::new(1.5, color));
            arrow(painter, [round(3.6), round(4.5)], Stroke::new(1.5, color));
        }
    }
}

/// Where the two parties are, in points from the point of contact.
struct Layout {
    centres: [DVec2; 2],
    radii: [f64; 2],
    /// What is at the middle of the drawing.
    middle: DVec2,
}

impl Layout {
    fn of_balls(collision: &Collision, normal: DVec2, height: f64) -> Self {
        let larger = collision.parties[0].radius.max(collision.parties[1].radius);
        let radii = collision
            .parties
            .map(|it| LARGER_RADIUS * height * (it.radius / larger).max(SMALLEST_SHARE));
        let (ours, theirs) = (normal * radii[0], -normal * radii[1]);
        match collision.is_between_balls() {
            true => Self { centres: [ours, theirs], radii, middle: ours.midpoint(theirs) },
            false => Self { centres: [ours, DVec2::ZERO], radii, middle: ours },
        }
    }

    /// The arms of a body matter, so they keep their proportions.
    fn to_scale(collision: &Collision, turn: DVec2, height: f64) -> Self {
        let arms = collision.parties.map(|it| turn.rotate(it.pos - collision.point));
        let radii = collision.parties.map(|it| it.radius);
        let span = arms[0].length() + arms[1].length() + radii[0] + radii[1];
        let scale = if span > 0.0 { ARMS_SHARE * height / span } else { 0.0 };
        let centres = arms.map(|arm| arm * scale);
        Self {
            centres,
            radii: radii.map(|radius| (radius * scale).max(CENTRE_RADIUS.into())),
            middle: centres[0].midpoint(centres[1]),
        }
    }
}
