//! The top of the World tab: what the scene is, and the ways into teaching with it.

use egui::{RichText, Ui};

use super::experiment::link;
use crate::app::sandbox::Sandbox;

pub enum Wish {
    Lessons,
    Present,
}

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, title: &str) -> Option<Wish> {
    ui.heading(title);
    if !sandbox.scene().about().is_empty() {
        ui.label(RichText::new(sandbox.scene().about()).weak().line_height(Some(18.0)));
    }
    let mut wish = None;
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (16.0, 16.0);
        ui.horizontal(|ui| {
            let help = "Each with a prediction, a measurement and its answer";
            if ui.link("Physics lessons").on_hover_text(help).clicked() {
                wish = Some(Wish::Lessons);
            }
            if ui.link("Present").on_hover_text("The whole screen, in large type (F5)").clicked() {
                wish = Some(Wish::Present);
            }
        });
        if sandbox.editor.file().lesson.locked {
            ui.horizontal(|ui| lock(ui, sandbox));
        }
    });
    wish
}

/// Unlocking lasts until the scene is closed, and does not change it.
fn lock(ui: &mut Ui, sandbox: &mut Sandbox) {
    let is_locked = sandbox.is_locked();
    let (state, offer) = if is_locked { ("locked", "Unlock") } else { ("unlocked", "Lock") };
    ui.label(RichText::new(format!("The objects are {state}.")).small().weak());
    if link(ui, offer) {
        sandbox.editor.set_unlocked(is_locked);
    }
}
