//! The part of the window that shows the world: it takes the pointer, and adds the handles and
//! labels. The world itself is painted underneath.

use egui::{
    Align2, Color32, CursorIcon, Event, FontId, Painter, PointerButton, Pos2, Rect, Response,
    Sense, Stroke, Ui, vec2,
};
use glam::DVec2;

use super::{format, gauges, theme};
use crate::app::sandbox::Sandbox;
use crate::app::sandbox::camera::Camera;
use crate::app::sandbox::gestures::{Button, Gesture, PointerEvent, Target};
use crate::picture::Region;

/// Scrolling this many points doubles the magnification.
const SCROLL_PER_DOUBLING: f64 = 160.0;
const HANDLE_RADIUS: f32 = 6.0;
/// The gap between a ball and the ring around it.
const RING_GAP: f32 = 3.0;
const MARGIN: f32 = 14.0;

/// Fills the space that the panels have left, and returns it.
pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) -> Rect {
    let rect = ui.available_rect_before_wrap();
    let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
    if rect.is_positive() {
        sandbox.camera.set_viewport(Region { min: vector(rect.min), max: vector(rect.max) });
    }
    sandbox.move_camera(ui.input(|input| input.stable_dt).into());

    let pointer = response.hover_pos().filter(|&at| rect.contains(at)).map(vector);
    take_presses(ui, &response, sandbox);
    if let Some(pointer) = pointer {
        take_motion(ui, pointer, sandbox);
    }

    let painter = ui.painter_at(rect);
    let target = sandbox.target(pointer);
    if let Some(target) = target {
        mark_target(&painter, target, &sandbox.camera);
    }
    match sandbox.gesture() {
        Gesture::Pan { .. } | Gesture::Carry(_) | Gesture::Turn(_) => {
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        _ if target.is_some() => ui.set_cursor_icon(CursorIcon::Grab),
        _ => {}
    }
    add_labels(&painter, rect, sandbox);
    rect
}

fn take_presses(ui: &Ui, stage: &Response, sandbox: &mut Sandbox) {
    let (pressed, any_down, at) = ui.input(|input| {
        let pressed = input.events.iter().find_map(pressed_button);
        (pressed, input.pointer.any_down(), input.pointer.latest_pos())
    });
    let Some(at) = at.map(vector) else { return };
    // A press that closes a menu does nothing else.
    let is_ours = stage.is_pointer_button_down_on() && !ui.any_popup_open();
    let event = match pressed {
        Some(button) if is_ours => PointerEvent::Press(button, at),
        _ if any_down => PointerEvent::Drag(at),
        _ => PointerEvent::Release,
    };
    sandbox.handle_pointer(event, ui.time());
}

fn pressed_button(event: &Event) -> Option<Button> {
    match event {
        Event::PointerButton { button, pressed: true, .. } => match button {
            PointerButton::Primary => Some(Button::Primary),
            PointerButton::Secondary => Some(Button::Secondary),
            _ => Some(Button::Middle),
        },
        _ => None,
    }
}

fn take_motion(ui: &Ui, pointer: DVec2, sandbox: &mut Sandbox) {
    ui.input(|input| {
        // Only movement tilts, so a scene starts as written wherever the pointer is resting.
        if input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))) {
            sandbox.tilt_after(pointer);
        }
        let scrolled = (f64::from(input.smooth_scroll_delta.y) / SCROLL_PER_DOUBLING).exp2();
        let factor = scrolled * f64::from(input.zoom_delta());
        if factor != 1.0 {
            sandbox.camera.zoom(factor, pointer);
        }
    });
}

fn mark_target(painter: &Painter, target: Target, camera: &Camera) {
    let on_screen = |world| position(camera.screen_position(world));
    match target {
        Target::Ball(ball) => {
            let radius = (ball.radius * camera.points_per_metre()) as f32 + RING_GAP;
            painter.circle_stroke(on_screen(ball.center), radius, Stroke::new(1.5, theme::TEXT));
        }
        Target::End(line, end) => {
            let handle = on_screen(line.ends[end]);
            painter.circle_filled(on_screen(line.pivot), HANDLE_RADIUS / 2.0, theme::ACCENT);
            painter.circle(handle, HANDLE_RADIUS, theme::FIELD, Stroke::new(2.0, theme::ACCENT));
            let angle = format!("{:.1}°", line.direction().to_angle().to_degrees());
            tag(painter, handle - vec2(0.0, 3.0 * HANDLE_RADIUS), Align2::CENTER_BOTTOM, angle);
        }
    }
}

fn add_labels(painter: &Painter, stage: Rect, sandbox: &Sandbox) {
    if sandbox.scene().view().impact_count {
        let count = format::count(sandbox.readings().impacts);
        let top = stage.center_top() + vec2(0.0, 3.0 * MARGIN);
        let number = painter.text(top, Align2::CENTER_TOP, count, theme::bold(56.0), theme::TEXT);
        let (below, font) = (number.center_bottom(), FontId::proportional(16.0));
        painter.text(below, Align2::CENTER_TOP, "impacts", font, theme::MUTED);
    }
    if sandbox.tilting && sandbox.picture().has_tilting_lines() {
        // Where the pointer leaves the lines at their own angle.
        for (edge, inwards) in [(stage.center_top(), 1.0), (stage.center_bottom(), -1.0)] {
            let notch = [edge, edge + vec2(0.0, inwards * MARGIN / 2.0)];
            painter.line_segment(notch, Stroke::new(2.0, theme::ACCENT));
        }
    }
    if let Some(player) = &sandbox.picture().player {
        gauges::show(painter, stage.right_top() + vec2(-MARGIN, MARGIN), player);
    }
    if !sandbox.is_playing() {
        tag(painter, stage.left_top() + vec2(MARGIN, MARGIN), Align2::LEFT_TOP, "Paused".into());
    }
}

/// A short text on a background that keeps it readable over anything.
fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: String) {
    let padding = vec2(8.0, 3.0);
    let text = painter.layout_no_wrap(text, FontId::proportional(13.0), theme::TEXT);
    let rect = anchor.anchor_size(at, text.size() + 2.0 * padding);
    painter.rect_filled(rect, 6.0, theme::BORDER);
    painter.galley(rect.min + padding, text, Color32::PLACEHOLDER);
}

pub fn vector(position: Pos2) -> DVec2 {
    DVec2::new(position.x.into(), position.y.into())
}

fn position(vector: DVec2) -> Pos2 {
    Pos2::new(vector.x as f32, vector.y as f32)
}
