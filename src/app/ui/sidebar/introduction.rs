//! The top of the World tab: what the scene is, and the ways into teaching with it.

use std::sync::LazyLock;

use egui::{Popup, RichText, Ui};

use super::experiment::link;
use crate::app::sandbox::Sandbox;
use crate::scene::{GALLERY, SceneFile};

/// The built-in scenes that have steps: the name, the title and the description of each.
static LESSONS: LazyLock<Vec<(&str, String, String)>> = LazyLock::new(|| {
    let scenes = GALLERY.iter().flat_map(|group| group.scenes);
    let lessons =
        scenes.filter(|scene| scene.1.contains("steps:")).filter_map(|&(name, text, _)| {
            let file = SceneFile::parse(text).ok().filter(|file| !file.lesson.steps.is_empty())?;
            Some((name, file.name, file.about))
        });
    lessons.collect()
});

pub enum Wish {
    /// A built-in scene.
    Open(&'static str),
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
            Popup::menu(&ui.link("Physics lessons")).show(|ui| {
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (2.0, 6.0);
                for (name, title, about) in &*LESSONS {
                    if ui.button(title).on_hover_text(about).clicked() {
                        wish = Some(Wish::Open(name));
                    }
                }
            });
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
