//! The ruler's grips, and the marks on what is in focus and on the impact that is looked at.

use egui::{CursorIcon, Id, Rect, Sense, Shape, Stroke, Ui, Vec2};
use glam::DVec2;

use super::pen::Pen;
use super::vector;
use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;
use crate::editor::outline::Outline;
use crate::picture::{BodyFigure, Picture, ruler_ends};
use crate::rounding::Decimals;
use crate::scene::Overlay;

// In points.
const GRIP_SIZE: f32 = 22.0;
/// An end of the ruler that is this near the centre of a ball or a body goes to it.
const PULL: f64 = 8.0;
const AXIS_LENGTH: f64 = 70.0;
const NAME_REACH: f64 = 12.0;
/// Of an axis's name, in lengths of the axis.
const NAME_PLACE: f64 = 1.15;

/// Lets the ruler be dragged by either end, or as a whole by its middle.
pub fn drag_ruler(ui: &Ui, pen: &Pen, sandbox: &mut Sandbox) {
    if !sandbox.look.shows(Overlay::Ruler) {
        return;
    }
    let ([from, to], point) =
        (ruler_ends(&sandbox.look.view, sandbox.look.proportions.frame), sandbox.point());
    for (grip, at) in [from.midpoint(to), from, to].into_iter().enumerate() {
        let room = Rect::from_center_size(pen.on_screen(at), Vec2::splat(GRIP_SIZE));
        let response = ui.interact(
            room.intersect(pen.painter.clip_rect()),
            Id::unique("ruler").with(grip),
            Sense::DRAG,
        );
        let response = response.on_hover_cursor(CursorIcon::Move);
        let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) else {
            continue;
        };
        let decimals = Decimals::resolving(point);
        let pointer = decimals.round_both(sandbox.camera.world_position(vector(pointer)));
        let centres = sandbox.picture().balls.iter().map(|ball| ball.center);
        let centres = centres.chain(sandbox.picture().bodies.iter().map(|body| body.center));
        let near = centres.filter(|at| at.distance(pointer) <= PULL * point);
        let end = near
            .min_by(|a, b| a.distance(pointer).total_cmp(&b.distance(pointer)))
            .unwrap_or(pointer);
        let ends = match grip {
            0 => [from, to].map(|end| end + decimals.round_both(pointer - at)),
            1 => [end, to],
            _ => [from, end],
        };
        if ends[0] != ends[1] {
            sandbox.look.view.ruler = Some(ends.into());
        }
    }
}

/// Where [`mark`] draws the axes of an impact, and their names.
pub fn axes(sandbox: &Sandbox) -> Vec<[DVec2; 2]> {
    let Some(impact) = &sandbox.snapshot().caught else { return Vec::new() };
    let reach = impact.collision.x_axis() * AXIS_LENGTH * sandbox.point();
    let at = impact.collision.point;
    let [rising, falling] = [1.0, -1.0].map(|y| DVec2::new(1.0, y) * NAME_REACH * sandbox.point());
    let strokes = |reach: DVec2| {
        let name = at + reach * NAME_PLACE;
        [[at - reach, name], [name - rising, name + rising], [name - falling, name + falling]]
    };
    [reach, reach.perp()].map(strokes).concat()
}

pub fn outline_body(pen: &Pen, picture: &Picture, body: &BodyFigure, stroke: Stroke) {
    let pieces = picture.pieces_of(body).iter();
    let outlines: Vec<_> =
        pieces.flat_map(|it| Outline::along(it.course(), it.thickness)).collect();
    pen.outlines(&outlines, stroke);
}

pub fn mark(pen: &Pen, sandbox: &Sandbox) {
    if sandbox.look.view.panel.is_some() && !sandbox.is_building() {
        let (picture, stroke) = (sandbox.picture(), Stroke::new(1.5, theme::stage().accent));
        if let Some(ball) = sandbox.ball_in_focus().and_then(|ball| picture.ball(ball)) {
            pen.outline(Outline::disc(ball.center, ball.radius), stroke);
        }
        sandbox.body_in_focus().inspect(|body| outline_body(pen, picture, body, stroke));
    }
    let Some(impact) = &sandbox.snapshot().caught else { return };
    let (at, x_axis) = (impact.collision.point, impact.collision.x_axis());
    let stroke = Stroke::new(1.5, theme::stage().text);
    for (name, axis) in [("x′", x_axis), ("y′", x_axis.perp())] {
        let reach: DVec2 = axis * AXIS_LENGTH * sandbox.point();
        let ends = [at - reach, at + reach].map(|end| pen.on_screen(end));
        pen.painter.extend(Shape::dashed_line(&ends, stroke, 5.0, 4.0));
        pen.tag(
            pen.on_screen(at + reach * NAME_PLACE),
            egui::Align2::CENTER_CENTER,
            name.into(),
            theme::stage().border,
        );
    }
    pen.painter.circle_filled(pen.on_screen(at), 3.5, stroke.color);
}
