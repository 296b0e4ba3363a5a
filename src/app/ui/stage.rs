//! The part of the window that shows the world: it takes the pointer, and adds the handles and
//! labels. The world itself is painted underneath.

mod labels;
mod marks;
mod measuring;
mod pen;
pub mod picking;
mod preview;
mod start;
mod zero;

use egui::{CursorIcon, Event, Id, InputState, PointerButton, Pos2, Rect, Response, Sense, Ui};
use glam::DVec2;

use crate::app::sandbox::Sandbox;
use crate::app::sandbox::gestures::{Button, Gesture, PointerEvent};
use crate::editor::tools::grip::Grip;
use crate::editor::{self, Pointer, Tool};
use crate::picture::{Notes, Region};
use pen::Pen;

/// Scrolling this many points doubles the magnification.
const SCROLL_PER_DOUBLING: f64 = 160.0;

/// Of the response of the whole stage.
pub fn id() -> Id {
    Id::unique("stage")
}

/// Fills the space that the panels have left. Returns it, and the notes whose words it has written.
pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) -> (Rect, Notes) {
    let rect = ui.available_rect_before_wrap();
    ui.advance_cursor_after_rect(rect);
    let response = ui.interact(rect, id(), Sense::CLICK | Sense::DRAG);
    if rect.is_positive() {
        sandbox.camera.set_viewport(Region { min: vector(rect.min), max: vector(rect.max) });
    }
    sandbox.move_camera(ui.input(|input| input.stable_dt).into());

    let hovered = response.hover_pos().filter(|&at| rect.contains(at)).map(vector);
    take_presses(ui, &response, sandbox, hovered.is_some());
    hold_view_for_walls(ui, sandbox);
    if let Some(hovered) = hovered {
        take_motion(ui, hovered, sandbox);
    }

    let pen = Pen { painter: ui.painter_at(rect), camera: sandbox.camera };
    measuring::drag_ruler(ui, &pen, sandbox);
    zero::show(ui, &pen, sandbox);
    let notes = Notes::clear_of(measuring::axes(sandbox), sandbox.picture(), sandbox.sheet());
    notes.texts.iter().for_each(|text| pen.write(text));
    measuring::mark(&pen, sandbox);
    preview::show(&pen, sandbox);
    labels::show(ui, &pen, rect, sandbox);
    let cursor = if sandbox.is_building() {
        let pointer = hovered.map(|at| ui.input(|input| tool_pointer(input, at, sandbox)));
        marks::for_tool(&pen, sandbox, pointer)
    } else {
        marks::for_hand(&pen, sandbox, hovered)
    };
    if matches!(sandbox.gesture(), Gesture::Pan { .. }) {
        ui.set_cursor_icon(CursorIcon::Grabbing);
    } else if let Some(cursor) = cursor {
        ui.set_cursor_icon(cursor);
    }
    (rect, notes)
}

fn take_presses(ui: &Ui, stage: &Response, sandbox: &mut Sandbox, is_hovered: bool) {
    let (pressed, any_down, at) = ui.input(|input| {
        let pressed = input.events.iter().find_map(pressed_button);
        (pressed, input.pointer.any_down(), input.pointer.latest_pos())
    });
    let Some(at) = at.map(vector) else { return };
    // A press that closes a menu does nothing else.
    let pressed = pressed.filter(|_| stage.is_pointer_button_down_on() && !ui.any_popup_open());
    if sandbox.is_building() {
        let is_ours = is_hovered || stage.is_pointer_button_down_on() || stage.drag_stopped();
        use_tool(ui, stage, sandbox, pressed, is_ours.then_some(at));
    }
    let event = match pressed {
        Some(Button::Primary) if sandbox.is_building() => return,
        Some(button) => PointerEvent::Press(button, at),
        None if any_down => PointerEvent::Drag(at),
        None => PointerEvent::Release,
    };
    sandbox.handle_pointer(event, ui.time());
}

/// `at` is the pointer's position, unless it is busy with a panel.
fn use_tool(
    ui: &Ui,
    response: &Response,
    sandbox: &mut Sandbox,
    pressed: Option<Button>,
    at: Option<DVec2>,
) {
    let (pointer, passed, is_down) = ui.input(|input| {
        // A freehand path needs every place that the pointer has passed since the last frame.
        let passed = input.events.iter().filter_map(|event| match event {
            Event::PointerMoved(at) if sandbox.editor.tool() == Tool::Path => {
                Some(tool_pointer(input, vector(*at), sandbox))
            }
            _ => None,
        });
        let pointer = at.map(|at| tool_pointer(input, at, sandbox));
        (pointer, passed.collect::<Vec<_>>(), input.pointer.primary_down())
    });
    sandbox.build(|editor, stage| {
        match (pressed, pointer) {
            (Some(Button::Primary), Some(pointer)) => editor.press(pointer, stage),
            (Some(Button::Secondary), _) => drop(editor.escape()),
            (_, Some(pointer)) => {
                passed.into_iter().chain([pointer]).for_each(|it| editor.point_at(it, stage));
            }
            (_, None) => {}
        }
        if !is_down {
            editor.release(stage);
        }
    });
    let Some(pointer) = pointer else { return };
    if response.double_clicked() {
        sandbox.build(|editor, stage| editor.double_click(pointer, stage));
    }
    if matches!(sandbox.editor.gesture(), editor::Gesture::Erase { .. }) {
        sandbox.erase_dropped_balls(pointer.at);
    }
}

/// A view that kept fitting the walls would pull one away from the pointer that drags it. So it
/// stands still, and is fitted again afterwards.
fn hold_view_for_walls(ui: &Ui, sandbox: &mut Sandbox) {
    let held = id().with("held");
    if !matches!(sandbox.editor.gesture(), editor::Gesture::Drag { grip: Grip::Walls(_), .. }) {
        ui.data_mut(|data| data.remove_temp::<()>(held)).inspect(|()| sandbox.camera.fit());
    } else if !sandbox.camera.is_moved() {
        sandbox.camera.pan(DVec2::ZERO);
        ui.data_mut(|data| data.insert_temp(held, ()));
    }
}

fn tool_pointer(input: &InputState, at: DVec2, sandbox: &Sandbox) -> Pointer {
    let at = sandbox.camera.world_position(at);
    Pointer { at, shift: input.modifiers.shift, free: input.modifiers.command }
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
        if factor != 1.0 && input.multi_touch().is_none() {
            sandbox.camera.zoom(factor, pointer);
        }
    });
}

/// Two fingers on the `stage` move the view, and magnify it.
pub fn pinch(ui: &Ui, stage: Rect, sandbox: &mut Sandbox) {
    if let Some(touch) = ui.multi_touch().filter(|touch| stage.contains(touch.start_pos)) {
        sandbox.camera.pan(vector(touch.translation_delta.to_pos2()));
        sandbox.camera.zoom(touch.zoom_delta.into(), vector(touch.center_pos));
    }
}

pub fn vector(position: Pos2) -> DVec2 {
    DVec2::new(position.x.into(), position.y.into())
}
