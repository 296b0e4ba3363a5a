//! Lets a thing be chosen by pointing at it.

use egui::{Align2, CursorIcon, Id, Rect, Sense, Stroke, Ui, vec2};

use super::pen::Pen;
use super::{start, vector};
use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;
use crate::editor::Item;
use crate::editor::logic::sentence::Among;

const HINT_DROP: f32 = 36.0;

/// Covers the stage, so that no tool gets the pointer. Returns the thing that is clicked.
pub fn show(ui: &Ui, rect: Rect, sandbox: &Sandbox, among: Among) -> Option<Item> {
    let response = ui.interact(rect, Id::unique("picking"), Sense::click_and_drag());
    let (pen, editor) =
        (Pen { painter: ui.painter_at(rect), camera: sandbox.camera }, &sandbox.editor);
    let (stage, ink) = (sandbox.stage(), theme::ink());
    let hint = "Click the thing that you mean, or press Esc".to_owned();
    pen.tag(rect.center_top() + vec2(0.0, HINT_DROP), Align2::CENTER_TOP, hint, ink.selection);
    let suits = |item| among.suits(editor.file(), item);
    start::outlines(&pen, editor, stage, suits, Stroke::new(1.0, ink.accent.gamma_multiply(0.5)));

    let at = sandbox.camera.world_position(vector(response.hover_pos()?));
    let pointed = stage.object_at(editor.file(), at).map(|it| it.0).filter(|&item| suits(item));
    ui.set_cursor_icon(if pointed.is_some() {
        CursorIcon::PointingHand
    } else {
        CursorIcon::Crosshair
    });
    start::outlines(
        &pen,
        editor,
        stage,
        |item| Some(item) == pointed,
        Stroke::new(2.5, ink.accent),
    );
    pointed.filter(|_| response.clicked())
}
