//! The values of the scene as a whole: its title, its world, its view and its own sliders.

use egui::{RichText, Ui};

use crate::app::ui::actions::Action;
use crate::app::ui::form::Forms;
use crate::app::ui::music;
use crate::app::ui::section::Section;
use crate::editor::Editor;
use crate::editor::fields::{self, Subject};
use crate::scene::SceneFile;

pub fn show(ui: &mut Ui, editor: &mut Editor, forms: &mut Forms) -> Option<Action> {
    let section = |name, open| Section { name, open, changed: false };
    let mut action = None;
    ui.separator();
    ui.scope(|ui| forms.show(ui, editor, &[Subject::Title]));
    section("World", true).show(ui, |ui| {
        forms.show(ui, editor, &[Subject::Laws]);
        forms.show(ui, editor, &[Subject::World]);
    });
    section("View", false).show(ui, |ui| forms.show(ui, editor, &[Subject::View]));
    section("Sound", false).show(ui, |ui| action = music::show(ui, editor, forms));
    section("Sliders", false).show(ui, |ui| sliders(ui, editor, forms));
    section("Crowds", false).show(ui, |ui| {
        ui.horizontal(|ui| {
            if ui.button("Add a grid").on_hover_text("Balls in rows and columns").clicked() {
                action = Some(Action::AddGrid);
            }
            if ui.button("Add a ring").on_hover_text("Balls in orbit about a centre").clicked() {
                action = Some(Action::AddRing);
            }
        });
    });
    action
}

type Change = Box<dyn FnOnce(&mut SceneFile)>;

fn sliders(ui: &mut Ui, editor: &mut Editor, forms: &mut Forms) {
    let mut change: Option<Change> = None;
    let link = |ui: &mut Ui, text| ui.link(RichText::new(text).small()).clicked();
    for slider in 0..editor.file().sliders.len() {
        forms.show(ui, editor, &[Subject::Slider(slider)]);
        let drives = editor.file().sliders[slider].drives.len();
        for drive in 0..drives {
            forms.show(ui, editor, &[Subject::Drive { slider, drive }]);
            ui.horizontal(|ui| {
                if link(ui, if drives > 1 { "Remove this target" } else { "Remove this slider" }) {
                    change = Some(Box::new(move |file| fields::remove_drive(file, slider, drive)));
                }
                if drive + 1 == drives && link(ui, "Add a target") {
                    change = Some(Box::new(move |file| fields::add_drive(file, slider)));
                }
            });
        }
        ui.separator();
    }
    let help = "It appears in the World tab, and sets a starting value.";
    if ui.button("Add a slider").on_hover_text(help).clicked() {
        change = Some(Box::new(fields::add_slider));
    }
    if let Some(change) = change {
        editor.make("changing the sliders", change);
    }
}
