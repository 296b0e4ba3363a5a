//! The level at which the potential energy is 0, which can be dragged.

use egui::{Align2, CursorIcon, Id, Sense, Shape, Stroke, Ui, vec2};
use glam::DVec2;

use super::pen::Pen;
use super::vector;
use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;
use crate::format;
use crate::rounding::Decimals;

// In points.
/// It goes to the height of a centre, or of the origin, that is this near.
const PULL: f64 = 5.0;
/// From the edges of the stage to its tag.
const MARGIN: f32 = 12.0;
const TAG_HEIGHT: f32 = 20.0;
/// Among more balls, there is a centre at nearly every height.
const MOST_CENTRES: usize = 24;

pub fn show(ui: &Ui, pen: &Pen, sandbox: &mut Sandbox) {
    let Some(up) = (-sandbox.picture().gravity).try_normalize() else { return };
    if !sandbox.shows_zero() {
        return;
    }
    let (view, zero, point) = (sandbox.camera.view(), sandbox.look.view.plot.zero, sandbox.point());
    let middle = view.center() + up * (zero - up.dot(view.center()));
    let along = -up.perp() * view.size().length() / 2.0;
    let ends = [middle - along, middle + along].map(|end| pen.on_screen(end));
    let stage = pen.painter.clip_rect();
    if (zero - up.dot(view.center())).abs() < along.length() {
        let stroke = Stroke::new(1.0, theme::ink().accent.gamma_multiply(0.7));
        pen.painter.extend(Shape::dashed_line(&ends, stroke, 7.0, 5.0));
    }
    // The tag stays on the stage, so that a line beyond its edge can be fetched.
    let inner = stage.shrink2(vec2(MARGIN, MARGIN + TAG_HEIGHT / 2.0));
    let reach = (view.size() / 2.0 / up.perp().abs()).min_element();
    let at = pen.on_screen(middle - up.perp() * reach).min(inner.max).max(inner.min);
    let anchor = if at.x < stage.center().x { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
    let text = format!("Zero of energy, {} m", format::setting(zero));
    let tag = pen.tag(at, anchor, text, theme::ink().border);

    let response = ui.interact(tag, Id::unique("zero of energy"), Sense::DRAG);
    let response = response.on_hover_cursor(CursorIcon::Move);
    let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) else {
        return;
    };
    let height = up.dot(sandbox.camera.world_position(vector(pointer)));
    let picture = sandbox.picture();
    let centres =
        picture.balls.iter().map(|it| it.center).chain(picture.bodies.iter().map(|it| it.center));
    let levels = [DVec2::ZERO].into_iter().chain(centres.take(MOST_CENTRES)).map(|at| up.dot(at));
    let nearest = levels.min_by(|a, b| (a - height).abs().total_cmp(&(b - height).abs()));
    let nearest = nearest.filter(|level| (level - height).abs() <= PULL * point);
    sandbox.look.view.plot.zero = nearest.unwrap_or(Decimals::resolving(point).round(height)) + 0.0;
}
