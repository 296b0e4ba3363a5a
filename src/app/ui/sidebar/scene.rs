//! The values of the scene as a whole: its title, its world, its view, its own sliders and
//! readings, and its lesson.

use egui::{RichText, Sides, Ui};

use super::experiment::{self, Bench, inset, link};
use crate::app::sandbox::Sandbox;
use crate::app::ui::actions::Action;
use crate::app::ui::form::Forms;
use crate::app::ui::music;
use crate::app::ui::section::Section;
use crate::app::ui::theme;
use crate::editor::Editor;
use crate::editor::fields::{self, Subject};
use crate::scene::StepEntry;

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, bench: &mut Bench) -> Option<Action> {
    let (editor, forms) = (&mut sandbox.editor, &mut bench.forms);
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
    section("Readings", false).show(ui, |ui| readings(ui, editor, bench));
    section("Lesson", false).show(ui, |ui| lesson(ui, sandbox, &mut bench.forms));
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

fn sliders(ui: &mut Ui, editor: &mut Editor, forms: &mut Forms) {
    for place in 0..editor.file().sliders.len() {
        if !inset(ui, |ui| experiment::slider_editor(ui, editor, forms, place)) {
            break;
        }
    }
    let hint = "To make a slider of a number, right-click it in the Objects or the World tab.";
    ui.label(RichText::new(hint).small().weak());
    let help = "It appears in the World tab, and formulas can mention it.";
    if ui.button("Add a slider").on_hover_text(help).clicked() {
        editor.make("changing the sliders", fields::add_slider);
    }
}

fn readings(ui: &mut Ui, editor: &mut Editor, bench: &mut Bench) {
    for place in 0..editor.file().readings.len() {
        if !inset(ui, |ui| experiment::reading_editor(ui, editor, bench, place)) {
            break;
        }
    }
    experiment::add_reading(ui, editor, bench);
    bench.sentences.explain(ui, editor, None);
}

fn lesson(ui: &mut Ui, sandbox: &mut Sandbox, forms: &mut Forms) {
    const STEP: &str = "changing the lesson";
    forms.show(ui, &mut sandbox.editor, &[Subject::Lesson]);
    for place in 0..sandbox.editor.file().lesson.steps.len() {
        let editor = &mut sandbox.editor;
        let ((goes, rises), is_changed) = inset(ui, |ui| {
            let title = |ui: &mut Ui| ui.label(theme::caption(&format!("Step {}", place + 1)));
            let links = |ui: &mut Ui| (link(ui, "Remove"), place > 0 && link(ui, "Move up"));
            let (_, clicked) = Sides::new().height(16.0).show(ui, title, links);
            let revision = editor.document().revision();
            forms.show(ui, editor, &[Subject::Step(place)]);
            (clicked, editor.document().revision() != revision)
        });
        if goes {
            return editor.make(STEP, |file| drop(file.lesson.steps.remove(place)));
        } else if rises {
            return editor.make(STEP, |file| file.lesson.steps.swap(place - 1, place));
        } else if is_changed {
            sandbox.turn_to_step(place);
        }
    }
    if ui.button("Add a step").on_hover_text("It is shown beside the stage.").clicked() {
        let place = sandbox.editor.file().lesson.steps.len();
        sandbox.editor.make(STEP, |file| file.lesson.steps.push(StepEntry::default()));
        sandbox.turn_to_step(place);
    }
}
