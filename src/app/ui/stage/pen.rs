//! Draws over the world, at places that are given in metres, with widths that are in points.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::DVec2;

use crate::app::sandbox::camera::Camera;
use crate::app::ui::icons::arrow;
use crate::app::ui::theme;
use crate::editor::outline::Outline;
use crate::picture::{Anchor, Region, Text};

/// The gap between an object and the line around it.
const OUTLINE_GAP: f32 = 2.5;
/// The straight pieces in the half circle at the end of an outline.
const CAP_PIECES: f32 = 10.0;
/// In radians: a turn that rounding has made a little more than half is still one to the right.
const U_TURN_SLACK: f32 = 0.01;
/// Pieces are joined across a gap of this share of their length, which rounding may leave.
const JOINT_GAP: f64 = 1e-6;
const SIZES_PER_DOUBLING: f64 = 32.0;
/// The rim of a text is so many copies of it, in a ring.
const RIM_COPIES: f32 = 16.0;
const HANDLE_RADIUS: f32 = 5.0;
/// In points. egui squares lengths in `f32`, and those of anything farther off would overflow.
const FARTHEST: f64 = 1e18;

pub struct Pen {
    pub painter: Painter,
    pub camera: Camera,
}

impl Pen {
    pub fn on_screen(&self, world: DVec2) -> Pos2 {
        let screen = self.camera.screen_position(world).map(|it| it.clamp(-FARTHEST, FARTHEST));
        Pos2::new(screen.x as f32, screen.y as f32)
    }

    pub fn rect(&self, region: Region) -> Rect {
        Rect::from_two_pos(self.on_screen(region.min), self.on_screen(region.max))
    }

    pub fn line(&self, ends: [DVec2; 2], stroke: Stroke) {
        self.painter.line_segment(ends.map(|end| self.on_screen(end)), stroke);
    }

    /// A line around an object, a little way off.
    pub fn outline(&self, outline: Outline, stroke: Stroke) {
        self.outlines(&[outline], stroke);
    }

    /// Where one of these begins at the end of the one before, they are outlined as a whole.
    pub fn outlines(&self, outlines: &[Outline], stroke: Stroke) {
        outlines.chunk_by(is_joined).for_each(|chain| self.trace(chain, OUTLINE_GAP, stroke));
    }

    /// The edge of an object that is not there.
    pub fn silhouette(&self, outlines: &[Outline], stroke: Stroke) {
        outlines.chunk_by(is_joined).for_each(|chain| self.trace(chain, 0.0, stroke));
    }

    /// Goes along one side of a chain of outlines and back along the other, `gap` points off.
    fn trace(&self, chain: &[Outline], gap: f32, stroke: Stroke) {
        let scale = self.camera.points_per_metre();
        let pieces = chain.iter().map(|it| {
            (it.ends.map(|end| self.on_screen(end)), (it.radius * scale).min(FARTHEST) as f32 + gap)
        });
        if let Some(([from, to], radius)) = pieces.clone().next()
            && from == to
            && chain.len() == 1
        {
            self.painter.circle_stroke(from, radius, stroke);
            return;
        }
        let back = pieces.clone().rev().map(|([from, to], radius)| ([to, from], radius));
        let round_trip: Vec<_> = pieces.chain(back).collect();
        let mut points = Vec::new();
        for (&([from, corner], radius), &([_, next], _)) in
            round_trip.iter().zip(round_trip.iter().cycle().skip(1))
        {
            let (heading, onward) = ((corner - from).angle(), (next - corner).angle());
            // From a half turn to the right, as at either end, to just short of one to the left.
            let turn = PI - (PI - (onward - heading) + U_TURN_SLACK).rem_euclid(TAU) + U_TURN_SLACK;
            let side = |share: f32| Vec2::angled(heading - FRAC_PI_2 + turn * share);
            let steps = (turn / PI * CAP_PIECES).round();
            if steps >= 1.0 {
                points.extend(
                    (0..=steps as u8).map(|step| corner + side(f32::from(step) / steps) * radius),
                );
            } else {
                // On the inside of a bend the two sides meet in a point.
                points.push(corner + side(0.5) * radius / (turn / 2.0).cos().max(0.5));
            }
        }
        self.painter.add(Shape::closed_line(points, stroke));
    }

    pub fn arrow(&self, ends: [DVec2; 2], color: Color32) {
        arrow(&self.painter, ends.map(|end| self.on_screen(end)), Stroke::new(1.5, color));
    }

    pub fn write(&self, text: &Text) {
        let anchor = match text.anchor {
            Anchor::Start => Align2::LEFT_CENTER,
            Anchor::Middle => Align2::CENTER_CENTER,
            Anchor::End => Align2::RIGHT_CENTER,
        };
        // Each size takes room of its own on the graphics card, and a zoom would go through
        // thousands. So there are as many from 16 to 32 points as from 32 to 64.
        let step = (text.size.log2().floor().exp2() / SIZES_PER_DOUBLING).max(0.5);
        let font = theme::bold(((text.size / step).round() * step) as f32);
        let line = self.painter.layout_no_wrap(text.text.clone(), font, Color32::PLACEHOLDER);
        let corner = anchor.anchor_size(self.on_screen(text.at), line.size()).min;
        let opacity = text.opacity as f32;
        if let Some(color) = text.outline {
            // The copies lie on each other, and together are as see-through as the letters.
            let color =
                theme::color(color).gamma_multiply(1.0 - (1.0 - opacity).powf(2.0 / RIM_COPIES));
            for copy in 0..RIM_COPIES as u8 {
                let way = Vec2::angled(TAU * f32::from(copy) / RIM_COPIES);
                let offset = way * (Text::RIM * text.size) as f32;
                self.painter.galley(corner + offset, Arc::clone(&line), color);
            }
        }
        self.painter.galley(corner, line, theme::color(text.color).gamma_multiply(opacity));
    }

    pub fn handle(&self, at: DVec2, is_lit: bool) {
        let fill = if is_lit { theme::stage().accent } else { theme::stage().field };
        self.painter.circle(
            self.on_screen(at),
            HANDLE_RADIUS,
            fill,
            Stroke::new(1.5, theme::stage().accent),
        );
    }

    /// A measurement, just above a place.
    pub fn note(&self, at: DVec2, text: String) {
        let above = self.on_screen(at) - vec2(0.0, 3.0 * HANDLE_RADIUS);
        self.tag(above, Align2::CENTER_BOTTOM, text, theme::stage().border);
    }

    /// A short text on a background that keeps it readable over anything.
    pub fn tag(&self, at: Pos2, anchor: Align2, text: String, fill: Color32) -> Rect {
        let padding = vec2(8.0, 2.0);
        let text =
            self.painter.layout_no_wrap(text, FontId::proportional(12.5), theme::stage().text);
        let rect = anchor.anchor_size(at, text.size() + 2.0 * padding);
        self.painter.rect_filled(rect, 6.0, fill);
        self.painter.galley(rect.min + padding, text, Color32::PLACEHOLDER);
        rect
    }
}

fn is_joined(a: &Outline, b: &Outline) -> bool {
    let shorter = a.ends[0].distance(a.ends[1]).min(b.ends[0].distance(b.ends[1]));
    a.ends[1].distance(b.ends[0]) < JOINT_GAP * shorter
}

#[cfg(test)]
mod tests {
    use egui::{Context, RawInput};

    use super::*;

    #[test]
    fn things_that_are_very_far_away_or_very_large_have_lengths_that_can_be_squared() {
        let egui = Context::default();
        let mut camera = Camera::new(Region::around(DVec2::ZERO, 5.0), 1.0);
        camera.set_viewport(Region::between(DVec2::ZERO, DVec2::splat(600.0)));
        for far in [1e18, 1e30, 1e300] {
            let ends = [DVec2::ZERO, DVec2::new(far, -far)];
            let mut output = egui.run_ui(RawInput::default(), |ui| {
                let pen = Pen { painter: ui.painter().clone(), camera };
                let stroke = Stroke::new(1.5, Color32::WHITE);
                pen.line(ends, stroke);
                pen.arrow(ends, stroke.color);
                pen.outline(Outline { ends, radius: 1.0 }, stroke);
                pen.outline(Outline { ends: [DVec2::ZERO, DVec2::X], radius: far }, stroke);
            });
            output.textures_delta.clear();
            assert_eq!(output.shapes.len(), 5);
            for clipped in &output.shapes {
                let size = clipped.shape.visual_bounding_rect().size();
                assert!(size.length_sq().is_finite(), "at {far}: {:?}", clipped.shape);
            }
            assert!(!egui.tessellate(output.shapes, 1.0).is_empty());
        }
    }
}
